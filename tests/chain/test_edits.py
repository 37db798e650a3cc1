"""What a filter can do to elements, text and comments, and what it is refused."""

from operator import methodcaller as do

import pytest

from streamtrunc import (
    Chain,
    Handler,
    HandlerError,
    on_comment,
    on_element,
    on_end,
    on_start,
    on_text,
)
from tests.support import handler, pieces, rewritten

EDITS = [
    ("<ol><li>x<li>y</ol>", "li", do("rename", "div"), "<ol><div>x</div><div>y</div></ol>"),
    ("<ul><li>x</ul>y", "ul", do("rename", "div"), "<div><li>x</li></div>y"),
    ("a<br>b", "br", do("rename", "span"), "a<span></span>b"),
    ("a<br>b", "br", do("rename", "hr"), "a<hr>b"),
    ("<p class=m>a<p>b</p>", ".m", do("remove"), "<p>b</p>"),
    ("<p>a<div class=m>x</div>b", ".m", do("remove"), "<p>a</p>b"),
    ("<p><<i></i>img src=x></p>", "i", do("remove"), "<p>&lt;img src=x></p>"),
    ("<p>&am<i>p;</i></p>", "i", do("unwrap"), "<p>&amp;amp;</p>"),
    ("<b><p>1</b>2</p>3", "p", do("remove"), "<b></b>3"),
    ("<div><div>a</div></div>b", "div", do("replace", "<x>"), "&lt;x&gt;b"),
    ("<<script>a</script>", "script", do("replace", "img>"), "&lt;img&gt;"),
    ("<div></div>", "div", do("append", "a&b"), "<div>a&amp;b</div>"),
    ("<p>a<p>b", "p", do("append", "<hr>", html=True), "<p>a<hr><p>b<hr>"),
    ("<p>a<p>b", "p", do("after", "!"), "<p>a</p>!<p>b</p>!"),
    ("<p>a<h1>b</h1>", "h1", do("before", "!"), "<p>a</p>!<h1>b</h1>"),
    ("<p>a<!-- b", "p", do("append", "!"), "<p>a<!-- b-->!"),
    ("<p>a<b c", "p", do("append", "!"), "<p>a!<b c"),
    ("<P ID=x>a<b>b</P>", "p", do("set_content", "c"), "<P ID=x>c</P>"),
    ("a</p>b", "p", do("prepend", "c"), "a<p>c</p>b"),
    ("a</p>b", "p", do("append", "c"), "a<p>c</p>b"),
    ("a</p>b", "p", do("set_content", "c"), "a<p>c</p>b"),
    ("<p>a</p>", "p", do("prepend", "<"), "<p>&lt;a</p>"),
    ("<svg><text x=1 /></svg>", "text", do("append", "a"), "<svg><text x=1 >a</text></svg>"),
    ("<title>a</title>", "title", do("append", "</title>"), "<title>a&lt;/title&gt;</title>"),
    ("<title></ti</title>", "title", do("append", "tle "), "<title>&lt;/title </title>"),
    ("<script>a</script>", "script", do("append", "<b&&c"), "<script>a<b&&c</script>"),
    ("<style></sty</style>", "style", do("append", "le>"), "<style><\\/style></style>"),
    ("<svg><style></style>", "style", do("append", "<b>"), "<svg><style>&lt;b&gt;</style>"),
    ("<p>a", "body", do("set_attribute", "id", "x"), '<body id="x"><p>a'),
    ("<a HREF=x b href=y>", "a", do("remove_attribute", "href"), "<a b>"),
    ("<a b=1>", "a", do("set_attribute", "b", '"><&'), '<a b="&quot;&gt;&lt;&amp;">'),
    (
        "<svg viewBox='0 0 1 1'\n a=&copy>",
        "svg",
        do("set_attribute", "id", "é"),
        "<svg viewBox='0 0 1 1'\n a=&copy id=\"é\">",
    ),
]


@pytest.mark.parametrize("when", [on_start, on_element])
@pytest.mark.parametrize(("html", "selector", "edit", "expected"), EDITS)
def test_edit(when, html, selector, edit, expected):
    assert rewritten(html, (when(selector), edit)) == expected


def test_repeated_edits_stand_in_the_order_that_the_dom_gives():
    def edit(element):
        for mark in "12":
            for method in (element.before, element.prepend, element.append, element.after):
                method(mark)

    assert rewritten("<p>x</p>", (on_start("p"), edit)) == "12<p>21x12</p>21"


def test_a_word_is_replaced_whatever_the_chunks():
    rule = (on_text("body"), lambda text: text.replace(text.text.replace("cat", "<dog>")))
    html = "<p>a c&#97;t</i> &amp; <b>cat</b><script>cat</script>"
    assert rewritten(html, rule) == "<p>a &lt;dog&gt; &amp; <b>&lt;dog&gt;</b><script>cat</script>"


def test_script_text_is_given_where_the_script_is_the_match():
    rule = (on_text("script"), lambda text: text.replace(text.text.upper()))
    assert rewritten("<script>a<b&amp;</script>", rule) == "<script>A<B&AMP;</script>"


def test_a_heading_gets_an_id_from_its_own_text():
    rule = (on_element("h2"), lambda h: h.set_attribute("id", h.text.lower().replace(" ", "-")))
    assert rewritten("<h2>Tea <i>time</i></h2>", rule) == '<h2 id="tea-time">Tea <i>time</i></h2>'


def test_appending_at_the_end_of_an_empty_element():
    assert rewritten("<div></div><p>", (on_end("div, p"), do("append", "x"))) == "<div>x</div><p>x"


