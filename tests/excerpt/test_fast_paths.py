"""Each fast path gives what the plain way gives, and is seen to run.

Compiled functions can be neither patched nor watched. So that is done to the pure build, and its
results are compared with those of the build under test.
"""

from unittest.mock import patch

import pytest

import streamtrunc
from benchmarks.builds import pure
from streamtrunc import ExcerptParser, excerpt, paginate, plain_text, to_markdown
from streamtrunc._article import held_page
from streamtrunc._excerpt import plan
from streamtrunc._excerpt.api import excerpt as excerpt_module
from tests.forms.generated import hostile, live, punctuated
from tests.properties import calls_of, general_path
from tests.support import PARAGRAPH, pieces, seeds

DOCUMENTS = [make(seed) for make in (hostile, punctuated, live) for seed in seeds(60)]
LIST = "<ul><li>One</li><li>Two</li><li>Three</li></ul>"
RECORDER, WRITE = "_excerpt.record.recorder", "_excerpt.write."
Recorder, Places = pure(RECORDER).Recorder, pure(WRITE + "places").Places


def results(st, html):
    parts = st.paginate(html, format="markdown", size=120, overlap=30, repeat_headings=True)
    whole = st.ExcerptParser(blocks=None, drop="b", base_url="https://a.test/").parse(html)
    forms = [convert(html) for convert in (st.to_markdown, st.clean_html, st.plain_text)]
    cuts = [st.to_markdown(html, size=70), st.excerpt(html, blocks=2), *st.paginate(html, words=5)]
    return repr((whole, forms, list(parts), list(st.messages(html, "discord")), cuts))


@pytest.fixture(scope="module")
def expected():
    return [results(streamtrunc, html) for html in DOCUMENTS]


def _never_fast(update):
    def slowed(recorder):
        update(recorder)
        recorder._on_fast_path = False

    return slowed


def _always_afresh(places, piece, place_of=Places.of):
    places._last_wrapper = places._last_list = None
    return place_of(places, piece)


WITHOUT = {
    "the recorder's": lambda: patch.object(
        Recorder, "_update_fast_path", _never_fast(Recorder._update_fast_path)
    ),
    "joined blocks": lambda: patch.object(
        pure(WRITE + "block_writer").BlockWriter,
        "from_start",
        pure(WRITE + "writer").Writer.from_start,
    ),
    "plain lines": lambda: patch.object(pure(WRITE + "escapes"), "is_plain", lambda line: False),
    "like places": lambda: patch.object(Places, "of", _always_afresh),
}


@pytest.mark.parametrize("name", WITHOUT)
def test_a_fast_path_changes_no_result(expected, name):
    with WITHOUT[name]():
        for html, wanted in zip(DOCUMENTS, expected, strict=True):
            assert results(pure(), html) == wanted, html


def test_the_tag_loop_changes_no_result(expected):
    with general_path():
        for html, wanted in zip(DOCUMENTS, expected, strict=True):
            assert results(streamtrunc, html) == wanted, html


def test_the_recorder_decides_nothing_for_plain_elements():
    with calls_of(RECORDER, "Recorder._open_inside") as decisions:
        pure().to_markdown(f"{PARAGRAPH * 9}<h2>Kit</h2>{LIST}<img src=a>")
    assert [node.name for _, node, _ in decisions] == ["img"]


def test_an_element_that_hid_nothing_needs_no_decision_at_its_end():
    with calls_of(RECORDER, "Recorder._close_inside") as decisions:
        pure().excerpt("<div><p>One</p><p class=message>Two</p><p hidden>Three</p></div>")
    assert [node.attributes for _, node, _, _ in decisions] == [" hidden", ""]


def test_source_that_needs_no_cut_is_copied_unheard():
    html = f"<p>One</p>{LIST * 9}"
    with calls_of(RECORDER, "Recorder.open") as heard:
        assert pure().excerpt(html, blocks=None) == html
    assert len(heard) <= 1


def test_the_writers_take_plain_paragraphs_and_items_the_short_way():
    with (
        calls_of(WRITE + "places", "Places._place_in") as placed,
        calls_of(WRITE + "escapes", "has_sign") as searched,
        calls_of(WRITE + "layout", "shared_count") as compared,
        calls_of(WRITE + "line_builder", "LineBuilder.switch") as switched,
    ):
        pure().to_markdown("<p>One <code>two</code>.</p>" * 9 + LIST)
    assert (len(placed), len(searched), len(compared), len(switched)) == (2, 0, 2, 0)


