"""A formula's line has the value of its TeX, whichever program has typeset it."""

import json
import math
import random
import re

import pytest

from streamtrunc import paginate, plain_text, to_markdown
from tests import tools
from tests.support import every_form, seeds


def _operand(choose, depth):
    """Return some TeX that needs no brackets as a factor, and its value."""
    kind = choose.choice(["number", *["fraction", "power", "root", "brackets", "binomial"] * depth])
    if kind == "number":
        number = choose.choice([2, 3, 5, 12, 1.5])
        return str(number), float(number)
    (one, a), (other, b) = _sum(choose, depth - 1), _sum(choose, depth - 1)
    if kind == "fraction":
        return rf"\frac{{{one}}}{{{other}}}", a / b
    if kind == "root":
        return choose.choice([(rf"\sqrt{{{one}}}", a**0.5), (rf"\sqrt[3]{{{one}}}", a ** (1 / 3))])
    if kind == "power":
        base, value = _operand(choose, depth - 1)
        return f"{{{base}}}^{{{other}}}", value**b
    if kind == "binomial":
        return r"\binom{5}{2}", 10.0
    return choose.choice([f"({one})", rf"\left({one}\right)"]), a


def _product(choose, depth):
    tex, value = _operand(choose, depth)
    for _ in range(choose.randint(0, 2)):
        other, b = _operand(choose, depth)
        sign = choose.choice([r"\times ", r"\cdot ", r"\div ", "/", ""])
        # Digits would join, and a whole number before a fraction is a mixed number.
        is_ambiguous = other[0] not in "(\\" or "frac" in other[:5] or re.search("div|/", tex)
        sign = sign or r"\times " * bool(is_ambiguous)
        tex, value = tex + sign + other, value / b if sign in (r"\div ", "/") else value * b
    return tex, value


def _sum(choose, depth):
    tex, value = _product(choose, depth)
    if choose.random() < 0.3:
        other, b = _product(choose, depth)
        return (f"{tex}-{other}", value - b) if value > b + 0.1 else (f"{tex}+{other}", value + b)
    return tex, value


def _arithmetic():
    choose, found, count = random.Random(1), [], len(seeds(300))
    while len(found) < count:
        try:
            tex, value = _sum(choose, 1 + len(found) % 2)
        except (OverflowError, ZeroDivisionError):
            continue
        found += [(tex, value)] * (1e-6 < value < 1e9)
    return found


def value_of(line):
    """Read a line as a calculator would. Factors side by side are multiplied."""
    code = line.translate(str.maketrans({"×": "*", "⋅": "*", "÷": "/", "−": "-", "^": "**"}))
    code = re.sub(r"√([\d.]+)", r"√(\1)", code)
    code = re.sub(r"(?<=[\d)]) ?(?=[(√C])|(?<=\)) ?(?=\d)", "*", code).replace("√", "sqrt")
    code = re.sub(r"[\d.]+", lambda number: repr(float(number[0])), code)
    return eval(code, {"sqrt": math.sqrt, "C": lambda n, k: float(math.comb(int(n), int(k)))})


_TYPESET = """
import { readFileSync } from "fs";
const { default: typesetter } = await import("%s");
const texs = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(texs.map((tex) => typesetter.renderToString(tex))));
"""


def _typeset(program, texs):
    if program == "none":
        return [rf'<span class="math">\({tex}\)</span>' for tex in texs]
    if program.startswith("pandoc"):
        source = "\n\n".join(f"${tex}$" for tex in texs)
        html = tools.output_of(*program.split(), given=source)
        return re.findall(r"(?s)<p>(.*?)</p>", html)
    return json.loads(tools.node(_TYPESET % program, json.dumps(texs)))


@pytest.mark.parametrize(
    "program", ["none", "pandoc --mathml", "pandoc --mathjax", "katex", "temml"]
)
def test_the_line_has_the_value_of_the_tex(program):
    texs, values = zip(*_arithmetic(), strict=True)
    for tex, value, html in zip(texs, values, _typeset(program, texs), strict=True):
        line = plain_text(f"<p>{html}</p>")
        assert value_of(line) == pytest.approx(value), (tex, line)


@pytest.mark.parametrize(
    ("tex", "line"),
    [
        (r"\frac23^2", "(2/3)^2"),
        (r"\frac12x", "(1/2)x"),
        (r"\frac{1}{ab}+x^{ab}", "1/(ab)+x^(ab)"),
        (r"6\div2\frac12", "6÷(2 1/2)"),
        (r"2^34", "2^3 4"),
        (r"2\sqrt[3]{8}", "2(8^(1/3))"),
        (r"0.\overline{27}", "0.2̅7̅"),
        (r"7\bmod 3\equiv 1\pmod 2", "7 mod 3≡1 (mod 2)"),
        (r"\cancel{2}3", r"\cancel{2}3"),
        (r"1\kern 2pt 2\hspace{1em}3", "1 2 3"),
        (r"x_{max}=10^{-3}\tag{4}", "x_max=10^-3 (4)"),
        ("a % the first\n+ b", "a+b"),
        (r"50\% + 20%", "50%+20%"),
        (r"\frac{\text{km}}{\text{h}}", "km/h"),
    ],
)
def test_lines(tex, line):
    assert {plain_text(x) for x in every_form(rf"<span class=math>\({tex}\)</span>")} == {line}


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<div class=katex>Let <math><mi>x</mi></math> grow.</div>", "Let x grow."),
        ("<math><mi>x</mi></math><script type=math/tex>y</script>", "xy"),
        ("<math><mi>x</mi></math> <img class=math alt=x+y src=f.png>", "x x+y"),
        ("<table><tr><td data-formula='=A1*12'>24<td>b</table>", "24\tb"),
        ("<math>1+<mfrac><mn>1</mn><mn>2</mn></mfrac>+2</math>", "1+1/2+2"),
        ("<math><cn type=rational>1<sep/>2</cn></math>", "1/2"),
        ("<p><x:math><x:msup><x:mn>2</x:mn><x:mn>3</x:mn></x:msup></x:math>", "2^3"),
    ],
)
def test_a_formula_takes_nothing_else_with_it(html, text):
    assert {plain_text(source) for source in every_form(html)} == {text}


@pytest.mark.parametrize("form", ["text", "markdown"])
@pytest.mark.parametrize(
    "html",
    [
        "<math><mtext>one two three four</mtext></math>",
        "<math><mi>one</mi> <mi>two</mi> <mi>three</mi> <mi>four</mi></math>",
    ],
)
def test_a_formula_that_is_too_long_for_a_part_keeps_its_spaces(html, form):
    for source in every_form(html):
        parts = paginate(source, format=form, size=10)
        assert [part.content for part in parts] == ["one two", "three four"]


def test_a_formula_carries_nothing_across_a_marker():
    parts = paginate("<p>$$a^2 <!--more--> +b^2$$</p>", marker="more", format="markdown")
    assert ["b" in part.content for part in parts] == [False, True]


@pytest.mark.parametrize(
    "formula",
    ["<math><mn>12</mn><mo>+</mo><mn>34</mn></math>", r"<span class=math>\(12+34\)</span>"],
)
def test_a_stretch_never_starts_inside_a_formula(formula):
    html = f"<p>{formula} it is."
    results = {to_markdown(html, start=start) for start in range(3 + len(formula))}
    assert results == {"$12+34$ it is.", "it is."}
