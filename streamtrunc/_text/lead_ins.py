"""Tells a post's opening prose from the bylines, dates, credits and notes that come before it."""

from __future__ import annotations

import re

from .display import EDGE, collapse
from .sentences import last_sentence_end

_LONGEST_LABEL = 100  # Text this long is prose, even if it lacks a full stop.
_LONGEST_CREDIT = 400
_SHORTEST_SENTENCE = 24
_CLOSERS = "\"')]”’»」』）"
_STOPS = ".!?…:。！？：؟।։።"
# These openings give a note away, however long it is.
_NOTE = (
    r"(?i)\W*+(?:"
    r"(?:editor(?:ial)?|author|translator|publisher)['’]?s?['’]? note|this is a (?:cross|re)-?post"
    r"|(?:please )?(?:note|n\.b\.|updated?|edit|edited|correction|disclosure|disclaimer|warning"
    r"|related|see also|read more|also read|watch|photos?|image|picture|video|credits?|source|tags"
    r"|filed under|categor(?:y|ies)|posted in|file photo|sponsored)\b[^.:]{0,30}:"
    r"|file - |(?:this|the following) (?:\w+ ){0,2}(?:post|article|story|piece|page|essay) "
    r"(?:(?:was|is|has been) (?:originally|first|also|last|updated|cross|re-?p|co-?pub|sponsored"
    r"|part of|available in)|(?:originally|first) appeared|(?:may )?contains? affiliate)"
    r"|(?:originally|first) (?:published|posted|appeared)|cross-?posted|reprinted|republished"
    r"|we (?:may )?(?:earn|use cookies)|when you (?:buy|purchase) through|this (?:web)?site uses"
    r"|sign up (?:for|to)|subscribe (?:to|for|now)|click here|listen to this|your browser"
    r"|(?:please )?enable javascript|share (?:this|on)\b|follow us)"
)
# These give away only a short line, since a sentence may open with the same words.
_LABEL = (
    r"\W*+(?:(?:By|BY|by) [^a-z\s]\S*(?: [^a-z\s]\S*|$)"
    r"|(?i:(?:written|posted|published|updated|last (?:updated|modified|edited)|submitted|reviewed"
    r"|(?:photo|image|picture|illustration|words|story)s?)(?: by| on| at| in|:| \w+\.? \d| \d)"
    r"|(?:table of )?contents\W*$|advertisement\W*$|reading time|estimated read|©|copyright\b"
    r"|(?:\w+ )?\d+[- ]min(?:ute)?s? read))"
)
_CREDIT_WORDS = ("image", "photo", "picture", "credit", "reuters", "/a", "shutterstock", "unsplash")
_CREDIT = (
    r"(?:getty images|\bap photo|\breuters/|/reuters|/ap\b|/afp\b|shutterstock|unsplash"
    r"|\b(?:photo(?:graph)?|image|picture|credit)s?(?: credit)?(?::| by | courtesy))"
    r"[^.]{0,60}\.?\W*$"
)
_GREETING = r"(?i)\W*+(?:hello|hi|hey|dear|greetings|howdy|good (?:morning|day))\b"
_is_note, _is_label = re.compile(_NOTE).match, re.compile(_LABEL).match
_has_credit = re.compile(_CREDIT).search
_has_year_or_time = re.compile(r"\d(?:\d{3}\b|:\d\d)").search
_is_greeting = re.compile(_GREETING + r"[^.!?:]{0,40}\W*$").match
is_one_greeting_sentence = re.compile(_GREETING + r"[^.!?:]*+\W*$").match
_count_words = re.compile(r"[^\W\d_]{2,}").findall


def is_lead_in(line: str) -> bool:
    """Return whether a line is a byline, a date, a credit, a greeting or a note about the post."""
    if _is_note(line):
        return True
    if len(line) > _LONGEST_CREDIT:
        return False
    if len(line) <= _LONGEST_LABEL:
        is_date = _has_year_or_time(line) and len(_count_words(line)) <= 4
        if _is_label(line) or _is_greeting(line) or (is_date and not _ends_sentence(line)):
            return True
    if line.endswith(".") and ":" not in line and " by " not in line:
        return False
    tail = line[-90:].lower()
    return any(map(tail.__contains__, _CREDIT_WORDS)) and _has_credit(tail) is not None


def _ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS)[-1:] in _STOPS


def _holds_sentence(text: str) -> bool:
    return last_sentence_end(text, len(text)) >= _SHORTEST_SENTENCE


class OpeningProse:
    """Gathers the first unbroken run of prose, until there are `reach` characters of it.

    `text` has `EDGE` between its paragraphs.
    """

    def __init__(self, reach: int) -> None:
        self._reach = reach
        self.longest_paragraph = reach + 2 * _LONGEST_CREDIT  # More than this changes nothing.
        self.text = ""
        self.fragment = ""  # The first paragraph that is neither prose nor a lead-in.
        self.is_complete = False

    def add(self, paragraph: str) -> None:
        """Take a paragraph's displayed text, which has `EDGE` for each line break."""
        lines = lines_of(paragraph)[: self.longest_paragraph].split(EDGE)
        while lines and is_lead_in(lines[0]):
            del lines[0]
            self.interrupt()
        text = " ".join(lines)
        if self.is_complete or not text:
            return
        if len(text) > _LONGEST_LABEL or _ends_sentence(text) or _holds_sentence(text):
            self.text += EDGE + text if self.text else text
            self.is_complete = len(self.text) >= self._reach or not _ends_sentence(text)
        elif self.text:
            self.interrupt()
        else:
            self.fragment = self.fragment or text

    def interrupt(self) -> None:
        """Something else is displayed, so prose that has begun cannot go on after it."""
        self.is_complete = bool(self.text)


def lines_of(text: str) -> str:
    """Collapse white space, but keep one `EDGE` between any two lines."""
    if EDGE not in text:
        return collapse(text).strip()
    return EDGE.join(filter(None, (collapse(line).strip() for line in text.split(EDGE))))
