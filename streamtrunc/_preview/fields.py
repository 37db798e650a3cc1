"""Where each field of a preview may come from, and what makes a value valid."""

from __future__ import annotations

import re
from collections.abc import Callable

from .._base.patterns import lazy_pattern
from .._base.urls import resolve, scheme_of, trimmed
from .._text.display import single_spaced
from .dates import date_in_address, iso_date
from .json_ld import LinkedData
from .result import Preview

# Each field's sources come best first. A source is a `<meta>` name, unless it is in
# `_OTHER_SOURCES` or `_COMPUTED_SOURCES`.
_SOURCES = {
    "title": ("og:title", "twitter:title", "title", "json-ld", "h1"),
    "description": ("og:description", "twitter:description", "description", "json-ld", "lead"),
    "lead": ("lead",),
    "image": (
        *("og:image", "og:image:secure_url", "og:image:url", "twitter:image", "twitter:image:src"),
        *("link:image_src", "json-ld"),
    ),
    "image_width": ("og:image:width", "twitter:image:width", "json-ld"),
    "image_height": ("og:image:height", "twitter:image:height", "json-ld"),
    "image_alt": ("og:image:alt", "twitter:image:alt", "json-ld"),
    "site_name": ("og:site_name", "application-name", "json-ld"),
    "author": tuple(
        "article:author author dc.creator json-ld citation_author dcterms.creator parsely-author "
        "sailthru.author cxenseparse:author og:article:author byl twitter:data1 body".split()
    ),
    "published": tuple(
        "article:published_time datepublished date dc.date json-ld citation_publication_date "
        "citation_date citation_online_date dcterms.issued dc.date.issued dcterms.created "
        "dcterms.date parsely-pub-date sailthru.date cxenseparse:publishtime og:published_time "
        "og:article:published_time article:published article.published pubdate pub_date "
        "publishdate publish-date publish_date published-date published_time body "
        "address".split()
    ),
    "language": ("og:locale", "html:lang", "content-language", "json-ld"),
    "canonical": ("og:url", "twitter:url", "link:canonical", "json-ld"),
    "icon": ("link:icon", "link:apple-touch-icon"),
    "feed": ("link:feed",),
    "oembed": ("link:oembed",),
    "url": ("url",),
}
_OTHER_SOURCES = frozenset(
    "lead url html:lang link:image_src link:canonical link:icon link:apple-touch-icon link:feed "
    "link:oembed".split()
)
_IMAGE_DETAILS = ("image_width", "image_height", "image_alt")
# Each of these tags starts an image, and the tags with its prefix that follow describe it.
_IMAGE_TAGS = ("og:image", "og:image:url", "twitter:image", "twitter:image:src")
_IMAGE_PREFIXES = ("og:image", "twitter:image")
_MOST_AUTHORS = _MOST_IMAGES = 12
_without_by = lazy_pattern(
    r"(?i)\A(?:(?:analysis|article|opinion|posted|story|words|written) )?by(?::|\s|\Z)"
).sub
_match_mailbox = lazy_pattern(r"[^ @]+@\S+ \((.+)\)|([^<(]+) [<(][^ @]+@\S+[>)]").fullmatch
_is_address = lazy_pattern(
    r"(?i)\A(?:/|www\.|mailto:|[-\w.]+\.[a-z]{2,}/)|://|\w@[-\w]+\.\w"
).search
_match_pixels = lazy_pattern(r"([1-9][0-9]{0,5})(?:\.0+)? ?(?:px)?").fullmatch
_has_web_origin = lazy_pattern(
    r"(?i)https?://(?:[^\s/?#\[\]]++|\[[0-9a-f:.]++\](?::[0-9]*+)?)(?![^/?#])"
).match
_match_usual_url = lazy_pattern(r"https?://[-\w][-\w.]*+(?:/[-\w][-\w.,=%]*+)*+/?", re.A).fullmatch
_SUBTAG = "-[a-z0-9]{2,8}"
# By BCP 47, a single letter starts an extension, and `x` starts subtags for private use.
_match_language = lazy_pattern(
    rf"(?ai)[a-z]{{2,3}}(?:{_SUBTAG})*(?:-[a-wyz0-9](?:{_SUBTAG})+)*(?:-x(?:-[a-z0-9]{{1,8}})+)?"
    r"(?u:(?![\w-]))"
).match
_COMPUTED_SOURCES = frozenset(("json-ld", "h1", "body", "title", "address"))
# Many systems set these tags at every edit, so another day beside the headline wins over them.
_WEAK_DATES = ("date", "dc.date", "dcterms.date", "address")


