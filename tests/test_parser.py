"""The public `Parser`, and what every parser shares: sources, errors and chunking."""

import array
import io
import pickle
from html.parser import HTMLParser

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import streamtrunc
from streamtrunc import Limits, Parser, StreamtruncError
from tests.support import Recorder, events, every_form, outline, pieces, random_pieces, soup


def test_depth_and_spans():
    assert issubclass(Parser, HTMLParser)
    assert events("<p id=a hidden>x&amp;<br>")[4:-2] == [
        ("start", ("p", [("id", "a"), ("hidden", None)]), 1, (0, 15)),
        ("text", "x&", 1, (15, 21)),
        ("start", ("br", []), 2, (21, 25)),
        ("end", "br", 2, (25, 25)),
        ("end", "p", 1, (25, 25)),
    ]


@pytest.mark.parametrize("size", [1, 1000])
def test_getpos_and_get_starttag_text_agree_with_the_stock_parser(size):
    html = "<!doctype html>\n<html><head></head><body>\n  <P class = 'a'\n>x<!--\n-->\n<b>y</b></p>"

    def positions(base):
        seen = []

        class Spy(base):
            def handle_starttag(self, tag, attrs):
                seen.append((self.getpos(), self.get_starttag_text()))

            def handle_comment(self, data):
                seen.append((self.getpos(), data))

            handle_decl = handle_comment

        parser = Spy()
        for chunk in pieces(html, size if base is Parser else 1000):
            parser.feed(chunk)
        return seen

    assert positions(Parser) == positions(HTMLParser)


def test_stop_ends_events_and_reading_until_reset():
    class First(Recorder):
        def handle_data(self, data):
            super().handle_data(data)
            self.stop()

    parser = First()
    chunks = iter(["<p>a</p><p>b</p>", "unread"])
    parser.parse(chunks)
    parser.feed("<p>c")
    parser.close()
    assert (parser.events[-1][1], next(chunks)) == ("a", "unread")
    parser.reset()
    parser.feed(b"d ")
    assert parser.events[-1][1] == "d "


def test_every_kind_of_source(tmp_path):
    html = "<p>é</p>"
    path = tmp_path / "post.html"
    path.write_text(html, "utf-8")
    data = html.encode()
    with path.open("rb") as binary, path.open(encoding="utf-8") as text:
        files = [path, binary, text, io.StringIO(html), io.BytesIO(data)]
        buffers = [data, bytearray(data), memoryview(data), array.array("B", data)]
        for source in (*files, *buffers, iter(html), [data[:4], bytearray(data[4:])]):
            assert outline(source) == html
        assert not binary.closed


@pytest.mark.parametrize("source", [["a", b"b"], [b"a", "b"], 5, None, [5]])
def test_a_wrong_source_is_a_type_error(source):
    with pytest.raises(TypeError):
        events(source)


@pytest.mark.parametrize(("value", "error"), [(0, ValueError), (1.5, TypeError), (True, TypeError)])
def test_limits_are_checked(value, error):
    with pytest.raises(error, match="max_tag"):
        Limits(max_tag=value)


def test_a_parser_that_failed_does_not_go_on():
    parser = Parser(limits=Limits(max_depth=1))
    for _ in range(2):
        with pytest.raises(streamtrunc.LimitError) as caught:
            parser.feed("<b><i>")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (str(copy), copy.limit, copy.offset) == (str(caught.value), "max_depth", 3)


def outcome(source, **options):
    try:
        return events(source, **options)
    except StreamtruncError as error:
        return str(error)


ENCODINGS = ["utf-8", "windows-1252", "shift_jis", "utf-16", "utf-16be", "iso-2022-jp", "gb18030"]


@given(soup, st.sampled_from([None, *ENCODINGS]), st.integers())
def test_chunking_changes_no_event(html, encoding, seed):
    data = html.encode(encoding, "replace") if encoding else html

    def found(source):
        # ISO-2022-JP's shifts are no text, so whether a piece of text spans one is left open.
        recorded = events(source, encoding=encoding)
        return [e[:3] if e[0] == "text" and encoding == "iso-2022-jp" else e for e in recorded]

    assert found(pieces(data)) == found(random_pieces(data, seed)) == found(data)


