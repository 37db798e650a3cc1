"""`capture`."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from ._chain.chain import Chain
from ._limits import DEFAULT_LIMITS, Limits
from .handlers import Capture

if TYPE_CHECKING:
    from ._source import Source


def capture(
    source: Source,
    fields: Mapping[str, str],
    *,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> dict[str, list[str]]:
    """Return, for each key of `fields`, every match of its selector in document order.

    A selector may end in `::text`, which is the default, `::html` or `::attr(name)`.
    """
    if not isinstance(fields, Mapping):
        raise TypeError(f"fields must map keys to selectors, not {fields!r}")
    return _chain(tuple(fields.items())).run(source, encoding=encoding, limits=limits).metadata


@lru_cache(maxsize=64)
def _chain(fields: tuple[tuple[str, str], ...]) -> Chain:
    return Chain([Capture(dict(fields))])
