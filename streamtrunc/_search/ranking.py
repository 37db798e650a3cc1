"""Ranks the sentences of a text by how likely each is to be part of the answer to a question.

This is BM25, in which a match also counts, for less, in the sentences around its own.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from heapq import merge
from itertools import accumulate, pairwise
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
_find_shown = re.compile(r"\S").search
_block_ends = re.compile(rf"{EDGE}|\Z").finditer


def sentences_of(text: str, longest: int) -> Iterator[Sentence]:
    """Yield the sentences and blocks. One that is too long is cut at lines, or else at words."""
    start = 0
    for end in merge(sentence_ends(text), (edge.start() for edge in _block_ends(text))):
        while shown := _find_shown(text, start, end):
            first = shown.start()
            start = end if end - first <= longest else _break_in(text, first, longest)
            yield first, first + len(text[first:start].rstrip())
        start = end


def _break_in(text: str, start: int, longest: int) -> int:
    window = text[start : start + longest + 1]
    line_end = window.rfind("\n", longest // 4, longest) + 1
    end = line_end or last_word_end(window, longest) or last_character_end(window, longest)
    return start + (end or longest)


def ranked(text: str, sentences: list[Sentence], query: Query, headings: list[int]) -> list[int]:
    """Return the numbers of the sentences that have a match in or near them, best first.

    `headings` are the offsets at which sections start. A match counts only in its own section.
    """
    starts = [start for start, _ in sentences]
    sections = [bisect_right(headings, start) for start in starts]
    # The white space between sentences is left out of distances, since it depends on the chunking.
    edges = accumulate((end - start + 1 for start, end in sentences), initial=0)
    middles = [(start + end) / 2 for start, end in pairwise(edges)]
    counts: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for start, _, term in query.matches(text):
        counts[term][max(bisect_right(starts, start) - 1, 0)] += 1
    scores: dict[int, float] = defaultdict(float)
    for in_sentences in counts.values():
        rarity = log(1 + (len(sentences) - len(in_sentences) + 0.5) / (len(in_sentences) + 0.5))
        for number, weight in _spread(middles, sections, in_sentences).items():
            scores[number] += rarity * weight / (weight + _SATURATION)
    order = sorted(scores, key=lambda number: (-scores[number], number))
    # The only sentence with one of the terms matters more than the neighbours of the best one.
    first = {*order[:1], *(number for each in counts.values() if len(each) == 1 for number in each)}
    return sorted(order, key=lambda number: number not in first)


def _spread(middles: list[float], sections: list[int], counts: dict[int, int]) -> dict[int, float]:
    weights: dict[int, float] = defaultdict(float)
    for number, count in counts.items():
        weights[number] += count
        for step in (-1, 1):
            last = number + step * _MOST_NEIGHBOURS
            for other in range(number + step, max(min(last, len(middles)), -1), step):
                distance = abs(middles[other] - middles[number])
                is_far = distance > _REACH and other != number + step
                if is_far or sections[other] != sections[number]:
                    break
                weights[other] += 0.5 ** (distance / _HALVING)
    return weights
