"""The life of a public parser: chunks in, through the decoder and the scanner, until it is done."""

from __future__ import annotations

from .._base.errors import Stop, UsageError
from .._base.limits import DEFAULT_LIMITS, Limits, check_limits
from .._base.record import Generic
from .._input.document import ONLY_HTML, Document
from .._input.source import as_chunk, chunks_of
from .decoder import Decoder, check_encoding
from .scanner import Scanner, scan_into
from .structure import Structure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import TypeVar

    from .._input.source import Chunk, Source
    from .events import Listener
    from .scanner import ScanInto

    Result = TypeVar("Result")
else:
    Result = object


class Copyable:
    """A parser that `copy.deepcopy` can copy halfway through a document."""

    def __deepcopy__(self, memo: dict[int, object]) -> object:
        from .._base.copying import copy_of

        return copy_of(self, memo)


class Consumer:
    """Takes a document's views. Either method may raise `Stop`."""

    def feed(self, view: str) -> None: ...

    def close(self) -> None: ...


class Pass(Consumer):
    """One run of a scanner over a document, for one listener."""

    def __init__(self, listener: Listener, document: Document, start: ScanInto = scan_into) -> None:
        self._listener = listener
        self._structure = structure = Structure(listener, document)
        self._scan = start(structure, document)

    def feed(self, view: str) -> None:
        self._listener.fed(view)
        self._structure.scanned(self._scan(view, False))

    def close(self) -> None:
        self._structure.finish(self._scan("", True))


class Reader(Scanner, Copyable):
    """Nothing is built until the first chunk comes."""

    # These defaults also serve the many subclasses that call `reset`, and never our `__init__`.
    done = False
    _initial_dialect = ONLY_HTML
    __codec_name: str | None = None
    __limits = DEFAULT_LIMITS
    __writes = False
    __consumer: Consumer | None = None
    __decoder: Decoder | None = None
    __failure: BaseException | None = None
    __source_failed = False
    __is_scanning = False

    def __init__(self, encoding: str | None, limits: Limits, writes: bool = False) -> None:
        if encoding is not None or limits is not DEFAULT_LIMITS or writes:
            check_limits(limits)
            self.__codec_name = check_encoding(encoding)
            self.__limits = limits
            self.__writes = writes

    def _new_consumer(self, document: Document) -> Consumer:
        raise NotImplementedError

    def _conclude_document(self, document: Document) -> None:
        """Called once, when the consumer has stopped or the input has ended."""

    def reset(self) -> None:
        """Forget the document, and be ready for another with the same options."""
        self.done = self.__source_failed = False
        self.__consumer = self.__decoder = self.__failure = None

    def feed(self, data: Chunk) -> None:
        """Parse the next chunk, `str` or bytes. Does nothing once `done`."""
        if not self.done:
            self.__consume(data if type(data) is str else as_chunk(data))

    def close(self) -> None:
        """End the input. Does nothing once `done`."""
        if not self.done:
            self.__consume(None)

    def __consume(self, chunk: str | memoryview | None) -> None:
        if self.__failure is not None:
            raise self.__failure  # The scanner was left in mid-token.
        if self.__is_scanning:
            raise UsageError("a parser cannot be fed or closed by one of its own callbacks")
        decoder = self.__decoder
        if decoder is None:
            decoder = Decoder(Document(self.__limits), self.__codec_name, self.__writes)
            self.__decoder, decoder.document.dialect = decoder, self._initial_dialect
        views = decoder.last_views() if chunk is None else decoder.views(chunk)
        self.__is_scanning = True
        try:
            try:
                consumer = self.__consumer
                if consumer is None:
                    consumer = self.__consumer = self._new_consumer(decoder.document)
                for view in views:
                    consumer.feed(view)
                if chunk is not None:
                    return
                consumer.close()
            except Stop:
                pass
            self._conclude_document(decoder.document)
            self.done = True
            self.__consumer = None  # It refers back to this parser.
        except BaseException as error:
            self.__failure = error
            raise
        finally:
            self.__is_scanning = False

    def _read_source(self, source: Source) -> None:
        if self.done:
            return
        if self.__source_failed:
            raise self.__failure or UsageError("the last source failed halfway: call reset() first")
        if type(source) is str:
            self.feed(source)
        else:
            self.__read_chunks(chunks_of(source))
        if not self.done:
            self.close()

    def __read_chunks(self, chunks: Generator[Chunk, None, None]) -> None:
        try:
            for chunk in chunks:
                self.feed(chunk)
                if self.done:
                    return
        except BaseException:
            self.__source_failed = self.__decoder is not None
            raise
        finally:
            chunks.close()


class ResultReader(Reader, Generic[Result]):
    """A reader whose `_conclude_document` sets `_result`."""

    _result: Result | None = None

    def reset(self) -> None:
        """Forget the document, and be ready for another with the same options."""
        self._result = None
        super().reset()

    @property
    def result(self) -> Result:
        """What the document gave. Reading it before `done` is an error."""
        if self._result is None:
            raise UsageError("there is no result before `done`: feed() more input, or close()")
        return self._result

    def parse(self, source: Source) -> Result:
        """Feed a source until `done`, close, and return `result`."""
        self._read_source(source)
        return self.result
