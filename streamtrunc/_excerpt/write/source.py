"""Source markup: a slice of the input, with the tags that reopen and close what is open."""

from __future__ import annotations

from ..._output.attributes import edit_attributes
from ..._syntax.elements import BLOCK
from ..._syntax.grammar import TAG
from ..._syntax.references import escape_text
from ..draft.pieces import Cut
from ..draft.span import BEGINNING
from .writer import Writer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..._engine.events import Node
    from ..draft.span import Repeat, Span, Start

_NO_PLACE_FOR_A_LINK = frozenset(("a", "button", "code", "pre"))


class SourceWriter(Writer):
    # A search writes many spans from one start, so the tags that open it are kept.
    _start = BEGINNING
    _opening = ""

    def write(self, span: Span) -> str:
        return self._render(span, self.draft.document.lenient_markup)

    def write_result(self, span: Span) -> str:
        return self._render(span, self.draft.document.markup)

    def _render(self, span: Span, decode: Callable[[str, int], str]) -> str:
        start, end = span.start, span.end
        if start is not self._start:
            self._start, self._opening = start, self._start_tags(start)
        closing, slot = _end_tags(end, span.ellipsis and escape_text(span.ellipsis)), None
        if span.is_truncated and self.options.read_more:
            closing, slot = self._with_read_more(end, closing, self.options.read_more)
        return self.draft.splice.render(
            start.cut.position, end.position, self._opening, closing, decode, slot, start.omitted
        )

    def _start_tags(self, start: Start) -> str:
        """Reopened elements do not repeat their `id`, and lists go on from their last number."""
        cut = start.cut
        if cut.node.level <= cut.floor and not (cut.in_cdata or start.repeats):
            return ""
        repeats = [
            (_place_of(each), SourceWriter(each.draft, self.options).write(each.span))
            for each in start.repeats
        ]
        nodes = list(cut.open_elements())
        numbers = _next_numbers(cut, set(nodes))
        tags = [markup for place, markup in repeats if place is None]
        for node in reversed(nodes):
            is_whole = start.reopens(node) or not self.options.needs.in_parts
            tag = self.draft.start_tag(node) if is_whole else f"<{node.name}>"
            changes: dict[str, str | None] = {}
            if node.start < start.previous_end and "id" in tag.lower():
                changes["id"] = None
            if node in numbers and (numbers[node] != 1 or node.attributes):
                changes["start"] = str(numbers[node])
            if changes and (match := TAG.match(tag)):
                tag = f"<{match[1]}{edit_attributes(match[2], changes)}>"
            tags.append(tag)
            tags += (markup for place, markup in repeats if place is node)
        return "".join(tags) + "<![CDATA[" * cut.in_cdata

    def _with_read_more(
        self, cut: Cut, closing: str, link: str
    ) -> tuple[str, tuple[int, str] | None]:
        """Put the link at the end of the last paragraph, or else after everything.

        Return what follows the cut. If that paragraph has ended before the cut, also return the
        splice's slot at its end, with what goes there.
        """
        index = self.draft.index_from(cut.position)
        if not index:
            return closing + link, None
        last_text = self.draft.pieces[index - 1].cut_before()
        block = next((node for node in last_text.open_elements() if node.flags & BLOCK), None)
        if block is None:
            return f"{closing} {link}", None
        in_block = Cut(0, block, last_text.floor, 0)
        names = (node.name for node in in_block.open_elements())
        if block.name != "p" or not _NO_PLACE_FOR_A_LINK.isdisjoint(names):
            return closing + link, None
        slot = self.draft.paragraph_ends.get(block)
        if slot is not None and all(node is not block for node in cut.open_elements()):
            return closing, (slot, f" {link}")
        outer = _end_tags(in_block, "")
        return f"{closing.removesuffix(outer)} {link}{outer}", None


def _place_of(repeat: Repeat) -> Node | None:
    """Return the element in which a repeat stands. A heading stands before all of them."""
    node = repeat.node
    return node if node.name == "table" else node.parent if node.name == "dt" else None


def _end_tags(cut: Cut, ellipsis: str) -> str:
    tags, node = "]]>" + ellipsis if cut.in_cdata else ellipsis, cut.node
    while node.level > cut.floor:
        if node.end > node.start:  # An element whose start tag was implied gets no end tag.
            tags += f"</{node.name}>"
        node = node.parent
    return tags


def _next_numbers(cut: Cut, open_nodes: set[Node]) -> dict[Node, int]:
    """Return, for each numbered list around the cut, the number of its first item after it."""
    numbers, item = {}, cut.setting.item
    while item:
        if item.step:
            numbers[item.owner] = item.number if item.node in open_nodes else item.next_number
        item = item.outer
    return numbers
