"""Links and labels that are there to be clicked, and are no part of the text.

Each is left out only where its name, its place and its words all agree.
"""

from __future__ import annotations

import re

from ...._base.patterns import lazy_pattern
from ...._cues.decorations import (
    TITLES,
    TITLES_AND_CELLS,
    is_edit_label,
    is_pilcrow,
    may_be_permalink,
)
from ...._cues.marks import class_words
from ...._engine.events import Node
from .doubts import Sequel
from .editor import Editor, Idiom, Suspect

# It matches a link into the page, unless a look at its content shows that it has a name.
_NAMELESS_LINK = r'^#[^>]*+>(?![a-zA-Z0-9]|<(?:code|em|strong|span class="(?:std|pre))[ >"])'
_starts_with_element = lazy_pattern(r"<a[^>]*+><(?:code|em|strong)[ >]").match
_for_screen_readers = lazy_pattern(
    r"<span[^<>]*?(?:sr-only|visually-?hidden|screen-reader)[^<>]*+>[^<]*+</span>"
).subn
_PERMALINK_NAMES = frozenset(("headerlink", "permalink", "anchor"))
_LONGEST_LABEL = 80


def _without_checkbox(text: str) -> str:
    """Clean HTML writes a checkbox as text, and a second cleaning must judge as the first did."""
    return text.removeprefix("[x]").removeprefix("[ ]")


def _leave_out_beside_text(link: Suspect, editor: Editor, needs_own_line: bool) -> None:
    """Leave a link out, unless it is amid a sentence, or is all of a title or a cell."""
    block, before = link.block, _without_checkbox(editor.line_before(link))
    if needs_own_line and (before or block.name in ("p", "li")):
        return

    def stays(sequel: Sequel) -> bool:
        after = sequel.on_the_line
        is_all = not (before or sequel.character) and block.name in TITLES_AND_CELLS
        return is_all or bool(after if needs_own_line else before and after.isalnum())

    editor.doubt(link, stays, block)


def _may_be_link_mark(node: Node, editor: Editor) -> bool:
    setting, href = editor.draft.setting, editor.attribute(node, "href")
    if node.name != "a" or "#" not in href or (setting.pre and not setting.heading):
        return False
    return bool(setting.heading) or href[0] == "#" or "headerlink" in editor.class_words(node)


def _has_only_hidden_words(markup: str) -> bool:
    rest, count = _for_screen_readers("", markup)
    return count > 0 and not any(map(str.isalnum, re.sub("<[^<>]*+>|&#?\\w+;", "", rest)))


def _judge_link_mark(link: Suspect, editor: Editor) -> None:
    is_named = not _PERMALINK_NAMES.isdisjoint(editor.class_words(link.node))
    names_place = editor.attribute(link.node, "href").partition("#")[2][:1].isalnum()
    has_only_hidden_words = is_named and names_place and _has_only_hidden_words(link.markup)
    is_sure = is_pilcrow(link.text) or bool(link.text and has_only_hidden_words)
    if (is_sure or may_be_permalink(link.text)) and not _starts_with_element(link.markup):
        is_in_title = link.block.name in TITLES
        if is_sure or is_in_title or link.text in ("#", "§") or is_named:
            _leave_out_beside_text(link, editor, not (is_sure or is_in_title or is_named))


LINK_MARK: Idiom = Idiom(
    _may_be_link_mark,
    _judge_link_mark,
    names=("a",),
    only_in="heading",
    watched=(("href", _NAMELESS_LINK), ("class", "headerl")),
)


def _is_named_edit_link(node: Node, editor: Editor) -> bool:
    return not {"editsection", "editlink"}.isdisjoint(editor.class_words(node))


def _may_be_edit_link(node: Node, editor: Editor) -> bool:
    if _is_named_edit_link(node, editor):
        return node.name in ("a", "span", "small")
    is_in_heading = node.name == "a" and editor.draft.setting.heading is not None
    return is_in_heading and "edit" in class_words(editor.attribute(node, "href").partition("#")[0])


def _judge_edit_link(link: Suspect, editor: Editor) -> None:
    # A wiki writes it in its own language, but always in brackets.
    is_in_brackets = link.text[:1] + link.text[-1:] == "[]" and len(link.text) < _LONGEST_LABEL
    is_named = _is_named_edit_link(link.node, editor)
    if is_edit_label(link.text) or (is_in_brackets and is_named and "<a" in link.markup):
        if not link.setting.heading:
            _leave_out_beside_text(link, editor, needs_own_line=True)
        elif is_in_brackets or editor.line_before(link):
            _leave_out_beside_text(link, editor, needs_own_line=False)


EDIT_LINK: Idiom = Idiom(
    _may_be_edit_link,
    _judge_edit_link,
    names=("a",),
    only_in="heading",
    watched=(("class", "edit"),),
)


def _is_tab_label(node: Node, editor: Editor) -> bool:
    return node.name == "label" or editor.attribute(node, "role") == "tab"


def _part_from_last_label(label: Suspect, editor: Editor) -> None:
    if editor.notes.get(TAB_LABEL) == label.hold.offset and label.text:
        editor.enclose(label, " ", "")
    editor.notes[TAB_LABEL] = label.end_offset


TAB_LABEL: Idiom = Idiom(
    _is_tab_label, _part_from_last_label, names=("label",), watched=(("role", "tab"),)
)
