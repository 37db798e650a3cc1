"""Measures what tells a paragraph of the main content from the others."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable

from .._base.patterns import lazy_pattern
from .outline import MEASURED, UNMARKED, Outline, Region

Signals = dict[str, Iterable[float]]
# A group has the things that were measured, the one that each paragraph goes by, and their signals.
Group = tuple[Iterable[Hashable], Iterable[Hashable], Signals]

# The kinds are in order, from the most like running text to the most like a title.
_KINDS = {"p": 0, "pre": 1, "li": 2, "dd": 2, "dt": 2, "td": 3, "th": 3, "div": 5, "button": 6}
_KINDS |= {"h6": 7, "h5": 7, "h4": 7, "h3": 7, "h2": 8, "h1": 9}
_OTHER_KIND = 4
_has_date = re.compile(r"\d(?:\d?\W{1,2}(?:\w+\W{1,2})?20\d\d|\d{3}-\d\d-|:\d\d)").search
_long_words = lazy_pattern(r"\w{5,}").findall
_MAY_BE_SHORT = _KINDS.keys() - {"p", "div", "button"}


def measure(outline: Outline) -> list[Group]:
    """Return the signals of the paragraphs outside menus. What many share is measured once."""
    # This is near 1 on an article, where whatever is unlike its paragraphs is likely to be a stray.
    focus = max(outline.columns.values(), default=0) / (outline.weight_before[-1] + 1)
    marks, page_marks = _measure_marks(outline)
    surroundings, solo = _measure_surroundings(outline)
    page = _measure_page(outline) | page_marks | {"focus": [focus], "solo": [solo]}
    return [
        ([0], [0] * len(outline.outside_menus), page),
        marks,
        _measure_columns(outline, focus),
        surroundings,
        _measure_paragraphs(outline, focus),
    ]


def _measure_page(outline: Outline) -> Signals:
    paragraphs, length = outline.paragraphs, outline.length_before[-1]
    text = "".join([paragraph.opening for paragraph in paragraphs])
    names = [paragraph.block.name for paragraph in paragraphs]
    box, headline = outline.around(outline.opening), outline.headline
    byline = paragraphs[max(headline - 3, 0) : headline + 8] if headline >= 0 else []
    prose = outline.prose_before[box.end] - outline.prose_before[box.first]
    return {
        "h1_length": [paragraphs[headline].length if headline >= 0 else 0],
        "h1_dated": [any(each.length < 100 and _has_date(each.opening) for each in byline)],
        "open_weight": [prose],
        "open_prose": [prose / outline.length_of(box)],
        "open_size": [box.end - box.first],
        "page_size": [len(outline.outside_menus)],
        "page_weight": [outline.weight_before[-1]],
        "page_prose": [outline.prose_before[-1] / length],
        "page_links": [outline.linked_before[-1] / length],
        "page_code": [outline.code_share],
        "page_terms": [sum(map(names.count, ("pre", "dt"))) / len(paragraphs)],
        "page_prices": [sum(map(text.count, "$€£")) / len(paragraphs)],
        "page_headings": [sum(map(names.count, ("h1", "h2", "h3", "h4"))) / len(paragraphs)],
    }


def _measure_marks(outline: Outline) -> tuple[Group, Signals]:
    """Measure the marks around each paragraph, and the share of all prose under a few of them."""
    numbers: dict[tuple[float, ...], int] = {}  # A tuple is slow to hash, so each gets a number.
    homes = [outline.homes[index] for index in outline.outside_menus]
    keys = [numbers.setdefault(home.shares, len(numbers)) for home in homes]
    prose = [0.0] * len(numbers)
    for index, key in zip(outline.outside_menus, keys, strict=True):
        prose[key] += outline.paragraphs[index].prose
    signals: Signals = dict(zip(MEASURED, zip(*numbers, strict=True), strict=False))
    of_page: Signals = {}
    for mark in ("body", "main", "product"):
        place = MEASURED.index(mark)
        marked = [prose[key] for shares, key in numbers.items() if shares[place] != UNMARKED]
        of_page["page_" + mark] = [sum(marked, 0.0) / (outline.prose_before[-1] + 1)]
    return (numbers.values(), keys, signals), of_page


def _measure_columns(outline: Outline, focus: float) -> Group:
    """A column is the paragraphs that have the same styles around them, from the body down."""
    indexes, before = outline.outside_menus, outline.length_before
    paths = [outline.homes[index].path for index in indexes]
    sizes = Counter(paths)
    lengths = dict.fromkeys(sizes, 0)
    for index, path in zip(indexes, paths, strict=True):
        lengths[path] += outline.paragraphs[index].length
    first = dict(zip(paths[::-1], indexes[::-1], strict=True))
    last = dict(zip(paths, indexes, strict=True))
    total, all_text = outline.weight_before[-1] + 1, before[-1]
    shares = [outline.columns[path] / total for path in sizes]
    signals: Signals = {
        "kind": [_KINDS.get(outline.homes[last[path]].node.name, _OTHER_KIND) for path in sizes],
        "col_size": sizes.values(),
        "col_share": shares,
        "col_length": [length / all_text for length in lengths.values()],
        "col_mean": [lengths[path] / size for path, size in sizes.items()],
        "col_span": [(before[last[path] + 1] - before[first[path]]) / all_text for path in sizes],
        "stray": [focus - share for share in shares],
        "col_opens": [path == outline.homes[outline.opening].path for path in sizes],
    }
    return sizes, paths, signals


def _measure_surroundings(outline: Outline) -> tuple[Group, float]:
    """Measure the nearest element around each paragraph that holds another paragraph too.

    Also return the greatest share of the weight that the paragraphs of one such element have.
    """
    homes = [outline.homes[index] for index in outline.outside_menus]
    keys = [home if home.end - home.first > 1 else home.outer for home in homes]
    total, core, headline = outline.weight_before[-1] + 1, outline.core, outline.headline
    shares = dict.fromkeys(keys, 0.0)
    for index, region in zip(outline.outside_menus, keys, strict=True):
        shares[region] += outline.weights[index] / total
    title_depth = outline.homes[headline].titled.depth if headline >= 0 else -1
    length, linked, prose = outline.length_before, outline.linked_before, outline.prose_before
    spans = [(each.first, each.end, length[each.end] - length[each.first]) for each in shares]
    around = [outline.around(outline.opening)]  # These ever larger regions hold the opening.
    while around[-1].depth:
        around.append(around[-1].outer)
    firsts, ends = [-each.first for each in around], [each.end for each in around]
    signals: Signals = {
        "siblings": shares.values(),
        "near_share": [region.share for region in shares],
        "near_links": [(linked[end] - linked[first]) / size for first, end, size in spans],
        "near_prose": [(prose[end] - prose[first]) / size for first, end, size in spans],
        "near_depth": [region.depth for region in shares],
        "far_share": [region.outer.share for region in shares],
        "h1_climb": [title_depth - region.titled.depth for region in shares],
        "core_climb": [core.depth - region.core.depth for region in shares],
        "open_climb": [
            max(bisect_left(firsts, -region.first), bisect_left(ends, region.end))
            for region in shares
        ],
        "near_length": [size for _, _, size in spans],
        "near_title": _shares_of_title(outline, shares),
        "core_gap": [region.core.share - core.share for region in shares],
    }
    return (shares, keys, signals), max(shares.values(), default=0)


def _shares_of_title(outline: Outline, regions: Iterable[Region]) -> list[float]:
    """Return how many of the headline's longer words the start of each region repeats."""
    paragraphs, headline = outline.paragraphs, outline.headline
    title = paragraphs[headline].opening if headline >= 0 else outline.title
    words = [*dict.fromkeys(_long_words(title.lower()))][:8]
    starts = (paragraphs[each.first : min(each.end, each.first + 4)] for each in regions)
    texts = [" ".join([each.opening for each in start]).lower() for start in starts]
    return [sum(map(text.__contains__, words)) / (len(words) + 1) for text in texts]


