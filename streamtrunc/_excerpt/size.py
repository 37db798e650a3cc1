"""`size`: a bound on a whole returned string."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable

from .._input.document import as_read
from .._syntax.grammar import PHRASE
from .._syntax.references import partial_reference_start
from .._text.budget import measure
from .._text.characters import last_character_end
from .._text.display import EDGE
from .cut import NOWHERE, Cut
from .cutter import Cutter
from .draft import Draft, by_start
from .ending import Ending, budget_ending, find_ending, render
from .options import Options


def fitting_length(text: str, room: int, unit: str) -> int:
    """Of the longest start of `text` that fits."""
    text = text[: max(room, 0)]
    if measure(text, unit) <= room:
        return len(text)
    return bisect_left(range(len(text)), True, key=lambda n: measure(text[: n + 1], unit) > room)


def last_fit(
    draft: Draft, stop: int, room_after: Callable[[Cut], int], unit: str
) -> tuple[int, int] | None:
    """Find the first content that does not fit, among the pieces before the index `stop`.

    Returns its piece's index and its index in the text. `room_after` gives what a cut leaves of the
    size, and is taken to shrink as the cut moves on.
    """
    pieces, document = draft.pieces, draft.document

    def is_over(index: int) -> bool:
        return room_after(draft.end_of(pieces[index])) < 0

    # Most often it is the last.
    index = stop - 1
    if index < 0 or not is_over(index):
        return None
    if index and is_over(index - 1):
        index = bisect_left(range(index - 1), True, key=is_over)
    if pieces[index].kind == PHRASE:
        count = len(pieces)
        draft.unfold(index)
        index += bisect_left(range(index, index + len(pieces) - count), True, key=is_over)
    piece = pieces[index]
    if piece.after:
        return index, piece.offset
    written = document.markup(piece.raw)
    length = fitting_length(written, room_after(piece.cut_before()), unit)
    if length < len(written):
        length = partial_reference_start(written, 0, length)
    text = draft.text.read(piece.offset, piece.end)
    count = min(len(as_read(written[:length], piece.kind)), len(text.rstrip()) - 1)
    return index, piece.offset + max(count, 0)


def whole_characters(draft: Draft, start: int, length: int) -> int:
    """Back up from `length` to the edge of a character, as a reader perceives one."""
    start = max(start, length - 256)
    text = draft.text.read(start, min(length + 1, draft.text.end))
    return start + last_character_end(text, length - start)


def fitted_ending(cutter: Cutter, options: Options, size: int) -> Ending | None:
    """The latest ending that all the options allow. None if no content fits."""
    draft, pieces = cutter.draft, cutter.draft.pieces

    def room(ending: Ending) -> int:
        return size - measure(render(cutter, ending, options, False), options.unit)

    excess, stop = cutter.excess, len(pieces)
    if excess is None:
        ending = find_ending(cutter, options)
        if room(ending) >= 0:
            return ending
        stop = bisect_left(pieces, ending.cut.position, key=by_start)
        if stop:  # It may be only white space, a comment or the like that is too much.
            ending = Ending(draft.end_of(pieces[stop - 1]), ending.truncated)
            if room(ending) >= 0:
                return ending
    # A sentence may need no ellipsis. If the cut proves to be none, it backs up below.
    ellipsis = "" if options.boundary == "sentence" else options.ellipsis
    found = last_fit(draft, stop, lambda cut: room(Ending(cut, True, ellipsis)), options.unit)
    if found is None and excess is None and stop:
        found = stop - 1, max(pieces[stop - 1].end - 1, pieces[stop - 1].offset)
    following = ""
    if found is not None and (excess is None or found[1] <= excess):
        index, excess = found
        if (image := _image_before(draft, index, excess)) is not None:
            ending = Ending(image, True, options.ellipsis)
            if room(ending) >= 0:
                return ending
        if pieces[index].after:
            following = EDGE
        else:
            excess = whole_characters(draft, 0, excess)
    while excess:
        ending = budget_ending(draft, excess, options, following)
        if ending.cut is NOWHERE:
            break
        if room(ending) >= 0:
            return ending
        length = len(draft.text.read(0, min(ending.cut.length, excess)).rstrip())
        excess, following = whole_characters(draft, 0, length - 1), ""
    return None


def _image_before(draft: Draft, index: int, excess: int) -> Cut | None:
    """The cut after an image or the like, if that is the last thing to fit."""
    while index and not draft.text.read(draft.pieces[index].offset, excess).strip():
        index -= 1
        if after := draft.pieces[index].after:
            return after
    return None
