"""Formulas. A page may have several copies of one: MathML, TeX, a picture and rendered spans."""

from __future__ import annotations

import re
from collections import Counter
from functools import lru_cache
from unicodedata import normalize
from urllib.parse import unquote, unquote_plus

from ...._base.patterns import lazy_pattern
from ...._cues.formulas import is_typeset
from ...._engine.events import Node
from ...._math.linear import linear_text
from ...._math.tex import LONGEST_TEX, has_command, in_one_line, reads_as_tex, undelimited
from ...._syntax.elements import BLOCK, EMPTY, FOREIGN, local_name
from ...draft.edits import Formula
from ...draft.pieces import Piece
from .editor import Editor, Idiom, Suspect

_TEX_WORDS = frozenset("math mathjax arithmatex latex katex tex equation".split())
_is_displayed_apart = lazy_pattern(
    r"""(?i)display=["']?(?:block|true)|mode=display|[-_ "]display(?:math)?[ "]|element-block"""
).search
_TEX_ELEMENTS = ("math-renderer", "eq")
_TEX_ATTRIBUTES = ("data-tex", "data-latex", "data-math", "data-formula")
# A service that draws formulas takes the TeX as a parameter, as the whole query, or as the path.
_match_tex_address = lazy_pattern(
    r"(?is)(?=.*(?:tex|math|formula|equation|cht=tx))(?:.*?[?&](?:chl|latex|tex|math|formula)=([^&]*)"
    r"|[^?]*\?(.*)|.*?/(?:svg|png|gif|latex|tex|math|formula|equation)/(.*))"
).match
_find_mathml = lazy_pattern(r"(?i)<(?:\w+:)?math[\s>]").finditer
_is_photo = lazy_pattern(r"(?i)\.(?:jpe?g|webp|avif)\b").search
# Sphinx writes a formula's number first.
_match_number = lazy_pattern(r"\(([-\w.]{1,12})\)\s*[¶#\uf0c1]?\s*").match
# The order in which the copies of one formula follow one another.
_PREVIEW, _RENDERED, _SOURCE, _PICTURE = range(4)


def _rank(node: Node) -> int:
    if node.name in ("script", "img"):
        return _SOURCE if node.name == "script" else _PICTURE
    return _PREVIEW if "_Preview" in node.attributes else _RENDERED


def _earlier_copies(suspect: Suspect) -> list[Suspect]:
    copies = [suspect]
    while (last := copies[-1].previous) and _rank(last.node) < _rank(copies[-1].node):
        if last.node.name == "math" and suspect.node.name == "script":
            break  # MathJax wraps what it has rendered, so bare MathML is another formula.
        copies.append(last)
    return copies[1:]


def _give_formula(
    suspect: Suspect, editor: Editor, tex: str, is_apart: bool, text: str = "", joins: bool = True
) -> None:
    tex, earlier = in_one_line(tex), _earlier_copies(suspect) if joins else []
    if not 0 < len(tex) <= LONGEST_TEX:
        return
    known = [each.stand_in.text for each in earlier if each.stand_in]
    text, offset = (
        text or "".join(known[:1]) or linear_text(tex),
        [suspect, *earlier][-1].hold.offset,
    )
    before = editor.draft.text.read(max(offset - 1, editor.draft.text.start), offset)
    is_mixed_number = before.isdecimal() and re.match(r"\d+/", text) is not None  # As in 2 1/2.
    formula = Formula(" " * is_mixed_number + text, tex, is_apart)
    editor.replace(suspect, formula, since=earlier[-1] if earlier else None)
    table = suspect.setting.table
    if is_apart and table and table.is_open_to_signs(suspect.end):
        table.holds_sections = True


def _letters(text: str) -> Counter[str]:
    """Count the digits and letters, but not Greek ones, which TeX spells in many ways."""
    return Counter(re.findall(r"[^\W_\u0370-\u03ff]", normalize("NFKC", text)))


def _is_only_copies(suspect: Suspect, *copies: str) -> bool:
    """Return whether an element shows nothing that these forms of one formula do not have."""
    return not _letters(suspect.text) - _letters("".join(copies))


@lru_cache(1)  # The elements around a `math` ask again.
def _read_mathml(markup: str) -> tuple[str, str, str]:
    """Return the formula's TeX, its line, and all the text in its markup."""
    from ...._math.mathml import read_mathml

    source, made, text = read_mathml(markup)
    return source or made, linear_text(made) if made else "", text


def _judge_typeset(typeset: Suspect, editor: Editor) -> None:
    typeset.lingers, markup = True, typeset.markup  # Its source or its picture may follow.
    starts = [each.start() for each in _find_mathml(markup)]
    is_mathml = local_name(typeset.node.name) == "math"
    if not starts:
        _judge_delimited(typeset, editor)
    elif len(starts) == 1 or is_mathml:
        end = markup.lower().rfind("math>", starts[0] + 8) + 5
        tex, line, text = _read_mathml(markup[starts[0] : end if end > 5 else None])
        if is_mathml or _is_only_copies(typeset, text, line, tex):
            is_apart = _is_displayed_apart(markup[: markup.find(">", starts[0]) + 1])
            _give_formula(typeset, editor, tex, is_apart is not None, line)
        else:
            typeset.lingers = False
    else:
        typeset.lingers = False


TYPESET: Idiom = Idiom(
    lambda node, editor: not node.flags & EMPTY and is_typeset(node, editor.draft.document),
    _judge_typeset,
    names=("math", "mjx-container"),
    watched=(("class", "math|katex"),),
)


def _tex_in_attributes(node: Node, editor: Editor) -> str:
    tex = next(filter(None, (editor.attribute(node, name) for name in _TEX_ATTRIBUTES)), "").strip()
    found = undelimited(tex)
    return found[0] if found else tex if reads_as_tex(tex) else ""


