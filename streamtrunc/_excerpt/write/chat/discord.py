"""Discord's messages. Its Markdown pairs marks by patterns that see into code and addresses."""

from __future__ import annotations

import re
from unicodedata import category

from ...._base.patterns import lazy_pattern
from ..emphasis import without_misread_emphasis
from ..line import (
    BREAK,
    CLOSER,
    CODE,
    DEL,
    EM,
    LINK,
    STRONG,
    UNDERLINE,
    USUAL_MARKS,
    Link,
    Target,
    tidied,
)
from ..places import Place, Style
from .form import ZERO_WIDTH_SPACE, ChatForm, Service, breaker, percent_encoder

_EMPHASIS = EM + STRONG + DEL + UNDERLINE
_EMPHASIS_ENDS = "".join(map(CLOSER.__getitem__, _EMPHASIS))
# A backslash does not stop a mention. A text that ends in half of one may be joined to the rest.
_MENTION = r"@(?=everyone|here|\Z)|<(?=[@#:/]|[at]:|id:|[^: >]++:/|\Z)"
_without_mentions = breaker(_MENTION)
# A pattern that starts with one class of characters is searched several times as fast.
_signs = lazy_pattern(
    r"[-\\*~|`\[\]_#>+.](?:(?<=[\\*~|`\[\]])|(?<=_)(?:(?<![^\W_]_)|(?![^\W_]))"
    r"|(?<=\A[-#>+])|(?<=\A\s[-#>+])"
    r"|(?= )(?:(?<=\A\d\.)|(?<=\A\d\d\.)|(?<=\A\d{3}\.)|(?<=\A\d{4}\.)))"
).sub
_URL_END = ".,:;\"')"
_encoded_in_link = percent_encoder(
    r"[\s()\[\]\\`*|<>_~@](?:(?<![_~@])|(?<=__|~~)|(?<!@)\Z|(?<=@)(?=everyone|here))"
)
_encoded_in_text = percent_encoder(rf"[\s<]|[{_URL_END}\]]\Z")
_without_pairing_signs = percent_encoder(r"[\\`*|<>]|_(?<=__)|~(?<=~~)|[_~]\Z")
_without_code_or_mention = percent_encoder("`|@(?=everyone|here)")
_split_at_urls = lazy_pattern(rf"(https?://[^\s<>]+[^\s<>{_URL_END}\]])").split
_match_plain_url_end = lazy_pattern(rf"[{_URL_END}]*+(\s|\Z)").match
_LINKS = lazy_pattern(f"{LINK}([^{CLOSER[LINK]}]*+).")
# Nothing is unescaped in a link's label, and one with a URL is not made a link.
_has_sign_for_label = lazy_pattern(
    r"[\\*`\[\]~|_:](?:(?<=[\\*`\[\]])|(?<=[~_])(?![^\W_])|(?<=\|)\||(?<=_)(?<![^\W_]_)|(?<=:)//)"
).search
_code_and_emphasis = lazy_pattern(f"{CODE}[^{CLOSER[CODE]}]*+.|[{_EMPHASIS}{_EMPHASIS_ENDS}]").sub
_has_pairing_sign = lazy_pattern(r"[*\\]|__|~~").search
_with_marks_apart = breaker(f"[{_EMPHASIS_ENDS}](?=[{_EMPHASIS}])")
_WITHOUT_MARKS = dict.fromkeys(range(32))


def _escape(text: str) -> str:
    text = _signs(lambda sign: "\\" + sign[0], text)
    text = _without_mentions(text) if "@" in text or "<" in text else text
    # The end of struck text does not honour a backslash.
    return text + ZERO_WIDTH_SPACE if text[-1:] == "~" else text


def _can_be_label(text: str) -> bool:
    has_emoji = not text.isascii() and any(
        category(each) in ("So", "Cn") or each == "\ufe0f" for each in text
    )
    return not (has_emoji or _has_sign_for_label(text))


