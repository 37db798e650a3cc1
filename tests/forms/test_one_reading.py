"""Every output reads a page alike."""

import random
import re
from pathlib import Path

import pytest

from streamtrunc import (
    Chain,
    blurb,
    clean_html,
    messages,
    outline,
    plain_text,
    preview,
    snippet,
    to_markdown,
)
from streamtrunc.handlers import Outline
from tests import tools
from tests.support import every_form, random_pieces

# Each has markup around two numbers, and the numbers that a reader sees.
_SHOWN = {
    "{0}<sup>{1}</sup>": "{0}^{1}",
    "{0}<sub>{1}</sub>": "{0}_{1}",
    "<b>{0}</b>{1}": "{0}{1}",
    '{0}<sup id="r"><a href="#n">{1}</a></sup>': "{0}",
    '{0}<a href="#n" class="footnote-ref"><sup>{1}</sup></a>': "{0}",
    '{0}<a href="notes.xhtml#n" epub:type="noteref">{1}</a>': "{0}",
    '{0}<span class="sidenote">See page {1}.</span>': "{0}",
    '<span role="doc-pagebreak">{0}</span>{1}': "{1}",
    '<span style="display:inline-flex"><i>{0}</i><i>{1}</i></span>': "{0} {1}",
    r"\({0}^{{{1}}}\)": "{0}^{1}",
    "<math><mfrac><mn>{0}</mn><mn>{1}</mn></mfrac></math>": "{0}/{1}",
    '{0}<span style="display:none">{1}</span>': "{0}",
}


def _numbers(text):
    return re.findall(r"\d[\d^_/]*", re.sub(r"\[\d+\]|\(See page \d+\.\)", "", text))


@pytest.mark.parametrize("seed", range(60))
def test_every_output_has_the_same_numbers(seed):
    choose = random.Random(seed)
    pairs = [(kind, choose.sample(range(2, 999), 2)) for kind in choose.sample(sorted(_SHOWN), 3)]
    words = " boats and then ".join(kind.format(*pair) for kind, pair in pairs)
    line = f"The harbour office has counted {words} boats on the quay in the last few years."
    page = f"<title>Quay</title><p>{line}</p>"
    results = {
        "text": plain_text(random_pieces(page, seed)),
        "message": re.sub("</?[bi]>", "", next(messages(random_pieces(page, seed), "telegram"))),
        "snippet": snippet(random_pieces(page, seed), "harbour", words=99),
        "blurb": blurb(random_pieces(page, seed), size=999),
        "heading": outline(random_pieces(f"<h2>{line}</h2>", seed))[0].text,
        "lead": preview(random_pieces(page, seed)).description,
    }
    expected = " ".join(_SHOWN[kind].format(*pair) for kind, pair in pairs).split()
    assert {name: _numbers(x) for name, x in results.items()} == dict.fromkeys(results, expected)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (r"<p>Group with \(.*\) or \(a\|b\) in sed.", r"Group with \(.*\) or \(a\|b\) in sed."),
        (r"<p>Type <code>\(x^2\)</code> there.", r"Type \(x^2\) there."),
        ("<p>From $5 to $10, or $HOME and $PATH.", "From $5 to $10, or $HOME and $PATH."),
        ('<p>See<sup><a href="#n">the note</a></sup>.', "Seethe note."),
        ('<p>It is 10<sup><a href="/three">3</a></sup>.', "It is 10^3."),
        ('<p><span role="doc-pagebreak">Chapter two</span>', "Chapter two"),
        ('<p>A<div style="max-height:0;overflow:hidden">An answer</div>', "A\n\nAn answer"),
        ('<div class="line-block"><div class="line">A <b>rose</b></div></div>', "A rose"),
        ('<div class="code"><p>Use <code>a</code>.</p><p><code>b</code></p></div>', "Use a.\n\nb"),
    ],
)
def test_what_only_looks_like_an_idiom_is_left_alone(html, text):
    for source in every_form(html):
        assert plain_text(source) == text
    assert "<pre>" not in clean_html(html)


