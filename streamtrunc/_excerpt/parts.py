"""`paginate`, and the parts that it gives."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._base.limits import DEFAULT_LIMITS, Limits
from .._base.record import Record
from .._engine.events import Node
from .._text.display import collapse
from .._text.headings import enclosing_section, is_permalink
from .draft import Draft
from .options import PARTS, Options, checked_options
from .paginator import LONGEST_HEADING, Paginator
from .passes import FunctionReader

if TYPE_CHECKING:
    from .._input.source import Source


class Heading(Record):
    """A heading's level from 1 to 6, its displayed text, and its id or that of its section."""

    __module__ = "streamtrunc"

    level: int
    text: str
    id: str

    def __init__(self, level: int, text: str, id: str) -> None:
        vars(self).update(level=level, text=text, id=id)


class Part(Record):
    """A part's markup and displayed text, and the span of the source that it came from.

    `headings` are those in force where it starts, outermost first.
    """

    __module__ = "streamtrunc"

    html: str
    text: str
    start: int
    end: int
    headings: tuple[Heading, ...]

    def __init__(
        self, html: str, text: str, start: int, end: int, headings: tuple[Heading, ...]
    ) -> None:
        vars(self).update(html=html, text=text, start=start, end=end, headings=headings)


def paginate(
    source: Source,
    *,
    words: int | None = None,
    chars: int | None = None,
    size: int | None = None,
    unit: str = "utf-8",
    marker: str | None = None,
    before: str | None = None,
    within: str | None = None,
    main_content: bool = False,
    drop: str | None = None,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[Part]:
    """Cut a whole document into parts that are each within the budgets and safe to embed.

    Each `marker` comment, and each match of the selector `before`, starts a new part. The other
    options are those of `excerpt`. The parts come as soon as they are known.
    """
    options = checked_options(
        PARTS, None, None, within, False, words, chars, None, marker, "", drop, False, base_url,
        None, None, size, unit, main_content, before,
    )  # fmt: skip
    if words is chars is size is None and marker is None and not before:
        raise ValueError("paginate needs a budget: give words, chars, size, marker or before")
    return _parts(FunctionReader(options, encoding, limits), source, options)


def _parts(reader: FunctionReader, source: Source, options: Options) -> Iterator[Part]:
    paginator, path = None, _HeadingPath()
    for cutter, is_last in reader.read_in_steps(source):
        paginator = paginator or Paginator(cutter, options)
        draft = cutter.draft
        for html, start, offset, cut in paginator.ready(is_last):
            text = collapse(draft.text.read(offset, cut.length))
            span = draft.document.offset(start), draft.document.offset(cut.position)
            yield Part(html, text, *span, path.advance(draft, cut.position))


class _HeadingPath:
    def __init__(self) -> None:
        self._path: tuple[Heading, ...] = ()
        self._heading: Node | None = None
        self._content_start = -1

    def advance(self, draft: Draft, end: int) -> tuple[Heading, ...]:
        """Pass the draft's pieces as far as `end`. Returns the path at the first."""
        first = None
        for index, piece in enumerate(draft.pieces):
            if piece.start >= end:
                break
            node = piece.setting.heading if piece.setting else None
            if (first is None or node is not self._heading) and draft.is_blank(piece):
                continue
            if node is not self._heading and (heading := node and self._read(draft, node, index)):
                self._path = (*(each for each in self._path if each.level < heading.level), heading)
            self._heading = node
            first = self._path if first is None else first
            self._content_start = piece.start
        return first or ()

    def _read(self, draft: Draft, node: Node, index: int) -> Heading:
        pieces, document = draft.pieces, draft.document
        links: dict[Node, list[int]] = {}
        start = end = pieces[index].offset
        text = draft.text.read(start, pieces[index].end)
        last = pieces[index].end - len(text.lstrip()) + LONGEST_HEADING
        while index < len(pieces) and (setting := pieces[index].setting) and end < last:
            if setting.heading is not node:
                break
            end = min(pieces[index].end, last)
            if setting.link and setting.link.level > node.level:
                links.setdefault(setting.link, [pieces[index].offset, end])[1] = end
            index += 1
        whole, texts = draft.text.read(start, end), []
        for link, (link_start, link_end) in links.items():
            if is_permalink(link, draft.text.read(link_start, link_end), document):
                texts.append(draft.text.read(start, link_start))
                start = link_end
        text = collapse("".join(texts) + draft.text.read(start, end)).strip() or collapse(whole)
        identifier = document.attribute(node.attributes, "id")
        section = None if identifier else enclosing_section(node, document)
        if section is not None and self._content_start < section.start:
            identifier = document.attribute(section.attributes, "id")
        return Heading(int(node.name[1]), text.strip(), identifier or "")
