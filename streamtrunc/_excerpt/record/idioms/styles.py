"""Inline styles that part words which the tags would join, or that fold a text away."""

from __future__ import annotations

from ...._engine.events import Node
from ...._syntax.elements import BLOCK, EMPTY, FOREIGN, PHRASING
from ...draft.edits import DECORATION
from ...draft.pieces import BLOCK_GAP
from .editor import Editor, Idiom, Suspect

_LONGEST_PREHEADER = 2000  # It is often padded with invisible characters.


def _is_block(node: Node, editor: Editor) -> bool:
    style = editor.style(node)
    is_floated = style.get("float", "none") != "none"
    return not is_floated and style.get("display") in ("block", "flex", "grid", "list-item")


def _may_stand_apart(node: Node, editor: Editor) -> bool:
    setting = editor.draft.setting
    if setting.pre or node.flags & (EMPTY | FOREIGN):
        return False
    display = editor.style(node).get("display", "") if node.attributes else ""
    if display.endswith(("flex", "grid")):
        editor.own_setting(node).flex = node
    if node.flags & BLOCK:
        return False
    if display and _is_block(node, editor) and editor.needs.converts:
        editor.pen.gap |= BLOCK_GAP
    return node.parent is setting.flex or display in ("block", "flex", "grid", "list-item")


def _set_apart(suspect: Suspect, editor: Editor) -> None:
    if editor.needs.converts and _is_block(suspect.node, editor):
        editor.pen.gap |= BLOCK_GAP
    else:
        editor.enclose(suspect, " ", " ")


APART = Idiom(
    _may_stand_apart,
    _set_apart,
    names=(*sorted(PHRASING), "button", "data", "label", "time"),
    only_in="flex",
    watched=(("style", "display"),),
)


def _may_be_preheader(node: Node, editor: Editor) -> bool:
    """An e-mail folds its teaser away for good. A page's folded panel is there to be opened."""
    style = editor.style(node)
    is_folded = style.get("max-height") in ("0", "0px") and style.get("overflow") == "hidden"
    return is_folded and (style.get("mso-hide") == "all" or style.get("opacity") == "0")


def _judge_preheader(suspect: Suspect, editor: Editor) -> None:
    is_first = editor.is_blank_since(0, suspect.hold.offset)
    is_for_mail = "mso-hide" in editor.style(suspect.node)
    if (is_first or is_for_mail) and len(suspect.text) < _LONGEST_PREHEADER:
        editor.replace(suspect, DECORATION)


PREHEADER = Idiom(_may_be_preheader, _judge_preheader, watched=(("style", "max-h"),))
