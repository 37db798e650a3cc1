"""Finds an excerpt in the first chunk, before a parser is built, if the markup up to it is plain.

For a post, building the parser takes longer than reading that far. This reads with the engine's own
patterns, contexts and budget, and gives up at the first thing that the recorder would have to
change or decide. So the excerpt is a slice of the chunk, and the tags that close it.
"""

from __future__ import annotations

import re
from bisect import bisect_left

from ..._base.errors import EncodingError
from ..._base.limits import DEFAULT_LIMITS
from ..._input.codecs import UNDECLARED
from ..._input.document import Document, as_read
from ..._input.source import starts_in_body
from ..._output.splice import sealed
from ..._syntax.contexts import BODY, Context
from ..._syntax.elements import (
    BLOCK,
    EMPTY,
    ENDS_BY_RULE,
    FOREIGN,
    HEADINGS,
    MEDIA,
    PARTS_WORDS,
    RAW,
)
from ..._syntax.grammar import DATA, PHRASE, WHITESPACE
from ..._syntax.plain import COMMENT, NAME, TEXT, WATCH
from ..._syntax.references import escape_text, references
from ..._text.budget import REACH, Budget, back_up
from ..._text.characters import last_character_end
from ..._text.display import EDGE, MAY_HIDE, is_visible
from ..options import MARKER_RANGE
from ..plan import OPENING_REACH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeAlias

    from ..._cues.lead_ins import OpeningProse
    from ..options import Options
    from ..plan import Plan

    # The excerpt's markup and displayed text, and the positions of its start and end.
    Opening: TypeAlias = tuple[str, str, int, int]
    # Some text: its offset in the displayed text, its source, its position, and what closes it.
    Text: TypeAlias = tuple[int, str, int, str]

# These two hold no state but their codec, so all calls can share them.
_TEXT, _BYTES = Document(DEFAULT_LIMITS), Document(DEFAULT_LIMITS)
_BYTES.codec = UNDECLARED
_LONGEST_LABEL = 32  # A blurb may pass over a shorter text that introduces code.
_MARKER_REACH = OPENING_REACH + MARKER_RANGE
_in_heading = re.compile("</h[1-6]>").search
_NEVER_PROSE = HEADINGS | {"ul", "ol", "dl", "pre", "blockquote", "figure", "hr"}
_NOT_PLAIN = MAY_HIDE | RAW | FOREIGN | ENDS_BY_RULE


def find_opening(chunk: object, plan: Plan, looks_ahead: bool, is_all: bool) -> Opening | None:
    """Return the excerpt, or None if that takes a parser. Bytes are read as UTF-8.

    With `looks_ahead`, displayed text must be seen to follow. `is_all` says that no chunk follows.
    """
    if type(chunk) is str:
        view, document = chunk, _TEXT
    else:
        view = _view_of_bytes(chunk, _MARKER_REACH if plan.options.marker else OPENING_REACH)
        document = _BYTES
    if not view:
        return None
    if plan.options.yields_to_marker and is_all and not plan.find_marker(view, 0, _MARKER_REACH):
        plan = plan.unmarked
    try:
        if plan.first_element and (element := plan.first_element(view, 0, OPENING_REACH)):
            start, end = element.span(1)
            if not looks_ahead:
                return document.markup(element[1], start), "", start, end
            if plan.text_follows(view, end, OPENING_REACH):
                text = document.text(element[3], PHRASE)
                return document.markup(element[1], start), text, start, end
        if plan.may_open_plainly and not view.startswith("\ufeff"):
            return _read_tokens(view, plan, document, looks_ahead, is_all)
    except EncodingError:  # The parser raises it again, or knows the encoding that was named.
        pass
    return None


def read_plain_paragraphs(chunk: object, plan: Plan, prose: OpeningProse, is_all: bool) -> bool:
    """Give a blurb the plain paragraphs that open a chunk. Return whether it then has its prose."""
    document = _TEXT if type(chunk) is str else _BYTES
    view = chunk if type(chunk) is str else _view_of_bytes(chunk, OPENING_REACH)
    if not plan.first_element:
        return False
    end = 0
    while not prose.is_complete:
        if element := plan.first_element(view, end, OPENING_REACH):
            if "\ufffd" in (text := document.text(element[3], PHRASE)):
                return False  # Only the parser knows whether that stands for bad bytes.
            prose.add(text)
        elif prose.text or not (element := plan.plain_heading(view, end, OPENING_REACH)):
            element = plan.next_shown(view, end, OPENING_REACH)
            if not element or element[COMMENT] is None or element[TEXT].strip(WHITESPACE):
                break
        end = element.end()
    if prose.text and not prose.is_complete:
        token = plan.next_shown(view, end, OPENING_REACH)
        assert token is not None
        name, is_last = token[NAME], is_all and token.end() == len(view) and token.lastindex == TEXT
        if name == "div" and view.startswith("<pre>", token.end()):
            name = "pre"
        is_no_prose = name in _NEVER_PROSE and name not in (plan.options.notable_names or ())
        if prose.ends_in_colon and not (name == "pre" and len(prose.text) > _LONGEST_LABEL):
            is_list = is_no_prose and token[0].lstrip(WHITESPACE) in ("<ul>", "<ol>")
            return is_list and _read_plain_items(view, token.end(), plan, prose, document)
        return not token[TEXT].strip() and (is_last or (is_no_prose and token[WATCH] is None))
    return prose.is_complete


