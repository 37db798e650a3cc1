"""A piece's setting: the list item, table cell, heading, link and code block that it stands in."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._engine.events import Node


class Item:
    """The last item that has opened in the list `owner`. Before the first, `node` is None."""

    __slots__ = ("depth", "node", "number", "outer", "outermost", "owner", "step")

    def __init__(
        self, owner: Node, node: Node | None, number: int, step: int, outer: Item | None
    ) -> None:
        self.owner = owner
        self.node = node
        self.number = number
        self.step = step  # What the next item adds to the number; 0 in a list with no numbers.
        self.outer = outer  # The item that this list stands in.
        self.depth: int = outer.depth + 1 if outer else 0
        self.outermost: Node = outer.outermost if outer else owner


class Setting:
    """What holds inside the element `owner`. `outer` is the setting that returns when that ends.

    A setting never changes once a piece has it.
    """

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


PLAIN = Setting()  # Outside every list, table, heading, link and code block.
