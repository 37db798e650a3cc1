"""The text nodes and comments that handlers are given."""

from __future__ import annotations

from .._engine.events import Node
from .._input.document import Document
from .._syntax.grammar import RAWTEXT
from . import content as fit
from .edits import Editor
from .element import refuse_edit


class Leaf:
    _replacement: str | None = None
    _written = False
    _in_raw_text = False

    def __init__(
        self, text: str, span: tuple[int, int], document: Document, editor: Editor | None
    ) -> None:
        self._text = text
        self._span = span
        self._document = document
        self._editor = editor

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._text[:40]!r}>"

    @property
    def text(self) -> str:
        """The decoded text, with its white space."""
        return self._text

    def remove(self) -> None:
        """Remove the whole node."""
        self._change("remove", "", "")

    def _change(self, what: str, view: str, text: str) -> None:
        (self._editor or refuse_edit(what)).begin_edit(self._written, what, self)
        self._replacement = view
        self._text = text

    def _write(self) -> None:
        self._written = True
        if self._editor is not None and self._replacement is not None:
            self._editor.replace(*self._span, self._replacement, self._in_raw_text)


class Text(Leaf):
    _parent: Node

    def replace(self, content: str, *, html: bool = False) -> None:
        """Replace the whole node with text, or with markup where `html=True`."""
        view = fit.inside(self._document.codec, self._parent, content, html)
        if not html:
            fit.check_raw_text(self._parent, view, True, self._text)
        self._change("replace", view, content)
        self._in_raw_text = fit.text_kind(self._parent) == RAWTEXT


class Comment(Leaf):
    def replace(self, content: str, *, html: bool = False) -> None:
        """Replace the comment's text; or, where `html=True`, the whole comment with markup."""
        codec = self._document.codec
        view = fit.among_elements(codec, content, True) if html else fit.comment(codec, content)
        self._change("replace", view, content)
