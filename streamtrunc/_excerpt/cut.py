"""Cuts, and the pieces of displayed content between which they are made."""

from __future__ import annotations

from .._engine.events import OPEN, new_node
from .._engine.stack import ROOT
from .._syntax.elements import BLOCK
from .._syntax.grammar import CDATA, DATA, PHRASE
from .._syntax.plain import phrase_tokens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._engine.events import Node
    from .._input.document import Document
    from .shape import Setting

# What lies between a piece and the one before. Line breaks are counted, in multiples of the last.
SPACE_GAP, BLOCK_GAP, LINE_GAP = 1, 2, 4


class Cut:
    """A position in the source, and the elements that are open there.

    Those are `node` and its ancestors, but for the ones at the level `floor` and above, whose tags
    are not kept. `length` is that of the displayed text before the cut.
    """

    __slots__ = ("floor", "in_cdata", "length", "node", "position", "setting")

    def __init__(
        self, position: int, node: Node, floor: int, length: int, setting: Setting | None = None
    ) -> None:
        self.position = position
        self.node = node
        self.floor = floor
        self.length = length
        self.setting = setting
        self.in_cdata = False

    def open_elements(self) -> Iterator[Node]:
        """Innermost first."""
        node = self.node
        while node.level > self.floor:
            yield node
            node = node.parent

    def end_tags(self, before: str = "") -> str:
        """What closes everything, with some markup before the tags."""
        tags, node = "]]>" + before if self.in_cdata else before, self.node
        while node.level > self.floor:
            if node.end > node.start:
                tags += f"</{node.name}>"
            node = node.parent
        return tags

    def innermost_block(self) -> Node | None:
        return next((node for node in self.open_elements() if node.flags & BLOCK), None)


NOWHERE = Cut(0, ROOT, 0, 0)


class Unit:
    """A formula or a ruby pair, which a budget does not cut. `after` follows all of it."""

    __slots__ = ("after", "block_offset", "node", "offset")

    def __init__(self, node: Node, offset: int) -> None:
        self.node = node
        self.offset = offset  # In the displayed text.
        self.after: Cut | None = None
        self.block_offset = OPEN  # Where a block in it shows that it is no formula after all.


class Piece:
    """Some displayed text as it was written, or else an image or the like, which has `after`.

    `offset` and `end` enclose it in the displayed text, and `start` is its position in the source.
    """

    __slots__ = (
        "after",
        "end",
        "floor",
        "gap",
        "kind",
        "offset",
        "parent",
        "raw",
        "setting",
        "start",
        "unit",
    )

    def __init__(
        self,
        raw: str,
        start: int,
        kind: int,
        parent: Node,
        floor: int,
        offset: int,
        end: int,
        gap: int,
        unit: Unit | None,
        setting: Setting | None,
    ) -> None:
        self.raw = raw
        self.start = start
        self.kind = kind
        self.parent = parent
        self.floor = floor
        self.offset = offset
        self.end = end
        self.gap = gap
        self.unit = unit
        self.setting = setting
        self.after: Cut | None = None

    def cut_before(self) -> Cut:
        cut = Cut(self.start, self.parent, self.floor, self.offset, self.setting)
        cut.in_cdata = self.kind == CDATA
        return cut

    def cut_at(self, length: int, document: Document) -> Cut:
        """After so much of the displayed text. It must not be a phrase."""
        position = self.start + document.raw_length(self.raw, self.kind, length - self.offset)
        cut = Cut(position, self.parent, self.floor, length, self.setting)
        cut.in_cdata = self.kind == CDATA
        return cut

    def part(self, raw: str, start: int, kind: int, parent: Node, offset: int, end: int) -> Piece:
        gap = self.gap if offset == self.offset else 0
        return Piece(
            raw, start, kind, parent, self.floor, offset, end, gap, self.unit, self.setting
        )

    def unfolded(self, length: int, document: Document) -> list[Piece]:
        """This phrase, with the element in which so much of the text ends taken apart."""
        inner, _, before, start_tags = document.find_in_phrase(self.raw, length - self.offset)
        index = start_tags[0].end(1) if start_tags else inner
        if len(start_tags) > 1 or (start_tags and start_tags[0].end() < inner):
            before -= len(document.text(self.raw[index:inner], PHRASE))
        node, offset, pieces = self.parent, self.offset, []

        def add(raw: str, index: int, kind: int, end: int | None = None) -> int:
            end = offset + len(document.text(raw, kind)) if end is None else end
            if end > offset:
                pieces.append(self.part(raw, self.start + index, kind, node, offset, end))
            return end

        offset = add(self.raw[:index], 0, PHRASE, offset + before)
        for token in phrase_tokens(self.raw, index):
            raw, slash, name, attributes = token.groups()
            offset, index = add(raw, token.start(), DATA), token.end(1)
            if node is self.parent and offset >= length:
                break
            if slash:
                node.closed_at, node = self.start + token.end(), node.parent
            else:
                node = new_node(
                    name, attributes, self.start + index, self.start + token.end(), 0, node
                )
        add(self.raw[index:], index, PHRASE, self.end)
        return pieces
