"""Items that are ticked, and lists that an editor has written as a flat run of blocks."""

from __future__ import annotations

import re

from ...._base.patterns import lazy_pattern
from ...._engine.events import Node, new_node
from ...draft.edits import DECORATION
from ...draft.items import Item, flat_item
from .editor import Editor, Idiom, Suspect

_DEEPEST = 5
_TASKS = {"checked": "[x] ", "unchecked": "[ ] "}
_find_word_level = lazy_pattern(r"l\d+ level(\d)").search
# Word writes an item's own bullet or number, and pads it with no-break spaces.
_match_word_marker = lazy_pattern(
    r"\s*+(?:(\(?(?:[0-9]++(?:\.[0-9]++)*+|[a-zA-Z]|[ivxlIVXL]{2,6})(?:[.)]|(?= ?\xa0\xa0))"
    r"|[^\w\s]|[Øüv](?=\xa0\xa0)) ?\xa0|[·•§▪◦\uf000-\uf0ff] )\s*+"
).match


def _tick(node: Node, editor: Editor) -> bool:
    item, pieces = editor.draft.setting.item, editor.draft.pieces
    opens_item = item and item.node and not (pieces and pieces[-1].start > item.node.start)
    if item and opens_item and editor.attribute(node, "type").lower() == "checkbox":
        item.task = _TASKS["checked" if editor.has_attribute(node, "checked") else "unchecked"]
    return False


CHECKBOX: Idiom = Idiom(_tick, names=("input",))


def _add_item(
    node: Node, editor: Editor, depth: int, is_numbered: bool, around: Item | None
) -> Item:
    """Make an element the next item of the flat list so far."""
    step, items = int(is_numbered), editor.flat_items
    depth = min(depth, len(items), _DEEPEST)
    last = items[depth] if depth < len(items) and items[depth].step == step else None
    owner = last.owner if last else node.parent
    if not (last or (is_numbered and not depth and owner.name == "ol")):
        owner = new_node("ol" if is_numbered else "ul", "", node.start, node.start, 0, node.parent)
    outer = items[depth - 1] if depth else around
    item = flat_item(node, owner, last, outer, step)
    item.type = editor.attribute(owner, "type")
    editor.flat_items = editor.override(node).items = (*items[:depth], item)
    return item


def _may_be_item_label(node: Node, editor: Editor) -> bool:
    item, pieces = editor.draft.setting.item, editor.draft.pieces
    opens_item = item and item.node and not (pieces and pieces[-1].start > item.node.start)
    return bool(opens_item) and editor.needs.converts and editor.style(node).get("float") == "left"


def _judge_item_label(label: Suspect, editor: Editor) -> None:
    """A word processor hides the list's own markers, and floats its labels in their place."""
    item = label.setting.item
    if item and item.step and re.fullmatch("[0-9]{1,9}[.)]", label.text):
        item.follow_label(label.text)
        editor.replace(label, DECORATION)
    elif item and not item.step and label.text in ("•", "◦", "▪"):
        editor.replace(label, DECORATION)


ITEM_LABEL: Idiom = Idiom(_may_be_item_label, _judge_item_label, watched=(("style", "float"),))


def _word_level(node: Node, editor: Editor) -> int:
    level = _find_word_level(editor.style(node).get("mso-list", ""))
    return int(level[1]) if level and node.name == "p" and editor.needs.converts else 0


def _judge_word_item(suspect: Suspect, editor: Editor) -> None:
    offset, marker = suspect.hold.offset, ""
    end = next(
        (each.offset for each in editor.pieces_of(suspect) if each.after), suspect.end_offset
    )
    if found := _match_word_marker(editor.draft.text.read(offset, end)):
        editor.leave_out(suspect, offset + found.end())
        marker = found[1] or ""
    is_numbered = marker.endswith((".", ")")) or marker[:1].isdecimal()
    depth = _word_level(suspect.node, editor) - 1
    if not editor.is_blank_since(editor.notes.get(WORD_ITEM, -1), offset):
        editor.flat_items = ()
    editor.notes[WORD_ITEM] = suspect.end_offset
    item = _add_item(suspect.node, editor, depth, is_numbered, suspect.setting.item)
    for setting in editor.new_settings(editor.pieces_of(suspect)):
        setting.item = item
    item.follow_label(marker)


WORD_ITEM: Idiom = Idiom(
    lambda node, editor: _word_level(node, editor) > 0,
    _judge_word_item,
    watched=(("style", "mso-l"),),
)


def _follow_quill_item(node: Node, editor: Editor) -> bool:
    kind = editor.attribute(node, "data-list") if node.name == "li" else ""
    if not (editor.needs.converts and (kind in ("bullet", "ordered") or kind in _TASKS)):
        return False
    last = editor.flat_items[-1].node if editor.flat_items else None
    if last is None or last.parent is not node.parent:
        editor.flat_items = ()
    indent = re.search(r"ql-indent-(\d)", editor.classes(node))
    setting = editor.own_setting(node)
    around = setting.item and setting.item.outer
    setting.item = _add_item(
        node, editor, int(indent[1]) if indent else 0, kind == "ordered", around
    )
    setting.item.task = _TASKS.get(kind, "")
    return False


QUILL_ITEM: Idiom = Idiom(_follow_quill_item, watched=(("data-list", ""),))
