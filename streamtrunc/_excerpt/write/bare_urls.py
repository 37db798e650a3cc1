"""Keeps a URL in a line's text from swallowing the markup or the escapes that come after it.

A renderer with autolinks reads a bare URL as far as the next space, and sees no syntax in it.
"""

from __future__ import annotations

import re
from itertools import compress, count

from ..._base.patterns import lazy_pattern
from .escapes import dollars_may_pair, escape_alt, escape_inline, has_sign, has_www
from .line import ATOM, BREAK, CLOSER, CODE, EM, LINK, STRONG, Link, Target
from .verbatim import split_at_code

# It stands for a backslash that keeps a URL from being one, and is no character of any text.
DEFUSED = "\x1a"
_START = r"(?:(?i:https?|ftp)://|(?i:www)\.)"
_find_start = re.compile(_START).search
_urls = lazy_pattern(rf'({_START})[^\s<>"\0-\x1f]*').sub
_starts = lazy_pattern(rf"(?={_START})[a-zA-Z]+").sub
_split_at_links_and_code = lazy_pattern(
    f"({LINK}[^{CLOSER[LINK]}]*+.|{CODE}[^{CLOSER[CODE]}]*+.)"
).split
# markdown-it lets a URL run on from one of these to its partner, over the end of a link's text.
_has_opener = lazy_pattern(rf"""[\[\]`{{"'{CODE}{ATOM}]|\((?![^\s()\0-\x1f]*+\))""").search
_has_sign_of_url = lazy_pattern(r"[:.](?:(?<=:)//|(?<=[wW]{3}.))").search
# All renderers give back the stars and the punctuation at a URL's end.
_is_plain = re.compile(rf"[^\0-\x1f`]*+[{CLOSER[EM]}{CLOSER[STRONG]}]*+[.,:;!?]*+").fullmatch


def may_have_url(line: str) -> bool:
    return "://" in line or has_www(line)


def with_safe_urls(line: str, targets: list[Target], writes_links: bool) -> str:
    """Make a link of each bare URL that would be misread, or else mark it as `DEFUSED`."""
    parts = _split_at_links_and_code(line)
    parts[1::2] = map(_with_safe_label, parts[1::2])
    text = CODE.join(parts[::2])  # One character stands for each link or code span.
    if not may_have_url(text):
        return "".join(parts)
    probe = text + LINK * (LINK in line)
    escaped = escape_inline(probe) if has_sign(probe) else probe
    if "$" in line and (targets or dollars_may_pair(line)):
        escaped = escaped.replace("$", "\\$")
    # No escape adds a space, so the two lists have the same words.
    words = text.replace(BREAK, BREAK + " ").split(" ")
    written = escaped.removesuffix(LINK).replace(BREAK, " ").split(" ")
    for index in compress(count(), map(_has_sign_of_url, words)):
        word, line_end, _ = words[index].partition(BREAK)
        if start := _find_start(word):
            rest = word[start.start() :]
            if not (written[index].endswith(rest) and _is_plain(rest)):
                word = _urls(_as_link, word) if writes_links else _defused(word)
            elif line_end:
                word += " "
            words[index] = word + line_end
    texts = " ".join(words).replace(BREAK + " ", BREAK).split(CODE)
    if any(LINK in each for each in texts):
        _add_targets(texts, parts[1::2], targets)
    parts[::2] = texts
    return "".join(parts)


def safe_alt(text: str) -> str:
    """Escape a picture's text, in which a URL is the same danger as in a link's."""
    if "://" not in text:
        return escape_alt(text)
    return escape_alt(_with_safe_label(LINK + text)[1:]).replace(DEFUSED, "\\")


def _with_safe_label(part: str) -> str:
    start = _find_start(part) if part[0] == LINK and may_have_url(part) else None
    if start is None or not _has_opener(part, start.end()):
        return part
    texts = split_at_code(part)
    texts[::2] = map(_defused, texts[::2])
    texts[1::2] = (f"{CODE}{code}{CLOSER[CODE]}" for code in texts[1::2])
    return "".join(texts)


def _defused(text: str) -> str:
    return _starts(rf"\g<0>{DEFUSED}", text)


def _as_link(match: re.Match[str]) -> str:
    url = match[0].rstrip(".,:;!?'")
    unopened = url.count(")") - url.count("(")
    if unopened > 0:
        url = url[: max(len(url.rstrip(")")), len(url) - unopened)].rstrip(".,:;!?'")
    # A star at its end is as likely to be stray markup as a part of it. An ellipsis shows a cut.
    if url[-1] in "*…" or not (match[1][0] in "hH" and url[len(match[1]) :][:1].isalnum()):
        return _defused(match[0])
    return f"{_with_safe_label(LINK + url)}{CLOSER[LINK]}{match[0][len(url) :]}"


def _add_targets(texts: list[str], others: list[str], targets: list[Target]) -> None:
    """Put a target for each new link in `texts` among those of the line."""
    pending = iter(targets[:])
    targets.clear()
    for text, other in zip(texts, [*others, ""], strict=True):
        for url, atom in re.findall(f"{LINK}([^{CLOSER[LINK]}]*)|({ATOM})", text):
            targets.append(next(pending) if atom else Link(url.replace(DEFUSED, ""), ""))
        targets += (next(pending) for _ in range(other.count(LINK) + other.count(ATOM)))
