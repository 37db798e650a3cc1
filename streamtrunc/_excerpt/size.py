"""`size`: a bound on a whole returned string."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable

from .._syntax.grammar import DATA, PHRASE
from .._syntax.plain import phrase_tokens
from .._text.budget import fitting_text, measure
from .._text.characters import last_character_end
from .._text.display import EDGE
from .cut import NOWHERE, Cut, Piece
from .cutter import Cutter
from .draft import Draft, by_start
from .ending import Ending, budget_ending, find_ending, render
from .options import Options

_MOST_PAST = 64  # Pieces, which then hold more markup than any usual end tags.
_ends_in_tags = re.compile(r"[!-:?-~]((?:</[a-z]+>)+)[\n ]*\Z").search


def _first_true(count: int, guess: int, test: Callable[[int], bool]) -> int:
    """A bisection that starts around a guess, since each test renders the markup."""
    low, high, guess = 0, count, min(guess, count - 1)
    for index in (guess, guess - 1, guess + 1, count - 1):
        if low <= index < high:
            low, high = (low, index) if test(index) else (index + 1, high)
    return bisect_left(range(count), True, low, high, key=test)


def first_over(
    draft: Draft, stop: int, guess: int, room_after: Callable[[Cut], int], unit: str
) -> Piece | None:
    """The piece in or before which the latest cut that fits lies, of those before the index `stop`.

    `room_after` gives what a cut leaves of the size. That shrinks as the cut moves on, except past
    an omitted end tag, which an earlier cut would have to write.
    """
    pieces = draft.pieces[:stop]  # A copy, since the search takes phrases apart.

    def is_over(index: int) -> bool:
        while index >= 0 and draft.is_blank(pieces[index]):
            index -= 1
        if index < 0:
            return False
        piece = pieces[index]
        if piece.kind == PHRASE and (closed := _ends_in_tags(piece.raw, len(piece.raw) - 64)):
            # The same markup as a cut inside them gives, with no need to take the phrase apart.
            return room_after(Cut(piece.start + closed.end(1), piece.parent, piece.floor, 0)) < 0
        return room_after(draft.end_of(piece)) < 0

    index = _first_true(stop, guess, is_over)
    if index < stop and draft.implied_at > pieces[index].start:
        for later, piece in enumerate(pieces[index + 1 : index + _MOST_PAST], index + 1):
            if room_after(unclosed(piece.start)) < 0:
                break
            if not is_over(later):
                index = later + 1
            elif not draft.is_blank(piece):
                fitting = draft.text.read(
                    piece.offset, excess_in(draft, piece, room_after, unit)[1]
                )
                index = later if fitting.strip() else index
    return pieces[index] if index < stop else None


def unclosed(position: int) -> Cut:
    """Its markup is the least that any cut from here on could have."""
    return Cut(position, NOWHERE.node, 0, 0)


def excess_in(
    draft: Draft, piece: Piece, room_after: Callable[[Cut], int], unit: str
) -> tuple[Piece, int]:
    """In such a piece: the text, image or the like that does not fit, and the index from which."""
    document = draft.document
    if piece.kind == PHRASE:
        piece = draft.pieces[draft.index_at(_first_over_in_phrase(draft, piece, room_after, unit))]
    if piece.after:
        return piece, piece.offset
    room = room_after(piece.cut_before())
    count = fitting_text(document.markup(piece.raw), piece.kind, room, unit)
    text = draft.text.read(piece.offset, piece.end).rstrip()
    return piece, piece.offset + len(text) - len(text[max(min(count, len(text) - 1), 0) :].lstrip())


def _first_over_in_phrase(
    draft: Draft, piece: Piece, room_after: Callable[[Cut], int], unit: str
) -> int:
    """A length of text that ends in the first of its texts that does not fit."""
    document, raw = draft.document, piece.raw
    length = len if raw.isascii() else lambda part: measure(document.markup(part), unit)
    room = room_after(Cut(piece.start + len(raw), piece.parent, piece.floor, 0)) + length(raw)
    for token in phrase_tokens(raw):
        text, is_end_tag, name, attributes = token.groups()
        room -= length(text)
        shown = room < 0 and document.text(text, DATA).rstrip()
        if shown and room + length(text[document.raw_length(text, DATA, len(shown)) :]) < 0:
            break
        if name and not is_end_tag:  # A cut in an element pays for both its tags.
            room -= length(f"<{name}{attributes}></{name}>")
    else:  # Only a seal puts it over.
        return piece.offset + len(draft.text.read(piece.offset, piece.end).rstrip())
    return piece.offset + len(document.text(raw[: token.start()], PHRASE)) + 1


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
        while stop and draft.is_blank(pieces[stop - 1]):
            stop -= 1
        if stop:  # It may be only white space, a comment or the like that is too much.
            last = Ending(draft.end_of(pieces[stop - 1]), ending.truncated)
            if room(last) >= 0:
                return last
            stop = bisect_left(pieces, last.cut.position, key=by_start)
    # A sentence may need no ellipsis. If the cut proves to be none, it backs up below.
    ellipsis = "" if options.boundary == "sentence" else options.ellipsis

    def room_after(cut: Cut) -> int:
        return room(Ending(cut, True, ellipsis))

    last_piece = pieces[stop - 1] if stop and excess is None else None
    over = first_over(draft, stop, stop, room_after, options.unit) or last_piece
    found = over and excess_in(draft, over, room_after, options.unit)
    following = ""
    if found and (excess is None or found[1] <= excess):
        piece, excess = found
        index = bisect_left(pieces, piece.start, key=by_start)
        if (image := _image_before(draft, index, excess)) is not None:
            ending = Ending(image, True, options.ellipsis)
            if room(ending) >= 0:
                return ending
        if piece.after:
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
