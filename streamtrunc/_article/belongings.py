"""The parts that stay with the main text whatever their scores: code, notes, tables and more."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from .._cues.code import may_be_code_block
from .._cues.marks import BIT, CLUTTER, FURNITURE
from .._cues.notices import is_notice
from .._syntax.elements import HEADINGS
from .adjustments import announces_extras
from .outline import Outline, Region

CHANCE_OF_A_PART = 0.8  # This is above any bar that the selection sets.
_FEWEST_CARDS = 3
_FEWEST_PRICED_CARDS = 8  # Fewer than this after a text are likely to be suggestions.
_MOST_LINES_IN_A_CARD = 8
_SET_APART = BIT["note"] | BIT["panel"]
_NOT_TEXT = FURNITURE | BIT["figure"] | BIT["form"] | BIT["hidden"]
_has_price = re.compile(r"[$€£¥₹]\s?\d|\d\s?[€£]").search


def find_parts(outline: Outline, chances: list[float]) -> set[int]:
    """Return the indexes of the paragraphs that belong to the likely text by their place."""
    likely = [index for index, chance in enumerate(chances) if chance > 0.5]
    likely = [index for index in likely if outline.paragraphs[index].is_prose] or likely
    return set(_Parts(outline, chances, likely).paragraphs()) if likely else set()


class _Parts:
    """Searches from the element with the likely text up to its `main`, `article` or headline."""

    def __init__(self, outline: Outline, chances: list[float], likely: list[int]) -> None:
        self._outline, self._chances, self._likely = outline, chances, likely
        text = outline.homes[likely[0]]
        while text.end <= likely[-1]:
            text = text.parent
        self._text = text = text if text.end - text.first > 1 else text.outer
        ancestors, count = [text], 1
        while (node := ancestors[-1].node).level > 2:
            is_landmark = node.name in ("main", "article") or 'role="main' in node.attributes
            if is_landmark or ancestors[-1] is text.titled:
                count = len(ancestors)
            ancestors.append(ancestors[-1].parent)
        self._scope = ancestors[count - 1]
        self._holders = set(ancestors[:count])  # What stands directly in these is in no box.

    def paragraphs(self) -> Iterator[int]:
        outline, scope, unmarked = self._outline, self._scope, ~self._text.marks
        cards: dict[tuple[Region, int], list[Region]] = defaultdict(list)
        linked = outline.linked_before
        end, chances, first, last = 0, self._chances, self._likely[0], self._likely[-1]
        for region in outline.regions[outline.regions.index(scope) + 1 :]:
            if (start := region.first) >= scope.end:
                break
            if start < end or region.in_menu or region in self._holders:
                continue
            is_one_inside = region.end == start + 1 and first < start < last
            if is_one_inside and chances[start] > CHANCE_OF_A_PART:
                continue  # It stays anyway, and most paragraphs are like it.
            if (marks := region.marks & unmarked) & CLUTTER:
                continue
            if self._is_part(region, marks):
                yield from self._text_of(region)
                end = region.end
            elif region.end - start <= _MOST_LINES_IN_A_CARD and linked[region.end] > linked[start]:
                cards[region.parent, region.path].append(region)
        for alike in cards.values():
            if len(alike) >= _FEWEST_CARDS and self._are_listed(alike):
                for card in alike:
                    yield from self._text_of(card)

    def _text_of(self, part: Region) -> Iterator[int]:
        """Yield a part's paragraphs, but not those of its buttons and furniture."""
        homes, unwanted = self._outline.homes, _NOT_TEXT & ~part.marks
        for index in range(part.first, part.end):
            home = homes[index]
            is_title = home.parent.node.name in HEADINGS  # An accordion's title is a button.
            if not home.in_menu and (is_title or not home.marks & unwanted):
                yield index

    def _is_part(self, region: Region, marks: int) -> bool:
        outline, name = self._outline, region.node.name
        if may_be_code_block(name, region.node.attributes):
            return True
        if region.end - region.first == 1 and name != "p" and not marks & _SET_APART:
            return False
        if 2 * outline.linked_in(region) > outline.length_of(region):
            return False
        if marks & _SET_APART:
            return not marks & (BIT["form"] | BIT["header"])
        if marks & _NOT_TEXT:
            return False
        if region.end - region.first == 1:
            return self._is_loose_prose(region)
        if name in ("table", "dl"):
            return True
        return region.outer in self._holders and self._is_section(region)

    def _is_loose_prose(self, region: Region) -> bool:
        """Whether a `p` after the headline is in no box with others, or is in the headline's."""
        paragraph, box = self._outline.paragraphs[region.first], region.outer
        headline = self._outline.headline
        is_standfirst = 0 <= headline == region.first - 1 and paragraph.length >= 45
        is_loose = box in self._holders or (box.first == headline and box.outer in self._holders)
        return (
            is_loose
            and (paragraph.is_prose or is_standfirst)
            and region.first > headline
            and not (
                self._chances[region.first] < 0.5 and is_notice(paragraph.opening, paragraph.length)
            )
        )

    def _is_section(self, region: Region) -> bool:
        """Whether it opens with a heading of its own, and goes on with prose or code."""
        title, second = self._outline.paragraphs[region.first : region.first + 2]
        if (
            title.block.name not in HEADINGS
            or title.linked
            or region.first <= self._outline.headline
        ):
            return False
        if announces_extras(title.opening) and second.block.parent is not region.node:
            return False
        is_text = second.block.name == "pre" or (second.is_prose and second.block.name == "p")
        return is_text and not is_notice(second.opening, second.length)

    def _are_listed(self, cards: list[Region]) -> bool:
        """Whether like items are what the page lists, rather than links to other pages."""
        paragraphs, headline = self._outline.paragraphs, self._outline.headline
        start = cards[0].first
        is_after_text = start >= self._likely[0]
        fewest = _FEWEST_PRICED_CARDS if is_after_text else _FEWEST_CARDS
        if not 0 <= headline < start or len(cards) < fewest:
            return False
        if announces_extras(paragraphs[start - 1].opening) and start - 1 != headline:
            return False
        return fewest <= sum(
            any(
                _has_price(line.opening)
                or (not is_after_text and line.linked and line.block.name in HEADINGS)
                for line in paragraphs[card.first : card.end]
            )
            for card in cards
        )
