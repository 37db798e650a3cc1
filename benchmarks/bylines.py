"""Scores author and date on WCXB's held-out pages, beside trafilatura: python -m benchmarks.bylines

With --tuning it scores the other pages, which are the only ones to study. The row "multilingual"
is for all of that set, and "all" is for WCXB alone.
"""

import re
import sys
from collections import Counter

from benchmarks import corpus
from streamtrunc import preview

# Two values are the same where these are.
KEYS = {"author": lambda name: re.sub(r"\W", "", name.lower()), "published": lambda date: date[:10]}


def ours(html):
    return vars(preview(html, need=KEYS, encoding="utf-8"))


def trafilatura(html):
    from trafilatura import extract_metadata

    found = extract_metadata(html.decode(errors="replace"))
    return {"author": found.author, "published": found.date}


def tally(find, pages):
    """Counts by kind of page, field, whether it has a label, and whether the value agrees."""
    counts, all_labels = Counter(), corpus.wcxb_labels() | corpus.multilingual_labels()
    for page in pages:
        found, labels = find(page.html), all_labels[page.id]
        for field, key in KEYS.items():
            label, value = labels[field] or "", found[field] or ""
            for kind in (page.kind,) if page.kind == "multilingual" else (page.kind, "all"):
                counts[kind, field, bool(label), key(label) == key(value)] += 1
    return counts


def cells(counts, kind):
    for has_label in (True, False):
        for field in KEYS:
            # With a label, count the right ones; with none, those that got a value anyway.
            part = counts[kind, field, has_label, has_label]
            whole = part + counts[kind, field, has_label, not has_label]
            yield f"{part / whole:.2f} ({part} of {whole})" if whole else ""


def main(arguments):
    pages = corpus.labelled_pages(held_out="--tuning" not in arguments)
    pages = [page for page in pages if page.id in corpus.wcxb_labels()]
    pages += [page for page in corpus.labelled_pages() if page.kind == "multilingual"]
    results = {"streamtrunc": tally(ours, pages), "trafilatura": tally(trafilatura, pages)}
    print("| Pages | | Author | Date | Author with no label | Date with no label |")
    print("|---|---|--:|--:|--:|--:|")
    for kind in ("all", *sorted({page.kind for page in pages})):
        for name, counts in results.items():
            print(f"| {kind} | {name} |", " | ".join(cells(counts, kind)), "|")


if __name__ == "__main__":
    main(sys.argv[1:])
