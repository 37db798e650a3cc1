"""The life of a public parser: chunks in, through the decoder and the scanner, until it is done."""

from __future__ import annotations

from .._base.errors import Stop, UsageError
from .._base.limits import DEFAULT_LIMITS, Limits, check_limits
from .._base.record import Generic
from .._input.document import Document
from .._input.source import as_chunk, chunks_of
from .decoder import Decoder, check_encoding
from .scanner import Scanner
from .structure import Structure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import TypeVar

    from .._input.source import Chunk, Source
    from .events import Listener

    Result = TypeVar("Result")
else:
    Result = object


class Consumer:
    """Takes a document's views. Either method may raise `Stop`."""

    def feed(self, view: str) -> None: ...

    def close(self) -> None: ...


class Pass(Consumer):
    """One run of a scanner over a document, for one listener."""

    def __init__(
        self,
        scanner: Scanner,
        listener: Listener,
        document: Document,
        structure: Structure | None = None,
    ) -> None:
        self.scanner = scanner
        self.listener = listener
        self.structure = structure or Structure(listener, document)
        scanner._scan_into(self.structure, document)

    def feed(self, view: str) -> None:
        self.listener.fed(view)
        self.structure.scanned(self.scanner._scan_view(view))

    def close(self) -> None:
        self.structure.finish(self.scanner._scan_view("", True))


class Reader(Scanner):
    done: bool
    # For the many `HTMLParser` subclasses whose `__init__` calls `reset` and nothing else.
    convert_charrefs = False
    __codec_name: str | None = None
    __limits = DEFAULT_LIMITS
    __writes = False

    def __init__(self, encoding: str | None, limits: Limits, writes: bool = False) -> None:
        check_limits(limits)
        self.__codec_name = check_encoding(encoding)
        self.__limits = limits
        self.__writes = writes
        super().__init__()

    def _new_consumer(self, document: Document) -> Consumer:
        raise NotImplementedError

    def _conclude_document(self) -> None:
        """Called once, when the consumer has stopped or the input has ended."""

    def reset(self) -> None:
        """Forget the document, and be ready for another with the same options."""
        super().reset()
        self.done = False
        self.__failure: BaseException | None = None
        document = Document(self.__limits)
        self.__decoder = Decoder(document, self.__codec_name, self.__writes)
        self.__consumer = self._new_consumer(document)

    def feed(self, data: Chunk) -> None:
        """Parse the next chunk, `str` or bytes. Does nothing once `done`."""
        if not self.done:
            chunk = as_chunk(data)
            self.__decoder.check_type(chunk)
            self.__consume(self.__decoder.views(chunk), False)

    def close(self) -> None:
        """End the input. Does nothing once `done`."""
        if not self.done:
            self.__consume(self.__decoder.last_views(), True)

    def __consume(self, views: Iterable[str], last: bool) -> None:
        if self.__failure is not None:
            raise self.__failure  # The scanner was left in mid-token.
        try:
            try:
                for view in views:
                    self.__consumer.feed(view)
                if not last:
                    return
                self.__consumer.close()
            except Stop:
                pass
            self._conclude_document()
            self.done = True
        except BaseException as error:
            self.__failure = error
            raise

    def _read_source(self, source: Source) -> None:
        if self.done:
            return
        chunks = chunks_of(source)
        try:
            for chunk in chunks:
                self.feed(chunk)
                if self.done:
                    return
        finally:
            chunks.close()
        self.close()


class ResultReader(Reader, Generic[Result]):
    """A reader whose `_conclude_document` sets `_result`."""

    def reset(self) -> None:
        """Forget the document, and be ready for another with the same options."""
        self._result: Result | None = None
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
