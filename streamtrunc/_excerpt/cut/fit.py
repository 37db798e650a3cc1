"""The one search for what fits in `size`. It knows nothing of forms: it is handed a function.

That function, `room`, writes the draft as far as a cut, and returns how much of the size is left.
A negative room means that the result is too large.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable
from typing import TypeVar

from ..._syntax.grammar import PHRASE
from ..._text.characters import last_character_end
from ..draft.draft import Draft
from ..draft.pieces import Cut, Piece, by_end, by_start

Room = Callable[[Cut], int]
Result = TypeVar("Result")

_MOST_ESTIMATES = 5
_USUAL_CHARACTERS_PER_UNIT = 3
_LONGEST_RESULT = 1 << 32
_MOST_PAST_OMITTED_TAG = 64  # So many pieces hold more markup than any usual end tags.
_LONGEST_CHARACTER = 256
_ends_in_tags = re.compile(r"[!-:?-~]((?:</[a-z]+>)+)[\n ]*\Z").search


def first_over(
    room: Callable[[int], int],
    low: int,
    high: int,
    guess: int,
    estimate: Callable[[int, int], int | None] = lambda index, room: index,
) -> int:
    """Return the first index from `low` on whose room is negative, or `high` if none before it is.

    Each probe writes a result, so the search makes few. After a probe, `estimate` says from its
    index and room where to probe next, or gives None to settle for what is known to fit. If the
    estimates do not soon end the search, it gallops to an index that is over, and then bisects.
    """
    probes, has_found_over = 0, False
    while low < high:
        index = min(max(guess, low), high - 1)
        left = room(index)
        low, high = (low, index) if left < 0 else (index + 1, high)
        probes, has_found_over = probes + 1, has_found_over or left < 0
        if (estimated := estimate(index, left)) is None:
            break
        if probes < _MOST_ESTIMATES:
            guess = estimated
        elif has_found_over:
            guess = (low + high) // 2
        else:
            guess = max(estimated, low + (1 << probes - _MOST_ESTIMATES))
    return low


class Estimator:
    """Fits results to a caller's unit, such as tokens, which is slow to count and may not add up.

    It has a result cut to some number of characters, and measures that whole string. The measure
    says how many characters to try next. So the unit is asked only once or twice for each result.
    """

    def __init__(self, measure: Callable[[str], int], size: int) -> None:
        self._measure = measure
        self._size = size
        self._guess = _USUAL_CHARACTERS_PER_UNIT * size  # It follows the results so far.
        self._sizes: dict[str, int] = {}

    def start_result(self) -> None:
        self._sizes.clear()

    def size_of(self, text: str) -> int:
        if text not in self._sizes:
            self._sizes[text] = self._measure(text)
        return self._sizes[text]

    def fit(self, attempt: Callable[[int], tuple[Result, str] | None]) -> Result | None:
        """`attempt` gives a result within so many characters, with its string, or None."""
        best: tuple[Result, str] | None = None
        text: str | None = None
        is_best_again = False

        def room(length: int) -> int:
            nonlocal best, text, is_best_again
            found = attempt(length)
            text = found[1] if found else None
            if found is None:
                return 0
            is_best_again = best is not None and best[1] == text
            left = self._size - self.size_of(found[1])
            if left >= 0 and (best is None or len(found[1]) >= len(best[1])):
                best = found
            return left

        def estimate(length: int, room: int) -> int | None:
            if text is None:
                return 2 * length
            aim = self._length_that_fills(text)
            if room < 0:
                return min(aim - aim // 50, len(text) - 1)
            return None if is_best_again or aim <= length else min(aim, 4 * length)

        first_over(room, 1, _LONGEST_RESULT, self._guess, estimate)
        if best is None:
            return None
        if 4 * self.size_of(best[1]) > self._size:  # A scrap says little of the text that follows.
            self._guess = (self._guess + self._length_that_fills(best[1])) // 2
        return best[0]

    def _length_that_fills(self, text: str) -> int:
        return max(len(text), 1) * self._size // max(self.size_of(text), 1)


class Fit:
    """Finds where a draft stops fitting: first the piece, and then the character in it."""

    def __init__(self, draft: Draft, room: Room, measures_source: bool) -> None:
        self._draft = draft
        self._room = room
        self._measures_source = measures_source

    def piece_over(self, stop: int, start: Cut, size: int) -> Piece | None:
        """Return the piece in or before which the latest cut that fits lies.

        Only the pieces before the index `stop` count. Return None if they all fit.
        """
        draft = self._draft
        pieces = draft.pieces[:stop]  # This is a copy, since probes may split phrases.

        def room_after(index: int) -> int:
            while index >= 0 and draft.is_blank(pieces[index]):
                index -= 1
            return size if index < 0 else self._room(self._end_of(pieces[index]))

        def reach(position: int, length: int, room: int) -> int:
            """Return the piece that so much more room would reach, at a unit a character."""
            if self._measures_source:
                return bisect_left(pieces, position + room, key=by_start) - 1
            return bisect_left(pieces, length + room - room // 8, key=by_end)

        def estimate(index: int, room: int) -> int:
            return reach(pieces[index].start + len(pieces[index].raw), pieces[index].end, room)

        index = first_over(room_after, 0, stop, reach(start.position, start.length, size), estimate)
        may_shrink = self._measures_source and index < stop
        if may_shrink and draft.last_omitted_end_tag > pieces[index].start:
            # A cut must write the end tags that the source omits, so a later cut may be shorter.
            for later in range(index + 1, min(index + _MOST_PAST_OMITTED_TAG, stop)):
                piece = pieces[later]
                if self._room(piece.cut_before().unclosed()) < 0:
                    break
                if room_after(later) >= 0:
                    index = later + 1
                elif not draft.is_blank(piece):
                    fitting = draft.text.read(piece.offset, self.excess_in(piece)[1])
                    index = later if fitting.strip() else index
        return pieces[index] if index < stop else None

    def excess_in(self, piece: Piece) -> tuple[Piece, int]:
        """Given a piece that is over, return the index of its first character that does not fit.

        With it comes the piece that holds that character, once any phrase is split.
        """
        draft = self._draft
        if piece.after:
            return piece, piece.offset
        offset, text = piece.offset, draft.text.read(piece.offset, piece.end).rstrip()

        def room_after(index: int) -> int:
            return self._room(draft.cut_at(offset + index + 1)[0])

        last = max(len(text) - 1, 0)
        guess = self._room(piece.cut_before())
        count = first_over(room_after, 0, last, guess, lambda index, room: index + room + 1)
        excess = offset + len(text) - len(text[count:].lstrip())
        if piece.kind == PHRASE:
            piece = draft.pieces[draft.split_phrase_at(excess + 1)]
        return piece, excess

    def _end_of(self, piece: Piece) -> Cut:
        if piece.kind == PHRASE and (closed := _ends_in_tags(piece.raw, len(piece.raw) - 64)):
            # A cut inside these end tags gives the same result, but has to split the phrase.
            length = self._draft.trimmed_length(piece)
            return Cut(piece.start + closed.end(1), piece.parent, piece.floor, length)
        return self._draft.end_of(piece)


def whole_characters(draft: Draft, start: int, length: int) -> int:
    """Back up from `length` to the edge of a character, as a reader perceives one."""
    start = max(start, length - _LONGEST_CHARACTER)
    text = draft.text.read(start, min(length + 1, draft.text.end))
    return start + last_character_end(text, length - start)
