"""Characters as a reader perceives them, by the main rules of Unicode's UAX #29."""

from __future__ import annotations

import re
from unicodedata import category

# Unicode's default-ignorable code points, for a character class.
IGNORABLE = (
    "\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff"
)
_ASCII = bytes(range(128))
JOINER = "\u200d"
# Outside these common letters and signs, a character may belong with the one before.
_MAY_CONTINUE = (
    "[^\0-\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u2010-\u2027\u20ac\u3000-\u3029"
    "\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff5e]"
)
# The signs that join two consonants into a conjunct: viramas, and those that stack the second.
_LINKERS = (
    "\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d\u1039\u17d2\u1a60\u1b44\u1bab\ua9c0\uaaf6"
    "\U00010a3f\U00011133\U000113d0\U0001193e\U00011a47\U00011a99\U00011f42"
)


def beyond_ascii(text: str) -> str:
    """Its other characters. Taking them out is quicker than a search through them all."""
    others = text.encode("utf-8", "surrogatepass").translate(None, _ASCII)
    return others.decode("utf-8", "surrogatepass")


def stand_alone(text: str) -> bool:
    """True where each code point is plainly a character of its own."""
    return text.isascii() or not re.search(_MAY_CONTINUE, beyond_ascii(text))


def _is_flag_half(character: str) -> bool:
    return "\U0001f1e6" <= character <= "\U0001f1ff"


def continues_character(previous: str, character: str, pairs_with_flag: bool) -> bool:
    """Whether both belong to one grapheme cluster."""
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
    if previous == JOINER:
        return kind in ("So", "Sm", "Cn") or "\u0900" <= character <= "\u0d7f"
    if "\u1160" <= character <= "\u11ff":  # A vowel or final of decomposed Hangul.
        return "\u1100" <= previous <= "\u11ff" or "\uac00" <= previous <= "\ud7a3"
    return kind == "Lo" and previous in _LINKERS and ord(character) >> 7 == ord(previous) >> 7


def opens_flag(character: str, pairs_with_flag: bool) -> bool:
    return _is_flag_half(character) and not pairs_with_flag


def last_character_end(text: str, limit: int) -> int:
    """Where the last character ends, of those that lie wholly before `limit`; 0 if none does."""
    if limit >= len(text):
        return len(text)
    for end in range(limit, 0, -1):
        start = end
        while _is_flag_half(text[end]) and start and _is_flag_half(text[start - 1]):
            start -= 1
        previous = text[end - 1]
        if previous in "\t\n\f\r " or not continues_character(
            previous, text[end], (end - start) % 2 == 1
        ):
            return end
    return 0
