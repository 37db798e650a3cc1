"""`plain_text` and `snippet`."""

import itertools
import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamtrunc import EncodingError, ExcerptParser, LimitError, Limits, plain_text, snippet
from tests.excerpt.oracle import CHARACTER, WORD, size_of, text_of
from tests.support import budgets, every_form, pieces, random_pieces, soup, units, well_formed


def text(html, **options):
    (only,) = {plain_text(form, **options) for form in every_form(html)}
    return only


def found(html, query, **options):
    (only,) = {snippet(form, query, **options) for form in every_form(html)}
    return only.replace("<mark>", "[").replace("</mark>", "]")


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p> a\n b </p><p>&nbsp;</p><p>c&nbsp;d<br></p>", "a b\n\nc\xa0d"),
        ("a<br><br>b", "a\n\nb"),
        ("<ul><li><p>a</p><p>b</p><li><p>c</ul>d", "- a\n\n  b\n- c\n\nd"),
        ("<ol start=9><li>a<li><li value=20>b<ul><li>c</ul>d</ol>", "9. a\n20. b\n  - c\n  d"),
        ("<ol reversed start=2><li>a<li>b</ol><ul><li>c</ul>", "2. a\n1. b\n\n- c"),
        (
            "<table><tr><th>a<th>b<th>c<tr><td><td><p>d</p><tr><td>e<td><td>f</table>g",
            "a\tb\tc\n\td\ne\t\tf\n\ng",
        ),
        ("a<pre>\n  b <b>c</b>\r\n\n d\n</pre>e", "a\n\n  b c\n\n d\n\ne"),
        ("<button>a</button><button>b</button><script>c</script>", "a b"),
    ],
)
def test_the_shape(html, expected):
    assert text(html) == expected


def test_links():
    html = '<a href="b"><b>a</b> </a>x <a href="https://s.test/">https://s.test</a> <a href="#c">c'
    expected = "a (https://s.test/b) x https://s.test c"
    assert text(html, links=True, base_url="https://s.test/") == expected


def test_budgets_and_size():
    html = "<ul><li>one two<li>three four</ul>"
    assert text(html, words=3) == "- one two\n- three…"
    assert text(html, size=16) == "- one two\n- t…"
    assert text(html, size=16, boundary="word") == "- one two…"
    assert text(html, size=22) == "- one two\n- three four"
    assert text(html, size=5) == ""


@given(well_formed)
def test_plain_text_has_the_displayed_text(lexbor, html):
    words = [word for word in plain_text(html).split() if not re.fullmatch(r"-|>|\d+\.", word)]
    assert words == text_of(lexbor, html).split()


@given(well_formed | soup, budgets, st.none() | st.integers(0, 40), units, st.integers())
def test_plain_text_is_within_its_size_in_any_chunking(html, options, size, unit, seed):
    options = {**options, "size": size, "unit": unit, "links": seed % 2 == 0}
    whole = plain_text(html, **options)
    assert size is None or size_of(whole, unit) <= size
    assert whole == whole.rstrip()
    assert plain_text(random_pieces(html, seed), **options) == whole


def test_a_long_text_is_written_as_it_comes_and_bounded():
    html = "<ol>" + "<li>one <b>two</b></li>" * 5000
    assert plain_text(html) == "\n".join(f"{n}. one two" for n in range(1, 5001))
    with pytest.raises(LimitError, match="max_held"):
        plain_text(html, limits=Limits(max_held=30_000))


@pytest.mark.parametrize("function", [plain_text, lambda source: snippet(source, "caf")])
def test_undeclared_bad_bytes_are_refused(function):
    with pytest.raises(EncodingError, match="offset 6"):
        function(b"<p>caf\xe9 au lait")


FILLER = "Lorem ipsum dolor sit amet. " * 3


@pytest.mark.parametrize(
    ("html", "query", "options", "expected"),
    [
        (f"cat {FILLER} A cat, a dog. End", "dog cat", {"words": 4}, "…A [cat], a [dog].…"),
        ("a x x b y a b", "a b", {"words": 4}, "…[b] y [a] [b]"),
        ("one two three four five six seven", "five", {"words": 3}, "…four [five] six…"),
        ("one two three four five", "five", {"words": 3}, "…three four [five]"),
        (
            "night ferry, night-ferry, ferry night",
            '"night ferry"',
            {},
            "[night ferry], [night-ferry], ferry night",
        ),
        ("ferry ferries offer", "fer*", {}, "[ferry] [ferries] offer"),
        ("ferry ferries", ["ferri*", "x"], {}, "ferry [ferries]"),
        ("a b c", '"a b" "b c"', {}, "[a b c]"),
        (
            "Straße ΆΛΦΑ ёлка cafe\u0301 Łódź",
            "STRASSE αλφα елка café lodz",
            {},
            "[Straße] [ΆΛΦΑ] [ёлка] [cafe\u0301] [Łódź]",
        ),
        ("東京タワーとPython", "タワー python", {}, "東京[タワー]と[Python]"),
        ("<p>night</p><p>ferry</p>", '"night ferry"', {}, "night ferry"),
        ("one two three four", "three", {"chars": 10}, "…[three] four"),
        ("abcdefghij", "abc*", {"chars": 4}, "[abcd]…"),
        ("a b c", "b", {"words": 1, "ellipsis": "<"}, "&lt;[b]&lt;"),
        ("a b", None, {}, "a b"),
        ("<nav>a</nav>", "a", {"drop": "nav"}, ""),
    ],
)
def test_snippets(html, query, options, expected):
    assert found(html, query, **options) == expected


queries = st.lists(st.sampled_from([*'one two Three 山 e " * < > & amp mark'.split(), " ", " "]))


@given(well_formed | soup, queries.map("".join), st.integers(0, 6), st.none() | st.integers(0, 20))
def test_a_snippet_is_a_stretch_of_the_text_with_no_markup_but_marks(html, query, words, chars):
    result = snippet(html, query, words=words, chars=chars, ellipsis="")
    assert re.fullmatch(r"[^<>]*(<mark>[^<>]+</mark>[^<>]*)*", result)
    stretch = unescape(re.sub("</?mark>", "", result))
    assert stretch in ExcerptParser(blocks=None, skip=None).parse(html).text
    assert len(re.findall(WORD, stretch)) <= words
    assert chars is None or len(re.findall(CHARACTER, stretch)) <= chars
    assert snippet(pieces(html, 3), query, words=words, chars=chars, ellipsis="") == result


@pytest.mark.parametrize("size", [97, 4096, 10**6])
@pytest.mark.parametrize("before", range(140, 700, 37))
def test_the_best_passage_is_found_anywhere_in_a_long_text(size, before):
    html = (
        f"<p>cat {'Lorem ipsum dolor sit amet. ' * before}Our cat saw a dog.</p>{FILLER * 200} dog"
    )
    query = ["cat", "dog", *(f"absent{n}" for n in range(40 * (before % 2)))]
    expected = "…Our <mark>cat</mark> saw a <mark>dog</mark>. Lorem…"
    assert snippet(pieces(html, size), query, words=6) == expected


def test_a_snippet_loses_nothing_to_white_space_before_a_doctype():
    assert snippet(iter(" <!doctype html>Tea"), "tea") == "<mark>Tea</mark>"


def test_a_snippet_stops_reading_when_nothing_could_be_better():
    assert snippet(itertools.repeat("<p>a b c</p>"), "b", words=3) == "a <mark>b</mark> c…"
