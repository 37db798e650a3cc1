"""Watches a draft grow, and tells when it is over a budget."""

from __future__ import annotations

from ..._syntax.grammar import WHITESPACE
from ..._text.budget import Budget, measure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..options import Options
    from .pen import Pen


class Meter:
    def __init__(self, options: Options, pen: Pen) -> None:
        self._options = options
        self._pen = pen
        self._draft = pen.draft
        self._budget = Budget(options.words, options.chars) if options.counts_text else None
        self._counted = 0
        self._next_size_check = options.size

    def count_new_text(self) -> int | None:
        """Return the index of the first text that is over `words` or `chars`, if it has come."""
        if self._budget is None:
            return None
        text, start = self._draft.text, self._counted
        self._counted = end = text.end
        excess = self._budget.spend(text.read(start, end))
        return None if excess is None else start + excess

    def is_over_size(self) -> bool:
        """Return True once no result with all the content so far could fit.

        Measuring is slow, so it waits until the draft has grown by the room that was left.
        """
        if self._next_size_check is None:
            return False
        draft, size = self._draft, self._options.size or 0
        length = draft.text.end
        if self._options.needs.source:
            length = draft.splice.size + self._pen.content_end - draft.splice.cursor
        if length <= self._next_size_check:
            return False
        used = self._least_size()
        self._next_size_check = length + max(size - used, length // 8)
        return used > size

    def _least_size(self) -> int:
        draft = self._draft
        if not self._options.needs.source:
            text = draft.text.read(0, draft.text.end)
            return len(text) - sum(map(text.count, WHITESPACE + "\xa0\0"))
        if draft.is_blank(draft.pieces[-1]):
            return 0
        self._pen.advance(draft.latest_end)
        return measure(draft.source(0, draft.end_of(draft.pieces[-1]).position), self._options.unit)
