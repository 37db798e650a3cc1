"""The HTML standard's tokenizer as regular expressions, and the kinds of text it tells apart."""

from __future__ import annotations

import re
from functools import lru_cache

from .._base.patterns import lazy_pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

WHITESPACE: Final = "\t\n\f\r "

# Kinds of text. References are read in the first two only.
DATA: Final = 0
RCDATA: Final = 1  # In `title` and `textarea`.
RAWTEXT: Final = 2  # In `script`, `style` and the like.
CDATA: Final = 3  # In a CDATA section of svg or math.
DELIMITER: Final = 4  # `<![CDATA[` or `]]>`: part of a text node's source, but not of its text.
PHRASE: Final = 5  # `DATA` with whole, plain inline elements in it.

TEXT_KINDS: Final = {
    **dict.fromkeys(("title", "textarea"), RCDATA),
    **dict.fromkeys(("script", "style", "xmp", "iframe", "noembed", "noframes"), RAWTEXT),
    "plaintext": RAWTEXT,
}

# Every repeat is possessive: the tokenizer never goes back, and so matching takes linear time.
SPACE: Final = r"[\t\n\f\r ]"
NAME_END: Final = r"[\t\n\f\r />]"
TAG_NAME: Final = r"[a-zA-Z][^\t\n\f\r />]*+"
_ATTRIBUTE_NAME: Final = r"[^\t\n\f\r />][^\t\n\f\r />=]*+"
_UNQUOTED: Final = r"""(?!["'])[^\t\n\f\r >]*+"""
_VALUE: Final = rf"""(?:"[^"]*+"|'[^']*+'|{_UNQUOTED})"""
_VALUE_GROUPS: Final = rf"""(?:"([^"]*+)"|'([^']*+)'|({_UNQUOTED}))"""
# An `=` commits to a value: with its quote still open, the tag has not ended.
_ANY_ATTRIBUTE: Final = rf"{_ATTRIBUTE_NAME}(?:{SPACE}*+={SPACE}*+{_VALUE}|(?!{SPACE}*+=))"
USUAL_NAME: Final = "[-a-z0-9:_]++"
# The general form covers this too, but trying it first halves the time for real pages.
USUAL_ATTRIBUTE: Final = f' {USUAL_NAME}="[^"]*+"'
ATTRIBUTES: Final = (
    rf"(?>{USUAL_ATTRIBUTE})*+(?:(?=>)|(?>{USUAL_ATTRIBUTE}|[\t\n\f\r /]++|{_ANY_ATTRIBUTE})*+)"
)

COMMENT_END: Final = r"--!?>"

# Groups: the name, and the attributes.
TAG: Final = lazy_pattern(rf"</?({TAG_NAME})({ATTRIBUTES})>")
# Groups: the name, `=`, and the value in double quotes, single quotes or none.
ATTRIBUTE: Final = lazy_pattern(rf"({_ATTRIBUTE_NAME})(?:{SPACE}*+(=){SPACE}*+{_VALUE_GROUPS})?")
_is_usual_self_closing = lazy_pattern(rf'(?>{SPACE}++[-:\w]++="[^"]*+")*+{SPACE}*+/\Z').match

_ASCII_LOWER: Final = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}


def ascii_lower(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_ASCII_LOWER)


@lru_cache(maxsize=512)
def named_attribute_pattern(name: str) -> re.Pattern[str] | None:
    """Matches attributes as far as the first of this name. Its last group, if any, is the value."""
    if not re.fullmatch("[-a-z0-9_:]+", name):
        return None
    wanted = rf"(?ai:{name})(?![^\t\n\f\r />=])"
    usual_other = rf"(?! {name}=){USUAL_ATTRIBUTE}"
    other = rf"{usual_other}|[\t\n\f\r /]++|(?!{wanted}){_ANY_ATTRIBUTE}"
    anywhere = rf"(?>{other})*+{wanted}(?:{SPACE}*+={SPACE}*+{_VALUE_GROUPS})?"
    usual = rf'(?>{usual_other})*+ {name}="([^"]*+)"'
    return re.compile(f"{usual}|{anywhere}")


def is_self_closing(attributes: str) -> bool:
    """Whether a tag's last `/` stands alone, unlike that of `<a href=/>`."""
    if not attributes.endswith("/"):
        return False
    return bool(_is_usual_self_closing(attributes)) or all(
        match.end() < len(attributes) for match in ATTRIBUTE.finditer(attributes)
    )


# A script's states. After `<!--`, a `<script>` makes the next `</script>` part of the text.
_PLAIN: Final = 0
_ESCAPED: Final = 1
_DOUBLE_ESCAPED: Final = 2
_SCRIPT_SIGNS: Final = (
    rf"<(?:/script{NAME_END}|!(?=--))",
    rf"-->|</?script{NAME_END}",
    rf"-->|</script{NAME_END}",
)


@lru_cache(maxsize=64)
def _signs(name: str, state: int) -> re.Pattern[str]:
    """Matches what ends an element's raw text, or changes a script's state."""
    pattern = _SCRIPT_SIGNS[state] if name == "script" else rf"</{re.escape(name)}{NAME_END}"
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


def find_raw_end(name: str, text: str, position: int, state: int = _PLAIN) -> tuple[int, int, int]:
    """Find the end tag of a raw-text element.

    Returns its start, or -1 with the position and state from which a search can go on.
    """
    if state == _PLAIN:  # In most raw text, the first `<` is that of the end tag.
        position = first if (first := text.find("<", position)) >= 0 else len(text)
    while name != "plaintext" and (match := _signs(name, state).search(text, position)):
        sign = match[0][1]
        if sign == "/" and state != _DOUBLE_ESCAPED:
            return match.start(), position, state
        state = _PLAIN if sign == "-" else _ESCAPED if sign in "!/" else _DOUBLE_ESCAPED
        position = match.end()
    return -1, position, state
