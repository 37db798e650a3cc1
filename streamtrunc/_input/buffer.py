"""Text that grows at its end, is read by position, and is forgotten from its start."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

_SMALL = 1024  # Parts under this size are joined, so that tiny chunks cost no more than large ones.


class Buffer:
    __slots__ = ("_parts", "_starts", "end")

    def __init__(self) -> None:
        self.end = 0
        self._parts: list[str] = []
        self._starts: list[int] = []

    def add(self, view: str) -> None:
        if self._parts and len(self._parts[-1]) + len(view) < _SMALL:
            self._parts[-1] += view
        else:
            self._parts.append(view)
            self._starts.append(self.end)
        self.end += len(view)

    def read(self, start: int, end: int) -> str:
        if start >= end:
            return ""
        first = bisect_right(self._starts, start) - 1
        assert first >= 0, "the buffer no longer holds this"
        base = self._starts[first]
        text = self._parts[first][start - base : end - base]
        if len(text) == end - start:
            return text
        last = bisect_right(self._starts, end - 1) - 1
        tail = self._parts[last][: end - self._starts[last]]
        return "".join((text, *self._parts[first + 1 : last], tail))

    def copy_from(self, position: int) -> Buffer:
        """A buffer of its own for what lies from `position` on. The text itself is shared."""
        first = max(bisect_right(self._starts, position) - 1, 0)
        copy = Buffer()
        copy.end, copy._parts, copy._starts = self.end, self._parts[first:], self._starts[first:]
        return copy

    def truncate(self, end: int) -> None:
        count = bisect_left(self._starts, end)
        del self._parts[count:], self._starts[count:]
        if count:
            self._parts[-1] = self._parts[-1][: end - self._starts[-1]]
        self.end = end

    def forget(self, position: int) -> None:
        """Nothing before `position` will be read again."""
        count = bisect_right(self._starts, position) - 1
        if count > 0:
            del self._parts[:count], self._starts[:count]
