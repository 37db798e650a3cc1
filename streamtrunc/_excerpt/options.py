"""The options of a cut, checked and compiled once."""

from __future__ import annotations

import re
from functools import cached_property

from .._base.limits import MIB, check_count
from .._engine.events import Interest
from .._select.matcher import compile_selectors
from .._syntax.elements import CONTROLS, HEADINGS
from .._syntax.plain import element_pattern, token_pattern
from .._text.display import DISPLAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# What the options are for: markup up to a cut, that of a split, its rest, all the parts, text with
# its shape, that with links too, or mere text.
EXCERPT, HEAD, REST, PARTS, TEXT, LINKED_TEXT, WORDS = range(7)
MARKER_RANGE = MIB
PLAIN_REACH = 1 << 14  # Too short for anything to pass a default limit.
UNITS = ("utf-8", "utf-16", "code-points")
_UNITS_OF_TEXT = frozenset(("ruby", "rt", "rp", "math"))
# An absolute URL with nothing odd in it needs no base.
_RELATIVE = r'^(?!https?://\w(?:[!#$(-.0-\[\]-~]++|/(?!\.)|%(?!2[eE]))*+")'


class Options:
    counted: list[int]  # Which of its arguments are integers.
    first_element: Callable[..., re.Match[str] | None] | None

    def __init__(
        self,
        job: int = EXCERPT,
        blocks: int | None = None,
        skip: str | None = None,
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
        before: str | None = None,
    ) -> None:
        counts = {"blocks": blocks, "words": words, "chars": chars, "size": size}
        for name, count in {**counts, "min_words": min_words}.items():
            if count is not None:
                check_count(name, count, 1 if job == PARTS else 0)
        selectors = {"skip": skip, "within": within, "drop": drop, "before": before}
        texts = {"marker": marker, "base_url": base_url, "read_more": read_more}
        for name, text in (selectors | texts).items():
            if text is not None and not isinstance(text, str):
                raise TypeError(f"{name} must be a str or None, not {text!r:.80}")
        _check_choices(ellipsis, boundary, marker, base_url, unit, main_content, within)
        self.job = job
        self.blocks = blocks
        self.prose = prose
        self.words = words
        self.chars = chars
        self.boundary = boundary
        self.marker = marker and _marker_key(marker).removeprefix("<!--").removesuffix("-->")
        # A subclass such as `Markup` escapes what joins it.
        self.ellipsis = str.__str__(ellipsis)
        self.base_url = base_url and str.__str__(base_url)
        self.read_more = read_more and str.__str__(read_more)
        self.drop_ids = drop_ids
        self.min_words = min_words
        self.size = size
        self.unit = unit
        self.main_content = main_content
        given = {name: text for name, text in selectors.items() if text}
        self.selectors = compile_selectors(tuple(given.values()))
        masks = dict(zip(given, self.selectors.masks, strict=True))
        self.skip, self.within, self.drop, self.before = (masks.get(name, 0) for name in selectors)
        self.skips_messages = skip == ".message"
        self._derive()
        self.unmarked = self  # For input that is known to have no marker.
        if self.yields_to_marker:
            self.unmarked = Options(job)
            vars(self.unmarked).update(vars(self), marker=None, yields_to_marker=False)
            self.may_be_plain, self.first_element = False, None

    def _derive(self) -> None:
        """What follows from the options for the work to be done."""
        job = self.job
        # Everything at the top level is kept, not only blocks.
        self.whole = self.blocks is None and not self.prose
        self.keeps_markup = job < TEXT
        self.in_parts = job == PARTS
        self.has_shape = job not in (EXCERPT, WORDS)
        self.counts = not (self.words is self.chars is None or self.in_parts)
        self.has_budget = not (self.words is self.chars is self.size is None)
        self.keeps_pieces = self.has_budget or self.has_shape or bool(self.read_more)
        self.keeps_media = self.keeps_markup and bool(
            self.size is not None or job in (REST, PARTS) or self.read_more
        )
        self.edits_tags = self.keeps_markup and bool(self.drop_ids or self.base_url)
        # A marker would override these, so their end is not final until it is ruled out.
        self.yields_to_marker = bool(self.marker) and (self.counts or self.blocks is not None)
        wishes = (
            (self.has_budget, "class", "math|katex"),
            (self.prose, "class", ""),
            (self.prose, "role", ""),
            (self.prose, "aria-hidden", ""),
            (self.drop_ids, "id", ""),
            (self.in_parts, "href", "^#"),
            *((self.base_url, name, _RELATIVE) for name in ("href", "src", "srcset", "poster")),
        )
        self.outside_interest = self.selectors.interest | _BASE
        self.interest = self.outside_interest | DISPLAY
        self.interest |= Interest(
            ["a"] if job == LINKED_TEXT else [],
            [(name, needle) for is_wished, name, needle in wishes if is_wished],
            comments=True,
        )
        # Elements of other names, with no watched attribute, are just kept. None: no such thing.
        tags = self.outside_interest.tags
        self.notable_names = None if tags is None else tags | _UNITS_OF_TEXT | CONTROLS
        self.may_be_plain = (
            job == EXCERPT
            and tags is not None
            and self.blocks != 0
            and (self.has_budget or self.blocks is not None)
            and not (
                self.within or self.main_content or self.read_more or self.selectors.sees_frame
            )
            and self.min_words is None
            and (self.size is None or not (self.counts or self.boundary))
        )
        self.first_element = None
        if tags is not None and self.may_be_plain and self.blocks == 1 and not self.has_budget:
            names = frozenset(("p", *(() if self.prose else HEADINGS)))
            self.first_element = element_pattern(names, self.interest.watched, tags).match

    @cached_property
    def opening_pattern(self) -> re.Pattern[str]:
        """`size` is spent on every tag, so it takes no phrases."""
        wanted = self.interest.tags if self.size is None else None
        return token_pattern(self.interest.watched, wanted, takes_whole=False)

    @cached_property
    def marker_search(self) -> Callable[..., re.Match[str] | None]:
        """Finds the start of any comment that could be the marker, or could yet become it."""
        # Other letters may fold to the marker's, and a view may not spell them as they read.
        letters = (self.marker or "")[:8]
        rest = "".join(rf"\s*(?:(?i:{re.escape(each)})|(?![\0-\x7f]))" for each in letters)
        return re.compile(rf"<(?![a-zA-Z]|/[a-zA-Z])(?:!-{{0,2}}|/|(?=\?)|\Z){rest}").search

    def is_marker(self, comment: str) -> bool:
        # WordPress writes the text of the link after the word.
        is_labelled = self.marker == "more" and re.match(r"more\s", comment) is not None
        return is_labelled or _marker_key(comment) == self.marker


