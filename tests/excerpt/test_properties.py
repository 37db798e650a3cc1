"""What holds for any input, with lexbor as the oracle where one is needed."""

import re

from hypothesis import given
from hypothesis import strategies as st

from streamtrunc import ExcerptParser, Limits, StreamtruncError, excerpt, truncate
from tests.excerpt.oracle import CHARACTER, WORD, embeds_safely, text_of
from tests.html5lib_data import tree_tests
from tests.support import budgets, excerpt_options, pieces, random_pieces, some, soup, well_formed


@given(well_formed, budgets)
def test_the_result_is_a_prefix_within_the_budget(lexbor, html, budget):
    result = ExcerptParser(**{"blocks": None, **budget}, skip=None, ellipsis="").parse(html)
    text = text_of(lexbor, result.html)
    assert text == result.text
    if budget.get("blocks") is None:
        assert text_of(lexbor, html).startswith(text)
    else:  # Blank blocks are left out, with their no-break spaces.
        assert "".join(text_of(lexbor, html).split()).startswith("".join(text.split()))
    words = re.findall(WORD, text)
    characters = re.findall(CHARACTER, text)
    assert len(words) <= budget.get("words", len(words))
    assert len(characters) <= budget.get("chars", len(characters))
    assert embeds_safely(lexbor, result.html)


@given(well_formed, st.integers(1, 12))
def test_the_word_budget_is_used_in_full(lexbor, html, words):
    def all_words(markup):
        return re.findall(WORD, text_of(lexbor, markup))

    assert all_words(truncate(html, words=words, ellipsis="")) == all_words(html)[:words]


@given(well_formed)
def test_what_fits_comes_back_unchanged(html):
    assert truncate(html, words=10_000, chars=100_000) == html


@given(soup, excerpt_options)
def test_any_excerpt_embeds_safely(lexbor, html, options):
    assert embeds_safely(lexbor, excerpt(html, **options))


def outcome(source, options):
    try:
        return ExcerptParser(**options).parse(source)
    except StreamtruncError as error:
        return str(error)


@given(
    soup | well_formed,
    excerpt_options,
    st.sampled_from([None, "utf-8", "windows-1252", "shift_jis", "utf-16", "iso-2022-jp"]),
    st.sampled_from([None, None, "div", "p, svg"]),
    st.sampled_from([Limits(), Limits(max_held=25)]),
    st.integers(),
)
def test_chunking_changes_nothing(html, options, encoding, within, limits, seed):
    data = html.encode(encoding, "replace") if encoding else html
    options = {**options, "encoding": encoding, "within": within, "limits": limits}
    whole = outcome(data, options)
    assert outcome(pieces(data), options) == outcome(random_pieces(data, seed), options) == whole


@given(soup | well_formed, excerpt_options, st.sampled_from(["utf-8", "utf-16", "gb18030"]))
def test_bytes_give_what_text_gives(html, options, encoding):
    assert excerpt(html.encode(encoding), **options, encoding=encoding) == excerpt(html, **options)


@given(st.binary(max_size=40), soup, excerpt_options)
def test_arbitrary_bytes_raise_only_documented_errors(noise, html, options):
    data = noise[:20] + html.encode() + noise[20:]
    assert outcome(pieces(data), options) == outcome(data, options)


def test_every_post_gives_lexbors_first_element(corpus, lexbor):
    for post in corpus.posts():
        data = post.encode()
        result = ExcerptParser().parse(data)
        assert excerpt(post) == excerpt(data) == result.html
        assert data[result.start : result.end].decode() == result.html
        assert lexbor(result.html).body.inner_html == next(lexbor(post).body.iter()).html


def test_every_post_embeds_safely_at_any_budget(corpus, lexbor):
    for post in some(corpus.posts()):
        for words in (1, 50, 333):
            html = truncate(post, words=words)
            assert html == truncate(pieces(post, 7), words=words)
            assert embeds_safely(lexbor, html)
        assert embeds_safely(lexbor, truncate(post, chars=777))


def test_every_tree_construction_input_embeds_safely(corpus, lexbor):
    unsafe = [
        (test["data"], html)
        for test in tree_tests(corpus)
        for html in (truncate(test["data"], **{name: 2}) for name in ("words", "chars", "blocks"))
        if not embeds_safely(lexbor, html)
    ]
    assert unsafe == []
