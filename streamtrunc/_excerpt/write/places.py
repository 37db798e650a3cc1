"""Works out from a piece's ancestors its *place*: the boxes, the block and the marks around it.

A box holds blocks, as a list item or a cell does. A block holds a line, and a mark lies in a line.
Places always nest in that order, and boxes only as HTML allows, however the source was nested.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..._base.patterns import lazy_pattern
from ..._cues.code import language_in
from ..._engine.events import Node
from ..._engine.stack import ROOT
from ..._syntax.elements import BLOCK, FOREIGN, HEADINGS, OVERRIDDEN
from ..draft.draft import Draft
from ..draft.edits import Override
from ..draft.pieces import Piece
from ..draft.settings import Setting
from ..draft.span import BEGINNING, LONGEST_REOPENED_TAG, Start
from .line import CODE, STRONG, Link, Mark

_MOST_BOXES = 15  # Each box lengthens every line inside it, and renderers give up at about 20.
_MOST_LINKS = 256
_CODE_BLOCKS = frozenset(("pre", "listing", "xmp"))
_BOX_NAMES = {"menu": "ul", "dir": "ul"} | {
    name: name
    for name in """blockquote ul ol li dl dt dd figure figcaption table caption thead tbody tfoot
    tr th td""".split()
}
# These boxes stand only directly inside one of certain others.
_PARENTS = {
    "li": ("ul", "ol"),
    **dict.fromkeys(("dt", "dd"), ("dl",)),
    **dict.fromkeys(("caption", "thead", "tbody", "tfoot"), ("table",)),
    "tr": ("thead", "tbody", "tfoot"),
    **dict.fromkeys(("th", "td"), ("tr",)),
}
_TABLE_FRAME = ("table", "thead", "tbody", "tfoot", "tr")
_HOLD_NO_BLOCKS = frozenset(("ul", "ol", *_TABLE_FRAME))
_is_language_tag = lazy_pattern("[A-Za-z0-9-]{1,35}").fullmatch
Locale = tuple[str, str]  # The `dir` and the `lang` that are in force.
NO_LOCALE = ("", "")


class Style(NamedTuple):
    """What a form can express. Anything else is written as its text."""

    marks: Mapping[str, str]  # By element name, the character that opens its mark.
    headings: frozenset[str] = HEADINGS  # The others become bold lines.
    has_real_tables: bool = False  # If not, a cell holds one line, and a layout table is no box.
    has_marks_in_code_blocks: bool = False
    code_stands_alone: bool = False  # A code span can be in no other mark.
    closes_marks_at_breaks: bool = False
    has_formulas: bool = False
    has_locales: bool = False
    has_images: bool = True  # If not, the only picture that it gets is one in a link.


class Box:
    __slots__ = ("locale", "name", "node", "setting")

    def __init__(self, name: str, node: Node, setting: Setting, locale: Locale) -> None:
        self.name = name
        self.node = node
        self.setting = setting
        self.locale = locale


class Place:
    """`kind` names the block: "p", a heading, "pre", "div" for any other, or "" for none at all."""

    __slots__ = ("block", "boxes", "in_line_cell", "kind", "language", "locale", "marks")

    boxes: tuple[Box, ...]
    kind: str
    block: Node | None  # The heading, code block or cell that takes in other blocks.
    marks: tuple[Mark, ...]
    language: str | None  # In a code block, it is None until there is a `code`.
    locale: Locale
    in_line_cell: bool

    def copy(self) -> Place:
        new = Place()
        new.boxes, new.kind, new.block = self.boxes, self.kind, self.block
        new.marks, new.language, new.locale = self.marks, self.language, self.locale
        new.in_line_cell = self.in_line_cell
        return new


NO_PLACE = Place()  # All others are copies.
NO_PLACE.boxes, NO_PLACE.kind, NO_PLACE.block, NO_PLACE.marks = (), "", None, ()
NO_PLACE.language, NO_PLACE.locale, NO_PLACE.in_line_cell = None, NO_LOCALE, False


class Places:
    """Remembers the places along the last chain of ancestors, so each element is read once."""

    def __init__(self, draft: Draft, style: Style, read_link: Callable[[str], Link | None]) -> None:
        self.style = style
        self.read_link = read_link
        self._start = BEGINNING
        self._document = draft.document
        self._forget()

    def serve(self, start: Start) -> None:
        """Call this before asking for the places of a span with this start."""
        if start is not self._start and self._has_long_tag:
            self._forget()
        self._start = start

    def _forget(self) -> None:
        self._has_long_tag = False  # Whether a place depends on where its span starts.
        self._links: dict[Node, tuple[Mark, ...]] = {}
        self._last_wrapper: Node | None = None
        self._last_list: Node | None = None
        self._last_paragraph = self._last_item = NO_PLACE
        self._known = {0: (ROOT, NO_PLACE)}  # By level, the last element there and its place.

    def of(self, piece: Piece) -> Place:
        node = piece.parent
        if node.name == "p" and not node.attributes and node.parent is self._last_wrapper:
            return self._last_paragraph  # Most pieces stand in a paragraph just like the last.
        if node.name == "li" and not node.attributes and node.parent is self._last_list:
            return self._next_item(node, piece.setting)
        place = self._place_in(node, piece.setting, piece.floor)
        if place.boxes and place.boxes[-1].name in _HOLD_NO_BLOCKS:
            place = place.copy()
            place.boxes = _able_to_hold_blocks(place.boxes, piece.setting)
        elif node.name == "p" and not node.attributes:
            self._last_wrapper, self._last_paragraph = node.parent, place
        elif place.boxes and place.boxes[-1].node is node and node.name == "li":
            self._last_list, self._last_item = None if node.attributes else node.parent, place
        return place

    def marks_shared(self, earlier: Node, piece: Piece) -> tuple[Mark, ...]:
        """Return the marks of the elements that hold both an earlier element and the piece."""
        node = piece.parent
        while node is not earlier and node.level:
            if earlier.level < node.level:
                node = node.parent
            else:
                earlier = earlier.parent
        return self._place_in(node, piece.setting, piece.floor).marks

    def _next_item(self, node: Node, setting: Setting) -> Place:
        """An item's place is that of its last sibling, but for its own box."""
        place = self._last_item
        if (box := place.boxes[-1]).node is not node:
            self._last_item = place = place.copy()
            place.boxes = (*place.boxes[:-1], Box("li", node, setting, box.locale))
            self._known[node.level] = node, place
        return place

    def _place_in(self, node: Node, setting: Setting, floor: int) -> Place:
        known, entered = self._known, []
        while (entry := known.get(node.level)) is None or entry[0] is not node:
            entered.append((node, setting))
            if setting.owner is node and setting.outer:
                setting = setting.outer
            node = node.parent
        place = entry[1]
        while entered:
            node, setting = entered.pop()
            if node.attributes and self.style.has_locales:
                place = self._with_locale(place, node, node.level > floor)
            if node.level > floor and not node.flags & FOREIGN:
                if node.flags & OVERRIDDEN:
                    place = self._inside_overridden(place, node, setting)
                else:
                    place = self._inside(place, node, setting)
            known[node.level] = node, place
        return place

    def with_mark(self, marks: tuple[Mark, ...], name: str, attributes: str) -> tuple[Mark, ...]:
        """Return the marks inside an inline element. A code span is always the innermost."""
        is_in_code, is_alone = CODE in marks, self.style.code_stands_alone
        if name == "a":
            link = None if Link in map(type, marks) else self.read_link(attributes)
            if link is None:
                return marks
            return (
                (*marks[:-1], link, *(() if is_alone else (CODE,)))
                if is_in_code
                else (*marks, link)
            )
        mark = self.style.marks.get(name)
        if mark is None or mark in marks or is_in_code:
            return marks
        if mark == CODE and is_alone:
            return marks if Link in map(type, marks) else (CODE,)
        return (*marks, mark)

    def _with_locale(self, place: Place, node: Node, is_kept: bool) -> Place:
        """The language of the whole page is no news to one who shows a part of it."""
        if not node.flags & BLOCK or place.block:
            return place
        attribute, (text_dir, lang) = self._document.attribute, place.locale
        if (own := (attribute(node.attributes, "dir") or "").lower()) in ("ltr", "rtl", "auto"):
            text_dir = own
        if is_kept and node.name not in _CODE_BLOCKS and "lang" in node.attributes.lower():
            lang = (
                own if _is_language_tag(own := attribute(node.attributes, "lang") or "") else lang
            )
        if (text_dir, lang) != place.locale:
            place = place.copy()
            place.locale = text_dir, lang
        return place

    def _inside(self, outer: Place, node: Node, setting: Setting) -> Place:
        name = node.name
        if not node.flags & BLOCK:
            return self._inside_inline(outer, node)
        if outer.block:
            return _in_language(outer, node) if name == "pre" == outer.kind else outer
        place = outer.copy()
        place.kind = "div"
        if name == "p":
            place.kind = "p"
            return place
        if name in _BOX_NAMES:
            self._enter_box(place, Box(_BOX_NAMES[name], node, setting, place.locale))
        elif name in self.style.headings:
            place.kind, place.block = name, node
        elif name in HEADINGS:
            place.block = node
            place.marks = place.marks if CODE in place.marks else (STRONG, *place.marks)
            place.marks = tuple(dict.fromkeys(place.marks))
        elif name in _CODE_BLOCKS:
            self._enter_code_block(place, node, setting)
        return place

    def _inside_overridden(self, outer: Place, node: Node, setting: Setting) -> Place:
        override: Override = node.override
        if outer.block or not (override.is_code_block or override.items):
            place = self._inside(outer, node, setting).copy()
        elif override.is_code_block:
            self._enter_code_block(place := outer.copy(), node, setting)
        else:
            _enter_flat_list(place := outer.copy(), node, setting)
        if place.kind == "pre":
            place.language = place.language or override.language or place.language
            return place
        undone = [self.style.marks[name] for name in override.unmarks]
        place.marks = tuple(mark for mark in place.marks if mark not in undone)
        for name in override.marks:
            place.marks = self.with_mark(place.marks, name, "")
        return place

    def _enter_code_block(self, place: Place, node: Node, setting: Setting) -> None:
        kept = place.marks if self.style.has_marks_in_code_blocks else ()
        place.kind, place.block, place.marks = "pre", node, tuple(x for x in kept if x != CODE)
        wrappers = [node.parent, node.parent.parent]
        if setting.table and setting.table.has_line_numbers:
            wrappers += setting.table.node, setting.table.node.parent
        languages = [language_in(each.attributes, each is node) for each in (node, *wrappers)]
        place.language = next(filter(None, languages), None if node.name in _CODE_BLOCKS else "")

    def _inside_inline(self, outer: Place, node: Node) -> Place:
        if outer.kind == "pre" and self.style.marks.get(node.name) == CODE:
            return _in_language(outer, node) if node.name == "code" else outer
        if outer.kind == "pre" and not self.style.has_marks_in_code_blocks:
            return outer
        attributes = node.attributes
        if node.end - node.start > LONGEST_REOPENED_TAG:
            self._has_long_tag = True
            attributes = attributes if self._start.reopens(node) else ""
        marks = self.with_mark(outer.marks, node.name, attributes)
        if node.name == "a" and marks is not outer.marks:
            # A search goes back over the same pieces, and one element must stay one link.
            self._links = {} if len(self._links) > _MOST_LINKS else self._links
            marks = self._links.setdefault(node, marks)
        if marks is outer.marks:
            return outer
        place = outer.copy()
        place.marks = marks
        return place

    def _enter_box(self, place: Place, box: Box) -> None:
        boxes, name, setting = place.boxes, box.name, box.setting
        parents = _PARENTS.get(name)
        if parents is None or not (boxes and boxes[-1].name in parents):
            # An item with no list gets one, but a table's part with no table is a mere block.
            if (parents and name not in ("li", "dt", "dd")) or len(boxes) >= _MOST_BOXES:
                return
            is_layout = name == "table" and setting.table and setting.table.is_layout
            if is_layout and not self.style.has_real_tables:
                return
            outside = setting.outer if setting.owner is box.node else None
            boxes = _able_to_hold_blocks(boxes, outside or setting)
            if parents:
                boxes += (Box(parents[0], box.node.parent, setting, box.locale),)
        place.boxes, place.kind = (*boxes, box), ""
        if name in ("td", "th") and not self.style.has_real_tables:
            place.block, place.in_line_cell = box.node, True


