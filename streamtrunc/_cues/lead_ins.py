"""Gathers a post's opening prose, past the lead-ins that come before it."""

from __future__ import annotations

from .._text.display import EDGE, collapse
from .._text.sentences import ends_as_prose, last_sentence_end
from .notices import LONGEST_CREDIT, LONGEST_LABEL, is_lead_in

_SHORTEST_SENTENCE = 24


def _holds_sentence(text: str) -> bool:
    return last_sentence_end(text, len(text)) >= _SHORTEST_SENTENCE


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
        text = " ".join(lines)
        if self.is_complete or not text:
            return
        if len(text) > LONGEST_LABEL or ends_as_prose(text) or _holds_sentence(text):
            self.text += EDGE + text if self.text else text
            self.is_complete = len(self.text) >= self._reach or not ends_as_prose(text)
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
