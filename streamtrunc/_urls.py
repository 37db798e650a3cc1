"""Resolves a URL found in a page."""

import re
from urllib.parse import urljoin

from ._grammar import WHITESPACE

_SCHEME = re.compile(r"[a-zA-Z][-+.a-zA-Z0-9]*:")


def check_url(url: object) -> None:
    if url is not None and not isinstance(url, str):
        raise TypeError(f"url must be a str or None, not {url!r}")


def has_scheme(url: str) -> bool:
    return _SCHEME.match(url) is not None


def resolve(base: str, url: str) -> str:
    """An absolute URL, or one too broken to resolve, stays as it is."""
    stripped = url.strip(WHITESPACE)
    if has_scheme(stripped):
        return url
    try:
        return urljoin(base, stripped)
    except ValueError:
        return url
