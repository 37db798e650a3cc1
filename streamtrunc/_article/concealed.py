"""Tells the hidden elements that a reader will get to see from those that stay hidden."""

from __future__ import annotations

import re
from bisect import bisect_right
from enum import Enum, auto

from .._base.patterns import lazy_pattern
from .._cues.marks import BIT, FURNITURE, MENUS, describe
from .._engine.events import OPEN, Node
from .._input.document import Document
from .._syntax.elements import BLOCK
from .outline import Outline, heading_of
from .paragraphs import Paragraph

_ALMOST_NOTHING = 150  # A page with less weight than this shows a sentence or two.
_MOST_PROSE_BEFORE = 600  # After more prose than this, the page is not waiting for a script.
_LONGEST_SIGN = 60
_DEEPEST_IN_A_ROW = 32
_SHORTEST_FALLBACK = 500  # A shorter `noscript` only asks for scripts to be allowed.
_is_streamed_id = lazy_pattern(r".*S:[\da-f]+").fullmatch
_match_placeholder_id = lazy_pattern(r"(.*)[PB](:[\da-f]+)").fullmatch
_is_invisible = lazy_pattern(r"visibility\s*:\s*hidden", re.IGNORECASE).search
_APP_IDS = frozenset(("app", "root", "__next", "__nuxt", "page", "content", "wrapper"))
_CONTENT = BIT["main"] | BIT["article"] | BIT["body"]


class _Wait(Enum):
    """Why a hidden element may turn out to hold the content."""

    STREAMED = auto()  # React sent it late, for a script to move into its place.
    UNSTARTED = auto()  # A script shows it once it has started.
    NOSCRIPT = auto()
    NEVER = auto()  # It has proved to be none of these.


def _may_wrap_streamed_rows(node: Node) -> bool:
    return node.name == "table" and node.attributes in (" hidden", ' hidden=""')


class Concealed:
    """Panels are always read. What waits for a script is read on trial, until the page's end."""

    def __init__(self, document: Document) -> None:
        self.revealed: set[int] = set()  # The starts of the hidden elements that count as shown.
        self._document = document
        # Each has the number of paragraphs before it. None of these elements holds another.
        self._waiting: list[tuple[Node, _Wait, int]] = []
        self._placeholders: dict[str, Node] = {}  # By the id of the part that is to go there.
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
        elif self._is_streamed(node) or _may_wrap_streamed_rows(node):
            wait = _Wait.STREAMED
        elif self._shows_little(paragraphs) and self._may_be_the_page(node):
            wait = _Wait.UNSTARTED
        else:
            return False
        if self._waiting and self._waiting[-1][0].closed_at == OPEN:
            return False
        self._waiting.append((node, wait, len(paragraphs)))
        return True

    def note_placeholder(self, template: Node) -> bool:
        """Return whether a `template` keeps the place of a part that React will stream."""
        if found := _match_placeholder_id(self._attribute(template, "id")):
            self._placeholders[f"{found[1]}S{found[2]}"] = template
        return found is not None

    def continuations(self, outline: Outline, chances: list[float]) -> set[int]:
        """Return the paragraphs of the streamed parts whose place is amid the likely text."""
        found: set[int] = set()
        if not self._placeholders:
            return found
        pairs = zip(outline.paragraphs, chances, strict=True)
        texts = {each.block.parent for each, chance in pairs if chance > 0.5 and each.is_prose}
        for node, _, _ in self._waiting:
            place = self._placeholders.get(self._attribute(node, "id"))
            if place and place.parent in texts and (part := outline.region_of.get(node)):
                indexes = range(part.first, part.end)
                found.update(x for x in indexes if not outline.homes[x].marks & FURNITURE)
        return found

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
        prose = {wait: _prose_of(group) for wait, group in groups.items()}
        if max(prose[wait] for wait in _Wait if wait is not _Wait.NEVER) <= prose[None] / 3:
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
        holders = (
            self._holder(x) for x, wait in zip(paragraphs, waits, strict=True) if wait in chosen
        )
        self.revealed.update(node.start for node, _ in filter(None, holders))
        self.revealed.update(
            node.start for node, wait, _ in self._waiting if wait in chosen and node.name != "table"
        )
        # A few words that are neither a heading nor a sentence are a sign such as "Loading".
        if sum(each.length - each.linked for each in shown) > _LONGEST_SIGN:
            chosen.add(None)
        return [
            each
            for each, wait in zip(paragraphs, waits, strict=True)
            if wait in chosen or (wait is None and (each.is_prose or heading_of(each)))
        ]

    def _holder(self, paragraph: Paragraph) -> tuple[Node, _Wait] | None:
        start = paragraph.block.start
        if count := bisect_right(self._waiting, start, key=lambda each: each[0].start):
            node, wait, _ = self._waiting[count - 1]
            if start < node.closed_at:
                return node, wait
        return None

    def _wait_of(self, paragraph: Paragraph) -> _Wait | None:
        if (holder := self._holder(paragraph)) is None:
            return None
        node, wait = holder
        if _may_wrap_streamed_rows(node) and not self._has_streamed_part(node, paragraph.block):
            return _Wait.NEVER
        return wait

    def _is_streamed(self, node: Node) -> bool:
        return "S:" in node.attributes and _is_streamed_id(self._attribute(node, "id")) is not None

    def _has_streamed_part(self, table: Node, inner: Node) -> bool:
        """React gives the id to the table's body, or to a row."""
        for _ in range(_DEEPEST_IN_A_ROW):
            if inner.level <= table.level + 2 and self._is_streamed(inner):
                return True
            inner = inner.parent if inner.level > table.level else inner
        return False

    def _shows_little(self, paragraphs: list[Paragraph]) -> bool:
        if self._prose < _MOST_PROSE_BEFORE:
            self._prose += _prose_of(self.shown(paragraphs[self._counted :]))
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


def _prose_of(paragraphs: list[Paragraph]) -> float:
    return sum([each.prose for each in paragraphs], 0.0)
