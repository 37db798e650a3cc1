"""Estimates from the tags alone whether a document that is being skimmed nests too deeply."""

from __future__ import annotations

import re

from .._input.buffer import Buffer
from .._syntax.elements import IMPLIED_END, TABLE_PARTS, VOID

# These elements seldom have end tags, and cannot pile up without others between them.
_NOT_NESTING = sorted(VOID | IMPLIED_END | TABLE_PARTS)
# Listing both cases takes a third of the time of a pattern that ignores case.
_NOT_NESTING_NAME = "|".join([*_NOT_NESTING, *map(str.upper, _NOT_NESTING)])
_NESTING_TAG = rf"(?a)<(/|)(?!(?:{_NOT_NESTING_NAME})\b)[a-zA-Z]"
_NOT_NESTING_START = rf"<({_NOT_NESTING_NAME})([ />])"
_LEVELS_PER_NESTING_TAG = 8  # With room to spare: `<table><td>` has one such tag and four levels.
_SAMPLE = 256  # The commonest tags that do not nest are sought in this much of a view.
_MOST_SPELLINGS = 16  # Each takes a count of every view.


class DepthEstimate:
    """Judges the first `reach` characters of a backlog, by tests that go from cheap to costly.

    A pattern that visits every tag takes longer than skimming does, and `str.count` far less.
    """

    def __init__(self, backlog: Buffer, max_depth: int, reach: int) -> None:
        self._backlog = backlog
        self._max_depth = max_depth
        self._reach = reach
        self._tag_count = 0
        self._counts: dict[str, tuple[int, int]] = {}  # For each text: its count, and up to where.
        # Spellings of tags that do not nest. Each has 1 for a start tag, or -1 for an end tag.
        self._harmless: dict[str, int] = {}
        self._searched_to = self._open_nesting_tags = 0

    def may_be_too_deep(self, view: str) -> bool:
        """`view` is the latest input, which has just been added to the backlog."""
        end = self._backlog.end
        if end >= self._reach:
            return False
        self._tag_count += view.count("<")
        if 2 * self._tag_count <= self._max_depth:
            return False
        # Nesting within the limit is excused only early on, while there is time to see it grow.
        if not self._has_many_unclosed() or (end < self._reach // 2 and self._is_within_limit()):
            return False
        for name, following in re.findall(_NOT_NESTING_START, view[-_SAMPLE:]):
            if len(self._harmless) < _MOST_SPELLINGS:
                self._harmless |= {f"<{name}{following}": 1, f"</{name}>": -1}
        if not self._has_many_unclosed():
            return False
        slashes = re.findall(_NESTING_TAG, self._read_from(self._searched_to))
        self._searched_to = end
        self._open_nesting_tags += len(slashes) - 2 * slashes.count("/")
        return _LEVELS_PER_NESTING_TAG * self._open_nesting_tags > self._max_depth

    def _has_many_unclosed(self) -> bool:
        harmless = sum(sign * self._count(tag) for tag, sign in self._harmless.items())
        unclosed = self._tag_count - 2 * self._count("</") - harmless
        return _LEVELS_PER_NESTING_TAG * unclosed > self._max_depth

    def _is_within_limit(self) -> bool:
        """A start tag opens one level at most, but that of a table may lead to two implied ones."""
        spare = self._max_depth - self._tag_count + self._count("</")
        return spare > 0 and spare > 2 * (self._count("<t") + self._count("<T"))

    def _count(self, text: str) -> int:
        count, counted_to = self._counts.get(text, (0, 0))
        if counted_to < self._backlog.end:
            # The last chunk may have ended in the middle of the text.
            count += self._read_from(counted_to - len(text) + 1).count(text)
            self._counts[text] = count, self._backlog.end
        return count

    def _read_from(self, position: int) -> str:
        return self._backlog.read(max(position, self._backlog.start), self._backlog.end)
