"""Finds the paragraph that opens a page's main content, reading little more than that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from .._engine.events import Node
from .._input.document import Document
from .._syntax.elements import HEADINGS
from .._text.words import last_character_end, last_sentence_end, last_word_end
from .outline import Outline, prose_length
from .paragraphs import Paragraph, ParagraphCollector
from .signals import lead_chances, measure_leads

_SHORTEST_SENTENCE = 45
_LONGEST_LEAD = 255
_FIRST_LOOK = 1200  # The length of prose at which to see whether an article has begun.
_ENOUGH = 900
_ENOUGH_WITHOUT_HEADLINE = 2250
_ENOUGH_FOR_A_WHOLE_ARTICLE = 150
_MOST_PARAGRAPHS = 2000


class LeadFinder(ParagraphCollector):
    """Judges the paragraphs so far, at growing intervals, until one column of them is an article."""

    def __init__(self, body: Node, document: Document, title: Callable[[], str]) -> None:
        super().__init__(document)
        self.is_settled = False
        self._title = title
        self._prose = 0.0
        self._next_look: float = _FIRST_LOOK
        self._has_new_h1 = False
        self._best: tuple[float, Paragraph] | None = None
        self.open(body)

    def lead(self) -> str:
        if not self.is_settled:
            self.end_paragraph()
            self._judge()
        return _as_lead(self._best[1]) if self._best else ""

    def open(self, node: Node) -> None:
        if self.is_displayed and (
            (node.name == "details" and self._document.attribute(node.attributes, "open") is None)
            or (
                "data-nosnippet" in node.attributes.lower()
                and self._document.attribute(node.attributes, "data-nosnippet") is not None
            )
        ):
            self._hidden = node.level
        super().open(node)

    def close(self, node: Node, start: int = 0, end: int = 0) -> None:
        super().close(node, start, end)
        if self._has_new_h1 and node.name in ("article", "main") and not self.is_settled:
            self._has_new_h1 = False
            outline = Outline(self.paragraphs, self._title())
            region = outline.region_of.get(node)
            if (
                region
                and region.first <= outline.headline < region.end
                and sum(outline.weights[region.first :]) >= _ENOUGH_FOR_A_WHOLE_ARTICLE
            ):
                self._settle()

    def add(self, paragraph: Paragraph) -> None:
        if self.is_settled:
            return
        self.paragraphs.append(paragraph)
        self._prose += prose_length(paragraph)
        self._has_new_h1 = self._has_new_h1 or paragraph.block.name == "h1"
        if self._prose >= self._next_look:
            self._next_look = self._prose * 1.6
            outline = Outline(self.paragraphs, self._title())
            columns: Counter[int] = Counter()
            for home, weight in zip(outline.homes, outline.weights, strict=True):
                if not home.in_menu:
                    columns[home.path] += weight
            if max(columns.values(), default=0) > (
                _ENOUGH if outline.headline >= 0 else _ENOUGH_WITHOUT_HEADLINE
            ):
                self._settle()
        if len(self.paragraphs) >= _MOST_PARAGRAPHS and not self.is_settled:
            self._judge()
            self.paragraphs, self._prose, self._next_look, self._has_new_h1 = (
                [],
                0,
                _FIRST_LOOK,
                False,
            )

    def _settle(self) -> None:
        self._judge()
        self.is_settled = True

    def _judge(self) -> None:
        paragraphs = self.paragraphs
        if not paragraphs:
            return
        indexes, signals = measure_leads(Outline(paragraphs, self._title()))
        choices = [
            (chance, paragraphs[index])
            for index, chance in zip(indexes, lead_chances(signals), strict=True)
        ]
        # Failing any candidate, the longest text will do.
        choices += [(-1 / p.length, p) for p in paragraphs if p.block.name not in HEADINGS]
        if self._best:
            choices.insert(0, self._best)
        self._best = max(choices, key=lambda choice: choice[0], default=None)


def _as_lead(paragraph: Paragraph) -> str:
    text = paragraph.opening.rstrip()
    if len(text) > _LONGEST_LEAD:
        end = last_sentence_end(text, _LONGEST_LEAD)
        if end < _SHORTEST_SENTENCE:
            end = last_word_end(text, _LONGEST_LEAD) or last_character_end(text, _LONGEST_LEAD)
        text = text[:end]
    if paragraph.error and "\ufffd" in text:
        raise paragraph.error
    return text
