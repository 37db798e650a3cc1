"""Doubts: text that is left out on condition that what follows it agrees.

Whether "Python" labels some code, or a number opens a line of code, shows only in the next text.
Until that comes the draft is held, and the removal can be undone.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ...._engine.events import OPEN, Node
from ...._engine.stack import ROOT
from ...._text.display import EDGE
from ...draft.draft import Draft, Hold, Settler
from ...draft.pieces import BLOCK_GAP, LINE_GAP
from ...draft.settings import PLAIN, Setting

_REACH = 1 << 14  # Text that comes later than this in the source tells nothing.
_MOST_DOUBTS = 256


class Sequel(NamedTuple):
    """The first text after some doubts. Its `character` is "" if there is none."""

    character: str = ""
    before: str = EDGE  # What lies between the last doubt and that character.
    parent: Node = ROOT
    setting: Setting = PLAIN

    @property
    def on_the_line(self) -> str:
        """The character, unless a line or a block ends before it."""
        ends_line = EDGE in self.before or (self.setting.keeps_lines and "\n" in self.before)
        return "" if ends_line else self.character


class Doubt(NamedTuple):
    node: Node
    end: int  # The offset after its text.
    stays: Callable[[Sequel], bool]  # Whether the text must come back.
    block: Node | None  # If it has one, only text in this block can follow it.


class Doubts(Settler):
    """The doubts that are pending. While there are any, the recorder tells them of each text."""

    _hold: Hold

    def __init__(self, draft: Draft) -> None:
        self.pending: list[Doubt] = []
        self._draft = draft
        # An element that may prove to be one more doubt, and what strips the text that could be.
        self.passed_over: tuple[Node, Callable[[str], str]] = ROOT, str

    @property
    def is_passing_over(self) -> bool:
        node = self.passed_over[0]
        return node.closed_at == OPEN and node is not ROOT

    def add(self, doubt: Doubt, hold: Hold) -> None:
        if len(self.pending) >= _MOST_DOUBTS:
            self.settle()
        if not self.pending:
            self._hold = self._draft.hold_again(hold)
        self.pending.append(doubt)

    def hear(self, text: str, start: int, parent: Node, gap: int) -> None:
        """Hear of some displayed text and the gap before it, before it is recorded."""
        rest = (self.passed_over[1](text) if self.is_passing_over else text).lstrip()
        self.scanned(start)
        if rest and self.pending:
            draft = self._draft
            before = draft.text.read(self.pending[-1].end, draft.text.end)
            before += EDGE * bool(gap & BLOCK_GAP or gap >= LINE_GAP) + text[: -len(rest)]
            self.settle(Sequel(rest[0], before, parent, draft.setting))

    def close(self, node: Node) -> None:
        if any(each.block is node for each in self.pending):
            self.settle()

    def scanned(self, position: int) -> None:
        if self.pending and position > self.pending[-1].node.closed_at + _REACH:
            self.settle()

    def settle(self, sequel: Sequel | None = None) -> None:
        for doubt in self.pending:
            if doubt.stays(sequel or Sequel()):
                self._bring_back(doubt)
        if self.pending:
            self._draft.release(self._hold)
        self.pending.clear()

    def _bring_back(self, doubt: Doubt) -> None:
        draft, node = self._draft, doubt.node
        for piece in draft.pieces[draft.index_from(node.start) : draft.index_from(node.closed_at)]:
            if piece.edit and piece.edit.doubted is node:
                piece.edit.stand_in = None
