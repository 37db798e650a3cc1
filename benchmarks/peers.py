"""Adds the other libraries to the jobs. Each is used in the fastest way that does the job."""

import warnings
from functools import partial

from benchmarks import jobs
from benchmarks.answers import CHUNK_SIZE, MESSAGE_SIZE, VOID
from benchmarks.builds import IS_COMPILED, with_pure
from benchmarks.job import COMPILED, OURS
from benchmarks.jobs import JOBS, summary_of

__all__ = ["JOBS"]

if IS_COMPILED:
    for key, pure_job in with_pure(jobs).JOBS.items():
        JOBS[key].contenders = pure_job.contenders | {COMPILED: JOBS[key].contenders[OURS]}

PACKAGES = """beautifulsoup4 django frostwork html2text inscriptis justhtml langchain-text-splitters
lxml markdownify nh3 pelican resiliparse selectolax semantic-text-splitter trafilatura
turbohtml""".split()
_DESCRIPTION_NAMES = ("og:description", "twitter:description", "description")


def _summary(metas, plain):
    named = {m.get("property") or m.get("name"): m.get("content") for m in reversed(metas)}
    title = named.get("og:title") or named.get("twitter:title") or plain
    return title, next(filter(None, map(named.get, _DESCRIPTION_NAMES)), None)


def _add_tree(name, load, *, first, select, attributes, text, set_rel, serialise):
    """Most peers build a tree, and differ only in their words for things."""

    def does(key):
        return lambda work: JOBS[key].by(name)(lambda: _after(load(), work))

    def hrefs(tree):
        return [attributes(link).get("href") for link in select(tree, "a[href]")]

    does("excerpt")(first)
    does("links")(hrefs)
    does("title-and-links")(lambda tree: [*map(text, select(tree, "title")), *hrefs(tree)])

    @does("preview")
    def _(tree):
        found = [attributes(tag) for tag in select(tree, "meta, link")]
        return _summary(found, "".join(text(title) for title in select(tree, "title")[:1]))

    @does("rewrite")
    def _(tree):
        for link in select(tree, "a[href]"):
            set_rel(link, "x-checked")
        return serialise(tree)


def _after(parse, work):
    return lambda html: work(parse(html))


def _selectolax():
    from selectolax.lexbor import LexborHTMLParser

    return LexborHTMLParser


_add_tree(
    "selectolax",
    _selectolax,
    first=lambda tree: tree.css_first("body > *").html,
    select=lambda tree, css: tree.css(css),
    attributes=lambda node: node.attrs,
    text=lambda node: node.text(),
    set_rel=lambda node, value: node.attrs.__setitem__("rel", value),
    serialise=lambda tree: tree.html,
)

_XPATHS = {
    "a[href]": "//a[@href]",
    "meta, link": "//meta | //link",
    "title": "//title",
}
_compiled = {}


def _lxml():
    from lxml import etree

    _compiled.update({css: etree.XPath(path) for css, path in _XPATHS.items()})
    _compiled["html"] = lambda node: etree.tostring(
        node, encoding=str, method="html", with_tail=False
    )
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    return lambda html: etree.fromstring(html.encode(), parser)


_add_tree(
    "lxml",
    _lxml,
    first=lambda tree: _compiled["html"](tree.find("body/*")),
    select=lambda tree, css: _compiled[css](tree),
    attributes=lambda node: node.attrib,
    text=lambda node: "".join(node.itertext()),
    set_rel=lambda node, value: node.set("rel", value),
    serialise=lambda tree: _compiled["html"](tree),
)


def _beautifulsoup():
    import lxml  # noqa: F401  It is BeautifulSoup's fastest parser.
    from bs4 import BeautifulSoup

    return lambda html: BeautifulSoup(html, "lxml")


_SEARCHES = {"a[href]": {"name": "a", "href": True}, "meta, link": {"name": ["meta", "link"]}}
_add_tree(
    "BeautifulSoup",
    _beautifulsoup,
    first=lambda tree: str(tree.body.find()),
    select=lambda tree, css: (
        tree.find_all(**_SEARCHES[css]) if css in _SEARCHES else tree.select(css)
    ),
    attributes=lambda node: node.attrs,
    text=lambda node: node.get_text(),
    set_rel=lambda node, value: node.attrs.update(rel=value),
    serialise=str,
)


def _justhtml():
    from justhtml import JustHTML

    return lambda html: JustHTML(html, sanitize=False, scripting_enabled=False)


_add_tree(
    "justhtml",
    _justhtml,
    first=lambda tree: tree.query_one("body > *").to_html(pretty=False),
    select=lambda tree, css: tree.query(css),
    attributes=lambda node: node.attrs,
    text=lambda node: node.to_text(),
    set_rel=lambda node, value: node.attrs.update(rel=value),
    serialise=lambda tree: tree.to_html(pretty=False),
)


def _turbohtml():
    from turbohtml import parse

    return parse


_add_tree(
    "turbohtml",
    _turbohtml,
    first=lambda tree: tree.select_one("body > *").html,
    select=lambda tree, css: tree.select(css),
    attributes=lambda node: node.attrs,
    text=lambda node: node.text,
    set_rel=lambda node, value: node.attrs.__setitem__("rel", value),
    serialise=lambda tree: tree.html,
)
JOBS["preview"].by("turbohtml article()")(
    lambda: _after(_turbohtml(), lambda tree: summary_of(tree.article()))
)


