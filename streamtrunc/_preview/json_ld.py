"""Reads the fields of a page's article from its JSON-LD."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from .._base.patterns import lazy_pattern
from .._base.urls import scheme_of
from .._syntax.references import unescape

_Node = dict[str, Any]

# The JSON may follow a `<![CDATA[`, whose brackets are not those of an array.
_OPENING = lazy_pattern(r"\{|(?<!CDATA)\[\s*[{\[]")
_ARTICLE = lazy_pattern(r"(?i)(?:article|(?<!job)posting|report)\Z")
_OTHER_SUBJECT = lazy_pattern(
    r"(?i)(?:book|course|episode|event|howto|jobposting|movie|product|recipe|review|videoobject)\Z"
)
_PAGE = lazy_pattern(r"(?i)page\Z")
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
_NAME_PARTS = ("givenName", "additionalName", "familyName")
# An image's `url` may be a page about it, whereas its `contentUrl` is always the file.
_TEXT_KEYS = {"image": ("contentUrl", "url", "@value"), "canonical": ("url", "@value")}
_NAME_KEYS = ("name", "@value")
_SUBJECT_KEYS = tuple(name for names in _PROPERTIES.values() for name in names)
_DEFINING_KEYS = ("name", "url", "contentUrl", *_NAME_PARTS, *_IMAGE_PROPERTIES.values())
# Only so many entries of a list are read, since each could refer to the same huge node.
_MOST_READ = 12
# Scripts up to this length in all are remembered for later ones to refer to.
_MOST_REMEMBERED = 1 << 18


class _Subject:
    """A node that describes the page, with its fields and the ids of the nodes that it needs."""

    def __init__(self, node: _Node, by_id: dict[str, _Node]) -> None:
        self._node = {name: _entries(node[name], name) for name in _SUBJECT_KEYS if name in node}
        items = (item for entries in self._node.values() for item in entries)
        self.references = {key for item in items if (key := _reference(item))}
        self.resolve(by_id)

    def resolve(self, by_id: dict[str, _Node]) -> None:
        self.fields = _fields(self._node, by_id)


class LinkedData:
    """Keeps the first article, the first other subject such as a product, and the first page.

    The other subject stands in for a missing article, and the page fills in what either lacks.
    """

    def __init__(self) -> None:
        self._subjects: dict[re.Pattern[str], _Subject] = {}  # The key is the pattern of its type.
        self._by_id: dict[str, _Node] = {}
        self._length = 0

    def get(self, field: str) -> str | None:
        subject = self._fields_of(_ARTICLE) or self._fields_of(_OTHER_SUBJECT)
        if field.startswith("image_") and "image" in subject:
            return subject.get(field)
        return subject.get(field) or self._fields_of(_PAGE).get(field)

    def add(self, script: str) -> None:
        has_article = bool(self._fields_of(_ARTICLE))
        if has_article and not any(each.references for each in self._subjects.values()):
            return
        value, identified = _parsed(script)
        new_ids, changed_ids = self._define(identified)
        for subject in self._subjects.values():
            if subject.references & changed_ids:
                subject.resolve(self._by_id)
        if not has_article:
            self._choose_subjects(list(_top_nodes(value)))
        self._length += len(script)
        if self._length > _MOST_REMEMBERED:
            for key in new_ids.difference(*(each.references for each in self._subjects.values())):
                del self._by_id[key]

    def _fields_of(self, kind: re.Pattern[str]) -> dict[str, str]:
        return self._subjects[kind].fields if kind in self._subjects else {}

    def _define(self, nodes: list[_Node]) -> tuple[set[str], set[str]]:
        """Merge nodes by their `@id`. Return the ids that are new, and all that gained a value."""
        new_ids, changed_ids = set(), set()
        for node in nodes:
            known = self._by_id.get(key := node["@id"], {})
            if gained := {k: node[k] for k in _DEFINING_KEYS if k in node and k not in known}:
                self._by_id[key] = known | gained
                changed_ids.add(key)
                if not known:
                    new_ids.add(key)
        return new_ids, changed_ids

    def _choose_subjects(self, nodes: list[_Node]) -> None:
        for kind in (_ARTICLE, _OTHER_SUBJECT, _PAGE):
            if self._fields_of(kind) or (kind is _OTHER_SUBJECT and self._fields_of(_ARTICLE)):
                continue
            for node in [node for node in nodes if _has_type(node, kind)][:_MOST_READ]:
                subject = _Subject(node, self._by_id)
                if subject.fields:
                    self._subjects[kind] = subject
                    break
                # A later script may yet define what it refers to.
                self._subjects.setdefault(kind, subject)


def _parsed(script: str) -> tuple[object, list[_Node]]:
    """Return a script's value, and the nodes at any depth that have an `@id` and more."""
    identified = []

    def notice(node: _Node) -> _Node:
        if len(node) > 1 and isinstance(node.get("@id"), str):
            identified.append(node)
        return node

    if (opening := _OPENING.search(script)) is None:
        return None, []
    # It is not strict, because strings often hold raw newlines.
    decoder = json.JSONDecoder(strict=False, object_hook=notice)
    try:
        return decoder.raw_decode(script, opening.start())[0], identified
    except (ValueError, RecursionError):
        return None, []


