"""A run of text between two block edges or line breaks, of which only the ends are kept."""

from __future__ import annotations

import re

from .._base.errors import EncodingError
from .._input.document import Document
from .._text.characters import last_character_end
from .._text.sentences import last_sentence_end
from .._text.words import last_word_end

SHORTEST_PARAGRAPH = 45
_LONGEST_LEAD = 255
_KEPT = _LONGEST_LEAD + 8
_SENTENCE_END = r"""[.!?:。！？؟।։።]["'”’»)」』\]]*\Z"""
_TRAILS_OFF = ("...", "...]")
_WIDE = "[\u2e80-\ud7ff]"


class Run:
    start = 0
    opening = ""
    ending = ""
    length = 0  # Without white space, as is `linked`.
    linked = 0
    _error: EncodingError | None = None

    def add(self, raw: str, start: int, kind: int, is_link: bool, document: Document) -> None:
        text, error = document.tentative_text(raw, kind, start)
        self._error = self._error or error
        text = text.replace("\0", "")
        words = text.split()
        solid = "".join(words)
        if not self.length:
            self.start = start
        self.length += len(solid)
        if is_link:
            self.linked += len(solid)
        self.ending = (self.ending + solid[-8:])[-8:]
        if text and len(self.opening) < _KEPT:
            parted = text[0].isspace() and self.opening[-1:] not in ("", " ")
            trailing = bool(words) and text[-1].isspace()
            added = " " * parted + " ".join(words[:_KEPT]) + " " * trailing
            self.opening = (self.opening + added)[:_KEPT]

    def weighted_length(self) -> int:
        """A character of Chinese, Japanese or Korean says at least as much as two letters."""
        return self.length + (0 if self.opening.isascii() else len(re.findall(_WIDE, self.opening)))

    def reads_as_prose(self) -> bool:
        """Unlike a caption, a teaser that trails off, or an editor's note in brackets."""
        if self.ending.endswith(_TRAILS_OFF) or self.opening[0] + self.ending[-1] in ("()", "[]"):
            return False
        return self.length > _LONGEST_LEAD or re.search(_SENTENCE_END, self.ending) is not None

    def as_lead(self) -> str:
        text = self.opening.rstrip()
        if len(text) > _LONGEST_LEAD:
            end = last_sentence_end(text, _LONGEST_LEAD)
            if end < SHORTEST_PARAGRAPH:
                end = last_word_end(text, _LONGEST_LEAD) or last_character_end(text, _LONGEST_LEAD)
            text = text[: end or _LONGEST_LEAD]
        if self._error and "\ufffd" in text:
            raise self._error
        return text