class Findings:
    """What has been seen of a page so far."""

    def __init__(self, url: str | None) -> None:
        self.meta: dict[str, str] = {}
        self.others: dict[str, str] = {"url": url} if url else {}
        self.body: dict[str, str] = {}  # What the byline finder found, by field.
        self.title: str | None = None
        self.base: str | None = None
        self.refresh = self.noscript_refresh = ""
        self.linked_data = LinkedData()
        self._cited_authors: list[str] = []
        # For each prefix, the tags of each image, in the page's order.
        self._images: dict[str, list[dict[str, str]]] = {"og": [{}], "twitter": [{}]}
        # `has` is asked after every tag, so each value is cleaned only once.
        self._cleaned: dict[tuple[str, str], str] = {}

    def add_meta(self, name: str, content: str) -> None:
        """Record a `<meta>`, whose `name` must be stripped and in lower case."""
        if not self.meta.get(name, "").strip():
            self.meta[name] = content
        if name.startswith(_IMAGE_PREFIXES) and content.strip():
            images = self._images[name.partition(":")[0]]
            is_another = images[-1].setdefault(name, content) != content and name in _IMAGE_TAGS
            if is_another and len(images) < _MOST_IMAGES:
                images.append({name: content})
        elif name == "citation_author" and len(self._cited_authors) < _MOST_AUTHORS:
            # "Lovelace, Ada" would read as two people in a list.
            self._cited_authors.append(" ".join(reversed(content[:200].split(",", 1))).strip())

    def has(self, field: str, from_best_source: bool) -> bool:
        choice = self._choose(field, _SOURCES[field][: 1 if from_best_source else None])
        return choice is not None and choice[1] not in _WEAK_DATES

    def language(self) -> str:
        """Return the language that tells how to read a date."""
        known = self.others.get("html:lang") or self._choose("language", _SOURCES["language"])
        return known if isinstance(known, str) else known[0] if known else ""

    def preview(self) -> Preview:
        values: dict[str, str | int] = {}
        sources = {}
        self._cleaned.clear()  # A `<base>` may have come since.
        for field, candidates in _SOURCES.items():
            if choice := self._choose(field, candidates):
                value, sources[field] = choice
                values[field] = int(value) if _CLEANERS.get(field) is _pixels else value
        if self.title is not None:
            self.meta["title"] = self.title
        return Preview(values, sources, self.meta)

    def _choose(self, field: str, sources: tuple[str, ...]) -> tuple[str, str] | None:
        meta, others = self.meta, self.others
        for source in sources:
            is_there = source in meta or source in others or source in _COMPUTED_SOURCES
            cleaned = self._clean(field, self._written(field, source)) if is_there else ""
            if source in _WEAK_DATES and not cleaned.startswith(self.body.get("shown day", "")):
                continue
            if cleaned and (field not in _IMAGE_DETAILS or self._is_of_the_image(source)):
                return cleaned, source
        return None

    def _clean(self, field: str, value: str | None) -> str:
        if not value:
            return ""
        if (cleaned := self._cleaned.get((field, value))) is None:
            cleaned = self._cleaned[field, value] = _CLEANERS.get(field, _text)(self, value)
        return cleaned

    def _written(self, field: str, source: str) -> str | None:
        if source == "json-ld":
            return self.linked_data.get(field)
        if source in ("h1", "body"):
            return self.body.get(field)
        if source == "address":
            canonical = self._choose("canonical", _SOURCES["canonical"]) or ("",)
            return date_in_address(canonical[0]) or date_in_address(self.others.get("url", ""))
        if source == "title" and self.title:
            return self.title
        if source == "citation_author":
            return ", ".join(dict.fromkeys(self._cited_authors))
        if source == "twitter:data1" and self.meta.get("twitter:label1") != "Written by":
            return None
        if source.startswith(_IMAGE_PREFIXES):
            return self._first_usable_image(source.partition(":")[0]).get(source)
        return (self.others if source in _OTHER_SOURCES else self.meta).get(source)

    def _first_usable_image(self, prefix: str) -> dict[str, str]:
        images = self._images[prefix]
        for tags in images[:-1]:
            if any(self._clean("image", tags.get(name)) for name in _SOURCES["image"]):
                return tags
        return images[-1]

    def _is_of_the_image(self, source: str) -> bool:
        """Whether the source of a size or of alt text describes the image that is chosen."""
        prefix = source.partition(":")[0]
        urls = {self._written("image", s) for s in _SOURCES["image"] if s.startswith(prefix)}
        choice = self._choose("image", _SOURCES["image"])
        return choice is not None and self._written("image", choice[1]) in urls


def _text(findings: Findings, value: str) -> str:
    return single_spaced(value)


def _as_given(findings: Findings, value: str) -> str:
    return value


def _author(findings: Findings, value: str) -> str:
    # Open Graph's author is by rights a link to a profile, which is no name.
    text = _without_by("", _text(findings, value)).strip(" ,")
    if mailbox := _match_mailbox(text):
        text = mailbox[1] or mailbox[2]
    return ", ".join(name for name in text.split(", ") if not _is_address(name))


def _pixels(findings: Findings, value: str) -> str:
    number = _match_pixels(value.strip())
    return number[1] if number else ""


def _language(findings: Findings, value: str) -> str:
    tag = _match_language(value.strip().replace("_", "-"))
    return tag[0] if tag else ""


def _url(findings: Findings, value: str) -> str:
    if not (url := trimmed(value)):
        return ""
    if _match_usual_url(url):
        return url
    page = findings.others.get("url", "")
    base = resolve(page, trimmed(findings.base)) if findings.base else page
    url = resolve(base if base == page or _is_web_or_relative(base) else page, url)
    if not scheme_of(url) and scheme_of(page):
        return ""  # The URL was too broken to resolve.
    return url if _is_web_or_relative(url) else ""


def _is_web_or_relative(url: str) -> bool:
    return not scheme_of(url) or _has_web_origin(url) is not None


def _date(findings: Findings, value: str) -> str:
    return iso_date(value, findings.language())


_CLEANERS: dict[str, Callable[[Findings, str], str]] = {
    **dict.fromkeys(("image", "canonical", "icon", "feed", "oembed"), _url),
    **dict.fromkeys(("image_width", "image_height"), _pixels),
    "author": _author,
    "published": _date,
    "language": _language,
    "url": _as_given,
}
