"""Markdown: CommonMark, with GitHub's tables and `~~`."""

from __future__ import annotations

import re

from ..draft.settings import Formula, Row, Table
from . import escapes
from .emphasis import without_misread_emphasis
from .layout import LayoutWriter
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
    without_controls,
)
from .places import Box, Place, Style

_MARKUP = {CODE: "`", EM: "*", STRONG: "**", DEL: "~~", SUB: "<sub>", SUP: "<sup>"}
_LINK_END = CLOSER[LINK]
_HIGHEST_NUMBER = 999_999_999  # CommonMark allows an item's number nine digits, and no sign.
_MOST_PADDED_COLUMNS = 32
_split_at_code = re.compile(f"{CODE}([^{CLOSER[CODE]}]*){CLOSER[CODE]}").split
_can_stand_alone = re.compile(r"https?://[-\w:/.#?=%~+@,]+", re.ASCII).fullmatch


class MarkdownWriter(LayoutWriter):
    style = Style(USUAL_MARKS, has_formulas=True)

    def block_text(self, place: Place, line: str, targets: list[Target]) -> str:
        kind = place.kind
        if kind == "pre":
            fence = escapes.code_fence(line)
            return f"{fence}{place.language or ''}\n{line}\n{fence}"
        is_heading = place.block is not None and not place.in_line_cell
        if is_heading and BREAK in line:
            line = " ".join(filter(None, line.split(BREAK)))
        line_break = "<br>" if place.in_line_cell else "\\\n"
        if EM in line or STRONG in line or DEL in line:
            line = without_misread_emphasis(line, targets, line_break[-1])
        codes: list[str] = []
        if escapes.has_sign(line):
            if CODE in line:  # Code is not escaped, so it is set aside.
                parts = _split_at_code(line)
                line, codes = CODE.join(parts[::2]), parts[1::2]
            line = escapes.escape_inline(line)
        if is_heading:
            line = f"{'#' * int(kind[1])} {escapes.escape_heading_end(line)}"
        elif not place.in_line_cell and (BREAK in line or not "A" <= line < "["):
            line = escapes.escape_block_starts(line)
        if codes:
            line = filled_in(line, CODE, map(escapes.code_span, codes))
        if targets:
            line = self._with_targets(line, targets)
        if place.in_line_cell:
            line = line.replace("|", "\\|")
        return line.replace(BREAK, line_break) if BREAK in line else line

    def final_text(self, text: str) -> str:
        for character, opening in _MARKUP.items():
            if character in text:
                closing = opening.replace("<", "</")
                text = text.replace(character, opening).replace(CLOSER[character], closing)
        return text

    def write_rule(self, place: Place) -> None:
        # After a bullet, `---` would make the whole line a rule.
        is_in_item = place.boxes and place.boxes[-1].name == "li"
        self.write_lines(place.boxes, "hr", "***" if is_in_item else "---")

    def row_text(self, table: Table, row: Row, cells: dict[int, str], is_first: bool) -> str:
        width = table.width
        # A row may be shorter than its table, so only a usual width is filled up.
        count = width if is_first or width <= _MOST_PADDED_COLUMNS else min(max(cells) + 1, width)
        texts = [cells.get(column, "") for column in range(count)]
        if surplus := [text for column, text in cells.items() if column >= width]:
            texts[-1] = " ".join([texts[-1], *surplus]).lstrip()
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
        number = item.number + (0 if item.node else item.step) if item else 1
        first = f"{max(min(number, _HIGHEST_NUMBER), 0)}. "
        return first, " " * len(first)

    def target_markup(self, target: Target) -> str:
        if isinstance(target, Formula):
            dollars = "$$" if target.is_displayed_apart else "$"
            return dollars + escapes.safe_tex(without_controls(target.tex)) + dollars
        title = target.title and f' "{escapes.escape_title(target.title)}"'
        ending = f"]({escapes.escape_url(target.url)}{title})"
        return (
            f"![{escapes.escape_alt(target.alt)}{ending}" if isinstance(target, Image) else ending
        )

    def _with_targets(self, line: str, targets: list[Target]) -> str:
        if ATOM in line:
            atoms = [self.target_markup(each) for each in targets if not isinstance(each, Link)]
            line = filled_in(line, ATOM, atoms)
        texts, index = line.split(LINK), 0
        for link in targets:
            if type(link) is not Link:
                continue
            index += 1
            text, _, rest = texts[index].partition(_LINK_END)
            if text == link.url and not link.title and _can_stand_alone(text):
                texts[index] = f"<{text}>{rest}"
            elif link.is_usual:
                texts[index] = f"[{text}]({link.url}){rest}"
            else:
                texts[index] = f"[{text}{self.target_markup(link)}{rest}"
        return "".join(texts)
