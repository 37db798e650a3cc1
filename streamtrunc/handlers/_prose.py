"""`TextStats` and `FlaggedPhrases`, which read the displayed text a passage at a time."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from streamtrunc import Config, Context, Handler, on_end, on_start, on_text

# The public API has no notion of display, so these repeat the core's. A test keeps them in step.
_EDGES = (
    "address, article, aside, blockquote, body, br, caption, center, col, colgroup, dd, details, "
    "dialog, dir, div, dl, dt, fieldset, figcaption, figure, footer, foreignobject, form, h1, h2, "
    "h3, h4, h5, h6, header, hgroup, hr, legend, li, listing, main, menu, nav, ol, optgroup, "
    "option, p, plaintext, pre, search, section, summary, table, tbody, td, text, tfoot, th, "
    "thead, tr, ul, xmp"
)
_UNDISPLAYED = (
    "[hidden], annotation, audio, canvas, datalist, defs, desc, iframe, metadata, noembed, "
    "noframes, noscript, rp, symbol, template, title, video"
)
_LONGEST_PASSAGE = 1 << 16
_HAN = (
    "\u3005-\u3007\u3041-\u30ff\u31f0-\u31ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9f"
    "\U0001b000-\U0001b16f\U00020000-\U0003ffff"
)


class _Reading:
    def __init__(self) -> None:
        self.hidden = 0
        self.parts: list[str] = []
        self.length = 0
        self.counts: Counter[str] = Counter()


class _PassageReader(Handler):
    """Joins text across inline tags, and gives `_read` what lies between two block edges."""

    def _read(self, passage: str, counts: Counter[str]) -> None:
        raise NotImplementedError

    def start_document(self, context: Context) -> None:
        context.data[self] = _Reading()

    @on_start(_UNDISPLAYED)
    def _hide(self, element: object, context: Context) -> None:
        context.data[self].hidden += 1

    @on_start(_EDGES)
    @on_end(_EDGES)
    def _edge(self, element: object, context: Context) -> None:
        reading = context.data[self]
        if reading.parts and not reading.hidden:
            self._read("".join(reading.parts), reading.counts)
            reading.parts, reading.length = [], 0

    @on_end(_UNDISPLAYED)
    def _show(self, element: object, context: Context) -> None:
        context.data[self].hidden -= 1

    @on_text("body")
    def _text(self, text: Any, context: Context) -> None:
        reading = context.data[self]
        if not reading.hidden:
            reading.parts.append(text.text)
            reading.length += len(text.text)
            if reading.length > _LONGEST_PASSAGE:
                passage, _, last_word = "".join(reading.parts).rpartition(" ")
                carried = last_word if len(last_word) < _LONGEST_PASSAGE else ""
                self._read(passage if carried else f"{passage} {last_word}", reading.counts)
                reading.parts, reading.length = [carried], len(carried)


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
        words = passage.split()
        if not passage.isascii():
            words = re.findall(rf"[{_HAN}]|[^\s{_HAN}]+", passage)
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
    return tuple(re.findall(rf"[^\W{_HAN}]+|\S", text.casefold().replace("’", "'")))
