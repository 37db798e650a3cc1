"""Telegram's messages, in the HTML style of its Bot API."""

from __future__ import annotations

import re

from ...._syntax.references import escape_attribute, escape_text, unescape
from ...._text.units import utf8_size, utf16_size
from ..line import CODE, DEL, EM, STRONG, UNDERLINE, USUAL_MARKS
from ..places import Style
from .form import ChatForm, Service, breaker

_MOST_BYTES = 32_768
# These two are not documented. Users report that formatting beyond them is ignored.
_MOST_ENTITIES, _MOST_ENTITY_BYTES = 100, 9000
_ENTITY_BYTES = 24  # An allowance for each, beside its URL.
# In any text but code, Telegram itself makes a mention of `@name`, and a command of `/word`.
_without_mentions = breaker(r"@(?<!\w@)(?=\w|\Z)|/(?<![\w/<>]/)(?=[a-zA-Z0-9_]++(?!/)|\Z)")


def _size(message: str, limit: int) -> int:
    """Telegram has four limits. Return the share of the fullest, in the units of the first."""
    entities = message.count("</")
    urls = utf8_size("".join(re.findall('href="([^"]*)', message)))
    return max(
        utf16_size(unescape(re.sub("<[^>]*>", "", message))),
        -(-limit * utf8_size(message) // _MOST_BYTES),
        -(-limit * entities // _MOST_ENTITIES),
        -(-limit * (urls + _ENTITY_BYTES * entities) // _MOST_ENTITY_BYTES),
    )


def _escape(text: str) -> str:
    return escape_text(_without_mentions(text) if "@" in text or "/" in text else text)


def _code_block(code: str, language: str) -> str:
    if language:
        return f'<pre><code class="language-{language}">{code}</code></pre>'
    return f"<pre>{code}</pre>"


class TelegramForm(ChatForm):
    style = Style(
        USUAL_MARKS | {"u": UNDERLINE},
        headings=frozenset(),
        code_stands_alone=True,
        has_images=False,
    )
    service = Service(
        limit=4096,
        measure=_size,
        delimiters={
            mark: (f"<{tag}>", f"</{tag}>")
            for mark, tag in {EM: "i", STRONG: "b", DEL: "s", UNDERLINE: "u", CODE: "code"}.items()
        },
        link=lambda url: (f'<a href="{escape_attribute(url)}">', "</a>"),
        escape=_escape,
        escape_code=escape_text,
        code_block=_code_block,
        bullet="• ",
        quotation=("<blockquote>", "", "</blockquote>"),
        link_schemes=("http", "https"),
    )
