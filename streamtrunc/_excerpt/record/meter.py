"""Watches a draft grow, and tells when it is over a budget, so that reading can stop.

`words` and `chars` are counted exactly. `size` bounds a string that is not written yet, so for it
the meter only waits until a *lower bound* on that string's size is too large. The cut step then
finds the exact place.
"""

from __future__ import annotations

import re

from ..._syntax.references import escape_text
from ..._text.budget import Budget
from ..._text.display import collapse, single_spaced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..draft.pieces import Piece
    from ..options import Options
    from .pen import Pen

_NEVER_WRITTEN = r"[\0-\x20\s]+"  # A form may leave out any white space or control character.


class Meter:
    def __init__(self, options: Options, pen: Pen) -> None:
        self._draft = pen.draft
        self._budget = Budget(options.words, options.chars) if options.counts_text else None
        self._counted = 0
        self._bound: _Bound | None = None
        if options.size is not None:
            kind = _SourceBound if options.measures_source else _TextBound
            self._bound = (kind if options.is_unit_built_in else _CallersBound)(options, pen)
        self._next_check = options.size or 0

    def index_past_text_budget(self) -> int | None:
        """Return the index of the first text that is over `words` or `chars`, if it has come."""
        if self._budget is None:
            return None
        start, self._counted = self._counted, self._draft.text.end
        excess = self._budget.spend(self._draft.text.read(start, self._counted))
        return None if excess is None else start + excess

    def index_past_size(self) -> int | None:
        """Return an index of the text that no result within `size` reaches, once there is one.

        Measuring is slow, so it waits until the draft has grown by the room that was left.
        """
        bound = self._bound
        if bound is None or (length := bound.recorded_length()) <= self._next_check:
            return None
        room, index = bound.measure()
        self._next_check = length + max(room, length // 8)
        return index if room < 0 else None


class _Bound:
    def __init__(self, options: Options, pen: Pen) -> None:
        self._options = options
        self._size = options.size or 0
        self._pen = pen
        self._draft = pen.draft

    def _written_pieces(self) -> list[Piece]:
        """Return the settled pieces, without those that an idiom has replaced."""
        pieces = self._draft.pieces[: self._draft.settled_count()]
        return [x for x in pieces if not (x.edit and x.edit.stand_in)]

    def recorded_length(self) -> int:
        """Return a length that is quick to take, and grows about as the result does."""
        return self._draft.text.end

    def measure(self) -> tuple[int, int]:
        """Return the most room that is left. If it is negative, no result reaches the index too."""
        raise NotImplementedError


class _TextBound(_Bound):
    """A written form has at least the words of the text, and one character between two."""

    def measure(self) -> tuple[int, int]:
        draft = self._draft
        texts = (draft.text.read(piece.offset, piece.end) for piece in self._written_pieces())
        written = re.sub(r"[\0-\x08\x0e-\x1b\x7f]+", "", "".join(texts))
        return self._size - len(single_spaced(written)), draft.text.end


class _SourceBound(_Bound):
    """Source markup has at least the source from the first text to the last.

    What precedes the first text is left out of a result where it does not fit. It counts only if
    it must be kept, or if it has an image that is sure to fit.
    """

    def recorded_length(self) -> int:
        splice = self._draft.splice
        return splice.size + self._pen.content_end - splice.cursor

    def measure(self) -> tuple[int, int]:
        draft = self._draft
        if draft.is_blank(draft.pieces[-1]):
            return self._size, 0
        self._pen.advance(draft.latest_end)
        start, end = 0, draft.end_of(draft.pieces[-1]).position
        first = next(piece for piece in draft.pieces if not draft.is_blank(piece))
        if not (self._options.needs.keeps_lead_in or self._can_be_all_of_result(first)):
            text = draft.text.read(0, draft.text.end)
            if not text.strip():
                return self._size, 0
            start = draft.cut_at(len(text) - len(text.lstrip()) + 1)[0].position
        return self._size - self._options.measure(draft.source(start, end)), draft.text.end

    def _can_be_all_of_result(self, first: Piece) -> bool:
        options, draft = self._options, self._draft
        if not (first.after and options.may_end_in_media and options.boundary != "block"):
            return False
        cut = draft.end_of(first)
        ending = f"{escape_text(options.ellipsis)} {options.read_more or ''}"
        tags = "".join(node.end_tag for node in cut.open_elements())
        tags += "".join(map(draft.start_tag, draft.first_cut.open_elements()))
        return options.measure(draft.source(0, cut.position) + ending + tags) <= self._size


class _CallersBound(_Bound):
    """A caller's unit can shrink as text grows, so it has no true bound. This is an estimate.

    It measures prefixes of fixed lengths, which are the same in any chunking. Each is twice as long
    as the last.
    """

    def __init__(self, options: Options, pen: Pen) -> None:
        super().__init__(options, pen)
        self._prefix_length = 4 * self._size + 64

    def measure(self) -> tuple[int, int]:
        text = self._written_text()
        shown = collapse(text)
        while len(shown) > self._prefix_length:
            prefix = shown[: self._prefix_length]
            if self._options.measure(prefix) > self._size:
                # The same count of visible characters gives the prefix's end in the draft's text.
                count = len(re.sub(_NEVER_WRITTEN, "", prefix))
                same_prefix = re.match(rf"(?:[\0-\x20\s]*+.){{0,{count}}}+", text)
                assert same_prefix is not None
                return -1, same_prefix.end()
            self._prefix_length *= 2
        return self._prefix_length - len(shown), 0

    def _written_text(self) -> str:
        """Return the text, with spaces in place of all that may not be written."""
        text = self._draft.text
        if self._options.measures_source:
            return text.read(0, text.end)
        texts, end = list[str](), 0
        for piece in self._written_pieces():
            texts += " " * (piece.offset - end), text.read(piece.offset, end := piece.end)
        return "".join(texts)
