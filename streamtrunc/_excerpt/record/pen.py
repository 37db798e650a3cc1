"""The pen, with which the recorder adds kept tokens to the draft."""

from __future__ import annotations

from ..._cues.formulas import is_named_as_formula
from ..._engine.events import OPEN
from ..._engine.stack import ROOT
from ..._syntax.elements import (
    BLOCK,
    EMPTY,
    ENDED,
    FOREIGN,
    FORMATTING,
    OUTSIDE_TABLE,
    PARTS_CHILDREN,
    PARTS_WORDS,
)
from ..._syntax.grammar import DATA, WHITESPACE
from ..._text.display import EDGE
from ..draft.pieces import (
    BLOCK_GAP,
    LINE_GAP,
    NOWHERE,
    SPACE_GAP,
    Cut,
    Piece,
    Textless,
    Unbreakable,
)
from ..draft.settings import PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias

    from ..._engine.events import Node
    from ..._output.splice import Checkpoint as SpliceCheckpoint
    from ..draft.draft import Draft, Settler
    from ..options import Options
    from .idioms.doubts import Doubts

    Checkpoint: TypeAlias = tuple[SpliceCheckpoint, int, int, int]

_SHORT_PIECE = 256
# Left open at the end of a result, these would carry on into the page that embeds it.
_NEED_END_TAG = FORMATTING | ENDED | OUTSIDE_TABLE
# A form's hidden state and a sheet of icons show nothing, and may be far larger than any `size`.
_INVISIBLE_MEDIA = {"input": ("type", "hidden"), "svg": ("width", "0")}