_BASE = Interest(["base"])
_MOST_CACHED = 128
_cache: dict[tuple[object, ...], Options] = {}


def checked_options(*arguments: Any) -> Options:
    try:
        options = _cache[arguments]
        for index in options.counted:  # True and 1.0 are equal to 1, and are no counts.
            if type(arguments[index]) is not int:
                return Options(*arguments)
        return options
    except (KeyError, TypeError):  # Want of a hash says nothing about what is wrong.
        options = Options(*arguments)
    options.counted = [index for index, each in enumerate(arguments) if index and type(each) is int]
    if len(_cache) >= _MOST_CACHED:
        _cache.clear()
    if all(each.__hash__ for each in arguments):
        _cache[arguments] = options
    return options


def need_budget(function: str) -> ValueError:
    return ValueError(f"{function} needs a budget: give words, chars, size, blocks or marker")


def _marker_key(text: str) -> str:
    return "".join(text.split()).casefold()


def _check_choices(
    ellipsis: object,
    boundary: object,
    marker: str | None,
    base_url: str | None,
    unit: object,
    main_content: object,
    within: str | None,
) -> None:
    if not isinstance(ellipsis, str):
        raise TypeError(f"ellipsis must be a str, not {ellipsis!r:.80}")
    if boundary not in (None, "word", "sentence"):
        raise ValueError(f"boundary must be 'word', 'sentence' or None, not {boundary!r:.80}")
    if marker is not None and not marker.strip():
        raise ValueError("marker must be the text of a comment, such as 'more'")
    if unit not in UNITS:
        raise ValueError(f"unit must be 'utf-8', 'utf-16' or 'code-points', not {unit!r:.80}")
    if main_content not in (True, False):
        raise TypeError(f"main_content must be True or False, not {main_content!r:.80}")
    if main_content and within:
        raise ValueError("main_content and within both choose the top level: give only one")
    if base_url:
        from urllib.parse import urlsplit

        try:
            urlsplit(base_url)
        except ValueError as error:
            raise ValueError(f"base_url {base_url!r} is not a URL: {error}") from None
