"""Scores main content and leads beside trafilatura, by kind of page: python -m benchmarks.quality"""

import re
from collections import Counter
from statistics import mean


def words(text):
    return re.findall(r"\w+", text.lower())


def runs_of_four(text):
    tokens = re.findall(r"\w+", text)
    return [tuple(tokens[i : i + 4]) for i in range(max(len(tokens) - 3, bool(tokens)))]


def precision_and_recall(page, text):
    units = runs_of_four if page.kind == "news" else words
    found, wanted = Counter(units(text)), Counter(units(page.text))
    shared = (found & wanted).total()
    if not found and not wanted:
        return 1, 1
    return shared / max(found.total(), 1), shared / max(wanted.total(), 1)


def f1(precision, recall):
    return 2 * precision * recall / (precision + recall or 1)


def content_score(pages, texts):
    """Each set of pages is scored as its own benchmark does."""
    pairs = [precision_and_recall(page, texts[page.id]) for page in pages]
    if pages[0].kind == "news":
        return f1(*map(mean, zip(*pairs, strict=True)))
    return mean(f1(*pair) for pair in pairs)


def is_right_lead(lead, article):
    lead, article = (re.sub(r"\W", "", (text or "").lower()) for text in (lead, article[:1200]))
    return len(lead) >= 30 and 0 <= article.find(lead[:50]) < 400


def lead_score(pages, leads):
    return mean(is_right_lead(leads[page.id], page.text) for page in pages)


def by_kind(pages):
    kinds = sorted({page.kind for page in pages} - {"news"})
    groups = {kind: [page for page in pages if page.kind == kind] for kind in [*kinds, "news"]}
    news = groups.pop("news")
    return {**groups, "all of WCXB": [page for page in pages if page.kind != "news"], "news": news}
