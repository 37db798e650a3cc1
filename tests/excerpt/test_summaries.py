"""`size`, `read_more` and `min_words`, and cuts that read well."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamtrunc import ExcerptParser, excerpt, truncate
from tests.excerpt.oracle import CHARACTER, embeds_safely, size_of, text_of
from tests.support import every_form, excerpt_options, random_pieces, soup, units, well_formed

MORE = '<a href="/more">→</a>'


def result(html, **options):
    (only,) = {excerpt(form, **options) for form in every_form(html)}
    return only


def cut(html, **options):
    return result(html, **{"blocks": None, "skip": None, **options})


@given(well_formed | soup, excerpt_options, st.integers(0, 120), units, st.integers())
def test_no_result_is_over_its_size(lexbor, html, options, size, unit, seed):
    options = {**options, "size": size, "unit": unit}
    whole = ExcerptParser(**options).parse(html)
    assert size_of(whole.html, unit) <= size
    assert embeds_safely(lexbor, whole.html)
    assert ExcerptParser(**options).parse(random_pieces(html, seed)) == whole
    assert excerpt(html.encode(), **options, encoding="utf-8") == whole.html


@given(well_formed, st.integers(0, 150), units, st.sampled_from([None, MORE]))
def test_no_result_is_needlessly_short_of_its_size(lexbor, html, size, unit, read_more):
    kept = text_of(lexbor, truncate(html, size=size, unit=unit, read_more=read_more))
    for chars in range(len(re.findall(CHARACTER, text_of(lexbor, html))) + 1):
        other = truncate(html, chars=chars, read_more=read_more)
        if size_of(other, unit) <= size and other != read_more:
            assert len(text_of(lexbor, other).strip("…→ \xa0\u200b")) <= len(kept)


@given(well_formed | soup, excerpt_options)
def test_read_more_is_there_exactly_when_something_was_cut(lexbor, html, options):
    options.pop("read_more", None)
    plain = ExcerptParser(**options).parse(html)
    linked = ExcerptParser(**options, read_more=MORE).parse(html)
    assert linked.html.count(MORE) == linked.truncated == plain.truncated
    assert linked.text == plain.text
    assert excerpt(html, **options, read_more=MORE) == linked.html
    assert embeds_safely(lexbor, linked.html)
    tree = lexbor(f"<body>{linked.html}")
    assert len(tree.css('a[href="/more"]')) == linked.truncated
    assert not tree.css(':is(a, code, pre) a[href="/more"]')


@pytest.mark.parametrize(
    ("html", "options", "expected"),
    [
        (
            "<blockquote>\n<p>a</p>\n</blockquote><p>b",
            {},
            "<blockquote>\n<p>a @</p>\n</blockquote>",
        ),
        ("<div><p><span>a</div><p>b", {}, "<div><p><span>a</span> @</div>"),
        ("<a href=x><p>a b</p></a>", {"words": 1}, "<a href=x><p>a…</p></a>@"),
        ("<b>a b</b>", {"words": 1}, "<b>a…</b> @"),
        ("<pre><code>a b</code></pre>", {"words": 1}, "<pre><code>a…</code></pre>@"),
        ("<p>a<!--more--></p>", {"marker": "more"}, "<p>a</p>"),
        ("<p>abcdef</p><p>b", {"size": 14}, "<p>ab… @</p>"),
        ("<p>abcdef</p><p>b", {"size": 12}, ""),
    ],
)
def test_where_read_more_goes(html, options, expected):
    assert result(html, read_more="@", **options) == expected


def test_read_more_fits_a_size_where_the_rest_of_the_paragraph_omits_an_end_tag():
    html = f"<p>One two <b><i>three</b>{' four' * 30}</p>"
    assert result(html, read_more="@", size=20) == "<p>One two… @</p>"


@pytest.mark.parametrize(
    ("html", "options", "expected"),
    [
        ("<p>abcdefghij</p><!--more--><p>b", {"size": 13, "marker": "more"}, "<p>abc…</p>"),
        ("<p>a&amp;b&amp;cdefgh</p>", {"size": 21}, "<p>a&amp;b…</p>"),
        ("<p>ab</p>\n<!-- a long comment -->", {"size": 12}, "<p>ab</p>"),
        ("<p>Go. On and on.</p>", {"size": 10, "boundary": "sentence"}, "<p>Go.</p>"),
        ("<p><img src=a><img src=b></p>", {"size": 25}, "<p><img src=a>…</p>"),
        ('<a href="a">bcdefgh</a>', {"size": 24, "base_url": "/xyz/"}, ""),
        ("<p>abc&nbsp;&nbsp;</p>", {"size": 13}, "<p>abc</p>"),
        ("<p>Cd. efg", {"size": 10, "boundary": "sentence"}, ""),
        (
            "<ul><li><p><b>ab<li>cdefgh",
            {"size": 37, "ellipsis": ""},
            "<ul><li><p><b>ab</b><li>cde</li></ul>",
        ),
    ],
)
def test_size(html, options, expected):
    assert cut(html, **options) == expected


@pytest.mark.parametrize("prose", [False, True])
@pytest.mark.parametrize(
    ("following", "is_kept"),
    [
        ("<ul><li>x</li></ul>", True),
        ("<blockquote><p>x</p></blockquote>", True),
        ('<div class="highlight"><pre>x</pre></div>', True),
        ("<table><tr><td>x</td></tr></table>", True),
        ("<p><img src=a></p>", True),
        ("<figure><img src=a></figure>", True),
        ("<a href=b><img src=a></a>", True),
        ("<p>x</p>", False),
        ("<p><img src=a> x</p>", False),
        ("<h2>x</h2><pre>y</pre>", False),
    ],
)
def test_a_colon_keeps_what_it_introduces(prose, following, is_kept):
    opening = "<p>I tried this:</p>"
    kept = result(f"{opening}{following}<p>Next.</p>", min_words=2, prose=prose)
    assert kept == opening + following * is_kept


def test_budgets_and_a_marker_win_over_min_words():
    html = "<p>a b</p><!--more--><p>c d</p><p>e f</p>"
    assert result(html, min_words=3) == "<p>a b</p><p>c d</p>"
    assert result(html, min_words=5, words=3) == "<p>a b</p><p>c…</p>"
    assert result(html, min_words=5, marker="more") == "<p>a b</p>"


@pytest.mark.parametrize(
    "sentence",
    [
        "Ask J. R. Hartley, or Prof. Ng.",
        "The U.S. Army left at 5 p.m. on Sept. 3.",
        "See Fig. 2 and No. 4, e.g. Table 1.",
        "Am 3. Mai kam z. B. Post.",
        "Acme Inc. CEO Lee resigned!",
        "यह एक वाक्य है।",
        "یہ ایک جملہ ہے۔",
        "It was in 1999.",
        "Мы жили в д. Луг.",
    ],
)
def test_a_sentence_is_kept_whole(sentence):
    html = f"Yes. {sentence} The next one is long."
    words = 1 + len(sentence.split())
    assert cut(html, words=words + 2, boundary="sentence") == f"Yes. {sentence}"
    for fewer in range(1, words):
        assert cut(html, words=fewer, boundary="sentence") == "Yes."


KATEX = (
    '<span class="katex"><span class="katex-mathml"><math><mi>a</mi> <mi>b</mi></math></span>'
    '<span class="katex-html" aria-hidden="true">a b</span></span>'
)


@pytest.mark.parametrize(
    ("html", "options", "expected"),
    [
        (f"x {KATEX} y", {"words": 2}, "x…"),
        (f"x {KATEX} y", {"words": 3}, f"x {KATEX}…"),
        ('<span class="math">a b c</span>', {"words": 2}, '<span class="math">a b…</span>'),
        ('x<div class="math"><p>a b c', {"words": 2}, 'x<div class="math"><p>a…</p></div>'),
        ("山<ruby>海辺<rt>うみべ</rt></ruby>町", {"chars": 2}, "山…"),
        ("<ruby>海<rt>う</rt>辺<rt>べ</rt></ruby>", {"chars": 1}, "<ruby>海<rt>う</rt>…</ruby>"),
        ("say (this) now", {"chars": 5}, "say…"),
        ("il dit « bonjour »", {"words": 3}, "il dit…"),
        ("wait... more", {"words": 1, "ellipsis": "..."}, "wait..."),
        ("<p>a</p><h2>b c</h2><p>d", {"words": 2, "boundary": "word"}, "<p>a…</p>"),
        ("<h2>b c</h2><p>d", {"words": 2, "boundary": "word"}, "<h2>b c…</h2>"),
    ],
)
def test_what_a_budget_does_not_cut(html, options, expected):
    assert cut(html, **options) == expected


@pytest.mark.parametrize(
    ("style", "is_hidden"),
    [
        ("DISPLAY : None !important", True),
        ("color:red;visibility:hidden;", True),
        ("display:/* x */none", True),
        ("display:&#110;one", True),
        ("display:none;display:block", False),
        ("display:none!important;display:block", True),
        ("overflow:hidden;border:none", False),
        ("content:';display:none;'", False),
    ],
)
def test_inline_styles(style, is_hidden):
    html = f'<p>a <span style="{style}">b</span></p>'
    assert ExcerptParser().parse(html).text == ("a" if is_hidden else "a b")


def test_a_hidden_body_or_within_match_is_still_read():
    assert result('<body style="display:none"><p>a</p>') == "<p>a</p>"
    assert result('<div style="display:none"><p>a</p></div>', within="div") == "<p>a</p>"


@pytest.mark.parametrize(
    "furniture",
    [
        '<div class="kg-card kg-callout-card"><div class="kg-callout-text">Mind this.</div></div>',
        '<div class="wp-block-buttons"><div class="wp-block-button"><a href=x>Buy</a></div></div>',
        '<div class="captioned-image-container"><figure><img src=a></figure></div>',
        '<div class="subscription-widget-wrap"><p>Thanks for reading! Subscribe.</p></div>',
        '<p><img src=a><span class="photo-credit">An agency</span></p>',
        '<p class="screen-reader-text">Skip this.</p><p aria-hidden="true">And this.</p>',
        "<div><button>Play</button></div>",
        "<p><button>Play</button></p>",
        '<span class="preheader">A teaser for the inbox</span>',
        '<div class="wp-block-file"><a href=a.pdf>Timetable</a></div>',
        "<p></p>",
        '<div role="note"><p>Mind this.</p></div>',
        "<table><tr><td>Ferry</td><td>10</td></tr></table>",
        "<table><tr><th>Ferry</th></tr><tr><td><p>It leaves at ten.</p></td></tr></table>",
    ],
)
def test_prose_passes_over_furniture(furniture):
    assert result(f"{furniture}<p>Real.</p>", prose=True) == "<p>Real.</p>"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<div class="post has-sidebar tag-code"><p>a</p></div>', "<p>a</p>"),
        ('<div class="elementor-widget-container"><p>a</p></div>', "<p>a</p>"),
        ('<table role="presentation"><tr><td>a</td><td>b</td></tr></table>', "a\n<br>b"),
        ("<table><tr><td><p>a</p></td></tr></table>", "<p>a</p>"),
        ("<table><tr><td>Dear all, hello.</td></tr></table>", "Dear all, hello."),
        ("<div>\n a <b>b</b><p>c</p></div>", "a <b>b</b><p>c</p>"),
        ("<div><div><br></div><div>a</div></div>", "<div>a</div>"),
        ("<div dir=rtl><div><p dir=ltr>a</p><p>b", '<p dir=ltr>a</p><p dir="rtl">b</p>'),
        ("<div dir=rtl><p>a</p></div><p>b</p>", '<p dir="rtl">a</p><p>b</p>'),
    ],
)
def test_prose_enters_wrappers(html, expected):
    assert result(html, prose=True, blocks=2) == expected


@pytest.mark.parametrize(
    ("html", "link"),
    [
        ('<base href="/x/"><base href="/y/"><p>', "https://s.test/x/a"),
        ('<base href="javascript:x"><p>', "https://s.test/d/a"),
        ('<p>text<base href="/x/">', "https://s.test/d/a"),
    ],
)
def test_base_url_honours_the_first_base(html, link):
    assert f'<a href="{link}">' in result(f'{html}<a href="a">b', base_url="https://s.test/d/")


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"min_words": -1}, ValueError),
        ({"min_words": "5"}, TypeError),
        ({"size": 1.5}, TypeError),
        ({"size": [1]}, TypeError),
        ({"unit": "bytes"}, ValueError),
        ({"read_more": b"x"}, TypeError),
        ({"main_content": "yes"}, TypeError),
        ({"main_content": True, "within": "p"}, ValueError),
    ],
)
def test_a_wrong_value_names_its_option(options, error):
    with pytest.raises(error, match=next(iter(options))):
        excerpt("", **options)


def test_real_summaries_seldom_end_badly(corpus):
    parsers = (ExcerptParser(prose=True, min_words=25, words=120) for _ in corpus.posts())
    results = [parser.parse(post) for parser, post in zip(parsers, corpus.posts(), strict=True)]
    texts = [each.text for each in results if each.truncated]
    bad = [text for text in texts if text.endswith(":") or len(text.split()) < 8]
    assert len(bad) <= 0.02 * len(texts) > 6
