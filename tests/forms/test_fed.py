"""`ConversionParser` and `PartParser` give what their functions give."""

import copy
import pickle
import re
from functools import partial
from itertools import repeat

import pytest

from streamtrunc import (
    ConversionParser,
    ExcerptParser,
    LimitError,
    Limits,
    PartParser,
    StreamtruncError,
    clean_html,
    messages,
    paginate,
    plain_text,
    to_markdown,
)
from streamtrunc.handlers import Capture
from tests.forms.generated import hostile, punctuated
from tests.support import PARAGRAPH, pieces, random_pieces, seeds

FUNCTIONS = {"markdown": to_markdown, "clean": clean_html, "text": plain_text}
SMALL = {"limits": Limits(max_depth=4)}


def outcome(call, *arguments, **options):
    try:
        return call(*arguments, **options)
    except StreamtruncError as error:
        return repr(error)


def fed(parser, chunks):
    for chunk in chunks:
        parser.feed(chunk)
    parser.close()
    return parser.result


def collected(parts):
    found = []
    try:
        found.extend(parts)
    except StreamtruncError as error:
        found.append(repr(error))
    return found


def fed_parts(parser, chunks):
    for chunk in chunks:
        parser.feed(chunk)
        yield from parser.read_parts()
    parser.close()
    yield from parser.read_parts()


@pytest.mark.parametrize("form", FUNCTIONS)
def test_a_conversion_is_what_the_function_gives(form):
    for seed in seeds(240):
        html = hostile(seed) if seed % 5 else punctuated(seed)
        data = html.encode() + b"\xff" * (seed % 7 == 0) if seed % 2 else html
        options = [{}, {"size": 10 + seed // 2}, {"words": seed % 9}, SMALL][seed // 2 % 4]
        expected = outcome(FUNCTIONS[form], data, **options)
        results = [
            outcome(fed, ConversionParser(form, **options), chunks)
            for chunks in ([data], pieces(data), random_pieces(data, seed))
        ]
        assert results[0] == results[1] == results[2], data
        assert getattr(results[0], "content", results[0]) == expected, data


@pytest.mark.parametrize("form", ["html", *FUNCTIONS, "discord"])
def test_fed_parts_are_those_of_paginate(form):
    for seed in seeds(120):
        html = hostile(seed) if seed % 5 else punctuated(seed)
        options = [{"words": 3}, {"size": 90, "overlap": 20}, {"chars": 9} | SMALL][seed % 3]
        options = {"format": form, "repeat_headings": seed % 2 == 0, **options}
        expected = collected(paginate(html, **options))
        found = collected(fed_parts(PartParser(**options), random_pieces(html, seed)))
        assert found == expected, html


@pytest.mark.parametrize("options", [{"words": 5}, {"blocks": 2}, {"end": 900}, {"marker": "x"}])
def test_done_comes_as_early_as_for_an_excerpt(options):
    def chunks_until_done(parser):
        for count, chunk in enumerate(pieces(f"{PARAGRAPH * 3}<!--x-->{PARAGRAPH * 9}", 16)):
            parser.feed(chunk)
            if parser.done:
                return count
        raise AssertionError

    expected = chunks_until_done(ExcerptParser(**{"blocks": None} | options))
    assert chunks_until_done(ConversionParser("markdown", **options)) == expected


def test_a_size_ends_an_endless_input():
    result = ConversionParser("clean", size=100).parse(repeat(PARAGRAPH))
    assert (len(result.content.encode()), result.truncated) == (100, True)


def test_parts_can_be_read_before_the_input_ends():
    parser = PartParser(format="telegram")
    parser.feed(PARAGRAPH * 25)
    first, _ = parser.read_parts()
    assert (parser.done, list(parser.read_parts())) == (False, [])
    assert first.content == next(messages(PARAGRAPH * 25, "telegram"))


def test_unread_parts_count_as_held():
    parser = PartParser(words=100, limits=Limits(max_held=30_000))
    for _ in range(200):
        parser.feed(PARAGRAPH)
    *parts, error = collected(parser.read_parts())
    assert (len(parts) > 20, "max_held" in error, parser.done) == (True, True, True)


@pytest.mark.parametrize(
    "budget", [{"size": 700}, {"words": 90}, {"size": 900, "boundary": "block"}]
)
def test_reading_in_steps_loses_and_repeats_nothing(corpus, budget):
    for post in corpus.posts()[::25]:
        data, start, texts = post.encode(), 0, []
        while start is not None:
            step = ConversionParser("markdown", start=start, ellipsis="", **budget).parse(data)
            texts.append(ExcerptParser(blocks=None, start=start, end=step.end).parse(data).text)
            assert step.content == to_markdown(data, start=start, ellipsis="", **budget)
            assert step.end > start
            start = step.end if step.truncated else None
        whole = ExcerptParser(blocks=None).parse(data).text
        assert "".join("".join(texts).split()) == "".join(whole.split())


def test_the_steps_of_text_add_up_to_the_whole():
    html = "<h2>Kit</h2><ol><li>A <b>warm</b> coat<li>A hat</ol><pre>a\n b</pre><p>Then é board."
    for size in range(8, 40):
        start, texts = 0, []
        while start is not None:
            step = ConversionParser("text", size=size, start=start, ellipsis="").parse(html)
            texts += filter(str.isalpha, step.content)
            start = step.end if step.truncated else None
        assert texts == list(filter(str.isalpha, plain_text(html)))


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("markdown", "One two… [*More*](https://a.test/1)"),
        (
            "clean",
            '<p>One two… <a href="https://a.test/1" rel="nofollow ugc"><em>More</em></a></p>',
        ),
        ("text", "One two… More (https://a.test/1)"),
        ("telegram", 'One two… <a href="https://a.test/1"><i>More</i></a>'),
    ],
)
def test_read_more_is_written_in_the_form(form, expected):
    options = {"read_more": '<a href="https://a.test/1"><i>More</i></a>', "links": False}
    html = "<p>One <a href=/x>two</a> three four five six seven eight nine ten.</p>" * 3
    assert ConversionParser(form, words=2, **options).parse(html).content == expected
    assert "More" not in ConversionParser(form, words=99, **options).parse(html).content
    if form != "telegram":
        for size in range(90, 120):
            content = ConversionParser(form, size=size, **options).parse(html).content
            assert "More" in content
            assert len(content.encode()) <= size


