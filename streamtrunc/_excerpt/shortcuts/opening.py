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
from ..._base.patterns import lazy_pattern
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
_in_heading = lazy_pattern("</h[1-6]>").search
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
        if plan.may_open_plainly and view[0] != "\ufeff":
            return _PlainReader(view, plan.options, document).read(
                plan.token_pattern, looks_ahead, is_all
            )
    except (_NeedsParser, EncodingError):  # The parser may know an encoding that was named.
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
            if _needs_parser(text := document.text(element[3], PHRASE)):
                return False
            prose.add_phrase(text, element[3])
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


def _needs_parser(text: str) -> bool:
    """Only the parser knows whether a text has bad bytes, or a formula."""
    return "\ufffd" in text or "\\" in text or ("$" in text and text.count("$") > 1)


def _read_plain_items(
    view: str, end: int, plan: Plan, prose: OpeningProse, document: Document
) -> bool:
    """Give a blurb the list that a colon introduces. Return whether that makes it long enough."""
    while not prose.is_complete and (item := plan.plain_item(view, end, OPENING_REACH)):
        if _needs_parser(text := document.text(item[3], PHRASE)):
            return False
        prose.add_introduced(text)
        end = item.end()
    return prose.is_complete


def _view_of_bytes(chunk: object, reach: int) -> str:
    """Return "" unless the chunk is bytes that open as a post does, and so declare no encoding."""
    if type(chunk) is bytes and starts_in_body(chunk):
        return chunk[: reach + 1].decode("latin-1")
    return ""


class _NeedsParser(Exception):
    """The markup has something that the recorder would have to change or decide."""


