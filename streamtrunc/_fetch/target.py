"""A URL, checked and encoded for a request."""

from __future__ import annotations

import re
from unicodedata import normalize
from urllib.parse import SplitResult, quote, urlsplit

from .._base.errors import FetchError
from .._base.urls import resolve

_PORTS = {"http": 80, "https": 443}
_UNCHANGED = "!$%&'()*+,/:;=?@[]~"
_LONGEST_LABEL = 63
_DOTS = "[.\u3002\uff0e\uff61]"
# The invisible characters that UTS 46 drops from a host name.
_IGNORED = (
    "[\xad\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b\u2060-\u2064\u3164\ufe00-\ufe0f"
    "\ufeff\uffa0\U000e0100-\U000e01ef]"
)


class Target:
    def __init__(self, url: str) -> None:
        try:
            address = resolve("", url.strip()).partition("#")[0]
            parts = urlsplit(address)
            host = ".".join(map(_ascii_label, re.split(_DOTS, _written_host(parts))))
            host.encode("idna")  # The resolver refuses a label that is empty or too long.
            port = parts.port
            path = (parts.path or "/") + "?" * ("?" in address) + parts.query
            self.path = quote(path, _UNCHANGED, errors="surrogateescape")
        except ValueError as error:
            raise FetchError(f"{url!r} is not a valid URL: {error}") from None
        if parts.scheme not in _PORTS:
            raise FetchError(f"{url!r} is refused: only http and https URLs are fetched")
        if not re.fullmatch(r"[-\w.:]+", host):
            raise FetchError(f"{url!r} is not a valid URL: it has no usable host name")
        if "@" in parts.netloc:
            raise FetchError(f"a URL of {host} is refused: pass credentials in headers, not in it")
        self.scheme = parts.scheme
        self.host = host
        self.port = _PORTS[self.scheme] if port is None else port
        self.authority = f"[{host}]" if ":" in host else host
        if self.port != _PORTS[self.scheme]:
            self.authority += f":{self.port}"
        self.origin = f"{self.scheme}://{self.authority}"
        self.url = self.origin + self.path


def _written_host(parts: SplitResult) -> str:
    """Return the host as written. `hostname` lowers a final sigma to `ς`, which is another host."""
    host = parts.netloc.rpartition("@")[2]
    return (parts.hostname or "") if "[" in host else host.partition(":")[0]


def _ascii_label(label: str) -> str:
    """Encode a label by UTS 46, as browsers do. Python's older IDNA can give another host."""
    letters = re.sub(_IGNORED, "", label)
    folded = (each if each in "ßς" else normalize("NFKC", each).casefold() for each in letters)
    name = normalize("NFKC", "".join(folded))
    # Browsers differ on a capital sharp s, and take a joiner only between some letters.
    if not name.isprintable() or "." in name or "ẞ" in label:
        raise ValueError(f"write {label!a} of its host name in the xn-- form")
    if len(name) > _LONGEST_LABEL:
        raise ValueError("a label of its host name is too long")
    return name if name.isascii() else "xn--" + name.encode("punycode").decode("ascii")
