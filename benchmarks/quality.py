"""Times and scores main content and leads beside trafilatura: python -m benchmarks.quality

The weights are fitted on these pages. `benchmarks.fit --cross-validate` gives the fair scores.
"""

from collections import Counter
from contextlib import suppress
from time import process_time

import streamtrunc
from benchmarks import corpus
from benchmarks.peers import JOBS
from benchmarks.scores import content_score, count_losses, lead_score


def by_kind(pages):
    kinds = {page.kind for page in pages}
    groups = {kind: [page for page in pages if page.kind == kind] for kind in sorted(kinds)}
    others = {
        kind: groups.pop(kind) for kind in ("news", "multilingual", "shortened") if kind in kinds
    }
    wcxb = [page for page in pages if page.kind in groups]
    unread = [page for page in wcxb if corpus.is_held_out(page.id)]
    return {**groups, "all of WCXB": wcxb, "its held-out third": unread, **others}


def ours(page):
    return streamtrunc.plain_text(page.decoded(), main_content=True)


def our_lead(page):
    return streamtrunc.preview(page.html, need=["lead"], encoding="utf-8").lead


def trafilatura(page):
    from trafilatura import extract

    return extract(page.decoded(), include_comments=False) or ""


def print_resiliparse(pages):
    extract = JOBS["main-content"].contenders["Resiliparse"]()
    texts, groups = {page.id: extract(page.decoded()) for page in pages}, by_kind(pages)
    for kind in ("all of WCXB", "news", "multilingual"):
        print(f"Resiliparse's F1 on {kind} is {content_score(groups[kind], texts):.3f}.")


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
        if kind == "multilingual":  # Its labels are too sparse for the other measures.
            scores += [""] * 4
        else:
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
    with suppress(ImportError):
        print_resiliparse(pages)


if __name__ == "__main__":
    main()
