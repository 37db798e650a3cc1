"""Writes presentation MathML as TeX. Each element is written as it closes, so there is no tree."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from unicodedata import combining, normalize
from unicodedata import name as unicode_name

from .._base.errors import LimitError, Stop
from .._base.patterns import lazy_pattern
from .._engine.events import EVERYTHING, Listener, Node
from .._engine.reader import Pass
from .._input.document import DECODED
from .._text.display import single_spaced
from .tex import DEEPEST, FUNCTIONS, LONGEST_TEX, NAMES, reads_as_tex

_SIGNS = {sign: "\\" + sign for sign in "{}#$%&_"} | {"\\": r"\backslash ", "^": r"\wedge "}
_SIGNS |= {
    "~": r"\sim ",
    "−": "-",
    "·": r"\cdot ",
    "′": "'",
    "″": "''",
    "\xa0": r"\ ",
    "µ": r"\mu ",
}
_SIGNS |= dict.fromkeys("\u2061\u2062\u2063\u2064\u200b", "") | {
    "〈": r"\langle ",
    "〉": r"\rangle ",
}
_SIGNS_IN_TEXT = {sign: "\\" + sign for sign in "{}#$%&_"} | {"\\": r"\textbackslash{}"}
_SIGNS_IN_TEXT |= {"^": r"\^{}", "~": r"\~{}", "\xa0": " "}
_FONTS = {"bold": "mathbf", "double-struck": "mathbb", "script": "mathcal", "fraktur": "mathfrak"}
_FONTS |= {"bold-italic": "boldsymbol", "sans-serif": "mathsf", "monospace": "mathtt"}
_OVER = {"^": "hat", "ˆ": "hat", "~": "tilde", "˜": "tilde", "¯": "bar", "ˉ": "bar", "˙": "dot"}
_OVER |= {"‾": "overline", "―": "overline", "¨": "ddot", "→": "vec", "\u20d7": "vec", "ˇ": "check"}
_OVER |= {"⏞": "overbrace", "\u0302": "hat", "\u0303": "tilde", "\u0304": "bar"}
_UNDER = {"_": "underline", "‾": "underline", "―": "underline", "¯": "underline", "⏟": "underbrace"}
_OPENING, _CLOSING = "([{⟨⌊⌈|‖∣∥", ")]}⟩⌋⌉|‖∣∥"
_MATRICES = {"()": "pmatrix", "[]": "bmatrix", "||": "vmatrix", "∣∣": "vmatrix", "{": "cases"}
_takes_limits = lazy_pattern(
    r"\\(?:sum|prod|coprod|i+nt|oint|big[a-z]+|lim[a-z]*|max|min|sup|inf|(?:ov|und)erbrace\{.*) ?"
).fullmatch
_is_one_token = lazy_pattern(r"[^\\ ]|\\[a-zA-Z]+ ?|[0-9.]+|\\[a-z]+\{[^{}]*\}").fullmatch
_prefixes = lazy_pattern(r"(</?)\w+:").sub
_ENCLOSURES = {"top": "overline", "bottom": "underline", "radical": "sqrt", "box": "boxed"}
_ENCLOSURES |= {"updiagonalstrike": "cancel", "downdiagonalstrike": "bcancel"}
# Content MathML names its operators. These are written between their operands.
_INFIXES = {"plus": "+", "minus": "-", "times": r"\times ", "divide": "/", "eq": "=", "lt": "<"}
_INFIXES |= {"gt": ">", "leq": r"\leq ", "geq": r"\geq ", "neq": r"\neq "}
_WRAPPERS = ("math", "mrow", "mstyle", "mpadded")
_MATRIX_START = r"\begin{matrix}"
_TIMES = "\u2062"  # It is invisible.
_spaces_after_commands = lazy_pattern(r"(\\[a-zA-Z]+) (?![^\W\d_])").sub


class _Written(NamedTuple):
    name: str
    tex: str
    text: str = ""  # That of a token, such as an operator.


def read_mathml(markup: str) -> tuple[str, str, str]:
    """Return the TeX that the first `math` element carries, TeX made from its MathML, and its text.

    Any may be empty. The second is, where the formula is too deep or too long.
    """
    writer = _Writer()
    with suppress(Stop, LimitError):
        reading = Pass(writer, DECODED)
        reading.feed(_prefixes(r"\1", markup))
        reading.close()
    return writer.source, _spaces_after_commands(r"\1", writer.made).strip(), "".join(writer.texts)


class _Writer(Listener):
    def __init__(self) -> None:
        self.interest = EVERYTHING
        self.source = self.made = ""
        self.texts: list[str] = []
        self._open: list[tuple[Node, list[_Written], list[str]]] = []
        self._is_too_large = False

    def open(self, node: Node) -> None:
        if node.name == "math" and not self._open:
            alternative = _attribute(node, "alttext")
            self.source = alternative if reads_as_tex(alternative) else ""
        if self._open and node.name == "sep":  # It parts the two numbers in one `cn`.
            is_ratio = _attribute(node.parent, "type") == "rational"
            self._open[-1][2].append("/" if is_ratio else ";")
        elif self._open and node.parent.name in _WRAPPERS:
            self._take_loose_text()
        if self._open or node.name == "math":
            self._open.append((node, [], []))
            self._is_too_large = self._is_too_large or len(self._open) > 2 * DEEPEST

    def text(self, raw: str, start: int, kind: int, parent: Node) -> None:
        if self._open:
            self.texts.append(DECODED.text(raw, kind))
            self._open[-1][2].append(self.texts[-1])

    def _take_loose_text(self) -> None:
        """Text that is in no token element keeps its place among the elements."""
        _, children, texts = self._open[-1]
        if text := single_spaced("".join(texts)):
            children.append(_Written("", _symbols(text) if reads_as_tex(text) else _as_text(text)))
        texts.clear()

    def close(self, node: Node, start: int, end: int) -> None:
        if not self._open:
            return
        if node.name in _WRAPPERS:
            self._take_loose_text()
        _, children, texts = self._open.pop()
        text = re.sub(r"[ \t\n\r\f]+", " ", "".join(texts))
        if node.name == "annotation" and "tex" in _attribute(node, "encoding").lower():
            self.source = "".join(texts).strip() or self.source
        tex = "" if self._is_too_large else _tex_of(node, children, text)
        self._is_too_large = self._is_too_large or len(tex) > LONGEST_TEX
        if not self._open:
            self.made = "" if self._is_too_large else tex
            raise Stop
        is_wrapper = len(children) == 1 and node.name in _WRAPPERS and tex == children[0].tex
        written = children[0] if is_wrapper else _Written(node.name, tex, text.strip())
        self._open[-1][1].append(written)


def _attribute(node: Node, name: str) -> str:
    return DECODED.attribute(node.attributes, name) or ""


def _tex_of(node: Node, children: list[_Written], text: str) -> str:
    if node.name in ("mi", "mn", "mo", "ci", "cn", "csymbol"):
        return _token(node, text.strip(" ")) + _joined(children)
    if node.name in ("mtext", "ms"):
        return _as_text(text) + _joined(children)
    if write := _LAYOUTS.get(node.name):
        return write(node, children)
    return _symbols(text.strip()) + _row(node, children)


def _as_text(text: str) -> str:
    escaped = "".join(_SIGNS_IN_TEXT.get(each, each) for each in text)
    return rf"\text{{{escaped}}}" if escaped.strip() else r"\ " * bool(text)


def _symbols(text: str) -> str:
    text = normalize("NFC", text)
    # A combining mark cannot follow a command, so its character stays as it is.
    return (
        text if any(map(combining, text[1:])) and text[0] in NAMES else "".join(map(_symbol, text))
    )


def _symbol(character: str) -> str:
    if character in _SIGNS or character.isascii():
        return _SIGNS.get(character, character)
    if character in NAMES:
        return f"\\{NAMES[character]} "
    plain, name = normalize("NFKC", character), unicode_name(character, "").lower()
    if (
        plain != character
        and len(plain) == 1
        and name.startswith(("mathematical", "double-", "scr"))
    ):
        font = next((font for kind, font in _FONTS.items() if kind in name), "")
        return f"\\{font}{{{_symbol(plain)}}}" if font else _symbol(plain)
    return r"\," if character.isspace() else character


def _token(node: Node, text: str) -> str:
    if text in FUNCTIONS:
        return f"\\{text} "
    tex, variant = _symbols(text), _attribute(node, "mathvariant")
    is_word = text.isalpha() and text.isascii() and (len(text) > 1 or variant == "normal")
    if variant in _FONTS or is_word:
        return f"\\{_FONTS.get(variant, 'mathrm')}{{{tex}}}"
    return tex


def _joined(children: list[_Written]) -> str:
    """Two numbers side by side must not read as one, nor a number and a factor as their sum."""
    texs: list[str] = []
    last, is_product = _Written("", ""), False
    for child in children:
        if not child.tex:
            is_product = is_product or child.text == _TIMES
            continue
        if last.tex[-1:].isdecimal() and (child.tex[0].isdecimal() or child.name == "mfrac"):
            # Older KaTeX gives the last digit of a base an element of its own.
            is_same_number = child.name in ("msup", "msub", "msubsup", "mfrac")
            texs.append(r"\cdot " if is_product else "" if is_same_number else r"\,")
        texs.append(child.tex)
        last, is_product = child, False
    return "".join(texs)


def _row(node: Node, children: list[_Written]) -> str:
    first = children[0].text if children and children[0].name == "mo" else ""
    last = children[-1].text if len(children) > 2 and children[-1].name == "mo" else ""
    if len(first) != 1 or first not in _OPENING or len(last) > 1 or last not in _CLOSING:
        return _joined(children)
    inner = children[1:-1] if len(children) > 2 and children[-1].name == "mo" else children[1:]
    if len(inner) == 1 and inner[0].name == "mtable" and first + last in _MATRICES:
        name = _MATRICES[first + last]
        rows = inner[0].tex.partition("}")[2].rpartition("\\end")[0]
        return f"\\begin{{{name}}}{rows}\\end{{{name}}}"
    stacked = inner[0].tex.split("\\\\ ") if len(inner) == 1 and inner[0].name == "mfrac" else []
    if first + last == "()" and len(stacked) == 2 and stacked[0].startswith(_MATRIX_START):
        above, below = stacked[0].removeprefix(_MATRIX_START), stacked[1].rpartition("\\end")[0]
        return f"\\binom{{{above}}}{{{below}}}"
    is_tall = any(each.name in ("mfrac", "mtable", "munderover") for each in inner)
    if not (is_tall and last):
        return _joined(children)
    return f"\\left{_fence(first)}{_joined(inner)}\\right{_fence(last)}"


def _fence(sign: str) -> str:
    return _symbol({"∣": "|", "∥": "‖"}.get(sign, sign))


def _arguments(children: list[_Written], count: int) -> list[str]:
    return [*(each.tex for each in children), *[""] * count][:count]


def _base(tex: str) -> str:
    return tex if _is_one_token(tex) or _takes_limits(tex) else f"{{{tex}}}"


def _scripts(signs: str) -> Callable[[Node, list[_Written]], str]:
    def write(node: Node, children: list[_Written]) -> str:
        base, *scripts = _arguments(children, 1 + len(signs))
        is_fenced = base.endswith((")", "]"))
        return (base if is_fenced else _base(base)) + "".join(map(_script, signs, scripts))

    return write


def _script(sign: str, tex: str) -> str:
    if sign == "^" and tex and not tex.strip("'"):
        return tex
    return f"{sign}{{{tex}}}"


def _limits(node: Node, children: list[_Written]) -> str:
    signs = {"munder": "_", "mover": "^"}.get(node.name, "_^")
    tex = _arguments(children, 1)[0]
    takes_limits = _takes_limits(tex)
    for sign, mark in zip(signs, children[1:], strict=False):
        if accent := (_OVER if sign == "^" else _UNDER).get(mark.text):
            tex = f"\\{accent}{{{tex}}}"
        elif takes_limits:
            tex += f"{sign}{{{mark.tex}}}"
        else:
            tex = f"\\{'overset' if sign == '^' else 'underset'}{{{mark.tex}}}{{{tex}}}"
    return tex


def _fraction(node: Node, children: list[_Written]) -> str:
    above, below = _arguments(children, 2)
    if re.fullmatch(r"0(?:\.0+)?[a-z]*", _attribute(node, "linethickness")):
        return f"\\begin{{matrix}}{above}\\\\ {below}\\end{{matrix}}"
    return f"\\frac{{{above}}}{{{below}}}"


def _fenced(node: Node, children: list[_Written]) -> str:
    values = {"open": "(", "close": ")", "separators": ","} | DECODED.attributes(node.attributes)
    separator = _symbols(values["separators"].strip()[:1])
    inner = _Written(children[0].name if children else "", separator.join(x.tex for x in children))
    opening, closing = (_Written("mo", _symbols(values[x]), values[x]) for x in ("open", "close"))
    return _row(node, [opening, inner, closing])


def _table(node: Node, children: list[_Written]) -> str:
    name = "aligned" if _attribute(node, "columnalign").startswith("right left") else "matrix"
    rows = "\\\\ ".join("{}" * each.tex.startswith("[") + each.tex for each in children)
    return f"\\begin{{{name}}}{rows}\\end{{{name}}}"


def _multiscripts(node: Node, children: list[_Written]) -> str:
    names = [each.name for each in children]
    middle = names.index("mprescripts") if "mprescripts" in names else len(names)

    def pairs(scripts: list[_Written]) -> str:
        texs = _arguments(scripts, len(scripts) + len(scripts) % 2)
        both = (f"_{{{low}}}^{{{high}}}" for low, high in zip(texs[::2], texs[1::2], strict=True))
        return "{}".join(both).replace("_{}", "").replace("^{}", "")

    before = pairs(children[middle + 1 :])
    base = _base(_arguments(children, 1)[0])
    return "{}" * bool(before) + before + base + pairs(children[1:middle])


def _enclosed(node: Node, children: list[_Written]) -> str:
    notation = "".join(re.findall("[a-z ]", _attribute(node, "notation"))) or "longdiv"
    command = _ENCLOSURES.get(notation) or f"enclose{{{notation}}}"
    return f"\\{command}{{{_row(node, children)}}}"


def _applied(node: Node, children: list[_Written]) -> str:
    """Write an `apply` of Content MathML, whose first child is the operator."""
    if not children:
        return ""
    operator, *operands = children
    texs = [f"({x.tex})" if x.name == "apply" or x.tex[:1] == "-" else x.tex for x in operands]
    if operator.name == "power" and len(texs) == 2:
        return f"{_base(texs[0])}^{{{operands[1].tex}}}"
    if sign := _INFIXES.get(operator.name):
        return sign * (len(texs) == 1) + sign.join(texs)
    return _called(operator.tex or _name_of(operator.name), operands)


def _called(function: str, operands: list[_Written]) -> str:
    return f"{function}({','.join(each.tex or _name_of(each.name) for each in operands)})"


def _name_of(element: str) -> str:
    return f"\\operatorname{{{''.join(filter(str.isalnum, element))}}}"


def _nothing(node: Node, children: list[_Written]) -> str:
    return ""


_LAYOUTS: dict[str, Callable[[Node, list[_Written]], str]] = {
    "mfrac": _fraction,
    "msqrt": lambda node, children: f"\\sqrt{{{_row(node, children)}}}",
    "mroot": lambda node, children: "\\sqrt[{{{1}}}]{{{0}}}".format(*_arguments(children, 2)),
    "msub": _scripts("_"),
    "msup": _scripts("^"),
    "msubsup": _scripts("_^"),
    **dict.fromkeys(("munder", "mover", "munderover"), _limits),
    "mmultiscripts": _multiscripts,
    "mfenced": _fenced,
    "menclose": _enclosed,
    "apply": _applied,
    **dict.fromkeys(
        "set list vector matrix matrixrow interval degree logbase lowlimit uplimit".split(),
        lambda node, children: _called(_name_of(node.name), children),
    ),
    "mtable": _table,
    "mtr": lambda node, children: " & ".join(each.tex for each in children),
    "mlabeledtr": lambda node, children: " & ".join(
        each.tex for each in children[1:] + children[:1]
    ),
    "mspace": lambda node, children: r"\," * (_attribute(node, "width")[:1] not in "-"),
    **dict.fromkeys(("semantics", "maction"), lambda node, children: _arguments(children, 1)[0]),
    **dict.fromkeys(("annotation", "annotation-xml", "mphantom", "script", "style"), _nothing),
}