class _PlainReader:
    """Reads tokens as far as the cut, with a stack of end tags in place of the engine's."""

    __slots__ = (
        *("_view", "_options", "_document", "_budget", "_keeps_all", "_start", "_end", "_outer"),
        *("_blocks_left", "_block_offset", "_context", "_end_tags", "_shown", "_gap", "_texts"),
    )

    def __init__(self, view: str, options: Options, document: Document) -> None:
        self._view, self._options, self._document = view, options, document
        self._budget = Budget(options.words, options.chars) if options.counts_text else None
        self._keeps_all = options.keeps_whole_top_level
        self._start = 0 if self._keeps_all else view.find("<", 0, OPENING_REACH)
        self._end = 0  # It is 0 until the last block ends. From then on, reading only looks ahead.
        self._blocks_left = options.blocks or -1  # Counting down from -1 never ends.
        self._block_offset = 0
        self._context, self._end_tags = BODY, ""
        # For each open element: its flags, and the context and end tags around it.
        self._outer: list[tuple[int, Context, str]] = []
        self._shown = self._gap = ""
        self._texts: list[Text] = []

    def read(self, tokens: re.Pattern[str], looks_ahead: bool, is_all: bool) -> Opening | None:
        view, outer = self._view, self._outer
        for match in tokens.finditer(view, 0, OPENING_REACH):
            raw, inline, _, closing, name, _, watched, _, comment = match.groups()
            is_last = name is closing is comment  # All three are None where no tag follows.
            if watched is not None or (is_last and not (is_all and match.end() == len(view))):
                return None
            if raw == "\n" and self._gap == EDGE:
                raw = ""
            if raw and (found := self._add_text(raw, inline, match.start())):
                return found
            if name:
                self._open(name)
            elif closing:
                self._close(closing, match.end())
                if self._end and not looks_ahead:
                    return self._as_far_as(self._end)
            elif is_last:
                whole = self._as_far_as(len(view)) if self._keeps_all and not outer else None
                return whole if whole and _fits(whole[0], self._options) else None
            elif self._options.marker or not (outer or self._keeps_all):
                return None
        return None

    def _as_far_as(self, end: int) -> Opening:
        return self._markup(end), self._shown, self._start, end

    def _markup(self, end: int) -> str:
        return self._document.markup(self._view[self._start : end], self._start)

    def _open(self, name: str) -> None:
        options, context = self._options, self._context
        entry = context.known.get(name) or context.look_up(name)
        if entry is None or name in (options.notable_names or ()):
            raise _NeedsParser
        true_name, flags, inner_context = entry
        if name != true_name:
            raise _NeedsParser
        if flags & _NOT_PLAIN or (flags & MEDIA and (self._end or options.size is not None)):
            raise _NeedsParser
        if not (self._outer or self._keeps_all or self._end):
            if flags & (BLOCK | EMPTY) != BLOCK or (options.prose and name != "p"):
                raise _NeedsParser
            self._block_offset = len(self._shown)
        if not flags & EMPTY:
            self._outer.append((flags, context, self._end_tags))
            self._context, self._end_tags = inner_context, f"</{name}>{self._end_tags}"
        if flags & PARTS_WORDS:
            self._gap = EDGE if flags & BLOCK or name == "br" else self._gap or " "

    def _close(self, name: str, end: int) -> None:
        if not self._end_tags.startswith(f"</{name}>"):
            raise _NeedsParser
        flags, self._context, self._end_tags = self._outer.pop()
        if flags & PARTS_WORDS:
            self._gap = EDGE if flags & BLOCK else self._gap or " "
        if not (self._outer or self._keeps_all or self._end):
            self._check_block()
            self._blocks_left -= 1
            self._end = 0 if self._blocks_left else end
            if self._end and self._options.size is not None:
                raise _NeedsParser

    def _check_block(self) -> None:
        """The recorder takes back a block that shows nothing, or no word under `prose`."""
        text = self._shown[self._block_offset :]
        if not (any(map(str.isalnum, text)) if self._options.prose else is_visible(text)):
            raise _NeedsParser

    def _add_text(self, raw: str, inline: str | None, position: int) -> Opening | None:
        """Return the excerpt if this text settles it."""
        if (inline and not self._context.takes_phrases) or (
            not (self._outer or self._keeps_all) and raw.strip(WHITESPACE)
        ):
            raise _NeedsParser
        text = self._document.text(raw, PHRASE if inline else DATA)
        if self._end:
            return self._as_far_as(self._end) if is_visible(text) else None
        offset = len(self._shown)
        self._texts.append((offset + len(self._gap), raw, position, self._end_tags))
        text, self._gap = self._gap + text, ""
        self._shown += text
        if self._budget and (excess := self._budget.spend(text)) is not None:
            if not self._keeps_all:
                self._check_block()
            return self._cut(offset + excess)
        size = self._options.size
        may_be_over = size is not None and position + len(raw) - self._start > size
        if may_be_over and self._is_over_size(text, raw, position):
            return self._cut_by_size()
        return None

    def _is_over_size(self, text: str, raw: str, position: int) -> bool:
        end = position + len(raw.rstrip(WHITESPACE))
        is_long = end - self._start > (self._options.size or 0) and is_visible(text)
        if not is_long or _fits(self._markup(end), self._options):
            return False
        if len(text) - len(text.rstrip()) != position + len(raw) - end:
            raise _NeedsParser  # It may be only a no-break space that is over.
        return True

    def _cut(self, excess: int) -> Opening:
        """Back up from the index `excess` of the displayed text, and close the tags there."""
        options, document, texts = self._options, self._document, self._texts
        text, limit = self._shown[: excess + 1], excess
        while True:
            length, ellipsis = back_up(text, limit, options.boundary, options.ellipsis)
            if not length or excess > REACH:
                raise _NeedsParser
            while texts[-1][0] >= length:
                texts.pop()
            offset, raw, position, end_tags = texts[-1]
            if not (options.boundary and _in_heading(end_tags)):
                break
            limit = min(offset, length - 1)  # A heading is not left last.
        count = length - offset  # So many characters of that text are kept.
        if "<" in raw:  # The cut may lie inside inline elements, which then need end tags too.
            index, raw, before, start_tags = document.find_in_phrase(raw, count)
            position, count = position + index, count - before
            for tag in start_tags:
                end_tags = f"</{tag[3]}>{end_tags}"
        end = position + document.raw_length(raw, DATA, count)
        html = sealed(self._markup(end), (ellipsis and escape_text(ellipsis)) + end_tags)
        return html, text[:length] + ellipsis, self._start, end

    def _cut_by_size(self) -> Opening:
        """The last text is over `size`. Sizes of plain markup add up, so this needs no search."""
        options, shown, measure = self._options, self._shown, self._options.measure
        room, excess = (options.size or 0) - measure(escape_text(options.ellipsis)), len(shown)
        for offset, raw, position, end_tags in reversed(self._texts):
            left = room - measure(self._markup(position) + end_tags)
            count = _characters_within(self._document.markup(raw), left, measure)
            text = shown[offset:excess]
            if text[:count].strip():  # This is the last text of which some fits.
                excess = offset + len(text) - len(text[count:].lstrip())
                if _fits((found := self._cut(last_character_end(shown, excess)))[0], options):
                    return found
                break
            excess = offset
        raise _NeedsParser


def _fits(html: str, options: Options) -> bool:
    return options.size is None or options.measure(html) <= options.size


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