def test_a_long_block_has_its_formulas_in_any_chunking():
    html = "<div>" + r"Take \(x^2\) and wait a little while.<br>" * 2000
    markdown = to_markdown(html)
    assert markdown.count("$x^2$") == 2000
    assert to_markdown(random_pieces(html, 1, 3000)) == markdown


def test_top_is_the_whole_page_only_where_it_is_no_id():
    for source in every_form("<p>One<h2 id=top>Top</h2><p>Two"):
        assert plain_text(source, section="top") == "Top\n\nTwo"


def test_the_handler_lists_just_the_headings_of_an_outline():
    html = '<h1 hidden>A</h1><div><h2>B</h2><a id="b" href="#b"></a></div><h3></h3><h3>C</h3>'
    for source in every_form(html):
        found = Chain([Outline]).run(source).metadata
        assert (found["outline.text"], found["outline.id"]) == (["B", "C"], ["b", ""])


_PAPER = r"""# Tides in 2025[^1]

If $x^2$ is known, add $a + b$ and take $-3$, for $5 or $6 in 1990.[^2]

$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$

[^1]: One.
[^2]: Two.
"""


def _check_paper(html):
    assert r"If $x^2$ is known, add $a + b$ and take $-3$, for \$5 or \$6" in to_markdown(html)
    assert r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$" in to_markdown(html)
    assert "add a+b and take -3, for $5 or $6 in 1990.[2]\n\na=b; c=d" in plain_text(html)
    assert outline(html)[0].text == "Tides in 2025"


@pytest.mark.parametrize("way", ["mathjax", "katex", "mathml", "webtex", "gladtex"])
def test_each_way_in_which_pandoc_writes_formulas(way):
    _check_paper(tools.output_of("pandoc", f"--{way}", given=_PAPER))


def test_pandocs_epub(tmp_path):
    import zipfile

    book = tmp_path / "book.epub"
    tools.output_of("pandoc", "--mathml", "--metadata=title:T", f"--output={book}", given=_PAPER)
    with zipfile.ZipFile(book) as archive:
        _check_paper(archive.read("EPUB/text/ch001.xhtml"))


def test_doxygens_code(tmp_path):
    code = "int wait(int late) {\n    if (late)\n\n        return wait(0);\n}"
    (tmp_path / "a.c").write_text(f"/** @file */\n{code}\n")
    settings = f"INPUT={tmp_path}\nOUTPUT_DIRECTORY={tmp_path}\nSOURCE_BROWSER=YES\nHAVE_DOT=NO\n"
    tools.output_of("doxygen", "-", given=settings + "GENERATE_LATEX=NO\n")
    page = Path(tmp_path, "html", "a_8c_source.html").read_bytes()
    assert f"{code}\n```" in to_markdown(page)
    assert code in re.sub(r"(?m)^[ \xa0]+$", "", plain_text(page))


def test_rustdocs_methods(tmp_path):
    source = "pub struct Ferry;\nimpl Ferry {\n    /// Lets one on.\n    pub fn board(&self) {}\n}"
    (tmp_path / "quay.rs").write_text(source)
    tools.output_of("rustdoc", str(tmp_path / "quay.rs"), "-o", str(tmp_path), given="")
    page = Path(tmp_path, "quay", "struct.Ferry.html").read_bytes()
    assert "method.board" in [each.id for each in outline(page)]
    assert plain_text(page, section="method.board").endswith("board(&self)\n\nLets one on.")
    assert f"```rust\n{source}\n```" in to_markdown(tmp_path / "src" / "quay" / "quay.rs.html")


@pytest.mark.parametrize("place", [{}, {"section": "a"}, {"start": 1}])
def test_the_items_of_a_flex_box_are_separate_words(place):
    html = '<br><div id=a style="display:flex"><span>Adults</span><b>12</b>50</div>'
    for source in every_form(html):
        assert plain_text(source, **place) == "Adults 12 50"


def test_a_dollar_sign_may_come_long_after_the_start_of_its_block():
    html = f'<div><span title="{"a" * 9000}"></span>$$a^2$$</div>'
    assert to_markdown(random_pieces(html, 1, 300)) == "$$a^2$$"
