"""A response's body as chunks of HTML."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator
from http.client import HTTPResponse

from .._base.errors import FetchError
from .._engine.declaration import charset_in
from .._input.labels import codec_for_label

_CHUNK = 1 << 14
_ANY_HEADER = zlib.MAX_WBITS | 32  # Either gzip's or zlib's.
_HTML_TYPES = ("text/html", "application/xhtml+xml")
_SPACE_AND_MARKS = b"\t\n\f\r \xef\xbb\xbf\xff\xfe\0"


def declared_encoding(response: HTTPResponse) -> str | None:
    label = charset_in(response.headers.get("Content-Type", ""))
    return label if label and codec_for_label(label) else None


def html_chunks(response: HTTPResponse, url: str) -> Iterator[bytes]:
    declared = re.split("[;,]", response.headers.get("Content-Type", ""))[0].strip().lower()
    if declared and declared not in _HTML_TYPES:
        raise FetchError(f"{url} is not HTML: its type is {declared}")
    coding = response.headers.get("Content-Encoding", "").strip().lower()
    chunks = _received(response, url)
    if coding in ("gzip", "x-gzip", "deflate"):
        chunks = _inflated(chunks)
    elif coding not in ("", "identity", "none") and not codec_for_label(coding):  # A common slip.
        raise FetchError(f"{url} came in the content encoding {coding}, which is not supported")
    is_html = bool(declared)
    for chunk in chunks:
        if not is_html and (content := chunk.lstrip(_SPACE_AND_MARKS)):
            if not content.startswith(b"<"):
                break
            is_html = True
        yield chunk
    if not is_html:
        raise FetchError(f"{url} is not HTML: it has no type, and does not start with a tag")


def _received(response: HTTPResponse, url: str) -> Iterator[bytes]:
    while chunk := response.read1(_CHUNK):
        yield chunk
    if response.length:
        raise FetchError(f"the connection failed for {url}: the body was cut off")


def _inflated(chunks: Iterator[bytes]) -> Iterator[bytes]:
    inflater = zlib.decompressobj(_ANY_HEADER)
    for chunk in chunks:
        while True:
            if inflater.eof:
                if not chunk.startswith(b"\x1f"):  # Padding, and not another member.
                    break
                inflater = zlib.decompressobj(_ANY_HEADER)
            output = inflater.decompress(chunk, _CHUNK)
            chunk = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
            if not (output or chunk):
                break
            yield output
    if not inflater.eof:
        raise zlib.error("it was cut off")
