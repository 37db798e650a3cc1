"""What has been kept so far: its markup, its displayed text, and the places to cut it."""

from __future__ import annotations

import re
from bisect import bisect_left
from operator import attrgetter

from .._engine.stack import ROOT
from .._input.buffer import Buffer
from .._output.splice import Splice
from .._syntax.elements import BLOCK, EMPTY, ENDED, FOREIGN, FORMATTING, OUTSIDE_TABLE, PARTS_WORDS
from .._syntax.grammar import DATA, PHRASE, WHITESPACE
from .._text.budget import measure
from .._text.display import EDGE
from .cut import BLOCK_GAP, LINE_GAP, NOWHERE, SPACE_GAP, Cut, Piece, Unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias

    from .._engine.events import Node
    from .._input.document import Document
    from .._output.splice import Checkpoint as SpliceCheckpoint
    from .options import Options
    from .shape import Setting

    Checkpoint: TypeAlias = tuple[SpliceCheckpoint, int, int, int]

_BODY_LEVEL = 2
_SHORT = 256
# Closed only by implication, these would affect what follows in the host page.
_NEED_END_TAG = FORMATTING | ENDED | OUTSIDE_TABLE
_INVISIBLE = {"input": ("type", "hidden"), "svg": ("width", "0")}
_has_markup = re.compile("[>\r]").search
by_end = attrgetter("end")
by_start = attrgetter("start")


