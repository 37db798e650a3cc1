"""What all layers share about one document: its limits, and how its view becomes text."""

from __future__ import annotations

import re
from bisect import bisect_left

from .._base.errors import EncodingError, LimitError
from .._base.limits import DEFAULT_LIMITS, Limits, limit_error
from .._syntax.grammar import (
    ATTRIBUTE,
    DATA,
    DELIMITER,
    PHRASE,
    RCDATA,
    TEXT_KINDS,
    ascii_lower,
    is_self_closing,
    named_attribute_pattern,
)
from .._syntax.plain import phrase_tokens, replace_phrase_tags
from .._syntax.references import normalize_newlines, references, unescape
from .codecs import TEXT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Final

# How much of XHTML's syntax holds. It starts as `HTML`, and the document's opening may raise it.
ONLY_HTML: Final = -1
HTML: Final = 0
XHTML_ROOT: Final = 1
XML_DECLARED: Final = 2


def _groups(match: re.Match[str]) -> tuple[str, ...]:
    return match.groups("")


def as_read(markup: str, kind: int) -> str:
    """The text of some decoded markup."""
    text = normalize_newlines(markup)
    if kind != DATA:
        text = text.replace("\0", "\ufffd")
    return unescape(text) if kind <= RCDATA else text


class Document:
    """Inside the package a position indexes the view, which starts after any byte order mark.

    Pass `position` for text that will reach the user. If no encoding is known, bytes that are not
    UTF-8 then raise `EncodingError`, and do not become U+FFFD.
    """

    __slots__ = ("bom", "codec", "dialect", "fault", "is_filtered", "limits")

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.codec = TEXT
        self.dialect = ONLY_HTML
        self.is_filtered = False  # Its markup is passed on, so all who read that must read alike.
        self.bom: str | bytes = ""
        self.fault: EncodingError | None = None  # It is kept, to tell it from a handler's.

    def note_xml_declaration(self) -> None:
        if self.dialect != ONLY_HTML:
            self.dialect = XML_DECLARED

    def note_root(self, attributes: str) -> None:
        if self.dialect == HTML and "/1999/xhtml" in (self.attribute(attributes, "xmlns") or ""):
            self.dialect = XHTML_ROOT

    def closes_itself(self, name: str, attributes: str, in_foreign: bool = False) -> bool:
        """Return whether this tag is a whole element in XHTML, although not in HTML.

        A filter takes only those for whole that could change how later tags are scanned.
        """
        takes_any = self.dialect == XML_DECLARED and (in_foreign or not self.is_filtered)
        applies = takes_any or (self.dialect > HTML and name in TEXT_KINDS)
        return applies and is_self_closing(attributes)

    def offset(self, position: int) -> int:
        return len(self.bom) + position * self.codec.width

    def position(self, offset: int) -> int:
        """Return the first position at or after an offset."""
        return max(-((len(self.bom) - offset) // self.codec.width), 0)

    def exceeded(self, limit: str, position: int) -> LimitError:
        return limit_error(self.limits, limit, self.offset(position))

    def check_held(self, start: int, end: int) -> None:
        if end - start > self.limits.max_held:
            raise self.exceeded("max_held", start + self.limits.max_held)

    def markup(self, raw: str, position: int | None = None) -> str:
        if self.codec is TEXT or raw.isascii():
            return raw
        if position is not None:
            try:
                self.codec.check(raw, position)
            except EncodingError as error:
                self.fault = error
                raise
        return self.codec.decode(raw)

    def lenient_markup(self, raw: str, position: int) -> str:
        """Decode markup without raising for bad bytes. `position` is there to match `markup`."""
        return self.markup(raw)

    def text(self, raw: str, kind: int, position: int | None = None) -> str:
        if "&" not in raw and "\r" not in raw:
            if kind == DATA:
                return raw if self.codec is TEXT else self.markup(raw, position)
            if kind == PHRASE and (self.codec is TEXT or raw.isascii()):
                return replace_phrase_tags("", raw)
        if kind == PHRASE:
            return self._phrase_text(raw, position)
        if kind == DELIMITER:
            return ""
        return as_read(self.markup(raw, position), kind)

    def _phrase_text(self, raw: str, position: int | None) -> str:
        if "\0" not in raw and (position is None or self.codec is TEXT or raw.isascii()):
            # A null stands in for each tag, so that no reference seems to span one.
            texts = replace_phrase_tags("\0", self.markup(raw))
            return unescape(normalize_newlines(texts)).replace("\0", "")
        return "".join(
            self.text(token[1], DATA, None if position is None else position + token.start())
            for token in phrase_tokens(raw)
        )

    def find_in_phrase(self, raw: str, count: int) -> tuple[int, str, int, list[re.Match[str]]]:
        """The text in a phrase that holds its character number `count`, counted from 1.

        Returns its index and source, the characters before it, and the tokens of the open elements.
        """
        before = 0
        start_tags: list[re.Match[str]] = []
        is_literal = self.codec is TEXT or raw.isascii()
        for token in phrase_tokens(raw):
            text = token[1]
            if text:
                is_as_read = is_literal and "&" not in text and "\r" not in text
                length = len(text if is_as_read else self.text(text, DATA))
                if before + length >= count:
                    break
                before += length
            if token[2]:
                start_tags.pop()
            else:
                start_tags.append(token)
        return token.start(), text, before, start_tags

    def tentative_text(
        self, raw: str, kind: int, position: int
    ) -> tuple[str, EncodingError | None]:
        """Return the text and any decoding error, to be raised if the text reaches the user."""
        try:
            return self.text(raw, kind, position), None
        except EncodingError as error:
            return self.text(raw, kind), error

    def name(self, raw: str) -> str:
        return ascii_lower(self.markup(raw)).replace("\0", "\ufffd")

    def attributes(
        self, raw: str, position: int | None = None, valueless: Any = ""
    ) -> dict[str, str]:
        """Decode the part of a tag between its name and `>`. Of duplicates, the first counts."""
        raw = self.markup(raw, position)
        if "\r" in raw or "\0" in raw:
            raw = normalize_newlines(raw).replace("\0", "\ufffd")
        found: dict[str, str] = {}
        # A list of them all would take many times the memory of a long tag.
        each = ATTRIBUTE.findall(raw) if len(raw) < 4096 else map(_groups, ATTRIBUTE.finditer(raw))
        for name, equals, double, single, bare in each:
            if not name.islower():
                name = ascii_lower(name)
            if name not in found:
                value = double or single or bare
                if "&" in value:
                    value = unescape(value, True)
                found[name] = value if equals else valueless
        return found

    def attribute(self, raw: str, name: str, position: int | None = None) -> str | None:
        """The same as `attributes(raw).get(name)`, in a fraction of the time."""
        if not raw:
            return None
        pattern = named_attribute_pattern(name)
        if pattern is None:
            return self.attributes(raw, position).get(name)
        match = pattern.match(raw)
        if match is None or (group := match.lastindex) is None:
            return None if match is None else ""
        value = match[group]
        if not value.isascii():
            value = self.markup(value, None if position is None else position + match.start(group))
        if "\r" in value or "\0" in value:
            value = normalize_newlines(value).replace("\0", "\ufffd")
        return unescape(value, True) if "&" in value else value

    def number(self, raw: str, name: str) -> int | None:
        """Return the integer that an attribute's value starts with, if there is one."""
        digits = re.match(r"\s*([-+]?[0-9]{1,9})", self.attribute(raw, name) or "")
        return int(digits[1]) if digits else None

    def classes(self, raw: str) -> list[str]:
        """Return the first few class names, which are enough for a heuristic."""
        return (self.attribute(raw, "class") or "")[:1024].split()

    def raw_length(self, raw: str, kind: int, count: int) -> int:
        """How much of `raw` gives the first `count` characters of its text."""
        if "&" not in raw and "\r" not in raw and (self.codec is TEXT or raw.isascii()):
            return count
        position = 0
        for start, end, resolved in references(raw) if kind <= RCDATA else ():
            length = len(normalize_newlines(self.markup(raw[position:start])))
            if count <= length:
                raw = raw[:start]
                break
            count -= length + len(resolved)
            position = end
        return position + self._literal_length(raw[position:], count) if count > 0 else position

    def _literal_length(self, raw: str, count: int) -> int:
        if (self.codec is TEXT or raw[:count].isascii()) and "\r" not in raw:
            return count

        def characters(length: int) -> int:
            return len(normalize_newlines(self.markup(raw[: self.codec.complete(raw[:length])])))

        length = bisect_left(range(len(raw)), count, key=characters)
        # A bad byte shows as U+FFFD only together with the character after it.
        return length - (characters(length) > count)


DECODED: Final = Document(DEFAULT_LIMITS)  # It reads markup that has been decoded already.
