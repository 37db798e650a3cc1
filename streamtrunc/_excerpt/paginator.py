"""Chooses where each part of a document ends."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator

from .._base.errors import LimitError
from .._engine.events import OPEN, Node
from .._text.budget import Budget, measure
from .._text.display import EDGE
from .._text.sentences import last_sentence_end
from .._text.words import last_word_end, trimmed_end
from .cut import BLOCK_GAP, LINE_GAP, Cut, Piece
from .cutter import Cutter
from .draft import by_end, by_start
from .ending import cut_after
from .options import Options
from .passes import STEP
from .seam import Seam, pieces_from
from .size import excess_in, first_over, unclosed, whole_characters

LONGEST_HEADING = 2000  # Of its text in a `Heading`. More means that its end tag is missing.
_MOST = 1 << 13


class Paginator:
    """Takes parts from the front of a draft, which then holds only the part in hand and after."""

    def __init__(self, cutter: Cutter, options: Options) -> None:
        self._cutter = cutter
        self._draft = cutter.draft
        self._options = options
        self._seam: Seam | None = None
        # Counted at a time: about two thirds of a part, so that most need no count for their half.
        self._slice = (
            min(4 * (options.words or _MOST), 2 * (options.chars or _MOST) // 3, _MOST) + 1
        )
        self._long_heading: Node | None = None
        self._blanks = (0, 0)  # The positions of a run of pieces that are known to be blank.
        self._begin("", 0, 0)

    def ready(self, is_last: bool) -> Iterator[tuple[str, int, int, Cut]]:
        """Each part's markup, where it starts in the source and in the text, and its end."""
        draft, document = self._draft, self._draft.document
        while found := self._next_end(is_last):
            content, cut, has_more = found
            seam = Seam(draft, cut, self._seam.tags if self._seam else {}) if has_more else None
            cut = self._widest(content, cut, seam)
            start = draft.splice.start_after(self._start)
            html = draft.splice.render(
                start, cut.position, self._opening, cut.end_tags(), document.markup
            )
            document.check_held(start, start + min(len(html), cut.position - start))
            yield html, start, self._offset, cut
            if seam is None:
                return
            self._go_on(seam)
        if draft.splice.size > document.limits.max_held + 2 * STEP:
            start = draft.splice.start_after(self._start)
            raise document.exceeded("max_held", start + document.limits.max_held)

    def _begin(self, opening: str, start: int, offset: int) -> None:
        self._opening, self._start, self._offset = opening, start, offset
        self._counted, self._draft.added = offset, 0
        self._half_at = OPEN  # An index by which half of `words` or `chars` is known to be spent.
        self._budget = Budget(self._options.words, self._options.chars)
        self._next_size_check = start + (self._options.size or 0) // 3

    def _go_on(self, seam: Seam) -> None:
        draft, self._seam = self._draft, seam
        del draft.pieces[: pieces_from(draft, seam.start)]
        self._begin(seam.opening, seam.start, seam.offset)
        draft.splice.forget(seam.start)
        draft.text.forget(seam.offset)

    def _next_end(self, is_last: bool) -> tuple[Cut, Cut, bool] | None:
        """The cut after the part's last content, a cut no earlier, and whether more follows."""
        draft, breaks = self._draft, self._cutter.breaks
        pieces, heading = draft.pieces, draft.setting and draft.setting.heading
        # A part may need the whole text of a heading.
        stop = len(pieces)
        if heading and not is_last:
            index = bisect_left(pieces, heading.start, key=by_start)
            is_long = heading is self._long_heading or (
                index < stop and pieces[-1].end - pieces[index].offset > 2 * LONGEST_HEADING
            )
            self._long_heading, stop = (heading, stop) if is_long else (None, index)
        stop = self._content_stop(stop)
        forced = None
        while (
            breaks
            and not forced
            and (index := bisect_left(pieces, breaks[0].position, key=by_start)) < stop
        ):
            if earlier := self._content_stop(index):
                forced, stop = breaks[0], earlier
            else:
                del breaks[0]
        if not stop:
            return None
        last = pieces[stop - 1]
        if over := self._first_over(stop, is_last or forced is not None):
            cut = self._last_gap(over[0], BLOCK_GAP)
            if cut and self._fits_half_full(cut):
                return cut, cut, True
            piece, excess = self._exactly(*over)
            cut = self._finer_edge(piece, excess)
            return (cut, cut, True) if cut else self._start_at_content(is_last, piece)
        if not (forced or is_last):
            return None
        content = self._end_before(last.start + len(last.raw) or last.start + 1, last)
        assert content is not None
        cut = forced or draft.latest()
        return content, cut if cut.position >= content.position else content, forced is not None

    def _content_stop(self, stop: int) -> int:
        """Without the blank pieces at the end."""
        pieces, (low, high) = self._draft.pieces, self._blanks
        index = stop
        while index and self._draft.is_blank(pieces[index - 1]):
            index -= 1
            if low <= pieces[index].start <= high:
                index = bisect_left(pieces, low, key=by_start)
        if index < stop:
            self._blanks = (pieces[index].start, pieces[stop - 1].start)
        return index

    def _first_over(self, stop: int, is_due: bool) -> tuple[Piece, int | None, bool] | None:
        """The first piece that is over a budget.

        With it come the index at which it is over `words` or `chars`, and whether `size` is.
        """
        draft, options, pieces = self._draft, self._options, self._draft.pieces
        last, excess = pieces[stop - 1], None
        end = last.offset + len(draft.text.read(last.offset, last.end).rstrip())
        while self._counted < end and not (options.words is options.chars is None):
            start, self._counted = self._counted, min(end, self._counted + self._slice)
            if (excess := self._budget.spend(draft.text.read(start, self._counted))) is not None:
                excess += start
                stop = bisect_left(pieces, excess + 1, key=by_end) + 1
                last = pieces[stop - 1]
                break
            if self._half_at == OPEN and self._is_half_spent():
                self._half_at = self._counted
        position = last.start + len(last.raw)
        if options.size and (excess is not None or is_due or position >= self._next_size_check):
            # Markup is never shorter than its text.
            stop = min(stop, bisect_left(pieces, self._offset + options.size + 2, key=by_end) + 2)
            guess = bisect_left(pieces, self._start + options.size, key=by_start) - 1
            over = first_over(draft, stop, guess, self._room_after, options.unit)
            if over and (
                is_due
                or excess is not None
                or end > self._offset + 2 * options.size
                or self._room_after(unclosed(draft.end_of(last).position)) < 0
            ):
                return over, excess if over is last else None, True
            span = position - self._start
            self._next_size_check = position + (span // 8 if span > 4 * STEP else 0)
        return None if excess is None else (last, excess, False)

    def _exactly(self, piece: Piece, excess: int | None, is_over_size: bool) -> tuple[Piece, int]:
        """The text, image or the like that is over a budget, and the index from which."""
        draft = self._draft
        if is_over_size:
            piece, index = excess_in(draft, piece, self._room_after, self._options.unit)
            if excess is None or index <= excess:
                return piece, index if piece.after else whole_characters(draft, self._offset, index)
        assert excess is not None
        return draft.pieces[draft.index_at(excess + 1)], excess

    def _room_after(self, cut: Cut) -> int:
        draft, options = self._draft, self._options
        decode = draft.document.lenient_markup
        html = draft.splice.render(self._start, cut.position, self._opening, cut.end_tags(), decode)
        return (options.size or 0) - measure(html, options.unit)

    def _fits_size(self, cut: Cut) -> bool:
        return self._options.size is None or self._room_after(cut) >= 0

    def _start_at_content(self, is_last: bool, piece: Piece) -> tuple[Cut, Cut, bool] | None:
        """No content fits. A script, a comment or blank paragraphs before it may be the cause."""
        draft = self._draft
        seam = self._seam or Seam(draft, Cut(0, piece.parent, piece.parent.level, 0), {})
        if not seam.start_at_content() and seam is self._seam:
            offset, size = draft.document.offset(seam.start), self._options.size
            message = f"what is at offset {offset} cannot fit in size={size}, with its tags"
            raise LimitError(message, "size", offset)
        self._go_on(seam)
        return self._next_end(is_last)

    # Edges

    def _finer_edge(self, piece: Piece, excess: int) -> Cut | None:
        draft, offset = self._draft, self._offset
        following = EDGE if piece.after else draft.text.read(excess, excess + 1)
        text, limit = draft.text.read(offset, excess) + following, excess - offset
        edges: tuple[Callable[[], Cut | None], ...] = (
            lambda: self._last_line(piece, text),
            lambda: self._after_text(text, last_sentence_end(text, limit)),
            lambda: self._after_text(text, last_word_end(text, limit)),
        )
        for edge in edges:
            cut = edge()
            if cut and self._fits_half_full(cut) and not self._before_heading(cut):
                return cut
        cut = self._after_text(text, limit)
        whole = (
            self._end_before(piece.start)
            if not text[piece.offset - offset : limit].strip()
            else None
        )
        is_image = whole and draft.pieces[pieces_from(draft, whole.position) - 1].after
        if whole and is_image and self._fits_size(whole):
            cut = whole
        elif cut is None and (length := len(text[:limit].rstrip())):
            cut = draft.cut_at(offset + length)[0]
        return (self._before_heading(cut) or cut) if cut and self._fits_size(cut) else None

    def _last_gap(self, piece: Piece, least: int) -> Cut | None:
        pieces = self._draft.pieces
        for index in range(bisect_left(pieces, piece.start, key=by_start), 0, -1):
            gap = pieces[index].gap
            if gap & BLOCK_GAP or (least == LINE_GAP and gap >= LINE_GAP):
                cut = self._end_before(pieces[index].start)
                return cut and (self._before_heading(cut) or cut)
        return None

    def _last_line(self, piece: Piece, text: str) -> Cut | None:
        cut, pieces, offset = self._last_gap(piece, LINE_GAP), self._draft.pieces, self._offset
        for each in reversed(pieces[: bisect_left(pieces, piece.start + 1, key=by_start)]):
            if cut and each.start < cut.position:
                break
            if each.setting and each.setting.pre:
                end = text.rfind("\n", each.offset - offset, each.end - offset)
                if end >= 0:
                    return self._after_text(text, end) or cut
        return cut

    def _after_text(self, text: str, length: int) -> Cut | None:
        while length := trimmed_end(text, length):
            cut, earlier = cut_after(
                self._draft, self._offset + length, self._offset, self._offset + len(text) - 1
            )
            if earlier is None and self._fits_size(cut):
                return cut
            length = min(length - 1, length if earlier is None else earlier - self._offset)
        return None

    def _end_before(self, position: int, last: Piece | None = None) -> Cut | None:
        """After the last content before this position."""
        draft = self._draft
        position = last.start + 1 if last and last.after else position
        index = self._content_stop(bisect_left(draft.pieces, position, key=by_start))
        if not index:
            return None
        piece = draft.pieces[index - 1]
        if piece.after or not piece.unit:
            return draft.end_of(piece)
        length = piece.offset + len(draft.text.read(piece.offset, piece.end).rstrip())
        cut = cut_after(draft, length, length, length)[0]
        return cut if self._fits_size(cut) else draft.end_of(piece)

    def _before_heading(self, cut: Cut) -> Cut | None:
        """Where the cut is in or after headings that could move on: the cut before them."""
        draft, heading = self._draft, None
        for index in range(bisect_left(draft.pieces, cut.position, key=by_start) - 1, -1, -1):
            piece = draft.pieces[index]
            if piece.setting and piece.setting.heading:
                heading = piece.setting.heading
            elif not (heading and draft.is_blank(piece)):
                earlier = heading and self._end_before(heading.start)
                return earlier if earlier and self._fits_size(earlier) else None
        return None

    def _is_half_spent(self) -> bool:
        words, chars, left = self._options.words, self._options.chars, self._budget
        return 2 * (left.words or 0) < (words or 0) or 2 * (left.chars or 0) < (chars or 0)

    def _fits_half_full(self, cut: Cut) -> bool:
        size, words, chars = self._options.size, self._options.words, self._options.chars
        if size and 2 * (room := self._room_after(cut)) <= size:
            return room >= 0
        if words is chars is None or cut.length >= self._half_at:
            return cut.length >= self._half_at
        half = Budget(words and (words - 1) // 2, chars and (chars - 1) // 2)
        return half.spend(self._draft.text.read(self._offset, cut.length)) is not None

    def _widest(self, content: Cut, cut: Cut, seam: Seam | None) -> Cut:
        """With the end tags and the like after the last content, as far as the budgets allow."""
        draft, chars = self._draft, self._options.chars
        for each in (seam.closed, cut) if seam and seam.ends_block else (cut,):
            is_over = (
                each.length > content.length
                and chars is not None
                and (
                    Budget(None, chars).spend(draft.text.read(self._offset, each.length))
                    is not None
                )
            )
            if each is content or (not is_over and self._fits_size(each)):
                return each
        return content
