"""Whether a `Refresh` header or a meta refresh is to be followed, and where to."""

from __future__ import annotations

import re

from .._base.errors import FetchError
from .._base.urls import resolve
from .._preview.parser import PreviewParser, findings_of
from .target import Target

# The standard reads only a delay's whole seconds, so `0.5` is no delay.
_NO_DELAY = r"\s*+(?:0++|(?=\.))(?:\.[\d.]*+)?(?![^\s;,])\s*+[;,]?\s*+"
_IMMEDIATE = rf"""(?ais){_NO_DELAY}(?:url\s*+=\s*+)?(?:'([^']*)|"([^"]*)|(.*))"""


def refresh_target(content: str, url: str, base: str, has_new_cookie: bool) -> Target | None:
    """Return where an immediate refresh leads, or None if there is nothing to follow.

    A URL that cannot be fetched, such as an app's, raises `FetchError`.
    """
    match = re.match(_IMMEDIATE, content)
    if match is None:
        return None
    written = (match[1] or match[2] or match[3] or "").strip()
    target = Target(resolve(base, written) if written else url)
    return target if target.url != url or has_new_cookie else None


def meta_refresh_target(parser: PreviewParser, url: str, has_new_cookie: bool) -> Target | None:
    findings, preview = findings_of(parser), parser.result
    # A refresh in `noscript` often leads from a good page to one that asks for scripts.
    is_described = preview.sources.get("description", "lead") != "lead"
    content = findings.refresh or ("" if is_described else findings.noscript_refresh)
    try:
        return refresh_target(content, url, resolve(url, findings.base or ""), has_new_cookie)
    except FetchError:
        if preview.title:
            return None
        raise
