"""What each command does with one document.

A command imports only what it runs. It first tries its options on empty input, to check them.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from .. import Limits, StreamtruncError
from .._engine.decoder import decode_whole
from .._excerpt.write.formats import SERVICES
from . import terminal
from .arguments import WrongUsage
from .inputs import Input

if TYPE_CHECKING:
    from .. import Part

# The fields of a JSON line, or text to show, or None where all has been written.
Result: TypeAlias = dict[str, Any] | str | None
Task: TypeAlias = Callable[[Input], Result | Iterator[Result]]

_BUDGETS = "words chars size blocks marker"
_LONGEST_HELD = 1 << 18  # A shorter result is printed whole or, if its document fails, not at all.


def make_task(flags: Mapping[str, Any]) -> Task:
    """Wrong options fail here, before any document is read."""
    options = dict(flags)
    command, as_json = options.pop("command"), options.pop("json")
    if bounds := _taken(options, "max_tag", "max_depth", "max_held"):
        options["limits"] = Limits(**bounds)
    if "tokenizer" in options:
        from .tokens import token_counter

        if "unit" in options:
            raise WrongUsage("--tokenizer and --unit both say what --size counts: give only one")
        options["unit"] = token_counter(options.pop("tokenizer"))
    try:
        task = _COMMANDS[command](options, as_json)
        return _noting_no_match(task, options) if options.keys() & {"within", "section"} else task
    except (StreamtruncError, ValueError) as error:
        raise WrongUsage(str(error)) from error


def _noting_no_match(task: Task, options: dict[str, Any]) -> Task:
    """An empty result would not tell the user that a selector or an id was wrong."""
    from .._excerpt.record.root import watching_roots

    def noting(document: Input) -> Iterator[Result]:
        with watching_roots() as roots:
            results = task(document)
            yield from results if isinstance(results, Iterator) else [results]
        if options.get("within") and not any(root.node for root in roots):
            terminal.complain(f"{document.name}: --within {options['within']} matches nothing")
        elif options.get("section", "").strip("#") and not any(x.has_section for x in roots):
            terminal.complain(f"{document.name}: --section {options['section']} matches nothing")

    return noting


def json_line(document: Input, fields: Mapping[str, Any]) -> str:
    return terminal.one_line(json.dumps({"input": document.name, **fields}, ensure_ascii=False))


def _taken(options: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: options.pop(name) for name in names if name in options}


def _listing(values: Mapping[str, list[Any]]) -> str:
    return "\n".join(terminal.one_line(f"{key}: {v}") for key in values for v in values[key])


def _excerpt(options: dict[str, Any], as_json: bool) -> Task:
    from .. import ExcerptParser, excerpt

    ExcerptParser(**options)

    def task(document: Input) -> Result:
        if not as_json:  # The function answers sooner, as it need not learn whether more follows.
            return excerpt(document.source, **options)
        result = ExcerptParser(**options).parse(document.source)
        return {name: value for name, value in vars(result).items() if name != "metadata"}

    return task


def _need_budget(command: str, options: dict[str, Any], budgets: str) -> None:
    """Refuse a command with no budget here, since the library's message would not name flags."""
    *others, last = names = budgets.split()
    if all(options.get(name) is None for name in names):
        raise WrongUsage(f"{command} needs a budget: give --{', --'.join(others)} or --{last}")


def _truncate(options: dict[str, Any], as_json: bool) -> Task:
    _need_budget("truncate", options, _BUDGETS)
    return _excerpt({"blocks": None, "skip": None, **options}, as_json)


def _split(options: dict[str, Any], as_json: bool) -> Task:
    from .. import split

    _need_budget("split", options, _BUDGETS)
    split("", **options)

    def task(document: Input) -> Result:
        head, rest = split(document.source, **options)
        if as_json:
            return {"head": head, "rest": rest}
        return f"{head}\n<!-- rest -->\n{rest}" if rest else head

    return task


def _paginate(options: dict[str, Any], as_json: bool) -> Task:
    from .. import paginate

    if options.get("format") not in SERVICES:
        _need_budget("paginate", options, "words chars size marker before")
    paginate("", **options)

    def task(document: Input) -> Iterator[Result]:
        for number, part in enumerate(paginate(document.source, **options), 1):
            if as_json:
                yield _fields_of(part)
            else:
                yield f"<!-- part {number} -->\n{part.content}"

    return task


def _fields_of(part: Part) -> dict[str, Any]:
    return vars(part) | {"headings": [vars(heading) for heading in part.headings]}


def _passages(options: dict[str, Any], as_json: bool) -> Task:
    from .. import passages

    passages("", **options)

    def task(document: Input) -> Iterator[Result]:
        for number, part in enumerate(passages(document.source, **options), 1):
            yield _fields_of(part) if as_json else f"<!-- passage {number} -->\n{part.content}"

    return task


