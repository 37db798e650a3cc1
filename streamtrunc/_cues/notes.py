"""Tells footnotes' marks, sidenotes and page numbers by their names and their text."""

from __future__ import annotations

import re

from .._base.patterns import lazy_pattern

_find_name_of_mark = lazy_pattern(r"noteref|footnote[-_]?(?:ref|anchor|link)").search
_match_mark = lazy_pattern(
    r"(?i)(?:[\[(]? ?(?:(?:note|n|nb|fn) ?)?(?:\d{1,4}[a-z]?|[a-z]|[ivx]{2,5}|[*†‡§]{1,3})"
    r" ?[\])]?[-–,; ]{0,2}){1,8}"
).fullmatch
_match_page_number = lazy_pattern(
    r"(?i)\W{0,2}(?:p(?:g|age)?\.? ?)?(?:\d{1,5}|[ivxlc]{1,8})\W{0,2}"
)


def names_mark(markup: str) -> bool:
    return _find_name_of_mark(markup[:1024]) is not None


def is_mark(text: str) -> bool:
    """Return whether a text is as short as `3`, `[a]`, `†` or `4, 5`, and is no word."""
    is_short = len(text) <= 24 and not re.search(
        r"(?i)(?<![a-z])(?!note|nb|fn|[ivx]+\b)[a-z]{2}", text
    )
    return is_short and _match_mark(text) is not None


def names_sidenote(classes: str) -> bool:
    return not {"sidenote", "marginnote"}.isdisjoint(classes.split())


def names_page_break(attributes: str) -> bool:
    return re.search(r"""(?:role|epub:type)=["']?(?:doc-)?pagebreak""", attributes) is not None


def is_page_number(text: str) -> bool:
    return _match_page_number.fullmatch(text) is not None
