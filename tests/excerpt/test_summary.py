import pytest

from streamtrunc import blurb, plain_text, summary
from tests.forms.generated import hostile, punctuated
from tests.support import every_form, random_pieces, seeds

OPENING = "The soil on plot nine is heavy clay, and it stays cold until late April in most years."
CODE = "<pre>" + "dig()\n" * 20 + "</pre>"


@pytest.mark.parametrize(
    "note",
    [
        "<p><i>I wrote this long ago, and would put it otherwise today.</i></p>",
        "<p>(This first ran in the parish newsletter.)</p>",
        "<p>2021-03-02: The plan of the beds is out of date.</p>",
        "<p>Content warning: slugs are harmed below.</p>",
        "<p>Many thanks to Ada for her feedback.</p>",
        '<div class="toc"><ul><li>Soil</ul></div>',
    ],
)
def test_a_summary_and_a_blurb_open_past_a_note(note):
    for source in every_form(f"{note}<p>{OPENING}</p><p>Later.</p>"):
        assert summary(source) == f"<p>{OPENING}</p>"
    assert blurb(f"{note}<p>{OPENING}</p>") == OPENING


@pytest.mark.parametrize(
    "opening",
    [
        "Thanks to the new drain, the beds were dry by March.",
        "<em>Gardens</em> is a book about <em>clay</em>.",
        "(Almost) nothing grew in the first year (again).",
        "March 2021 was the wettest month that we have had.",
        "Rust: the bane of every leek on the plot.",
    ],
)
def test_what_only_looks_like_a_note_opens_the_summary(opening):
    assert summary(f"<p>{opening}</p><p>{OPENING}</p>").startswith(f"<p>{opening}</p>")


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (f"<p>We dug. Run:</p>{CODE}", "<p>We dug.</p>"),
        (f"<p>Run this at dawn each day:</p>{CODE}", "dig()\n" * 7 + "dig()…</pre>"),
        ("<p>We dug. These came up:</p><h2>Later</h2>", "<p>We dug.</p>"),
        ("<p>We grew all of these:</p><ul>" + "<li>Red kale." * 99, "kale. …</li></ul>"),
        (f"<p>Hi all,<br><br>{OPENING}<br><br>Later.</p>", f"<p>{OPENING}</p>"),
        ("<p>We dug it.</p><pre>dig()</pre><p>That was all.</p>", "<p>We dug it.</p>"),
        ("<div><h1>Plot</h1><ul><li>Kale</ul></div>", "<ul><li>Kale</ul>"),
        ('<p><img src="a.png"></p>', '<p><img src="a.png"></p>'),
    ],
)
def test_how_a_summary_ends(html, expected):
    for source in every_form(html):
        result = summary(source)
        assert result.endswith(expected), result
        assert "Hi all" not in result


def test_a_marker_wins_over_the_limit_on_code_and_size_over_the_marker():
    html = f"<p>We dug. Run:</p>{CODE}<!--more--><p>Later.</p>"
    assert summary(html, marker="more").count("dig") == 20
    assert len(summary(html, marker="more", size=60)) <= 60


@pytest.mark.parametrize("space", [" ", " <b> ", " <b> <i> "])
def test_a_size_may_run_out_in_the_white_space_before_code(space):
    html = f"<svg>{space}<strong> <pre>a:"
    assert all(len(summary(html, size=size)) <= size for size in range(1, 60))


def test_without_prose_only_skip_is_passed_over():
    html = '<p class="message">A</p><h1>Plot</h1><p>Hey!</p>'
    assert summary(html, prose=False, min_words=None) == "<h1>Plot</h1>"


def test_reading_stops_after_the_opening():
    def chunks():
        yield f"<p>By Ada Moss</p><p>{OPENING}</p><p>"
        raise AssertionError("it read on")

    assert summary(chunks()) == f"<p>{OPENING}</p>"


@pytest.mark.parametrize("options", [{}, {"size": 200, "read_more": "<a>On</a>"}, {"words": 9}])
def test_chunks_change_no_summary(options):
    for seed in seeds(150):
        for html in (hostile(seed), punctuated(seed)):
            assert summary(random_pieces(html, seed), **options) == summary(html, **options), html


def test_every_real_post_has_a_summary_of_whole_sentences(corpus):
    texts = [plain_text(summary(post["html"])) for post in corpus.jsonl("blogs")]
    assert all(texts)
    assert sum(text.endswith(":") for text in texts) < len(texts) / 100
