"""Pieces of displayed content, and the cuts that are made in and between them.

A *position* indexes the source. An *offset* or a *length* indexes the draft's displayed text. A
*phrase* is a piece that holds a run of text with simple inline elements, which the engine reports
as one event. It is split only where a cut falls inside it.
"""

from __future__ import annotations

from operator import attrgetter

from ..._engine.events import OPEN, new_node
from ..._engine.stack import ROOT
from ..._syntax.elements import FOREIGN
from ..._syntax.grammar import CDATA, DATA, PHRASE
from ..._syntax.plain import phrase_tokens
from .settings import PLAIN, Setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Final

    from ..._engine.events import Node
    from ..._input.document import Document
    from .edits import Edit

# A piece's gap says what parts it from the piece before.
SPACE_GAP: Final = 1
BLOCK_GAP: Final = 2  # A block's edge.
LINE_GAP: Final = 4  # `gap // LINE_GAP` is the number of `<br>`.

# Keys for a bisection of pieces: by where they end in the text, and where they start in the source.
by_end = attrgetter("end")
by_start = attrgetter("start")


class Cut:
    """A position in the source, the `length` of the text before it, and what is open there.

    The open elements are `node` and its ancestors below the level `floor`. The tags of those at
    that level and above, such as `body`, are not kept.
    """

    __slots__ = ("floor", "in_cdata", "length", "node", "position", "setting")

    def __init__(
        self, position: int, node: Node, floor: int, length: int, setting: Setting = PLAIN
    ) -> None:
        self.position = position
        self.node = node
        self.floor = floor
        self.length = length
        self.setting = setting
        self.in_cdata = False

    def open_elements(self) -> Iterator[Node]:
        """Yield the open elements, innermost first."""
        node = self.node
        while node.level > self.floor:
            yield node
            node = node.parent

    def unclosed(self) -> Cut:
        """Return this cut with nothing to close. No later cut can give a shorter result."""
        return Cut(self.position, ROOT, 0, self.length)


NOWHERE: Final = Cut(0, ROOT, 0, 0)  # The cut before everything.


class Unbreakable:
    """A formula, or a ruby base with its reading, which a budget keeps whole if it can."""

    __slots__ = ("after", "block_offset", "node", "offset")

    def __init__(self, node: Node, offset: int) -> None:
        self.node = node
        self.offset = offset
        self.after: Cut | None = None  # The cut after all of it, once it has ended.
        # A block inside shows that a class such as "math" named a section, not a formula.
        self.block_offset = OPEN


class Piece:
    """Some displayed text, with its source `raw`, or else an image or the like.

    It lies from `offset` to `end` in the text, and at the position `start` in the source. Only an
    image or the like has `after`, the cut that follows it. A piece of the kind `PHRASE` has whole
    inline elements in its source.
    """

    __slots__ = (
        "after",
        "edit",
        "end",
        "floor",
        "gap",
        "kind",
        "offset",
        "parent",
        "raw",
        "setting",
        "start",
        "unbreakable",
    )

    # There is no `__init__`, since calling one would take as long again as filling these in.
    raw: str
    start: int
    kind: int
    parent: Node
    floor: int
    offset: int
    end: int
    gap: int
    unbreakable: Unbreakable | None
    setting: Setting
    after: Cut | None
    edit: Edit | None

    def reach(self) -> tuple[int, int]:
        """Return the offsets of the text that it accounts for, which a stand-in may widen."""
        stand_in = self.edit and self.edit.stand_in
        return (stand_in and stand_in.reach) or (self.offset, self.end)

    def copy(self) -> Piece:
        new = self.part(self.raw, self.start, self.kind, self.parent, self.offset, self.end)
        new.after = self.after
        return new

    def cut_before(self) -> Cut:
        cut = Cut(self.start, self.parent, self.floor, self.offset, self.setting)
        cut.in_cdata = self.kind == CDATA and self.parent.flags & FOREIGN != 0
        return cut

    def cut_at(self, length: int, document: Document) -> Cut:
        """Return the cut after `length` characters of the text. The piece must be no phrase."""
        position = self.start + document.raw_length(self.raw, self.kind, length - self.offset)
        cut = Cut(position, self.parent, self.floor, length, self.setting)
        cut.in_cdata = self.kind == CDATA and self.parent.flags & FOREIGN != 0
        return cut

    def part(self, raw: str, start: int, kind: int, parent: Node, offset: int, end: int) -> Piece:
        """Return a piece for a stretch of this one. Only the first stretch has the gap."""
        part = type(self)()
        part.raw, part.start, part.kind, part.parent = raw, start, kind, parent
        part.offset, part.end, part.gap = offset, end, self.gap if offset == self.offset else 0
        part.floor, part.unbreakable, part.setting = self.floor, self.unbreakable, self.setting
        part.after, part.edit = None, self.edit
        return part

    def split_phrase(self, length: int, document: Document) -> list[Piece]:
        """Return this phrase as several pieces, so that the one that holds `length` is plain text.

        Only the inline element around that place is taken apart. The rest stay phrases.
        """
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


class Textless(Piece):
    """A piece for an `element` with no text. A rule or an empty cell is blank, with no `after`."""

    __slots__ = ("element",)

    element: Node

    def copy(self) -> Piece:
        new = super().copy()
        assert isinstance(new, Textless)
        new.element = self.element
        return new
