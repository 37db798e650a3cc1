"""Scores the lead finder on the corpus, beside trafilatura: python -m benchmarks.lead"""

import re
import sys

from benchmarks import corpus
from streamtrunc import PreviewParser, preview


def is_right(lead, article_start):
    lead, article = (re.sub(r"\W", "", (text or "").lower()) for text in (lead, article_start))
    return len(lead) >= 30 and 0 <= article.find(lead[:50]) < 400


def our_lead(page):
    return preview(page, need=["lead"], encoding="utf-8").lead


def trafilatura_lead(page):
    from trafilatura import extract

    lines = (extract(page.decode(), include_comments=False) or "").splitlines()
    return next((line for line in lines if len(line) >= 80), "")


def misses(find_lead, keys):
    pages, labels = corpus.pages(), corpus.labels()
    return [
        key for key in keys if not is_right(find_lead(pages[key]), labels[key]["article_start"])
    ]


def share_read(need):
    """With chunks of 4 kB."""
    read = 0
    for page in corpus.pages().values():
        parser = PreviewParser(need=need, encoding="utf-8")
        for start in range(0, len(page), 4096):
            if not parser.done:
                parser.feed(chunk := page[start : start + 4096])
                read += len(chunk)
    return read / sum(map(len, corpus.pages().values()))


def main():
    keys = sorted(corpus.pages())
    parts = {"Tuning half": keys[::2], "Checking half": keys[1::2], "All pages": keys}
    print("| Lead |", " | ".join(parts), "|\n|---|---|---|---|")
    for name, find_lead in (("streamtrunc", our_lead), ("trafilatura", trafilatura_lead)):
        missed = set(misses(find_lead, keys))
        rights = [(len(set(part) - missed), len(part)) for part in parts.values()]
        print(f"| {name} |", " | ".join(f"{n} of {all} ({n / all:.0%})" for n, all in rights), "|")
    for need in (["title", "description"], ["lead"]):
        print(f"\nShare of the bytes read for need={need}: {share_read(need):.0%}", end="")
    print()


if __name__ == "__main__":
    sys.exit(main())
