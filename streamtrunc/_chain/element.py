"""`Element`: what a handler reads, and what a filter edits."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NoReturn

from .._base.errors import UsageError
from .._base.record import PACKAGE
from .._syntax.elements import FOREIGN, VOID
from .._syntax.grammar import ascii_lower
from . import content as fit
from .attributes import Attributes, ChangedAttributes
from .edits import ALL, ENDING, NO_CONTENT, Editor, Edits, Insertion
from .held import Match


class Element:
    """A matched element. What it reads is the handler's input, but for its own tag and attributes.

    The editing methods are for filters. Content is text, escaped for its place, unless `html=True`.
    """

    __module__ = PACKAGE

    _attributes: Attributes | None = None
    _change_indexes: dict[str, list[int]] | None = None

    def __init__(self, match: Match, editor: Editor | None) -> None:
        self._match = match
        self._editor = editor

    def __repr__(self) -> str:
        return f"<Element {self.tag} at offset {self.start}>"

    @property
    def tag(self) -> str:
        """The name, in lower case."""
        edits = self._match.edits
        return (edits and edits.tag) or self._match.node.name

    @property
    def attrs(self) -> Mapping[str, str]:
        """Read-only. Names are in lower case and values decoded; a bare name has the value ""."""
        match = self._match
        if self._attributes is None:
            node = match.node
            self._attributes = Attributes(node.attributes, node.attributes_start, match.document)
        if match.edits is None or not match.edits.change_count:
            return self._attributes
        if self._change_indexes is None:
            self._change_indexes = {}
        return ChangedAttributes(
            self._attributes, match.edits, self._change_indexes, match.document
        )

    @property
    def depth(self) -> int:
        """The number of open elements below `body` or `head`, this one included."""
        return self._match.node.depth

    @property
    def start(self) -> int:
        """The offset of the start tag."""
        return self._match.document.offset(self._match.node.start)

    @property
    def end(self) -> int:
        """The offset after the element; in `on_start`, after its start tag."""
        match = self._match
        return match.document.offset(match.end_tag[1] if match.end_tag else match.node.end)

    @property
    def text(self) -> str:
        """The displayed text, collapsed; of `script` and `style`, the content as it is."""
        return self._held_match("text").text()

    @property
    def inner_html(self) -> str:
        """The source between the tags."""
        return self._held_match("inner_html").inner_html()

    @property
    def outer_html(self) -> str:
        """The source with the tags."""
        return self._held_match("outer_html").outer_html()

    def set_attribute(self, name: str, value: str) -> None:
        """Add or change an attribute. The others stay as they were written."""
        codec = self._match.document.codec
        self._change_attribute("set_attribute", name, fit.attribute_value(codec, value))

    def remove_attribute(self, name: str) -> None:
        """Remove an attribute, if it is there."""
        self._change_attribute("remove_attribute", name, None)

    def rename(self, name: str) -> None:
        """Change the name in both tags. An end tag that was implied is written out."""
        written = fit.tag_name(self._match.document.codec, name)
        name = ascii_lower(name)
        fit.check_retagging(self._match.node, name)
        edits = self._reshape("rename", ALL)
        edits.name, edits.tag = written, name

    def before(self, content: str, *, html: bool = False) -> None:
        """Insert just before the start tag."""
        view = fit.among_elements(self._match.document.codec, content, html)
        edits = self._reshape("before", ALL)
        edits.before = Insertion(edits.before, view)

    def after(self, content: str, *, html: bool = False) -> None:
        """Insert just after the end tag."""
        view = fit.among_elements(self._match.document.codec, content, html)
        edits = self._reshape("after", ENDING)
        edits.after = Insertion(None, view, edits.after)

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
        self._replace("replace", fit.among_elements(self._match.document.codec, content, html))

    def remove(self) -> None:
        """Remove the element, tags and all."""
        self._replace("remove", "")

    def unwrap(self) -> None:
        """Remove the tags, and keep the content."""
        fit.check_retagging(self._match.node, None)
        self._reshape("unwrap", ALL).drops_tags = True

    def _held_match(self, what: str) -> Match:
        if self._match.held is None or self._match.end_tag is None:
            raise UsageError(f"{what} is there only in @on_element, which holds the element back")
        return self._match

    def _edit(self, what: str, needs: int) -> Edits:
        """Begin the edit named `what`. `needs` is how much of the element must be unwritten."""
        editor, edits = self._editor, self._match.edits
        if editor is None or edits is None:
            refuse_edit(what)
        editor.begin_edit(edits.open_to > needs, what, edits)
        return edits

    def _reshape(self, what: str, needs: int) -> Edits:
        edits = self._edit(what, needs)
        edits.reshapes = True
        return edits

    def _change_attribute(self, what: str, name: str, value: str | None) -> None:
        name = fit.attribute_name(self._match.document.codec, name)
        edits = self._edit(what, ALL)
        if edits.change_count:
            edits.changes.append((name, value))
            edits.change_count += 1
        elif value is not None or self._match.node.attributes:
            edits.changes, edits.change_count = [(name, value)], 1

    def _replace(self, what: str, view: str) -> None:
        edits = self._reshape(what, ALL)
        edits.drops_tags = edits.drops_content = True
        edits.prepended = Insertion(None, view)

    def _as_content(
        self,
        content: str,
        html: bool,
        left: Insertion = NO_CONTENT,
        right: Insertion = NO_CONTENT,
        is_whole: bool = False,
    ) -> Insertion:
        node, edits = self._match.node, self._match.edits
        if self.tag in VOID and not node.flags & FOREIGN:
            raise ValueError(f"<{self.tag}> has no content: use before(), after() or replace()")
        if edits and edits.drops_tags:
            return Insertion(
                left, fit.among_elements(self._match.document.codec, content, html), right
            )
        view = fit.inside(self._match.document.codec, node, content, html)
        if not html:
            fit.check_raw_text(node, left.tail + view + right.head, is_whole)
        return Insertion(left, view, right)


def refuse_edit(what: str) -> NoReturn:
    raise UsageError(f"{what}() is an edit, and a Handler only reads: derive from Filter")
