"""Views: input as a `str` with one character for each unit of the input.

In a view, markup is ASCII and an index is an offset. So the scanner never decodes, only the slices
that somebody wants are decoded, and what nobody touched goes back to the very same bytes.
"""

from __future__ import annotations

import codecs
import re
from functools import cache

from .._base.errors import EncodingError
from .._base.record import PACKAGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

# Where its table lacks a character, Python reports only the first byte, and takes the second for a
# new start. So each encoding here has two patterns, after the Encoding Standard: the bytes of one
# character, known or not, and the start of one. An ASCII byte after a lead byte is in neither.
_LEAD, _HIGH = "[\x81-\xfe]", "[\x80-\xff]"
_SJIS_LEAD, _EUC_LEAD = "[\x81-\x9f\xe0-\xfc]", "(?:\x8f[\xa1-\xfe]|[\x8e\x8f\xa1-\xfe])"
_SEQUENCES = {
    "big5hkscs": (_LEAD + _HIGH, _LEAD),
    "cp949": (_LEAD + _HIGH, _LEAD),
    "cp932": (_SJIS_LEAD + _HIGH, _SJIS_LEAD),
    "euc_jp": (_EUC_LEAD + _HIGH, _EUC_LEAD),
    "gb18030": (f"{_LEAD}(?:{_HIGH}|[0-9]{_LEAD}[0-9])", f"{_LEAD}(?:[0-9]{_LEAD}?)?"),
}
_REPLACE_WHOLE = f"{PACKAGE}.replace"  # The name is global to the process.


class Codec:
    """The view of `str` input, which is the input itself, and the base of the others."""

    name = "str"
    width = 1  # Input units for each character of the view.

    def view(self, chunk: str | memoryview, last: bool) -> str:
        return str(chunk)

    def decode(self, raw: str) -> str:
        return raw

    def check(self, raw: str, offset: int) -> None:
        """Refuse bad bytes if no encoding was named, since U+FFFD would hide the wrong guess."""

    def complete(self, raw: str) -> int:
        """The length of `raw` without a character that its end has cut in two."""
        return len(raw)

    def encode(self, text: str, errors: str = "xmlcharrefreplace") -> str:
        return text

    def output(self, view: str) -> str | bytes:
        return view


class _AsciiCompatible(Codec):
    """No byte of a multi-byte character in these encodings is one of HTML's delimiters."""

    def __init__(self, name: str) -> None:
        self.name = name

    def view(self, chunk: str | memoryview, last: bool) -> str:
        return chunk if isinstance(chunk, str) else str(chunk, "latin-1")

    def decode(self, raw: str) -> str:
        return raw if raw.isascii() else raw.encode("latin-1").decode(self.name, "replace")

    def complete(self, raw: str) -> int:
        if raw.isascii():
            return len(raw)
        decoder = codecs.getincrementaldecoder(self.name)("replace")
        decoder.decode(raw.encode("latin-1"))
        return len(raw) - len(decoder.getstate()[0])

    def encode(self, text: str, errors: str = "xmlcharrefreplace") -> str:
        return text if text.isascii() else text.encode(self.name, errors).decode("latin-1")

    def output(self, view: str) -> bytes:
        return view.encode("latin-1")


class _Undeclared(_AsciiCompatible):
    def check(self, raw: str, offset: int) -> None:
        if raw.isascii():
            return
        try:
            raw.encode("latin-1").decode("utf-8")
        except UnicodeDecodeError as error:
            offset += error.start
            raise EncodingError(
                f"byte 0x{ord(raw[error.start]):02x} at offset {offset} is not UTF-8, and the "
                "document declares no encoding: name it with encoding=",
                offset,
            ) from None


class _MultiByte(_AsciiCompatible):
    def decode(self, raw: str) -> str:
        return raw if raw.isascii() else raw.encode("latin-1").decode(self.name, _REPLACE_WHOLE)

    def complete(self, raw: str) -> int:
        if raw.isascii():
            return len(raw)
        whole, begun = _SEQUENCES[self.name]
        match = re.match(rf"(?s)(?:[\0-\x7f]++|(?!{begun}\Z)(?:{whole}|.))*+", raw)
        assert match is not None
        return match.end()


