"""The units in which `size` is counted: the built-in ones, a chat service's and a caller's."""

from __future__ import annotations

from contextlib import suppress
from functools import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, MutableMapping

_LONG_TEXT = 2000
_LONGEST_UNIT = 16  # No usual token has so many characters.


def utf8_size(text: str) -> int:
    return len(text if text.isascii() else text.encode("utf-8", "surrogatepass"))


def utf16_size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


MEASURES: dict[str, Callable[[str], int]] = {
    "utf-8": utf8_size,
    "utf-16": utf16_size,
    "code-points": len,
}


class ServiceUnit(tuple["Callable[[str, int], int]", int]):
    """A chat service's way to count, with its limit. Like a built-in unit, it is quick to ask."""

    def __new__(cls, count: Callable[[str, int], int], limit: int) -> ServiceUnit:
        return super().__new__(cls, (count, limit))

    def __call__(self, text: str) -> int:
        return self[0](text, self[1])


class CallersUnit:
    """A caller's function, which is refused if it has stopped counting where that matters.

    A tokenizer that truncates gives all long texts one count. So a count that would fit is trusted
    only once the function has been seen to give a higher one.
    """

    def __init__(self, unit: Callable[[str], int], size: int) -> None:
        self._unit = unit
        self._size = size
        self._highest = 0
        with suppress(TypeError):  # Not every function can be referred to weakly.
            self._highest = _highest_counts().get(unit, 0)

    def __call__(self, text: str) -> int:
        count = self._count(text)
        if count >= self._highest and count > 0:
            may_be_padded = count > max(4 * len(text), _LONGEST_UNIT)
            is_in_doubt = count <= self._size or may_be_padded
            self._highest = self._higher_count(text, count) if is_in_doubt else count
            with suppress(TypeError):
                _highest_counts()[self._unit] = self._highest
        return count

    def _count(self, text: str) -> int:
        try:
            count = self._unit(text)
        except StopIteration as error:  # A compiled generator would take it for its own end.
            raise RuntimeError("unit raised StopIteration") from error
        if not hasattr(count, "__float__"):
            raise TypeError(f"unit must return a count, not {count!r:.80}")
        return int(-(-count // 1))  # An estimate such as `len(text) / 4` is rounded up.

    def _higher_count(self, text: str, count: int) -> int:
        longer = f"{text}\n\n{text[: len(text) // 3 + 16]}"
        while (higher := self._count(longer)) == count:
            if len(longer) > max(2 * len(text), _LONGEST_UNIT * count, _LONG_TEXT):
                raise ValueError(
                    f"unit has stopped counting: it gives {count} for a long text and for twice "
                    "that text. Turn off the tokenizer's truncation and padding"
                )
            longer = f"{longer}\n\n{longer}"
        return max(higher, count)


@cache
def _highest_counts() -> MutableMapping[Callable[[str], int], int]:
    from weakref import WeakKeyDictionary

    return WeakKeyDictionary()
