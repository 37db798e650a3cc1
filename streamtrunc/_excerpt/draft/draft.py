"""The draft: the kept markup, its displayed text, and the pieces that tie the two together."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from ..._base.patterns import lazy_pattern
from ..._engine.events import OPEN
from ..._engine.stack import ROOT
from ..._input.buffer import Buffer
from ..._output.splice import Splice
from ..._syntax.grammar import DATA, PHRASE, WHITESPACE
from .landmarks import Headings, Landmark
from .pieces import NOWHERE, Cut, Piece, by_end, by_start
from .settings import PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._base.errors import EncodingError
    from ..._engine.events import Node
    from ..._input.document import Document

_BODY_LEVEL = 2
_FEW_PIECES = 64
_LOOK_BACK = 256  # Idioms may read so much of the text before their element.
_LONGEST_REFERENCE = 33
_has_tag_end_or_return = lazy_pattern("[>\r]").search


class Hold:
    """From here on, what is recorded may yet change, and so must not be cut or written."""

    __slots__ = ("offset", "start")

    def __init__(self, start: int, offset: int) -> None:
        self.start = start
        self.offset = offset


class Settler:
    """Something that holds a draft until more text comes."""

    def settle(self) -> None:
        """Decide now, since no more text can follow."""


class Draft:
    """The recorder fills it. Only its own methods split its pieces or take any away.

    Splitting a piece changes no result, and so a question about a cut may do it.
    """

    def __init__(self, document: Document, base_url: str | None) -> None:
        self.document = document
        self.first_cut = NOWHERE  # Where a stretch starts, with what is open there.
        self.splice = Splice()
        self.text = Buffer()
        self.pieces: list[Piece] = []
        self.headings = Headings()
        self.floor = _BODY_LEVEL  # Only the tags of elements that are nested deeper are kept.
        self.top = _BODY_LEVEL  # The level of the element whose children are the blocks.
        self.setting = PLAIN
        self.base_url = base_url  # It follows a `<base>` that comes before the content.
        self.headline: tuple[Node, str] | None = None  # With `main_content`: its element and text.
        self.headline_id = ""
        self.own_headline: Landmark | None = None  # The headline, once the content has had it.
        self.holds: list[Hold] = []  # The earliest is first.
        # The place after the last kept token. It is not a `Cut`, since it moves at every token.
        self.latest_end = 0
        self.latest_node = ROOT
        self.first_kept = OPEN  # The position of the first source that is kept, copied or not.
        self.last_shown = -1  # The position of the last displayed content, kept or not.
        self.last_omitted_end_tag = -1  # Its position.
        self.growth = 0  # How much longer edits to its tags have made the markup.
        self.bad_bytes: EncodingError | None = None  # To raise if a result shows them.

        # What ended the recording, if anything did.
        self.end: Cut | None = None  # A marker, or the last of `blocks`.
        self.excess: int | None = None  # The index of the first text that is over a budget.
        # After the last whole block. None where the whole top level is kept.
        self.blocks_end: Cut | None = None

        self.breaks: list[Cut] = []  # Where a new part must start.
        self.paragraph_ends: dict[Node, int] = {}  # A slot of the splice for `read_more` in each.
        self._start_tags: dict[Node, str] = {}  # Of open elements whose source is forgotten.

    def latest(self) -> Cut:
        if not self.latest_end:
            return NOWHERE
        return Cut(self.latest_end, self.latest_node, self.floor, self.text.end, self.setting)

    def enter_wrapper(self) -> None:
        """Its children are now the blocks, and its tags are not kept."""
        self.floor = self.top = self.top + 1

    def last_cut(self) -> Cut:
        """Return the end of what is kept, where no budget has run out."""
        return self.end or self.blocks_end or self.latest()

    def is_truncated(self) -> bool:
        """Return whether displayed content was seen after the end."""
        if self.excess is not None:
            return True
        cut = self.end or self.blocks_end or NOWHERE
        return (self.end is not None or cut.position > 0) and self.last_shown >= cut.position

    def is_blank(self, piece: Piece) -> bool:
        if piece.after or "A" <= piece.raw < "{":  # Most pieces start with a letter.
            return False
        return not self.text.read(piece.offset, piece.end).strip()

    def trimmed_length(self, piece: Piece) -> int:
        """Return where the piece ends in the text, without its last white space."""
        return piece.offset + len(self.text.read(piece.offset, piece.end).rstrip())

    def end_of(self, piece: Piece) -> Cut:
        """Return the cut after a piece that is not blank, without its last white space."""
        if piece.after:
            return piece.after
        length, raw = self.trimmed_length(piece), piece.raw.rstrip(WHITESPACE)
        ends_as_written = piece.end - length == len(piece.raw) - len(raw) and raw[-1:] != ">"
        if ends_as_written and piece.kind in (DATA, PHRASE):
            return Cut(piece.start + len(raw), piece.parent, piece.floor, length, piece.setting)
        return self.cut_at(length)[0]

    def cut_at(self, length: int) -> tuple[Cut, Piece]:
        """Return the cut after `length` characters, and the piece that has the last of them."""
        piece = self.pieces[bisect_left(self.pieces, length, key=by_end)]
        if piece.kind == PHRASE:
            # A phrase need not be split where what follows the cut reads just as it is written.
            tail = piece.raw[-(piece.end - length) - 1 :]
            is_literal = tail.isascii() and "&" not in piece.raw[-len(tail) - _LONGEST_REFERENCE :]
            if is_literal and not _has_tag_end_or_return(tail):
                position = piece.start + len(piece.raw) - len(tail) + 1
                return Cut(position, piece.parent, piece.floor, length, piece.setting), piece
            piece = self.pieces[self.split_phrase_at(length)]
        return piece.cut_at(length, self.document), piece

    def index_from(self, position: int) -> int:
        """Return the index of the first piece that starts at `position` or later."""
        return bisect_left(self.pieces, position, key=by_start)

    def heading_offsets(self) -> list[int]:
        """Return where each known heading starts in the text."""
        indexes = (self.index_from(heading.node.start) for heading in self.headings.known)
        return [self.pieces[index].offset for index in indexes if index < len(self.pieces)]

    def settled_count(self) -> int:
        """Return how many of the pieces are final, and so may be cut and written."""
        return self.index_from(self.holds[0].start) if self.holds else len(self.pieces)

    def hold(self, start: int) -> Hold:
        self.holds.append(hold := Hold(start, self.text.end))
        return hold

    def hold_again(self, hold: Hold) -> Hold:
        """Make a hold last until it has been released once more."""
        self.holds.insert(self.holds.index(hold), hold)
        return hold

    def release(self, hold: Hold) -> None:
        self.holds.remove(hold)

    def split_text_at(self, length: int) -> int:
        """Split any piece that spans this offset, and return the index of the first one after."""
        index = bisect_right(self.pieces, length, key=by_end)
        if index < len(self.pieces) and self.pieces[index].offset < length:
            self.split_at(self.cut_at(length)[0].position)
            index = bisect_right(self.pieces, length, key=by_end)
        return index

    def split_phrase_at(self, length: int) -> int:
        """Make the piece that holds character number `length` plain text, and return its index."""
        index = bisect_left(self.pieces, length, key=by_end)
        if self.pieces[index].kind != PHRASE:
            return index
        self.pieces[index : index + 1] = self.pieces[index].split_phrase(length, self.document)
        return bisect_left(self.pieces, length, index, key=by_end)

    def split_at(self, position: int) -> int:
        """Split any piece that spans `position`, and return the index of the first piece after."""
        pieces, index = self.pieces, self.index_from(position)
        if not index or position >= (piece := pieces[index - 1]).start + len(piece.raw):
            return index
        before, after = piece.raw[: position - piece.start], piece.raw[position - piece.start :]
        middle = piece.offset + len(self.document.text(before, piece.kind))
        if piece.kind != PHRASE:
            pieces[index - 1 : index] = (
                piece.part(before, piece.start, piece.kind, piece.parent, piece.offset, middle),
                piece.part(after, position, piece.kind, piece.parent, middle, piece.end),
            )
            return index
        if middle >= piece.end:
            return index
        index = self.split_phrase_at(middle + 1)
        return index if pieces[index].start >= position else self.split_at(position)

    def source(self, start: int, end: int) -> str:
        """Return the kept markup between two positions, with U+FFFD for any bad bytes."""
        return self.splice.render(start, end, "", "", self.document.lenient_markup)

    def start_tag(self, node: Node) -> str:
        """Return an element's start tag as it was kept, with any edits."""
        tag = self._start_tags.get(node)
        return self.source(node.start, node.end) if tag is None else tag

    def take_back(self, position: int, length: int) -> None:
        """Remove the pieces from a position on, and the text past `length`."""
        del self.pieces[self.index_from(position) :]
        if length >= self.text.start:
            self.text.truncate(length)

    def keep_first(self, count: int) -> None:
        del self.pieces[count:]

    def forget_pieces(self, count: int) -> None:
        del self.pieces[:count]

    def forget_text(self, length: int) -> None:
        self.text.forget(length - _LOOK_BACK)

    def forget_before(self, cut: Cut, overlap_start: Cut) -> None:
        """Free the pieces before a cut, and the source and text before `overlap_start`."""
        if overlap_start.node.level > overlap_start.floor:
            self._start_tags = self._tags_open_at(overlap_start)
        self.forget_pieces(self.index_from(cut.position))
        self.splice.forget(overlap_start.position)
        self.forget_text(overlap_start.length)
        self.headings.forget_before(cut.position)
        self.growth = 0

    def forget_settled(self) -> None:
        """Free all that is settled but the last few pieces, for a caller that writes none."""
        if (count := self.settled_count() - _FEW_PIECES) > 0:
            self.forget_pieces(count)
            self.forget_text(self.pieces[0].offset)
        self.headings.forget_before(OPEN)

    def forget_all(self, position: int) -> None:
        """Free all that is recorded, but for the heading that is in force at `position`."""
        self.first_kept = OPEN
        self.pieces.clear()
        self.breaks.clear()
        self.paragraph_ends.clear()
        self.splice.retract(Splice().checkpoint())
        self.text = Buffer()
        self.headings.forget_before(position)
        self.latest_end, self.last_shown, self.growth, self.bad_bytes = 0, -1, 0, None

    def start_at(self, position: int, parent: Node, start_tags: dict[Node, str]) -> None:
        """Start afresh inside `parent`. `start_tags` are those of the elements to be reopened."""
        self.forget_all(position)
        self._start_tags = start_tags
        self.first_cut = Cut(position, parent, self.floor, 0, self.setting)

    def copy(self, start: Cut, end: Cut) -> Draft:
        """Return a draft of its own for the stretch between two cuts."""
        copy = Draft(self.document, self.base_url)
        pieces = self.pieces[self.index_from(start.position) : self.index_from(end.position)]
        copy.pieces = [piece.copy() for piece in pieces]
        copy.text = Buffer(self.text.read(start.length, pieces[-1].end), start.length)
        copy.splice = self.splice.copy(start.position, end.position)
        copy._start_tags = self._tags_open_at(start)
        return copy

    def _tags_open_at(self, cut: Cut) -> dict[Node, str]:
        return {node: self.start_tag(node) for node in cut.open_elements()}

    def refuse_bad_bytes(self, result: str) -> None:
        """Raise if a result made of the displayed text shows bytes that could not be decoded."""
        if self.bad_bytes is not None and "\ufffd" in result:
            raise self.bad_bytes
