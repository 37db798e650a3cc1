"""Writes TeX as one line of plain text, such as `(a+b)/2`, that reads as no other number."""

from __future__ import annotations

import re

from .tex import ACCENTS, DEEPEST, SYMBOLS

_tokens = re.compile(r"(?s)\\[a-zA-Z]+\*?|\\.|\s+|.").findall
_is_one_term = re.compile(r"[-−]?(?:[\d.]+|[^\W\d_][\u0300-\u036f′]*|[^\w\s])|[^\W\d_]+").fullmatch
_is_enclosed = re.compile(r"\([^()]*\)").fullmatch
_TEXTS = frozenset("text textrm textit textbf texttt mbox operatorname".split())
_UNSEEN_ARGUMENT = frozenset("label color tag hspace phantom vphantom hphantom textcolor".split())
_UNSEEN = re.compile(
    r"math[a-z]+|boldsymbol|bm|[a-z]*style|[bB]igg?[lrm]?|(?:no)?limits|nonumber|rm|bf|it|cal|hline"
    r"|(?:under|over)brace|underline|boxed|!"
).fullmatch
_FENCES = {"pmatrix": "()", "bmatrix": "[]", "Bmatrix": "{}", "vmatrix": "||", "cases": "{}"}
_DOUBLE_STRUCK = dict(zip("CNPQRZ", "ℂℕℙℚℝℤ", strict=True))
# It stands for a space that is needed only between two letters or digits.
_SEAM = "\0"
_needed_seams = re.compile(f"(?<=[^\\W_]){_SEAM}+(?=[^\\W_]|√)").sub


def linear_text(tex: str) -> str:
    try:
        text = _Reader(tex).all()
    except RecursionError:
        return tex
    return " ".join(_without_seams(text).split()) or tex


def _without_seams(text: str) -> str:
    return _needed_seams(" ", text).replace(_SEAM, "")


def _term(text: str) -> str:
    text = _without_seams(text).strip()
    return text if not text or _is_one_term(text) or _is_enclosed(text) else f"({text})"


class _Reader:
    def __init__(self, tex: str) -> None:
        self._tokens: list[str] = _tokens(tex.replace(_SEAM, ""))[::-1]
        self._depth = 0
        self._keeps_spaces = False
        self._cell_edge = ""  # What an `&` stands for.

    def all(self) -> str:
        texts = []
        while self._tokens:
            texts.append(self._up_to("}"))
        return "".join(texts)

    def _up_to(self, closer: str) -> str:
        texts: list[str] = []
        while self._tokens and self._tokens[-1] != closer:
            if self._tokens[-1] == "\\over":
                self._tokens.pop()
                texts = [_term("".join(texts)), "/", _term(self._nested(closer))]
                return "".join(texts) + _SEAM
            texts.append(self._next())
        del self._tokens[-1:]
        return "".join(texts)

    def _nested(self, closer: str = "") -> str:
        """Read as far as `closer`, or else one argument."""
        self._depth += 1
        if self._depth > 2 * DEEPEST:
            raise RecursionError
        while not closer and self._tokens and self._tokens[-1].isspace():
            self._tokens.pop()
        text = self._up_to(closer) if closer else self._next() if self._tokens else ""
        self._depth -= 1
        return text

    def _next(self) -> str:
        token = self._tokens.pop()
        if token == "{":
            return self._nested("}")
        if token in "^_" and not self._keeps_spaces:
            script = _term(self._nested())
            if script in ("′", "°", "∘") or not script:
                return script.replace("∘", "°")
            return token + script + _SEAM
        if token[0] == "\\" and len(token) > 1:
            return self._command(token[1:].removesuffix("*") or "*")
        if token.isspace():
            return " " * self._keeps_spaces
        return {"&": self._cell_edge, "~": " ", "$": "", "}": ""}.get(token, token)

    def _command(self, name: str) -> str:
        if name in SYMBOLS:
            return SYMBOLS[name]
        if name in ("frac", "dfrac", "tfrac", "cfrac"):
            return f"{_SEAM}{_term(self._nested())}/{_term(self._nested())}{_SEAM}"
        if name.endswith("binom"):
            return f"{_SEAM}C({self._nested()},{self._nested()})"
        if name in ("overset", "underset", "stackrel"):
            script = _term(self._nested())
            return f"{self._nested()}{'_' if name == 'underset' else '^'}{script}{_SEAM}"
        if name == "sqrt":
            return self._root()
        if name == "begin":
            return self._environment()
        if name.removeprefix("wide") in ACCENTS:
            return self._nested() + ACCENTS[name.removeprefix("wide")]
        if name in _TEXTS:
            kept, self._keeps_spaces = self._keeps_spaces, True
            text, self._keeps_spaces = self._nested(), kept
            return f"{_SEAM}{text}{_SEAM}"
        return self._lesser_command(name)

    def _lesser_command(self, name: str) -> str:
        if name == "mathbb":
            letter = self._nested()
            return _DOUBLE_STRUCK.get(letter, letter)
        if name in ("left", "right", "middle"):
            return self._nested().strip(".")
        if name in _UNSEEN_ARGUMENT:
            self._nested()
            return ""
        if name == "\\":
            return "; "
        if name == "not":
            return self._nested() + "\u0338"
        if name in (",", ";", ":", " ", "quad", "qquad"):
            return " "
        if _UNSEEN(name):
            return ""
        return f"{_SEAM}{name}{_SEAM}" if name.isalpha() else name.replace("|", "‖")

    def _root(self) -> str:
        if self._tokens[-1:] != ["["]:
            return f"√{_term(self._nested())}{_SEAM}"
        self._tokens.pop()
        index = _term(self._nested("]"))
        return f"{_SEAM}{_term(self._nested())}^(1/{index})"

    def _environment(self) -> str:
        name = self._nested()
        if name in ("array", "alignat"):
            self._nested()
        outer, self._cell_edge = self._cell_edge, "" if name.startswith(("al", "spl")) else ", "
        text = self._nested("\\end").strip("; ").replace(",, ", ", ")
        self._cell_edge = outer
        self._nested()
        fences = _FENCES.get(name, "")
        return fences[:1] + text + fences[1:]
