"""Chooses the element that holds the likely paragraphs, and what to leave out of it."""

from __future__ import annotations

import re
from itertools import pairwise

from .._cues.formulas import is_textless_formula
from .._cues.marks import BIT, CLUTTER, FURNITURE, describe
from .._engine.events import OPEN, Node
from .._engine.stack import ROOT
from .._syntax.elements import BLOCK, HEADINGS, MEDIA, TABLE_PARTS
from .adjustments import doubt_extras, drop_copies, keep_headings
from .belongings import CHANCE_OF_A_PART, find_parts
from .model import with_odds
from .outline import Outline, Region
from .story import find_story, weigh_story

# Outside a story the odds are multiplied by this, since a lost section costs more than a kept menu.
_LENIENCE = 1.5
_TEXTS = HEADINGS | {"p", "pre"}
_ITEMS = TABLE_PARTS | {"li", "dt", "dd"}
# These would lose their meaning as the root, whose own tags go.
_NEVER_ROOTS = _TEXTS | set("ul ol dl table thead tbody tfoot tr blockquote figure".split())
_DECORATION = re.compile(r"""\b(?:logo|icon|avatar)s?\b|\s(?:width|height)=["']?[0-4]?\d\b(?!%)""")


def select(
    outline: Outline, chances: list[float], parts: set[int]
) -> tuple[Node, set[Node]] | None:
    """Return the root and the elements with text that are kept, or None if nothing stands out.

    `chances` are the model's, which this adjusts in place. `parts` are kept in any case.
    """
    if not outline.is_plain:
        doubt_extras(outline, chances)
        if story := find_story(outline, chances):
            weigh_story(outline, story, chances)
        else:
            chances = [with_odds(chance, _LENIENCE) for chance in chances]
        if not outline.is_small:
            drop_copies(outline, chances)
    parts = parts | find_parts(outline, chances)
    for index in parts:
        chances[index] = max(chances[index], CHANCE_OF_A_PART)
    keep_headings(outline, chances)
    gains = _gains(outline, chances)
    return _best_regions(outline, gains, parts) if max(gains) > 0 else None


def _gains(outline: Outline, chances: list[float]) -> list[float]:
    """Return what keeping each paragraph adds to the expected F1 score of the text."""
    # A paragraph raises the score if its chance is over half the best score that can be expected.
    candidates = list(zip(chances, [each.length for each in outline.paragraphs], strict=True))
    right = bar = 0.0
    lengths = 1 + sum([chance * length for chance, length in candidates])
    for chance, length in sorted(candidates, reverse=True):
        right, lengths = right + chance * length, lengths + length
        if right / lengths < bar:
            break
        bar = right / lengths
    return [(chance - bar) * length for chance, length in candidates]


def _best_regions(outline: Outline, gains: list[float], parts: set[int]) -> tuple[Node, set[Node]]:
    """Return the root, and the elements with text that gain the most together."""
    regions = outline.regions
    value = dict.fromkeys(regions, 0.0)
    for home, gain in zip(outline.homes, gains, strict=True):
        if home in value:  # What lies inside a menu is not listed.
            value[home] += gain
    # What lies in a text, and the short items of a list or table, stay or go with their parent.
    attached: set[Region] = set()
    for region in regions:
        parent = region.parent
        if (parent.node.name in _TEXTS or parent in attached) and region.node.name != "button":
            attached.add(region)
    layouts: set[Region] = set()  # These are lists and tables whose items are boxes of the page.
    for region in regions[:0:-1]:
        if (name := region.node.name) in _ITEMS:
            is_long = name not in _NEVER_ROOTS and region.end - region.first > 2
            if is_long or region in layouts or region.marks & ~region.parent.marks & FURNITURE:
                layouts.add(region.parent)
            else:
                attached.add(region)
        if (gain := value[region]) > 0 or region in attached:
            value[region.parent] += gain
    # A scrap of text far from the rest is not worth the wrappers between them.
    enough = 0.98 * max(value.values())
    root = next((region for region in reversed(regions) if value[region] >= enough), regions[0])
    first, last = min(parts, default=root.first), max(parts, default=root.first)
    while (
        not root.first <= first <= last < root.end
        or root in attached
        or root.node.name in _NEVER_ROOTS
        or not (root.node.flags & BLOCK or root.node.name == "noscript")
    ):
        root = root.parent
    kept = {root.node}
    for index in parts:
        region = outline.homes[index]
        while region.node not in kept:
            kept.add(region.node)
            region = region.parent
    for region in regions:
        if region.parent.node in kept and (value[region] > 0 or region in attached):
            kept.add(region.node)
    return root.node, kept


def keep_textless(outline: Outline, elements: list[Node], kept: set[Node]) -> None:
    """Add to `kept` the rules, empty cells and pictures among its text, and what holds them."""
    blocks = [paragraph.block for paragraph in outline.paragraphs]
    places = [index for index, block in enumerate(blocks) if block in kept] or [0]
    with_text = {blocks[index] for index in places}
    first, last = blocks[places[0]], blocks[places[-1]]
    # A picture may stand a caption or two ahead of the text, and up to what follows it.
    start = blocks[places[0] - 3].start if places[0] >= 3 else 0
    end = max(last.closed_at, blocks[places[-1] + 1].start) if blocks[-1] is not last else OPEN
    verdicts = dict.fromkeys(kept, True)
    for before, node in pairwise([ROOT, *elements]):
        name = node.name
        if name in TABLE_PARTS or (name == "hr" and first.start < node.start < last.closed_at):
            if node.parent in kept and node not in outline.region_of:
                kept.add(node)
        elif name == "noscript":  # It may have the address of the picture before it.
            if before.name == "img" and before in kept and before.parent is node.parent:
                kept.add(node)
        elif (node.flags & MEDIA and name not in ("select", "textarea")) or (
            name == "script" and is_textless_formula(node)
        ):
            may_stay = start <= node.start < end and name not in ("svg", "input")
            if node.parent in with_text or (
                may_stay
                and _may_hold_picture(node, verdicts, outline)
                and (not _DECORATION.search(node.attributes) or is_textless_formula(node))
            ):
                while node not in kept:
                    kept.add(node)
                    node = node.parent


def _may_hold_picture(node: Node, known: dict[Node, bool], outline: Outline) -> bool:
    """Whether a picture here is in no furniture, and with no unwanted text but its caption."""
    path = []
    while node not in known and node.level > 1:
        path.append(node)
        node = node.parent
    answer = known.get(node, False)
    for node in reversed(path):
        if answer and (region := outline.region_of.get(node)):
            marks = outline.homes[region.first].marks & (BIT["caption"] | BIT["figure"])
            answer = bool(marks) and region.end - region.first <= 2
        answer = known[node] = answer and not describe(node)[0] & CLUTTER
    return answer
