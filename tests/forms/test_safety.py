"""Text stays text in rendered Markdown, and no small input makes a large output."""

import pytest

from streamtrunc import clean_html, paginate, plain_text, to_markdown, truncate
from tests.forms.generated import invisibly_opened, live
from tests.support import every_form, random_pieces, seeds

renderers = pytest.importorskip("tests.forms.renderers")


def check(source, markdowns):
    allowed = renderers.allowed_in(source)
    for markdown in markdowns:
        for render in renderers.RENDERERS:
            try:
                renderers.check_rendered(render(markdown), allowed)
            except AssertionError as error:
                raise AssertionError(source, markdown, render(markdown)) from error


@pytest.mark.parametrize("first", [0, 500])
def test_nothing_is_live_in_the_whole_or_in_a_part(first):
    for seed in seeds(500, first):
        html = live(seed)
        whole = to_markdown(html)
        assert to_markdown(random_pieces(html, seed)) == whole, html
        parts = paginate(html, format="markdown", size=60, overlap=seed % 2 * 15)
        check(html, [whole, to_markdown(html, links=False), *(part.content for part in parts)])


def test_invisible_characters_hide_no_line_start():
    for html in map(invisibly_opened, seeds(1000)):
        parts = paginate(html, format="markdown", words=1)
        check(html, [to_markdown(html), *(part.content for part in parts)])


@pytest.mark.parametrize("markdown", ["<x-live>", "[a](/live)", "![](/i)", "*a*", "- [x] a"])
def test_the_check_finds_what_is_live(markdown):
    with pytest.raises(AssertionError):
        check("<li>a", [markdown])


@pytest.mark.parametrize(
    "html",
    ["$$o^a$$http://t/(<code>&lt;x-live>", '(o)<img src="/a b" alt="ftp://a.test/[ two">'],
)
def test_a_url_in_a_label_does_not_run_on_past_it(html):
    check(html, [to_markdown(html)])


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<a href=/u><code>a`b", r"[a\`b](/u)"),
        ("<a href=/u><code>](/b)", r"[\]\(/b)](/u)"),
        ("a [b <code>](/b)", r"a \[b `](/b)`"),
    ],
)
def test_code_does_not_mislead_a_renderer_that_seeks_links_first(html, expected):
    assert to_markdown(html) == expected


@pytest.mark.parametrize("inner", ["<h2><a href=/a>b", '<iframe src="//a.test/embed/1"></iframe>'])
def test_a_part_with_no_room_for_a_link_writes_the_one_inside_it(inner):
    html = f"<a href=/{'a' * 60}>{inner}"
    (part,) = paginate(html, format="markdown", size=50)
    assert "](" in part.content
    check(html, [part.content])


def test_a_link_whose_emphasis_is_dropped_defines_no_address():
    html = "<i><a href=/a*b*><code>]:x</code></a></i>y"
    assert '<a href="/a*b*">' in renderers.cmark_gfm(to_markdown(html))


def test_a_line_of_tex_keeps_its_link():
    assert 'href="/u"' in clean_html("<a href=/u>$$x^2$$</a>")
    assert "<del>" in clean_html("<s>$$x^2$$</s>")


def test_surplus_cells_do_not_pair_their_signs():
    html = "<table>" + "<tr><td>a<td>b" * 6000 + "<tr><td>a<td>`<td><code>&lt;x-live></code>"
    check(html, [to_markdown(html)])


@pytest.mark.parametrize(
    ("html", "options", "expected"),
    [
        ("See https://a.test/a_b, or $5 and $9.", {}, "See https://a.test/a_b, or $5 and $9."),
        ("(https://a.test/__a__).", {}, "(<https://a.test/__a__>)."),
        ("https://a.test/__a__", {"links": False}, "https\\://a.test/\\_\\_a\\_\\_"),
        ("<b>https://a.test/a</b>.", {}, "**https://a.test/a**."),
        ("<span class=math>\\({a}_i + b_{j}\\)</span>", {}, "${a}_ i + b_{j}$"),
    ],
)
def test_no_more_is_changed_than_must_be(html, options, expected):
    assert {to_markdown(source, **options) for source in every_form(html)} == {expected}


def test_a_second_cleaning_changes_nothing():
    once = clean_html('<a href="#x"><h4>--</h4></a>')
    assert clean_html(once) == once == "<h4>--</h4>"


@pytest.mark.parametrize("convert", [to_markdown, clean_html, plain_text, truncate])
def test_a_long_base_is_not_applied(convert):
    html = f'<base href="http://s.test/{"&quot;" * 2000}/">' + "<a href=a><img src=a></a>" * 300
    assert len(convert(html, base_url="http://s.test/", words=999)) < 2 * len(html)


@pytest.mark.parametrize("form", ["html", "markdown", "clean", "text"])
def test_a_long_link_is_not_written_again_in_every_part(form):
    html = f"<a href=/{'a' * 5000}>" + "<p>one two" * 200
    switches = {} if form == "html" else {"links": True}
    first, *others = paginate(html, format=form, words=2, **switches)
    assert "a" * 5000 in first.content
    assert max(len(part.content) + len(part.html) for part in others) < 100
