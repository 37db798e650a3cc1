"""Measures each paragraph, and turns the measures into a chance by a table of weights."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, compress, islice, repeat
from math import exp
from operator import getitem, itemgetter

from .._syntax.elements import HEADINGS
from . import weights
from .outline import BIT, MARKS, Outline

Signals = dict[str, Iterable[float]]

# In order from the most like running text to the most like a title.
_KINDS = {"p": 0, "pre": 1, "li": 2, "dd": 2, "dt": 2, "td": 3, "th": 3, "div": 5, "button": 6}
_KINDS |= {"h6": 7, "h5": 7, "h4": 7, "h3": 7, "h2": 8, "h1": 9}
_is_appendix_heading = re.compile(
    r"related|recommend|also|more |comment|repl[yi]|popular|latest|recent|trending|similar|about |"
    r"newsletter|subscribe|share|reviews|next|you m|contents"
).search
_stock_phrases = re.compile(
    r"©|cookie|subscri|newsletter|sign up|sign in|log in|rights reserved|privacy|read more|"
    r"click here|follow us|affiliate|commission|advertis|javascript|getty|photo|facebook|twitter"
).findall
_NO_DIGITS=dict.fromkeys(range(48,58))
_STRUCTURED=HEADINGS|{"li","td","th","pre","dd","dt"}
_TRAILS_OFF = ("...", "…", "...]", "…]")
_has_price = re.compile("[$€£]").search


def measure(outline: Outline) -> tuple[list[int], Signals]:
    """The indexes of the paragraphs outside menus, and a lazy column of each signal for them."""
    everything, headline, before = outline.paragraphs, outline.headline, outline.weight_before
    indexes = [index for index, home in enumerate(outline.homes) if not home.in_menu]
    paragraphs = [everything[index] for index in indexes]
    homes = [outline.homes[index] for index in indexes]
    count, total, core = len(everything), before[-1] + 1, outline.core
    lengths = [0, *accumulate(p.length for p in everything)]
    links = [0, *accumulate(p.linked for p in everything)]
    copies = Counter(p.opening for p in everything)
    first_copy = {p.opening: p for p in reversed(paragraphs)}
    # Paragraphs with the same path form a column: an article's text, or the titles of its cards.
    column_size = Counter(home.path for home in homes)
    column_length: dict[int, int] = defaultdict(int)
    column_weight: dict[int, float] = defaultdict(float)
    for index, home in zip(indexes, homes, strict=True):
        column_length[home.path] += everything[index].length
        column_weight[home.path] += outline.weights[index]
    main_path = max(column_weight, key=column_weight.__getitem__, default=0)
    heaviest = column_weight[main_path] + 1
    column_last = {home.path: i for i, home in zip(indexes, homes)}
    column_first = {home.path: i for i, home in zip(indexes[::-1], homes[::-1])}
    title_depth = outline.homes[headline].titled.depth if headline >= 0 else -1
    signals: Signals = {
        "length": (p.length for p in paragraphs),
        "links": (p.linked / p.length for p in paragraphs),
        "is_prose": (p.is_prose for p in paragraphs),
        "trails_off": (p.ending.endswith(_TRAILS_OFF) for p in paragraphs),
        "pictured": (p.follows_image for p in paragraphs),
        "col_rank": (column_weight[home.path] / heaviest for home in homes),
        "stray": ((1 - column_weight[home.path] / heaviest) * heaviest / total for home in homes),
        "stray_links": (p.linked / p.length * heaviest / total for p in paragraphs),
        "stray_short": (heaviest / total * (not p.is_prose and p.block.name not in _STRUCTURED) for p in paragraphs),
        "col_before": (column_first.get(main_path, 0) - i for i in indexes),
        "col_after": (i - column_last.get(main_path, 0) for i in indexes),
        "capitals": (p.opening.isupper() for p in paragraphs),
        "digits": (len(p.opening[:60]) - len(p.opening[:60].translate(_NO_DIGITS)) for p in paragraphs),
        "inner": (min(home.shares[:11]) for home in homes),
        "kind": (_KINDS.get(p.block.name, 4) for p in paragraphs),
        "styled": ("class" in p.block.attributes for p in paragraphs),
        "copies": (copies[p.opening] for p in paragraphs),
        "is_repeat": (first_copy[p.opening] is not p for p in paragraphs),
        "stock": (len(_stock_phrases(p.opening.lower())) for p in paragraphs),
        "appendix": _under_appendix_heading(outline, indexes),
        "prose": (outline.prose[i] for i in indexes),
        "weight": (outline.weights[i] for i in indexes),
        "damping": (home.damping for home in homes),
        "before": (before[i] / total for i in indexes),
        "after": (1 - before[i + 1] / total for i in indexes),
        "before2": (before[i] - before[i - 2 if i > 2 else 0] for i in indexes),
        "before8": (before[i] - before[i - 8 if i > 8 else 0] for i in indexes),
        "after2": (before[i + 3 if i + 3 < count else -1] - before[i + 1] for i in indexes),
        "after8": (before[i + 9 if i + 9 < count else -1] - before[i + 1] for i in indexes),
        "h1_steps": (i - headline if headline >= 0 else 999 for i in indexes),
        "h1_weight": (before[i] - before[max(headline, 0)] for i in indexes),
        "h1_climb": (title_depth - home.titled.depth for home in homes),
        "core_climb": (core.depth - home.core.depth for home in homes),
        "core_gap": (home.core.share - core.share for home in homes),
        "core_share": (home.core.share for home in homes),
        "core_depth": (home.depth - home.core.depth for home in homes),
        "top_share": (home.top.share for home in homes),
        "col_size": (column_size[home.path] for home in homes),
        "col_share": (column_weight[home.path] / total for home in homes),
        "col_length": (column_length[home.path] / lengths[-1] for home in homes),
        "col_mean": (column_length[home.path] / column_size[home.path] for home in homes),
        "page_weight": repeat(total),
        "page_column": repeat(max(column_weight.values(), default=0) / total),
        "page_links": repeat(links[-1] / lengths[-1]),
        "page_prices": repeat(sum(1 for p in paragraphs if _has_price(p.opening)) / count),
    }
    around = [home if home.end - home.first > 1 else home.outer for home in homes]
    for level in "123":
        signals["share" + level] = (region.share for region in around)
        signals["length" + level] = (lengths[r.end] - lengths[r.first] for r in around)
        signals["links" + level] = (
            (links[r.end] - links[r.first]) / (lengths[r.end] - lengths[r.first]) for r in around
        )
        signals["mean" + level] = (
            (lengths[r.end] - lengths[r.first]) / (r.end - r.first) for r in around
        )
        around = [region.outer for region in around]
    shares = [home.shares for home in homes]
    for place, mark in enumerate(MARKS):
        signals[mark] = map(itemgetter(place), shares)
    prose_by_shares: dict[tuple[float, ...], float] = defaultdict(float)
    for index, each in zip(indexes, shares, strict=True):
        prose_by_shares[each] += outline.prose[index]
    all_prose = sum(outline.prose) + 1
    for mark in ("body", "main", "post", "product", "comment"):
        place = BIT[mark].bit_length() - 1
        marked = sum(prose for each, prose in prose_by_shares.items() if each[place] <= 1)
        signals["page_" + mark] = repeat(marked / all_prose)
    return indexes, signals


def measure_leads(outline: Outline) -> tuple[list[int], Signals]:
    """As `measure`, for the paragraphs that could be the lead."""
    indexes, lazy = measure(outline)
    signals = {name: list(islice(column, len(indexes))) for name, column in lazy.items()}
    chances = content_chances(dict(signals))
    ahead, opens, could_lead = [], [], []
    length, unopened = 0.0, 1.0
    for index, chance in zip(indexes, chances, strict=True):
        p = outline.paragraphs[index]
        fits = p.length >= 36 and p.block.name not in HEADINGS and index != outline.headline
        could_lead.append(fits and length < 3000)
        here = fits * chance**2 * min(p.length / 60, 1) * (1 - 0.7 * p.linked / p.length)
        here *= 1 if p.is_prose and not p.ending.endswith(_TRAILS_OFF) else 0.3
        ahead.append(length)
        opens.append(unopened * here)
        length, unopened = length + chance * p.length, unopened * (1 - here)
    signals |= {"chance": chances, "next": [*chances[1:], 0], "ahead": ahead, "opens": opens}
    chosen: Signals = {name: compress(column, could_lead) for name, column in signals.items()}
    return list(compress(indexes, could_lead)), chosen


def content_chances(signals: Signals) -> list[float]:
    return _model(weights.CONTENT).chances(signals)


def lead_chances(signals: Signals) -> list[float]:
    return _model(weights.LEAD).chances(signals)


def _under_appendix_heading(outline: Outline, indexes: list[int]) -> Iterator[int]:
    """0 under no heading, 1 under any, and 2 under one like "Related stories"."""
    state = end = 0
    for index in indexes:
        paragraph = outline.paragraphs[index]
        if _KINDS.get(paragraph.block.name, 0) >= _KINDS["h6"]:
            state = 1 + bool(
                paragraph.length < 40 and _is_appendix_heading(paragraph.opening.lower())
            )
            section = outline.homes[index].outer
            end = (section.outer if section.end - section.first < 3 else section).end
        yield state if index < end else 0


class Model:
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

    def chances(self, signals: Signals) -> list[float]:
        weights, size = self._weights, len(self._weights)
        answers = [
            map(bits.__getitem__, map(bisect_left, repeat(bounds), signals[signal]))
            for signal, bounds, bits in self._tests
        ]
        return [
            1 / (1 + exp(-sum(map(getitem, weights, places.to_bytes(size, "little"))) / 100))
            for places in map(sum, zip(*answers, strict=False))
        ]


_model = cache(Model)
