"""Counts the lines that main content loses, beside trafilatura: python -m benchmarks.holes [-v]

lexbor reads the true content, so the rule favours neither tool. A line is the text of one block.
It is lost if its letters and digits do not stand in a row in the result, and a page is whole if it
loses none. The headline, and lines that are only a link or are hidden, may be kept or not. *Extra*
is the share of the result's words that the content lacks.
"""

import re
import sys
from collections import Counter

from selectolax.lexbor import LexborHTMLParser

from benchmarks import corpus, quality
from benchmarks.framed import framed_pages
from benchmarks.generators import manual_pages
from benchmarks.scores import words

_BLOCKS = frozenset(
    """address article aside blockquote br caption center dd details div dl dt figcaption figure h1
    h2 h3 h4 h5 h6 hr li main ol p pre section summary table td th tr ul""".split()
)
# Tools write these in their own ways, or rightly leave them out.
_OPTIONAL = """script, style, noscript, svg, math, button, select, iframe, video, sup, [hidden],
    [style*="none"], .headerlink, .math, .lineno"""
_EDGE = "\0"


def letters(text):
    return "".join(re.findall(r"[^\W_]", text))


def _text_of(node, optional):
    """A link's text is between \\1 and \\2, and that of any optional element is left out."""
    if node.tag == "-text":
        return node.text_content
    if node.mem_id in optional:
        return _EDGE
    text = "".join(_text_of(each, optional) for each in node.iter(include_text=True))
    if node.tag == "a" and "href" in node.attributes:
        return f"\1{text}\2"
    return f"{_EDGE}{text}{_EDGE}" if node.tag in _BLOCKS else text


def content_of(page):
    """Return the lines that must be kept, and all the words that may be."""
    tree = LexborHTMLParser(page.decoded() if page.within else f"<body>{page.text}")
    root = tree.css_first(page.within or "body")
    optional = {each.mem_id for each in root.css(f"{_OPTIONAL}, {page.either_way or 'nav'}")}
    if headline := root.css_first("h1, h2"):
        optional |= (
            {headline.mem_id} if letters(root.text()).find(letters(headline.text())) < 60 else set()
        )
    lines = _text_of(root, optional).split(_EDGE)
    wanted = [each for each in lines if letters(re.sub("\1[^\2]*\2?|^[^\1]*\2", "", each))]
    return wanted, Counter(words(root.text(separator=" ")) + words(root.text()))


def count(page, text):
    """Return the page's counts, and the lines that are lost."""
    (lines, allowed), kept, found = content_of(page), letters(text), Counter(words(text))
    lost = [" ".join(each.split()) for each in lines if not _is_kept(letters(each), kept)]
    extra = sum(n for word, n in (found - allowed).items() if not word.isdecimal())
    counts = {"whole": not lost, "lines": len(lines), "lost": len(lost), "extra": extra}
    return Counter(pages=1, words=found.total(), **counts), lost


def _is_kept(line, text):
    """A tool may add or drop a little, such as a list's number, so half of a long line will do."""
    middle = len(line) // 2
    return line in text or (middle > 20 and (line[:middle] in text or line[middle:] in text))


def figures(pages, texts):
    total = sum((count(page, texts[page.id])[0] for page in pages), Counter())
    shares = total["whole"] / len(pages), total["lost"] / total["lines"]
    return "{:.1%} | {:.2%} | {:.1%}".format(*shares, total["extra"] / max(total["words"], 1))


def print_holes(pages, texts, their_texts):
    print("| Kind | Pages | Whole | Lines lost | Extra | trafilatura | Lines lost | Extra |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for kind in ("manual", "framed"):
        group = [page for page in pages if page.kind == kind]
        print(
            f"| {kind} | {len(group)} | {figures(group, texts)} | {figures(group, their_texts)} |"
        )


def main(is_verbose):
    pages = [*manual_pages(), *framed_pages(corpus.labelled_pages())]
    texts = {page.id: quality.ours(page) for page in pages}
    print("The weights are fitted on these pages. `benchmarks.fit --cross-validate` is fairer.\n")
    print_holes(pages, texts, {page.id: quality.trafilatura(page) for page in pages})
    for page in pages if is_verbose else ():
        for line in count(page, texts[page.id])[1][:3]:
            print(f"{page.id}: {line[:100]}")


if __name__ == "__main__":
    main("-v" in sys.argv)
