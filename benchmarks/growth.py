"""Inputs that could take more than linear time, each with the call that it would slow."""

from functools import partial

from benchmarks.jobs import MarkLinks, NameHeadings, chunks
from streamtrunc import (
    Chain,
    Filter,
    Limits,
    blurb,
    capture,
    clean_html,
    messages,
    on_start,
    outline,
    paginate,
    passages,
    plain_text,
    preview,
    snippet,
    split,
    to_markdown,
    truncate,
)
from streamtrunc.handlers import Breadcrumbs, Outline, TextStats

_DEEP = Limits(max_depth=1_000_000)


class _EditEveryAttribute(Filter):
    @on_start("p")
    def edit(self, element, context):
        for name in list(element.attrs):
            element.set_attribute(name, element.attrs[name] + "y")
        for name in list(element.attrs):
            context.add("value", element.attrs[name])
            element.remove_attribute(name)


def _repeated(unit, opening="", closing=""):
    """Makes an input from a number of tags or, where the unit has none, of units."""
    return lambda count: opening + unit * (count // max(1, unit.count("<"))) + closing


def _capturing(css):
    return lambda html: capture(html, {"found": css}, limits=_DEEP)["found"]


def _running(handler):
    chain = Chain([handler])

    def run(html):
        result = chain.run(html, limits=_DEEP)
        return result.metadata or result.output

    return run


def _paginating(**budget):
    return lambda html: list(paginate(html, **budget))


def _reading_whole_and_in_chunks(html):
    readers = partial(truncate, words=5), preview, partial(capture, fields={"a": "a", "b": "ul b"})
    sources = html, chunks(html, 256)
    return [read(source, limits=_DEEP) for read in readers for source in sources]


def _stray_end_tags(count):
    return "<div>" * (count // 4) + "</b></li></p>" * (count // 4)


def _many_attributes(count):
    return f"<p {' '.join(f'a{number}=x' for number in range(count))}>"


def _with_long_query(count):
    return _ARTICLE(count), " ".join(f"ferry{number}" for number in range(count // 10))


def _long_link_around(unit):
    return lambda count: f"<a href=/{'x' * count}>{unit * count}"


_ARTICLE = _repeated(
    "<div class=row><h2>Night ferry</h2><p>It leaves the quay at dawn, <a href=/x>daily</a>.</div>"
)
_PROSE = "<p>The ferry leaves the quay at dawn, and crosses to <i>an island</i> where nobody lives."
_ONE_PARAGRAPH = _repeated("The <b>ferry</b> leaves. ", "<p>")
_TABLE = _repeated("<tr><td>Night ferry<td><b>ten</b>", "<h2>Times</h2><table><tr><th>Boat<th>Hour")
_REPEATING_MARKDOWN = {"format": "markdown", "overlap": 20}
_REPEATING_MARKDOWN |= {"repeat_headings": True, "repeat_table_headers": True}
_NESTED = _repeated("<div>", closing="x")

CASES = {
    "`<a `, never closed": (_reading_whole_and_in_chunks, _repeated("<a ")),
    "`<!--`, never closed": (_reading_whole_and_in_chunks, _repeated("<!--")),
    "stray end tags under deep nesting": (_reading_whole_and_in_chunks, _stray_end_tags),
    "capturing `a::attr(href)`": (_capturing("a::attr(href)"), _ARTICLE),
    "capturing `body > div::attr(class)`": (_capturing("body > div::attr(class)"), _ARTICLE),
    "capturing the text of `div p`": (_capturing("div p"), _ARTICLE),
    "capturing the text of `body`": (_capturing("body"), _ARTICLE),
    "capturing the text of nested `div`": (_capturing("div"), _NESTED),
    "a filter on links": (_running(MarkLinks), _ARTICLE),
    "a filter that holds headings": (_running(NameHeadings), _ARTICLE),
    "setting, reading and removing every attribute": (
        _running(_EditEveryAttribute),
        _many_attributes,
    ),
    "`Outline` on nested headings": (_running(Outline), _repeated("<h2><span>", closing="x")),
    "`Breadcrumbs` on nested lists": (
        _running(Breadcrumbs),
        _repeated("<ul><li>", "<nav class=breadcrumb>", "x"),
    ),
    "`TextStats` on one paragraph": (_running(TextStats), _ONE_PARAGRAPH),
    "`truncate` to half the size": (lambda html: truncate(html, size=len(html) // 2), _ARTICLE),
    "`split`": (lambda html: split(html, words=5)[1], _ARTICLE),
    "`paginate` by words": (_paginating(words=200), _ARTICLE),
    "`paginate` one paragraph by size": (_paginating(size=4096), _ONE_PARAGRAPH),
    "`paginate` nothing but headings": (_paginating(words=200), _repeated("<h2>x</h2>")),
    "`plain_text`": (partial(plain_text, links=True), _ARTICLE),
    "`to_markdown` on a table": (to_markdown, _TABLE),
    "`to_markdown` on one paragraph of tight emphasis": (
        to_markdown,
        _repeated("a<b>(b)<i>*</i></b>[`", "<p>"),
    ),
    "`to_markdown` on a long link around images": (to_markdown, _long_link_around("<img src=i>a")),
    "`to_markdown` on a long link around paragraphs": (to_markdown, _long_link_around("<p>a")),
    "`to_markdown` on a long paragraph that ends in tildes": (
        to_markdown,
        lambda count: "<p>" + "ferry " * count + "a~b " * count,
    ),
    "`paginate` a heading of images, with repeats": (
        _paginating(size=200, format="markdown", repeat_headings=True),
        _repeated("<img src=i alt=a>", "<h2>", "</h2><p>a"),
    ),
    "`outline`": (outline, _ARTICLE),
    "`outline` on nested `dl`": (
        partial(outline, limits=_DEEP),
        _repeated("<dl><dt>a<dd><h2>b</h2>"),
    ),
    "`section` on nested `dl` and notes": (
        partial(plain_text, section="end", limits=_DEEP),
        _repeated("<dl><dt>a<dd><aside><h2>b</h2>", closing="<p id=end>c"),
    ),
    "`passages` with a long query": (
        lambda html: passages(html, " ".join(["dawn", *map(str, range(900))]), size=500),
        _ARTICLE,
    ),
    "`clean_html` under deep nesting": (
        partial(clean_html, limits=_DEEP),
        _repeated("<blockquote><ul><li>x"),
    ),
    "`paginate` a table as Markdown, with repeats and a caller's unit": (
        _paginating(size=200, unit=lambda text: len(text.split()), **_REPEATING_MARKDOWN),
        _TABLE,
    ),
    "`messages`": (lambda html: [*messages(html, "discord")], _ARTICLE),
    "`blurb` after many bylines": (blurb, _repeated("<p>By Ada Quay</p>", closing=_PROSE)),
    "`snippet` with a long query": (lambda pair: snippet(*pair), _with_long_query),
    "`snippet` with a term that is everywhere": (
        partial(snippet, query="ferry absent"),
        _repeated("ferry ", "<p>"),
    ),
    "`main_content`": (partial(plain_text, main_content=True), _repeated(_PROSE, "<article>")),
    "`main_content` under deep nesting": (
        partial(plain_text, main_content=True, limits=_DEEP),
        _repeated("<div>" + _PROSE),
    ),
}
