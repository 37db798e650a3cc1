"""Tokens, against the html5lib tests, and what we rely on in the standard library's loop."""

import inspect
from html.parser import HTMLParser

import pytest

from streamtrunc import LimitError, Limits, Parser
from streamtrunc._engine.scanner import Tokens, scan_into
from streamtrunc._input.document import Document
from streamtrunc._syntax.grammar import DATA, RAWTEXT, is_self_closing
from tests.html5lib_data import tokenizer_tests
from tests.support import events, outline, pieces


class Html5libTokens(Tokens):
    def __init__(self, chunks):
        self.found = []
        self.document = Document(Limits())
        scan = scan_into(self, self.document)
        for chunk in chunks:
            scan(chunk, False)
        scan("", True)

    def start_tag(self, name, attributes, start, end):
        slash = [True] if is_self_closing(attributes) else []
        self.found.append(["StartTag", name, self.document.attributes(attributes), *slash])
        return DATA

    def end_tag(self, name, start, end):
        self.found.append(["EndTag", name])

    def text(self, raw, start, kind):
        before = self.found.pop()[1] if self.found and self.found[-1][0] == "Character" else ""
        self.found.append(["Character", before + self.document.text(raw, kind)])

    def wants_comment(self, end):
        return True

    def comment(self, raw, start, end):
        self.found.append(["Comment", self.document.text(raw, RAWTEXT)])


def test_every_html5lib_data_state_test(corpus):
    tests = list(tokenizer_tests(corpus))
    assert len(tests) > 6000
    for html, tokens in tests:
        expected = [token for token in tokens if token[0] != "DOCTYPE"]
        assert Html5libTokens([html]).found == expected, html
        assert Html5libTokens(html).found == expected, html


HOOKS = "parse_starttag parse_endtag parse_comment parse_pi parse_html_declaration updatepos"


def test_the_private_names_of_html_parser_are_as_we_expect():
    source = inspect.getsource(HTMLParser.goahead)
    for name in (*HOOKS.split(), "interesting", "rawdata"):
        assert f"self.{name}" in source, f"goahead no longer uses {name}: see scanner.py"


def test_the_stock_loop_dispatches_every_kind_of_token():
    called = set()

    def spy(name):
        def hook(self, *arguments):
            called.add((name, inspect.stack(0)[1].function))
            return getattr(Parser, name)(self, *arguments)

        return hook

    # The comment comes before any tag, since the tag loop passes over comments that nobody wants.
    type("Spy", (Parser,), {name: spy(name) for name in HOOKS.split()})().parse(
        "<!doctype html><!--b--><p>a<?c></p>"
    )
    assert called == {(name, "goahead") for name in HOOKS.split()}


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<body><![foo]>", "<!--[foo]-->"),
        ("&#" + "9" * 5000 + ";", "\ufffd"),
        ("&#" + "0" * 5000 + "65;", "A"),
        ("<textarea><b>&amp;</textarea>", "<textarea><b>&</textarea>"),
        ("a<script><!--<script></script>x</script>b", "a<script><!--<script></script>x</script>b"),
        ("a<script><!--><script></script>b", "a<script><!--><script></script>b"),
        ("a<style>&amp;</styles></STYLE >b", "a<style>&amp;</styles></style>b"),
        ("<svg><![CDATA[<a>]]]></svg>", "<svg><a>]</svg>"),
        ("a\r\nb\rc", "a\nb\nc"),
        ("a < b <", "a < b <"),
        ("a<b c='", "a"),
        ("a<!-- b --", "a<!-- b -->"),
    ],
)
def test_where_the_stock_parser_goes_wrong(html, expected):
    assert outline(html) == outline(pieces(html)) == expected


def test_an_event_comes_in_the_feed_that_completes_its_token():
    ended = []
    parser = Parser()
    parser.handle_endtag = ended.append
    for chunk in ("<p>a", "</p", ">"):
        assert "p" not in ended
        parser.feed(chunk)
    assert ended[-1] == "p"


def test_a_long_tag_is_reported_before_twice_its_length():
    tag = f'<p title="{"x" * 50_000}">'
    parser = Parser()
    parser.handle_starttag = lambda name, attrs: name == "p" and parser.stop()
    chunks = iter(pieces(tag + "y" * 100_000, 10))
    parser.parse(chunks)
    assert parser.done
    assert 10 * len(list(chunks)) > 100_000 - len(tag)


@pytest.mark.parametrize("size", [1, 7, 100_000])
@pytest.mark.parametrize("tag", ["<p title='{}'>", "<p title='{}", "</p {}>", "<!doctype {}>"])
def test_max_tag(tag, size):
    with pytest.raises(LimitError, match="max_tag=9000 at offset 3"):
        events(pieces("abc" + tag.format("x" * 9000), size), limits=Limits(max_tag=9000))


def test_max_tag_does_not_bound_text_scripts_or_comments():
    filler = "x" * 20_000
    parser = Parser(limits=Limits(max_tag=20, max_held=20))
    parser.parse(pieces(f"{filler}<script>{filler}</script><!--{filler}--><?{filler}>", 500))
    assert parser.done


def test_a_comment_that_is_asked_for_counts_as_held():
    with pytest.raises(LimitError, match="max_held=20 at offset 21"):
        events(f"a<!--{'x' * 30}-->", limits=Limits(max_held=20))
