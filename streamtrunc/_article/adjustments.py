"""Adjusts chances for what no score of one paragraph sees: its heading, and its copies."""

from __future__ import annotations

from .._cues.notices import announces_extras
from .._syntax.elements import HEADINGS
from .model import with_odds
from .outline import Outline

_SHORTEST_COPY = 40


def doubt_extras(outline: Outline, chances: list[float]) -> None:
    """Lower the chances in a box that a heading such as "You may also like" opens."""
    headline, end = outline.headline, 0
    for index in outline.outside_menus:
        title = outline.paragraphs[index]
        is_label = title.block.name in HEADINGS and title.length < 45 and index >= end
        if is_label and index != headline and announces_extras(title.opening):
            box = outline.homes[index]
            while box.depth and box.outer.first >= index - 1 and box.outer.titled is not box.outer:
                box = box.outer
            for each in range(index, end := box.end):
                chances[each] = with_odds(chances[each], 0.15)


def drop_copies(outline: Outline, chances: list[float]) -> set[int]:
    """Return the later copies of texts that are quoted, or are repeated for another screen."""
    copies = set()
    first_of: dict[tuple[str, int], int] = {}
    for index in outline.outside_menus:
        paragraph = outline.paragraphs[index]
        is_candidate = paragraph.length >= _SHORTEST_COPY and chances[index] > 0.3
        if is_candidate and paragraph.block.name not in ("pre", "td", "th"):
            first = first_of.setdefault((paragraph.opening, paragraph.length), index)
            # The items of one list may well say the same, and each needs its own words.
            if outline.homes[first].path != outline.homes[index].path:
                chances[first], chances[index] = max(chances[first], chances[index]), 0
                copies.add(index)
    return copies