def _in_language(outer: Place, node: Node) -> Place:
    place = outer.copy()
    place.language = language_in(node.attributes, True) or outer.language or ""
    return place


def _enter_flat_list(place: Place, node: Node, setting: Setting) -> None:
    boxes = place.boxes
    if boxes and boxes[-1].node is node.parent and boxes[-1].name in ("ul", "ol"):
        boxes = boxes[:-1]
    boxes = _able_to_hold_blocks(boxes, setting)
    for item in node.override.items[: max(_MOST_BOXES - len(boxes), 0) // 2]:
        (own := setting.copy(None, None)).item = item
        boxes += (Box("ol" if item.step else "ul", item.owner, own, place.locale),)
        boxes += (Box("li", item.node, own, place.locale),)
    place.boxes, place.kind = boxes, ""


def _able_to_hold_blocks(boxes: tuple[Box, ...], setting: Setting) -> tuple[Box, ...]:
    """Stray content goes outside a table, and before a list or on with its last item."""
    item = setting.item
    while boxes and boxes[-1].name in _HOLD_NO_BLOCKS:
        owner = boxes[-1]
        is_list, own = (
            owner.name in ("ul", "ol"),
            item if item and item.owner is owner.node else None,
        )
        if is_list and not (own and own.node is None):
            (inside := setting.copy(None, None)).item = item
            node = own.node if own and own.node else owner.node
            return (*boxes, Box("li", node, inside, owner.locale))
        boxes, item = boxes[:-1], own.outer if own else item
    return boxes


def task_in(boxes: tuple[Box, ...]) -> str:
    """Return the checkbox of the item that is the innermost of these boxes, or ""."""
    box = boxes[-1]
    item = box.setting.item
    return item.task if item and box.name == "li" and item.node is box.node else ""


def shared_count(one: tuple[Box, ...], other: tuple[Box, ...]) -> int:
    """Return how many of their outermost boxes two places have in common."""
    count = 0
    for mine in one[: len(other)]:
        theirs = other[count]
        if mine.node is not theirs.node or mine.name != theirs.name:
            break
        count += 1
    return count
