"""`to_markdown`, judged by rendering it again with markdown-it-py."""

import pytest

from streamtrunc import clean_html, messages, plain_text, to_markdown
from tests.excerpt.oracle import size_of
from tests.forms.generated import hostile, punctuated, touching
from tests.support import every_form, pieces, random_pieces, seeds

roundtrip = pytest.importorskip("benchmarks.roundtrip")
CONVERTERS = to_markdown, clean_html, plain_text


def test_text_full_of_punctuation_comes_back_in_the_same_shape():
    left_plain = set()
    for html in map(punctuated, seeds(300)):
        found, expected = map(roundtrip.shape_of, (roundtrip.render(to_markdown(html)), html))
        assert found._replace(letters=[]) == expected._replace(letters=[]), html
        for (_, marks), (_, wanted) in zip(found.letters, expected.letters, strict=True):
            # A bare URL that needs an escape is written as a link.
            marks = {each for each in marks if each in wanted or "a http://a." not in each}
            # Linked code with a tag and a backtick in it is written as text.
            marks |= {"code"} & {*wanted} if any(x.startswith("a ") for x in wanted) else set()
            assert {*wanted} - {"em", "strong", "del"} <= marks <= {*wanted}, html
            left_plain |= {html} if marks != {*wanted} else set()
    # The flanking rules forbid some emphasis that is nested three deep against punctuation.
    assert len(left_plain) <= 2


def test_the_posts_come_back(corpus):
    posts = corpus.posts()[::4]
    assert sum(map(roundtrip.comes_back, posts)) >= 0.99 * len(posts)


def test_the_news_comes_back(corpus):
    articles = roundtrip.articles()
    assert sum(map(roundtrip.comes_back, articles)) >= 0.95 * len(articles)


def test_the_examples_of_the_specification_come_back():
    examples = roundtrip.spec_examples() or pytest.skip(roundtrip.SPEC_MISSING)
    changed = [html for html in examples if not roundtrip.comes_back(html)]
    assert len(examples) > 500
    # A link with any other scheme is written as its text.
    schemes = ["irc", "a+b+c", "made-up-scheme", "localhost"]
    assert [html.split('"')[1].partition(":")[0] for html in changed] == schemes


def test_no_markup_of_the_source_passes_through(lexbor):
    allowed = """p br hr h1 h2 ul ol li blockquote pre code table thead tbody tr th td a img em
    strong s sup sub""".split()
    for html in map(hostile, seeds(600)):
        for node in lexbor(roundtrip.render(to_markdown(html))).css("body *"):
            assert node.tag in allowed, html
            assert node.attributes.keys() <= {"href", "src", "alt", "title", "start", "class"}, html


def in_messages(source):
    return list(messages(source, "discord"))


@pytest.mark.parametrize("convert", [*CONVERTERS, in_messages])
def test_marks_that_touch_are_written_alike_in_any_chunking(convert):
    for html in map(touching, seeds(400)):
        assert convert(pieces(html)) == convert(html), html


@pytest.mark.parametrize("convert", CONVERTERS)
def test_a_form_is_the_same_in_any_chunking_and_within_its_size(convert):
    for seed in seeds(200):
        html = hostile(seed) if seed % 4 else punctuated(seed)
        options = [{}, {"size": 10 + seed // 2}, {"words": seed % 9}][seed % 3]
        result = convert(html, **options)
        assert convert(random_pieces(html, seed), **options) == result, html
        assert size_of(result, "utf-8") <= options.get("size", 10**6), html


@pytest.mark.parametrize("convert", CONVERTERS)
@pytest.mark.parametrize("html", ["<div>a <b>b</b> c<p>d</p></div>", "&nbsp;\n<br><textarea>a"])
def test_later_markup_changes_nothing_that_was_streamed(convert, html):
    assert len({convert(source, prose=True) for source in every_form(html)}) == 1


@pytest.mark.parametrize(
    ("convert", "expected"),
    [(to_markdown, "a.py\n\n```\nif a:\n  b\n```"), (plain_text, "a.py\nif a:\n  b")],
)
def test_numbered_code_under_its_file_name(convert, expected):
    html = """<table><tr><th colspan=2>a.py<tr><td class=linenos><pre>1\n2</pre>
    <td><pre><code>if a:\n  b</code></pre></table>"""
    assert {convert(source) for source in every_form(html)} == {expected}


@pytest.mark.parametrize(
    ("html", "options", "expected"),
    [
        ("<p>2 * 3 = 6, a_b_c, C# & 1 < 2 [sic]</p>", {}, "2 * 3 = 6, a_b_c, C# & 1 < 2 [sic]"),
        ("<p>1. Not a list<br># nor a heading", {}, "1\\. Not a list\\\n\\# nor a heading"),
        ("<p>a<b>(b)</b>c", {}, "a(**b**)c"),
        ("<b><i>a</i> <s><i>(b)</i></s></b>", {}, "***a* ~~(b)~~**"),
        ("<p>One.<p><img src=a><p>Two three", {"size": 8, "images": False}, "One.…"),
        ("<p>One<hr><p>Two three", {"size": 11}, "One…"),
        ("<img src=/loading.gif data-src=a.png>", {}, "![](a.png)"),
        ('<div class="arithmatex">\\[x_1\\]</div>', {}, "$$x_1$$"),
        ("<code>a</code> <code>b</code> <b>c</b><b>d</b>", {}, "`a` `b` **cd**"),
        ("<ol start=9><li>a<li>b<ul><li>c</ul></ol>", {}, "9. a\n10. b\n    - c"),
        ("<pre><code class=language-md>```</code></pre>", {}, "````md\n```\n````"),
        ("<a href=/a>b <img src=c alt=d></a>", {"links": False, "images": False}, "b"),
        ("<a href=a title=t>b</a>", {"base_url": "http://s.test/"}, '[b](http://s.test/a "t")'),
        ("<img src=blank.gif data-src=a.png alt=A>", {}, "![A](a.png)"),
        ("<p><a href=/a><b>one two three</b></a>", {"words": 2}, "[**one two…**](/a)"),
        ("<p>one two three</p>", {"size": 2, "unit": lambda text: len(text.split())}, "one two…"),
    ],
)
def test_it_reads_as_if_typed(html, options, expected):
    assert {to_markdown(source, **options) for source in every_form(html)} == {expected}


@pytest.mark.parametrize("convert", CONVERTERS)
@pytest.mark.parametrize(
    "html",
    [
        "<blockquote>" * 2000 + "<p>x" * 2000,
        "<ul><li>x" * 2000,
        "<table>" + "<tr><td colspan=1000 rowspan=65534>x<td>y" * 500,
        f"<a href=/{'a' * 5000}>" + "<p>x" * 2000,
        f"<base href=http://s.test/{'a' * 5000}/>" + "<a href=a>x</a> " * 2000,
    ],
    ids=["quotations", "lists", "spans", "a long link", "a long base"],
)
def test_the_output_cannot_be_blown_up(convert, html):
    result = convert(html, links=True)
    assert result.count("x") >= 500
    assert len(result) <= 20 * len(html)
