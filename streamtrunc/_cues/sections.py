"""The one model of sections: a heading's id, the box that it governs, and where its section ends.

A heading *opens* each element around it in which nothing is displayed before it.
"""

from __future__ import annotations

from .._base.patterns import lazy_pattern
from .._engine.events import OPEN, Node
from .._input.document import Document
from .._syntax.elements import BLOCK, HEADINGS, HTML_FLAGS, MEDIA
from .._syntax.grammar import ATTRIBUTES, TAG
from .furniture import is_box

LONGEST_HEADING = 2000  # A heading with more text than this has lost its end tag.
ANCHOR_REACH = 256  # An empty anchor is sought in so much of the source before a heading.
_MOST_ANCESTORS = 32  # Looking further would make deep nesting quadratic.
LONGEST_LABEL = 48
_LONGEST_LABEL_MARKUP, _LONGEST_SPACE = 512, 32
_LOWEST_LEVEL = 6
_comments = lazy_pattern(r"(?s)<!--.*?(?:-->|\Z)").sub
# An empty anchor, with only such tags after it as show nothing and end no heading or term.
_SHOWN = "|".join(name for name, flags in HTML_FLAGS.items() if flags & MEDIA)
_last_anchors = lazy_pattern(
    rf"(?i)<(a|span)(?=\s)({ATTRIBUTES})>\s*+</\1>"
    rf"(?=(?:\s++|<(?!(?:{_SHOWN}|/h[1-6]|/dt)\b)[^<>]*+>)*+\Z)"
).findall


def ids_of(name: str, attributes: str, document: Document) -> list[str]:
    """Return the fragments that lead to an element."""
    names = ("id", "name") if name == "a" else ("id",)
    return [found for each in names if (found := document.attribute(attributes, each))]


def opened_by(heading: Node, last_content: int, floor: int) -> list[Node]:
    """Return the elements that a heading opens, innermost first, as far as the level `floor`."""
    opened: list[Node] = []
    node, lowest = heading.parent, max(floor, 3, heading.level - _MOST_ANCESTORS)
    while node.level >= lowest and node.start > last_content:
        opened.append(node)
        node = node.parent
    return opened


def id_bearer(heading: Node, opened: list[Node], document: Document) -> tuple[Node, str]:
    """Return the heading's own id or else its innermost wrapper's, and the element that has it."""
    for node in (heading, *opened):
        if found := ids_of(node.name, node.attributes, document):
            return node, found[0]
    return heading, ""


def is_labelled_in(heading: Node, wrapper: Node) -> bool:
    """Return whether so little source precedes a heading in its wrapper that it may be a label."""
    return heading.parent is wrapper and heading.start - wrapper.end <= _LONGEST_LABEL_MARKUP


def is_just_after(anchor: Node, heading: Node) -> bool:
    is_sibling = anchor.name == "a" and anchor.parent is heading.parent
    return is_sibling and 0 <= anchor.start - heading.closed_at <= _LONGEST_SPACE


def anchor_in(inside: str, before: str, document: Document) -> str:
    """Return the first id in a heading's or a term's source, or that of an anchor just before."""
    for tag in TAG.finditer(_comments("", inside)) if "=" in inside else ():
        if tag[0][1] != "/" and (found := ids_of(tag[1].lower(), tag[2], document)):
            return found[0]
    for name, attributes in reversed(_last_anchors(before) if "=" in before else ()):
        if found := ids_of(name.lower(), attributes, document):
            return found[0]
    return ""


def box_around(node: Node, floor: int, document: Document) -> Node | None:
    """Return the innermost note, aside or figure around a node, below the level `floor`.

    For a node in a `summary`, its `details` is such a box too.
    """
    lowest = max(floor, node.level - _MOST_ANCESTORS)
    while node.level > lowest:
        inner, node = node, node.parent
        is_summed_up = inner.name == "summary" and node.name == "details"
        if node.level > lowest and (is_summed_up or is_box(node, document)):
            return node
    return None


class Extent:
    """The stretch of the source that a heading, a term or an anchor governs."""

    __slots__ = ("end", "is_defined", "level", "node", "opened")

    def __init__(self, node: Node, level: int, opened: list[Node]) -> None:
        self.node = node
        self.level = level
        self.end = OPEN
        self.opened = opened  # The elements that a heading opens, until its owner is known.
        self.is_defined = False


