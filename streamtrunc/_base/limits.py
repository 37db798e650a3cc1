"""The bounds on everything that grows with the input."""

from .arguments import check_count
from .errors import LimitError
from .record import Record

MIB = 1 << 20

_EXCESS = {
    "max_tag": "a tag is longer than",
    "max_depth": "elements nest deeper than",
    "max_held": "more input is held back than",
}


class Limits(Record):
    """Bounds on one tag's length, on nesting, and on what is kept back for a result or handler."""

    __module__ = "streamtrunc"

    max_tag: int
    max_depth: int
    max_held: int

    def __init__(
        self, max_tag: int = 32 * MIB, max_depth: int = 10_000, max_held: int = 64 * MIB
    ) -> None:
        vars(self).update(max_tag=max_tag, max_depth=max_depth, max_held=max_held)
        for name, value in vars(self).items():
            check_count(name, value, 1)


DEFAULT_LIMITS = Limits()


def check_limits(limits: object) -> None:
    if not isinstance(limits, Limits):
        raise TypeError(f"limits must be a Limits, not {limits!r}")


def limit_error(limits: Limits, name: str, offset: int) -> LimitError:
    message = f"{_EXCESS[name]} {name}={getattr(limits, name)} at offset {offset}"
    return LimitError(message, name, offset)
