"""Where an excerpt ends when `size` bounds the whole returned string."""

from __future__ import annotations

from collections.abc import Callable

from ..._text.budget import measure
from ..._text.display import EDGE
from ..draft.draft import Draft
from ..draft.pieces import NOWHERE, Cut
from ..draft.span import BEGINNING, Span
from ..options import Options
from .ending import opening_span, span_before
from .fit import Fit, whole_characters


def fitted_span(
    draft: Draft, options: Options, size: int, write: Callable[[Span], str]
) -> Span | None:
    """Return the longest opening that all the options allow, or None if no content fits."""
    pieces = draft.pieces

    def room(span: Span) -> int:
        return size - measure(write(span), options.unit)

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
    is_reserved = options.keeps_media and options.boundary != "sentence"
    ellipsis = options.ellipsis if is_reserved else ""
    fit = Fit(draft, lambda cut: room(Span(BEGINNING, cut, True, ellipsis)), options.needs.source)
    last_piece = pieces[stop - 1] if stop and excess is None else None
    over = fit.piece_over(stop, NOWHERE, size) or last_piece
    found = over and fit.excess_in(over)
    following = ""
    if found and (excess is None or found[1] <= excess):
        piece, excess = found
        if (image := _image_before(draft, draft.index_from(piece.start), excess)) is not None:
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
