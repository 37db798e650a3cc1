"""Finds where a page's article begins.

Paragraphs whose ancestors look alike form a column. Each one that reads like prose adds its length
to its column, weighted by its surroundings. The first column to gather enough is the article, and
failing that the heaviest is. Only each column's opening is kept.
"""

from __future__ import annotations

import re

from .._display import is_undisplayed
from .._document import Document
from .._elements import BLOCK, FALLBACK, FOREIGN, HEADINGS
from .._errors import EncodingError
from .._events import Node
from .._words import last_sentence_end, last_word_end
from .fields import Findings
from .landmarks import NEUTRAL, surroundings

LONGEST_LEAD = 255
_KEPT = 2 * LONGEST_LEAD
_SHORTEST_PARAGRAPH = 50
_LONGEST_COUNTED = 400
_ENOUGH = 900
_BEFORE_HEADLINE = 0.4
_MOST_COLUMNS = 256
_NOT_PROSE = frozenset(("button", "select", "textarea", "label"))
_SENTENCE_END = re.compile(r"""[.!?…:。！？؟।։።]["'”’»)」』\]]*\Z""")
_WIDE = re.compile("[\u1100-\u11ff\u2e80-\ud7ff\uf900-\ufaff]")


class _Run:
    """The text between two block edges or line breaks."""

    def __init__(self) -> None:
        self.opening = ""
        self.ending = ""
        self.length = 0  # Without white space, as are the others.
        self.linked = 0
        self.error: EncodingError | None = None


class _Column:
    def __init__(self, first: _Run) -> None:
        self.first = first
        self.weight = 0.0


class LeadFinder:
    def __init__(self, document: Document, findings: Findings) -> None:
        self.is_settled = False
        self._document = document
        self._findings = findings
        # For each open block: the element, its weight, its path, and its paragraphs' column.
        self._blocks: list[tuple[Node | None, float, int, int]] = [(None, NEUTRAL, 0, 0)]
        self._hidden = self._link = self._heading = 0  # The levels where each began.
        self._run = _Run()
        self._longest = self._run
        self._columns: dict[int, _Column] = {}
        self._best: _Column | None = None
        self._after_headline = False

    @property
    def is_displayed(self) -> bool:
        return not self._hidden

    def lead(self) -> str:
        if not self.is_settled:
            self._end_run()
        run = self._best.first if self._best else self._longest
        text = run.opening.strip()
        if len(text) > LONGEST_LEAD:
            end = last_sentence_end(text, LONGEST_LEAD)
            if end < _SHORTEST_PARAGRAPH:
                end = last_word_end(text, LONGEST_LEAD) or LONGEST_LEAD
            text = text[:end]
        if run.error and "\ufffd" in text:
            raise run.error
        return text

    def open(self, node: Node) -> None:
        if self._hidden:
            return
        name = node.name
        if (
            node.flags & (FALLBACK | FOREIGN)
            or name in _NOT_PROSE
            or is_undisplayed(node, self._document)
        ):
            self._hidden = node.level
        elif node.flags & BLOCK:
            self._end_run()
            _, weight, path, _ = self._blocks[-1]
            weight, style = surroundings(node, weight, self._document)
            self._blocks.append((node, weight, hash((path, name, style)), path))
            if name in HEADINGS and not self._heading:
                self._heading = node.level
        elif name == "br":
            self._end_run()
        elif name == "a" and not self._link:
            self._link = node.level

    def close(self, node: Node) -> None:
        level = node.level
        if self._hidden:
            if level == self._hidden:
                self._hidden = 0
        elif self._blocks[-1][0] is node:
            self._end_run()
            self._blocks.pop()
            if level == self._heading:
                self._heading = 0
        elif level == self._link:
            self._link = 0

    def text(self, raw: str, start: int, kind: int) -> None:
        run = self._run
        if self._hidden or (not run.length and raw.isascii() and raw.isspace()):
            return
        try:
            text = self._document.text(raw, kind, start)
        except EncodingError as error:  # It matters only if this turns out to be the lead.
            run.error = run.error or error
            text = self._document.text(raw, kind)
        text = text.replace("\0", "")
        solid = "".join(text.split())
        run.length += len(solid)
        if self._link:
            run.linked += len(solid)
        run.ending = (run.ending + solid[-8:])[-8:]
        if len(run.opening) < _KEPT:
            run.opening = re.sub(r"\s+", " ", run.opening + text).lstrip()[:_KEPT]

    def _end_run(self) -> None:
        run = self._run
        if not run.length or self.is_settled:
            return
        self._run = _Run()
        node, weight, _, key = self._blocks[-1]
        if self._is_headline(run):
            self._after_headline = True
            return
        if self._heading:
            return
        if run.length > self._longest.length or self._longest is run:
            self._longest = run
        # A character of Chinese, Japanese or Korean says as much as two or three letters.
        length = (
            run.length if run.opening.isascii() else run.length + len(_WIDE.findall(run.opening))
        )
        if length < _SHORTEST_PARAGRAPH or run.linked > 0.6 * run.length:
            return
        weight *= min(length, _LONGEST_COUNTED) * (1 - run.linked / run.length)
        if not _SENTENCE_END.search(run.ending):
            weight *= 0.5
        if not self._after_headline:
            weight *= _BEFORE_HEADLINE
        column = self._columns.get(key)
        if column is None:
            if len(self._columns) == _MOST_COLUMNS:
                del self._columns[next(iter(self._columns))]
            column = self._columns[key] = _Column(run)
        column.weight += weight
        if self._best is None or column.weight > self._best.weight:
            self._best = column
        self.is_settled = column.weight >= _ENOUGH

    def _is_headline(self, run: _Run) -> bool:
        node = self._blocks[-1][0]
        title = self._findings.meta.get("og:title") or self._findings.title or ""
        text = run.opening.strip()
        if self._heading and node is not None and node.name == "h1" and not run.linked:
            return True
        return 3 * len(text) > len(title) and text in title and not text.endswith(".")