def _outline(options: dict[str, Any], as_json: bool) -> Task:
    from .. import outline

    outline("", **options)

    def task(document: Input) -> Iterator[Result]:
        for each in outline(document.source, **options):
            line = "  " * (each.level - 1) + each.text + (each.id and f"  #{each.id}")
            yield dict(vars(each)) if as_json else terminal.one_line(line)

    return task


def _one_string(
    function: Callable[..., str], key: str, options: dict[str, Any], as_json: bool
) -> Task:
    function("", **options)

    def task(document: Input) -> Result:
        result = function(document.source, **options)
        return {key: result} if as_json else result

    return task


def _summary(options: dict[str, Any], as_json: bool) -> Task:
    from .. import summary

    return _one_string(summary, "summary", options, as_json)


def _blurb(options: dict[str, Any], as_json: bool) -> Task:
    from .. import blurb

    return _one_string(blurb, "blurb", options, as_json)


def _written_form(form: str, key: str, options: dict[str, Any], as_json: bool) -> Task:
    """A long result is printed as it is written, so that a stream of any length takes no memory."""
    from .._excerpt.api.forms import convert

    output, is_folder = options.pop("output", None), options.pop("output_is_folder")
    next(convert(form, False, options | {"source": ""}))

    def to_file(document: Input) -> Result:
        from .replacing import writing_result

        path = _destination(document, output, is_folder)
        with writing_result(document, path, form, options) as write:
            is_empty = True
            for step in filter(None, convert(form, True, options | {"source": document.source})):
                is_empty = False
                write(step.encode())
            write(b"" if is_empty else b"\n")
        return {"path": str(path)} if as_json else None

    def task(document: Input) -> Iterator[Result]:
        text = json_line(document, {key: ""}).removesuffix('"}') if as_json else ""
        for step in filter(None, convert(form, True, options | {"source": document.source})):
            if len(text) > _LONGEST_HELD:
                yield terminal.Unfinished(text)
                text = ""
            text += (
                terminal.one_line(json.dumps(step, ensure_ascii=False))[1:-1] if as_json else step
            )
        yield text + '"}' * as_json

    return task if output is None else to_file


def _destination(document: Input, output: str, is_folder: bool) -> Path:
    path = Path(output, document.relative) if is_folder else Path(output)
    if is_folder:
        path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _messages(options: dict[str, Any], as_json: bool) -> Task:
    from .. import messages

    messages("", **options)

    def task(document: Input) -> Iterator[Result]:
        for number, message in enumerate(messages(document.source, **options), 1):
            yield {"message": message} if as_json else f"<!-- message {number} -->\n{message}"

    return task


def _snippet(options: dict[str, Any], as_json: bool) -> Task:
    from .. import snippet

    return _one_string(snippet, "html", options, as_json)


def _preview(options: dict[str, Any], as_json: bool) -> Task:
    from .. import PreviewParser, fetch_preview, preview

    fetching = _taken(options, "timeout", "allow_private")
    fetching["headers"] = dict(options.pop("header", ()))
    PreviewParser(**options)
    fetching |= {name: value for name, value in options.items() if name not in ("url", "limits")}

    def task(document: Input) -> Result:
        if document.is_url:
            fields = vars(fetch_preview(document.name, **fetching))
        else:
            fields = vars(preview(document.source, **options))
        if as_json:
            return fields
        return _listing({name: [v] for name, v in fields.items() if isinstance(v, str | int)})

    return task


def _capture(options: dict[str, Any], as_json: bool) -> Task:
    from .. import capture

    pairs = options.pop("field")
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise WrongUsage("each --field needs a key of its own")
    capture("", fields, **options)

    def task(document: Input) -> Result:
        values = capture(document.source, fields, **options)
        return {"metadata": values} if as_json else _listing(values)

    return task


def _run(options: dict[str, Any], as_json: bool) -> Task:
    from .. import Chain
    from .._chain.chain import plan_of
    from .replacing import writing_result

    chain = Chain.from_config(options.pop("config"), **_taken(options, "on_error"))
    output, is_folder = options.pop("output", None), options.pop("output_is_folder")
    chain.parser(**options)
    has_filter = plan_of(chain).edits
    if output is not None and not has_filter:
        raise WrongUsage("--output needs a filter in the chain: readers give no HTML")
    streams = has_filter and not (as_json or is_folder or sys.stdout.isatty())

    def task(document: Input) -> Result:
        terminal.show_log(document.name)
        if output is not None:
            path = _destination(document, output, is_folder)
            with writing_result(document, path, "html", options) as write:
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
    "summary": _summary,
    "excerpt": _excerpt,
    "truncate": _truncate,
    "split": _split,
    "paginate": _paginate,
    "text": partial(_written_form, "text", "text"),
    "markdown": partial(_written_form, "markdown", "markdown"),
    "clean": partial(_written_form, "clean", "html"),
    "messages": _messages,
    "blurb": _blurb,
    "snippet": _snippet,
    "passages": _passages,
    "outline": _outline,
    "preview": _preview,
    "capture": _capture,
    "run": _run,
}
