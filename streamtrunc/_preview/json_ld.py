"""Reads the fields of a page's article from its JSON-LD."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from .._syntax.references import unescape

_decode = json.JSONDecoder(strict=False).raw_decode  # Strings often hold raw newlines.
# Past any `<![CDATA[`, whose brackets are not those of an array.
_OPENING = re.compile(r"\{|(?<!CDATA)\[\s*[{\[]")
_ARTICLE = re.compile(r"(?i)(?:article|(?<!job)posting|report)\Z")
_OTHER_SUBJECT = re.compile(
    r"(?i)(?:book|course|episode|event|howto|jobposting|movie|product|recipe|review|videoobject)\Z"
)
_PAGE = re.compile(r"(?i)page\Z")
_CONTAINERS = ("@graph", "mainEntity")
_PROPERTIES = {
    "title": ("headline", "name"),
    "description": ("description",),
    "image": ("image", "thumbnailUrl"),
    "site_name": ("publisher", "isPartOf"),
    "author": ("author", "creator"),
    "published": ("datePublished", "uploadDate", "dateCreated"),
    "language": ("inLanguage",),
    "canonical": ("url",),
}
_IMAGE_PROPERTIES = {"image_width": "width", "image_height": "height", "image_alt": "caption"}
_MOST_READ = 12  # Of a list, since each entry could refer to the same huge node.
_URL_FIELDS = ("image", "canonical")


class LinkedData:
    """Keeps the first article, or else another subject; and for what that lacks, the first page."""

    def __init__(self) -> None:
        self._article: dict[str, str] = {}
        self._other: dict[str, str] = {}
        self._page: dict[str, str] = {}

    def get(self, field: str) -> str | None:
        subject = self._article or self._other
        if field.startswith("image_") and "image" in subject:
            return subject.get(field)
        return subject.get(field) or self._page.get(field)

    def add(self, script: str) -> None:
        if self._article:
            return
        nodes = list(_nodes(script))
        by_id = {key: node for node in nodes if isinstance(key := node.get("@id"), str)}

        def first(kind: re.Pattern[str]) -> dict[str, str]:
            candidates = [node for node in nodes if _has_type(node, kind)][:_MOST_READ]
            return next(filter(None, (_fields(node, by_id) for node in candidates)), {})

        self._article = first(_ARTICLE)
        if not (self._article or self._other):
            self._other = first(_OTHER_SUBJECT)
        self._page = self._page or first(_PAGE)


def _nodes(script: str) -> Iterator[dict[str, Any]]:
    opening = _OPENING.search(script)
    try:
        pending = [_decode(script, opening.start())[0]] if opening else []
    except (ValueError, RecursionError):
        return
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending += reversed(value)
        elif isinstance(value, dict):
            yield value
            pending += [value[key] for key in _CONTAINERS if key in value]


def _each(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _has_type(node: dict[str, Any], pattern: re.Pattern[str]) -> bool:
    return any(isinstance(name, str) and pattern.search(name) for name in _each(node.get("@type")))


def _fields(node: dict[str, Any], by_id: dict[str, dict[str, Any]]) -> dict[str, str]:
    found = {}
    for field, properties in _PROPERTIES.items():
        is_url = field in _URL_FIELDS
        for name in properties:
            if name in node and (texts := _texts(node[name], is_url, by_id)):
                text = ", ".join(dict.fromkeys(texts)) if field == "author" else texts[0]
                # Publishing systems escape these for HTML, though a script has no references.
                found[field] = unescape(text, is_url)
                break
    image = _resolved(next(iter(_each(node.get("image"))), None), by_id)
    if isinstance(image, dict) and _texts(image, True, by_id):
        for field, name in _IMAGE_PROPERTIES.items():
            if type(value := image.get(name)) is int:
                found[field] = str(value)
            elif value and (texts := _texts(value, False, by_id)):
                found[field] = unescape(texts[0])
    return found


def _resolved(item: object, by_id: dict[str, dict[str, Any]]) -> object:
    if isinstance(item, dict) and len(item) <= 2 and isinstance(item.get("@id"), str):
        return by_id.get(item["@id"], {}) | item
    return item


def _texts(value: object, is_url: bool, by_id: dict[str, dict[str, Any]]) -> list[str]:
    texts = []
    for item in _each(value)[:_MOST_READ]:
        item = _resolved(item, by_id)
        if isinstance(item, dict):
            keys = ("url", "contentUrl") if is_url else ("name", "@value")
            item = item.get(keys[0]) or item.get(keys[1])
        if isinstance(item, str) and item.strip():
            # JSON can spell half a surrogate pair, which no encoding can write.
            texts.append(item if item.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", item))
    return texts
