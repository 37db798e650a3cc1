"""Reads links and images from their attributes."""

from __future__ import annotations

import re

from ..._base.patterns import lazy_pattern
from ..._cues.addresses import IMAGE_SCHEMES, LINK_SCHEMES, real_image_address, usable
from ..._text.display import collapse
from ..draft.draft import Draft
from .line import Image, Link, without_controls

_match_pixels = lazy_pattern("([0-9]{1,9})(?:px)?").fullmatch
_match_usual_link = re.compile(
    r' href="(https?://[a-zA-Z0-9][-a-zA-Z0-9_#?=%~+:@,./]*+)"'
).fullmatch


def read_link(attributes: str, draft: Draft) -> Link | None:
    """Return the link of an `a` with these attributes, or None if it is to be only its text."""
    usual = _match_usual_link(attributes)
    if usual and not (draft.base_url and ("/." in usual[1] or "%2" in usual[1])):
        return Link(usual[1], "", True)
    url = usable(draft.document.attribute(attributes, "href") or "", draft.base_url, LINK_SCHEMES)
    return Link(url, _text_of(attributes, "title", draft)) if url else None


def read_image(attributes: str, draft: Draft) -> Image:
    """Return an `img`. Its URL is "" where it is to be only its `alt`."""
    document = draft.document
    address = real_image_address(attributes, document) or document.attribute(attributes, "src")
    url = usable(address or "", draft.base_url, IMAGE_SCHEMES)
    pixels = "width" in attributes.lower() and _match_pixels(_text_of(attributes, "width", draft))
    width = int(pixels[1]) if pixels else 0
    return Image(
        url, _text_of(attributes, "alt", draft), _text_of(attributes, "title", draft), width
    )


def _text_of(attributes: str, name: str, draft: Draft) -> str:
    text = draft.document.attribute(attributes, name)
    return collapse(without_controls(text)).strip() if text else ""
