"""Text that grows at its end, is read by position, and is forgotten from its start."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Final

# Parts under this size are joined, so that tiny chunks cost no more than large ones.
_SMALL: Final = 4096


class Buffer:
    """The text is a list of parts and a last one. Most buffers never need the list."""

    __slots__ = ("_last", "_last_start", "_parts", "_starts", "end")

    def __init__(self, text: str = "", start: int = 0) -> None:
        self._last = text
        self._last_start = start
        self.end = start + len(text)
        self._parts: list[str] | None = None
        self._starts: list[int]

    @property
    def start(self) -> int:
        return self._starts[0] if self._parts else self._last_start

    def add(self, text: str) -> None:
        last, end = self._last, self.end + len(text)
        if not last or end - self._last_start < _SMALL:
            self._last = last + text
        else:
            if self._parts is None:
                self._parts, self._starts = [], []
            self._parts.append(last)
            self._starts.append(self._last_start)
            self._last, self._last_start = text, self.end
        self.end = end

    def read(self, start: int, end: int) -> str:
        if start >= end:
            return ""
        base = self._last_start
        if start >= base:
            return self._last[start - base : end - base]
        assert self._parts and start >= self._starts[0], "the buffer no longer holds this"
        first, stop = bisect_right(self._starts, start) - 1, bisect_left(self._starts, end)
        if stop == first + 1 and end <= base:
            return self._parts[first][start - self._starts[first] : end - self._starts[first]]
        return self._read_across(start, end, first, stop)

    def _read_across(self, start: int, end: int, first: int, stop: int) -> str:
        """This is apart from `read`, since a comprehension slows every call of its function."""
        assert self._parts
        texts = [
            part[max(start - base, 0) : end - base]
            for part, base in zip(self._parts[first:stop], self._starts[first:stop], strict=True)
        ]
        return "".join([*texts, self._last[: max(end - self._last_start, 0)]])

    def copy_from(self, position: int) -> Buffer:
        """A buffer of its own for what lies from `position` on. The text itself is shared."""
        copy = Buffer(self._last, self._last_start)
        if self._parts and position < self._last_start:
            first = max(bisect_right(self._starts, position) - 1, 0)
            copy._parts, copy._starts = self._parts[first:], self._starts[first:]
        return copy

    def drain(self, step: int) -> Iterator[str]:
        """Yield all the text in slices, and forget each once it has been taken."""
        for start in range(0, self.end, step):
            yield self.read(start, min(start + step, self.end))
            self.forget(start)

    def truncate(self, end: int) -> None:
        while self._parts and end < self._last_start:
            self._last, self._last_start = self._parts.pop(), self._starts.pop()
        self._last = self._last[: end - self._last_start]
        self.end = end

    def forget(self, position: int) -> None:
        """Nothing before `position` will be read again."""
        if position >= self._last_start:
            self._parts = None
        elif self._parts and (count := bisect_right(self._starts, position) - 1) > 0:
            del self._parts[:count], self._starts[:count]
