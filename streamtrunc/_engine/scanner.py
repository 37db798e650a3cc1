"""The scanner: the standard library's loop, with the HTML standard's tokens and their positions.

This is the one module that uses private names of `html.parser`, because the documented hooks give
no positions, and tokens that differ between Python versions and between chunkings:

- `goahead(False)` is the loop. It finds each `<` in `rawdata` and dispatches. We call it from our
  own feeding, since the stock `feed` delays events on newer Pythons. Its argument is never true,
  since the stock recovery at the end of input is not the standard's.
- `parse_starttag`, `parse_endtag`, `parse_comment`, `parse_pi` and `parse_html_declaration` are
  what it dispatches to. The first two run the tag loop, and so may take many tokens. All take the
  text that follows, so that `handle_data`, which belongs to the user, never gets undecoded text.
- `cdata_elem` is where `set_cdata_mode` notes that a user wants an element read as text.
- `interesting` is the loop's pattern for the next token; ours leaves references to be read later.
- `updatepos` counts lines on every token; ours does not, and `Parser.getpos` counts on demand.

Attributes here are name-mangled, so that a user's subclass of `Parser` can use any name.
"""

from __future__ import annotations

import re
from html.parser import HTMLParser

from .._input.document import XML_DECLARED
from .._syntax.grammar import (
    CDATA,
    COMMENT_END,
    DATA,
    DELIMITER,
    RAWTEXT,
    RCDATA,
    TAG,
    find_raw_end,
)
from .._syntax.references import partial_reference_start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeAlias

    from .._input.document import Document

    Scan: TypeAlias = Callable[[str, bool], int]
    ScanInto: TypeAlias = Callable[["Tokens", Document], Scan]

_LETTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
_MARKUP_OPENERS = _LETTERS | set("/!?")
# XML's doctype may hold declarations. Only those that end where HTML ends them are passed over, so
# that the two agree on the tags after it. Without group 1, this matches a start that may go on.
_INTERNAL_SUBSET = (
    r"[^>\[]*+\[(?:[^<>\]]++|<(?:!--[^>]*--|(?!!--)[!?][^>]*+)>)*+"
    r"(?:(\]\s*+>)|(?:\]\s*+|<[^>]*+)?\Z)"
)
# An unfinished token longer than this is scanned again only once it has doubled.
_ALWAYS_RESCANNED = 4096
# Raw text this near the end of a chunk may be the start of an end tag.
_LONGEST_END_TAG = len("</noframes")


class Tokens:
    """Receives a scanner's tokens. Text comes in pieces that split no character or reference."""

    is_past_body = False  # After `</body>` or in a frameset, the tag loop must not run.

    def run(self, data: str, index: int, base: int) -> int:
        """Take any number of whole tokens from the tag at `index`, and return where they end."""
        return index

    def start_tag(self, name: str, attributes: str, start: int, end: int) -> int:
        """Return the kind of text that follows."""
        raise NotImplementedError

    def end_tag(self, name: str, start: int, end: int) -> None: ...

    def text(self, raw: str, start: int, kind: int) -> None: ...

    def wants_comment(self, end: int) -> bool:
        """Whether the text of a comment that reaches `end` is worth holding."""
        return False

    def comment(self, raw: str | None, start: int, end: int) -> None: ...

    def doctype(self, raw: str, start: int, end: int) -> None: ...

    def xml_declaration(self) -> None:
        """The comment that follows is one."""

    def ignored(self, start: int, end: int) -> None:
        """Markup that has no effect."""

    def unfinished(self, start: int, closer: str) -> None:
        """The input ended in the token at `start`. `closer` would end it; a tag has none."""

    def allows_cdata(self, position: int) -> bool:
        return False


