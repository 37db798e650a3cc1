"""Tells a post's captions, buttons, boxes and exhibits by their roles and class names."""

from __future__ import annotations

import re
from collections.abc import Container

from ..._engine.events import Node
from ..._input.document import Document
from ..._syntax.elements import BLOCK, CONTROLS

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
_FURNITURE = _EXHIBITS | frozenset(
    """ad admonition ads advert advertisement alert author banner bookmark breadcrumb breadcrumbs
    btn button buttons byline callout card cards credit credits cta dateline deprecated download
    file filename footnote footnotes meta nav newsletter note notice paywall promo pullquote related
    rubric share sharing sidebar signup social subscribe subscription tags toc toctree topic
    versionadded versionchanged versionremoved warning""".split()
)
_INLINE_FURNITURE = frozenset(
    "btn button caption copy credit credits cta filename lang language".split()
)
_NOT_FOR_READING = re.compile(r"sr-only|screen-?reader|visually-?hidden|preheader|reading-?time")
# A class such as `has-sidebar`, `tag-notes` or `content-sidebar-wrap` is about the whole post.
_OF_WHOLE_POST = re.compile(
    r"(?:has|with|no|is|tag|category|format|type|status)-|.*(?:content|body|layout|main|hentry)"
)
_INTRODUCED = frozenset("ul ol dl menu blockquote pre table figure picture".split())


def classes_of(node: Node, document: Document) -> str:
    return " ".join(document.classes(node.attributes)).lower()


def _class_words(classes: str, usual: Container[str] = ()) -> set[str]:
    if "hentry" in classes:
        return set()
    names = [name for name in classes.split() if not (name in usual or _OF_WHOLE_POST.match(name))]
    return set(re.findall("[a-z]+", " ".join(names)))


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
    if _NOT_FOR_READING.search(classes):
        return True
    words = _FURNITURE if node.flags & BLOCK else _INLINE_FURNITURE
    return node.name not in ("article", "main") and bool(words & _class_words(classes, usual_names))


def is_exhibit(node: Node, document: Document) -> bool:
    """Return whether it is a list, a quotation, code, a table or a picture."""
    words = _class_words(classes_of(node, document)) if node.name == "div" else set()
    return node.name in _INTRODUCED or not words.isdisjoint(_EXHIBITS | {"image", "table"})
