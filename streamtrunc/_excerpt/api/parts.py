"""Makes `Part` results of a draft's spans."""

from __future__ import annotations

from collections.abc import Iterator

from ..._base.limits import DEFAULT_LIMITS
from ..._cues.sections import LONGEST_HEADING
from ..._syntax.references import escape_text
from ..._text.display import collapse, is_visible
from ..cut.paginator import Paginator
from ..cut.seam import first_content
from ..draft.draft import Draft
from ..draft.landmarks import Landmark
from ..draft.span import BEGINNING, Repeat, Span
from ..options import Options
from ..plan import plan_for
from ..reading import STEP, WholeReader
from ..write.formats import Format
from ..write.source import SourceWriter
from .results import Heading, Part


def part_of(span: Span, content: str, is_html: bool, html_writer: SourceWriter) -> Part:
    """`is_html` says that the content is just the span's source markup."""
    draft, document = html_writer.draft, html_writer.draft.document
    start, end = draft.splice.start_after(span.start.cut.position), span.end.position
    # Only the strict way of writing raises for bad bytes.
    html = content if is_html and "\ufffd" not in content else html_writer.write_result(span)
    document.check_held(start, start + min(len(html), end - start))
    text = collapse(draft.text.read(span.start.cut.length, span.end.length))
    headings, anchor = _place_of(draft, span.start.cut.position)
    return Part(html, text, document.offset(start), document.offset(end), headings, content, anchor)


def _place_of(draft: Draft, position: int) -> tuple[tuple[Heading, ...], str]:
    """Return the headings that are in force at the first content from here on, and its anchor."""
    first = first_content(draft, draft.index_from(position))
    assert first is not None
    heading, term = draft.headings.in_force(first.start), first.setting.term
    path = heading.path() if heading else []
    if draft.headline:  # The page's headline starts every path.
        node, text = draft.headline
        headline = draft.own_headline if node.start <= first.start else None
        if headline is None:
            headline = Landmark(node, draft.headline_id, None)
            headline.text = text[:LONGEST_HEADING]
        path = [headline, *(each for each in path if each is not headline)]
    anchor = ""
    for landmark in path + term.path() if term else path:
        anchor = landmark.id or anchor
    return tuple([Heading(int(each.node.name[1]), each.text, each.id) for each in path]), anchor


class Parts:
    """Takes the parts from a draft as they become ready."""

    def __init__(self, draft: Draft, options: Options, form: Format) -> None:
        self._draft = draft
        self._options = options
        self._writer = writer = form.writer(draft, options)
        self._html_writer = SourceWriter(draft, options)
        headline = _headline(draft, options) if options.repeat_headings else None
        self._paginator = Paginator(draft, options, writer.write, writer.from_start, headline)
        # Parts of nothing but headings, and those headings. They go if the next repeats them all.
        self._held: list[Part] = []
        self._held_headings: set[int] = set()

    def ready(self, is_last: bool) -> Iterator[Part]:
        paginator = self._paginator
        for span, has_lead, headings_alone in paginator.ready_parts(is_last):
            content = paginator.text_to(span.end)
            is_html = self._options.measures_source and not has_lead
            part = part_of(span, content, is_html, self._html_writer)
            # A form may have nothing to write for a part, as plain text has for an image.
            if not (self._shows_something(span) if has_lead else content):
                continue
            if self._held and not self._held_headings <= paginator.repeated_headings():
                yield from self._take_held()
            if headings_alone:
                self._held.append(part)
                self._held_headings |= headings_alone
            else:
                self._held, self._held_headings = [], set()
                yield part
        if is_last:
            yield from self._take_held()
        else:
            self._check_held()

    def ready_messages(self, is_last: bool) -> Iterator[str]:
        """Yield only the content of each part, where it shows something."""
        for span, _, _ in self._paginator.ready_parts(is_last):
            self._draft.refuse_bad_bytes(content := self._paginator.text_to(span.end))
            if is_visible(content):
                yield content
        if not is_last:
            self._check_held()

    def _check_held(self) -> None:
        splice, document = self._draft.splice, self._draft.document
        # The last step may have run past the end of the part that is in hand.
        if splice.size > document.limits.max_held + 2 * STEP:
            start = splice.start_after(self._paginator.start.cut.position)
            raise document.exceeded("max_held", start + document.limits.max_held)

    def _shows_something(self, span: Span) -> bool:
        """Every form writes a letter that no idiom has claimed, so most parts need no trial."""
        draft = self._draft
        first = first_content(draft, draft.index_from(span.start.cut.position))
        if first and first.edit is None:
            text = draft.text.read(first.offset, min(first.end, span.end.length))
            if any(each.isalnum() and each < "\u115f" for each in text):
                return True
        return bool(self._writer.write(span))

    def _take_held(self) -> list[Part]:
        held, self._held, self._held_headings = self._held, [], set()
        return held


def _headline(draft: Draft, options: Options) -> Repeat | None:
    """The page's headline may lie outside its main content, so it gets a draft of its own."""
    if draft.headline is None:
        return None
    node, text = draft.headline
    markup = f"<{node.name}>{escape_text(text)}</{node.name}>"
    own = WholeReader(plan_for(options.needs), None, DEFAULT_LIMITS).read(markup).draft
    return Repeat(own, Span(BEGINNING, own.latest()), node)
