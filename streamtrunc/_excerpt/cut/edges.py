"""The ladder of edges at which a part may end: block, line, sentence, word and character."""

from __future__ import annotations

from collections.abc import Callable

from ..._cues.notices import is_title_of_a_note
from ..._text.display import EDGE
from ..._text.sentences import last_sentence_end
from ..._text.words import last_word_end, trimmed_end
from ..draft.draft import Draft
from ..draft.pieces import BLOCK_GAP, LINE_GAP, Cut, Piece
from .ending import cut_after

_LONGEST_TITLE = 64


class Edges:
    """Finds the edges in the part that starts at the index `offset` of the draft's text.

    `fits` says whether the part is within its size at a cut, and `fills_half` whether it also
    uses half of some budget there.
    """

    def __init__(
        self,
        draft: Draft,
        offset: int,
        fits: Callable[[Cut], bool],
        fills_half: Callable[[Cut], bool],
    ) -> None:
        self._draft = draft
        self._offset = offset
        self._fits = fits
        self._fills_half = fills_half
        self._blank_run = (0, 0)  # The positions of the first and last piece of a known blank run.

    def block_edge(self, over: Piece) -> Cut | None:
        """Return the last block's edge before the piece `over`, if it fills half the part."""
        cut = self._last_gap(over, is_line_enough=False)
        return cut if cut and self._fills_half(cut) else None

    def finer_edge(self, over: Piece, excess: int) -> Cut | None:
        """Return the best edge before the index `excess`, or None if nothing fits."""
        draft, offset = self._draft, self._offset
        following = EDGE if over.after else draft.text.read(excess, excess + 1)
        text, limit = draft.text.read(offset, excess) + following, excess - offset
        ladder: tuple[Callable[[], Cut | None], ...] = (
            lambda: self._last_line(over, text),
            lambda: self._after_text(text, last_sentence_end(text, limit)),
            lambda: self._after_text(text, last_word_end(text, limit)),
        )
        for edge in ladder:
            cut = edge()
            if cut and self._fills_half(cut) and not self.before_introduction(cut):
                return cut
        cut = self._after_text(text, limit)
        has_own_text = text[over.offset - offset : limit].strip()
        before = None if has_own_text else self.end_before(over.start)
        is_after_image = before and draft.pieces[draft.split_at(before.position) - 1].after
        if before and is_after_image and self._fits(before):
            cut = before
        elif cut is None and (length := len(text[:limit].rstrip())):
            cut = draft.cut_at(offset + length)[0]  # Even an opening quote is better than nothing.
        return (self.before_introduction(cut) or cut) if cut and self._fits(cut) else None

    def content_stop(self, stop: int) -> int:
        """Back up from the index `stop` over blank pieces. No long run is walked twice."""
        draft, (low, high) = self._draft, self._blank_run
        pieces, index = draft.pieces, stop
        while index and draft.is_blank(pieces[index - 1]):
            index -= 1
            if low <= pieces[index].start <= high:
                index = draft.index_from(low)
        if index < stop:
            self._blank_run = (pieces[index].start, pieces[stop - 1].start)
        return index

    def end_before(self, position: int) -> Cut | None:
        """Return the cut after the last content that starts before `position`."""
        draft = self._draft
        index = self.content_stop(draft.index_from(position))
        if not index:
            return None
        piece = draft.pieces[index - 1]
        if (
            piece.unbreakable and not piece.after
        ):  # The cut takes in the rest of a formula, if it fits.
            length = draft.trimmed_length(piece)
            if self._fits(cut := cut_after(draft, length, length, length)[0]):
                return cut
        return draft.end_of(piece)

    def _last_gap(self, over: Piece, is_line_enough: bool) -> Cut | None:
        pieces = self._draft.pieces
        for index in range(self._draft.index_from(over.start), 0, -1):
            gap = pieces[index].gap
            if gap & BLOCK_GAP or (is_line_enough and gap >= LINE_GAP):
                cut = self.end_before(pieces[index].start)
                return cut and (self.before_introduction(cut) or cut)
        return None

    def _last_line(self, over: Piece, text: str) -> Cut | None:
        draft, offset = self._draft, self._offset
        cut = self._last_gap(over, is_line_enough=True)
        for piece in reversed(draft.pieces[: draft.index_from(over.start + 1)]):
            if cut and piece.start < cut.position:
                break
            if piece.setting.keeps_lines:
                end = text.rfind("\n", piece.offset - offset, piece.end - offset)
                if end >= 0:
                    return self._after_text(text, end) or cut
        return cut

    def _after_text(self, text: str, length: int) -> Cut | None:
        """Return the latest cut within `length` that fits, and splits no formula or ruby pair."""
        offset = self._offset
        while length := trimmed_end(text, length):
            cut, earlier = cut_after(self._draft, offset + length, offset, offset + len(text) - 1)
            if earlier is None and self._fits(cut):
                return cut
            length = min(length - 1, length if earlier is None else earlier - offset)
        return None

    def before_introduction(self, cut: Cut) -> Cut | None:
        """If the cut would leave headings, titles or header rows last, return the cut before."""
        draft, first = self._draft, None
        stop = draft.index_from(cut.position)
        if title := self._title_of_note(stop, cut):
            first, stop = title, draft.index_from(title.start)
        for index in range(stop - 1, -1, -1):
            piece = draft.pieces[index]
            setting = piece.setting
            if setting.heading or setting.is_title or (setting.row and setting.row.is_header):
                first = piece
            elif not (first and draft.is_blank(piece)):
                earlier = first and self.end_before(first.start)
                return earlier if earlier and self._fits(earlier) else None
        return None

    def _title_of_note(self, stop: int, cut: Cut) -> Piece | None:
        """Return the first piece of the block before a cut, if it is just a word such as "Note"."""
        pieces = self._draft.pieces
        for index in range(stop - 1, max(stop - _LONGEST_TITLE, 0) - 1, -1):
            if cut.length - (piece := pieces[index]).offset > _LONGEST_TITLE:
                break
            if piece.gap & BLOCK_GAP:
                text = self._draft.text.read(piece.offset, cut.length + 1)
                return piece if is_title_of_a_note(text) else None
        return None
