"""Code that is not simply the text of a `pre`: its blocks and its lines."""

from __future__ import annotations

import re

from ...._base.patterns import lazy_pattern
from ...._cues.code import BLOCK_CLASSES, names_code_block, names_line
from ...._engine.events import Node
from ...._syntax.elements import BLOCK, EMPTY, TABLE_PARTS
from ...._text.display import EDGE
from ...draft.pieces import BLOCK_GAP, LINE_GAP
from ...needs import PREFORMATTED
from .editor import Editor, Idiom, Suspect

_KEEPS_LINES = ("pre", "pre-wrap", "pre-line", "break-spaces")
_CODE_NAMES = ("code", "tt", "samp", "kbd")
_outside_code = lazy_pattern(r"(?is)<code\b(?:[^<]++|<(?!/?code\b))*+</code>|<[^<>]*+>|&nbsp;").sub
_is_monospace = lazy_pattern("mono|courier|consolas|menlo|monaco").search


def _keep_as_code(node: Node, editor: Editor) -> None:
    setting = editor.own_setting(node)
    setting.pre, setting.keeps_lines = node, True


def _follow_white_space(node: Node, editor: Editor) -> bool:
    style = editor.style(node)
    value = style.get("white-space")
    if value is None or editor.draft.setting.pre or node.flags & EMPTY:
        return False
    editor.own_setting(node).keeps_lines = value in _KEEPS_LINES
    is_code = node.name in _CODE_NAMES or _is_monospace(style.get("font-family", ""))
    if not (editor.needs.converts and (value == "pre" or (is_code and value == "pre-wrap"))):
        return False
    if node.name in TABLE_PARTS or node.name in ("table", "ul", "ol", "li"):
        return False
    _keep_as_code(node, editor)
    editor.override(node).is_code_block = bool(is_code and node.flags & BLOCK)
    return not node.override.is_code_block


def _judge_kept_space(suspect: Suspect, editor: Editor) -> None:
    """Only a code block can keep spaces, so lines that are laid out by spaces become one."""
    node = suspect.node
    text = editor.draft.text.read(suspect.hold.offset, suspect.end_offset).lstrip(EDGE)
    has_lines = "\n" in text.strip() or EDGE in text.strip()
    if node.name in _CODE_NAMES:
        is_block = has_lines or editor.style(node).get("display") in ("block", "grid")
    else:
        is_laid_out = re.search(r"  |\t", text.rstrip()) is not None
        is_block = is_laid_out and (has_lines or node.flags & BLOCK != 0)
    node.override.is_code_block = is_block and not suspect.setting.heading


KEPT_SPACE: Idiom = Idiom(_follow_white_space, _judge_kept_space, watched=(("style", "white"),))


def _follow_block_class(node: Node, editor: Editor) -> bool:
    classes = editor.classes(node).split()
    is_named = not BLOCK_CLASSES.isdisjoint(classes) or (node.name == "code" and "block" in classes)
    if is_named and editor.needs.converts and not (editor.draft.setting.pre or node.flags & EMPTY):
        _keep_as_code(node, editor)
        editor.override(node).is_code_block = True
    return False


NAMED_BLOCK: Idiom = Idiom(
    _follow_block_class,
    watched=(("class", "cm-c|mirror|w-lines|ace_t|syntaxh|block(?<![-_a-z].{5})(?![-_a-z])"),),
)


def _may_be_lines_of_code(node: Node, editor: Editor) -> bool:
    setting = editor.draft.setting
    if setting.pre or setting.heading or not editor.needs.converts:
        return False
    is_named = node.name in ("div", "ol", "td") and names_code_block(editor.classes(node))
    return is_named or node.name == "code"


def _judge_lines_of_code(suspect: Suspect, editor: Editor) -> None:
    """Several lines that are all in `code`, with nothing else on them, are one block of code."""
    node, pieces = suspect.node, editor.pieces_of(suspect)
    has_lines = any(piece.gap >= BLOCK_GAP for piece in pieces[1:])
    if not has_lines or editor.line_before(suspect) or not suspect.text:
        return
    is_all_code = node.name == "code" or not _outside_code("", suspect.markup).strip()
    if is_all_code and not any(x.after or x.setting.pre or x.setting.heading for x in pieces):
        editor.override(node).is_code_block = True
        for setting in editor.new_settings(pieces):
            setting.pre, setting.keeps_lines = node, False
            setting.item, setting.row = suspect.setting.item, suspect.setting.row
            if suspect.setting.owner is node and node.name == "ol" and suspect.setting.outer:
                setting.item = suspect.setting.outer.item


LINES_OF_CODE: Idiom = Idiom(
    _may_be_lines_of_code,
    _judge_lines_of_code,
    names=("code",),
    only_in="nowhere",
    watched=(("class", "code(?![a-z])|codebl"),),
)


def start_line(node: Node, parent: Node, editor: Editor) -> None:
    """End the line before, unless a line end or a `<br>` since its start has done that."""
    text, pen = editor.draft.text, editor.pen
    last, last_parent, length, gap = editor.notes.get(LINE, (None, None, 0, 0))
    if last_parent is parent:
        has_text = text.end > length
        has_break = pen.gap // LINE_GAP > (0 if has_text else gap // LINE_GAP)
        tail = text.read(max(length, text.start, text.end - 256), text.end).rstrip(" \t")
        if not (has_break or tail.endswith("\n")):
            pen.gap += LINE_GAP
    elif last and last.closed_at > node.start and _is_named_line(last, editor):
        return  # It is a part of the line that is open.
    editor.notes[LINE] = node, parent, text.end, pen.gap


def _is_named_line(node: Node, editor: Editor) -> bool:
    """A `div` with no class is a line. One with some other class is likelier to hold the lines."""
    classes = editor.classes(node)
    return node.name != "div" or not classes or names_line(classes)


def _follow_line(node: Node, editor: Editor) -> bool:
    draft, is_named = editor.draft, "line" in node.attributes and names_line(editor.classes(node))
    if is_named and node.name == "div" and _opens_block_of_code(node, editor):
        _keep_as_code(node.parent, editor)
        editor.override(node.parent).is_code_block = True
    pre = draft.setting.pre
    if pre is None or pre is node or node.flags & EMPTY or node.name in TABLE_PARTS:
        return False
    if node.name == "div" or is_named:
        start_line(node, node.parent, editor)
    is_free = draft.setting.owner is not node and pre.name not in PREFORMATTED
    if is_named and node.name == "div" and is_free and not names_line(editor.classes(node.parent)):
        # The white space between the lines is only that of the page's source.
        draft.setting = draft.setting.copy(draft.setting.owner, draft.setting.outer)
        draft.setting.keeps_lines = False
        editor.own_setting(node).keeps_lines = True
    return False


def _opens_block_of_code(line: Node, editor: Editor) -> bool:
    draft, block = editor.draft, line.parent
    is_first = not (draft.pieces and draft.pieces[-1].start > block.start)
    is_free = draft.setting.pre is None and draft.setting.owner is not line
    is_kept = block.name == "div" and block.level > draft.floor and editor.needs.converts
    return is_first and is_free and is_kept and names_code_block(editor.classes(block))


LINE: Idiom = Idiom(
    _follow_line, names=("div",), only_in="code", watched=(("class", "line(?![-_a-z])"),)
)