def test_an_element_shows_its_own_edits():
    def edit(element):
        element.set_attribute("B", "é&")
        element.remove_attribute("a")
        element.rename("I")
        assert (element.tag, element.attrs) == ("i", {"b": "é&"})

    assert rewritten("<b a=1></b>", (on_start("b"), edit)) == '<I B="é&amp;"></I>'


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (do("remove"), "ab"),
        (do("replace", "new"), "a<!--new-->b"),
        (do("replace", ">--><b>--!>"), "a<!--&gt;--&gt;<b>--!&gt;-->b"),
        (do("replace", "<hr>", html=True), "a<hr>b"),
    ],
)
def test_comments(edit, expected):
    assert rewritten("a<!-- c -->b", (on_comment, edit)) == expected


@pytest.mark.parametrize(
    ("when", "edit", "cause"),
    [
        (on_start("script"), do("set_content", "</SCRIPT >"), "would move the end"),
        (on_start("script"), do("set_content", "<!--<script>"), "would move the end"),
        (on_start("script"), do("append", "<script>"), "would move the end"),
        (on_text("script"), do("replace", "</script>"), "would move the end"),
        (on_start("script"), do("unwrap"), "read differently"),
        (on_start("script"), do("rename", "div"), "read differently"),
        (on_start("p"), do("rename", "script"), "read differently"),
        (on_start("p"), do("rename", "svg"), "read differently"),
        (on_start("svg"), do("unwrap"), "read differently"),
        (on_start("desc"), do("unwrap"), "read differently"),
        (on_start("g"), do("rename", "div"), "read differently"),
        (on_start("script"), do("append", "</noscript>"), "would move the end"),
        (on_start("p"), do("rename", "br"), "cannot hold"),
        (on_start("p"), do("rename", "a b"), "not a valid tag name"),
        (on_start("p"), do("set_attribute", "a=b", ""), "not a valid attribute name"),
        (on_start("p"), do("set_attribute", "a", 1), "must be a str"),
        (on_start("br"), do("append", "a"), "has no content"),
        (on_start("p"), lambda element: element.text, "only in @on_element"),
        (on_end("p"), do("remove"), "too late"),
        (on_end("p"), do("set_attribute", "a", ""), "too late"),
    ],
)
def test_refused(when, edit, cause):
    with pytest.raises(HandlerError, match=cause):
        Chain([handler((when, edit))]).run("<p>a<br></p><script>b</script><svg><g><desc>")


def test_an_element_that_was_kept_for_later_is_not_editable():
    kept = []
    rules = (on_start("a"), kept.append), (on_start("b"), lambda _: kept[0].append("x"))
    with pytest.raises(HandlerError, match="too late"):
        Chain([handler(*rules)]).run("<a><b>")


def test_a_plain_handler_cannot_edit():
    with pytest.raises(HandlerError, match="derive from Filter"):
        Chain([handler((on_start("p"), do("remove")), base=Handler)]).run("<p>")


@pytest.mark.parametrize(
    ("encoding", "opening", "euro"),
    [
        ("koi8-r", "<meta charset=koi8-r>", "&#8364;"),
        ("shift_jis", "<meta charset=sjis>", "&#8364;"),
        ("iso2022_jp", "<meta charset=iso-2022-jp>", "&#8364;"),
        ("utf-16-be", "\ufeff", "€"),
        ("utf-8", "\ufeff", "€"),
    ],
)
def test_output_is_in_the_documents_encoding(encoding, opening, euro):
    chain = Chain([handler((on_element("p"), lambda p: p.after(p.text + "€")))])
    data = f"{opening}<p>Да</p>".encode(encoding)
    assert chain.run(pieces(data)).output.decode(encoding) == f"{opening}<p>Да</p>Да{euro}"


def test_a_script_refuses_what_its_encoding_lacks():
    chain = Chain([handler((on_start("script"), do("append", "山")))])
    with pytest.raises(HandlerError, match="lacks '山'"):
        chain.run(b"<script></script>", encoding="latin1")


def test_many_insertions_keep_their_order():
    def insert(element):
        for number in numbers:
            for edit in (element.before, element.prepend, element.append, element.after):
                edit(number)

    numbers = [f"{number} " for number in range(3000)]
    up, down = "".join(numbers), "".join(reversed(numbers))
    assert rewritten("<p>x</p>", (on_start("p"), insert)) == f"{up}<p>{down}x{up}</p>{down}"


@pytest.mark.parametrize(("edit", "step"), [("append", 1), ("prepend", -1)])
def test_an_end_tag_spelled_out_over_many_calls_is_refused(edit, step):
    def spell(element):
        for character in f"{'a' * 40}</noframes>{'b' * 40}"[::step]:
            getattr(element, edit)(character)

    with pytest.raises(HandlerError, match="would move the end"):
        rewritten("<noframes></noframes>", (on_start("noframes"), spell))


def test_content_appended_at_a_stray_end_tag_stays_in_its_paragraph():
    assert rewritten("a</p>b", (on_end("p"), do("append", "c"))) == "a<p>c</p>b"


def test_a_comment_keeps_its_end_tags_but_for_that_of_noscript():
    rule = (on_comment, lambda comment: comment.replace(comment.text + "</NOSCRIPT>"))
    assert rewritten("<!--<b></b>-->", rule) == "<!--<b></b>&lt;/NOSCRIPT>-->"


def test_a_script_that_spells_noscript_can_be_edited():
    html = "<script>write('<noscript>1</noscript>')</script>"
    rule = (on_text("script"), lambda text: text.replace(text.text.replace("1", "2")))
    assert rewritten(html, rule) == html.replace("1", "2")
