"""The changes that options make to a kept start tag."""

from __future__ import annotations

import re

from .._base.limits import MIB
from .._base.urls import resolve, scheme_of
from .._engine.events import Node
from .._output.attributes import edit_attributes
from .._syntax.elements import FOREIGN, MATH
from .._syntax.references import escape_attribute
from .draft import Draft

# A URL, which may hold commas but not end in one, and its descriptors.
_SRCSET_CANDIDATE = re.compile(r"([^\s,](?:\S*[^\s,])?)([^,]*)", re.ASCII)


def adapt_tag(
    draft: Draft, node: Node, base_url: str | None, drop_ids: bool, direction: str = ""
) -> None:
    """`direction` is the `dir` of the wrappers that were left out."""
    document, raw = draft.document, node.attributes
    changes: dict[str, str | None] = {}
    lower = raw.lower()
    for name in ("href", "src", "poster", "srcset") if base_url else ():
        if name in lower and (value := document.attribute(raw, name)) is not None:
            link = _resolved(name, value, str(base_url), node)
            if link != value:
                changes[name] = escape_attribute(link)
    # The parts of a drawing refer to one another by id.
    in_svg = node.flags & (FOREIGN | MATH) == FOREIGN
    if drop_ids and not in_svg and "id" in lower and document.attribute(raw, "id") is not None:
        changes["id"] = None
    if direction and node.end > node.start and document.attribute(raw, "dir") is None:
        changes["dir"] = escape_attribute(direction)
    if changes:
        draft.advance(node.attributes_start)
        raw = document.markup(raw, node.attributes_start)
        edited = edit_attributes(raw, changes)
        draft.added += len(edited) - len(raw)
        if draft.added > max(document.limits.max_held, MIB):  # A long `<base>` goes in every link.
            raise document.exceeded("max_held", node.start)
        draft.splice.substitute(node.end, edited + ">")


def _resolved(name: str, value: str, base_url: str, node: Node) -> str:
    if name == "srcset":
        return _SRCSET_CANDIDATE.sub(lambda match: resolve(base_url, match[1]) + match[2], value)
    is_part_of_drawing = node.flags & FOREIGN and value.startswith("#")
    return value if is_part_of_drawing else resolve(base_url, value)


def rebased(base_url: str, href: str) -> str:
    """The base after a `<base>`. A browser, too, passes over one such as `javascript:`."""
    url = resolve(base_url, href)
    return url if scheme_of(url) in ("http", "https", "", scheme_of(base_url)) else base_url
