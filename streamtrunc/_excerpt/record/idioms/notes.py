"""What stands in a sentence and is no part of it: footnotes' marks, sidenotes and page numbers."""

from __future__ import annotations

from ...._base.patterns import lazy_pattern
from ...._cues.notes import is_mark, is_page_number, names_mark, names_page_break, names_sidenote
from ...._engine.events import Node
from ...._syntax.elements import BLOCK, EMPTY
from ...draft.edits import DECORATION
from .editor import Editor, Idiom, Suspect

_has_link_to_a_place = lazy_pattern(r"""(?i)<a\s[^>]*?href=["']?[^"'\s>]*#""").search


def _may_be_mark(node: Node, editor: Editor) -> bool:
    """A raised element is judged as a whole, with any links in it."""
    setting = editor.draft.setting
    is_in_script = setting.script is not None and setting.script is not node
    if setting.pre or is_in_script or node.flags & (BLOCK | EMPTY):
        return False
    return node.name == "sup" or names_mark(node.attributes)


def _judge_mark(mark: Suspect, editor: Editor) -> None:
    node, link = mark.node, mark.node.parent
    is_all_of_link = link.name == "a" and link.end == node.start
    is_linked = _has_link_to_a_place(mark.markup) or (
        is_all_of_link and "#" in editor.attribute(link, "href")
    )
    is_raised = node.name == "sup" or "<sup" in mark.markup
    is_new = not any(piece.edit and piece.edit.is_note for piece in editor.pieces_of(mark))
    if is_new and is_mark(mark.text) and (is_linked or (is_raised and names_mark(mark.markup))):
        is_bare = mark.text[0] not in "[("
        if is_bare and editor.needs.brackets_marks:
            editor.enclose(mark, "[", "]")
        elif is_bare and node.name != "sup":
            editor.override(node).marks += ("sup",)
        editor.make_note(mark)


FOOTNOTE_MARK: Idiom = Idiom(
    _may_be_mark,
    _judge_mark,
    names=("sup",),
    watched=(("class", "footn"), ("role", "noteref"), ("epub:type", "")),
)


def _judge_sidenote(note: Suspect, editor: Editor) -> None:
    if " " in note.text and editor.line_before(note):
        editor.enclose(note, *((" ", "") if note.text[0] in "[(" else (" (", ")")))
        editor.make_note(note)


SIDENOTE: Idiom = Idiom(
    lambda node, editor: (
        node.name in ("span", "small")
        and names_sidenote(editor.classes(node))
        and not editor.draft.setting.pre
    ),
    _judge_sidenote,
    watched=(("class", "siden|marginn"),),
)


def _judge_page_number(number: Suspect, editor: Editor) -> None:
    if is_page_number(number.text):
        editor.replace(number, DECORATION)


PAGE_NUMBER: Idiom = Idiom(
    lambda node, editor: names_page_break(node.attributes),
    _judge_page_number,
    watched=(("role", "pageb"), ("epub:type", "")),
)
