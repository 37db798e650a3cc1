"""Links, buttons and labels that are there to be clicked, and are no part of the text."""

from __future__ import annotations

import re

from ...._cues.decorations import is_copy_label, is_edit_label, is_line_numbers, is_link_mark
from ...._engine.events import Node
from ...draft.roles import DECORATION
from .scene import Idiom, Scene, Suspect

# It matches a link into the page, unless a look at its content shows that it has a name.
_NAMELESS_LINK = r'^#[^>]*+>(?![a-zA-Z0-9]|<(?:code|em|strong|span class="(?:std|pre))[ >"])'
_ends_in_word = re.compile("[a-z] ").fullmatch
_starts_with_element = re.compile(r"<a[^>]*+><(?:code|em|strong)[ >]").match


def _may_be_link_mark(node: Node, scene: Scene) -> bool:
    setting, href = scene.draft.setting, scene.attribute(node, "href")
    if node.name != "a" or "#" not in href or (setting.pre and not setting.heading):
        return False
    return bool(setting.heading) or href[0] == "#" or "headerlink" in scene.classes(node)


def _judge_link_mark(link: Suspect, scene: Scene) -> None:
    href, is_in_heading = scene.attribute(link.node, "href"), link.setting.heading is not None
    if is_link_mark(href, link.text, is_in_heading) and (
        is_in_heading or not _starts_with_element(link.markup)
    ):
        scene.replace(link, DECORATION)


LINK_MARK = Idiom(
    _may_be_link_mark,
    _judge_link_mark,
    names=("a",),
    only_in="heading",
    watched=(("href", _NAMELESS_LINK), ("class", "headerl")),
)


def _may_be_edit_link(node: Node, scene: Scene) -> bool:
    if re.search("(?i)edit-?(?:section|link)", scene.classes(node)):
        return True
    setting = scene.draft.setting
    is_in_heading = node.name == "a" and setting.heading is not None
    return is_in_heading and "edit" in scene.attribute(node, "href").partition("#")[0]


def _judge_edit_link(link: Suspect, scene: Scene) -> None:
    is_first = link.setting.heading and link.setting.heading.end == link.node.start
    is_in_brackets = link.text[:1] + link.text[-1:] == "[]" and len(link.text) < 60
    if is_in_brackets or (is_edit_label(link.text) and not is_first):
        scene.replace(link, DECORATION)


EDIT_LINK = Idiom(
    _may_be_edit_link,
    _judge_edit_link,
    names=("a",),
    only_in="heading",
    watched=(("class", "edit"),),
)


def _is_control(node: Node, scene: Scene) -> bool:
    is_named = re.search("(?i)copy|clipboard", scene.classes(node))
    return node.name in ("button", "clipboard-copy") or is_named is not None


def _judge_control(control: Suspect, scene: Scene) -> None:
    is_in_code = control.node.name == "button" and control.setting.pre
    start, source = control.node.start, scene.draft.splice.buffer
    follows_word = _ends_in_word(source.read(max(start - 2, source.start), start))
    is_in_sentence = follows_word and control.node.parent.name in ("p", "li")
    if (is_in_code and len(control.text) < 30) or (
        is_copy_label(control.text) and not is_in_sentence
    ):
        scene.replace(control, DECORATION)


CONTROL = Idiom(
    _is_control,
    _judge_control,
    names=("button", "clipboard-copy"),
    watched=(("class", "copy|clipb"),),
)


def _is_unselectable(node: Node, scene: Scene) -> bool:
    values = [value for name, value in scene.style(node).items() if name.endswith("user-select")]
    return "none" in values or "select-none" in scene.classes(node).split()


def _judge_unselectable(suspect: Suspect, scene: Scene) -> None:
    """What a reader cannot copy with the code is a prompt, a number or a toolbar."""
    pre, text = suspect.setting.pre, suspect.text
    is_beside_code = pre not in (None, suspect.node) and suspect.node.name != "code"
    if (text and is_beside_code and (len(text) < 60 or is_line_numbers(text))) or is_copy_label(
        text
    ):
        scene.replace(suspect, DECORATION)


UNSELECTABLE = Idiom(
    _is_unselectable,
    _judge_unselectable,
    watched=(("style", "user-s"), ("class", "select-n")),
)


def _is_tab_label(node: Node, scene: Scene) -> bool:
    return node.name == "label" or scene.attribute(node, "role") == "tab"


def _part_from_last_label(label: Suspect, scene: Scene) -> None:
    if scene.notes.get(TAB_LABEL) == label.hold.offset and label.text:
        scene.enclose(label, " ", "")
    scene.notes[TAB_LABEL] = label.end_offset


TAB_LABEL: Idiom = Idiom(
    _is_tab_label, _part_from_last_label, names=("label",), watched=(("role", "tab"),)
)
