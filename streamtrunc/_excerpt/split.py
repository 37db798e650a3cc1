"""`split`: an excerpt, and the rest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._base.limits import DEFAULT_LIMITS, Limits
from .._engine.events import Listener, Together
from .._input.document import Document
from .._text.display import is_visible
from .cut import Cut
from .cutter import Cutter
from .draft import Draft
from .options import HEAD, REST, Options, checked_options, need_budget
from .passes import FunctionReader, finish
from .seam import Seam, pieces_from

if TYPE_CHECKING:
    from .._article.main_content import MainContent
    from .._input.source import Source


def split(
    source: Source,
    *,
    words: int | None = None,
    chars: int | None = None,
    blocks: int | None = None,
    skip: str | None = None,
    within: str | None = None,
    prose: bool = False,
    boundary: str | None = None,
    marker: str | None = None,
    ellipsis: str = "…",
    drop: str | None = None,
    drop_ids: bool = False,
    base_url: str | None = None,
    min_words: int | None = None,
    read_more: str | None = None,
    size: int | None = None,
    unit: str = "utf-8",
    main_content: bool = False,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> tuple[str, str]:
    """Return what `truncate` does, and everything after that cut, with its open tags reopened."""
    if words is chars is blocks is size is None and marker is None:
        raise need_budget("split")
    options = checked_options(
        HEAD, blocks, skip, within, prose, words, chars, boundary, marker, ellipsis, drop, drop_ids,
        base_url, min_words, read_more, size, unit, main_content,
    )  # fmt: skip
    rest_options = checked_options(
        REST, None, None, within, False, None, None, None, marker, "", drop, drop_ids, base_url
    )
    reader = _SplitReader(options, rest_options, encoding, limits)
    needed = None  # How many pieces reach the first content after the cut.
    for head, _ in reader.read_in_steps(source):
        draft = reader.rest.draft
        if needed is None and not head.is_collecting:
            needed = _first_content(draft, head.draft.latest_end)
        if needed is not None:
            del draft.pieces[needed + 1 :]
    html, ending = finish(head, options)
    cut, last = ending.cut, draft.latest()
    if _first_content(draft, cut.position) is None:
        return html, ""
    draft.advance(last.position)
    seam = Seam(draft, Cut(cut.position, cut.node, reader.floor, 0, cut.setting), {})
    opening = seam.opening + "<![CDATA[" * (cut.in_cdata and seam.closed.position == cut.position)
    markup = draft.document.markup
    return html, draft.splice.render(seam.start, last.position, opening, last.end_tags(), markup)


def _first_content(draft: Draft, position: int) -> int | None:
    start = pieces_from(draft, position)
    for index, piece in enumerate(draft.pieces[start:], start):
        if piece.after or is_visible(draft.text.read(piece.offset, piece.end)):
            return index
    return None


class _SplitReader(FunctionReader):
    """Two cutters share the pass: one for the head, and one that keeps everything."""

    def __init__(
        self, options: Options, rest_options: Options, encoding: str | None, limits: Limits
    ) -> None:
        super().__init__(options, encoding, limits)
        self._rest_options = rest_options

    @property
    def floor(self) -> int:
        return self.rest.draft.floor

    def _listener(self, options: Options, document: Document, main: MainContent | None) -> Listener:
        head = super()._listener(options, document, main)
        self.rest = Cutter(self._rest_options, document, False, main)
        return Together(head, self.rest)
