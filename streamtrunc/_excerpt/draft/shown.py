"""The text that some pieces show, with no markup. Blurbs, snippets and headings all read this."""

from __future__ import annotations

from ..._text.words import would_join_numbers
from .edits import DECORATION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._engine.events import Node
    from .draft import Draft
    from .edits import StandIn
    from .pieces import Piece


def shown_since(draft: Draft, position: int, offset: int, struck: str = "~~") -> str:
    """Return all that is shown from a place on, given its position and its offset."""
    pieces = draft.pieces[draft.index_from(position) :]
    for piece in pieces:
        if piece.edit or piece.setting.struck or piece.setting.script:
            text = ShownText(draft, offset, struck)
            return text.of(pieces) + text.rest()
    return draft.text.read(offset, draft.text.end)


class ShownText:
    """Reads the draft's text from an offset on, with the edits of its pieces, and `EDGE` at gaps.

    Struck text stands between two of `struck`. If that is "", it is left out.
    """

    def __init__(self, draft: Draft, offset: int, struck: str = "~~") -> None:
        self._draft, self._sign = draft, struck
        self.offset = offset  # All before it has been read.
        self._pending = ""  # What was read last. A sign that closes struck text goes before it.
        self._struck: Node | None = None  # The element whose opening sign has been written.
        self._stand_in: StandIn | None = None  # The last that was shown.
        self._script: Node | None = None  # The last `sup` or `sub` that had text.

    def of(self, pieces: list[Piece]) -> str:
        """Return the text as far as the end of the next pieces."""
        texts = [
            self._through(piece)
            for piece in pieces
            if piece.edit or self._struck or piece.setting.struck or piece.setting.script
        ]
        if pieces and not self._struck:
            texts.append(self._pass(pieces[-1].end, pieces[-1].end))
        return "".join(texts)

    def close(self) -> str:
        """Return the sign that ends any struck text."""
        sign, self._struck = self._sign if self._struck else "", None
        return sign

    def rest(self) -> str:
        return self.close() + self._pass(self._draft.text.end, 0)

    def _pass(self, start: int, end: int) -> str:
        """Return what is unread before the offset `start`, and go on from there or from `end`."""
        text, self._pending = self._pending + self._draft.text.read(self.offset, start), ""
        self.offset = max(self.offset, start, end)
        return text

    def _through(self, piece: Piece) -> str:
        text, start, end = self._edited(piece)
        setting, before = piece.setting, self._pass(start, end)
        if not text:
            self._pending = before
            return ""
        if setting.script and setting.script is not self._script:
            self._script = setting.script
            if would_join_numbers(self._draft.text.read(max(start - 2, 0), start), text):
                before += "^" if setting.script.name == "sup" else "_"
        if setting.struck is not self._struck:
            before = self.close() + before + (self._sign if setting.struck else "")
            self._struck = setting.struck
        elif setting.struck and not self._sign:
            return ""
        return before if setting.struck and not self._sign else before + text

    def _edited(self, piece: Piece) -> tuple[str, int, int]:
        """Return what a piece shows, and the offsets of the text that this takes the place of."""
        edit, start, end = piece.edit, piece.offset, piece.end
        stand_in = edit.stand_in if edit else None
        if stand_in is DECORATION or (edit and edit.is_note):
            return "", start, end
        if stand_in:
            text, self._stand_in = "" if stand_in is self._stand_in else stand_in.text, stand_in
            start, end = offsets = stand_in.offsets
        else:
            own, offsets = self._draft.text.read(start, end), (start, end)
            text, start = own.strip(), end - len(own.lstrip())
            end = start + len(text)
        opening, closing = edit.signs_around(*offsets) if edit and text else ("", "")
        return opening + text + closing, start, end
