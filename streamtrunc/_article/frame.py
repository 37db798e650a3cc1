"""Finds the menus and footer of a page that has too many elements for each to be weighed."""

from __future__ import annotations

from .._cues.marks import BIT, MENUS, describe
from .._engine.events import OPEN, Node
from .._syntax.elements import BLOCK, HEADINGS
from .paragraphs import is_unread_by_name

_DEEPEST_FRAME = 8
_MARGIN = 0.15  # A mere class or id is trusted only in so much of each end of the page.


def may_frame(node: Node) -> bool:
    is_box = node.flags & BLOCK and node.name not in HEADINGS and node.level > 2
    return bool(
        is_box and (is_unread_by_name(node) or describe(node)[0] & (MENUS | BIT["sidebar"]))
    )


def frame_among(elements: list[Node], length: int) -> list[Node]:
    """Return the outermost of these that stand around the content. `length` is the page's."""
    frame, end = [], 0
    for node in elements:
        if node.start < end or node.closed_at == OPEN or not may_frame(node):
            continue
        is_at_margin = node.closed_at < _MARGIN * length or node.start > (1 - _MARGIN) * length
        if is_unread_by_name(node) and node.name != "aside":
            is_frame = 2 * (node.closed_at - node.start) < length
        else:  # A section's id tells its subject, and an aside amid the text is a note.
            is_frame = is_at_margin and node.name not in ("section", "p", "dl", "table", "pre")
            is_frame = is_frame and node.parent.level < _DEEPEST_FRAME
        if is_frame:
            frame.append(node)
            end = node.closed_at
    return frame