@JOBS["excerpt"].by("turbohtml tokenizer")
def _():
    from turbohtml import TokenType, tokenize

    start_tag, end_tag = TokenType.START_TAG, TokenType.END_TAG

    def first_element(html):
        depth = 0
        for token in tokenize(html, resolve_references=True, capture_attributes=False):
            kind = token.type
            if kind is start_tag:
                depth += token.tag not in VOID
            elif kind is end_tag and not (depth := depth - 1):
                start = 0
                for _ in range(token.line - 1):
                    start = html.index("\n", start) + 1
                return html[: html.index(">", start + token.col) + 1]
        return html

    return first_element


@JOBS["rewrite"].by("turbohtml rewriter")
def _():
    from turbohtml.rewrite import rewrite

    rules = [("a[href]", lambda link: link.set_attribute("rel", "x-checked"))]
    return lambda html: rewrite(html, elements=rules)


def _frostwork(queries, answer):
    from frostwork import extract

    return lambda html: answer(*extract(html, queries, "utf-8"))


JOBS["links"].by("frostwork")(lambda: _frostwork(["a::attr(href)"], list))
JOBS["title-and-links"].by("frostwork")(
    lambda: _frostwork(["title::text", "a::attr(href)"], list.__add__)
)
_TITLES = ['meta[property="og:title"]', 'meta[name="twitter:title"]']
_DESCRIPTIONS = ['meta[property="og:description"]', "meta[name=description]"]
JOBS["preview"].by("frostwork")(
    lambda: _frostwork(
        ["title::text", *(f"{meta}::attr(content)" for meta in _TITLES + _DESCRIPTIONS)],
        lambda plain, og, twitter, og_text, text: (
            [*og, *twitter, *plain, None][0],
            [*og_text, *text, None][0],
        ),
    )
)


def _django(unit, count):
    from django.conf import settings
    from django.utils.text import Truncator

    if not settings.configured:
        settings.configure(USE_I18N=False)
    cut = getattr(Truncator, unit)
    return lambda html: cut(Truncator(html), count, truncate="…", html=True)


for key in ("truncate", "truncate-chunks", "truncate-options", "truncate-marker"):
    JOBS[key].by("Django")(partial(_django, "words", 50))
for key in ("truncate-chars", "truncate-size"):
    JOBS[key].by("Django")(partial(_django, "chars", 300))
JOBS["blurb"].by("Django")(partial(_django, "chars", 160))


@JOBS["truncate"].by("Pelican")
def _():
    from pelican.utils import truncate_html_words

    return lambda html: truncate_html_words(html, 50)


@JOBS["text"].by("html2text")
def _():
    from html2text import HTML2Text

    def text(html):
        converter = HTML2Text(bodywidth=0)
        converter.ignore_links = converter.ignore_images = converter.ignore_emphasis = True
        converter.unicode_snob = True  # Or it drops accents that were written as entities.
        return converter.handle(html)

    return text


def _html2text():
    from html2text import HTML2Text

    def markdown(html):
        converter = HTML2Text(bodywidth=0)
        converter.unicode_snob = converter.backquote_code_style = True
        return converter.handle(html)

    return markdown


JOBS["markdown"].by("html2text")(_html2text)
JOBS["paginate-markdown"].by("html2text")(_html2text)


@JOBS["markdown"].by("markdownify")
def _():
    from markdownify import MarkdownConverter

    return MarkdownConverter(heading_style="atx", escape_misc=True).convert


JOBS["markdown"].by("turbohtml")(lambda: _after(_turbohtml(), lambda tree: tree.to_markdown()))


@JOBS["clean"].by("nh3")
def _():
    from nh3 import clean

    return clean


@JOBS["clean"].by("turbohtml")
def _():
    from turbohtml.clean import Policy, sanitize

    policy = Policy.relaxed()
    return lambda html: sanitize(html, policy)


@JOBS["text"].by("inscriptis")
def _():
    from inscriptis import get_text

    return get_text


@JOBS["paginate-size"].by("LangChain")
def _():
    from langchain_text_splitters import HTMLSemanticPreservingSplitter

    with warnings.catch_warnings(action="ignore"):  # It announces that it is in beta.
        # With no headings to split on, they stay in the text and only the size cuts, as with ours.
        splitter = HTMLSemanticPreservingSplitter([], max_chunk_size=MESSAGE_SIZE)
    return lambda html: [part.page_content for part in splitter.split_text(html)]


@JOBS["main-content"].by("trafilatura")
def _():
    from trafilatura import extract

    return partial(extract, include_comments=False)


@JOBS["main-content"].by("trafilatura, fast")
def _():
    return partial(JOBS["main-content"].contenders["trafilatura"](), fast=True)


@JOBS["main-content"].by("Resiliparse")
def _():
    from resiliparse.extract.html2text import extract_plain_text

    return partial(extract_plain_text, main_content=True, alt_texts=False)


def _trafilatura_markdown():
    from trafilatura import extract

    options = {"include_comments": False, "include_links": True, "include_images": True}
    return lambda html: extract(html, output_format="markdown", **options) or ""


def _turbohtml_markdown():
    parse = _turbohtml()
    return lambda html: main.to_markdown() if (main := parse(html).main_content()) else ""


def _then_split(make_converter):
    from semantic_text_splitter import MarkdownSplitter

    convert, splitter = make_converter(), MarkdownSplitter(CHUNK_SIZE)
    return lambda html: splitter.chunks(convert(html))


JOBS["page-chunks"].by("trafilatura, split")(partial(_then_split, _trafilatura_markdown))
JOBS["page-chunks"].by("turbohtml, split")(partial(_then_split, _turbohtml_markdown))
JOBS["page-chunks-overlap"].by("trafilatura, uncut")(_trafilatura_markdown)
