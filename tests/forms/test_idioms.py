"""What the page shows, beyond the small cases."""

import pytest

from streamtrunc import blurb, outline, paginate, plain_text, preview, snippet, to_markdown
from tests.support import every_form

HALF = "<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>"


@pytest.mark.parametrize(
    ("mathml", "tex", "text"),
    [
        (
            "<mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><mn>2</mn></mfrac>",
            r"\frac{a+b}{2}",
            "(a+b)/2",
        ),
        ("<msup><mn>10</mn><mn>3</mn></msup>", "10^{3}", "10^3"),
        ("<msqrt><mi>x</mi></msqrt>", r"\sqrt{x}", "√x"),
    ],
)
def test_mathml_is_written_as_tex_or_as_a_line(mathml, tex, text):
    html = f"<p>So <math>{mathml}</math> it is."
    assert {to_markdown(source) for source in every_form(html)} == {f"So ${tex}$ it is."}
    assert {plain_text(source) for source in every_form(html)} == {f"So {text} it is."}


@pytest.mark.parametrize("tag", ["<mrow>", "<msqrt>", "<mfrac><mn>1</mn>"])
def test_deep_mathml_is_bounded_and_keeps_its_text(tag):
    html = f"<math>{tag * 3000}<mi>z</mi>"
    assert "z" in (markdown := to_markdown(html))
    assert len(markdown) < len(html)


def test_all_that_is_written_afresh_reads_the_idioms():
    line = f'Add {HALF} cup of <q>fine</q> salt to the pot of boiling water.<a href="#a">¶</a>'
    shown, html = "Add 1/2 cup of “fine” salt to the pot of boiling water.", f"<p>{line}</p>"
    assert blurb(html) == snippet(html, "absent") == preview(html).lead == shown
    assert outline(f"<h2>{line}</h2>")[0].text == preview(f"<h1>{line}</h1>").title == shown


def test_quotation_marks_stand_outside_the_marks_of_the_quoted_text():
    html = "<p><i><q><code>a</code> or <b>b</b></q></i>"
    assert {to_markdown(source) for source in every_form(html)} == {"*“`a` or **b**”*"}
    assert to_markdown("<q>a <b><i><q>b</q></i></b></q>") == "“a ***‘b’***”"


@pytest.mark.parametrize("form", ["markdown", "clean", "text"])
def test_quotation_marks_that_cannot_fit_are_left_out(form):
    assert [part.content for part in paginate("<q>" * 30 + "a", format=form, size=9)] == ["a"]


def test_decorations_do_not_count_towards_a_callers_unit():
    html = "<pre>" + '<span class="select-none">ada@ferry:~/timetable$ </span>ls\n' * 10
    for source in every_form(html):
        assert plain_text(source, size=30, unit=len) == "\n".join(["ls"] * 10)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (f"<p>Add 2{HALF} cups", "Add 2 1/2 cups"),
        ('<div class="math"><span class="eqno">(1)</span>\\[\\frac{x}{y}\\]</div>', "x/y (1)"),
        ("<p>Click <button>Copy</button> to keep it.", "Click Copy to keep it."),
        ("<p><code>ls</code> <button>Copy</button>", "ls"),
    ],
)
def test_what_stands_beside_an_idiom(html, text):
    assert {plain_text(source) for source in every_form(html)} == {text}


def test_a_cut_never_falls_inside_a_formula_that_could_fit():
    html = f"<p>{f'Add some more {HALF} ' * 9}"
    for size in range(16, 60):
        parts = [part.content for part in paginate(html, format="markdown", size=size)]
        assert sum(part.count(r"$\frac{1}{2}$") for part in parts) == 9


def test_most_real_widgets_come_out_right(corpus):
    counts = pytest.importorskip("benchmarks.idioms").score()
    assert counts["right code"] >= 0.9 * counts["code"] > 40
    assert counts["right formulas"] >= 0.9 * counts["formulas"] > 30


def test_a_player_inside_a_link_names_that_link():
    html = '<p>See <a href="https://a.test/"><video src="/v.mp4" title="Trip"></video>now</a>.'
    assert {to_markdown(each) for each in every_form(html)} == {"See [Trip now](https://a.test/)."}
    assert to_markdown(html.replace("now</a>.", "</a>")) == "See [Trip](https://a.test/)"