class Draft:
    """Two places follow the kept tokens, as plain fields since most never become a `Cut`.

    `latest` is after the last token. `content` is after the last but white space and start tags.
    """

    __slots__ = (
        "_options",
        "added",
        "content_end",
        "content_node",
        "content_setting",
        "document",
        "floor",
        "gap",
        "implied_at",
        "keeping",
        "latest_end",
        "latest_node",
        "pieces",
        "setting",
        "splice",
        "text",
        "unit",
    )

    def __init__(self, options: Options, document: Document) -> None:
        self._options = options
        self.document = document
        self.splice = Splice()
        self.keeping = False  # What becomes of the source between the cursor and the scanner.
        self.added = 0  # How much longer the edits to tags have made the markup.
        self.implied_at = -1  # Where the source last left out an end tag.
        self.floor = _BODY_LEVEL  # The level whose children are the top level.
        self.text = Buffer()
        self.pieces: list[Piece] = []
        # What the next piece gets.
        self.gap = 0
        self.unit: Unit | None = None
        self.setting: Setting | None = None
        self.latest_end = self.content_end = 0
        self.latest_node = self.content_node = ROOT
        self.content_setting: Setting | None = None

    # The source

    def advance(self, position: int) -> None:
        splice = self.splice
        if not (self.keeping and self._options.keeps_markup):
            splice.drop(position)
            return
        room = self.document.limits.max_held - splice.size
        if position - splice.cursor > room and not self._options.in_parts:
            raise self.document.exceeded("max_held", splice.cursor + room)
        splice.keep(position)

    def switch(self, position: int, keeping: bool) -> None:
        self.advance(position)
        self.keeping = keeping

    def leave_out(self, start: int, end: int) -> None:
        self.advance(start)
        self.splice.drop(end)

    def checkpoint(self) -> Checkpoint:
        return self.splice.checkpoint(), self.text.end, self.gap, self.content_end

    def retract(self, checkpoint: Checkpoint, position: int) -> None:
        """Take back all since the checkpoint, which was made at `position`."""
        spliced, length, self.gap, self.content_end = checkpoint
        self.splice.retract(spliced)
        self.text.truncate(length)
        del self.pieces[bisect_left(self.pieces, position, key=by_start) :]

    def restart(self) -> None:
        self.retract((Splice().checkpoint(), 0, 0, 0), 0)
        self.latest_end = 0

    # Tokens

    def add_gap(self, node: Node) -> None:
        if node.flags & BLOCK:
            self.gap |= BLOCK_GAP
        elif node.name == "br":
            self.gap += LINE_GAP
        else:
            self.gap |= SPACE_GAP

    def add_end(self, node: Node, start: int, end: int, displayed: bool, is_content: bool) -> None:
        flags = node.flags
        if displayed and flags & PARTS_WORDS:
            self.gap |= BLOCK_GAP if flags & BLOCK else 0 if flags & EMPTY else SPACE_GAP
        if end > start or flags & EMPTY:
            self.latest_end, self.latest_node = end, node.parent
            if is_content:
                self.content_end, self.content_node = end, node.parent
                self.content_setting = self.setting
            if not flags & OUTSIDE_TABLE:
                return
        else:
            self.splice.defer(start, node.end_tag)
            self.implied_at = start
            if not flags & _NEED_END_TAG and node.name not in ("form", "noscript"):
                return
        self.advance(start)
        self.splice.flush()

    def pass_token(self, end: int, node: Node, is_content: bool) -> None:
        self.latest_end, self.latest_node = end, node
        if is_content:
            self.content_end, self.content_node, self.content_setting = end, node, self.setting

    def add_text(self, text: str, raw: str, start: int, kind: int, parent: Node) -> bool:
        """Returns whether there is more to it than white space."""
        self.latest_end, self.latest_node = start + len(raw), parent
        if length := len(raw.rstrip(WHITESPACE)):
            self.content_end, self.content_node = start + length, parent
            self.content_setting = self.setting
        gap, buffer = self.gap, self.text
        if not (length and text.strip(WHITESPACE)) and not (
            text and self.setting and self.setting.pre
        ):
            if not gap:
                buffer.add(text)
            return False
        buffer.add(text if not gap else (" " if gap == SPACE_GAP else EDGE) + text)
        self.gap = 0
        if self._options.keeps_pieces:
            end = buffer.end
            last = self.pieces[-1] if self.pieces and not gap else None
            # So that tiny chunks cost no more than large ones.
            if (
                last
                and kind == last.kind == DATA
                and 0 < start - last.start == len(last.raw) < _SHORT
            ):
                last.raw, last.end = last.raw + raw, end
                return True
            self.pieces.append(
                Piece(
                    raw, start, kind, parent, self.floor, end - len(text), end, gap, self.unit,
                    self.setting,
                )
            )  # fmt: skip
        return True

    def add_media(self, node: Node) -> None:
        """When it has ended. One that shows text is known by that."""
        if (self.pieces and self.pieces[-1].start >= node.start) or self._takes_no_room(node):
            return
        if self.gap:
            self.text.add(" " if self.gap == SPACE_GAP else EDGE)
        length = self.text.end
        piece = Piece(
            "", node.start, DATA, node.parent, self.floor, length, length, self.gap, self.unit,
            self.setting,
        )  # fmt: skip
        piece.after, self.gap = self.latest(), 0
        self.pieces.append(piece)

    def _takes_no_room(self, node: Node) -> bool:
        """A form's state, or a sheet of icons: either may be far larger than any `size`."""
        name, value = _INVISIBLE.get(node.name, ("", ""))
        return bool(name) and self.document.attribute(node.attributes, name) == value

    def open_unit(self, node: Node) -> None:
        """Note whether this element starts a formula or ruby, or shows that one is none."""
        if self.unit is None:
            classes = self.document.classes(node.attributes)
            is_formula = node.name in ("span", "div") and ("math" in classes or "katex" in classes)
            if is_formula or node.name in ("ruby", "math"):
                self.unit = Unit(node, self.text.end)
        elif node.flags & (BLOCK | FOREIGN) == BLOCK and self.unit.node.name != "math":
            self.unit.block_offset, self.unit = self.text.end, None

    def close_unit(self, unit: Unit, node: Node) -> None:
        is_reading = node.name in ("rt", "rp") and node.parent is unit.node
        if node is unit.node or is_reading:
            last = self.pieces[-1].unit if self.pieces else None
            if last is not None and last.node is unit.node:
                last.after = self.latest()
            self.unit = Unit(unit.node, self.text.end) if is_reading else None

    # Cuts

    def latest(self) -> Cut:
        if not self.latest_end:
            return NOWHERE
        return Cut(self.latest_end, self.latest_node, self.floor, self.text.end, self.setting)

    def content(self) -> Cut:
        if not self.content_end:
            return NOWHERE
        node, setting = self.content_node, self.content_setting
        return Cut(self.content_end, node, self.floor, self.text.end, setting)

    def go_back(self, latest: Cut, content: Cut) -> None:
        self.latest_end, self.latest_node = latest.position, latest.node
        self.content_end, self.content_node = content.position, content.node
        if self.pieces and self.pieces[-1].start >= latest.position:
            del self.pieces[bisect_left(self.pieces, latest.position, key=by_start) :]
        if latest.length >= self.text.start:
            self.text.truncate(latest.length)

    def reach(self, length: int) -> int:
        """A position as far as which the source must be kept, to cut within so much text."""
        if self.latest_end <= self.document.limits.max_held or length >= self.text.end:
            return self.latest_end
        return self.pieces[self.index_at(length + 1)].cut_at(length, self.document).position

    def is_blank(self, piece: Piece) -> bool:
        if piece.after or "A" <= piece.raw < "{":  # Most start with a letter.
            return False
        return not self.text.read(piece.offset, piece.end).strip()

    def end_of(self, piece: Piece) -> Cut:
        """After the last character but white space, of a piece that is not blank."""
        if piece.after:
            return piece.after
        text, raw = self.text.read(piece.offset, piece.end), piece.raw.rstrip(WHITESPACE)
        length = piece.offset + len(text.rstrip())
        ends_as_written = piece.end - length == len(piece.raw) - len(raw) and raw[-1:] != ">"
        if ends_as_written and piece.kind in (DATA, PHRASE):
            return Cut(piece.start + len(raw), piece.parent, piece.floor, length, piece.setting)
        return self.cut_at(length)[0]

    def cut_at(self, length: int) -> tuple[Cut, Piece]:
        """After so much of the text, and the piece that has its last character."""
        piece = self.pieces[bisect_left(self.pieces, length, key=by_end)]
        if piece.kind == PHRASE:
            # Near its end, a phrase is most often bare text that reads as it is written.
            tail = piece.raw[-(piece.end - length) - 1 :]
            if tail.isascii() and not _has_markup(tail) and "&" not in piece.raw[-len(tail) - 33 :]:
                position = piece.start + len(piece.raw) - len(tail) + 1
                return Cut(position, piece.parent, piece.floor, length, piece.setting), piece
            piece = self.pieces[self.index_at(length)]
        return piece.cut_at(length, self.document), piece

    def size(self, unit: str) -> int:
        """The least that a result with all the content so far could measure."""
        if not self._options.keeps_markup:
            text = self.text.read(0, self.text.end)
            return len(text) - sum(map(text.count, WHITESPACE + "\xa0\0"))
        if self.is_blank(self.pieces[-1]):
            return 0
        self.advance(self.latest_end)
        end = self.end_of(self.pieces[-1]).position
        return measure(self.splice.render(0, end, "", "", self.document.lenient_markup), unit)

    def index_at(self, length: int) -> int:
        """Of the piece in which so much of the text ends. That piece is then no phrase."""
        index = bisect_left(self.pieces, length, key=by_end)
        if self.pieces[index].kind != PHRASE:
            return index
        self.pieces[index : index + 1] = self.pieces[index].unfolded(length, self.document)
        return bisect_left(self.pieces, length, index, key=by_end)
