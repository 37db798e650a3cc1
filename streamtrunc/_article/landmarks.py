"""How much an element's name and attributes suggest that its text is the article's."""

from __future__ import annotations

import re

from .._engine.events import Node
from .._input.document import Document

NEUTRAL = 1.0
_CONTENT = 1.5
_ARTICLE_BODY = 2.0
_FURNITURE = 0.15

_FURNITURE_NAMES = frozenset("aside figcaption figure footer header nav dialog menu".split())
_FURNITURE_ROLES = frozenset(
    "alert alertdialog banner complementary contentinfo dialog menu navigation search".split()
)
_FURNITURE_WORDS = re.compile(
    r"(?<![a-z])(?:ads?|advert\w*|alert|author|bio|byline|breadcrumbs?|consent|cookies?|copyright|"
    r"credits?|dek|disclaimer|disclosure|excerpt|footer|gallery|gdpr|legal|menu|meta|modal|nav|"
    r"navigation|newsletter|popular|popup|promo|recommended|related|share|sidebar|signup|"
    r"slideshow|social|sponsor\w*|standfirst|subscri\w*|subtitle|summary|teaser|trending)(?![a-z])"
    r"|caption|comment(?!ary)"
)
_CONTENT_WORDS = re.compile(
    r"(?:article|blog|body|entry|main|news|post|story)[-_]*(?:body|content|copy|text)|hentry"
)
_NOT_SHOWN = re.compile(r"display\s*:\s*none")


def surroundings(node: Node, outer: float, document: Document) -> tuple[float, str]:
    """The weight of text in a block, given that of its parent; and the block's first class."""
    name = node.name
    if name in _FURNITURE_NAMES:
        return outer * _FURNITURE, ""
    if not node.attributes:
        return max(outer, NEUTRAL) if name == "main" else outer, ""
    attributes = document.attributes(node.attributes)
    classes = attributes.get("class", "")
    style = classes.partition(" ")[0]
    if "articlebody" in attributes.get("itemprop", "").lower():
        return _ARTICLE_BODY, style
    if attributes.get("role") in _FURNITURE_ROLES or _NOT_SHOWN.search(attributes.get("style", "")):
        return outer * _FURNITURE, style
    words = re.sub("(?<=[a-z])(?=[A-Z])", "-", f"{classes} {attributes.get('id', '')}").lower()
    is_furniture = name != "article" and _FURNITURE_WORDS.search(words)
    if _CONTENT_WORDS.search(words):
        return (outer if is_furniture else max(outer, _CONTENT)), style
    if name == "main" or attributes.get("role") == "main":
        return max(outer, NEUTRAL), style
    return (outer * _FURNITURE if is_furniture else outer), style


def is_inline_furniture(node: Node) -> bool:
    if node.name == "span":
        return "caption" in node.attributes or "credit" in node.attributes
    return node.name in ("button", "select", "textarea", "label")
