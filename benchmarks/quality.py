"""Times and scores main content and leads beside trafilatura: python -m benchmarks.quality

The weights are fitted on these pages. `benchmarks.fit --cross-validate` gives the fair scores.
"""

import re
from collections import Counter
from statistics import mean
from time import process_time

import streamtrunc
from benchmarks import corpus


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


def count_losses(pages, texts):
    """How many pages lack over a fifth of their label."""
    return sum(precision_and_recall(page, texts[page.id])[1] < 0.8 for page in pages)


def is_right_lead(lead, article):
    lead, article = (re.sub(r"\W", "", (text or "").lower()) for text in (lead, article[:1200]))
    return len(lead) >= 30 and 0 <= article.find(lead[:50]) < 400


def lead_score(pages, leads):
    return mean(is_right_lead(leads[page.id], page.text) for page in pages)


def by_kind(pages):
    kinds = sorted({page.kind for page in pages} - {"news"})
    groups = {kind: [page for page in pages if page.kind == kind] for kind in [*kinds, "news"]}
    news = groups.pop("news")
    wcxb = [page for page in pages if page.kind != "news"]
    unread = [page for page in wcxb if corpus.is_held_out(page.id)]
    return {**groups, "all of WCXB": wcxb, "its held-out third": unread, "news": news}


def ours(page):
    html = page.html.decode("utf-8-sig", "replace")
    return streamtrunc.plain_text(html, main_content=True)


def our_lead(page):
    return streamtrunc.preview(page.html, need=["lead"], encoding="utf-8").lead


def trafilatura(page):
    from trafilatura import extract

    return extract(page.html.decode("utf-8-sig", "replace"), include_comments=False) or ""


def first_long_line(text):
    return next((line for line in text.splitlines() if len(line) >= 80), "")


def share_read(pages):
    """How much of the pages is read before the lead is settled, in chunks of 4 kB."""
    read = 0
    for page in pages:
        parser = streamtrunc.PreviewParser(need=["lead"], encoding="utf-8")
        for start in range(0, len(page.html), 4096):
            if not parser.done:
                parser.feed(chunk := page.html[start : start + 4096])
                read += len(chunk)
    return read / sum(len(page.html) for page in pages)


def print_scores(pages, texts, leads, their_texts):
    their_leads = {key: first_long_line(text) for key, text in their_texts.items()}
    print("| Kind | Pages | F1 | trafilatura | Lose a fifth | trafilatura | Lead | trafilatura |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for kind, group in by_kind(pages).items():
        scores = [f"{content_score(group, each):.3f}" for each in (texts, their_texts)]
        scores += [str(count_losses(group, each)) for each in (texts, their_texts)]
        scores += [f"{lead_score(group, each):.2f}" for each in (leads, their_leads)]
        print(f"| {kind} | {len(group)} | {' | '.join(scores)} |")


def main():
    pages = corpus.labelled_pages()
    texts, seconds = {ours: {}, trafilatura: {}}, Counter()
    for extract in texts:
        extract(pages[0])  # Imports and patterns are not timed.
    for page in pages:
        for extract, found in texts.items():
            start = process_time()
            found[page.id] = extract(page)
            seconds[extract] += process_time() - start
    print("These scores flatter streamtrunc, whose weights are fitted on the same pages.\n")
    print_scores(pages, texts[ours], {p.id: our_lead(p) for p in pages}, texts[trafilatura])
    mine, theirs = (1000 * seconds[extract] / len(pages) for extract in texts)
    print(
        f"\n{mine:.1f} ms a page; trafilatura {theirs:.1f} ms, {theirs / mine:.1f} times as long."
    )
    print(f"The lead is settled after {share_read(pages):.0%} of the bytes.")


if __name__ == "__main__":
    main()
