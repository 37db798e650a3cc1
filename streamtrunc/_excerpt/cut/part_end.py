"""Finds where one part ends, in a draft that may still be growing."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable

from ..draft.draft import Draft
from ..draft.pieces import Cut, Piece, by_end
from ..draft.span import Reach
from ..options import Options
from .allowance import Allowance
from .edges import Edges
from .fit import Fit, whole_characters
from .seam import first_content

_LONG_PART = 40_000


class NeedsInput(Exception):
    """The draft does not yet show where the part ends or, at the end, has no more content."""


class NothingFits(Exception):
    """Not one character or image fits in the size, with what must be written around it."""


class End:
    __slots__ = ("content", "has_more", "is_forced", "widest")

    def __init__(self, content: Cut, widest: Cut, has_more: bool, is_forced: bool = False) -> None:
        self.content = content  # The cut after the part's last content.
        self.widest = widest  # It also takes in any end tags, comments and the like that follow.
        self.has_more = has_more
        self.is_forced = is_forced  # A marker or `before` ended the part, and not a budget.


class PartEnd:
    """The search for the end of the part that starts at the front of the draft.

    `room` gives what is left of `size` at a cut. Given a second cut, it starts the part there.
    """

    # The positions around a block in which `size` runs out, until the exact piece is needed.
    _block_over: tuple[int, int] | None = None

    def __init__(
        self,
        draft: Draft,
        options: Options,
        start: Cut,
        size: int | None,
        room: Callable[..., int],
        reach: Callable[[int, int], Reach],
    ) -> None:
        self._draft = draft
        self._options = options
        self._start = start
        self._size = size
        self._room = room
        self._reach = reach
        self._fit = Fit(draft, room, size or 0, options.measures_source)
        self.allowance = allowance = Allowance(draft, options, start.length, size, room)
        self._edges = Edges(draft, start.length, allowance.fits, allowance.fills_half)
        # A character takes at most three units, so the part cannot be over any sooner.
        self._next_size_check = start.position + (size or 0) // 3

    def find(self, is_last: bool) -> End:
        draft = self._draft
        stop, forced = self._up_to_break(
            self._edges.content_stop(len(draft.pieces) if is_last else draft.settled_count())
        )
        if not stop:
            raise NeedsInput
        final, is_complete = draft.pieces[stop - 1], is_last or forced is not None
        last, excess = final, self.allowance.count_up_to(final)
        if excess is not None:
            stop = bisect_left(draft.pieces, excess + 1, key=by_end) + 1
            last = draft.pieces[stop - 1]
        over_size = self._piece_over_size(stop, is_complete or excess is not None)
        if over_size and excess is not None:
            over_size = self._exact_piece(over_size)
        if over_size or excess is not None:
            over = over_size or last
            cut = self._before_whole_row(over, final, is_complete) if over.setting.row else None
            cut = cut or self._edges.block_edge(over)
            if cut is None:
                exact = self._exact_excess(over_size, excess if over is last else None)
                cut = self._edges.finer_edge(*exact)
            if cut is None:
                raise NothingFits
            return End(cut, cut, True)
        if not is_complete:
            raise NeedsInput
        content = self._edges.end_before(last.start + max(len(last.raw), 1))
        assert content is not None
        if forced and content.position > forced.position:  # The break lies inside a formula.
            content = draft.end_of(last)
        widest = forced or draft.latest()
        widest = widest if widest.position >= content.position else content
        return End(content, widest, forced is not None, forced is not None)

    def _before_whole_row(self, over: Piece, final: Piece, is_complete: bool) -> Cut | None:
        """If `over` is in a row that would fit in a part of its own, return the cut before it.

        `final` is the last piece that may be looked at.
        """
        draft, edges, node, rows = self._draft, self._edges, over.parent, []
        while node.start > draft.pieces[0].start:
            rows += [node] if node.name == "tr" else []
            node = node.parent
        for row in reversed(rows):
            before = edges.end_before(row.start)
            if before is None:
                continue
            stop = draft.index_from(min(row.closed_at, final.start + max(len(final.raw), 1)))
            first = draft.pieces[draft.index_from(row.start)].cut_before()
            last = draft.end_of(draft.pieces[edges.content_stop(stop) - 1])
            if self.allowance.fits_alone(first, last):
                if row.closed_at > final.start and not is_complete:
                    raise NeedsInput
                fits = self.allowance.fits(before)
                return (edges.before_introduction(before) or before) if fits else None
        return None

    def _up_to_break(self, stop: int) -> tuple[int, Cut | None]:
        """Shorten `stop` to the first break that has content on both sides, and return that."""
        breaks = self._draft.breaks
        while breaks and (index := self._draft.index_from(breaks[0].position)) < stop:
            if earlier := self._edges.content_stop(index):
                return earlier, breaks[0]
            del breaks[0]
        return stop, None

    def _piece_over_size(self, stop: int, is_complete: bool) -> Piece | None:
        """Return the piece that is over `size`, once no later input could change the answer."""
        draft, size, start = self._draft, self._size, self._start
        last = draft.pieces[stop - 1]
        position = last.start + len(last.raw)
        if size is None or not (is_complete or position >= self._next_size_check):
            return None
        if self._options.measures_source:
            over = self._fit.piece_over(0, stop, start)
        else:
            self._block_over = block = self._fit.block_over(stop, self._reach)
            over = block and first_content(draft, draft.index_from(block[0]))
            is_complete = is_complete or (block is not None and block[1] < last.start)
        if is_complete:
            return over
        # Past an omitted end tag a later cut may be shorter, but never than one with no end tags.
        if over and (
            draft.trimmed_length(last) > start.length + 2 * size
            or self._room(draft.end_of(last).unclosed()) < 0
        ):
            return over
        span = position - start.position
        room = 0 if over else self._room(draft.end_of(last))
        self._next_size_check = position + max(room // 4, span // 8 if span > _LONG_PART else 0)
        return None

    def _exact_piece(self, over: Piece) -> Piece:
        block, self._block_over = self._block_over, None
        if block is None:
            return over
        draft = self._draft
        first, stop = draft.index_from(block[0]), draft.index_from(block[1])
        last = draft.pieces[stop - 1]
        return self._fit.piece_over(first, stop, self._start) or last

    def _exact_excess(self, over_size: Piece | None, excess: int | None) -> tuple[Piece, int]:
        """Return the first index that is over any budget, with the piece that is there."""
        draft = self._draft
        if over_size:
            piece, index = self._fit.excess_in(self._exact_piece(over_size))
            if excess is None or index <= excess:
                if not piece.after:
                    index = whole_characters(draft, self._start.length, index)
                return piece, index
        assert excess is not None
        return draft.pieces[draft.split_phrase_at(excess + 1)], excess
