"""Tells the hidden elements that a reader will get to see from those that stay hidden."""

from __future__ import annotations

import re
from bisect import bisect_right
from enum import Enum, auto

from .._cues.marks import BIT, MENUS, describe
from .._engine.events import OPEN, Node
from .._input.document import Document
from .._syntax.elements import BLOCK
from .outline import Outline, heading_of
from .paragraphs import Paragraph

_ALMOST_NOTHING = 150  # A page with less weight than this shows a sentence or two.
_MOST_PROSE_BEFORE = 600  # After more prose than this, the page is not waiting for a script.
_LONGEST_SIGN = 60
_SHORTEST_FALLBACK = 500  # A shorter `noscript` only asks for scripts to be allowed.
_is_streamed_id = re.compile(r"(?:.*[:_-])?S:[\da-f]+").fullmatch
_is_invisible = re.compile(r"visibility\s*:\s*hidden", re.IGNORECASE).search
_APP_IDS = frozenset(("app", "root", "__next", "__nuxt", "page", "content", "wrapper"))
_CONTENT = BIT["main"] | BIT["article"] | BIT["body"]


class _Wait(Enum):
    """Why a hidden element may turn out to hold the content."""

    STREAMED = auto()  # React sent it late, for a script to move into its place.
    UNSTARTED = auto()  # A script shows it once it has started.
    NOSCRIPT = auto()


class Concealed:
    """Panels are always read. What waits for a script is read on trial, until the page's end."""

    def __init__(self, document: Document) -> None:
        self.revealed: set[int] = set()  # The starts of the hidden elements that count as shown.
        self._document = document
        # Each has the number of paragraphs before it. None of these elements holds another.
        self._waiting: list[tuple[Node, _Wait, int]] = []
        self._prose = 0.0  # The shown prose among the first `_counted` paragraphs.
        self._counted = 0

    def admit(self, node: Node, paragraphs: list[Paragraph]) -> bool:
        """Return whether to read a `noscript`, or an element that an attribute hides."""
        if node.name == "noscript":
            if node.parent.name != "body" or len(paragraphs) >= 8:
                return False
            wait = _Wait.NOSCRIPT
        elif not node.flags & BLOCK or self._is_overlay(node):
            return False
        elif self._is_panel(node):
            self.revealed.add(node.start)
            return True
        elif "S:" in node.attributes and _is_streamed_id(self._attribute(node, "id")):
            wait = _Wait.STREAMED
        elif self._shows_little(paragraphs) and self._may_be_the_page(node):
            wait = _Wait.UNSTARTED
        else:
            return False
        if self._waiting and self._waiting[-1][0].closed_at == OPEN:
            return False
        self._waiting.append((node, wait, len(paragraphs)))
        return True

    def shown(self, paragraphs: list[Paragraph]) -> list[Paragraph]:
        return [paragraph for paragraph in paragraphs if not self._wait_of(paragraph)]

    def settle(self, paragraphs: list[Paragraph]) -> list[Paragraph]:
        """Reveal what the page would be poor without, and return the paragraphs that count."""
        # An element's first paragraph may come after one that was unfinished when it opened.
        firsts = (each for *_, count in self._waiting for each in paragraphs[count : count + 2])
        if not any(map(self._wait_of, firsts)):
            return paragraphs
        waits = list(map(self._wait_of, paragraphs))
        groups: dict[_Wait | None, list[Paragraph]] = {wait: [] for wait in (None, *_Wait)}
        for paragraph, wait in zip(paragraphs, waits, strict=True):
            groups[wait].append(paragraph)
        shown = groups[None]
        prose = {wait: sum(each.prose for each in group) for wait, group in groups.items()}
        if max(prose[wait] for wait in _Wait) <= prose[None] / 3:
            return shown
        weight = Outline(shown, "").weight_before[-1] if shown else 0
        chosen: set[_Wait | None] = set()
        if prose[_Wait.STREAMED] > weight / 2:
            chosen.add(_Wait.STREAMED)
        if weight < _ALMOST_NOTHING and prose[_Wait.UNSTARTED] > 2 * weight + 30:
            chosen.add(_Wait.UNSTARTED)
        if not chosen:
            fallback = groups[_Wait.NOSCRIPT]
            is_full = sum(each.length for each in fallback) > _SHORTEST_FALLBACK
            return fallback if is_full and sum(each.length for each in shown) < 100 else shown
        self.revealed.update(node.start for node, wait, _ in self._waiting if wait in chosen)
        # A few words that are neither a heading nor a sentence are a sign such as "Loading".
        if sum(each.length - each.linked for each in shown) > _LONGEST_SIGN:
            chosen.add(None)
        return [
            each
            for each, wait in zip(paragraphs, waits, strict=True)
            if wait in chosen or (wait is None and (each.is_prose or heading_of(each)))
        ]

    def _wait_of(self, paragraph: Paragraph) -> _Wait | None:
        start = paragraph.block.start
        if count := bisect_right(self._waiting, start, key=lambda each: each[0].start):
            node, wait, _ = self._waiting[count - 1]
            if start < node.closed_at:
                return wait
        return None

    def _shows_little(self, paragraphs: list[Paragraph]) -> bool:
        if self._prose < _MOST_PROSE_BEFORE:
            self._prose += sum(each.prose for each in self.shown(paragraphs[self._counted :]))
            self._counted = len(paragraphs)
        return self._prose < _MOST_PROSE_BEFORE

    def _attribute(self, node: Node, name: str) -> str:
        return self._document.attribute(node.attributes, name) or ""

    def _is_overlay(self, node: Node) -> bool:
        """Whether it is a menu, a dialog or a popover. A tab's id such as "nav-2" makes it none."""
        marks, _, identifier = describe(node)
        if marks & MENUS and not (identifier and describe(node.parent)[0] & BIT["panel"]):
            return True
        may_pop_over = "popover" in node.attributes.lower()
        return may_pop_over and self._document.attribute(node.attributes, "popover") is not None

    def _is_panel(self, node: Node) -> bool:
        """Whether it is the body of a tab or of an accordion's item, which a click shows."""
        own, parents = describe(node)[0], describe(node.parent)[0]
        return bool(own & (BIT["panel"] | BIT["faq"]) or parents & BIT["panel"])

    def _may_be_the_page(self, node: Node) -> bool:
        return bool(
            describe(node)[0] & _CONTENT
            or self._attribute(node, "id") in _APP_IDS
            or _is_invisible(self._attribute(node, "style"))
        )
