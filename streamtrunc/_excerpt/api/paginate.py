"""`paginate` and `messages`, which cut a whole document into parts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from ..._base.limits import DEFAULT_LIMITS, Limits
from ..._syntax.references import escape_text
from ..._text.display import collapse, is_visible
from ..cut.paginator import Paginator
from ..draft.draft import Draft
from ..draft.span import BEGINNING, Repeat, Span
from ..needs import ALL_SETTINGS, Needs
from ..options import ServiceUnit, check_choice
from ..reading import STEP, StepReader, WholeReader
from ..shortcuts.plan import Plan, plan_for
from ..write.formats import FORMATS, SERVICES, Format
from ..write.source import SourceWriter
from .heading_path import HeadingPath
from .parts import Part

if TYPE_CHECKING:
    from ..._input.source import Source

_PARTS = Needs(
    source=True,
    pieces=True,
    settings=ALL_SETTINGS,
    media=True,
    corrections=True,
    past_marker=True,
    in_parts=True,
)


def paginate(
    source: Source,
    *,
    words: int | None = None,
    chars: int | None = None,
    size: int | None = None,
    unit: str | Callable[[str], int] = "utf-8",
    marker: str | None = None,
    before: str | None = None,
    within: str | None = None,
    main_content: bool = False,
    drop: str | None = None,
    base_url: str | None = None,
    format: str = "html",
    links: bool | None = None,
    images: bool | None = None,
    overlap: int = 0,
    repeat_headings: bool = False,
    repeat_table_headers: bool = False,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[Part]:
    """Cut a whole document into parts, each within the budgets and complete by itself.

    The parts come as soon as they are known. The options not listed here are those of `excerpt`.

    Args:
        size: The most that a part's `content` may measure.
        marker: The text of the comments that each start a new part.
        before: A selector for the elements that each start a new part.
        format: The form of `content`: "html", "clean", "markdown" or "text".
        links: Whether to write links. The default is that of the form's own function.
        images: Whether to write images. The default is that of the form's own function.
        overlap: Open a part with up to so much, in `unit`, of the end of the one before.
        repeat_headings: Open a part with the headings that are in force.
        repeat_table_headers: Give a continued table its header rows again.
    """
    check_choice("format", format, FORMATS)
    form = FORMATS[format]
    for name, given, default in (("links", links, form.links), ("images", images, form.images)):
        if given is not None and default is None:
            raise ValueError(f"format={format!r} has no option {name}")
    plan = plan_for(
        _in_parts(form.needs), words=words, chars=chars, size=size, unit=unit, marker=marker,
        before=before, within=within, main_content=main_content, drop=drop, base_url=base_url,
        links=bool(form.links) if links is None else links,
        images=bool(form.images) if images is None else images, overlap=overlap,
        repeat_headings=repeat_headings, repeat_table_headers=repeat_table_headers,
        measures_source=form.needs.source,
    )  # fmt: skip
    if words is chars is size is None and marker is None and not before:
        raise ValueError("paginate needs a budget: give words, chars, size, marker or before")
    return _parts(StepReader(plan, encoding, limits), source, plan, form)


def messages(
    source: Source,
    service: str,
    *,
    size: int | None = None,
    within: str | None = None,
    main_content: bool = False,
    drop: str | None = None,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[str]:
    """Cut a whole document into messages that a chat service takes as they are.

    `service` is "telegram" (in its HTML mode), "discord" or "slack". `size` is counted as the
    service counts, and defaults to its limit. The other options are those of `paginate`.
    """
    from ..write.chat import ChatWriter

    check_choice("service", service, SERVICES)
    form = SERVICES[service]
    writer = form.writer
    assert issubclass(writer, ChatWriter)
    size = writer.service.limit if size is None else size
    plan = plan_for(
        _in_parts(form.needs), size=size, unit=ServiceUnit(writer.service.measure, size),
        links=True, within=within, main_content=main_content, drop=drop, base_url=base_url,
        measures_source=False,
    )  # fmt: skip
    parts = _parts(StepReader(plan, encoding, limits), source, plan, form)
    return (part.content for part in parts if is_visible(part.content))


@cache
def _in_parts(needs: Needs) -> Needs:
    return needs | _PARTS


def _parts(reader: StepReader, source: Source, plan: Plan, form: Format) -> Iterator[Part]:
    options, paginator = plan.options, None
    for recorder, is_last in reader.steps(source):
        draft, document = recorder.draft, recorder.draft.document
        if paginator is None:
            writer, path = form.writer(draft, options), HeadingPath(draft)
            html_writer = SourceWriter(draft, options)
            headline = _headline(draft, form) if options.repeat_headings else None
            paginator = Paginator(draft, options, writer.write, headline)
        for own, whole, is_repeated_next in paginator.ready_parts(is_last):
            start, end = draft.splice.start_after(own.start.cut.position), own.end.position
            headings, html = path.advance(start, end), html_writer.write_result(own)
            document.check_held(start, start + min(len(html), end - start))
            is_just_html = options.measures_source and whole.start is own.start
            content = html if is_just_html else paginator.text_to(own.end)
            # A form may have nothing to write for a part, as plain text has for an image.
            shows_nothing = not (content if whole.start is own.start else writer.write(own))
            if not (is_repeated_next or shows_nothing):
                text = collapse(draft.text.read(own.start.cut.length, own.end.length))
                offsets = document.offset(start), document.offset(end)
                yield Part(html, text, *offsets, headings, content)
        # The last step may have run past the end of the part that is in hand.
        if not is_last and draft.splice.size > document.limits.max_held + 2 * STEP:
            start = draft.splice.start_after(paginator.start.cut.position)
            raise document.exceeded("max_held", start + document.limits.max_held)


def _headline(draft: Draft, form: Format) -> Repeat | None:
    """The page's headline may lie outside its main content, so it gets a draft of its own."""
    if draft.headline is None:
        return None
    node, text = draft.headline
    markup = f"<{node.name}>{escape_text(text)}</{node.name}>"
    own = WholeReader(plan_for(_in_parts(form.needs)), None, DEFAULT_LIMITS).read(markup).draft
    return Repeat(own, Span(BEGINNING, own.latest()))
