"""Finds an excerpt in the first view, before a parser is built, if the markup up to it is plain.

For a post, building the parser takes longer than reading that far. This reads with the engine's own
patterns, contexts and budget, and gives None at the first thing that a cutter would have to change
or decide. So the excerpt is a slice of the view, and the tags that close it.
"""

from __future__ import annotations

import re

from .._base.limits import DEFAULT_LIMITS
from .._input.document import Document
from .._output.splice import sealed
from .._syntax.contexts import BODY, Context
from .._syntax.elements import (
    BLOCK,
    EMPTY,
    ENDS_BY_RULE,
    FOREIGN,
    MEDIA,
    PARTS_WORDS,
    RAW,
)
from .._syntax.grammar import DATA, PHRASE, WHITESPACE
from .._syntax.references import escape_text
from .._text.budget import REACH, Budget, back_up, fitting_text, measure
from .._text.characters import last_character_end
from .._text.display import EDGE, MAY_HIDE, is_visible
from .options import PLAIN_REACH, Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias

    # The markup, the displayed text, and the positions of the start and end.
    Found: TypeAlias = tuple[str, str, int, int]
    # Where some text starts in the displayed text, its source, its position, and what closes it.
    Text: TypeAlias = tuple[int, str, int, str]

_TEXT = Document(DEFAULT_LIMITS)  # For `str`, it has no state.
_in_heading = re.compile("</h[1-6]>").search
_NOT_PLAIN = MAY_HIDE | RAW | FOREIGN | ENDS_BY_RULE


def plain_excerpt(html: str, options: Options) -> str | None:
    found = plain_opening(html, options, _TEXT, False, True)
    return found and found[0]


def plain_opening(
    view: str, options: Options, document: Document, looks_ahead: bool, is_all: bool = False
) -> Found | None:
    """With `looks_ahead`, it is found only where displayed text is seen to follow.

    `is_all` says that the view is the whole input.
    """
    first_element = options.first_element
    if first_element and (element := first_element(view, 0, PLAIN_REACH)):
        start, end = element.span(1)
        if not looks_ahead or first_element(view, end, PLAIN_REACH):
            text = document.text(element[3], PHRASE) if looks_ahead else ""
            return document.markup(element[1], start), text, start, end
    if view.startswith("\ufeff"):
        return None
    size, is_whole, blocks_left = options.size, options.whole, options.blocks or -1
    budget = Budget(options.words, options.chars) if options.counts else None
    context, end_tags, gap, shown = BODY, "", "", ""
    # For each open element: its flags, and the context and end tags around it.
    outer: list[tuple[int, Context, str]] = []
    texts: list[Text] = []
    start = 0 if is_whole else view.find("<", 0, PLAIN_REACH)
    end = block_offset = 0
    for match in options.opening_pattern.finditer(view, 0, PLAIN_REACH):
        raw, inline, _, closing, name, _, watched, _, comment = match.groups()
        is_last = name is closing is comment
        if watched is not None or (is_last and not (is_all and match.end() == len(view))):
            return None
        if raw and not (gap == EDGE and raw == "\n"):
            if (inline and not context.takes_phrases) or (
                not (outer or is_whole) and raw.strip(WHITESPACE)
            ):
                return None
            text = document.text(raw, PHRASE if inline else DATA)
            if end and is_visible(text):
                return document.markup(view[start:end], start), shown, start, end
            if not end:
                offset, position = len(shown), match.start()
                texts.append((offset + len(gap), raw, position, end_tags))
                text, gap = gap + text, ""
                shown += text
                if budget and (excess := budget.spend(text)) is not None:
                    if not (is_whole or _is_block(shown[block_offset:], options)):
                        return None
                    return _cut(view, start, shown, offset + excess, texts, options, document)
                is_over = size is not None and position + len(raw.rstrip(WHITESPACE)) - start > size
                if is_over and is_visible(text):
                    if len(text) - len(text.rstrip()) != len(raw) - len(raw.rstrip(WHITESPACE)):
                        return None  # It may be only a no-break space that is over.
                    return _within_size(view, start, shown, texts, options, document)
        if name:
            entry = context.known.get(name) or context.look_up(name)
            if entry is None or entry[0] != name or name in (options.notable_names or ()):
                return None
            flags = entry[1]
            if flags & _NOT_PLAIN or (flags & MEDIA and (end or size is not None)):
                return None
            if not (outer or is_whole or end):
                if flags & (BLOCK | EMPTY) != BLOCK or (options.prose and name != "p"):
                    return None
                block_offset = len(shown)
            if not flags & EMPTY:
                outer.append((flags, context, end_tags))
                context, end_tags = entry[2], f"</{name}>{end_tags}"
        elif closing and end_tags.startswith(f"</{closing}>"):
            flags, context, end_tags = outer.pop()
            if not (outer or is_whole or end):
                if not _is_block(shown[block_offset:], options):
                    return None
                if not (blocks_left := blocks_left - 1):
                    end = match.end()
                    if size is not None:
                        return None
                    if not looks_ahead:
                        return document.markup(view[start:end], start), shown, start, end
        elif comment is not None and not options.marker and (outer or is_whole):
            continue
        else:
            fits = is_last and is_whole and not outer
            return (view, shown, 0, len(view)) if fits and _fits_size(view, options) else None
        if flags & PARTS_WORDS:
            gap = EDGE if flags & BLOCK or name == "br" else gap or " "
    return None


def _fits_size(html: str, options: Options) -> bool:
    return options.size is None or measure(html, options.unit) <= options.size


def _is_block(text: str, options: Options) -> bool:
    return any(map(str.isalnum, text)) if options.prose else is_visible(text)


def _cut(
    view: str,
    start: int,
    shown: str,
    excess: int,
    texts: list[Text],
    options: Options,
    document: Document,
) -> Found | None:
    text, limit = shown[: excess + 1], excess
    while True:
        length, ellipsis = back_up(text, limit, options.boundary, options.ellipsis)
        if not length or excess > REACH:
            return None
        while texts[-1][0] >= length:
            texts.pop()
        offset, raw, position, end_tags = texts[-1]
        if not (options.boundary and _in_heading(end_tags)):
            break
        limit = min(offset, length - 1)  # A heading is not left last.
    count = length - offset
    if "<" in raw:
        index, raw, before, start_tags = document.find_in_phrase(raw, count)
        position, count = position + index, count - before
        for tag in start_tags:
            end_tags = f"</{tag[3]}>{end_tags}"
    end = position + document.raw_length(raw, DATA, count)
    html = sealed(document.markup(view[start:end], start), escape_text(ellipsis) + end_tags)
    return html, shown[:length] + ellipsis, start, end


def _within_size(
    view: str, start: int, shown: str, texts: list[Text], options: Options, document: Document
) -> Found | None:
    """The last of the texts is known not to fit."""
    size, unit = options.size or 0, options.unit
    room = size - measure(escape_text(options.ellipsis), unit)
    excess = len(shown)
    for offset, raw, position, end_tags in reversed(texts):
        left = room - measure(document.markup(view[start:position]) + end_tags, unit)
        count = fitting_text(document.markup(raw), DATA, left, unit)
        text = shown[offset:excess]
        if text[:count].strip():
            excess = offset + count + len(text[count:]) - len(text[count:].lstrip())
            excess = last_character_end(shown, excess)
            found = _cut(view, start, shown, excess, texts, options, document)
            return found if found and _fits_size(found[0], options) else None
        excess = offset
    return None
