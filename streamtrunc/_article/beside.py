"""The parts that stand beside a text's container and stay with it: tables, sections, cards."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from .._base.patterns import lazy_pattern
from .._cues.code import may_be_code_block
from .._cues.marks import BIT, CLUTTER, FURNITURE
from .._cues.notices import announces_extras, is_notice
from .._syntax.elements import HEADINGS
from .outline import Outline, Region

_FEWEST_CARDS = 3
_FEWEST_PRICED_CARDS = 8  # Fewer than this after a text are likely to be suggestions.
_MOST_LINES_IN_A_CARD = 8
_SHORTEST_STANDFIRST = 45
_SET_APART = BIT["note"] | BIT["panel"]
_NOT_TEXT = FURNITURE | BIT["figure"] | BIT["form"] | BIT["hidden"]
_has_price = lazy_pattern(r"[$€£¥₹]\s?\d|\d\s?[€£]").search


class Beside:
    """Searches from the text's container up to its `main`, its `article` or its headline."""

    def __init__(self, outline: Outline, text: range) -> None:
        self._outline, self._text = outline, text
        self._container = container = outline.container_of(text)
        ancestors, count = [container], 1
        while (node := ancestors[-1].node).level > 2:
            is_landmark = node.name in ("main", "article") or 'role="main' in node.attributes
            if is_landmark or ancestors[-1] is container.titled:
                count = len(ancestors)
            ancestors.append(ancestors[-1].parent)
        self._scope = ancestors[count - 1]
        self._holders = set(ancestors[:count])  # What stands directly in these is in no box.

    def paragraphs(self) -> Iterator[int]:
        outline, scope, text, end = self._outline, self._scope, self._text, 0
        cards: dict[tuple[Region, int], list[Region]] = defaultdict(list)
        for region in outline.regions[outline.regions.index(scope) + 1 :]:
            if region.first >= scope.end:
                break
            marks = region.marks & ~self._container.marks
            if region.first < end or region.in_menu or region in self._holders or marks & CLUTTER:
                continue
            is_outside = region.first < text.start or region.end > text.stop
            if is_outside and self._is_part(region, marks):
                yield from self._text_of(region)
                end = region.end
            elif region.end - region.first <= _MOST_LINES_IN_A_CARD and outline.linked_in(region):
                cards[region.parent, region.path].append(region)
        for alike in filter(self._are_listed, cards.values()):
            for card in alike:
                yield from self._text_of(card)

    def _text_of(self, part: Region) -> Iterator[int]:
        """Yield a part's paragraphs, but not those of its buttons and furniture."""
        homes, unwanted = self._outline.homes, _NOT_TEXT & ~part.marks
        for index in part.span:
            home = homes[index]
            is_title = home.parent.node.name in HEADINGS  # An accordion's title is a button.
            if not home.in_menu and (is_title or not home.marks & unwanted):
                yield index

    def _is_part(self, region: Region, marks: int) -> bool:
        outline, name = self._outline, region.node.name
        if may_be_code_block(name, region.node.attributes):
            return True
        if 2 * outline.linked_in(region) > outline.length_of(region):
            return False
        if marks & _SET_APART:
            return not marks & (BIT["form"] | BIT["header"])
        if marks & _NOT_TEXT:
            return False
        if len(region.span) == 1:
            return name == "p" and self._is_loose_prose(region)
        if name in ("table", "dl"):
            return True
        return region.outer in self._holders and self._is_section(region)

    def _is_loose_prose(self, region: Region) -> bool:
        """Whether a `p` after the headline is in no box with others, or is in the headline's."""
        paragraph, box = self._outline.paragraphs[region.first], region.outer
        headline = self._outline.headline
        is_long = paragraph.length >= _SHORTEST_STANDFIRST
        is_text = paragraph.is_prose or (is_long and 0 <= headline == region.first - 1)
        is_loose = box in self._holders or (box.first == headline and box.outer in self._holders)
        is_appeal = is_notice(paragraph.opening, paragraph.length)
        return is_loose and is_text and region.first > headline and not is_appeal

    def _is_section(self, region: Region) -> bool:
        """Whether it opens with a heading of its own, and goes on with prose or code."""
        title, second = self._outline.paragraphs[region.first : region.first + 2]
        is_titled = title.block.name in HEADINGS and not title.linked
        if not is_titled or region.first <= self._outline.headline:
            return False
        if announces_extras(title.opening) and second.block.parent is not region.node:
            return False
        is_text = second.block.name == "pre" or (second.is_prose and second.block.name == "p")
        return is_text and not is_notice(second.opening, second.length)

    def _are_listed(self, cards: list[Region]) -> bool:
        """Whether like items are what the page lists, rather than links to other pages."""
        paragraphs, headline = self._outline.paragraphs, self._outline.headline
        start = cards[0].first
        is_after_text = start > self._text.start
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
