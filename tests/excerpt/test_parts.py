"""`split` and `paginate`."""

import itertools
import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamtrunc import ExcerptParser, Heading, LimitError, Limits, paginate, split, truncate
from tests.excerpt.oracle import CHARACTER, WORD, embeds_safely, size_of, styled, text_of
from tests.support import every_form, excerpt_options, random_pieces, soup, units, well_formed

part_budgets = st.fixed_dictionaries(
    {},
    optional={
        "words": st.integers(1, 6),
        "chars": st.integers(1, 20),
        "size": st.integers(30, 200),
        "unit": units,
        "marker": st.just("note"),
        "before": st.sampled_from(["h2", "li", "em"]),
    },
).filter(lambda options: options.keys() - {"unit"})


def parts(html, **options):
    (only,) = {tuple(p.html for p in paginate(form, **options)) for form in every_form(html)}
    return list(only)


def halves(html, **options):
    (only,) = {split(form, **options) for form in every_form(html)}
    return only


def attempt(source, options):
    found = []
    try:
        found.extend(paginate(source, **options))
    except LimitError as error:
        assert error.limit == "size"
        return found, error.offset
    return found, None


def squeezed(text):
    return "".join(text.split())


@given(well_formed, part_budgets)
def test_parts_keep_every_character_as_it_was_within_the_budgets(lexbor, html, options):
    found, failed_at = attempt(html, options)
    kept = [each for part in found for each in styled(lexbor, part.html)]
    assert kept == styled(lexbor, html)[: None if failed_at is None else len(kept)]
    for part in found:
        assert part.text == text_of(lexbor, part.html)
        assert styled(lexbor, part.html)
        assert len(re.findall(WORD, part.text)) <= options.get("words", 1000)
        assert len(re.findall(CHARACTER, part.text)) <= options.get("chars", 1000)
        assert size_of(part.html, options.get("unit", "utf-8")) <= options.get("size", 10**6)
    assert all(one.end <= other.start for one, other in itertools.pairwise(found))


@given(well_formed, st.integers(30, 120), st.integers())
def test_omitted_end_tags_leave_parts_within_their_size_in_any_chunking(html, size, seed):
    html = re.sub("</(?:li|p|td|tr)>", "", html)
    found, _ = outcome = attempt(html, {"size": size})
    assert attempt(random_pieces(html, seed), {"size": size}) == outcome
    assert all(size_of(part.html, "utf-8") <= size for part in found)


@given(well_formed | soup, part_budgets, st.integers())
def test_any_part_embeds_safely_in_any_chunking(lexbor, html, options, seed):
    found, failed_at = outcome = attempt(html, options)
    assert attempt(random_pieces(html, seed), options) == outcome
    assert all(embeds_safely(lexbor, part.html) for part in found)
    if failed_at is None:
        whole = ExcerptParser(blocks=None, skip=None).parse(html).text
        assert squeezed("".join(part.text for part in found)) == squeezed(whole)


