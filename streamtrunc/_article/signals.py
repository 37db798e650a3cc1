"""Measures each paragraph, and turns the measures into a chance by a table of weights."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import accumulate, repeat
from math import exp
from operator import getitem, itemgetter

from . import weights
from .outline import FURNITURE, MARKS, Outline

# In order from the most like running text to the most like a title.
_KINDS = {"p": 0, "pre": 1, "li": 2, "dd": 2, "dt": 2, "td": 3, "th": 3, "div": 5, "button": 6}
_KINDS |= {"h6": 7, "h5": 7, "h4": 7, "h3": 7, "h2": 8, "h1": 9}
_MAY_BE_SHORT = _KINDS.keys() - {"p", "div", "button"}


def measure(outline: Outline) -> dict[str, Iterable[float]]:
    """Each signal, lazily, for the paragraphs outside menus."""
    everything, indexes, headline = outline.paragraphs, outline.outside_menus, outline.headline
    paragraphs = [everything[index] for index in indexes]
    homes = [outline.homes[index] for index in indexes]
    before, core, columns = outline.weight_before, outline.core, outline.columns
    total = before[-1] + 1
    lengths = [0, *accumulate(p.length for p in everything)]
    links = [0, *accumulate(p.linked for p in everything)]
    first_copy = {p.opening: p for p in reversed(paragraphs)}
    column_size = Counter(home.path for home in homes)
    column_length: dict[int, int] = defaultdict(int)
    for index, home in zip(indexes, homes, strict=True):
        column_length[home.path] += everything[index].length
    # Near 1 on an article, where whatever is unlike its paragraphs is likely to be a stray.
    focus = max(columns.values(), default=0) / total
    title_depth = outline.homes[headline].titled.depth if headline >= 0 else -1
    near = [home if home.end - home.first > 1 else home.outer for home in homes]
    far = [region.outer for region in near]
    shares = [home.shares for home in homes]
    prices = sum("$" in p.opening or "€" in p.opening or "£" in p.opening for p in paragraphs)
    signals: dict[str, Iterable[float]] = {
        "length": (p.length for p in paragraphs),
        "links": (p.linked / p.length for p in paragraphs),
        "prose": (p.is_prose for p in paragraphs),
        "kind": (_KINDS.get(p.block.name, 4) for p in paragraphs),
        "repeat": (first_copy[p.opening] is not p for p in paragraphs),
        "weight": (outline.weights[i] for i in indexes),
        "damping": (home.damping for home in homes),
        "furniture": (min(each[: FURNITURE.bit_length()]) for each in shares),
        "before": (before[i] / total for i in indexes),
        "after": (1 - before[i + 1] / total for i in indexes),
        "h1_steps": (i - headline if headline >= 0 else 999 for i in indexes),
        "h1_weight": (before[i] - before[max(headline, 0)] for i in indexes),
        "h1_climb": (title_depth - home.titled.depth for home in homes),
        "core_climb": (core.depth - home.core.depth for home in homes),
        "core_gap": (home.core.share - core.share for home in homes),
        "col_size": (column_size[home.path] for home in homes),
        "col_share": (columns[home.path] / total for home in homes),
        "col_length": (column_length[home.path] / lengths[-1] for home in homes),
        "col_mean": (column_length[home.path] / column_size[home.path] for home in homes),
        "stray": (focus - columns[home.path] / total for home in homes),
        "stray_link": (focus * p.linked / p.length for p in paragraphs),
        "stray_label": (
            focus * (not p.is_prose and p.block.name not in _MAY_BE_SHORT) for p in paragraphs
        ),
        "near_share": (region.share for region in near),
        "near_links": (
            (links[r.end] - links[r.first]) / (lengths[r.end] - lengths[r.first]) for r in near
        ),
        "far_share": (region.share for region in far),
        "far_mean": ((lengths[r.end] - lengths[r.first]) / (r.end - r.first) for r in far),
        "focus": repeat(focus),
        "page_weight": repeat(total),
        "page_links": repeat(links[-1] / lengths[-1]),
        "page_prices": repeat(prices / len(everything)),
    }
    for place, mark in enumerate(MARKS):
        signals[mark] = map(itemgetter(place), shares)
        if mark in ("body", "main", "product"):
            marked = (i for i, each in zip(indexes, shares, strict=True) if each[place] <= 1)
            prose = sum(outline.prose[i] for i in marked)
            signals["page_" + mark] = repeat(prose / (sum(outline.prose) + 1))
    return signals


def content_chances(outline: Outline) -> list[float]:
    """For each paragraph, the chance that it is main content."""
    chances = [0.0] * len(outline.paragraphs)
    outside_menus = _model(weights.CONTENT).chances(measure(outline))
    for index, chance in zip(outline.outside_menus, outside_menus, strict=True):
        chances[index] = chance
    return chances


class _Model:
    """A sum of small tables, one to a line: `a>1 b>2: w w w w`.

    The answers to a line's tests are the binary digits, lowest first, of the place of its weight.
    Weights are in hundredths of log-odds. All the tests on a signal are answered by one search,
    which gives an integer with a byte for each line.
    """

    def __init__(self, table: str) -> None:
        self._weights: list[list[int]] = []
        tests: dict[str, dict[float, int]] = defaultdict(lambda: defaultdict(int))
        for byte, line in enumerate(table.strip().splitlines()):
            questions, _, weights = line.partition(":")
            self._weights.append(list(map(int, weights.split())))
            for bit, question in enumerate(questions.split()):
                signal, _, bound = question.partition(">")
                tests[signal][float(bound)] |= 1 << 8 * byte + bit
        self._tests = [
            (signal, sorted(bits), [0, *accumulate(bits[bound] for bound in sorted(bits))])
            for signal, bits in tests.items()
        ]

    def chances(self, signals: Mapping[str, Iterable[float]]) -> list[float]:
        weights, size = self._weights, len(self._weights)
        answers = [
            map(bits.__getitem__, map(bisect_left, repeat(bounds), signals[signal]))
            for signal, bounds, bits in self._tests
        ]
        return [
            1 / (1 + exp(-sum(map(getitem, weights, places.to_bytes(size, "little"))) / 100))
            for places in map(sum, zip(*answers, strict=False))
        ]


_model = cache(_Model)
