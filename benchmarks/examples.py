"""Turns a labelled page into the examples that the weights are fitted on."""

from collections import Counter
from itertools import accumulate

import numpy as np

from benchmarks.alignment import read, shares_in_label
from benchmarks.scores import words
from streamtrunc._article.outline import Outline
from streamtrunc._article.signals import measure

# News pages are few, and their labels are the most exact.
WEIGHTS = {"manual": 0.6, "framed": 0.5, "news": 2, "shortened": 0.8, "article": 1}
OTHER_WEIGHT = 1.2  # Listings, products and the like are few, and stories would drown them.
VARIANT_WEIGHT = 0.2
STRING_IMPORTANCE = 0.04  # That of a paragraph with one of a multilingual page's strings.
MOST_IMPORTANCE = 1.2  # A page with much furniture must not count as several.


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


def signals_of(outline):
    columns = {}
    for distinct, keys, signals in measure(outline):
        places = {key: place for place, key in enumerate(distinct)}
        rows = [places[key] for key in keys]
        columns |= {name: np.fromiter(column, float)[rows] for name, column in signals.items()}
    return columns


def example(outline, shares, label_length, weight):
    """Signals, answers and importance. A paragraph matters as it would to its page's score."""
    lengths = np.array([outline.paragraphs[index].length for index in outline.outside_menus])
    importance = np.minimum((lengths + 5) / max(label_length, 1800), 0.05)
    importance *= MOST_IMPORTANCE / max(importance.sum(), MOST_IMPORTANCE)
    return signals_of(outline), np.array(shares)[outline.outside_menus], importance * weight


def example_by_strings(page, outline, texts):
    """Only a few paragraphs are known. Those in the same columns are likely to be like them."""
    indexes = outline.outside_menus
    lines = [texts[outline.paragraphs[index]] for index in indexes]
    has, lacks = (
        np.array([any(" ".join(each.split()) in line for each in strings) for line in lines])
        for strings in (page.has, page.lacks)
    )
    has, lacks = has & ~lacks, lacks & ~has
    paths = np.array([outline.homes[index].path for index in indexes])
    is_like, is_unlike = np.isin(paths, paths[has]), np.isin(paths, paths[lacks])
    answers = has | (is_like & ~is_unlike)
    lengths = np.array([outline.paragraphs[index].length for index in indexes]) + 5.0
    importance = STRING_IMPORTANCE * (has | lacks)
    for alike in (is_like & ~is_unlike, is_unlike & ~is_like):
        importance += alike * lengths * 3 * STRING_IMPORTANCE / max(lengths[alike].sum(), 900)
    known = importance > 0
    signals = {name: column[known] for name, column in signals_of(outline).items()}
    return signals, answers[known].astype(float), importance[known]


def first_of(amounts, total):
    """The indexes up to where the amounts reach a total."""
    return {i for i, before in enumerate(accumulate([0, *amounts[:-1]])) if before < total}


def shares_in_span(page, paragraphs):
    start, end = page.span
    return [float(start <= each.block.start < end) for each in paragraphs]


def examples(page):
    """The page, and as much of it as a lead is chosen from."""
    outline, texts = read(page)
    if not (outline and outline.outside_menus):
        return []
    if page.has:
        return [example_by_strings(page, outline, texts)]
    paragraphs, weight = outline.paragraphs, WEIGHTS.get(page.kind, OTHER_WEIGHT)
    shares = (
        shares_in_span(page, paragraphs) if page.span else shares_in_label(paragraphs, page.text)
    )
    is_exact = page.kind in ("news", "shortened") or page.span
    answers = shares if is_exact else with_loose_words(outline, shares, page.text)
    found = [example(outline, answers, len(page.text), weight)]
    kept = sorted(first_of([p.prose for p in paragraphs], 1500))
    opening = Outline([paragraphs[i] for i in kept], outline.title)
    if (
        len(kept) < len(paragraphs)
        and opening.outside_menus
        and page.kind not in ("shortened", "framed")
    ):
        length = 1.2 * sum(paragraphs[i].length * shares[i] for i in kept)
        found.append(example(opening, shares[: len(kept)], length, weight * VARIANT_WEIGHT))
    return found
