"""Watches a draft grow, and tells when it is over a budget."""

from __future__ import annotations

from .._text.budget import Budget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .draft import Draft
    from .options import Options


class Meter:
    def __init__(self, options: Options, draft: Draft) -> None:
        self._options = options
        self._draft = draft
        self._budget = Budget(options.words, options.chars) if options.counts else None
        self._counted = 0
        self._next_size_check = options.size

    def excess(self) -> int | None:
        """The index of the first text that is over `words` or `chars`, if it has just come."""
        if self._budget is None:
            return None
        text, start = self._draft.text, self._counted
        self._counted = end = text.end
        excess = self._budget.spend(text.read(start, end))
        return None if excess is None else start + excess

    def is_over_size(self) -> bool:
        """Measures only a few times, as the kept length says that it may be over."""
        if self._next_size_check is None:
            return False
        draft, size = self._draft, self._options.size or 0
        length = draft.text.end
        if self._options.keeps_markup:
            length = draft.splice.size + draft.content_end - draft.splice.cursor
        if length <= self._next_size_check:
            return False
        used = draft.size(self._options.unit)
        self._next_size_check = length + max(size - used, length // 8)
        return used > size
