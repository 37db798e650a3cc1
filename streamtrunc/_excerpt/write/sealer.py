"""Groups a draft's pieces into blocks, and seals each as soon as it is whole."""

from __future__ import annotations

from bisect import bisect_left

from ..._base.patterns import lazy_pattern
from ..._engine.events import OPEN, Node
from ..._syntax.elements import HEADINGS, OVERRIDDEN
from ..._syntax.grammar import PHRASE, WHITESPACE
from ..._text.display import is_visible, squeeze
from ..draft.draft import Draft
from ..draft.edits import DECORATION, Edit, Embed, Formula, StandIn
from ..draft.pieces import BLOCK_GAP, LINE_GAP, Piece, Textless, by_start
from ..draft.span import BEGINNING, Span, Start
from .fitting import Fitting
from .form import Block, Rule, TableRow
from .line import (
    ATOM,
    BREAK,
    CODE,
    DEL,
    EM,
    LINK,
    STRONG,
    Image,
    Link,
    Target,
    has_control,
    without_controls,
)
from .line_builder import LineBuilder
from .places import NO_PLACE, Place, Places
from .room import cuts_address_short

_has_mark = lazy_pattern("<(?!/|span)").search


class Sealer:
    """Fills `blocks`. Only the block and the row *in hand* can still change.

    `edges` has the places where a new sealer could start and make the same blocks: for the
    position of each, the number of blocks before it.
    """

    _last: Piece  # The piece before the one in hand.

    def __init__(self, draft: Draft, places: Places, fitting: Fitting, start: Start) -> None:
        self._draft, self._places, self._fitting, self._start = draft, places, fitting, start
        self.blocks: list[Block] = []
        self.edges: dict[int, int] = {}
        self._line = LineBuilder(draft.document, places)
        self._place = NO_PLACE
        self._block_start = 0
        self._cells: list[Block] = []
        self._stand_in: StandIn | None = None  # The last that was written.
        self._link: Node | None = None  # The element of the link around the last piece.

    @property
    def has_text_in_hand(self) -> bool:
        return bool("".join(self._line.parts).strip())

    def add(self, pieces: list[Piece], position: int = OPEN, length: int = OPEN) -> None:
        """Take the next pieces, as far as a position in the source and a length of text."""
        if position < OPEN:
            pieces = _clipped(self._draft, pieces, position, length)
        if not pieces:
            return
        base = pieces[0].offset
        text = self._draft.text.read(base, min(pieces[-1].end, length))
        has_controls = has_control(text)
        self._places.serve(self._start)  # A very long tag is not reopened in a later part.
        line, is_ordinary = self._line, not (has_controls or self._start.is_bare)
        for piece in pieces:
            if piece.edit and self._is_already_written(piece.edit):
                self._last = piece
                continue
            place = self._enter(piece)
            is_prose = not (place.block or piece.edit or piece.setting.keeps_lines)
            if not (is_ordinary and is_prose and place.marks is line.marks and piece.raw):
                own = text[piece.offset - base : piece.end - base]
                self._add_any(piece, place, own, has_controls)
            elif piece.kind == PHRASE:
                line.add_phrase(piece.raw, False, place.marks, False)
            else:
                line.parts.append(text[piece.offset - base : piece.end - base])
        if line.parts:
            self._draft.document.check_held(self._block_start, pieces[-1].start)

    def seal_before(self, piece: Piece) -> None:
        """Seal what is in hand, unless this piece, which follows a block's edge, continues it."""
        block = self._place.block
        if (block and block.closed_at > piece.start) or (
            piece.edit and self._is_already_written(piece.edit)
        ):
            return
        if self._line.parts:
            self._seal_line()
        if self._cells and self._cells[0].place.boxes[-2].node.closed_at <= piece.start:
            self._seal_row()
        # A link around many blocks is written only so often, so it joins them into one stretch.
        if not (self._cells or (self._link and self._link is piece.setting.link)):
            self.edges[piece.start] = len(self.blocks)

    def _is_already_written(self, edit: Edit) -> bool:
        """Return whether the edit is a stand-in that an earlier piece has written."""
        return edit.stand_in is self._stand_in is not None

    def seal_all(self) -> list[Block]:
        if self._line.parts:
            self._seal_line()
        if self._cells:
            self._seal_row()
        return self.blocks

    # The end of a span

    def add_ending(self, span: Span) -> None:
        """Add the span's ellipsis to the block in hand."""
        line = self._line
        link = next((mark for mark in line.marks if isinstance(mark, Link)), None)
        if link and link is line.targets[-1]:
            before, _, text = "".join(line.parts).rpartition(LINK)
            if cuts_address_short(self._draft, span, text, link.url):
                line.parts[:] = before, text
                line.marks = tuple(mark for mark in line.marks if mark is not link)
                line.targets.pop()
        if span.ellipsis and (text := "".join(line.parts)).strip():
            # Control characters that were left out may have had white space before them.
            line.parts[:] = text.rstrip(WHITESPACE + "\0"), without_controls(span.ellipsis)

    def add_read_more(self, draft: Draft, places: Places, fitting: Fitting) -> None:
        """Another draft ends the last paragraph, outside any marks, or else follows everything."""
        line, place = self._line, self._place
        line.switch(())
        if place.block or (place.kind != "p" and (place.kind or place.boxes)):
            self._seal_line()
        elif line.parts:
            line.parts.append(" ")
        self._draft, self._places, self._fitting, self._start = draft, places, fitting, BEGINNING
        line.document, line.places = draft.document, places
        self.add(draft.pieces)

    # One piece

    def _enter(self, piece: Piece) -> Place:
        """Begin the piece's block, or add what parts it from the last piece. Return its place."""
        line = self._line
        if piece.gap & BLOCK_GAP:
            self.seal_before(piece)
        place = NO_PLACE if self._start.is_bare else self._places.of(piece)
        if line.parts and place.block is not self._place.block:
            self._seal_line()
        if not line.parts:
            self._place, self._block_start = place, piece.start
        else:
            if line.marks and piece.parent is not self._last.parent:
                line.switch(self._places.marks_shared(self._last.parent, piece))
            self._add_gap(piece, place)
        self._last, self._link = piece, piece.setting.link
        return place

    def _add_gap(self, piece: Piece, place: Place) -> None:
        parts, gap, last = self._line.parts, piece.gap, self._last
        if place.kind == "pre":
            self._add_gap_in_code(piece, place)
        elif gap >= BLOCK_GAP:
            parts.append(BREAK if gap & BLOCK_GAP else BREAK * (gap // LINE_GAP))
        elif piece.offset > last.end and (gap or piece.reach()[0] > last.reach()[1]):
            parts.append(" ")
        self._line.may_be_untidy = True

    def _add_gap_in_code(self, piece: Piece, place: Place) -> None:
        parts, gap, last = self._line.parts, piece.gap, self._last
        line_ends = gap // LINE_GAP
        if gap & BLOCK_GAP and not parts[-1].rstrip(" \t").endswith("\n"):
            line_ends = line_ends or 1
        elif gap & BLOCK_GAP and place.block and place.block.flags & OVERRIDDEN:
            parts[-1] = parts[-1].rstrip(" \t")  # These only indent the page's markup.
        if line_ends:
            parts[-1] = parts[-1] if last.setting.keeps_lines else parts[-1].rstrip(" ")
            parts.append("\n" * line_ends)
        elif not (gap or piece.setting.keeps_lines) and piece.offset > last.end:
            parts.append("" if parts[-1].endswith(" ") else " ")
        if place.language is not None:  # A `code` inside the block may be the first to name it.
            self._place = place

    def _add_text(self, piece: Piece, place: Place, text: str, has_controls: bool) -> None:
        line, is_code = self._line, place.kind == "pre"
        if is_code and not piece.setting.keeps_lines:  # Only no-break spaces indent such code.
            follows_space = not line.parts or line.parts[-1].endswith((" ", "\n"))
            line.parts.append(squeeze(without_controls(text)).lstrip(" " * follows_space))
            return
        if place.marks is not line.marks:
            line.switch(place.marks)
        first = len(line.parts)
        has_marks = piece.kind == PHRASE and not self._start.is_bare
        if has_marks and is_code:
            has_marks = self._places.style.has_marks_in_code_blocks and bool(_has_mark(piece.raw))
        if has_marks:
            line.add_phrase(piece.raw, has_controls, place.marks, is_code)
        else:
            line.parts.append(without_controls(text) if has_controls else text)
        if piece.setting.keeps_lines and not is_code:
            line.parts[first:] = [part.replace("\n", BREAK) for part in line.parts[first:]]
            line.may_be_untidy = True

    def _add_textless(self, piece: Piece, place: Place) -> None:
        assert isinstance(piece, Textless)
        name = piece.element.name
        if name == "hr" and not (place.block or self._start.is_bare):
            self._seal_line()
            self._append(Rule(place, "", []))
        elif name in ("td", "th") and place.boxes and place.boxes[-1].node is piece.element:
            self._seal_line()
            self._append(Block(place, "", []))
        elif name == "img":
            self._add_image(piece.element.attributes, place)

    def _add_any(self, piece: Piece, place: Place, text: str, has_controls: bool) -> None:
        edit = piece.edit
        if edit and edit.stand_in and self._add_stand_in(edit, edit.stand_in, place):
            return
        if not piece.raw:
            self._add_textless(piece, place)
            return
        if edit is None:
            self._add_text(piece, place, text, has_controls)
            return
        opening, closing = edit.signs_at(piece.offset, piece.offset + len(text))
        self._add_signs(opening, piece)
        self._add_text(piece, place, text, has_controls)
        self._add_signs(closing, piece)

    def _add_signs(self, signs: list[tuple[str, Node]], piece: Piece) -> None:
        """A quotation mark stands outside the marks that start or end the quoted text."""
        for sign, node in () if self._start.is_bare else signs:
            self._line.switch(self._places.marks_shared(node, piece))
            self._line.parts.append(sign)

    def _add_stand_in(self, edit: Edit, stand_in: StandIn, place: Place) -> bool:
        """Return False if it has no room, so that the piece's own content is to be written."""
        line, is_bare = self._line, self._start.is_bare
        if stand_in is DECORATION:
            return True
        if isinstance(stand_in, Embed):
            self._stand_in = stand_in
            self._add_embed(stand_in, place)
            return True
        takes_tex = self._places.style.has_formulas and place.kind != "pre" and not is_bare
        formula = stand_in if isinstance(stand_in, Formula) and takes_tex else None
        formula = formula if formula and self._fitting.fits(formula) else None
        if not (formula or self._fitting.fits_as_text(without_controls(stand_in.text))):
            return False
        self._stand_in = stand_in
        if not self._start.has_had(stand_in.start):
            opening, closing = ("", "") if is_bare else edit.signs_around(*stand_in.offsets)
            line.switch(place.marks)
            line.parts.append(opening)
            if formula:
                self._add_atom(formula, place)
            else:
                line.parts.append(without_controls(stand_in.text))
            line.parts.append(closing)
        return True

    def _add_embed(self, embed: Embed, place: Place) -> None:
        if embed.name == "img":
            self._add_image(embed.attributes, place)
            return
        is_in_code = place.kind == "pre" and not self._places.style.has_marks_in_code_blocks
        link = None if is_in_code or self._start.is_bare else self._fitting.link(embed.attributes)
        line, label = self._line, without_controls(embed.label)
        if not (link and self._fitting.fits(link, label)):
            return
        marks = tuple(mark for mark in place.marks if mark != CODE)
        if Link in map(type, marks):  # Links cannot nest, so it names the one around it.
            line.switch(marks)
            line.parts.append(f"{label} ")
        else:
            line.switch((*marks, link))
            line.parts.append(label)
            line.switch(())

    def _add_image(self, attributes: str, place: Place) -> None:
        image = "" if self._start.is_bare else self._fitting.image(attributes, place)
        if isinstance(image, Image):
            self._add_atom(image, place)
        elif image:
            self._line.switch(place.marks)
            self._line.parts.append(image)

    def _add_atom(self, target: Target, place: Place) -> None:
        # A star or a tilde in TeX would end the emphasis around it.
        ends_emphasis = isinstance(target, Formula) and ("*" in target.tex or "~" in target.tex)
        lifted = (CODE, EM, STRONG, DEL) if ends_emphasis else (CODE,)
        self._line.switch(tuple(mark for mark in place.marks if mark not in lifted))
        self._line.parts.append(ATOM)
        self._line.targets.append(target)

    # Sealing

    def _seal_line(self) -> None:
        """Seal the block in hand, unless it shows nothing. A cell counts even then."""
        place = self._place
        line, targets = self._line.take(place)
        if targets and place.block and place.block.name in HEADINGS:
            line = self._fitting.heading(place, line, targets)
        # Most lines open with printable ASCII, or with a link.
        if "!" <= line < "\x7f" or (targets and line) or is_visible(line):
            if self._cells or place.in_line_cell:
                self._append(Block(place, line, targets))
            else:
                self.blocks.append(Block(place, line, targets))
        elif place.boxes and place.boxes[-1].name in ("td", "th"):
            self._append(Block(place, "", []))

    def _append(self, block: Block) -> None:
        place, cells = block.place, self._cells
        if cells and not (
            place.in_line_cell and place.boxes[-2].node is cells[0].place.boxes[-2].node
        ):
            self._seal_row()
        if not place.in_line_cell:
            self.blocks.append(block)
        elif block.line:
            self._cells.append(block)

    def _seal_row(self) -> None:
        self.blocks.append(TableRow(self._cells))
        self._cells = []


def _clipped(draft: Draft, pieces: list[Piece], position: int, length: int) -> list[Piece]:
    """Return the pieces before a cut. A phrase that the cut lies in is given in its parts."""
    pieces = pieces[: bisect_left(pieces, position, key=by_start)]
    while pieces and pieces[-1].raw and pieces[-1].offset >= length:
        pieces.pop()
    if pieces and pieces[-1].end > length and pieces[-1].kind == PHRASE:
        parts = pieces.pop().split_phrase(length, draft.document)
        pieces += (part for part in parts if part.offset < length)
    return pieces
