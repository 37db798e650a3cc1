"""Reads a response's headers as browsers do: any may be repeated, or hold a list."""

from __future__ import annotations

import re
from email.message import Message

from .._input.labels import codec_for_label

_QUOTED = r'"(?:\\.|[^"\\])*+"?'
_MEMBER = rf'(?:{_QUOTED}|[^",])++'
_PARAMETER = rf";([^;=]*+)=\s*+({_QUOTED}|[^;]*+)"
_MEDIA_TYPE = r"[-\w!#$%&'*+.^`|~]++/[-\w!#$%&'*+.^`|~]++(?=\s*+(?:;|\Z))"


def members(headers: Message, name: str) -> list[str]:
    """Return the comma-separated values of every header with this name, in lower case."""
    found = re.findall(_MEMBER, ",".join(headers.get_all(name, ())).lower())
    return list(filter(None, map(str.strip, found)))


def content_type(headers: Message) -> tuple[str, str | None]:
    """Return the last valid media type or "", and its charset if HTML knows that label."""
    kind = charset = inherited = ""
    for member in members(headers, "Content-Type"):
        match = re.match(_MEDIA_TYPE, member)
        if match and match[0] != "*/*":
            parameters = re.findall(_PARAMETER, member)
            own = next((value for name, value in parameters if name.strip() == "charset"), "")
            if match[0] != kind:
                inherited = own
            kind, charset = match[0], (own or inherited).strip("\"' ")
    return kind, charset if codec_for_label(charset) else None


def url_text(headers: Message, name: str) -> str:
    """Return a header that holds a URL. It is sent as UTF-8, but Python reads it as Latin-1."""
    return headers.get(name, "").encode("latin-1").decode("utf-8", "surrogateescape")
