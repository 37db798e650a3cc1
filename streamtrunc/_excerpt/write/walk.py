"""Groups pieces into blocks, for the output forms that are written a block at a time.

A subclass gets each block's context, as a `Place`, and its inline content, as a *line* (`line.py`).
"""

from __future__ import annotations

import re
from bisect import bisect_left
from typing import Self

from ..._engine.events import OPEN, Node
from ..._input.codecs import TEXT
from ..._math.linear import linear_text
from ..._math.tex import undelimited
from ..._syntax.elements import RECAST
from ..._syntax.grammar import DATA, PHRASE, WHITESPACE
from ..._text.display import is_visible, squeeze
from ..draft.draft import Draft
from ..draft.pieces import BLOCK_GAP, LINE_GAP, Piece, Textless, by_start
from ..draft.roles import DECORATION, Embed, Formula, Role, StandIn
from ..draft.span import BEGINNING, Span, Start
from ..options import Options
from .addresses import read_image, read_link
from .line import (
    ATOM,
    BREAK,
    CLOSER,
    CODE,
    DEL,
    EM,
    LINK,
    STRONG,
    Image,
    Link,
    Mark,
    Target,
    closer_of,
    has_control,
    opener_of,
    tidied,
    without_controls,
)
from .places import NO_PLACE, Place, Places, Style
from .writer import PieceWriter

_MOST_CHARACTERS_REPEATED_FOR_A_LINK = 1 << 12
_MOST_GROWTH = 12  # No form writes a character of text as more units than this.
_LINK_END, _CODE_END = CLOSER[LINK], CLOSER[CODE]
# A phrase's elements nest at most two deep, and the inner ones have no attributes.
_texts_and_elements = re.compile(
    r"([^<]*+)(?:<([a-z]++)([^>]*+)>([^<]*+(?:<[a-z]++>[^<]*+</[a-z]++>[^<]*+)*+)</[a-z]++>|)"
).findall
_has_text = re.compile(r"(?:\s|<[^>]*+>)*+.").match
_match_lone_code = re.compile("<code>([^<]*+)</code>").fullmatch
_has_mark = re.compile("<(?!/|span)").search
_leading_blank_lines = re.compile(r"\s*\n").match


