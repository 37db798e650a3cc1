"""Each way in which the engine saves time gives what the full rules give, and is seen to run."""

import random
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.builds import pure
from streamtrunc import (
    ExcerptParser,
    LimitError,
    capture,
    clean_html,
    excerpt,
    paginate,
    plain_text,
    preview,
)
from streamtrunc._engine.skim import Skim
from streamtrunc._engine.structure import Structure
from streamtrunc._excerpt.reading import DraftReader
from streamtrunc.handlers import Capture, Outline, TextStats
from tests.properties import calls_of, counting_runs, general_path
from tests.support import HEAD_PARTS, SOUP_PARTS, events, excerpt_options, pieces, soup, well_formed

WHOLE = ['<a href="x">a <b>b</b></a>', "<title>t</title>", "<script>a<b</script>", "<li>i</li>"]
markup = st.lists(well_formed | soup | st.sampled_from(WHOLE), max_size=4).map("".join)


def counting(owner, name):
    return patch.object(owner, name, autospec=True, side_effect=getattr(owner, name))


@given(markup, excerpt_options)
@pytest.mark.parametrize(
    "job",
    [
        lambda html, _: events(html),
        lambda html, _: capture(html, {"a": "div p", "b": "body > *::html", "c": "li + li, .x"}),
        lambda html, options: ExcerptParser(**options, handlers=[TextStats, Outline]).parse(html),
        lambda html, _: list(paginate(html, words=3)),
        lambda html, _: plain_text(html),
    ],
)
def test_the_tag_loop_equals_the_rules(job, html, options):
    html = f"<p></p>{html}"
    with counting_runs(Structure) as lengths:
        result = job(html, options)
    assert lengths[0] >= len("<p></p>")
    with general_path():
        assert job(html, options) == result


def test_the_tag_loop_reads_plain_tags_at_any_depth():
    html = "<blockquote><ul><li>a <b>b</b>" * 700 + "</li></ul></blockquote>c" * 350
    with calls_of("_engine.structure", "Structure.start_tag") as ruled:
        result = pure().clean_html(html)
    assert not ruled
    with general_path():
        assert clean_html(html) == result


HEAD_TAGS = [
    "<link rel='stylesheet'  href='a>b' />",
    "<link rel='ICON' href='a.png'>",
    '<link rel="&#105;con" href="b.png">',
    '<script src="a"></script>',
    "<script type='application/ld+json'>{}</script>",
    '<style>"<meta name="author" content="no">"</style>',
    '<!-- <meta name="author" content="no"> -->',
    '<meta name="author" content="é &amp; <link rel=icon href=no>"/>\n',
]


@given(st.lists(st.sampled_from([*HEAD_PARTS, *HEAD_TAGS])).map("".join), st.integers(1, 90))
def test_runs_of_tags_in_a_head_equal_the_rules(tags, size):
    html = f"<html><head><meta name=a content=b>{tags}</head><link rel=icon href=late>"
    result = preview(html, need=["icon"])
    with calls_of("_preview.collector", "Collector.metas") as runs:
        assert vars(pure().preview(html, need=["icon"])) == vars(result)
    assert runs
    assert preview(pieces(html, size), need=["icon"]) == result
    with general_path():
        assert preview(html, need=["icon"]) == result


FIELDS = {"title": "title", "links": "a::attr(href)", "images": "img::attr(src)"}


@given(markup, st.integers(1, 60))
def test_skimming_equals_the_rules(html, size):
    html = f"<b>{html}"
    with counting_runs(Skim) as lengths:
        result = capture(html, FIELDS)
    assert lengths[0] >= len("<b>")
    assert capture(pieces(html, size), FIELDS) == result
    with general_path():
        assert capture(html, FIELDS) == result


def test_the_stack_catches_up_again_and_again_on_a_long_page():
    rng = random.Random(1)
    parts = [part for part in SOUP_PARTS if part not in ("<plaintext>", "<frameset>", "'", '"')]
    html = "<body>" + "".join(rng.choices(parts + WHOLE * 9 + ["</svg>"] * 9, k=6000))
    result = capture(pieces(html, 999), FIELDS)
    with calls_of("_engine.skim", "Skim._catch_up") as calls:
        assert pure().capture(pieces(html, 999), FIELDS) == result
    assert len(calls) > 3
    with general_path():
        assert capture(html, FIELDS) == result


