"""`excerpt` and `truncate`."""

from __future__ import annotations

from functools import cache
from itertools import chain

from ..._base.limits import DEFAULT_LIMITS, Limits
from ..._input.source import chunks_of
from ..needs import SOURCE
from ..options import need_budget
from ..plan import OPENING_REACH, Plan, plan_of_call, planned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..._input.source import Source
    from ..shortcuts.opening import Opening


def _excerpt(source: Source, plan: Plan, encoding: str | None, limits: Limits) -> str:
    """Try the shortcuts on the first chunk, and build a parser only if they give up."""
    if limits is not DEFAULT_LIMITS or encoding not in (None, "utf-8"):
        return _parsed_excerpt()(source, plan, encoding, limits)
    if type(source) is str:
        if plan.first_element and (element := plan.first_element(source, 0, OPENING_REACH)):
            return element[1]
    elif type(source) is not bytes:
        chunks = chunks_of(source)
        try:
            first = next(chunks, "")
            if opening := _find_opening()(first, plan, False, False):
                return opening[0]
            return _parsed_excerpt()(chain((first,), chunks), plan, encoding, limits)
        finally:
            chunks.close()
    opening = _find_opening()(source, plan, False, True)
    return opening[0] if opening else _parsed_excerpt()(source, plan, encoding, limits)


@planned(_excerpt)
def excerpt(
    source: Source,
    *,
    blocks: int | None = 1,
    skip: str | None = ".message",
    within: str | None = None,
    prose: bool = False,
    words: int | None = None,
    chars: int | None = None,
    boundary: str | None = None,
    marker: str | None = None,
    ellipsis: str = "…",
    drop: str | None = None,
    drop_ids: bool = False,
    base_url: str | None = None,
    min_words: int | None = None,
    read_more: str | None = None,
    size: int | None = None,
    unit: str | Callable[[str], int] = "utf-8",
    main_content: bool = False,
    section: str | None = None,
    start: int = 0,
    end: int | None = None,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> str:
    """Return the first top-level block of some HTML, as it was written and with its tags closed.

    Args:
        source: HTML as `str` or bytes, a path, an open file or an iterable of chunks.
        blocks: How many blocks to keep. None keeps everything.
        skip: A selector for top-level blocks to pass over.
        within: A selector. The children of its first match are the top level, not those of `body`.
        prose: Count only paragraphs with words as blocks, and look for them inside wrappers.
        words: The most words to keep.
        chars: The most displayed characters to keep.
        boundary: "word", "sentence" or "block": where a budget cuts, back up to the last of these.
        marker: The text of a comment, such as "more", that ends the excerpt whatever the budgets.
        ellipsis: Text to add where `words`, `chars` or `size` cut.
        drop: A selector for elements to remove at any depth.
        drop_ids: Remove `id` attributes.
        base_url: Resolve `href`, `src`, `srcset` and `poster` against this URL.
        min_words: Go on past `blocks` until this many words are kept.
        read_more: Trusted HTML to add where something was cut off.
        size: The most that the whole returned string may measure.
        unit: What `size` counts: "utf-8" bytes, "utf-16" units, "code-points", or a function
            from a string to a count, such as a tokenizer's.
        main_content: For a whole page: the top level is its main content.
        section: An id. Keep only what a link to it leads to, such as a heading's section.
        start: Keep only what lies from this offset on.
        end: Keep only what lies before this offset.
        encoding: The encoding of bytes. It overrides a `<meta>`, but not a byte order mark.
        limits: Bounds on the input.
    """
    return _excerpt(source, plan_of_call(SOURCE, locals()), encoding, limits)


@planned(_excerpt)
def truncate(
    source: Source,
    *,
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
    drop_ids: bool = False,
    base_url: str | None = None,
    min_words: int | None = None,
    read_more: str | None = None,
    size: int | None = None,
    unit: str | Callable[[str], int] = "utf-8",
    main_content: bool = False,
    section: str | None = None,
    start: int = 0,
    end: int | None = None,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> str:
    """Cut HTML to a budget. This is `excerpt` with no default for `blocks` or `skip`."""
    if words is chars is blocks is size is None and marker is None:
        raise need_budget("truncate")
    return _excerpt(source, plan_of_call(SOURCE, locals()), encoding, limits)


# These import their modules on first use, which keeps start-up short. They are cached because an
# import statement would cost a microsecond at every call.


@cache
def _find_opening() -> Callable[[object, Plan, bool, bool], Opening | None]:
    from ..shortcuts.opening import find_opening

    return find_opening


@cache
def _parsed_excerpt() -> Callable[[Source, Plan, str | None, Limits], str]:
    from .opening import parsed_excerpt

    return parsed_excerpt