def test_handlers_share_the_pass_and_a_result_pickles():
    parser = ConversionParser("text", blocks=1, handlers=[Capture({"title": "title"}, first=True)])
    result = parser.parse("<title>Ferry</title><p>One<p>Two")
    assert (result.content, result.metadata) == ("One", {"title": ["Ferry"]})
    assert pickle.loads(pickle.dumps(result)) == result
    parser.reset()
    assert parser.parse("<p>Three").content == "Three"


def test_a_parser_can_be_copied_halfway():
    parser = ConversionParser("markdown")
    parser.feed("<h1>The ")
    twin = copy.deepcopy(parser)
    assert (twin.parse("end").content, parser.parse("start").content) == (
        "# The end",
        "# The start",
    )


def test_an_empty_result_stands_at_its_start():
    result = ConversionParser("markdown", start=50).parse("<p>One")
    assert (result.content, result.start, result.end, result.truncated) == ("", 50, 50, False)


@pytest.mark.parametrize(
    "make",
    [
        lambda: ConversionParser("html"),
        lambda: ConversionParser("slack", unit="utf-16"),
        lambda: ConversionParser("text", images=True),
        lambda: PartParser(format="markdown"),
    ],
)
def test_wrong_options_are_refused_at_once(make):
    with pytest.raises(ValueError, match=r"format|budget"):
        make()


def test_an_error_is_raised_again():
    parser = ConversionParser("text", **SMALL)
    for _ in range(2):
        with pytest.raises(LimitError):
            parser.feed("<div>" * 9)


_WORD_ITEM = "<p style='mso-list:l0 level1'><span>{}.&nbsp;</span>Row on</p>"


@pytest.mark.parametrize("words", range(1, 7))
@pytest.mark.parametrize(
    "html",
    [
        '<p>Let <span class="math">\\(a + b = c\\)</span> be.</p><p>$$d + e = f$$</p><p>End',
        "<p>Run:</p><table><tr><td><pre>1\n2\n3</pre><td><pre>a\nb\nc</pre></table>",
        "<p>Run:</p><button>Copy code</button><pre>a b</pre>",
        "<p>To do:</p>" + "".join(map(_WORD_ITEM.format, "123")),
    ],
)
def test_steps_read_no_idiom_by_halves(html, words):
    texts, start, truncated = [], 0, True
    while truncated:
        options = {"words": words, "ellipsis": "", "start": start}
        step = ConversionParser("text", **options).parse(html)
        assert ConversionParser("text", **options).parse(pieces(html)) == step
        assert step.end > start
        texts.append(step.content)
        start, truncated = step.end, step.truncated
    whole = plain_text(html)
    # With one word, a step can hold nothing but an item's number.
    if words == 1:
        whole = re.sub(r"\d\. ", "", whole)
    assert "".join("".join(texts).split()) == "".join(whole.split())


@pytest.mark.parametrize("budget", [{"words": 2}, {"size": 12}, {"words": 2, "size": 99}])
@pytest.mark.parametrize(
    "html",
    [
        '<p>Go <span class="math">one two three four five</span> end',
        "<p>Go <math><mi>a</mi> <mi>b</mi> <mi>c</mi> <mi>d</mi></math> end",
        "<p>Go <textarea>one two three four five</textarea> end",
        '<?xml version="1.0"?><p>Go <![CDATA[one two three four five]]> end',
        "<svg><text><![CDATA[one two three four five]]></text></svg>",
    ],
)
def test_steps_lose_nothing_of_what_a_budget_cuts_in_two(html, budget):
    def letters(make_parser, field):
        found, step = "", None
        while step is None or step.truncated:
            options = {"ellipsis": "", "start": step.end if step else 0, **budget}
            step = make_parser(**options).parse(html)
            assert make_parser(**options).parse(pieces(html)) == step
            assert step.end > options["start"]
            found += getattr(step, field)
        return "".join(found.split())

    whole = "".join(plain_text(html).split())
    assert letters(partial(ConversionParser, "text"), "content") == whole
    if "size" not in budget:
        assert letters(partial(ExcerptParser, blocks=None), "text") == whole
