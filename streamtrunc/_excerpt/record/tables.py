"""Places a table's cells in their columns, and gathers the signs of what kind of table it is."""

from __future__ import annotations

from ..._cues.tables import LONGEST_DATUM
from ..._text.display import squeeze
from ..draft.settings import DECIDING_LENGTH, Row, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._engine.events import Node
    from ..draft.draft import Draft, Hold
    from ..draft.settings import Setting

# Spans move cells only among the first columns, or a few bytes could make a huge row.
_MOST_SPANNED_COLUMNS = 32


class Tables:
    """With `decides_kind`, the draft is held from a table's start until its kind is known."""

    _hold: Hold

    def __init__(self, draft: Draft, decides_kind: bool) -> None:
        self._draft = draft
        self._decides_kind = decides_kind
        self._undecided: Table | None = None
        self._cell: Node | None = None  # The open cell of that table.
        self._cell_offset = 0

    def open(self, node: Node, setting: Setting) -> None:
        """Fill in the new setting of a `table`, `caption`, `tr`, `td` or `th`."""
        name, table, row = node.name, setting.table, setting.row
        self.pass_position(node.start)
        if name == "table":
            setting.table, setting.row, setting.is_title = self._new_table(node, table), None, False
        elif name == "caption":
            setting.is_title = True
        elif name == "tr":
            last = table and table.last_row
            if table and last and last.node.parent is not node.parent:
                table.spanned_until = {}  # No cell reaches out of its `thead` or `tbody`.
            number, may_be_header = (last.number + 1, last.is_header) if last else (0, True)
            setting.row, setting.column = Row(node, number, may_be_header), -1
            if table:
                table.last_row = setting.row
        elif row:
            setting.column = self._place_cell(node, table, row)
            if table and table.is_code:
                setting.pre, setting.keeps_lines = setting.pre or table.node, True

    def open_section(self, node: Node) -> None:
        """Hear of a heading or a code block, which a table of data seldom holds."""
        self.pass_position(node.start)
        if self._undecided and self._cell:
            self._undecided.holds_sections = True

    def close(self, node: Node, position: int) -> None:
        self.pass_position(position)
        table, text = self._undecided, self._draft.text
        if table and node is self._cell:
            self._cell = None
            if text.end - self._cell_offset > LONGEST_DATUM:
                length = len(squeeze(text.read(self._cell_offset, text.end)).strip())
                table.holds_sections = table.holds_sections or length > LONGEST_DATUM
        elif table and node is table.node:
            self._decide()

    def restart_text(self) -> None:
        self._cell_offset = 0

    def pass_position(self, position: int) -> None:
        table = self._undecided
        if table and position - table.node.start > DECIDING_LENGTH:
            if self._cell and self._cell.start - table.node.start < DECIDING_LENGTH // 2:
                table.holds_sections = True
            self._decide()

    def _decide(self) -> None:
        self._draft.release(self._hold)
        self._undecided = self._cell = None

    def _new_table(self, node: Node, outer: Table | None) -> Table:
        if outer:
            outer.holds_table = True
        if self._undecided:
            self._undecided.is_surely_layout = True
            self._decide()
        table = Table(node, self._draft.document)
        if self._decides_kind:
            self._undecided, self._hold = table, self._draft.hold(node.start)
        return table

    def _place_cell(self, node: Node, table: Table | None, row: Row) -> int:
        column, columns = row.next_column, 1
        spanned = table.spanned_until if table else {}
        while spanned.get(column, 0) > row.number:
            column += 1
        if "span" in node.attributes.lower() and column < _MOST_SPANNED_COLUMNS:
            number = self._draft.document.number
            columns = number(node.attributes, "colspan") or 1
            columns = max(min(columns, _MOST_SPANNED_COLUMNS - column), 1)
            rows = number(node.attributes, "rowspan")
            until = 1 << 62 if rows == 0 else row.number + (rows or 1)
            spanned.update(dict.fromkeys(range(column, column + columns), until))
        row.next_column = column + columns
        # A header row has only `th`, except that the corner above the row headers may be a `td`.
        if row.may_be_header and row.node.parent.name != "thead":
            row.is_header = node.name == "th"
            row.may_be_header = row.is_header or not column
        if table and (node.name == "th" or row.is_header) and table.is_open_to_signs(node.start):
            table.has_header_cells = True
        if table and table is self._undecided:
            table.width = max(table.width, column + 1)
            self._cell, self._cell_offset = node, self._draft.text.end
        return column
