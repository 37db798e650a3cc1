"""`Element`: what a handler reads, and what a filter edits."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NoReturn

from .._base.errors import UsageError
from .._engine.events import Node
from .._input.document import Document
from .._output.attributes import edit_attributes
from .._syntax.elements import FOREIGN, VOID
from .._syntax.grammar import ascii_lower
from . import content as fit
from .attributes import Attributes
from .edits import ALL, ENDING, Editor, Edits
from .held import Held
from .rope import NO_CONTENT, Rope


class Element:
    """A matched element. What it reads is the handler's input, but for its own tag and attributes.

    The editing methods are for filters. Content is text, escaped for its place, unless `html=True`.
    """

    __module__ = "streamtrunc"

    _attributes: Attributes | None = None
    _end_tag: tuple[int, int] | None = None
    _held: Held | None = None
    _marks = (0, 0)
    _renamed = ""

    def __init__(self, node: Node, document: Document, editor: Editor | None) -> None:
        self._node = node
        self._document = document
        self._editor = editor
        if editor is not None:
            self._edits = Edits(node)

    def __repr__(self) -> str:
        return f"<Element {self.tag} at offset {self.start}>"

    @property
    def tag(self) -> str:
        """The name, in lower case."""
        return self._renamed or self._node.name

    @property
    def attrs(self) -> Mapping[str, str]:
        """Read-only. Names are in lower case and values decoded; a bare name has the value ""."""
        changes = self._edits.attributes if self._editor else None
        if changes:
            return Attributes(edit_attributes(self._node.attributes, changes), None, self._document)
        if self._attributes is None:
            node = self._node
            self._attributes = Attributes(node.attributes, node.attributes_start, self._document)
        return self._attributes

    @property
    def depth(self) -> int:
        """The number of open elements below `body` or `head`, this one included."""
        return self._node.depth

    @property
    def start(self) -> int:
        """The offset of the start tag."""
        return self._document.offset(self._node.start)

    @property
    def end(self) -> int:
        """The offset after the element; in `on_start`, after its start tag."""
        return self._document.offset(self._end_tag[1] if self._end_tag else self._node.end)

    @property
    def text(self) -> str:
        """The displayed text, collapsed; of `script` and `style`, the content as it is."""
        return self._whole("text")[0].text(self._node, *self._marks)

    @property
    def inner_html(self) -> str:
        """The source between the tags."""
        held, (end, _) = self._whole("inner_html")
        return held.markup(self._node.end, end)

    @property
    def outer_html(self) -> str:
        """The source with the tags."""
        held, (_, end) = self._whole("outer_html")
        return held.markup(self._node.start, end)

    def set_attribute(self, name: str, value: str) -> None:
        """Add or change an attribute. The others stay as they were written."""
        codec = self._document.codec
        self._change_attribute("set_attribute", name, fit.attribute_value(codec, value))

    def remove_attribute(self, name: str) -> None:
        """Remove an attribute, if it is there."""
        self._change_attribute("remove_attribute", name, None)

    def rename(self, name: str) -> None:
        """Change the name in both tags. An end tag that was implied is written out."""
        written = fit.tag_name(self._document.codec, name)
        name = ascii_lower(name)
        fit.check_retagging(self._node, name)
        self._reshape("rename", ALL).name = written
        self._renamed = name

    def before(self, content: str, *, html: bool = False) -> None:
        """Insert just before the start tag."""
        view = fit.among_elements(self._document.codec, content, html)
        edits = self._reshape("before", ALL)
        edits.before = Rope(edits.before, view)

    def after(self, content: str, *, html: bool = False) -> None:
        """Insert just after the end tag."""
        view = fit.among_elements(self._document.codec, content, html)
        edits = self._reshape("after", ENDING)
        edits.after = Rope(None, view, edits.after)

    def prepend(self, content: str, *, html: bool = False) -> None:
        """Insert just after the start tag."""
        edits = self._reshape("prepend", ALL)
        prepended = self._as_content(content, html, right=edits.prepended)
        if not (edits.drops_tags and edits.drops_content):
            edits.prepended = prepended

    def append(self, content: str, *, html: bool = False) -> None:
        """Insert just before the end tag."""
        edits = self._reshape("append", ENDING)
        edits.appended = self._as_content(content, html, left=edits.appended)

    def set_content(self, content: str, *, html: bool = False) -> None:
        """Replace everything between the tags."""
        edits = self._reshape("set_content", ALL)
        edits.prepended = self._as_content(content, html, is_whole=True)
        edits.appended = NO_CONTENT
        edits.drops_content = True

    def replace(self, content: str, *, html: bool = False) -> None:
        """Replace the element, tags and all."""
        self._replace("replace", fit.among_elements(self._document.codec, content, html))

    def remove(self) -> None:
        """Remove the element, tags and all."""
        self._replace("remove", "")

    def unwrap(self) -> None:
        """Remove the tags, and keep the content."""
        fit.check_retagging(self._node, None)
        self._reshape("unwrap", ALL).drops_tags = True

    def _whole(self, what: str) -> tuple[Held, tuple[int, int]]:
        if self._held is None or self._end_tag is None:
            raise UsageError(f"{what} is there only in @on_element, which holds the element back")
        return self._held, self._end_tag

    def _edit(self, what: str, needs: int) -> Edits:
        editor = self._editor or refuse_edit(what)
        editor.begin_edit(self._edits.open_to > needs, what, self, self._edits)
        return self._edits

    def _reshape(self, what: str, needs: int) -> Edits:
        edits = self._edit(what, needs)
        edits.reshapes = True
        return edits

    def _change_attribute(self, what: str, name: str, value: str | None) -> None:
        name = fit.attribute_name(self._document.codec, name)
        edits = self._edit(what, ALL)
        if edits.attributes:
            edits.attributes = {**edits.attributes, name: value}
        elif value is not None or self._node.attributes:
            edits.attributes = {name: value}

    def _replace(self, what: str, view: str) -> None:
        edits = self._reshape(what, ALL)
        edits.drops_tags = edits.drops_content = True
        edits.prepended = Rope(None, view)

    def _as_content(
        self,
        content: str,
        html: bool,
        left: Rope = NO_CONTENT,
        right: Rope = NO_CONTENT,
        is_whole: bool = False,
    ) -> Rope:
        node, edits = self._node, self._edits
        if self.tag in VOID and not node.flags & FOREIGN:
            raise ValueError(f"<{self.tag}> has no content: use before(), after() or replace()")
        if edits.drops_tags:
            return Rope(left, fit.among_elements(self._document.codec, content, html), right)
        view = fit.inside(self._document.codec, node, content, html)
        if not html:
            fit.check_raw_text(node, left.tail + view + right.head, is_whole)
        return Rope(left, view, right)


def refuse_edit(what: str) -> NoReturn:
    raise UsageError(f"{what}() is an edit, and a Handler only reads: derive from Filter")
