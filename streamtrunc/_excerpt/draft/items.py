"""List items, with their numbers."""

from __future__ import annotations

from ..._base.chains import LONG_CHAIN, let_go

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._engine.events import Node


class Item:
    """The last item that has opened in the list `owner`. Before the first, `node` is None."""

    __slots__ = ("depth", "node", "number", "outer", "outermost", "owner", "step", "task")

    def __init__(
        self, owner: Node, node: Node | None, number: int, step: int, outer: Item | None
    ) -> None:
        self.owner = owner
        self.node = node
        self.number = number
        self.step = step  # What the next item adds to the number; 0 in a list with no numbers.
        self.outer = outer  # The item that this list stands in.
        self.task = ""  # It is "[x] " or "[ ] " where a checkbox opens the item.
        self.depth: int = outer.depth + 1 if outer else 0
        self.outermost: Node = outer.outermost if outer else owner


class _DeepItem(Item):
    __slots__ = ()

    def __del__(self) -> None:
        let_go(self, "outer")


def new_item(owner: Node, node: Node | None, number: int, step: int, outer: Item | None) -> Item:
    return (Item if owner.level < LONG_CHAIN else _DeepItem)(owner, node, number, step, outer)
