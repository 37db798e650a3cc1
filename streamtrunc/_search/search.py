"""Finds the passage that best matches a query, in text that comes piece by piece."""

from __future__ import annotations

from bisect import bisect_left
from collections import OrderedDict
from typing import NamedTuple

from .._text.budget import PLENTY, Budget
from .._text.display import EDGE
from .._text.sentences import ends_with_stop
from .passage import Passage, Room
from .query import Found, Query
from .regions import BODY, HEADING, Regions

_BATCH = 1 << 13
_PIECE = _BATCH // 4
# A match is judged by so many code points on either side, which a batch always keeps.
_CONTEXT = 80
# After a match of the whole query, the search reads so many code points more for a better setting.
_PATIENCE = 1 << 15
# The ranks of the blocks that a match can be in. A label is a heading, a menu's entry or the like.
_IN_CODE, _IN_LABEL, _IN_PROSE = range(3)


class _Score(NamedTuple):
    """What makes a passage better, from the weightiest down."""

    terms: int
    rank: int
    is_one_block: bool
    tightness: int  # It is 0 for one word, and falls by one for each further word.
    function_words: int
    nearness: int  # It falls with the distance of those words from the other matches.


class _Match:
    """A match's span in the whole text, and the numbers of its words, characters and block."""

    __slots__ = (
        "block",
        "end",
        "first_character",
        "first_word",
        "last_character",
        "last_word",
        "rank",
        "start",
    )

    def __init__(self, start: int, end: int, word: int, character: int, block: int) -> None:
        self.start = start
        self.end = end
        self.first_word = self.last_word = word
        self.first_character = self.last_character = character
        self.block = block
        self.rank = _IN_PROSE


