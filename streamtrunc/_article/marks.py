"""What an element's tag and attributes say that it is: a menu, a caption, a story's body."""

from __future__ import annotations

import re
from functools import lru_cache

from .._engine.events import Node
from .._syntax.elements import HEADINGS

# An element bears a mark for its <name>, or for a word or two of its class, id, role or itemprop.
MARKS = {
    "menu": "<nav> nav navbar navigation menu menus submenu subnav megamenu dropdown breadcrumb "
    "breadcrumbs pagination pager toolbar topbar drawer flyout menubar skip toc",
    "footer": "<footer> footer contentinfo copyright legal colophon disclaimer disclosure",
    "dialog": "<dialog> dialog modal popup popover cookie cookies consent gdpr alertdialog login",
    "aside": "<aside> sidebar aside complementary rail textwidget related recommended popular "
    "recommendations trending recent latest similar next prev previous upsell recirc "
    "readmore share sharing social socials follow actions vote reactions feedback meta metadata "
    "byline author bio date timestamp dateline tags avatar signature ad ads advert advertisement "
    "sponsor sponsored promo newsletter subscribe subscription signup cta donate tooltip",
    "comment": "comment comments disqus respond",
    "review": "reviews testimonial testimonials productreview",
    "caption": "<figcaption> caption credit credits gallery slideshow photo",
    "figure": "<figure> <center> image img video",
    "header": "<header> header masthead banner",
    "form": "<form> <button> <label> form search filter filters facet facets sort btn button",
    "hidden": "hidden hide sronly invisible mobile nocontent noprint dnone",
    "summary": "dek deck standfirst subtitle subhead subheadline excerpt summary teaser",
    "product": "product products price specs",
    "faq": "<details> faq faqs accordion question answer",
    "post": "post message topic thread reply",
    "body": "articlebody articlecontent articletext entrycontent postcontent postbody posttext "
    "storybody storycontent storytext blogcontent bodytext bodycopy contentbody richtext prose "
    "markdown wysiwyg rte hentry messagebody messagecontent",
    "main": "<main> main",
    "article": "<article> article story entry",
}
BIT = {mark: 1 << place for place, mark in enumerate(MARKS)}
FURNITURE = BIT["figure"] - 1  # All the marks before it.
CLUTTER = FURNITURE & ~BIT["caption"]
MENUS = BIT["menu"] | BIT["footer"] | BIT["dialog"]
_BIT_OF_WORD = {word: BIT[mark] for mark, words in MARKS.items() for word in words.split()}

_namings = re.compile(r"""\s(class|id|role|itemprop|CLASS|ID)=(?:"([^"]*)|'([^']*)|(\S*))""")
# These names tell an element's topic, state or styling, not what it is.
_INCIDENTAL = re.compile(r"(?:category|tag|author|is)-(?!bio|box|info)|.*[\[:]")
_NAME_WORD = re.compile(r"[a-f]*\d[\da-f]*|[A-Z]?[a-z]+|[A-Z]+")  # A hash is one word.


@lru_cache(4096)
def _marks_of_name(name: str) -> int:
    marks, last = 0, ""
    for word in map(str.lower, _NAME_WORD.findall(name)):
        if last in ("and", "has", "no", "not", "with"):  # As in "layout-with-sidebar".
            break
        marks |= _BIT_OF_WORD.get(word, 0) | _BIT_OF_WORD.get(last + word, 0)
        last = word
    return 0 if not marks or _INCIDENTAL.match(name) else marks


@lru_cache(1024)
def _describe(tag: str, attributes: str) -> tuple[int, str]:
    marks, style = _BIT_OF_WORD.get(f"<{tag}>", 0), tag
    for key, double, single, bare in _namings.findall(attributes):
        if key != "id" or tag not in HEADINGS:  # A heading's id is made of its own words.
            names = (double or single or bare).split()
            for name in names:
                marks |= _marks_of_name(name)
            if names and key == "class" and tag != "p":
                style = f"{tag}.{names[0].rstrip('0123456789')}"
    return marks | BIT["hidden"] * ('aria-hidden="true' in attributes), style


def describe(node: Node) -> tuple[int, str]:
    """An element's marks, and a style that it shares with the likes of it."""
    return _describe(node.name, node.attributes[:500])
