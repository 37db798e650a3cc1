"""Values by selector: the function `capture`, and the handler that it runs."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from .._base.errors import ConfigError, SelectorError
from .._base.limits import DEFAULT_LIMITS, Limits
from .._base.record import PACKAGE
from .chain import Chain
from .config import Config
from .context import Context
from .handler import Handler, on_element, on_start, with_match
from .held import Match

if TYPE_CHECKING:
    from .._input.source import Source

_ENDING = re.compile(r"""::(?:text|(html)|attr\(\s*["']?([^\s"'()]+)["']?\s*\))\s*\Z""")
_STRING = r""""(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'"""
# This finds commas and parentheses, and passes over any in an escape or an attribute test.
_LIST_PUNCTUATION = rf"(?s)\\.|\[(?:{_STRING}|\\.|[^\]])*+\]?|[(),]"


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
        raise TypeError(f"fields must map keys to selectors, not {fields!r:.200}")
    return _chain(tuple(fields.items())).run(source, encoding=encoding, limits=limits).metadata


@lru_cache(maxsize=64)
def _chain(fields: tuple[tuple[str, str], ...]) -> Chain:
    return Chain([Capture(dict(fields))])


def _split_list(field: str) -> list[str]:
    selectors, start, depth = [], 0, 0
    for sign in re.finditer(_LIST_PUNCTUATION, field):
        depth += (sign[0] == "(") - (sign[0] == ")")
        if sign[0] == "," and not depth:
            selectors.append(field[start : sign.start()])
            start = sign.end()
    return [*selectors, field[start:]]


def _parse_field(field: str) -> tuple[str, bool, str]:
    """The selector, whether `::html` follows it, and the name in any `::attr()`."""
    selectors, endings = [], set()
    ending = None
    for selector in _split_list(field):
        if ending := _ENDING.search(selector):
            endings.add((bool(ending[1]), (ending[2] or "").lower()))
            selector = selector[: ending.start()]
            if ending[2] and selector != selector.rstrip() and selector.strip():
                # With a space, `div ::attr(x)` reads the match and its descendants.
                having = "[" + "".join(f"\\{ord(each):x} " for each in ending[2]) + "]"
                own = "" if selector.rstrip()[-1] in ">+~" else f"{selector}, "
                selector = own + selector + having
        selectors.append(selector)
    if ending is None:  # The last selector's ending holds for earlier ones that have none.
        endings.add((False, ""))
    if len(endings) > 1:
        raise SelectorError(f"bad selector {field!r}: its endings differ, so give each its own key")
    return ",".join(selectors), *endings.pop()


class Capture(Handler):
    """Adds each match of `fields[key]` to `metadata[key]`. Config: `capture.<key> = "<selector>"`.

    A selector may end in `::text`, which is the default, `::html` or `::attr(name)`. With `first`,
    each key gets one value, and the handler stops once all have theirs.
    """

    __module__ = f"{PACKAGE}.handlers"

    def __init__(self, fields: Mapping[str, str] | None = None, first: bool = False) -> None:
        if not isinstance(fields, Mapping | None):
            raise TypeError(f"fields must map keys to selectors, not {fields!r:.200}")
        self._first = first
        self._from_config = fields is None
        self._keys: list[str] = []
        self._callbacks: list[Callable[..., None]] = []
        for key, selector in (fields or {}).items():
            self._add_field(key, selector)

    def setup(self, config: Config) -> None:
        if not self._from_config:
            return
        for key, selector in config.with_prefix("capture").items():
            try:
                self._add_field(key, selector)
            except (TypeError, ValueError) as error:
                raise ConfigError(f"capture.{key}: {error}") from error
        if not self._keys:
            raise ConfigError('Capture needs a setting such as capture.title = "h1"')

    def _add_field(self, key: str, field: str) -> None:
        if not isinstance(key, str) or not isinstance(field, str):
            raise TypeError(f"a field's key and selector must be str, not {key!r}: {field!r}")
        selector, html, attribute = _parse_field(field)
        self._keys.append(key)
        if attribute:
            rules = [on_start(selector)(partial(self._take_attribute, key, attribute))]
        else:
            reserve, fill = partial(self._reserve, key), partial(self._fill, key, html)
            rules = [on_start(selector)(reserve), on_element(selector)(fill)]
        self._callbacks += map(with_match, rules)

    def start_document(self, context: Context) -> None:
        for key in self._keys:
            context.metadata.setdefault(key, [])
        # Each key that still wants values has its open matches, with the index of each one's value.
        context.data[self] = {key: [] for key in self._keys}

    def _take_attribute(self, key: str, name: str, match: Match, context: Context) -> None:
        if self._first and key not in context.data[self]:
            return
        if (value := match.attribute(name)) is not None:
            context.add(key, value)
            if self._first:
                self._finish(key, context)

    def _reserve(self, key: str, match: Match, context: Context) -> None:
        # Nested matches end innermost first, but their values belong in document order.
        places = context.data[self].get(key)
        if places is not None and not (self._first and places):
            context.add(key, "")
            places.append((match, len(context.metadata[key]) - 1))

    def _fill(self, key: str, html: bool, match: Match, context: Context) -> None:
        places = context.data[self].get(key)
        if places and places[-1][0] is match:
            context.metadata[key][places.pop()[1]] = match.outer_html() if html else match.text()
            if self._first:
                self._finish(key, context)

    def _finish(self, key: str, context: Context) -> None:
        del context.data[self][key]
        if not context.data[self]:
            context.stop()
