"""What belongs to the main content because of its place, whatever its own score."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from .._syntax.elements import HEADINGS
from .marks import BIT, CLUTTER, FURNITURE, describe
from .outline import Outline, Region
from .story import is_notice

_KEPT = 0.8  # This chance is above any bar that the selection sets.
_SHORTEST_COPY = 40
_FEWEST_CARDS = 3
_LONGEST_CARD = 12  # In paragraphs.
_CELLS = ("td", "th", "caption")
_NOT_TEXT = FURNITURE | BIT["figure"] | BIT["form"] | BIT["hidden"]
_has_price = re.compile(r"[$€£¥₹]\s?\d|\d\s?[€£]").search
OFF = set()


def drop_copies(outline: Outline, chances: list[float]) -> None:
    """Keep only the first copy of a text that is quoted, or is repeated for another screen."""
    first_of: dict[tuple[str, int], int] = {}
    for index in outline.outside_menus:
        paragraph = outline.paragraphs[index]
        is_candidate = paragraph.length >= _SHORTEST_COPY and chances[index] > 0.3
        if is_candidate and paragraph.block.name not in ("pre", *_CELLS):
            first = first_of.setdefault((paragraph.opening, paragraph.length), index)
            # The items of one list may well say the same, and each needs its own words.
            if outline.homes[first].path != outline.homes[index].path:
                chances[first], chances[index] = max(chances[first], chances[index]), 0


def keep_parts(outline: Outline, chances: list[float]) -> None:
    """Raise the chances of the code, notes, tables, sections and cards among the likely text."""
    likely = [index for index, chance in enumerate(chances) if chance > 0.5]
    likely = [index for index in likely if outline.paragraphs[index].is_prose] or likely
    if not likely:
        return
    text = outline.homes[likely[0]]
    while text.end <= likely[-1]:
        text = text.parent
    if text.end - text.first == 1:
        text = text.outer
    around = _regions_around(text)
    doubtful = [
        index
        for index in range(around[-1].first, around[-1].end)
        if chances[index] < _KEPT
        and not outline.homes[index].in_menu
        and not outline.homes[index].marks & ~text.marks & CLUTTER
    ]
    for index in (
        *_asides_of_the_author(outline, doubtful, text),
        *_loose_prose(outline, doubtful, chances, around),
        *_cards(outline, doubtful, likely[0]),
    ):
        chances[index] = _KEPT


def _regions_around(text: Region) -> list[Region]:
    """Return the region and its ancestors, up to the `main`, `article` or headline's region."""
    regions, count = [text], 1
    while (region := regions[-1]).node.level > 2:
        is_landmark = region.node.name in ("main", "article") or 'role="main' in region.node.attributes
        if is_landmark or region is text.titled:
            count = len(regions)
        regions.append(region.parent)
    return regions[:count]


def _asides_of_the_author(outline: Outline, doubtful: list[int], text: Region) -> Iterator[int]:
    """Yield the paragraphs of code blocks, notes, panels and data tables."""
    tables: dict[Region, bool] = {}
    for index in doubtful:
        paragraph, home = outline.paragraphs[index], outline.homes[index]
        marks, name = home.marks & ~text.marks, paragraph.block.name
        if name == "pre" and "pre" not in OFF:
            yield index
        elif marks & (BIT["note"] | BIT["panel"]) and "note" not in OFF:
            surroundings = home if home.end - home.first > 1 else home.outer
            is_text = 2 * outline.linked_in(surroundings) < outline.length_of(surroundings)
            if is_text and not marks & (BIT["form"] | BIT["header"]):
                yield index
        elif (name in _CELLS or home.parent.node.name in _CELLS) and not marks & _NOT_TEXT and "td" not in OFF:
            table = home
            for _ in range(4):  # A paragraph in a cell is this far from its table.
                table = table if table.node.name == "table" else table.parent
            if table not in tables:
                tables[table] = _is_data_table(outline, table)
            if tables[table]:
                yield index


def _is_data_table(outline: Outline, table: Region) -> bool:
    size, length = table.end - table.first, outline.length_of(table)
    return table.node.name == "table" and size > 1 and 2 * outline.linked_in(table) < length


def _loose_prose(
    outline: Outline, doubtful: list[int], chances: list[float], around: list[Region]
) -> Iterator[int]:
    """Yield the prose that stands in no box of its own, or in a section under a heading."""
    text, holders = around[0], set(around)
    for index in doubtful:
        paragraph, home = outline.paragraphs[index], outline.homes[index]
        is_prose = paragraph.is_prose and 2 * paragraph.linked < paragraph.length
        if not is_prose or paragraph.block.name != "p" or home.marks & ~text.marks & _NOT_TEXT:
            continue
        box = home.parent
        opener = outline.paragraphs[box.first]
        if box in holders or (box.parent in holders and box.first == outline.headline):
            is_part = index > outline.headline and "loose" not in OFF and (box is not text or "in" not in OFF)
        else:
            is_headed = opener.block.name in HEADINGS and not opener.linked
            is_part = is_headed and box.outer in holders and "headed" not in OFF
        if is_part and chances[index] and not is_notice(paragraph):
            yield index


def _cards(outline: Outline, doubtful: list[int], text_start: int) -> Iterator[int]:
    """Yield the paragraphs of like items with linked titles, between the headline and the prose."""
    headline = outline.headline
    lists: dict[tuple[Region, int], dict[Region, None]] = defaultdict(dict)
    for index in range(headline + 1, text_start) if headline >= 0 else ():
        title, home = outline.paragraphs[index], outline.homes[index]
        if title.block.name in HEADINGS and title.linked and not home.in_menu:
            card = home.outer if home.outer.first > headline else home
            if card.end - card.first <= _LONGEST_CARD:
                lists[card.outer, card.path][card] = None
    in_cards = {
        index
        for cards in lists.values()
        if len(cards) >= _FEWEST_CARDS
        for card in cards
        for index in range(card.first, card.end)
    }
    return filter(in_cards.__contains__, doubtful)


def keep_headings(outline: Outline, chances: list[float]) -> None:
    """Give a heading the chance of the text that it introduces."""
    paragraphs = outline.paragraphs
    for index in reversed(outline.outside_menus):
        home = outline.homes[index]
        if home.node.name not in HEADINGS or index == outline.headline or home.marks & CLUTTER:
            continue
        section = home.outer
        if section.first == index and section.node.name in ("header", "hgroup"):
            section = section.outer
        # In a section of its own, a date or a byline may come between a heading and its text.
        opens_section = section.first == index and section.node.level > 2
        if opens_section or not paragraphs[index].linked:
            end = min(index + (4 if opens_section else 2), section.end)
            chances[index] = max(chances[index:end])
