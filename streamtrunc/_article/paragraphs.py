"""Gathers displayed text into paragraphs: runs between block edges or line breaks."""

from __future__ import annotations

import re

from .._base.errors import EncodingError
from .._engine.events import Listener, Node
from .._input.document import Document
from .._syntax.elements import BLOCK, FALLBACK
from .._syntax.grammar import DATA, RCDATA
from .._text.display import is_undisplayed

OPENING = 264  # How much of a paragraph's text is kept: a little more than the longest lead.
_ENDING = 8
_MOST_PENDING = 4096
_NOT_TEXT = frozenset(("svg", "select", "textarea"))
_ends_sentence = re.compile(r"""[.!?:。！？؟।։።]["'”’»)」』\]]*\Z""").search
_wide_runs = re.compile("[\u2e80-\ud7ff]+").findall


class Paragraph:
    """`length` and `linked` leave out white space, and count a Han or kana character twice."""

    __slots__ = ("block", "ending", "error", "follows_image", "is_prose", "length", "linked", "opening")

    def __init__(self, block: Node, text: str, length: int, linked: int) -> None:
        self.block = block
        self.opening = opening = text[:OPENING]
        self.ending = ending = text[-_ENDING:]
        if not opening.isascii():
            scale = 1 + sum(map(len, _wide_runs(opening))) / len(opening)
            length, linked = int(length * scale), int(linked * scale)
        self.length = length
        self.linked = linked
        self.is_prose = length > 200 or _ends_sentence(ending) is not None
        self.error: EncodingError | None = None


class ParagraphCollector(Listener):
    """Fills `paragraphs`. What it holds of an unfinished one is bounded."""

    def __init__(self, document: Document) -> None:
        self.paragraphs: list[Paragraph] = []
        self.title = ""
        self._document = document
        self._blocks: list[Node] = []
        self._hidden = self._link = 0  # The levels where each began.
        self._pending = ""
        self._in_title = self._image = False
        self._passed = self._linked = 0  # Lengths: of text cut from `_pending`, and of links.
        self._error: EncodingError | None = None

    @property
    def is_displayed(self) -> bool:
        return not self._hidden

    def open(self, node: Node) -> None:
        name, flags = node.name, node.flags
        if name == "title" and not self.title:
            self._in_title = True
        if self._hidden:
            return
        if (
            flags & FALLBACK
            or name in _NOT_TEXT
            or (name != "noscript" or not NS[0] or node.level != 3)
            and is_undisplayed(node, self._document)
            or (
                node.level > 2
                and "style" in node.attributes
                and re.search(
                    r"display\s*:\s*none|visibility\s*:\s*hidden",
                    self._document.attribute(node.attributes, "style") or "",
                )
            )
        ):
            self._hidden = node.level
        elif flags & BLOCK or (name == "button" and not self._pending):  # Never in mid-sentence.
            if self._pending:
                self.end_paragraph()
            self._blocks.append(node)
        elif name == "a":
            self._link = self._link or node.level
        elif name == "img":
            self._image = not self._pending
        elif name == "br":
            self.end_paragraph()

    def close(self, node: Node, start: int = 0, end: int = 0) -> None:
        self._in_title = False
        if self._hidden:
            if node.level == self._hidden:
                self._hidden = 0
        elif self._blocks and self._blocks[-1] is node:
            if self._pending:
                self.end_paragraph()
            self._blocks.pop()
        elif node.level == self._link:
            self._link = 0

    def text(self, raw: str, start: int, kind: int) -> None:
        if self._hidden:
            if self._in_title:
                self.title = (self.title + self._document.text(raw, kind))[:OPENING]
            return
        if kind != DATA or not raw.isascii() or "&" in raw or "\0" in raw:
            raw, error = self._document.tentative_text(raw, kind, start)
            raw, self._error = raw.replace("\0", ""), self._error or error
        if self._pending or not raw.isspace():
            self._pending += raw
            if self._link:
                self._linked += len("".join(raw.split()))
            if len(self._pending) > _MOST_PENDING:
                self._shorten_pending()

    def end_paragraph(self) -> None:
        if text := " ".join(self._pending.split()):
            length = self._passed + len(text) - text.count(" ")
            paragraph = Paragraph(self._blocks[-1], text, length, self._linked)
            paragraph.error = self._error
            paragraph.follows_image, self._image = self._image, False
            self.add(paragraph)
        self._pending, self._passed, self._linked, self._error = "", 0, 0, None

    def add(self, paragraph: Paragraph) -> None:
        self.paragraphs.append(paragraph)

    def _shorten_pending(self) -> None:
        text = " ".join(self._pending.split())
        if middle := text[OPENING + 1 : -_ENDING - 1].strip():
            self._passed += len(middle) - middle.count(" ")
            text = text[: OPENING + 1] + text[-_ENDING - 1 :]
        self._pending = text + " " * self._pending[-1].isspace()


NS = [0]
