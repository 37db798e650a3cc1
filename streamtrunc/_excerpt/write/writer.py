"""What every writer has in common."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..draft.draft import Draft
    from ..draft.pieces import Piece
    from ..draft.span import Span
    from ..options import Options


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
    """Writes from the pieces, not from the source, and so can also take them as they come."""

    def write(self, span: Span) -> str:
        self.begin()
        self.add(self.draft.pieces, span.end.position, span.end.length)
        return self.finish(span.ellipsis)

    def begin(self) -> None:
        """Start an empty result."""
        raise NotImplementedError

    def add(self, pieces: list[Piece], position: int, length: int) -> None:
        """Write the next pieces, as far as a position in the source and a length of text."""
        raise NotImplementedError

    def finish(self, ellipsis: str) -> str:
        """Close whatever is open, and return the result."""
        raise NotImplementedError
