"""Counts displayed text, piece by piece, against the `words` and `chars` budgets."""

from __future__ import annotations

from .._syntax.grammar import WHITESPACE
from .words import (
    continues_character,
    last_sentence_end,
    last_word_end,
    opens_flag,
    word_pattern,
)


class Budget:
    def __init__(self, words: int | None, chars: int | None) -> None:
        self._words = words
        self._chars = chars
        self._word_end = ""  # Stands for the word that the last piece ended in.
        self._previous = ""
        self._space = False
        self._half_flag = False

    def spend(self, text: str) -> int | None:
        """The index of the first character that does not fit, if there is one."""
        by_words = None if self._words is None else self._spend_words(text, self._words)
        if self._chars is None:
            return by_words
        by_chars = self._spend_chars(text[:by_words], self._chars)
        return by_words if by_chars is None else by_chars

    def _spend_words(self, text: str, left: int) -> int | None:
        carried = len(self._word_end)
        text = self._word_end + text
        self._word_end = ""
        for word in word_pattern(text).finditer(text):
            if word.start() >= carried:
                if not left:
                    return word.start() - carried
                left -= 1
            if word.end() == len(text):
                self._word_end = text[word.start()]
        self._words = left
        return None

    def _spend_chars(self, text: str, left: int) -> int | None:
        previous, space, half_flag = self._previous, self._space, self._half_flag
        for index, character in enumerate(text):
            if character in WHITESPACE:
                # It costs nothing until something follows it.
                space = previous != ""
                continue
            if space or not previous or not continues_character(previous, character, half_flag):
                left -= 1 + space
                if left < 0:
                    return index
            half_flag = opens_flag(character, half_flag and not space)
            previous, space = character, False
        self._previous, self._space, self._half_flag, self._chars = previous, space, half_flag, left
        return None


def kept_length(text: str, excess: int, boundary: str | None) -> int:
    """How much of `text` to keep, given the index of the first character that does not fit."""
    end = last_sentence_end(text, excess) if boundary == "sentence" else 0
    if boundary and not end:
        end = last_word_end(text, excess)
    return len(text[: end or excess].rstrip())
