import itertools
from functools import partial

import pytest

from benchmarks import quality, scores
from benchmarks.memory import peak_bytes, warm_up
from streamtrunc import PreviewParser, preview
from streamtrunc._syntax.elements import HTML_FLAGS
from tests.support import every_form

FIRST = "The river rose two metres overnight and closed the old bridge to all traffic."
REST = "Engineers expect to inspect the piers on Monday, once the water has gone down again."
NOISE = "We and our partners store information on your device, so that we can show you offers."
BODY = f"<p>{FIRST}</p>" + f"<p>{REST}</p>" * 2


@pytest.mark.parametrize(
    "html",
    [
        f"<div class=cookieBanner>{f'<p>{NOISE}</p>' * 5}</div><div>{BODY}</div>",
        f"<aside>{f'<p>{NOISE}</p>' * 5}</aside>{BODY}",
        f"<div>{f'<p><a href=x>{NOISE}</a></p>' * 5}</div>{BODY}",
        f"<div>{f'<p>{NOISE}</p>' * 4}</div><h1>Flood</h1><section>{BODY}</section>",
        f"<h1>Flood</h1><div><p>{NOISE}</p></div><div itemprop=articleBody>{BODY}</div>",
        f"<p>The old bridge at dawn, as it was seen from the north bank Photo Agency</p>{BODY}",
        f"<figure><figcaption>{NOISE}</figcaption></figure>{BODY}",
        f"<div class=has-sidebar><div class=entry-content>{BODY}</div></div><p>{NOISE}",
        f"<div>{BODY}</div><div id=comments>{f'<p>{NOISE}</p>' * 9}</div>",
        f"<td>By A. Writer<br><br>{FIRST}<br><br>{REST}<br>{REST}</td>",
        f"<div>{FIRST}</div><div>{REST}</div><div>{REST}</div>",
        f"<div>{FIRST}<p>{REST}<p>{REST}</div>",
        f"<p>{FIRST}</p>{f'<p class=paywall>{REST}</p>' * 99}",
        f"<div class=intro>{BODY}{f'<p>{REST}' * 2}</div><div class=more>{f'<p>{REST}' * 9}</div>",
        f"<div class=intro><p>{NOISE}</div><div class=more>{BODY}</div>",
        BODY.replace(
            "two metres", "\n <b>two</b> <span class=credit>met</span>res<script>x</script>", 1
        ),
    ],
)
def test_the_article_is_told_from_what_surrounds_it(html):
    for form in every_form(f"<title>Flood - News</title>{html}"):
        assert preview(form).lead == FIRST


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{FIRST} {REST} {REST} {REST}", f"{FIRST} {REST} {REST}"),
        ("Dr. " + "word " * 80, "Dr." + " word" * 50),
        ("x" * 300, "x" * 255),
        ("🇫🇷" * 200, "🇫🇷" * 127),
        ("昨夜、川の水位が二メートル上がった。" * 20, "昨夜、川の水位が二メートル上がった。" * 14),
    ],
)
def test_a_long_lead_ends_at_a_sentence_or_a_word(text, expected):
    assert preview(f"<p>{text}").lead == expected


def test_with_no_paragraph_it_is_the_longest_run_of_text():
    html = (
        "<h1>A heading that is longer</h1>Menu<div>Short <b>note</b></div><!-- a long comment -->"
    )
    assert preview(html).lead == "Short note"
    assert preview("<h1>Only this</h1>").lead is None


def test_the_end_of_the_article_settles_it():
    parser = PreviewParser(need=["lead"])
    parser.feed(f"<title>Flood</title><article><h1>Flood</h1>{BODY}</article>")
    assert parser.result.lead == FIRST


@pytest.mark.parametrize(
    "withheld",
    [
        f"<details><summary>Spoiler</summary><p>{NOISE}</p></details>",
        f"<div data-nosnippet><p>{NOISE}</p></div>",
        f"<p><span DATA-NOSNIPPET=''>{NOISE}</span></p>",
        f"<footer data-nosnippet><article><p>{NOISE}</p></article></footer>",
        f"<nav><article hidden><p>{NOISE}</p></article></nav>",
        f"<noscript><p>{NOISE}</p></noscript>",
        f"<p style='display: none'>{NOISE}</p>",
    ],
)
def test_what_is_closed_or_withheld_is_never_the_lead(withheld):
    for form in every_form(f"<body><article><h1>Flood</h1>{withheld}<p>{FIRST}</p></article>"):
        assert preview(form).lead == FIRST
    assert preview(f"<body>{withheld}").lead is None


def test_open_details_may_be_the_lead():
    assert preview(f"<details open><summary>News</summary><p>{FIRST}</details>").lead == FIRST


@pytest.mark.parametrize("root", ["math", "svg"])
def test_no_name_of_html_upsets_the_lead_in_foreign_content(root):
    for name in HTML_FLAGS:
        assert preview(f"<p>{FIRST}</p><{root}>x<{name}>y<a>z").lead == FIRST, name


def test_a_menu_with_no_end_tag_does_not_swallow_the_article():
    assert preview(f"<nav><a href=/>Home</a><main>{BODY}</main>").lead == FIRST


@pytest.mark.parametrize("html", ["{menu}{body}", "{body}{menu}"])
def test_it_is_found_beside_more_paragraphs_than_are_held(html):
    menu = f"<ul>{'<li><a href=/>Another page of this site</a>' * 4500}</ul>"
    assert preview(html.format(menu=menu, body=BODY)).lead == FIRST


@pytest.mark.parametrize("piece", ["<p>Short", "word "])
def test_its_memory_is_bounded(piece):
    use = partial(preview, need=["lead"])
    warm_up(use, piece * 1000)
    small, large = (peak_bytes(use, itertools.repeat(piece * 1000, count)) for count in (7, 21))
    assert large < 2 * small


def test_it_is_right_on_most_real_pages(corpus):
    pages = corpus.labelled_pages(held_out=False)
    leads, groups = {page.id: quality.our_lead(page) for page in pages}, quality.by_kind(pages)
    assert scores.lead_score(groups["all of WCXB"], leads) > 0.83
    assert scores.lead_score(groups["news"], leads) > 0.94
