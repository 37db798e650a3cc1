"""The author, date and headline in a page's body."""

import itertools
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.memory import peak_bytes, warm_up
from streamtrunc import EncodingError, PreviewParser, preview
from tests.properties import general_path
from tests.support import PARAGRAPH, SOUP_PARTS, every_form, json_ld, meta, random_pieces

NEED = ["author", "published"]
TOP = "<title>The night ferry | News</title><h1>The night ferry</h1>"
PROSE = PARAGRAPH * 20
DAY = "2024-03-05"
BYLINES = [
    ("<p>By Åse Lund | March 5, 2024", "Åse Lund", DAY),
    ("<p>Posted by <a href=/x>ann_l</a> on <b>5</b> March 2024", "ann_l", DAY),
    ("<div>Written by</div><div>Ann Lee</div>", "Ann Lee", None),
    ("<p>By <a>Ann Lee</a>, <a>Bo Ek</a> and <a>Cy Ng</a>", "Ann Lee, Bo Ek and Cy Ng", None),
    ("<p>By Ann Lee Tuesday, March 5, 2024", "Ann Lee", DAY),
    ("<p class=postAuthor>Ann Lee<p class=date>Mar 5, 2024", "Ann Lee", DAY),
    ("<a href=/members/ann.7/>ann</a> <time datetime=2024-03-05>today</time>", "ann", DAY),
    ("<p itemprop=author><meta itemprop=name content='Ann Lee'>", "Ann Lee", None),
    ("<noscript><p itemprop=author><b itemprop=name>ann</b></noscript>", "ann", None),
    ("<p>Updated June 1, 2024<p>Published March 5, 2024", None, DAY),
    ("<relative-time datetime=2024-03-05>today</relative-time>", None, DAY),
    ("<p><i class=comments>3</i> <abbr class=published title=2024-03-05>today</abbr>", None, DAY),
    (f"{PROSE}<p><time datetime=2024-03-05>today</time>", None, DAY),
    ("<p>Updated March 5, 2024", None, DAY),
    ("<p>Joined: <time datetime=2011-01-01>2011</time><p>March 5, 2024", None, DAY),
    ("<p class=byline>Reviewed by <a>Bo Ek</a><p class=byline>Ann Lee", "Ann Lee", None),
    ("<p>Aktualisiert am 1. Juni 2024<p>Veröffentlicht am Dienstag, 5. März 2024", None, DAY),
    ("<p>Zusammenstoß | 05.03.2024 | Politik", None, DAY),
    ("<p>Straße <span class=datum>05.03.24</span>", None, DAY),
    (f"<p>Berlin, 5. März 2024: {'Die Fähre legt am Morgen ab. ' * 9}", None, DAY),
    (f"{PROSE}<p class=author><a>Bo Ek</a> am 5. März 2024", None, DAY),
    ("<p>Löhne <span class=date>05.03.2024</span>", None, DAY),
    ("<p>Opublikowano 5 marca 2024", None, DAY),
    (f"{PROSE}<footer>Posted by Ann Lee<br>Published on March 5, 2024", "Ann Lee", DAY),
]
NO_BYLINES = [
    "<p>By the time we sailed it was dark.",
    "<p>The line was opened on March 5, 2024 by the mayor of the island.",
    "<p>The war ended on May 8, 1945.",
    "<h2>By Train</h2>",
    "<p>2024-03-05 to 2024-03-09",
    "<p>Mitglied seit 5. März 2024",
    "<p hidden>By Ann Lee, March 5, 2024",
    "<p style='display: none'>By Ann Lee <time datetime=2024-03-05></time>",
    "<template><p itemprop=author>Ann Lee</template>",
    "<p itemprop=author><script>Ann</script>",
    "<figure><figcaption>By Ann Lee, March 5, 2024</figcaption></figure>",
    "<div id=comments><p itemprop=author>Bo Ek<p><time datetime=2024-03-05></time>",
    "<h2><a href=/b>Another story altogether</a></h2><p class=byline>By Bo Ek, March 5, 2024",
    "<a rel=author href=/a>View all posts</a>",
    "<p class=author>ann@site.test<p class=author>www.site.test/ann",
    f"{PROSE}<p>March 5, 2024",
]


@pytest.mark.parametrize(
    ("body", "author", "published"), BYLINES + [(body, None, None) for body in NO_BYLINES]
)
def test_byline(body, author, published):
    for form in every_form(TOP + body):
        result = preview(form, need=NEED)
        assert (result.author, result.published) == (author, published)
        assert {result.sources.get(field, "body") for field in NEED} == {"body"}


