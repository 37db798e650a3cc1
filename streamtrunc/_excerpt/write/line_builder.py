"""Builds the line of the block in hand, from its texts, marks and atoms."""

from __future__ import annotations

import re

from ..._base.patterns import lazy_pattern
from ..._input.codecs import TEXT
from ..._input.document import Document
from ..._math.linear import linear_text
from ..._math.tex import undelimited
from ..._syntax.grammar import DATA
from ..._text.display import single_spaced, squeeze
from .line import (
    ATOM,
    BREAK,
    CLOSER,
    CODE,
    DEL,
    LINK,
    Link,
    Mark,
    Target,
    closer_of,
    opener_of,
    tidied,
    without_controls,
)
from .places import Place, Places

_MOST_CHARACTERS_REPEATED_FOR_A_LINK = 1 << 12
_LINK_END, _CODE_END = CLOSER[LINK], CLOSER[CODE]
# A phrase's elements nest at most two deep, and the inner ones have no attributes.
_texts_and_elements = re.compile(
    r"([^<]*+)(?:<([a-z]++)([^>]*+)>([^<]*+(?:<[a-z]++>[^<]*+</[a-z]++>[^<]*+)*+)</[a-z]++>|)"
).findall
_has_text = re.compile(r"(?:\s|<[^>]*+>)*+.").match
_match_lone_code = lazy_pattern("<code>([^<]*+)</code>").fullmatch
_leading_blank_lines = lazy_pattern(r"\s*\n").match


class LineBuilder:
    """Text is appended straight to `parts`. `marks` are those that are open after them."""

    def __init__(self, document: Document, places: Places) -> None:
        self.document, self.places = document, places
        self.parts: list[str] = []
        self.targets: list[Target] = []
        self.marks: tuple[Mark, ...] = ()
        self.may_be_untidy = False  # Marks may be empty, adjacent or edged with white space.
        # A link around many blocks is written again in each. Here is the last, and its total.
        self._repeated: tuple[Link | None, int] = None, 0

    def switch(self, marks: tuple[Mark, ...]) -> None:
        """Close and open marks, so that these are the open ones."""
        old, kept, self.may_be_untidy = self.marks, 0, True
        while kept < len(old) and kept < len(marks) and old[kept] == marks[kept]:
            kept += 1
        for mark in reversed(old[kept:]):
            self.parts.append(closer_of(mark))
        for mark in marks[kept:]:
            if isinstance(mark, Link):
                length = self._repeated[1] if mark is self._repeated[0] else 0
                if length > _MOST_CHARACTERS_REPEATED_FOR_A_LINK:
                    self.marks = marks[: marks.index(mark)]
                    self.switch(self.marks + marks[len(self.marks) + 1 :])
                    return
                self._repeated = mark, length + len(mark.url) + len(mark.title)
            self.parts.append(opener_of(mark, self.targets))
        self.marks = marks

    def add_phrase(
        self, raw: str, has_controls: bool, marks: tuple[Mark, ...], is_code: bool
    ) -> None:
        """Add some text with whole inline elements in it, which stands in these marks."""
        parts, places = self.parts, self.places
        is_literal = not (has_controls or "&" in raw or "\r" in raw) and (
            self.document.codec is TEXT or raw.isascii()
        )
        for text, name, attributes, inner in _texts_and_elements(raw):
            if text:
                parts.append(text if is_literal else self._decoded(text, has_controls))
            if not name:
                break
            # The usual element holds only text, or is a link around only code.
            code = "<" in inner and name == "a" and _match_lone_code(inner)
            is_simple = "<" not in inner or (code and not places.style.code_stands_alone)
            if marks or is_code or not is_simple:
                self._add_nested(name, attributes, inner, has_controls, marks, is_code)
                continue
            inner = code[1] if code else inner
            inner = inner if is_literal else self._decoded(inner, has_controls)
            if not inner or inner.strip() != inner or (parts and not text):
                self.may_be_untidy = True
            inner = f"{CODE}{inner}{_CODE_END}" if code else inner
            if opener := places.style.marks.get(name):
                parts.append(f"{opener}{inner}{CLOSER[opener]}")
            elif name == "a" and (link := places.read_link(attributes)):
                self.targets.append(link)
                parts.append(f"{LINK}{inner}{_LINK_END}")
            else:
                parts.append(inner)

    def _add_nested(
        self,
        name: str,
        attributes: str,
        inner: str,
        has_controls: bool,
        marks: tuple[Mark, ...],
        is_code: bool,
    ) -> None:
        inner_marks = self.places.with_mark(marks, name, attributes)
        if not _has_text(inner) or (is_code and CODE in inner_marks):
            inner_marks = marks
        self.switch(inner_marks)
        self.add_phrase(inner, has_controls, inner_marks, is_code)
        self.switch(marks)

    def _decoded(self, raw: str, has_controls: bool) -> str:
        text = self.document.text(raw, DATA)
        return without_controls(text) if has_controls else text

    def take(self, place: Place) -> tuple[str, list[Target]]:
        """Return the line, with its white space as a browser shows it, and begin the next."""
        if self.marks:
            self.switch(())
        line, targets = "".join(self.parts), self.targets
        self.parts, self.targets = [], []
        if self.may_be_untidy:
            self.may_be_untidy = False
            line = tidied(line, targets, self.places.style.closes_marks_at_breaks)
        if place.kind == "pre":
            return _as_code(line, place), targets
        line = squeeze(line).strip()
        if "\ufeff" in line:
            line = tidied(_without_byte_order_marks(line), targets).strip()
        if "$" in line and not self.places.style.has_formulas:
            line = _with_linear_formula(line)
        if BREAK in line:
            line = BREAK.join([each.strip() for each in line.split(BREAK)]).strip(BREAK)
        return line, targets


def _as_code(line: str, place: Place) -> str:
    line = line.replace("\r", "\n").replace("\f", " ").rstrip()
    if place.block and place.block.name != "pre":  # Such code is indented with no-break spaces.
        line = re.sub(r"(?m)^ +$", "", line.replace("\xa0", " "))
    blank = _leading_blank_lines(line)
    return line[blank.end() :] if blank else line


def _without_byte_order_marks(line: str) -> str:
    """A renderer drops one that opens a document, and the marks before it may yet be dropped."""
    lead = len(line) - len(re.sub(rf"\A[\s\ufeff\0-{BREAK}]+", "", line))
    return re.sub(rf"[\s\ufeff{BREAK}]", "", line[:lead]) + line[lead:]


def _with_linear_formula(line: str) -> str:
    """A line may prove to be only a formula once its decorations are gone."""
    text = without_controls(line.replace(BREAK, " ")).strip()
    would_lose = any(each in line for each in (CODE, ATOM, LINK, DEL))
    found = text.startswith("$$") and not would_lose and undelimited(text)
    return linear_text(single_spaced(found[0])) if found else line
