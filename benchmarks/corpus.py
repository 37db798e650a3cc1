"""Reads the real documents in the folder that STREAMTRUNC_CORPUS names."""

import gzip
import json
import os
from functools import cache
from pathlib import Path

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
