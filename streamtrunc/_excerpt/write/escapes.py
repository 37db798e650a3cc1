"""Escapes text for Markdown: whatever a renderer would misread, and as little else as can be."""

from __future__ import annotations

import re
from html.entities import html5
from urllib.parse import quote

from .line import ATOM, BREAK, CLOSER, CODE, DEL, EM, LINK, STRONG

_LINK_END = CLOSER[LINK]
_AFTER_AMPERSAND = r"(?=(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z0-9]{2,32});)"
# It starts with one class of characters, which makes the search several times as fast.
_signs = re.compile(
    r"[\\*_`~<&(!](?:(?<=\*)\**|(?<=_)_*|(?<=`)`*|(?<=~)~*|(?<=\\)(?![^\W_]| )"
    rf"|(?<=<)(?=[a-zA-Z/!?]|[^\s<>@]*+@)|(?<=&){_AFTER_AMPERSAND}|(?<=\]\()|(?<=!)(?={LINK}))"
).sub
_link_texts = re.compile(f"{LINK}[^{_LINK_END}]*").sub
_loose_underscores = re.compile(r"_(?:(?<!\w_)_*+|(?<!__)_*+(?!\w))").findall
_star_runs = re.compile(r"\*\**").findall
_tick_runs = re.compile("``*").findall
_LINE_END = rf"(?![^{BREAK}])"
_BLOCK_START = (
    rf"(?:[0-9]{{1,9}}(?=[.)](?![^ {BREAK}]))"
    rf"|(?=>|```|#{{1,6}}(?![^ {BREAK}])|[-+*](?![^ {BREAK}])|[-*_|:][-*_|: ]++{_LINE_END}))"
)
_match_block_start = re.compile(rf"{_BLOCK_START}|(?=\[.*\]:)").match
_later_block_starts = re.compile(rf"{BREAK}(?:{_BLOCK_START}|(?==+ *{_LINE_END}))").sub
_closing_hashes = re.compile("(?<![^ ])#++$").sub
_is_usual_url = re.compile(r"[-\w:/.#?=%~+@,]*", re.ASCII).fullmatch
_unsafe_in_url = re.compile(r"[\s\0-\x1f<>\\`|]").sub
_references = re.compile("&" + _AFTER_AMPERSAND).sub
_has_odd_parentheses = re.compile(r"[^()]*+(?:\([^()]*+\)[^()]*+)*+[()]").match


def has_sign(line: str) -> bool:
    """Return False if nothing needs an escape. These searches are quicker than any pattern."""
    return (
        ("_" in line or "<" in line or "&" in line or "*" in line)
        or ("`" in line or "\\" in line or "~" in line or "[" in line or "]" in line)
        or ("!" in line and "!" + LINK in line)
    )


def escape_inline(line: str) -> str:
    """Escape a line whose code spans have each been replaced by one `CODE`."""
    # A sign that has no partner in the block cannot mean anything. An atom may hide a partner.
    has_atom = ATOM in line
    is_needed = {
        "*": "*" in line
        and (has_atom or EM in line or STRONG in line or len(_star_runs(line)) > 1),
        "_": "_" in line and (has_atom or len(_loose_underscores(line)) > 1),
        "`": "`" in line
        and (has_atom or CODE in line or LINK in line or len(_tick_runs(line)) > 1),
    }

    if not (is_needed["_"] or has_sign(line.replace("_", ""))):
        return line

    def escaped(match: re.Match[str]) -> str:
        run, (start, end) = match[0], match.span()
        sign, before, after = run[0], line[start - 1 : start] if start else " ", line[end : end + 1]
        stands_apart = before == " " and after in (" ", "")
        if sign == "&":
            is_literal = match[1][0] != "#" and match[1] + ";" not in html5
        elif sign == "~":
            may_close = before != " " and line.find("~", 0, start) >= 0
            is_literal = run == "~" and not (may_close or DEL in line)
        elif sign in is_needed:
            is_in_word = sign == "_" and before.isalnum() and after.isalnum()
            is_literal = not is_needed[sign] or is_in_word or (stands_apart and sign != "`")
        else:
            is_literal = False
        return run if is_literal else f"\\{sign}" * len(run)

    line = _signs(escaped, line)
    return _link_texts(_escape_odd_brackets, line) if LINK in line else line


def _escape_odd_brackets(link: re.Match[str]) -> str:
    """Brackets in a link's text would end it, unless they come in pairs."""
    text, depth = link[0], 0
    if "[" not in text and "]" not in text:
        return text
    for character in text:
        depth += (character == "[") - (character == "]")
        if not 0 <= depth <= 2:
            break
    return text.replace("[", "\\[").replace("]", "\\]") if depth else text


def escape_block_starts(line: str) -> str:
    """Keep the start of a paragraph, and of each of its lines, from starting another block."""
    if start := _match_block_start(line):
        line = f"{start[0]}\\{line[start.end() :]}"
    return _later_block_starts(r"\g<0>\\", line) if BREAK in line else line


def escape_heading_end(line: str) -> str:
    return _closing_hashes(r"\\\g<0>", line) if line.endswith("#") else line


def escape_alt(text: str) -> str:
    """An image's text is escaped by itself, so it must allow for signs in the rest of the line."""
    return escape_inline(LINK + text + ATOM)[1:-1]


def escape_title(title: str) -> str:
    return _references(r"\\&", title.replace("\\", "\\\\").replace('"', '\\"'))


def escape_url(url: str) -> str:
    if _is_usual_url(url):
        return url
    url = _references(r"\\&", _unsafe_in_url(lambda match: quote(match[0]), url))
    return url.replace("(", "\\(").replace(")", "\\)") if _has_odd_parentheses(url) else url


def code_span(code: str) -> str:
    if "`" not in code:
        return f"`{code}`"
    lengths = set(map(len, _tick_runs(code)))
    ticks = "`" * next(length for length in range(1, len(code) + 2) if length not in lengths)
    padding = " " * (code[0] == "`" or code[-1] == "`")
    return f"{ticks}{padding}{code}{padding}{ticks}"


def code_fence(code: str) -> str:
    return "`" * max(map(len, _tick_runs(code))) + "`" if "```" in code else "```"


def safe_tex(tex: str) -> str:
    """A renderer that knows no formulas reads them as Markdown. TeX ignores the added spaces."""
    return re.sub(r"<(?=\S)|\](?=\()", r"\g<0> ", tex).replace("`", "'")