def test_a_stack_that_is_far_behind_starts_at_the_svg():
    ending = '<svg><style><a href="in"></a></style></svg><style><a href="text"></style><a href=z>'
    for size in (1000, 10**7):
        html = pieces("<div><b>x</b></div>" * 60_000 + ending, size)
        assert capture(html, FIELDS)["links"] == ["in", "z"]


def test_a_stack_that_is_far_behind_still_ends_an_unclosed_svg():
    ending = '<svg><path></div><script>"<a href=text>"</script><a href=z>'
    assert capture("<div>" + "<p>Some text</p>" * 50_000 + ending, FIELDS)["links"] == ["z"]


@pytest.mark.parametrize("opening", ["", "<p><br><b>x</b></p>" * 4000])
def test_max_depth_holds_while_skimming(opening):
    with pytest.raises(LimitError) as caught:
        capture(opening + "<div>" * 11_000, FIELDS)
    assert caught.value.offset == len(opening) + 5 * 10_000


inline = st.sampled_from(
    "one |Two. |three: |“q” |a&amp;b |山川。|e\u0301|\n|<br>|<em>x <code>y</code></em>|"
    '<a href="https://s.test/">l m</a> '.split("|")
)
blocks = st.builds(
    lambda form, words: form.format("".join(words)),
    st.sampled_from(["<p>A {}</p>\n", "<h2>B {}</h2>", "<ul>\n<li>C {}</li></ul>"]),
    st.lists(inline, max_size=6),
)
POST = "<p>" + "word " * 60 + "</p><p>end</p>"


@given(
    st.lists(blocks, max_size=3).map("".join),
    st.sampled_from(
        [
            *({}, {"blocks": 2}, {"drop": "sup", "base_url": "https://s.test/"}),
            *({"blocks": None, "words": n} for n in (3, 9)),
            {"blocks": None, "words": 7, "boundary": "sentence"},
            {"blocks": None, "chars": 25, "boundary": "word", "ellipsis": "&c"},
            *({"blocks": None, "size": n, "unit": "utf-16"} for n in (60, 99)),
        ]
    ),
    st.sampled_from([str, str.encode, lambda html: iter([html, ""])]),
)
def test_a_plain_opening_equals_the_recorder(html, options, form):
    html = f"<p>So it is.</p>{html}{POST}"
    with counting(DraftReader, "_listener") as built:
        result = ExcerptParser(**options).parse(form(html))
        assert excerpt(form(html), **options) == result.html
    assert not built.called
    with general_path():
        assert ExcerptParser(**options).parse(form(html)) == result


@pytest.mark.parametrize("form", [str, str.encode])
def test_a_whole_post_that_lacks_its_marker_opens_plainly(form):
    with counting(DraftReader, "_listener") as built:
        result = excerpt(form(POST), words=3, marker="more")
    assert (result, built.called) == ("<p>word word word…</p>", False)


@given(markup, excerpt_options)
def test_any_opening_equals_the_recorder(html, options):
    with general_path():
        expected = ExcerptParser(**options).parse(html)
    assert ExcerptParser(**options).parse(html) == expected
    assert excerpt(html, **options) == expected.html


@pytest.mark.parametrize("blank", ["<p></p>", "<p><b></b></p>", "<p>&nbsp;</p>"])
def test_a_blank_paragraph_is_not_a_plain_opening(blank):
    assert excerpt(f"{blank}<p>Text</p>") == "<p>Text</p>"


def test_handlers_share_the_pass_of_an_excerpt():
    first = Capture({"b": "b"}, first=True)
    with counting_runs(Structure) as lengths:
        result = ExcerptParser(handlers=[first]).parse(html := "<p>a</p><p>c <b>d</b></p>")
    assert (result.text, result.metadata, lengths) == ("a", {"b": ["d"]}, [len(html)])
