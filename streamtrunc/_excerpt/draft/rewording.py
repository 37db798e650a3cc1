"""The changes that idioms make to the displayed text, for results that are made of text alone."""

from __future__ import annotations

from bisect import bisect_left

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..._input.buffer import Buffer


Change = tuple[int, int, str]


class Rewording:
    """Each change is a start and an end in the text, and what is shown instead. None overlap.

    Changes are numbered as they come. `since` is the `count` at the start of some element.
    """

    def __init__(self) -> None:
        self._changes: list[tuple[int, int, str]] = []
        self._forgotten = 0

    @property
    def count(self) -> int:
        return self._forgotten + len(self._changes)

    def replace(self, start: int, end: int, text: str, since: int) -> Change:
        first = self._index(since)
        later = [each for each in self._changes[first:] if each[0] > end]
        self._changes[first:] = [change := (start, end, text), *later]
        return change

    def undo(self, change: Change, text: Buffer) -> bool:
        """Show the text of a recent change again. Return False if another has taken its place."""
        for index in range(len(self._changes) - 1, -1, -1):
            if (each := self._changes[index]) is change:
                self._changes[index] = each[0], each[1], text.read(each[0], each[1])
                return True
            if each[1] < change[0]:
                break
        return False

    def enclose(self, start: int, end: int, opening: str, closing: str, since: int) -> None:
        inner = self._changes[self._index(since) :]
        if inner:
            start, end = min(start, inner[0][0]), max(end, inner[-1][1])
        self._changes[self._index(since) :] = [(start, start, opening), *inner, (end, end, closing)]

    def read(self, text: Buffer, start: int, since: int, raised: Sequence[int] = ()) -> str:
        """Return the rest of the text as it is shown, with `^` at the `raised` offsets."""
        changes = self._changes and self._changes[self._index(since) :]
        if raised:
            changes = sorted([*changes, *((at, at, "^") for at in raised)], key=lambda x: x[0])
        return _changed(text, start, text.end, changes)

    def take(self, text: Buffer, start: int, end: int, until: int) -> tuple[str, int]:
        """Return a stretch as it is shown and where the next starts, and forget its changes."""
        count = bisect_left(self._changes, (end + 1,), hi=self._index(until))
        count = max(count, bisect_left(self._changes, (end,)))
        taken = self._changes[:count]
        self._forget(count)
        return _changed(text, start, end, taken), max(start, end, taken[-1][1] if taken else 0)

    def forget_before(self, offset: int) -> None:
        if self._changes:
            self._forget(bisect_left(self._changes, (offset,)))

    def truncate(self, count: int) -> None:
        del self._changes[self._index(count) :]

    def _forget(self, count: int) -> None:
        del self._changes[:count]
        self._forgotten += count

    def _index(self, number: int) -> int:
        return min(max(number - self._forgotten, 0), len(self._changes))


def _changed(text: Buffer, start: int, end: int, changes: list[tuple[int, int, str]]) -> str:
    texts: list[str] = []
    for low, high, instead in changes:
        if low >= start or high > low:
            texts += text.read(start, low), instead
        start = max(start, high)
    return "".join(texts) + text.read(start, end)
