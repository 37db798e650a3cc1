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


class Table:
    """What a table's first 64 kB show of it. It changes while its node is `Draft.unsettled`."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.width = 1
        self.has_header_cells = False
        self.holds_sections = False  # A cell has a heading, a code block or a long text.
        self.has_line_numbers = False
        self.is_surely_layout = False  # Its role says so, or it holds another table.
        self.last_row: Row | None = None
        self.spanned_until: dict[int, int] = {}  # By column, the first row that a span leaves free.

    @property
    def is_layout(self) -> bool:
        """Whether it only arranges blocks on the page, and has no rows and columns of data."""
        is_unlike_data = self.holds_sections or self.width == 1
        # The header of numbered code is the name of its file.
        heads_data = self.has_header_cells and not self.has_line_numbers
        return self.is_surely_layout or (is_unlike_data and not heads_data)


class Row:
    __slots__ = ("is_header", "may_be_header", "next_column", "node", "number")

    def __init__(self, node: Node, number: int, may_be_header: bool) -> None:
        self.node = node
        self.number = number
        self.next_column = 0
        self.may_be_header = may_be_header  # Only header rows come before it.
        self.is_header = may_be_header and node.parent.name == "thead"


class Formula:
    __slots__ = ("is_displayed_apart", "tex")

    def __init__(self, tex: str, is_displayed_apart: bool) -> None:
        self.tex = tex
        self.is_displayed_apart = is_displayed_apart


class Setting:
    """What holds inside the element `owner`. `outer` is the setting that returns when that ends.

    A setting never changes once a piece has it.
    """

    __slots__ = (
        *("owner", "outer", "item", "heading", "link", "script", "pre", "keeps_lines", "table"),
        *("row", "column", "is_caption", "is_decoration", "formula"),
    )

    def __init__(self) -> None:
        self.owner: Node | None = None
        self.outer: Setting | None = None
        self.item: Item | None = None
        self.heading: Node | None = None
        self.link: Node | None = None
        self.script: Node | None = None  # A `sup` or `sub`.
        self.pre: Node | None = None
        self.keeps_lines = False  # In `pre`, or under a style such as `white-space: pre-wrap`.
        self.table: Table | None = None
        self.row: Row | None = None
        self.column = -1
        self.is_caption = False
        self.is_decoration = False  # A line number, a copy button or a permalink mark.
        self.formula: Formula | None = None

    def copy(self, owner: Node | None, outer: Setting | None) -> Setting:
        new = _new(Setting)
        new.owner, new.outer, new.item = owner, outer, self.item
        new.heading, new.link, new.script = self.heading, self.link, self.script
        new.pre, new.keeps_lines, new.table = self.pre, self.keeps_lines, self.table
        new.row, new.column, new.is_caption = self.row, self.column, self.is_caption
        new.is_decoration, new.formula = self.is_decoration, self.formula
        return new


_new = object.__new__
PLAIN = Setting()  # Outside every list, table, heading, link and code block.
