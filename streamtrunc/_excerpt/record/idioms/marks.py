"""Emphasis that only a style gives, struck text, and quotation marks."""

from __future__ import annotations

from ...._engine.events import Node
from ...._syntax.elements import BLOCK, EMPTY, FOREIGN
from .editor import Editor, Idiom, Suspect

_LIGHTEST_BOLD = 600
_MOST_ANCESTORS = 16
_STRUCK_NAMES = ("s", "del", "strike")
_OPENING_QUOTES = "\"'“‘„«»「『"


def _marks_by_style(style: dict[str, str]) -> dict[str, bool]:
    """Return, by the name of the element that would do the same, whether the style gives it."""
    marks = {}
    weight, slant = style.get("font-weight", ""), style.get("font-style", "")
    if weight in ("bold", "bolder", "normal", "lighter"):
        marks["b"] = weight.startswith("bold")
    elif weight.isdecimal() and len(weight) <= 4:
        marks["b"] = int(weight) >= _LIGHTEST_BOLD
    if slant.startswith(("italic", "oblique", "normal")):
        marks["i"] = slant != "normal"
    if "line-through" in style.get("text-decoration-line", style.get("text-decoration", "")):
        marks["s"] = True
    return marks


def _follow_style(node: Node, editor: Editor) -> bool:
    setting = editor.draft.setting
    if not (setting.pre or node.flags & (EMPTY | FOREIGN)):  # In code, styles only colour it.
        marks = _marks_by_style(editor.style(node))
        if setting.heading:  # It is bold anyway.
            marks.pop("b", None)
        if marks:
            override = editor.override(node)
            override.marks = tuple(name for name in marks if marks[name])
            override.unmarks = tuple(name for name in marks if not marks[name])
    return False


STYLED: Idiom = Idiom(_follow_style, watched=(("style", "font-w|font-st|line-t"),))


def _strike(node: Node, editor: Editor) -> bool:
    setting = editor.draft.setting
    if setting.pre or node.flags & EMPTY or setting.struck:
        return False
    if node.name in _STRUCK_NAMES or "s" in _marks_by_style(editor.style(node)):
        editor.own_setting(node).struck = node
    return False


STRUCK: Idiom = Idiom(_strike, names=_STRUCK_NAMES, watched=(("style", "line-t"),))


def _add_quotation_marks(quoted: Suspect, editor: Editor) -> None:
    if quoted.text[:1] not in _OPENING_QUOTES:
        node, is_nested = quoted.node.parent, False
        while not node.flags & BLOCK and node.level > max(quoted.node.level - _MOST_ANCESTORS, 0):
            node, is_nested = node.parent, is_nested ^ (node.name == "q")
        editor.enclose(quoted, *(("‘", "’") if is_nested else ("“", "”")))


QUOTED: Idiom = Idiom(lambda node, editor: True, _add_quotation_marks, names=("q",))
