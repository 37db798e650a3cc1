"""What holds for any markup, any selector and any edit."""

from operator import methodcaller as do

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamtrunc import (
    Chain,
    Handler,
    LimitError,
    Limits,
    capture,
    on_comment,
    on_element,
    on_start,
)
from streamtrunc.handlers import Capture
from tests.properties import EDITS, EVENTS, SELECTORS, check_chain, general_path
from tests.support import events, handler, pieces, random_pieces, some, soup, well_formed

rules = st.lists(
    st.tuples(*(st.sampled_from(each) for each in (EVENTS, SELECTORS, EDITS))),
    min_size=1,
    max_size=3,
)


@given(soup | well_formed, rules, st.integers(0, 9))
def test_neither_chunks_nor_skimming_change_a_result(html, rules, seed):
    check_chain(html, rules, seed)


@given(soup, st.lists(st.sampled_from(SELECTORS), min_size=1, max_size=2), st.integers(0, 9))
def test_skimming_finds_what_the_general_path_finds(html, selectors, seed):
    check_chain(html * 2, [(on_start, selector, repr) for selector in selectors], seed)


@given(soup, st.sampled_from(SELECTORS), st.sampled_from(EDITS))
def test_edits_of_text_make_no_element(html, selector, edit):
    def marked(markup):
        return sum(kind == "start" and value[0] == "u" for kind, value, *_ in events(markup))

    chain = Chain([handler((on_element(selector), edit))], on_error="log")
    assert marked(chain.run(html).output) == marked(html)


ATTRIBUTE_PARTS = [*"  \n\r/=='\"aAb&é\0", ' a="1"', ' b="&amp;"', " ab=2", " a-", "&copy"]
tags = st.lists(st.sampled_from(ATTRIBUTE_PARTS), max_size=9).map(lambda p: f"<i{''.join(p)}>")


@given(tags)
def test_reading_or_setting_one_attribute_agrees_with_reading_all(html):
    def attributes(markup):
        found = [value[1] for kind, value, *_ in events(markup) if kind == "start"][3:]
        return {name: value or "" for each in found for name, value in each}

    seen = {}

    def edit(element):
        seen.update({name: element.attrs[name] for name in ("a", "b") if name in element.attrs})
        element.set_attribute("b", "new")

    output = Chain([handler((on_start("body *"), edit))]).run(html).output
    assert seen == {name: value for name, value in attributes(html).items() if name in ("a", "b")}
    assert output == html or attributes(output) == attributes(html) | {"b": "new"}


@given(soup, st.lists(st.sampled_from(SELECTORS), min_size=1, max_size=2), st.integers(0, 9))
def test_the_shortcut_for_attributes_agrees_with_the_chain(html, selectors, seed):
    fields = {
        each + name: f"{each}::attr({name})" for each in selectors for name in ("id", "class")
    }
    with general_path():
        expected = Chain([Capture(fields)]).run(html * 2).metadata
    assert capture(html * 2, fields) == capture(random_pieces(html * 2, seed), fields) == expected


@given(soup, st.sampled_from(EVENTS))
def test_a_filter_that_changes_nothing_returns_its_input(html, when):
    chain = Chain([handler((when("*"), repr), (on_comment, repr))])
    assert chain.run(random_pieces(html, 0)).output == html


@pytest.mark.parametrize("size", [7, 1000, 1 << 20])
def test_real_pages_pass_through_byte_for_byte(corpus, size):
    chain = Chain([handler((on_element("a, li"), repr), (on_comment, repr))])
    for page in some(corpus.pages().values())[:: 8 if size < 100 else 1]:
        assert chain.run(pieces(page, size)).output == page


def test_skimming_real_pages(corpus):
    fields = {"a": "a::attr(href)", "t": "div.tags a", "i": "#thumbnail img::attr(src)"}
    link = (on_start("a[href]"), do("set_attribute", "rel", "nofollow"))
    for page in some(corpus.pages().values()):
        text = page.decode()
        with general_path():
            expected = Chain([handler(link)]).run(text).output
        assert Chain([handler(link)]).run(text).output == expected
        assert capture(text, fields) | {"p": []} == capture(text, fields | {"p": "p"}) | {"p": []}


@pytest.mark.parametrize(
    ("html", "limits"),
    [("<div>" * 9, Limits(max_depth=8)), (f"<p id='{'x' * 99}'>", Limits(max_tag=50))],
)
def test_limits_hold_while_skimming(html, limits):
    with pytest.raises(LimitError):
        Chain([handler((on_start("a"), repr), base=Handler)]).run(html, limits=limits)
