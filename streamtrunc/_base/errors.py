"""The errors. They pickle under their public names, so that modules are free to move."""

from .record import PACKAGE


class StreamtruncError(Exception):
    """The base of every error that streamtrunc raises for input or configuration."""

    __module__ = PACKAGE


class SelectorError(StreamtruncError, ValueError):
    """A selector is malformed, or needs input that comes after the element."""

    __module__ = PACKAGE


class EncodingError(StreamtruncError, ValueError):
    """An encoding is unknown, or bytes with no declared encoding are not UTF-8."""

    __module__ = PACKAGE

    def __init__(self, message: str, offset: int | None = None) -> None:
        super().__init__(message)
        self.offset = offset


class LimitError(StreamtruncError):
    """The input passed the field of `Limits` that `limit` names, at `offset`."""

    __module__ = PACKAGE

    def __init__(self, message: str, limit: str = "", offset: int = 0) -> None:
        super().__init__(message)
        self.limit = limit
        self.offset = offset


class HandlerError(StreamtruncError):
    """A handler raised an exception, which is this one's `__cause__`."""

    __module__ = PACKAGE

    def __init__(
        self, message: str, handler: str = "", url: str | None = None, offset: int = 0
    ) -> None:
        super().__init__(message)
        self.handler = handler
        self.url = url
        self.offset = offset


class ConfigError(StreamtruncError):
    """A chain cannot be built from its configuration."""

    __module__ = PACKAGE


class FetchError(StreamtruncError):
    """A URL gave no HTML page. `status` is the HTTP status, where that was the cause."""

    __module__ = PACKAGE

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class UsageError(StreamtruncError, RuntimeError):
    """A call came at the wrong time, such as `result` before `done`."""

    __module__ = f"{PACKAGE}._errors"


class Stop(BaseException):
    """Unwinds the scanner once a listener needs no more input. It never reaches a caller."""
