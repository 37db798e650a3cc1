"""Which addresses may be written, and which of a picture's addresses is the real one."""

from __future__ import annotations

import re

from .._base.urls import resolve, scheme_of, trimmed
from .._input.document import Document

# The empty scheme is that of a relative address.
LINK_SCHEMES = ("http", "https", "mailto", "tel", "")
IMAGE_SCHEMES = ("http", "https", "")
_IMAGE_SOURCES = ("src", "data-src", "data-lazy-src", "data-original", "srcset", "data-srcset")
_LONGEST_BASE = 2048  # A longer one, put into every link, would blow the output up.
# Python takes the second group of control characters for white space.
_NO_CONTROLS = dict.fromkeys((*range(9), 12, *range(14, 28), 127)) | dict.fromkeys(
    (11, 28, 29, 30, 31), " "
)
# A page that loads its images lazily has one of these in `src`.
_is_placeholder = re.compile(
    r"(?i)\A(?:data:|about:|#)|(?:\A|[-_/])"
    r"(?:blank|spacer|placeholder|transparent|1x1|lazy|load(?:ing|er)|spinner|gr[ae]y|pixel|empty)"
    r"(?:[-_]\w{1,20})?\.(?:gif|png|svg)\Z"
).search


def usable(address: str, base_url: str | None, schemes: tuple[str, ...]) -> str:
    """Return the resolved address, or "" if it could run a script or is of another scheme."""
    url = _stripped(address)
    if url and base_url and len(base_url) <= _LONGEST_BASE:
        url = _stripped(resolve(base_url, url))
    return url if scheme_of(url) in schemes else ""


def real_image_address(attributes: str, document: Document) -> str:
    """Return the first address of an `img` or a `source` that is no placeholder, or ""."""
    for name in _IMAGE_SOURCES:
        address = (document.attribute(attributes, name) or "").strip()
        if address and name.endswith("srcset"):
            address = "".join(re.findall(r"[^\s,]\S*", address)[:1]).rstrip(",")
        if address and not _is_placeholder(address):
            return address
    return ""


def _stripped(address: str) -> str:
    """Remove all that some reader of the address might pass over, before its scheme is judged."""
    address = trimmed(address)
    return (address if address.isprintable() else address.translate(_NO_CONTROLS)).strip()
