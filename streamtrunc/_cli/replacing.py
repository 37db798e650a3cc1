"""Writes a document's result to its file, unless the document itself would be lost."""

from __future__ import annotations

import gzip
import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .. import ExcerptParser
from .atomic import writing
from .inputs import Input, is_gzip

if TYPE_CHECKING:
    from .._input.source import Source


def writing_result(
    document: Input, path: Path, form: str, options: dict[str, Any]
) -> AbstractContextManager[Callable[[bytes], object]]:
    """`form` is that of a written result, or "html" for what a chain has filtered."""
    if not document.is_replaced_by(path):
        return writing(path, lambda draft: None)
    is_html = form in ("html", "clean")
    is_named_outright = os.path.abspath(path) == os.path.abspath(document.name)
    if not (is_html or is_named_outright):
        raise ValueError(f"{path} leads to this input, which stays: its {form} would replace it")

    def check(draft: Path) -> None:
        with gzip.open(draft) if is_gzip(path) else draft.open("rb") as file:
            reading = options if form == "html" else options | {"encoding": "utf-8"}
            is_shown = _shows_something(file, reading) if is_html else bool(file.read(1))
        # A filter may well edit a page that has only a head, such as a redirection.
        if not is_shown and (form != "html" or _input_shows_something(path, options)):
            chosen = [
                f"--{name} {options[name]}" for name in ("within", "section") if options.get(name)
            ]
            cause = f" with {' and '.join(chosen)}" * bool(chosen)
            raise ValueError(f"the result{cause} shows nothing, so the input stays as it is")

    return writing(path, check)


def _input_shows_something(path: Path, options: dict[str, Any]) -> bool:
    return _shows_something(Input(str(path)).source, options)


def _shows_something(html: Source, options: dict[str, Any]) -> bool:
    reading = {name: options[name] for name in ("encoding", "limits") if name in options}
    return ExcerptParser(blocks=0, skip=None, **reading).parse(html).truncated
