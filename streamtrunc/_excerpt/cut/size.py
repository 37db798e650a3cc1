"""Where an excerpt ends when `size` bounds the whole returned string."""

from __future__ import annotations

from collections.abc import Callable

from ..._text.display import EDGE
from ..draft.draft import Draft
from ..draft.pieces import NOWHERE, Cut
from ..draft.span import BEGINNING, Span, Start
from ..options import Options
from .ending import opening_span, span_before
from .fit import Attempt, Estimator, Fit, whole_characters
from .seam import start_of_text


def fitted_span(
    draft: Draft, options: Options, size: int, write: Callable[[Span], str]
) -> Span | None:
    """Return the longest opening that all the options allow, or None if no content fits.

    Where nothing fits from the beginning, it passes over what lies before the first text.
    """
    span = _span_from(BEGINNING, draft, options, size, write)
    text = "" if span or options.needs.keeps_lead_in else draft.text.read(0, draft.text.end)
    if not text.strip():
        return span
    cut = start_of_text(draft, len(text) - len(text.lstrip()))
    if draft.excess is None and cut.position >= draft.last_cut().position:
        return None
    del draft.pieces[: draft.split_at(cut.position)]
    return _span_from(Start(cut), draft, options, size, write)


def _span_from(
    start: Start, draft: Draft, options: Options, size: int, write: Callable[[Span], str]
) -> Span | None:
    def moved(span: Span) -> Span:
        return Span(start, span.end, span.is_truncated, span.ellipsis)

    def within(size: int, measure: Callable[[str], int]) -> Span | None:
        span = _longest_span(draft, options, size, lambda span: size - measure(write(moved(span))))
        return span and moved(span)

    def attempt(length: int) -> Attempt[Span] | None:
        span = within(length, len)
        return Attempt(span, text := write(span), len(text)) if span else None

    if options.is_unit_built_in:
        return within(size, options.measure)
    estimator = Estimator(options.measure, size, settles=False)
    whole = moved(opening_span(draft, options))
    if draft.excess is None and estimator.size_of(write(whole)) <= size:
        return whole
    return estimator.fit(attempt)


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
    fit = Fit(
        draft, lambda cut: room(Span(BEGINNING, cut, True, ellipsis)), options.measures_source
    )
    last_piece = pieces[stop - 1] if stop and excess is None else None
    over = fit.piece_over(stop, NOWHERE, size) or last_piece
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