def test_the_byline_nearest_the_headline_wins():
    html = f"<p>June 1, 2024{PROSE}<p>March 5, 2024{TOP}<p>By Ann Lee{PROSE}<p>Written by Bo Ek"
    result = preview(html, need=NEED)
    assert (result.author, result.published) == ("Ann Lee", DAY)


def test_a_class_on_what_holds_the_headline_does_not_hide_the_byline():
    assert preview(f"<div class=has-comments>{TOP}<p>By Ann Lee", need=NEED).author == "Ann Lee"


def test_the_body_gives_only_what_need_asks_for():
    html = f"{TOP}<p>By Ann Lee, March 5, 2024"
    assert preview(html).sources.keys() == {"title", "description", "lead"}
    result = preview(html, need=["published"])
    assert (result.author, result.published) == (None, DAY)


def test_later_json_ld_outranks_the_byline():
    html = f"{TOP}<p>By Ann Lee{PROSE}{json_ld({'@type': 'Article', 'author': 'Bo Ek'})}"
    assert preview(html, need=NEED).author == "Bo Ek"


def test_publishers_tags_let_it_stop_at_the_head():
    parser = PreviewParser(need=NEED)
    parser.feed(f"<head><meta name=sailthru.author content=Ann>{meta(citation_date='2024/3/5')}")
    parser.feed("</head>")
    assert parser.done
    assert parser.result.sources == {"author": "sailthru.author", "published": "citation_date"}


@pytest.mark.parametrize(
    ("html", "title"),
    [
        ("<h1>Night<br>f<i>err</i>y &amp; é</h1><h1>Second</h1>", "Night ferry & é"),
        ("<h1><img src=logo></h1><h1 hidden>No</h1><h1>Ferry<span hidden>No</span>", "Ferry"),
        (f"{PROSE}<h1>Late</h1>", "Late"),
        ("<h1>Setup<a href=#setup>¶</a></h1>", "Setup"),
        ("<h1>Ferry</h1><title>Stated</title>", "Stated"),
    ],
)
def test_the_title_falls_back_to_the_first_h1(html, title):
    for form in every_form(html):
        result = preview(form)
        assert (result.title, result.sources["title"] == "h1") == (title, title != "Stated")


def test_bad_bytes_matter_only_in_the_byline_that_is_returned():
    top = TOP.encode() + PARAGRAPH.encode()
    assert preview(top + b"<nav>\xe9</nav><p>By Ann Lee", need=NEED).author == "Ann Lee"
    with pytest.raises(EncodingError):
        preview(top + b"<p>By Ren\xe9 Lee", need=NEED)


@pytest.mark.parametrize("part", ["<p>By Ann Lee, 2024-03-05", "<b>x</b> ", "<h1>x</h1>", "word "])
def test_memory_does_not_grow_with_the_page(part):
    use = partial(preview, need=NEED)
    warm_up(use, part * 2100)  # The lead holds up to 2,000 paragraphs.
    small, large = (peak_bytes(use, itertools.repeat(part * 100, count)) for count in (45, 90))
    assert large < 1.1 * small


PARTS = [TOP, PROSE, "<h1>", "<h1>Ferry</h1>", *(body for body, *_ in BYLINES), *NO_BYLINES]


@given(st.lists(st.sampled_from(PARTS) | st.sampled_from(SOUP_PARTS), max_size=10), st.integers())
def test_neither_chunks_nor_more_events_change_a_byline(parts, seed):
    html = "".join(parts)
    for need in (NEED, ["title"]):
        with general_path():
            expected = preview(html, need=need)
        assert preview(html, need=need) == preview(random_pieces(html, seed), need=need) == expected


@pytest.mark.parametrize(
    ("head", "url", "body", "expected"),
    [
        ("", "https://a.test/2024/03/05/ferry", "", DAY),
        ("<link rel=canonical href=/news/ferry-20240305.html>", None, "", DAY),
        ("", "https://a.test/2024/03/ferry?from=2024-03-05", "", None),
        ("", "https://a.test/2024/06/01/ferry", "<p class=date>March 5, 2024", DAY),
        ("<meta name=date content=2024-06-01>", None, "<p class=date>March 5, 2024", DAY),
        ("<meta name=date content=2024-03-05>", None, "", DAY),
    ],
)
def test_an_address_or_a_vague_tag_dates_a_page_that_shows_no_other_day(head, url, body, expected):
    for form in every_form(head + TOP + body + PROSE):
        assert preview(form, url=url, need=NEED).published == expected
