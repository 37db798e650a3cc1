"""Line numbers and prompts. Each is one only in or beside code, where it opens a line."""

from __future__ import annotations

import re
from itertools import pairwise

from ...._base.patterns import lazy_pattern
from ...._cues.code import names_code, names_gutter, names_line
from ...._engine.events import Node
from ...._syntax.elements import BLOCK
from ...._text.display import single_spaced
from ...draft.editing import give_stand_in
from ...draft.edits import DECORATION
from .code import LINE, start_line
from .doubts import Sequel
from .editor import Editor, Idiom, Suspect

_match_numbers = lazy_pattern(r"(?:[0-9]++(?: ?[.:|](?![0-9]))? ?+)*+").fullmatch
_match_line_link = lazy_pattern("#L?[0-9]+").fullmatch
_LONG_COUNT = 64  # So many named numbers in a row need no code after them.
_MOST_ANCESTORS = 8


def _without_numbers(text: str) -> str:
    return text.lstrip("0123456789.:| \t\n\xa0")


def _rising_numbers(text: str) -> list[int] | None:
    """Return None unless the text is nothing but numbers, each higher than the last."""
    if not _match_numbers(single_spaced(text)):
        return None
    numbers = [int(each[:18]) for each in re.findall("[0-9]+", text)]
    return numbers if all(one < other for one, other in pairwise(numbers)) else None


def _may_be_gutter(node: Node, editor: Editor) -> bool:
    setting, classes = editor.draft.setting, editor.classes(node)
    is_cell = node.name == "td"
    is_named = names_gutter(classes) and (is_cell or not names_line(classes))
    has_own_number = is_cell and editor.has_attribute(node, "data-line-number")
    is_link_to_line = node.name == "a" and _match_line_link(editor.attribute(node, "href"))
    if not (
        is_named
        or has_own_number
        or (setting.pre and is_link_to_line)
        or (setting.pre and editor.is_unselectable(node))
    ):
        return False
    table, row = setting.table, setting.row
    if is_cell and table and row and table.is_code and not setting.column:
        start_line(row.node, table.node, editor)
    if editor.doubts.pending:
        editor.doubts.passed_over = node, _without_numbers
    return True


def _judge_gutter(gutter: Suspect, editor: Editor) -> None:
    node, setting = gutter.node, gutter.setting
    numbers, is_cell = _rising_numbers(gutter.text), node.name == "td"
    holds_code = not is_cell and (node.name == "code" or "<code" in gutter.markup.lower())
    if numbers is None or holds_code:
        return
    if not numbers and not is_cell:  # Where only some lines are numbered, the others have spaces.
        is_padding = (
            setting.pre and names_gutter(editor.classes(node)) and "\n" not in gutter.markup
        )
        if is_padding and not editor.line_before(gutter):
            editor.replace(gutter, DECORATION)
        return
    # A diff has two numbers in each line.
    if editor.line_before(gutter) and editor.notes.get(_judge_gutter) != gutter.hold.offset:
        return
    editor.notes[_judge_gutter] = gutter.end_offset
    block = setting.table.node if setting.table and setting.row else setting.pre
    kind = block, editor.classes(node), setting.column
    follows_code = setting.pre and numbers[:2] == [1, 2] and editor.follows_code(gutter)
    if editor.notes.get(GUTTER) == kind or follows_code:
        editor.replace(gutter, DECORATION)
        return

    def stays(sequel: Sequel) -> bool:
        if not _numbers_code(gutter, numbers, sequel, editor):
            return True
        if block:
            editor.notes[GUTTER] = kind
        if setting.table and setting.table.is_open_to_signs(gutter.end):
            setting.table.has_line_numbers = True
        return False

    editor.doubt(gutter, stays)
    if setting.pre and len(editor.doubts.pending) > _LONG_COUNT:
        editor.doubts.settle(Sequel("1", "", node.parent, setting))
    elif is_cell and len(numbers) <= 1 and setting.row and setting.column == 0:
        editor.notes[CODE_CELL] = setting.row.node


