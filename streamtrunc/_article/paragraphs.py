"""Gathers displayed text into paragraphs: runs between block edges or line breaks."""

from __future__ import annotations

import re

from .._base.errors import EncodingError, Stop
from .._base.patterns import lazy_pattern
from .._cues.decorations import without_permalink
from .._cues.marks import BIT, MENUS, describe
from .._engine.events import OPEN, Interest, Listener, Node
from .._input.document import Document
from .._syntax.elements import EMPTY, HEADINGS, MATH, MEDIA, PARTS_WORDS, RAW, UNDISPLAYED
from .._syntax.grammar import DATA, PHRASE, WHITESPACE
from .._text.budget import PLAIN_ELLIPSES
from .._text.display import DISPLAY, MAY_HIDE, Display, single_spaced
from .._text.sentences import ends_as_prose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

OPENING: Final = 264  # So much of a paragraph's text is kept, which is a little more than a lead.
_ENDING: Final = 8  # So many characters show whether a text ends as a sentence does.
_MOST_PROSE: Final = 500  # One long notice must not outweigh several paragraphs.
_MOST_PENDING: Final = 4096
_NOT_PHRASING: Final = PARTS_WORDS | MEDIA | UNDISPLAYED
_HAS_NO_ELEMENTS: Final = EMPTY | RAW
_OPAQUE: Final = frozenset(("svg", "select", "textarea"))
# Such furniture has many paragraphs and hardly any content, so it is not read.
_UNREAD: Final = frozenset(("nav", "footer", "aside", "dialog"))
_has_unread_role = lazy_pattern(
    ' role="(?:navigation|dialog|alertdialog|contentinfo|menu|menubar|search)"'
).search
_MAY_BE_UNREAD: Final = _UNREAD | {"ul", "ol"}
_CODE: Final = ("code", "tt")
_QUOTING: Final = ("blockquote", "figure")
_LANDMARKS: Final = ("main", "article", "h1")
# Searching every class is slow, and the only one that hides is that of KaTeX's copy of a formula.
_HIDING: Final = [(name, value) for name, value in DISPLAY.watched if name != "class"]
_BEFORE_FORMULAS: Final = Interest(watched=_HIDING, phrases=True)
_SKIPPING: Final = Interest((*_LANDMARKS, "title"), _HIDING)
_wide_runs = re.compile("[\u2e80-\ud7ff]+").findall
_link_attributes = lazy_pattern(r"<a((?: [^>]*+)?)>").findall
_leads_away = lazy_pattern(r"""\shref=(?!["']?#)""", re.IGNORECASE).search
_links_in_phrase = re.compile(r"<a(?: [^>]*+)?>.*?</a>", re.DOTALL).findall


class Paragraph:
    """`length` and `linked` leave out white space, and count a Han or kana character twice."""

    __slots__ = (
        "block",
        "error",
        "has_code",
        "is_prose",
        "length",
        "link",
        "linked",
        "markup",
        "opening",
        "prose",
    )

    block: Node
    opening: str
    markup: str  # The finder of a lead sets it, where the source may show other text.
    length: int
    linked: int
    link: str  # The markup or the attributes of its first link, if it has one.
    has_code: bool
    is_prose: bool  # Whether it is long, or ends as a sentence does.
    prose: float  # Its length, where links, labels and fragments count for little.
    error: EncodingError | None  # This is raised if a bad byte of the text is ever returned.


