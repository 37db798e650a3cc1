"""Code and TeX, which Markdown holds without escapes, and the cases in which it cannot."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..._base.patterns import lazy_pattern
from ..draft.edits import Formula
from .escapes import has_paired_brackets, tick_runs
from .line import ATOM, CLOSER, CODE, DEL, EM, LINK, STRONG, Link, Target, tidied, without_controls

# GitHub's parser does not pair longer runs of backticks than these.
_LONGEST_SPAN_TICKS, _LONGEST_FENCE = 79, 254
_LINK_END = CLOSER[LINK]
split_at_code = lazy_pattern(f"{CODE}([^{CLOSER[CODE]}]*){CLOSER[CODE]}").split
_has_escaped_bar = lazy_pattern(r"\\(?<!\\\\)(?:\\\\)*+\|").search
_match_label_end = lazy_pattern(r"(?:\\.|[^\\\[\]])*+\]:").match
_has_tag = lazy_pattern(r"<[a-zA-Z/!?]").search
_atoms_and_link_edges = lazy_pattern(f"[{LINK}{_LINK_END}{ATOM}]").findall
# TeX ignores a space at each of these places, and Markdown then sees no tag, link or address.
_places_for_a_space = lazy_pattern(r"<(?=\S)(?![-=<]*+[> ])|\](?=[(:])|:(?=//)|(?i:www)(?=\.)").sub
_escapes_and_brackets = lazy_pattern(r"\\.|[\[\]]").sub
_escapes_and_runs = lazy_pattern(r"\\.|\*+|_+|~+").finditer
_BRACKET_NAMES = {"[": r"\lbrack ", "]": r"\rbrack "}


def code_fence(code: str) -> str:
    """Return "" if no fence can hold the code."""
    if "```" not in code:
        return "```"
    length = max(map(len, tick_runs(code))) + 1
    return "`" * length if length <= _LONGEST_FENCE else ""


def code_span(code: str) -> str:
    if "`" not in code:
        return f"`{code}`"
    ticks, padding = "`" * _span_ticks(code), " " * (code[0] == "`" or code[-1] == "`")
    return f"{ticks}{padding}{code}{padding}{ticks}"


def _span_ticks(code: str) -> int:
    lengths = set(map(len, tick_runs(code)))
    return next(length for length in range(1, len(code) + 2) if length not in lengths)


def without_unwritable_code(line: str, targets: list[Target], is_in_cell: bool) -> str:
    """Turn into text each code span that some renderer would end in the wrong place."""
    has_ticks = "`" in line
    if not (has_ticks or "]:" in line or "](" in line or "\\" in line):
        return line
    parts, is_linked = split_at_code(line), False
    # marked seeks a link's end before code. It may find one there, and backticks mislead it.
    misleads = has_ticks and any("`" in code for code in parts[1::2])
    starts_with_link = line.lstrip(EM + STRONG + DEL)[0] == LINK  # Emphasis may yet be dropped.
    for index in range(1, len(parts), 2):
        before, code = parts[index - 1 : index + 1]
        opened, closed = before.rfind(LINK), before.rfind(_LINK_END)
        is_linked = is_linked if opened == closed else opened > closed
        is_unwritable = (
            (is_linked and starts_with_link and _match_label_end(code))
            or (is_in_cell and _has_escaped_bar(code))
            or (is_linked and ("`" in code or "](" in code or (misleads and _has_tag(code))))
            or _span_ticks(code) > _LONGEST_SPAN_TICKS
        )
        if not is_unwritable:
            parts[index] = f"{CODE}{code}{CLOSER[CODE]}"
    return tidied("".join(parts), targets)


def formula_markup(formula: Formula) -> str:
    return _delimited(formula, _without_openers(_inert(formula.tex, False), set()))


def formulas_in(line: str, targets: Sequence[Target], is_in_cell: bool) -> list[str]:
    """Return the markup of the line's formulas, safe for a renderer that reads it as Markdown."""
    found, is_linked = [], False
    atoms = (each for each in targets if not isinstance(each, Link))
    for sign in _atoms_and_link_edges(line):
        if sign != ATOM:
            is_linked = sign == LINK
        elif isinstance(atom := next(atoms), Formula):
            tex = _inert(atom.tex, is_linked)
            if is_in_cell:
                tex = re.sub(r"\\.", lambda each: each[0].replace("|", "Vert "), tex)
            found.append((atom, tex))
    closers = {sign for mark, sign in ((EM, "*"), (STRONG, "*"), (DEL, "~")) if mark in line}
    return [_delimited(each, _without_openers(tex, closers)) for each, tex in found[::-1]][::-1]


def _delimited(formula: Formula, tex: str) -> str:
    dollars = "$$" if formula.is_displayed_apart else "$"
    return dollars + tex + "{}" * tex.endswith((" ", "\\")) + dollars


def _inert(tex: str, is_linked: bool) -> str:
    tex = _places_for_a_space(r"\g<0> ", without_controls(tex).replace("`", "'"))
    if is_linked and not has_paired_brackets(re.sub(r"\\.", "", tex)):
        return _escapes_and_brackets(lambda match: _BRACKET_NAMES.get(match[0], match[0]), tex)
    return tex


def _without_openers(tex: str, closers: set[str]) -> str:
    """Put a space after each `*`, `_` or `~` that could open emphasis which a later one closes.

    `closers` has the signs that could close emphasis later in the line, and gains this formula's.
    """
    parts: list[str] = []
    end, padded = len(tex), f"${tex}$"
    for run in reversed(list(_escapes_and_runs(tex))):
        sign, before, after = run[0][0], padded[run.start()], padded[run.end() + 1]
        if sign == "\\":
            continue
        is_in_word = sign == "_" and before.isalnum() and after.isalnum()
        may_open = after != " " and (not before.isalnum() or (sign != "_" and after >= "0"))
        if may_open and sign in closers and not (before.isalnum() and after == "}"):
            parts += tex[run.end() : end], " "
            end = run.end()
        if before != " " and not is_in_word:
            closers.add(sign)
    return tex[:end] + "".join(reversed(parts))
