"""The result of an `ExcerptParser`."""

from __future__ import annotations

from .._base.record import Record


class Excerpt(Record):
    """An excerpt's markup and displayed text, and the span of the source that it came from.

    `truncated` says whether displayed text or media follows the cut. `metadata` is what the
    handlers added.
    """

    __module__ = "streamtrunc"

    html: str
    text: str
    start: int
    end: int
    truncated: bool
    metadata: dict[str, list[str]]

    def __init__(
        self,
        html: str,
        text: str,
        start: int,
        end: int,
        truncated: bool,
        metadata: dict[str, list[str]],
    ) -> None:
        vars(self).update(
            html=html, text=text, start=start, end=end, truncated=truncated, metadata=metadata
        )
