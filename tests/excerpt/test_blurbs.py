"""`blurb`, and the cuts that make a summary stand alone."""

import itertools
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamtrunc import Limits, blurb, excerpt, paginate, split, truncate
from streamtrunc._excerpt.api import blurb as module
from tests.excerpt.oracle import size_of
from tests.support import every_form, random_pieces, soup, units, well_formed

OPENING = "The ferry leaves the quay at dawn."


def result(function, html, **options):
    (only,) = {function(source, **options) for source in every_form(html)}
    return only


@given(well_formed | soup, st.integers(0, 40), units, st.integers())
def test_a_blurb_is_one_line_within_its_size_in_any_chunking(html, size, unit, seed):
    text = blurb(html, size=size, unit=unit)
    assert blurb(random_pieces(html, seed), size=size, unit=unit) == text
    assert size_of(text, unit) <= size
    assert "\n" not in text
    assert not text.endswith(":")


def test_the_shortcut_gives_what_the_parser_gives_on_real_posts(corpus, monkeypatch):
    answers, shortcut = [], module.read_plain_paragraphs

    def noting(*arguments):
        answers.append(shortcut(*arguments))
        return answers[-1]

    monkeypatch.setattr(module, "read_plain_paragraphs", noting)
    for post in corpus.posts():
        text = blurb(post)
        assert text == blurb(post, limits=Limits(max_depth=500))
        assert 0 < len(text) <= 160
        assert not text.endswith((":", ":…", ".…"))
    assert len(answers) == len(corpus.posts()) < 2 * sum(answers)


def test_the_blurb_of_news_opens_where_the_article_does(corpus):
    def bare(text):
        return re.sub(r"\W", "", text.lower())

    right = 0
    for key, page in corpus.pages().items():
        text = bare(blurb(page, main_content=True, encoding="utf-8"))
        start = bare(corpus.labels()[key]["article_start"])
        right += len(text) >= 30 and 0 <= start.find(text[:50]) <= 400
    assert right >= 0.95 * len(corpus.pages())


@pytest.mark.parametrize(
    "lead_in",
    [
        "<p>By Ada Quay</p>",
        "<p>3 March 2024</p>",
        "<p>Photo: A. Keel/Getty Images</p>",
        "<p><i>Editor's note: this was changed.</i></p>",
        "<p>Contents</p><ul><li><a href=#a>Tides</a></ul>",
        "<p>Hello everyone!</p>",
        '<div class="message">This post is old.</div>',
    ],
)
def test_a_lead_in_is_passed_over(lead_in):
    assert result(blurb, f"{lead_in}<p>{OPENING}</p>") == OPENING


@pytest.mark.parametrize(
    ("html", "options", "expected"),
    [
        (f"<p>{OPENING}</p><pre>code</pre><p>It returns.</p>", {}, OPENING),
        (f"<p>{OPENING} It returns at dusk.</p>", {"size": 45}, OPENING),
        ("<p>Yes. The ferry, which is old, leaves.</p>", {"size": 18}, "Yes. The ferry…"),
        ("<p>Ada asked: “Is it in? Or is it late?”", {"size": 28}, "Ada asked: “Is it in? Or is…"),
        (
            "<p>In 2020<sup><a href=#n>1</a></sup> it had 10<sup>3</sup> m<sup>2</sup>.",
            {},
            "In 2020 it had 10^3 m2.",
        ),
        (f"<p>News desk</p><p>{OPENING} Ahoy 🚢", {}, f"{OPENING} Ahoy 🚢"),
        ("<p>Run this:</p><pre>code</pre>", {}, "Run this…"),
        (
            "<p>It has:</p><ul><li>A winch<li>A stop.<li>Oars</ul><p>More.",
            {},
            "It has: A winch · A stop. Oars",
        ),
        (f"<p>Screenshot:</p><figure><img src=a></figure><p>{OPENING}", {}, OPENING),
        (
            "<p>It is a long line that a mail program has wrapped before<br>Ada came.",
            {},
            "It is a long line that a mail program has wrapped before Ada came.",
        ),
        ("<h1>Tides</h1><ul><li>High</ul>", {}, "Tides · High"),
        (f"<p>{OPENING}", {"size": 3, "unit": lambda text: len(text.split())}, "The ferry leaves…"),
    ],
)
def test_where_a_blurb_ends(html, options, expected):
    assert result(blurb, html, **options) == expected


