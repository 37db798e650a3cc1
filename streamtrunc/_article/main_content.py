"""Reads a whole page, and says which of its elements are the main content."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import accumulate

from .._cues.formulas import is_typeset
from .._cues.sections import id_bearer, opened_by
from .._engine.events import OPEN, Interest, Node
from .._engine.stack import ROOT
from .._input.buffer import Buffer
from .._input.document import Document
from .._syntax.elements import BLOCK, ENDED, UNDISPLAYED
from .concealed import Concealed
from .frame import frame_among, may_frame
from .model import content_chances
from .opening import opening_choices
from .outline import Outline, find_headline, heading_of, word_set
from .paragraphs import Paragraph, ParagraphCollector
from .selection import select
from .story import article_around
from .textless import keep_textless

_MOST_ELEMENTS = 40_000  # A long page has 3,000.
_MOST_LATE = 1000
_ALL_TAGS = Interest(None)
_WHOLE_STORY = 1000  # So much prose after the headline makes an article complete.
_MOST_LINES = 8  # A headline is sought this far on each side of its likeliest line.
_SHORTEST_GAP = 80  # Less markup than this is quicker to read than to leave out.
_PARTS_OF_TEXT = frozenset(("br", "rt", "rp", "annotation", "annotation-xml"))


class MainContent:
    """`root` is the start and level of its element. `left_out` has the starts of those to omit."""

    def __init__(self, root: Node, left_out: list[Node]) -> None:
        self.root = root.start, root.level
        self.left_out = {node.start for node in left_out}
        # These classes and <tags> name what holds most of its text, such as posts or cards.
        self.usual_names: set[str] = set()
        self.revealed: set[int] = set()  # The starts of hidden elements that are read anyway.
        self.headline: Node | None = None  # The element that holds the page's headline.
        self.headline_text = self.headline_id = ""
        self.opening: set[int] = set()  # The starts of the lead's block, and of those around it.
        self._root = root
        self._left_out = left_out

    def needed(self, page: Buffer) -> Iterator[tuple[int, int]]:
        """Yield the spans of the content, of the tags around it, and of the left-out tags."""
        ancestors, node = [], self._root
        while node.level > 1:
            ancestors.append(node)
            node = node.parent
        position = 0
        if self._root.level > 2 and not any(node.flags & ENDED for node in ancestors):
            # Spaces are read fastest in a body. The "<" of its tag, alone, is text and starts one.
            if node.start < node.end < ancestors[-1].start:
                yield node.start, node.start + 1
            yield from ((node.start, node.end) for node in reversed(ancestors))
            position = self._root.end
        for node in self._left_out:
            if node.closed_at - node.end < _SHORTEST_GAP:
                continue
            # What ended its parent early may lie inside it, as a link inside a link does.
            if not node.parent.flags & ENDED and (end := _end_tag_start(node, page)):
                yield position, node.end
                position = end
        yield position, self._root.closed_at if _end_tag_start(self._root, page) else page.end


def _end_tag_start(node: Node, page: Buffer) -> int:
    """Return 0 for an element with no content, or with no end tag of its own."""
    start = node.closed_at - len(node.end_tag)
    has_content = node.start < node.end < start <= page.end
    return start if has_content and page.read(start, node.closed_at).lower() == node.end_tag else 0


class MainContentFinder(ParagraphCollector):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._concealed = Concealed(document)
        self._elements: list[Node] = []
        self._formulas: set[Node] = set()  # The hidden MathML that a picture stands in for.
        self._room = _MOST_ELEMENTS
        self._late_frame: deque[Node] = deque(maxlen=_MOST_LATE)  # From when there was no room.
        self._last_start = OPEN
        self._headline: Node | None = None  # An `h1` like the title, until its story is known.
        self._prose = 0.0  # The prose since that `h1`.

    def _add(self, paragraph: Paragraph) -> None:
        """Arrange to stop after an article that holds the headline and a story's worth of prose."""
        self.paragraphs.append(paragraph)
        node = paragraph.block
        if self._headline:
            self._prose += paragraph.prose
            if self._prose > _WHOLE_STORY:
                self._story, self._headline = article_around(self._headline, node), None
        elif node.name == "h1" and not self._prose:
            words = word_set(paragraph.opening)
            if 2 * len(words & word_set(self.title)) > len(words) > 2:
                self._headline = node

    def _add_element(self, node: Node) -> None:
        """Hold an element. When there is no room for more, only the page's frame is left out."""
        self._elements.append(node)
        if node.name == "template" and self._concealed.note_placeholder(node) and self._prose:
            self._story = self._headline = None  # A part of the story is still to come.
        parent, room, last_start = node.parent, self._room - 1, self._last_start
        while parent.start > last_start:  # Holding it holds the inline elements around it.
            parent, room = parent.parent, room - 1
        self._room, self._last_start = room, node.start
        if room < 0:  # Skipping the document itself, which never closes, skips the rest.
            while parent.level:
                parent = parent.parent
            self._skipped, self.interest = parent, _ALL_TAGS

    def _add_unread_element(self, node: Node) -> None:
        self._last_start = node.start
        if node.flags & BLOCK and may_frame(node):
            self._late_frame.append(node)

    def _hides(self, node: Node) -> bool:
        if node.flags & UNDISPLAYED and node.name != "noscript":
            return True
        if not super()._hides(node):
            return False
        if not self._pending and is_typeset(node.parent, self._document):
            self._formulas.add(node)
            self._add_element(node)
        if not self._concealed.admit(node, self.paragraphs):
            return True
        self._display.close(node)
        if node.name == "noscript":  # It is inline, but must hold paragraphs of its own.
            self._end_paragraph()
            self._blocks.append(node)
        return False

    def outline(self) -> Outline | None:
        if self._room < 0:
            return None
        paragraphs = self._concealed.settle(self.paragraphs)
        return Outline(paragraphs, self.title) if paragraphs else None

    def result(self, with_names: bool) -> MainContent:
        kept: set[Node] = set()
        outline = self.outline()
        chances = content_chances(outline) if outline else []
        parts = self._concealed.continuations(outline, chances) if outline else set()
        if outline and (selected := select(outline, chances[:], parts)):
            root, kept = selected
            content = MainContent(root, self._left_out(outline, root, kept))
            if with_names:
                content.usual_names = _usual_names(outline, root, kept, self._document)
                content.opening = _around_lead(outline, chances, kept)
        else:
            body = max(self._elements, key=lambda node: node.name == "body")
            elements = [*self._elements, *self._late_frame] if self._room < 0 else []
            content = MainContent(body, frame_among(elements, self._last_start))
        if outline:
            content.revealed = self._concealed.revealed
            paragraphs, index = outline.paragraphs, outline.headline
        else:
            paragraphs = self._concealed.shown(self.paragraphs)
            index = find_headline(paragraphs, self.title)
        heading = heading_of(paragraphs[index]) if index >= 0 else None
        if heading and not _is_one_among_others(index, paragraphs, kept, self.title):
            before = [each for each in paragraphs[:index] if heading_of(each) is not heading]
            opened = opened_by(heading, before[-1].block.start if before else -1, 0)
            content.headline_id = id_bearer(heading, opened, self._document)[1]
            lines = [
                each.opening
                for each in paragraphs[max(index - _MOST_LINES, 0) : index + _MOST_LINES]
                if heading_of(each) is heading
            ]
            content.headline, content.headline_text = heading, " ".join(lines)
        return content

    def _left_out(self, outline: Outline, root: Node, kept: set[Node]) -> list[Node]:
        """Return the outermost elements in the root that are not kept."""
        inside = [
            node
            for node in self._elements
            if root.end <= node.start < root.closed_at and node.level > root.level
        ]
        keep_textless(outline, inside, self._formulas, kept)
        left_out, end = [], 0
        for node in inside:
            is_outermost = end <= node.start < node.end
            if is_outermost and node not in kept and node.name not in _PARTS_OF_TEXT:
                left_out.append(node)
                end = node.closed_at
        return left_out


