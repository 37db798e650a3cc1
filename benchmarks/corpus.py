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
    with gzip.open(_file("posts.jsonl.gz"), "rt", encoding="utf-8") as lines:
        return [json.loads(line)["html"] for line in lines]


@cache
def labels() -> dict[str, dict[str, str]]:
    """Each page's `url` and `article_start`, by its id."""
    return json.loads(_file("pages.json").read_text("utf-8"))


@cache
def pages() -> dict[str, bytes]:
    """They are UTF-8, whatever they declare."""
    return {key: gzip.decompress(_file(f"pages/{key}.html.gz").read_bytes()) for key in labels()}


class Page(NamedTuple):
    """A whole page with its main content as labelled. `kind` is "news" for those of `pages`."""

    id: str
    kind: str
    html: bytes
    text: str


def is_held_out(key: str) -> bool:
    """Never read this third of the pages, so that no rule is written to suit them."""
    return zlib.crc32(key.encode()) % 3 == 0


@cache
def wcxb_labels() -> dict[str, dict[str, str]]:
    """From WCXB 1.0 by Murrough Foley (CC BY 4.0): `type`, `text`, `author` and more, by id."""
    with gzip.open(_file("wcxb/labels.jsonl.gz"), "rt", encoding="utf-8") as lines:
        return {label["id"]: label for label in map(json.loads, lines)}


def labelled_pages(held_out: bool | None = None) -> list[Page]:
    """Both sets of pages: all of them, the held-out third, or the rest."""
    articles = json.loads(gzip.decompress(_file("articles.json.gz").read_bytes()))
    rows = [("wcxb", key, label["type"], label["text"]) for key, label in wcxb_labels().items()]
    rows += [("pages", key, "news", text) for key, text in articles.items()]
    return [
        Page(key, kind, gzip.decompress(_file(f"{source}/{key}.html.gz").read_bytes()), text)
        for source, key, kind, text in rows
        if held_out in (None, is_held_out(key))
    ]


@cache
def manual_pages() -> list[str]:
    keys = (key for key, label in wcxb_labels().items() if label["type"] == "documentation")
    pages = (gzip.decompress(_file(f"wcxb/{key}.html.gz").read_bytes()) for key in keys)
    return [page.decode("utf-8-sig", "replace") for page in pages]


def site_of(page: Page) -> str:
    """The domain of a page's URL without subdomains, such as "example.com" or "example.co.uk"."""
    url = (labels() if page.kind == "news" else wcxb_labels())[page.id]["url"]
    parts = (urlsplit(url or "").hostname or page.id).split(".")
    is_under_a_country = len(parts) > 2 and len(parts[-1]) == 2 and len(parts[-2]) <= 3
    return ".".join(parts[-3 if is_under_a_country else -2 :])
