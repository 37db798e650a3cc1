"""Where each field of a preview may come from, and what makes a value valid."""

from __future__ import annotations

import re
from collections.abc import Callable

from .._base.urls import resolve, scheme_of, trimmed
from .dates import iso_date
from .json_ld import LinkedData
from .result import Preview

# Best first. A source is a `<meta>` name, or else one of the names in `_OTHER_SOURCES`.
_SOURCES = {
    "title": ("og:title", "twitter:title", "title", "json-ld"),
    "description": ("og:description", "twitter:description", "description", "json-ld", "lead"),
    "lead": ("lead",),
    "image": (
        *("og:image", "og:image:secure_url", "og:image:url", "twitter:image", "twitter:image:src"),
        *("link:image_src", "json-ld"),
    ),
    "site_name": ("og:site_name", "application-name", "json-ld"),
    "author": ("article:author", "author", "dc.creator", "json-ld"),
    "published": ("article:published_time", "datepublished", "date", "dc.date", "json-ld"),
    "language": ("og:locale", "html:lang", "content-language", "json-ld"),
    "canonical": ("og:url", "twitter:url", "link:canonical", "json-ld"),
    "icon": ("link:icon", "link:apple-touch-icon"),
    "url": ("url",),
}
_OTHER_SOURCES = frozenset(
    "lead url html:lang link:image_src link:canonical link:icon link:apple-touch-icon".split()
)
_WEB_ORIGIN = r"(?i)https?://(?:[^\s/?#\[\]]++|\[[0-9a-f:.]++\](?::[0-9]*+)?)(?![^/?#])"
_LANGUAGE = re.compile(r"[a-zA-Z]{2,3}(?:-[a-zA-Z0-9]{2,8})*(?![\w-])")


class Findings:
    """What has been seen of a page so far."""

    def __init__(self, url: str | None) -> None:
        self.meta: dict[str, str] = {}
        self.others: dict[str, str] = {"url": url} if url else {}
        self.title: str | None = None
        self.base: str | None = None
        self.refresh = self.noscript_refresh = ""
        self.linked_data = LinkedData()
        self._invalid: set[tuple[str, str]] = set()  # So that asking again and again stays cheap.

    def has(self, field: str, from_best_source: bool) -> bool:
        return self._choose(field, _SOURCES[field][: 1 if from_best_source else None]) is not None

    def preview(self) -> Preview:
        values, sources = {}, {}
        for field, candidates in _SOURCES.items():
            if choice := self._choose(field, candidates):
                values[field], sources[field] = choice
        if self.title is not None:
            self.meta["title"] = self.title
        return Preview(values, sources, self.meta)

    def _choose(self, field: str, sources: tuple[str, ...]) -> tuple[str, str] | None:
        for source in sources:
            if source == "json-ld":
                value = self.linked_data.get(field)
            elif source == "title" and self.title:
                value = self.title
            else:
                value = (self.others if source in _OTHER_SOURCES else self.meta).get(source)
            if value and (field, value) not in self._invalid:
                if cleaned := _CLEANERS.get(field, _text)(self, value):
                    return cleaned, source
                self._invalid.add((field, value))
        return None


def _text(findings: Findings, value: str) -> str:
    return " ".join(value.split())


def _as_given(findings: Findings, value: str) -> str:
    return value


def _author(findings: Findings, value: str) -> str:
    # Open Graph's author is by rights a link to a profile, which is no name.
    return "" if re.match(r"\s*(?:https?:)?//", value) else _text(findings, value)


def _language(findings: Findings, value: str) -> str:
    tag = _LANGUAGE.match(value.strip().replace("_", "-"))
    return tag[0] if tag else ""


def _url(findings: Findings, value: str) -> str:
    if not (url := trimmed(value)):
        return ""
    page = findings.others.get("url", "")
    base = resolve(page, trimmed(findings.base)) if findings.base else page
    url = resolve(base if base == page or _is_web_or_relative(base) else page, url)
    if not scheme_of(url) and scheme_of(page):
        return ""  # Too broken to resolve.
    return url if _is_web_or_relative(url) else ""


def _is_web_or_relative(url: str) -> bool:
    return not scheme_of(url) or re.match(_WEB_ORIGIN, url) is not None


def _date(findings: Findings, value: str) -> str:
    return iso_date(value.strip())


_CLEANERS: dict[str, Callable[[Findings, str], str]] = {
    **dict.fromkeys(("image", "canonical", "icon"), _url),
    "author": _author,
    "published": _date,
    "language": _language,
    "url": _as_given,
}
