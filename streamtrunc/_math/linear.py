"""Writes TeX as one line of plain text, such as `(a+b)/2`, that has the formula's value."""

from __future__ import annotations

import re

from .._base.patterns import lazy_pattern
from .._text.display import single_spaced
from .terms import Kind, Term, joined, one_operand, one_term, with_suffix
from .tex import ACCENTS, DEEPEST, FUNCTIONS, SYMBOLS

_tokens = lazy_pattern(r"(?s)\\[a-zA-Z]+\*?|\\.|\s+|.").findall
_TEXTS = frozenset("text textrm textit textbf textsf texttt mbox hbox operatorname".split())
_UNSEEN_ARGUMENT = frozenset("label color textcolor vphantom cline class htmlClass href".split())
_SPACING_ARGUMENT = frozenset("hspace mspace vspace phantom hphantom".split())
_SPACES = frozenset((",", ";", ":", ">", " ", "quad", "qquad", "enspace", "thinspace", "space"))
_is_unseen = lazy_pattern(
    r"math[a-z]+|boldsymbol|bm|[a-z]*style|[bB]igg?[lrm]?|(?:no)?limits|nonumber|notag|rm|bf|it|cal"
    r"|hline|underline|boxed|!"
).fullmatch
_match_length = lazy_pattern(r"\s*[-+]?[\d.]+\s*[a-z]{2}").match
_FENCES = {"pmatrix": "()", "bmatrix": "[]", "Bmatrix": "{}", "vmatrix": "||", "Vmatrix": "‖‖"}
_FENCES["cases"] = "{}"
_DOUBLE_STRUCK = dict(zip("CNPQRZ", "ℂℕℙℚℝℤ", strict=True))
_SUFFIXES = "!%°′″'"
_SEAM = Term("", Kind.SEAM)


def linear_text(tex: str) -> str:
    try:
        text = joined(_Reader(tex).all())
    except RecursionError:
        return tex
    return single_spaced(text) or tex


