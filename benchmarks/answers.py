"""When two tools have given the same answer. Each check reads all of both."""

import operator
import re
from collections import Counter
from collections.abc import Callable
from html.parser import HTMLParser
from typing import NamedTuple

MESSAGE_SIZE, CHUNK_SIZE = 4096, 1000
VOID = ("br", "hr", "img")
_CUT_SLACK = 0.25
_SHARED_WORDS = 0.9


class Check(NamedTuple):
    """`gist` leaves out what tools may spell differently, and `rule` tells the reader how."""

    gist: Callable
    agree: Callable = operator.eq
    rule: str = ""

    def passes(self, first, second):
        return None not in (first, second) and self.agree(self.gist(first), self.gist(second))


class _Tokens(HTMLParser):
    """Each tag as a tuple, and each character of text but white space."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, {name: _squeezed(value) for name, value in attrs}))

    def handle_endtag(self, tag):
        if tag not in VOID:
            self.found.append((tag, None))

    def handle_data(self, data):
        self.found += _squeezed(data)


def _squeezed(value):
    return "".join((value or "").split())


def _is_end_tag(token):
    return isinstance(token, tuple) and token[1] is None


def _opening(html):
    """The tokens up to the cut, and how many elements are never closed."""
    tokens = _Tokens(html).found
    tags = [token for token in tokens if isinstance(token, tuple) and token[0] not in VOID]
    while tokens and (tokens[-1] == "…" or _is_end_tag(tokens[-1])):
        tokens.pop()
    return tokens, len(tags) - 2 * sum(map(_is_end_tag, tags))


def _cut_alike(first, second):
    shorter, longer = sorted((first[0], second[0]), key=len)
    is_near = len(longer) <= len(shorter) * (1 + _CUT_SLACK)
    return is_near and longer[: len(shorter)] == shorter and first[1] == second[1]


def _links_and_text(html):
    return [token for token in _Tokens(html).found if isinstance(token, str) or _is_link(token)]


def _is_link(tag):
    return tag[0] == "a" and "href" in (tag[1] or ())


def _words(text):
    return re.findall(r"[^\W\d_]+", text)


def _letters(text):
    return "".join(_words(text))


def _mostly_shared(first, second):
    return 2 * (first & second).total() >= _SHARED_WORDS * (first.total() + second.total())


def _rendered_letters(markdown):
    from benchmarks.shape import render, shape_of

    return _letters("".join(shape_of(render(markdown)).words))


MARKUP = Check(lambda html: _Tokens(html).found)
TEXT_OF_MARKUP = Check(lambda html: [t for t in _Tokens(html).found if isinstance(t, str)])
VALUES = Check(lambda values: list(map(_squeezed, values)))
OPENING = Check(
    _opening,
    _cut_alike,
    "Tools count differently: `a-b` and `<b>a</b>,` are one word or two. So answers are the same "
    f"if their tags and text agree up to the earlier cut, the other is at most {_CUT_SLACK:.0%} "
    "longer, and they close their elements alike.",
)
LINKS_AND_TEXT = Check(
    _links_and_text, rule="Answers are the same if all the text and every link's attributes agree."
)
LETTERS = Check(_letters, rule="Answers are the same if they have the same letters in order.")
RENDERED = Check(_rendered_letters, rule="Answers are the same if they render the same letters.")
MESSAGES = Check(
    lambda texts: (Counter(_letters("".join(texts))), all(len(t) <= MESSAGE_SIZE for t in texts)),
    rule="Answers are the same if their parts fit and hold the same letters, in any order: "
    "LangChain moves the text of inline elements ahead of the rest of their paragraph.",
)
ARTICLE = Check(
    lambda text: Counter(_words(text)),
    _mostly_shared,
    f"Answers are the same if they share {_SHARED_WORDS:.0%} of their words.",
)
CHUNKS = Check(
    lambda chunks: Counter(_words(re.sub(r"\]\([^)]*\)", "]", " ".join(chunks)))),
    _mostly_shared,
    f"Answers are the same if they share {_SHARED_WORDS:.0%} of their words, addresses aside.",
)