@given(soup)
def test_events_balance_and_spans_only_move_forward(html):
    open_tags, position = [], 0
    for kind, value, _, (start, end) in events(html):
        assert position <= start <= end <= len(html)
        position = start
        if kind == "start":
            open_tags.append(value[0])
        elif kind == "end":
            assert open_tags.pop() == value
    assert not open_tags


@given(
    st.lists(soup.map(str.encode) | st.binary(max_size=6), max_size=4).map(b"".join),
    st.sampled_from([None, *ENCODINGS]),
    st.sampled_from([Limits(), Limits(max_tag=12, max_depth=3, max_held=30)]),
)
@example(b"\x800\x00\x80\x00", "gb18030", Limits())
def test_arbitrary_bytes_give_one_outcome_and_only_documented_errors(data, encoding, limits):
    options = {"encoding": encoding, "limits": limits}
    assert outcome(pieces(data), **options) == outcome(data, **options)


def test_the_usual_ways_to_initialize_an_html_parser_work():
    class Stripper(Parser):
        def __init__(self):
            self.reset()
            self.convert_charrefs = True
            self.fed = ""

        def handle_data(self, data):
            self.fed += data

    for source in every_form("a &amp;lt; <b>é</b> < &copy"):
        stripper = Stripper()
        stripper.parse(source)
        assert stripper.fed == "a &lt; é < ©"
    assert not Parser(convert_charrefs=True).done
    with pytest.raises(ValueError, match="convert_charrefs"):
        Parser(convert_charrefs=False)


class Collecting(Parser):
    def reset(self):
        super().reset()
        self.seen = []

    def handle_data(self, data):
        self.seen.append(data)

    def handle_endtag(self, tag):
        self.seen.append(f"</{tag}>" if self.depth else "")


def collected(parser, html):
    results = set()
    for source in (html, pieces(html)):
        parser.reset()
        parser.parse(source)
        results.add("".join(parser.seen))
    (only,) = results
    return only


def test_set_cdata_mode_refuses_bytes():
    with pytest.raises(TypeError):
        Parser().set_cdata_mode(b"code")


def test_set_cdata_mode_reads_one_element_as_text():
    class Code(Collecting):
        def handle_starttag(self, tag, attrs):
            if tag == "code":
                self.set_cdata_mode(tag)

    html = "<p><code>&amp;</code><code><i>a</CODE>&amp;<i>b</i>"
    assert collected(Code(), html) == "&amp;</code><i>a</code>&b</i></p>"


def test_elements_that_a_subclass_or_scripting_reads_as_text():
    class Listing(Collecting):
        CDATA_CONTENT_ELEMENTS = ("script", "style", "listing")

    assert collected(Listing(), "<listing><b>a</listing>b") == "<b>a</listing>b"
    html = "<head><noscript><b>a</noscript>"
    assert collected(Collecting(scripting=True), html) == "<b>a</noscript>"
    assert collected(Collecting(), html) == "</noscript>a</b>"


def test_what_the_standard_takes_for_comments_goes_to_its_own_method_if_there_is_one():
    parser = Collecting()
    parser.handle_comment = lambda data: parser.seen.append(f"c({data})")
    html = "<?php x ?><![CDATA[y]]><![if !IE]><!--?z-->"
    assert collected(parser, html) == "c(?php x ?)c([CDATA[y]])c([if !IE])c(?z)"
    parser.handle_pi = lambda data: parser.seen.append(f"p({data})")
    parser.unknown_decl = lambda data: parser.seen.append(f"u({data})")
    assert collected(parser, html) == "p(php x ?)u(CDATA[y)u(if !IE)c(?z)"


def test_lasttag_lineno_and_offset():
    parser = Collecting()
    parser.handle_data = lambda _: parser.seen.append(
        (parser.lasttag, parser.lineno, parser.offset)
    )
    parser.handle_endtag = lambda _: None
    assert (parser.lineno, parser.offset) == (1, 0)
    parser.parse("<p\n><b>a</b>c")
    assert parser.seen == [("b", 2, 4), ("b", 2, 9)]
    parser.offset = "the subclass's own"
    assert parser.offset == "the subclass's own"


@pytest.mark.parametrize("again", [lambda parser: parser.feed("<i>"), Parser.close])
def test_a_callback_cannot_feed_or_close_its_own_parser(again):
    class Restless(Parser):
        def handle_data(self, data):
            again(self)

    with pytest.raises(RuntimeError, match="its own callbacks"):
        Restless().feed("<div><p>a</p></div>")
