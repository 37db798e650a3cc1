"""Resolves a URL found in a page."""

import re
from urllib.parse import urljoin

from ._grammar import WHITESPACE

_SCHEME = re.compile(r"[a-zA-Z][-+.a-zA-Z0-9]*:")


def scheme_of(url: str) -> str:
    match = _SCHEME.match(url)
    return match[0][:-1].lower() if match else ""


def resolve(base: str, url: str) -> str:
    """An absolute URL, or one too broken to resolve, stays as it is."""
    stripped = url.strip(WHITESPACE)
    if scheme_of(stripped):
        return url
    try:
        return urljoin(base, stripped)
    except ValueError:
        return url
