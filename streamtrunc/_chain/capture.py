"""`capture`."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from .._base.limits import DEFAULT_LIMITS, Limits
from .._engine.events import Node
from .._engine.reader import Consumer, Reader
from .._input.document import Document
from .._select.matcher import Matcher, compile_selectors
from .._skim.scout import SkimListener, fastest_pass
from .._skim.watchlist import Watchlist
from ..handlers._capture import Capture, parse_field
from .chain import Chain

if TYPE_CHECKING:
    from .._input.source import Source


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
    if not isinstance(fields, Mapping) or not all(isinstance(f, str) for f in fields.values()):
        raise TypeError(f"fields must map keys to selectors, not {fields!r}")
    plan = _plan(tuple(fields.items()))
    if isinstance(plan, Chain):
        return plan.run(source, encoding=encoding, limits=limits).metadata
    reader = _AttributeReader(plan, encoding, limits)
    reader._read_source(source)
    return reader.values


@lru_cache(maxsize=64)
def _plan(fields: tuple[tuple[str, str], ...]) -> Chain | _AttributeFields:
    parsed = {key: parse_field(key, field) for key, field in fields}
    if parsed and all(attribute for _, _, attribute in parsed.values()):
        return _AttributeFields(parsed)
    return Chain([Capture(dict(fields))])


# The shortcut. Attributes hold nothing back, and for them a chain's calls take most of the time.


class _AttributeFields:
    def __init__(self, parsed: dict[str, tuple[str, bool, str]]) -> None:
        self.selectors = compile_selectors(tuple(selector for selector, _, _ in parsed.values()))
        self.watchlist = Watchlist.of(self.selectors, [True] * len(parsed))
        self.fields = [
            (key, mask, parsed[key][2])
            for key, mask in zip(parsed, self.selectors.masks, strict=True)
        ]


class _AttributeListener(SkimListener):
    def __init__(self, plan: _AttributeFields, document: Document) -> None:
        self.values: dict[str, list[str]] = {key: [] for key, _, _ in plan.fields}
        self._fields = plan.fields
        self._document = document
        self._match = Matcher(plan.selectors, document).match
        self._taken_to = 0

    def skimmed(self, bits: int, name: str, attributes: str, start: int, end: int) -> bool:
        self._taken_to = end
        for key, mask, wanted in self._fields:
            if bits & mask:
                value = self._document.attribute(attributes, wanted, end - 1 - len(attributes))
                if value is not None:
                    self.values[key].append(value)
        return True

    def open(self, node: Node) -> None:
        if (bits := self._match(node)) and node.start >= self._taken_to:
            self.skimmed(bits, node.name, node.attributes, node.start, node.end)


class _AttributeReader(Reader):
    def __init__(self, plan: _AttributeFields, encoding: str | None, limits: Limits) -> None:
        self._plan = plan
        super().__init__(encoding, limits)

    def _new_consumer(self, document: Document) -> Consumer:
        listener = _AttributeListener(self._plan, document)
        self.values = listener.values
        return fastest_pass(self, listener, document, self._plan.watchlist)
