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
_LEVELS_PER_NESTING_TAG = 8  # With room to spare: `<table><td>` has one such tag and four levels.


class DepthEstimate:
    """Judges the first `reach` characters, by tests that are ordered from cheap to costly."""

    def __init__(self, max_depth: int, reach: int) -> None:
        self._max_depth = max_depth
        self._reach = reach
        self._tag_count = 0
        self._counted_to = self._start_tags = self._end_tags = self._table_tags = 0
        self._searched_to = self._unclosed_nesting_tags = 0

    def may_be_too_deep(self, view: str, backlog: Buffer) -> bool:
        """`view` is the latest input, which has just been added to `backlog`."""
        if backlog.end >= self._reach:
            return False
        self._tag_count += view.count("<")
        if 2 * self._tag_count <= self._max_depth:
            return False
        self._count_tags(backlog)
        # Only a table implies elements that stay open. Nesting that is still within the limit is
        # excused only early on, while there is time left to see it grow.
        most_levels = self._start_tags + 2 * self._table_tags
        if most_levels < self._max_depth and backlog.end < self._reach // 2:
            return False
        if not self._is_deep(self._start_tags - self._end_tags):
            return False
        slashes = re.findall(_NESTING_TAG, _read_from(backlog, self._searched_to))
        self._searched_to = backlog.end
        self._unclosed_nesting_tags += len(slashes) - 2 * slashes.count("/")
        return self._is_deep(self._unclosed_nesting_tags)

    def _count_tags(self, backlog: Buffer) -> None:
        text = _read_from(backlog, self._counted_to - 1)  # A chunk may have ended on a `<`.
        self._counted_to = backlog.end
        self._end_tags += text.count("</")
        self._start_tags = self._tag_count - self._end_tags
        if self._start_tags < self._max_depth:
            self._table_tags += text.count("<t") + text.count("<T")

    def _is_deep(self, unclosed_tags: int) -> bool:
        return _LEVELS_PER_NESTING_TAG * unclosed_tags > self._max_depth


def _read_from(backlog: Buffer, position: int) -> str:
    return backlog.read(max(position, backlog.start), backlog.end)