class Pen:
    """While it is down, the source that the scanner passes is kept. Otherwise it is dropped."""

    __slots__ = (
        "_content_node",
        "_content_setting",
        "_keeps_pieces",
        "_lacks_node",
        "_options",
        "_resumed_at",
        "_rollback_point",
        "content_end",
        "doubts",
        "draft",
        "gap",
        "has_content",
        "is_down",
        "keeps_source",
        "settlers",
        "unbreakable",
    )

    def __init__(self, draft: Draft, options: Options) -> None:
        self.draft = draft
        self._options = options
        self._keeps_pieces = options.keeps_pieces
        self._resumed_at = 0  # The end of the last source that was dropped.
        self._lacks_node = False  # The draft's `latest_node` is not yet that of its `latest_end`.
        self.is_down = False
        self.keeps_source = options.needs.source
        self.has_content = False
        self.doubts: Doubts | None = None  # They wait for the next text.
        self.settlers: list[Settler] = []
        # The next piece gets these two.
        self.gap = 0
        self.unbreakable: Unbreakable | None = None
        # The place after the last kept token that is neither white space nor a start tag.
        self.content_end = 0
        self._content_node = ROOT
        self._content_setting = PLAIN
        self._rollback_point = (NOWHERE, NOWHERE)

    def content(self) -> Cut:
        """Return the cut at `content_end`."""
        if not self.content_end:
            return NOWHERE
        draft, node = self.draft, self._content_node
        return Cut(self.content_end, node, draft.floor, draft.text.end, self._content_setting)

    @property
    def starts_block(self) -> bool:
        return self.gap & BLOCK_GAP != 0

    def settle(self) -> None:
        """Call this where no more text can follow."""
        for settler in self.settlers:
            settler.settle()

    # The source

    def advance(self, position: int) -> None:
        """Keep or drop the source as far as `position`."""
        splice, needs = self.draft.splice, self._options.needs
        if not (self.is_down and self.keeps_source):
            if self.is_down and position > splice.cursor < self.draft.first_kept:
                self.draft.first_kept = splice.cursor
            splice.drop(position)
            return
        room = self.draft.document.limits.max_held - splice.size
        if position - splice.cursor > room and not needs.in_parts:
            raise self.draft.document.exceeded("max_held", splice.cursor + room)
        splice.keep(position)

    def switch(self, position: int, is_down: bool) -> None:
        self.advance(position)
        self.is_down, self._resumed_at = is_down, position

    def leave_out(self, start: int, end: int) -> None:
        self.advance(start)
        self.draft.splice.drop(end)
        self._resumed_at = end

    def catch_up(self, position: int, current: Node | None) -> None:
        """Keep what the engine has passed over in silence. `current` is the open element, if known.

        That is white space after a block's edge or, where only text matters, plain elements too.
        """
        draft = self.draft
        if self._resumed_at < position > draft.latest_end and self.is_down and self.keeps_source:
            draft.latest_end, self._lacks_node = position, True
        if self._lacks_node and current:
            draft.latest_node, self._lacks_node = current, False

    def end_input(self, position: int) -> None:
        """Hear that the input ends in an unfinished token, which starts at `position`."""
        self.catch_up(position, None)
        self._resumed_at = OPEN

    # Taking back

    def checkpoint(self) -> Checkpoint:
        draft = self.draft
        return draft.splice.checkpoint(), draft.text.end, self.gap, self.content_end

    def retract(self, checkpoint: Checkpoint, position: int) -> None:
        """Take back all since the checkpoint, which was made at `position`."""
        spliced, length, self.gap, self.content_end = checkpoint
        self.draft.splice.retract(spliced)
        self.draft.take_back(position, length)
        if self.draft.first_kept >= position:
            self.draft.first_kept = OPEN

    def forget_all(self, position: int) -> None:
        self.draft.forget_all(position)
        self.gap = self.content_end = 0
        self._resumed_at = max(position, self.draft.splice.cursor)

    def rewind_to_content(self) -> None:
        """Let the draft end after its last content, without start tags that lead to nothing."""
        draft = self.draft
        draft.latest_end, draft.latest_node = self.content_end, self._content_node

    def mark_rollback_point(self) -> None:
        """Call this before a comment, script or CDATA section, which the input may never finish."""
        self._rollback_point = (self.draft.latest(), self.content())

    def roll_back(self) -> None:
        draft, (latest, content) = self.draft, self._rollback_point
        draft.latest_end, draft.latest_node = latest.position, latest.node
        self.content_end, self._content_node = content.position, content.node
        draft.take_back(latest.position, latest.length)
        self._resumed_at, self._lacks_node = OPEN, False

    # Tokens

    def add_start(self, node: Node, is_displayed: bool) -> bool:
        """Add a start tag. Return True if white space after it would change nothing."""
        flags, draft = node.flags, self.draft
        if node.end > node.start and not flags & EMPTY:
            draft.latest_end = node.end
            draft.latest_node = node
        if flags & PARTS_WORDS and is_displayed:
            if flags & BLOCK:
                self.gap |= BLOCK_GAP
                return not draft.setting.keeps_lines
            self.gap = self.gap + LINE_GAP if node.name == "br" else self.gap | SPACE_GAP
        elif node.parent.flags & PARTS_CHILDREN and is_displayed:
            self.gap |= SPACE_GAP
        return False

    def add_end(self, node: Node, start: int, end: int, displayed: bool, is_content: bool) -> bool:
        """Add an element's end. Return True if white space after it would change nothing."""
        flags, draft = node.flags, self.draft
        if flags & PARTS_WORDS and displayed:
            self.gap |= BLOCK_GAP if flags & BLOCK else 0 if flags & EMPTY else SPACE_GAP
        elif node.parent.flags & PARTS_CHILDREN and displayed:
            self.gap |= SPACE_GAP
        if end > start or flags & EMPTY:
            draft.latest_end = end
            draft.latest_node = node.parent
            if is_content:
                self.content_end = end
                self._content_node = node.parent
                self._content_setting = draft.setting
            if not flags & OUTSIDE_TABLE:
                return self.gap != 0 and not draft.setting.keeps_lines
        elif self.keeps_source:
            self.catch_up(start, node)
            draft.splice.defer(start, node.end_tag)
            draft.last_omitted_end_tag = start
            if not flags & _NEED_END_TAG and node.name not in ("form", "noscript"):
                return False
        self.advance(start)
        draft.splice.flush()
        return False

    def add_undisplayed(self, end: int, parent: Node, is_content: bool) -> None:
        """Add a comment, or text that is not displayed, which ends at the position `end`."""
        draft = self.draft
        draft.latest_end, draft.latest_node = end, parent
        if is_content:
            self.content_end, self._content_node, self._content_setting = end, parent, draft.setting

    def add_text(self, text: str, raw: str, start: int, kind: int, parent: Node) -> bool:
        """Add displayed text. Return False if it was only white space that collapses."""
        draft, gap = self.draft, self.gap
        buffer, setting = draft.text, draft.setting
        draft.latest_end = content_end = start + len(raw)
        draft.latest_node = parent
        if raw[-1] <= " ":
            content_end = start + len(raw.rstrip(WHITESPACE))
        if content_end > start:
            self.content_end = content_end
            self._content_node = parent
            self._content_setting = setting
        if not (text > "!" or text.strip(WHITESPACE) or (text and setting.keeps_lines)):
            if not gap:
                buffer.add(text)
            return False
        buffer.add(text if not gap else (" " if gap == SPACE_GAP else EDGE) + text)
        self.gap, self.has_content = 0, True
        if not self._keeps_pieces:
            return True
        end, pieces = buffer.end, draft.pieces
        if not gap and kind == DATA and pieces:
            last = pieces[-1]
            # Joining short pieces makes tiny chunks cost no more memory than large ones.
            is_short = last.kind == DATA and 0 < start - last.start == len(last.raw) < _SHORT_PIECE
            if is_short and not (last.edit or (draft.holds and draft.holds[-1].start == start)):
                last.raw, last.end = last.raw + raw, end
                return True
        piece = Piece()
        piece.raw = raw
        piece.start = start
        piece.kind = kind
        piece.parent = parent
        piece.floor = draft.floor
        piece.setting = setting
        piece.offset = end - len(text)
        piece.end = end
        piece.gap = gap
        piece.unbreakable = self.unbreakable
        piece.after = piece.edit = None
        pieces.append(piece)
        return True

    def add_media(self, node: Node) -> None:
        """Record a closed media element, unless its text already has a piece."""
        draft = self.draft
        name, value = _INVISIBLE_MEDIA.get(node.name, ("", ""))
        is_invisible = name and draft.document.attribute(node.attributes, name) == value
        if not (is_invisible or (draft.pieces and draft.pieces[-1].start >= node.start)):
            self.add_textless(node)

    def add_textless(self, node: Node) -> None:
        """Record a closed element that shows something, but has no text."""
        draft, gap = self.draft, self.gap
        if gap:
            draft.text.add(" " if gap == SPACE_GAP else EDGE)
        self.gap = 0
        if self._keeps_pieces:
            self._add_piece(node, node.parent, gap).after = draft.latest()

    def add_blank(self, node: Node) -> None:
        """Record a rule or an empty cell. The next piece still gets the gap."""
        self._add_piece(node, node, self.gap & BLOCK_GAP)

    def _add_piece(self, node: Node, parent: Node, gap: int) -> Textless:
        draft, end = self.draft, self.draft.text.end
        piece = Textless()
        piece.raw, piece.start, piece.kind, piece.parent = "", node.start, DATA, parent
        piece.floor, piece.setting, piece.offset, piece.end = draft.floor, draft.setting, end, end
        piece.gap, piece.unbreakable, piece.after, piece.edit = gap, self.unbreakable, None, None
        piece.element = node
        draft.pieces.append(piece)
        return piece

    def add_break(self) -> None:
        """Make a new part start here, unless no content has come since the last break."""
        pieces, breaks = self.draft.pieces, self.draft.breaks
        if pieces and not (breaks and breaks[-1].position > pieces[-1].start):
            breaks.append(self.content())

    # Formulas and ruby

    def open_unbreakable(self, node: Node) -> None:
        """Start one at a formula or ruby, or give one up where a block opens inside it."""
        length = self.draft.text.end
        if self.unbreakable is None:
            if node.name in ("ruby", "math") or is_named_as_formula(node, self.draft.document):
                self.unbreakable = Unbreakable(node, length)
        elif node.flags & (BLOCK | FOREIGN) == BLOCK and self.unbreakable.node.name != "math":
            self.unbreakable.block_offset, self.unbreakable = length, None

    def close_unbreakable(self, unbreakable: Unbreakable, node: Node) -> None:
        """End it with its element. In ruby, each reading ends one and starts the next."""
        draft = self.draft
        is_reading = node.name in ("rt", "rp") and node.parent is unbreakable.node
        if node is unbreakable.node or is_reading:
            last = draft.pieces[-1].unbreakable if draft.pieces else None
            # A CDATA section that never ends leaves no place to cut after it.
            if last is not None and last.node is unbreakable.node and draft.latest_end:
                last.after = draft.latest()
            self.unbreakable = Unbreakable(unbreakable.node, draft.text.end) if is_reading else None
