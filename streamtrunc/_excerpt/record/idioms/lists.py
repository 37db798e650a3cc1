"""Items that are ticked, and lists that an editor has written as a flat run of blocks."""

from __future__ import annotations

import re

from ...._engine.events import Node, new_node
from ...draft.items import Item
from .scene import Idiom, Scene, Suspect

_DEEPEST = 5
_TASKS = {"checked": "[x] ", "unchecked": "[ ] "}
_find_word_level = re.compile(r"l\d+ level(\d)").search
# Word writes an item's own bullet or number, and pads it with no-break spaces.
_match_word_marker = re.compile(r"\s*+(?:(\S{1,12}+) ?\xa0|[·•§▪◦\uf000-\uf0ff] )\s*+").match


def _tick(node: Node, scene: Scene) -> bool:
    item, pieces = scene.draft.setting.item, scene.draft.pieces
    opens_item = item and item.node and not (pieces and pieces[-1].start > item.node.start)
    if item and opens_item and scene.attribute(node, "type").lower() == "checkbox":
        item.task = _TASKS["checked" if scene.has_attribute(node, "checked") else "unchecked"]
    return False


CHECKBOX = Idiom(_tick, names=("input",))


def _add_item(
    suspect: Suspect, scene: Scene, depth: int, is_numbered: bool, around: Item | None
) -> Item:
    """Make the suspect the next item of the flat list before it, or the first of a new one."""
    node, step = suspect.node, int(is_numbered)
    items, end = scene.notes.get(_add_item, ((), -1))
    items = items if scene.is_blank_since(end, suspect.hold.offset) else ()
    depth = min(depth, len(items), _DEEPEST)
    last = items[depth] if depth < len(items) and items[depth].step == step else None
    owner = last.owner if last else node.parent
    if not (last or (is_numbered and not depth and owner.name == "ol")):
        owner = new_node("ol" if is_numbered else "ul", "", node.start, node.start, 0, node.parent)
    outer = items[depth - 1] if depth else around
    item = Item(owner, node, last.number + 1 if last else 1, step, outer)
    scene.cast(node).items = (*items[:depth], item)
    scene.notes[_add_item] = node.cast.items, suspect.end_offset
    for setting in scene.new_settings(scene.pieces_of(suspect)):
        setting.item = item
    return item


def _word_level(node: Node, scene: Scene) -> int:
    level = _find_word_level(scene.style(node).get("mso-list", ""))
    return int(level[1]) if level and node.name == "p" and scene.needs.afresh else 0


def _judge_word_item(suspect: Suspect, scene: Scene) -> None:
    offset, marker = suspect.hold.offset, ""
    end = next((each.offset for each in scene.pieces_of(suspect) if each.after), suspect.end_offset)
    if found := _match_word_marker(scene.draft.text.read(offset, end)):
        scene.leave_out(suspect, offset + found.end())
        marker = found[1] or ""
    is_numbered = marker.endswith((".", ")")) or marker[:1].isdecimal()
    depth = _word_level(suspect.node, scene) - 1
    item = _add_item(suspect, scene, depth, is_numbered, suspect.setting.item)
    if numbers := re.findall("[0-9]{1,9}", marker):
        item.number = int(numbers[-1])


WORD_ITEM = Idiom(
    lambda node, scene: _word_level(node, scene) > 0,
    _judge_word_item,
    watched=(("style", "mso-l"),),
)


def _is_quill_item(node: Node, scene: Scene) -> bool:
    kind = scene.attribute(node, "data-list") if node.name == "li" else ""
    return scene.needs.afresh and kind in ("bullet", "ordered", *_TASKS)


def _judge_quill_item(suspect: Suspect, scene: Scene) -> None:
    kind = scene.attribute(suspect.node, "data-list")
    indent = re.search(r"ql-indent-(\d)", scene.classes(suspect.node))
    around = suspect.setting.item and suspect.setting.item.outer
    item = _add_item(suspect, scene, int(indent[1]) if indent else 0, kind == "ordered", around)
    item.task = _TASKS.get(kind, "")


QUILL_ITEM = Idiom(_is_quill_item, _judge_quill_item, watched=(("data-list", ""),))
