"""`Part` and `Heading`, the results of `paginate`."""

from __future__ import annotations

from ..._base.record import PACKAGE, Record


class Heading(Record):
    """A heading's level from 1 to 6, its displayed text, and an id that leads to it."""

    __module__ = PACKAGE

    level: int
    text: str
    id: str

    def __init__(self, level: int, text: str, id: str) -> None:
        vars(self).update(level=level, text=text, id=id)


class Part(Record):
    """A part's markup and displayed text, and the span of the source that it came from.

    `headings` are those in force where it starts, outermost first. `content` is the part in the
    form that was asked for, with any overlap and repeats.
    """

    __module__ = PACKAGE

    html: str
    text: str
    start: int
    end: int
    headings: tuple[Heading, ...]
    content: str

    def __init__(
        self,
        html: str,
        text: str,
        start: int,
        end: int,
        headings: tuple[Heading, ...],
        content: str | None = None,
    ) -> None:
        content = html if content is None else content
        vars(self).update(
            html=html, text=text, start=start, end=end, headings=headings, content=content
        )

    def __setstate__(self, state: dict[str, object]) -> None:
        """A pickle from an earlier release has no `content`."""
        vars(self).update(state, content=state.get("content", state["html"]))
