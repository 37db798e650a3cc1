"""The splice: output made of kept source and insertions, whose seams never make new markup."""

from __future__ import annotations

import re

from .._input.buffer import Buffer
from .._syntax.grammar import NAME_END, RAWTEXT, TEXT_KINDS
from .._syntax.references import partial_reference_start, references

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeAlias

    Piece: TypeAlias = tuple[int, str, int]  # Its position in the source, its text and its origin.
    Checkpoint: TypeAlias = tuple[int, list[Piece], int, list[str]]

_KEPT, _INSERTED, _INSERTED_RAW, _TAG = range(4)
_SMALL = 1024
_RAW_NAMES = "|".join(name for name, kind in TEXT_KINDS.items() if kind == RAWTEXT)
_RAW_TEXT_SIGN = rf"(?ia)<(?:!--|(?:script|/(?:{_RAW_NAMES})){NAME_END})"
_LONGEST_SIGN = len("</plaintext>")


class Splice:
    """Moves through the source once. Each stretch is either kept or dropped."""

    def __init__(self) -> None:
        self.buffer = Buffer()
        self.cursor = 0
        self.size = 0  # Of the source that has been kept.
        self._pieces: list[Piece] = []
        self._deferred: list[str] = []
        self._deferred_at = -1
        # The end of what has been taken, as far as the next seam could change it.
        self._tail = ""
        self._tail_end = -1
        self._tail_origin = _KEPT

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
            self.flush()
            self.cursor = end

    def insert(self, markup: str, in_raw_text: bool = False) -> None:
        self.flush()
        if markup:
            self._pieces.append((self.cursor, markup, _INSERTED_RAW if in_raw_text else _INSERTED))

    def substitute(self, end: int, tag: str) -> None:
        """Put a tag in place of another. Flush first, unless the two imply the same."""
        self._pieces.append((self.cursor, tag, _TAG))
        self.cursor = end

    def defer(self, position: int, closer: str) -> None:
        """The source leaves `closer` to be implied by what follows. An edit there writes it out."""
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

    def cut(self, position: int) -> int:
        """Forget the output from this source position on. Returns where the output starts."""
        pieces = self._pieces
        while pieces and pieces[-1][0] >= position:
            pieces.pop()
        if pieces and pieces[-1][2] == _KEPT:
            start, text, _ = pieces[-1]
            pieces[-1] = (start, text[: position - start], _KEPT)
        self.cursor = position
        self._deferred_at = -1
        return pieces[0][0] if pieces else position

    def take(self, decode: Callable[[str, int], str] | None = None) -> str:
        """The output so far, less a tail that a seam could still change."""
        output = []
        last, last_end, last_origin = self._tail, self._tail_end, self._tail_origin
        for start, text, origin in _rejoined(self._pieces) if decode else self._pieces:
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
        self._pieces = []
        safe = _tail_start(last)
        output.append(last[:safe])
        self._tail, self._tail_end, self._tail_origin = last[safe:], last_end, last_origin
        return "".join(output)

    def take_tail(self, sealed: bool) -> str:
        """The last of the output. Seal it if the host of the output may put more after it."""
        tail, self._tail = self._tail, ""
        return _seal(tail, "") if sealed else tail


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
