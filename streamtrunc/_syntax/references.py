"""Character references and line ends: from text as written to text as read, and back."""

from __future__ import annotations

import re
from html.entities import html5

from .._base.patterns import lazy_pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_LONGEST_BARE_NAME = 6  # No longer name is a reference without its semicolon.
_REFERENCE = lazy_pattern(r"&(?:#[xX]([0-9a-fA-F]+);?|#([0-9]+);?|([a-zA-Z0-9]{1,32};?))")
_PARTIAL = r"&(?:#[xX][0-9a-fA-F]*+|#[0-9]*+|[a-zA-Z0-9]{0,32}+)"


def partial_reference_start(text: str, start: int, end: int) -> int:
    """Where a reference begins that more text could still extend; `end` if there is none."""
    ampersand = text.rfind("&", start, end)
    if (
        ampersand >= 0
        and text.find(";", ampersand, end) < 0
        and re.compile(_PARTIAL).fullmatch(text, ampersand, end)
    ):
        return ampersand
    return end


def _resolve(match: re.Match[str]) -> tuple[str, int]:
    """A reference's text and its length as written, which can be less than the match's."""
    name = match[3]
    if name is None:
        digits = (match[1] or match[2]).lstrip("0")[:8]  # Eight digits are out of range already.
        return _numbered(int(digits or "0", 16 if match[1] else 10)), len(match[0])
    if name in html5:
        return html5[name], len(match[0])
    for length in range(min(len(name), _LONGEST_BARE_NAME), 1, -1):
        if name[:length] in html5:
            return html5[name[:length]], length + 1
    return "&", 1


def _numbered(number: int) -> str:
    if number == 0 or number > 0x10FFFF or 0xD800 <= number <= 0xDFFF:
        return "\ufffd"
    if 0x80 <= number <= 0x9F:
        return bytes([number]).decode("cp1252", "ignore") or chr(number)
    return chr(number)


def _in_text(match: re.Match[str]) -> str:
    text, length = _resolve(match)
    return text + match[0][length:]


def _in_attribute(match: re.Match[str]) -> str:
    name = match[3]
    if name is None:
        return _in_text(match)
    # In `?a&copy=1` and `?a&region` the name is part of a query, not a reference.
    if name[-1] != ";" and match.string.startswith("=", match.end()):
        return match[0]
    return html5.get(name, match[0])


_has_other_reference = lazy_pattern("&(?!amp;|lt;|gt;|quot;)").search


def unescape(text: str, in_attribute: bool = False) -> str:
    if "&" not in text:
        return text
    # Most text has only these four. `&amp;` is replaced last, since it could spell the others.
    if not _has_other_reference(text):
        text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", '"')
        return text.replace("&amp;", "&")
    return _REFERENCE.sub(_in_attribute if in_attribute else _in_text, text)


def references(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and text of each reference."""
    for match in _REFERENCE.finditer(text):
        resolved, length = _resolve(match)
        yield match.start(), match.start() + length, resolved


def normalize_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def escape_text(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def escape_attribute(value: str) -> str:
    return escape_text(value).replace('"', "&quot;").replace("\r", "&#13;")
