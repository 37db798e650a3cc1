"""Writes a draft in a form while it is being recorded."""

from __future__ import annotations

from ..._base.limits import DEFAULT_LIMITS
from ..._text.budget import REACH
from ..cut.ending import opening_span
from ..draft.draft import Draft
from ..draft.pieces import Cut
from ..draft.span import Span, start_of
from ..options import Options
from ..plan import plan_for
from ..reading import WholeReader
from ..record.recorder import Recorder
from ..write.formats import Format
from ..write.writer import PieceWriter, Stream
from .opening import write_opening


class Converting:
    """With `in_steps`, each step gives its output. Otherwise all of it comes at the end."""

    def __init__(self, options: Options, form: Format, in_steps: bool) -> None:
        self._options = options
        self._form = form
        self._in_steps = in_steps
        self._writer: PieceWriter | None = None
        self._stream: Stream | None = None

    def step(self, recorder: Recorder) -> str:
        draft, writer = recorder.draft, self._writer_of(recorder.draft)
        if self._options.size is not None:  # A search for what fits needs all the pieces.
            return ""
        self._stream = stream = self._stream or writer.stream(start_of(draft))
        if count := recorder.final_piece_count():
            stream.add(draft.pieces[:count])
            draft.forget_pieces(count)
            draft.forget_text(draft.pieces[0].offset - 2 * REACH)
        if draft.pieces:  # Images have no text, so their number needs a bound of its own.
            draft.document.check_held(draft.pieces[0].start, draft.pieces[-1].start)
        text = stream.take() if self._in_steps else ""
        draft.refuse_bad_bytes(text)
        return text

    def finish(self, recorder: Recorder) -> tuple[str, Span]:
        draft, writer = recorder.draft, self._writer_of(recorder.draft)
        if self._options.size is not None:
            return write_opening(writer)
        span = opening_span(draft, self._options)
        stream = self._stream or writer.stream(start_of(draft))
        stream.add(draft.pieces, span.end.position, span.end.length)
        draft.refuse_bad_bytes(text := stream.finish(span))
        return text, span

    def gives(self, content: str, span: Span, later: Cut) -> bool:
        """Return whether a span that ends inside a formula has the same content at its end."""
        if self._options.size is None or self._writer is None:
            return True
        return self._writer.write(Span(span.start, later, True, span.ellipsis)) == content

    def _writer_of(self, draft: Draft) -> PieceWriter:
        if self._options.size is not None or not self._in_steps:
            _check_held(draft)
        if self._writer is None:
            self._writer = self._new_writer(draft, self._options)
            if markup := self._options.read_more:
                self._writer.read_more = self._writer_for_read_more(markup)
        return self._writer

    def _new_writer(self, draft: Draft, options: Options) -> PieceWriter:
        writer = self._form.writer(draft, options)
        assert isinstance(writer, PieceWriter)
        return writer

    def _writer_for_read_more(self, markup: str) -> PieceWriter:
        images, base_url = self._options.images, self._options.base_url
        plan = plan_for(self._form.needs, links=True, images=images, base_url=base_url)
        draft = WholeReader(plan, None, DEFAULT_LIMITS).read(markup).draft
        return self._new_writer(draft, plan.options)


def _check_held(draft: Draft) -> None:
    """Raise if the text is over `max_held`, with an offset that no chunking changes."""
    most, pieces = draft.document.limits.max_held, draft.pieces
    if draft.text.end > most:
        cut = draft.latest()
        if pieces and pieces[0].offset <= most < pieces[-1].end:
            piece = pieces[draft.split_phrase_at(most + 1)]
            cut = piece.cut_at(max(most, piece.offset), draft.document)
        raise draft.document.exceeded("max_held", cut.position)
