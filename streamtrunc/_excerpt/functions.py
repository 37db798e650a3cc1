"""`excerpt` and `truncate`."""

from __future__ import annotations

from functools import cache

from .._base.limits import DEFAULT_LIMITS, Limits
from .options import EXCERPT, MARKER_RANGE, PLAIN_REACH, Options, checked_options, need_budget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .._input.source import Source
    from .passes import FunctionReader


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
    unit: str = "utf-8",
    main_content: bool = False,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> str:
    """Return the first top-level block of some HTML, as it was written and safe to embed.

    Args:
        source: HTML as `str` or bytes, a path, an open file or an iterable of chunks.
        blocks: How many blocks to keep. None keeps everything.
        skip: A selector for top-level blocks to pass over.
        within: A selector. The children of its first match are the top level, not those of `body`.
        prose: Count only paragraphs with words as blocks, and look for them inside wrappers.
        words: The most words to keep.
        chars: The most displayed characters to keep.
        boundary: "word" or "sentence": where a budget cuts, back up to the last of these.
        marker: The text of a comment, such as "more", that ends the excerpt whatever the budgets.
        ellipsis: Text to add where `words`, `chars` or `size` cut.
        drop: A selector for elements to remove at any depth.
        drop_ids: Remove `id` attributes.
        base_url: Resolve `href`, `src`, `srcset` and `poster` against this URL.
        min_words: Go on past `blocks` until this many words are kept.
        read_more: Trusted HTML to add where something was cut off.
        size: The most that the whole returned string may measure.
        unit: What `size` counts: "utf-8" bytes, "utf-16" units or "code-points".
        main_content: For a whole page: the top level is its main content.
        encoding: The encoding of bytes. It overrides a `<meta>`, but not a byte order mark.
        limits: Bounds on the input.
    """
    options = checked_options(
        EXCERPT, blocks, skip, within, prose, words, chars, boundary, marker, ellipsis, drop,
        drop_ids, base_url, min_words, read_more, size, unit, main_content,
    )  # fmt: skip
    return _read(source, options, encoding, limits)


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
    unit: str = "utf-8",
    main_content: bool = False,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> str:
    """Cut HTML to a budget. This is `excerpt` with no default for `blocks` or `skip`."""
    if words is chars is blocks is size is None and marker is None:
        raise need_budget("truncate")
    options = checked_options(
        EXCERPT, blocks, skip, within, prose, words, chars, boundary, marker, ellipsis, drop,
        drop_ids, base_url, min_words, read_more, size, unit, main_content,
    )  # fmt: skip
    return _read(source, options, encoding, limits)


def _read(source: Source, options: Options, encoding: str | None, limits: Limits) -> str:
    """A plain opening of a `str` needs no reader."""
    is_text = type(source) is str and encoding is None and limits is DEFAULT_LIMITS
    if is_text and isinstance(source, str):
        if options.first_element and (element := options.first_element(source, 0, PLAIN_REACH)):
            return element[1]
        if options.yields_to_marker and not options.marker_search(source, 0, MARKER_RANGE):
            options = options.unmarked
        if options.may_be_plain and (html := _plain_excerpt()(source, options)):
            return html
    return _reader()(options, encoding, limits).excerpt(source, not is_text)


# Start-up pays only for what is needed, and an import statement would be paid for at each call.


@cache
def _plain_excerpt() -> Callable[[str, Options], str | None]:
    from .opening import plain_excerpt

    return plain_excerpt


@cache
def _reader() -> type[FunctionReader]:
    from .passes import FunctionReader

    return FunctionReader
