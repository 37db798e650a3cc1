"""`paginate` and `messages`, which cut a whole document into parts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from ..._base.limits import DEFAULT_LIMITS, Limits
from ..._syntax.references import escape_text
from ..._text.display import collapse, is_visible
from ..._text.units import ServiceUnit
from ..cut.paginator import Paginator
from ..draft.draft import Draft
from ..draft.span import BEGINNING, Repeat, Span
from ..needs import ALL_SETTINGS, Needs
from ..options import check_choice
from ..reading import STEP, StepReader, WholeReader
from ..shortcuts.plan import Plan, known_plan, new_plan, plan_for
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
    key = (
        format, words, chars, size, unit, marker, before, within, main_content, drop, base_url,
        links, images, overlap, repeat_headings, repeat_table_headers,
    )  # fmt: skip
    plan = known_plan(key) or _plan_for_parts(key, dict(locals()))
    return _parts(StepReader(plan, encoding, limits), source, plan, FORMATS[format])


def _plan_for_parts(key: tuple[object, ...], arguments: dict[str, Any]) -> Plan:
    check_choice("format", arguments["format"], FORMATS)
    form = FORMATS[arguments["format"]]
    for name, default in (("links", form.links), ("images", form.images)):
        if arguments[name] is None:
            arguments[name] = bool(default)
        elif default is None:
            raise ValueError(f"format={arguments['format']!r} has no option {name}")
    budgets = (arguments[name] for name in ("words", "chars", "size", "marker"))
    if all(budget is None for budget in budgets) and not arguments["before"]:
        raise ValueError("paginate needs a budget: give words, chars, size, marker or before")
    return new_plan(key, _in_parts(form.needs), arguments | {"measures_source": form.needs.source})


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
    from ..write.chat.writer import ChatWriter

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
    # Parts of nothing but headings, with those headings. They are needless if the next repeats all.
    held: list[Part] = []
    held_headings: set[int] = set()
    for recorder, is_last in reader.steps(source):
        draft, document = recorder.draft, recorder.draft.document
        if paginator is None:
            writer, path = form.writer(draft, options), HeadingPath(draft)
            html_writer = SourceWriter(draft, options)
            headline = _headline(draft, form) if options.repeat_headings else None
            paginator = Paginator(draft, options, writer.write, headline)
        for own, has_lead, headings_alone in paginator.ready_parts(is_last):
            start, end = draft.splice.start_after(own.start.cut.position), own.end.position
            headings, content = path.advance(start, end), paginator.text_to(own.end)
            is_html = options.measures_source and not has_lead
            # Only the strict way of writing raises for bad bytes.
            html = content if is_html and "\ufffd" not in content else html_writer.write_result(own)
            document.check_held(start, start + min(len(html), end - start))
            # A form may have nothing to write for a part, as plain text has for an image.
            shows_nothing = not (writer.write(own) if has_lead else content)
            if shows_nothing:
                continue
            if not held_headings <= paginator.repeated_headings():
                yield from held
                held, held_headings = [], set()
            text = collapse(draft.text.read(own.start.cut.length, own.end.length))
            part = Part(html, text, document.offset(start), document.offset(end), headings, content)
            if headings_alone:
                held.append(part)
                held_headings |= headings_alone
            else:
                held, held_headings = [], set()
                yield part
        # The last step may have run past the end of the part that is in hand.
        if not is_last and draft.splice.size > document.limits.max_held + 2 * STEP:
            start = draft.splice.start_after(paginator.start.cut.position)
            raise document.exceeded("max_held", start + document.limits.max_held)
    yield from held


def _headline(draft: Draft, form: Format) -> Repeat | None:
    """The page's headline may lie outside its main content, so it gets a draft of its own."""
    if draft.headline is None:
        return None
    node, text = draft.headline
    markup = f"<{node.name}>{escape_text(text)}</{node.name}>"
    own = WholeReader(plan_for(_in_parts(form.needs)), None, DEFAULT_LIMITS).read(markup).draft
    return Repeat(own, Span(BEGINNING, own.latest()), node.start)
