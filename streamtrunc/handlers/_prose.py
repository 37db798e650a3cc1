"""`TextStats` and `FlaggedPhrases`, which read the displayed text a passage at a time."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable

from .._chain.config import Config
from .._chain.context import Context
from .._chain.handler import Handler, on_displayed_text
from .._text.display import EDGE
from .._text.words import HAN_AND_KANA, find_words

_LONGEST_PASSAGE = 1 << 16


class _Reading:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.length = 0
        self.counts: Counter[str] = Counter()


class _PassageReader(Handler):
    """Joins text across inline tags, and gives `_read` what lies between two block edges."""

    def _read(self, passage: str, counts: Counter[str]) -> None:
        raise NotImplementedError

    def start_document(self, context: Context) -> None:
        context.data[self] = _Reading()

    @on_displayed_text
    def _text(self, text: str, context: Context) -> None:
        reading = context.data[self]
        for index, piece in enumerate(text.split(EDGE)):
            if index and reading.parts:
                self._read("".join(reading.parts), reading.counts)
                reading.parts, reading.length = [], 0
            if piece:
                reading.parts.append(piece)
                reading.length += len(piece)
            while reading.length > _LONGEST_PASSAGE:
                passage = "".join(reading.parts)
                end = passage.rfind(" ", 1, _LONGEST_PASSAGE) + 1 or _LONGEST_PASSAGE
                self._read(passage[:end], reading.counts)
                reading.parts, reading.length = [passage[end:]], len(passage) - end


class TextStats(_PassageReader):
    """Adds `text_stats.words`, `text_stats.minutes` and, given any words, `text_stats.grade`.

    The grade is Flesch-Kincaid's, for English. Config: `text_stats.words_per_minute`.
    """

    def __init__(self, words_per_minute: float | None = None) -> None:
        self._given = words_per_minute

    def setup(self, config: Config) -> None:
        given = self._given
        self._speed = config.get("text_stats.words_per_minute", 230) if given is None else given
        if not isinstance(self._speed, int | float) or not self._speed > 0:
            raise ValueError(f"text_stats.words_per_minute must be above 0, not {self._speed!r}")

    def _read(self, passage: str, counts: Counter[str]) -> None:
        words = find_words(passage)
        if not words:
            return
        counts["words"] += len(words)
        counts["syllables"] += sum(map(_syllables, words))
        sentences = re.split(r"""[.!?]["')”’]*(?:\s|\Z)|[。！？]""", passage)
        counts["sentences"] += sum(1 for sentence in sentences if sentence.strip())

    def end_document(self, context: Context) -> None:
        counts = context.data[self].counts
        words = counts["words"]
        context.add("text_stats.words", str(words))
        context.add("text_stats.minutes", str(math.ceil(words / self._speed)))
        if counts["sentences"]:
            grade = 0.39 * words / counts["sentences"] + 11.8 * counts["syllables"] / words - 15.59
            context.add("text_stats.grade", f"{grade:.1f}")


def _syllables(word: str) -> int:
    word = word.lower()
    silent = re.search(
        r"[^aeiouy](?:(?<!l)e|(?<![td])ed|(?<![csxzgh])es)\W{0,3}\Z|[aeiou]le\Z", word
    )
    return max(len(re.findall("[aeiouy]+", word)) - bool(silent), 1)


class FlaggedPhrases(_PassageReader):
    """Adds to `flagged_phrases` each listed phrase that occurs, as whole words in any case.

    Config: `flagged_phrases.phrases`, a list, or `flagged_phrases.file`, with one phrase a line.
    """

    def __init__(self, phrases: Iterable[str] | None = None) -> None:
        self._given = phrases

    def setup(self, config: Config) -> None:
        phrases = self._given
        if phrases is None and "flagged_phrases.file" in config:
            path = config.home / config["flagged_phrases.file"]
            try:
                phrases = path.read_text("utf-8-sig").splitlines()
            except UnicodeDecodeError:
                raise ValueError(f"{path}: its encoding is not UTF-8") from None
        elif phrases is None:
            phrases = config["flagged_phrases.phrases"]
        listed = [phrases] if isinstance(phrases, str) else phrases
        self._phrases = {_tokens(phrase): phrase.strip() for phrase in listed if phrase.strip()}
        self._lengths = sorted({len(tokens) for tokens in self._phrases})

    def _read(self, passage: str, counts: Counter[str]) -> None:
        tokens = _tokens(passage)
        for start in range(len(tokens)):
            for length in self._lengths:
                if phrase := self._phrases.get(tokens[start : start + length]):
                    counts[phrase] += 1

    def end_document(self, context: Context) -> None:
        for phrase in context.data[self].counts:
            context.add("flagged_phrases", phrase)


def _tokens(text: str) -> tuple[str, ...]:
    return tuple(re.findall(rf"[^\W{HAN_AND_KANA}]+|\S", text.casefold().replace("’", "'")))
