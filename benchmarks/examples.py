"""Turns a labelled page into the examples that the weights are fitted on."""

from collections import Counter, defaultdict
from contextlib import suppress
from itertools import accumulate

import numpy as np

from benchmarks.quality import words
from streamtrunc._article.main_content import MainContentFinder
from streamtrunc._article.outline import Outline
from streamtrunc._article.signals import measure
from streamtrunc._base.errors import Stop
from streamtrunc._base.limits import DEFAULT_LIMITS
from streamtrunc._engine.reader import Pass
from streamtrunc._input.document import Document

NEWS_WEIGHT = 2  # There are few such pages, and their labels are the most exact.
VARIANT_WEIGHT = 0.2
MOST_IMPORTANCE = 1.2  # A page with much furniture must not count as several.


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


def with_loose_words(outline, shares, label):
    """Give a paragraph that matched no run some credit for the label's unmatched words in it."""
    texts = [words(paragraph.opening) for paragraph in outline.paragraphs]
    spare, unmatched = Counter(words(label)), Counter()
    for index, (text, share) in enumerate(zip(texts, shares, strict=True)):
        if share > 0.5:
            spare.subtract(text)
        elif not outline.homes[index].in_menu:
            unmatched.update(text)
    # Only the opening of a long paragraph is known, so the rest of it is not spare.
    missing = len("".join(label.split())) - sum(
        paragraph.length
        for paragraph, share in zip(outline.paragraphs, shares, strict=True)
        if share > 0.5
    )
    scale = np.clip(
        missing / (1 + sum(len(word) * count for word, count in (+spare).items())), 0, 1
    )
    worth = {word: min(1, scale * max(spare[word], 0) / count) for word, count in unmatched.items()}
    return [
        share if share > 0.5 else max(share, sum(worth.get(w, 0) for w in text) / (len(text) or 1))
        for text, share in zip(texts, shares, strict=True)
    ]


def example(outline, shares, label_length, weight):
    """Signals, answers and importance. A paragraph matters as it would to its page's score."""
    columns = {}
    for distinct, keys, signals in measure(outline):
        places = {key: place for place, key in enumerate(distinct)}
        rows = [places[key] for key in keys]
        columns |= {name: np.fromiter(column, float)[rows] for name, column in signals.items()}
    lengths = np.array([outline.paragraphs[index].length for index in outline.outside_menus])
    importance = np.minimum((lengths + 5) / max(label_length, 1800), 0.05)
    importance *= MOST_IMPORTANCE / max(importance.sum(), MOST_IMPORTANCE)
    return columns, np.array(shares)[outline.outside_menus], importance * weight


def first_of(amounts, total):
    """The indexes up to where the amounts reach a total."""
    return {i for i, before in enumerate(accumulate([0, *amounts[:-1]])) if before < total}


def examples(page, outline):
    """The page, and two variants of it that teach what the corpus has too little of."""
    paragraphs, weight = outline.paragraphs, NEWS_WEIGHT if page.kind == "news" else 1
    shares = shares_in_label(paragraphs, page.text)
    answers = shares if page.kind == "news" else with_loose_words(outline, shares, page.text)
    if outline.outside_menus:
        yield example(outline, answers, len(page.text), weight)
    content = [p.length * share for p, share in zip(paragraphs, shares, strict=True)]
    variants = [first_of([p.prose for p in paragraphs], 1500)]  # The lead is chosen from this.
    if page.kind in ("article", "news", "documentation"):  # A brief story in the same layout.
        variants.append(first_of(content, 900) | {i for i, s in enumerate(shares) if s < 0.5})
    for kept in map(sorted, variants):
        if len(kept) < len(paragraphs):
            variant = Outline([paragraphs[i] for i in kept], outline.title)
            length = 1.2 * sum(content[i] for i in kept)
            if variant.outside_menus:
                yield example(variant, [shares[i] for i in kept], length, weight * VARIANT_WEIGHT)
