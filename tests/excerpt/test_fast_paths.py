"""Each fast path gives what the plain way gives, and is seen to run."""

from contextlib import contextmanager
from unittest.mock import patch

import pytest

from streamtrunc import (
    ExcerptParser,
    clean_html,
    excerpt,
    messages,
    paginate,
    plain_text,
    to_markdown,
    truncate,
)
from streamtrunc._article import held_page
from streamtrunc._excerpt import plan
from streamtrunc._excerpt.api import excerpt as excerpt_module
from streamtrunc._excerpt.record.recorder import Recorder
from streamtrunc._excerpt.write import block_writer, escapes, layout, line_builder, places, writer
from tests.forms.generated import hostile, live, punctuated
from tests.properties import general_path
from tests.support import PARAGRAPH, pieces

DOCUMENTS = [make(seed) for make in (hostile, punctuated, live) for seed in range(60)]
LIST = "<ul><li>One</li><li>Two</li><li>Three</li></ul>"


@contextmanager
def calls_of(owner, name):
    """Gives the list of each call's arguments."""
    calls, function = [], getattr(owner, name)

    def noting(*arguments):
        calls.append(arguments)
        return function(*arguments)

    with patch.object(owner, name, noting):
        yield calls


def results(html):
    parts = paginate(html, format="markdown", size=120, overlap=30, repeat_headings=True)
    whole = ExcerptParser(blocks=None, drop="b", base_url="https://a.test/").parse(html)
    forms = [convert(html) for convert in (to_markdown, clean_html, plain_text)]
    return whole, forms, list(parts), list(messages(html, "discord")), to_markdown(html, size=70)


@pytest.fixture(scope="module")
def expected():
    return list(map(results, DOCUMENTS))


def _never_fast(update):
    def slowed(recorder):
        update(recorder)
        recorder._on_fast_path = False

    return slowed


def _always_afresh(places_, piece):
    places_._last_wrapper = places_._last_list = None
    return _PLACE_OF(places_, piece)


_PLACE_OF = places.Places.of
WITHOUT = {
    "the tag loop": general_path,
    "the recorder's": lambda: patch.object(
        Recorder, "_update_fast_path", _never_fast(Recorder._update_fast_path)
    ),
    "joined blocks": lambda: patch.object(
        block_writer.BlockWriter, "from_start", writer.Writer.from_start
    ),
    "plain lines": lambda: patch.object(escapes, "is_plain", return_value=False),
    "like places": lambda: patch.object(places.Places, "of", _always_afresh),
}


@pytest.mark.parametrize("name", WITHOUT)
def test_a_fast_path_changes_no_result(expected, name):
    with WITHOUT[name]():
        for html, wanted in zip(DOCUMENTS, expected, strict=True):
            assert results(html) == wanted, html


def test_the_recorder_decides_nothing_for_plain_elements():
    with calls_of(Recorder, "_open_inside") as decisions:
        to_markdown(f"{PARAGRAPH * 9}<h2>Kit</h2>{LIST}<img src=a>")
    assert [node.name for _, node, _ in decisions] == ["img"]


def test_source_that_needs_no_cut_is_copied_unheard():
    html = f"<p>One</p>{LIST * 9}"
    with calls_of(Recorder, "open") as heard:
        assert excerpt(html, blocks=None) == html
    assert len(heard) <= 1


def test_the_writers_take_plain_paragraphs_and_items_the_short_way():
    with (
        calls_of(places.Places, "_place_in") as placed,
        calls_of(escapes, "has_sign") as searched,
        calls_of(layout, "shared_count") as compared,
        calls_of(line_builder.LineBuilder, "switch") as switched,
    ):
        to_markdown("<p>One <code>two</code>.</p>" * 9 + LIST)
    assert (len(placed), len(searched), len(compared), len(switched)) == (2, 0, 2, 0)


def test_a_part_writes_each_block_about_once():
    with calls_of(layout.LayoutForm, "body") as written:
        parts = list(paginate("<p>The ferry leaves at ten.</p>" * 400, format="markdown", size=999))
    assert len(parts) > 10
    assert len(written) < 1.2 * 400


def test_a_post_without_its_marker_is_not_parsed_to_its_end():
    with calls_of(Recorder, "text") as texts:
        found = truncate(pieces("<div>" + PARAGRAPH * 50, 1000), words=3, marker="more")
    assert (found, len(texts)) == ("<div><p>The ferry leaves…</p></div>", 1)


def test_the_second_pass_of_main_content_reads_no_menu():
    html = f"<body><nav>{LIST * 50}</nav><main><h1>Ferry</h1>{PARAGRAPH}<nav>{LIST * 50}</nav>"
    with calls_of(Recorder, "open") as opened:
        text = plain_text(html, main_content=True)
    assert len(opened) < 10
    with patch.object(held_page, "_blanked", lambda page, main: page):
        assert plain_text(html, main_content=True) == text


@pytest.mark.parametrize("call", [excerpt, to_markdown, lambda html, **x: ExcerptParser(**x)])
def test_options_are_checked_once(call):
    with patch.object(plan, "_plans", {}), calls_of(plan, "Plan") as plans:
        call("<table>a", words=7)
        first = len(plans)
        call("<table>b", words=7)
    assert len(plans) == first > 0


def test_a_plain_first_element_is_found_by_one_pattern():
    with patch.object(excerpt_module, "_find_opening", side_effect=AssertionError):
        assert excerpt("<h2>The <b>ferry</b></h2><p>Next") == "<h2>The <b>ferry</b></h2>"


def test_repeats_take_at_most_half_of_the_size():
    html = f"<h1>{'a' * 30}</h1><h2>{'b' * 20}</h2>{PARAGRAPH}"
    *_, last = paginate(html, format="markdown", size=100, repeat_headings=True)
    assert last.content.startswith(f"## {'b' * 20}\n\n")
