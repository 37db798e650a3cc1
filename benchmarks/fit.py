"""Fits the weights for the main content and the lead: python -m benchmarks.fit

It needs numpy and Debian's `apt-get`, and rewrites streamtrunc/_article/weights.py. Run it after
any change to the paragraphs, the outline or the signals. Judge the change by --cross-validate,
which writes nothing.
"""

import argparse
import zlib
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks import corpus, holes, quality
from benchmarks.boosting import boost
from benchmarks.examples import examples
from benchmarks.framed import framed_pages
from benchmarks.generators import manual_pages
from benchmarks.shortened import shortened_pages
from streamtrunc._article import weights

FOLDS = 5
HEADER = '''"""Written by `python -m benchmarks.fit`. `model` says how to read it.

Fitted on pages of WCXB 1.0 (Murrough Foley, CC BY 4.0), of Zyte's article extraction benchmark,
of trafilatura's evaluation set, and of the manuals that `benchmarks/generators.py` lists.
"""
# ruff: noqa: E501
'''


def fold_of(page):
    """A site's pages share a layout, so they must share a fold."""
    return zlib.crc32(corpus.site_of(page).encode()) % FOLDS


def fit(pages, examples_of, seed=0):
    chosen = [each for page in pages for each in examples_of.get(page.id, ())]
    signals, answers, importance = zip(*chosen, strict=True)
    columns = {name: np.concatenate([each[name] for each in signals]) for name in signals[0]}
    return "".join(boost(columns, np.concatenate(answers), np.concatenate(importance), seed))


def cross_validate(pages, examples_of, seed=0):
    """Return each page's main content and lead, by weights that were fitted on other sites."""
    texts, leads = {}, {}
    for fold in range(FOLDS):
        table = fit([page for page in pages if fold_of(page) != fold], examples_of, seed)
        with patch.object(weights, "CONTENT", table):
            for page in pages:
                if fold_of(page) == fold:
                    texts[page.id], leads[page.id] = quality.ours(page), quality.our_lead(page)
    return texts, leads


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cross-validate", action="store_true", help="score, beside trafilatura")
    parser.add_argument("--seed", type=int, default=0, help="vary this to see a score's noise")
    options = parser.parse_args(arguments)
    pages = corpus.labelled_pages()
    pages += [*shortened_pages(pages), *framed_pages(pages), *manual_pages()]
    examples_of = {page.id: examples(page) for page in pages}
    if options.cross_validate:
        texts, leads = cross_validate(pages, examples_of, options.seed)
        theirs = {page.id: quality.trafilatura(page) for page in pages}
        quality.print_scores([page for page in pages if not page.span], texts, leads, theirs)
        holes.print_holes(pages, texts, theirs)
    else:
        source = f'{HEADER}\nCONTENT = """\n{fit(pages, examples_of, options.seed)}"""\n'
        Path(weights.__file__).write_text(source, "utf-8")


if __name__ == "__main__":
    main()
