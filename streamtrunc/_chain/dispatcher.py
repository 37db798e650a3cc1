"""Matches one stage's selectors against the events of a document, and calls its handlers."""

from __future__ import annotations

from .._base.errors import Stop
from .._engine.events import Node
from .._input.buffer import Buffer
from .._select.matcher import Matcher
from .._skim.scout import SkimListener
from .._syntax.grammar import RAWTEXT
from .calls import Caller
from .edits import ENDING, NOTHING, Editor
from .element import Element
from .handler import COMMENT, ELEMENT, END, START, TEXT
from .held import Held
from .nodes import Comment, Leaf, Text
from .stages import Stage


class Dispatcher(SkimListener):
    """Raises `Stop` once its handlers have stopped and their edits have all been applied."""

    def __init__(self, stage: Stage, caller: Caller) -> None:
        self._stage = stage
        self._caller = caller
        self._document = caller.document
        self._stopped = caller.stopped
        self._match = Matcher(stage.selectors, caller.document).match
        self.editor = Editor(caller, stage.members[0]) if stage.edits else None
        self._buffer = self.editor.splice.buffer if self.editor else Buffer()
        self._awaited: list[tuple[Element, int]] = []  # Open matches whose end matters.
        self._held: Held | None = None
        # For each open match of a text rule: its level, its own bits, and those of all around it.
        self._text_scopes = [(0, 0, 0)]
        self._text_node: list[tuple[int, int, int]] = []  # The start, end and kind of its pieces.
        self._current: Node
        self._skimmed_to = 0
        self._adopted: Element | None = None
        self._update_rules()

    @property
    def holds_root(self) -> bool:
        return self.editor is not None and self.editor.holding

    def fed(self, view: str) -> None:
        self._buffer.add(view)
        if self._held is not None:
            self._held.buffer.add(view)

    def scanned(self, position: int) -> None:
        start = self._text_node[0][0] if self._text_node else position
        if self._held is not None:
            start = self._held.node.start
        self._document.check_held(start, position)
        if self.editor is not None:
            self.editor.advance(start)
        self._buffer.forget(start)

    def skimmed(self, bits: int, name: str, attributes: str, start: int, end: int) -> bool:
        node = self.backlog.node(name, attributes, start, end)
        element = Element(node, self._document, self.editor)
        self._fire(START, bits, element, node.start)
        self._skimmed_to = node.end
        if self.editor is not None:
            if element._edits.reshapes:
                self._adopted = element
                return False
            self.editor.start(element._edits)
        if not self.is_listening:
            raise Stop
        return True

    def open(self, node: Node) -> None:
        if self._text_node:
            self._end_text()
        self._current = node
        bits = self._match(node) & self._wanted
        if self._held is not None:
            self._held.open(node)
        if node.start >= self._skimmed_to:
            if bits:
                self._open_match(node, bits)
        elif self._adopted is not None and node.end == self._skimmed_to > node.start:
            element, self._adopted = self._adopted, None
            element._node = element._edits.node = node
            self._after_start(element, 0)

    def close(self, node: Node, start: int, end: int) -> None:
        if self._text_node:
            self._end_text()
        self._current = node.parent
        if self._held is not None:
            self._held.close(node)
        if self._text_scopes[-1][0] == node.level:
            self._text_scopes.pop()
        if self._awaited and self._awaited[-1][0]._node is node:
            self._close_match(*self._awaited.pop(), start, end)
        elif start == end and self.editor is not None:
            self.editor.implied_end(node, start)

    def text(self, raw: str, start: int, kind: int) -> None:
        if self._held is not None:
            self._held.add_text(start, start + len(raw), kind)
        if len(self._text_scopes) > 1 and self._text_bits():
            pieces, end = self._text_node, start + len(raw)
            if pieces and pieces[-1][1:] == (start, kind):
                start = pieces.pop()[0]
            pieces.append((start, end, kind))

    def ignored(self, start: int, end: int) -> None:
        if self._text_node:
            self._document.check_held(self._text_node[0][0], end)

    def wants_comment(self, end: int) -> bool:
        if self._text_node:  # Or the comment would be held behind it.
            self._end_text()
        return bool(self._rules[COMMENT])

    def comment(self, raw: str | None, start: int, end: int) -> None:
        if self._text_node:
            self._end_text()
        if raw is not None and self._rules[COMMENT]:
            self._document.codec.check(self._buffer.read(start, end), start)
            text = self._document.text(raw, RAWTEXT)
            self._fire_leaf(COMMENT, 1, Comment(text, (start, end), self._document, self.editor))

    def unfinished(self, start: int, closer: str) -> None:
        if self._text_node:
            self._end_text()
        if closer and self.editor is not None:
            self.editor.do(self.editor.unfinished, self._buffer.end, closer)

    def _open_match(self, node: Node, bits: int) -> None:
        element = Element(node, self._document, self.editor)
        if bits & self._masks[ELEMENT]:
            if self._held is None:
                self._held = Held(node, self._buffer, self._document)
                if self.editor is not None:
                    self.editor.holding = True
            element._held = self._held
            element._marks = (self._held.mark(), 0)
        if own := bits & self._masks[TEXT]:
            self._text_scopes.append((node.level, own, own | self._text_scopes[-1][2]))
        self._fire(START, bits, element, node.start)
        self._after_start(element, bits)

    def _after_start(self, element: Element, bits: int) -> None:
        editor = self.editor
        bits &= self._masks[END] | self._masks[ELEMENT]
        if editor is not None:
            editor.do(editor.start, element._edits)
        if bits or (editor is not None and (editor.holding or element._edits.reshapes)):
            self._awaited.append((element, bits))
        self._stop_if_idle()

    def _close_match(self, element: Element, bits: int, start: int, end: int) -> None:
        editor, held, node = self.editor, self._held, element._node
        if bits:
            element._end_tag = (start, end)
        if held is not None:
            self._document.check_held(held.node.start, end)
            element._marks = (element._marks[0], held.mark())
        if editor is not None and element._edits.open_to == NOTHING:
            element._edits.open_to = ENDING
        self._fire(END, bits, element, start)
        self._fire(ELEMENT, bits, element, node.start)
        if editor is not None:
            editor.do(editor.end, element._edits, start, end)
        # The root stays held until `end_document`, which can then still edit the document.
        if (
            held is not None
            and held.node is node
            and (node.level > 1 or not self._stage.edits_late)
        ):
            self._release()
        self._stop_if_idle()

    def _release(self) -> None:
        self._held = None
        if self.editor is not None:
            self.editor.release()

    def _text_bits(self) -> int:
        level, own, inherited = self._text_scopes[-1]
        if self._current.name in ("script", "style"):
            inherited = own if level == self._current.level else 0
        return inherited & self._wanted

    def _end_text(self) -> None:
        pieces, self._text_node = self._text_node, []
        document, read = self._document, self._buffer.read
        span = (pieces[0][0], pieces[-1][1])
        document.check_held(*span)
        decoded = "".join([document.text(read(i, j), kind, i) for i, j, kind in pieces])
        text = Text(decoded, span, document, self.editor)
        text._parent = self._current
        self._fire_leaf(TEXT, self._text_bits(), text)

    def _fire_leaf(self, event: int, bits: int, leaf: Leaf) -> None:
        self._fire(event, bits, leaf, leaf._span[0])
        if self.editor is not None:
            self.editor.do(leaf._write)
        self._stop_if_idle()

    def _fire(self, event: int, bits: int, subject: object, position: int) -> None:
        for mask, member, callback in self._rules[event]:
            if bits & mask and member not in self._stopped:
                self._caller.call(member, callback, position, subject)
                if member in self._stopped:
                    self._update_rules()

    def _update_rules(self) -> None:
        stopped = self._stopped
        self._rules = [[r for r in rules if r[1] not in stopped] for rules in self._stage.rules]
        self._masks = [sum([mask for mask, _, _ in rules]) for rules in self._rules[:COMMENT]]
        self._wanted = sum(self._masks)
        self.is_listening = any(self._rules)
        self._has_tidied = False

    def _stop_if_idle(self) -> None:
        if not self._has_tidied:
            self._has_tidied = True
            self._forget_unwanted()
        if not (self.is_listening or self._awaited):
            raise Stop

    def _forget_unwanted(self) -> None:
        """Hold nothing more for handlers that have stopped."""
        self._awaited = [
            (element, bits & self._wanted)
            for element, bits in self._awaited
            if bits & self._wanted
            or (self.editor and (self.is_listening or element._edits.reshapes))
        ]
        holders = [element for element, bits in self._awaited if bits & self._masks[ELEMENT]]
        if self._held is not None and holders:
            self._held.node = holders[0]._node
        elif self._held is not None:
            self._release()