class Scanner(HTMLParser):
    """Cuts the view into tokens. Defaults are class attributes, which makes it quick to build."""

    convert_charrefs = False
    cdata_elem = None
    rawdata, lasttag, lineno, offset = "", "???", 1, 0
    interesting = re.compile("<")
    __base = 0  # The position of rawdata[0].
    # While a long token is unfinished: how much more to wait for, and the views that wait.
    __awaited = 0
    __put_off: list[str]
    # Comments and raw text stream through. This continues the one that is under way.
    __resume: Callable[[Scanner, int], int] | None = None
    __opened = 0  # Where the current comment or CDATA section starts.
    __closer = ""  # What would end the current comment.
    __comment: list[str] | None = None
    __raw = ("", DATA, 0)  # The element's name, its kind of text, a script's state.
    __asked_kind = RAWTEXT  # The kind of text that a user asked for with `set_cdata_mode`.

    def __init__(self) -> None:
        pass

    def _scan_into(self, tokens: Tokens, document: Document, position: int = 0) -> Scan:
        """Start afresh, and return the function that scans."""
        self.rawdata = ""
        self.__tokens = tokens
        self.__document = document
        self.__base, self.__awaited = position, 0
        self.__resume = self.__comment = self.cdata_elem = None
        return self.__scan

    def set_cdata_mode(self, elem: str, *, escapable: bool = False) -> None:
        """Read what follows as text, as far as the end tag of `elem`."""
        self.cdata_elem = str.lower(elem)
        self.__asked_kind = RCDATA if escapable else RAWTEXT

    def clear_cdata_mode(self) -> None:
        self.cdata_elem = None

    def __scan(self, view: str, last: bool) -> int:
        """Scan more of the view. Returns the position before which no event can start any more."""
        if self.__awaited > 0:
            self.__put_off.append(view)
            self.__awaited -= len(view)
            if self.__awaited > 0 and not last:
                return self.__base
            view = "".join(self.__put_off)
            self.__put_off = []
        self.rawdata += view
        self.__last = last
        self.__stalled = -1
        position = self.__resume(self, 0) if self.__resume else self.__text(0)
        if self.__stalled < 0:
            self.__base += position
            rawdata = self.rawdata = self.rawdata[position:]
            self.goahead(False)
        else:
            rawdata = self.rawdata
        consumed = len(rawdata) if self.__stalled < 0 else self.__stalled
        self.__base += consumed
        self.rawdata = rawdata[consumed:]
        left = len(self.rawdata)
        if left > _ALWAYS_RESCANNED:
            if left > self.__document.limits.max_tag:
                raise self.__document.exceeded("max_tag", self.__base)
            self.__put_off = []
            self.__awaited = min(left - 1, self.__document.limits.max_tag + 1 - left)
        return self.__base if self.__comment is None else self.__opened

    def updatepos(self, i: int, j: int) -> int:
        return j

    def parse_starttag(self, i: int) -> int:
        end = self.__tokens.run(self.rawdata, i, self.__base)
        return self.__text(end) if end > i else self.__tag(i)

    parse_endtag = parse_starttag

    def parse_comment(self, i: int, report: bool = True) -> int:
        opening = self.rawdata[i + 4 : i + 6]
        if opening in ("", "-") and not self.__last:
            return self.__stall(i)
        if opening[:1] == ">":
            return self.__open_comment(i, i + 4, ">")
        if opening == "->":
            return self.__open_comment(i, i + 5, ">")
        return self.__open_comment(i, i + 4, "-->")

    def parse_pi(self, i: int) -> int:
        opening = self.rawdata[i : i + 6]
        if len(opening) < 6 and ">" not in opening and not self.__last:
            return self.__stall(i)
        if opening.rstrip() == "<?xml":
            self.__tokens.xml_declaration()
        return self.__open_comment(i, i + 1, ">")

    def parse_html_declaration(self, i: int) -> int:
        opening = self.rawdata[i : i + 9]
        if opening.lower() == "<!doctype":
            return self.__doctype(i)
        if opening == "<![CDATA[" and self.__tokens.allows_cdata(self.__base + i):
            self.__opened = self.__base + i
            self.__tokens.text(opening, self.__opened, DELIMITER)
            return self.__cdata(i + 9)
        if len(opening) < 9 and ">" not in opening and not self.__last:
            return self.__stall(i)
        return self.__open_comment(i, i + 2, ">")

    def __tag(self, i: int) -> int:
        is_end_tag = self.rawdata.startswith("</", i)
        match = TAG.match(self.rawdata, i)
        if match is None:
            return self.__malformed_end_tag(i) if is_end_tag else self.__unfinished_tag(i)
        document, base, end = self.__document, self.__base, match.end()
        if end - i > document.limits.max_tag:
            raise document.exceeded("max_tag", base + i)
        name = document.name(match[1])
        if is_end_tag:
            self.__tokens.end_tag(name, base + i, base + end)
        elif kind := self.__tokens.start_tag(name, match[2], base + i, base + end):
            self.__raw = (name, kind, 0)
            return self.__raw_text(end)
        return self.__text(end)

    def __stall(self, i: int) -> int:
        """End the loop, and keep the input from `i` for the next one."""
        self.__stalled = i
        return len(self.rawdata)

    def __unfinished_tag(self, i: int) -> int:
        if len(self.rawdata) - i > self.__document.limits.max_tag:
            raise self.__document.exceeded("max_tag", self.__base + i)
        if self.__last:
            self.__tokens.unfinished(self.__base + i, "")
        return self.__stall(i)

    def __malformed_end_tag(self, i: int) -> int:
        following = self.rawdata[i + 2 : i + 3]
        if following in _LETTERS:
            return self.__unfinished_tag(i)
        if following == ">":
            self.__tokens.ignored(self.__base + i, self.__base + i + 3)
            return self.__text(i + 3)
        if following:
            return self.__open_comment(i, i + 2, ">")
        return self.__unfinished_text(i, i, DATA)

    def __doctype(self, i: int) -> int:
        end = self.rawdata.find(">", i, i + self.__document.limits.max_tag) + 1
        if not end:
            return self.__unfinished_tag(i)
        document = self.__document
        if document.dialect == XML_DECLARED and not document.is_filtered:
            subset = re.compile(_INTERNAL_SUBSET).match(
                self.rawdata, i, i + document.limits.max_tag
            )
            if subset and subset[1]:
                end = subset.end()
            elif subset and subset.end() == len(self.rawdata) and not self.__last:
                return self.__stall(i)
        self.__tokens.doctype(self.rawdata[i + 2 : end - 1], self.__base + i, self.__base + end)
        return self.__text(end)

    def __text(self, i: int) -> int:
        if self.cdata_elem is not None:
            self.__raw = (self.cdata_elem, self.__asked_kind, 0)
            return self.__raw_text(i)
        rawdata = self.rawdata
        j = rawdata.find("<", i)
        if j < 0:
            return self.__unfinished_text(i, len(rawdata), DATA)
        if rawdata[j + 1 : j + 2] not in _MARKUP_OPENERS:
            markup = re.compile("<[a-zA-Z/!?]").search(rawdata, j)
            if markup is None:
                return self.__unfinished_text(i, len(rawdata) - rawdata.endswith("<"), DATA)
            j = markup.start()
        if j > i:
            self.__tokens.text(rawdata[i:j], self.__base + i, DATA)
        return j

    def __unfinished_text(self, i: int, j: int, kind: int) -> int:
        """Report text that may go on in the next chunk, as far as `j` or as is safe."""
        rawdata = self.rawdata
        if self.__last:
            j = len(rawdata)
        elif j > i:
            if kind <= RCDATA:
                j = partial_reference_start(rawdata, i, j)
            j -= rawdata.endswith("\r", i, j)
            j = i + self.__document.codec.complete(rawdata[i:j])
        if j > i:
            self.__tokens.text(rawdata[i:j], self.__base + i, kind)
        return self.__stall(j)

    def __raw_text(self, i: int) -> int:
        rawdata = self.rawdata
        name, kind, state = self.__raw
        end, searched, state = find_raw_end(name, rawdata, i, state)
        if end < 0:
            self.__raw = (name, kind, state)
            self.__resume = Scanner.__raw_text
            tail = max(searched, len(rawdata) - max(len(name) + 2, _LONGEST_END_TAG))
            sign = re.compile("[<-]").search(rawdata, tail)
            return self.__unfinished_text(i, sign.start() if sign else len(rawdata), kind)
        self.__resume = self.cdata_elem = None
        if end > i:
            self.__tokens.text(rawdata[i:end], self.__base + i, kind)
        return end

    def __cdata(self, i: int) -> int:
        rawdata = self.rawdata
        end = rawdata.find("]]>", i)
        if end < 0:
            self.__resume = Scanner.__cdata
            before_brackets = max(i, len(rawdata) - 2, len(rawdata.rstrip("]")))
            stall = self.__unfinished_text(i, before_brackets, CDATA)
            if self.__last:
                self.__tokens.unfinished(self.__opened, "]]>")
            return stall
        self.__resume = None
        if end > i:
            self.__tokens.text(rawdata[i:end], self.__base + i, CDATA)
        self.__tokens.text("]]>", self.__base + end, DELIMITER)
        return self.__text(end + 3)

    def __open_comment(self, i: int, content: int, closer: str) -> int:
        self.__opened = self.__base + i
        self.__closer = closer
        self.__comment = []
        return self.__in_comment(content)

    def __in_comment(self, i: int) -> int:
        rawdata = self.rawdata
        bogus = self.__closer == ">"
        closing = re.compile(">" if bogus else COMMENT_END).search(rawdata, i)
        ended = closing is not None or self.__last
        if closing is None:
            tail = max(i, len(rawdata) - 3)
            closing = re.compile(r"\Z" if bogus else r"(?:--!|--|-|)\Z").search(rawdata, tail)
            assert closing is not None
        j, end = closing.span()
        parts = self.__comment
        if parts is not None and self.__tokens.wants_comment(self.__base + end):
            self.__document.check_held(self.__opened, self.__base + end)
            parts.append(rawdata[i:j])
        else:
            parts = self.__comment = None
        if not ended:
            self.__resume = Scanner.__in_comment
            return self.__stall(j)
        self.__resume = None
        self.__comment = None
        raw = None if parts is None else "".join(parts)
        self.__tokens.comment(raw, self.__opened, self.__base + end)
        if not closing[0].endswith(">"):
            self.__tokens.unfinished(self.__opened, self.__closer)
        return self.__text(end)


class _ExtraScanner(Scanner):
    def start(self, tokens: Tokens, document: Document, position: int) -> Scan:
        return self._scan_into(tokens, document, position)


def scan_into(tokens: Tokens, document: Document, position: int = 0) -> Scan:
    """Make a scanner for a further pass. A public parser is itself the scanner of its first."""
    return _ExtraScanner().start(tokens, document, position)
