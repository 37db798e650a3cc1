"""Where each piece stands among lists, tables, headings and links."""

from __future__ import annotations

import re

from .._engine.events import Node
from .._input.document import Document
from .._syntax.elements import FOREIGN, HEADINGS

_LISTS = ("ol", "ul", "menu")
_PREFORMATTED = ("pre", "listing", "xmp", "textarea")
SHAPING_NAMES = HEADINGS | {*_LISTS, *_PREFORMATTED, "li", "a", "table", "tr", "td", "th"}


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

    def __init__(self, like: Setting | None = None) -> None:
        self.owner: Node | None = like.owner if like else None
        self.outer: Setting | None = like.outer if like else None
        self.item: Item | None = like.item if like else None
        self.pre: Node | None = like.pre if like else None
        self.heading: Node | None = like.heading if like else None
        self.link: Node | None = like.link if like else None
        self.base_url: str | None = like.base_url if like else None
        self.table: Node | None = like.table if like else None
        self.row: Node | None = like.row if like else None
        self.column: int = like.column if like else -1


class Shape:
    """Follows the kept elements. Call `close` when `owner` ends."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.setting = Setting()
        self.owner: Node | None = None

    def open(self, node: Node, base_url: str | None) -> Setting:
        name = node.name
        if name not in SHAPING_NAMES or node.flags & FOREIGN:
            return self.setting
        outer = self.setting
        if name == "li":
            outer = Setting(outer)
            outer.item = self._next_item(node, outer.item)
        elif name in ("td", "th"):
            outer = Setting(outer)
            outer.column += 1
        setting = Setting(outer)
        setting.owner, setting.outer = node, outer
        if name == "a":
            setting.link, setting.base_url = node, base_url
        elif name in HEADINGS:
            setting.heading = setting.heading or node
        elif name in _LISTS:
            raw = node.attributes
            is_reversed = raw and self._document.attribute(raw, "reversed") is not None
            step = 0 if name != "ol" else -1 if is_reversed else 1
            start = self._number(node, "start")
            if start is None:  # A reversed list counts from its length, which is not known yet.
                start, step = 1, max(step, 0)
            setting.item = Item(node, None, start - step, step, outer.item)
        elif name in _PREFORMATTED:
            setting.pre = setting.pre or node
        elif name == "table":
            setting.table, setting.row = node, None
        elif name == "tr":
            setting.row, setting.column = node, -1
        self.setting = setting
        self.owner = node
        return setting

    def close(self) -> Setting:
        assert self.setting.outer is not None
        self.setting = self.setting.outer
        self.owner = self.setting.owner
        return self.setting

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
