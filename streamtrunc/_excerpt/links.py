"""Resolves the URLs in attributes, for `base_url`."""

from __future__ import annotations

import re
from urllib.parse import urlsplit

from .._base.urls import resolve

# A URL, which may hold commas but not end in one, and its descriptors.
_SRCSET_CANDIDATE = re.compile(r"([^\s,](?:\S*[^\s,])?)([^,]*)", re.ASCII)


def check_base_url(base_url: str) -> None:
    try:
        urlsplit(base_url)
    except ValueError as error:
        raise ValueError(f"base_url {base_url!r} is not a URL: {error}") from None


def resolved_links(attributes: dict[str, str], base_url: str, foreign: bool) -> dict[str, str]:
    """The attributes that change, with their new values."""
    links = {
        name: resolve(base_url, value)
        for name, value in attributes.items()
        # In svg, `#id` names a part of the same drawing.
        if name in ("href", "src", "poster") and not (foreign and value.startswith("#"))
    }
    if "srcset" in attributes:
        links["srcset"] = _SRCSET_CANDIDATE.sub(
            lambda match: resolve(base_url, match[1]) + match[2], attributes["srcset"]
        )
    return {name: value for name, value in links.items() if value != attributes[name]}
