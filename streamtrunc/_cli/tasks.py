"""What each command does with one document."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import streamtrunc

from .._engine.decoder import decode_whole
from . import terminal
from .arguments import WrongUsage
from .inputs import Input

# It returns the fields of a JSON line, or text to show, or None where all has been written.
Task: TypeAlias = Callable[[Input], dict[str, Any] | str | None]


def make_task(flags: Mapping[str, Any]) -> Task:
    """Wrong options fail here, before any document is read."""
    options = dict(flags)
    command, as_json = options.pop("command"), options.pop("json")
    if bounds := _taken(options, "max_tag", "max_depth", "max_held"):
        options["limits"] = streamtrunc.Limits(**bounds)
    try:
        return _COMMANDS[command](options, as_json)
    except (streamtrunc.StreamtruncError, ValueError) as error:
        raise WrongUsage(str(error)) from error


def json_line(document: Input, fields: Mapping[str, Any]) -> str:
    return terminal.one_line(json.dumps({"input": document.name, **fields}, ensure_ascii=False))


def _taken(options: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: options.pop(name) for name in names if name in options}


def _listing(values: Mapping[str, list[str]]) -> str:
    return "\n".join(terminal.one_line(f"{key}: {v}") for key in values for v in values[key])


def _excerpt(options: dict[str, Any], as_json: bool) -> Task:
    streamtrunc.ExcerptParser(**options)

    def task(document: Input) -> dict[str, Any] | str:
        if not as_json:  # Which need not wait to learn whether anything follows.
            return streamtrunc.excerpt(document.source, **options)
        result = streamtrunc.ExcerptParser(**options).parse(document.source)
        return {name: value for name, value in vars(result).items() if name != "metadata"}

    return task


def _truncate(options: dict[str, Any], as_json: bool) -> Task:
    if all(options.get(budget) is None for budget in ("words", "chars", "blocks", "marker")):
        raise WrongUsage("truncate needs a budget: give --words, --chars, --blocks or --marker")
    return _excerpt({"blocks": None, "skip": None, **options}, as_json)


def _preview(options: dict[str, Any], as_json: bool) -> Task:
    fetching = _taken(options, "timeout", "allow_private")
    fetching["headers"] = dict(options.pop("header", ()))
    streamtrunc.PreviewParser(**options)
    fetching |= {name: value for name, value in options.items() if name not in ("url", "limits")}

    def task(document: Input) -> dict[str, Any] | str:
        if document.is_url:
            fields = vars(streamtrunc.fetch_preview(document.name, **fetching))
        else:
            fields = vars(streamtrunc.preview(document.source, **options))
        if as_json:
            return fields
        return _listing({name: [value] for name, value in fields.items() if isinstance(value, str)})

    return task


def _capture(options: dict[str, Any], as_json: bool) -> Task:
    pairs = options.pop("field")
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise WrongUsage("each --field needs a key of its own")
    streamtrunc.capture("", fields, **options)

    def task(document: Input) -> dict[str, Any] | str:
        values = streamtrunc.capture(document.source, fields, **options)
        return {"metadata": values} if as_json else _listing(values)

    return task


def _run(options: dict[str, Any], as_json: bool) -> Task:
    from .atomic import writing
    from .log import Log

    chain = streamtrunc.Chain.from_config(options.pop("config"), **_taken(options, "on_error"))
    output, is_folder = options.pop("output", None), options.pop("output_is_folder")
    has_filter = chain.parser(**options)._has_filter
    if output is not None and not has_filter:
        raise WrongUsage("--output needs a filter in the chain: readers give no HTML")
    streams = has_filter and not (as_json or is_folder or sys.stdout.isatty())

    log = Log()
    log.install()

    def task(document: Input) -> dict[str, Any] | str | None:
        log.document = document.name
        if output is not None:
            path = Path(output, document.relative) if is_folder else Path(output)
            if is_folder:
                path.parent.mkdir(parents=True, exist_ok=True)
            with writing(path) as write:
                result = chain.parser(write, **options).parse(document.source)
        else:
            result = chain.parser(terminal.write if streams else None, **options).parse(
                document.source
            )
        html = result.output
        if isinstance(html, bytes):
            html = decode_whole(html, options.get("encoding"))
        if as_json:
            return {"output": html, "metadata": result.metadata}
        return html if has_filter else _listing(result.metadata)

    return task


_COMMANDS: dict[str, Callable[[dict[str, Any], bool], Task]] = {
    "excerpt": _excerpt,
    "truncate": _truncate,
    "preview": _preview,
    "capture": _capture,
    "run": _run,
}
