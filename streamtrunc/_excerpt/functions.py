"""`excerpt` and `truncate`. The engine is imported only when a shortcut does not apply."""

from __future__ import annotations

from .._base.limits import DEFAULT_LIMITS, Limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._input.source import Source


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
        boundary: "word" or "sentence": where `words` or `chars` cut, back up to the last of these.
        marker: The text of a comment, such as "more", that ends the excerpt whatever the budgets.
        ellipsis: Text to add where `words` or `chars` cut.
        drop: A selector for elements to remove at any depth.
        drop_ids: Remove `id` attributes.
        base_url: Resolve `href`, `src`, `srcset` and `poster` against this URL.
        encoding: The encoding of bytes. It overrides a `<meta>`, but not a byte order mark.
        limits: Bounds on the input.
    """
    from .parser import ExcerptParser

    return ExcerptParser(
        blocks=blocks, skip=skip, within=within, prose=prose, words=words, chars=chars,
        boundary=boundary, marker=marker, ellipsis=ellipsis, drop=drop, drop_ids=drop_ids,
        base_url=base_url, encoding=encoding, limits=limits,
    )._html(source)  # fmt: skip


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
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> str:
    """Cut HTML to a budget. This is `excerpt` with no default for `blocks` or `skip`."""
    if words is chars is blocks is None and marker is None:
        raise ValueError("truncate needs a budget: give words, chars, blocks or marker")
    return excerpt(
        source, blocks=blocks, skip=skip, within=within, prose=prose, words=words, chars=chars,
        boundary=boundary, marker=marker, ellipsis=ellipsis, drop=drop, drop_ids=drop_ids,
        base_url=base_url, encoding=encoding, limits=limits,
    )  # fmt: skip
