"""Chooses the element that holds a page's main content, and what to leave out of it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from .._engine.events import NOTHING, OPEN, Node
from .._input.buffer import Buffer
from .._input.document import Document
from .._syntax.elements import BLOCK, ENDED, HEADINGS, MEDIA, TABLE_PARTS
from .marks import BIT, CLUTTER, FURNITURE, describe
from .outline import Outline, Region, prose_length, word_set
from .paragraphs import Paragraph, ParagraphCollector, total_length
from .signals import content_chances
from .story import article_around, weigh_story

_MOST_ELEMENTS = 40_000  # A long page has 3,000.
_WHOLE_STORY = 1000  # In prose.
_TEXTS = HEADINGS | {"p", "pre"}
_ITEMS = TABLE_PARTS | {"li", "dt", "dd"}
# These would lose their meaning as the root, whose own tags go.
_WHOLES = _TEXTS | set("ul ol dl table thead tbody tfoot tr blockquote figure".split())
_OF_TEXT = frozenset(("br", "rt", "rp", "annotation", "annotation-xml"))
_DECORATION = re.compile(r"""\b(?:logo|icon|avatar)s?\b|\s(?:width|height)=["']?[0-4]?\d\b(?!%)""")


class MainContent:
    """`root` is an element's start and level. `left_out` has the starts of those cut from it."""

    def __init__(self, root: Node, left_out: list[Node]) -> None:
        self.root = root.start, root.level
        self.left_out = {node.start for node in left_out}
        # The classes and <tags> of what holds most of its text, such as posts or cards.
        self.usual_names: set[str] = set()
        self.revealed: set[int] = set()  # The starts of hidden elements that are read anyway.
        self.headline: Node | None = None  # The element that holds the page's headline.
        self.headline_text = ""
        self._root = root
        self._left_out = left_out

    def needed(self, page: Buffer) -> Iterator[tuple[int, int]]:
        """The spans that hold the content, the tags around it, and those of what is left out."""
        ancestors, node = [], self._root
        while node.level > 1:
            ancestors.append(node)
            node = node.parent
        position = 0
        if self._root.level > 2 and not any(node.flags & ENDED for node in ancestors):
            # A lone "<" is text, and so starts the body, where spaces are passed over most quickly.
            if node.start < node.end < ancestors[-1].start:
                yield node.start, node.start + 1
            yield from ((node.start, node.end) for node in reversed(ancestors))
            position = self._root.end
        for node in self._left_out:
            # What ended its parent early may lie inside it, as a link inside a link does.
            if not node.parent.flags & ENDED and (end := _end_tag_start(node, page)):
                yield position, node.end
                position = end
        yield position, self._root.closed_at if _end_tag_start(self._root, page) else page.end


def _end_tag_start(node: Node, page: Buffer) -> int:
    """0 for an element with no content, or with no end tag of its own."""
    start = node.closed_at - len(node.end_tag)
    has_content = node.start < node.end < start <= page.end
    return start if has_content and page.read(start, node.closed_at).lower() == node.end_tag else 0


class MainContentFinder(ParagraphCollector):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._noscripts: list[Node] = []
        self._elements: list[Node] = []
        self._room = _MOST_ELEMENTS
        self._last_start = OPEN
        self._headline: Node | None = None  # An `h1` like the title, until its story is known.
        self._prose = 0.0  # Since the headline.

    def _add(self, paragraph: Paragraph) -> None:
        """An article that holds the headline and a story's worth of prose is all that is needed."""
        self.paragraphs.append(paragraph)
        node = paragraph.block
        if self._headline:
            self._prose += prose_length(paragraph)
            if self._prose > _WHOLE_STORY:
                self._story, self._headline = article_around(self._headline, node), None
        elif node.name == "h1" and not self._prose:
            words = word_set(paragraph.opening)
            if 2 * len(words & word_set(self.title)) > len(words) > 2:
                self._headline = node

    def _add_element(self, node: Node) -> None:
        """When there is no room for more, the paragraphs go, and the result is the whole body."""
        self._elements.append(node)
        self._room -= 1
        parent = node.parent
        while parent.start > self._last_start:  # Holding it holds the inline elements around it.
            self._room -= 1
            parent = parent.parent
        self._last_start = node.start
        if self._room < 0:  # Skipping the document itself, which never closes, skips the rest.
            while parent.level:
                parent = parent.parent
            self.paragraphs, self._skipped, self.interest = [], parent, NOTHING

    def _hides(self, node: Node) -> bool:
        """A page that is empty until its scripts run may have its content in `noscript`."""
        is_fallback = node.name == "noscript" and node.parent.name == "body"
        if is_fallback and len(self.paragraphs) + len(self._noscripts) < 8:
            self._end_paragraph()
            self._blocks.append(node)
            self._noscripts.append(node)
            return False
        return super()._hides(node)

    def outline(self) -> Outline | None:
        shown: list[Paragraph] = []
        unscripted: list[Paragraph] = []
        for paragraph in self.paragraphs if self._noscripts else ():
            start = paragraph.block.start
            is_unscripted = any(node.start <= start < node.closed_at for node in self._noscripts)
            (unscripted if is_unscripted else shown).append(paragraph)
        paragraphs = shown if unscripted else self.paragraphs
        if total_length(unscripted) > 500 and total_length(shown) < 100:
            paragraphs = unscripted
        return Outline(paragraphs, self.title) if paragraphs else None

    def result(self, with_names: bool) -> MainContent:
        outline = self.outline()
        if not outline or max(gains := _gains(outline)) <= 0:
            return MainContent(max(self._elements, key=lambda node: node.name == "body"), [])
        root, kept = _select(outline, gains)
        inside = [
            node
            for node in self._elements
            if root.end <= node.start < root.closed_at and node.level > root.level
        ]
        _keep_textless(outline, inside, kept)
        left_out, end = [], 0
        for node in inside:
            if end <= node.start < node.end and node not in kept and node.name not in _OF_TEXT:
                left_out.append(node)
                end = node.closed_at
        content = MainContent(root, left_out)
        if with_names:
            content.usual_names = _usual_names(outline, root, kept, self._document)
        return content


