"""Settles a document's encoding by HTML's rule, and turns its chunks into views."""

from __future__ import annotations

import re

from .._base.errors import EncodingError
from .._base.limits import DEFAULT_LIMITS, MIB
from .._input.codecs import UNDECLARED, codec_named
from .._input.document import Document
from .._input.source import starts_in_body

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Final

    from .declaration import DeclarationFinder

# A large chunk is taken a window at a time, so that stopping early costs nothing for the rest.
_FIRST_WINDOW: Final = 1 << 14
_WINDOW: Final = 1 << 16
# How much input may wait for a declaration.
_MAX_WAITING: Final = MIB

_BOMS: Final = {b"\xef\xbb\xbf": "utf-8", b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}
# Input that starts so is refused, since HTML's rule for encodings would silently garble it.
_UNREADABLE: Final = {
    b"\xff\xfe\0\0": "is UTF-32, which HTML does not allow: save it as UTF-8",
    b"\0\0\xfe\xff": "is UTF-32, which HTML does not allow: save it as UTF-8",
    b"\x1f\x8b\x08": "is compressed with gzip: unpack it first",
}
_UTF_16_XML: Final = {b"<\0?\0x\0": "utf-16-le", b"\0<\0?\0x": "utf-16-be"}
_UNNAMED: Final = {
    b"<\0": "looks like UTF-16LE with no byte order mark: name it with encoding=",
    b"\0<": "looks like UTF-16BE with no byte order mark: name it with encoding=",
}
_SIGNS: Final = (*_BOMS, *_UNREADABLE, *_UTF_16_XML, *_UNNAMED)
_OPEN_PREFIXES: Final = {sign[:n] for sign in _SIGNS for n in range(len(sign))}


def check_encoding(encoding: object) -> str | None:
    """The name of the codec for an `encoding=` argument."""
    if encoding is None:
        return None
    if not isinstance(encoding, str):
        raise TypeError(f"encoding must be a str, not {encoding!r}")
    from .._input.labels import codec_for_argument

    name = codec_for_argument(encoding)
    if name is None:
        raise EncodingError(f"unknown encoding {encoding!r}: HTML has no such label")
    return name


def decode_whole(data: bytes, encoding: str | None = None) -> str:
    document = Document(DEFAULT_LIMITS)
    decoder = Decoder(document, check_encoding(encoding), True)
    return document.markup("".join([*decoder.views(memoryview(data)), *decoder.last_views()]), 0)


class Decoder:
    """Turns chunks into views. Until the encoding is known, it holds all from a non-ASCII byte on.

    A parser that writes bytes needs the encoding from the start, and sets `ascii_waits`.
    """

    _is_text: bool | None = None
    _opening: bytes | None = b""  # None once a byte order mark is ruled in or out.
    _window = _FIRST_WINDOW
    _finder: DeclarationFinder | None = None
    _waiting: list[bytearray]  # In pieces, since one buffer would be copied to grow.
    _room = _MAX_WAITING

    def __init__(self, document: Document, codec_name: str | None, ascii_waits: bool) -> None:
        self.document = document
        self._codec_name = codec_name
        self._ascii_waits = ascii_waits

    def views(self, chunk: str | memoryview) -> Iterable[str]:
        is_text = isinstance(chunk, str)
        if self._is_text is None:
            self._is_text = is_text
            if not is_text:
                self.document.codec = UNDECLARED
                self.document.bom = b""
                self._waiting = []
        elif is_text != self._is_text:
            raise TypeError("cannot mix str and bytes chunks in one document")
        if isinstance(chunk, str) and self._opening is not None and chunk:
            self._opening = None
            if chunk[0] == "\ufeff":
                self.document.bom = "\ufeff"
                return self._windows(chunk, 1)
        if type(chunk) is str and len(chunk) <= self._window:
            return (chunk,)
        return self._windows(chunk, 0)

    def _windows(self, chunk: str | memoryview, position: int) -> Iterator[str]:
        while position < len(chunk):
            window = chunk[position : position + self._window]
            position += self._window
            self._window = min(2 * self._window, _WINDOW)
            if isinstance(window, str):
                yield str.__str__(window)  # A subclass such as `Markup` escapes what joins it.
            else:
                yield from self._byte_views(window, False)

    def last_views(self) -> Iterator[str]:
        if self._is_text is False:
            yield from self._byte_views(memoryview(b""), True)

    def _byte_views(self, data: memoryview, last: bool) -> Iterator[str]:
        if self._opening is not None:
            self._opening += data
            if self._opening[:6] in _OPEN_PREFIXES and not last:
                return
            data = memoryview(self._without_bom(self._opening))
            self._opening = None
        if self._finder is None:
            yield self.document.codec.view(data, last)
        else:
            yield from self._unsettled_views(self._finder, data, last)

    def _without_bom(self, opening: bytes) -> bytes:
        self._codec_name = self._codec_name or _UTF_16_XML.get(opening[:6])
        for sign, problem in (_UNREADABLE if self._codec_name else _UNREADABLE | _UNNAMED).items():
            if opening.startswith(sign):
                raise EncodingError(f"the document at offset 0 {problem}", 0)
        for bom, name in _BOMS.items():
            if opening.startswith(bom):
                self.document.bom = bom
                self._codec_name = name
        if self._codec_name:
            self.document.codec = codec_named(self._codec_name)
        elif not starts_in_body(opening):
            from .declaration import DeclarationFinder

            self._finder = DeclarationFinder(self.document.limits, self.document.dialect)
        return opening[len(self.document.bom) :]

    def _unsettled_views(
        self, finder: DeclarationFinder, data: memoryview, last: bool
    ) -> Iterator[str]:
        view = str(data, "latin-1")
        room = self._room
        if not finder.settles(view[:room], last or len(view) >= room):
            passing = 0
            if not (self._waiting or self._ascii_waits):
                other = re.search("[\x1b\x80-\xff]", view)  # ESC opens ISO-2022-JP.
                passing = other.start() if other else len(view)
            if waits := data[passing:]:
                self._room -= len(waits)
                if not self._waiting or len(self._waiting[-1]) >= _FIRST_WINDOW:
                    self._waiting.append(bytearray())
                self._waiting[-1] += waits
            yield view[:passing]
            return
        self._finder = None
        if finder.codec_name:
            self.document.codec = codec_named(finder.codec_name)
        codec = self.document.codec
        while self._waiting:
            yield codec.view(memoryview(self._waiting.pop(0)), False)
        yield codec.view(data, last)