def _numbers_code(gutter: Suspect, numbers: list[int], sequel: Sequel, editor: Editor) -> bool:
    """Return whether the text after some numbers is the code that they number."""
    own, next_setting = gutter.setting, sequel.setting
    if not (next_setting.pre or _is_in_code(sequel.parent, editor)):
        return False
    if own.row and own.row is next_setting.row and own.column < next_setting.column:
        return True
    if sequel.on_the_line:
        return True
    if own.pre and own.pre is next_setting.pre:
        # A later element of the same kind that has words shows that these hold the lines.
        holds_lines = editor.doubts.is_passing_over
        return not holds_lines and (len(numbers) > 1 or gutter.node.flags & BLOCK != 0)
    # A gutter of its own, before the block, counts up. One number above some code may be a figure.
    counts_up = len(numbers) > 1 or numbers == [1] or len(editor.doubts.pending) > 1
    return counts_up and (own.pre is None or len(numbers) > 1 or gutter.node is own.pre)


def _is_in_code(node: Node, editor: Editor) -> bool:
    for _ in range(_MOST_ANCESTORS):
        if node.name == "code" or names_code(editor.classes(node)):
            return True
        if node.name == "td" or not node.level:
            break
        node = node.parent
    return False


GUTTER: Idiom = Idiom(
    _may_be_gutter,
    _judge_gutter,
    watched=(
        ("class", "line-?_?n|ln|gutter|num|select-n"),
        ("style", "user-s"),
        ("data-line-number", ""),
        ("href", "^#L?[0-9]"),
    ),
)


def _judge_prompt(prompt: Suspect, editor: Editor) -> None:
    """A shell's prompt is made unselectable, so that a reader copies only the command."""
    is_prompt = len(prompt.text) < 60 and prompt.text.endswith(("$", "#", "%", ">", "❯"))
    if is_prompt and not editor.line_before(prompt):
        editor.doubt(prompt, lambda sequel: not sequel.on_the_line, prompt.setting.pre)


PROMPT: Idiom = Idiom(
    lambda node, editor: (
        node.name == "span" and bool(editor.draft.setting.pre) and editor.is_unselectable(node)
    ),
    _judge_prompt,
    watched=(("class", "select-n"), ("style", "user-s")),
)


def _follow_code_cell(node: Node, editor: Editor) -> bool:
    """One number in the first row, beside one line of code, makes the table a block of code."""
    setting = editor.draft.setting
    table, row = setting.table, setting.row
    if not (table and row and setting.column > 0 and editor.notes.get(CODE_CELL) == row.node):
        return False
    is_first = row.number == 0 and not table.has_header_cells and table.is_open_to_signs(node.start)
    is_code = node.name != "td" or names_code(editor.classes(node))
    if (
        is_first
        and is_code
        and editor.needs.converts
        and not table.is_code
        and editor.doubts.pending
    ):
        table.is_code = editor.override(table.node).is_code_block = True
        editor.notes[LINE] = row.node, table.node, editor.draft.text.end, editor.pen.gap
        setting = editor.own_setting(node)
        setting.pre, setting.keeps_lines = table.node, True
    return False


CODE_CELL: Idiom = Idiom(_follow_code_cell, names=("td", "code", "pre"), only_in="nowhere")


def _judge_numbered_table(suspect: Suspect, editor: Editor) -> None:
    """A first column that counts up, beside nothing but code, is a gutter whatever its class."""
    draft, table = editor.draft, suspect.setting.table
    if not draft.text.read(suspect.hold.offset, suspect.hold.offset + 99).lstrip()[:1].isdecimal():
        return
    pieces = [each for each in editor.pieces_of(suspect) if not draft.is_blank(each)]
    code = [each for each in pieces if each.setting.column > 0]
    if table is None or not code or not all(each.setting.pre for each in code):
        return
    gutter = [each for each in pieces if each.setting.column == 0]
    texts = (" " * bool(each.gap) + draft.text.read(each.offset, each.end) for each in gutter)
    words = "".join(texts).split()
    first = int(words[0]) if words and words[0].isdecimal() and len(words[0]) < 9 else 0
    counts_up = words == [str(first + count) for count in range(len(words))]
    if first and counts_up and (len(words) > 1 or first == 1):
        give_stand_in(gutter, DECORATION)
        table.has_line_numbers = True
        editor.override(table.node).is_code_block = not table.has_header_cells


NUMBERED_TABLE: Idiom = Idiom(
    lambda node, editor: editor.needs.converts, _judge_numbered_table, names=("table",)
)
