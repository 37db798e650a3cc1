"""The rules of an excerpt, by example. Each holds for `str` and bytes, in any chunking."""

import itertools
import pickle

import pytest

import streamtrunc
from streamtrunc import ExcerptParser, LimitError, Limits, StreamtruncError, excerpt, truncate
from tests.support import cases, every_form, pieces


@pytest.mark.parametrize("case", cases("excerpt") + cases("budgets"), ids=lambda case: case["kind"])
def test_case(case):
    for source in every_form(case["html"]):
        if case["call"] == "ExcerptParser":
            result = ExcerptParser(**case["options"]).parse(source)
            assert {name: getattr(result, name) for name in case["expect"]} == case["expect"]
        else:
            assert getattr(streamtrunc, case["call"])(source, **case["options"]) == case["expect"]


ALL = {"blocks": None}
TWO = {"blocks": 2}
PROSE = {"prose": True}
MORE = {"marker": "more"}
SENTENCE = {"blocks": None, "boundary": "sentence"}


@pytest.mark.parametrize(
    ("html", "options", "expected"),
    [
        # Blocks
        ("<p>a</p>\n<!--c--><script>s</script>\n<p>b</p>\n<p>c", TWO, "<p>a</p>\n\n<p>b</p>"),
        ("<p>a<p>b<p>c", TWO, "<p>a<p>b</p>"),
        ("<p>a<p> <p>b<p>c", TWO, "<p>a</p><p>b</p>"),
        ("<p>a<div class=message></div>b", TWO, "<p>a</p>b"),
        ("a<div class=message></div>b", TWO, "a\nb"),
        (" a <!--c--> <b>b</b> <!--d--><script>s</script> <p>c", {}, "a <!--c--> <b>b</b>"),
        ("<p>&nbsp;<br></p><a name=x></a><div hidden>h</div><h1>a</h1>", {}, "<h1>a</h1>"),
        ("<noscript><p>n</p></noscript><p><img src=a></p>", {}, "<p><img src=a></p>"),
        ("<x-y>a</x-y>b", {}, "<x-y>a</x-y>"),
        ("<video>no</video> <p>a", {}, "<video>no</video>"),
        ("<p>a</p>", {"blocks": 0}, ""),
        ("<P CLASS=message>m</P>\r\n\r\n<P>a\r\nb</P>", {}, "<P>a\r\nb</P>"),
        ("<p class=message>m</p>", {"skip": None}, "<p class=message>m</p>"),
        ("<!--c--><style>s</style>\n<p>a</p>\n", ALL, "<!--c--><style>s</style>\n<p>a</p>\n"),
        ("<!--c--><title>t</title><body> <p>a</body>\n</html>", ALL, " <p>a</p>"),
        ("<!doctype html><title>t</title><p>a", ALL, "<p>a</p>"),
        ("<p>a</p>", {"within": "main"}, ""),
        ("<p>a</p><p>b", {"within": "main, body", **ALL}, "<p>a</p><p>b</p>"),
        ("<p>a</p><p>b", {"within": "html", **ALL}, "<p>a</p><p>b</p>"),
        ("<main><p>a</main><main><p>b</main>", {"within": "main", **TWO}, "<p>a</p>"),
        ("<textarea><img src=x></textarea>", {"within": "textarea", **ALL}, ""),
        ("<div><h1>h</h1><p>a</div><ul><li>l</ul>b", {"prose": True, **ALL}, "<p>a</p>b"),
        ("<div class=message><p>m</p></div><div>a</div>", {"prose": True}, "<div>a</div>"),
        ("<p>\u200b</p><p> &#xfeff; </p><p>\u200ba</p>", {}, "<p>\u200ba</p>"),
        ("<p>* * *</p><p><img> | <img></p><p>* a</p>", PROSE, "<p>* a</p>"),
        ("<div role=navigation><a>Home</a></div><p>a</p>", PROSE, "<p>a</p>"),
        ("<a href=x><h2>h</h2></a><a><figure>f</figure></a><p>a</p>", PROSE, "<p>a</p>"),
        ("<font><b> <p>a</p><p>b</p></b></font><p>c", PROSE | TWO, "<p>a</p><p>b</p>"),
        ("<b>a<p>b</p></b>", PROSE, "<b>a<p>b</p></b>"),
        ("<svg><text>a</text></svg>", PROSE, "<svg><text>a</text></svg>"),
        # Repairs
        ("<div><noscript><p>a</noscript></div>", {}, "<div><noscript><p>a</p></noscript></div>"),
        ("<div><p><b>a", {}, "<div><p><b>a</b></p></div>"),
        ("<p><b>a</p>", {}, "<p><b>a</b></p>"),
        ("<div><form>a</div>", {}, "<div><form>a</form></div>"),
        ("<td><div>a</td>", {}, "<td><div>a</div></td>"),
        ("<p>a<b c='", {}, "<p>a</p>"),
        ("<p>a<!-- b", {}, "<p>a</p>"),
        ("<p>a<script>b", {}, "<p>a</p>"),
        ("<div>a<plaintext>b", {}, "<div>a</div>"),
        ("<p>a<svg><![CDATA[b", {}, "<p>a<svg></svg></p>"),
        ("<p>a<body onload=x>b", {}, "<p>ab</p>"),
        ("<p>&am</i>p; &amp</i>; &#6</i>5</p>", {}, "<p>&amp;amp; &amp;; &#6;5</p>"),
        ("<p>AT&T<p>", {}, "<p>AT&T</p>"),
        ("a <", {}, "a &lt;"),
        # Budgets
        ("<p>a b</p><p>c</p>", {"words": 2, **TWO}, "<p>a b…</p>"),
        ("<p>a b</p><p>c</p>", {"words": 2}, "<p>a b</p>"),
        ("<p>a b<img src=x></p>", {"words": 2}, "<p>a b<img src=x></p>"),
        ("<p>a<b>b</b>c<br>d</p>", {"words": 1}, "<p>a<b>b</b>c…</p>"),
        ("<p>a</p>", {"words": 0}, ""),
        ("<p> a  \n b</p><p>cd</p>", {"chars": 5, **ALL}, "<p> a  \n b</p><p>c…</p>"),
        ("<p>ab cd</p>", {"chars": 3, "words": 2}, "<p>ab…</p>"),
        ("<p>🇳🇴🇸🇪👍🏽x</p>", {"chars": 3}, "<p>🇳🇴🇸🇪👍🏽…</p>"),
        ("<p>e<b>&#x301;</b>x</p>", {"chars": 1}, "<p>e<b>&#x301;…</b></p>"),
        ("<p>Go言語です</p>", {"words": 2}, "<p>Go言…</p>"),
        ("<p>a<b>c</b></p>", {"chars": 1, "boundary": "word"}, "<p>a…</p>"),
        ("<p>a <b>cd</b></p>", {"chars": 3, "boundary": "word"}, "<p>a…</p>"),
        ("<p>It is. <b>Dr. No</b> came in.</p>", {"words": 5, **SENTENCE}, "<p>It is.</p>"),
        ("<h1>Head</h1><p>One two</p>", {"words": 2, **SENTENCE}, "<h1>Head</h1>"),
        ("<p>One two three.</p>", {"chars": 9, **SENTENCE}, "<p>One two…</p>"),
        ("<p>山。川河。</p>", {"chars": 3, **SENTENCE}, "<p>山。</p>"),
        ("<svg><text><![CDATA[a b]]>", {"words": 1}, "<svg><text><![CDATA[a]]>…</text></svg>"),
        ("<p>a< b</p>", {"words": 1, "ellipsis": "more"}, "<p>a&lt;more</p>"),
        # Markers
        ("<p>a b</p><p>c</p>\n<!-- MORE --><p>d", {"words": 1, **MORE}, "<p>a b</p><p>c</p>"),
        ("<p>a</p><p><!--more--></p><p>b", MORE, "<p>a</p>"),
        ("<p title='<!--more-->'>a</p><p>b", MORE, "<p title='<!--more-->'>a</p>"),
        ("<p class=message>m</p><p>a</p><!--more-->", MORE, "<p>a</p>"),
        # For another page
        ("<p>a<li class=x>b</li>c", {"drop": ".x", **ALL}, "<p>a</p>c"),
        ("<p>a<i>b c</i> d e</p>", {"drop": "i", "words": 2}, "<p>a d…</p>"),
        ("<p ID=a class='b' id=c>x</p>", {"drop_ids": True}, "<p class='b'>x</p>"),
        (
            "<img srcset='a,b.png 1x,c.png, d.png 2x' src='data:,x' poster=\"?a&amp;b\">",
            {"base_url": "//h/"},
            "<img srcset=\"//h/a,b.png 1x,//h/c.png, //h/d.png 2x\" src='data:,x' "
            'poster="//h/?a&amp;b">',
        ),
    ],
)
def test_rule(html, options, expected):
    for source in every_form(html):
        assert excerpt(source, **options) == expected


