"""The excerpt of plain, well-formed markup, such as Markdown gives, without building a parser.

Both functions return None at the first thing that they do not know to need no repair, and the
general path takes over. Property tests hold them to its results.
"""

from __future__ import annotations

import re
from codecs import utf_8_decode
from functools import cache

_WINDOW = 1 << 13
_ATTRIBUTES = r'(?: [-a-z]+="[^"]*")*'
_INLINE = "abbr b cite code del em i ins kbd mark q s small span strong sub sup tt u"

# A paragraph or heading that starts with visible text, and nests inline elements two deep.
_match_paragraph = re.compile(
    r"""[\n\r ]*(<(p|h[1-6])(?: id="[^"]*")?>"""
    r"""(?=(?:<(?:em|strong|code|a href="[^"]*")>)*[!-%'-;=-~])[^<]*+"""
    rf"""(?:<(a|code|em|strong){_ATTRIBUTES}>[^<]*+(?:<(code|em|strong)>[^<]*+</\4>[^<]*+)*"""
    r"""</\3>[^<]*+)*</\2>)"""
).match

# What each element is, and what it may hold.
_PHRASING, _FLOW, _ITEM, _ROWS, _ROW, _CELL = 1, 2, 4, 8, 16, 32
_ELEMENTS = {
    name: (kind, holds)
    for names, kind, holds in (
        (f"a {_INLINE}", _PHRASING, _PHRASING),
        ("br img", _PHRASING, 0),
        ("hr", _FLOW, 0),
        ("p h1 h2 h3 h4 h5 h6 pre", _FLOW, _PHRASING),
        ("blockquote div figure figcaption section", _FLOW, _PHRASING | _FLOW),
        ("ul ol", _FLOW, _ITEM),
        ("li", _ITEM, _PHRASING | _FLOW),
        ("table", _FLOW, _ROWS),
        ("thead tbody", _ROWS, _ROW),
        ("tr", _ROW, _CELL),
        ("th td", _CELL, _PHRASING | _FLOW),
    )
    for name in names.split()
}


@cache
def _token_pattern() -> re.Pattern[str]:
    # These references stand for one character that is neither a space nor a word of its own.
    names = "amp|lt|gt|quot|#39|#x27|[lr][sd]quo|[mn]dash|hellip|#82(?:1[1267]|2[01]|30)"
    text = rf"[^<&\0]*+(?>&(?:{names});[^<&\0]*+)*+"
    tags = rf"(</[a-z1-6]+>)|<([a-z1-6]+)({_ATTRIBUTES})(?: ?/)?>"
    return re.compile(rf"({text})(?:{tags}|(<!--[^->][^>]*+(?<=--)>)|\Z)")


def _opening(source: object) -> str | None:
    if type(source) is str:
        return source
    if type(source) is not bytes:
        return None
    # Everything matched here starts the body, after which no declaration counts.
    try:
        return utf_8_decode(source[:_WINDOW], "strict", False)[0]
    except UnicodeDecodeError:
        return None


def _past_messages(html: str) -> str:
    """The opening without the `.message` blocks that it plainly starts with."""
    html = html[:_WINDOW]
    while message := re.match(r'[\n\r ]*(<[a-z]+) class="message"(?=>)', html):
        unmarked = message[1] + html[message.end() :]
        block = _walk(unmarked, False, _WINDOW, "", True)
        if block is None:
            break
        html = unmarked[len(block) :]
    return html


def first_block(source: object, skips: bool) -> str | None:
    """`excerpt(source)`, with the default `skip` where `skips` is set, or else with none."""
    html = source if type(source) is str else _opening(source)
    if html is None:
        return None
    if match := _match_paragraph(html, 0, _WINDOW):
        return match[1]
    return _walk(_past_messages(html) if skips else html, False, _WINDOW, "", True)


def first_words(source: object, words: int, ellipsis: str, one_block: bool) -> str | None:
    """`truncate(source, words=words)`, or `excerpt` where `one_block` is set."""
    html = _opening(source)
    if html is None or html.startswith("\ufeff") or any(sign in ellipsis for sign in "<>&"):
        return None
    if ellipsis[:1].isalnum() or ellipsis[:1] in ("#", ";"):
        return None
    return _walk(html, html is source and len(html) <= _WINDOW, words, ellipsis, one_block)


def _walk(html: str, complete: bool, words: int, ellipsis: str, one_block: bool) -> str | None:
    match_token = _token_pattern().match
    start = position = 0
    closers, holds = "", _PHRASING | _FLOW
    outer: list[int] = []
    kept_end, kept_closers = 0, ""
    in_word = False
    while token := match_token(html, position, _WINDOW):
        text, end_tag, name, attributes, comment = token.groups()
        if text:
            pieces = text.split()
            if pieces:
                if not text.isascii() and _has_han_or_may_be_blank(text):
                    return None
                if one_block and not closers:
                    return None
                words += in_word and not text[0].isspace()
                if words < len(pieces):
                    if words:
                        text = text[: -len(text.split(None, words)[-1])]
                        kept_end, kept_closers = position + len(text.rstrip()), closers
                    return html[start:kept_end] + ellipsis + kept_closers if kept_end else None
                words -= len(pieces)
                kept_end, kept_closers = position + len(text.rstrip()), closers
            in_word = not text[-1].isspace()
        position = token.end()
        if end_tag:
            if not closers.startswith(end_tag):
                return None
            closers = closers[len(end_tag) :]
            holds = outer.pop()
            if in_word and _ELEMENTS[end_tag[2:-1]][0] != _PHRASING:
                in_word = False
            if one_block and not closers:
                return html[start:position] if kept_end else None
        elif name:
            kind, inner = _ELEMENTS.get(name, (0, 0))
            if not kind & holds or "hidden" in attributes or (name == "a" and "</a>" in closers):
                return None
            if one_block and not closers:
                if kind != _FLOW or not inner or "class" in attributes or text.strip("\n\r "):
                    return None
                start = token.end(1)
            if kind != _PHRASING or name == "br":
                in_word = False
            if inner:
                outer.append(holds)
                closers, holds = f"</{name}>{closers}", inner
        elif not comment or (one_block and not closers):
            return html if complete and not closers and not one_block else None
    return None


def _has_han_or_may_be_blank(text: str) -> bool:
    if not text.lstrip()[0].isprintable():
        return True
    if max(text) < "\u3005":
        return False
    from .._text.words import han_pattern

    return han_pattern().search(text) is not None
