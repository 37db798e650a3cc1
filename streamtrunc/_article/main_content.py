"""Chooses the element that holds a page's main content, and what to leave out of it."""

from __future__ import annotations

import re

from .._engine.events import Node
from .._input.document import Document
from .._syntax.elements import BLOCK, HEADINGS, MEDIA, PARTS_WORDS, TABLE_PARTS
from .outline import BIT, FURNITURE, Outline, Region, describe
from .paragraphs import Paragraph, ParagraphCollector
from .signals import content_chances

_TEXTS = HEADINGS | {"p", "pre"}
_ITEMS = TABLE_PARTS | {"li", "dt", "dd"}
# These would lose their meaning as the root, whose own tags go.
_WHOLES = _TEXTS | set("ul ol dl table thead tbody tfoot tr blockquote figure".split())
_MACHINERY = frozenset("select textarea script style noscript template link meta".split())
_CLUTTER = FURNITURE & ~BIT["caption"]
_DECORATION = re.compile(r"""\b(?:logo|icon|avatar)s?\b|\s(?:width|height)=["']?[0-4]?\d\b(?!%)""")


class MainContent:
    """`root` is the start and level of an element; `left_out` has starts of elements inside it."""

    def __init__(self, root: Node, left_out: set[int]) -> None:
        self.root = root.start, root.level
        self.left_out = left_out


class MainContentFinder(ParagraphCollector):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        # What could be left out, each with the number of paragraphs before it.
        self._elements: list[tuple[Node, int]] = []
        self._noscript: Node | None = None
        self._unscripted: list[Paragraph] = []

    def open(self, node: Node) -> None:
        if self.skipped:
            return
        name = node.name
        if name == "noscript" and node.parent.name == "body" and not self.paragraphs:
            self.end_paragraph()
            self._blocks.append(node)
            self._noscript, self._noscript_start = node, len(self.paragraphs)
        else:
            super().open(node)
        if node.level <= 2:
            self._body = node
        elif (node.flags & (PARTS_WORDS | MEDIA) and not self._pending) or name in _MACHINERY:
            self._elements.append((node, len(self.paragraphs)))

    def close(self, node: Node, start: int = 0, end: int = 0) -> None:
        super().close(node)
        if node is self._noscript:
            self._unscripted = max(
                self._unscripted, self.paragraphs[self._noscript_start :], key=_length
            )
            del self.paragraphs[self._noscript_start :]

    def outline(self) -> Outline | None:
        # A page that is empty until its scripts run may have its content in `noscript`.
        is_empty = _length(self.paragraphs) < 100 and _length(self._unscripted) > 500
        paragraphs = self._unscripted if is_empty else self.paragraphs
        return Outline(paragraphs, self.title) if paragraphs else None

    def result(self) -> MainContent:
        outline = self.outline()
        if not outline or max(gains := _gains(outline)) <= 0:
            return MainContent(self._body, set())
        root, kept = _select(outline, gains)
        inside = [each for each in self._elements if root.end <= each[0].start < root.closed_at]
        _keep_textless(outline, inside, kept)
        left_out = (node for node, _ in inside if node not in kept and node.name != "br")
        return MainContent(root, {node.start for node in left_out if node.end > node.start})


def _length(paragraphs: list[Paragraph]) -> int:
    return sum(paragraph.length for paragraph in paragraphs)


def _is_plain(outline: Outline) -> bool:
    """Whether most of the text is in no box of a layout, as in a post's body."""
    boxed = end = 0
    for region in outline.regions:
        if region.first >= end and region.node.name in ("div", "td"):
            if 1 < region.end - region.first < len(outline.paragraphs):
                boxed += _length(outline.paragraphs[region.first : (end := region.end)])
    return 2 * boxed < _length(outline.paragraphs)


