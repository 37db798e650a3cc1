"""`prose`: a post's paragraphs, told from the captions, buttons and boxes around them."""

from __future__ import annotations

import re
from bisect import bisect_left

from .._engine.events import OPEN, Node
from .._input.document import Document
from .._syntax.elements import BLOCK, FORMATTING, TABLE_PARTS
from .._syntax.grammar import WHITESPACE
from .blocks import ENTER, KEEP, LEAVE_OUT, Block, Blocks
from .draft import Draft, by_start
from .options import Options

_WRAPPERS = frozenset(("section", "article", "main", "center"))
_CONTROLS = frozenset(("button", "label"))
_ROLES = frozenset(
    """alert alertdialog banner button complementary contentinfo dialog figure img menu navigation
    note search status toolbar tooltip doc-endnotes doc-footnote doc-notice doc-tip doc-toc
    doc-pullquote""".split()
)
# In class names. A colon may introduce the first kind.
_EXHIBITS = frozenset(
    """arithmatex blockquote caption captioned code codeblock codehilite embed figure gallery
    highlight highlighter katex literal math mermaid sourcecode tabbed""".split()
)
_FURNITURE = _EXHIBITS | frozenset(
    """ad admonition ads advert advertisement alert author banner bookmark breadcrumb breadcrumbs
    btn button buttons byline callout card cards credit credits cta dateline deprecated filename
    footnote footnotes meta nav newsletter note notice paywall promo pullquote related rubric share
    sharing sidebar signup social subscribe subscription tags toc toctree topic versionadded
    versionchanged versionremoved warning widget""".split()
)
_INLINE_FURNITURE = frozenset(
    "btn button caption copy credit credits cta filename lang language".split()
)
_FOR_SCREEN_READERS = re.compile(r"sr-only|screen-?reader|visually-?hidden")
# A class such as `has-sidebar`, `tag-notes` or `content-sidebar-wrap` is about the whole post.
_OF_WHOLE_POST = re.compile(
    r"(?:has|with|no|is|tag|category|format|type|status)-|.*(?:content|body|layout|main|hentry)"
)
_INTRODUCED = frozenset("ul ol dl menu blockquote pre table figure picture".split())
_DATA_TABLE = re.compile(r"docutils|data|infobox|(?<![-_])table")
_SENTENCE = re.compile(r"[^\W\d]{2}[.!?。！？]")
_LONGEST_DATUM = 80


def _classes(node: Node, document: Document) -> str:
    return " ".join(document.classes(node.attributes)).lower()


def _class_words(classes: str) -> set[str]:
    if "hentry" in classes:
        return set()
    names = [name for name in classes.split() if not _OF_WHOLE_POST.match(name)]
    return set(re.findall("[a-z]+", " ".join(names)))


def _is_furniture(node: Node, document: Document) -> bool:
    raw = node.attributes
    if node.name in _CONTROLS or not raw:
        return node.name in _CONTROLS
    if (
        document.attribute(raw, "role") in _ROLES
        or document.attribute(raw, "aria-hidden") == "true"
    ):
        return True
    classes = _classes(node, document)
    if _FOR_SCREEN_READERS.search(classes):
        return True
    words = _FURNITURE if node.flags & BLOCK else _INLINE_FURNITURE
    return node.name not in ("article", "main") and not words.isdisjoint(_class_words(classes))


def is_exhibit(node: Node, document: Document) -> bool:
    """A list, a quotation, code, a table or a picture."""
    words = _class_words(_classes(node, document)) if node.name == "div" else set()
    return node.name in _INTRODUCED or not words.isdisjoint(_EXHIBITS | {"image", "table"})


class _Wrapper:
    """An element that was entered. `table` is the entered table that it is in, or itself."""

    def __init__(self, direction: str, table: _Wrapper | None) -> None:
        self.direction = direction
        self.table = table
        self.is_layout = self.is_data = False


