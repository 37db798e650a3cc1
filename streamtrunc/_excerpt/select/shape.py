"""Keeps the draft's setting up to date as lists, tables, headings and links open and close."""

from __future__ import annotations

import re

from ..._syntax.elements import FOREIGN, HEADINGS
from ..draft.settings import Item
from ..needs import LISTS, PREFORMATTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._engine.events import Node
    from ..draft.draft import Draft
    from ..needs import Needs


class Shape:
    """Call `open` for an element with one of the `names`, and `close` when the `owner` ends."""

    __slots__ = ("_draft", "_follows_bullets", "names")

    def __init__(self, draft: Draft, needs: Needs) -> None:
        self._draft = draft
        self._follows_bullets = needs.bullets
        self.names = needs.settings

    def open(self, node: Node, base_url: str | None) -> None:
        name, outer = node.name, self._draft.setting
        if node.flags & FOREIGN:
            return
        # The count of items or cells goes in the outer setting, where the next one finds it.
        if name == "li":
            if not (self._follows_bullets or (outer.item and outer.item.step)):
                return
            outer = outer.copy(outer.owner, outer.outer)
            outer.item = self._next_item(node, outer.item)
        elif name in ("td", "th"):
            outer = outer.copy(outer.owner, outer.outer)
            outer.column += 1
        self._draft.setting = setting = outer.copy(node, outer)
        if name == "a":
            setting.link, setting.base_url = node, base_url
        elif name in HEADINGS:
            setting.heading = setting.heading or node
        elif name in LISTS:
            setting.item = self._before_first_item(node, outer.item)
        elif name in PREFORMATTED:
            setting.pre = setting.pre or node
        elif name == "table":
            setting.table, setting.row = node, None
        elif name == "tr":
            setting.row, setting.column = node, -1

    def close(self) -> None:
        outer = self._draft.setting.outer
        assert outer is not None
        self._draft.setting = outer

    def _before_first_item(self, node: Node, outer: Item | None) -> Item:
        if node.name != "ol":
            return Item(node, None, 0, 0, outer)
        step = 1 if self._draft.document.attribute(node.attributes, "reversed") is None else -1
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
        value = node.attributes and self._draft.document.attribute(node.attributes, name)
        digits = value and re.match(r"\s*([-+]?[0-9]{1,9})", value)
        return int(digits[1]) if digits else None
