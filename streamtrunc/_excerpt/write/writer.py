"""What every writer has in common."""

from __future__ import annotations

from ..._engine.events import OPEN
from ..draft.span import BEGINNING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..draft.draft import Draft
    from ..draft.pieces import Piece
    from ..draft.span import Span, Start
    from ..options import Options

_MOST_REMEMBERED = 256


class Writer:
    """Writes any span of one draft, as often as a search for what fits asks."""

    def __init__(self, draft: Draft, options: Options) -> None:
        self.draft = draft
        self.options = options

    def write(self, span: Span) -> str:
        """Return the span in this form. Bytes that could not be decoded become U+FFFD."""
        raise NotImplementedError

    def write_result(self, span: Span) -> str:
        """Return the span for a caller, who gets an error for bytes that could not be decoded."""
        result = self.write(span)
        self.draft.refuse_bad_bytes(result)
        return result


class PieceWriter(Writer):
    """Writes from the pieces, not from the source, and so can also take them as they come.

    To stream, call `begin`, then `add` and `take` any number of times, and then `finish`.
    """

    start = BEGINNING

    def __init__(self, draft: Draft, options: Options) -> None:
        super().__init__(draft, options)
        self._fitting: dict[str, bool] = {}

    def write(self, span: Span) -> str:
        start, end = span.start, span.end
        self.begin(start)
        for repeat in start.repeats:
            self.add(repeat.draft, repeat.draft.pieces)
            self.end_block()
        draft = self.draft
        pieces = (
            start.overlap
            + draft.pieces[draft.index_from(start.own_position) : draft.index_from(end.position)]
        )
        self.add(draft, pieces, end.position, end.length)
        return self.finish(span)

    def begin(self, start: Start = BEGINNING) -> None:
        """Start an empty result."""
        self.start = start
        self.output: list[str] = []
        self._joined: list[str] = []  # Earlier output, as one string for each call of `add`.
        self._joined_length = 0

    def add(
        self, draft: Draft, pieces: list[Piece], position: int = OPEN, length: int = OPEN
    ) -> None:
        """Write the next pieces, as far as a position in the source and a length of text."""
        raise NotImplementedError

    def end_block(self) -> None:
        """Make whatever is added next start a new block."""
        raise NotImplementedError

    def join_output(self, position: int) -> None:
        """Call this at the end of `add`, since many short strings take far more memory than one."""
        self._joined.append(text := self.final_text("".join(self.output)))
        self.output.clear()
        self._joined_length += len(text)
        self.check_held(0, position)

    def final_text(self, text: str) -> str:
        """A form may leave some replacements for here, where many blocks are done at once."""
        return text

    def check_held(self, more: int, position: int) -> None:
        """Raise if the output that has not been taken, with so much more, is over `max_held`."""
        if self._joined_length + more > self.draft.document.limits.max_held:
            raise self.draft.document.exceeded("max_held", position)

    def take(self) -> str:
        """Return the output that is final, and forget it."""
        text = "".join([*self._joined, self.final_text("".join(self.output))])
        self.output.clear()
        self._joined, self._joined_length = [], 0
        return text

    def finish(self, span: Span) -> str:
        """Add the span's ellipsis, close whatever is open, and return what has not been taken."""
        raise NotImplementedError

    def leaves_room(self, markup: str) -> bool:
        """Return whether a link's or an image's markup leaves some of `size` for text."""
        size = self.options.size
        if size is None:
            return True
        room = size - min(size // 8, 8)
        # A caller's unit is slow to ask, and is seldom smaller than a character.
        if len(markup) <= room and (markup.isascii() or not self.options.is_unit_built_in):
            return True
        if (fits := self._fitting.get(markup)) is None:
            if len(self._fitting) > _MOST_REMEMBERED:
                self._fitting.clear()
            fits = self._fitting[markup] = self.options.measure(markup) <= room
        return fits

    def cuts_address_short(self, span: Span, text: str, url: str) -> bool:
        """Return whether the span ends halfway through a link's text, which spells its URL.

        Such a link is left as text. Otherwise a part of it would be longer than the whole.
        """
        following = self.draft.text.read(span.end.length, span.end.length + 1)
        goes_on = not following.isspace() if following else self.draft.setting.link is not None
        return goes_on and url.startswith(text) and url != text