class Paragraphs(Blocks):
    """Only paragraphs count, and wrappers are entered.

    A `div` starts as a paragraph, and turns into a wrapper when a block opens in it.
    """

    def __init__(self, options: Options, draft: Draft) -> None:
        super().__init__(options, draft)
        self._wrappers = [_Wrapper("", None)]
        self._furniture: Node | None = None  # The last inline one, whose text makes no paragraph.
        self._had_block: Block | None = None  # The last run in which a block opened.
        self._div_space = ""  # The white space that opens a `div`.

    def open_block(self, node: Node) -> int:
        document, name, table = self.draft.document, node.name, self._wrappers[-1].table
        if table and not table.is_layout and name in ("th", "thead", "caption"):
            table.is_data = True
        if (table and table.is_data) or _is_furniture(node, document):
            return LEAVE_OUT
        if name in ("p", "div"):
            self.start_block(node, node.start).blank = True
            self._div_space = ""
            return KEEP
        if name == "table":
            is_layout = document.attribute(node.attributes, "role") in ("presentation", "none")
            if not is_layout and _DATA_TABLE.search(_classes(node, document)):
                return LEAVE_OUT
            table = self._enter(node)
            table.table, table.is_layout = table, is_layout
        elif name in _WRAPPERS or (table and name in TABLE_PARTS):
            self._enter(node)
        else:
            return LEAVE_OUT
        return ENTER

    def open_anywhere(self, node: Node, is_skipped: bool) -> None:
        block, is_block = self.block, node.flags & BLOCK
        div = block.node if block and not block.is_introduced else None
        if (
            block
            and div
            and div.name == "div"
            and (is_block or (is_skipped and node.parent is div))
        ):
            self._unwrap(block, div, node)
            block = self.block
        if is_block and block and block.blank and not block.node and self._had_block is not block:
            self._had_block = block
            self._enter_inline_wrappers(node)
        if not (is_block or self._is_in_furniture()):
            self._furniture = node if _is_furniture(node, self.draft.document) else None

    def leave_wrapper(self) -> None:
        self._wrappers.pop()
        self.direction = self._wrappers[-1].direction

    def show_text(self, block: Block, text: str, raw: str, start: int) -> None:
        if block.node and start == block.node.end + len(self._div_space):
            self._div_space += raw[: len(raw) - len(raw.lstrip(WHITESPACE))][:_LONGEST_DATUM]
        if self._is_in_furniture():
            return
        table = self._wrappers[-1].table
        if table and not (table.is_layout or block.node):  # It may be a mere datum.
            text = self.draft.text.read(block.text_start, self.draft.text.end).strip()
            if table.is_data or not (len(text) > _LONGEST_DATUM or _SENTENCE.search(text)):
                return
        if any(map(str.isalnum, text)):
            self.show_words(block)

    def _is_in_furniture(self) -> bool:
        return self._furniture is not None and self._furniture.closed_at == OPEN

    def _enter(self, node: Node) -> _Wrapper:
        own = node.attributes and self.draft.document.attribute(node.attributes, "dir")
        self.direction = own or self.direction
        self._wrappers.append(wrapper := _Wrapper(self.direction, self._wrappers[-1].table))
        self.draft.floor += 1
        return wrapper

    def _unwrap(self, block: Block, div: Node, child: Node) -> None:
        draft, space = self.draft, self._div_space
        if block.blank and child.parent is div and not (self.introduces and self.has_media):
            self.end_block(child.start)
            if self.kept and space:
                draft.splice.insert(space)
                self.follows_run = False
        else:
            draft.advance(child.start)
            end = div.end if self.kept else div.end + len(space)
            draft.splice.remove(div.start, end, "\n" if self.follows_run and not space else "")
            block.node = None
        for piece in draft.pieces[bisect_left(draft.pieces, div.start, key=by_start) :]:
            piece.floor += 1
            if piece.after:
                piece.after.floor += 1
        self._enter(div)

    def _enter_inline_wrappers(self, node: Node) -> None:
        """Editors put a `b` or `font` around a whole post, and themes a link around a figure."""
        wrappers, outer = [], node.parent
        while outer.level > self.draft.floor and (outer.flags & FORMATTING or outer.name == "span"):
            wrappers.append(outer)
            outer = outer.parent
        if outer.level == self.draft.floor:
            self.has_media = False
            self.end_block(node.start)
            for wrapper in reversed(wrappers):
                self._enter(wrapper)
