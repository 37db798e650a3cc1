"""The splice: output made of kept source and insertions, whose seams never make new markup."""

from __future__ import annotations

import re
from bisect import bisect_left

from .._input.buffer import Buffer
from .._syntax.grammar import NAME_END, RAWTEXT, TEXT_KINDS
from .._syntax.references import partial_reference_start, references

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Final, TypeAlias

    Piece: TypeAlias = tuple[int, str, int]  # Its position in the source, its text and its origin.
    Checkpoint: TypeAlias = tuple[int, list[Piece], int, list[str]]

_KEPT: Final = 0
_INSERTED: Final = 1
_INSERTED_RAW: Final = 2
_TAG: Final = 3
_SMALL: Final = 4096
_RAW_NAMES: Final = "|".join(name for name, kind in TEXT_KINDS.items() if kind == RAWTEXT)
_RAW_TEXT_SIGN: Final = rf"(?ia)<(?:!--|(?:script|/(?:{_RAW_NAMES})){NAME_END})"
_LONGEST_SIGN: Final = len("</plaintext>")


class Splice:
    """Moves through the source once. Each stretch is either kept or dropped.

    Streaming callers drain the output with `take`. Others ask `render` for a range of it.
    """

    __slots__ = ("_deferred", "_deferred_at", "_pieces", "_seams", "buffer", "cursor", "size")

    def __init__(self) -> None:
        self.buffer = Buffer()
        self.cursor = 0
        self.size = 0  # Of the source that has been kept.
        self._pieces: list[Piece] = []
        self._deferred: list[str] = []
        self._deferred_at = -1
        self._seams: Seams | None = None

    def keep(self, end: int) -> None:
        start = self.cursor
        if end <= start:
            return
        text = self.buffer.read(start, end)
        self.cursor = end
        self.size += end - start
        if self._pieces:
            last_start, last, origin = self._pieces[-1]
            if origin == _KEPT and len(last) < _SMALL and last_start + len(last) == start:
                self._pieces[-1] = (last_start, last + text, _KEPT)
                return
        self._pieces.append((start, text, _KEPT))

    def drop(self, end: int) -> None:
        if end > self.cursor:
            if self._deferred_at == self.cursor:
                self.flush()
            self.cursor = end

    def insert(self, markup: str, in_raw_text: bool = False) -> None:
        self.flush()
        if markup:
            self._pieces.append((self.cursor, markup, _INSERTED_RAW if in_raw_text else _INSERTED))

    def substitute(self, end: int, tag: str) -> None:
        """Replace a tag or a character. First `flush`, unless both imply the same end tags."""
        self._pieces.append((self.cursor, tag, _TAG))
        self.cursor = end

    def defer(self, position: int, closer: str) -> None:
        """Remember an end tag that the source omits. It is written if something is edited there."""
        if position != self._deferred_at:
            self._deferred = []
            self._deferred_at = position
        self._deferred.append(closer)

    def flush(self) -> None:
        if self._deferred_at == self.cursor:
            self._deferred_at = -1
            self.insert("".join(self._deferred))

    def checkpoint(self) -> Checkpoint:
        deferred = self._deferred if self._deferred_at == self.cursor else []
        return len(self._pieces), self._pieces[-1:], self.size, list(deferred)

    def retract(self, checkpoint: Checkpoint) -> None:
        """Make it as if everything since the checkpoint had been dropped."""
        count, last, self.size, deferred = checkpoint
        self._pieces[count - len(last) :] = last
        self._deferred_at = -1
        self.insert("".join(deferred))

    def add_slot(self) -> int:
        """Mark this place, so that `render` can insert there."""
        self.flush()
        self._pieces.append((self.cursor, "", _INSERTED))
        return len(self._pieces) - 1

    def remove(self, start: int, end: int, instead: str = "") -> None:
        """Take back a stretch of what was kept."""
        first = self._index(start)
        before, after = self._between(0, start, None, first), self._between(end, self.cursor)
        self._pieces[first:] = [
            *before,
            *([(start, instead, _INSERTED)] if instead else []),
            *after,
        ]

    def forget(self, position: int) -> None:
        """Nothing before `position` will be rendered again."""
        pieces, count = self._pieces, self._index(position)
        if count:
            self.size -= sum(len(text) for _, text, origin in pieces[:count] if origin == _KEPT)
            del pieces[:count]

    def copy(self, start: int, end: int) -> Splice:
        """Return a splice from which the output between two positions can be rendered."""
        copy = Splice()
        copy._pieces = self._between(start, end)
        return copy

    def start_after(
        self, position: int, passed: re.Pattern[str] | None = None, end: int = 0
    ) -> int:
        """The position of the first source that is kept from here on, or else the cursor.

        What `passed` matches is passed over, as far as `end`.
        """
        for index in range(self._index(position), len(self._pieces)):
            start, text, origin = self._pieces[index]
            if origin == _TAG and start >= position:
                return start
            if origin != _KEPT or start + len(text) <= position:
                continue
            position = max(position, start)
            if passed and (match := passed.match(text, position - start, max(end - start, 0))):
                position = max(position, start + match.end())
            if position < start + len(text):
                return position
        return self.cursor

    def render(
        self,
        start: int,
        end: int,
        opening: str,
        closing: str,
        decode: Callable[[str, int], str],
        slot: tuple[int, str] | None = None,
        omitted: tuple[int, int] | None = None,
    ) -> str:
        """Return the output between two positions, so that it forms no tag with what follows it.

        `slot` is a number from `add_slot` and the markup to put there. `omitted` is a stretch of
        the source to leave out.
        """
        if slot is None and omitted is None and (index := bisect_left(self._pieces, (start + 1,))):
            position, text, origin = self._pieces[index - 1]
            if origin == _KEPT and start < end <= position + len(text):
                text = decode(text[start - position : end - position], start)
                return opening + sealed(text, closing)
        if omitted is None or end <= omitted[0]:
            pieces = self._between(start, end, slot)
        else:
            pieces = self._between(start, omitted[0], slot) + self._between(omitted[1], end, slot)
        if len(pieces) > 1:
            pieces = _rejoined(pieces)
        if len(pieces) == 1 and pieces[0][2] == _KEPT:
            return opening + sealed(decode(pieces[0][1], pieces[0][0]), closing)
        seams = Seams()
        text = seams.join([*pieces, (end, closing, _INSERTED)], decode)
        return opening + text + _seal(seams.tail, "")

    def take(self) -> str:
        """The output so far, less a tail that a seam could still change."""
        self._seams = self._seams or Seams()
        pieces, self._pieces = self._pieces, []
        return self._seams.join(pieces)

    def take_all(self) -> str:
        text, seams = self.take(), self._seams
        self._seams = None
        return text + (seams.tail if seams else "")

    def _index(self, position: int) -> int:
        """Return the index of the last piece that starts before `position`, or else 0."""
        return max(bisect_left(self._pieces, (position,)) - 1, 0)

    def _between(
        self, start: int, end: int, slot: tuple[int, str] | None = None, first: int | None = None
    ) -> list[Piece]:
        """Return the pieces between two positions, without what was inserted exactly at either."""
        found = []
        pieces = self._pieces
        for index in range(self._index(start) if first is None else first, len(pieces)):
            position, text, origin = piece = pieces[index]
            if position >= end:
                break
            if origin == _KEPT:
                if text := text[max(start - position, 0) : end - position]:
                    found.append((max(start, position), text, _KEPT))
            elif position > start or (position == start and origin == _TAG):
                found.append((position, slot[1], origin) if slot and slot[0] == index else piece)
        return found


