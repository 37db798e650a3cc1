"""Works out from a piece's ancestors its *place*: the boxes, the block and the marks around it.

A box holds blocks, as a list item or a cell does. A block holds a line, and a mark lies in a line.
Places always nest in that order, and boxes only as HTML allows, however the source was nested.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..._engine.events import Node
from ..._engine.stack import ROOT
from ..._syntax.elements import BLOCK, FOREIGN, HEADINGS
from ..draft.draft import Draft
from ..draft.pieces import Piece
from ..draft.settings import Setting
from ..draft.span import Start
from .line import CODE, STRONG, Link, Mark

_MOST_BOXES = 15  # Each box lengthens every line inside it, and renderers give up at about 20.
_CODE_BLOCKS = frozenset(("pre", "listing", "xmp"))
_BOX_NAMES = {"menu": "ul", "dir": "ul", "tfoot": "tbody"} | {
    name: name
    for name in """blockquote ul ol li dl dt dd figure figcaption table caption thead tbody tr th
    td""".split()
}
# These boxes stand only directly inside one of certain others.
_PARENTS = {
    "li": ("ul", "ol"),
    **dict.fromkeys(("dt", "dd"), ("dl",)),
    **dict.fromkeys(("caption", "thead", "tbody"), ("table",)),
    "tr": ("thead", "tbody"),
    **dict.fromkeys(("th", "td"), ("tr",)),
}
_TABLE_FRAME = ("table", "thead", "tbody", "tr")
_HOLD_NO_BLOCKS = frozenset(("ul", "ol", *_TABLE_FRAME))
_find_language = re.compile(
    r"(?<!\S)(?:language|lang|highlight(?:-source)?)-(?!(?:default|none)(?!\S))([-\w+#.]{1,32})(?!\S)",
    re.ASCII,
).search


class Style(NamedTuple):
    """What a form can express. Anything else is written as its text."""

    marks: Mapping[str, str]  # By element name, the character that opens its mark.
    headings: frozenset[str] = HEADINGS  # The others become bold lines.
    has_real_tables: bool = False  # If not, a cell holds one line, and a layout table is no box.
    has_marks_in_code_blocks: bool = False
    code_stands_alone: bool = False  # A code span can be in no other mark.
    closes_marks_at_breaks: bool = False
    has_formulas: bool = False
    has_directions: bool = False


class Box:
    __slots__ = ("direction", "name", "node", "setting")

    def __init__(self, name: str, node: Node, setting: Setting, direction: str) -> None:
        self.name = name
        self.node = node
        self.setting = setting
        self.direction = direction


class Place:
    """`kind` names the block: "p", a heading, "pre", "div" for any other, or "" for none at all."""

    __slots__ = ("block", "boxes", "direction", "in_line_cell", "kind", "language", "marks")

    def __init__(self) -> None:
        self.boxes: tuple[Box, ...] = ()
        self.kind = ""
        self.block: Node | None = (
            None  # The heading, code block or cell that takes in other blocks.
        )
        self.marks: tuple[Mark, ...] = ()
        self.language: str | None = None  # In a code block, it is None until there is a `code`.
        self.direction = ""
        self.in_line_cell = False

    def copy(self) -> Place:
        new = _new(Place)
        new.boxes, new.kind, new.block = self.boxes, self.kind, self.block
        new.marks, new.language, new.direction = self.marks, self.language, self.direction
        new.in_line_cell = self.in_line_cell
        return new


_new = object.__new__
NO_PLACE = Place()


class Places:
    """Remembers the places along the last chain of ancestors, so each element is read once."""

    def __init__(
        self, draft: Draft, start: Start, style: Style, read_link: Callable[[str], Link | None]
    ) -> None:
        self._start = start
        self._document = draft.document
        self._style = style
        self._read_link = read_link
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
            place.boxes = (*place.boxes[:-1], Box("li", node, setting, box.direction))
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
            if node.attributes and self._style.has_directions:
                place = self._with_direction(place, node)
            if node.level > floor and not node.flags & FOREIGN:
                place = self._inside(place, node, setting)
            known[node.level] = node, place
        return place

    def with_mark(self, marks: tuple[Mark, ...], name: str, attributes: str) -> tuple[Mark, ...]:
        """Return the marks inside an inline element. A code span is always the innermost."""
        is_in_code, is_alone = CODE in marks, self._style.code_stands_alone
        if name == "a":
            link = None if Link in map(type, marks) else self._read_link(attributes)
            if link is None:
                return marks
            return (
                (*marks[:-1], link, *(() if is_alone else (CODE,)))
                if is_in_code
                else (*marks, link)
            )
        mark = self._style.marks.get(name)
        if mark is None or mark in marks or is_in_code:
            return marks
        if mark == CODE and is_alone:
            return marks if Link in map(type, marks) else (CODE,)
        return (*marks, mark)

    def _with_direction(self, place: Place, node: Node) -> Place:
        direction = (self._document.attribute(node.attributes, "dir") or "").lower()
        if direction in ("ltr", "rtl", "auto") and node.flags & BLOCK and not place.block:
            place = place.copy()
            place.direction = direction
        return place

    def _inside(self, outer: Place, node: Node, setting: Setting) -> Place:
        name = node.name
        if not node.flags & BLOCK:
            return self._inside_inline(outer, node)
        if outer.block:
            return outer
        place = outer.copy()
        place.kind = "div"
        if name == "p":
            place.kind = "p"
            return place
        if name in _BOX_NAMES:
            self._enter_box(place, Box(_BOX_NAMES[name], node, setting, place.direction))
        elif name in self._style.headings:
            place.kind, place.block = name, node
        elif name in HEADINGS:
            place.block = node
            place.marks = place.marks if CODE in place.marks else (STRONG, *place.marks)
            place.marks = tuple(dict.fromkeys(place.marks))
        elif name in _CODE_BLOCKS:
            place.kind, place.block, place.marks = "pre", node, ()
            place.language = self._language(node, node.parent, node.parent.parent)
        return place

    def _inside_inline(self, outer: Place, node: Node) -> Place:
        if outer.kind == "pre" and node.name == "code":
            place = outer.copy()
            place.language = self._language(node) or outer.language or ""
            return place
        if outer.kind == "pre" and not self._style.has_marks_in_code_blocks:
            return outer
        attributes = node.attributes if self._start.reopens(node) else ""
        marks = self.with_mark(outer.marks, node.name, attributes)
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
            if is_layout and not self._style.has_real_tables:
                return
            outside = setting.outer if setting.owner is box.node else None
            boxes = _able_to_hold_blocks(boxes, outside or setting)
            if parents:
                boxes += (Box(parents[0], box.node.parent, setting, box.direction),)
        place.boxes, place.kind = (*boxes, box), ""
        if name in ("td", "th") and not self._style.has_real_tables:
            place.block, place.in_line_cell = box.node, True

    def _language(self, *nodes: Node) -> str | None:
        for node in nodes:
            if node.attributes and (
                found := _find_language(" ".join(self._document.classes(node.attributes)))
            ):
                return found[1]
        return None


def _able_to_hold_blocks(boxes: tuple[Box, ...], setting: Setting) -> tuple[Box, ...]:
    """Stray content in a table goes outside it, and in a list it goes on with the last item."""
    while boxes and boxes[-1].name in _TABLE_FRAME:
        boxes = boxes[:-1]
    if boxes and boxes[-1].name in ("ul", "ol"):
        owner, item = boxes[-1], setting.item
        node = item.node if item and item.node and item.owner is owner.node else owner.node
        boxes += (Box("li", node, setting, owner.direction),)
    return boxes


def shared_count(one: tuple[Box, ...], other: tuple[Box, ...]) -> int:
    """Return how many of their outermost boxes two places have in common."""
    count = 0
    for mine in one[: len(other)]:
        theirs = other[count]
        if mine.node is not theirs.node or mine.name != theirs.name:
            break
        count += 1
    return count
