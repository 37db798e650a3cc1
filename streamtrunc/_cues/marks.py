"""What an element's tag and attributes say that it is: a menu, a caption, a story's body."""

from __future__ import annotations

import re
from functools import lru_cache

from .._base.patterns import lazy_pattern
from .._engine.events import Node
from .._syntax.elements import HEADINGS

# An element bears a mark for its <name>, or for a word or two of its class, id, role or itemprop.
# The marks above "figure" are furniture: what surrounds content, and is seldom part of it.
# The words before a `|` are sure enough to be trusted alone, as they must be in a post. On a whole
# page every word is only one signal among many.
MARKS = {
    "menu": "nav breadcrumb breadcrumbs toc | <nav> navbar navigation menu menus submenu subnav "
    "megamenu dropdown pagination pager toolbar topbar drawer flyout menubar skip",
    "footer": "| <footer> footer contentinfo copyright legal colophon disclaimer disclosure",
    "dialog": "| <dialog> dialog modal popup popover cookie cookies consent gdpr alertdialog login",
    "sidebar": "sidebar | <aside> aside complementary rail",
    "aside": "related share sharing social meta byline author dateline tags ad ads advert "
    "advertisement promo newsletter subscribe subscription signup cta | recommended popular "
    "recommendations trending recent latest similar next prev previous upsell upsells crosssell "
    "recirc readmore socials follow actions vote reactions feedback metadata bio date timestamp "
    "avatar signature sponsor sponsored donate tooltip textwidget",
    "comment": "| comment comments disqus respond",
    "review": "| reviews productreview",
    "caption": "caption credit credits gallery | <figcaption> slideshow photo",
    "figure": "| <figure> <center> image img video",
    "header": "banner | <header> header masthead",
    "form": "btn button | <form> <button> <label> form search filter filters facet facets sort",
    "hidden": "| hidden hide sronly invisible mobile nocontent noprint dnone",
    "summary": "| dek deck standfirst subtitle subhead subheadline excerpt summary teaser",
    "product": "| product products price specs",
    "description": "| description desc details overview features specifications specification",
    "card": "card cards | tile listing result results grid",
    "faq": "| <details> faq faqs question answer",
    "panel": "| tabpanel tabpane tabcontent tabscontent tabspanel tabitem tabbedblock tabbody "
    "accordion collapse collapsible expander togglecontent calloutcontent",
    "note": "admonition note warning callout footnote footnotes | notes notecard caution tip hint "
    "important danger sidenote endnotes seealso",
    "post": "topic | post message thread reply",
    "body": "| articlebody articlecontent articletext entrycontent postcontent postbody posttext "
    "storybody storycontent storytext blogcontent bodytext bodycopy contentbody richtext prose "
    "markdown wysiwyg rte hentry messagebody messagecontent",
    "main": "| <main> main",
    "article": "| <article> article story entry",
}
SURE_WORDS = frozenset(word for words in MARKS.values() for word in words.split("|")[0].split())
BIT = {mark: 1 << place for place, mark in enumerate(MARKS)}
FURNITURE = BIT["figure"] - 1
CLUTTER = FURNITURE & ~BIT["caption"]
MENUS = BIT["menu"] | BIT["footer"] | BIT["dialog"]
SURE = 1 << len(MARKS)  # It comes with the marks of a word that is sure.
_BIT_OF_WORD = {
    word: BIT[mark] | SURE * (word in SURE_WORDS)
    for mark, words in MARKS.items()
    for word in words.split()
    if word != "|"
}
_BIT_OF_TAG = {word[1:-1]: bit for word, bit in _BIT_OF_WORD.items() if word[0] == "<"}
# What has one of these in its class tells of other pages, or in other people's words.
ABOUT_OTHERS = lazy_pattern(r"\b(?:comments?|related|recent|testimonials?|reviews|caption)\b")

