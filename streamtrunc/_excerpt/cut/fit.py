"""Finds the latest cut that fits in `size`. It is handed a function, and so serves any output.

That function, `room`, writes the draft as far as a cut, and returns how much of the size is left.
A negative room means that the result is too large.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from ..._base.patterns import lazy_pattern
from ..._syntax.grammar import PHRASE
from ..._text.characters import last_character_end
from ..draft.draft import Draft
from ..draft.pieces import BLOCK_GAP, Cut, Piece, by_end, by_start
from ..draft.span import Reach, Start, Trials

Room = Callable[[Cut], int]
WriterFrom = Callable[[Start], Trials]
Result = TypeVar("Result")

_MOST_ESTIMATES = 5
_SMALLEST_PIECE = 4  # Images have no text, so a step takes at most a piece for so many units.
_USUAL_WEIGHT_OF_A_UNIT = 3
_HEAVIEST_RESULT = 1 << 32
# After this many pieces, the markup that they add outweighs any end tags that they save.
_MOST_PAST_OMITTED_TAG = 64
_LONGEST_CHARACTER = 256
_split_at_tags = lazy_pattern("(<[^>]*+>)").split
_ends_in_tags = lazy_pattern(r"[!-:?-~]((?:</[a-z]+>)+)[\n ]*\Z").search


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


class Attempt(NamedTuple, Generic[Result]):
    result: Result
    text: str
    weight: int  # A measure that is quick to take, and grows with the caller's.


class Estimator:
    """Fits results to a caller's unit, such as tokens, which is slow to count.

    The counts of two strings may not sum to the count of both. So this asks for a result of some
    weight, such as a number of characters, measures it whole, and adjusts the weight. With
    `settles`, it takes a result that nearly fills the size, and so measures only once or twice.
    """

    def __init__(self, measure: Callable[[str], int], size: int, settles: bool) -> None:
        self._settles = settles
        self._measure = measure
        self._size = size
        self._guess = _USUAL_WEIGHT_OF_A_UNIT * size  # It is tried first. Each result updates it.
        self._sizes: dict[str, int] = {}

    def start_result(self) -> None:
        self._sizes.clear()

    def size_of(self, text: str) -> int:
        if text not in self._sizes:
            self._sizes[text] = self._measure(text)
        return self._sizes[text]

    def fit(self, attempt: Callable[[int], Attempt[Result] | None]) -> Result | None:
        """`attempt` gives a result within the weight that it is told, or None if there is none."""
        best: Attempt[Result] | None = None
        last: Attempt[Result] | None = None
        is_best_again = False

        def room(weight: int) -> int:
            nonlocal best, last, is_best_again
            if (last := attempt(weight)) is None:
                return 0
            is_best_again = best is not None and best.text == last.text
            left = self._size - self.size_of(last.text)
            if left >= 0 and (best is None or last.weight >= best.weight):
                best = last
            return left

        def estimate(weight: int, room: int) -> int | None:
            if last is None:
                return 2 * weight
            aim = self._weight_that_fills(last)
            if room < 0:
                return min(aim - aim // 25, last.weight - 1)
            if not self._settles:
                is_exhausted = is_best_again and weight > 4 * last.weight + _LONGEST_CHARACTER
                return None if is_exhausted else min(aim, 4 * weight)
            is_near = 8 * room <= self._size or aim <= weight + weight // 8
            return None if is_best_again or is_near else min(aim, 4 * weight)

        first_over(room, 1, _HEAVIEST_RESULT, self._guess - self._guess // 16, estimate)
        if best is None:
            return None
        if 4 * self.size_of(best.text) > self._size:  # A small result would mislead the guess.
            self._guess = (self._guess + self._weight_that_fills(best)) // 2
        return best.result

    def _weight_that_fills(self, attempt: Attempt[Result]) -> int:
        return max(attempt.weight, 1) * self._size // max(self.size_of(attempt.text), 1)


class _Costs:
    """Guesses what each prefix of a piece adds to a result, given the `total` that all of it adds.

    A character costs one unit. The rest of the total is shared among the start tags, by length.
    """

    def __init__(self, piece: Piece, total: int) -> None:
        self._indexes, tags, index = [0], [0], 0
        parts = _split_at_tags(piece.raw) if piece.kind == PHRASE else []
        for text, tag in zip(parts[::2], parts[1::2], strict=False):
            index += len(text)
            if tag[1] != "/":
                self._indexes.append(index)
                tags.append(tags[-1] + max(len(tag) - 7, 2))
        scale = max(total - (piece.end - piece.offset), 0) / (tags[-1] or 1)
        self._surcharges = [round(each * scale) for each in tags]

    def up_to(self, index: int) -> int:
        return index + 1 + self._surcharges[bisect_right(self._indexes, index) - 1]

    def index_over(self, cost: int) -> int:
        """Return the first index up to which the piece costs more than this."""
        pairs = zip(self._indexes, self._surcharges, strict=True)
        return min([max(index, cost - surcharge) for index, surcharge in pairs])


class Fit:
    """Finds where a draft stops fitting: first the piece, and then the character in it."""

    def __init__(self, draft: Draft, room: Room, size: int, measures_source: bool) -> None:
        self._draft = draft
        self._room = room
        self._size = size
        self._measures_source = measures_source
        # Of the last probe that fitted, the length of text; of the last that did not, the piece.
        self._fitting = 0, size
        self._over: tuple[Piece | None, int] = None, 0

    def block_over(self, stop: int, reach: Callable[[int, int], Reach]) -> tuple[int, int] | None:
        """Return the positions around the first block that does not fit, or None if all do.

        Only the pieces before the index `stop` count. Its first guess is one unit per character.
        """
        pieces = self._draft.pieces[:stop]  # This is a copy, since probes may split phrases.
        size = aim = self._size
        low, high, left, probes = 0, stop, size, 0
        while low < high:
            position, length, over = reach(aim, self._draft.index_from(pieces[stop - 1].start) + 1)
            end = bisect_left(pieces, position, low, high - 1, key=by_start)
            if probes > _MOST_ESTIMATES:  # `reach` is no help where a form joins blocks into one.
                end = (low + high) // 2 if high < stop else max(end, min(2 * low, high - 1))
            while end > low and not pieces[end].gap & BLOCK_GAP:
                end -= 1
            rest = pieces[-1].end - pieces[end].offset + _SMALLEST_PIECE * (stop - end)
            if not probes and length + rest < size - size // 8:
                end = stop  # All of it is likely to fit.
            if is_one_block := end == low:  # Of a very long block, the beginning will do.
                end, most = low + 1, min(low + 1 + max(size // _SMALLEST_PIECE, low), high)
                far = pieces[low].offset + left + size // 8
                while end < most and not pieces[end].gap & BLOCK_GAP and pieces[end].offset < far:
                    end += 1
            room, probes = self._room_after(pieces, end - 1), probes + 1
            last = pieces[end - 1]
            if room < 0 and is_one_block:
                return pieces[low].start, last.start + max(len(last.raw), 1)
            fits_to_edge = room >= 0 and end < stop and pieces[end].start == position
            if fits_to_edge and over and aim >= size and over <= pieces[-1].start:
                block = pieces[end : bisect_left(pieces, over, key=by_start)]
                # A part may yet end between the cells of a row, or before a rule.
                has_cells = any(piece.gap & BLOCK_GAP for piece in block[1:])
                if not (has_cells or self._draft.is_blank(block[-1])):
                    return position, over
            if not is_one_block and 8 * (size - room) > size:
                aim = length * size // (size - room)
            elif room >= 0 and probes > 2:
                aim *= 2
            low, high, left = (low, end, left) if room < 0 else (end, high, room)
        return None

    def _room_after(self, pieces: list[Piece], index: int) -> int:
        while index >= 0 and self._draft.is_blank(pieces[index]):
            index -= 1
        if index < 0:
            return self._size
        if (room := self._room(self._end_of(pieces[index]))) >= 0:
            self._fitting = pieces[index].end, room
        else:
            self._over = pieces[index], room
        return room

    def piece_over(self, first: int, stop: int, start: Cut) -> Piece | None:
        """Return the piece in or before which the latest cut that fits lies.

        Only the pieces from the index `first` to `stop` count. Return None if they all fit.
        """
        draft = self._draft
        pieces = draft.pieces[:stop]  # This is a copy, since probes may split phrases.

        room_after = partial(self._room_after, pieces)

        def reach(position: int, length: int, room: int) -> int:
            """Estimate the piece where `room` runs out, if each character costs about one unit."""
            if self._measures_source:
                return bisect_left(pieces, position + room, key=by_start) - 1
            return bisect_left(pieces, length + room - room // 8, key=by_end)

        def estimate(index: int, room: int) -> int:
            if 4 * room < -self._size and left > 0:  # Its markup outweighs its text.
                return first + (index + 1 - first) * left // (left - room)
            return reach(pieces[index].start + len(pieces[index].raw), pieces[index].end, room)

        left, (over, lack) = self._fitting[1] if first else self._size, self._over
        if pieces and over is pieces[-1]:
            guess = estimate(stop - 1, lack)
        else:
            guess = reach(start.position, start.length, self._size)
        index = first_over(room_after, first, stop, guess, estimate)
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
        """Given a piece that is over, find its first character that does not fit.

        Return the piece that holds it, once any phrase is split, and its index in the draft's text.
        """
        draft = self._draft
        if piece.after:
            return piece, piece.offset
        offset, text = piece.offset, draft.text.read(piece.offset, piece.end).rstrip()

        def room_after(index: int) -> int:
            return self._room(draft.cut_at(offset + index + 1)[0])

        def estimate(index: int, room: int) -> int:
            return costs.index_over(costs.up_to(index) + room)

        length, room = self._fitting
        room = room if 0 <= offset - length <= 1 else self._room(piece.cut_before())
        over, lack = self._over
        costs = _Costs(piece, room - lack if over is piece else 0)
        count = first_over(room_after, 0, max(len(text) - 1, 0), costs.index_over(room), estimate)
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
