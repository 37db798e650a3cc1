"""Walks over the pieces, and hands a form one whole block at a time, as its place and its line."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..._engine.events import OPEN
from ..._input.codecs import TEXT
from ..._syntax.grammar import DATA, PHRASE
from ..._text.display import is_visible, squeeze
from ..draft.draft import Draft
from ..draft.pieces import BLOCK_GAP, LINE_GAP, Piece, Textless
from ..draft.settings import Formula
from ..draft.span import BEGINNING, Span, Start
from .addresses import read_image, read_link
from .line import (
    ATOM,
    BREAK,
    CLOSER,
    CODE,
    LINK,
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

_MOST_REPEATED_URL = 1 << 12
_LINK_END = CLOSER[LINK]
# A phrase's elements nest at most two deep, and the inner ones have no attributes.
_split_phrase = re.compile(
    r"<([a-z]++)([^>]*+)>([^<]*+(?:<[a-z]++>[^<]*+</[a-z]++>[^<]*+)*+)</[a-z]++>"
).split
_has_element_but_span = re.compile("<(?!/|span|code>)").search
_leading_blank_lines = re.compile(r"\s*\n").match


class BlockWriter(PieceWriter):
    """A form gives its `style`, and the methods that write a block, a rule and a target."""

    style: Style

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

    def allows_link(self, link: Link) -> bool:
        return True

    def begin(self, start: Start = BEGINNING) -> None:
        self.output: list[str] = []
        self._held_length = 0
        self._counted = 0  # How many strings of the output are in that length.
        self._is_bare = start.is_bare
        self._places = Places(self.draft, self.style, self._link)
        self._place = NO_PLACE  # That of the block in hand.
        self._parts: list[str] = []
        self._targets: list[Target] = []
        self._marks: tuple[Mark, ...] = ()
        self._end = 0  # Where the last piece ended in the draft's text.
        self._block_start = 0
        self._formula: Formula | None = None  # The last that was written.

    def add(
        self, draft: Draft, pieces: list[Piece], position: int = OPEN, length: int = OPEN
    ) -> None:
        read, parts = draft.text.read, self._parts
        parent, place = None, NO_PLACE
        for piece in _clipped(draft, pieces, position, length):
            setting, gap = piece.setting, piece.gap
            if not self._is_bare and (piece.parent is not parent or gap):
                parent, place = piece.parent, self._places.of(piece)
            is_code = place.kind == "pre"
            if not parts or (
                gap & BLOCK_GAP and (place.block is None or place.block is not self._place.block)
            ):
                if parts:
                    self._write_line()
                self._place, self._block_start = place, piece.start
            elif is_code:
                ends_line = gap & BLOCK_GAP and not parts[-1].rstrip(" \t").endswith("\n")
                parts.append("\n" * (gap // LINE_GAP or bool(ends_line)))
                if place.language is not None:
                    self._place = place
            elif gap >= BLOCK_GAP:
                parts.append(BREAK if gap & BLOCK_GAP else BREAK * (gap // LINE_GAP))
            elif piece.offset > self._end:
                parts.append(" ")
            self._end = piece.end
            if setting.is_decoration or (setting.formula and self._add_formula(piece, place)):
                continue
            if not piece.raw:
                self._add_textless(piece, place)
                continue
            if place.marks is not self._marks:
                self._switch(place.marks)
            text = read(piece.offset, piece.end if piece.end < length else length)
            has_marks = piece.kind == PHRASE and not self._is_bare
            if has_marks and is_code:
                has_marks = self.style.has_marks_in_code_blocks
                has_marks = has_marks and _has_element_but_span(piece.raw) is not None
                if place.language is None and "<code>" in piece.raw:
                    self._place = self._place.copy()
                    self._place.language = self._place.language or ""
            first = len(parts)
            if has_marks:
                self._add_phrase(piece.raw, text, place.marks, is_code)
            else:
                parts.append(without_controls(text))
            if setting.keeps_lines and not is_code:
                parts[first:] = [part.replace("\n", BREAK) for part in parts[first:]]
        if pieces:
            self._check_held(min(pieces[-1].start, position))

    def end_block(self) -> None:
        self._write_line()
        self._places = Places(self.draft, self.style, self._link)  # A repeat has another floor.

    def take(self) -> str:
        text = "".join(self.output)
        self.output.clear()
        self._held_length = self._counted = 0
        return text

    def finish(self, span: Span) -> str:
        parts, link = self._parts, next((m for m in self._marks if isinstance(m, Link)), None)
        if link and link is self._targets[-1]:
            before, _, text = "".join(parts).rpartition(LINK)
            if self.cuts_address_short(span, text, link.url):
                parts[:] = before, text
                self._marks = tuple(mark for mark in self._marks if mark is not link)
                self._targets.pop()
        if span.ellipsis and "".join(parts).strip():
            parts.append(without_controls(span.ellipsis))
        self._write_line()
        self.close_all()
        return self.take()

    def _check_held(self, position: int) -> None:
        """The block in hand counts by its source, and the output by its length."""
        document = self.draft.document
        self._held_length += sum(map(len, self.output[self._counted :]))
        self._counted = len(self.output)
        if self._held_length > document.limits.max_held:
            raise document.exceeded("max_held", position)
        if self._parts:
            document.check_held(self._block_start, position)

    def _switch(self, marks: tuple[Mark, ...]) -> None:
        """Close and open marks, so that these are the open ones."""
        old, kept = self._marks, 0
        while kept < len(old) and kept < len(marks) and old[kept] == marks[kept]:
            kept += 1
        self._parts.extend(map(closer_of, reversed(old[kept:])))
        for mark in marks[kept:]:
            if isinstance(mark, Link):
                if mark.repeated_length > _MOST_REPEATED_URL:
                    self._marks = marks[: marks.index(mark)]
                    self._switch(tuple(each for each in marks if each is not mark))
                    return
                mark.repeated_length += len(mark.url) + len(mark.title)
            self._parts.append(opener_of(mark, self._targets))
        self._marks = marks

    def _add_phrase(self, raw: str, text: str, marks: tuple[Mark, ...], is_code: bool) -> None:
        """`text` is the phrase's displayed text, which shows whether it has control characters."""
        document, parts, openers = self.draft.document, self._parts, self.style.marks
        tokens = _split_phrase(raw)
        is_literal = (
            "&" not in raw and "\r" not in raw and (document.codec is TEXT or raw.isascii())
        )
        decode = None if is_literal and not has_control(text) else self._decoded
        parts.append(decode(tokens[0]) if decode else tokens[0])
        for index in range(1, len(tokens), 4):
            name, attributes, inner, after = tokens[index : index + 4]
            if is_code and name == "code":
                name = "span"
            if marks or "<" in inner:
                inner_marks = self._places.with_mark(marks, name, attributes)
                self._switch(inner_marks)
                self._add_phrase(inner, text, inner_marks, is_code)
                self._switch(marks)
            else:  # The usual element holds only text, and stands in no other mark.
                inner = decode(inner) if decode else inner
                if opener := openers.get(name):
                    parts.append(opener + inner + CLOSER[opener])
                elif name == "a" and (link := self._link(attributes)):
                    self._targets.append(link)
                    parts.append(LINK + inner + _LINK_END)
                else:
                    parts.append(inner)
            parts.append(decode(after) if decode else after)

    def _decoded(self, raw: str) -> str:
        return without_controls(self.draft.document.text(raw, DATA))

    def _link(self, attributes: str) -> Link | None:
        """A link that would fill all of `size` loses its title, and then becomes its text."""
        link = read_link(attributes, self.draft) if self.options.links else None
        if link is None or not self.allows_link(link):
            return None
        if self.options.size is not None and not self.leaves_room(self.target_markup(link)):
            link.title = ""
            return link if self.leaves_room(self.target_markup(link)) else None
        return link

    def _add_textless(self, piece: Piece, place: Place) -> None:
        assert isinstance(piece, Textless)
        name = piece.element.name
        may_hold_image = place.kind != "pre" or self.style.has_marks_in_code_blocks
        if name == "hr" and not (place.block or self._is_bare):
            self._write_line()
            self.write_rule(place)
        elif name in ("td", "th") and place.boxes and place.boxes[-1].node is piece.element:
            self._write_line()
            self.write_block(place, "", [])
        elif name == "img" and self.options.images and may_hold_image:
            self._add_image(read_image(piece.element.attributes, self.draft), place)

    def _add_image(self, image: Image, place: Place) -> None:
        """An image that would fill all of `size` loses its title, and then becomes its `alt`."""
        if self._is_bare:
            return
        links = "".join(self.target_markup(m) for m in place.marks if isinstance(m, Link))
        for each in (image, image._replace(title="")) if image.url else ():
            if self.leaves_room(links + self.target_markup(each)):
                self._add_atom(each, place)
                return
        if image.alt and self.leaves_room(links + image.alt):
            self._switch(place.marks)
            self._parts.append(image.alt)

    def _add_formula(self, piece: Piece, place: Place) -> bool:
        """Write a formula at its first piece. Return False if its text is to be written instead."""
        formula = piece.setting.formula
        if formula is None or not self.style.has_formulas or self._is_bare or place.kind == "pre":
            return False
        if formula is not self._formula:
            if not self.leaves_room(self.target_markup(formula)):
                return False
            self._formula = formula
            self._add_atom(formula, place)
        elif self._parts and self._parts[-1] == " ":
            self._parts.pop()  # White space between the parts of a formula is none of the text's.
        return True

    def _add_atom(self, target: Target, place: Place) -> None:
        self._switch(tuple(mark for mark in place.marks if mark != CODE))
        self._parts.append(ATOM)
        self._targets.append(target)

    def _write_line(self) -> None:
        """Write the block in hand, unless it shows nothing."""
        if self._marks:
            self._switch(())
        line, targets, place = "".join(self._parts), self._targets, self._place
        self._parts.clear()
        if targets:
            self._targets = []
        if place.kind == "pre":
            line = tidied(line.replace("\r", "\n").replace("\f", " "), targets).rstrip()
            if blank := _leading_blank_lines(line):
                line = line[blank.end() :]
        else:
            line = squeeze(tidied(line, targets, self.style.closes_marks_at_breaks)).strip()
            if BREAK in line:
                lines = [each.strip() for each in line.split(BREAK)]
                line = BREAK.join(lines).strip(BREAK)
        if is_visible(line):
            self.write_block(place, line, targets)
        elif place.boxes and place.boxes[-1].name in ("td", "th"):
            self.write_block(place, "", [])


def _clipped(draft: Draft, pieces: list[Piece], position: int, length: int) -> Iterator[Piece]:
    """Yield the pieces before a cut. A phrase that the cut lies in is yielded in its parts."""
    for piece in pieces:
        if piece.start >= position:
            return
        if piece.end <= length or piece.kind != PHRASE:
            yield piece
        elif piece.offset < length:
            parts = piece.split_phrase(length, draft.document)
            yield from (part for part in parts if part.offset < length)
