"""Tells a heading's text from its permalink mark, and finds the section that it opens."""

from __future__ import annotations

from .._engine.events import Node
from .._input.document import Document

LONGEST_HEADING = 2000  # A heading with more text than this has lost its end tag.


def is_permalink(link: Node, text: str, document: Document) -> bool:
    """Whether a link in a heading is a mark such as `¶`, given its text."""
    href = document.attribute(link.attributes, "href") or ""
    return href.startswith("#") and (
        not any(map(str.isalnum, text)) or text.strip().lower() == "permalink"
    )


def enclosing_section(heading: Node, document: Document) -> Node | None:
    """The section whose id the heading takes, if it opens that and has none of its own."""
    outer = heading.parent
    if outer.name in ("header", "hgroup"):
        outer = outer.parent
    classes = document.classes(outer.attributes) if outer.name == "div" else []
    is_section = outer.name == "section" or "section" in classes
    return outer if is_section else None
