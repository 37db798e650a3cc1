"""`Capture`: values by selector."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial

from streamtrunc import Config, ConfigError, Context, Element, Handler, on_element, on_start

_SUFFIX = re.compile(r"""::(?:text|(html)|attr\(\s*["']?([^\s"'()]+)["']?\s*\))\s*\Z""")


def parse_field(key: str, field: str) -> tuple[str, bool, str]:
    """The selector, whether `::html` follows it, and the name in any `::attr()`."""
    if not isinstance(key, str) or not isinstance(field, str):
        raise TypeError(f"a field's key and selector must be str, not {key!r}: {field!r}")
    if suffix := _SUFFIX.search(field):
        return field[: suffix.start()], bool(suffix[1]), (suffix[2] or "").lower()
    return field, False, ""


class Capture(Handler):
    """Adds each match of `fields[key]` to `metadata[key]`. Config: `capture.<key> = "<selector>"`.

    A selector may end in `::text`, which is the default, `::html` or `::attr(name)`. With `first`,
    each key gets one value, and the handler stops once all have theirs.
    """

    def __init__(self, fields: Mapping[str, str] | None = None, first: bool = False) -> None:
        if not isinstance(fields, Mapping | None):
            raise TypeError(f"fields must map keys to selectors, not {fields!r}")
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

    def _add_field(self, key: str, selector: str) -> None:
        selector, html, attribute = parse_field(key, selector)
        self._keys.append(key)
        if attribute:
            take = partial(self._take_attribute, key, attribute)
            self._callbacks.append(on_start(selector)(take))
        else:
            self._callbacks.append(on_start(selector)(partial(self._reserve, key)))
            self._callbacks.append(on_element(selector)(partial(self._fill, key, html)))

    def start_document(self, context: Context) -> None:
        for key in self._keys:
            context.metadata.setdefault(key, [])
        # For each key that still wants values: the places of its open matches.
        context.data[self] = {key: [] for key in self._keys}

    def _take_attribute(self, key: str, name: str, element: Element, context: Context) -> None:
        if key in context.data[self] and (value := element.attrs.get(name)) is not None:
            context.add(key, value)
            if self._first:
                self._finish(key, context)

    def _reserve(self, key: str, element: Element, context: Context) -> None:
        # Nested matches end innermost first, but their values belong in document order.
        places = context.data[self].get(key)
        if places is not None and not (self._first and places):
            context.add(key, "")
            places.append((element, len(context.metadata[key]) - 1))

    def _fill(self, key: str, html: bool, element: Element, context: Context) -> None:
        places = context.data[self].get(key)
        if places and places[-1][0] is element:
            context.metadata[key][places.pop()[1]] = element.outer_html if html else element.text
            if self._first:
                self._finish(key, context)

    def _finish(self, key: str, context: Context) -> None:
        del context.data[self][key]
        if not context.data[self]:
            context.stop()