@pytest.mark.parametrize(
    ("html", "options", "truncated"),
    [
        ("<p>a</p> <!--c--><script>s</script><p> </p><p hidden>h", {}, False),
        ("<p>a</p><p><img src=x>", {}, True),
        ("<p>a<p>b", {}, True),
        ("<p>a b</p>", {"words": 1}, True),
        ("<p>a b</p>", {"words": 2, **ALL}, False),
        ("<p>a b</p><!--more-->", {"words": 1, **MORE}, False),
        ("<main><p>a</p></main><p>b", {"within": "main"}, False),
        ("<p>a</p><pre>b</pre>", {"prose": True, **TWO}, True),
    ],
)
def test_truncated(html, options, truncated):
    for source in every_form(html):
        assert ExcerptParser(**options).parse(source).truncated is truncated


@pytest.mark.parametrize(
    ("needed", "options"), [("<p>a</p><p>b", {}), ("<p>a b", {"words": 1}), ("ab", {"chars": 1})]
)
def test_done_in_the_feed_that_determines_the_result(needed, options):
    for data in (needed, needed.encode()):
        parser = ExcerptParser(**options)
        for chunk in pieces(data):
            with pytest.raises(StreamtruncError, match="before `done`"):
                _ = parser.result
            parser.feed(chunk)
        assert parser.done
        assert pickle.loads(pickle.dumps(parser.result)) == parser.result


