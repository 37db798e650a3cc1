"""Scores code blocks and formulas on the corpus's widgets: python -m benchmarks.idioms

The guide is another converter's Markdown of each page's main content. A code block is right if one
of ours has its lines and, where the guide names one, a language. The guide's own changes to tabs,
backticks and runs of blank lines do not count. A formula is right if ours has the same TeX as
often, white space and braces aside.
"""

import re
from collections import Counter

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from benchmarks import corpus
from streamtrunc import to_markdown

_parse = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, double_inline=True).parse


def _tokens(markdown):
    return [each for token in _parse(markdown) for each in (token, *(token.children or ()))]


def code_blocks(markdown):
    """Each block's lines, and whether it has a language."""
    fences = (each for each in _tokens(markdown) if each.type == "fence")
    return [(_lines(each.content), bool(each.info)) for each in fences]


def _lines(code):
    code = re.sub(r"[ \t]+$", "", code.expandtabs(4).replace("\\`", "`"), flags=re.MULTILINE)
    return re.sub(r"\n\n+", "\n\n", code).strip("\n").split("\n")


def formulas(markdown):
    texs = (each.content for each in _tokens(markdown) if each.type.startswith("math"))
    return Counter(re.sub(r"\\displaystyle|\\left|\\right|[\s{}]", "", tex) for tex in texs)


def score():
    counts = Counter()
    for page in corpus.jsonl("idioms"):
        ours, guide = to_markdown(page["html"], main_content=True), page["markdown"]
        blocks = code_blocks(ours)
        for lines, has_language in code_blocks(guide):
            counts["code"] += 1
            counts["right code"] += (lines, True) in blocks or (lines, has_language) in blocks
        found, wanted = formulas(ours), formulas(guide)
        counts["formulas"] += wanted.total()
        counts["right formulas"] += sum(n for tex, n in wanted.items() if found[tex] == n)
    return counts


if __name__ == "__main__":
    print(*(f"{name}: {count}" for name, count in score().items()), sep="\n")
