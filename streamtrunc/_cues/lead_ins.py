"""Gathers a post's opening prose, past the lead-ins that come before it."""

from __future__ import annotations

import re
from itertools import pairwise

from .._text.display import EDGE, collapse
from .._text.sentences import ends_as_prose, last_sentence_end
from .notices import LONGEST_CREDIT, LONGEST_LABEL, is_lead_in

_SHORTEST_SENTENCE = _LONGEST_CAPTION = 24
_SHORTEST_WRAPPED_LINE = 50
_padding = re.compile("[ \t\r\n\xa0]{2,}").sub


def _holds_sentence(text: str) -> bool:
    return last_sentence_end(text, len(text)) >= _SHORTEST_SENTENCE


def _is_title_line(line: str, following: str) -> bool:
    """Return whether a paragraph's first line is only a title for the sentence under it."""
    is_label = len(line) < _SHORTEST_WRAPPED_LINE and line[-1:].isalnum()
    return is_label and following[:1].isupper() and len(following) > LONGEST_LABEL


class OpeningProse:
    """Gathers the first unbroken run of prose, until there are `reach` characters of it.

    `text` has `EDGE` between its paragraphs.
    """

    def __init__(self, reach: int) -> None:
        self._reach = reach
        self.longest_paragraph = reach + 2 * LONGEST_CREDIT  # More than this changes nothing.
        self.text = ""
        self.fragment = ""  # The first paragraph that is neither prose nor a lead-in.
        self.is_complete = False

    def add(self, paragraph: str) -> None:
        """Take a paragraph's displayed text, which has `EDGE` for each line break."""
        lines = lines_of(paragraph)[: self.longest_paragraph].split(EDGE)
        while lines and is_lead_in(lines[0]):
            del lines[0]
            self.interrupt()
        if not self.text and len(lines) > 1 and _is_title_line(*lines[:2]):
            del lines[0]
        text = one_paragraph(lines)
        if self.is_complete or not text:
            return
        if len(text) > LONGEST_LABEL or ends_as_prose(text) or _holds_sentence(text):
            self.text += EDGE + text if self.text else text
            self.is_complete = len(self.text) >= self._reach or not ends_as_prose(text)
        elif self.text:
            self.interrupt()
        else:
            self.fragment = self.fragment or text

    @property
    def ends_in_colon(self) -> bool:
        return self.text.endswith((":", "："))

    def add_introduced(self, paragraph: str) -> None:
        """Take an item or a paragraph of the list or the quotation that a colon introduces."""
        text = one_paragraph(lines_of(paragraph)[: self.longest_paragraph].split(EDGE))
        if text and not self.is_complete:
            self.text += _joint_after(self.text) + EDGE + text
            self.is_complete = len(self.text) >= self._reach

    def interrupt(self) -> None:
        """Something else is displayed, so prose that has begun cannot go on after it."""
        if self.ends_in_colon and len(self.text) <= _LONGEST_CAPTION:  # It only labels that.
            self.text, self.fragment = "", self.fragment or self.text
        self.is_complete = bool(self.text)


def _joint_after(text: str) -> str:
    """Items and lines that have no punctuation of their own must not run together."""
    return "" if ends_as_prose(text) or text.endswith((",", ";", "-", "–", "—")) else " ·"


def one_paragraph(lines: list[str]) -> str:
    """Join lines. A break after a long one, or before a small letter, only wraps a sentence."""
    parted = [
        line
        + _joint_after(line) * (len(line) < _SHORTEST_WRAPPED_LINE and not following[:1].islower())
        for line, following in pairwise(lines)
    ]
    return " ".join([*parted, *lines[-1:]])


def lines_of(text: str) -> str:
    """Collapse white space, but keep one `EDGE` between any two lines."""
    if "\xa0" in text:  # Editors pad with these. One that only joins two words stays.
        text = _padding(" ", text)
    if EDGE not in text:
        return collapse(text).strip()
    return EDGE.join(filter(None, (collapse(line).strip() for line in text.split(EDGE))))
