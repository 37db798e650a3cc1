"""`blurb`: one line of a document's opening prose."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from ..._base.limits import DEFAULT_LIMITS, Limits, check_count
from ..._engine.events import Listener, Together
from ..._input.document import Document
from ..._input.source import chunks_of
from ..._text.display import EDGE
from ..._text.lead_ins import OpeningProse, lines_of
from ..cut.one_line import one_line
from ..draft.draft import Draft
from ..needs import SOURCE, Needs
from ..options import Options
from ..reading import WholeReader
from ..select.opening_prose import OpeningParagraphs
from ..select.recorder import Recorder
from ..shortcuts.opening import read_plain_paragraphs
from ..shortcuts.plan import Plan, plan_for
from ..write.formats import FORMATS

if TYPE_CHECKING:
    from ..._article.main_content import MainContent
    from ..._input.source import Source

_FOOTNOTE_MARKS = 'sup > [href^="#"], .footnote-reference, .footnote-ref, [role=doc-noteref]'
_PARAGRAPHS = Needs()
_LOOKAHEAD = 32  # The next word shows whether a sentence has ended.


def blurb(
    source: Source,
    *,
    size: int = 160,
    unit: str | Callable[[str], int] = "code-points",
    ellipsis: str = "…",
    within: str | None = None,
    main_content: bool = False,
    drop: str | None = None,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> str:
    """Return one line of text for a meta description, a feed or a card, within `size`.

    It is the opening prose, past any byline, date, credit or note. It ends on a whole sentence if
    that fills half of `size`, and otherwise on a word. The options are those of `excerpt`.
    """
    check_count("size", size)
    options = plan_for(_PARAGRAPHS, size=size, unit=unit, ellipsis=ellipsis, drop=drop).options
    # A caller's unit, such as a token, is seldom longer than this many characters.
    reach = size * (1 if options.is_unit_built_in else 12) + _LOOKAHEAD
    dropped = f"{drop}, {_FOOTNOTE_MARKS}" if drop else _FOOTNOTE_MARKS
    chunks = chunks_of(source)
    try:
        first = next(chunks, "")
        if not (within or main_content or encoding) and limits is DEFAULT_LIMITS:
            prose, plan = OpeningProse(reach), plan_for(SOURCE, blocks=1, prose=True, drop=dropped)
            if read_plain_paragraphs(first, plan, prose, first is source):
                return one_line(prose.text[:reach], len(prose.text) < reach, options)
        selection = {"within": within, "main_content": main_content, "drop": dropped}
        reader = _BlurbReader(
            plan_for(_PARAGRAPHS, prose=True, **selection),
            plan_for(FORMATS["text"].needs, chars=reach, **selection).options,
            OpeningProse(reach),
            encoding,
            limits,
        )
        draft = reader.read(chain((first,), chunks)).draft
    finally:
        chunks.close()
    text = reader.prose.text or reader.prose.fragment
    if not text:
        draft = reader.any_text.draft
        text = _displayed_text(draft)
    result = one_line(text[:reach], len(text) < reach and draft.excess is None, options)
    draft.refuse_bad_bytes(result)
    return result


def _displayed_text(draft: Draft) -> str:
    texts, end = [], 0
    for piece in draft.pieces:
        texts.append(
            draft.text.read(end, piece.offset if piece.setting.is_decoration else piece.end)
        )
        end = piece.end
    return lines_of("".join(texts)).replace(EDGE, " ")


class _BlurbReader(WholeReader):
    """Two recorders share the pass: one seeks prose, and one keeps the first text of any kind."""

    def __init__(
        self,
        plan: Plan,
        any_text_options: Options,
        prose: OpeningProse,
        encoding: str | None,
        limits: Limits,
    ) -> None:
        super().__init__(plan, encoding, limits)
        self._any_text_options = any_text_options
        self.prose = prose

    def _listener(self, options: Options, document: Document, main: MainContent | None) -> Listener:
        paragraphs = partial(OpeningParagraphs, self.prose)
        self._recorder = Recorder(options, document, False, main, paragraphs)
        self.any_text = Recorder(self._any_text_options, document, False, main)
        return _UntilFirstStops(self._recorder, self.any_text)


class _UntilFirstStops(Together):
    """Once there is prose, the other text is not needed."""

    def has_all_it_needs(self, stopped: Listener) -> bool:
        return isinstance(stopped, Recorder) and stopped.is_finished and bool(stopped.draft.end)
