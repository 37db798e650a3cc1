"""The listener that calls the `handle_*` methods of a user's `Parser`."""

from __future__ import annotations

from html.parser import HTMLParser

from .._base.errors import Stop
from .._input.buffer import Buffer
from .._syntax.grammar import RAWTEXT
from .events import EVERYTHING, Listener, Node

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .._input.document import Document


class Relay(Listener):
    """Calls the user's methods. Nothing is decoded or held for one that is not overridden."""

    def __init__(self, parser: Any, document: Document, as_text: set[str]) -> None:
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