def _is_one_among_others(
    index: int, paragraphs: list[Paragraph], kept: set[Node], title: str
) -> bool:
    """Return whether the likeliest headline only heads one section, beside others of its level."""
    heading = heading_of(paragraphs[index])
    assert heading is not None
    peers = [
        number
        for number, each in enumerate(paragraphs)
        if each.block.name == heading.name and each.block is not heading and each.block in kept
    ]
    words = word_set(paragraphs[index].opening)
    is_like_title = 2 * len(words & word_set(title)) > len(words)
    return bool(peers) and not (index < peers[0] and is_like_title)


def _around_lead(outline: Outline, chances: list[float], kept: set[Node]) -> set[int]:
    choices = [each for each in opening_choices(outline, chances) if each[1].block in kept]
    chance, lead = max(choices, key=lambda choice: choice[0], default=(0, None))
    starts, node = set(), lead.block if lead and chance > 0 else ROOT
    while node.level > 2:
        starts.add(node.start)
        node = node.parent
    return starts


def _usual_names(outline: Outline, root: Node, kept: set[Node], document: Document) -> set[str]:
    before = [0, *accumulate(each.length * (each.block in kept) for each in outline.paragraphs)]
    lengths: dict[str, int] = defaultdict(int)
    ends: dict[str, int] = {}  # Nested elements with one name must count only once.
    for region in outline.regions:
        node = region.node
        if node not in kept or node is root:
            continue
        for name in (f"<{node.name}>", *document.classes(node.attributes)):
            if region.first >= ends.get(name, 0):
                lengths[name] += before[region.end] - before[region.first]
                ends[name] = region.end
    return {name.lower() for name, length in lengths.items() if 2 * length > before[-1]}
