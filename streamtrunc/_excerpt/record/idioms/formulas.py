"""Formulas. A page may have several copies of one: MathML, TeX, a picture and rendered spans."""

from __future__ import annotations

import re
from urllib.parse import unquote

from ...._cues.formulas import is_typeset
from ...._engine.events import Node
from ...._math.linear import linear_text
from ...._math.tex import LONGEST_TEX, has_command, undelimited
from ...._syntax.elements import EMPTY
from ...draft.roles import Formula
from .scene import Idiom, Scene, Suspect

_is_tex_class = re.compile(
    r"(?i)(?<![^\s_-])(?:math(?:jax)?|arithmatex|[lk]atex|equation)(?![^\s_-])"
).search
_is_displayed_apart = re.compile(
    r"""(?i)display=["']?(?:block|true)|mode=display|[-_ "]display[ "]|element-block"""
).search
_TEX_ATTRIBUTES = ("data-tex", "data-latex", "data-math", "data-formula")
_find_tex_in_address = re.compile(
    r"(?is)(?:latex|tex|math|formula|equation|cht=tx).*?(?:[?&](?:chl|latex|tex|math|formula)=|[?/])"
    r"([^&/?=]*(?:%5c|\\)[^&?]*)"
).search
_match_number = re.compile(r"\(([-\w.]{1,12})\) ?[¶#\uf0c1]? ?").match  # Sphinx writes it first.
# The order in which the copies of one formula follow one another.
_PREVIEW, _RENDERED, _SOURCE, _PICTURE = range(4)


def _rank(node: Node) -> int:
    if node.name in ("script", "img"):
        return _SOURCE if node.name == "script" else _PICTURE
    return _PREVIEW if "_Preview" in node.attributes else _RENDERED


def _earlier_copies(suspect: Suspect) -> list[Suspect]:
    copies = [suspect]
    while (last := copies[-1].previous) and _rank(last.node) < _rank(copies[-1].node):
        copies.append(last)
    return copies[1:]


def _give_formula(
    suspect: Suspect, scene: Scene, tex: str, is_apart: bool, text: str = "", joins: bool = True
) -> None:
    tex, earlier = " ".join(tex.split()), _earlier_copies(suspect) if joins else []
    if wrapped := re.fullmatch(r"\{\\(?:display|text)style (.*)\}", tex):  # As on Wikipedia.
        tex = wrapped[1].strip()
    if not 0 < len(tex) <= LONGEST_TEX:
        return
    known = [each.stand_in.text for each in earlier if each.stand_in]
    text, offset = (
        text or "".join(known[:1]) or linear_text(tex),
        [suspect, *earlier][-1].hold.offset,
    )
    before = scene.draft.text.read(max(offset - 1, scene.draft.text.start), offset)
    is_mixed_number = before.isdecimal() and re.match(r"\d+/", text) is not None  # As in 2 1/2.
    formula = Formula(" " * is_mixed_number + text, tex, is_apart)
    scene.replace(suspect, formula, since=earlier[-1] if earlier else None)
    table = suspect.setting.table
    if is_apart and table and table.is_open_to_signs(suspect.end):
        table.holds_sections = True


def _is_outermost_typeset(node: Node, scene: Scene) -> bool:
    outer = scene.notes.get(TYPESET)
    if node.flags & EMPTY or not is_typeset(node, scene.draft.document):
        return False
    if outer is None or outer.closed_at <= node.start:
        scene.notes[TYPESET] = node
        return True
    return False


def _judge_typeset(typeset: Suspect, scene: Scene) -> None:
    from ...._math.mathml import read_mathml

    typeset.lingers, markup = True, typeset.markup  # Its source or its picture may follow.
    mathml = re.search(r"(?i)<math[\s>]", markup)
    is_apart = _is_displayed_apart(markup[: markup.find(">", mathml.start() if mathml else 0) + 1])
    if mathml:
        source, made = read_mathml(markup[mathml.start() :])
        text = linear_text(made) if made else ""
        _give_formula(typeset, scene, source or made, is_apart is not None, text)
    elif tex := _tex_in_attributes(typeset.node, scene):
        _give_formula(typeset, scene, tex, is_apart is not None)
    else:
        _judge_delimited(typeset, scene)


TYPESET: Idiom = Idiom(
    _is_outermost_typeset,
    _judge_typeset,
    names=("math", "mjx-container"),
    watched=(("class", "math|katex"),),
)


