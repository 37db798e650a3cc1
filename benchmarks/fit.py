"""Fits the weights for the main content and the lead: python -m benchmarks.fit

It needs numpy, never reads the held-out pages, and rewrites streamtrunc/_article/weights.py.
Run it after any change to the paragraphs, the outline or the signals.
"""

from collections import Counter, defaultdict
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

import numpy as np

from benchmarks import corpus
from benchmarks.quality import words
from streamtrunc._article import weights
from streamtrunc._article.main_content import MainContentFinder
from streamtrunc._article.outline import Outline
from streamtrunc._article.signals import measure
from streamtrunc._base.errors import Stop
from streamtrunc._base.limits import DEFAULT_LIMITS
from streamtrunc._engine.reader import Pass
from streamtrunc._input.document import Document

TESTS_PER_LINE = 4
BOUNDS_PER_SIGNAL = 16
SETTINGS = {"lines": 70, "rate": 0.3, "caution": 20, "tried": 0.25}
NEWS_WEIGHT = 2  # There are few such pages, and their labels are the most exact.
VARIANT_WEIGHT = 0.2
HEADER = '''"""Written by `python -m benchmarks.fit`. `signals` says how to read it.

Fitted on pages of WCXB 1.0 (Murrough Foley, CC BY 4.0) and Zyte's article extraction benchmark.
"""
# ruff: noqa: E501
'''


def outline_of(page):
    document = Document(DEFAULT_LIMITS)
    finder = MainContentFinder(document)
    reading = Pass(finder, document)
    with suppress(Stop):
        reading.feed(page.html.decode("utf-8-sig", "replace"))
        reading.close()
    return finder.outline()


def matched_words(found, wanted):
    """The places in each list that lie in shared runs of three or more. Long runs choose first."""
    starts = defaultdict(list)
    for j in range(len(wanted) - 2):
        starts[tuple(wanted[j : j + 3])].append(j)
    runs = []
    for i in range(len(found) - 2):
        for j in starts.get(tuple(found[i : i + 3]), [])[:60]:
            if not (i and j and found[i - 1] == wanted[j - 1]):
                n = 3
                while i + n < len(found) and j + n < len(wanted) and found[i + n] == wanted[j + n]:
                    n += 1
                runs.append((-n, i, j))
    ours, its = set(), set()
    for n, i, j in sorted(runs):
        for step in range(-n):
            if i + step not in ours and j + step not in its:
                ours.add(i + step)
                its.add(j + step)
    return ours, its


def shares_in_label(paragraphs, label):
    """How much of each paragraph is main content, going by its opening."""
    texts, wanted = [words(p.opening) for p in paragraphs], words(label)
    ours, its = matched_words([word for text in texts for word in text], wanted)
    shares, start = [], 0
    for text in texts:
        shares.append(sum(i in ours for i in range(start, start + len(text))) / max(len(text), 1))
        start += len(text)
    # A paragraph too short for a run counts if it lies among the content, and the label has it.
    spare = Counter(word for j, word in enumerate(wanted) if j not in its)
    lines = {tuple(words(line)) for line in label.splitlines()}
    sure = [i for i, share in enumerate(shares) if share > 0.5 and len(texts[i]) > 5]
    for i in range(max(sure[0] - 3, 0), min(sure[-1] + 4, len(texts))) if sure else ():
        text, follows = texts[i], shares[i - 1] > 0.5
        is_short_miss = len(text) < 3 and shares[i] < 1
        if (
            is_short_miss
            and (follows or (text and tuple(text) in lines))
            and Counter(text) <= spare
        ):
            shares[i] = 1
            spare -= Counter(text)
    return shares


def example(outline, shares, label_length, weight):
    """Signals, answers and importance. A paragraph matters as it would to its page's score."""
    columns = {}
    for distinct, keys, signals in measure(outline):
        places = {key: place for place, key in enumerate(distinct)}
        rows = [places[key] for key in keys]
        columns |= {name: np.fromiter(column, float)[rows] for name, column in signals.items()}
    importance = np.minimum((columns["length"] + 5) / max(label_length, 1800), 0.05)
    return columns, np.array(shares)[outline.outside_menus], importance * weight


