"""Watches a draft grow, and tells when it is over a budget."""

from __future__ import annotations

import re

from ..._syntax.references import escape_text
from ..._text.budget import Budget
from ..._text.display import collapse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..draft.pieces import Piece
    from ..options import Options
    from .pen import Pen

_NEVER_WRITTEN = r"[\0-\x20\s]+"  # A form may leave out any white space or control character.


class Meter:
    def __init__(self, options: Options, pen: Pen) -> None:
        self._options = options
        self._pen = pen
        self._draft = pen.draft
        self._budget = Budget(options.words, options.chars) if options.counts_text else None
        self._counted = 0
        self._next_size_check = options.size
        self._next_prefix = 4 * (options.size or 0) + 64  # For a caller's unit.

    def count_new_text(self) -> int | None:
        """Return the index of the first text that is over `words` or `chars`, if it has come."""
        if self._budget is None:
            return None
        text, start = self._draft.text, self._counted
        self._counted = end = text.end
        excess = self._budget.spend(text.read(start, end))
        return None if excess is None else start + excess

    def index_past_size(self) -> int | None:
        """Return an index of the text that no result within `size` reaches, once there is one.

        Measuring is slow, so it waits until the draft has grown by the room that was left.
        """
        if self._next_size_check is None:
            return None
        draft, options = self._draft, self._options
        length, size = draft.text.end, options.size or 0
        if options.measures_source:
            length = draft.splice.size + self._pen.content_end - draft.splice.cursor
        if length <= self._next_size_check:
            return None
        if not options.is_unit_built_in:
            return self._index_past_callers_size(size)
        used = self._least_markup_size() if options.measures_source else self._least_text_size()
        self._next_size_check = length + max(size - used, length // 8)
        return draft.text.end if used > size else None

    def _least_markup_size(self) -> int:
        """The result may start at the first text, if what comes before that does not fit."""
        draft, options = self._draft, self._options
        if draft.is_blank(draft.pieces[-1]):
            return 0
        self._pen.advance(draft.latest_end)
        start, end = 0, draft.end_of(draft.pieces[-1]).position
        first = next(piece for piece in draft.pieces if not draft.is_blank(piece))
        ending = f"{escape_text(options.ellipsis)} {options.read_more or ''}"
        may_stand_alone = first.after and options.may_end_in_media and options.boundary != "block"
        surely_fits = may_stand_alone and self._size_ending_at(first, ending) <= (options.size or 0)
        if not (surely_fits or options.needs.keeps_lead_in):
            text = draft.text.read(0, draft.text.end)
            if not text.strip():
                return 0
            start = draft.cut_at(len(text) - len(text.lstrip()) + 1)[0].position
        return options.measure(draft.source(start, end))

    def _size_ending_at(self, media: Piece, ending: str) -> int:
        cut = self._draft.end_of(media)
        end_tags = "".join(node.end_tag for node in cut.open_elements())
        return self._options.measure(self._draft.source(0, cut.position) + ending + end_tags)

    def _least_text_size(self) -> int:
        draft = self._draft
        texts = (
            draft.text.read(piece.offset, piece.end)
            for piece in draft.pieces[: draft.settled_count()]
            if not (piece.setting.is_decoration or piece.setting.formula)
        )
        return len(re.sub(_NEVER_WRITTEN, "", "".join(texts)))

    def _index_past_callers_size(self, size: int) -> int | None:
        """Such a unit may not grow with the text, so it sees the same prefixes in any chunking."""
        text = self._draft.text.read(0, self._draft.text.end)
        shown = collapse(text)
        while len(shown) > self._next_prefix:
            prefix = shown[: self._next_prefix]
            if self._options.measure(prefix) > size:
                count = len(re.sub(_NEVER_WRITTEN, "", prefix))
                match = re.match(rf"(?:[\0-\x20\s]*+.){{0,{count}}}+", text)
                return match.end() if match else None
            self._next_prefix *= 2
        self._next_size_check = len(text) + max(self._next_prefix - len(shown), len(text) // 8)
        return None
