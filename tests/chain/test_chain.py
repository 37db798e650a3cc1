"""A chain's life: order, stopping, errors, threads and limits."""

import itertools
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from operator import methodcaller as do

import pytest

from streamtrunc import (
    Chain,
    EncodingError,
    ExcerptParser,
    Filter,
    Handler,
    HandlerError,
    LimitError,
    Limits,
    SelectorError,
    StreamtruncError,
    capture,
    on_comment,
    on_element,
    on_end,
    on_start,
    on_text,
)
from streamtrunc.handlers import Capture, TextStats
from tests.support import cases, every_form, handler, pieces


@pytest.mark.parametrize("case", cases("capture"), ids=lambda case: case["kind"])
def test_case(case):
    for form in every_form(case["html"]):
        assert capture(form, **case["options"]) == case["expect"]


def test_capture_has_every_key_and_only_displayed_text():
    html = (
        "<title> a  b </title><script> c  d</script><p>e<script>f</script><br>g<i hidden>h</i><a>"
    )
    fields = {"no": "q", "t": "title", "s": "head script", "p": "p", "i": "i", "a": "a::attr(href)"}
    expected = {"no": [], "t": ["a b"], "s": [" c  d"], "p": ["e g"], "i": ["h"], "a": []}
    assert list(capture(html, fields).items()) == list(expected.items())


def test_a_bad_selector_fails_where_it_is_written():
    with pytest.raises(SelectorError, match="later input"):
        on_start("p:last-child")


def test_events_and_what_an_element_knows():
    seen = []

    def note(label):
        return lambda e: seen.append((label, e.tag, e.depth, e.start, e.end))

    rules = [(when("div, p"), note(when.__name__)) for when in (on_start, on_end, on_element)]
    Chain([handler(*rules, base=Handler)]).run("é<div><p>a</div>".encode())
    assert seen == [
        ("on_start", "div", 1, 2, 7),
        ("on_start", "p", 2, 7, 10),
        ("on_end", "p", 2, 7, 11),
        ("on_element", "p", 2, 7, 11),
        ("on_end", "div", 1, 2, 17),
        ("on_element", "div", 1, 2, 17),
    ]


def test_a_later_handler_sees_what_an_earlier_one_inserted():
    chain = Chain(
        [
            Capture({"before": "b"}),
            handler((on_start("p"), do("append", "<b>new</b>", html=True))),
            handler(
                (on_element("p > b"), lambda b: b.set_attribute("title", f"{b.text} {b.start}"))
            ),
            Capture({"after": "b::attr(title)"}),
        ]
    )
    result = chain.run(pieces("<p>a</p>"))
    assert result.output == '<p>a<b title="new 4">new</b></p>'
    assert result.metadata == {"before": [], "after": ["new 4"]}


class Note(Filter):
    def __init__(self, mark):
        self.mark = mark

    @on_start("i")
    def note(self, element, context):
        context.add(element.attrs["id"] + self.mark, "")
        context.add("shared", element.attrs["id"] + self.mark)

    def end_document(self, context):
        context.add("ends", f"{self.mark} saw {len(context.metadata['shared'])}")


def test_metadata_is_in_chain_order_whatever_the_chunks():
    for form in every_form("<i id=a></i><i id=b></i>"):
        metadata = Chain([Note("1"), Note("2")]).run(form).metadata
        assert list(metadata) == ["a1", "shared", "b1", "a2", "b2", "ends"]
        assert metadata["shared"] == ["a1", "b1", "a2", "b2"]
        assert metadata["ends"] == ["1 saw 4", "2 saw 4"]


def test_output_is_written_as_it_is_ready():
    written = []
    parser = Chain([handler((on_element("b"), do("unwrap")))]).parser(written.append)
    parser.feed("<p>a<b>c")
    assert written == ["<p>a"]
    with pytest.raises(StreamtruncError, match="no result before"):
        _ = parser.result
    parser.feed("</b>d")
    parser.close()
    assert (written, parser.result.output) == (["<p>a", "cd"], None)


@pytest.mark.parametrize("empty", ["", b"", "\ufeff", b"\xff\xfe"])
def test_empty_input(empty):
    assert Chain([Filter]).run(empty).output == empty
    assert Chain([Handler]).run(empty).output is None


def test_reading_stops_when_every_handler_has():
    endless = itertools.chain(["<div>a<div>b</div></div><a href=c>"], itertools.repeat("<p>x"))
    chain = Chain([Capture({"d": "div"}, first=True), Capture({"a": "a::attr(href)"}, first=True)])
    assert chain.run(endless).metadata == {"d": ["a b"], "a": ["c"]}


class RemoveFirst(Filter):
    @on_start("b")
    def remove(self, element, context):
        element.remove()
        context.stop()


def test_the_rest_is_copied_unparsed_once_a_filter_has_stopped():
    rest = "<b>" * 50  # Were this parsed, it would pass the limit.
    for form in (f"<<b>a</b>i>{rest}", pieces(f"<<b>a</b>i>{rest}")):
        result = Chain([RemoveFirst]).run(form, limits=Limits(max_depth=5))
        assert result.output == f"&lt;i>{rest}"


class Fragile(Filter):
    @on_element("p")
    def edit(self, element, context):
        element.set_attribute("seen", "")
        if element.text == "bad":
            element.remove()
            raise KeyError("oops")

    def end_document(self, context):
        context.add("ended", "yes")


def test_an_error_names_the_handler_the_url_and_the_offset():
    with pytest.raises(HandlerError, match=r"Fragile .* offset 4 of /x: KeyError") as caught:
        Chain([Fragile]).run("<p>a<p>bad", url="/x")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.handler, copy.url, copy.offset) == ("Fragile", "/x", 4)
    assert isinstance(caught.value.__cause__, KeyError)


