"""Finds the paragraph that opens a page's main content, reading little more than that."""

from __future__ import annotations

from collections.abc import Callable

from .._base.patterns import lazy_pattern
from .._engine.events import Interest, Node
from .._input.document import Document
from .._syntax.elements import PARTS_WORDS
from .._text.characters import last_character_end
from .._text.display import DISPLAY, single_spaced
from .._text.sentences import last_sentence_end
from .._text.words import last_word_end
from .model import content_chances
from .opening import SHORTEST_LEAD, opening_choices
from .outline import Outline
from .paragraphs import OPENING, Paragraph, ParagraphCollector

# A paragraph with one of these may show something other than its text.
# Markup with none of these shows just its text, and need not be read again.
_may_have_idiom = lazy_pattern(
    r"(?i)<(?:su[pb]|s|del|strike|q|math|mjx-container|script|img|button)\b|style=|note|pagebreak"
    r"|math|katex|\\|\$[^$]*\$"
).search
LEAD = DISPLAY | Interest(watched=[("data-nosnippet", "")])
_SHORTEST_SENTENCE = 45
_LONGEST_LEAD = 255
_FIRST_LOOK = 1200.0  # After so much prose, it first checks whether an article has begun.
# A column of this weight is taken for the article. A finished `article` or `main` needs less.
_ENOUGH, _ENOUGH_WITHOUT_HEADLINE, _ENOUGH_FOR_A_WHOLE_ARTICLE = 900, 2250, 150
_MOST_PARAGRAPHS, _MOST_INPUT = 2000, 1 << 21  # Past either, only the best so far is held.


class LeadFinder(ParagraphCollector):
    """Looks at the paragraphs so far, at growing intervals, until a column is an article."""

    _prose: float
    _next_look: float
    _h1: Node | None
    _h1_count: int

    def __init__(
        self,
        body: Node,
        document: Document,
        title: Callable[[], str],
        markup: Callable[[int, int], str],
    ) -> None:
        """`markup` gives the source between two recent positions, or "" if that is too long."""
        super().__init__(document)
        self.is_settled = False
        self._title = title
        self._markup = markup
        self._start = self._end = body.end  # These positions enclose the paragraph in hand.
        self._best: list[tuple[float, Paragraph]] = []
        self._forget_paragraphs()
        self.open(body)

    @property
    def is_displayed(self) -> bool:
        return not self._display.hiders

    def lead(self, shown: Callable[[str], str]) -> str:
        """`shown` gives the text that some markup shows."""
        if not self.is_settled:
            self._end_paragraph()
        if self.paragraphs:
            self._keep_best(self._outline())
        return _as_lead(self._best[0][1], shown) if self._best else ""

    def open(self, node: Node) -> None:
        self._end = node.start
        super().open(node)
        if node.flags & PARTS_WORDS and not self._pending:
            self._start = node.end
        # In MathML or SVG, an element of this name is no block.
        is_details = node.name == "details" and node is self._blocks[-1]
        if is_details and self._document.attribute(node.attributes, "open") is None:
            self._skipped = self._blocks.pop()

    def close(self, node: Node, start: int = 0, end: int = 0) -> None:
        self._end = start
        super().close(node)
        if node.flags & PARTS_WORDS and not self._pending:
            self._start = max(start, node.end)
        if node.name in ("article", "main") and self._h1 and self._h1.start > node.start:
            outline, self._h1 = self._outline(), None
            first = outline.region_of[node].first
            weight = sum(outline.weights[first:], 0.0)
            if first <= outline.headline and weight >= _ENOUGH_FOR_A_WHOLE_ARTICLE:
                self._settle(outline)

    def _hides(self, node: Node) -> bool:
        is_withheld = self._document.attribute(node.attributes, "data-nosnippet") is not None
        return super()._hides(node) or is_withheld

    def _add(self, paragraph: Paragraph) -> None:
        paragraphs, block = self.paragraphs, paragraph.block
        paragraphs.append(paragraph)
        if paragraph.length >= SHORTEST_LEAD:
            paragraph.markup = self._markup(self._start, self._end)
        self._prose += paragraph.prose
        # The end of an article with an `h1` prompts a look. Looks are slow, so only three may.
        if block.name == "h1" and self._h1_count < 3:
            self._h1, self._h1_count = block, self._h1_count + 1
        if self._prose >= self._next_look:
            self._next_look, outline = self._prose * 1.6, self._outline()
            enough = _ENOUGH if outline.headline >= 0 else _ENOUGH_WITHOUT_HEADLINE
            if any(weight > enough for weight in outline.columns.values()):
                self._settle(outline)
        elif (
            len(paragraphs) >= _MOST_PARAGRAPHS or block.end - paragraphs[0].block.end > _MOST_INPUT
        ):
            self._keep_best(self._outline())

    def _forget_paragraphs(self) -> None:
        self.paragraphs = []
        self._prose, self._next_look, self._h1, self._h1_count = 0.0, _FIRST_LOOK, None, 0

    def _outline(self) -> Outline:
        return Outline(self.paragraphs, self._title())

    def _settle(self, outline: Outline) -> None:
        self._keep_best(outline)
        self.is_settled = True

    def _keep_best(self, outline: Outline) -> None:
        choices = [*self._best, *opening_choices(outline, content_chances(outline))]
        self._best = choices and [max(choices, key=lambda choice: choice[0])]
        self._forget_paragraphs()


def _as_lead(paragraph: Paragraph, shown: Callable[[str], str]) -> str:
    is_shown = _may_have_idiom(paragraph.markup) and "nosnippet" not in paragraph.markup
    text = (shown(paragraph.markup)[:OPENING] if is_shown else "") or paragraph.opening
    text = single_spaced(text)
    if len(text) > _LONGEST_LEAD:
        end = last_sentence_end(text, _LONGEST_LEAD)
        if end < _SHORTEST_SENTENCE:
            end = last_word_end(text, _LONGEST_LEAD) or last_character_end(text, _LONGEST_LEAD)
        text = text[: end or _LONGEST_LEAD]
    if paragraph.error and "\ufffd" in text:
        raise paragraph.error
    return text
