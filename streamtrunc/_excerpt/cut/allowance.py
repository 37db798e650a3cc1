"""What the budgets allow one part."""

from __future__ import annotations

from collections.abc import Callable

from ..._engine.events import OPEN
from ..._text.budget import Budget
from ..draft.draft import Draft
from ..draft.pieces import Cut, Piece
from ..options import Options

_LONGEST_SLICE = 1 << 13


class Allowance:
    """`room` gives what is left of `size` at a cut, in this part or in one from a second cut."""

    _excess: int | None = None  # The index at which `words` or `chars` ran out.

    def __init__(
        self,
        draft: Draft,
        options: Options,
        offset: int,
        size: int | None,
        room: Callable[..., int],
    ) -> None:
        self._draft = draft
        self._words, self._chars, self._size = options.words, options.chars, size
        self._offset = self._counted = offset
        self._room = room
        self._left = Budget(options.words, options.chars)
        self._half_spent_at = OPEN  # An index by which half of `words` or `chars` is spent.

    def count_up_to(self, last: Piece) -> int | None:
        """Return the index of the first text that is over `words` or `chars`, if there is any."""
        words, chars, left = self._words, self._chars, self._left
        if words is chars is None or self._excess is not None:
            return self._excess
        # A slice is about two thirds of a part, so that most cuts are known to fill half.
        step = min(4 * (words or OPEN), 2 * (chars or OPEN) // 3, _LONGEST_SLICE) + 1
        end = self._draft.trimmed_length(last)
        while self._counted < end:
            start, self._counted = self._counted, min(end, self._counted + step)
            if (excess := left.spend(self._draft.text.read(start, self._counted))) is not None:
                self._excess = start + excess
                return self._excess
            if self._half_spent_at == OPEN and (
                2 * (left.words or 0) < (words or 0) or 2 * (left.chars or 0) < (chars or 0)
            ):
                self._half_spent_at = self._counted
        return None

    def fits(self, cut: Cut) -> bool:
        """Return whether the part is within `size` at a cut."""
        return self._size is None or self._room(cut) >= 0

    def fills_half(self, cut: Cut) -> bool:
        """Return whether the part fits at a cut, and uses half of some budget there."""
        size, words, chars = self._size, self._words, self._chars
        if size and 2 * (room := self._room(cut)) <= size:
            return room >= 0
        if words is chars is None or cut.length >= self._half_spent_at:
            return cut.length >= self._half_spent_at
        half = Budget(words and (words - 1) // 2, chars and (chars - 1) // 2)
        return half.spend(self._draft.text.read(self._offset, cut.length)) is not None

    def fits_alone(self, start: Cut, end: Cut) -> bool:
        """Return whether a stretch would be within every budget, as a part of its own."""
        budget = Budget(self._words, self._chars)
        if budget.spend(self._draft.text.read(start.length, end.length)) is not None:
            return False
        return self._size is None or self._room(end, start) >= 0

    def is_within_chars(self, cut: Cut, content: Cut) -> bool:
        """No-break spaces after the last content still count as characters."""
        if self._chars is None or cut.length <= content.length:
            return True
        text = self._draft.text.read(self._offset, cut.length)
        return Budget(None, self._chars).spend(text) is None
