"""Finds where a query's terms lie closest together, in text that comes piece by piece."""

from __future__ import annotations

from collections import OrderedDict

from .budget import PLENTY, Budget
from .display import EDGE, squeeze
from .passage import Passage
from .query import Query

_BATCH = 1 << 13


class _Match:
    """Its span in the text, and the numbers of its first and last word and character."""

    __slots__ = ("end", "first_character", "first_word", "last_character", "last_word", "start")

    def __init__(self, start: int, end: int, word: int, character: int) -> None:
        self.start = start
        self.end = end
        self.first_word = self.last_word = word
        self.first_character = self.last_character = character


class Search:
    """Slides a window over the matches, in batches of text with enough kept on either side."""

    def __init__(self, query: Query, words: int | None, chars: int | None) -> None:
        self._query = query
        self._words = words
        self._chars = chars
        self._text = ""
        self._added: list[str] = []
        self.held = 0
        self._base = 0  # Where `_text` starts in the whole.
        self._searched = 0  # Matches that start before this have been seen.
        self._counter, self._counted = Budget(PLENTY, None if chars is None else PLENTY), 0
        self._window: OrderedDict[int, _Match] = OrderedDict()  # By term, its last match.
        self._furthest = _Match(0, 0, 0, 0)
        self._score = (0, 0)
        self._best: Passage | None = None
        self.is_settled = False

    def add(self, text: str) -> None:
        for start in range(0, len(text), _BATCH // 8):
            self._added.append(piece := text[start : start + _BATCH // 8])
            self.held += len(piece)
            if self.held > 2 * len(self._text) + _BATCH and not self.is_settled:
                self._search(False)

    def finish(self) -> Passage:
        if not self.is_settled:
            self._search(True)
        return self._best or Passage("", 0, 0, [], True, True)

    def _search(self, is_last: bool) -> None:
        text = self._text = self._text[:-1] + _squeezed(self._text[-1:] + "".join(self._added))
        self._added, base = [], self._base
        frontier = len(text) if is_last else self._back(len(text) - 2 * self._query.longest)
        best = None if self._best else (0, 0)
        matches = self._query.matches(text) if frontier else []
        for start, end, term in self._query.telling(matches):
            if self._searched <= base + start < base + frontier:
                first, last = self._slide(self._locate(start, end), term), self._furthest
                score = (len(self._window), first.first_word - last.last_word)
                if score > self._score:
                    self._score, best = score, (first.start - base, last.end - base)
        if best is not None and (frontier or is_last):
            start, end = self._back(best[0]), self._forward(best[1])
            spans = [(i - start, j - start) for i, j, _ in matches if start < j and i < end]
            is_start, is_end = not (base or start), is_last and end == len(text)
            self._best = Passage(
                text[start:end], best[0] - start, best[1] - start, spans, is_start, is_end
            )
            self.is_settled = self._score == (len(self._query.terms), 0)
        if not is_last and base + frontier > self._searched:
            self._searched = base + frontier
            self._advance_counter(frontier)
            kept = self._back(self._back(frontier))
            self._text, self._base = text[kept:], base + kept
        self.held = len(self._text)

    def _advance_counter(self, index: int) -> None:
        if self._base + index > self._counted:
            self._counter.spend(self._text[self._counted - self._base : index])
            self._counted = self._base + index

    def _locate(self, start: int, end: int) -> _Match:
        self._advance_counter(start + 1)
        word, character = PLENTY - (self._counter.words or 0), PLENTY - (self._counter.chars or 0)
        match = _Match(self._base + start, self._base + end, word, character)
        text = self._text[start:end]
        if text.isascii() and text.isalnum():
            match.last_character += len(text) - 1
        else:
            (budget := Budget(PLENTY, PLENTY)).spend(text)
            match.last_word += max(PLENTY - (budget.words or 0) - 1, 0)
            match.last_character += PLENTY - (budget.chars or 0) - 1
        return match

    def _slide(self, match: _Match, term: int) -> _Match:
        """Add a match, and drop those that are too far from it. Returns the first that is left."""
        window = self._window
        window[term] = match
        window.move_to_end(term)
        if match.end > self._furthest.end:
            self._furthest = match
        last, words, chars = self._furthest, self._words, self._chars
        while (first := next(iter(window.values()))) is not match and (
            (words is not None and last.last_word - first.first_word >= words)
            or (chars is not None and last.last_character - first.first_character >= chars)
        ):
            window.popitem(last=False)
        return first

    def _reach(self, text: str) -> int:
        """How much of the text is more than the budgets could take."""
        words, chars = self._words, self._chars
        budget = Budget(
            None if words is None else words + 8, None if chars is None else 3 * chars + 64
        )
        for start in range(0, len(text), 512):
            if (excess := budget.spend(text[start : start + 512])) is not None:
                return start + excess
        return len(text)

    def _back(self, index: int) -> int:
        return max(index, 0) - self._reach(self._text[: max(index, 0)][::-1])

    def _forward(self, index: int) -> int:
        return index + self._reach(self._text[index:])


def _squeezed(text: str) -> str:
    """Each run of white space as one character, which is `EDGE` if the run had one."""
    text = (
        EDGE.join(map(squeeze, text.split(EDGE)))
        .replace(f" {EDGE}", EDGE)
        .replace(f"{EDGE} ", EDGE)
    )
    while EDGE * 2 in text:
        text = text.replace(EDGE * 2, EDGE)
    return text
