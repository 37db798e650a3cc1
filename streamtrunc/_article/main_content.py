"""Chooses the element that holds a page's main content, and what to leave out of it."""

from __future__ import annotations

import re

from .._engine.events import Node
from .._input.document import Document
from .._syntax.elements import BLOCK, FOREIGN, HEADINGS, MEDIA, TABLE_PARTS
from .outline import BIT, FURNITURE, Outline, Region, describe
from .paragraphs import ParagraphCollector
from .signals import content_chances, measure

_PARTS = TABLE_PARTS | {"li", "dt", "dd"}
# These are content themselves, and would lose their meaning as the root.
_WHOLES = HEADINGS | frozenset(
    "p pre ul ol dl table thead tbody tfoot tr blockquote figure".split()
)
_CONTROLS = frozenset("input select textarea script style noscript template".split())
_CLUTTER = FURNITURE & ~BIT["caption"]
_is_decoration = re.compile(
    r"""(?<![a-z])(?:logo|icon|avatar|spinner)s?(?![a-z])|\s(?:width|height)=["']?[0-4]?\d(?![\d%])"""
).search
_NEARLY_ALL = 0.98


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

    def open(self, node: Node) -> None:
        was_displayed = self.is_displayed
        super().open(node)
        if node.name == "body":
            self._body = node
        elif was_displayed and (
            (node.flags & (BLOCK | MEDIA) and (not node.flags & FOREIGN or node.name == "svg"))
            or node.name in _CONTROLS
            or self._blocks[-1:] == [node]
        ):
            self._elements.append((node, len(self.paragraphs)))

    def result(self) -> MainContent:
        if not self.paragraphs:
            return MainContent(self._body, set())
        outline = Outline(self.paragraphs, self.title)
        gains = _plain_gains(outline) if _is_plain(outline) else _modelled_gains(outline)
        if max(gains) <= 0:
            return MainContent(self._body, set())
        root, kept = _select(outline, gains)
        elements = [each for each in self._elements if each[0].start >= root.node.end]
        _keep_textless(outline, elements, kept)
        return MainContent(
            root.node,
            {node.start for node, _ in elements if node not in kept and node.end > node.start},
        )


def _is_plain(outline: Outline) -> bool:
    """Whether no `div` lays the page out: it is a post's body, say, or written by hand."""
    laid_out = end = 0
    for region in outline.regions:
        if region.first >= end and region.node.name in ("div", "td"):
            paragraphs = outline.paragraphs[region.first : region.end]
            if 1 < len(paragraphs) and (
                len(paragraphs) < len(outline.paragraphs) or region.node.name == "td"
            ):
                laid_out += sum(paragraph.length for paragraph in paragraphs)
                end = region.end
    return 2 * laid_out < sum(p.length for p in outline.paragraphs)


def _plain_gains(outline: Outline) -> list[float]:
    """Everything stays but furniture, and links that stand outside running text."""
    return [
        -paragraph.length
        if home.marks & _CLUTTER
        or (
            2 * paragraph.linked > paragraph.length
            and (home.marks & BIT["header"] or home.node.name == "div")
        )
        else paragraph.length
        for paragraph, home in zip(outline.paragraphs, outline.homes, strict=True)
    ]


def _modelled_gains(outline: Outline) -> list[float]:
    """What keeping each paragraph adds to the expected F1 score of the text."""
    paragraphs, homes = outline.paragraphs, outline.homes
    indexes, signals = measure(outline)
    chances = [0.0] * len(paragraphs)
    for index, chance in zip(indexes, content_chances(signals), strict=True):
        chances[index] = chance
    for index in reversed(indexes[:-1]):  # A heading goes with the text that it introduces.
        home = homes[index]
        if home.node.name in HEADINGS and index != outline.headline and not home.marks & _CLUTTER:
            if home.outer.end > index + 1 and not paragraphs[index].linked:
                chances[index] = max(chances[index], chances[index + 1])
    # A paragraph raises the score if its chance is over half the best score that can be expected.
    ranked = sorted(((chances[i], paragraphs[i].length) for i in indexes), reverse=True)
    right = best = 0.0
    lengths = sum(chance * length for chance, length in ranked)
    for chance, length in ranked:
        right, lengths = right + chance * length, lengths + length
        best = max(best, right / lengths)
    return [(chance - best) * p.length for chance, p in zip(chances, paragraphs, strict=True)]


def _select(outline: Outline, gains: list[float]) -> tuple[Region, set[Node]]:
    """The root, and the elements with text that gain the most together."""
    regions = outline.regions
    value = dict.fromkeys(regions, 0.0)
    for home, gain in zip(outline.homes, gains, strict=True):
        value[home] += gain
    # The lines of code, and the short items and cells of a list or table, stay or go as one.
    bound: set[Region] = set()
    in_code: set[Region] = set()
    for region in regions:
        if region.parent.node.name == "pre" or region.parent in in_code:
            in_code.add(region)
    loose: set[Region] = set()
    for region in regions[:0:-1]:
        name, parent = region.node.name, region.parent
        is_part = name in _PARTS and region not in loose and region.marks == parent.marks
        if region in in_code or (
            is_part and (name not in ("li", "dd", "td") or region.end - region.first <= 2)
        ):
            bound.add(region)
            value[parent] += value[region]
        else:
            if name in _PARTS:
                loose.add(parent)
            if value[region] > 0:
                value[parent] += value[region]
    enough = _NEARLY_ALL * max(value.values())
    root = next((region for region in reversed(regions) if value[region] >= enough), regions[0])
    while root in bound or root.node.name in _WHOLES or not root.node.flags & BLOCK:
        root = root.parent
    kept = {root.node}
    for region in regions:
        if region.parent.node in kept and (value[region] > 0 or region in bound):
            kept.add(region.node)
    return root, kept


def _keep_textless(outline: Outline, elements: list[tuple[Node, int]], kept: set[Node]) -> None:
    """Adds the pictures among the kept text, rules and empty cells, and what holds them."""
    homes = outline.homes
    places = [index for index, home in enumerate(homes) if home.node in kept]
    if not places:
        return
    with_text = {homes[index].node for index in places}
    admits = dict.fromkeys(kept, True)  # Whether a picture in each would be the content's.
    for node, place in elements:
        name = node.name
        if name == "hr" or name in TABLE_PARTS:
            if (
                node.parent in kept
                and node not in outline.region_of
                and (name != "hr" or places[0] < place <= places[-1])
            ):
                kept.add(node)
        elif node.flags & MEDIA and name not in _CONTROLS:
            if node.parent not in with_text and (name == "svg" or _is_decoration(node.attributes)):
                continue
            if places[0] - 2 <= place <= places[-1] + 1 and _admits(node, admits, outline):
                while node not in kept:
                    kept.add(node)
                    node = node.parent


def _admits(node: Node, known: dict[Node, bool], outline: Outline) -> bool:
    path = []
    while node not in known and node.level > 1:
        path.append(node)
        node = node.parent
    answer = known.get(node, False)
    for node in reversed(path):
        if answer and (region := outline.region_of.get(node)):  # Its text was not kept.
            is_captioned = (
                node.name == "figure" or outline.homes[region.first].marks & BIT["caption"]
            )
            answer = bool(is_captioned) and region.end - region.first <= 2
        answer = known[node] = answer and not describe(node)[0] & _CLUTTER
    return answer
