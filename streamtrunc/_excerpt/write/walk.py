"""Groups pieces into blocks, for the output forms that are written a block at a time.

A subclass gets each block's context, as a `Place`, and its inline content, as a *line* (`line.py`).
"""

from __future__ import annotations

import re
from bisect import bisect_left

from ..._engine.events import OPEN
from ..._input.codecs import TEXT
from ..._syntax.grammar import DATA, PHRASE
from ..._text.display import is_visible, squeeze
from ..draft.draft import Draft
from ..draft.pieces import BLOCK_GAP, LINE_GAP, Piece, Textless, by_start
from ..draft.settings import Formula
from ..draft.span import BEGINNING, Span, Start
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
_LINK_END, _CODE_END = CLOSER[LINK], CLOSER[CODE]
# A phrase's elements nest at most two deep, and the inner ones have no attributes.
_texts_and_elements = re.compile(
    r"([^<]*+)(?:<([a-z]++)([^>]*+)>([^<]*+(?:<[a-z]++>[^<]*+</[a-z]++>[^<]*+)*+)</[a-z]++>|)"
).findall
_has_text = re.compile(r"(?:\s|<[^>]*+>)*+.").match
_has_text_in_code = re.compile("<code[^>]*+>(?:<(?!/code)[^>]*+>)*+[^<]").search
_match_lone_code = re.compile("<code>([^<]*+)</code>").fullmatch
_has_element_but_span = re.compile("<(?!/|span|code>)").search
_leading_blank_lines = re.compile(r"\s*\n").match


