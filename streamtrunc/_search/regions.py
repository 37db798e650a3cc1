"""Which stretches of a displayed text are headings or code."""

from __future__ import annotations

from bisect import bisect_right

BODY, HEADING, CODE = range(3)


class Regions:
    """The indexes at which the kind of text changes, in order. A text starts as `BODY`."""

    def __init__(self) -> None:
        self._starts = [0]
        self._kinds = [BODY]

    def begin(self, index: int, kind: int) -> None:
        if kind != self._kinds[-1]:
            self._starts.append(index)
            self._kinds.append(kind)

    def kind_at(self, index: int) -> int:
        return self._kinds[bisect_right(self._starts, index) - 1]

    def between(self, start: int, end: int) -> Regions:
        """Return the regions of `text[start:end]`."""
        first, last = bisect_right(self._starts, start), bisect_right(self._starts, end)
        part = Regions()
        part._starts += [index - start for index in self._starts[first:last]]
        part._kinds = self._kinds[first - 1 : last]
        return part