class BlockWriter(PieceWriter):
    """A subclass sets `style`, and implements the four methods that follow it."""

    style: Style

    def __init__(self, draft: Draft, options: Options) -> None:
        super().__init__(draft, options)
        self._places = Places(draft, self.style)  # All forks share them.

    def write_block(self, place: Place, line: str, targets: list[Target]) -> None:
        """Add a block to `output`. Only the line of a table's cell can be empty."""
        raise NotImplementedError

    def write_rule(self, place: Place) -> None:
        raise NotImplementedError

    def close_all(self) -> None:
        raise NotImplementedError

    def target_markup(self, target: Target) -> str:
        """Return all the markup of an image or a formula, or of a link without its text."""
        raise NotImplementedError

    def with_room_for_ellipsis(self, span: Span) -> Span:
        if span.ellipsis:  # It follows the last thing that is written, which may be blocks earlier.
            draft, end = self.draft, span.end
            index = stop = draft.index_from(end.position)
            while index and not self._can_take_ellipsis(draft.pieces[index - 1], span):
                index -= 1
            if 0 < index < stop:
                return Span(span.start, draft.end_of(draft.pieces[index - 1]), True, span.ellipsis)
        return span

    def _can_take_ellipsis(self, piece: Piece, span: Span) -> bool:
        stand_in = piece.setting.role and piece.setting.role.stand_in
        if stand_in and not isinstance(stand_in, Embed):
            return stand_in is not DECORATION
        if stand_in or isinstance(piece, Textless):
            probe = self.after_repeats(Start(span.start.cut, span.start.previous_end))
            probe.add(self.draft, [piece])
            return bool("".join(probe._parts).strip())
        text = self.draft.text.read(piece.offset, min(piece.end, span.end.length))
        return is_visible(without_controls(text))

    def begin(self, start: Start = BEGINNING) -> None:
        super().begin(start)
        # The block in hand.
        self._place = NO_PLACE
        self._block_start = 0
        self._parts: list[str] = []
        self._targets: list[Target] = []
        self._marks: tuple[Mark, ...] = ()
        self._may_be_untidy = False  # Marks may be empty, adjacent or edged with white space.
        self._last: Piece  # The piece before the one in hand.
        self._stand_in: StandIn | None = None  # The last that was written.
        # A link around many blocks is written again in each. Here is the last, and its total.
        self._repeated: tuple[Link | None, int] = None, 0

    def fork(self) -> Self:
        new = super().fork()
        new._parts, new._targets = self._parts[:], self._targets[:]
        return new

    def end_block_before(self, piece: Piece) -> bool:
        block = self._place.block
        if piece.setting.role or (block and block.closed_at > piece.start):
            return False
        if self._parts:
            self._write_line()
        return True

    def add(
        self, draft: Draft, pieces: list[Piece], position: int = OPEN, length: int = OPEN
    ) -> None:
        pieces = _clipped(draft, pieces, position, length)
        if not pieces:
            return
        base = pieces[0].offset
        all_text = draft.text.read(base, min(pieces[-1].end, length))
        has_controls, is_bare = has_control(all_text), self.start.is_bare
        parts, parent, place = self._parts, None, NO_PLACE
        places = self._places
        places.serve(self.start, self.link_of)
        for piece in pieces:
            setting, gap = piece.setting, piece.gap
            role = setting.role
            if role and role.stand_in is self._stand_in is not None:
                self._last = piece
                continue
            if (gap or piece.parent is not parent) and not is_bare:
                parent, place = piece.parent, places.of(piece)
            if not parts:
                self._place, self._block_start = place, piece.start
            elif place.block is not self._place.block or (gap & BLOCK_GAP and place.block is None):
                self._write_line()
                self._place, self._block_start = place, piece.start
            else:
                if self._marks and piece.parent is not self._last.parent:
                    self._switch(places.marks_shared(self._last.parent, piece))
                self._add_gap(piece, place)
            self._last = piece
            if role and self._add_stand_in(role, place):
                continue
            if not piece.raw:
                self._add_textless(piece, place)
                continue
            closing = None
            if role and role.affixes:
                opening, closing = role.signs_at(piece.offset, min(piece.end, length))
                self._add_signs(opening, piece)
            if place.marks is not self._marks:
                self._switch(place.marks)
            first, is_code = len(parts), place.kind == "pre"
            if (
                piece.kind == PHRASE
                and not is_bare
                and (not is_code or (self.style.has_marks_in_code_blocks and _has_mark(piece.raw)))
            ):
                self._add_phrase(piece.raw, has_controls, place.marks, is_code)
            else:
                text = all_text[piece.offset - base : piece.end - base]
                parts.append(without_controls(text) if has_controls else text)
            if setting.keeps_lines and not is_code:
                parts[first:] = [part.replace("\n", BREAK) for part in parts[first:]]
                self._may_be_untidy = True
            if closing:
                self._add_signs(closing, piece)
        places.release()
        self.join_output(pieces[-1].start)
        if parts:
            draft.document.check_held(self._block_start, pieces[-1].start)

    def add_repeat(self, draft: Draft) -> None:
        places, self._places = self._places, Places(draft, self.style)
        self.add(draft, draft.pieces)
        self._write_line()
        self._places = places

    def finish(self, span: Span) -> str:
        parts = self._parts
        links = [mark for mark in self._marks if isinstance(mark, Link)]
        link = links[0] if links else None
        if link and link is self._targets[-1]:
            before, _, text = "".join(parts).rpartition(LINK)
            if self.cuts_address_short(span, text, link.url):
                parts[:] = before, text
                self._marks = tuple(mark for mark in self._marks if mark is not link)
                self._targets.pop()
        if span.ellipsis and (line := "".join(parts)).strip():
            # Control characters that were left out may have had white space before them.
            parts[:] = line.rstrip(WHITESPACE + "\0"), without_controls(span.ellipsis)
        if span.is_truncated and self.read_more:
            self._add_read_more(self.read_more)
        if self._parts:
            self._write_line()
        self.close_all()
        return self.take()

    def _add_read_more(self, other: PieceWriter) -> None:
        """It ends the last paragraph, outside any marks, or else follows everything."""
        self._switch(())
        place = self._place
        if place.block or (place.kind != "p" and (place.kind or place.boxes)):
            self._write_line()
        elif self._parts:
            self._parts.append(" ")
        self.take_over(other)
        self._places = Places(other.draft, self.style)
        self.add(other.draft, other.draft.pieces)

    def _add_signs(self, signs: list[tuple[str, Node]], piece: Piece) -> None:
        """A quotation mark stands outside the marks that start or end the quoted text."""
        for sign, node in () if self.start.is_bare else signs:
            self._switch(self._places.marks_shared(node, piece))
            self._parts.append(sign)

    def _add_gap(self, piece: Piece, place: Place) -> None:
        """Add the space or line breaks between a piece and the one before, in the same block."""
        parts, gap = self._parts, piece.gap
        if place.kind == "pre":
            ends_line = gap & BLOCK_GAP and not parts[-1].rstrip(" \t").endswith("\n")
            if gap & BLOCK_GAP and not ends_line and place.block and place.block.flags & RECAST:
                parts[-1] = parts[-1].rstrip(" \t")  # These only indent the page's markup.
            if line_ends := gap // LINE_GAP or bool(ends_line):
                parts.append("\n" * line_ends)
            if place.language is not None:
                self._place = place
        elif gap >= BLOCK_GAP:
            parts.append(BREAK if gap & BLOCK_GAP else BREAK * (gap // LINE_GAP))
        elif piece.offset > (last := self._last).end:
            role, last_role = piece.setting.role, last.setting.role
            start = role.reach(piece.offset, 0)[0] if role else piece.offset
            if gap or start > (last_role.reach(0, last.end)[1] if last_role else last.end):
                parts.append(" ")
        self._may_be_untidy = True

    def _switch(self, marks: tuple[Mark, ...]) -> None:
        """Close and open marks, so that these are the open ones."""
        old, kept, self._may_be_untidy = self._marks, 0, True
        while kept < len(old) and kept < len(marks) and old[kept] == marks[kept]:
            kept += 1
        self._parts.extend(map(closer_of, reversed(old[kept:])))
        for mark in marks[kept:]:
            if isinstance(mark, Link):
                length = self._repeated[1] if mark is self._repeated[0] else 0
                if length > _MOST_CHARACTERS_REPEATED_FOR_A_LINK:
                    self._marks = marks[: marks.index(mark)]
                    self._switch(tuple(each for each in marks if each is not mark))
                    return
                self._repeated = mark, length + len(mark.url) + len(mark.title)
            self._parts.append(opener_of(mark, self._targets))
        self._marks = marks

    def _add_phrase(
        self, raw: str, has_controls: bool, marks: tuple[Mark, ...], is_code: bool
    ) -> None:
        parts, openers = self._parts, self.style.marks
        is_literal = not (has_controls or "&" in raw or "\r" in raw) and (
            self.draft.document.codec is TEXT or raw.isascii()
        )
        is_usual = not (marks or is_code)
        for text, name, attributes, inner in _texts_and_elements(raw):
            if text:
                parts.append(text if is_literal else self._decoded(text, has_controls))
            if not name:
                break
            if is_usual and "<" not in inner:  # The usual element holds only text.
                inner = inner if is_literal else self._decoded(inner, has_controls)
                is_untidy = not inner or inner.strip() != inner
            elif (
                is_usual
                and name == "a"
                and not self.style.code_stands_alone
                and (code := _match_lone_code(inner))
            ):
                inner = code[1] if is_literal else self._decoded(code[1], has_controls)
                inner, is_untidy = f"{CODE}{inner}{_CODE_END}", not inner or inner.strip() != inner
            else:
                inner_marks = self._places.with_mark(marks, name, attributes)
                if not _has_text(inner) or (is_code and CODE in inner_marks):
                    inner_marks = marks
                self._switch(inner_marks)
                self._add_phrase(inner, has_controls, inner_marks, is_code)
                self._switch(marks)
                continue
            if is_untidy or (parts and not text):
                self._may_be_untidy = True
            if opener := openers.get(name):
                parts.append(f"{opener}{inner}{CLOSER[opener]}")
            elif name == "a" and (link := self.link_of(attributes)):
                self._targets.append(link)
                parts.append(f"{LINK}{inner}{_LINK_END}")
            else:
                parts.append(inner)

    def _decoded(self, raw: str, has_controls: bool) -> str:
        text = self.draft.document.text(raw, DATA)
        return without_controls(text) if has_controls else text

    def link_of(self, attributes: str) -> Link | None:
        """A link that would fill all of `size` loses its title, and then becomes its text."""
        link = read_link(attributes, self.draft) if self.options.links else None
        size = self.options.size
        if link is None or size is None or (link.is_usual and 3 * len(link.url) + 64 < size):
            return link
        if self.leaves_room(self.target_markup(link)):
            return link
        link.title = ""
        return link if self.leaves_room(self.target_markup(link)) else None

    def _add_textless(self, piece: Piece, place: Place) -> None:
        assert isinstance(piece, Textless)
        name = piece.element.name
        if name == "hr" and not (place.block or self.start.is_bare):
            self._write_line()
            self.write_rule(place)
        elif name in ("td", "th") and place.boxes and place.boxes[-1].node is piece.element:
            self._write_line()
            self.write_block(place, "", [])
        elif name == "img":
            self._add_image(piece.element.attributes, place)

    def _add_image(self, attributes: str, place: Place) -> None:
        if isinstance(image := self._fitted_image(attributes, place), Image):
            self._add_atom(image, place)
        elif image:
            self._switch(place.marks)
            self._parts.append(image)
        else:
            self.leave_out_image(attributes)

    def leave_out_image(self, attributes: str) -> None:
        """Hear of an image that is not written."""

    def _fitted_image(self, attributes: str, place: Place) -> Image | str:
        """Return an image, or the text that stands for it, which may be none.

        An image that would fill all of `size` loses its title, and then becomes its `alt`.
        """
        is_wanted = self.options.images if self.style.has_images else Link in map(type, place.marks)
        if not is_wanted or self.start.is_bare:
            return ""
        if place.kind == "pre" and not self.style.has_marks_in_code_blocks:
            return ""
        image = read_image(attributes, self.draft)
        if not self.style.has_images:
            return image if image.alt and self.leaves_room(image.alt) else ""
        if self.options.size is None:
            return image if image.url else image.alt
        links = "".join(self.target_markup(m) for m in place.marks if isinstance(m, Link))
        for each in (image, image._replace(title="")) if image.url else ():
            if self.leaves_room(links + self.target_markup(each)):
                return each
        return image.alt if image.alt and self.leaves_room(links + image.alt) else ""

    def _add_stand_in(self, role: Role, place: Place) -> bool:
        """Write any stand-in. Return False if the piece's own content is to be written instead."""
        stand_in = role.stand_in
        if stand_in is None or stand_in is DECORATION:
            return stand_in is DECORATION
        if isinstance(stand_in, Embed):
            self._stand_in = stand_in
            self._add_embed(stand_in, place)
            return True
        takes_tex = self.style.has_formulas and place.kind != "pre" and not self.start.is_bare
        formula = stand_in if isinstance(stand_in, Formula) and takes_tex else None
        if formula and not self.leaves_room(self.target_markup(formula)):
            formula = None
        if not (formula or self._fits_when_escaped(without_controls(stand_in.text))):
            return False
        self._stand_in = stand_in
        if self.is_written(stand_in):
            return True
        opening, closing = ("", "") if self.start.is_bare else role.signs_around(*stand_in.offsets)
        self._switch(place.marks)
        self._parts.append(opening)
        if formula:
            self._add_atom(formula, place)
        else:
            self._parts.append(without_controls(stand_in.text))
        self._parts.append(closing)
        return True

    def _fits_when_escaped(self, text: str) -> bool:
        if self.options.size is None or _MOST_GROWTH * len(text) < self.options.size:
            return True
        probe = self.after_repeats(BEGINNING)
        probe._parts.append(text)
        probe._write_line()
        return self.leaves_room(probe.take())

    def _add_embed(self, embed: Embed, place: Place) -> None:
        if embed.name == "img":
            self._add_image(embed.attributes, place)
            return
        if place.kind == "pre" and not self.style.has_marks_in_code_blocks:
            return
        label, marks = without_controls(embed.label), [x for x in place.marks if x != CODE]
        link = None if self.start.is_bare else self.link_of(embed.attributes)
        if not (link and self.leaves_room(self.target_markup(link) + label)):
            return
        if Link in map(type, marks):  # Links cannot nest, so it names the one around it.
            self._switch(tuple(marks))
            self._parts.append(f"{label} ")
        else:
            self._switch((*marks, link))
            self._parts.append(label)
            self._switch(())

    def _add_atom(self, target: Target, place: Place) -> None:
        # A star or a tilde in TeX would end the emphasis around it.
        ends_emphasis = isinstance(target, Formula) and ("*" in target.tex or "~" in target.tex)
        lifted = (CODE, EM, STRONG, DEL) if ends_emphasis else (CODE,)
        self._switch(tuple(mark for mark in place.marks if mark not in lifted))
        self._parts.append(ATOM)
        self._targets.append(target)

    def _write_line(self) -> None:
        """Write the block in hand, unless it shows nothing."""
        if self._marks:
            self._switch(())
        line, targets, place = "".join(self._parts), self._targets, self._place
        self._parts.clear()
        self._targets = []
        is_code = place.kind == "pre"
        if self._may_be_untidy:
            self._may_be_untidy = False
            line = tidied(line, targets, self.style.closes_marks_at_breaks)
        if is_code:
            line = line.replace("\r", "\n").replace("\f", " ").rstrip()
            if "\xa0" in line and place.block and place.block.name != "pre":
                line = line.replace("\xa0", " ")  # Outside a `pre`, pages indent code with these.
            if blank := _leading_blank_lines(line):
                line = line[blank.end() :]
        else:
            line = squeeze(line).strip()
            if "\ufeff" in line:
                line = tidied(_without_byte_order_marks(line), targets).strip()
            if "$" in line and not self.style.has_formulas:
                line = _with_linear_formula(line)
            if BREAK in line:
                line = BREAK.join([each.strip() for each in line.split(BREAK)]).strip(BREAK)
        # Most lines open with printable ASCII, or with a link.
        if "!" <= line < "\x7f" or (targets and line) or is_visible(line):
            self.write_block(place, line, targets)
        elif place.boxes and place.boxes[-1].name in ("td", "th"):
            self.write_block(place, "", [])


def _without_byte_order_marks(line: str) -> str:
    """A renderer drops one that opens a document, and the marks before it may yet be dropped."""
    lead = len(line) - len(re.sub(rf"\A[\s\ufeff\0-{BREAK}]+", "", line))
    return re.sub(rf"[\s\ufeff{BREAK}]", "", line[:lead]) + line[lead:]


def _with_linear_formula(line: str) -> str:
    """A line may prove to be only a formula once its decorations are gone."""
    text = without_controls(line.replace(BREAK, " ")).strip()
    would_lose = any(each in line for each in (CODE, ATOM, LINK, DEL))
    found = text.startswith("$$") and not would_lose and undelimited(text)
    return linear_text(" ".join(found[0].split())) if found else line


def _clipped(draft: Draft, pieces: list[Piece], position: int, length: int) -> list[Piece]:
    """Return the pieces before a cut. A phrase that the cut lies in is given in its parts."""
    pieces = pieces[: bisect_left(pieces, position, key=by_start)]
    while pieces and pieces[-1].raw and pieces[-1].offset >= length:
        pieces.pop()
    if pieces and pieces[-1].end > length and pieces[-1].kind == PHRASE:
        parts = pieces.pop().split_phrase(length, draft.document)
        pieces += (part for part in parts if part.offset < length)
    return pieces
