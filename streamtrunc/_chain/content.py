"""Makes a filter's text, names and values fit for their place in the document's view."""

from __future__ import annotations

import re

from .._engine.events import Node
from .._input.codecs import Codec
from .._syntax.elements import (
    EMPTY,
    FOREIGN,
    LEAVES_FOREIGN,
    MATH,
    MATH_FLAGS,
    SCOPE,
    SVG_FLAGS,
    VOID,
)
from .._syntax.grammar import DATA, RAWTEXT, TEXT_KINDS, find_raw_end
from .._syntax.references import escape_attribute, escape_text

_TAG_NAME = re.compile(r"[a-zA-Z][-\w.:]*")
_ATTRIBUTE_NAME = re.compile(r"""[^\s"'<>/=\0-\x1f\x7f-\x9f]+""")
_NOSCRIPT_END = r"(?i)<(?=/noscript[\s/>])"
# This finds a character that may need escaping or encoding in an attribute value.
_find_special = re.compile(r"[^ !#-%'-;=?-~]").search


def text_kind(node: Node) -> int:
    return DATA if node.flags & FOREIGN else TEXT_KINDS.get(node.name, DATA)


def check_retagging(node: Node, name: str | None) -> None:
    """Refuse a new name, or None for no tags, under which the content would be read otherwise."""
    if name == node.name:
        return
    if node.flags & FOREIGN:
        table = MATH_FLAGS if node.flags & MATH else SVG_FLAGS
        switches = {"svg", "math", *(each for each in table if table[each] & SCOPE)}
        differs = node.name in switches or name in switches or name in LEAVES_FOREIGN
    else:
        differs = node.name in TEXT_KINDS or name in (*TEXT_KINDS, "svg", "math")
    if differs:
        raise ValueError(f"the content of <{node.name}> would be read differently: use replace()")
    if name in VOID and not node.flags & (EMPTY | FOREIGN):
        raise ValueError(f"<{name}> cannot hold the content of <{node.name}>: use replace()")


def _checked(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{what} must be a str, not {value!r}")
    return str.__str__(value)  # A subclass such as `Markup` escapes what joins it.


def _verbatim(codec: Codec, text: str, place: str) -> str:
    try:
        return codec.encode(text, "strict")
    except UnicodeEncodeError as error:
        lacked = error.object[error.start]
        raise ValueError(f"{codec.name} lacks {lacked!r}, and {place} has no references") from None


def _name(codec: Codec, name: str, form: re.Pattern[str], article: str, kind: str) -> str:
    name = _checked(name, f"{article} {kind}")
    if not form.fullmatch(name):
        raise ValueError(f"{name!r} is not a valid {kind}")
    return _verbatim(codec, name, "a name")


def tag_name(codec: Codec, name: str) -> str:
    return _name(codec, name, _TAG_NAME, "a", "tag name")


def attribute_name(codec: Codec, name: str) -> str:
    if type(name) is str and name.isascii() and name.isalpha():
        return name
    return _name(codec, name, _ATTRIBUTE_NAME, "an", "attribute name")


def attribute_value(codec: Codec, value: str) -> str:
    if type(value) is str and not _find_special(value):
        return value
    return codec.encode(escape_attribute(_checked(value, "an attribute value")))


def among_elements(codec: Codec, content: str, html: bool) -> str:
    """Prepare content for a place where markup is read."""
    content = _checked(content, "content")
    return codec.encode(content if html else escape_text(content).replace("\r", "&#13;"))


def inside(codec: Codec, node: Node, content: str, html: bool) -> str:
    """Prepare content for the inside of `node`, which may be raw text."""
    if html or text_kind(node) != RAWTEXT:
        return among_elements(codec, content, html)
    return _verbatim(codec, _checked(content, "content"), f"<{node.name}>")


def check_raw_text(node: Node, view: str, is_whole: bool, replaced: str = "") -> None:
    """Refuse text that would end a raw-text element, or keep it from ending."""
    if text_kind(node) != RAWTEXT or node.name == "plaintext":
        return
    name = node.name
    ends_in_place = find_raw_end(name, f"{view}</{name}>", 0)[0] == len(view)
    # Beside text that we have not seen, either half of `<!-- <script>` may complete the pair.
    half = name == "script" and not is_whole and re.search(r"(?i)<!--|<script[\s/>]", view)
    if half or not ends_in_place:
        raise ValueError(f"this text would move the end of its <{name}>: {view[:60]!r}")
    # To a browser that runs scripts, a `noscript` around it is raw text too.
    if re.search(_NOSCRIPT_END, view) and not re.search(_NOSCRIPT_END, replaced):
        raise ValueError(f"this text would move the end of any <noscript> around its <{name}>")


def comment(codec: Codec, text: str) -> str:
    text = re.sub(r"(\A-?|--!?)>", r"\1&gt;", _checked(text, "content"))
    text = re.sub(_NOSCRIPT_END, "&lt;", text)  # The comment may stand in a `noscript`.
    return codec.encode(f"<!--{text}-->")
