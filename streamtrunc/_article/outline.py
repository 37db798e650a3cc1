"""The elements that hold a page's paragraphs, and what their names and sizes say of them."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import lru_cache
from itertools import accumulate

from .._base.chains import LONG_CHAIN, let_go
from .._cues.marks import BIT, CLUTTER, FURNITURE, MENUS, SURE, describe
from .._cues.notices import opens_a_note
from .._engine.events import Node
from .._syntax.elements import HEADINGS
from .paragraphs import Paragraph

_MAY_BE_MENU = MENUS | BIT["sidebar"] | BIT["aside"] | BIT["form"] | BIT["comment"]
_MAY_OUTWEIGH_CONTENT = BIT["comment"] | BIT["dialog"]
_SHORTEST_OPENING, _SHORTEST_STORY = 50, 300
_MOST_LABELS = 150  # With more unlinked text than this, only a menu's own name makes a menu.
# These have a place in `Region.shares`. A region with any kind of furniture bears the first.
MEASURED = ["furniture", "footer", "caption", "figure", "header", "form", "hidden", "summary"]
MEASURED += ["product", "description", "card", "faq", "panel", "post", "body", "main", "article"]
UNMARKED = 2.0  # In `Region.shares`, this stands for a mark that no element bears.
# What lies in one of these is a part of it, and no box of its own.
WHOLES = HEADINGS | set("p pre ul ol dl blockquote figure details".split())
_LEAST_CODE_IN_A_REFERENCE = 0.2
_VAGUE = BIT["aside"] | BIT["header"] | BIT["form"] | BIT["comment"] | BIT["hidden"]
_has_identifier = re.compile(r"[(_:](?:(?<=\w\()|(?<=[a-zA-Z]_)[a-zA-Z]|(?<=:):)").search
_WORD = re.compile(r"\w+")


def word_set(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


@lru_cache(512)
def _places_in_shares(marks: int) -> list[int]:
    return [place for place, name in enumerate(MEASURED) if marks & BIT.get(name, FURNITURE)]


class Region:
    """An element, and the slice `first:end` of the paragraphs that lie in it.

    A paragraph's weight is its `prose`, lessened in furniture and before the headline.
    """

    __slots__ = (
        *("node", "parent", "first", "end", "marks", "in_menu", "outer", "depth", "titled"),
        *("core", "share", "shares", "damping", "path"),
    )

    node: Node
    parent: Region
    first: int
    end: int
    marks: int  # Its own and its ancestors', but not of one with the headline and much prose.
    in_menu: bool  # Whether it is in furniture with hardly any prose. If so, the rest are not set.
    outer: Region  # The nearest ancestor with more paragraphs.
    depth: int  # The number of steps from `outer` to `outer` that lead to the body.
    titled: Region  # The nearest region that holds the headline: itself, or an ancestor.
    core: Region  # The nearest region that holds most of the page's weight.
    share: float  # Its share of the page's weight.
    shares: tuple[float, ...]  # For each `MEASURED` mark, its nearest bearer's share of all prose.
    damping: float  # The factor for the weights in it: 1, or less in furniture.
    path: int  # A hash of the styles from the body down. Paragraphs with one path form a column.

    @property
    def span(self) -> range:
        return range(self.first, self.end)


class _DeepRegion(Region):
    __slots__ = ()

    def __del__(self) -> None:
        let_go(self, "parent", "outer", "titled", "core", instead=Region())


class Outline:
    """`regions` has parents before children, and the body first. `homes` has each paragraph's.

    For speed, `regions` lacks what lies inside a menu.
    A *reference* is a page of which a fifth is code or terms, as an API's manual is.
    Each list named `..._before` has, at an index, the sum over the paragraphs before that index.
    """

    def __init__(self, paragraphs: list[Paragraph], title: str) -> None:
        self.paragraphs, self.title = paragraphs, title
        self.region_of: dict[Node, Region] = {}
        self.homes = homes = self._find_homes()
        self.regions = list(self.region_of.values())
        self.headline = find_headline(paragraphs, title)
        self.length_before = [0, *accumulate([paragraph.length for paragraph in paragraphs])]
        self.linked_before = [0, *accumulate([paragraph.linked for paragraph in paragraphs])]
        self.prose_before = [0.0, *accumulate([paragraph.prose for paragraph in paragraphs])]
        self.code_share = _share_of_code(paragraphs)
        self.is_reference = self.code_share > _LEAST_CODE_IN_A_REFERENCE
        self._known_texts: set[Region] | None = None
        self._mark_regions()
        self.regions = [region for region in self.regions if not region.parent.in_menu]
        self.outside_menus = [index for index, home in enumerate(homes) if not home.in_menu]
        self.weights = weights = [0.0] * len(homes)
        self.columns: dict[int, float] = defaultdict(float)  # The weight of each path.
        for index in self.outside_menus:
            weight = paragraphs[index].prose * homes[index].damping
            weights[index] = weight = weight * 0.4 if index < self.headline else weight
            self.columns[homes[index].path] += weight
        self.weight_before = [0.0, *accumulate(weights)]
        self.core = self._find_core()
        self.opening = self._find_opening()
        self.is_plain = self._is_plain()

    def around(self, index: int) -> Region:
        """Return the smallest region that holds a paragraph outside menus, and some other."""
        home = self.homes[index]
        return home if home.end - home.first > 1 else home.outer

    def container_of(self, run: range) -> Region:
        """Return the smallest box that holds some paragraphs, and is more than one block."""
        region = self.homes[run[0]]
        while region.end < run.stop:
            region = region.parent
        is_one_block = region.end - region.first == 1 or region.node.name in WHOLES
        return region.outer if is_one_block else region

    def length_of(self, region: Region) -> int:
        return self.length_before[region.end] - self.length_before[region.first]

    def linked_in(self, region: Region) -> int:
        return self.linked_before[region.end] - self.linked_before[region.first]

    @property
    def is_small(self) -> bool:
        """Whether it has fewer paragraphs than most of the pages that the model is fitted on."""
        return len(self.paragraphs) < 40

    def _is_plain(self) -> bool:
        """Whether most of the text is in no box of a layout, as in a post's body."""
        boxed = end = 0
        has_teasers = sum([each.node.name == "article" for each in self.regions]) > 2
        boxes = ("div", "td", "article") if has_teasers else ("div", "td")
        for region in self.regions:
            is_box = region.first >= end and region.node.name in boxes
            if is_box and 1 < region.end - region.first < len(self.homes):
                boxed, end = boxed + self.length_of(region), region.end
        return 2 * boxed < self.length_before[-1]

    @property
    def _texts(self) -> set[Region]:
        """The regions whose children are prose, the headline, or sections with no mark."""
        if self._known_texts is None:
            self._known_texts = self._find_texts()
        return self._known_texts

    def _find_texts(self) -> set[Region]:
        texts = {self.homes[self.headline].parent} if self.headline >= 0 else set()
        for paragraph, home in zip(self.paragraphs, self.homes, strict=True):
            if paragraph.is_prose and paragraph.block.name == "p":
                texts.add(home.parent)
            elif (
                paragraph.block.name in HEADINGS
                and home.parent.node.name == "section"
                and not describe(home.parent.node)[0] & FURNITURE
            ):
                texts.add(home.parent.parent)
        return texts

    def _is_about_its_id(self, region: Region, identifier: str) -> bool:
        """Whether an id such as "cookies" names the subject of a part of the text."""
        paragraphs, first = self.paragraphs, self.paragraphs[region.first]
        if first.block.name not in HEADINGS:
            is_listing = first.block.name in ("pre", "th", "caption")
            return is_listing and region.parent in self._texts
        repeats_heading = word_set(identifier) <= word_set(first.opening)
        is_section = repeats_heading or region.node.name == "section"
        if is_section and region.first == self.headline:
            return True
        # The heading of readers' comments or of a sign-up form is followed by boxes, not by text.
        has_text = region in self._texts
        if not has_text and region.first + 1 < region.end:
            second = paragraphs[region.first + 1].block
            has_text = second.name in ("pre", "dt", "th", "caption") or (
                second.name == "p"
                and region.node.name == "section"
                and second.parent.parent is region.node
            )
        is_in_text = region.parent in self._texts and (is_section or region.parent.node.level > 2)
        return has_text and is_in_text

    def _find_homes(self) -> list[Region]:
        region_of, homes = self.region_of, []
        for index, paragraph in enumerate(self.paragraphs):
            node, entered = paragraph.block, []
            while (home := region_of.get(node)) is None and node.level > 1:
                entered.append(node)
                node = node.parent
            for node in reversed(entered):
                region = region_of[node] = Region() if node.level < LONG_CHAIN else _DeepRegion()
                region.node, region.parent = node, home or region
                region.first = region.end = index
                home = region
            assert home is not None
            home.end = index + 1
            homes.append(home)
        for region in reversed(region_of.values()):
            if region.end > region.parent.end:
                region.parent.end = region.end
        return homes

    def _mark_regions(self) -> None:
        before, headline, body = self.prose_before, self.headline, self.regions[0]
        total = before[-1] + 1
        body.outer = body.titled = body.core = body
        body.depth = body.marks = body.path = 0
        body.share, body.damping, body.in_menu = 1.0, 1.0, False
        body.shares = (UNMARKED,) * len(MEASURED)
        for region in self.regions[1:]:
            parent = region.parent
            region.marks = parent.marks
            region.in_menu = parent.in_menu
            if parent.in_menu:
                continue
            first, end = region.first, region.end
            region.outer = parent if end - first < parent.end - parent.first else parent.outer
            region.depth = region.outer.depth + 1
            region.titled = region if first <= headline < end else parent.titled
            marks, style, identifier = describe(region.node)
            region.path = hash((parent.path, style))
            region.shares, region.damping = parent.shares, parent.damping
            if not marks:
                continue
            if identifier and (
                parent.marks & BIT["panel"] or self._is_about_its_id(region, identifier)
            ):
                continue
            if marks & CLUTTER and region.node.name in HEADINGS and parent in self._texts:
                continue  # The class of a heading in the text tells only how it is styled.
            is_entry = self.is_reference or (end - first == 1 and _is_code(self.paragraphs[first]))
            if is_entry and _may_name_part_of_entry(marks, end - first):
                marks &= ~_VAGUE
            if marks & BIT["sidebar"] and (
                parent.marks & BIT["note"] or opens_a_note(self.paragraphs[first].opening)
            ):
                marks = BIT["note"]
            prose = before[end] - before[first]
            share, shares = prose / total, list(parent.shares)
            for place in _places_in_shares(marks):
                shares[place] = share
            region.shares = tuple(shares)
            if region.titled is region and share > 0.3:
                continue
            region.marks |= (marks := marks & ~FURNITURE if marks & BIT["body"] else marks)
            if marks & FURNITURE:
                # A class on most of the prose may be about the layout.
                is_sure = share < 0.6 or marks & _MAY_OUTWEIGH_CONTENT
                region.damping *= 0.1 if is_sure else 0.5
                has_little_prose = share < 0.2 and prose < 10 * (end - first)
                if has_little_prose and marks & _MAY_BE_MENU and region.titled is not region:
                    unlinked = self.length_of(region) - self.linked_in(region)
                    region.in_menu = bool(marks & MENUS) or unlinked < _MOST_LABELS

    def _find_opening(self) -> int:
        """Return the index of the first prose after the headline that is more than a teaser's."""
        weights, homes = self.weights, self.homes
        later = range(self.headline + 1, len(weights))
        candidates = [index for index in later if weights[index] >= _SHORTEST_OPENING]
        for index in candidates:
            path, run = homes[index].path, range(index, min(index + 5, self.around(index).end))
            in_column = [weights[x] for x in run if weights[x] and homes[x].path == path]
            if sum(in_column, 0.0) >= _SHORTEST_STORY:
                return index
        return (candidates or self.outside_menus or [0])[0]

    def _find_core(self) -> Region:
        """Set each region's `share` and `core`, and return the lowest with most of the weight."""
        before, core = self.weight_before, self.regions[0]
        total = before[-1] + 1
        for region in self.regions[1:]:
            if not region.in_menu:
                region.share = share = (before[region.end] - before[region.first]) / total
                if share > 0.5:
                    core = region.core = region
                else:
                    region.core = region.parent.core
        return core


