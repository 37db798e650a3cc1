"""Ranks the sentences of a text by how likely each is to be part of the answer to a question.

This is BM25, in which a match also counts, for less, in the sentences around its own.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from heapq import merge
from math import log

from .._text.characters import last_character_end
from .._text.display import EDGE
from .._text.sentences import sentence_ends
from .._text.words import last_word_end
from .query import Query

Sentence = tuple[int, int]  # Its start and end, without white space.

MOST_TERMS = 1000  # Each takes a search of the whole text.
# A match still counts so many characters away, but for half as much after each `_HALVING`.
_REACH, _HALVING = 600, 150
_SATURATION = 0.8
_MOST_NEIGHBOURS = 16
_block_ends = re.compile(rf"{EDGE}|\Z").finditer


def sentences_of(text: str, longest: int) -> Iterator[Sentence]:
    """Yield the sentences and blocks. One that is too long is cut at lines, or else at words."""
    start = 0
    for end in merge(sentence_ends(text), (edge.start() for edge in _block_ends(text))):
        while start < end:
            stop = end if end - start <= longest else _break_in(text, start, longest)
            words = text[start:stop]
            if trimmed := words.strip():
                first = start + words.index(trimmed[0])
                yield first, first + len(trimmed)
            start = stop


def _break_in(text: str, start: int, longest: int) -> int:
    window = text[start : start + longest + 1]
    line_end = window.rfind("\n", longest // 4, longest) + 1
    end = line_end or last_word_end(window, longest) or last_character_end(window, longest)
    return start + (end or longest)


def ranked(text: str, sentences: list[Sentence], query: Query) -> list[int]:
    """Return the numbers of the sentences that have a match in or near them, best first."""
    starts = [start for start, _ in sentences]
    counts: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for start, _, term in query.matches(text):
        counts[term][max(bisect_right(starts, start) - 1, 0)] += 1
    scores: dict[int, float] = defaultdict(float)
    for in_sentences in counts.values():
        rarity = log(1 + (len(sentences) - len(in_sentences) + 0.5) / (len(in_sentences) + 0.5))
        for number, weight in _spread(sentences, in_sentences).items():
            scores[number] += rarity * weight / (weight + _SATURATION)
    return sorted(scores, key=lambda number: (-scores[number], number))


def _spread(sentences: list[Sentence], counts: dict[int, int]) -> dict[int, float]:
    weights: dict[int, float] = defaultdict(float)
    for number, count in counts.items():
        weights[number] += count
        for step in (-1, 1):
            middle, last = sum(sentences[number]) / 2, number + step * _MOST_NEIGHBOURS
            for other in range(number + step, max(min(last, len(sentences)), -1), step):
                distance = abs(sum(sentences[other]) / 2 - middle)
                if distance > _REACH and other != number + step:
                    break
                weights[other] += 0.5 ** (distance / _HALVING)
    return weights
