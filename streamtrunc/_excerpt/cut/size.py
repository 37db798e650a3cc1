"""Where an excerpt ends when `size` bounds the whole returned string."""

from __future__ import annotations

from collections.abc import Callable

from ..._text.display import EDGE
from ..draft.draft import Draft
from ..draft.pieces import NOWHERE, Cut
from ..draft.span import BEGINNING, Span, Start, Trials, start_of
from ..options import Options
from .ending import opening_span, span_before
from .fit import Attempt, Estimator, Fit, WriterFrom, whole_characters
from .seam import start_of_text


def fitted_span(
    draft: Draft, options: Options, size: int, writer_from: WriterFrom
) -> tuple[Span, str] | None:
    """Return the longest opening that the options allow and its text, or None if nothing fits.

    Where nothing fits from the beginning, it passes over what lies before the first text.
    """
    start = start_of(draft)
    span = _span_from(start, draft, options, size, writer_from(start))
    text = "" if span or options.needs.keeps_lead_in else draft.text.read(0, draft.text.end)
    if not text.strip():
        return span
    cut = start_of_text(draft, len(text) - len(text.lstrip()))
    if draft.excess is None and cut.position >= draft.last_cut().position:
        return None
    draft.forget_pieces(draft.split_at(cut.position))
    start = Start(cut, draft.first_cut.position)
    return _span_from(start, draft, options, size, writer_from(start))


def _span_from(
    start: Start, draft: Draft, options: Options, size: int, trials: Trials
) -> tuple[Span, str] | None:
    written: dict[object, str] = {}  # The same spans are tried again and again.

    def moved(span: Span) -> Span:
        start_of_any = BEGINNING if span.end is NOWHERE else start
        return Span(start_of_any, span.end, span.is_truncated, span.ellipsis)

    def write(span: Span) -> str:
        key = span.end.position, span.end.node, span.is_truncated, span.ellipsis
        if key not in written:
            written[key] = trials.write(moved(span))
        return written[key]

    def within(size: int, measure: Callable[[str], int]) -> Span | None:
        return _longest_span(draft, options, size, lambda span: size - measure(write(span)))

    def attempt(length: int) -> Attempt[Span] | None:
        span = within(length, len)
        return Attempt(span, text := write(span), len(text)) if span else None

    if options.is_unit_built_in:
        span = within(size, options.measure)
    else:
        estimator = Estimator(options.measure, size, settles=False)
        span = opening_span(draft, options)
        if draft.excess is not None or estimator.size_of(write(span)) > size:
            span = estimator.fit(attempt)
    return (moved(span), write(span)) if span else None


def _longest_span(
    draft: Draft, options: Options, size: int, room: Callable[[Span], int]
) -> Span | None:
    pieces = draft.pieces
    excess, stop = draft.excess, len(pieces)
    if excess is None:
        whole = opening_span(draft, options)
        if room(whole) >= 0:
            return whole
        stop = draft.index_from(whole.end.position)
        while stop and draft.is_blank(pieces[stop - 1]):
            stop -= 1
        if stop:  # It may be only white space, a comment or the like that is too much.
            trimmed = Span(BEGINNING, draft.end_of(pieces[stop - 1]), whole.is_truncated)
            if room(trimmed) >= 0:
                return trimmed
            stop = draft.index_from(trimmed.end.position)
    # Backing up makes room for an ellipsis, so the search leaves it out where none may be needed.
    # But backing up passes over images, so a result that can end in one must allow for it at once.
    is_reserved = options.may_end_in_media and options.boundary in (None, "word")
    ellipsis = options.ellipsis if is_reserved else ""

    def room_at(cut: Cut) -> int:
        return room(Span(BEGINNING, cut, True, ellipsis))

    fit = Fit(draft, room_at, size, options.measures_source)
    last_piece = pieces[stop - 1] if stop and excess is None else None
    over = fit.piece_over(0, stop, draft.first_cut) or last_piece
    found = over and fit.excess_in(over)
    following = ""
    if found and (excess is None or found[1] <= excess):
        piece, excess = found
        image = _image_before(draft, draft.index_from(piece.start), excess)
        if image is not None and options.may_end_in_media and options.boundary != "block":
            span = Span(BEGINNING, image, True, options.ellipsis)
            if room(span) >= 0:
                return span
        if piece.after:
            following = EDGE
        else:
            excess = whole_characters(draft, 0, excess)
    while excess and (span := span_before(draft, excess, options, following)).end is not NOWHERE:
        if room(span) >= 0:
            return span
        length = len(draft.text.read(0, min(span.end.length, excess)).rstrip())
        excess, following = whole_characters(draft, 0, length - 1), ""
    return None


def _image_before(draft: Draft, index: int, excess: int) -> Cut | None:
    """Return the cut after an image or the like, if that is the last thing before `excess`."""
    while index and not draft.text.read(draft.pieces[index].offset, excess).strip():
        index -= 1
        if after := draft.pieces[index].after:
            return after
    return None
