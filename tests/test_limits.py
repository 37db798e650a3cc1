"""What input may cost in memory, and the errors at the bounds. `benchmarks.scale` has the times."""

from functools import partial

import pytest

from benchmarks.memory import peak_bytes, warm_up
from streamtrunc import (
    Chain,
    ExcerptParser,
    Handler,
    HandlerError,
    LimitError,
    Limits,
    Parser,
    PreviewParser,
    StreamtruncError,
    capture,
    excerpt,
    on_start,
    paginate,
    plain_text,
    preview,
    snippet,
    split,
)
from streamtrunc.handlers import TextStats
from tests.support import handler, pieces

MOST_COPIES = 6
SIZE = 100_000  # Its text alone fills the buffers of fixed size, of 64 kB at most.


def copies(use, make):
    """The bytes of memory that each further byte of input costs."""
    return (peak_bytes(use, make(2 * SIZE)) - peak_bytes(use, make(SIZE))) / SIZE


def repeated(unit, opening="<p>"):
    return lambda size: opening + unit * (size // len(unit))


INPUTS = {
    "words": repeated("The ferry is in. "),
    "entities": repeated("tea &amp; rum "),
    "inline tags": repeated("The <b>ferry</b> is in. "),
    "tiny paragraphs": repeated("<p>Ferry.</p>", ""),
    "tiny chunks": lambda size: pieces(INPUTS["words"](size), 8),
}
HOLDERS = {
    "capture": partial(capture, fields={"text": "body"}),
    "ExcerptParser": lambda source: ExcerptParser(blocks=None).parse(source).text,
    "TextStats": Chain([TextStats]).run,
    "split": partial(split, words=5),
    "plain_text": plain_text,
    "main_content": partial(plain_text, main_content=True),
}


@pytest.mark.parametrize("kind", INPUTS)
@pytest.mark.parametrize("holder", HOLDERS)
def test_held_input_costs_a_few_times_its_size(holder, kind, monkeypatch):
    use, make = HOLDERS[holder], INPUTS[kind]
    warm_up(use, make(SIZE // 10))
    if (holder, kind) == ("main_content", "tiny paragraphs"):
        # The search holds an object for each element up to a bound, which both inputs must pass.
        monkeypatch.setattr("streamtrunc._article.main_content._MOST_ELEMENTS", 2000)
    assert copies(use, make) <= MOST_COPIES


LONG_TAGS = {
    "long value": lambda size: f'<p title="{"x" * size}">',
    "entities": lambda size: f'<p title="{"a &amp; " * (size // 8)}">',
    "many attributes": lambda size: f"<p {''.join(f'a{n:05}=xy ' for n in range(size // 10))}>",
}


@pytest.mark.parametrize("kind", LONG_TAGS)
def test_setting_an_attribute_costs_a_few_times_the_tag(kind):
    chain = Chain([handler((on_start("p"), lambda element: element.set_attribute("id", "a")))])
    tag = LONG_TAGS[kind](5 * SIZE)
    warm_up(chain.run, "<p a=b>")
    assert peak_bytes(chain.run, tag) / len(tag) <= MOST_COPIES


READERS = {
    "Parser": lambda source, limits: Parser(limits=limits).parse(source),
    "excerpt": partial(excerpt, within="main"),
    "preview": partial(preview, need=["lead"]),
    "capture": partial(capture, fields={"text": "div > p"}),
    "paginate": lambda source, limits: list(paginate(source, words=5, limits=limits)),
    "snippet": partial(snippet, query="ferry"),
}


@pytest.mark.parametrize("chunk", [100, 100_000])
@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("start_tag", [f'<div title="{"x" * 1000}">', f"<{'x' * 1000}>"], ids=len)
def test_the_tags_of_open_elements_count_as_held(reader, chunk, start_tag):
    read = partial(READERS[reader], limits=Limits(max_held=10_000))
    read(pieces(start_tag * 9 + "<p>a", chunk))
    with pytest.raises(LimitError) as raised:
        read(pieces(start_tag * 11 + "<p>a", chunk))
    assert raised.value.limit == "max_held"


def test_the_attributes_of_closed_elements_do_not():
    html = f'<div title="{"x" * 1000}"></div>' * 50 + "<div><p>a"
    assert capture(html, {"text": "div > p"}, limits=Limits(max_held=10_000)) == {"text": ["a"]}


@pytest.mark.parametrize("make", [Parser, ExcerptParser, PreviewParser, Chain([TextStats]).parser])
def test_after_a_source_has_raised_parse_is_an_error_until_reset(make):
    def broken():
        yield "<p>one two"
        raise OSError

    parser = make()
    with pytest.raises(OSError):
        parser.parse(broken())
    with pytest.raises(StreamtruncError, match=r"reset\(\)"):
        parser.parse("<p>three")
    parser.reset()
    assert parser.parse("<p>three") == make().parse("<p>three")


def test_adding_a_long_list_as_metadata_gives_a_short_error():
    class AddsList(Handler):
        def end_document(self, context):
            context.add("numbers", list(range(20_000)))

    with pytest.raises(HandlerError, match="must be str") as raised:
        Chain([AddsList]).run("<p>a")
    assert len(str(raised.value)) < 400
