"""The elements that hold a page's paragraphs, and what their names and sizes say of them."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cached_property
from itertools import accumulate

from .._engine.events import Node
from .._syntax.elements import HEADINGS
from .marks import BIT, FURNITURE, MARKS, MENUS, describe
from .paragraphs import Paragraph, total_length

_MAY_BE_MENU = MENUS | BIT["aside"] | BIT["form"] | BIT["comment"]
_MAY_OUTWEIGH_CONTENT = BIT["comment"] | BIT["dialog"]
_WORD = re.compile(r"\w+")


def word_set(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def prose_length(paragraph: Paragraph) -> float:
    """Links, labels and fragments count for little, and one long notice for no more than 500."""
    length = paragraph.length - paragraph.linked
    worth = (1 if paragraph.is_prose else 0.4) * (1 if paragraph.length >= 45 else 0.3)
    return worth * (length if length < 500 else 500)


class Region:
    """An element, and the slice of the paragraphs that lie in it."""

    __slots__ = (
        *("node", "parent", "first", "end", "marks", "in_menu", "outer", "depth", "titled"),
        *("core", "share", "shares", "damping", "path"),
    )

    node: Node
    parent: Region
    first: int
    end: int
    marks: int  # Its own and its ancestors', but not of one with the headline and much prose.
    in_menu: bool  # In furniture with hardly any prose. If so, the fields below are not set.
    outer: Region  # The nearest ancestor with more paragraphs.
    depth: int  # In steps to an `outer`.
    titled: Region  # The nearest that holds the headline: itself, or an ancestor.
    core: Region  # The nearest that holds most of the weight.
    share: float  # Of the page's weight.
    shares: tuple[float, ...]  # For each mark, the share of all prose in its nearest bearer, or 2.
    damping: float  # 1, or less in furniture.
    path: int  # Stands for the styles from the body down. Like paths make a column of paragraphs.


class Outline:
    """`regions` has parents before children, and the body first. `homes` has each paragraph's."""

    def __init__(self, paragraphs: list[Paragraph], title: str) -> None:
        self.paragraphs, self.title = paragraphs, title
        self.region_of: dict[Node, Region] = {}
        self.homes = homes = self._find_homes()
        self.regions = list(self.region_of.values())
        self.headline = _find_headline(paragraphs, title)
        self.prose = list(map(prose_length, paragraphs))
        self._mark_regions()
        self.outside_menus = [index for index, home in enumerate(homes) if not home.in_menu]
        self.weights = weights = [0.0] * len(homes)
        self.columns: dict[int, float] = defaultdict(float)  # The weight of each path.
        for index in self.outside_menus:
            weight = self.prose[index] * homes[index].damping
            weights[index] = weight = weight * 0.4 if index < self.headline else weight
            self.columns[homes[index].path] += weight
        self.weight_before = [0.0, *accumulate(weights)]
        self.core = self._find_core()

    @cached_property
    def is_plain(self) -> bool:
        """Whether most of the text is in no box of a layout, as in a post's body."""
        boxed = end = 0
        for region in self.regions:
            is_box = region.first >= end and region.node.name in ("div", "td")
            if is_box and 1 < region.end - region.first < len(self.homes):
                boxed += total_length(self.paragraphs[region.first : (end := region.end)])
        return 2 * boxed < total_length(self.paragraphs)

    @cached_property
    def _chapters(self) -> set[Region]:
        """The sections of a manual, whose ids repeat their headings, such as "Cookies"."""
        chapters = set()
        for region in self.regions:
            first = self.paragraphs[region.first]
            if region.node.name == "section" and first.block.name in HEADINGS:
                words = word_set(region.node.attributes[:500])
                if words == word_set(first.opening) | {"id"}:
                    chapters.add(region)
        is_manual = any(
            each.first == self.headline or not describe(each.node)[0] for each in chapters
        )
        return chapters if is_manual else set()

    def _find_homes(self) -> list[Region]:
        region_of, homes = self.region_of, []
        for index, paragraph in enumerate(self.paragraphs):
            node, entered = paragraph.block, []
            while (home := region_of.get(node)) is None and node.level > 1:
                entered.append(node)
                node = node.parent
            for node in reversed(entered):
                region = region_of[node] = Region()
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
        before = [0.0, *accumulate(self.prose)]
        total, headline, body = before[-1] + 1, self.headline, self.regions[0]
        body.outer = body.titled = body.core = body
        body.depth = body.marks = body.path = 0
        body.share, body.shares, body.damping, body.in_menu = 1, (2,) * len(MARKS), 1, False
        for region in self.regions[1:]:
            parent, first, end = region.parent, region.first, region.end
            region.marks, region.in_menu = parent.marks, parent.in_menu
            if parent.in_menu:
                continue
            region.outer = parent if end - first < parent.end - parent.first else parent.outer
            region.depth = region.outer.depth + 1
            region.titled = region if first <= headline < end else parent.titled
            marks, style = describe(region.node)
            if marks & FURNITURE and region.node.name == "section" and region in self._chapters:
                marks = 0
            region.path = hash((parent.path, style))
            region.shares, region.damping = parent.shares, parent.damping
            if not marks:
                continue
            prose = before[end] - before[first]
            share, shares, rest = prose / total, list(parent.shares), marks
            while rest:
                shares[place := rest.bit_length() - 1] = share
                rest ^= 1 << place
            region.shares = tuple(shares)
            if region.titled is region and share > 0.3:
                continue
            region.marks |= (marks := marks & ~FURNITURE if marks & BIT["body"] else marks)
            if marks & FURNITURE:
                # A class on most of the prose may be about the layout.
                is_sure = share < 0.6 or marks & _MAY_OUTWEIGH_CONTENT
                region.damping *= 0.1 if is_sure else 0.5
                if marks & _MAY_BE_MENU and region.titled is not region:
                    region.in_menu = share < 0.2 and prose < 10 * (end - first)

    def _find_core(self) -> Region:
        """The lowest region that holds most of the weight."""
        before, core = self.weight_before, self.regions[0]
        for region in self.regions[1:]:
            if not region.in_menu:
                region.share = (before[region.end] - before[region.first]) / (before[-1] + 1)
                if region.share > 0.5:
                    core = region.core = region
                else:
                    region.core = region.parent.core
        return core


def _find_headline(paragraphs: list[Paragraph], title: str) -> int:
    """The index of the paragraph most like an `h1` that repeats the title, or -1."""
    title_words = word_set(title[:500])
    shortest, longest = len(title) / 3, len(title) * 1.5
    best, headline = 0.3, -1
    for index, paragraph in enumerate(paragraphs):
        name = paragraph.block.name
        bonus = 0.51 if name == "h1" else 0.1 if name in HEADINGS else -0.2
        if name == "h1" or (
            best < 1 + bonus
            and shortest < len(paragraph.opening) < longest
            and (name in HEADINGS or not (paragraph.linked or paragraph.is_prose))
        ):
            words = word_set(paragraph.opening)
            likeness = bonus + len(words & title_words) / (len(words | title_words) + 1)
            likeness *= 0.6 if paragraph.linked else 1
            if likeness > best:
                best, headline = likeness, index
    return headline
