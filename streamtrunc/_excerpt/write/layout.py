"""The layout that Markdown and the chat services share: boxes are prefixes of lines."""

from __future__ import annotations

from typing import Self

from ..draft.settings import Row, Setting, Table
from ..draft.span import BEGINNING, Start
from .line import Target
from .places import Box, Place, shared_count, task_in
from .walk import BlockWriter


class LayoutWriter(BlockWriter):
    """A form gives the text of each kind of block, and the prefixes of items and quotations."""

    def block_text(self, place: Place, line: str, targets: list[Target]) -> str:
        """Return a paragraph, a heading, a code block, or a cell."""
        raise NotImplementedError

    def row_text(self, table: Table, row: Row, cells: dict[int, str], is_first: bool) -> str:
        """Return a table's row, given the text in each column that has any."""
        raise NotImplementedError

    def prefixes(self, box: Box, outer: tuple[Box, ...]) -> tuple[str, str]:
        """Return what starts the first line of an `li` or `blockquote`, and each later one."""
        raise NotImplementedError

    def column_of(self, setting: Setting) -> int:
        return setting.column

    def blank_line(self, indent: str) -> str:
        return indent.rstrip()

    def begin(self, start: Start = BEGINNING) -> None:
        super().begin(start)
        self.boxes: tuple[Box, ...] = ()  # Those of the last block.
        self._indents = [""]  # For each count of these boxes, the prefix of a later line.
        self._last_kind: str | None = None
        self._is_outside_boxes = False  # There is a last block, and it stood in no box.
        self._table: Table | None = None  # The table that the last block was a row of.
        self._row: Place | None = None  # The place of a cell in the row in hand.
        self._cells: dict[int, tuple[list[str], list[Target]]] = {}  # Their lines, by column.

    def fork(self) -> Self:
        new = super().fork()
        new._indents = self._indents[:]
        new._cells = {key: (lines[:], targets[:]) for key, (lines, targets) in self._cells.items()}
        return new

    def write_block(self, place: Place, line: str, targets: list[Target]) -> None:
        if self._is_outside_boxes and not place.boxes:  # Most blocks need no prefix.
            self.output.append("\n\n" + self.block_text(place, line, targets))
            self._last_kind = place.kind
            return
        self._is_outside_boxes = False
        if (row := self._row) and not (
            place.in_line_cell and place.boxes[-2].node is row.boxes[-2].node
        ):
            self._write_row(row)
        if not place.in_line_cell:
            self.write_lines(place.boxes, place.kind, self.block_text(place, line, targets))
        elif line:
            # A cell is escaped as a whole, since a sign in one line may pair with one in the next.
            self._row, column = place, self.column_of(place.boxes[-1].setting)
            if known := self._cells.get(column):
                known[0].append(line)
                known[1].extend(targets)
            else:
                self._cells[column] = [line], targets[:]

    def close_all(self) -> None:
        if self._row:
            self._write_row(self._row)

    def write_lines(self, boxes: tuple[Box, ...], kind: str, text: str) -> None:
        """Add a block's text to the output, with what parts it from the last and its prefixes."""
        if self._row:
            self._write_row(self._row)
        indents, last = self._indents, self.boxes
        is_next_item = last and boxes and boxes[-1].name == "li" and boxes[:-1] == last[:-1]
        if is_next_item and boxes[-1].node is not last[-1].node and self._last_kind == kind == "":
            first, later = self.prefixes(boxes[-1], boxes[:-1])
            if "\n" not in text:  # Most items are one line, after one of the same kind.
                item = boxes[-1].setting.item
                first += task_in(boxes) if item and item.task else ""
                self.output.append(f"\n{indents[-2]}{first}{text}")
                self.boxes, indents[-1] = boxes, indents[-2] + later
                return
        shared = shared_count(self.boxes, boxes) if boxes else 0
        del indents[shared + 1 :]
        if self._last_kind is None:
            start = ""
        elif kind == "next row" or (shared < len(boxes) and self._is_tight(boxes, shared)):
            start = "\n"
        else:
            start = f"\n{self.blank_line(indents[-1])}\n"
        start = (start if shared else self.crossing(boxes, start)) + indents[-1]
        for index in range(shared, len(boxes)):
            first = later = ""
            if boxes[index].name in ("li", "blockquote"):
                first, later = self.prefixes(boxes[index], boxes[:index])
            start += first
            indents.append(indents[-1] + later)
        if shared < len(boxes) and kind in ("", "p", "div"):  # Nothing else can follow a checkbox.
            start += task_in(boxes)
        if indents[-1] and "\n" in text:
            indent, (first, *others) = indents[-1], text.split("\n")
            blank = self.blank_line(indent)
            text = "\n".join([first, *(indent + each if each else blank for each in others)])
        self.output.append(start + text)
        self.boxes, self._last_kind = boxes, kind
        if kind not in ("row", "next row"):
            self._table = None
        self._is_outside_boxes = not (boxes or self._table)

    def crossing(self, boxes: tuple[Box, ...], separator: str) -> str:
        """Return what goes between the last block and one in these boxes, which share none."""
        return separator

    def _is_tight(self, boxes: tuple[Box, ...], shared: int) -> bool:
        """Return whether the block starts an item that needs no blank line before it."""
        name = boxes[shared].name
        if name == "li":
            return self._last_kind != "p"
        starts_inner_list = name in ("ul", "ol") and shared and boxes[shared - 1].name == "li"
        if not starts_inner_list or self._last_kind not in ("", "div") or len(self.boxes) > shared:
            return False
        # In CommonMark, only a list that starts at 1 can follow a line of text directly.
        item = boxes[shared + 1].setting.item
        return not (item and item.step) or item.number == 1

    def _write_row(self, place: Place) -> None:
        setting = place.boxes[-1].setting
        cells = {
            column: self.block_text(place, " ".join(lines), targets)
            for column, (lines, targets) in self._cells.items()
        }
        self._row, self._cells = None, {}
        assert setting.table is not None and setting.row is not None
        is_first, self._table = setting.table is not self._table, setting.table
        text = self.row_text(setting.table, setting.row, cells, is_first)
        self.write_lines(place.boxes[:-4], "row" if is_first else "next row", text)