def first_of(amounts, total):
    """The indexes up to where the amounts reach a total."""
    return {i for i, before in enumerate(accumulate([0, *amounts[:-1]])) if before < total}


def examples(page, outline):
    """The page, and two variants of it that teach what the corpus has too little of."""
    paragraphs, weight = outline.paragraphs, NEWS_WEIGHT if page.kind == "news" else 1
    shares = shares_in_label(paragraphs, page.text)
    yield example(outline, shares, len(page.text), weight)
    content = [p.length * share for p, share in zip(paragraphs, shares, strict=True)]
    variants = [first_of(outline.prose, 1500)]  # Its beginning, from which the lead is chosen.
    if page.kind in ("article", "news", "documentation"):  # A brief story in the same layout.
        variants.append(first_of(content, 900) | {i for i, s in enumerate(shares) if s < 0.5})
    for kept in map(sorted, variants):
        if len(kept) < len(paragraphs):
            variant = Outline([paragraphs[i] for i in kept], outline.title)
            length = 1.2 * sum(content[i] for i in kept)
            yield example(variant, [shares[i] for i in kept], length, weight * VARIANT_WEIGHT)


def bounds_of(column):
    values = np.unique(column)
    if len(values) > BOUNDS_PER_SIGNAL:
        inner = column[(column > values[0]) & (column < values[-1])]
        values = [values[0], *np.quantile(inner, np.linspace(0, 1, BOUNDS_PER_SIGNAL)[1:])]
    return np.unique([float(f"{value:.2g}") for value in values])


def boost(columns, answers, importance, lines, rate, caution, tried, seed=0):
    """Gradient boosting of log-odds. Each test is the best of a random share of the signals."""
    random, names, width = np.random.default_rng(seed), list(columns), BOUNDS_PER_SIGNAL + 1
    bounds = {name: bounds_of(column) for name, column in columns.items()}
    ranks = {name: np.searchsorted(bounds[name], column) for name, column in columns.items()}
    importance = importance / importance.mean()
    odds = np.zeros(len(answers))
    for _ in range(lines):
        chances = 1 / (1 + np.exp(-odds))
        slopes = importance * (answers - chances), importance * chances * (1 - chances)
        places, tests = np.zeros(len(answers), int), []
        for bit in range(TESTS_PER_LINE):
            options = []
            for name in random.choice(names, int(len(names) * tried), replace=False):
                cells = places * width + ranks[name]
                g, h = (
                    np.bincount(cells, s, width << bit).reshape(-1, width).cumsum(1) for s in slopes
                )
                gains = g**2 / (h + caution) + (g[:, -1:] - g) ** 2 / (h[:, -1:] - h + caution)
                gains = gains.sum(0)[: len(bounds[name])]
                options.append((gains.max(), name, gains.argmax()))
            _, name, rank = max(options)
            tests.append(f"{name}>{bounds[name][rank]:g}".replace(">0.", ">."))
            places |= (ranks[name] > rank) << bit
        g, h = (np.bincount(places, s, 1 << TESTS_PER_LINE) for s in slopes)
        steps = np.round(100 * rate * g / (h + caution)).astype(int)
        odds += steps[places] / 100
        yield f"{' '.join(tests)}: {' '.join(map(str, steps))}\n"


def fit(examples, settings):
    signals, answers, importance = zip(*examples, strict=True)
    columns = {name: np.concatenate([each[name] for each in signals]) for name in signals[0]}
    return "".join(boost(columns, np.concatenate(answers), np.concatenate(importance), **settings))


def main():
    pages = corpus.labelled_pages(held_out=False)
    outlines = [(page, outline) for page in pages if (outline := outline_of(page))]
    table = fit([each for pair in outlines for each in examples(*pair)], SETTINGS)
    source = f'{HEADER}\nCONTENT = """\n{table}"""\n'
    Path(weights.__file__).write_text(source, "utf-8")


if __name__ == "__main__":
    main()
