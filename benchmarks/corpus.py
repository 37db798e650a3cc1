"""Reads the real documents in the folder that STREAMTRUNC_CORPUS names."""

import gzip
import json
import os
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

MISSING = "STREAMTRUNC_CORPUS is not set"


def folder() -> Path | None:
    name = os.environ.get("STREAMTRUNC_CORPUS")
    return Path(name) if name else None


def _file(name: str) -> Path:
    root = folder()
    if root is None:
        raise SystemExit(MISSING)
    return root / name


@cache
def posts() -> list[str]:
    return [post["html"] for post in jsonl("posts")]


@cache
def labels() -> dict[str, dict[str, str]]:
    """Each page's `url` and `article_start`, by its id."""
    return json.loads(_file("pages.json").read_text("utf-8"))


@cache
def pages() -> dict[str, bytes]:
    """They are UTF-8, whatever they declare."""
    return {key: gzip.decompress(_file(f"pages/{key}.html.gz").read_bytes()) for key in labels()}


class Page(NamedTuple):
    """A whole page with its main content as labelled.

    `kind` is "news" for those of `pages`. A "multilingual" page has no `text`, but a few strings
    that the content has, and a few that it lacks.
    """

    id: str
    kind: str
    url: str
    html: bytes
    text: str = ""
    has: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    span: tuple[int, ...] = ()  # Where the content is known exactly: its start and end.
    within: str = ""  # For a manual, a selector for its content,
    either_way: str = ""  # and one for what in that may be kept or not.

    def decoded(self) -> str:
        return self.html.decode("utf-8-sig", "replace")


def is_held_out(key: str) -> bool:
    """Never read this third of the pages, so that no rule is written to suit them."""
    return zlib.crc32(key.encode()) % 3 == 0


def _labels_of(name: str) -> dict[str, dict]:
    with gzip.open(_file(f"{name}/labels.jsonl.gz"), "rt", encoding="utf-8") as lines:
        return {label["id"]: label for label in map(json.loads, lines)}


@cache
def _html(name: str, key: str) -> bytes:
    return gzip.decompress(_file(f"{name}/{key}.html.gz").read_bytes())


@cache
def wcxb_labels() -> dict[str, dict]:
    """From WCXB 1.0 by Murrough Foley (CC BY 4.0): `type`, `text`, `author` and more, by id."""
    return _labels_of("wcxb")


@cache
def multilingual_labels() -> dict[str, dict]:
    """From trafilatura's evaluation set: `with`, `without`, `author` and `published`, by id."""
    labels = {f"m{key}": label for key, label in _labels_of("multilingual").items()}
    for label in labels.values():
        if isinstance(label["author"], list):
            label["author"] = ", ".join(label["author"])
    return labels


def labelled_pages(held_out: bool | None = None) -> list[Page]:
    """All three sets of pages: whole, the held-out third, or the rest."""
    articles = json.loads(gzip.decompress(_file("articles.json.gz").read_bytes()))
    found = [
        Page(key, label["type"], label["url"], _html("wcxb", key), label["text"])
        for key, label in wcxb_labels().items()
    ]
    found += [
        Page(key, "news", labels()[key]["url"], pages()[key], text)
        for key, text in articles.items()
    ]
    for key, label in multilingual_labels().items():
        html, strings = _html("multilingual", label["id"]), (label["with"], label["without"])
        found.append(Page(key, "multilingual", label["url"], html, "", *map(tuple, strings)))
    return [page for page in found if held_out in (None, is_held_out(page.id))]


@cache
def manual_pages() -> list[str]:
    keys = (key for key, label in wcxb_labels().items() if label["type"] == "documentation")
    return [_html("wcxb", key).decode("utf-8-sig", "replace") for key in keys]


def jsonl(name: str) -> list[dict]:
    with gzip.open(_file(f"{name}.jsonl.gz"), "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def site_of(page: Page) -> str:
    """The domain of a page's URL without subdomains, such as "example.com" or "example.co.uk"."""
    parts = (urlsplit(page.url or "").hostname or page.id).split(".")
    is_under_a_country = len(parts) > 2 and len(parts[-1]) == 2 and len(parts[-2]) <= 3
    return ".".join(parts[-3 if is_under_a_country else -2 :])
