"""The elements that hold a page's paragraphs, and what their names and sizes say of them."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import accumulate

from .._engine.events import Node
from .._syntax.elements import HEADINGS
from .paragraphs import Paragraph

# What an element says it is: by <name>, or by a word or two of its class, id, role or itemprop.
MARKS = {
    "nav": "<nav> nav navbar navigation menu menus submenu subnav megamenu dropdown breadcrumb "
    "breadcrumbs pagination pager toolbar topbar drawer flyout menubar skip toc",
    "footer": "<footer> footer contentinfo copyright legal colophon disclaimer disclosure",
    "aside": "<aside> sidebar aside complementary rail textwidget",
    "related": "related recommended recommendations popular trending recent latest similar next "
    "prev previous upsell recirc suggested readmore morefrom",
    "comment": "comment comments disqus respond",
    "review": "reviews testimonial testimonials productreview",
    "share": "share sharing social socials follow actions vote reactions feedback",
    "byline": "meta metadata byline author bio date timestamp dateline tags avatar signature",
    "caption": "<figcaption> caption credit credits gallery slideshow photo",
    "dialog": "<dialog> dialog modal popup popover cookie cookies consent gdpr alertdialog login",
    "promo": "ad ads advert advertisement sponsor sponsored promo newsletter subscribe "
    "subscription signup cta donate tooltip",
    "header": "<header> header masthead banner",
    "form": "<form> <button> <label> form search filter filters facet facets sort btn button",
    "hidden": "hidden hide sronly invisible mobile nocontent noprint dnone",
    "summary": "dek deck standfirst subtitle subhead subheadline excerpt summary teaser",
    "card": "card cards tile carousel slider slide swiper",
    "product": "product products price specs",
    "faq": "<details> faq faqs accordion question answer",
    "post": "post message topic thread reply",
    "body": "articlebody articlecontent articletext entrycontent postcontent postbody posttext "
    "storybody storycontent storytext blogcontent bodytext bodycopy contentbody richtext prose "
    "markdown wysiwyg rte hentry messagebody messagecontent",
    "main": "<main> main maincontent",
    "article": "<article> article story entry",
    "figure": "<figure> <center> image img video",
    "quote": "<blockquote>",
}
BIT = {mark: 1 << index for index, mark in enumerate(MARKS)}
_BIT_OF_WORD = {word: BIT[mark] for mark, words in MARKS.items() for word in words.split()}
FURNITURE = BIT["header"] - 1  # All the marks before it.
_MENU = BIT["nav"] | BIT["footer"] | BIT["dialog"]
_UNMARKED = (2.0,) * len(MARKS)

_naming_values = re.compile(
    r"""\s(class|id|role|itemprop)\s*=\s*("[^"]*|'[^']*|\S*)""", re.IGNORECASE
).findall
# These tell an element's topic, state or styling, not what it is.
_is_incidental = re.compile(
    r"(?:category|tag|author|has|no|with|is)-(?!bio|box|info)|.*[\[:]"
).match
_class_words = re.compile("[A-Z]?[a-z]+|[A-Z]+").findall
_words = re.compile(r"\w+").findall
_LONGEST_NAMES = 500


@lru_cache(4096)
def _marks_of_name(name: str) -> int:
    marks, last = 0, ""
    for word in () if _is_incidental(name) else map(str.lower, _class_words(name)):
        marks |= _BIT_OF_WORD.get(word, 0) | _BIT_OF_WORD.get(last + word, 0)
        last = word
    return marks


def describe(node: Node) -> tuple[int, str]:
    """An element's marks, and a style that it shares with the likes of it."""
    return _describe(node.name, node.attributes[:_LONGEST_NAMES])


@lru_cache(1024)
def _describe(name: str, attributes: str) -> tuple[int, str]:
    marks, style = _BIT_OF_WORD.get(f"<{name}>", 0), name
    for key, value in _naming_values(attributes):
        if key == "id" and name in HEADINGS:  # It is made of the heading's own words.
            continue
        names = value.lstrip("\"'").split()
        for each in names:
            marks |= _marks_of_name(each)
        if names and key == "class" and name != "p":
            style = f"{name}.{names[0].rstrip('0123456789')}"
    if 'aria-hidden="true' in attributes:
        marks |= BIT["hidden"]
    return marks, style


class Region:
    """An element, and the slice of the paragraphs that lie in it."""

    __slots__ = (
        *("core", "damping", "depth", "end", "first", "in_menu", "marks", "node", "outer"),
        *("parent", "path", "share", "shares", "titled", "top"),
    )

    node: Node
    parent: Region
    first: int
    end: int
    outer: Region  # The nearest ancestor with more paragraphs.
    depth: int  # In steps to an `outer`.
    marks: int  # With those of its ancestors, except any that hold the headline and much else.
    shares: tuple[float, ...]  # For each mark, the share of all prose in its nearest bearer.
    damping: float  # Less than 1 in furniture.
    in_menu: bool
    path: int  # Stands for the styles from the body down.
    titled: Region  # The nearest that holds the headline; this one, or an ancestor.
    share: float  # Of the page's weight.
    core: Region  # The nearest that holds most of the weight.
    top: Region  # The child of `core` that leads here.


