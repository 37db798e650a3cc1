"""The baselines that need only the standard library."""

from contextlib import suppress
from html.parser import HTMLParser

from benchmarks.answers import VOID


class _Found(Exception):
    pass


class _DepthCounter(HTMLParser):
    depth = 0

    def handle_starttag(self, tag, attrs):
        self.depth += tag not in VOID

    def handle_endtag(self, tag):
        self.depth -= tag not in VOID
        if not self.depth:
            raise _Found


def first_element(html):
    parser = _DepthCounter()
    with suppress(_Found):
        parser.feed(html)
    line, column = parser.getpos()
    start = len(html) - len(html.split("\n", line - 1)[-1])
    return html[: html.find(">", start + column) + 1]


def do_nothing(html):
    parser = HTMLParser()
    parser.feed(html)
    parser.close()
