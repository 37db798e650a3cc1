"""The layout that Markdown and the chat services share: boxes are prefixes of lines."""

from __future__ import annotations

from ..draft.settings import Row, Setting, Table
from .form import Block, Form
from .line import Target
from .places import Box, Place, shared_count, task_in


class Tail:
    """What the next block must know of the last one."""

    __slots__ = ("boxes", "indents", "kind", "table")

    def __init__(
        self,
        boxes: tuple[Box, ...],
        kind: str,
        indents: tuple[str, ...],
        table: Table | None = None,
    ) -> None:
        self.boxes = boxes
        self.kind = kind
        self.indents = indents  # For each count of those boxes, the prefix of a later line.
        self.table = table  # The table that it was a row of.


_OUTSIDE_BOXES = Tail((), "p", ("",))  # After such a block, its kind makes no difference.


class LayoutForm(Form):
    """A form gives the text of each kind of block, and the prefixes of items and quotations."""

    def block_text(self, place: Place, line: str, targets: list[Target]) -> str:
        """Return a paragraph, a heading, a code block, or a cell."""
        raise NotImplementedError

    def rule_text(self, place: Place) -> str:
        """Where a form has no rule, the blank line between the blocks stands for it."""
        return ""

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

    def written_line(self, block: Block) -> tuple[str, list[Target]]:
        """Return a cell's line, which may be empty, and targets that the form may change."""
        return block.line, block.targets[:]

    def written_boxes(self, boxes: tuple[Box, ...], kind: str) -> tuple[Box, ...]:
        return boxes

    def crossing(self, last: tuple[Box, ...], boxes: tuple[Box, ...], separator: str) -> str:
        """Return what goes between two blocks that share none of these boxes."""
        return separator

    def body(self, block: Block) -> str | dict[int, str]:
        """Return its text or, for a row, that of each column. It is empty if nothing is shown."""
        if block.line:
            return self.block_text(block.place, block.line, block.targets[:])
        if block.is_rule:
            return self.rule_text(block.place)
        # A cell is escaped as a whole, since a sign in one line may pair with one in the next.
        columns: dict[int, tuple[list[str], list[Target]]] = {}
        for cell in block.cells:
            line, targets = self.written_line(cell)
            if line:
                known = columns.setdefault(self.column_of(cell.place.boxes[-1].setting), ([], []))
                known[0].append(line)
                known[1].extend(targets)
        return {
            column: self.block_text(block.place, " ".join(lines), targets)
            for column, (lines, targets) in columns.items()
        }

    def joined(self, tail: Tail | None, block: Block) -> tuple[str, Tail | None]:
        place, body = block.place, block.body
        if not body:
            return "", tail
        if tail is _OUTSIDE_BOXES and not place.boxes:  # Most blocks need no prefix.
            return "\n\n" + body, tail
        if not block.cells:
            return self._laid_out(tail, place.boxes, "hr" if block.is_rule else place.kind, body)
        table, row = place.boxes[-1].setting.table, place.boxes[-1].setting.row
        assert table is not None and row is not None
        is_first = tail is None or tail.table is not table
        text = self.row_text(table, row, body, is_first)
        text, tail = self._laid_out(tail, place.boxes[:-4], "row" if is_first else "next row", text)
        return text, Tail(tail.boxes, "row", tail.indents, table)

    def closing(self, tail: Tail | None) -> str:
        return self.crossing(tail.boxes, (), "") if tail else ""

    def _laid_out(
        self, tail: Tail | None, boxes: tuple[Box, ...], kind: str, text: str
    ) -> tuple[str, Tail]:
        """Return a block's text with its prefixes, and with what parts it from the last."""
        boxes, last = self.written_boxes(boxes, kind), tail.boxes if tail else ()
        is_item = last and boxes and boxes[-1].name == "li" and boxes[-1].node is not last[-1].node
        if tail and is_item and tail.kind == kind == "" and boxes[:-1] == last[:-1]:
            shared, start = len(boxes) - 1, "\n"  # Most items follow one of the same kind.
        else:
            shared = shared_count(last, boxes)
            start = self._separator(tail, boxes, shared, kind) if tail else ""
            start = start if shared else self.crossing(last, boxes, start)
        indents = tail.indents[: shared + 1] if tail else ("",)
        start += indents[-1]
        for index in range(shared, len(boxes)):
            first = later = ""
            if boxes[index].name in ("li", "blockquote"):
                first, later = self.prefixes(boxes[index], boxes[:index])
            start += first
            indents += (indents[-1] + later,)
        if shared < len(boxes) and kind in ("", "p", "div"):  # Nothing else can follow a checkbox.
            start += task_in(boxes)
        if indents[-1] and "\n" in text:
            indent, (first, *others) = indents[-1], text.split("\n")
            blank = self.blank_line(indent)
            text = "\n".join([first, *(indent + each if each else blank for each in others)])
        return start + text, Tail(boxes, kind, indents) if boxes else _OUTSIDE_BOXES

    def _separator(self, tail: Tail, boxes: tuple[Box, ...], shared: int, kind: str) -> str:
        if kind == "next row" or (shared < len(boxes) and _is_tight(tail, boxes, shared)):
            return "\n"
        return f"\n{self.blank_line(tail.indents[shared])}\n"


def _is_tight(tail: Tail, boxes: tuple[Box, ...], shared: int) -> bool:
    """Return whether the block starts an item that needs no blank line before it."""
    name = boxes[shared].name
    if name == "li":
        return tail.kind != "p"
    starts_inner_list = name in ("ul", "ol") and shared and boxes[shared - 1].name == "li"
    if not starts_inner_list or tail.kind not in ("", "div") or len(tail.boxes) > shared:
        return False
    # In CommonMark, only a list that starts at 1 can follow a line of text directly.
    item = boxes[shared + 1].setting.item
    return not (item and item.step) or item.number == 1
