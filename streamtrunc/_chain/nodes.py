"""The text nodes and comments that handlers are given."""

from __future__ import annotations

from .._engine.events import Node
from .._input.document import Document
from .._syntax.grammar import RAWTEXT
from . import content as fit
from .edits import Editor
from .element import refuse_edit


class Replacement:
    """What is to become of a text node or comment."""

    view: str | None = None
    in_raw_text = False
    is_written = False

    def __init__(self, text: str, start: int, end: int) -> None:
        self.text = text
        self.start = start
        self.end = end

    def write(self, editor: Editor) -> None:
        self.is_written = True
        if self.view is not None:
            editor.replace(self.start, self.end, self.view, self.in_raw_text)


class _Leaf:
    def __init__(
        self, replacement: Replacement, parent: Node, document: Document, editor: Editor | None
    ) -> None:
        self._replacement = replacement
        self._parent = parent
        self._document = document
        self._editor = editor

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.text[:40]!r}>"

    @property
    def text(self) -> str:
        """The decoded text, with its white space."""
        return self._replacement.text

    def remove(self) -> None:
        """Remove the whole node."""
        self._change("remove", "", "")

    def _change(self, what: str, view: str, text: str) -> None:
        replacement = self._replacement
        (self._editor or refuse_edit(what)).begin_edit(replacement.is_written, what, replacement)
        replacement.view, replacement.text = view, text


class Text(_Leaf):
    def replace(self, content: str, *, html: bool = False) -> None:
        """Replace the whole node with text, or with markup where `html=True`."""
        view = fit.inside(self._document.codec, self._parent, content, html)
        if not html:
            fit.check_raw_text(self._parent, view, True, self.text)
        self._change("replace", view, content)
        self._replacement.in_raw_text = fit.text_kind(self._parent) == RAWTEXT


class Comment(_Leaf):
    def replace(self, content: str, *, html: bool = False) -> None:
        """Replace the comment's text; or, where `html=True`, the whole comment with markup."""
        codec = self._document.codec
        view = fit.among_elements(codec, content, True) if html else fit.comment(codec, content)
        self._change("replace", view, content)
