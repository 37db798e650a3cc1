"""`Parser`: the familiar `handle_*` methods, with depth, spans and balanced events."""

from __future__ import annotations

from html.parser import HTMLParser

from .._base.errors import Stop
from .._base.limits import DEFAULT_LIMITS, Limits
from .._input.buffer import Buffer
from .._syntax.grammar import RAWTEXT, TEXT_KINDS
from .events import EVERYTHING, Listener, Node
from .reader import Consumer, Pass, Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .._input.document import Document
    from .._input.source import Source


class _FromPosition:
    """`lineno` and `offset`, which are counted on demand. A subclass may still assign its own."""

    def __init__(self, index: int) -> None:
        self._index = index

    def __get__(self, parser: Parser | None, owner: type) -> int:
        return 0 if parser is None else Parser.getpos(parser)[self._index]


class Parser(Reader):
    """An `HTMLParser` to subclass, which takes `str` or bytes and follows the HTML standard.

    In `handle_starttag`, `handle_endtag`, `handle_data`, `handle_comment` and `handle_decl`:

    - `depth` is the number of open elements below `body` or `head`, the current one included;
    - `span` is the token's start and end offset, which are equal for an implied tag.

    `handle_endtag` fires once for every element, and never for a stray end tag.
    """

    depth: int
    span: tuple[int, int]
    lineno = _FromPosition(0)
    offset = _FromPosition(1)
    __scripting = False
    __relay: _Relay | None = None

    def __init__(
        self,
        *,
        convert_charrefs: bool = True,
        scripting: bool = False,
        encoding: str | None = None,
        limits: Limits = DEFAULT_LIMITS,
    ) -> None:
        if not convert_charrefs:
            raise ValueError("convert_charrefs must be true: `span` locates the text as written")
        super().__init__(encoding, limits)
        self.__scripting = scripting
        self.reset()

    def reset(self) -> None:
        """Forget the document, and be ready for another with the same options."""
        super().reset()
        self.depth = 0
        self.span = (0, 0)
        self.lasttag = "???"
        self.__relay = None

    def _new_consumer(self, document: Document) -> Consumer:
        as_text = {*self.CDATA_CONTENT_ELEMENTS, *(["noscript"] if self.__scripting else [])}
        self.__relay = _Relay(self, document, as_text - TEXT_KINDS.keys())
        return Pass(self.__relay, document, self._scan_into)

    def set_cdata_mode(self, elem: str, *, escapable: bool = False) -> None:
        """In `handle_starttag`: read what follows as text, as far as the end tag of `elem`."""
        super().set_cdata_mode(elem, escapable=escapable)
        if self.__relay is not None:
            self.__relay.interest = None  # The tag loop would not notice this mode, so leave it.

    def stop(self) -> None:
        """End the parse: no more events fire, and `feed` and `close` do nothing."""
        self.done = True

    def parse(self, source: Source) -> None:
        """Feed a source until it ends or `stop` is called, and close."""
        self._read_source(source)

    def getpos(self) -> tuple[int, int]:
        """The current token's line, from 1, and its column, from 0 and in the units of `span`."""
        return self.__relay.line_and_column() if self.__relay else (1, 0)

    def get_starttag_text(self) -> str | None:
        """The last start tag as it was written: "" if it was implied, None before the first."""
        return self.__relay.start_tag_text() if self.__relay else None


class _Relay(Listener):
    """Calls the user's methods. Nothing is decoded or held for one that is not overridden."""

    def __init__(self, parser: Parser, document: Document, as_text: set[str]) -> None:
        self._parser = parser
        self._as_text = as_text
        self.interest = EVERYTHING
        self._document = document
        self._buffer = Buffer()
        self._depth = 0
        self._position = 0
        self._counted = 0
        self._line = 1
        self._line_start = 0
        self._start_tag: tuple[str, int] | None = None

    def _overridden(self, name: str) -> bool:
        method = getattr(self._parser, name)
        return getattr(method, "__func__", None) is not getattr(HTMLParser, name)

    def _call(self, method: Callable[..., None], start: int, end: int, *arguments: object) -> None:
        parser = self._parser
        self._position = start
        parser.depth = self._depth
        parser.span = (self._document.offset(start), self._document.offset(end))
        method(*arguments)
        if parser.done:
            raise Stop

    def line_and_column(self) -> tuple[int, int]:
        passed = self._buffer.read(self._counted, self._position)
        if "\n" in passed:
            self._line += passed.count("\n")
            self._line_start = self._counted + passed.rindex("\n") + 1
        self._counted += len(passed)
        return self._line, (self._counted - self._line_start) * self._document.codec.width

    def start_tag_text(self) -> str | None:
        return self._document.markup(*self._start_tag) if self._start_tag else None

    def fed(self, view: str) -> None:
        self._buffer.add(view)

    def scanned(self, position: int) -> None:
        self._position = position
        self.line_and_column()
        self._buffer.forget(position)

    def open(self, node: Node) -> None:
        self._depth = node.depth
        self._parser.lasttag = node.name
        self._start_tag = (self._buffer.read(node.start, node.end), node.start)
        if self._overridden("handle_starttag"):
            self._document.codec.check(*self._start_tag)
            attributes = list(self._document.attributes(node.attributes, None, None).items())
            self._call(self._parser.handle_starttag, node.start, node.end, node.name, attributes)
        if node.name in self._as_text:
            self._parser.set_cdata_mode(node.name)

    def close(self, node: Node, start: int, end: int) -> None:
        if node.name == self._parser.cdata_elem:
            self._parser.clear_cdata_mode()
        self._depth = node.depth
        self._call(self._parser.handle_endtag, start, end, node.name)
        self._depth = node.parent.depth

    def text(self, raw: str, start: int, kind: int, parent: Node) -> None:
        if self._overridden("handle_data") and (text := self._document.text(raw, kind, start)):
            self._call(self._parser.handle_data, start, start + len(raw), text)

    def wants_comment(self, end: int) -> bool:
        return any(map(self._overridden, ("handle_comment", "handle_pi", "unknown_decl")))

    def comment(self, raw: str | None, start: int, end: int, parent: Node) -> None:
        if raw is None:
            return
        written, text = self._buffer.read(start, end), self._document.text(raw, RAWTEXT)
        # To the standard these are comments, as they are to a parser that has no method for them.
        name = "handle_comment"
        if written.startswith("<?") and self._overridden("handle_pi"):
            name, text = "handle_pi", text[1:]
        elif written.startswith("<![") and self._overridden("unknown_decl"):
            closer = "]]" if text.startswith("[CDATA[") else "]"
            name, text = "unknown_decl", text[1:].removesuffix(closer)
        if self._overridden(name):
            self._document.codec.check(written, start)
            self._call(getattr(self._parser, name), start, end, text)

    def doctype(self, raw: str, start: int, end: int) -> None:
        if self._overridden("handle_decl"):
            self._call(self._parser.handle_decl, start, end, self._document.markup(raw, start + 2))
