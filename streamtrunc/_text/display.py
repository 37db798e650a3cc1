"""Tracks which elements a browser would display. A listener reports each start and end to it."""

from __future__ import annotations

import re
from functools import lru_cache

from .._base.patterns import lazy_pattern
from .._engine.events import Interest
from .._syntax.elements import (
    FALLBACK,
    HTML_FLAGS,
    MATH,
    MATH_FLAGS,
    SVG_FLAGS,
    UNDISPLAYED,
    WATCHED,
)
from .._syntax.hiding import HIDING_ATTRIBUTES, style_hides
from .characters import IGNORABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container
    from typing import Final

    from .._engine.events import Node
    from .._input.document import Document

# What a listener must hear to know the displayed text.
DISPLAY: Final = Interest(watched=HIDING_ATTRIBUTES, phrases=True)
# `Display.open` changes nothing for an element with none of these flags.
MAY_HIDE: Final = UNDISPLAYED | FALLBACK | WATCHED | MATH
# Marks a `br` or a block's edge in collected text. It is white space that real text has no use for.
EDGE: Final = "\f"
_SHORT_TEXT, _LONG_TEXT = 512, 1 << 16
_runs_of_spaces = lazy_pattern("  +").sub
_MAY_HIDE_BY_NAME: Final = frozenset(
    name
    for table in (HTML_FLAGS, SVG_FLAGS, MATH_FLAGS)
    for name, flags in table.items()
    if flags & MAY_HIDE
)


@lru_cache(maxsize=256)
def with_mere_text(interest: Interest) -> Interest:
    """Add the displayed text to an interest. Elements that hide nothing come only as spaces."""
    both = interest | DISPLAY
    if both.tags is None:
        return both
    tags = both.tags | _MAY_HIDE_BY_NAME
    return Interest(tags, both.watched, phrases=True, comments=both.comments, spaces=True)


class Display:
    """`hiders` are the open elements whose content is not displayed, outermost first.

    Text is displayed while `hiders` is empty. An element with `PARTS_WORDS` separates words.
    """

    _last_formula = -1

    def __init__(self, document: Document, revealed: Container[int] = ()) -> None:
        """`revealed` has the starts of elements to display although an attribute hides them."""
        self._document = document
        self._revealed = revealed
        self.hiders: list[Node] = []

    def open(self, node: Node) -> bool:
        """Returns whether the element itself is displayed. A `video` is, but not what is in it."""
        flags = node.flags
        if flags & UNDISPLAYED or (flags & WATCHED and self._is_hidden(node)):
            self.hiders.append(node)
            return False
        is_displayed = not self.hiders
        if flags & FALLBACK:
            self.hiders.append(node)
        elif flags & MATH:
            self._last_formula = node.start
        return is_displayed

    def hide(self, node: Node) -> None:
        """After `open`: treat the element as hidden, whatever it is."""
        if not (self.hiders and self.hiders[-1] is node):
            self.hiders.append(node)

    def close(self, node: Node) -> None:
        if self.hiders and self.hiders[-1] is node:
            self.hiders.pop()

    def _is_hidden(self, node: Node) -> bool:
        # A page hides its whole body only until a script shows it.
        if node.level <= 2 or node.start in self._revealed:
            return False
        raw, attribute = node.attributes, self._document.attribute
        lower = raw.lower()
        if "hidden" in lower and attribute(raw, "hidden") is not None:
            return True
        # A dialog or a popover shows only once it is opened.
        if node.name == "dialog":
            if attribute(raw, "open") is None:
                return True
        elif "popover" in lower and attribute(raw, "popover") is not None:
            return True
        may_hide = "none" in lower or "hidden" in lower or "&" in raw
        if may_hide and "style" in lower and style_hides(attribute(raw, "style") or ""):
            return True
        # KaTeX writes a formula in MathML, and then again in HTML.
        return self._last_formula > node.parent.start and "katex-html" in self._document.classes(
            raw
        )


def is_visible(text: str) -> bool:
    """Return whether there is more than white space and the invisible characters editors leave."""
    text = text.lstrip()
    return bool(text) and (text[0] < "\xad" or bool(re.search(rf"[^\s{IGNORABLE}]", text)))


def squeeze(text: str) -> str:
    """Each run of HTML's white space, which does not include the no-break space, as one space."""
    text = text.replace("\n", " ")
    if "\f" in text or "\t" in text or "\r" in text or "\0" in text:
        text = text.replace("\f", " ").replace("\t", " ").replace("\r", " ").replace("\0", "")
    while "  " in text:
        # A pattern is slower on a short text, and takes many times the memory of a long one.
        if _SHORT_TEXT < len(text) < _LONG_TEXT:
            return _runs_of_spaces(" ", text)
        text = text.replace("        ", " ").replace("  ", " ")
    return text


def collapse(text: str) -> str:
    return squeeze(text).strip(" ")


def single_spaced(text: str) -> str:
    """Return the words, as `str.split` finds them, with one space between two."""
    text = text.strip()  # No white space but the space is printable, and most text has no other.
    return text if text.isprintable() and "  " not in text else " ".join(text.split())
