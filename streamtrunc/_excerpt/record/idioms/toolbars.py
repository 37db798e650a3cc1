"""Copy buttons and languages' labels, which are left out only as controls or at code's edge."""

from __future__ import annotations

from ...._base.patterns import lazy_pattern
from ...._cues.code import language_named, names_code_label
from ...._cues.decorations import TITLES_AND_CELLS, is_copy_label
from ...._engine.events import OPEN, Node
from ...._syntax.elements import HEADINGS
from ...._text.display import collapse, single_spaced
from ...draft.edits import DECORATION
from ...draft.shown import shown_since
from .doubts import Sequel
from .editor import Editor, Idiom, Suspect

_LONGEST_LABEL = 80
_LABEL_BLOCKS = frozenset(("div", "figcaption", "header", "figure", "pre", "body"))
_find_code_in_div = lazy_pattern(
    r"(?i)<div[^<>]*+>\s*+<(?:code|pre)[ >]|<div[^<>]*?cm-content"
).search


def _is_control(node: Node, editor: Editor) -> bool:
    return node.name in ("button", "clipboard-copy") or editor.attribute(node, "role") == "button"


def _may_be_control(node: Node, editor: Editor) -> bool:
    is_named = not {"copy", "clipboard"}.isdisjoint(editor.class_words(node))
    if _is_control(node, editor) or (is_named and node.name in ("a", "span")):
        editor.doubts.passed_over = node, lambda text: ""
        return True
    return is_named or editor.is_unselectable(node)


def _judge_control(control: Suspect, editor: Editor) -> None:
    node, pre, text = control.node, control.setting.pre, control.text
    is_control = _is_control(node, editor)
    is_at_edge = pre is not None and _is_at_edge(control, editor)
    is_in_toolbar = is_at_edge and is_control and len(text) < _LONGEST_LABEL
    is_beside_title = is_control and control.setting.heading and "copy" in node.attributes.lower()
    is_label = is_copy_label(text.partition(" ")[0] if is_beside_title else text)
    if (
        not (is_in_toolbar or (is_label and len(text) < _LONGEST_LABEL))
        or node.name in TITLES_AND_CELLS
        or node is pre
    ):
        return
    block, before = control.block, editor.line_before(control)
    follows_code = editor.follows_code(control)

    def stays(sequel: Sequel) -> bool:
        after = sequel.on_the_line
        if pre:
            return not (is_at_edge or (is_control and not (before and after)))
        if block.name in HEADINGS:
            return not (is_control and bool(before) != bool(after))
        if after or follows_code or sequel.setting.pre:
            return bool(after) or (bool(before) and not follows_code and block.name in ("p", "li"))
        is_all = block.name in TITLES_AND_CELLS and block.closed_at < OPEN
        return bool(before) or is_all or not is_control

    editor.doubt(control, stays, block if block.name in HEADINGS else None)


CONTROL: Idiom = Idiom(
    _may_be_control,
    _judge_control,
    names=("button", "clipboard-copy"),
    watched=(("class", "copy|clipb|select-n"), ("style", "user-s")),
)


def _is_at_edge(suspect: Suspect, editor: Editor) -> bool:
    """Return whether something in a `pre` comes before all of its code, or after its `code`."""
    start, offset = editor.notes.get(CODE_START, (-1, 0))
    pre = suspect.setting.pre
    if pre and pre.start == start and suspect.hold.offset < offset + _LONGEST_LABEL:
        shown = shown_since(editor.draft, start, offset)
        if collapse(shown).strip() == suspect.shown:
            return True
    return editor.follows_code(suspect)


def _may_be_label(node: Node, editor: Editor) -> bool:
    may_be = node.name in ("div", "span", "figcaption", "header")
    return may_be and names_code_label(editor.classes(node))


def _judge_label(label: Suspect, editor: Editor) -> None:
    language, pre = language_named(label.shown), label.setting.pre
    if not language or editor.line_before(label) or label.block.name not in _LABEL_BLOCKS:
        return
    follows_code = editor.follows_code(label)
    is_at_edge = _is_at_edge(label, editor) if pre else follows_code
    if not follows_code:
        editor.notes[LANGUAGE_LABEL] = language, label.end_offset

    def stays(sequel: Sequel) -> bool:
        if pre:
            return not is_at_edge
        return bool(sequel.on_the_line) or not (is_at_edge or sequel.setting.pre)

    editor.doubt(label, stays)


LANGUAGE_LABEL: Idiom = Idiom(
    _may_be_label, _judge_label, watched=(("class", "lang|toolb|code.{0,8}head|code.{0,8}title"),)
)


def _note_code_start(node: Node, editor: Editor) -> bool:
    """A label names the code after it, even with a file's name or a button between them."""
    draft = editor.draft
    language, offset = editor.notes.pop(LANGUAGE_LABEL, ("", 0))
    if language and draft.text.end < offset + _LONGEST_LABEL:
        editor.override(node).language = language
    if draft.setting.pre is node:
        editor.notes[CODE_START] = node.start, draft.text.end
    return False


CODE_START: Idiom = Idiom(_note_code_start, names=("pre",))


def _is_frame_in_code(node: Node, editor: Editor) -> bool:
    return node.name == "div" and node.parent is editor.draft.setting.pre


def _judge_toolbar(frame: Suspect, editor: Editor) -> None:
    """Some pages put a whole widget in the `pre`, with a language and buttons before its code."""
    draft, start = editor.draft, frame.node.start
    found = _find_code_in_div(markup := draft.splice.buffer.read(start, frame.end))
    end = start + found.start() if found else 0
    before = [each for each in editor.pieces_of(frame) if each.start < end]
    texts = [
        " " * bool(each.gap) + draft.text.read(each.offset, each.end)
        for each in before
        if "button" not in (each.parent.name, each.parent.parent.name)
    ]
    label, _, rest = single_spaced("".join(texts)).partition(" ")
    language = language_named(label)
    has_button = found is not None and "<button" in markup[: found.start()].lower()
    is_label = language or is_copy_label(label) or (has_button and (label.isalnum() or not label))
    if before and is_label and (not rest or is_copy_label(rest)):
        editor.leave_out(frame, before[-1].end)
        if language:
            editor.override(frame.node).language = language


TOOLBAR: Idiom = Idiom(_is_frame_in_code, _judge_toolbar, names=("div",), only_in="code")


def _is_tooltip_after_lines(node: Node, editor: Editor) -> bool:
    """Doxygen keeps the tooltips of its links after the lines, and a style sheet hides them."""
    setting = editor.draft.setting
    return bool(setting.pre and not setting.keeps_lines) and editor.classes(node) == "ttc"


def _leave_out_tooltip(tooltip: Suspect, editor: Editor) -> None:
    editor.replace(tooltip, DECORATION)


TOOLTIP: Idiom = Idiom(_is_tooltip_after_lines, _leave_out_tooltip, names=("div",), only_in="code")