def _usual_names(outline: Outline, root: Node, kept: set[Node], document: Document) -> set[str]:
    before = [0, *accumulate(each.length * (each.block in kept) for each in outline.paragraphs)]
    lengths: dict[str, int] = defaultdict(int)
    ends: dict[str, int] = {}  # So that nested elements count once.
    for region in outline.regions:
        node = region.node
        if node not in kept or node is root:
            continue
        for name in (f"<{node.name}>", *document.classes(node.attributes)):
            if region.first >= ends.get(name, 0):
                lengths[name] += before[region.end] - before[region.first]
                ends[name] = region.end
    return {name.lower() for name, length in lengths.items() if 2 * length > before[-1]}


def _gains(outline: Outline) -> list[float]:
    """What keeping each paragraph adds to the expected F1 score of the text."""
    paragraphs, homes = outline.paragraphs, outline.homes
    chances = content_chances(outline)
    if not outline.is_plain:
        weigh_story(outline, chances)
    for index in reversed(outline.outside_menus):  # A heading goes with the text it introduces.
        home = homes[index]
        introduces = home.node.name in HEADINGS and index + 1 < home.outer.end
        if introduces and not (
            index == outline.headline or home.marks & CLUTTER or paragraphs[index].linked
        ):
            chances[index] = max(chances[index], chances[index + 1])
    # A paragraph raises the score if its chance is over half the best score that can be expected.
    candidates = list(zip(chances, [paragraph.length for paragraph in paragraphs], strict=True))
    right = bar = 0.0
    lengths = 1 + sum(chance * length for chance, length in candidates)
    for chance, length in sorted(candidates, reverse=True):
        right, lengths = right + chance * length, lengths + length
        if right / lengths < bar:
            break
        bar = right / lengths
    return [(chance - bar) * length for chance, length in candidates]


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


def _keep_textless(outline: Outline, elements: list[Node], kept: set[Node]) -> None:
    """Adds the rules, empty cells and pictures among the kept text, and what holds them."""
    blocks = [paragraph.block for paragraph in outline.paragraphs]
    places = [index for index, block in enumerate(blocks) if block in kept] or [0]
    with_text = {blocks[index] for index in places}
    first, last = blocks[places[0]], blocks[places[-1]]
    # A picture may stand a caption or two ahead of the text, and up to what follows it.
    start = blocks[places[0] - 3].start if places[0] >= 3 else 0
    end = max(last.closed_at, blocks[places[-1] + 1].start) if blocks[-1] is not last else OPEN
    admits = dict.fromkeys(kept, True)
    for node in elements:
        name = node.name
        if name in TABLE_PARTS or (name == "hr" and first.start < node.start < last.closed_at):
            if node.parent in kept and node not in outline.region_of:
                kept.add(node)
        elif node.flags & MEDIA and name not in ("select", "textarea"):
            may_stay = start <= node.start < end and name not in ("svg", "input")
            if node.parent in with_text or (
                may_stay
                and _admits(node, admits, outline)
                and not _DECORATION.search(node.attributes)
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
        answer = known[node] = answer and not describe(node)[0] & CLUTTER
    return answer