def _read_plain_items(
    view: str, end: int, plan: Plan, prose: OpeningProse, document: Document
) -> bool:
    """Give a blurb the list that a colon introduces. Return whether that makes it long enough."""
    while not prose.is_complete and (item := plan.plain_item(view, end, OPENING_REACH)):
        if "\ufffd" in (text := document.text(item[3], PHRASE)):
            return False
        prose.add_introduced(text)
        end = item.end()
    return prose.is_complete


def _view_of_bytes(chunk: object, reach: int) -> str:
    """Return "" unless the chunk is bytes that open as a post does, and so declare no encoding."""
    if type(chunk) is bytes and starts_in_body(chunk):
        return chunk[: reach + 1].decode("latin-1")
    return ""


def _read_tokens(
    view: str, plan: Plan, document: Document, looks_ahead: bool, is_all: bool
) -> Opening | None:
    """This is one long function because a call costs as much as reading a tag does."""
    options = plan.options
    size, keeps_all, blocks_left = options.size, options.keeps_whole_top_level, options.blocks or -1
    budget = Budget(options.words, options.chars) if options.counts_text else None
    context, end_tags, gap, shown = BODY, "", "", ""
    # For each open element: its flags, and the context and end tags around it.
    outer: list[tuple[int, Context, str]] = []
    texts: list[Text] = []
    start = 0 if keeps_all else view.find("<", 0, OPENING_REACH)
    end = 0  # It is set after the last block, and from then on the loop only looks ahead.
    block_offset = 0
    for match in plan.token_pattern.finditer(view, 0, OPENING_REACH):
        raw, inline, _, closing, name, _, watched, _, comment = match.groups()
        is_last = name is closing is comment
        if watched is not None or (is_last and not (is_all and match.end() == len(view))):
            return None
        if raw and not (gap == EDGE and raw == "\n"):
            if (inline and not context.takes_phrases) or (
                not (outer or keeps_all) and raw.strip(WHITESPACE)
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
                    if not (keeps_all or _is_block(shown[block_offset:], options)):
                        return None
                    return _cut(view, start, shown, offset + excess, texts, options, document)
                text_end = position + len(raw.rstrip(WHITESPACE))
                if (
                    size is not None
                    and text_end - start > size
                    and is_visible(text)
                    and not _fits(document.markup(view[start:text_end]), options)
                ):
                    if len(text) - len(text.rstrip()) != len(raw) - len(raw.rstrip(WHITESPACE)):
                        return None  # It may be only a no-break space that is over.
                    return _cut_by_size(view, start, shown, texts, options, document)
        if name:
            entry = context.known.get(name) or context.look_up(name)
            if entry is None or entry[0] != name or name in (options.notable_names or ()):
                return None
            flags = entry[1]
            if flags & _NOT_PLAIN or (flags & MEDIA and (end or size is not None)):
                return None
            if not (outer or keeps_all or end):
                if flags & (BLOCK | EMPTY) != BLOCK or (options.prose and name != "p"):
                    return None
                block_offset = len(shown)
            if not flags & EMPTY:
                outer.append((flags, context, end_tags))
                context, end_tags = entry[2], f"</{name}>{end_tags}"
        elif closing and end_tags.startswith(f"</{closing}>"):
            flags, context, end_tags = outer.pop()
            if not (outer or keeps_all or end):
                if not _is_block(shown[block_offset:], options):
                    return None
                if not (blocks_left := blocks_left - 1):
                    end = match.end()
                    if size is not None:
                        return None
                    if not looks_ahead:
                        return document.markup(view[start:end], start), shown, start, end
        elif comment is not None and not options.marker and (outer or keeps_all):
            continue
        elif is_last and keeps_all and not outer:
            html = document.markup(view, 0)
            return (html, shown, 0, len(view)) if _fits(html, options) else None
        else:
            return None
        if flags & PARTS_WORDS:
            gap = EDGE if flags & BLOCK or name == "br" else gap or " "
    return None


def _fits(html: str, options: Options) -> bool:
    return options.size is None or options.measure(html) <= options.size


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
) -> Opening | None:
    """Back up from the index `excess` of the displayed text, and close the tags there."""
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


def _cut_by_size(
    view: str, start: int, shown: str, texts: list[Text], options: Options, document: Document
) -> Opening | None:
    """The last text is over `size`. Sizes of plain markup add up, so this needs no search."""
    size, measure = options.size or 0, options.measure
    room = size - measure(escape_text(options.ellipsis))
    excess = len(shown)
    for offset, raw, position, end_tags in reversed(texts):
        left = room - measure(document.markup(view[start:position]) + end_tags)
        count = _characters_within(document.markup(raw), left, measure)
        text = shown[offset:excess]
        if text[:count].strip():
            excess = offset + count + len(text[count:]) - len(text[count:].lstrip())
            excess = last_character_end(shown, excess)
            found = _cut(view, start, shown, excess, texts, options, document)
            return found if found and _fits(found[0], options) else None
        excess = offset
    return None


def _characters_within(markup: str, room: int, measure: Callable[[str], int]) -> int:
    """Return how many characters of text fit in `room`, given their markup, which has no tags."""
    length = max(min(len(markup), room), 0)
    if measure(markup[:length]) > room:
        length = bisect_left(range(length), True, key=lambda n: measure(markup[: n + 1]) > room)
    if "&" in markup:  # A reference fits whole or not at all, with or without its semicolon.
        split = (
            start for start, end, _ in references(markup[: length + 64]) if start < length < end
        )
        length = next(split, length)
    return len(as_read(markup[:length], DATA))
