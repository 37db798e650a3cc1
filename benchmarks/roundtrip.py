"""Scores Markdown by rendering it again: python -m benchmarks.roundtrip

markdown-it-py renders it, and lexbor reads that and the source. They have the same *shape* if they
have the same words, code blocks and images, and each letter is in the same emphasis, link, code,
heading, list, quotation and cell.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from markdown_it import MarkdownIt

from benchmarks import corpus
from benchmarks.peers import JOBS
from benchmarks.shape import render, shape_of
from streamtrunc import to_markdown, truncate

SPEC_MISSING = "STREAMTRUNC_COMMONMARK does not name the CommonMark specification's spec.txt"


def comes_back(html, convert=to_markdown):
    return shape_of(render(convert(html))) == shape_of(html)


def spec_examples():
    """The HTML of the specification's examples, less those of raw HTML. None without the file."""
    if not (path := os.environ.get("STREAMTRUNC_COMMONMARK")):
        return None
    spec = Path(path).read_text("utf-8").replace("→", "\t")
    found = []
    for example in spec.split("`" * 32 + " example\n")[1:]:
        markdown, html = re.split(r"(?m)^\.\n", example.partition("`" * 32)[0], maxsplit=1)
        tokens = MarkdownIt().parse(markdown)
        kinds = {each.type for token in tokens for each in (token, *(token.children or ()))}
        if html.strip() and kinds.isdisjoint(("html_block", "html_inline")):
            found.append(html)
    return found


def articles():
    """The main content of the corpus's news pages, as it was written."""
    pages = corpus.pages().values()
    return [truncate(page.decode(), main_content=True, size=len(page) * 2) for page in pages]


def _converters():
    for name, make in JOBS["markdown"].contenders.items():
        with suppress(ImportError):
            if make()("<p>a</p>") is not None:
                yield name, make()


def main():
    sets = {"Posts": corpus.posts(), "News": articles(), "CommonMark": spec_examples()}
    sets = {name: documents for name, documents in sets.items() if documents}
    print("| Tool |", *(f"{name} ({len(documents)}) |" for name, documents in sets.items()))
    print("|---|" + "--:|" * len(sets))
    for name, convert in _converters():
        counts = [sum(comes_back(html, convert) for html in each) for each in sets.values()]
        print(f"| {name} |", *(f"{count} |" for count in counts))


if __name__ == "__main__":
    main()
