"""Adjusts the options of one post's excerpt, so that it can stand alone on an index page."""

from __future__ import annotations

from typing import Any

from . import ExcerptParser, capture, excerpt, plain_text
from ._text.lead_ins import is_lead_in, is_one_greeting_sentence
from ._text.sentences import ends_with_stop, introduces
from ._text.words import find_words

_MOST_CODE_LINES = 8
_MOST_WORDS = 120  # For a summary that has grown past its first paragraph.
_MOST_STEPS = 3


def standing_alone(html: str, options: dict[str, Any], may_go_on: bool) -> dict[str, Any]:
    """Return options with which the excerpt shows little code, and does not end on a colon.

    With `may_go_on`, it also goes on past a greeting or a note, and has a bound on its length.
    """
    if options.get("min_words") is None:
        return options
    summary = _summary(html, options)
    for _ in range(_MOST_STEPS if may_go_on else 0):
        last_line = plain_text(summary).rpartition("\n")[2]
        if not (
            introduces(last_line) or is_lead_in(last_line) or is_one_greeting_sentence(last_line)
        ):
            break
        options = options | {"min_words": _word_count(summary) + 1}
        summary = _summary(html, options)
    may_bound = may_go_on and "words" not in options
    if may_bound and summary != _summary(html, options | {"min_words": None}):  # It has grown.
        options, summary = _bounded(html, options)
    return _without_long_code(html, options, summary)


def _bounded(html: str, options: dict[str, Any]) -> tuple[dict[str, Any], str]:
    """End on a sentence. A list that is cut elsewhere gets an ellipsis, or it would seem whole."""
    by_sentence = {"words": _MOST_WORDS, "boundary": "sentence"} | options
    summary = _summary(html, by_sentence)
    if ends_with_stop(plain_text(summary)) or summary == _summary(html, options):
        return by_sentence, summary
    by_word = {"words": _MOST_WORDS} | options
    return by_word, _summary(html, by_word)


def _without_long_code(html: str, options: dict[str, Any], summary: str) -> dict[str, Any]:
    """End on the sentence before the colon or, if there is none, on the code's first lines."""
    lines = 0
    for code in capture(summary, {"code": "pre::html"})["code"] if "pre" in summary.lower() else ():
        own_lines = plain_text(code).splitlines()
        if lines + len(own_lines) > _MOST_CODE_LINES:
            words = _word_count(summary[: summary.index(code)])
            shorter = options | {"words": words, "boundary": "sentence"}
            if words and not introduces(plain_text(_summary(html, shorter)).removesuffix("…")):
                return shorter
            first_lines = " ".join(own_lines[: max(_MOST_CODE_LINES - lines, 1)])
            return options | {"words": words + len(find_words(first_lines)), "boundary": "word"}
        lines += len(own_lines)
    return options


def _summary(html: str, options: dict[str, Any]) -> str:
    return excerpt(html, **{name: options[name] for name in options.keys() - {"read_more"}})


def _word_count(html: str) -> int:
    return len(find_words(ExcerptParser(blocks=None, skip=None).parse(html).text))
