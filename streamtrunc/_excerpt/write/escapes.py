"""Escapes text for Markdown: whatever a renderer would misread, and as little else as can be.

A backslash is used only where all renderers honour it. They disagree on it before `<`, and in an
address or a title, so those get references or percent signs.
"""

from __future__ import annotations

import re
from html.entities import html5
from urllib.parse import quote

from ..._base.patterns import lazy_pattern
from .line import ATOM, BREAK, CLOSER, CODE, DEL, EM, LINK, STRONG

_LINK_END = CLOSER[LINK]
_STARS = frozenset((EM, STRONG, CLOSER[EM], CLOSER[STRONG]))
_SIGNS = rf"_<&*`\~[]$!/{EM}{STRONG}{DEL}{BREAK}{ATOM}"
_HARMLESS = bytes(code for code in range(128) if chr(code) not in _SIGNS)
_AFTER_AMPERSAND = r"(?=(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z0-9]{2,32});)"
# A `<` may open a tag or an e-mail address, whose `@` may be in code or in a formula.
_AFTER_ANGLE = rf"(?=[a-zA-Z/!?]|[^\s<>@{CODE}{ATOM}]*+[@{CODE}{ATOM}])"
# It starts with one class of characters, which makes the search several times as fast.
_signs = re.compile(
    r"[\\*_`~<&(!](?:(?<=\*)\**|(?<=_)_*|(?<=`)`*|(?<=~)~*|(?<=\\)(?![^\W_]| )"
    rf"|(?<=<){_AFTER_ANGLE}|(?<=&){_AFTER_AMPERSAND}|(?<=\]\()|(?<=!)(?={LINK}))"
).sub
_link_texts = lazy_pattern(f"{LINK}[^{_LINK_END}]*").sub
_loose_underscores = lazy_pattern(r"_(?:(?<!\w_)_*+|(?<!__)_*+(?!\w))").findall
_star_runs = lazy_pattern(r"\*\**").findall
tick_runs = lazy_pattern("``*").findall
_find_opening_dollar = lazy_pattern(r"\$\S").search
_find_closing_dollar = lazy_pattern(r"\$(?<=\S.)(?!\d)").search
_LINE_END = rf"(?![^{BREAK}])"
_BLOCK_START = (
    rf"(?:[0-9]{{1,9}}(?=[.)](?![^ {BREAK}]))|(?=>|```|\[\^[^\]\[]*+\]:"
    rf"|#{{1,6}}(?![^ {BREAK}])|[-+*](?![^ {BREAK}])|[-*_|:][-*_|: ]++{_LINE_END}))"
)
_match_block_start = re.compile(rf"{_BLOCK_START}|(?=\[.*\]:)").match
_match_task_or_alert = re.compile(r"\[(?:[ xX]\]|!)").match
_later_block_starts = lazy_pattern(rf"{BREAK}(?:{_BLOCK_START}|(?==+ *{_LINE_END}))").sub
_closing_hashes = lazy_pattern("(?<![^ ])#++$").sub
_is_usual_url = lazy_pattern(r"[-\w:/.#?=%~+@,]*", re.ASCII).fullmatch
_unsafe_in_url = lazy_pattern(r"[\s\0-\x1f<>\\`|\[\]]").sub
_unsafe_in_title = lazy_pattern(r'["\\`<\[\]]').sub
_TITLE_REFERENCES = {'"': "&quot;", "<": "&lt;"}
# One renderer copies an address into the page, where a reference needs no semicolon.
_ampersands = lazy_pattern("&(?=(#|[a-zA-Z0-9]++;)|([a-zA-Z0-9]++)(?!=))").sub
_has_odd_parentheses = lazy_pattern(r"[^()]*+(?:\([^()]*+\)[^()]*+)*+[()]").match
has_paired_brackets = lazy_pattern(r"[^\[\]]*+(?:\[[^\[\]]*+\][^\[\]]*+)*+").fullmatch


def is_plain(line: str) -> bool:
    """Return whether a line has no sign, URL, emphasis, break or atom, as most have not."""
    if line.encode("ascii", "ignore").translate(None, _HARMLESS):
        return False
    return not (("w." in line or "W." in line) and has_www(line))


def has_www(line: str) -> bool:
    return ("w." in line or "W." in line) and "www." in line.lower()


