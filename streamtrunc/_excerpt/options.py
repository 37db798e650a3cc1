"""The options of a cut, checked, with what follows from them for the three steps."""

from __future__ import annotations

import re

from .._base.limits import MIB, check_count
from .._engine.events import NOTHING, Interest
from .._select.matcher import compile_selectors
from .._syntax.elements import CONTROLS, HTML_FLAGS, MEDIA
from .._text.display import DISPLAY, with_mere_text
from .._text.units import MEASURES, CallersUnit, ServiceUnit
from .needs import SOURCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection

    from .needs import Needs

MARKER_RANGE = MIB  # A marker is awaited for so much input after a budget has run out.
BOUNDARIES = ("word", "sentence", "block")
UNITS = tuple(MEASURES)
EXHIBIT_MARKS = frozenset(("a", "code", "tt", "kbd"))
_UNCUT_ELEMENTS = frozenset(("ruby", "rt", "rp", "math"))
# Matches an attribute's value unless it is an absolute URL that resolving would leave as it is.
_RELATIVE = r'^(?!https?://\w(?:[!#$(-.0-\[\]-~]++|/(?!\.)|%(?!2[eE]))*+")'
# A `<base>` counts only before the first content, which may be one of these.
_MEDIA = Interest(["svg", *(name for name, flags in HTML_FLAGS.items() if flags & MEDIA)])
_BASE_TAG = Interest(["base"])


