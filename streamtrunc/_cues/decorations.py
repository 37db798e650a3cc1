"""Decorations: what a page shows in order to be used, and not to be read."""

from __future__ import annotations

import re
from unicodedata import category

from .._base.patterns import lazy_pattern
from .._syntax.elements import HEADINGS

TITLES = HEADINGS | {"dt", "caption", "figcaption", "summary"}
TITLES_AND_CELLS = TITLES | {"td", "th"}  # What is all of one of these is never a decoration.

_PERMALINK_MARKS = ("¶", "#", "§", "🔗")
_PERMALINK_WORD = "permalink"
_BACK_LINK_SIGNS = lazy_pattern(r"(?:[↩↑⤴⏎↵^][\ufe0e\ufe0f]?\d{0,2}\s*)+").fullmatch
_is_copy_label = lazy_pattern(
    r"(?i)(?:\W*(?:copy|copied|code|text|snippet|to|the|clipboard|copier|copiar|kopieren|复制|代码"
    r"|コピー)){1,8}\W*"
).fullmatch
_is_edit_label = lazy_pattern(
    r"(?i)(?:\W*(?:edit|source|this|section|page|bearbeiten|quelltext|modifier|le code|editar"
    r"|modifica|править|код|編集|编辑)){1,6}\W*"
).fullmatch


def is_pilcrow(text: str) -> bool:
    """Return whether a link's text marks a place, or leads back from a footnote, and is no word."""
    return text in ("¶", "🔗") or _BACK_LINK_SIGNS(text) is not None


def may_be_permalink(text: str) -> bool:
    """Return whether a link's text is one that permalinks have. An operator such as `+=` is not."""
    is_icon = 0 < len(text) <= 2 and all(category(x) in ("So", "Co", "Cf", "Mn") for x in text)
    return is_icon or text == "§" or set(text) == {"#"} or text.lower() == _PERMALINK_WORD


def without_permalink(heading: str, linked: int) -> str:
    """Remove the mark from a heading of which `linked` characters are links within the page."""
    # The sign in "C#" is no permalink mark, so a `#` goes only if it is all that is linked.
    icons = [each for each in (heading[:1], heading[-1:]) if each and category(each) == "Co"]
    for mark in (*_PERMALINK_MARKS, *icons, "\u200b", _PERMALINK_WORD.title()):
        if linked == len(mark) or mark == _PERMALINK_MARKS[0]:
            shorter = heading.removesuffix(mark).removeprefix(mark).strip()
            if shorter and shorter != heading:
                return shorter
    return heading


def is_copy_label(text: str) -> bool:
    has_verb = len(text) < 60 and re.search("(?i)cop|kop|[复コ]", text)
    return bool(has_verb and _is_copy_label(text))


def is_edit_label(text: str) -> bool:
    has_verb = len(text) < 60 and re.search("(?i)edit|bearb|modif|прав|[編编]", text)
    return bool(has_verb and _is_edit_label(text))