def has_sign(line: str) -> bool:
    """Return False if nothing needs an escape. These searches are quicker than any pattern."""
    return (
        ("_" in line or "<" in line or "&" in line or "*" in line)
        or ("`" in line or "\\" in line or "~" in line or "[" in line or "]" in line)
        or ("!" in line and "!" + LINK in line)
    )


def dollars_may_pair(line: str) -> bool:
    """Return whether a renderer that knows formulas could find one. Prices make none."""
    opening = _find_opening_dollar(line)
    return opening is not None and _find_closing_dollar(line, opening.start() + 1) is not None


def escape_inline(line: str) -> str:
    """Escape a line whose code spans have each been replaced by one `CODE`."""
    # A sign that has no partner in the block cannot mean anything. An atom may hide a partner.
    has_atom = ATOM in line
    is_needed = {
        "*": "*" in line
        and (has_atom or EM in line or STRONG in line or len(_star_runs(line)) > 1),
        "_": "_" in line and (has_atom or len(_loose_underscores(line)) > 1),
        "`": "`" in line and (has_atom or CODE in line or LINK in line or len(tick_runs(line)) > 1),
    }

    if not (is_needed["_"] or has_sign(line.replace("_", ""))):
        return line
    first_tilde, may_hide_tilde = line.find("~"), has_atom or DEL in line

    def escaped(match: re.Match[str]) -> str:
        run, (start, end) = match[0], match.span()
        sign, before, after = run[0], line[start - 1 : start] if start else " ", line[end : end + 1]
        stands_apart = before == " " and after in (" ", "")
        if sign == "<":
            return "&lt;"
        if sign == "&":
            is_literal = match[1][0] != "#" and match[1] + ";" not in html5
        elif sign == "~":  # GitHub looks past a tilde when it judges the star beside it.
            may_close = before != " " and first_tilde < start
            is_beside_star = before in _STARS or after in _STARS
            is_literal = run == "~" and not (may_close or may_hide_tilde or is_beside_star)
        elif sign in is_needed:
            is_in_word = sign == "_" and before.isalnum() and after.isalnum()
            is_literal = not is_needed[sign] or is_in_word or (stands_apart and sign != "`")
        else:
            is_literal = False
        return run if is_literal else f"\\{sign}" * len(run)

    line = _signs(escaped, line)
    return _link_texts(_escape_odd_brackets, line) if LINK in line else line


def escape_other_brackets(line: str) -> str:
    """Escape the brackets that are still bare in a line that has been escaped."""
    return re.sub(r"(\\.)|[\[\]]", lambda match: match[1] or "\\" + match[0], line)


def _escape_odd_brackets(link: re.Match[str]) -> str:
    """Brackets in a link's text would end it, unless they come in pairs around mere text."""
    text = link[0]
    is_safe = has_paired_brackets(text) and ATOM not in text
    return text if is_safe else _escape_brackets(text)


def _escape_brackets(text: str) -> str:
    return text.replace("[", "\\[").replace("]", "\\]")


def escape_block_starts(line: str, is_in_box: bool) -> str:
    """Keep the start of a paragraph, and of each of its lines, from starting another block."""
    if start := _match_block_start(line):
        line = f"{start[0]}\\{line[start.end() :]}"
    elif is_in_box and _match_task_or_alert(line):
        line = "\\" + line
    return _later_block_starts(r"\g<0>\\", line) if BREAK in line else line


def escape_heading_end(line: str) -> str:
    return _closing_hashes(r"\\\g<0>", line) if line.endswith("#") else line


def escape_alt(text: str) -> str:
    """An image's text is escaped by itself, so it must allow for signs in the rest of the line."""
    if has_sign(text):
        text = _escape_brackets(escape_inline(text + ATOM)[:-1])
    return "\\" + text if text.startswith("^") else text  # GitHub would read a footnote.


def escape_title(title: str) -> str:
    return _unsafe_in_title(
        lambda match: _TITLE_REFERENCES.get(match[0]) or f"&#{ord(match[0])};",
        _ampersands(_escape_reference, title),
    )


def escape_url(url: str) -> str:
    if _is_usual_url(url):
        return url
    url = _ampersands(_escape_reference, _unsafe_in_url(lambda match: quote(match[0]), url))
    if _has_odd_parentheses(url):
        return url.replace("(", "%28").replace(")", "%29")
    return url


def _escape_reference(ampersand: re.Match[str]) -> str:
    return "&amp;" if ampersand[1] or ampersand[2] in html5 else "&"
