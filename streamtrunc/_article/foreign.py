"""Finds the boxes that are foreign to a text. Each needs a low score, and another sign besides."""

from __future__ import annotations

import re
from collections import Counter
from itertools import accumulate

from .._cues.marks import BIT, CLUTTER
from .._cues.notices import is_credit, is_notice
from .._syntax.elements import HEADINGS
from .outline import Outline, Region, heading_of
from .paragraphs import Paragraph

# These names say what a box is about. The others say only how it is laid out.
_SUBJECTS = CLUTTER & ~BIT["sidebar"] | BIT["form"] | BIT["hidden"]
_LAYOUTS = BIT["sidebar"] | BIT["header"] | BIT["card"]
# Unless they have such a name, these are never parted from what they belong to.
_PARTS = HEADINGS | set("li dt dd tr td th thead tbody tfoot caption pre".split())
_TEXTS = HEADINGS | {"p", "pre"}
_LONGEST_APPEAL, _LONGEST_TITLE = 4, 3  # In paragraphs.
_LONGEST_CREDIT = 60  # A longer line is a caption, even if it ends in a credit.
_find_host = re.compile(
    r"""(?i)href=["']?(?:(?:https?:)?//(?:www\.)?([^/"' >]*)|(#|mailto:))?"""
).search


class Foreign:
    """`gains` are those of keeping each paragraph. `copies` are the ones that repeat others."""

    def __init__(self, outline: Outline, gains: list[float], copies: set[int]) -> None:
        self._outline, self._gains, self._copies = outline, gains, copies
        self._own_hosts: set[str] = set()  # They are found when they are first needed.

    def boxes(self) -> list[Region]:
        """Return the outermost foreign boxes, in their order."""
        won = [0.0, *accumulate([gain if gain > 0 else 0 for gain in self._gains])]
        lost = [0.0, *accumulate([-gain if gain < 0 else 0 for gain in self._gains])]
        boxes, box_end, text_end = [], 0, 0
        for region in self._outline.regions[1:]:
            first, end = region.first, region.end
            if first < box_end:
                continue
            # It loses far more than it wins, and wins little of all that the page has to win.
            is_low = won[end] - won[first] <= min((lost[end] - lost[first]) / 4, won[-1] / 10)
            is_button = region.node.name == "button" and region.parent.node.name not in HEADINGS
            is_amid_words = first < text_end and not is_button
            if region.in_menu or (is_low and not is_amid_words and self._is_foreign(region)):
                boxes.append(region)
                box_end = end
            elif region.node.name in _TEXTS and end > text_end:
                text_end = end
        return boxes

    def _is_foreign(self, region: Region) -> bool:
        outline, name = self._outline, region.node.name
        paragraphs = outline.paragraphs[region.first : region.end]
        marks = region.marks & ~region.parent.marks
        if not marks & _SUBJECTS and _is_title(region, marks, paragraphs):
            return False
        if marks & (_SUBJECTS | _LAYOUTS) and self._is_as_named(marks, paragraphs):
            return True
        if name in _PARTS or region.marks & BIT["note"] or outline.is_reference:
            return False
        return (
            self._leads_to_other_pages(region, paragraphs)
            or _is_appeal_or_credit(region, paragraphs)
            or (name != "p" and self._is_mostly_copies(region))
        )

    def _is_as_named(self, marks: int, paragraphs: list[Paragraph]) -> bool:
        """Return whether a box's content agrees with a name that says it is furniture."""
        has_entries = any(each.block.name in ("pre", "dt") for each in paragraphs)
        if has_entries and self._outline.is_reference and not marks & BIT["comment"]:
            return False
        has_prose = any(each.is_prose and 2 * each.linked < each.length for each in paragraphs)
        return bool(marks & _SUBJECTS) or not has_prose

    def _leads_to_other_pages(self, region: Region, paragraphs: list[Paragraph]) -> bool:
        """Links to other sites are references, and stay."""
        length, linked = self._outline.length_of(region), self._outline.linked_in(region)
        is_picture = region.marks & (BIT["figure"] | BIT["caption"])
        if is_picture or linked <= (0.7 if region.node.name == "p" else 0.5) * length:
            return False
        self._own_hosts = self._own_hosts or self._find_own_hosts()
        return 2 * sum(x.linked for x in paragraphs if _host_of(x) in self._own_hosts) > linked

    def _find_own_hosts(self) -> set[str]:
        """The links that stand around a text mostly lead to its own site."""
        pairs = zip(self._outline.paragraphs, self._gains, strict=True)
        hosts = Counter(_host_of(each) for each, gain in pairs if each.link and gain < 0)
        del hosts[""], hosts["#"]
        return {"", *(host for host, count in hosts.most_common(1) if count > 2)}

    def _is_mostly_copies(self, region: Region) -> bool:
        copies = self._copies.intersection(region.span) if self._copies else ()
        copied = sum(self._outline.paragraphs[index].length for index in copies)
        return 2 * copied > self._outline.length_of(region)


def _is_title(region: Region, marks: int, paragraphs: list[Paragraph]) -> bool:
    """Return whether a box is a heading, with at most a date or a permalink, of what follows it."""
    if len(paragraphs) > _LONGEST_TITLE or not any(map(heading_of, paragraphs)):
        return False
    opens_section = region.first == region.outer.first
    return region.end < region.outer.end and (opens_section or bool(marks & BIT["header"]))


def _is_appeal_or_credit(region: Region, paragraphs: list[Paragraph]) -> bool:
    first = paragraphs[0]
    is_one_line = len(paragraphs) == 1 and first.block is region.node
    if is_one_line and first.length < _LONGEST_CREDIT and is_credit(first.opening):
        return True
    # In a bare paragraph with no link, the words of an appeal may be the text's own.
    may_appeal = len(paragraphs) <= _LONGEST_APPEAL and (first.linked or region.node.name != "p")
    return bool(may_appeal) and any(is_notice(each.opening, each.length) for each in paragraphs)


def _host_of(paragraph: Paragraph) -> str:
    """Return the host of its first link: "" for a relative one, and "#" for no other page."""
    found = _find_host(paragraph.link)
    return (found[1] or ("#" if found[2] else "")) if found else "#"