class Options:
    """The selectors `skip`, `within`, `drop` and `before` become masks for a matcher's bits."""

    def __init__(
        self,
        needs: Needs,
        *,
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
        unit: str | Callable[[str], int] = "utf-8",
        main_content: bool = False,
        before: str | None = None,
        links: bool = False,
        images: bool = False,
        overlap: int = 0,
        repeat_headings: bool = False,
        repeat_table_headers: bool = False,
        section: str | None = None,
        start: int = 0,
        end: int | None = None,
        measures_source: bool = True,
    ) -> None:
        values, defaults = locals(), Options.__init__.__kwdefaults__ or {}
        self.given = frozenset(name for name in defaults if values[name] != defaults[name])
        counts = {"blocks": blocks, "words": words, "chars": chars, "size": size}
        for name, count in {**counts, "min_words": min_words}.items():
            if count is not None:
                check_count(name, count, 1 if needs.in_parts else 0)
        selectors = {"skip": skip, "within": within, "drop": drop, "before": before}
        texts = {"marker": marker, "base_url": base_url, "read_more": read_more, "section": section}
        for name, text in (selectors | texts).items():
            if text is not None and not isinstance(text, str):
                raise TypeError(f"{name} must be a str or None, not {text!r:.80}")
        switches = {"main_content": main_content, "links": links, "images": images}
        switches |= {
            "repeat_headings": repeat_headings,
            "repeat_table_headers": repeat_table_headers,
        }
        for name, switch in switches.items():
            if switch not in (True, False):
                raise TypeError(f"{name} must be True or False, not {switch!r:.80}")
        if main_content and within:
            raise ValueError("main_content and within both choose the top level: give only one")
        check_count("overlap", overlap)
        if overlap and size is None:
            raise ValueError("overlap counts in unit, so it needs size")
        check_count("start", start)
        if end is not None:
            check_count("end", end)
            if end < start:
                raise ValueError(f"end must not be before start, but {end} is before {start}")
        _check_choices(ellipsis, boundary, marker, base_url, unit)
        self.needs = needs
        self.blocks = blocks
        self.prose = bool(prose)
        self.words = words
        self.chars = chars
        self.boundary = boundary
        self.marker = marker and _marker_key(marker).removeprefix("<!--").removesuffix("-->")
        # A subclass of `str` such as `Markup` would escape whatever is joined to it.
        self.ellipsis = str.__str__(ellipsis)
        self.base_url = base_url and str.__str__(base_url)
        self.read_more = read_more and str.__str__(read_more)
        self.drop_ids = bool(drop_ids)
        self.min_words = min_words
        self.size = size
        self.is_unit_built_in = isinstance(unit, str | ServiceUnit)
        self.measure: Callable[[str], int]
        if isinstance(unit, str):
            self.measure = MEASURES[unit]
        else:
            self.measure = unit if self.is_unit_built_in else CallersUnit(unit, size or 0)
        self.counts_markup = not isinstance(unit, ServiceUnit)
        # Whether `size` bounds source markup. Parts keep the source whatever their form.
        self.measures_source = needs.source and measures_source
        self.main_content = bool(main_content)
        self.section = str.__str__(section or "").removeprefix("#").partition(":~:")[0]
        self.start, self.end = start, end
        self.has_stretch = bool(self.section or start) or end is not None
        self.links = bool(links)
        self.images = bool(images)
        self.overlap = overlap
        self.repeat_headings = bool(repeat_headings)
        self.repeat_table_headers = bool(repeat_table_headers)
        given = {name: text for name, text in selectors.items() if text}
        self.selectors = compile_selectors(tuple(given.values()))
        masks = dict(zip(given, self.selectors.masks, strict=True))
        self.skip, self.within, self.drop, self.before = (masks.get(name, 0) for name in selectors)
        self.skips_messages = skip == ".message"
        self._derive_what_is_kept()
        self._derive_interest()

    def _derive_what_is_kept(self) -> None:
        needs = self.needs
        self.keeps_whole_top_level = self.blocks is None and not self.prose
        self.has_budget = not (self.words is self.chars is self.size is None)
        # Parts have their budgets counted by the paginator, one part at a time.
        self.counts_text = not (self.words is self.chars is None or needs.in_parts)
        self.keeps_pieces = self.has_budget or needs.pieces or needs.idioms or bool(self.read_more)
        self.may_end_in_media = needs.media or (
            needs.source and bool(self.size is not None or self.read_more)
        )
        # In plain text, a link around nothing but an image gives that image's `alt`.
        self.keeps_media = self.may_end_in_media or self.links
        self.edits_tags = needs.source and bool(self.drop_ids or self.base_url)
        # A marker overrides the other limits, so their end is not final until it is ruled out.
        self.yields_to_marker = bool(self.marker) and (self.counts_text or self.blocks is not None)

    def _derive_interest(self) -> None:
        """Work out which events the recorder must hear, outside the top level and inside it."""
        attributes = (
            (self.has_budget, "class", "math|katex"),
            (self.prose, "class", ""),
            (self.prose, "role", ""),
            (self.prose, "aria-hidden", ""),
            (self.drop_ids, "id", ""),
            *((self.base_url, name, _RELATIVE) for name in ("href", "src", "srcset", "poster")),
        )
        watched = [(name, needle) for matters, name, needle in attributes if matters]
        self.outside_interest = self.selectors.interest | _BASE_TAG
        self.interest = self.outside_interest | DISPLAY | self.needs.interest
        # Plain text writes a link's URL, and a colon may introduce a paragraph of links or code.
        names = {"a"} if self.links and not self.needs.layout else set()
        names |= set() if self.min_words is None else EXHIBIT_MARKS
        self.interest |= Interest(names, watched, comments=True)
        # Elements of these names need a decision. None means that an element of any name may.
        tags = self.outside_interest.tags
        self.notable_names = None if tags is None else tags | _UNCUT_ELEMENTS | CONTROLS
        if self.needs.stands_alone and self.notable_names is not None:
            self.notable_names |= {"br"}  # Two of these end a paragraph.
        may_end = self.keeps_pieces or self.marker or self.has_stretch or self.main_content
        if self.needs is SOURCE and self.keeps_whole_top_level and tags and not may_end:
            # With no cut to make, plain elements are copied unheard, and matter only as spaces.
            self.interest = with_mere_text(self.interest | (_MEDIA if self.base_url else NOTHING))

    def but(self, **changes: object) -> Options:
        """Return a copy with other values for some fields. Nothing is derived again."""
        options = object.__new__(Options)
        vars(options).update(vars(self), **changes)
        return options

    def __deepcopy__(self, memo: object) -> Options:
        return self

    def is_marker(self, comment: str) -> bool:
        # WordPress writes the text of its "read more" link after the word.
        is_labelled = self.marker == "more" and re.match(r"more\s", comment) is not None
        return is_labelled or _marker_key(comment) == self.marker


def need_budget(function: str) -> ValueError:
    return ValueError(f"{function} needs a budget: give words, chars, size, blocks or marker")


def check_choice(name: str, value: object, choices: Collection[str], others: str = "") -> None:
    if not (isinstance(value, str) and value in choices):
        *first, last = [*map(repr, choices), *filter(None, [others])]
        raise ValueError(f"{name} must be {', '.join(first)} or {last}, not {value!r:.80}")


def _marker_key(text: str) -> str:
    return "".join(text.split()).casefold()


def _check_choices(
    ellipsis: object, boundary: object, marker: str | None, base_url: str | None, unit: object
) -> None:
    if not isinstance(ellipsis, str):
        raise TypeError(f"ellipsis must be a str, not {ellipsis!r:.80}")
    if boundary is not None:
        check_choice("boundary", boundary, BOUNDARIES, "None")
    if marker is not None and not marker.strip():
        raise ValueError("marker must be the text of a comment, such as 'more'")
    if not callable(unit):
        check_choice("unit", unit, UNITS, "a function")
    if base_url:
        from urllib.parse import urlsplit

        try:
            urlsplit(base_url)
        except ValueError as error:
            raise ValueError(f"base_url {base_url!r} is not a URL: {error}") from None