@given(well_formed, st.sampled_from(["words", "chars", "blocks", "size"]), st.integers(0, 40))
def test_a_split_loses_and_repeats_nothing(lexbor, html, budget, count):
    head, rest = split(html, **{budget: count if budget == "size" else count // 4}, ellipsis="")

    def visible(markup):
        return [each for each in styled(lexbor, markup) if each[0] != "\u200b"]

    assert visible(head) + visible(rest) == visible(html)


@given(well_formed | soup, excerpt_options, st.integers())
def test_a_split_is_truncate_and_a_safe_rest(lexbor, html, options, seed):
    options = {"words": 3, **options}
    head, rest = split(html, **options)
    assert head == truncate(html, **options)
    assert embeds_safely(lexbor, rest)
    assert split(random_pieces(html, seed), **options) == (head, rest)


@pytest.mark.parametrize(
    ("html", "options", "rest"),
    [
        ("<P CLASS=x ID=y>a b</P>", {"words": 1}, "<P CLASS=x>b</P>"),
        ("<ol start=5><li>a<li>b c<li>d</ol>", {"words": 2}, '<ol start="6"><li>c<li>d</ol>'),
        ("<pre>a\n  b</pre>", {"words": 1}, "<pre>\n  b</pre>"),
        ("<p>a<br>\nb</p>", {"words": 1}, "<p>b</p>"),
        ("<p>a<b> b</b></p>", {"words": 1}, "<p><b>b</b></p>"),
        ("<div><p>a</p><!--more--></div><p>b", {"marker": "more"}, "<p>b</p>"),
        ("<div><p><b><!--more-->a</b></p></div>", {"marker": "more"}, "<div><p><b>a</b></p></div>"),
        ("<p>a</p><script>x</script>\n<p>&nbsp;</p>", {"blocks": 1}, ""),
        ("<p>a</p><img src=x>", {"blocks": 1}, "<img src=x>"),
        (
            "<div><h1>t</h1><p>a</p><h2>b</h2></div>",
            {"blocks": 1, "prose": True},
            "<div><h2>b</h2></div>",
        ),
        (
            "<a href=x>a b</a><i>c</i>",
            {"words": 1, "base_url": "/d/", "drop": "i"},
            '<a href="/d/x">b</a>',
        ),
        ("<main><p>a b</p></main><p>c", {"words": 1, "within": "main"}, "<p>b</p>"),
    ],
)
def test_the_rest(html, options, rest):
    assert halves(html, **options)[1] == rest


@pytest.mark.parametrize(
    ("html", "options", "expected"),
    [
        ("<p>a</p><p>b c d e f</p>", {"words": 4}, ["<p>a</p><p>b c d</p>", "<p>e f</p>"]),
        ("a b<br>C d. E f", {"words": 4}, ["a b", "C d. E f"]),
        ("So it is. Or is it", {"words": 5}, ["So it is.", "Or is it"]),
        ("<pre>a b\nc d e</pre>", {"words": 4}, ["<pre>a b</pre>", "<pre>\nc d e</pre>"]),
        ("a bcdefghi", {"chars": 6}, ["a bcde", "fghi"]),
        ("<p>a</p><h2>b c d</h2><p>e", {"words": 4}, ["<p>a</p>", "<h2>b c d</h2><p>e</p>"]),
        ("<!--x-->a<!--x--> <!--x-->b<!--x-->", {"marker": "x"}, ["a", "b"]),
        (
            "<ruby>a<!--x--><img src=b></ruby>",
            {"marker": "x", "words": 3},
            ["<ruby>a</ruby>", "<ruby><img src=b></ruby>"],
        ),
        (
            "<p>a</p><hr><div><h2>b</h2></div>",
            {"before": "h2"},
            ["<p>a</p><hr>", "<div><h2>b</h2></div>"],
        ),
        ("<img src=a><img src=b>", {"size": 12}, ["<img src=a>", "<img src=b>"]),
        (f"<p>a</p><script>{'x' * 30}</script><p>b</p>", {"size": 20}, ["<p>a</p>", "<p>b</p>"]),
        (" <p></p> ", {"words": 1}, []),
        ("Go.<!----> <b>B c</b>", {"words": 2}, ["Go.", "<!----> <b>B c</b>"]),
        (
            f"<p>a</p><input type=hidden value={'x' * 30}><p>b",
            {"size": 9},
            ["<p>a</p>", "<p>b</p>"],
        ),
        ("<ul><li><p>aa bb cc dd</ul>x", {"size": 28}, ["<ul><li><p>aa bb cc dd</ul>x"]),
    ],
)
def test_where_parts_end(html, options, expected):
    assert parts(html, **options) == expected


def test_headings_have_their_whole_text_and_their_sections_ids():
    html = '<section id=s><h1>A b c<a href="#s">¶</a></h1><h3 id=t>d</h3>e<h2>f</h2></section>'
    first, *_, third, _, last = found = list(paginate(html, words=1))[1:]
    assert first.headings == (Heading(1, "A b c", "s"),)
    assert third.headings == (Heading(1, "A b c", "s"), Heading(3, "d", "t"))
    assert last.headings == (Heading(1, "A b c", "s"), Heading(2, "f", ""))
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_heading_that_never_ends_holds_no_parts_back():
    source = itertools.chain(["<h1>"], itertools.repeat("The ferry is in. "))
    (heading,) = next(paginate(source, words=4)).headings
    assert heading.text == ("The ferry is in. " * 200)[:2000]


def test_what_cannot_fit_is_refused_after_the_parts_before_it():
    found = paginate('<p>a</p><a href="/a/long/address">b</a>', size=20)
    assert next(found).html == "<p>a</p>"
    with pytest.raises(LimitError, match="size=20") as caught:
        next(found)
    assert caught.value.limit == "size"


def test_parts_come_from_an_endless_source_and_max_held_bounds_each():
    endless = itertools.repeat("<p>one two</p>")
    found = paginate(endless, words=4, limits=Limits(max_held=50))
    assert {part.text for part in itertools.islice(found, 500)} == {"one two one two"}
    with pytest.raises(LimitError, match="max_held=50 at offset 50"):
        next(paginate(endless, marker="never", limits=Limits(max_held=50)))


@pytest.mark.parametrize(
    "options", [{}, {"words": 0}, {"size": -1}, {"before": "p >"}, {"words": 1, "encoding": "x"}]
)
def test_arguments_are_checked_at_the_call(options):
    with pytest.raises(ValueError):
        paginate("", **options)


def test_real_posts_keep_every_character_as_it_was(corpus, lexbor):
    for post in corpus.posts()[::4]:
        expected = styled(lexbor, post)
        for options in ({"words": 60}, {"size": 1000}):
            found = list(paginate(post, **options))
            assert [each for part in found for each in styled(lexbor, part.html)] == expected
        head, rest = split(post, words=77, ellipsis="")
        assert styled(lexbor, head) + styled(lexbor, rest) == expected


def test_real_pages_keep_their_text(corpus, lexbor):
    for page in list(corpus.pages().values())[::3]:
        html = page.decode()
        found = list(paginate(html, words=150))
        whole = ExcerptParser(blocks=None, skip=None).parse(html).text
        assert squeezed("".join(part.text for part in found)) == squeezed(whole)
        assert all(embeds_safely(lexbor, part.html) for part in found)
