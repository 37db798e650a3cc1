"""`plain_text`, `to_markdown` and `clean_html`, which write the selected content afresh."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ..._base.limits import DEFAULT_LIMITS, Limits
from ..plan import plan_of_call
from ..reading import StepReader
from ..write.formats import FORMATS
from .converting import Converting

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
    section: str | None = None,
    start: int = 0,
    end: int | None = None,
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
    section: str | None = None,
    start: int = 0,
    end: int | None = None,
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
    section: str | None = None,
    start: int = 0,
    end: int | None = None,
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


def convert(form: str, in_steps: bool, arguments: Mapping[str, Any]) -> Iterator[str]:
    """Yield the source in a form: as one string or, `in_steps`, so that none of it is held."""
    format = FORMATS[form]
    switches = {"links": bool(format.links), "images": bool(format.images)}
    plan = plan_of_call(format.needs, switches | dict(arguments))
    reader = StepReader(plan, arguments.get("encoding"), arguments.get("limits", DEFAULT_LIMITS))
    converting = Converting(plan.options, format, in_steps)
    for recorder, is_last in reader.steps(arguments["source"]):
        if is_last:
            yield converting.finish(recorder)[0]
        elif text := converting.step(recorder):
            yield text