def _gains(outline: Outline) -> list[float]:
    """What keeping each paragraph adds to the expected F1 score of the text."""
    paragraphs, homes = outline.paragraphs, outline.homes
    if _is_plain(outline):  # All of it stays but furniture, and links outside running text.
        return [
            -p.length
            if home.marks & _CLUTTER
            or (2 * p.linked > p.length and (home.marks & BIT["header"] or p.block.name == "div"))
            else p.length
            for p, home in zip(paragraphs, homes, strict=True)
        ]
    chances = content_chances(outline)
    for index in reversed(outline.outside_menus):  # A heading goes with the text it introduces.
        home = homes[index]
        if home.node.name in HEADINGS and index != outline.headline and index + 1 < home.outer.end:
            if not home.marks & _CLUTTER and not paragraphs[index].linked:
                chances[index] = max(chances[index], chances[index + 1])
    # A paragraph raises the score if its chance is over half the best score that can be expected.
    ranked = sorted(zip(chances, (p.length for p in paragraphs), strict=True), reverse=True)
    right = bar = 0.0
    lengths = 1 + sum(chance * length for chance, length in ranked)
    for chance, length in ranked:
        right, lengths = right + chance * length, lengths + length
        if right / lengths < bar:
            break
        bar = right / lengths
    return [(chance - bar) * p.length for chance, p in zip(chances, paragraphs, strict=True)]


def _select(outline: Outline, gains: list[float]) -> tuple[Node, set[Node]]:
    """The root, and the elements with text that gain the most together."""
    regions = outline.regions
    value = dict.fromkeys(regions, 0.0)
    for home, gain in zip(outline.homes, gains, strict=True):
        value[home] += gain
    # What lies in a text, and the short items of a list or table, stay or go with their parent.
    bound: set[Region] = set()
    for region in regions:
        if (
            region.parent.node.name in _TEXTS or region.parent in bound
        ) and region.node.name != "button":
            bound.add(region)
    lays_out: set[Region] = set()
    for region in regions[:0:-1]:
        name, parent = region.node.name, region.parent
        if name in _ITEMS:
            is_long = name not in _WHOLES and region.end - region.first > 2
            if is_long or region in lays_out or region.marks & ~parent.marks & FURNITURE:
                lays_out.add(parent)
            else:
                bound.add(region)
        if value[region] > 0 or region in bound:
            value[parent] += value[region]
    # A scrap of text far from the rest is not worth the wrappers between them.
    enough = 0.98 * max(value.values())
    root = next((region for region in reversed(regions) if value[region] >= enough), regions[0])
    while (
        root in bound
        or root.node.name in _WHOLES
        or not (root.node.flags & BLOCK or root.node.name == "noscript")
    ):
        root = root.parent
    kept = {root.node}
    for region in regions:
        if region.parent.node in kept and (value[region] > 0 or region in bound):
            kept.add(region.node)
    return root.node, kept


def _keep_textless(outline: Outline, elements: list[tuple[Node, int]], kept: set[Node]) -> None:
    """Adds the rules, empty cells and pictures among the kept text, and what holds them."""
    places = [index for index, home in enumerate(outline.homes) if home.node in kept] or [0]
    with_text = {outline.homes[index].node for index in places}
    admits = dict.fromkeys(kept, True)
    for node, place in elements:
        name = node.name
        if name in TABLE_PARTS or (name == "hr" and places[0] < place <= places[-1]):
            if node.parent in kept and node not in outline.region_of:
                kept.add(node)
        elif node.flags & MEDIA and name not in _MACHINERY:
            is_decoration = name in ("svg", "input") or _DECORATION.search(node.attributes)
            is_near = places[0] - 2 <= place <= places[-1] + 1
            if node.parent in with_text or (
                is_near and not is_decoration and _admits(node, admits, outline)
            ):
                while node not in kept:
                    kept.add(node)
                    node = node.parent


def _admits(node: Node, known: dict[Node, bool], outline: Outline) -> bool:
    """Whether a picture here is in no furniture, and with no unwanted text but its caption."""
    path = []
    while node not in known and node.level > 1:
        path.append(node)
        node = node.parent
    answer = known.get(node, False)
    for node in reversed(path):
        if answer and (region := outline.region_of.get(node)):
            marks = outline.homes[region.first].marks & (BIT["caption"] | BIT["figure"])
            answer = bool(marks) and region.end - region.first <= 2
        answer = known[node] = answer and not describe(node)[0] & _CLUTTER
    return answer
