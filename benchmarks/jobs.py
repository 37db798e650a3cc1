"""Each job, as streamtrunc and its peers do it.

A contender is a function that imports its library and returns the function to time, which takes a
`str`. So a peer that is not installed is merely left out.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser

import streamtrunc
from benchmarks import corpus, generated

OURS = "streamtrunc"
STOCK = "stock HTMLParser"


@dataclass
class Job:
    title: str
    reads: str  # "posts" or "pages"
    gist: Callable  # What of two answers has to be equal.
    contenders: dict = field(default_factory=dict)

    def by(self, name):
        return lambda make: self.contenders.setdefault(name, make)

    def documents(self, real):
        if self.reads == "posts":
            return (corpus if real else generated).posts()
        return [page.decode() for page in corpus.pages().values()] if real else generated.pages()

    def installed(self):
        functions = {}
        for name, make in self.contenders.items():
            with suppress(ImportError):
                functions[name] = make()
        return functions


def _text(html):
    return "".join(unescape(re.sub("<[^>]*>", "", html)).split())


def _opening(html):
    # Tools differ on whether punctuation and `a-b` are words, so they cut at different places.
    return _text(html)[:100]


def _squeezed(values):
    return ["".join((value or "").split()) for value in values]


def summary_of(page):
    return page.title, page.description


def _rel_count(html):
    return html.count('rel="x-checked"')


excerpt = Job("First element of a post", "posts", _text)
truncate = Job("First 50 words of a post", "posts", _opening)
preview = Job("Title and description of a page", "pages", _squeezed)
links = Job("Every a::attr(href)", "pages", _squeezed)
tags = Job("div.tags a and div#thumbnail img", "pages", _squeezed)
rewrite = Job("Setting rel on every link", "pages", _rel_count)
JOBS = {
    "excerpt": excerpt,
    "truncate": truncate,
    "preview": preview,
    "links": links,
    "tags": tags,
    "rewrite": rewrite,
}


# streamtrunc


excerpt.by(OURS)(lambda: streamtrunc.excerpt)
truncate.by(OURS)(lambda: lambda html: streamtrunc.truncate(html, words=50))
preview.by(OURS)(lambda: lambda html: summary_of(streamtrunc.preview(html)))
links.by(OURS)(lambda: lambda html: streamtrunc.capture(html, {"a": "a::attr(href)"})["a"])


@tags.by(OURS)
def _():
    fields = {"tags": "div.tags a", "thumbs": "div#thumbnail img::attr(src)"}
    return lambda html: [v for values in streamtrunc.capture(html, fields).values() for v in values]


class MarkLinks(streamtrunc.Filter):
    @streamtrunc.on_start("a[href]")
    def link(self, element, context):
        element.set_attribute("rel", "x-checked")


@rewrite.by(OURS)
def _():
    chain = streamtrunc.Chain([MarkLinks])
    return lambda html: chain.run(html).output


# The standard library


class _Found(Exception):
    pass


class _DepthCounter(HTMLParser):
    depth = 0

    def handle_starttag(self, tag, attrs):
        self.depth += tag not in ("br", "hr", "img")

    def handle_endtag(self, tag):
        self.depth -= tag not in ("br", "hr", "img")
        if not self.depth:
            raise _Found


@excerpt.by(STOCK)
def _():
    def first_element(html):
        parser = _DepthCounter()
        with suppress(_Found):
            parser.feed(html)
        line, column = parser.getpos()
        start = len(html) - len(html.split("\n", line - 1)[-1])
        return html[: html.find(">", start + column) + 1]

    return first_element


def _do_nothing(html):
    """The yardstick for pages. It gives no answer."""
    parser = HTMLParser()
    parser.feed(html)
    parser.close()


for job in (preview, links, tags, rewrite):
    job.by(STOCK)(lambda: _do_nothing)
