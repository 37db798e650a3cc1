"""Words, sentences and user-perceived characters, in decoded text."""

from __future__ import annotations

import re
from functools import cache
from unicodedata import category

from .display import EDGE

_HAN_AND_KANA = (
    "\u3005-\u3007\u3041-\u30ff\u31f0-\u31ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9f"
    "\U0001b000-\U0001b16f\U00020000-\U0003ffff"
)
_HAN_MARKS = "\u0300-\u036f\u3099\u309a\ufe00-\ufe0f\uff9e\uff9f\U000e0100-\U000e01ef"
_CLOSERS = "\"')\\]”’»」』）"
# French puts a space before its closing quote, and a citation follows the stop.
_TRAILING = rf"(?>[{_CLOSERS}]|[ \xa0\u202f]»(?!\w)|\[\d{{1,3}}\])*+"
_SENTENCE_END = rf"(?<![.!?…؟।])[.!?…؟।]++{_TRAILING}(?=\s)|[。！？]++[{_CLOSERS}]*+|{EDGE}"
_ABBREVIATION = r"(?<![\w])(?:[A-Z]|Mrs?|Ms|Dr|Prof|St|Jr|Sr|Gen|Gov|Sen|Rep|vs|e\.g|i\.e|cf)\.\Z"
_JOINER = "\u200d"


@cache
def han_pattern() -> re.Pattern[str]:
    return re.compile(f"[{_HAN_AND_KANA}]")


def word_pattern(text: str) -> re.Pattern[str]:
    # The full pattern takes milliseconds to compile, and most text has no use for it.
    if text.isascii() or not han_pattern().search(text):
        return re.compile(r"\S+")
    return re.compile(rf"[{_HAN_AND_KANA}][{_HAN_MARKS}]*|[^\s{_HAN_AND_KANA}]+")


def last_word_end(text: str, limit: int) -> int:
    """Where the last word ends that lies wholly before `limit`; 0 if there is none."""
    words = word_pattern(text).finditer(text, 0, limit + 1)
    return max((word.end() for word in words if word.end() <= limit), default=0)


def last_sentence_end(text: str, limit: int) -> int:
    """The same for sentences. It reads one character past `limit`."""
    text = text[: limit + 1]
    first = len(text) - len(text.lstrip())
    found = 0
    for stop in re.compile(_SENTENCE_END).finditer(text, first):
        end = stop.start() if stop[0] == EDGE else stop.end()
        if end <= limit and (stop[0][0] not in ".!?…" or _ends_sentence(text, end)):
            found = end
    return found


def _ends_sentence(text: str, end: int) -> bool:
    following = re.compile(r"\S").search(text, end)
    if following and following[0].islower():
        return False
    return not re.compile(_ABBREVIATION).search(text, max(0, end - 6), end)


def _is_flag_half(character: str) -> bool:
    return "\U0001f1e6" <= character <= "\U0001f1ff"


def continues_character(previous: str, character: str, pairs_with_flag: bool) -> bool:
    """Whether both belong to one grapheme cluster, by the main rules of Unicode's UAX #29."""
    if character < "\u0300":
        return False
    kind = category(character)
    if (
        kind[0] == "M"
        or character in "\u200c\u200d\u0e33\u0eb3\uff9e\uff9f"
        or "\U0001f3fb" <= character <= "\U0001f3ff"  # Skin tones.
        or "\U000e0020" <= character <= "\U000e007f"  # Tags, as in the flag of Wales.
    ):
        return True
    if _is_flag_half(character):
        return pairs_with_flag
    if previous == _JOINER:
        return kind in ("So", "Sm", "Cn") or "\u0900" <= character <= "\u0d7f"
    if "\u1160" <= character <= "\u11ff":  # A vowel or final of decomposed Hangul.
        return "\u1100" <= previous <= "\u11ff" or "\uac00" <= previous <= "\ud7a3"
    # A virama joins consonants, in the Indic scripts that write conjuncts.
    return kind == "Lo" and previous in "\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d"


def opens_flag(character: str, pairs_with_flag: bool) -> bool:
    return _is_flag_half(character) and not pairs_with_flag


def last_character_end(text: str, limit: int) -> int:
    """Where the last user-perceived character ends, of those that lie wholly before `limit`."""
    end, half_flag = 0, False
    for index, character in enumerate(text[: limit + 1]):
        if index and not continues_character(text[index - 1], character, half_flag):
            end = index
        half_flag = opens_flag(character, half_flag)
    return end or limit
