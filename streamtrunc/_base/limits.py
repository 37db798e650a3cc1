"""The bounds on everything that grows with the input, and checks of arguments."""

from .errors import LimitError
from .record import PACKAGE, Record

MIB = 1 << 20

_EXCESS = {
    "max_tag": "a tag is longer than",
    "max_depth": "elements nest deeper than",
    "max_held": "more input is held back than",
}


def check_count(name: str, value: object, least: int = 0) -> None:
    if not isinstance(value, int) or isinstance(value, bool):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if value < least:
        raise ValueError(f"{name} must be {least} or more, not {value}")


def check_url(url: object) -> None:
    if url is not None and not isinstance(url, str):
        raise TypeError(f"url must be a str or None, not {url!r}")


class Limits(Record):
    """Bounds on one tag's length, on nesting, and on what is kept back for a result or handler."""

    __module__ = PACKAGE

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
