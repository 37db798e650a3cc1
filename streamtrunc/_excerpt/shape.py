"""Where each piece stands among lists, tables, headings and links."""

from __future__ import annotations

import re

from .._engine.events import Node
from .._input.document import Document
from .._syntax.elements import FOREIGN, HEADINGS

_LISTS = ("ol", "ul", "menu")
_PREFORMATTED = ("pre", "listing", "xmp", "textarea")
_SHAPING = HEADINGS | {*_LISTS, *_PREFORMATTED, "li", "a"}
_SHAPING_TEXT = _SHAPING | {"table", "tr", "td", "th"}


class Item:
    """The last item that has opened in a list. Before the first, `node` is None."""

    def __init__(
        self, owner: Node, node: Node | None, number: int, step: int, outer: Item | None
    ) -> None:
        self.owner = owner
        self.node = node
        self.number = number
        self.step = step  # 0 in a list with no numbers.
        self.outer = outer
        self.depth: int = outer.depth + 1 if outer else 0
        self.outermost: Node = outer.outermost if outer else owner


class Setting:
    """What holds inside `owner`. It never changes once a piece has it."""

    __slots__ = (
        "base_url",
        "column",
        "heading",
        "item",
        "link",
        "outer",
        "owner",
        "pre",
        "row",
        "table",
    )

    def __init__(self) -> None:
        self.owner: Node | None = None
        self.outer: Setting | None = None
        self.item: Item | None = None
        self.pre: Node | None = None
        self.heading: Node | None = None
        self.link: Node | None = None
        self.base_url: str | None = None
        self.table: Node | None = None
        self.row: Node | None = None
        self.column = -1

    def copy(self, owner: Node | None, outer: Setting | None) -> Setting:
        new = object.__new__(Setting)
        new.owner, new.outer, new.item = owner, outer, self.item
        new.pre, new.heading, new.link = self.pre, self.heading, self.link
        new.base_url, new.table, new.row = self.base_url, self.table, self.row
        new.column = self.column
        return new


class Shape:
    """Follows the kept elements. Call `close` when `owner` ends.

    For markup, which shows its own cells and bullets, it follows neither.
    """

    def __init__(self, document: Document, for_markup: bool) -> None:
        self._document = document
        self._for_markup = for_markup
        self.names = _SHAPING if for_markup else _SHAPING_TEXT
        self.setting = Setting()
        self.owner: Node | None = None

    def open(self, node: Node, base_url: str | None) -> Setting:
        name, outer = node.name, self.setting
        if name not in self.names or node.flags & FOREIGN:
            return outer
        if name == "li":
            if self._for_markup and not (outer.item and outer.item.step):
                return outer
            outer = outer.copy(outer.owner, outer.outer)
            outer.item = self._next_item(node, outer.item)
        elif name in ("td", "th"):
            outer = outer.copy(outer.owner, outer.outer)
            outer.column += 1
        self.setting = setting = outer.copy(node, outer)
        self.owner = node
        if name == "a":
            setting.link, setting.base_url = node, base_url
        elif name in HEADINGS:
            setting.heading = setting.heading or node
        elif name in _LISTS:
            setting.item = self._before_first_item(node, outer.item)
        elif name in _PREFORMATTED:
            setting.pre = setting.pre or node
        elif name == "table":
            setting.table, setting.row = node, None
        elif name == "tr":
            setting.row, setting.column = node, -1
        return setting

    def close(self) -> Setting:
        assert self.setting.outer is not None
        self.setting = self.setting.outer
        self.owner = self.setting.owner
        return self.setting

    def _before_first_item(self, node: Node, outer: Item | None) -> Item:
        if node.name != "ol":
            return Item(node, None, 0, 0, outer)
        step = 1 if self._document.attribute(node.attributes, "reversed") is None else -1
        start = self._number(node, "start")
        if start is None:  # A reversed list counts from its length, which is not known yet.
            start, step = 1, max(step, 0)
        return Item(node, None, start - step, step, outer)

    def _next_item(self, node: Node, last: Item | None) -> Item:
        if last is None:
            return Item(node.parent, node, 0, 0, None)
        value = self._number(node, "value") if node.attributes else None
        number = last.number + last.step if value is None else value
        return Item(last.owner, node, number, last.step, last.outer)

    def _number(self, node: Node, name: str) -> int | None:
        value = node.attributes and self._document.attribute(node.attributes, name)
        digits = value and re.match(r"\s*([-+]?[0-9]{1,9})", value)
        return int(digits[1]) if digits else None
