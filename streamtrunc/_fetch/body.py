"""A response's body as chunks of HTML."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from http.client import HTTPResponse
from itertools import chain

from .._base.errors import FetchError
from .._input.labels import codec_for_label
from .headers import content_type, members
from .transport import Deadline

_CHUNK = 1 << 14
_ANY_HEADER = zlib.MAX_WBITS | 32  # With this, zlib takes gzip's header or its own.
_NO_HEADER = -zlib.MAX_WBITS
_MOST_CODINGS = 4
_HTML_TYPES = ("text/html", "application/xhtml+xml")
_SPACE_AND_MARKS = b"\t\n\f\r \xef\xbb\xbf\xff\xfe\0"


def html_chunks(response: HTTPResponse, url: str, deadline: Deadline) -> Iterator[bytes]:
    """Yield the body in small chunks. The deadline is checked at each, so it bounds parsing too."""
    declared, _ = content_type(response.headers)
    if declared and declared not in _HTML_TYPES:
        raise FetchError(f"{url} is not HTML: its type is {declared}")
    chunks = _in_time(_received(response, url), deadline)
    for coding in reversed(_codings(response, url)):
        chunks = _in_time(_inflated(chunks, coding), deadline)
    is_html = bool(declared)
    for chunk in chunks:
        if not is_html and (content := chunk.lstrip(_SPACE_AND_MARKS)):
            if not content.startswith(b"<"):
                break
            is_html = True
        yield chunk
    if not is_html:
        raise FetchError(f"{url} is not HTML: it has no type, and does not start with a tag")


def _codings(response: HTTPResponse, url: str) -> list[str]:
    codings = [
        coding
        for header in ("Content-Encoding", "Transfer-Encoding")
        for coding in members(response.headers, header)
        # Servers often put a charset in these headers by mistake.
        if coding not in ("identity", "none", "chunked") and not codec_for_label(coding)
    ]
    if len(codings) > _MOST_CODINGS or set(codings) - {"gzip", "x-gzip", "deflate"}:
        names = ", ".join(codings)
        raise FetchError(f"{url} came in the content encoding {names:.200}, which is not supported")
    return codings


def _in_time(chunks: Iterator[bytes], deadline: Deadline) -> Iterator[bytes]:
    for chunk in chunks:
        deadline.left()
        yield chunk


def _received(response: HTTPResponse, url: str) -> Iterator[bytes]:
    while chunk := response.read1(_CHUNK):
        yield chunk
    if response.length:
        raise FetchError(f"the connection failed for {url}: the body was cut off")


def _inflated(chunks: Iterator[bytes], coding: str) -> Iterator[bytes]:
    opening = next(filter(None, chunks), b"")
    # `deflate` is sent both with zlib's header and bare. No bare stream opens like either header.
    is_bare = coding == "deflate" and opening and opening[0] & 0x0F not in (0x08, 0x0F)
    inflater = zlib.decompressobj(_NO_HEADER if is_bare else _ANY_HEADER)
    for chunk in chain([opening], chunks):
        while True:
            if inflater.eof:
                if not chunk.startswith(b"\x1f"):  # What follows is padding, not more gzip.
                    break
                inflater = zlib.decompressobj(_ANY_HEADER)
            output = inflater.decompress(chunk, _CHUNK)
            chunk = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
            if not (output or chunk):
                break
            yield output
    if not inflater.eof:
        raise zlib.error("it was cut off")
