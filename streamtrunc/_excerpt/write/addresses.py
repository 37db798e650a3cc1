"""Reads the addresses of links and images, and refuses any that could run a script."""

from __future__ import annotations

import re

from ..._base.urls import resolve, scheme_of, trimmed
from ..._text.display import collapse
from ..draft.draft import Draft
from .line import Image, Link, without_controls

# The empty scheme is that of a relative address.
_LINK_SCHEMES = ("http", "https", "mailto", "tel", "")
_IMAGE_SCHEMES = ("http", "https", "")
_IMAGE_SOURCES = ("src", "data-src", "data-lazy-src", "data-original", "srcset")
_LONGEST_BASE = 2048  # A longer one, put into every link, would blow the output up.
_match_usual_link = re.compile(
    r' href="(https?://[a-zA-Z0-9][-a-zA-Z0-9_#?=%~+:@,./]*+)"'
).fullmatch
# A page that loads its images lazily has one of these in `src`.
_is_stand_in = re.compile(
    r"(?i)\A(?:data:|about:|#)|(?:\A|[-_/])"
    r"(?:blank|spacer|placeholder|transparent|1x1|lazy|load(?:ing|er)|spinner|gr[ae]y|pixel|empty)"
    r"(?:[-_]\w{1,20})?\.(?:gif|png|svg)\Z"
).search


def read_link(attributes: str, draft: Draft) -> Link | None:
    """Return the link of an `a` with these attributes, or None if it is to be only its text."""
    usual = _match_usual_link(attributes)
    if usual and not (draft.base_url and ("/." in usual[1] or "%2" in usual[1])):
        return Link(usual[1], "", True)
    url = _allowed(draft.document.attribute(attributes, "href") or "", draft, _LINK_SCHEMES)
    return Link(url, _text_of(attributes, "title", draft)) if url else None


def read_image(attributes: str, draft: Draft) -> Image:
    """Return an `img`. Its URL is "" where it is to be only its `alt`."""
    addresses = []
    for name in _IMAGE_SOURCES:
        address = (draft.document.attribute(attributes, name) or "").strip()
        if address.strip(", "):
            addresses.append(_first_candidate(address) if name == "srcset" else address)
    real = (address for address in addresses if not _is_stand_in(address))
    url = _allowed(next(real, "".join(addresses[:1])), draft, _IMAGE_SCHEMES)
    return Image(url, _text_of(attributes, "alt", draft), _text_of(attributes, "title", draft))


def _first_candidate(srcset: str) -> str:
    return "".join(re.findall(r"[^\s,]\S*", srcset)[:1]).rstrip(",")


def _allowed(address: str, draft: Draft, schemes: tuple[str, ...]) -> str:
    url = _stripped(address)
    if url and draft.base_url and len(draft.base_url) <= _LONGEST_BASE:
        url = _stripped(resolve(draft.base_url, url))
    return url if scheme_of(url) in schemes else ""


def _stripped(address: str) -> str:
    """Remove all that some reader of the address might pass over, before its scheme is judged."""
    return without_controls(trimmed(address)).replace("\f", "").strip()


def _text_of(attributes: str, name: str, draft: Draft) -> str:
    text = draft.document.attribute(attributes, name)
    return collapse(without_controls(text)).strip() if text else ""
