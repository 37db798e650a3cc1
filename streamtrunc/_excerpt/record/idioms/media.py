"""Players, and pictures that are something else or have their address elsewhere."""

from __future__ import annotations

import re
from collections.abc import Iterator
from unicodedata import category

from ...._base.patterns import lazy_pattern
from ...._cues.addresses import real_image_address
from ...._engine.events import Node
from ...._input.document import DECODED, Document
from ...._syntax.grammar import TAG
from ...._syntax.references import escape_attribute
from ...._text.display import single_spaced
from ...draft.edits import DECORATION, Embed, StandIn
from .editor import Editor, Idiom, Suspect

_LARGEST_EMOJI = 72
_is_player_address = lazy_pattern(
    r"(?i)//(?:player|embed|w\.soundcloud)\.|/(?:embed|player|videos?)(?:[-/?.]|\Z)"
).search
_is_audio_address = lazy_pattern("(?i)audio|podcast|spotify|soundcloud|bandcamp").search


def _attributes_of(name: str, markup: str) -> Iterator[str]:
    for tag in TAG.finditer(markup):
        if tag[1].lower() == name and tag[0][1] != "/":
            yield tag[2]


def _written(**values: str | None) -> str:
    """Return attributes in ASCII, which reads the same in any page's encoding."""
    pairs = (f' {name}="{escape_attribute(value)}"' for name, value in values.items() if value)
    return "".join(pairs).encode("ascii", "xmlcharrefreplace").decode()


def _picture(address: str, attributes: str) -> Embed:
    kept = {name: DECODED.attribute(attributes, name) for name in ("alt", "title", "width")}
    return Embed("img", _written(src=address, **kept))


def _is_pixel(attributes: str, document: Document) -> bool:
    sizes = [document.attribute(attributes, name) or "" for name in ("width", "height")]
    is_tiny = all(size.strip().removesuffix("px") in ("0", "1") for size in sizes)
    return is_tiny and not re.search("(?i)srcset|data-[-a-z]*src", attributes)


def _emoji_of(node: Node, editor: Editor) -> str:
    alt = editor.attribute(node, "alt").strip()
    if not 0 < len(alt) <= 40:
        return ""
    is_named = re.search("(?i)emoj|smil|emot", editor.classes(node) + editor.attribute(node, "src"))
    if re.fullmatch(r":[-+\w]+:", alt):
        return alt if is_named else ""
    kinds = {category(each) for each in alt.lstrip("#*0123456789")}
    is_emoji = max(alt) > "\u2000" and kinds <= {"So", "Sk", "Sm", "Cn", "Cf", "Mn", "Me"}
    width = editor.draft.document.number(node.attributes, "width")
    return alt if is_emoji and (is_named or 0 < (width or 0) <= _LARGEST_EMOJI) else ""


def _is_unusual_picture(node: Node, editor: Editor) -> bool:
    document = editor.draft.document
    return editor.needs.converts and bool(
        _is_pixel(node.attributes, document)
        or _emoji_of(node, editor)
        or not real_image_address(node.attributes, document)
    )


def _judge_picture(picture: Suspect, editor: Editor) -> None:
    if emoji := _emoji_of(picture.node, editor):
        editor.replace(picture, StandIn(emoji))
    elif real_image_address(picture.node.attributes, editor.draft.document):
        editor.replace(picture, DECORATION)
    else:
        picture.lingers = True  # Its address may be in a `noscript` after it.
        if _is_pixel(picture.node.attributes, editor.draft.document):
            editor.replace(picture, DECORATION)


SMALL_PICTURE: Idiom = Idiom(_is_unusual_picture, _judge_picture, names=("img",))


def _judge_picture_element(picture: Suspect, editor: Editor) -> None:
    image = next(_attributes_of("img", picture.markup), None)
    if image is None or real_image_address(image, DECODED) or picture.text:
        return
    sources = (real_image_address(x, DECODED) for x in _attributes_of("source", picture.markup))
    if address := next(filter(None, sources), ""):
        editor.replace(picture, _picture(address, image))


PICTURE_SOURCE: Idiom = Idiom(
    lambda node, editor: editor.needs.layout, _judge_picture_element, names=("picture",)
)


def _judge_noscript(noscript: Suspect, editor: Editor) -> None:
    """Only the picture before it shows that this one is no tracker, and no second copy."""
    placeholder = noscript.previous
    image = next(_attributes_of("img", noscript.markup), None)
    address = image and not _is_pixel(image, DECODED) and real_image_address(image, DECODED)
    if placeholder and placeholder.node.name == "img" and image and address:
        editor.replace(noscript, _picture(address, image), since=placeholder)


NOSCRIPT_PICTURE: Idiom = Idiom(
    lambda node, editor: editor.needs.layout,
    _judge_noscript,
    names=("noscript",),
    is_undisplayed=True,
)


def _judge_player(player: Suspect, editor: Editor) -> None:
    node = player.node
    address = editor.attribute(node, "src").strip()
    if not address or address.startswith(("about:", "data:", "blob:")):
        sources = (DECODED.attribute(x, "src") for x in _attributes_of("source", player.markup))
        address = editor.attribute(node, "data-src").strip() or next(filter(None, sources), "")
    if node.name == "iframe":  # Half of them are widgets and adverts.
        address = "https:" * address.startswith("//") + address
        plays = "fullscreen" in node.attributes.lower() or _is_player_address(address)
        if not (plays and re.match("(?i)https?://", address)):
            return
    if address and not _is_pixel(node.attributes, editor.draft.document):
        title = editor.attribute(node, "title") or editor.attribute(node, "aria-label")
        is_audio = node.name == "audio" or (node.name == "iframe" and _is_audio_address(address))
        label = single_spaced(title) or ("Audio" if is_audio else "Video")
        editor.replace(player, Embed("a", _written(href=address), label))


PLAYER: Idiom = Idiom(
    lambda node, editor: editor.needs.converts and editor.draft.setting.pre is None,
    _judge_player,
    names=("video", "audio", "iframe"),
)
