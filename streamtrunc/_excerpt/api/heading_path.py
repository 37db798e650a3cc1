"""Follows the headings that are in force as the parts go by."""

from __future__ import annotations

import re

from ..._base.limits import DEFAULT_LIMITS
from ..._engine.events import Node
from ..._input.document import Document
from ..._syntax.grammar import tag_pattern
from ..._text.display import collapse
from ..._text.headings import LONGEST_HEADING, enclosing_section, is_permalink
from ..draft.draft import Draft
from .parts import Heading

_DECODED = Document(DEFAULT_LIMITS)  # It reads markup that has been decoded already.
_comments = re.compile(r"(?s)<!--.*?(?:-->|\Z)").sub


class HeadingPath:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._path: tuple[Heading, ...] = ()
        self._headline: tuple[Heading, ...] = ()  # The page's, which starts every path.
        if draft.headline:
            node, text = draft.headline
            identifier = draft.document.attribute(node.attributes, "id") or ""
            self._headline = (Heading(int(node.name[1]), text[:LONGEST_HEADING], identifier),)
        self._last_heading: Node | None = None  # The one that the last content stood in.
        self._last_content_start = -1

    def advance(self, start: int, end: int) -> tuple[Heading, ...]:
        """Pass the pieces of the part between two positions, and return the path at the first."""
        draft, first, last_heading = self._draft, None, self._last_heading
        last_start = self._last_content_start
        for index, piece in enumerate(draft.pieces[: draft.index_from(end)]):
            node = piece.setting.heading
            if node is not last_heading or first is None:
                if draft.is_blank(piece):
                    continue
                if node and node is not last_heading:
                    identifier = self._id(node, last_start) or self._inner_id(node, start)
                    self._enter(
                        node, Heading(int(node.name[1]), self._text(node, index), identifier)
                    )
                last_heading = node
                first = self._headline + self._path if first is None else first
            last_start = piece.start
        self._last_heading, self._last_content_start = last_heading, last_start
        return first or ()

    def _enter(self, node: Node, heading: Heading) -> None:
        self._path = tuple(each for each in self._path if each.level < heading.level)
        if self._draft.headline and self._draft.headline[0].start == node.start:
            self._headline = (heading,)
        else:
            self._path += (heading,)

    def _inner_id(self, node: Node, part_start: int) -> str:
        """Return the first `id` in a heading, or the `name` of an `a` there."""
        end = min(node.closed_at, node.end + 2 * LONGEST_HEADING)
        markup = self._draft.source(max(node.end, part_start), end)
        for tag in tag_pattern().finditer(_comments("", markup)) if "=" in markup else ():
            attributes = _DECODED.attributes(tag[2])
            found = attributes.get("id") or (tag[1].lower() == "a" and attributes.get("name"))
            if found and not tag[0].startswith("</"):
                return found
        return ""

    def _text(self, node: Node, index: int) -> str:
        """Return the text of the heading whose first piece has this index, without permalinks."""
        pieces, read = self._draft.pieces, self._draft.text.read
        first = pieces[index]
        if first.start == node.end and node.closed_at == node.end + len(first.raw) + len("</h1>"):
            return collapse(read(first.offset, first.end).lstrip()[:LONGEST_HEADING]).strip()
        links: dict[Node, list[int]] = {}  # Where each link's text starts and ends.
        start = end = pieces[index].offset
        last = pieces[index].end - len(read(start, pieces[index].end).lstrip()) + LONGEST_HEADING
        while index < len(pieces) and pieces[index].setting.heading is node and end < last:
            piece, index = pieces[index], index + 1
            end, link = min(piece.end, last), piece.setting.link
            if link and link.level > node.level:
                links.setdefault(link, [piece.offset, end])[1] = end
        whole, texts = read(start, end), []
        for link, (link_start, link_end) in links.items():
            if is_permalink(link, read(link_start, link_end), self._draft.document):
                texts.append(read(start, link_start))
                start = link_end
        return collapse("".join(texts) + read(start, end)).strip() or collapse(whole).strip()

    def _id(self, node: Node, last_content_start: int) -> str:
        document = self._draft.document
        identifier = document.attribute(node.attributes, "id")
        section = None if identifier else enclosing_section(node, document)
        if section is not None and last_content_start < section.start:
            identifier = document.attribute(section.attributes, "id")
        return identifier or ""
