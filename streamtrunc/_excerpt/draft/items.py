"""List items. This is the one place that works out their numbers."""

from __future__ import annotations

import re

from ..._base.chains import LONG_CHAIN, let_go

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._engine.events import Node
    from ..._input.document import Document

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_HIGHEST_ROMAN = 3999


class Item:
    """The last item that has opened in the list `owner`.

    Before the first one, `node` is None, and `number` is the one that the first will get.
    """

    __slots__ = ("depth", "node", "number", "outer", "outermost", "owner", "step", "task", "type")

    def __init__(
        self, owner: Node, node: Node | None, number: int, step: int, outer: Item | None
    ) -> None:
        self.owner = owner
        self.node = node
        self.number = number
        self.step = step  # What the next item adds to the number; 0 in a list with no numbers.
        self.outer = outer  # The item that this list stands in.
        self.type = ""  # The list's attribute of this name, which may ask for letters.
        self.task = ""  # It is "[x] " or "[ ] " where a checkbox opens the item.
        self.depth: int = outer.depth + 1 if outer else 0
        self.outermost: Node = outer.outermost if outer else owner

    @property
    def next_number(self) -> int:
        return self.number + self.step if self.node else self.number

    def follow_label(self, label: str) -> None:
        """Take the number that a word processor has written in the item's text, as in `2.4)`."""
        if numbers := re.findall("[0-9]{1,9}", label):
            self.number = int(numbers[-1])

    @property
    def numeral(self) -> str:
        """Its number as a browser shows it, without the full stop."""
        number, numeral = self.number, ""
        if self.type in ("a", "A"):
            while number > 0:
                number, letter = divmod(number - 1, 26)
                numeral = chr(ord("a") + letter) + numeral
        elif self.type in ("i", "I") and 0 < number <= _HIGHEST_ROMAN:
            for letters, value in _ROMAN.items():
                count, number = divmod(number, value)
                numeral += letters * count
        return (numeral.upper() if self.type.isupper() else numeral) or str(self.number)


class _DeepItem(Item):
    __slots__ = ()

    def __del__(self) -> None:
        let_go(self, "outer")


def new_item(owner: Node, node: Node | None, number: int, step: int, outer: Item | None) -> Item:
    return (Item if owner.level < LONG_CHAIN else _DeepItem)(owner, node, number, step, outer)


def before_first_item(node: Node, outer: Item | None, document: Document) -> Item:
    """Return what is in force inside a list that has just opened."""
    if node.name != "ol":
        return new_item(node, None, 0, 0, outer)
    step = 1 if document.attribute(node.attributes, "reversed") is None else -1
    start = document.number(node.attributes, "start")
    if start is None:  # A reversed list counts from its length, which is not known yet.
        start, step = 1, max(step, 0)
    item = new_item(node, None, start, step, outer)
    item.type = document.attribute(node.attributes, "type") or ""
    return item


def next_item(node: Node, last: Item | None, document: Document) -> Item:
    if last is None:
        return new_item(node.parent, node, 0, 0, None)
    value = document.number(node.attributes, "value") if node.attributes else None
    number = last.next_number if value is None else value
    item = type(last)(last.owner, node, number, last.step, last.outer)
    item.type = last.type
    return item


def flat_item(node: Node, owner: Node, last: Item | None, outer: Item | None, step: int) -> Item:
    """Return an item of a list that has no markup of its own. `last` is the one before it."""
    return new_item(owner, node, last.number + 1 if last else 1, step, outer)
