"""What has been kept so far, the places where it could end, and the repairs that ending takes."""

from __future__ import annotations

from .._output.splice import Splice
from .._syntax.elements import EMPTY, ENDED, FOREIGN, FORMATTING, OUTSIDE_TABLE
from .._syntax.grammar import CDATA, DATA
from .._syntax.references import escape_attribute, escape_text
from .._text.display import EDGE, collapse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias

    from .._engine.events import Node
    from .._input.document import Document
    from .._output.splice import Checkpoint
    from .options import Options

    # A place to end at: its position, the innermost element open there, the level of the
    # elements that are outside the excerpt, and the length of the text before it.
    Place: TypeAlias = tuple[int, Node | None, int, int]

NOWHERE: Place = (0, None, 0, 0)
# Closed only by implication, these would affect what follows in the host page.
_NEED_END_TAG = FORMATTING | ENDED | OUTSIDE_TABLE


class Draft:
    def __init__(self, options: Options, document: Document) -> None:
        self.splice = Splice()
        self.keeping = False  # What becomes of the source between the cursor and the scanner.
        self.text_length = 0
        self._options = options
        self._document = document
        # Each piece of displayed text: decoded, as written, its kind, and the place before it.
        self._texts: list[tuple[str, str, int, Place]] = []
        self._counted = 0
        self._budget = None
        if options.words is not None or options.chars is not None:
            from .._text.budget import Budget

            self._budget = Budget(options.words, options.chars)

    def advance(self, position: int) -> None:
        splice = self.splice
        if not self.keeping:
            splice.drop(position)
            return
        room = self._document.limits.max_held - splice.size
        if position - splice.cursor > room:
            raise self._document.exceeded("max_held", splice.cursor + room)
        splice.keep(position)

    def switch(self, position: int, keeping: bool) -> None:
        self.advance(position)
        self.keeping = keeping

    def leave_out(self, start: int, end: int) -> None:
        self.advance(start)
        self.splice.drop(end)

    def checkpoint(self) -> tuple[Checkpoint, int, int]:
        return self.splice.checkpoint(), len(self._texts), self.text_length

    def retract(self, checkpoint: tuple[Checkpoint, int, int]) -> None:
        spliced, count, self.text_length = checkpoint
        self.splice.retract(spliced)
        del self._texts[count:]
        self._counted = min(self._counted, count)

    def adapt_tag(self, node: Node) -> None:
        """Apply `drop_ids` and `base_url`."""
        from .._output.attributes import edit_attributes

        attributes = self._document.attributes(node.attributes)
        changes: dict[str, str | None] = {}
        if self._options.base_url:
            from .links import resolved_links

            links = resolved_links(attributes, self._options.base_url, bool(node.flags & FOREIGN))
            changes.update((name, escape_attribute(link)) for name, link in links.items())
        if self._options.drop_ids and "id" in attributes:
            changes["id"] = None
        if changes:
            self.advance(node.attributes_start)
            raw = self._document.markup(node.attributes, node.attributes_start)
            self.splice.substitute(node.end, edit_attributes(raw, changes) + ">")

    def close(self, node: Node, start: int, end: int) -> None:
        if start == end and not node.flags & EMPTY:
            self.splice.defer(start, node.end_tag)
            if not node.flags & _NEED_END_TAG and node.name not in ("form", "noscript"):
                return
        elif not node.flags & OUTSIDE_TABLE:
            return
        self.advance(start)
        self.splice.flush()

    def add_text(self, text: str, raw: str, kind: int, before: Place) -> None:
        self._texts.append((text, raw, kind, before))
        self.text_length += len(text)

    def add_edge(self) -> None:
        if self._texts and self._texts[-1][1]:
            self.add_text(EDGE, "", DATA, NOWHERE)

    def overspent(self) -> tuple[Place, str] | None:
        """Count the new text. If it does not fit: where to end, and what to write there."""
        while self._budget and self._counted < len(self._texts):
            text, raw, kind, (start, _, _, before) = self._texts[self._counted]
            self._counted += 1
            excess = self._budget.spend(text)
            if excess is not None:
                self.advance(start + self._document.raw_length(raw, kind, excess))
                return self._ending(before + excess)
        return None

    def _ending(self, excess: int) -> tuple[Place, str]:
        from .._text.budget import kept_length

        length = kept_length(self._joined(), excess, self._options.boundary)
        for _, raw, kind, (start, node, floor, before) in reversed(self._texts):
            if raw and before < length:
                end = start + self._document.raw_length(raw, kind, length - before)
                ending = ("]]>" if kind == CDATA else "") + escape_text(self._options.ellipsis)
                return (end, node, floor, length), ending
        return NOWHERE, ""

    def _joined(self) -> str:
        return "".join([piece[0] for piece in self._texts])

    def render(self, place: Place, ending: str) -> tuple[str, str, int, int]:
        """The markup, the text, and the start and end offsets."""
        end, node, floor, length = place
        splice = self.splice
        start = splice.cut(end)
        if start == end:
            return "", "", 0, 0
        text = collapse(self._joined()[:length] + (self._options.ellipsis if ending else ""))
        closers = [ending]
        while node is not None and node.level > floor:
            closers.append(node.end_tag)
            node = node.parent
        splice.insert("".join(closers))
        html = splice.take(self._document.markup) + splice.take_tail(sealed=True)
        return html, text, self._document.offset(start), self._document.offset(end)