def _top_nodes(value: object) -> Iterator[_Node]:
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending += reversed(value)
        elif isinstance(value, dict):
            yield value
            pending += [value[key] for key in _CONTAINERS if key in value]


def _each(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _entries(value: object, name: str) -> list[Any]:
    """Return a property's values, out of any `@list` or `@set`, and out of any `Role`."""
    if isinstance(value, dict):
        value = value.get("@list") or value.get("@set") or value
    return [
        item.get(name) if isinstance(item, dict) and item.get("@type") == "Role" else item
        for item in _each(value)[:_MOST_READ]
    ]


def _has_type(node: _Node, pattern: re.Pattern[str]) -> bool:
    return any(isinstance(name, str) and pattern.search(name) for name in _each(node.get("@type")))


def _reference(item: object) -> str | None:
    """Return the id that a value names. Some pages write it as a bare string."""
    key = item.get("@id") if isinstance(item, dict) else item
    is_id = isinstance(key, str) and (key is not item or ("#" in key and " " not in key))
    return str(key) if is_id else None


def _fields(node: dict[str, list[Any]], by_id: dict[str, _Node]) -> dict[str, str]:
    found = {}
    for field, properties in _PROPERTIES.items():
        for name in properties:
            items = [_resolved(item, by_id) for item in node.get(name, ())]
            if usable := [(text, item) for item in items if (text := _text(item, field))]:
                text, item = usable[0]
                if field == "author":
                    text = ", ".join(dict.fromkeys(text for text, _ in usable))
                # Publishing systems escape these for HTML, though a script has no references.
                found[field] = unescape(text, field in _TEXT_KEYS)
                if field == "image" and isinstance(item, dict):
                    found |= _image_details(item)
                break
    return found


def _resolved(item: object, by_id: dict[str, _Node]) -> object:
    definition = by_id.get(_reference(item) or "")
    if definition is None:
        return item
    return definition | item if isinstance(item, dict) else definition


def _image_details(image: _Node) -> dict[str, str]:
    details = {}
    for field, name in _IMAGE_PROPERTIES.items():
        value = image.get(name)
        if isinstance(value, dict) and "value" in value:  # A size may be a `QuantitativeValue`.
            value = value["value"]
        if text := str(value) if type(value) is int else _text(value, field):
            details[field] = unescape(text)
    return details


def _text(item: object, field: str) -> str:
    """Return the name or URL that a value gives for a field, or ""."""
    if isinstance(item, dict):
        texts = [_string(item.get(key)) for key in _TEXT_KEYS.get(field, _NAME_KEYS)]
        if field == "author" and not any(texts):
            texts = [" ".join(filter(None, (_string(item.get(key)) for key in _NAME_PARTS)))]
    else:
        texts = [_string(item)]
    if field == "image":  # A placeholder such as `data:,` gives way to the next image.
        texts = [url for url in texts if scheme_of(url.strip()) in ("", "http", "https")]
    return next(filter(None, texts), "")


def _string(value: object) -> str:
    """Return the first string that is not blank, of a value or a list of values."""
    for item in _each(value)[:_MOST_READ]:
        text = item.get("@value") if isinstance(item, dict) else item
        if isinstance(text, str) and text.strip():
            # JSON can spell half a surrogate pair, which no encoding can write.
            return text if text.isascii() else re.sub(r"[\ud800-\udfff]", "\ufffd", text)
    return ""
