"""The terms of a formula in a line, and the brackets and spaces that keep their values apart."""

from __future__ import annotations

import re
from enum import Enum, auto
from typing import NamedTuple

from .._base.patterns import lazy_pattern


class Kind(Enum):
    NUMBER = auto()
    SYMBOL = auto()  # One letter, with any marks or index.
    WORD = auto()  # A function's name, a unit, some text, or TeX that stays as it is.
    BRACKETED = auto()
    POWER = auto()  # Anything with an exponent, or with a sign such as `!` after it.
    ROOT = auto()
    FRACTION = auto()
    SUM = auto()  # Several terms that are grouped without brackets.
    DIVISION = auto()  # The sign, and not its operands.
    SIGN = auto()  # Any other operator, or punctuation.
    SEAM = auto()  # It shows at most a space, but the terms on its two sides stay apart.


class Term(NamedTuple):
    text: str
    kind: Kind
    parts: tuple[Term, ...] = ()  # Those of a `SUM`, which the terms around it may have to see.

    @staticmethod
    def of(character: str) -> Term:
        if character.isdecimal() or character == ".":
            return Term(character, Kind.NUMBER)
        if character in "/÷∕⁄":
            return Term(character, Kind.DIVISION)
        is_symbol = character.isalnum() or character in "∞∂∇∅"
        return Term(character, Kind.SYMBOL if is_symbol else Kind.SIGN)


_SIMPLE = (Kind.NUMBER, Kind.SYMBOL, Kind.WORD, Kind.BRACKETED, Kind.SIGN)
_NO_OPERANDS = (Kind.DIVISION, Kind.SIGN)
_SET_APART = (Kind.WORD, Kind.POWER, Kind.ROOT, Kind.FRACTION, Kind.SEAM)
_FACTOR_SIGNS = tuple("×⋅·*∗")
_starts_operand = lazy_pattern(r"[^\W_]|[√\\]|\.\d").match
_match_vulgar_fraction = lazy_pattern(r"([0-9]{1,9})/([0-9]{1,9})").fullmatch


def one_term(terms: list[Term]) -> Term:
    shown = [each for each in terms if each.kind is not Kind.SEAM]
    if len(shown) == 1:
        return shown[0]
    return Term(joined(terms), Kind.SUM if shown else Kind.SEAM, _flat(terms))


def one_operand(terms: list[Term]) -> str:
    """Return the text, in brackets unless it is one simple term with at most a minus before it."""
    term = one_term(terms)
    is_negative = len(term.parts) == 2 and term.parts[0].text in "-−"
    last, text = term.parts[1] if is_negative else term, term.text.strip()
    is_phrase = last.kind is Kind.WORD and not text.isalnum() and text[-1:] != ")"
    return text if not text or (last.kind in _SIMPLE and not is_phrase) else f"({text})"


def with_suffix(base: Term, suffix: str) -> Term:
    """Add an exponent, an index, or a sign such as `!` or a prime."""
    is_raised_twice = base.kind is Kind.POWER and suffix[0] == "^" and "^" in base.text
    if is_raised_twice or base.kind in (Kind.ROOT, Kind.FRACTION, Kind.SUM):
        base = Term(f"({base.text.strip()})", Kind.BRACKETED)
    is_mark = suffix[0] in "'′″" and base.kind is Kind.SYMBOL
    return Term(base.text + suffix, Kind.SYMBOL if is_mark else Kind.POWER)


def joined(terms: list[Term]) -> str:
    texts: list[str] = []
    flat = _with_mixed_numbers(_flat(terms))
    shown = [None, *(each for each in flat if each.kind is not Kind.SEAM), None]
    count, last_kind = 0, Kind.SEAM
    for term in flat:
        text = term.text
        if term.kind is not Kind.SEAM:
            count += 1
            if _needs_brackets(shown[count - 1], term, shown[count + 1]):
                text = f"({text})"
        is_apart = last_kind in _SET_APART or term.kind in (Kind.WORD, Kind.FRACTION)
        if is_apart and texts and texts[-1][-1].isalnum() and _starts_operand(text):
            texts.append(" ")
        texts += filter(None, [text])
        last_kind = term.kind
    return "".join(texts)


def _flat(terms: list[Term]) -> tuple[Term, ...]:
    """A group shows no brackets of its own, so its parts stand among the terms around it."""
    return tuple(part for term in terms for part in term.parts or (term,))


def _with_mixed_numbers(terms: tuple[Term, ...]) -> list[Term]:
    """A whole number and a proper fraction after it are their sum, as in `2 1/2`."""
    found: list[Term] = []
    for term in terms:
        vulgar = term.kind is Kind.FRACTION and _match_vulgar_fraction(term.text)
        is_proper = vulgar and int(vulgar[1]) < int(vulgar[2])
        if is_proper and found and found[-1].text.isdecimal():
            found[-1] = Term(f"{found[-1].text} {term.text}", Kind.FRACTION)
        else:
            found.append(term)
    return found


def _needs_brackets(before: Term | None, term: Term, after: Term | None) -> bool:
    """Return whether a neighbour would take a part of the term for its own operand."""
    if term.kind is Kind.ROOT and term.text[0] != "√":  # It starts with its radicand.
        return before is not None and before.kind not in _NO_OPERANDS
    if term.kind is not Kind.FRACTION:
        return False
    is_mixed = re.match(r"[0-9]+ [0-9]", term.text) is not None
    for each in filter(None, (before, after)):
        is_prose = each.kind is Kind.WORD and each.text != each.text.strip()
        is_factor = each.kind not in _NO_OPERANDS and not is_prose and each.text != "."
        if is_factor or each.kind is Kind.DIVISION or (is_mixed and each.text in _FACTOR_SIGNS):
            return True
    return False