def _with_writable_links(line: str, targets: list[Target]) -> str:
    """Write a link that cannot have its label as `label (url)`, or as its URL alone."""
    pending = iter(targets[:])
    targets.clear()

    def rewritten(match: re.Match[str]) -> str:
        link, label = next(pending), match[1]
        assert isinstance(link, Link)
        if _can_be_label(label):
            targets.append(link)
            return match[0]
        url = _encoded_in_text(link.url)
        is_own_url = label.translate(_WITHOUT_MARKS).rstrip("/") == link.url.rstrip("/")
        return url if is_own_url else f"{label} ({url})"

    return _LINKS.sub(rewritten, line)


def _with_code_outside_emphasis(line: str, targets: list[Target]) -> str:
    """A sign in code would end the emphasis around it."""
    opened: list[str] = []

    def lifted(match: re.Match[str]) -> str:
        token = match[0]
        if token in _EMPHASIS:
            opened.append(token)
        elif token in _EMPHASIS_ENDS:
            opened.pop()
        elif _has_pairing_sign(token):
            return "".join([*(CLOSER[each] for each in reversed(opened)), token, *opened])
        return token

    return tidied(_code_and_emphasis(lifted, line), targets, closes_at_breaks=True)


class DiscordForm(ChatForm):
    style = Style(
        USUAL_MARKS | {"u": UNDERLINE},
        frozenset(("h1", "h2", "h3")),
        closes_marks_at_breaks=True,
        has_images=False,
    )
    service = Service(
        limit=2000,
        delimiters={
            mark: (sign, sign)
            for mark, sign in {EM: "*", STRONG: "**", DEL: "~~", UNDERLINE: "__", CODE: "`"}.items()
        },
        link=lambda url: ("[", f"]({_encoded_in_link(url)})"),
        escape=_escape,
        escape_code=breaker(rf"{_MENTION}|`(?=`|\Z)"),
        code_block=lambda code, language: f"```{language}\n{code}\n```",
        bullet="- ",
        quotation=("", "> ", ""),
        link_schemes=("http", "https"),
    )

    def block_text(self, place: Place, line: str, targets: list[Target]) -> str:
        if place.kind not in self.style.headings:
            return super().block_text(place, line, targets)
        if any(box.name == "li" for box in place.boxes):  # An item can hold no heading.
            line = STRONG + line.replace(STRONG, "").replace(CLOSER[STRONG], "") + CLOSER[STRONG]
            return super().block_text(place, tidied(line, targets), targets)
        text = super().block_text(place, line, targets)
        return f"{'#' * int(place.kind[1])} {text}{ZERO_WIDTH_SPACE * text.endswith('#')}"

    def blank_line(self, indent: str) -> str:
        return "> " if indent.startswith(">") else ""

    def writable(self, line: str, targets: list[Target]) -> str:
        if targets and not _can_be_label(" ".join(_LINKS.findall(line))):
            line = tidied(_with_writable_links(line, targets), targets)
        if not (EM in line or STRONG in line or DEL in line or UNDERLINE in line):
            return line
        if CODE in line and _has_pairing_sign(line):
            line = _with_code_outside_emphasis(line, targets)
        return _with_marks_apart(without_misread_emphasis(_with_marks_apart(line), targets, "\n"))

    def escaped(self, text: str, marks: list[str], following: str) -> str:
        """A bare URL runs on to the next space, so one that markup follows gets angle brackets."""
        if LINK in marks:
            return _without_mentions(text)
        if "/" not in text:
            return _escape(text)
        parts = _split_at_urls(text)
        for index in range(1, len(parts), 2):
            url, end = parts[index], _match_plain_url_end(parts[index + 1])
            stands_free = end and (end[1] or following in BREAK + _EMPHASIS_ENDS)
            if marks or not stands_free:
                url = _without_pairing_signs(url)
            url = _without_code_or_mention(url)
            parts[index] = url if stands_free else f"<{url}>"
        parts[::2] = map(_escape, parts[::2])
        return "".join(parts)
