"""Finds the two ends of a page's text. All that lies between them stays, unless it is foreign."""

from __future__ import annotations

from .._cues.marks import BIT
from .._cues.notices import is_notice
from .._syntax.elements import HEADINGS
from .outline import WHOLES, Outline, Region

# A reference scores unevenly, so there a low score counts for less against what lies beyond it.
_LOSS_IN_A_REFERENCE = 0.3
_RUNNING_TEXT = WHOLES | {"table", "center"}
_LONGEST_ROW = 8  # A row with more paragraphs than this lays out the page.
_LONGEST_TITLE = 3  # A heading may have a date and a permalink with it.
_LONGEST_FIGURE = 2  # A box with more captions than this is a gallery.
_LEAST_CHANCE_OF_A_LAST_LABEL, _SURE = 0.3, 0.6


def best_run(outline: Outline, gains: list[float], is_own: list[bool]) -> range:
    """Return the run of paragraphs that gains the most. Foreign ones neither gain nor lose."""
    loss = _LOSS_IN_A_REFERENCE if outline.is_reference else 1
    best, run, total, start = 0.0, range(0), 0.0, 0
    for index, gain in enumerate(gains):
        if total <= 0:
            total, start = 0.0, index
        total += (gain if gain > 0 else gain * loss) * is_own[index]
        if total > best:
            best, run = total, range(start, index + 1)
    return run


class Widening:
    """Moves a run's ends outwards, over the siblings that are built like parts of a text."""

    def __init__(
        self, outline: Outline, run: range, chances: list[float], is_own: list[bool]
    ) -> None:
        self._outline, self._chances, self._is_own = outline, chances, is_own
        sure = [index for index in run if self._is_sure(index)] or run
        run = range(sure[0], sure[-1] + 1)
        self._container = outline.container_of(run)
        self.text = range(self._edge(run[0], -1), self._edge(run[-1], 1) + 1)

    def _is_sure(self, index: int) -> bool:
        """A doubtful headline or byline is not worth the boxes between it and the rest."""
        outline, chance = self._outline, self._chances[index]
        is_by_headline = 0 <= index - outline.headline < _LONGEST_TITLE and not outline.is_reference
        is_doubtful = is_by_headline and chance < _SURE and not outline.paragraphs[index].is_prose
        return self._is_own[index] and not is_doubtful

    def _edge(self, edge: int, step: int) -> int:
        """Return the index of the last paragraph that belongs, in the direction of `step`."""
        region, is_inside = self._outline.homes[edge], True
        while (parent := region.parent) is not region:
            is_inside = is_inside and region is not self._container
            index = region.end if step > 0 else region.first - 1
            while parent.first <= index < parent.end:
                sibling = self._child(parent, index)
                span = range(index, index + 1) if sibling is parent else sibling.span
                index = span[::step][-1]
                if any(self._is_own[span.start : span.stop]):
                    if not self._belongs(sibling, span, region, is_inside):
                        return edge
                    edge = index if self._may_be_an_end(span, step) else edge
                index += step
            region = parent
        return edge

    def _child(self, parent: Region, index: int) -> Region:
        """Return the child that holds a paragraph, or the parent for its own loose text."""
        region = self._outline.homes[index]
        while region is not parent and region.parent is not parent:
            region = region.parent
        return region

    def _belongs(self, sibling: Region, span: range, neighbour: Region, is_inside: bool) -> bool:
        outline, parent = self._outline, neighbour.parent
        first, marks = outline.paragraphs[span[0]], outline.homes[span[0]].marks & ~parent.marks
        is_alike = sibling is not parent and sibling.path == neighbour.path
        if not is_inside:  # Only a section like the one that holds the text goes on with it.
            return is_alike and first.block.name in HEADINGS
        is_short_row = parent.node.name == "tr" and len(parent.span) <= _LONGEST_ROW
        if outline.is_reference or parent.node.name in WHOLES or is_short_row:
            return True
        if len(span) == 1 and is_notice(first.opening, first.length):
            return False
        if marks & (BIT["figure"] | BIT["caption"]):
            return len(span) <= _LONGEST_FIGURE
        is_title = first.block.name in HEADINGS and span.stop <= neighbour.first
        if is_title and len(span) <= _LONGEST_TITLE and outline.headline not in span:
            return True
        if marks & BIT["sidebar"]:  # A box of prose among the paragraphs is a chapter's aside.
            has_few_links = sibling is not parent and 8 * outline.linked_in(
                sibling
            ) < outline.length_of(sibling)
            return has_few_links and len(neighbour.span) <= _LONGEST_ROW
        is_running_text = sibling is parent or sibling.node.name in _RUNNING_TEXT
        return is_running_text or is_alike or bool(marks & BIT["note"])

    def _may_be_an_end(self, span: range, step: int) -> bool:
        """A heading or an unlikely label stays only for the sake of what lies beyond it."""
        outline, index = self._outline, span[0]
        first = outline.paragraphs[index]
        if len(span) > 1 or outline.is_reference or outline.homes[index].marks & BIT["caption"]:
            return True
        if first.block.name in HEADINGS:
            return step < 0 and index != outline.headline
        is_label = first.block.name in ("p", "div", "center") and not first.is_prose
        return not is_label or self._chances[index] >= _LEAST_CHANCE_OF_A_LAST_LABEL