_LONGEST_ATTRIBUTES = 500
# The id of one of these says what it is about, so that a link can lead to it.
_NAMED_BY_SUBJECT = HEADINGS | {"dt", "pre", "table", "details"}
_MARKED_BY_SUBJECT = BIT["note"] | BIT["panel"]
_naming_attributes = re.compile(
    r"""\s(class|id|role|itemprop|CLASS|ID)=(?:"([^"]*+)|'([^']*+)|(\S*+))"""
).findall
# These names tell an element's topic, state or styling, not what it is.
_INCIDENTAL = re.compile(
    r"(?:category|tag|author|is)-(?!bio|box|info)|.*[\[:]|overflow-|border-|hide-from"
)
_QUALIFIERS = frozenset(("and", "has", "no", "not", "with"))  # As in "layout-with-sidebar".
_NAME_WORD = re.compile(r"[a-f]*\d[\da-f]*|[A-Z]?[a-z]+|[A-Z]+")  # A hash is one word.
# Of the two versions that a responsive page may have, the one for wide screens is the fuller.
_is_for_wide_screens = lazy_pattern(
    r"\b(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline|table)|mobile-hid"
    r"|hid(?:e|den)[-_]+(?:on-|for-)?(?:mobile|xs|sm|small|phone|tablet)"
).search
_NARROW_SCREENS_ONLY = frozenset("md:hidden lg:hidden xl:hidden d-md-none d-lg-none".split())
# These words are too common to mark any other element as a note.
_names_a_note = lazy_pattern(r"\b(?:info|alert|notice|topic)\b").search


def _words_of_name(name: str) -> list[str]:
    """Return the words that say what an element is. Two in a row also count as one word."""
    words, last = list[str](), ""
    for word in map(str.lower, _NAME_WORD.findall(name)):
        if last in _QUALIFIERS:
            break
        words += word, last + word
        last = word
    return [] if _INCIDENTAL.match(name) else words


@lru_cache(1024)
def class_words(classes: str) -> frozenset[str]:
    return frozenset(word for name in classes.split() for word in _words_of_name(name))


@lru_cache(4096)
def marks_of_name(name: str) -> int:
    if name in _NARROW_SCREENS_ONLY:
        return BIT["hidden"]
    marks = 0
    for word in _words_of_name(name):
        marks |= _BIT_OF_WORD.get(word, 0)
    return marks


@lru_cache(1024)
def _describe(tag: str, attributes: str) -> tuple[int, str, str]:
    marks, style, identifier = _BIT_OF_TAG.get(tag, 0), tag, ""
    for key, double, single, bare in _naming_attributes(attributes):
        if key in ("id", "ID"):
            identifier = double or single or bare
        elif names := (double or single or bare).split():
            for name in names:
                marks |= marks_of_name(name)
            if key == "class" and tag != "p":
                style = f"{tag}.{names[0].rstrip('0123456789')}"
    if marks:
        if marks & BIT["sidebar"] and (marks & BIT["note"] or _names_a_note(attributes)):
            marks = marks & ~BIT["sidebar"] | BIT["note"]
        if marks & BIT["hidden"] and _is_for_wide_screens(attributes):
            marks ^= BIT["hidden"]
    if "until-found" in attributes:
        marks |= BIT["panel"]
    if 'aria-hidden="true' in attributes:
        marks |= BIT["hidden"]
    if identifier and tag not in _NAMED_BY_SUBJECT and not marks & _MARKED_BY_SUBJECT:
        of_id = marks_of_name(identifier)
        return marks | of_id, style, identifier if of_id & FURNITURE and not marks & CLUTTER else ""
    return marks, style, ""


def describe(node: Node) -> tuple[int, str, str]:
    """Return an element's marks, its style, and its id if only that makes it furniture.

    A style is the tag and the first class, which the items of a list have in common.
    """
    return _describe(node.name, node.attributes[:_LONGEST_ATTRIBUTES])