@pytest.mark.parametrize("opening", ["", "<p>", "<div><p>By Ada Quay<p>"])
def test_a_blurb_stops_reading(opening):
    endless = itertools.chain([opening], itertools.repeat(f"{OPENING} "))
    assert blurb(endless) == " ".join([OPENING] * 4)


def test_a_paywall_at_a_block_keeps_code_and_images():
    head = "<div><p>One two.</p><pre>a</pre>"
    rest = "<p>Three <img src=a> four five.</p></div>"
    assert result(split, head + rest, words=4, boundary="block") == (
        head + "</div>",
        "<div>" + rest,
    )


def test_without_a_block_that_fits_the_cut_is_at_a_sentence():
    assert (
        result(truncate, "<p>One two. Three four.", words=3, boundary="block") == "<p>One two.</p>"
    )


@pytest.mark.parametrize(
    ("after", "options", "count"),
    [
        ("<p><a href=/a>Here</a></p><p>No.</p>", {}, 2),
        ("<p><code>a</code>:</p><pre>b</pre>", {}, 3),
    ],
)
def test_a_colon_brings_what_it_introduces(after, options, count):
    blocks = re.findall(r"<(?:p|pre)>.*?</(?:p|pre)>", "<p>See this:</p>" + after)
    kept = result(excerpt, "".join(blocks), min_words=1, prose=True, **options)
    assert kept == "".join(blocks[:count])


@pytest.mark.parametrize("options", [{}, {"blocks": 1}])
@pytest.mark.parametrize("opening", ["<p>{}Hello there.</p>", "<p><a href=/a>{}</a> Hello there."])
def test_an_image_that_cannot_fit_does_not_empty_an_excerpt(opening, options):
    html = opening.format(f'<img src="{"a" * 300}">')
    assert result(truncate, html, size=200, **options) == "<p>Hello there.</p>"


def test_an_image_that_cannot_end_an_excerpt_is_passed_over_in_any_chunking():
    html = "<img src=a onerror=b><code><br>two three"
    assert result(excerpt, html, chars=2, size=32, boundary="block") == "<code>tw…</code>"


def test_a_start_tag_that_leaves_no_room_is_named():
    with pytest.raises(Exception, match=r"<div>.* 5,?0\d\d.*drop") as raised:
        list(paginate(f'<div title="{"a" * 5000}"><p>A few words.</p></div>', size=4096))
    assert raised.value.limit == "size"


@pytest.mark.parametrize("reference", ["&copy\r\n", "&amp\r\n", "&#169\r\n", "&copy\r"])
def test_a_reference_before_a_line_end_is_cut_alike_in_any_chunking(reference):
    html = f"<p>a {reference}2024 Acme Ltd and co</p>"
    assert result(truncate, html, size=17) == f"<p>a {reference.strip()}…</p>"
    for size in range(15, 30):
        assert result(split, html, size=size)
        assert result(lambda source, **size: tuple(paginate(source, **size)), html, size=size)


@pytest.mark.parametrize(
    ("between", "is_gap"),
    [
        ("<pre>a</pre>", True),
        ('<div class="highlight"><pre>a</pre></div>', True),
        ("<h2>Tides</h2>", True),
        ("<figure><img src=a></figure>", False),
        ('<ul class="share"><li>Share</ul>', False),
    ],
)
def test_min_words_stops_before_a_gap(between, is_gap):
    html = f"<p>{OPENING}</p>{between}<p>It returns.</p>"
    assert ("returns" not in result(excerpt, html, prose=True, min_words=25)) == is_gap


def test_no_break_spaces_do_not_pad_a_blurb():
    html = "<p>It sails&nbsp; <b>at</b>\n&nbsp;ten, for 9&nbsp;km."
    assert {blurb(source) for source in every_form(html)} == {"It sails at ten, for 9\xa0km."}


@pytest.mark.parametrize(
    "before",
    [
        "<p><b>Night crossings</b><br>",
        "<p>Welcome to the Ferry Foundations series, in nine parts. It is for busy people.<p>",
        "<p>Want the whole timetable? Check out our guide to the islands, and much more.<p>",
    ],
)
def test_a_title_line_or_a_pointer_is_passed_over(before):
    prose = "The ferry leaves the quay at dawn. " * 4
    assert {blurb(source) for source in every_form(before + prose)} == {prose.strip()}


def test_a_blurb_does_not_end_inside_brackets():
    html = "<p>The ferry leaves at dawn. (Gulls! Spray! And a long day at sea.)"
    assert blurb(html, size=42) == "The ferry leaves at dawn."
