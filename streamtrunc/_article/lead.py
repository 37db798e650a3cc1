"""Finds where a page's article begins.

Paragraphs whose ancestors look alike form a column. Each adds its length to its column, weighted by
its links, its punctuation, its surroundings and its place. The first column to gather enough is the
article, and failing that the heaviest is. Only each column's opening is kept. An article may span
several wrappers, so a column that begins well into unbroken prose opens where that does.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from .._engine.events import Interest, Node
from .._input.document import Document
from .._syntax.elements import BLOCK, HEADINGS
from .._text.display import DISPLAY, Display
from .landmarks import NEUTRAL, is_inline_furniture, surroundings
from .paragraph import SHORTEST_PARAGRAPH, Run

LEAD = DISPLAY | Interest(["a"], [("class", "caption|credit")])
_LONGEST_COUNTED = 400  # Of one paragraph, so that one long notice cannot win.
_ENOUGH = 900
_ENOUGH_FOR_A_WHOLE_ARTICLE = 150
_LONGEST_PREAMBLE = 300  # Captions and notes at the top of a column are passed over, up to this.
_LONGEST_STANDFIRST = 300
_DOUBTFUL = 0.4
_BEFORE_HEADLINE, _AFTER_H1, _AFTER_HEADLINE = 0.4, 0.7, 1.0
_MOST_COLUMNS = 256
_WITHIN_COLUMN = frozenset(("blockquote", "ul", "ol", "li", "dl", "dd"))


class _Block:
    """An open block element. Most never hold a paragraph, and so are never weighed."""

    weight: float | None = None
    path = outer_path = 0  # Each stands for the names and classes from the body down.
    has_paragraph = False

    def __init__(self, node: Node) -> None:
        self.node = node


class _Column:
    def __init__(self, opening: Run) -> None:
        self.opening = opening
        self.opens_well = False
        self.length = 0
        self.weight = 0.0


class _Passage:
    """Paragraphs of prose in like surroundings, with no other text between them."""

    def __init__(self, opening: Run, surroundings: float) -> None:
        self.opening = opening
        self.surroundings = surroundings
        self.length = 0


class LeadFinder:
    def __init__(self, body: Node, document: Document, title: Callable[[], str]) -> None:
        self.is_settled = False
        self._document = document
        self._title = title
        self._display = Display(document)
        self._blocks = [_Block(body)]
        self._blocks[0].weight = NEUTRAL
        self._hidden = self._link = self._heading = 0  # The levels where each began.
        self._run = Run()
        self._longest = Run()
        self._columns: dict[tuple[int, bool], _Column] = {}
        self._best: _Column | None = None
        self._passage: _Passage | None = None
        self._placement = _BEFORE_HEADLINE
        self._headline_start = -1

    @property
    def is_displayed(self) -> bool:
        return not self._hidden

    def lead(self) -> str:
        self._end_run()
        return (self._best.opening if self._best else self._longest).as_lead()

    def open(self, node: Node) -> None:
        if self._hidden:
            return
        name, flags = node.name, node.flags
        if not self._display.open(node) or self._display.hiders or name == "svg":
            self._hidden = node.level
        elif flags & BLOCK:
            if self._run.length:
                self._end_run()
            self._blocks.append(_Block(node))
            if name in HEADINGS and not self._heading:
                self._heading = node.level
        elif name == "a":
            self._link = self._link or node.level
        elif name == "br":
            self._end_run()
        elif not self._run.length and is_inline_furniture(node):  # Never in mid-sentence.
            self._hidden = node.level

    def close(self, node: Node) -> None:
        level = node.level
        if self._hidden:
            if level == self._hidden:
                self._hidden = 0
                self._display.close(node)
        elif self._blocks[-1].node is node and node.name != "body":
            if self._run.length:
                self._end_run()
            self._blocks.pop()
            if level == self._heading:
                self._heading = 0
            if node.name in ("article", "main") and node.start <= self._headline_start:
                self._end_article(node)
        elif level == self._link:
            self._link = 0

    def text(self, raw: str, start: int, kind: int) -> None:
        if not self._hidden and (self._run.length or not (raw.isascii() and raw.isspace())):
            self._run.add(raw, start, kind, bool(self._link), self._document)

    def _end_article(self, node: Node) -> None:
        best = self._best
        if best and best.opening.start > node.start and best.weight >= _ENOUGH_FOR_A_WHOLE_ARTICLE:
            self.is_settled = True

    def _end_run(self) -> None:
        run = self._run
        if not run.length or self.is_settled:
            return
        self._run = Run()
        passage, self._passage = self._passage, None
        if run.length > self._longest.length and not self._heading:
            self._longest = run
        if self._note_headline(run) or self._heading:
            return
        length = run.weighted_length()
        if length < SHORTEST_PARAGRAPH or run.linked > 0.6 * run.length:
            return
        block, block_weight = self._blocks[-1], self._weigh_blocks()
        is_prose = run.reads_as_prose() and block.node.name != "li"
        weight = min(length, _LONGEST_COUNTED) * (1 - run.linked / run.length)
        weight *= block_weight * self._placement * (1 if is_prose else _DOUBTFUL)
        # Bare text may be one paragraph among its element's siblings, or the first among its own.
        paths = dict.fromkeys([block.outer_path] if block.node.name == "p" else [block.path])
        if not block.has_paragraph:
            paths[block.outer_path] = None
        block.has_paragraph = True
        opening = run
        if is_prose:
            if passage is None or passage.surroundings != block_weight:
                passage = _Passage(run, block_weight)
            if passage.length > _LONGEST_STANDFIRST:
                opening = passage.opening
            passage.length += run.length
            self._passage = passage
        for path in paths:
            self._add((path, block_weight < NEUTRAL), run, opening, weight, is_prose)

    def _weigh_blocks(self) -> float:
        """Returns the weight of the innermost."""
        blocks, index = self._blocks, len(self._blocks) - 1
        while (weight := blocks[index].weight) is None:
            index -= 1
        path = blocks[index].path
        for block in blocks[index + 1 :]:
            weight, style = surroundings(block.node, weight, self._document)
            block.weight, block.outer_path = weight, path
            if block.node.name not in _WITHIN_COLUMN:
                path = hash((path, block.node.name, style, weight))
            block.path = path
        return weight

    def _add(
        self, key: tuple[int, bool], run: Run, opening: Run, weight: float, is_prose: bool
    ) -> None:
        column = self._columns.get(key)
        if column is None:
            if len(self._columns) == _MOST_COLUMNS:
                del self._columns[next(iter(self._columns))]
            column = self._columns[key] = _Column(opening)
        if is_prose and not column.opens_well and column.length <= _LONGEST_PREAMBLE:
            column.opening, column.opens_well = opening, True
        column.length += run.length
        column.weight += weight
        if self._best is None or column.weight > self._best.weight:
            self._best = column
        self.is_settled = self._best.weight >= _ENOUGH

    def _note_headline(self, run: Run) -> bool:
        if (self._heading or not run.linked) and self._resembles_title(run):
            placement = _AFTER_HEADLINE
        elif self._blocks[-1].node.name == "h1" and not run.linked:
            placement = _AFTER_H1
        else:
            return False
        if placement >= self._placement:
            self._placement, self._headline_start = placement, run.start
        return True

    def _resembles_title(self, run: Run) -> bool:
        title = self._title()[:500]
        if not len(title) / 3 < len(run.opening.strip()) < len(title) * 2:
            return False
        if run.ending.endswith(".") and not self._heading:
            return False
        ours, its = (set(re.findall(r"\w+", text.lower())) for text in (run.opening, title))
        return len(ours & its) > (0.6 if self._heading else 0.9) * len(ours)