def test_excerpt_reads_nothing_past_the_cut():
    chunks = iter(["<p>a</p>", "unread"])
    assert (excerpt(chunks), next(chunks)) == ("<p>a</p>", "unread")


def test_the_marker_is_sought_in_the_first_mebibyte_only():
    endless = itertools.chain(["<p>a</p>"], itertools.repeat("<p>" + "b" * 9000))
    assert excerpt(endless, marker="more") == "<p>a</p>"
    assert excerpt(f"<p>a</p><p>{'b' * 2**20}</p><!--more-->", marker="more") == "<p>a</p>"


@pytest.mark.parametrize("size", [1, 1000])
def test_max_held_bounds_what_is_kept_but_not_what_is_skipped(size):
    options = {"limits": Limits(max_held=20), "blocks": 2}
    filler = "x" * 100
    html = f"<p>a</p><!--{filler}--><div class=message>{filler}</div><p>b</p>{filler}"
    assert excerpt(pieces(html, size), **options) == "<p>a</p><p>b</p>"
    with pytest.raises(LimitError, match="max_held=20 at offset 20"):
        excerpt(pieces(f"<p>{filler}</p>", size), **options)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({}, ValueError),
        ({"words": -1}, ValueError),
        ({"words": 1.0}, TypeError),
        ({"chars": "5"}, TypeError),
        ({"blocks": True}, TypeError),
        ({"words": 1, "boundary": "line"}, ValueError),
        ({"words": 1, "ellipsis": None}, TypeError),
        ({"words": 1, "base_url": "http://["}, ValueError),
        ({"marker": " "}, ValueError),
    ],
)
def test_wrong_options(options, error):
    with pytest.raises(error):
        truncate("<p>a b</p>", **options)


@pytest.mark.parametrize(
    ("text", "kept"),
    [("It rose.[1] It fell again.", "It rose.[1]"), ("« Oui ! » Il rit.", "« Oui ! »")],
)
def test_a_sentence_keeps_what_trails_its_stop(text, kept):
    assert truncate(text, chars=len(kept) + 4, boundary="sentence", ellipsis="") == kept


def test_a_marker_may_be_given_as_a_whole_comment():
    assert excerpt("<p>a<p>b</p><!-- MORE --><p>c", marker="<!--more-->") == "<p>a<p>b</p>"


@pytest.mark.parametrize("encoding", ["utf-8", "shift_jis", "utf-16", "iso-2022-jp"])
@pytest.mark.parametrize("frame", ["<!--{}-->", "<?{}>", "<i title='{}'></i>", "<style>{}</style>"])
def test_a_long_kept_token_may_be_fed_in_halves_of_characters(frame, encoding):
    filler = "山a" * 6000 if encoding != "utf-16" else "🚀a" * 6000
    html = f"<p>a</p>{frame.format(filler)}<p>b</p>"
    data = html.encode(encoding)
    for source in (data, pieces(data, 1031), pieces(data, 7)):
        assert truncate(source, words=5, encoding=encoding) == html


def test_real_pages_give_the_same_as_bytes_in_chunks(corpus):
    for page in list(corpus.pages().values())[::3]:
        text = page.decode("utf-8", "replace") if isinstance(page, bytes) else page
        chunks = pieces(text.encode(), 1031)
        assert truncate(chunks, words=300, encoding="utf-8") == truncate(text, words=300)


@pytest.mark.parametrize(
    ("base", "link", "expected"),
    [
        ("https://h/a/b?q#f", "../../c/./d/..", "https://h/c/"),
        ("https://h/a/b?q#f", "#g", "https://h/a/b?q#g"),
        ("https://h/a/b?q", "?", "https://h/a/b?"),
        ("https://h", "a", "https://h/a"),
        ("https://h/a", "//i/b/../c", "https://i/c"),
        ("https://h/web/https://i/a/", "b//c", "https://h/web/https://i/a/b//c"),
        ("../posts/x/", "a.png", "../posts/x/a.png"),
        ("posts/", "../../a", "../a"),
        ("posts/", "..", "./"),
        ("/post/", "../../a", "/a"),
        ("/post/", "..//h/a", "/.//h/a"),
        ("post/", "../javascript:a", "./javascript:a"),
        ("about:blank", "a", "a"),
    ],
)
def test_base_url(base, link, expected):
    assert excerpt(f'<a href="{link}">a</a>', base_url=base) == f'<a href="{expected}">a</a>'
