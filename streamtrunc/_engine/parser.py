"""`Parser`: the familiar `handle_*` methods, with depth, spans and balanced events."""

from __future__ import annotations

from .._base.limits import DEFAULT_LIMITS, Limits
from .._syntax.grammar import TEXT_KINDS
from .reader import Consumer, Pass, Reader
from .relay import Relay

TYPE_CHECKING = False
if TYPE_CHECKING:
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
    __relay: Relay | None = None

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
        self.__relay = Relay(self, document, as_text - TEXT_KINDS.keys())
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
