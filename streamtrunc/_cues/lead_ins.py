"""Gathers a post's opening prose, past the lead-ins that come before it."""

from __future__ import annotations

import re
from itertools import pairwise

from .._base.patterns import lazy_pattern
from .._text.display import EDGE, collapse
from .._text.sentences import ends_as_prose, last_sentence_end
from .notices import LONGEST_CREDIT, LONGEST_LABEL, is_lead_in

LONGEST_NOTE = 2 * LONGEST_CREDIT
_SHORTEST_SENTENCE = _LONGEST_CAPTION = 24
_SHORTEST_WRAPPED_LINE = 50
_WIDE = "[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60]"
_padding = lazy_pattern("[ \t\r\n\xa0]{2,}").sub
_without_italics = lazy_pattern(r"(?s)<(em|i)\b[^>]*+>.*?</\1>|<[^>]*+>|&#?\w+;").sub


def is_all_in_italics(phrase: str) -> bool:
    """Writers set a note about the post in italics. This takes text with whole elements in it."""
    may_be = not phrase[:1].isalnum() and ("<em" in phrase or "<i" in phrase)
    return may_be and not any(map(str.isalnum, _without_italics("", phrase)))


def is_opening(paragraph: str, is_in_italics: bool) -> bool:
    """Return whether a blurb would open on this paragraph."""
    prose = OpeningProse(LONGEST_NOTE)
    prose.add(paragraph, is_in_italics)
    return bool(prose.text)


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
        self.longest_paragraph = reach + LONGEST_NOTE  # More than this changes nothing.
        self.text = ""
        self.fragment = ""  # The first paragraph that is neither prose nor a lead-in.
        self.follows_list = False  # A list that came first says more than a fragment would.
        self.is_complete = False

    def add_phrase(self, paragraph: str, markup: str) -> None:
        self.add(paragraph, is_all_in_italics(markup))

    def add(self, paragraph: str, is_in_italics: bool) -> None:
        """Take a paragraph's displayed text, which has `EDGE` for each line break."""
        lines = lines_of(paragraph)[: self.longest_paragraph].split(EDGE)
        if is_in_italics and not self.text and sum(map(len, lines)) <= LONGEST_NOTE:
            self._keep_fragment("" if is_lead_in(lines[0]) else one_paragraph(lines))
            return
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
            self._keep_fragment(text)

    def _keep_fragment(self, text: str) -> None:
        self.fragment = self.fragment or ("" if self.follows_list else text)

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
    if len(lines) == 1:
        return lines[0]
    parted = [
        line
        + _joint_after(line) * (len(line) < _SHORTEST_WRAPPED_LINE and not following[:1].islower())
        for line, following in pairwise(lines)
    ]
    return " ".join([*parted, *lines[-1:]])


def lines_of(text: str) -> str:
    """Collapse white space, but keep one `EDGE` between any two lines."""
    if "\n" in text and not text.isascii():  # Chinese and Japanese have no space where lines wrap.
        text = re.sub(rf"(?<={_WIDE}) *+\n[ \t]*+(?={_WIDE})", "", text)
    if "\xa0" in text:  # Editors pad with these. One that only joins two words stays.
        text = _padding(" ", text)
    if EDGE not in text:
        return collapse(text).strip()
    return EDGE.join(filter(None, (collapse(line).strip() for line in text.split(EDGE))))
