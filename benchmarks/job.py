"""`Job`: a task of a user's, and the tools that contend at it."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from benchmarks import corpus, generated
from benchmarks.answers import Check
from benchmarks.timing import Run

OURS = "streamtrunc"
COMPILED = "streamtrunc, compiled"
COUNTER = "depth counter"
STOCK = "stock HTMLParser"
WHOLE = "`to_markdown` of all"


def _with_brief_opening(post):
    """The less there is to read, the more it costs to build a parser."""
    return f"<p>{' '.join(re.sub('<[^>]*>', '', post[:2000]).split()[:8])}.</p>\n{post}"


def _is_mostly_prose(post):
    exhibits = re.findall(r"(?s)<(?:pre|table).*?</(?:pre|table)>", post)
    return 10 * sum(map(len, exhibits)) < len(post)


@dataclass
class Job:
    """A contender is a function that imports its library and returns the function to time.

    So a peer that is not installed is merely left out. Peers are given a `str`, their best case.
    """

    title: str
    # "pages", "manual pages", "posts", "prose posts", or "brief posts", which open briefly.
    reads: str
    check: Check | None = None  # None where no other contender gives a comparable answer.
    source: Callable = str  # Makes streamtrunc's input from a document, before the clock starts.
    found: Callable = bool  # Whether streamtrunc's answer shows that there was work to do.
    note: str = ""
    contenders: dict = field(default_factory=dict)

    def by(self, name):
        return lambda make: self.contenders.setdefault(name, make)

    def documents(self):
        real = corpus.folder() is not None
        if self.reads == "manual pages" and real:
            return corpus.manual_pages()
        if "posts" in self.reads:
            posts = (corpus if real else generated).posts()
            if self.reads == "prose posts":
                return list(filter(_is_mostly_prose, posts)) or posts
            return posts if self.reads == "posts" else list(map(_with_brief_opening, posts))
        return [page.decode() for page in corpus.pages().values()] if real else generated.pages()

    def run(self, name, documents):
        inputs = list(map(self.source, documents)) if name in (OURS, COMPILED) else documents
        return Run(self.contenders[name](), inputs)

    def installed_runs(self, documents):
        runs = {}
        for name in self.contenders:
            with suppress(ImportError):
                runs[name] = self.run(name, documents)
        return runs
