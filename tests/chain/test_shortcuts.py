"""The engine's shortcuts for captures give what the full rules give, and are seen to run."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.builds import pure
from streamtrunc import ExcerptParser, LimitError, Limits, capture
from tests.properties import calls_of, general_path
from tests.support import events, pieces, soup, well_formed

LINKS = {"links": "a::attr(href)"}


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("a<div></div>b<br>c<p>d</p>e<span> </span>f", "a b c d e f"),
        ("<div>\n</div>\xa0<div>\v</div>a", "\xa0 \v a"),
        ("<div><img>a<img> <img>b</div>", "a b"),
        ("a<div hidden><p>no</p></div> b<video><p>no</p></video>c", "a bc"),
        ("a<script>no</script>b<svg><style>no</style><text>c</text></svg>d", "ab c d"),
    ],
)
def test_held_text_parts_words_at_elements_that_are_not_reported(html, text):
    assert capture(f"<main>{html}</main>", {"text": "main"}) == {"text": [text]}


def test_held_text_needs_no_event_for_a_plain_block():
    with calls_of("_chain.dispatcher", "Dispatcher.open") as opened:
        found = pure().capture("<main><div><p>a</p> <p>b<br>c</p></div></main>", {"text": "main"})
    assert found == {"text": ["a b c"]}
    assert [node.name for _, node in opened] == ["html", "head", "body", "main"]


@given(soup | well_formed, soup | well_formed, st.sampled_from(["body", "div, a", "li, [hidden]"]))
def test_held_text_equals_the_rules(first, second, selector):
    html, fields = f"<div>{first}{second}", {"text": selector}
    with general_path():
        expected = capture(html, fields)
    assert capture(html, fields) == capture(pieces(html, 23), fields) == expected


def test_omitted_end_tags_need_no_rule():
    html = "<ul><li>a<li><p>b<p>c<li>d</ul><dl><dt>e<dd>f<dt>g</dl>"
    with calls_of("_engine.structure", "Structure.start_tag") as ruled:
        assert pure().capture(html, {"text": "li, dt"}) == {"text": ["a", "b c", "d", "e", "g"]}
    assert not ruled


OMITTING = (
    "<p> <li> <dd> <dt> <td> <th> <tr> <option> <ul> <dl> <table> <select> <optgroup> <div> <h1> "
    "<hr> <b> </b> <form> </form> <button> <svg> <math> <mi> <template> </ul> </table> x"
).split()


@given(st.binary(min_size=30, max_size=30))
def test_omitted_end_tags_equal_the_rules(choices):
    html = "".join(OMITTING[choice % len(OMITTING)] for choice in choices)
    with general_path():
        expected = events(html)
    assert events(html) == expected


@pytest.mark.parametrize("unit", ["<div>x</div>", "<P>x", "<li><b>x</b>", "<br>"])
def test_many_elements_that_do_not_nest_are_skimmed(unit):
    html = unit * 12_000 + "<a href=x>"
    with calls_of("_engine.skim", "Skim._catch_up") as calls:
        assert pure().capture(html, LINKS) == capture(html, LINKS) == {"links": ["x"]}
    assert not calls


@pytest.mark.parametrize("size", [97, 10**6])
@pytest.mark.parametrize(
    ("unit", "count"),
    [("<DIV>", 10_000), ("<table><td>", 2_500), (f"<div id={'x' * 70}>", 10_000)],
    ids=["blocks", "implied rows", "long tags"],
)
def test_skimming_refuses_one_level_too_many(unit, count, size):
    assert capture(pieces(unit * count, size), LINKS) == {"links": []}
    with pytest.raises(LimitError) as caught:
        capture(pieces(unit * count + "<b>", size), LINKS)
    assert (caught.value.limit, caught.value.offset) == ("max_depth", len(unit) * count)


@pytest.mark.parametrize("size", [1, 100])
def test_of_two_limits_the_earlier_is_named_in_any_chunking(size):
    html = '<ul><li><p class="message"><a href="/x"></a></p></li></ul>'
    with pytest.raises(LimitError) as caught:
        ExcerptParser(limits=Limits(max_held=25)).parse(pieces(html, size))
    assert caught.value.offset == 25
