"""Finds what a written form must not take as it stands: decorations, formulas and lines of code.

A class only makes an element a suspect, since `line-numbers` may as well name a whole code block.
Its text decides when it closes. Until then the element is unsettled, and nothing after it is used.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from ..._engine.events import Node
from ..._syntax.elements import EMPTY, MATH
from ..._text.display import collapse
from ..._text.headings import is_permalink
from ..draft.pieces import LINE_GAP
from ..draft.settings import Formula
from .pen import Pen

_LONGEST_SUSPECT = 1 << 14
_LINE_NUMBERS, _COPY_BUTTON, _PERMALINK, _MATHML, _TEX_TEXT, _TEX_SCRIPT = range(6)
# `needs.CORRECTIONS` watches the words in these patterns, so that the engine reports the elements.
_CLASSES = (
    (_LINE_NUMBERS, re.compile(r"(?i)line-?_?n[ou]|gutter|(?<![a-z])lnt?(?![a-z])").search),
    (_COPY_BUTTON, re.compile("(?i)copy|clipboard").search),
    (_TEX_TEXT, re.compile(r"(?<!\S)(?:math|arithmatex)(?!\S)").search),
)
_is_line_class = re.compile(r"(?<!\S)(?:\w+[-_])?line(?!\S)").search
_is_numbers = re.compile(r"[\s\d.:|]*").fullmatch
_is_copy_label = re.compile(
    r"(?i)(?:\W*(?:copy|copied|code|text|snippet|to|the|clipboard|copier|copiar|kopieren|复制|代码"
    r"|コピー)){1,8}\W*"
).fullmatch
_delimited_tex = re.compile(r"(?s)\\\((.+)\\\)|\\\[(.+)\\\]|\$\$(.+)\$\$").fullmatch
_white_space = re.compile(r"(?i)(?:\A|;)\s*white-space\s*:\s*([-a-z]+)").findall
_PERMALINK_MARKS = ("¶", "#", "§", "🔗")
_KEEPS_LINES = ("pre", "pre-wrap", "pre-line", "break-spaces")


class _Suspect(NamedTuple):
    node: Node
    kind: int
    offset: int  # Where its text starts in the draft.
    tex: list[str]


class Corrections:
    def __init__(self, pen: Pen, wants_formulas: bool) -> None:
        self._pen = pen
        self._draft = pen.draft
        self._wants_formulas = wants_formulas
        self._suspects: list[_Suspect] = []  # The open ones, outermost first.
        self.innermost: Node | None = None  # The node of the last of them.
        # The last line of code that is an element, with the text's length and the gap at its start.
        self._line: tuple[Node, int, int] | None = None

    def open(self, node: Node, is_displayed: bool) -> None:
        """Hear of a kept element that has a watched attribute or a notable name."""
        if node.flags & EMPTY:
            return
        kind = self._suspicion(node) if is_displayed else self._hidden_suspicion(node)
        if kind is not None:
            self._suspects.append(_Suspect(node, kind, self._draft.text.end, []))
            self._draft.unsettled.append(node)
            self.innermost = node
        if is_displayed and "white-space" in node.attributes.lower():
            self._follow_style(node)
        if is_displayed and self._draft.setting.pre and self._is_line(node):
            self._start_line(node)

    def hidden_text(self, raw: str, kind: int, parent: Node) -> None:
        """Gather a formula's TeX source, which is not displayed."""
        if not self._suspects:
            return
        suspect, document = self._suspects[-1], self._draft.document
        if suspect.kind == _MATHML and parent.name == "annotation":
            if "tex" not in (document.attribute(parent.attributes, "encoding") or "").lower():
                return
        elif suspect.kind != _TEX_SCRIPT:
            return
        known = suspect.tex.pop() if suspect.tex else ""
        suspect.tex.append((known + document.text(raw, kind))[: _LONGEST_SUSPECT + 1])

    def close(self) -> None:
        """Judge the `innermost` suspect, which has just ended."""
        suspect, draft = self._suspects[-1], self._draft
        self._settle(-1)
        if draft.text.end - suspect.offset > _LONGEST_SUSPECT:
            return
        text = collapse(draft.text.read(suspect.offset, draft.text.end)).strip()
        formula = self._formula(suspect, text) if suspect.kind >= _MATHML else None
        if formula and suspect.kind == _TEX_SCRIPT:
            self._pen.add_blank(suspect.node)
        if formula or self._is_decoration(suspect, text):
            table = draft.setting.table
            if suspect.kind == _LINE_NUMBERS and table and table.node in draft.unsettled:
                table.has_line_numbers = True
            for piece in draft.pieces[draft.index_from(suspect.node.start) :]:
                setting = piece.setting = piece.setting.copy(
                    piece.setting.owner, piece.setting.outer
                )
                setting.formula, setting.is_decoration = formula, formula is None

    def acquit_long_suspects(self) -> None:
        while self._suspects and self._draft.text.end - self._suspects[0].offset > _LONGEST_SUSPECT:
            self._settle(0)

    def _settle(self, index: int) -> None:
        self._draft.unsettled.remove(self._suspects.pop(index).node)
        self.innermost = self._suspects[-1].node if self._suspects else None

    def _suspicion(self, node: Node) -> int | None:
        raw, document = node.attributes, self._draft.document
        if len(self._suspects) > 8:  # Each reads its text, so deep nesting would be quadratic.
            return None
        if node.flags & MATH:
            return _MATHML if node.name == "math" and self._wants_formulas else None
        href = node.name == "a" and not self._draft.setting.pre and document.attribute(raw, "href")
        if href and href.startswith("#"):
            return _PERMALINK
        classes = " ".join(document.classes(raw))
        kind = next((kind for kind, is_named in _CLASSES if is_named(classes)), None)
        if kind is None and node.name in ("button", "clipboard-copy"):
            return _COPY_BUTTON
        return None if kind == _TEX_TEXT and not self._wants_formulas else kind

    def _hidden_suspicion(self, node: Node) -> int | None:
        if node.name != "script" or not self._wants_formulas:
            return None
        kind = self._draft.document.attribute(node.attributes, "type") or ""
        return _TEX_SCRIPT if kind.startswith("math/tex") else None

    def _is_decoration(self, suspect: _Suspect, text: str) -> bool:
        if suspect.kind == _LINE_NUMBERS:
            return bool(text and _is_numbers(text))
        if suspect.kind == _COPY_BUTTON:
            return (
                len(text) < 60
                and re.search("(?i)cop|kop|[复コ]", text) is not None
                and (_is_copy_label(text) is not None)
            )
        if suspect.kind != _PERMALINK or not text:
            return False
        setting = self._draft.setting
        is_in_heading = setting.heading and is_permalink(suspect.node, text, self._draft.document)
        return bool(is_in_heading) or text in _PERMALINK_MARKS

    def _formula(self, suspect: _Suspect, text: str) -> Formula | None:
        raw, attribute = suspect.node.attributes, self._draft.document.attribute
        if suspect.kind == _TEX_TEXT:
            match = _delimited_tex(text)
            tex, is_apart = (
                (match[match.lastindex or 0], match[1] is None) if match else ("", False)
            )
        else:
            tex = "".join(suspect.tex) or attribute(raw, "alttext") or ""
            is_apart = attribute(raw, "display") == "block" or "mode=display" in raw
        is_usable = tex.strip() and len(tex) <= _LONGEST_SUSPECT
        return Formula(" ".join(tex.split()), is_apart) if is_usable else None

    def _follow_style(self, node: Node) -> None:
        draft = self._draft
        values = _white_space(draft.document.attribute(node.attributes, "style") or "")
        if values and not draft.setting.pre:
            if draft.setting.owner is not node:
                draft.setting = draft.setting.copy(node, draft.setting)
            draft.setting.keeps_lines = values[-1].lower() in _KEEPS_LINES

    def _is_line(self, node: Node) -> bool:
        classes = " ".join(self._draft.document.classes(node.attributes))
        return node.name == "div" or _is_line_class(classes) is not None

    def _start_line(self, node: Node) -> None:
        """End the line before, unless a line end or a `<br>` since its start has done that."""
        text, pen = self._draft.text, self._pen
        if self._line and self._line[0].parent is node.parent:
            _, length, gap = self._line
            has_text = text.end > length
            has_break = pen.gap // LINE_GAP > (0 if has_text else gap // LINE_GAP)
            tail = text.read(max(length, text.start, text.end - 256), text.end).rstrip(" \t")
            if not (has_break or tail.endswith("\n")):
                pen.gap += LINE_GAP
        elif self._line and self._line[0].closed_at > node.start:
            return  # It is a part of the line that is open.
        self._line = (node, text.end, pen.gap)
