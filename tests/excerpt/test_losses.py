"""Ways in which content could be lost or given away with no error."""

import pytest

from streamtrunc import (
    ExcerptParser,
    blurb,
    capture,
    excerpt,
    paginate,
    plain_text,
    preview,
    split,
    to_markdown,
    truncate,
)
from tests.support import PARAGRAPH, every_form, pieces

DECLARATION = '<?xml version="1.0"?>\n'
ROOT = '<html xmlns="http://www.w3.org/1999/xhtml">'
MIB = 1 << 20


@pytest.mark.parametrize("opening", [DECLARATION, ROOT, DECLARATION + ROOT])
def test_a_self_closed_raw_text_element_is_empty_in_xhtml(opening):
    page = f'{opening}<head><title/><script src="a.js"/></head><body><div>{PARAGRAPH * 3}</div>'
    for source in every_form(page):
        assert plain_text(source, main_content=True).count("ferry") == 36
        assert blurb(source).startswith("The ferry")
        assert preview(source).description.startswith("The ferry")


def test_html_and_filters_read_as_a_browser_does():
    page = "<title/><p>Hidden</p>"
    assert plain_text(page) == ""
    assert capture(DECLARATION + page, {"found": "p"}) == {"found": []}
    assert to_markdown(ROOT + "<p><b/>bold") == "**bold**"


def test_xhtml_is_cut_into_markup_that_a_browser_reads_alike():
    page = DECLARATION + '<p><a id="n"/>a <![CDATA[<b> & c]]><br/>d</p>'
    for source in every_form(page):
        assert excerpt(source) == '<p><a id="n"></a>a &lt;b> &amp; c<br/>d</p>'
        assert split(source, words=1)[1] == "<p>&lt;b> &amp; c<br/>d</p>"
        assert [part.text for part in paginate(source, words=2)] == ["a <b>", "& c", "d"]


def test_the_encoding_is_found_after_a_self_closed_script():
    page = ROOT + '<head><script src="a"/><meta charset="latin1"/></head><p>é'
    assert plain_text(page.encode("latin-1")) == "é"


@pytest.mark.parametrize("budget", [{}, {"words": 150}, {"blocks": 3}])
def test_a_marker_before_the_budget_runs_out_is_seen_however_far_in(budget):
    free = f'<p>Free <img src="data:,{"a" * (3 * MIB // 2)}"></p>'
    post = free + "<!--more--><p>Paid</p>"
    for source in (post, post.encode(), pieces(post, 50_000)):
        assert split(source, marker="more", **budget) == (free, "<p>Paid</p>")
        assert truncate(source, marker="more", **budget) == free


@pytest.mark.parametrize(("beyond", "is_seen"), [(0, True), (1, False)])
def test_the_marker_is_awaited_for_a_mib_after_the_budget(beyond, is_seen):
    post = "<p>one " + "t" * (MIB - len("<!--more-->") + beyond) + "<!--more--> paid"
    for source in (post, pieces(post, 9999)):
        assert (truncate(source, marker="more", words=1) != "<p>one…</p>") == is_seen


@pytest.mark.parametrize(
    "unit", [lambda text: min(len(text.split()), 128), lambda text: 128], ids=["cut", "padded"]
)
@pytest.mark.parametrize("cut", [truncate, to_markdown, lambda *a, **k: list(paginate(*a, **k))])
def test_a_unit_that_has_stopped_counting_is_refused(cut, unit):
    with pytest.raises(ValueError, match="truncation and padding"):
        cut(PARAGRAPH * 9, size=256, unit=unit)


def test_a_unit_that_stops_only_beyond_the_size_is_used():
    parts = paginate(PARAGRAPH * 9, size=100, unit=lambda text: min(len(text.split()), 512))
    assert [len(part.text.split()) for part in parts] == [84] * 9


@pytest.mark.parametrize("size", range(20, 90, 3))
def test_repeats_lose_no_heading_and_no_header_row(size):
    html = "<h1>Ada</h1><h2>Bea</h2><p><img src=/long/address.png alt=x><h2>Cleo</h2>"
    html += "<table><tr><th>Dora<th>Eve<tr><td>one two three four five<td>six</table>"
    repeats = {"repeat_headings": True, "repeat_table_headers": True}
    parts = list(paginate(html, format="markdown", size=size, **repeats))
    assert all(name in "".join(x.content for x in parts) for name in ("Ada", "Bea", "Cleo"))
    assert "Dora" in "".join(part.text for part in parts)


@pytest.mark.parametrize("name", ["xmp", "textarea", "plaintext", "pre", "b><i"])
@pytest.mark.parametrize("text", ["\n a\n\n b ", " \n", "a &#1; <i>b</i> c"])
def test_raw_text_gives_the_same_in_any_chunking(name, text):
    html = f"x <{name}>{text}</{name}> y z"

    def results(source):
        parts = [tuple(paginate(source, format=each, size=40)) for each in ("text", "markdown")]
        cuts = [form(source, words=2) for form in (plain_text, to_markdown)]
        return *parts, *cuts, plain_text(source), ExcerptParser(words=2).parse(source).html

    assert len(set(map(results, every_form(html)))) == 1
