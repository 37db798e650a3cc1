"""Tells a post's captions, buttons, boxes and exhibits by their roles and class names."""

from __future__ import annotations

from collections.abc import Container
from functools import lru_cache

from .._base.patterns import lazy_pattern
from .._engine.events import Node
from .._input.document import Document
from .._syntax.elements import BLOCK, CONTROLS
from .marks import MARKS, SURE_WORDS, class_words

_ROLES = frozenset(
    """alert alertdialog banner button complementary contentinfo dialog figure img menu navigation
    note search status toolbar tooltip doc-endnotes doc-footnote doc-notice doc-tip doc-toc
    doc-pullquote""".split()
)
# Words in class names. An exhibit is what a colon may introduce, and none of these is prose.
_EXHIBITS = frozenset(
    """arithmatex blockquote caption captioned code codeblock codehilite embed figure gallery
    highlight highlighter katex literal math mermaid sourcecode tabbed""".split()
)
# These label a part of a post. On a whole page they would as often name content.
_LABELS = frozenset(
    """alert bookmark buttons deprecated download file filename notice paywall pullquote rubric
    toctree versionadded versionchanged versionremoved""".split()
)
_FURNITURE = _EXHIBITS | _LABELS | SURE_WORDS
_BOXES = frozenset(MARKS["note"].split()) - {"|", "notes", "footnotes", "endnotes"}
_BOXES |= {"alert", "sidebar", "topic", "admonitionblock", "sidebarblock"}
_INLINE_FURNITURE = frozenset(
    "btn button caption copy credit credits cta filename lang language".split()
)
_NOT_FOR_READING = frozenset("sronly screenreader visuallyhidden preheader readingtime".split())
# A class such as `has-sidebar`, `tag-notes` or `content-sidebar-wrap` is about the whole post.
_OF_WHOLE_POST = lazy_pattern(
    r"(?:has|with|no|is|tag|category|format|type|status)-|.*(?:content|body|layout|main|hentry)"
)
_TITLES = frozenset(("title", "heading", "rubric"))
_TEXTUAL = frozenset("code highlight quote table".split())
_INTRODUCED = frozenset("ul ol dl menu blockquote pre table figure picture".split())


def classes_of(node: Node, document: Document) -> str:
    return " ".join(document.classes(node.attributes)).lower()


def _class_words(classes: str, usual: Container[str] = ()) -> frozenset[str]:
    if "hentry" in classes:
        return frozenset()
    names = [name for name in classes.split() if not (name in usual or _OF_WHOLE_POST.match(name))]
    return class_words(" ".join(names))


def is_furniture(document: Document, usual_names: Container[str], node: Node) -> bool:
    """`usual_names` are ignored: most of the text has these classes, as on a page of cards."""
    raw = node.attributes
    if node.name in CONTROLS or not raw:
        return node.name in CONTROLS
    if (
        document.attribute(raw, "role") in _ROLES
        or document.attribute(raw, "aria-hidden") == "true"
    ):
        return True
    classes = classes_of(node, document)
    if not _NOT_FOR_READING.isdisjoint(class_words(classes)):
        return True
    words = _FURNITURE if node.flags & BLOCK else _INLINE_FURNITURE
    return node.name not in ("article", "main") and bool(words & _class_words(classes, usual_names))


def is_exhibit(node: Node, document: Document) -> bool:
    """Return whether it is a list, a quotation, code, a table or a picture."""
    words = _class_words(classes_of(node, document)) if node.name == "div" else frozenset()
    return node.name in _INTRODUCED or not words.isdisjoint(_EXHIBITS | {"image", "table"})


def is_part_of_argument(node: Node, document: Document) -> bool:
    """Return whether it is an exhibit that the text after it may refer to, unlike a picture."""
    words = _class_words(classes_of(node, document))
    is_aside = not words.isdisjoint(SURE_WORDS | {"image", "figure", "embed", "pullquote"})
    is_picture = node.name in ("figure", "picture") and words.isdisjoint(_TEXTUAL)
    return is_exhibit(node, document) and not (is_aside or is_picture)


def is_box(node: Node, document: Document) -> bool:
    """Return whether it is a note, an aside or a figure, which the text goes on around."""
    if node.name in ("aside", "figure") or not node.attributes:
        return node.name in ("aside", "figure")
    role = document.attribute(node.attributes, "role") if "role" in node.attributes else None
    is_named = node.name not in ("article", "main") and _names_box(classes_of(node, document))
    return is_named or role in ("note", "complementary", "figure", "alert")


@lru_cache(256)
def _names_box(classes: str) -> bool:
    return not _BOXES.isdisjoint(_class_words(classes))


def is_title_of_box(node: Node, document: Document) -> bool:
    """Return whether a block is the title of a note, a listing or the like."""
    classes = classes_of(node, document)
    if class_words(classes).isdisjoint(_TITLES) or node.name not in ("p", "div"):
        return False
    return classes in ("title", "rubric") or is_box(node, document) or is_box(node.parent, document)
