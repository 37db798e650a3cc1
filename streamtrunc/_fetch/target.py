"""A URL, checked and encoded for a request."""

from __future__ import annotations

import re
from urllib.parse import quote, urlsplit

from .._base.errors import FetchError

_PORTS = {"http": 80, "https": 443}
_UNCHANGED = "!$%&'()*+,/:;=?@[]~"


class Target:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url.strip())
            host = ".".join(map(_ascii_label, (parts.hostname or "").split(".")))
            host.encode("idna")  # The resolver refuses a label that is empty or too long.
            port = parts.port
            path = (parts.path or "/") + ("?" + parts.query if parts.query else "")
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


def _ascii_label(label: str) -> str:
    # Python's IDNA is that of 2003, which would turn these letters into others: another host.
    if re.search("[ßς]", label):
        return "xn--" + label.encode("punycode").decode("ascii")
    return label.encode("idna").decode("ascii")
