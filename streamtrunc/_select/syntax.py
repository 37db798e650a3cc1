"""Parses CSS selectors into lists of compounds."""

from __future__ import annotations

import re

from .._base.errors import SelectorError
from .._syntax.grammar import WHITESPACE, ascii_lower

_MAX_NESTING = 32
_NAME_CHARACTERS = frozenset("-_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
_NEED_LATER_INPUT = frozenset(
    "last-child last-of-type only-child only-of-type nth-last-child nth-last-of-type has empty "
    "blank contains".split()
)
_NTH = r"\s*(?:(odd)|(even)|([-+]?)(\d{0,9})n(?:\s*([-+])\s*(\d{1,9}))?|([-+]?\d{1,9}))\s*\)"


class Compound:
    """What one element must be, and how it relates to the compound on its left."""

    def __init__(self, combinator: str) -> None:
        self.combinator = combinator  # "" for the leftmost; else " ", ">", "+" or "~".
        self.tag: str | None = None
        # Name, operator ("" for presence), value and flag.
        self.attributes: list[tuple[str, str, str, str]] = []
        # Whether only siblings of its type count, and the a and b of an+b.
        self.positions: list[tuple[bool, int, int]] = []
        # Whether it is `:not`, and the selector list.
        self.nested: list[tuple[bool, list[list[Compound]]]] = []
        self.root = False


def parse_selectors(text: str) -> list[list[Compound]]:
    if not isinstance(text, str):
        raise TypeError(f"a selector must be a str, not {text!r}")
    reader = _Reader(text)
    selectors = reader.selector_list(0)
    if reader.next:
        raise reader.error(f"unexpected {reader.next!r}")
    return selectors


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0

    @property
    def next(self) -> str:
        return self._text[self._at : self._at + 1]

    def error(self, problem: str) -> SelectorError:
        return SelectorError(f"bad selector {self._text!r}: {problem}, at position {self._at}")

    def _expected(self, what: str) -> SelectorError:
        return self.error(f"expected {what}, found {repr(self.next) if self.next else 'the end'}")

    def _take(self, *choices: str) -> str:
        for choice in choices:
            if self._text.startswith(choice, self._at):
                self._at += len(choice)
                return choice
        return ""

    def _require(self, sign: str) -> None:
        if not self._take(sign):
            raise self._expected(repr(sign))

    def _space(self) -> bool:
        start = self._at
        while self.next and self.next in WHITESPACE:
            self._at += 1
        return self._at > start

    def selector_list(self, nesting: int) -> list[list[Compound]]:
        if nesting > _MAX_NESTING:
            raise self.error(f"it nests more than {_MAX_NESTING} deep")
        selectors = [self._complex(nesting)]
        while self._take(","):
            selectors.append(self._complex(nesting))
        return selectors

    def _complex(self, nesting: int) -> list[Compound]:
        self._space()
        compounds = [self._compound("", nesting)]
        while True:
            spaced = self._space()
            combinator = self._take(">", "+", "~")
            if not combinator and (not spaced or self.next in ("", ",", ")")):
                return compounds
            self._space()
            compounds.append(self._compound(combinator or " ", nesting))

    def _compound(self, combinator: str, nesting: int) -> Compound:
        compound = Compound(combinator)
        if not self._take("*") and self.next not in ("#", ".", "[", ":"):
            compound.tag = ascii_lower(self._name("a selector"))
        while sign := self._take("#", ".", "[", ":"):
            if sign == "#":
                compound.attributes.append(("id", "=", self._name("an id"), ""))
            elif sign == ".":
                compound.attributes.append(("class", "~=", self._name("a class name"), ""))
            elif sign == "[":
                compound.attributes.append(self._attribute())
            else:
                self._pseudo_class(compound, nesting)
        return compound

    def _attribute(self) -> tuple[str, str, str, str]:
        self._space()
        name = ascii_lower(self._name("an attribute name"))
        self._space()
        value = flag = ""
        if operator := self._take("=", "~=", "|=", "^=", "$=", "*="):
            self._space()
            quote = self._take('"', "'")
            value = self._string(quote) if quote else self._unquoted()
            self._space()
            flag = self._take("i", "I", "s", "S").lower()
            self._space()
        self._require("]")
        return name, operator, value, flag

    def _pseudo_class(self, compound: Compound, nesting: int) -> None:
        if self.next == ":":
            raise self.error("a pseudo-element matches no element")
        name = ascii_lower(self._name("a pseudo-class"))
        if name == "root":
            compound.root = True
        elif name in ("first-child", "first-of-type"):
            compound.positions.append((name == "first-of-type", 0, 1))
        elif name in ("nth-child", "nth-of-type"):
            self._require("(")
            compound.positions.append((name == "nth-of-type", *self._nth()))
        elif name in ("not", "is", "where"):
            self._require("(")
            compound.nested.append((name == "not", self.selector_list(nesting + 1)))
            self._require(")")
        elif name in _NEED_LATER_INPUT:
            raise self.error(f":{name} needs later input, which a streaming parser has not read")
        else:
            raise self.error(f":{name} is not supported")

    def _nth(self) -> tuple[int, int]:
        match = re.compile(_NTH, re.IGNORECASE | re.ASCII).match(self._text, self._at)
        if match is None:
            raise self._expected("odd, even or an+b, and ')'")
        self._at = match.end()
        odd, even, step_sign, step, sign, shift, number = match.groups()
        if odd or even:
            return 2, int(bool(odd))
        if number:
            return 0, int(number)
        return int(step_sign + (step or "1")), int(sign + shift) if shift else 0

    def _name(self, what: str) -> str:
        name = []
        while self.next in _NAME_CHARACTERS or self.next == "\\" or self.next > "\x7f":
            name.append(self._character())
        if not name:
            raise self._expected(what)
        return "".join(name)

    def _unquoted(self) -> str:
        """CSS allows only a name here, but people write `[property=og:title]`."""
        value = []
        while self.next not in {"", "]", *WHITESPACE}:
            value.append(self._character())
        if not value:
            raise self._expected("a value")
        return "".join(value)

    def _string(self, quote: str) -> str:
        value = []
        while not self._take(quote):
            if not self.next:
                raise self._expected(f"a closing {quote}")
            if not self._take("\\\n"):
                value.append(self._character())
        return "".join(value)

    def _character(self) -> str:
        if self._take("\\"):
            number = re.compile(r"([0-9a-fA-F]{1,6})(?:\r\n|[\t\n\f\r ])?").match(
                self._text, self._at
            )
            if number:
                self._at = number.end()
                code = int(number[1], 16)
                return chr(code) if 0 < code < 0xD800 or 0xDFFF < code < 0x110000 else "\ufffd"
            if not self.next:
                raise self._expected("a character after the backslash")
        self._at += 1
        return self._text[self._at - 1]
