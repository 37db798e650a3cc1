"""Fits the text around some matches to a budget, and marks them."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from .._syntax.references import escape_text
from .._text.budget import PLAIN_ELLIPSES, PLENTY, Budget
from .._text.characters import last_character_end
from .._text.display import EDGE
from .._text.sentences import ends_with_stop, last_sentence_end
from .._text.words import word_pattern
from .regions import CODE, HEADING, Regions

# Without `chars`, this bounds text that has no spaces, such as Thai, where a page is one word.
_CODE_POINTS_PER_WORD = 50
# A snippet of fewer words says too little to stop at the end of an ordinary block.
_ENOUGH_WORDS = 10


class Room(NamedTuple):
    """The most that a snippet may have of each measure. `PLENTY` stands for no bound."""

    words: int
    chars: int
    code_points: int

    @classmethod
    def of(cls, words: int | None, chars: int | None) -> Room:
        words = PLENTY if words is None else min(words, PLENTY)
        if chars is None:
            return cls(words, PLENTY, min(words * _CODE_POINTS_PER_WORD, PLENTY))
        return cls(words, min(chars, PLENTY - 1), PLENTY)


class _Words:
    """The words of a text by their numbers, and which runs of them fit a snippet."""

    def __init__(self, text: str, room: Room) -> None:
        self._room = room
        self._text = text
        self.ends = array("q", map(re.Match.end, word_pattern(text).finditer(text)))
        self._first_characters, self._last_characters = array("q"), array("q")
        if room.chars != PLENTY:
            counter, previous = Budget(None, PLENTY), 0
            for number, end in enumerate(self.ends):
                start = self.start(number)
                counter.spend(text[previous : start + 1])
                self._first_characters.append(PLENTY - (counter.chars or 0))
                counter.spend(text[start + 1 : end])
                self._last_characters.append(PLENTY - (counter.chars or 0))
                previous = end

    def start(self, number: int) -> int:
        """Return where a word starts. That is after the white space, so it has its quotes."""
        end = self.ends[number - 1] if number else 0
        return end + len(gap := self._text[end : end + 64]) - len(gap.lstrip())

    def number_at(self, index: int) -> int:
        return min(bisect_right(self.ends, index), len(self.ends) - 1)

    def fit(self, first: int, last: int) -> bool:
        words, chars, code_points = self._room
        if first < 0 or last >= len(self.ends) or last - first >= words:
            return False
        if chars == PLENTY:
            return self.ends[last] - self.start(first) <= code_points
        return chars > 0 and self._last_characters[last] - self._first_characters[first] < chars

    def last_to_fit(self, first: int) -> int:
        numbers = range(len(self.ends))
        return bisect_left(numbers, True, first, key=lambda last: not self.fit(first, last)) - 1


class Passage(NamedTuple):
    """The text around the best matches, which lie from `start` to `end`."""

    text: str
    start: int
    end: int
    spans: list[tuple[int, int]]  # These are of every match in the text.
    regions: Regions
    is_start: bool  # Whether the text starts where the document's does.
    is_end: bool

    def render(self, words: int | None, chars: int | None, ellipsis: str) -> str:
        start, end = self._stretch(Room.of(words, chars))
        if start >= end:
            return ""
        text, escaped_ellipsis, position = self.text, escape_text(ellipsis), start
        output = [escaped_ellipsis] if not self.is_start or text[:start].strip() else []
        for low, high in self._marks(start, end):
            marked = escape_text(text[low:high])
            output += self._unmarked(position, low, escaped_ellipsis), f"<mark>{marked}</mark>"
            position = high
        output.append(self._unmarked(position, end, escaped_ellipsis))
        is_finished = text.endswith(PLAIN_ELLIPSES, 0, end) or (
            text.startswith(EDGE, end) and ends_with_stop(text[start:end])
        )
        is_cut = not self.is_end or text[end:].strip()
        if is_cut and not (is_finished and ellipsis in PLAIN_ELLIPSES):
            output.append(escaped_ellipsis)
        return "".join(output)

    def _marks(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Yield the spans of the matches within a stretch, with overlapping ones merged."""
        low = high = start
        for next_low, next_high in self.spans:
            if next_low >= end or next_high <= start:
                continue
            if next_low >= high:
                if high > low:
                    yield low, high
                low = next_low
            high = max(high, min(next_high, end))
        if high > low:
            yield low, high

    def _unmarked(self, start: int, end: int, ellipsis: str) -> str:
        """Escape some text. An ellipsis parts a heading from its neighbour, unless a stop does."""
        output: list[str] = []
        for edge in self._edges(start, end):
            is_run_on = self._is_by_heading(edge) and not self._follows_stop(edge)
            output += escape_text(self.text[start:edge]), ellipsis * is_run_on, " "
            start = edge + 1
        return "".join(output) + escape_text(self.text[start:end])

    def _edges(self, start: int, end: int) -> Iterator[int]:
        while (edge := self.text.find(EDGE, start, end)) >= 0:
            yield edge
            start = edge + 1

    def _is_by_heading(self, edge: int) -> bool:
        return HEADING in (self.regions.kind_at(edge), self.regions.kind_at(edge + 1))

    def _follows_stop(self, edge: int) -> bool:
        return ends_with_stop(self.text[max(edge - 16, 0) : edge])

    def _stretch(self, room: Room) -> tuple[int, int]:
        """Choose what to show: from the sentence's start if that fits, or else around the match."""
        words = _Words(self.text, room)
        if not words.ends:
            return 0, 0
        first = words.number_at(self.start)
        last = max(words.number_at(self.end - 1), first)
        if not words.fit(first, last):
            return self._within_words(words.start(first), words.ends[last], room)
        sentence = last_sentence_end(self.text, words.start(first))
        opening = min(words.number_at(sentence), first)
        if (sentence or self.is_start) and words.fit(opening, last):
            return words.start(opening), words.ends[self._last_word(words, opening, last)]
        final = self._last_word(words, first, last)
        while True:
            grows_on = last < final and words.fit(first, last + 1)
            last += grows_on
            grows_back = words.fit(first - 1, last)
            first -= grows_back
            if not (grows_on or grows_back):
                return words.start(first), words.ends[last]

    def _within_words(self, start: int, end: int, room: Room) -> tuple[int, int]:
        """Cut between characters, where the words of the matches are themselves too long."""
        text = self.text
        if room.chars == PLENTY:
            lead_in = max(room.code_points - (self.end - self.start), 0) // 4
            start = max(start, last_character_end(text, max(self.start - lead_in, 0)))
            bound = start + room.code_points
            # Even one character can be too long, where marks are piled on it.
            end = min(end, whole if (whole := last_character_end(text, bound)) > start else bound)
        elif self.end:
            start = self.start
        excess = Budget(room.words, room.chars).spend(text[start:end])
        return start, start + len(text[start:end][:excess].rstrip())

    def _last_word(self, words: _Words, first: int, last_matched: int) -> int:
        """Return the last word to show. It ends a block where the next would read badly."""
        furthest = words.last_to_fit(first)
        end = words.ends[furthest]
        for edge in self._edges(words.ends[last_matched], end):
            last = bisect_right(words.ends, edge) - 1
            if self._should_stop(edge, end, last - first + 1, furthest - first + 1):
                return last
        return furthest

    def _should_stop(self, edge: int, end: int, count: int, most: int) -> bool:
        """Whether to stop at a block's edge after `count` words, where `most` would reach `end`."""
        before, after = self.regions.kind_at(edge), self.regions.kind_at(edge + 1)
        if after == HEADING:
            # With no match at all, a title would say too little of the document's opening.
            return self.end > 0 or before != HEADING
        if before == HEADING:  # A heading alone says too little, and an ellipsis will part the two.
            return False
        if self.text.endswith(":", 0, edge):
            return False
        if (before == CODE) != (after == CODE):
            return True
        if count < _ENOUGH_WORDS:
            return False
        next_block_fits = self.text.find(EDGE, edge + 1, end + 1) >= 0 or end == len(self.text)
        return not self._follows_stop(edge) or (2 * count >= most and not next_block_fits)
