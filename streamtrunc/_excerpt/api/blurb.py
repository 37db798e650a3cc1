"""`blurb`: one line of a document's opening prose."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from ..._base.limits import DEFAULT_LIMITS, Limits, check_count
from ..._cues.lead_ins import OpeningProse, lines_of, one_paragraph
from ..._engine.reader import Consumer, Pass
from ..._input.document import Document
from ..._input.source import chunks_of
from ..._text.display import EDGE
from ..cut.one_line import one_line
from ..draft.draft import Draft
from ..draft.shown import shown_since
from ..needs import SHOWN, SOURCE
from ..options import Options
from ..plan import Plan, plan_for
from ..reading import WholeReader, listener_for
from ..record.opening_prose import OpeningParagraphs
from ..record.recorder import Recorder
from ..shortcuts.opening import read_plain_paragraphs
from .fallback import WithFallback

if TYPE_CHECKING:
    from ..._article.main_content import MainContent
    from ..._input.source import Source

# The shortcut gives up at these, which may belong to some idiom.
_SIGNS_OF_MARKS = 'sup, sub, s, del, strike, q, [style], [role], [href^="#"], [class*=note]'
_SPOILERS = ".spoiler"
_NOTICES = ".message"
_LOOKAHEAD = 32  # The next word shows whether a sentence has ended.


def blurb(
    source: Source,
    *,
    size: int = 160,
    unit: str | Callable[[str], int] = "code-points",
    ellipsis: str = "…",
    within: str | None = None,
    main_content: bool = False,
    section: str | None = None,
    start: int = 0,
    end: int | None = None,
    drop: str | None = None,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> str:
    """Return one line of text for a meta description, a feed or a card, within `size`.

    It is the opening prose, past any byline, date, credit or note. It ends on a whole sentence if
    that fills half of `size`, and otherwise on a word. The options are those of `excerpt`.
    """
    check_count("size", size)
    is_usual = type(unit) is type(ellipsis) is str and drop is None
    options, shortcut = (_usual_plans if is_usual else _plans)(size, unit, ellipsis, drop)
    # A caller's unit, such as a token, is seldom longer than this many characters.
    reach = size * (1 if options.is_unit_built_in else 12) + _LOOKAHEAD
    chunks = chunks_of(source)
    try:
        first = next(chunks, "")
        is_all = not (within or main_content) and (section, start, end) == (None, 0, None)
        if is_all and not encoding and limits is DEFAULT_LIMITS:
            prose = OpeningProse(reach)
            if read_plain_paragraphs(first, shortcut, prose, first is source):
                return one_line(prose.text[:reach], len(prose.text) < reach, options)
        selection: dict[str, Any] = {
            "within": within,
            "main_content": main_content,
            "drop": _with(_SPOILERS, drop),
        }
        selection |= {"section": section, "start": start, "end": end}
        plan = plan_for(SHOWN, prose=True, skip=_NOTICES, **selection)
        reader = _BlurbReader(plan, selection, reach, encoding, limits)
        draft = reader.read(chain((first,), chunks)).draft
    finally:
        chunks.close()
    text, is_whole = reader.prose.text or reader.prose.fragment, True
    if not text and reader.any_text:
        draft = reader.any_text.draft
        text, is_whole = _displayed_text(draft), draft.excess is None
    result = one_line(text[:reach], is_whole and len(text) < reach, options)
    draft.refuse_bad_bytes(result)
    return result


def _with(selector: str, drop: str | None) -> str:
    return f"{selector}, {drop}" if drop else selector


def _plans(size: int, unit: Any, ellipsis: str, drop: str | None) -> tuple[Options, Plan]:
    """Return the options of the line, and the plan of the shortcut."""
    options = plan_for(SHOWN, size=size, unit=unit, ellipsis=ellipsis, drop=drop).options
    signs = _with(f"{_SIGNS_OF_MARKS}, {_SPOILERS}", drop)
    return options, plan_for(SOURCE, blocks=1, prose=True, skip=_NOTICES, drop=signs)


_usual_plans = lru_cache(32)(_plans)


def _displayed_text(draft: Draft) -> str:
    return one_paragraph(lines_of(shown_since(draft, 0, 0, struck="")).split(EDGE))


class _BlurbReader(WholeReader):
    """Seeks prose. Until there is some, a second pass keeps the first text of any kind."""

    any_text: Recorder | None = None

    def __init__(
        self,
        plan: Plan,
        selection: dict[str, Any],
        reach: int,
        encoding: str | None,
        limits: Limits,
    ) -> None:
        super().__init__(plan, encoding, limits)
        self._selection = selection
        self._reach = reach
        self.prose = OpeningProse(reach)

    def _recording_pass(
        self, options: Options, document: Document, main: MainContent | None = None
    ) -> Consumer:
        def any_text_pass() -> Consumer:
            plan = plan_for(SHOWN, chars=self._reach, **self._selection)
            self.any_text = Recorder(plan.options, document, False, main)
            return Pass(listener_for(self.any_text, plan.options), document)

        paragraphs = partial(OpeningParagraphs, self.prose, main.opening if main else set())
        self._recorder = Recorder(options, document, False, main, paragraphs)
        first = Pass(listener_for(self._recorder, options), document)
        prose = self.prose
        return WithFallback(first, any_text_pass, lambda: bool(prose.text))
