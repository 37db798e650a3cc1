"""Checks chunks and sections on a whole documentation site: python -m benchmarks.manuals FOLDER

lexbor reads each page, and is the judge of its ids, terms, titles and links.
"""

import re
import sys
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from streamtrunc import paginate, plain_text

_OPTIONS = {"format": "markdown", "size": 1000, "main_content": True}
_MOST_LINKS = 6  # For each page.


def _letters(text):
    return re.sub(r"[\W_]", "", text)


def _ids(tree):
    named = {node.attributes["name"]: node for node in reversed(tree.css("a[name]"))}
    return named | {node.attributes["id"]: node for node in reversed(tree.css("[id]"))}


def ends_on_title(html):
    node = LexborHTMLParser(html).body
    while node and node.tag != "dt" and "title" not in (node.attributes.get("class") or ""):
        children = [x for x in node.iter(include_text=True) if x.text().strip()]
        node = children[-1] if children and children[-1].tag != "-text" else None
    return node is not None


def _text_at(node):
    """The text that a reader sees first after following a link to the element."""
    title = node
    while title and not re.fullmatch("h[1-6]|dt", title.tag):
        title = title.parent
    node = title or node
    while node and not _letters(node.text()):
        while node and node.next is None:
            node = node.parent
        node = node and node.next
    return _letters(node.text()) if node else ""


def check_page(html, counts):
    """Count what is wrong with a page's chunks, and return the page's elements by id."""
    tree = LexborHTMLParser(html)
    ids, parts = _ids(tree), list(paginate(html, **_OPTIONS))
    counts["chunks"] += len(parts)
    counts["with an anchor"] += sum(part.anchor in ids for part in parts)
    counts["that end on a term or title"] += sum(ends_on_title(x.html) for x in parts[:-1])
    lines = {line.strip() for pre in tree.css("pre") for line in pre.text().split("\n")}
    for part in paginate(html, overlap=150, **_OPTIONS | {"format": "html", "size": 3000}):
        first = LexborHTMLParser(part.content).body
        if part.content != part.html and (pre := first.css_first("pre")):
            opens_with_code = _letters(first.text()).startswith(_letters(pre.text()) or " ")
            line = pre.text().strip().split("\n")[0].strip()
            counts["overlaps in code"] += opens_with_code
            counts["that start inside a line"] += opens_with_code and line not in lines
    return tree, ids


def main(folder, step=1):
    counts = Counter()
    for path in sorted(Path(folder).rglob("*.html"))[::step]:
        tree, _ = check_page(path.read_text("utf-8"), counts)
        links = {node.attributes["href"] for node in tree.css("a[href*='#']")}
        links = sorted(each for each in links if "//" not in each and each[-1] != "#")
        for link in links[:: len(links) // _MOST_LINKS + 1]:
            name, _, fragment = link.partition("#")
            if (target := path.parent / name if name else path).is_file():
                html = target.read_text("utf-8")
                if node := _ids(LexborHTMLParser(html)).get(unquote(fragment)):
                    shown = _letters(
                        re.sub(r"(?m)^[ >]*\d+\. ", "", plain_text(html, section=fragment))
                    )
                    counts["links"] += 1
                    counts["that open right"] += shown[:20].startswith(
                        _text_at(node)[:20]
                    ) and bool(shown)
    print(*(f"{name}: {count:,}" for name, count in counts.items()), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
