"""No idiom deletes text on one sign: its name, its place and its content must all agree."""

import re
from html import escape

import pytest

from streamtrunc import blurb, clean_html, plain_text, snippet, to_markdown
from tests.support import every_form, some

_PLACES = """<p>Call <span class="{0}">1250</span> or <span class="{0}">Python</span> now.</p>
<h2 class="{0}">Copy</h2><table><tr><td class="{0}">37</td><td>Boats</td></tr></table>
<p><img class="{0}" src="/boat.png" alt="Our new boat"></p>"""
_SHOWN = ("Call 1250 or Python now.", "Copy", "37", "Boats", "/boat.png")


def _class_names(corpus):
    pages = [page.html for page in corpus.labelled_pages()]
    pages += (page["html"].encode() for page in corpus.jsonl("idioms"))
    values = {value for page in pages for value in re.findall(rb' class="([^"]*)"', page)}
    return sorted({name for value in values for name in value.decode(errors="replace").split()})


def _loses_something(names, escape=escape):
    html = "".join(_PLACES.format(escape(name)) for name in names)
    written = " ".join(re.sub("</?(?:pre|code|p)>", " ", clean_html(html)).split())
    return any(written.count(each) < len(names) for each in _SHOWN)


def test_no_class_name_deletes_a_number_a_word_or_a_photo(corpus):
    every = _class_names(corpus)
    assert len(every) > 70_000
    # To save time an element gets several names. One such as `code-line` could shield the others.
    names = [name for name in every if "line" in name or len(name) > 60]
    others = sorted(set(every) - set(names))
    names += (" ".join(others[start::5000]) for start in range(5000))
    batches = (names[start : start + 200] for start in range(0, len(names), 200))
    suspects = (name for batch in some(batches) if _loses_something(batch) for name in batch)
    assert [name for name in suspects if _loses_something([name])] == []


def test_the_check_of_class_names_finds_a_loss():
    assert not _loses_something(["a", "b"])
    assert _loses_something(['a" hidden="'], escape=str)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        # Line numbers
        ("<pre><i class=ln>1</i>\n<i class=ln>2</i>7\n<i class=ln>3</i></pre>", "7"),
        ("<pre><i class=line-number>42</i>\n<i class=line-number>x</i></pre>", "42\nx"),
        ("<pre>a = <i class=ln>1</i> + b</pre>", "a = 1 + b"),
        ("<pre class=line-numbers><code>1\n2</code></pre><pre>a</pre>", "1\n2\n\na"),
        ("<div class=gutter>1<br>2</div><pre>a\nb</pre>", "a\nb"),
        ("<div class=gutter>1250</div><pre>a</pre>", "1250\n\na"),
        ("<table><tr><td class=gutter>12<td>Boats</table>", "12\tBoats"),
        ("<table><tr><td class=gutter>12<td class=code>a</table>", "a"),
        ("<table><tr><td>404<td><pre>Not found</pre></table>", "404\tNot found"),
        ("<pre><span class=select-none>$ </span>ls</pre>", "ls"),
        ("<pre><span class=select-none>- </span>ls</pre>", "- ls"),
        # Buttons and labels
        ("<div><button>Copy</button></div><pre>a</pre>", "a"),
        ("<div class=copy>Copy</div><pre>a</pre>", "a"),
        ("<div class=copy>Copy</div><p>It copies.</p>", "Copy\n\nIt copies."),
        ("<p><button>Copy</button> keeps it.</p>", "Copy keeps it."),
        ("<div>Then press <button>Copy</button></div>", "Then press Copy"),
        ("<table><tr><td><button>Copy</button><td>b</table>", "Copy\tb"),
        ("<pre>a = <button>42</button>\nb</pre>", "a = 42\nb"),
        ("<div><span class=lang>Go</span><button>Copy</button></div><pre>a</pre>", "a"),
        ("<div><span class=lang>Go</span></div>", "Go"),
        ("<h3><span class=lang>Go</span></h3><pre>a</pre>", "Go\n\na"),
        # Links
        ("<h2><a href=#a>#</a> Fares</h2>", "Fares"),
        ("<h2><a href=#a>§</a></h2><p>b", "§\n\nb"),
        ("<h2>The <a href=#a>#</a> sign</h2>", "The # sign"),
        ("<h2>Operator <a href=#a>+=</a></h2>", "Operator +="),
        ("<p>See <a href=#a>§</a> 3.</p>", "See § 3."),
        ("<p>Press <a href=#a>↑</a> twice.</p>", "Press ↑ twice."),
        ("<p>Click <a class=edit-link href=/e>Edit</a> first.</p>", "Click Edit first."),
        ("<h2>Fares <span class=mw-editsection>[<a href=/e>muokkaa</a>]</span></h2>", "Fares"),
        ("<p style='mso-list:l0 level1'>10&nbsp;boats</p>", "- 10\xa0boats"),
    ],
)
def test_what_goes_and_what_stays(html, text):
    assert {plain_text(source) for source in every_form(html)} == {text}


def test_a_doubt_is_settled_alike_in_every_output():
    html = "<div><span class=lang>Go</span></div><div>Then press <button>Copy</button></div>"
    for source in every_form(html):
        assert snippet(source, "absent") == "Go Then press Copy"
        assert to_markdown(source, words=9, marker="more") == "Go\n\nThen press Copy"
    assert blurb("<div>To keep it, press <button>Copy</button></div>").endswith("press Copy")


@pytest.mark.parametrize(
    "opening",
    [
        "Hello Kitty turns fifty.",
        "Hi all, the shop is shut.",
        "Written in Rust, it is fast.",
        "By March 2020, prices fell.",
        "Copyright law is changing.",
        "Video games had a good year: sales rose.",
        "We earn our living by fishing.",
        "First published in 1851, the book sold very few copies.",
        "Your browser knows where you are.",
        "The archive was bought by Shutterstock.",
    ],
)
def test_a_sentence_that_opens_like_a_lead_in_stays(opening):
    assert blurb(f"<p>{opening}</p><p>There is more to say.</p>").startswith(opening)


@pytest.mark.parametrize(
    "lead_in",
    ["Hi all!", "Hello, Rustaceans!", "Posted by Ada on 3 May.", "Update (3 May): it is fixed."],
)
def test_a_lead_in_that_says_no_more_goes(lead_in):
    assert blurb(f"<p>{lead_in}</p><p>The ferry sails at ten.</p>") == "The ferry sails at ten."


@pytest.mark.parametrize(("weight", "markdown"), [(600, "a **b**"), (500, "a b")])
def test_a_weight_of_600_is_bold(weight, markdown):
    assert to_markdown(f'a <span style="font-weight: {weight}">b</span>') == markdown
