"""Measures each paragraph, and turns the measures into a chance by a table of weights."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import cache
from itertools import accumulate
from math import exp
from operator import getitem, itemgetter

from . import weights
from .marks import BIT, CLUTTER, FURNITURE, MARKS
from .outline import Outline, Region
from .paragraphs import Paragraph

Signals = dict[str, Iterable[float]]
# The things that were measured, which of them each paragraph goes by, and their signals.
Group = tuple[Iterable[Hashable], Iterable[Hashable], Signals]

# In order from the most like running text to the most like a title.
_KINDS = {"p": 0, "pre": 1, "li": 2, "dd": 2, "dt": 2, "td": 3, "th": 3, "div": 5, "button": 6}
_KINDS |= {"h6": 7, "h5": 7, "h4": 7, "h3": 7, "h2": 8, "h1": 9}
_MAY_BE_SHORT = _KINDS.keys() - {"p", "div", "button"}


def measure(outline: Outline) -> list[Group]:
    """The signals of the paragraphs outside menus. Those that many share are measured once."""
    everything, indexes, headline = outline.paragraphs, outline.outside_menus, outline.headline
    paragraphs = [everything[index] for index in indexes]
    homes = [outline.homes[index] for index in indexes]
    before, core, columns = outline.weight_before, outline.core, outline.columns
    total, all_prose = before[-1] + 1, sum(outline.prose) + 1
    lengths = [0, *accumulate(paragraph.length for paragraph in everything)]
    links = [0, *accumulate(paragraph.linked for paragraph in everything)]
    paths, shares = [home.path for home in homes], [home.shares for home in homes]
    texts = [paragraph.opening for paragraph in paragraphs]
    first_path = dict(zip(texts[::-1], paths[::-1], strict=True))
    # A paragraph's surroundings: the nearest element that holds another paragraph too.
    near = [home if home.end - home.first > 1 else home.outer for home in homes]
    sizes, nears = Counter(paths), dict.fromkeys(near, 0.0)
    column_length = dict.fromkeys(sizes, 0)
    prose = dict.fromkeys(shares, 0.0)
    for index, path, each, region in zip(indexes, paths, shares, near, strict=True):
        nears[region] += outline.weights[index]
        column_length[path] += everything[index].length
        prose[each] += outline.prose[index]
    # Near 1 on an article, where whatever is unlike its paragraphs is likely to be a stray.
    focus = max(columns.values(), default=0) / total
    title_depth = outline.homes[headline].titled.depth if headline >= 0 else -1
    before_headline = before[headline] if headline >= 0 else -1e5
    openings = "".join(first_path)

    def share_linked(region: Region) -> float:
        first, end = region.first, region.end
        return (links[end] - links[first]) / (lengths[end] - lengths[first])

    of_page: Signals = {
        "focus": [focus],
        "solo": [max(nears.values(), default=0) / total],
        "page_weight": [total],
        "page_links": [links[-1] / lengths[-1]],
        "page_prices": [sum(map(openings.count, "$€£")) / len(everything)],
    }
    of_marks: Signals = {"furniture": (min(each[: FURNITURE.bit_length()]) for each in prose)}
    for place, mark in enumerate(MARKS):
        of_marks[mark] = map(itemgetter(place), prose)
        if mark in ("body", "main", "product"):
            marked = (length for each, length in prose.items() if each[place] < 2)
            of_page["page_" + mark] = [sum(marked) / all_prose]
    of_column: Signals = {
        "col_size": sizes.values(),
        "col_share": (columns[path] / total for path in sizes),
        "col_length": (column_length[path] / lengths[-1] for path in sizes),
        "col_mean": (column_length[path] / size for path, size in sizes.items()),
        "stray": (focus - columns[path] / total for path in sizes),
    }
    of_surroundings: Signals = {
        "near_share": (region.share for region in nears),
        "siblings": (weight / total for weight in nears.values()),
        "near_links": map(share_linked, nears),
        "far_share": (region.outer.share for region in nears),
        "h1_climb": (title_depth - region.titled.depth for region in nears),
        "core_climb": (core.depth - region.core.depth for region in nears),
        "core_gap": (region.core.share - core.share for region in nears),
    }
    own: Signals = {
        "length": (paragraph.length for paragraph in paragraphs),
        "kind": (_KINDS.get(paragraph.block.name, 4) for paragraph in paragraphs),
        "repeat": (first_path[text] != path for text, path in zip(texts, paths, strict=True)),
        "weight": (outline.weights[index] for index in indexes),
        "damping": (home.damping for home in homes),
        "before": (before[index] / total for index in indexes),
        "h1_weight": (before[index] - before_headline for index in indexes),
        "stray_link": (focus * paragraph.linked / paragraph.length for paragraph in paragraphs),
        "stray_label": (focus * _is_label(paragraph) for paragraph in paragraphs),
    }
    return [
        ([0], [0] * len(indexes), of_page),
        (prose, shares, of_marks),
        (sizes, paths, of_column),
        (nears, near, of_surroundings),
        (indexes, indexes, own),
    ]


def _is_label(paragraph: Paragraph) -> bool:
    return not (paragraph.is_prose or paragraph.block.name in _MAY_BE_SHORT)


def content_chances(outline: Outline) -> list[float]:
    """For each paragraph, the chance that it is main content."""
    chances = [0.0] * len(outline.paragraphs)
    if outline.is_plain:  # All is content but furniture, and links outside running text.
        for index in outline.outside_menus:
            paragraph, marks = outline.paragraphs[index], outline.homes[index].marks
            is_link = 2 * paragraph.linked > paragraph.length
            is_menu = is_link and (marks & BIT["header"] or paragraph.block.name == "div")
            chances[index] = 0.01 if marks & CLUTTER or is_menu else 1
        return chances
    # The weights come from real pages, few of which are small. There, furniture is as it is named.
    is_small = len(chances) < 40
    modelled = _model(weights.CONTENT).chances(measure(outline))
    for index, chance in zip(outline.outside_menus, modelled, strict=True):
        chances[index] = chance * outline.homes[index].damping if is_small else chance
    return chances


class _Model:
    """A sum of small tables, one to a line: `a>1 b>2: w w w w`.

    The answers to a line's tests are the binary digits, lowest first, of the place of its weight.
    Weights are in hundredths of log-odds. All the tests on a signal are answered by one search,
    which gives an integer with a byte for each two lines.
    """

    def __init__(self, table: str) -> None:
        rows = []
        tests: dict[str, dict[float, int]] = defaultdict(lambda: defaultdict(int))
        for number, line in enumerate(table.strip().splitlines()):
            questions, _, weights = line.partition(":")
            rows.append(list(map(int, weights.split())))
            for bit, question in enumerate(questions.split()):
                signal, _, bound = question.partition(">")
                tests[signal][float(bound)] |= 1 << 4 * number + bit
        self._weights = [
            [low + high for high in second for low in first]
            for first, second in zip(rows[::2], rows[1::2], strict=True)
        ]
        self._tests = {
            signal: (sorted(bits), [0, *accumulate(bits[bound] for bound in sorted(bits))])
            for signal, bits in tests.items()
        }

    def chances(self, groups: list[Group]) -> list[float]:
        answers = []
        for distinct, keys, signals in groups:
            columns = []
            for signal, column in signals.items():
                bounds, bits = self._tests.get(signal, ([], [0]))
                columns.append([bits[bisect_left(bounds, value)] for value in column])
            of_key = dict(zip(distinct, map(sum, zip(*columns, strict=True)), strict=True))
            answers.append(map(of_key.__getitem__, keys))
        weights, size = self._weights, len(self._weights)
        return [
            1 / (1 + exp(-sum(map(getitem, weights, places.to_bytes(size, "little"))) / 100))
            for places in map(sum, zip(*answers, strict=True))
        ]


_model = cache(_Model)
