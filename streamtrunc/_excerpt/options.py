"""The options of an excerpt, checked and compiled."""

from __future__ import annotations

from .._base.arguments import check_count
from .._select.matcher import compile_selectors


class Options:
    def __init__(
        self,
        blocks: int | None,
        skip: str | None,
        within: str | None,
        prose: bool,
        words: int | None,
        chars: int | None,
        boundary: str | None,
        marker: str | None,
        ellipsis: str,
        drop: str | None,
        drop_ids: bool,
        base_url: str | None,
    ) -> None:
        for name, count in (("blocks", blocks), ("words", words), ("chars", chars)):
            if count is not None:
                check_count(name, count)
        selectors = {"skip": skip, "within": within, "drop": drop}
        for name, text in {**selectors, "marker": marker, "base_url": base_url}.items():
            if text is not None and not isinstance(text, str):
                raise TypeError(f"{name} must be a str or None, not {text!r}")
        if not isinstance(ellipsis, str):
            raise TypeError(f"ellipsis must be a str, not {ellipsis!r}")
        if boundary not in (None, "word", "sentence"):
            raise ValueError(f"boundary must be 'word', 'sentence' or None, not {boundary!r}")
        if marker is not None and not marker.strip():
            raise ValueError("marker must be the text of a comment, such as 'more'")
        if base_url:
            from .links import check_base_url

            check_base_url(base_url)
        self.blocks = blocks
        self.prose = prose
        self.words = words
        self.chars = chars
        self.boundary = boundary
        self.marker = marker and marker_key(marker).removeprefix("<!--").removesuffix("-->")
        self.ellipsis = str.__str__(ellipsis)  # A subclass such as `Markup` escapes what joins it.
        self.drop_ids = drop_ids
        self.base_url = base_url and str.__str__(base_url)
        # Everything at the top level is kept, not only blocks.
        self.whole = blocks is None and not prose
        given = {name: text for name, text in selectors.items() if text}
        self.selectors = compile_selectors(tuple(given.values()))
        masks = dict(zip(given, self.selectors.masks, strict=True))
        self.skip = masks.get("skip", 0)
        self.within = masks.get("within", 0)
        self.drop = masks.get("drop", 0)


def marker_key(text: str) -> str:
    return "".join(text.split()).casefold()
