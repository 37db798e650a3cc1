"""Code that is not simply the text of a `pre`: its lines, its gutters, and its toolbars."""

from __future__ import annotations

import re

from ...._cues.code import BLOCK_CLASSES, language_named
from ...._cues.decorations import is_line_numbers
from ...._engine.events import Node
from ...._syntax.elements import BLOCK, EMPTY, TABLE_PARTS
from ...._text.display import EDGE, collapse
from ...draft.pieces import LINE_GAP
from ...draft.roles import DECORATION
from .scene import Idiom, Scene, Suspect

_KEEPS_LINES = ("pre", "pre-wrap", "pre-line", "break-spaces")
_CODE_NAMES = ("code", "tt", "samp", "kbd")
_is_monospace = re.compile("mono|courier|consolas|menlo|monaco").search
_is_line_class = re.compile(r"(?<!\S)(?:\w+[-_])?line(?!\S)").search
_is_gutter_class = re.compile(
    r"(?i)line-?_?n[ou]|gutter|(?<![a-z])lnt?(?![a-z])|numbering|blob-num|nums(?!\S)(?<!r-nums)"
).search
_find_code_in_div = re.compile(
    r"(?i)<div[^<>]*+>\s*+<(?:code|pre)[ >]|<div[^<>]*?cm-content"
).search
_is_label_class = re.compile(
    r"(?i)code.{0,8}(?:header|lang|title|toolbar)|(?<!\S)(?:toolbar|lang)(?!\S)"
).search
_LONGEST_TOOLBAR = 80
_LABEL_REACH = 2048  # A label names the code that starts within so much source after it.


def _keep_as_code(node: Node, scene: Scene) -> None:
    setting = scene.own_setting(node)
    setting.pre, setting.keeps_lines = node, True


def _follow_white_space(node: Node, scene: Scene) -> bool:
    style = scene.style(node)
    value = style.get("white-space")
    if value is None or scene.draft.setting.pre or node.flags & EMPTY:
        return False
    scene.own_setting(node).keeps_lines = value in _KEEPS_LINES
    is_code = node.name in _CODE_NAMES or _is_monospace(style.get("font-family", ""))
    if not (scene.needs.afresh and (value == "pre" or (is_code and value == "pre-wrap"))):
        return False
    if node.name in TABLE_PARTS or node.name in ("table", "ul", "ol", "li"):
        return False
    _keep_as_code(node, scene)
    scene.cast(node).is_code_block = bool(is_code and node.flags & BLOCK)
    return not node.cast.is_code_block


def _judge_kept_space(suspect: Suspect, scene: Scene) -> None:
    """Only a code block can keep spaces, so lines that are laid out by spaces become one."""
    node = suspect.node
    text = scene.draft.text.read(suspect.hold.offset, suspect.end_offset).lstrip(EDGE)
    has_lines = "\n" in text.strip() or EDGE in text.strip()
    if node.name in _CODE_NAMES:
        is_block = has_lines or scene.style(node).get("display") in ("block", "grid")
    else:
        is_laid_out = re.search(r"  |\t", text.rstrip()) is not None
        is_block = is_laid_out and (has_lines or node.flags & BLOCK != 0)
    node.cast.is_code_block = is_block and not suspect.setting.heading


KEPT_SPACE = Idiom(_follow_white_space, _judge_kept_space, watched=(("style", "white"),))


def _follow_block_class(node: Node, scene: Scene) -> bool:
    classes = scene.classes(node).split()
    is_named = not BLOCK_CLASSES.isdisjoint(classes) or (node.name == "code" and "block" in classes)
    if is_named and scene.needs.afresh and not (scene.draft.setting.pre or node.flags & EMPTY):
        _keep_as_code(node, scene)
        scene.cast(node).is_code_block = True
    return False


NAMED_BLOCK = Idiom(
    _follow_block_class,
    watched=(("class", "cm-c|mirror|w-lines|ace_t|syntaxh|block(?<![-_a-z].{5})(?![-_a-z])"),),
)


def _start_line(node: Node, parent: Node, scene: Scene) -> None:
    """End the line before, unless a line end or a `<br>` since its start has done that."""
    text, pen = scene.draft.text, scene.pen
    last, last_parent, length, gap = scene.notes.get(LINE, (None, None, 0, 0))
    if last_parent is parent:
        has_text = text.end > length
        has_break = pen.gap // LINE_GAP > (0 if has_text else gap // LINE_GAP)
        tail = text.read(max(length, text.start, text.end - 256), text.end).rstrip(" \t")
        if not (has_break or tail.endswith("\n")):
            pen.gap += LINE_GAP
    elif last and last.closed_at > node.start and _is_named_line(last, scene):
        return  # It is a part of the line that is open.
    scene.notes[LINE] = node, parent, text.end, pen.gap


def _is_named_line(node: Node, scene: Scene) -> bool:
    """A `div` with no class is a line. One with some other class is likelier to hold the lines."""
    classes = scene.classes(node)
    return node.name != "div" or not classes or _is_line_class(classes) is not None


