"""Inline styles that part words which the tags would join, or that fold a text away."""

from __future__ import annotations

from ...._engine.events import Node
from ...._syntax.elements import BLOCK, EMPTY, FOREIGN, PARTS_CHILDREN, PHRASING
from ...draft.edits import DECORATION
from ...draft.pieces import BLOCK_GAP, SPACE_GAP
from .editor import Editor, Idiom, Suspect

_LONGEST_PREHEADER = 2000  # It is often padded with invisible characters.


_BLOCK_DISPLAYS = ("block", "flex", "grid", "list-item")


def _gap_around(node: Node, editor: Editor) -> int:
    style = editor.style(node)
    is_block = style.get("display") in _BLOCK_DISPLAYS and style.get("float", "none") == "none"
    return BLOCK_GAP if is_block else SPACE_GAP


def _may_stand_apart(node: Node, editor: Editor) -> bool:
    setting = editor.draft.setting
    if setting.pre or node.flags & (EMPTY | FOREIGN):
        return False
    if not (editor.needs.converts or setting.heading):  # Source markup needs only headings' text.
        return False
    display = editor.style(node).get("display", "")
    if display.endswith(("flex", "grid")):
        editor.own_setting(node).flex = node
        node.flags |= PARTS_CHILDREN if editor.needs.converts else 0
    is_item = node.parent is setting.flex and not editor.needs.converts  # Else the pen parts it.
    if node.flags & BLOCK or not (is_item or display in _BLOCK_DISPLAYS):
        return False
    if editor.needs.converts:
        editor.pen.gap |= _gap_around(node, editor)
    return True


def _set_apart(suspect: Suspect, editor: Editor) -> None:
    if editor.needs.converts:
        editor.pen.gap |= _gap_around(suspect.node, editor)
    else:  # A gap would change the text that describes the source.
        editor.enclose(suspect, " ", " ")


APART: Idiom = Idiom(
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


PREHEADER: Idiom = Idiom(_may_be_preheader, _judge_preheader, watched=(("style", "max-h"),))