@pytest.mark.parametrize(("form", "names"), [("html", ["q"]), ("markdown", ["button", "q"])])
def test_parts_of_source_markup_need_idioms_only_in_headings(form, names):
    html = "<p>Run it <button>Copy</button></p><h2>The <q>ferry</q></h2>"
    with calls_of("_excerpt.record.idioms.table", "IdiomRunner._suspect") as suspects:
        list(pure().paginate(html, format=form, size=999))
    assert [node.name for _, node, _, _ in suspects] == names


def test_a_part_writes_each_block_about_once():
    html = "<p>The ferry leaves at ten.</p>" * 400
    with calls_of(WRITE + "layout", "LayoutForm.body") as written:
        parts = list(pure().paginate(html, format="markdown", size=999))
    assert len(parts) > 10
    assert 400 <= len(written) < 1.2 * 400


@pytest.mark.parametrize("opening", ["<pre>", "<h2>", "<a href=/x>"])
def test_a_part_needs_few_probes_where_a_form_joins_its_blocks(opening):
    html = opening + "<div>ferry</div>" * 1500
    with calls_of("_excerpt.cut.fit", "Fit._room_after") as probes:
        parts = list(pure().paginate(html, format="markdown", size=4000))
    assert sum(part.content.count("ferry") for part in parts) == 1500
    assert len(parts) < len(probes) < 100 * len(parts)


def test_a_part_needs_few_probes_past_pictures_that_it_does_not_write():
    html = "<p>Ferry " + "<img src=a>" * 3000 + " quay"
    with calls_of("_excerpt.cut.fit", "Fit._room_after") as probes:
        (part,) = pure().paginate(html, format="markdown", size=40, images=False)
    assert part.content == "Ferry quay"
    assert 0 < len(probes) < 50


def test_a_post_without_its_marker_is_not_parsed_to_its_end():
    with calls_of(RECORDER, "Recorder.text") as texts:
        found = pure().truncate(pieces("<div>" + PARAGRAPH * 50, 1000), words=3, marker="more")
    assert (found, len(texts)) == ("<div><p>The ferry leaves…</p></div>", 1)


def test_the_second_pass_of_main_content_reads_no_menu():
    html = f"<body><nav>{LIST * 50}</nav><main><h1>Ferry</h1>{PARAGRAPH}<nav>{LIST * 50}</nav>"
    with calls_of(RECORDER, "Recorder.open") as opened:
        text = pure().plain_text(html, main_content=True)
    assert 0 < len(opened) < 10
    with patch.object(held_page, "_blanked", lambda page, main: page):
        assert plain_text(html, main_content=True) == text


@pytest.mark.parametrize("call", [excerpt, to_markdown, lambda html, **x: ExcerptParser(**x)])
def test_options_are_checked_once(call):
    with patch.object(plan, "_plans", {}), patch.object(plan, "Plan", wraps=plan.Plan) as plans:
        call("<table>a", words=7)
        first = plans.call_count
        call("<table>b", words=7)
    assert plans.call_count == first > 0


@pytest.mark.parametrize("keywords", [{"encoding": "utf-8"}, {"limits": streamtrunc.Limits()}])
def test_an_encoding_or_limits_need_no_new_plan(keywords):
    excerpt(b"<p>a")
    with patch.object(excerpt_module, "plan_of_call", side_effect=AssertionError):
        assert excerpt("<p>é</p>b".encode(), **keywords) == "<p>é</p>"


def test_a_plain_first_element_is_found_by_one_pattern():
    with patch.object(excerpt_module, "_find_opening", side_effect=AssertionError):
        assert excerpt("<h2>The <b>ferry</b></h2><p>Next") == "<h2>The <b>ferry</b></h2>"


def test_repeats_take_at_most_half_of_the_size():
    html = f"<h1>{'a' * 30}</h1><h2>{'b' * 20}</h2>{PARAGRAPH}"
    *_, last = paginate(html, format="markdown", size=100, repeat_headings=True)
    assert last.content.startswith(f"## {'b' * 20}\n\n")