class Extents:
    """Follows the sections that are open. Tell it of the displayed elements and text, in order."""

    def __init__(self, document: Document, floor: int) -> None:
        self._document = document
        self._floor = floor
        # The open extents, by the box that they govern and by their owners. Some may have ended.
        self._by_box: dict[Node | None, list[Extent]] = {}
        self._by_owner: dict[Node, list[Extent]] = {}
        self._unowned: list[Extent] = []  # Those of the last few headings that seek an owner.
        self._last_content = -1
        # These are the extents of the heading element and the `dt` that are open, if any.
        self.heading: Extent | None = None
        self.term: Extent | None = None
        self.last_heading: Extent | None = None

    def open(self, node: Node) -> None:
        if node.name in HEADINGS and self.heading is None:
            level, box = int(node.name[1]), box_around(node, self._floor, self._document)
            peers = self._by_box.setdefault(box, [])
            _end([each for each in peers if each.level >= level], node.start)
            self.heading = Extent(node, level, opened_by(node, self._last_content, self._floor))
            self.last_heading = self.heading
            peers[:] = [*(each for each in peers if each.end == OPEN), self.heading]
            self._unowned = [*self._unowned[-_MOST_ANCESTORS:], self.heading]
        elif node.name in ("dt", "dd"):
            self._open_term_or_definition(node)
        elif node.flags & MEDIA:
            self.content(node.start, node.parent)

    def follow_anchor(self, node: Node) -> Extent:
        """Return an extent that ends at the next heading."""
        box = box_around(node, self._floor, self._document)
        self._by_box.setdefault(box, []).append(extent := Extent(node, _LOWEST_LEVEL, []))
        return extent

    def follow_element(self, node: Node) -> Extent:
        """An element in a `summary` leads to the rest of its `details` too."""
        outer = node.parent if node.parent.name == "summary" else node
        is_summary = outer.name == "summary" and outer.parent.name == "details"
        return self._owned(Extent(node, 0, []), outer.parent if is_summary else node)

    def content(self, position: int, parent: Node) -> None:
        """A heading's owner is the innermost element that it opens and that has a later block."""
        self._last_content = position
        if not self._unowned:
            return
        for extent in self._unowned:
            if extent.opened and extent is not self.heading:
                block, lowest = parent, parent.level - _MOST_ANCESTORS
                while (
                    block.start > extent.node.start
                    and block.level > lowest
                    and not block.flags & BLOCK
                ):
                    block = block.parent
                if block.start > extent.node.start:
                    self._owned(extent, extent.opened[0]).opened = []
        self._unowned = [each for each in self._unowned if each.opened and each.end == OPEN]

    def close(self, node: Node, start: int, end: int) -> None:
        if self.heading and node is self.heading.node:
            self.heading = None
        elif self.term and node is self.term.node:
            self.term = None
        for extent in self._unowned:
            if extent.opened and extent.opened[0] is node:
                del extent.opened[0]
        if node in self._by_owner or node in self._by_box:
            for extent in self._by_owner.pop(node, []) + self._by_box.pop(node, []):
                if not (node is extent.node and self._goes_on_with_its_heading(extent)):
                    _end([extent], end if node is extent.node else start)
        if node.level <= self._floor:
            for extents in (*self._by_owner.values(), *self._by_box.values()):
                _end(extents, start)

    def _goes_on_with_its_heading(self, extent: Extent) -> bool:
        """An element that holds only a label and a heading leads to that heading's section."""
        heading, node = self.last_heading, extent.node
        if not (heading and is_labelled_in(heading.node, node) and node.level > self._floor):
            return False
        if self._last_content > heading.node.closed_at or heading.end != OPEN:
            return False
        extent.level, box = heading.level, box_around(heading.node, self._floor, self._document)
        self._by_box.setdefault(box, []).append(extent)
        return box is not node

    def _open_term_or_definition(self, node: Node) -> None:
        """Terms with no definition between them share the next one, and end at the term after."""
        owned = self._by_owner.get(node.parent, [])
        terms = [each for each in owned if each.node.name == "dt" and each.end == OPEN]
        if node.name == "dd":
            for term in terms:
                term.is_defined = True
            return
        # Of a long run of terms, only the last few are followed.
        _end([x for x in terms if x.is_defined] or terms[:-_MOST_ANCESTORS], node.start)
        self.term = self._owned(Extent(node, 0, []), node.parent)

    def _owned(self, extent: Extent, owner: Node) -> Extent:
        """Let an extent end with an element."""
        others = self._by_owner.get(owner, ())
        self._by_owner[owner] = [*(each for each in others if each.end == OPEN), extent]
        return extent


def _end(extents: list[Extent], position: int) -> None:
    for extent in extents:
        if extent.end == OPEN:
            extent.end = position
