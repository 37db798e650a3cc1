"""Gathers displayed text into paragraphs: runs between block edges or line breaks."""

from __future__ import annotations

import re

from .._base.errors import EncodingError
from .._engine.events import NOTHING, Listener, Node
from .._input.document import Document
from .._syntax.elements import MEDIA, PARTS_WORDS
from .._syntax.grammar import DATA, PHRASE
from .._text.display import DISPLAY, MAY_HIDE, Display

OPENING = 264  # How much of a paragraph's text is kept: a little more than the longest lead.
_ENDING = 8
_MOST_PENDING = 4096
_ends_sentence = re.compile(r"""(?<!\.\.)[.!?:。！？؟।։።]["'”’»)」』\]]*\Z""").search
_wide_runs = re.compile("[\u2e80-\ud7ff]+").findall
_links_in_phrase = re.compile(r"<a(?: [^>]*+)?>.*?</a>", re.DOTALL).findall


class Paragraph:
    """`length` and `linked` leave out white space, and count a Han or kana character twice."""

    __slots__ = ("block", "error", "is_prose", "length", "linked", "opening")

    def __init__(self, block: Node, text: str, length: int, linked: int) -> None:
        self.block = block
        self.opening = opening = text[:OPENING]
        if not opening.isascii():
            scale = 1 + sum(map(len, _wide_runs(opening))) / len(opening)
            length, linked = int(length * scale), int(linked * scale)
        self.length = length
        self.linked = linked
        self.is_prose = length > 200 or _ends_sentence(text[-_ENDING:]) is not None
        self.error: EncodingError | None = None


class ParagraphCollector(Listener):
    """Fills `paragraphs`. What it holds of an unfinished one is bounded."""

    interest = DISPLAY

    def __init__(self, document: Document) -> None:
        self.paragraphs: list[Paragraph] = []
        self.title = ""
        self.skipped: Node | None = None  # The open element whose text is passed over.
        self._document = document
        self._display = Display(document)
        self._blocks: list[Node] = []
        self._link: Node | None = None
        self._in_title = False
        self._pending = ""
        self._passed = self._linked = 0  # Lengths: of text cut from `_pending`, and of links.
        self._error: EncodingError | None = None

    def open(self, node: Node) -> None:
        if self.skipped:
            return
        flags, name = node.flags, node.name
        if flags & (MAY_HIDE | MEDIA) and self.skips(node):
            self.skipped = node
            self._in_title = name == "title" and not self.title
            self.interest = DISPLAY if self._in_title else NOTHING
        elif flags & PARTS_WORDS:
            if self._pending:
                if name == "button":  # In mid-sentence it is one of the words.
                    self._pending += " "
                    return
                self.end_paragraph()
            self._blocks.append(node)
        elif name == "a":
            self._link = self._link or node

    def close(self, node: Node, start: int = 0, end: int = 0) -> None:
        if self.skipped:
            if node is self.skipped:
                self.skipped, self.interest = None, DISPLAY
                self._display.close(node)
        elif self._blocks and self._blocks[-1] is node:
            if self._pending:
                self.end_paragraph()
            self._blocks.pop()
        elif node is self._link:
            self._link = None

    def text(self, raw: str, start: int, kind: int, parent: Node | None = None) -> None:
        if self.skipped:
            if self._in_title:
                self.title = (self.title + self._document.text(raw, kind))[:OPENING]
            return
        if not self._pending and raw.isspace() and raw.isascii():
            return
        text = raw
        if kind != DATA or "&" in raw or "\0" in raw or not raw.isascii():
            text, error = self._document.tentative_text(raw, kind, start)
            text, self._error = text.replace("\0", ""), self._error or error
        self._pending += text if self._pending else text.lstrip()
        if self._link:
            self._linked += len("".join(text.split()))
        elif kind == PHRASE and (links := "".join(_links_in_phrase(raw))):
            if len(links) < len(raw.strip()):
                text = self._document.text(links, PHRASE).replace("\0", "")
            self._linked += len("".join(text.split()))
        if len(self._pending) > _MOST_PENDING:
            self._shorten_pending()

    def skips(self, node: Node) -> bool:
        """Asked of whatever may be hidden or watched, and of media."""
        if node.name != "head":  # It holds the title, and nothing that is displayed.
            self._display.open(node)
        return bool(self._display.hiders) or node.name in ("svg", "select", "textarea")

    def add(self, paragraph: Paragraph) -> None:
        self.paragraphs.append(paragraph)

    def end_paragraph(self) -> None:
        if text := " ".join(self._pending.split()):
            length = self._passed + len(text) - text.count(" ")
            paragraph = Paragraph(self._blocks[-1], text, length, self._linked)
            paragraph.error = self._error
            self.add(paragraph)
        self._pending, self._passed, self._linked, self._error = "", 0, 0, None

    def _shorten_pending(self) -> None:
        text = " ".join(self._pending.split())
        if middle := text[OPENING + 1 : -_ENDING - 1].strip():
            self._passed += len(middle) - middle.count(" ")
            text = text[: OPENING + 1] + text[-_ENDING - 1 :]
        self._pending = text + " " * self._pending[-1].isspace()