class BlockWriter(PieceWriter):
    """A subclass sets `style`, and implements the four methods that follow it."""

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

    def write(self, span: Span) -> str:
        if span.ellipsis:  # It follows the last thing that is written, which may be blocks earlier.
            draft, end = self.draft, span.end
            index = stop = draft.index_from(end.position)
            places = Places(draft, span.start, self.style, self.link_of)
            while index and not self._can_take_ellipsis(
                draft.pieces[index - 1], end.length, places
            ):
                index -= 1
            if 0 < index < stop:
                span = Span(span.start, draft.end_of(draft.pieces[index - 1]), True, span.ellipsis)
        return super().write(span)

    def _can_take_ellipsis(self, piece: Piece, length: int, places: Places) -> bool:
        if isinstance(piece, Textless):
            place = places.of(piece)
            return bool(self._fitted_image(piece, place))
        text = without_controls(self.draft.text.read(piece.offset, min(piece.end, length)))
        return not piece.setting.is_decoration and is_visible(text)

    def begin(self, start: Start = BEGINNING) -> None:
        super().begin(start)
        self._places = Places(self.draft, self.start, self.style, self.link_of)
        # The block in hand.
        self._place = NO_PLACE
        self._block_start = 0
        self._parts: list[str] = []
        self._targets: list[Target] = []
        self._marks: tuple[Mark, ...] = ()
        self._may_be_untidy = False  # Marks may be empty, adjacent or edged with white space.
        self._openers = self.style.marks
        self._last: Piece  # The piece before the one in hand.
        self._formula: Formula | None = None  # The last that was written.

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
        for piece in pieces:
            setting, gap = piece.setting, piece.gap
            if (gap or piece.parent is not parent) and not is_bare:
                parent, place = piece.parent, self._places.of(piece)
            if not parts:
                self._place, self._block_start = place, piece.start
            elif gap & BLOCK_GAP and (place.block is None or place.block is not self._place.block):
                self._write_line()
                self._place, self._block_start = place, piece.start
            else:
                if self._marks and piece.parent is not self._last.parent:
                    self._switch(self._places.marks_shared(self._last.parent, piece))
                self._add_gap(piece, place)
            self._last = piece
            if setting.is_decoration or (setting.formula and self._add_formula(piece, place)):
                continue
            if not piece.raw:
                self._add_textless(piece, place)
                continue
            if place.marks is not self._marks:
                self._switch(place.marks)
            first, is_code = len(parts), place.kind == "pre"
            if (
                piece.kind == PHRASE
                and not is_bare
                and (not is_code or self._enter_code_phrase(piece))
            ):
                self._add_phrase(piece.raw, has_controls, place.marks, is_code)
            else:
                text = all_text[piece.offset - base : piece.end - base]
                parts.append(without_controls(text) if has_controls else text)
            if setting.keeps_lines and not is_code:
                parts[first:] = [part.replace("\n", BREAK) for part in parts[first:]]
                self._may_be_untidy = True
        self.join_output(pieces[-1].start)
        if parts:
            draft.document.check_held(self._block_start, pieces[-1].start)

    def end_block(self) -> None:
        self._write_line()
        # A repeated heading comes from another draft, so the places known so far do not hold.
        self._places = Places(self.draft, self.start, self.style, self.link_of)

    def finish(self, span: Span) -> str:
        parts, link = self._parts, next((m for m in self._marks if isinstance(m, Link)), None)
        if link and link is self._targets[-1]:
            before, _, text = "".join(parts).rpartition(LINK)
            if self.cuts_address_short(span, text, link.url):
                parts[:] = before, text
                self._marks = tuple(mark for mark in self._marks if mark is not link)
                self._targets.pop()
        if span.ellipsis and (line := "".join(parts)).strip():
            # Control characters that were left out may have had white space before them.
            parts[:] = line.rstrip(" "), without_controls(span.ellipsis)
        self._write_line()
        self.close_all()
        del self._places  # It refers back to this writer, which would keep the draft alive.
        return self.take()

    def _add_gap(self, piece: Piece, place: Place) -> None:
        """Add the space or line breaks between a piece and the one before, in the same block."""
        parts, gap = self._parts, piece.gap
        if place.kind == "pre":
            ends_line = gap & BLOCK_GAP and not parts[-1].rstrip(" \t").endswith("\n")
            if line_ends := gap // LINE_GAP or bool(ends_line):
                parts.append("\n" * line_ends)
            if place.language is not None:
                self._place = place
        elif gap >= BLOCK_GAP:
            parts.append(BREAK if gap & BLOCK_GAP else BREAK * (gap // LINE_GAP))
        elif piece.offset > self._last.end:
            parts.append(" ")
        self._may_be_untidy = True

    def _enter_code_phrase(self, phrase: Piece) -> bool:
        """Note any `code` in a code block's phrase, and return whether it has marks to write."""
        if self._place.language is None and _has_text_in_code(phrase.raw):
            self._place = self._place.copy()
            self._place.language = ""
        return self.style.has_marks_in_code_blocks and bool(_has_element_but_span(phrase.raw))

    def _switch(self, marks: tuple[Mark, ...]) -> None:
        """Close and open marks, so that these are the open ones."""
        old, kept, self._may_be_untidy = self._marks, 0, True
        while kept < len(old) and kept < len(marks) and old[kept] == marks[kept]:
            kept += 1
        self._parts.extend(map(closer_of, reversed(old[kept:])))
        for mark in marks[kept:]:
            if isinstance(mark, Link):
                if mark.repeated_length > _MOST_CHARACTERS_REPEATED_FOR_A_LINK:
                    self._marks = marks[: marks.index(mark)]
                    self._switch(tuple(each for each in marks if each is not mark))
                    return
                mark.repeated_length += len(mark.url) + len(mark.title)
            self._parts.append(opener_of(mark, self._targets))
        self._marks = marks

    def _add_phrase(
        self, raw: str, has_controls: bool, marks: tuple[Mark, ...], is_code: bool
    ) -> None:
        parts, openers = self._parts, self._openers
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
                name = "span" if is_code and name == "code" else name
                inner_marks = self._places.with_mark(marks, name, attributes)
                inner_marks = inner_marks if _has_text(inner) else marks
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
        if link is None or self.options.size is None:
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
        elif isinstance(image := self._fitted_image(piece, place), Image):
            self._add_atom(image, place)
        elif image:
            self._switch(place.marks)
            self._parts.append(image)

    def _fitted_image(self, piece: Textless, place: Place) -> Image | str:
        """Return the piece's image, or the text that stands for it, which may be none.

        An image that would fill all of `size` loses its title, and then becomes its `alt`.
        """
        if piece.element.name != "img" or not self.options.images or self.start.is_bare:
            return ""
        if place.kind == "pre" and not self.style.has_marks_in_code_blocks:
            return ""
        image = read_image(piece.element.attributes, self.draft)
        if self.options.size is None:
            return image if image.url else image.alt
        links = "".join(self.target_markup(m) for m in place.marks if isinstance(m, Link))
        for each in (image, image._replace(title="")) if image.url else ():
            if self.leaves_room(links + self.target_markup(each)):
                return each
        return image.alt if image.alt and self.leaves_room(links + image.alt) else ""

    def _add_formula(self, piece: Piece, place: Place) -> bool:
        """Write a formula at its first piece. Return False if its text is to be written instead."""
        formula = piece.setting.formula
        if (
            formula is None
            or not self.style.has_formulas
            or self.start.is_bare
            or place.kind == "pre"
        ):
            return False
        if formula is not self._formula:
            if not self.leaves_room(self.target_markup(formula)):
                return False
            self._formula = formula
            self._add_atom(formula, place)
        elif self._parts and self._parts[-1] == " ":
            self._parts.pop()  # The space just added lies inside the formula.
        return True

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
            if blank := _leading_blank_lines(line):
                line = line[blank.end() :]
        else:
            line = squeeze(line).strip()
            if "\ufeff" in line:  # At the result's start, it would be read as a byte order mark.
                line = re.sub(rf"\A[\s\ufeff{BREAK}]+", "", line)
            if BREAK in line:
                line = BREAK.join([each.strip() for each in line.split(BREAK)]).strip(BREAK)
        # Most lines open with printable ASCII, or with a link.
        if "!" <= line < "\x7f" or (targets and line) or is_visible(line):
            self.write_block(place, line, targets)
        elif place.boxes and place.boxes[-1].name in ("td", "th"):
            self.write_block(place, "", [])


def _clipped(draft: Draft, pieces: list[Piece], position: int, length: int) -> list[Piece]:
    """Return the pieces before a cut. A phrase that the cut lies in is given in its parts."""
    pieces = pieces[: bisect_left(pieces, position, key=by_start)]
    while pieces and pieces[-1].raw and pieces[-1].offset >= length:
        pieces.pop()
    if pieces and pieces[-1].end > length and pieces[-1].kind == PHRASE:
        parts = pieces.pop().split_phrase(length, draft.document)
        pieces += (part for part in parts if part.offset < length)
    return pieces
