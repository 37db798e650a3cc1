"""Shows the failures that `run --on-error log` passes over."""

import logging

from . import terminal


class Log(logging.Handler):
    """One line for each, which names the document."""

    document = ""

    def install(self) -> None:
        logging.getLogger("streamtrunc").handlers = [self]

    def emit(self, record: logging.LogRecord) -> None:
        terminal.complain(f"{self.document}: {record.getMessage()}")