def _tex_in_attributes(node: Node, scene: Scene) -> str:
    tex = next(filter(None, (scene.attribute(node, name) for name in _TEX_ATTRIBUTES)), "")
    return (undelimited(tex.strip()) or (tex, False))[0]


def _may_hold_tex(node: Node, scene: Scene) -> bool:
    if scene.draft.setting.pre or node.flags & EMPTY or is_typeset(node, scene.draft.document):
        return False
    is_named = node.name == "math-renderer" or _is_tex_class(scene.classes(node)) is not None
    return is_named or _tex_in_attributes(node, scene) != ""


def _judge_delimited(suspect: Suspect, scene: Scene) -> None:
    """A class alone proves nothing, since "math" may as well name a whole section."""
    text, is_apart = suspect.text, _is_displayed_apart(suspect.node.attributes) is not None
    if tex := _tex_in_attributes(suspect.node, scene):
        is_apart = is_apart or _is_displayed_apart(suspect.markup[:512]) is not None
        _give_formula(suspect, scene, tex, is_apart)
    elif found := undelimited(text):
        _give_formula(suspect, scene, found[0], found[1] or is_apart)
    elif (number := _match_number(text)) and (found := undelimited(text[number.end() :])):
        line = f"{linear_text(found[0])} ({number[1]})"
        _give_formula(suspect, scene, f"{found[0]} \\tag{{{number[1]}}}", True, line)
    elif "<" not in suspect.markup[1:].rpartition("<")[0] and has_command(text) and "$" not in text:
        is_bare = suspect.node.name in ("span", "div") and not re.search(r"\\[(\[]", text)
        if is_bare:
            _give_formula(suspect, scene, text, is_apart)


DELIMITED = Idiom(
    _may_hold_tex,
    _judge_delimited,
    names=("math-renderer",),
    watched=(("class", "math|atex|equat"), *((name, "") for name in _TEX_ATTRIBUTES)),
)


def _judge_bare(block: Suspect, scene: Scene) -> None:
    pieces = scene.pieces_of(block)
    is_code = "<code" in block.markup.lower() or any(piece.after for piece in pieces)
    if block.text.startswith("$$") and not is_code and (found := undelimited(block.text)):
        _give_formula(block, scene, *found, joins=False)


# This one starts from text: a block that opens with a dollar sign.
BARE = Idiom(lambda node, scene: scene.draft.setting.pre is None, _judge_bare)


def _judge_script(script: Suspect, scene: Scene) -> None:
    source = script.markup[script.markup.index(">") + 1 :].rpartition("</")[0]
    tex = re.sub(r"%?\s?<!\[CDATA\[|%?\]\]>", "", source)
    _give_formula(script, scene, tex, "mode=display" in scene.attribute(script.node, "type"))


SCRIPT = Idiom(
    lambda node, scene: scene.attribute(node, "type").startswith("math/tex"),
    _judge_script,
    names=("script",),
    is_undisplayed=True,
)


def _tex_of_picture(node: Node, scene: Scene) -> str:
    raw = node.attributes
    is_named = _is_tex_class(classes := scene.classes(node)) or "tex" in classes.split()
    if not (is_named or "\\" in raw or "%5c" in raw.lower()):
        return ""
    alt = scene.attribute(node, "alt").strip()
    if (is_named and not re.search("[a-zA-Z]{4} [a-zA-Z]{2}", alt)) or has_command(alt):
        return alt
    found = _find_tex_in_address(scene.attribute(node, "src")[:2048])
    return unquote(found[1]) if found and has_command(unquote(found[1])) else ""


def _judge_picture(picture: Suspect, scene: Scene) -> None:
    tex = _tex_of_picture(picture.node, scene)
    tex, is_apart = undelimited(tex) or (tex, False)
    is_apart = (
        is_apart or re.search("display|center|block", scene.classes(picture.node)) is not None
    )
    earlier = picture.previous and picture.previous.stand_in
    is_copy = scene.has_attribute(picture.node, "aria-hidden") or (
        isinstance(earlier, Formula) and earlier.tex in tex
    )
    _give_formula(picture, scene, tex, is_apart, joins=is_copy)


PICTURE = Idiom(lambda node, scene: _tex_of_picture(node, scene) != "", _judge_picture, ("img",))