class Seams:
    """Joins pieces so that no join forms markup. `tail` holds back a partial tag or reference."""

    def __init__(self) -> None:
        self.tail = ""
        self._tail_end = -1
        self._tail_origin = _KEPT

    def join(self, pieces: list[Piece], decode: Callable[[str, int], str] | None = None) -> str:
        output = []
        last, last_end, last_origin = self.tail, self._tail_end, self._tail_origin
        for start, text, origin in pieces:
            if not text:
                continue
            end = start + len(text) if origin == _KEPT else -1
            if decode and origin == _KEPT:
                text = decode(text, start)
            if origin == _TAG or last_origin == _TAG:  # Nothing runs into a whole tag, or out.
                output.append(last)
            else:
                safe = _tail_start(last)
                output.append(last[:safe])
                tail = last[safe:]
                if tail and (origin != _KEPT or start != last_end):
                    in_raw_text = _INSERTED_RAW in (origin, last_origin)
                    tail = (_seal_raw if in_raw_text else _seal)(tail, text)
                text = tail + text
            last, last_end, last_origin = text, end, origin
        safe = _tail_start(last)
        output.append(last[:safe])
        self.tail, self._tail_end, self._tail_origin = last[safe:], last_end, last_origin
        return "".join(output)


def sealed(kept: str, inserted: str) -> str:
    if kept[-1:] == ">" or ("<" not in (word := kept[kept.rfind(" ") + 1 :]) and "&" not in word):
        return kept + inserted
    safe = _tail_start(kept)
    return (
        kept + inserted
        if safe == len(kept)
        else kept[:safe] + _seal(kept[safe:], inserted) + inserted
    )


def _rejoined(pieces: list[Piece]) -> list[Piece]:
    """Each unbroken stretch of source as one piece, since a chunk may end inside a character."""
    runs: list[tuple[int, list[str], int]] = []
    kept_to = -1
    for start, text, origin in pieces:
        if origin == _KEPT and start == kept_to:
            runs[-1][1].append(text)
        else:
            runs.append((start, [text], origin))
        kept_to = start + len(text) if origin == _KEPT else -1
    return [(start, "".join(texts), origin) for start, texts, origin in runs]


def _tail_start(text: str) -> int:
    if text[-1:] in ">\n ":
        return len(text)
    opener = text.rfind("<", -_LONGEST_SIGN)
    if opener >= 0 and re.fullmatch("[!/]?[-a-zA-Z]*", text[opener + 1 :]):
        return opener
    return partial_reference_start(text, 0, len(text))


def _seal(tail: str, following: str) -> str:
    # In a title, `</ti` is text until `tle>` follows.
    if tail in ("<", "</") or (tail.startswith("</") and following[:1] not in "<"):
        return "&lt;" + tail[1:]
    if tail.startswith("&") and re.match("[a-zA-Z0-9#;]", following):
        end = next((end for _, end, _ in references(tail)), 1)
        return tail[:end] + ("amp;" if end == 1 else ";") + tail[end:]
    return tail


def _seal_raw(tail: str, following: str) -> str:
    # Raw text has no references, but both JavaScript and CSS have the backslash.
    sign = re.match(_RAW_TEXT_SIGN, tail + following[:_LONGEST_SIGN])
    return "<\\" + tail[1:] if sign and sign.end() > len(tail) else tail