def _is_named_as_tex(node: Node, editor: Editor) -> bool:
    return node.name in _TEX_ELEMENTS or not _TEX_WORDS.isdisjoint(editor.class_words(node))


def _may_hold_tex(node: Node, editor: Editor) -> bool:
    if editor.draft.setting.pre or node.flags & (EMPTY | FOREIGN):
        return False
    is_named = _is_named_as_tex(node, editor) or _tex_in_attributes(node, editor) != ""
    return is_named and not is_typeset(node, editor.draft.document)


def _shows_formula(suspect: Suspect, editor: Editor, tex: str) -> bool:
    """Return whether an element shows the TeX of its attribute, and is no cell with a result."""
    if not suspect.text:
        is_named = _is_named_as_tex(suspect.node, editor) or is_typeset(
            suspect.node, editor.draft.document
        )
        return is_named or re.search(r"[\\^=]", tex) is not None
    line = linear_text(tex)
    digits = set(filter(str.isdecimal, line))
    return _is_only_copies(suspect, line, line, tex) and digits <= set(suspect.text)


def _judge_delimited(suspect: Suspect, editor: Editor) -> None:
    """A class alone proves nothing, since "math" may as well name a whole section."""
    text, is_apart = suspect.lines, _is_displayed_apart(suspect.node.attributes) is not None
    tex = _tex_in_attributes(suspect.node, editor)
    if tex and _shows_formula(suspect, editor, tex):
        is_apart = is_apart or _is_displayed_apart(suspect.markup[:512]) is not None
        _give_formula(suspect, editor, tex, is_apart)
    elif found := undelimited(text):
        _give_formula(suspect, editor, found[0], found[1] or is_apart)
    elif (number := _match_number(text)) and (found := undelimited(text[number.end() :])):
        _give_formula(suspect, editor, f"{found[0]}\n\\tag{{{number[1]}}}", True)
    elif "<" not in suspect.markup[1:].rpartition("<")[0] and _is_bare_tex(suspect, editor):
        _give_formula(suspect, editor, text, is_apart)


def _is_bare_tex(suspect: Suspect, editor: Editor) -> bool:
    """Without a command, it takes a name that says more than "math"."""
    node, text = suspect.node, suspect.lines
    names = set(editor.classes(node).split())
    is_sure = editor.attribute(node, "env").endswith("math") or (
        text.isascii() and names in ({"math", "inline"}, {"math", "display"})
    )
    is_likely = node.name in ("span", "div") and has_command(text) and "$" not in text
    return (is_sure or is_likely) and not re.search(r"(?<!\\)\\[(\[]", text) and reads_as_tex(text)


DELIMITED: Idiom = Idiom(
    _may_hold_tex,
    _judge_delimited,
    names=_TEX_ELEMENTS,
    watched=(("class", "math|atex|equat"), *((name, "") for name in _TEX_ATTRIBUTES)),
)


def _is_media_or_code(piece: Piece) -> bool:
    """A `code` may have opened before the block's text, where its markup is no longer held."""
    node = piece.parent
    while node.level and node.name != "code" and not node.flags & BLOCK:
        node = node.parent
    return piece.after is not None or node.name == "code"


def _judge_bare(block: Suspect, editor: Editor) -> None:
    pieces = editor.pieces_of(block)
    is_code = "<code" in block.markup.lower() or any(map(_is_media_or_code, pieces))
    if block.text.startswith("$$") and not is_code and (found := undelimited(block.lines)):
        _give_formula(block, editor, *found, joins=False)


# This one starts from text: a block that opens with a dollar sign.
BARE: Idiom = Idiom(lambda node, editor: editor.draft.setting.pre is None, _judge_bare)


def _judge_script(script: Suspect, editor: Editor) -> None:
    source = script.markup[script.markup.index(">") + 1 :].rpartition("</")[0]
    tex = re.sub(r"%?\s?<!\[CDATA\[|%?\]\]>", "", source)
    _give_formula(script, editor, tex, "mode=display" in editor.attribute(script.node, "type"))


SCRIPT: Idiom = Idiom(
    lambda node, editor: editor.attribute(node, "type").startswith("math/tex"),
    _judge_script,
    names=("script",),
    is_undisplayed=True,
)


def _tex_of_picture(node: Node, editor: Editor) -> str:
    raw, is_named = node.attributes, _is_named_as_tex(node, editor)
    if not (is_named or "\\" in raw or "%5c" in raw.lower()):
        return ""
    alt, address = editor.attribute(node, "alt").strip(), editor.attribute(node, "src")[:2048]
    if (has_command(alt) or (is_named and not _is_photo(address))) and reads_as_tex(alt):
        return alt
    if not (found := _match_tex_address(address)):
        return ""
    tex = unquote_plus(found[1]) if found[1] else unquote(found[2] or found[3] or "")
    return tex.replace("&space;", " ").replace("&plus;", "+") if has_command(tex) else ""


def _judge_picture(picture: Suspect, editor: Editor) -> None:
    tex = _tex_of_picture(picture.node, editor)
    tex, is_apart = undelimited(tex) or (tex, False)
    words = editor.class_words(picture.node)
    is_apart = is_apart or not words.isdisjoint(("display", "center", "aligncenter", "block"))
    earlier = picture.previous and picture.previous.stand_in
    is_copy = editor.has_attribute(picture.node, "aria-hidden") or (
        isinstance(earlier, Formula) and earlier.tex == in_one_line(tex)
    )
    _give_formula(picture, editor, tex, is_apart, joins=is_copy)


PICTURE: Idiom = Idiom(
    lambda node, editor: _tex_of_picture(node, editor) != "", _judge_picture, ("img",)
)
