"""Markdown: CommonMark, with GitHub's tables and `~~`.

A line is first reduced to what every renderer can hold. Then all its text is escaped at once, and
only after that are its code, formulas and addresses filled in.
"""

from __future__ import annotations

import re

from ..._base.patterns import lazy_pattern
from ..._text.display import collapse
from ..draft.edits import Formula
from ..draft.settings import Row, Setting, Table
from . import escapes, verbatim
from .bare_urls import DEFUSED, may_have_url, safe_alt, with_safe_urls
from .emphasis import without_misread_emphasis
from .layout import LayoutForm
from .line import (
    ATOM,
    BREAK,
    CLOSER,
    CODE,
    DEL,
    EM,
    LINK,
    STRONG,
    SUB,
    SUP,
    USUAL_MARKS,
    Image,
    Link,
    Target,
    filled_in,
)
from .places import Box, Place, Style

_MARKUP = {CODE: "`", EM: "*", STRONG: "**", DEL: "~~", SUB: "<sub>", SUP: "<sup>"}
_LINK_END = CLOSER[LINK]
_HIGHEST_NUMBER = 999_999_999  # CommonMark allows an item's number nine digits, and no sign.
_MOST_PADDED_COLUMNS = 32
_can_stand_alone = lazy_pattern(r"https?://[-\w:/.#?=%~+@,]+", re.ASCII).fullmatch
_unescaped = lazy_pattern(r"\\(?=[_~])").sub
_defines_link = lazy_pattern(r"\[(?:\\.|[^\\\[\]])*+\]:").match


class MarkdownForm(LayoutForm):
    style = Style(USUAL_MARKS, has_formulas=True)

    def block_text(self, place: Place, line: str, targets: list[Target]) -> str:
        kind = place.kind
        if place.block is None and escapes.is_plain(line):  # Most paragraphs and items are.
            if not "A" <= line < "[":
                line = escapes.escape_block_starts(line, bool(place.boxes))
            return self._with_targets(line, targets, []) if targets else line
        if kind == "pre":
            if fence := verbatim.code_fence(line):
                return f"{fence}{place.language or ''}\n{line}\n{fence}"
            line = BREAK.join(filter(None, (collapse(x).strip() for x in line.split("\n"))))
        is_in_cell = place.in_line_cell
        is_heading = place.block is not None and not is_in_cell and kind != "pre"
        if is_heading and BREAK in line:
            line = " ".join(filter(None, line.split(BREAK)))
        line_break = "<br>" if is_in_cell else "\\\n"
        has_sign = escapes.has_sign(line)
        if has_sign and CODE in line:
            line = verbatim.without_unwritable_code(line, targets, is_in_cell)
        if has_url := may_have_url(line):
            line = with_safe_urls(line, targets, self.options.links)
            has_sign = escapes.has_sign(line)
        if EM in line or STRONG in line or DEL in line:
            line = without_misread_emphasis(line, targets, line_break[-1])
            has_sign = has_sign or "!" + LINK in line
        has_formula = ATOM in line and Formula in map(type, targets)
        has_dollars = "$" in line and (has_formula or escapes.dollars_may_pair(line))
        codes: list[str] = []
        if has_sign or has_dollars:
            if CODE in line:  # Code is not escaped, so it is set aside.
                parts = verbatim.split_at_code(line)
                line, codes = CODE.join(parts[::2]), parts[1::2]
            line = escapes.escape_inline(line)
            if "[" in line and "](" in "\0".join(codes):  # marked would pair them.
                line = escapes.escape_other_brackets(line)
            line = line.replace("$", "\\$") if has_dollars else line
        if is_heading:
            line = f"{'#' * int(kind[1])} {escapes.escape_heading_end(line)}"
        elif not is_in_cell and (BREAK in line or not "A" <= line < "["):
            line = escapes.escape_block_starts(line, bool(place.boxes))
        if codes:
            line = filled_in(line, CODE, map(verbatim.code_span, codes))
        if targets:
            formulas = verbatim.formulas_in(line, targets, is_in_cell) if has_formula else []
            line = self._with_targets(line, targets, formulas)
        if is_in_cell:
            line = line.replace("|", "\\|")
        elif line[0] == "[" and (codes or targets) and _defines_link(line):
            line = "\\" + line
        if has_url:
            line = line.replace(DEFUSED, "\\")
        return line.replace(BREAK, line_break) if BREAK in line else line

    def final_text(self, text: str) -> str:
        for character, opening in _MARKUP.items():
            if character in text:
                closing = opening.replace("<", "</")
                text = text.replace(character, opening).replace(CLOSER[character], closing)
        return text

    def rule_text(self, place: Place) -> str:
        # After a bullet, `---` would make the whole line a rule.
        return "***" if any(box.name == "li" for box in place.boxes) else "---"

    def column_of(self, setting: Setting) -> int:
        """A cell past the table's width joins the last one."""
        return min(setting.column, setting.table.width - 1) if setting.table else setting.column

    def row_text(self, table: Table, row: Row, cells: dict[int, str], is_first: bool) -> str:
        width = table.width
        # A row may be shorter than its table, so only a usual width is filled up.
        count = width if is_first or width <= _MOST_PADDED_COLUMNS else max(cells) + 1
        texts = [cells.get(column, "") for column in range(count)]
        text = "|" + "".join(f" {each} |" if each else " |" for each in texts)
        if not is_first:
            return text
        rule = "|" + " --- |" * width
        return f"{text}\n{rule}" if row.is_header else f"|{' |' * width}\n{rule}\n{text}"

    def prefixes(self, box: Box, outer: tuple[Box, ...]) -> tuple[str, str]:
        if box.name == "blockquote":
            return "> ", "> "
        item = box.setting.item
        if outer[-1].name != "ol":
            return "- ", "  "
        number = item.number if item else 1
        first = f"{max(min(number, _HIGHEST_NUMBER), 0)}. "
        return first, " " * len(first)

    def target_markup(self, target: Target) -> str:
        if isinstance(target, Formula):
            return verbatim.formula_markup(target)
        title = target.title and f' "{escapes.escape_title(target.title)}"'
        ending = f"]({escapes.escape_url(target.url)}{title})"
        return f"![{safe_alt(target.alt)}{ending}" if isinstance(target, Image) else ending

    def _with_targets(self, line: str, targets: list[Target], formulas: list[str]) -> str:
        if ATOM in line:
            pending = iter(formulas)
            atoms = [
                next(pending) if type(each) is Formula else self.target_markup(each)
                for each in targets
                if type(each) is not Link
            ]
            line = filled_in(line, ATOM, atoms)
        texts, index = line.split(LINK), 0
        for link in targets:
            if type(link) is not Link:
                continue
            index += 1
            text, _, rest = texts[index].partition(_LINK_END)
            is_own_url = text[:4] == "http" and _unescaped("", text) == link.url
            if is_own_url and not link.title and _can_stand_alone(link.url):
                texts[index] = f"<{link.url}>{rest}"
            elif link.is_usual:
                texts[index] = f"[{text}]({link.url}){rest}"
            else:
                texts[index] = f"[{text}{self.target_markup(link)}{rest}"
        return "".join(texts)
