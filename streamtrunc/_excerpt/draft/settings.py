"""A piece's setting: the list item, table cell, heading, link and code block that it stands in."""

from __future__ import annotations

from ..._base.chains import LONG_CHAIN, let_go
from ..._cues.tables import TableSigns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._engine.events import Node
    from ..._input.document import Document
    from .items import Item
    from .landmarks import Landmark

# A table's kind and width are decided from so much of its source, so that it can stream.
DECIDING_LENGTH = 1 << 16


class Table(TableSigns):
    """What a table's first 64 kB show of it. It changes for as long as the draft is unsettled."""

    def __init__(self, node: Node, document: Document) -> None:
        super().__init__(node, document)
        self.holds_table = False
        self.is_code = False  # Each row is a number and a line of code.
        self.last_row: Row | None = None
        self.spanned_until: dict[int, int] = {}  # By column, the first row that a span leaves free.

    def is_open_to_signs(self, position: int) -> bool:
        return position - self.node.start <= DECIDING_LENGTH and not self.holds_table


class Row:
    __slots__ = ("is_header", "may_be_header", "next_column", "node", "number")

    def __init__(self, node: Node, number: int, may_be_header: bool) -> None:
        self.node = node
        self.number = number
        self.next_column = 0
        self.may_be_header = may_be_header  # Only header rows come before it.
        self.is_header = may_be_header and node.parent.name == "thead"


class Setting:
    """The list, table, heading and link context inside the element `owner`.

    `outer` returns when that element ends. A setting never changes once a piece has it.
    """

    __slots__ = (
        *("owner", "outer", "item", "heading", "link", "script", "pre", "keeps_lines", "table"),
        *("row", "column", "is_title", "quotations", "term", "struck", "flex"),
    )

    owner: Node | None
    outer: Setting | None
    item: Item | None
    heading: Node | None
    link: Node | None
    script: Node | None  # A `sup` or `sub`.
    pre: Node | None
    keeps_lines: bool  # In `pre`, or under a style such as `white-space: pre-wrap`.
    table: Table | None
    row: Row | None
    column: int
    is_title: bool  # In a caption, a term or a note's title, which introduce something.
    quotations: int  # How many `blockquote` elements are open.
    term: Landmark | None  # The term that this is, or is the definition of.
    struck: Node | None
    flex: Node | None  # The innermost flex or grid box.

    def copy(self, owner: Node | None, outer: Setting | None) -> Setting:
        new = _DeepSetting() if owner and owner.level > LONG_CHAIN else Setting()
        new.owner, new.outer, new.item = owner, outer, self.item
        new.heading, new.link, new.script = self.heading, self.link, self.script
        new.pre, new.keeps_lines, new.table = self.pre, self.keeps_lines, self.table
        new.row, new.column, new.is_title = self.row, self.column, self.is_title
        new.quotations, new.term, new.struck = self.quotations, self.term, self.struck
        new.flex = self.flex
        return new


class _DeepSetting(Setting):
    __slots__ = ()

    def __del__(self) -> None:
        let_go(self, "outer")


# This holds outside every list, table, heading, link and code block. All other settings are copies.
PLAIN = Setting()
PLAIN.owner = PLAIN.outer = PLAIN.item = PLAIN.heading = PLAIN.link = PLAIN.script = None
PLAIN.pre = PLAIN.table = PLAIN.row = PLAIN.term = PLAIN.struck = PLAIN.flex = None
PLAIN.keeps_lines = PLAIN.is_title = False
PLAIN.column, PLAIN.quotations = -1, 0
