"""Chooses the best-ranked sentences whose spans fit in one size together."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate, groupby

from ..._search.ranking import Sentence
from ..draft.draft import Draft
from ..draft.pieces import by_end
from ..draft.settings import Row, Setting
from ..draft.span import Span, Start
from .ending import cut_after
from .fit import first_over
from .seam import start_of_text

_LONGEST_LABEL = 40
_MOST_SKIPPED = 8  # So many sentences may fail to fit, before the room that is left is given up.


def _is_title(draft: Draft, setting: Setting, sentence: Sentence) -> bool:
    start, end = sentence
    is_label = end - start <= _LONGEST_LABEL and draft.text.read(end - 1, end) in ":："
    return bool(setting.heading or setting.is_title or is_label)


class Selection:
    """Neighbouring sentences make one *run*, which is written as one span."""

    def __init__(
        self,
        draft: Draft,
        sentences: list[Sentence],
        write: Callable[[Span], str],
        measure: Callable[[str], int],
    ) -> None:
        self._draft = draft
        self.sentences = sentences
        self._write = write
        self._measure = measure
        self._runs: dict[tuple[int, int], tuple[Span, str, int]] = {}

    def join_scraps(self, size: int, longest: int) -> None:
        """Join a title to the sentence that it introduces, and the cells of a row to one another.

        What is at most `longest` is taken to fit. A little more is tried.
        """
        draft, joined, is_open = self._draft, list[Sentence](), False
        row: Row | None = None
        for start, end in self.sentences:
            setting = draft.pieces[bisect_right(draft.pieces, start, key=by_end)].setting
            is_title = _is_title(draft, setting, (start, end))
            first = joined[-1][0] if is_open or (row and row is setting.row) else start
            is_joined = first < start and end - first <= 2 * longest
            if is_joined and end - first > longest:
                is_joined = self._measure(self._write(self._span(first, end))) <= size
            joined.append((joined.pop()[0] if is_joined else start, end))
            is_cut_short = re.match(r"\w +\S", draft.text.read(end - 1, end + 64)) is not None
            is_open, row = is_title or (is_joined and is_open and is_cut_short), setting.row
        self.sentences = joined

    def best(self, ranked: list[int], size: int, unit_length: int) -> list[tuple[Span, str]]:
        """Return spans and their contents. A unit is likely to be `unit_length` characters."""
        lengths = [0, *accumulate(self._length(number) for number in ranked)]

        def estimate(index: int, room: int) -> int:
            length = lengths[index + 1] * size / max(size - room, 1)
            return bisect_right(lengths, length) - (2 if room < 0 else 1)

        def room_with(index: int) -> int:
            return size - self._size_of(ranked[: index + 1])

        guess = bisect_right(lengths, size * unit_length) - 2
        count = first_over(room_with, 0, len(ranked), guess, estimate)
        chosen, skipped = ranked[:count], 0
        for number in ranked[count + 1 : count + 4 * _MOST_SKIPPED]:
            if self._size_of([*chosen, number]) <= size:
                chosen.append(number)
            elif (skipped := skipped + 1) >= _MOST_SKIPPED:
                break
        found = [(span, content) for span, content, _ in self._written(chosen) if content]
        return [each for each in found if self._has_more_than_titles(each[0])] or found

    def _has_more_than_titles(self, span: Span) -> bool:
        draft = self._draft
        first, stop = map(draft.index_from, (span.start.cut.position, span.end.position))
        settings = (each.setting for each in draft.pieces[first:stop] if not draft.is_blank(each))
        return not all(each.heading or each.is_title for each in settings)

    def _length(self, number: int) -> int:
        start, end = self.sentences[number]
        return end - start + 1

    def _size_of(self, numbers: list[int]) -> int:
        return sum(size for _, _, size in self._written(numbers))

    def _written(self, numbers: list[int]) -> list[tuple[Span, str, int]]:
        runs = []
        for _, group in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
            run = [number for _, number in group]
            key = run[0], run[-1]
            if key not in self._runs:
                span = self._span(self.sentences[run[0]][0], self.sentences[run[-1]][1])
                content = self._write(span)
                self._runs[key] = span, content, self._measure(content) if content else 0
            runs.append(self._runs[key])
        return runs

    def _span(self, start: int, end: int) -> Span:
        draft = self._draft
        cut = start_of_text(draft, start)
        if cut.setting.pre:  # A line of code keeps its indentation.
            before = draft.text.read(max(start - 256, 0), start)
            line_start = len(before.rstrip(" \t"))
            if before[line_start - 1 : line_start] == "\n":
                cut = start_of_text(draft, start - len(before) + line_start)
        draft.split_at(cut.position)
        return Span(Start(cut), cut_after(draft, end, end, end)[0])
