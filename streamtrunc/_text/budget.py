"""Counts displayed text, piece by piece, against the budgets."""

from __future__ import annotations

from itertools import islice

from .._base.patterns import lazy_pattern
from .._syntax.grammar import SPACE, WHITESPACE
from .characters import JOINER, cluster_state, continues_character, stand_alone
from .sentences import last_sentence_end
from .words import last_word_end, parts_at_spaces, trimmed_end, word_pattern

_long_spaces = lazy_pattern(f"{SPACE}{SPACE}+").finditer
# How far a cut may back up, in characters of text.
REACH = 1 << 13
PLENTY = 1 << 62  # This never runs out, so spending from it counts the text.
_LONG_TEXT, _USUAL_WORD = 256, 6
_WORD_SHAPES = bytes(b"x "[chr(code).isspace()] for code in range(256))
PLAIN_ELLIPSES = ("…", "...")


def back_up(text: str, limit: int, boundary: str | None, ellipsis: str) -> tuple[int, str]:
    """How much of the text to keep, where it is over a budget at `limit`, and the ellipsis."""
    end = last_sentence_end(text, limit) if boundary in ("sentence", "block") else 0
    if end and ellipsis in PLAIN_ELLIPSES:
        ellipsis = ""
    if boundary and not end:
        end = last_word_end(text, limit)
    end = trimmed_end(text, end or limit)
    is_doubled = ellipsis in PLAIN_ELLIPSES and text.endswith(PLAIN_ELLIPSES, 0, end)
    return end, "" if is_doubled else ellipsis


class Budget:
    """Counts text against limits. `words` and `chars` hold what remains, or None for no limit."""

    __slots__ = ("_cluster", "_previous", "_space", "_word_end", "chars", "words")

    def __init__(self, words: int | None, chars: int | None) -> None:
        self.words = words
        self.chars = chars
        self._word_end = ""  # It ends a word that may go on in the next piece.
        self._previous = ""
        self._space = False
        self._cluster: bool | None = False  # The state of the last character, from `cluster_state`.

    def spend(self, text: str) -> int | None:
        """The index of the first character that does not fit, if there is one."""
        by_words = None if self.words is None else self._spend_words(text, self.words)
        if self.chars is None:
            return by_words
        by_chars = self._spend_chars(text[:by_words], self.chars)
        return by_words if by_chars is None else by_chars

    def _spend_words(self, text: str, left: int) -> int | None:
        carried = len(self._word_end)
        text, left = self._word_end + text, left + carried
        if text.isascii() and _LONG_TEXT < len(text) < _USUAL_WORD * left:
            # Counting the words' starts is quicker than splitting, and most likely all fit.
            shape = b" " + text.encode().translate(_WORD_SHAPES)
            if (count := shape.count(b" x")) <= left:
                self._word_end, self.words = "" if text[-1].isspace() else "x", left - count
                return None
        if text.isascii() or parts_at_spaces(text):
            words = text.split(None, left if left < len(text) else -1)
            if len(words) > left:
                return len(text) - len(words[-1].lstrip("“‘")) - carried
        else:
            pattern = word_pattern(text)
            words = pattern.findall(text)
            if len(words) > left:
                return next(islice(pattern.finditer(text), left, None)).start() - carried
        self._word_end = words[-1].lstrip("“‘")[0] if words and text.endswith(words[-1]) else ""
        self.words = left - len(words)
        return None

    def _spend_chars(self, text: str, left: int) -> int | None:
        if (
            self._previous == JOINER
            or "\u1100" <= self._previous < "\u1160"
            or not stand_alone(text)
        ):
            return self._spend_clusters(text, left)
        # White space costs nothing until something follows it.
        start, end = len(text) - len(text.lstrip(WHITESPACE)), len(text.rstrip(WHITESPACE))
        if end:
            index = start + left - (self._previous != "" and (self._space or start > 0))
            for spaces in _long_spaces(text, start, end):
                if spaces.start() >= index:
                    break
                index += len(spaces[0]) - 1
            if index < end:
                return len(text) - len(text[max(index, start) :].lstrip(WHITESPACE))
            self.chars = index - end
            self._previous, self._space, self._cluster = text[end - 1], False, False
        if end < len(text):
            self._space = self._previous != ""
        return None

    def _spend_clusters(self, text: str, left: int) -> int | None:
        previous, space, cluster = self._previous, self._space, self._cluster
        for index, character in enumerate(text):
            if character in WHITESPACE:
                space = previous != ""
                continue
            if space or not previous or not continues_character(previous, character, cluster):
                left -= 1 + space
                if left < 0:
                    return index
            cluster = cluster_state(character, cluster and not space)
            previous, space = character, False
        self._previous, self._space, self._cluster, self.chars = previous, space, cluster, left
        return None
