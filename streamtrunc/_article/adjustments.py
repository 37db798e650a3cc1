"""Adjusts chances for what no score of one paragraph sees: its heading, and its copies."""

from __future__ import annotations

import re

from .._cues.marks import CLUTTER
from .._syntax.elements import HEADINGS
from .model import with_odds
from .outline import Outline

_SHORTEST_COPY = 40
announces_extras = re.compile(
    r"(?i)(?:related|similar|recommended)(?:\W*$| (?:for you|post|article|stor|product|item|news))"
    r"|you m(?:ay|ight) (?:also|like)|more (?:from|like|stories|articles)|customers (?:also|who)"
    r"|recently viewed|read (?:next|more)|leave a (?:reply|comment)|about the author|subscribe to"
    r"|(?:\d+ |customer |user )?(?:reviews|comments)\b|\d+ responses"
    r"|(?:ähnliche|weitere|verwandte|neueste|meistgelesene) (?:artikel|beiträge|meldungen|news)"
    r"|das könnte|auch interessant|mehr zum thema|lesen sie auch|(?:\d+ )?kommentar|[àa] lire aussi"
    r"|sur le même|(?:artículos|noticias) relacionad|te puede interesar|leggi anche"
).match


def doubt_extras(outline: Outline, chances: list[float]) -> None:
    """Lower the chances in a box that a heading such as "You may also like" opens."""
    headline, end = outline.headline, 0
    for index in outline.outside_menus:
        title = outline.paragraphs[index]
        is_label = title.block.name in HEADINGS and title.length < 45 and index >= end
        if is_label and index != headline and announces_extras(title.opening):
            box = outline.homes[index]
            while box.depth and box.outer.first >= index - 1 and box.outer.titled is not box.outer:
                box = box.outer
            for each in range(index, end := box.end):
                chances[each] = with_odds(chances[each], 0.15)


def drop_copies(outline: Outline, chances: list[float]) -> None:
    """Keep only the first copy of a text that is quoted, or is repeated for another screen."""
    first_of: dict[tuple[str, int], int] = {}
    for index in outline.outside_menus:
        paragraph = outline.paragraphs[index]
        is_candidate = paragraph.length >= _SHORTEST_COPY and chances[index] > 0.3
        if is_candidate and paragraph.block.name not in ("pre", "td", "th"):
            first = first_of.setdefault((paragraph.opening, paragraph.length), index)
            # The items of one list may well say the same, and each needs its own words.
            if outline.homes[first].path != outline.homes[index].path:
                chances[first], chances[index] = max(chances[first], chances[index]), 0


def keep_headings(outline: Outline, chances: list[float]) -> None:
    """Give a heading the chance of the text that it introduces."""
    paragraphs = outline.paragraphs
    for index in reversed(outline.outside_menus):
        home = outline.homes[index]
        if home.node.name not in HEADINGS or index == outline.headline or home.marks & CLUTTER:
            continue
        section = home.outer
        if section.first == index and section.node.name in ("header", "hgroup"):
            section = section.outer
        # In a section of its own, a date or a byline may come between a heading and its text.
        opens_section = section.first == index and section.node.level > 2
        if opens_section or not paragraphs[index].linked:
            end = min(index + (4 if opens_section else 2), section.end)
            chances[index] = max(chances[index:end])
