"""`plain_text`, `to_markdown` and `clean_html`, which write the selected content afresh."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ..._base.limits import DEFAULT_LIMITS, Limits
from ..._text.budget import REACH
from ..cut.ending import opening_span
from ..draft.draft import Draft
from ..reading import StepReader
from ..shortcuts.plan import known_plan, new_plan
from ..write.formats import FORMATS
from ..write.writer import PieceWriter
from .opening import write_opening

if TYPE_CHECKING:
    from ..._input.source import Source


def plain_text(
    source: Source,
    *,
    links: bool = False,
    words: int | None = None,
    chars: int | None = None,
    blocks: int | None = None,
    skip: str | None = None,
    within: str | None = None,
    prose: bool = False,
    boundary: str | None = None,
    marker: str | None = None,
    ellipsis: str = "…",
    drop: str | None = None,
    base_url: str | None = None,
    min_words: int | None = None,
    size: int | None = None,
    unit: str | Callable[[str], int] = "utf-8",
    main_content: bool = False,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> str:
    """Return the displayed text, with its paragraphs, lines, lists, tables and code laid out.

    With `links`, a link's URL follows its text. The other options are those of `truncate`, but no
    budget is needed, and `size` measures the returned text.
    """
    return _converted("text", locals())


def to_markdown(
    source: Source,
    *,
    links: bool = True,
    images: bool = True,
    words: int | None = None,
    chars: int | None = None,
    blocks: int | None = None,
    skip: str | None = None,
    within: str | None = None,
    prose: bool = False,
    boundary: str | None = None,
    marker: str | None = None,
    ellipsis: str = "…",
    drop: str | None = None,
    base_url: str | None = None,
    min_words: int | None = None,
    size: int | None = None,
    unit: str | Callable[[str], int] = "utf-8",
    main_content: bool = False,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> str:
    """Return the displayed content as CommonMark, with GitHub's tables and `~~`.

    Without `links` a link is its text, and without `images` an image is nothing. The other options
    are those of `plain_text`.
    """
    return _converted("markdown", locals())


def clean_html(
    source: Source,
    *,
    links: bool = True,
    images: bool = True,
    words: int | None = None,
    chars: int | None = None,
    blocks: int | None = None,
    skip: str | None = None,
    within: str | None = None,
    prose: bool = False,
    boundary: str | None = None,
    marker: str | None = None,
    ellipsis: str = "…",
    drop: str | None = None,
    base_url: str | None = None,
    min_words: int | None = None,
    size: int | None = None,
    unit: str | Callable[[str], int] = "utf-8",
    main_content: bool = False,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> str:
    """Return the displayed content as HTML that is safe to show, whoever wrote the source.

    It is written afresh, from a fixed list of tags, attributes and URL schemes. The options are
    those of `to_markdown`.
    """
    return _converted("clean", locals())


def _converted(form: str, arguments: Mapping[str, Any]) -> str:
    (result,) = convert(form, False, arguments)
    return result


def convert(
    form: str,
    in_steps: bool,
    arguments: Mapping[str, Any],
) -> Iterator[str]:
    """Yield the source in a form: as one string or, `in_steps`, so that none of it is held."""
    format, options = FORMATS[form], dict(arguments)
    source, encoding = options.pop("source"), options.pop("encoding", None)
    limits = options.pop("limits", DEFAULT_LIMITS)
    key, writer = (form, *options, *options.values()), None
    plan = known_plan(key) or new_plan(
        key, format.needs, {"links": bool(format.links), "images": bool(format.images)} | options
    )
    has_size = plan.options.size is not None  # A search for what fits needs all the pieces.
    for recorder, is_last in StepReader(plan, encoding, limits).steps(source):
        draft = recorder.draft
        if writer is None:
            assert issubclass(format.writer, PieceWriter)
            writer = format.writer(draft, plan.options)
            writer.begin()
        if has_size or not in_steps:
            _check_held(draft)
        if not (has_size or is_last):
            _write_final_pieces(writer, recorder.final_piece_count())
            if in_steps:
                draft.refuse_bad_bytes(text := writer.take())
                yield text
    assert writer is not None
    if has_size:
        yield write_opening(writer)[0]
        return
    span = opening_span(draft, plan.options)
    writer.add(draft, draft.pieces, span.end.position, span.end.length)
    draft.refuse_bad_bytes(text := writer.finish(span))
    yield text


def _write_final_pieces(writer: PieceWriter, count: int) -> None:
    draft = writer.draft
    if count:
        writer.add(draft, draft.pieces[:count])
        del draft.pieces[:count]
        draft.text.forget(max(draft.pieces[0].offset - 2 * REACH, 0))
    if draft.pieces:  # Images have no text, so their number needs a bound of its own.
        draft.document.check_held(draft.pieces[0].start, draft.pieces[-1].start)


def _check_held(draft: Draft) -> None:
    """Raise if the text is over `max_held`, with an offset that no chunking changes."""
    most, pieces = draft.document.limits.max_held, draft.pieces
    if draft.text.end > most:
        cut = draft.latest()
        if pieces and pieces[0].offset <= most < pieces[-1].end:
            piece = pieces[draft.split_phrase_at(most + 1)]
            cut = piece.cut_at(max(most, piece.offset), draft.document)
        raise draft.document.exceeded("max_held", cut.position)
