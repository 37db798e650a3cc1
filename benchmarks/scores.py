"""How main content and leads are scored. Each set of pages goes by its own benchmark's rule."""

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


def strings_found(page, text):
    """How many of the wanted strings are found, of how many, and how many unwanted ones."""
    text = " ".join(text.split())
    has, lacks = (sum(" ".join(x.split()) in text for x in each) for each in (page.has, page.lacks))
    return has, len(page.has), lacks


def f1(precision, recall):
    return 2 * precision * recall / (precision + recall or 1)


def content_score(pages, texts):
    if pages[0].has:
        hits, wanted, false_hits = map(
            sum, zip(*(strings_found(p, texts[p.id]) for p in pages), strict=True)
        )
        return f1(hits / max(hits + false_hits, 1), hits / wanted)
    pairs = [precision_and_recall(page, texts[page.id]) for page in pages]
    if pages[0].kind == "news":
        return f1(*map(mean, zip(*pairs, strict=True)))
    return mean(f1(*pair) for pair in pairs)


def count_losses(pages, texts):
    """How many pages lack over a fifth of their label."""
    return sum(precision_and_recall(page, texts[page.id])[1] < 0.8 for page in pages)


def is_right_lead(lead, article):
    lead, article = (re.sub(r"\W", "", (text or "").lower()) for text in (lead, article[:1200]))
    return len(lead) >= 30 and 0 <= article.find(lead[:50]) < 400


def lead_score(pages, leads):
    return mean(is_right_lead(leads[page.id], page.text) for page in pages)