class ParagraphCollector(Listener):
    """Fills `paragraphs`, and holds only the two ends of a long paragraph that is unfinished."""

    def __init__(self, document: Document) -> None:
        self.paragraphs: list[Paragraph] = []
        self.title = ""
        self.end = OPEN  # The position after which the page is not needed.
        self.interest = self._reading = _BEFORE_FORMULAS
        self._document = document
        self._display = Display(document)
        self._blocks: list[Node] = []
        self._skipped: Node | None = None  # The open element whose text is passed over.
        self._furniture: Node | None = None  # The last displayed element that was skipped.
        self._story: Node | None = None  # Reading stops at its end.
        self._link: Node | None = None
        self._in_title = False
        self._pending = ""
        self._passed = 0  # The length of the text that was cut from the middle of `_pending`.
        self._linked = 0
        self._first_link = ""
        self._has_code = False
        self._anchored: Node | None = None  # The last heading with a link that stays on the page.
        self._error: EncodingError | None = None

    def open(self, node: Node) -> None:
        flags, name = node.flags, node.name
        if self._skipped:
            if not self._skipped.level:
                self._add_unread_element(node)
            if name == "title" and self._skipped.name == "head" and not self.title:
                self._in_title, self.interest = True, self._reading
            # Furniture that holds one of these has probably lost its end tag.
            ends_skip = name == "main" or (name in _LANDMARKS and node.parent is self._skipped)
            if not ends_skip or self._skipped is not self._furniture:
                return
            self._skipped, self.interest = None, self._reading
        if (flags & MAY_HIDE and self._hides(node)) or name in _OPAQUE:
            self._skipped, self._in_title = node, name == "title" and not self.title
            if not flags & _HAS_NO_ELEMENTS:
                self.interest = _SKIPPING
        elif flags & PARTS_WORDS:
            may_be_unread = name in _MAY_BE_UNREAD or ' role="' in node.attributes
            if may_be_unread and not self._pending and self._is_unread(node):
                self._skipped = self._furniture = node
                self.interest = _SKIPPING
            else:
                if self._pending:
                    if name == "button":  # In mid-sentence it is one of the words.
                        self._pending += " "
                        return
                    self._end_paragraph()
                self._blocks.append(node)
        elif name in _CODE:
            self._has_code = True
        elif name == "a":
            self._link = self._link or node
            if self._blocks[-1].name in HEADINGS and not _leads_away(node.attributes):
                self._anchored = self._blocks[-1]
        if flags & _NOT_PHRASING and not (self._pending and flags & MEDIA):
            self._add_element(node)

    def close(self, node: Node, start: int = 0, end: int = 0) -> None:
        if self._skipped:
            if node is self._skipped:
                self._skipped, self._in_title, self.interest = None, False, self._reading
                self._display.close(node)
            elif self._in_title:
                self._in_title, self.interest = False, _SKIPPING
        elif self._blocks and node is self._blocks[-1]:
            if self._pending:
                self._end_paragraph()
            self._blocks.pop()
            if node is self._story:
                self.end = node.closed_at
                raise Stop
        elif node is self._link:
            self._link = None

    def text(self, raw: str, start: int, kind: int, parent: Node | None = None) -> None:
        if self._skipped:
            if self._in_title:
                self.title = (self.title + self._document.text(raw, kind))[:OPENING]
            return
        if not self._pending and raw.isspace() and raw.isascii():
            return
        text = raw
        if kind != DATA or "&" in raw or "\0" in raw or not raw.isascii():
            text, error = self._document.tentative_text(raw, kind, start)
            text, self._error = text.replace("\0", ""), self._error or error
        self._pending = self._pending + text if self._pending else text.lstrip()
        if kind == PHRASE and ("</code>" in raw or "</tt>" in raw):
            self._has_code = True
        if self._link:
            self._linked += len("".join(text.split()))
            self._first_link = self._first_link or self._link.attributes
        elif kind == PHRASE and "</a>" in raw:
            if len(links := "".join(_links_in_phrase(raw))) < len(raw.strip(WHITESPACE)):
                text = self._document.text(links, PHRASE).replace("\0", "")
            self._linked += len("".join(text.split()))
            block, self._first_link = (
                self._blocks[-1],
                self._first_link or links[: links.index(">")],
            )
            if block.name in HEADINGS and not all(map(_leads_away, _link_attributes(links))):
                self._anchored = block
        if len(self._pending) > _MOST_PENDING:
            self._shorten_pending()

    def _hides(self, node: Node) -> bool:
        """Return whether to skip an element that is undisplayed or has a watched attribute."""
        if node.flags & MATH:
            self.interest = self._reading = DISPLAY
        self._display.open(node)
        return bool(self._display.hiders)

    def _add_element(self, node: Node) -> None:
        """Hear of an element that is not part of a paragraph's text."""

    def _add_unread_element(self, node: Node) -> None:
        """Hear of an element in the rest of a document that is skipped as a whole."""

    def _add(self, paragraph: Paragraph) -> None:
        self.paragraphs.append(paragraph)

    def _end_paragraph(self) -> None:
        if text := single_spaced(self._pending):
            paragraph = Paragraph()
            paragraph.block = block = self._blocks[-1]
            paragraph.error, paragraph.markup, linked = self._error, "", self._linked
            if block.name in HEADINGS and (
                block is self._anchored or (self._link and not _leads_away(self._link.attributes))
            ):  # A heading that links to itself is no menu.
                text, linked = without_permalink(text, linked), 0
            paragraph.opening = opening = text[:OPENING]
            length = self._passed + len(text) - text.count(" ")
            if not opening.isascii() and (wide := _wide_runs(opening)):
                scale = 1 + sum(map(len, wide)) / len(opening)
                length, linked = int(length * scale), int(linked * scale)
            paragraph.length, paragraph.linked = length, linked
            paragraph.link, paragraph.has_code = self._first_link, self._has_code
            paragraph.is_prose = is_prose = length > 200 or (
                not text[-1].isalnum()
                and ends_as_prose(text[-_ENDING:])
                and not text.endswith(PLAIN_ELLIPSES)
            )
            worth = (1 if is_prose else 0.4) * (1 if length >= 45 else 0.3)
            unlinked = length - linked
            paragraph.prose = worth * (unlinked if unlinked < _MOST_PROSE else _MOST_PROSE)
            self._add(paragraph)
        self._pending, self._passed, self._linked, self._error = "", 0, 0, None
        self._first_link, self._has_code = "", False

    def _shorten_pending(self) -> None:
        text = single_spaced(self._pending)
        if middle := text[OPENING + 1 : -_ENDING - 1].strip():
            self._passed += len(middle) - middle.count(" ")
            text = text[: OPENING + 1] + text[-_ENDING - 1 :]
        self._pending = text + " " * self._pending[-1].isspace()

    def _is_unread(self, node: Node) -> bool:
        if node.name in ("ul", "ol"):
            return bool(describe(node)[0] & MENUS)
        if node.name == "aside":  # One that is named as a note, or stands in a text, may be a note.
            last = self.paragraphs[-1] if self.paragraphs else None
            is_in_text = last and last.block.parent is node.parent
            if is_in_text or describe(node)[0] & BIT["note"]:
                return False
        return is_unread_by_name(node)


def is_unread_by_name(node: Node) -> bool:
    has_role = node.name in ("div", "form") and _has_unread_role(node.attributes) is not None
    return (node.name in _UNREAD or has_role) and node.parent.name not in _QUOTING
