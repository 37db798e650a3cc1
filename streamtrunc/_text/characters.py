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
# The letters that a linker can join. Vowels that are letters are not among them in most scripts.
_CONSONANT = (
    "[\u0915-\u0939\u0958-\u095f\u0978-\u097f\u0995-\u09b9\u09dc-\u09df\u09f0\u09f1\u0a95-\u0ab9"
    "\u0af9\u0b15-\u0b39\u0b5c-\u0b5f\u0b71\u0c15-\u0c39\u0c58-\u0c5a\u0d15-\u0d3a\u1000-\u102a"
    "\u103f\u1050-\u1055\u105a-\u105d\u1061\u1065\u1066\u106e-\u1070\u1075-\u1081\u108e"
    "\u1780-\u17b3\u1a20-\u1a54\u1b0b\u1b0c\u1b13-\u1b33\u1b45-\u1b4c\u1b83-\u1ba0\u1bae\u1baf"
    "\u1bbb-\u1bbd\ua989-\ua98b\ua98f-\ua9b2\ua9e0-\ua9e4\ua9e7-\ua9ef\ua9fa-\ua9fe\uaa60-\uaa6f"
    "\uaa71-\uaa73\uaa7a\uaa7e\uaa7f\uaae0-\uaaea\uabc0-\uabda\U00010a00\U00010a10-\U00010a35"
    "\U00011103-\U00011126\U00011144\U00011147\U00011380-\U000113b5\U00011900-\U0001192f"
    "\U00011a00\U00011a0b-\U00011a32\U00011a50\U00011a5c-\U00011a83\U00011f04-\U00011f33]"
)
# What a cluster waits for: nothing, the second half of a flag, or the next consonant of a conjunct.
# `Budget` passes on `state and not space`, which keeps these three values apart.
_COMPLETE, _HALF_FLAG, _LINKED = False, True, None


def beyond_ascii(text: str) -> str:
    """Return the text without its ASCII characters, which leaves little for a pattern to search."""
    others = text.encode("utf-8", "surrogatepass").translate(None, _ASCII)
    return others.decode("utf-8", "surrogatepass")


def stand_alone(text: str) -> bool:
    """True where each code point is plainly a character of its own."""
    return text.isascii() or not re.search(_MAY_CONTINUE, beyond_ascii(text))


def _is_flag_half(character: str) -> bool:
    return "\U0001f1e6" <= character <= "\U0001f1ff"


def continues_character(previous: str, character: str, state: bool | None) -> bool:
    """Whether both belong to one grapheme cluster. `state` is the cluster's after `previous`."""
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
        return state is _HALF_FLAG
    if kind == "Lo" and state is _LINKED:
        return re.match(_CONSONANT, character) is not None
    if previous == JOINER:  # It joins emoji, some of which are newer than this Python.
        return kind in ("So", "Sm", "Cn")
    if "\u1160" <= character <= "\u11ff":  # A vowel or final of decomposed Hangul.
        return "\u1100" <= previous <= "\u11ff" or "\uac00" <= previous <= "\ud7a3"
    # A leading consonant of decomposed Hangul joins another, or a whole syllable.
    is_hangul = "\u1100" <= character < "\u1160" or "\uac00" <= character <= "\ud7a3"
    return is_hangul and "\u1100" <= previous < "\u1160"


def cluster_state(character: str, state: bool | None) -> bool | None:
    """Return the state of a cluster after one more code point. It is False at a text's start."""
    if character in _LINKERS:
        return _LINKED
    if _is_flag_half(character):
        return _COMPLETE if state is _HALF_FLAG else _HALF_FLAG
    return _LINKED if state is _LINKED and _keeps_link(character) else _COMPLETE


def _keeps_link(character: str) -> bool:
    """Whether it may stand between a linker and its consonant, as a nukta or an accent does."""
    return character == JOINER or category(character) in ("Mn", "Me")


def _state_at(text: str, index: int) -> bool | None:
    """Return the state before an index, from the run of marks or flag halves that decides it."""
    start = index
    if _is_flag_half(text[index]):
        while start and _is_flag_half(text[start - 1]):
            start -= 1
    elif text[index].isalpha():
        while start and (_keeps_link(text[start - 1]) or text[start - 1] in _LINKERS):
            start -= 1
    state: bool | None = _COMPLETE
    for character in text[start:index]:
        state = cluster_state(character, state)
    return state


def last_character_end(text: str, limit: int) -> int:
    """Where the last character ends, of those that lie wholly before `limit`; 0 if none does."""
    if limit >= len(text):
        return len(text)
    for end in range(limit, 0, -1):
        previous, character = text[end - 1], text[end]
        if character < "\u0300" or previous in "\t\n\f\r ":
            return end
        if not continues_character(previous, character, _state_at(text, end)):
            return end
    return 0