def _measure_paragraphs(outline: Outline, focus: float) -> Group:
    indexes, before, headline = outline.outside_menus, outline.weight_before, outline.headline
    paragraphs = [outline.paragraphs[index] for index in indexes]
    texts = [paragraph.opening for paragraph in paragraphs]
    total, before_headline = before[-1] + 1, before[headline] if headline >= 0 else -1e5
    copies, linked, opening = Counter(texts), outline.linked_before, outline.opening
    box = outline.around(outline.opening)
    padded = before + before[-1:] * 3
    signals: Signals = {
        "copies": [copies[text] for text in texts],
        "weight": [outline.weights[index] for index in indexes],
        "before": [before[index] / total for index in indexes],
        "next_three": [padded[index + 4] - before[index + 1] for index in indexes],
        "h1_weight": [before[index] - before_headline for index in indexes],
        "h1_distance": [index - headline if headline >= 0 else -999 for index in indexes],
        "open_links": [linked[index] - linked[opening] for index in indexes],
        "open_gap": [index - box.end if index >= opening else -999 for index in indexes],
        "stray_link": [focus * paragraph.linked / paragraph.length for paragraph in paragraphs],
        "stray_label": [
            0 if paragraph.is_prose or paragraph.block.name in _MAY_BE_SHORT else focus
            for paragraph in paragraphs
        ],
    }
    return indexes, indexes, signals