def test_a_logged_error_undoes_the_call_and_loses_nothing(caplog):
    chain = Chain([Fragile, Capture({"p": "p"})], on_error="log")
    for form in ("<p>a<p>bad<p>c", pieces("<p>a<p>bad<p>c")):
        result = chain.run(form)
        assert result.output == '<p seen="">a<p>bad<p>c'
        assert result.metadata == {"p": ["a", "bad", "c"]}
    assert "Fragile failed at offset 4" in caplog.text
    assert chain.run("<p>a").metadata["ended"] == ["yes"]


def test_another_documents_error_is_the_handlers_own():
    with pytest.raises(HandlerError, match="EncodingError"):
        Chain([handler((on_start("p"), lambda _: capture(b"<p>\xff", {"p": "p"})))]).run("<p>")


def test_holding_the_root_leaves_metadata_complete():
    holder = handler((on_element("*"), repr))
    assert Chain([Note("1"), holder, Note("2")]).run("<i id=a>").metadata["ends"][0] == "1 saw 2"


def test_a_comment_after_wanted_text_is_not_held():
    chain = Chain([handler((on_text("p"), do("replace", "b")))])
    html = f"<p>a<!--{'x' * 100}-->"
    assert chain.run(pieces(html), limits=Limits(max_held=20)).output == html.replace("a", "b")


def test_a_handler_beside_an_excerpt_does_not_change_it():
    reader = handler((on_comment, repr), base=Handler)
    parser = ExcerptParser(marker="more", handlers=[reader])
    assert parser.parse("<!doctype html><!--more--><p>a</p>").html == "<p>a</p>"


def test_static_methods_are_called():
    class Static(Handler):
        @staticmethod
        @on_start("p")
        def note(element, context):
            context.add("tag", element.tag)

    assert Chain([Static]).run("<p>").metadata == {"tag": ["p"]}


def test_undeclared_bad_bytes_matter_only_when_a_handler_reads_them():
    data = b"<p>\xe9</p><b>a</b>"
    assert Chain([handler((on_element("b"), do("unwrap")))]).run(data).output == b"<p>\xe9</p>a"
    with pytest.raises(EncodingError, match="offset 3"):
        capture(data, {"p": "p"})


@pytest.mark.parametrize(
    ("when", "html"), [(on_element("p"), "<p>{}"), (on_text("p"), "<p>{}"), (on_comment, "<!--{}")]
)
def test_max_held(when, html):
    for form in every_form(html.format("x" * 200)):
        with pytest.raises(LimitError, match="max_held"):
            Chain([handler((when, repr))]).run(form, limits=Limits(max_held=100))


def test_what_is_removed_at_its_start_is_not_held():
    chain = Chain([handler((on_start("p"), do("remove")))])
    assert chain.run(pieces(f"<p>{'x' * 200}</p>y"), limits=Limits(max_held=100)).output == "y"


def test_threads_get_instances_of_their_own_and_no_state_crosses():
    set_up = []

    class Numbered(Filter):
        def setup(self, config):
            self.thread = threading.get_ident()
            set_up.append(self.thread)

        @on_element("p")
        def copy(self, element, context):
            assert self.thread == threading.get_ident()
            element.append(context.url)

    chain = Chain([Numbered, Capture({"p": "p"})])
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda n: chain.run(pieces(f"<p>{n}-" * 20), str(n)).metadata, range(60))
        assert list(found) == [{"p": [f"{n}-{n}"] * 20} for n in range(60)]
    assert len(set_up) == len(set(set_up)) > 1


def test_parsers_interleave_in_one_thread():
    chain = Chain([Capture({"p": "p"}), TextStats])
    first, second = chain.parser(), chain.parser()
    for a, b in zip("<p>a b c</p>", "<p>d<p>e</p>", strict=True):
        first.feed(a)
        second.feed(b)
    results = [parser.parse("").metadata for parser in (first, second)]
    assert [(r["p"], r["text_stats.words"]) for r in results] == [
        (["a b c"], ["3"]),
        (["d", "e"], ["2"]),
    ]


def test_chains_and_results_pickle():
    chain = pickle.loads(pickle.dumps(Chain([Capture({"p": "p"}), RemoveFirst])))
    result = chain.run("<p>a<b>b")
    assert pickle.loads(pickle.dumps(result)) == result
    assert (result.output, result.metadata) == ("<p>a", {"p": ["ab"]})


def test_an_excerpt_and_metadata_come_from_one_pass():
    handlers = [Capture({"image": "img::attr(src)"}, first=True), TextStats]
    for form in every_form("<p>One two.</p><p>Three <img src=a><img src=b> four"):
        result = ExcerptParser(handlers=handlers).parse(form)
        assert (result.html, result.metadata["image"]) == ("<p>One two.</p>", ["a"])
        assert result.metadata["text_stats.words"] == ["4"]


def test_an_excerpt_reads_on_only_until_its_handlers_stop():
    parser = ExcerptParser(handlers=[Capture({"image": "img::attr(src)"}, first=True)])
    parser.feed("<p>a</p><p>b</p>")
    assert not parser.done
    parser.feed("<img src=c>")
    assert parser.result.metadata == {"image": ["c"]}


@pytest.mark.parametrize(
    "wrong",
    [
        lambda: Chain("a.B"),
        lambda: Chain([object]),
        lambda: Chain([], on_error="ignore"),
        lambda: Chain([]).parser(write="out.html"),
        lambda: ExcerptParser(handlers=[Filter]),
        lambda: capture("", ["a"]),
        lambda: on_start(len),
        lambda: on_comment(lambda *_: (yield)),
    ],
)
def test_wrong_arguments(wrong):
    with pytest.raises((TypeError, ValueError)):
        wrong()
