"""Matches one stage's selectors against the events of a document, and calls its handlers."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from .._base.errors import Stop
from .._engine.events import Listener, Node
from .._input.buffer import Buffer
from .._select.matcher import Matcher
from .._syntax.elements import FOREIGN, PARTS_WORDS, SELF_CLOSED
from .._syntax.grammar import CDATA, DELIMITER, RAWTEXT
from .._syntax.references import escape_text
from .._text.display import EDGE, MAY_HIDE, Display
from .calls import Caller
from .edits import ENDING, NOTHING, Editor, Edits
from .element import Element
from .handler import COMMENT, DISPLAYED, ELEMENT, END, SOURCE, START, TEXT
from .held import Held, Match
from .nodes import Comment, Replacement, Text
from .stages import Stage

_LONGEST_JOINED = 1024  # Longer pieces of a text node are decoded apart, which takes less memory.


class Dispatcher(Listener):
    """Raises `Stop` once its handlers have stopped and their edits have all been applied."""

    def __init__(self, stage: Stage, caller: Caller) -> None:
        self._stage = stage
        self._caller = caller
        self._document = caller.document
        self._stopped = caller.progress.stopped
        self._match = Matcher(stage.selectors, caller.document).match
        self._candidates = stage.selectors.candidates
        self.editor = Editor(caller, stage.members[0]) if stage.edits else None
        self._buffer = self.editor.splice.buffer if self.editor else Buffer()
        self._awaited: list[Match] = []  # Open matches whose end matters.
        self._held: Held | None = None
        self._spare: Held | None = None  # Reusing the last `Held` saves making one.
        self._display = Display(caller.document) if stage.rules[DISPLAYED] else None
        # For each open match of a text rule: its level, its own bits, and those of all around it.
        self._text_scopes: list[tuple[int, int, int]] = []
        self._text_node: list[tuple[int, int, int]] = []  # The start, end and kind of its pieces.
        self._text_parent: Node
        self._update_rules()
        self._update_interest()

    @property
    def holds_root(self) -> bool:
        return self.editor is not None and self.editor.holding

    def fed(self, view: str) -> None:
        self._buffer.add(view)
        self._spare = None
        if self._rules[SOURCE]:
            self._fire(SOURCE, 1, (view, self._document), self._buffer.end - len(view))
        if self._held is not None:
            self._held.source.add(view)

    def scanned(self, position: int) -> None:
        start = self._text_node[0][0] if self._text_node else position
        if self._held is not None:
            start = self._held.node.start
        self._document.check_held(start, position)
        if self.editor is not None:
            self.editor.advance(start)
        self._buffer.forget(start)

    def open(self, node: Node) -> None:
        if self._reads_content:
            if self._text_node:
                self._end_text()
            if (held := self._held) is not None:
                if node.flags & MAY_HIDE:
                    held.open(node)
                if node.flags & PARTS_WORDS and not held.text.ends_in_space:
                    held.text.add_space()
            if self._display and self._display.open(node) and node.flags & PARTS_WORDS:
                self._fire(DISPLAYED, 1, EDGE, node.start)
            is_unwanted = self._candidates is not None and node.name not in self._candidates
            if is_unwanted and not node.flags & SELF_CLOSED:
                return
        bits = self._match(node) & self._wanted
        if not (bits or (node.flags & SELF_CLOSED and self.editor)):
            return
        match, editor = Match(node, self._document, bits & self._end_bits), self.editor
        if editor is not None:
            match.edits = Edits(node)
        if bits & self._content_bits:
            if bits & self._masks[ELEMENT]:
                self._hold(match)
            if own := bits & self._masks[TEXT]:
                scopes = self._text_scopes
                scopes.append((node.level, own, own | (scopes[-1][2] if scopes else 0)))
                self._update_interest()
        self._fire(START, bits, match, node.start)
        if editor is not None and match.edits is not None:
            if editor.holding:
                editor.do(editor.start, match.edits)
            else:
                editor.start(match.edits)
            if match.awaited_bits or editor.holding or match.edits.reshapes:
                self._awaited.append(match)
        elif match.awaited_bits:
            self._awaited.append(match)
        if self._handler_has_stopped:
            self._stop_if_idle()

    def close(self, node: Node, start: int, end: int) -> None:
        if self._reads_content:
            if self._text_node:
                self._end_text()
            if (held := self._held) is not None:
                if held.hiders and held.hiders[-1] is node:
                    held.close(node)
                elif node.flags & PARTS_WORDS and not held.text.ends_in_space:
                    held.text.add_space()
            if self._display:
                if node.flags & PARTS_WORDS and not self._display.hiders:
                    self._fire(DISPLAYED, 1, EDGE, start)
                self._display.close(node)
            if self._text_scopes and self._text_scopes[-1][0] == node.level:
                self._text_scopes.pop()
                self._update_interest()
        if self._awaited and self._awaited[-1].node is node:
            self._close_match(self._awaited.pop(), start, end)
        elif start == end and self.editor is not None:
            self.editor.implied_end(node, start)

    def text(self, raw: str, start: int, kind: int, parent: Node) -> None:
        if self._held is not None:
            self._held.add_text(raw, start, kind, parent)
        if self._display and not self._display.hiders:
            self._fire(DISPLAYED, 1, self._document.text(raw, kind, start), start)
        if kind in (CDATA, DELIMITER) and self.editor and not parent.flags & FOREIGN:
            self._add_cdata(raw, start, kind, parent)
        elif self._text_scopes and self._text_bits(parent):
            pieces, end = self._text_node, start + len(raw)
            if (
                pieces
                and pieces[-1][1:] == (start, kind)
                and start - pieces[-1][0] < _LONGEST_JOINED
            ):
                start = pieces.pop()[0]
            pieces.append((start, end, kind))
            self._text_parent = parent

    def _add_cdata(self, raw: str, start: int, kind: int, parent: Node) -> None:
        """XHTML's CDATA is held as a text node, whether or not a handler wants that."""
        pieces, end = self._text_node, start + len(raw)
        if kind == CDATA and pieces and pieces[-1][2] == CDATA:
            start = pieces.pop()[0]
        pieces.append((start, end, kind))
        self._text_parent, self._reads_content = parent, True
        is_wanted = self._text_scopes and self._text_bits(parent)
        if kind == DELIMITER and raw == "]]>" and not is_wanted:
            self._end_text()

    def space(self) -> None:
        if self._held is not None and not (text := self._held.text).ends_in_space:
            text.add_space()

    def ignored(self, start: int, end: int) -> None:
        if self._text_node:
            self._document.check_held(self._text_node[0][0], end)

    def wants_comment(self, end: int) -> bool:
        if self._text_node:  # Otherwise the comment would be held behind the text node.
            self._end_text()
        return bool(self._rules[COMMENT])

    def comment(self, raw: str | None, start: int, end: int, parent: Node) -> None:
        if self._text_node:
            self._end_text()
        if raw is not None and self._rules[COMMENT]:
            self._document.codec.check(self._buffer.read(start, end), start)
            node = Replacement(self._document.text(raw, RAWTEXT), start, end)
            self._fire(COMMENT, 1, Comment(node, parent, self._document, self.editor), start)
            self._write(node)

    def unfinished(self, start: int, closer: str) -> None:
        if self._text_node:
            self._end_text()
        if closer and self.editor is not None:
            self.editor.do(self.editor.unfinished, self._buffer.end, closer)

    def _hold(self, match: Match) -> None:
        held, node = self._held, match.node
        if held is None:
            held = self._held = self._spare or Held(node, self._buffer, self._document)
            held.node = node
            if node.flags & MAY_HIDE:
                held.open(node)
            if self.editor is not None:
                self.editor.holding = True
            if not self._text_scopes:
                self.interest, self._reads_content = self._stage.held_interest, True
        match.held, match.text_buffer, match.text_start = held, held.text, held.text.end

    def _close_match(self, match: Match, start: int, end: int) -> None:
        editor, held, node, bits = self.editor, self._held, match.node, match.awaited_bits
        if bits:
            match.end_tag = (start, end)
            if match.held is not None:
                match.text_end = match.text_buffer.end
        if held is not None and end > self._document.limits.max_held:
            self._document.check_held(held.node.start, end)
        if match.edits is not None and match.edits.open_to == NOTHING:
            match.edits.open_to = ENDING
        if bits & self._masks[END]:
            self._fire(END, bits, match, start)
        self._fire(ELEMENT, bits, match, node.start)
        match.element = None  # This breaks a cycle of references.
        if editor is not None:
            editor.do(editor.end, match.edits, start, end)
        # The root stays held until `end_document`, which can then still edit the document.
        if held and held.node is node and (node.level > 1 or not self._stage.edits_late):
            self._spare = held
            self._release()
        if self._handler_has_stopped or not self.is_listening:
            self._stop_if_idle()

    def _release(self) -> None:
        self._held = None
        if not (self._text_scopes or self._display):
            self.interest, self._reads_content = self._stage.interest, False
        if self.editor is not None:
            self.editor.release()

    def _text_bits(self, parent: Node) -> int:
        """The text rules that apply in `parent`. Code goes only to those that match it directly."""
        level, own, inherited = self._text_scopes[-1]
        if parent.name in ("script", "style"):
            inherited = own if level == parent.level else 0
        return inherited & self._wanted

    def _end_text(self) -> None:
        pieces, self._text_node = self._text_node, []
        document, read, parent = self._document, self._buffer.read, self._text_parent
        start, end = pieces[0][0], pieces[-1][1]
        document.check_held(start, end)
        decoded = "".join([document.text(read(i, j), kind, i) for i, j, kind in pieces])
        node = Replacement(decoded, start, end)
        if self._text_scopes:
            text = Text(node, parent, document, self.editor)
            self._fire(TEXT, self._text_bits(parent), text, start)
        if self.editor and node.view is None and not parent.flags & FOREIGN:
            node.view = _with_cdata_escaped(pieces, read)
        self._write(node)

    def _write(self, node: Replacement) -> None:
        if self.editor is not None:
            self.editor.do(node.write, self.editor)
        self._stop_if_idle()

    def _fire(self, event: int, bits: int, subject: Any, position: int) -> None:
        stopped, caller = self._stopped, self._caller
        progress = caller.progress
        for mask, member, callback, takes_element in self._rules[event]:
            if bits & mask and not (stopped and member in stopped):
                given = subject
                if takes_element:
                    given = subject.element or Element(subject, self.editor)
                    if subject.awaited_bits or len(self._rules[event]) > 1:
                        subject.element = given  # Every call gets the same one.
                progress.calling = member
                try:
                    callback(given, caller.context)
                except Exception as error:
                    caller.fail(member, error, position)
                progress.calling = None
                if caller.undo:
                    caller.undo.clear()
                if stopped and member in stopped:
                    self._update_rules()

    def _update_interest(self) -> None:
        stage = self._stage
        if self._text_scopes:
            self.interest = stage.text_interest
        else:
            self.interest = stage.interest if self._held is None else stage.held_interest
        self._reads_content = bool(self._text_scopes or self._held or self._display)

    def _update_rules(self) -> None:
        stopped = self._stopped
        self._rules = [[r for r in rules if r[1] not in stopped] for rules in self._stage.rules]
        self._masks = masks = [sum([rule[0] for rule in rules]) for rules in self._rules[:COMMENT]]
        self._wanted = sum(masks)
        self._end_bits = masks[END] | masks[ELEMENT]
        self._content_bits = masks[TEXT] | masks[ELEMENT]
        self.is_listening = any(self._rules)
        self._handler_has_stopped = bool(stopped)

    def _stop_if_idle(self) -> None:
        if self._handler_has_stopped:
            self._handler_has_stopped = False
            self._forget_unwanted()
        if not (self.is_listening or self._awaited):
            raise Stop

    def _forget_unwanted(self) -> None:
        """Hold nothing more for handlers that have stopped."""
        for match in self._awaited:
            match.awaited_bits &= self._wanted
        self._awaited = [
            match
            for match in self._awaited
            if match.awaited_bits or (match.edits and (self.is_listening or match.edits.reshapes))
        ]
        holders = [match for match in self._awaited if match.awaited_bits & self._masks[ELEMENT]]
        if self._held is not None and holders:
            self._held.node = holders[0].node
        elif self._held is not None:
            self._spare = None
            self._release()


def _with_cdata_escaped(
    pieces: list[tuple[int, int, int]], read: Callable[[int, int], str]
) -> str | None:
    """A browser ends CDATA at its first `>`. Return None if it would end a text node's rightly."""
    if not any(kind == CDATA and re.search("[<>]", read(i, j)) for i, j, kind in pieces):
        return None
    texts = ((read(i, j), kind) for i, j, kind in pieces if kind != DELIMITER)
    return "".join(
        escape_text(text) if kind == CDATA else text.replace("<", "&lt;") for text, kind in texts
    )
