"""Words, in decoded text."""

from __future__ import annotations

import re
from unicodedata import category

from .._base.patterns import lazy_pattern
from .characters import IGNORABLE, beyond_ascii

# Chinese and Japanese have no spaces, so each of these characters counts as a word.
HAN_AND_KANA = (
    "\u3005-\u3007\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff\u3400-\u4dbf\u4e00-\u9fff"
    "\uf900-\ufaff\uff66-\uff9f\U0001b000-\U0001b16f\U00020000-\U0003ffff"
)
_HAN_PUNCTUATION = (
    "\u3001-\u3003\u3008-\u3011\u3014-\u301f\u3030\u303d\u30a0\u30fb\ufe10-\ufe19\ufe30-\ufe6b"
    "\uff01\uff02\uff07-\uff09\uff0c-\uff0f\uff1a\uff1b\uff1f\uff3b\uff3d\uff5b\uff5d-\uff65"
)
# These characters never start a word.
_NO_WORD_START = f"{IGNORABLE}{_HAN_PUNCTUATION}“‘"
# These stay with the Han character before them. Chinese shares quotes, dashes and dots with Latin.
_AFTER_HAN = f"{_NO_WORD_START}”’…—―‥·\u0300-\u036f\u3099\u309a\uff9e\uff9f"
# Text with none of these needs no pattern, and can be split at its spaces.
_NEEDS_PATTERN = (
    "[\xad\u034f\u061c\u115f-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f]|[^\0-\u3000]"
)
NO_BREAK_SPACES = "\xa0\u2007\u202f"
_AMBIGUOUS_QUOTES = "\"'“‘«‹»›"
_VISIBLE_ASCII = "".join(map(chr, range(33, 127)))  # No line breaks between two of these.
_UNSPACED_LETTER = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"
_USUAL_WORD = 32
_ASCII_WORD = lazy_pattern(r"\S+")
_ANY_WORD = lazy_pattern(
    rf"[{HAN_AND_KANA}][{_AFTER_HAN}]*|[^\s{HAN_AND_KANA}{_NO_WORD_START}][^\s{HAN_AND_KANA}]*"
)


def word_pattern(text: str) -> re.Pattern[str]:
    # The full pattern takes milliseconds to compile, and most text has no use for it.
    return _ASCII_WORD if text.isascii() else _ANY_WORD


def parts_at_spaces(text: str) -> bool:
    """Whether `str.split` finds the text's words, as it does in nearly all text but Chinese."""
    others = beyond_ascii(text)
    if re.search(_NEEDS_PATTERN, others):
        return False
    return ("“" not in others and "‘" not in others) or not re.search(r"[“‘](?!\w)", text)


def find_words(text: str) -> list[str]:
    return text.split() if text.isascii() or parts_at_spaces(text) else _ANY_WORD.findall(text)


def is_han(character: str) -> bool:
    return character >= "\u3005" and re.match(f"[{HAN_AND_KANA}]", character) is not None


def last_word_end(text: str, limit: int) -> int:
    """The last place up to `limit` where a word ends and a line may break; 0 if there is none.

    It reads one character past `limit`.
    """
    if limit >= len(text):
        return len(text.rstrip())
    start = max(limit - _USUAL_WORD, 0)
    before_word = start + len(text[start : limit + 1].rstrip(_VISIBLE_ASCII))
    for end in range(min(limit, before_word), 0, -1):
        last, following = text[end - 1], text[end]
        if following.isspace():
            if following not in NO_BREAK_SPACES:
                # Thai and its neighbours have spaces only between clauses, which may be far apart.
                is_far = 2 * end < limit and re.match(_UNSPACED_LETTER, text[limit - 1])
                return 0 if is_far else len(text[:end].rstrip())
        elif not (last.isspace() or (last + following).isascii()) and (
            is_han(following)
            or (is_han(last) and not re.match(f"[{_AFTER_HAN}]", following))
            or (re.match(f"[{_HAN_PUNCTUATION}]", last) and following.isalnum())
        ):
            return end
    return 0


def trimmed_end(text: str, end: int) -> int:
    """Back up from `end` over white space, invisible padding, and quotes or brackets that open."""
    while end:
        last = text[end - 1]
        if last.isalnum() and last < "\u115f":
            break
        if last.isspace() or (not last.isalnum() and _opens(text, end - 1)):
            end -= 1
            continue
        start = end
        while start and text[start - 1] > "\xac" and re.match(f"[{IGNORABLE}]", text[start - 1]):
            start -= 1
        if start == end or (start and not text[start - 1].isspace()):
            break
        end = start
    return end


def _opens(text: str, index: int) -> bool:
    sign, following = text[index], text[index + 1 : index + 2]
    if sign not in _AMBIGUOUS_QUOTES:
        return (category(sign) == "Ps" or sign in "¿¡") and following.strip() != ""
    before = text[index - 1] if index else " "
    if following.strip() == "":  # French puts a space inside its quotes.
        return sign in "«‹" and before.isspace()
    if sign in "“‘" and before >= "\u3000":
        return True
    return before.isspace() or before in "([{—–“‘«"


def would_join_numbers(before: str, raised: str) -> bool:
    """Return whether a raised or lowered text would read as more digits of what precedes it."""
    return before[-2:].rstrip(".,")[-1:].isdigit() and raised.lstrip("-+−")[:1].isdecimal()