def _is_code(paragraph: Paragraph) -> bool:
    """Return whether it is code or a term, or has some code in it."""
    is_marked = paragraph.has_code or paragraph.block.name in ("pre", "dt")
    return is_marked or _has_identifier(paragraph.opening) is not None


def _share_of_code(paragraphs: list[Paragraph]) -> float:
    own = [each for each in paragraphs if each.linked < each.length]
    return sum(map(_is_code, own)) / (len(own) + 3)


def _may_name_part_of_entry(marks: int, paragraph_count: int) -> bool:
    """A reference has signatures, metadata and headers of its own, and comments of one line."""
    return not marks & (SURE | MENUS) and not (marks & BIT["comment"] and paragraph_count > 1)


def heading_of(paragraph: Paragraph) -> Node | None:
    """Return the heading that holds the paragraph, directly or in one wrapper."""
    block = paragraph.block
    if block.name in HEADINGS:
        return block
    return block.parent if block.parent.name in HEADINGS else None


def find_headline(paragraphs: list[Paragraph], title: str) -> int:
    """Return the index of the paragraph most like an `h1` that repeats the title, or -1."""
    title_words = word_set(title[:500])
    shortest, longest = len(title) / 3, len(title) * 1.5
    best, headline = 0.3, -1
    for index, paragraph in enumerate(paragraphs):
        name = paragraph.block.name
        if name == "h1" or paragraph.block.parent.name == "h1":
            bonus = 0.51
        elif not shortest < len(paragraph.opening) < longest:
            continue
        elif name in HEADINGS:
            bonus = 0.1
        elif paragraph.linked or paragraph.is_prose:
            continue
        else:
            bonus = -0.2
        if best < 1 + bonus:
            words = word_set(paragraph.opening)
            likeness = bonus + len(words & title_words) / (len(words | title_words) + 1)
            likeness *= 0.6 if paragraph.linked else 1
            if likeness > best:
                best, headline = likeness, index
    return headline