class Search:
    """Slides a window over the matches, in batches of text with enough kept on either side."""

    def __init__(self, query: Query, words: int | None, chars: int | None) -> None:
        self._query = query
        self._room = Room.of(words, chars)
        # These follow the text as it is given.
        self.kind = BODY  # That of the text that is added next. It may be `HEADING` or `CODE`.
        self._space = ""  # White space at the end waits here, since more of it may follow.
        # These follow the text with its white space squeezed, of which `_text` starts at `_base`.
        self._text = ""
        self._added: list[str] = []
        self._regions = Regions()
        self._base = self.held = 0
        self._searched = 0  # Matches that start before this have been seen.
        self._deadline = PLENTY  # Matches that start after this are ignored.
        self._counter = Budget(PLENTY, None if chars is None else PLENTY)
        self._counted = self._blocks = 0
        self._window: OrderedDict[int, _Match] = OrderedDict()  # Each term has its last match.
        self._furthest = _Match(0, 0, 0, 0, 0)
        self._score = _Score(0, 0, False, 0, 0, 0)
        self._best: Passage | None = None
        self.is_settled = False  # It is true once no later text could change the result.

    def add(self, text: str) -> None:
        for start in range(0, len(text), _PIECE):
            if not self.is_settled:
                self._add_piece(text[start : start + _PIECE])

    def finish(self) -> Passage:
        if not self.is_settled:
            self._search(is_last=True)
        assert self._best is not None
        return self._best

    def _add_piece(self, piece: str) -> None:
        piece = _squeezed(self._space + piece)
        content = piece.rstrip(" " + EDGE)
        self._space = piece[len(content) :]
        if content:
            self._regions.begin(self.held + (content[0] in " " + EDGE), self.kind)
            self._added.append(content)
            self.held += len(content)
            if self.held > 2 * len(self._text) + _BATCH:
                self._search(is_last=False)

    def _search(self, is_last: bool) -> None:
        text = self._text = self._text + "".join(self._added)
        self._added, base = [], self._base
        # A match past the frontier waits for the next batch, since its passage may be incomplete.
        frontier = len(text) if is_last else self._back(len(text) - 2 * self._query.longest)
        if not (frontier or is_last):
            return
        matches = self._query.matches(text)
        best = self._better_span(matches, base + frontier) or (None if self._best else (0, 0))
        if best is not None:
            self._best = self._passage(*best, matches, is_last)
        self.is_settled = base + frontier > self._deadline or not self._query.terms
        if not is_last and base + frontier > self._searched:
            self._searched = base + frontier
            self._count_to(frontier)
            kept = self._back(self._back(frontier))
            self._text, self._base = text[kept:], base + kept
            self._regions = self._regions.between(kept, len(text))
        self.held = len(self._text)

    def _better_span(self, matches: list[Found], frontier: int) -> tuple[int, int] | None:
        """Score the window at each new match. Return the best one's span, if that is a new best."""
        query, base, best = self._query, self._base, None
        if query.function_words:
            minor = [match for match in matches if match[2] in query.function_words]
            matches = [match for match in matches if match[2] not in query.function_words]
        else:
            minor, matches = [], query.without_repeats(matches, self._text)
        for start, end, term in matches:
            if base + start >= min(frontier, self._deadline + 1):
                break
            if base + start < self._searched:
                continue
            match = self._locate(start, end)
            first, last = self._slide(match, term), self._furthest
            if len(self._window) < self._score.terms:
                continue
            span = first.start - base, last.end - base
            score = _Score(
                len(self._window),
                min(first.rank, match.rank),
                first.block == match.block,
                first.first_word - last.last_word,
                *(self._terms_near(minor, *span) if minor else (0, 0)),
            )
            if score > self._score:
                self._score, best = score, span
                self._set_deadline(score, match.start)
        return best

    def _set_deadline(self, score: _Score, position: int) -> None:
        has_all = score.terms + score.function_words == len(self._query.terms)
        if has_all and score.tightness == 0 and score.rank != _IN_CODE:
            is_perfect = score.rank == _IN_PROSE and not score.function_words
            self._deadline = min(self._deadline, position + (0 if is_perfect else _PATIENCE))

    def _terms_near(self, matches: list[Found], start: int, end: int) -> tuple[int, int]:
        """Count the terms that match near an end of a span, and sum their distances, negated."""
        distances: dict[int, int] = {}
        for index in (start, end):
            low, high = self._block_around(index, _CONTEXT // 2)
            for i, j, term in matches[bisect_left(matches, (low,)) : bisect_left(matches, (high,))]:
                distances[term] = min(distances.get(term, PLENTY), max(start - j, i - end, 0))
        return len(distances), -sum(distances.values())

    def _block_around(self, index: int, reach: int) -> tuple[int, int]:
        """Return the span of the block at an index, as far as it lies within `reach`."""
        text, low = self._text, max(index - reach, 0)
        high = text.find(EDGE, index, index + reach)
        low = max(text.rfind(EDGE, low, index) + 1, low)
        return low, min(index + reach, len(text)) if high < 0 else high

    def _rank(self, index: int) -> int:
        kind = self._regions.kind_at(index)
        if kind != BODY:
            return _IN_LABEL if kind == HEADING else _IN_CODE
        start, end = self._block_around(index, _CONTEXT)
        is_prose = end - start >= _CONTEXT or ends_with_stop(self._text[start:end])
        return _IN_PROSE if is_prose else _IN_LABEL

    def _passage(self, start: int, end: int, matches: list[Found], is_last: bool) -> Passage:
        low, high = self._back(start), end + self._reach(self._text[end:])
        return Passage(
            self._text[low:high],
            start - low,
            end - low,
            [(i - low, j - low) for i, j, _ in matches if low < j and i < high],
            self._regions.between(low, high),
            is_start=not (self._base or low),
            is_end=is_last and high == len(self._text),
        )

    def _count_to(self, index: int) -> None:
        """Advance the counts, of which only the differences within a window matter."""
        if self._base + index - max(self._counted, self._furthest.end) > self._room.code_points:
            self._counted = self._base + index - 1  # No window can span so long a gap.
        if self._base + index > self._counted:
            text = self._text[self._counted - self._base : index]
            self._counter.spend(text)
            self._blocks += text.count(EDGE)
            self._counted = self._base + index

    def _locate(self, start: int, end: int) -> _Match:
        self._count_to(start + 1)
        word, character = PLENTY - (self._counter.words or 0), PLENTY - (self._counter.chars or 0)
        match = _Match(self._base + start, self._base + end, word, character, self._blocks)
        match.rank = self._rank(start)
        text = self._text[start:end]
        if text.isascii() and text.isalnum():
            match.last_character += len(text) - 1
        else:
            (budget := Budget(PLENTY, PLENTY)).spend(text)
            match.last_word += max(PLENTY - (budget.words or 0) - 1, 0)
            match.last_character += PLENTY - (budget.chars or 0) - 1
        return match

    def _slide(self, match: _Match, term: int) -> _Match:
        """Add a match to the window, drop those too far from it, and return the first one left."""
        window, room = self._window, self._room
        window[term] = match
        window.move_to_end(term)
        if match.end > self._furthest.end:
            self._furthest = match
        last = self._furthest
        while (first := next(iter(window.values()))) is not match and (
            last.last_word - first.first_word >= room.words
            or last.last_character - first.first_character >= room.chars
            or last.end - first.start > room.code_points
        ):
            window.popitem(last=False)
        return first

    def _reach(self, text: str) -> int:
        """Return the length of a start of the text that is safely more than a snippet can show."""
        room = self._room
        text = text[: room.code_points + _CONTEXT]
        budget = Budget(room.words + 8, None if room.chars == PLENTY else 3 * room.chars + 64)
        for start in range(0, len(text), 512):
            if (excess := budget.spend(text[start : start + 512])) is not None:
                return min(max(start + excess, _CONTEXT + 1), len(text))
        return len(text)

    def _back(self, index: int) -> int:
        return max(index, 0) - self._reach(self._text[: max(index, 0)][::-1])


def _squeezed(text: str) -> str:
    """Turn each run of white space into one character, which is `EDGE` if the run had one."""
    text = text.replace("\0", "").replace("\n", " ").replace("\t", " ").replace("\r", " ")
    while "  " in text:
        text = text.replace("        ", " ").replace("  ", " ")
    text = text.replace(f" {EDGE}", EDGE).replace(f"{EDGE} ", EDGE)
    while EDGE * 2 in text:
        text = text.replace(EDGE * 2, EDGE)
    return text
