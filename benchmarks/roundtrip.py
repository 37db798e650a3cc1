"""Scores Markdown by rendering it again: python -m benchmarks.roundtrip

markdown-it-py renders it, and lexbor reads that and the source. They have the same *shape* if they
have the same words, code blocks and images, and each letter is in the same emphasis, link, code,
heading, list, quotation and cell.
"""

import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from benchmarks import corpus
from streamtrunc import to_markdown, truncate

render = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render
SPEC_MISSING = "STREAMTRUNC_COMMONMARK does not name the CommonMark specification's spec.txt"

_EMPHASIS = {"i": "em", "b": "strong", "s": "del", "strike": "del"}
_EMPHASIS |= {name: name for name in _EMPHASIS.values()}
# A page that loads its images lazily has only a stand-in, or nothing, in `src`.
_IMAGE_SOURCES = ("src", "data-src", "data-lazy-src", "data-original")
_CONTAINERS = ("ul", "ol", "blockquote")
_PARTS_WORDS = set(
    """address article aside blockquote br caption center dd details div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th
    tr ul""".split()
)
_NOT_COMPARED = set(
    """-comment script style template noscript title rt iframe video audio object svg math select
    textarea button""".split()
)


class Shape(NamedTuple):
    words: list
    letters: list
    code_blocks: list
    images: list


def shape_of(html):
    texts, shape = [], Shape([], [], [], [])

    def visit(node, marks):
        if node.tag == "-text":
            texts.append(node.text_content)
            place = sorted(marks)
            shape.letters.extend((each, place) for each in node.text_content if each.isalnum())
        elif node.tag and node.tag not in _NOT_COMPARED:
            inner = marks if "pre" in marks else _marks_inside(node, marks, shape)
            texts.append(" " * (node.tag in _PARTS_WORDS))
            for child in node.iter(include_text=True):
                visit(child, inner)
            texts.append(" " * (node.tag in _PARTS_WORDS))

    visit(LexborHTMLParser(f"<!doctype html><body>{html}").body, [])
    shown = (each for each in "".join(texts) if unicodedata.category(each) != "Cf")
    return shape._replace(words="".join(shown).split())


def _marks_inside(node, marks, shape):
    tag, attributes = node.tag, node.attributes
    if tag == "img":
        addresses = ((attributes.get(name) or "").strip() for name in _IMAGE_SOURCES)
        real = [each for each in addresses if each and not each.startswith("data:")]
        shape.images.extend(map(unquote, real[:1]))
    if tag == "a" and attributes.get("href"):
        return [*marks, "a " + unquote(attributes["href"].strip())]
    if tag in _EMPHASIS or tag == "code":
        mark = _EMPHASIS.get(tag, tag)
        return marks if mark in marks or "code" in marks else [*marks, mark]
    if "cell" in marks:  # A cell of Markdown holds no blocks.
        return marks
    if tag == "pre":
        if code := node.text().strip("\n").rstrip():
            shape.code_blocks.append([line.rstrip() for line in code.split("\n")])
        return [*(mark for mark in marks if mark in _CONTAINERS), tag]
    if tag in ("td", "th"):
        return [*marks, "cell"]
    return [*marks, tag] if tag in _CONTAINERS or re.fullmatch("h[1-6]", tag) else marks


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
    from benchmarks.peers import JOBS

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
