"""Turns the signals of paragraphs into chances, by a table of weights."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from math import exp

from .._cues.marks import BIT, CLUTTER
from . import weights
from .outline import Outline
from .signals import Group, measure

LARGEST_WEIGHT = 63  # So the sum of two weights fits in a byte.


def content_chances(outline: Outline) -> list[float]:
    """Return, for each paragraph, the chance that it is main content."""
    chances = [0.0] * len(outline.paragraphs)
    if outline.is_plain:  # All is content but furniture, and links outside running text.
        for index in outline.outside_menus:
            paragraph, marks = outline.paragraphs[index], outline.homes[index].marks
            is_link = 2 * paragraph.linked > paragraph.length
            is_menu = is_link and (marks & BIT["header"] or paragraph.block.name == "div")
            chances[index] = 0.01 if marks & CLUTTER or is_menu else 1
        return chances
    if not outline.outside_menus:
        return chances
    # The model has seen few small pages, so on those the names of furniture are trusted too.
    is_small = outline.is_small
    modelled = _model(weights.CONTENT).chances(measure(outline))
    for index, chance in zip(outline.outside_menus, modelled, strict=True):
        home = outline.homes[index]
        is_button = is_small and home.marks & BIT["form"] and home.node.name == "button"
        chances[index] = chance * (0.1 if is_button else home.damping) if is_small else chance
    return chances


def with_odds(chance: float, factor: float) -> float:
    """Return the chance whose odds are so many times greater."""
    return chance * factor / (1 - chance * (1 - factor))


class _Model:
    """A sum of small tables, one to a line: `a>1 b>2 c>3 d>4: w w w ...`.

    The answers to a line's four tests are the binary digits, lowest first, of the place of its
    weight. Weights are in hundredths of log-odds.

    For speed, all the tests on a signal are answered by one search, which gives an integer with a
    byte for each two lines. `bytes.translate` then looks up a byte's weight for all paragraphs.
    """

    def __init__(self, table: str) -> None:
        rows = []
        tests: dict[str, dict[float, int]] = defaultdict(lambda: defaultdict(int))
        for number, line in enumerate(table.strip().splitlines()):
            questions, _, weights = line.partition(":")
            rows.append([int(weight) + LARGEST_WEIGHT for weight in weights.split()])
            for bit, question in enumerate(questions.split()):
                signal, _, bound = question.partition(">")
                tests[signal][float(bound)] |= 1 << 4 * number + bit
        self._weights = [
            bytes([low + high for high in second for low in first])
            for first, second in zip(rows[::2], rows[1::2], strict=True)
        ]
        self._tests = {
            signal: (sorted(bits), [0, *accumulate(bits[bound] for bound in sorted(bits))])
            for signal, bits in tests.items()
        }

    def chances(self, groups: list[Group]) -> list[float]:
        answers: list[Iterable[int]] = []
        for distinct, keys, signals in groups:
            columns = []
            for signal, column in signals.items():
                bounds, bits = self._tests.get(signal) or ([], [0])
                columns.append([bits[bisect_left(bounds, value)] for value in column])
            sums = map(sum, zip(*columns, strict=True))
            if distinct is not keys:
                sums = map(dict(zip(distinct, sums, strict=True)).__getitem__, keys)
            answers.append(sums)
        size = len(self._weights)
        rows = [each.to_bytes(size, "little") for each in map(sum, zip(*answers, strict=True))]
        places, count = b"".join(rows), len(rows)
        weights = b"".join(
            [places[n::size].translate(each) for n, each in enumerate(self._weights)]
        )
        zero = 2 * size * LARGEST_WEIGHT
        return [1 / (1 + exp((zero - sum(weights[n::count])) / 100)) for n in range(count)]


_model = cache(_Model)