def _follow_line(node: Node, scene: Scene) -> bool:
    pre = scene.draft.setting.pre
    if pre in (None, node) or node.flags & EMPTY or node.name in TABLE_PARTS:
        return False
    if node.name == "div" or _is_line_class(scene.classes(node)):
        _start_line(node, node.parent, scene)
    return False


LINE: Idiom = Idiom(
    _follow_line, names=("div",), only_in="code", watched=(("class", "line(?![-_a-z])"),)
)


def _may_be_gutter(node: Node, scene: Scene) -> bool:
    setting = scene.draft.setting
    if not (_is_gutter_class(scene.classes(node)) or _has_own_number(node, scene)):
        return False
    table, row = setting.table, setting.row
    if node.name == "td" and table and row and table.is_code and not setting.column:
        _start_line(row.node, table.node, scene)
    return True


def _has_own_number(node: Node, scene: Scene) -> bool:
    return node.name == "td" and scene.has_attribute(node, "data-line-number")


def _judge_gutter(gutter: Suspect, scene: Scene) -> None:
    table, row, text = gutter.setting.table, gutter.setting.row, gutter.text
    is_first_cell = gutter.node.name == "td" and gutter.setting.column == 0
    if not (is_line_numbers(text) and (text or is_first_cell)):
        return
    scene.replace(gutter, DECORATION)
    if table is None or row is None or not table.is_open_to_signs(gutter.end):
        return
    table.has_line_numbers = True
    # One number in each row, beside one line, makes the whole table a block of code.
    is_first = is_first_cell and row.number == 0 and not table.has_header_cells
    if is_first and " " not in text and scene.needs.afresh:
        table.is_code = scene.cast(table.node).is_code_block = True
        scene.notes[LINE] = row.node, table.node, scene.draft.text.end, scene.pen.gap


GUTTER = Idiom(
    _may_be_gutter,
    _judge_gutter,
    watched=(("class", "line-?_?n|ln|gutter|num"), ("data-line-number", "")),
)


def _judge_numbered_table(suspect: Suspect, scene: Scene) -> None:
    """A first column that counts up, beside nothing but code, is a gutter whatever its class."""
    draft, table = scene.draft, suspect.setting.table
    if not draft.text.read(suspect.hold.offset, suspect.hold.offset + 99).lstrip()[:1].isdecimal():
        return
    pieces = [each for each in scene.pieces_of(suspect) if not draft.is_blank(each)]
    code = [each for each in pieces if each.setting.column > 0]
    if table is None or not code or not all(each.setting.pre for each in code):
        return
    gutter = [each for each in pieces if each.setting.column == 0]
    texts = (" " * bool(each.gap) + draft.text.read(each.offset, each.end) for each in gutter)
    numbers = "".join(texts).split()
    first = int(numbers[0]) if numbers and numbers[0].isdecimal() and len(numbers[0]) < 9 else 0
    if first and numbers == [str(first + count) for count in range(len(numbers))]:
        scene.give_stand_in(gutter, DECORATION)
        table.has_line_numbers = True
        scene.cast(table.node).is_code_block = not table.has_header_cells


NUMBERED_TABLE = Idiom(
    lambda node, scene: scene.needs.afresh, _judge_numbered_table, names=("table",)
)


def _is_frame_in_code(node: Node, scene: Scene) -> bool:
    return node.name == "div" and node.parent is scene.draft.setting.pre


def _judge_toolbar(frame: Suspect, scene: Scene) -> None:
    """Some pages put a whole widget in the `pre`. What comes before its code is a toolbar."""
    draft, start = scene.draft, frame.node.start
    found = _find_code_in_div(draft.splice.buffer.read(start, frame.end))
    before = [
        each for each in scene.pieces_of(frame) if found and each.start < start + found.start()
    ]
    texts = [draft.text.read(each.offset, each.end) for each in before]
    if before and len(collapse("".join(texts))) < _LONGEST_TOOLBAR:
        scene.leave_out(frame, before[-1].end)
        first_word = "".join(
            collapse(draft.text.read(before[0].offset, before[-1].end)).split()[:1]
        )
        if language := language_named(first_word):
            scene.cast(frame.node).language = language


TOOLBAR = Idiom(_is_frame_in_code, _judge_toolbar, names=("div",), only_in="code")


def _may_be_label(node: Node, scene: Scene) -> bool:
    is_named = _is_label_class(scene.classes(node)) is not None
    return is_named and node.name in ("div", "span", "figcaption", "header")


def _judge_label(label: Suspect, scene: Scene) -> None:
    shown = collapse(scene.draft.shown_since(label.hold)).strip()
    if language := language_named(shown):
        scene.replace(label, DECORATION)
        scene.notes[LANGUAGE_LABEL] = language, label.end


LANGUAGE_LABEL: Idiom = Idiom(
    _may_be_label, _judge_label, watched=(("class", "lang|toolb|code.{0,8}head|code.{0,8}title"),)
)


def _take_label(node: Node, scene: Scene) -> bool:
    language, end = scene.notes.pop(LANGUAGE_LABEL, ("", 0))
    if language and node.start < end + _LABEL_REACH:
        scene.cast(node).language = language
    return False


LABELLED_BLOCK = Idiom(_take_label, names=("pre",))