def prose_length(paragraph: Paragraph) -> float:
    """Links, labels and fragments count for little, and one long notice for no more than 500."""
    length = min(paragraph.length - paragraph.linked, 500)
    return length * (1 if paragraph.is_prose else 0.4) * (1 if paragraph.length >= 45 else 0.3)


class Outline:
    """`regions` has parents before children, and the body first. `homes` has each paragraph's."""

    def __init__(self, paragraphs: list[Paragraph], title: str) -> None:
        self.paragraphs = paragraphs
        self.regions: list[Region] = []
        self.region_of: dict[Node, Region] = {}
        self.homes = self._find_regions()
        self.headline = _find_headline(paragraphs, title)
        self.prose = list(map(prose_length, paragraphs))
        self._mark_regions()
        self.weights = [
            prose * home.damping * (0.4 if index < self.headline else 1)
            for index, (prose, home) in enumerate(zip(self.prose, self.homes, strict=True))
        ]
        self.weight_before = [0.0, *accumulate(self.weights)]
        self.core = self._weigh_regions()

    def _find_regions(self) -> list[Region]:
        regions, region_of, homes = self.regions, self.region_of, []
        for index, paragraph in enumerate(self.paragraphs):
            node, entered = paragraph.block, []
            while (home := region_of.get(node)) is None and node.level > 1:
                entered.append(node)
                node = node.parent
            for node in reversed(entered):
                region = region_of[node] = Region()
                region.node, region.parent = node, home or region
                region.first = region.end = index
                regions.append(home := region)
            assert home is not None
            home.end = index + 1
            homes.append(home)
        for region in reversed(regions):
            if region.end > region.parent.end:
                region.parent.end = region.end
        return homes

    def _mark_regions(self) -> None:
        before = [0.0, *accumulate(self.prose)]
        total, headline, body = before[-1] + 1, self.headline, self.regions[0]
        body.outer = body.titled = body
        body.depth = body.marks = body.path = 0
        body.shares, body.damping, body.in_menu = _UNMARKED, 1.0, False
        for region in self.regions[1:]:
            parent, first, end = region.parent, region.first, region.end
            region.damping, region.in_menu = parent.damping, parent.in_menu
            region.marks = parent.marks
            if parent.in_menu:
                continue
            region.outer = parent if end - first < parent.end - parent.first else parent.outer
            region.depth = region.outer.depth + 1
            region.titled = region if first <= headline < end else parent.titled
            marks, style = describe(region.node)
            region.path, region.shares = hash((parent.path, style)), parent.shares
            if not marks:
                continue
            prose = before[end] - before[first]
            share, shares, rest = prose / total, list(parent.shares), marks
            while rest:
                shares[index := rest.bit_length() - 1] = share
                rest ^= 1 << index
            region.shares = tuple(shares)
            if region.titled is region and share > 0.3:
                continue
            if marks & BIT["body"]:
                marks &= ~FURNITURE
            region.marks |= marks
            if marks & FURNITURE:
                region.damping *= 0.1 if share < 0.6 or marks & BIT["comment"] else 0.5
                region.in_menu = (
                    bool(marks & _MENU)
                    and prose < 10 * (end - first)
                    and share < 0.2
                    and region.titled is not region
                )

    def _weigh_regions(self) -> Region:
        before = self.weight_before
        total = before[-1] + 1
        core = self.regions[0]
        core.share, core.core, core.top = 1.0, core, core
        for region in self.regions[1:]:
            if not region.in_menu:
                parent = region.parent
                region.share = (before[region.end] - before[region.first]) / total
                if region.share > 0.5:
                    core = region.core = region.top = region
                else:
                    region.core = parent.core
                    region.top = region if parent.core is parent else parent.top
        return core


def _find_headline(paragraphs: list[Paragraph], title: str) -> int:
    """The index of the paragraph most like an `h1` that repeats the title, or -1."""
    title_words = set(_words(title.lower()))
    shortest, longest = len(title) / 3, len(title) * 1.5
    best, headline = 0.3, -1
    for index, paragraph in enumerate(paragraphs):
        name = paragraph.block.name
        if name == "h1" or (
            shortest < len(paragraph.opening) < longest
            and (name in HEADINGS or not (paragraph.linked or paragraph.is_prose))
        ):
            words = set(_words(paragraph.opening.lower()))
            likeness = len(words & title_words) / (len(words | title_words) + 1)
            likeness += 0.51 if name == "h1" else 0.1 if name in HEADINGS else -0.2
            likeness *= 0.6 if paragraph.linked else 1
            if likeness > best:
                best, headline = likeness, index
    return headline