class _Reader:
    def __init__(self, tex: str) -> None:
        self._tokens: list[str] = _tokens(tex)[::-1]
        self._depth = 0
        self._is_aligned = False  # Here every other `&` only lines the rows up.
        self._column = 0

    def all(self) -> list[Term]:
        terms = []
        while self._tokens:
            terms += self._up_to("}")
        return terms

    def _up_to(self, closer: str) -> list[Term]:
        terms: list[Term] = []
        openers: list[int] = []  # The index of each bracket that is still open.
        while self._tokens and (token := self._tokens.pop()) != closer:
            if token in ("\\over", "\\choose"):
                write = _fraction if token == "\\over" else _binomial
                return [write(terms, self._nested(closer))]
            if token in ("^", "_") or token in _SUFFIXES:
                self._add_suffix(terms, token)
                continue
            for term in self._read(token):
                _append(terms, term, openers)
        return terms

    def _nested(self, closer: str = "") -> list[Term]:
        """Read as far as `closer`, or else one argument."""
        self._depth += 1
        if self._depth > 2 * DEEPEST:
            raise RecursionError
        if closer:
            terms = self._up_to(closer)
        else:
            terms = self._read(self._tokens.pop()) if self._next_token() else []
        self._depth -= 1
        return terms

    def _next_token(self) -> str:
        """Pass over white space, and return the token after it without taking that."""
        while self._tokens and self._tokens[-1].isspace():
            self._tokens.pop()
        return self._tokens[-1] if self._tokens else ""

    def _add_suffix(self, terms: list[Term], token: str) -> None:
        suffix = token
        if token in ("^", "_"):
            script = self._nested()
            suffix = joined(script).strip().replace("∘", "°")
            if suffix.strip("′°"):
                is_label = token == "_" and suffix.isalnum()
                suffix = token + (suffix if is_label else one_operand(script))
        if suffix:
            terms[-1:] = [with_suffix(terms[-1] if terms else _SEAM, suffix)]

    def _read(self, token: str) -> list[Term]:
        if token == "{":
            return [one_term(self._nested("}"))]
        if token[0] == "\\" and len(token) > 1:
            return self._command(token[1:].removesuffix("*") or "*")
        if token == "&":
            self._column += 1
            is_seam = (self._is_aligned and self._column % 2) or self._next_token() == "="
            return [_SEAM if is_seam else Term(", ", Kind.SIGN)]
        if token == "~":
            return [Term(" ", Kind.SEAM)]
        return [] if token.isspace() or token in "$}" else [Term.of(token)]

    def _command(self, name: str) -> list[Term]:
        if name in SYMBOLS:
            return [Term.of(SYMBOLS[name])]
        if name in ("frac", "dfrac", "tfrac", "cfrac"):
            return [_fraction(self._nested(), self._nested())]
        if name in ("binom", "dbinom", "tbinom"):
            return [_binomial(self._nested(), self._nested())]
        if name == "sqrt":
            return [self._root()]
        if name == "begin":
            return self._environment()
        if name.removeprefix("wide") in ACCENTS:
            return [_marked(self._nested(), ACCENTS[name.removeprefix("wide")])]
        if name in _TEXTS:
            return [Term(self._text(), Kind.WORD)]
        if name in ("left", "right", "middle"):
            return [each for each in self._nested() if each.text != "."]
        if name in ("pmod", "tag"):
            inside = f"mod {joined(self._nested())}" if name == "pmod" else self._text()
            return [Term(f" ({inside})", Kind.SIGN)]
        spacing = self._spacing(name)
        return [self._word(name)] if spacing is None else spacing

    def _spacing(self, name: str) -> list[Term] | None:
        """Return None unless the command only changes the layout, a font or a colour."""
        if name in ("\\", "cr"):
            self._column = 0
            if self._tokens[-1:] == ["["] and _match_length(self._ahead()[1:]):
                self._nested("]")
            return [Term("; ", Kind.SIGN)]
        if name in _UNSEEN_ARGUMENT or name in _SPACING_ARGUMENT:
            self._nested()
            return [_SEAM] * (name in _SPACING_ARGUMENT)
        if name in ("kern", "mkern", "hskip", "mskip") and (length := _match_length(self._ahead())):
            del self._tokens[-len(_tokens(length[0])) :]
            return [_SEAM]
        if name in _SPACES:
            return [Term(" ", Kind.SEAM)]
        return [] if _is_unseen(name) and name not in ("mathbb", "mathrm") else None

    def _ahead(self) -> str:
        return "".join(self._tokens[:-16:-1])

    def _word(self, name: str) -> Term:
        if name in ("mathbb", "mathrm", "not"):
            term = one_term(self._nested())
            if name == "not":
                return Term(term.text + "\u0338", term.kind)
            if name == "mathbb":
                return Term(_DOUBLE_STRUCK.get(term.text, term.text), term.kind)
            return Term(term.text, Kind.WORD) if term.text[1:].isalpha() else term
        if not name.isalpha():
            return Term.of(name.replace("|", "‖"))
        if name in ("bmod", "mod"):
            return Term(" mod ", Kind.DIVISION)
        if name in FUNCTIONS or self._next_token() not in ("{", "["):
            return Term(name, Kind.WORD)
        # What this does to its arguments cannot be said in a line, so it stays TeX.
        tex = "\\" + name
        while self._tokens and self._tokens[-1] in ("{", "["):
            tex += self._verbatim()
        return Term(tex, Kind.WORD)

    def _verbatim(self) -> str:
        """Take the next token or, if that opens a group, all of the group."""
        taken = [self._tokens.pop()]
        closer = {"{": "}", "[": "]"}.get(taken[0])
        depth = 1 if closer else 0
        while depth and self._tokens:
            taken.append(token := self._tokens.pop())
            depth += (token == taken[0]) - (token == closer)
        return "".join(taken)

    def _text(self) -> str:
        """Read an argument that is text, in which spaces count."""
        if not self._next_token():
            return ""
        text = self._verbatim()
        text = text[1:].removesuffix("}") if text[0] == "{" else text
        return re.sub(r"\\([a-zA-Z]+|.)|[{}$~]", _in_text, text)

    def _root(self) -> Term:
        if self._next_token() != "[":
            return Term("√" + one_operand(self._nested()), Kind.ROOT)
        self._tokens.pop()
        index = one_operand(self._nested("]"))
        return Term(with_suffix(one_term(self._nested()), f"^(1/{index})").text, Kind.ROOT)

    def _environment(self) -> list[Term]:
        name = self._text().removesuffix("*")
        if name in ("array", "subarray", "alignat", "alignedat"):
            while self._next_token() and self._verbatim()[0] == "[":
                pass
        outer = self._is_aligned, self._column
        self._is_aligned, self._column = name.startswith(("al", "spl", "eqn")), 0
        terms = self._nested("\\end")
        self._is_aligned, self._column = outer
        self._text()
        text, fences = joined(terms).strip("; ").replace(",, ", ", "), _FENCES.get(name)
        if fences:
            return [Term(fences[0] + text + fences[1], Kind.BRACKETED)]
        return [_SEAM, Term(text, Kind.SUM), _SEAM]


def _in_text(match: re.Match[str]) -> str:
    name = match[1]
    if name is None:
        return " " * (match[0] == "~")
    if name in _SPACES:
        return " "
    if name in _TEXTS or _is_unseen(name):
        return ""
    return SYMBOLS.get(name.removeprefix("text")) or (match[0] if name.isalpha() else name)


def _append(terms: list[Term], term: Term, openers: list[int]) -> None:
    """Digits in a row make one number, and all that lies between two brackets makes one term."""
    if terms and terms[-1].kind is term.kind is Kind.NUMBER:
        terms[-1] = Term(terms[-1].text + term.text, Kind.NUMBER)
    elif term.text in (")", "]", "}") and openers:
        first = openers.pop()
        terms[first:] = [Term(joined([*terms[first:], term]), Kind.BRACKETED)]
    else:
        openers += [len(terms)] * (term.text in ("(", "[", "{"))
        terms.append(term)


def _fraction(above: list[Term], below: list[Term]) -> Term:
    return Term(f"{one_operand(above)}/{one_operand(below)}", Kind.FRACTION)


def _binomial(above: list[Term], below: list[Term]) -> Term:
    return Term(f"C({joined(above)},{joined(below)})", Kind.WORD)


def _marked(terms: list[Term], mark: str) -> Term:
    """A mark covers one character, so each digit of a number gets its own."""
    term = one_term(terms)
    if term.kind is Kind.NUMBER:
        return Term("".join(digit + mark for digit in term.text), Kind.NUMBER)
    return Term(one_operand(terms) + mark, Kind.SYMBOL)
