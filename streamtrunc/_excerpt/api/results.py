"""The results that are more than a string."""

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
    form that was asked for, with any overlap and repeats. `anchor` is the id that brings a reader
    nearest to its start.
    """

    __module__ = PACKAGE

    html: str
    text: str
    start: int
    end: int
    headings: tuple[Heading, ...]
    content: str
    anchor: str

    def __init__(
        self,
        html: str,
        text: str,
        start: int,
        end: int,
        headings: tuple[Heading, ...],
        content: str | None = None,
        anchor: str = "",
    ) -> None:
        content = html if content is None else content
        fields = vars(self)
        fields["html"], fields["text"], fields["start"], fields["end"] = html, text, start, end
        fields["headings"], fields["content"], fields["anchor"] = headings, content, anchor

    def __setstate__(self, state: dict[str, object]) -> None:
        """A pickle from an earlier release has no `anchor`, and perhaps no `content`."""
        vars(self).update(state, content=state.get("content", state["html"]))
        vars(self).setdefault("anchor", "")


class Section(Record):
    """A heading as in `Heading`, and the offsets of the stretch that a link to it leads to."""

    __module__ = PACKAGE

    level: int
    text: str
    id: str
    start: int
    end: int

    def __init__(self, level: int, text: str, id: str, start: int, end: int) -> None:
        vars(self).update(level=level, text=text, id=id, start=start, end=end)


class Conversion(Record):
    """A document's `content` in some form, and the span of the source that it came from.

    `truncated` says whether more of the stretch follows. `metadata` is what the handlers added.
    """

    __module__ = PACKAGE

    content: str
    start: int
    end: int
    truncated: bool
    metadata: dict[str, list[str]]

    def __init__(
        self, content: str, start: int, end: int, truncated: bool, metadata: dict[str, list[str]]
    ) -> None:
        vars(self).update(
            content=content, start=start, end=end, truncated=truncated, metadata=metadata
        )
