"""Renders Markdown, and reduces HTML to what a round trip must keep."""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

render = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render

_EMPHASIS = {"i": "em", "b": "strong", "s": "del", "strike": "del"}
_EMPHASIS |= {name: name for name in _EMPHASIS.values()}
# A page that loads its images lazily has only a stand-in, or nothing, in `src`.
_IMAGE_SOURCES = ("src", "data-src", "data-lazy-src", "data-original")
_CODE = ("code", "kbd", "samp", "tt")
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
        elif node.tag and node.tag not in _NOT_COMPARED and not _is_sign_for_a_control(node):
            inner = marks if "pre" in marks else _marks_inside(node, marks, shape)
            texts.append(" " * (node.tag in _PARTS_WORDS))
            for child in node.iter(include_text=True):
                visit(child, inner)
            texts.append(" " * (node.tag in _PARTS_WORDS))

    visit(LexborHTMLParser(f"<!doctype html><body>{html}").body, [])
    shown = (each for each in "".join(texts) if unicodedata.category(each) != "Cf")
    return shape._replace(words="".join(shown).split())


def _is_sign_for_a_control(node):
    """A footnote's way back is left out on purpose, and a player becomes a link."""
    if node.tag != "a":
        return False
    address, text = node.attributes.get("href") or "", node.text().strip()
    return text[:1] == "↩" or text in ("Video", "Audio") or "/embed/" in address


def _marks_inside(node, marks, shape):
    tag, attributes = node.tag, node.attributes
    if tag == "img":
        addresses = ((attributes.get(name) or "").strip() for name in _IMAGE_SOURCES)
        real = [each for each in addresses if each and not each.startswith("data:")]
        shape.images.extend(map(unquote, real[:1]))
    if tag == "a" and attributes.get("href"):
        return [*marks, "a " + unquote(attributes["href"].strip())]
    if tag in _EMPHASIS or tag in _CODE:
        mark = _EMPHASIS.get(tag, "code")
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
