"""Slack's messages, in its `mrkdwn`."""

from __future__ import annotations

from unicodedata import category

from ...._base.patterns import lazy_pattern
from ...._syntax.references import escape_text
from ..line import CLOSER, CODE, DEL, EM, STRONG, USUAL_MARKS, Target, tidied
from ..places import Style
from .form import ZERO_WIDTH_SPACE, ChatForm, Service, breaker, percent_encoder

_DELIMITERS = {EM: "_", STRONG: "*", DEL: "~", CODE: "`"}
_OPENERS = "".join(_DELIMITERS)
_CLOSERS = "".join(map(CLOSER.__getitem__, _DELIMITERS))
_runs = lazy_pattern(
    f"[{_OPENERS}{_CLOSERS}](?:(?<=[{_OPENERS}])[{_OPENERS}]*|[{_CLOSERS}]*)"
).finditer
# Slack has no escape for these. It pairs them only at a word's edge, and not across this space.
_signs = lazy_pattern(r"[`*_~](?:(?<=`)|(?<![^\W_].)(?! )|(?<! .)(?![^\W_]))").sub
_without_mentions = breaker(r"[@#](?<!\w.)(?=\w)")
_without_fences = breaker(r"`(?=`|\Z)")
_encoded_url = percent_encoder(r"[\s|<>`]")


def _escape(text: str) -> str:
    if "_" in text or "*" in text or "`" in text or "~" in text:
        text = _signs(rf"{ZERO_WIDTH_SPACE}\g<0>{ZERO_WIDTH_SPACE}", text)
    return escape_text(_without_mentions(text) if "@" in text or "#" in text else text)


def _parts_words(character: str) -> bool:
    """Return whether a mark works beside this character, which is "" at the end of a line."""
    if character < "\x80":
        return not (
            character.isalnum() or (character and character in _OPENERS + _CLOSERS + "*_~`")
        )
    return character < "\u2e80" and category(character)[0] in "PZ"


class SlackForm(ChatForm):
    style = Style(
        USUAL_MARKS,
        frozenset(),
        code_stands_alone=True,
        closes_marks_at_breaks=True,
        has_images=False,
    )
    service = Service(
        limit=4000,
        delimiters={mark: (sign, sign) for mark, sign in _DELIMITERS.items()},
        link=lambda url: (f"<{escape_text(_encoded_url(url))}|", ">"),
        escape=_escape,
        escape_code=lambda code: _without_fences(escape_text(code)),
        code_block=lambda code, language: f"```\n{code}\n```",
        bullet="• ",
        quotation=("", "> ", ""),
        link_schemes=("http", "https", "mailto"),
        marks_in_links=False,
    )

    def writable(self, line: str, targets: list[Target]) -> str:
        """A mark that touches a letter, or Chinese or Japanese punctuation, would be shown."""
        opened: list[tuple[int, bool]] = []
        shown: set[int] = set()
        for run in _runs(line):
            start, end = run.span()
            if run[0][0] in _OPENERS:
                works = _parts_words(line[start - 1 : start] if start else "")
                opened += ((index, works) for index in range(start, end))
                continue
            for index in range(start, end):
                opened_at, works = opened.pop()
                if not (works and _parts_words(line[end : end + 1])):
                    shown |= {opened_at, index}
        if not shown:
            return line
        return tidied("".join(each for at, each in enumerate(line) if at not in shown), targets)