def _replace_whole(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    bad = error.object[error.start : error.start + 4].decode("latin-1")
    whole = re.match(_SEQUENCES[error.encoding][0], bad)
    return "\ufffd", error.start + (whole.end() if whole else 1)


codecs.register_error(_REPLACE_WHOLE, _replace_whole)


class _WindowsPage(_AsciiCompatible):
    def decode(self, raw: str) -> str:
        if raw.isascii():
            return raw
        return codecs.charmap_decode(raw.encode("latin-1"), "strict", _page_table(self.name))[0]


@cache
def _page_table(name: str) -> str:
    # Browsers read a code page's gaps below 0xA0 as the control characters of the same number.
    table = bytes(range(256)).decode(name, "replace")
    return "".join(chr(i) if c == "\ufffd" and i < 0xA0 else c for i, c in enumerate(table))


class _Utf16(Codec):
    """The view has a character for each code unit. A last odd byte becomes one above the BMP."""

    width = 2
    _ODD_BYTE = 0x10000

    def __init__(self, name: str) -> None:
        self.name = name
        self._odd = b""

    def view(self, chunk: str | memoryview, last: bool) -> str:
        assert not isinstance(chunk, str)
        data = self._odd + chunk
        even = len(data) & ~1
        self._odd = data[even:]
        view = _split_pairs(data[:even].decode(self.name, "surrogatepass"))
        return view + chr(self._ODD_BYTE + self._odd[0]) if last and self._odd else view

    def decode(self, raw: str) -> str:
        return raw if raw.isascii() else self.output(raw).decode(self.name, "replace")

    def complete(self, raw: str) -> int:
        return len(raw) - (raw != "" and 0xD800 <= ord(raw[-1]) <= 0xDBFF)

    def encode(self, text: str, errors: str = "xmlcharrefreplace") -> str:
        return _split_pairs(text)

    def output(self, view: str) -> bytes:
        if view[-1:] >= chr(self._ODD_BYTE):
            return self.output(view[:-1]) + bytes([ord(view[-1]) - self._ODD_BYTE])
        return view.encode(self.name, "surrogatepass")


def _split_pairs(text: str) -> str:
    def pair(match: re.Match[str]) -> str:
        high, low = divmod(ord(match[0]) - 0x10000, 0x400)
        return chr(0xD800 + high) + chr(0xDC00 + low)

    return text if text.isascii() else re.sub("[^\0-\uffff]", pair, text)


_KANJI, _KANA, _ESCAPE = 0x100, 0x200, 0x300
_SHIFTS = {"\x1b(B": 0, "\x1b(J": 0, "\x1b$@": _KANJI, "\x1b$B": _KANJI, "\x1b(I": _KANA}


class _Iso2022Jp(Codec):
    """The view adds each byte's shift state to its value, so that any slice decodes by itself."""

    name = "iso2022_jp"

    def __init__(self) -> None:
        self._lift = 0
        self._partial = ""
        graphic = range(0x21, 0x7F)
        self._lifted = {
            lift: {byte: byte + lift for byte in graphic} for lift in (0, _KANJI, _KANA)
        }
        self._as_euc = {
            **dict.fromkeys(range(0x80, 0x100), "\xff"),
            **{_KANJI + byte: chr(0x80 + byte) for byte in graphic},
            **{_KANA + byte: "\x8e" + chr(0x80 + byte) for byte in graphic},
            **{_ESCAPE + byte: "" for byte in range(0x80)},
        }

    def view(self, chunk: str | memoryview, last: bool) -> str:
        assert not isinstance(chunk, str)
        data = self._partial + str(chunk, "latin-1")
        partial = None if last else re.search(r"\x1b[($]?\Z", data)
        self._partial = partial[0] if partial else ""
        parts = []
        for part in re.split(r"(\x1b(?:\([BJI]|\$[@B]))", data.removesuffix(self._partial)):
            if part in _SHIFTS:
                self._lift = _SHIFTS[part]
                parts.append("".join(chr(_ESCAPE + ord(c)) for c in part))
            else:
                parts.append(part.translate(self._lifted[self._lift]))
        return "".join(parts)

    def decode(self, raw: str) -> str:
        runs = re.findall("[\u0100-\u01ff]{1,2}|[\0-\x7f]+|.", raw)
        euc = (run.translate(self._as_euc).encode("latin-1") for run in runs)
        return "".join(run.decode("euc_jp", _REPLACE_WHOLE) for run in euc)

    def complete(self, raw: str) -> int:
        kanji = "".join(map(chr, self._lifted[_KANJI].values()))
        return len(raw) - (len(raw) - len(raw.rstrip(kanji))) % 2

    def encode(self, text: str, errors: str = "xmlcharrefreplace") -> str:
        # ESC in inserted text could shift the markup after it.
        data = text.replace("\x1b", "\ufffd").encode(self.name, errors)
        return _Iso2022Jp().view(memoryview(data), True)

    def output(self, view: str) -> bytes:
        return view.encode("utf-16-le")[::2]


TEXT: Final = Codec()
UNDECLARED = _Undeclared("utf-8")


def codec_named(name: str) -> Codec:
    if name.startswith("utf-16"):
        return _Utf16(name)
    if name == "iso2022_jp":
        return _Iso2022Jp()
    if name.startswith(("cp125", "cp874")):
        return _WindowsPage(name)
    return _MultiByte(name) if name in _SEQUENCES else _AsciiCompatible(name)
