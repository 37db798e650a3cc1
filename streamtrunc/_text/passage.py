"""Fits the text around some matches to a budget, and marks them."""

from __future__ import annotations

from bisect import bisect_right
from typing import NamedTuple

from .._syntax.references import escape_text
from .budget import PLAIN_ELLIPSES, PLENTY, Budget
from .display import EDGE
from .sentences import last_sentence_end
from .words import word_pattern


class Passage(NamedTuple):
    """Text around the best matches, which lie from `start` to `end`. `spans` are of every match."""

    text: str
    start: int
    end: int
    spans: list[tuple[int, int]]
    is_start: bool
    is_end: bool

    def render(self, words: int | None, chars: int | None, ellipsis: str) -> str:
        start, end = self._stretch(words, chars)
        text, output, position = self.text.replace(EDGE, " "), [], start
        if start >= end:
            return ""
        if not self.is_start or text[:start].strip():
            output.append(escape_text(ellipsis))
        marks: list[list[int]] = []
        for low, high in self.spans:
            if marks and low < marks[-1][1]:
                marks[-1][1] = max(marks[-1][1], min(high, end))
            elif low < end and high > start:
                marks.append([max(low, start), min(high, end)])
        for low, high in marks:
            output += escape_text(text[position:low]), f"<mark>{escape_text(text[low:high])}</mark>"
            position = high
        output.append(escape_text(text[position:end]))
        is_doubled = ellipsis in PLAIN_ELLIPSES and text.endswith(PLAIN_ELLIPSES, 0, end)
        if (not self.is_end or text[end:].strip()) and not is_doubled:
            output.append(escape_text(ellipsis))
        return "".join(output)

    def _stretch(self, words: int | None, chars: int | None) -> tuple[int, int]:
        text = self.text
        ends = [word.end() for word in word_pattern(text).finditer(text)]
        if not ends:
            return 0, 0
        # Each with the quotes and the like before it, and the number of its first character.
        starts = [
            end + len(gap := text[end : end + 64]) - len(gap.lstrip()) for end in [0, *ends[:-1]]
        ]
        firsts, lasts, budget = [], [], Budget(None, PLENTY)
        for previous, start, end in zip([0, *ends], starts, ends, strict=False) if chars else ():
            budget.spend(text[previous : start + 1])
            firsts.append(PLENTY - (budget.chars or 0))
            budget.spend(text[start + 1 : end])
            lasts.append(PLENTY - (budget.chars or 0))

        def fits(first: int, last: int) -> bool:
            if first < 0 or last >= len(ends) or (words is not None and last - first >= words):
                return False
            return chars is None or (chars > 0 and lasts[last] - firsts[first] < chars)

        first = min(bisect_right(ends, self.start), len(ends) - 1)
        last = min(max(bisect_right(ends, self.end - 1), first), len(ends) - 1)
        if not fits(first, last):  # The words of the matches are themselves too long.
            start = self.start if self.end else starts[0]
            excess = Budget(words, chars).spend(text[start : ends[last]])
            return start, start + len(text[start : ends[last]][:excess].rstrip())
        sentence = last_sentence_end(text, starts[first])
        opening = min(bisect_right(ends, sentence), first)
        is_at_sentence = (sentence or self.is_start) and fits(opening, last)
        first = opening if is_at_sentence else first
        while True:
            grows_on = fits(first, last + 1)
            last += grows_on
            grows_back = not is_at_sentence and fits(first - 1, last)
            first -= grows_back
            if not (grows_on or grows_back):
                return starts[first], ends[last]
