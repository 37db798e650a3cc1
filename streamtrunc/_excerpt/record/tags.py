"""The changes that `base_url`, `drop_ids` and `prose` make to kept markup, and that XHTML needs."""

from __future__ import annotations

import re

from ..._base.limits import MIB
from ..._base.urls import resolve, scheme_of
from ..._output.attributes import edit_attributes
from ..._syntax.elements import FOREIGN, MATH, SELF_CLOSED
from ..._syntax.references import escape_attribute, escape_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._engine.events import Node
    from ..options import Options
    from .pen import Pen

# A URL, which may hold commas but not end in one, and its descriptors.
_SRCSET_CANDIDATE = r"(?a)([^\s,](?:\S*[^\s,])?)([^,]*)"
_LONGEST_BASE = 256  # A `<base>` goes into every link, so a longer one would blow the output up.


class TagEditor:
    __slots__ = ("_drops_ids", "_has_read_base", "_pen")

    def __init__(self, pen: Pen, options: Options) -> None:
        self._pen = pen
        self._drops_ids = options.drop_ids
        self._has_read_base = False

    def read_base(self, node: Node) -> None:
        """Follow a `<base>`. Like a browser, pass over one such as `javascript:`."""
        draft = self._pen.draft
        href = draft.document.attribute(node.attributes, "href")
        is_inert = node.flags & FOREIGN or node.parent.name == "template"
        is_too_late = self._has_read_base or self._pen.has_content
        if draft.base_url and href is not None and not (is_too_late or is_inert):
            url, self._has_read_base = resolve(draft.base_url, href), True
            is_short = len(escape_attribute(url)) <= len(draft.base_url) + _LONGEST_BASE
            if is_short and scheme_of(url) in ("http", "https", "", scheme_of(draft.base_url)):
                draft.base_url = url

    def edit(self, node: Node, direction: str) -> None:
        """Put the edited tag in the draft. `direction` is the `dir` of wrappers left out."""
        draft, changes = self._pen.draft, self._changes(node, direction)
        if not (changes or node.flags & SELF_CLOSED):
            return
        self._pen.advance(node.attributes_start)
        raw = draft.document.markup(node.attributes, node.attributes_start)
        if node.flags & SELF_CLOSED:
            edited = f"{edit_attributes(raw[:-1].rstrip(), changes)}></{node.name}"
        else:
            edited = edit_attributes(raw, changes)
        draft.growth += len(edited) - len(raw)
        # A long `base_url` goes into every link, so a small input could fill the memory.
        if draft.growth > max(draft.document.limits.max_held, MIB):
            raise draft.document.exceeded("max_held", node.start)
        draft.splice.substitute(node.end, edited + ">")

    def reopened(self, node: Node) -> str:
        """Return the start tag of an element that opened before a stretch."""
        raw, changes = self._pen.draft.document.markup(node.attributes), self._changes(node, "")
        return node.end_tag and f"<{node.name}{edit_attributes(raw, changes) if changes else raw}>"

    def _changes(self, node: Node, direction: str) -> dict[str, str | None]:
        draft, raw, base_url = self._pen.draft, node.attributes, self._pen.draft.base_url
        document, lower = draft.document, raw.lower()
        changes: dict[str, str | None] = {}
        for name in ("href", "src", "poster", "srcset"):
            if base_url and name in lower and (value := document.attribute(raw, name)) is not None:
                link = _resolved(name, value, base_url, node)
                if link != value:
                    changes[name] = escape_attribute(link)
        # The parts of a drawing refer to one another by id.
        drops_id = self._drops_ids and node.flags & (FOREIGN | MATH) != FOREIGN
        if drops_id and "id" in lower and document.attribute(raw, "id") is not None:
            changes["id"] = None
        if direction and node.end > node.start and document.attribute(raw, "dir") is None:
            changes["dir"] = escape_attribute(direction)
        return changes

    def escape_cdata(self, raw: str, start: int) -> None:
        """Outside svg and math, a browser knows no CDATA."""
        for sign in re.finditer("[<&]", raw):
            self._pen.advance(start + sign.start())
            self._pen.draft.splice.substitute(start + sign.end(), escape_text(sign[0]))


def _resolved(name: str, value: str, base_url: str, node: Node) -> str:
    if name == "srcset":
        return re.sub(_SRCSET_CANDIDATE, lambda each: resolve(base_url, each[1]) + each[2], value)
    is_part_of_drawing = node.flags & FOREIGN and value.startswith("#")
    return value if is_part_of_drawing else resolve(base_url, value)
