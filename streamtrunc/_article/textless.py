"""Keeps what has no paragraph of its own: pictures, formulas, rules and empty cells."""

from __future__ import annotations

from itertools import pairwise

from .._base.patterns import lazy_pattern
from .._cues.formulas import is_textless_formula
from .._cues.marks import BIT, CLUTTER, describe
from .._engine.events import OPEN, Node
from .._engine.stack import ROOT
from .._syntax.elements import BLOCK, MEDIA, TABLE_PARTS
from .outline import Outline

_MOST_INLINE_ANCESTORS = 8
_is_decoration = lazy_pattern(
    r"""\b(?:logo|icon|avatar)s?\b|\s(?:width|height)=["']?[0-4]?\d\b(?!%)"""
).search


def keep_textless(
    outline: Outline, elements: list[Node], formulas: set[Node], kept: set[Node]
) -> None:
    """Add to `kept` those of the elements that stand among its text, and what holds them."""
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
            stays = node.parent in kept and node not in outline.region_of
        elif name == "noscript":  # It may have the address of the picture before it.
            stays = before.name == "img" and before in kept and before.parent is node.parent
        elif name in ("select", "textarea"):
            stays = False
        elif (is_formula := node in formulas or is_textless_formula(node)) or node.flags & MEDIA:
            stays = _is_in_a_line(node, with_text) or (
                start <= node.start < end
                and (is_formula or _is_picture(node))
                and _may_hold_picture(node, verdicts, outline)
            )
        else:
            continue
        while node not in kept and stays:
            kept.add(node)
            node = node.parent


def _is_picture(node: Node) -> bool:
    return node.name not in ("svg", "input") and not _is_decoration(node.attributes)


def _is_in_a_line(node: Node, with_text: set[Node]) -> bool:
    """Whether it stands in a kept paragraph, as a checkbox does in the label of a task."""
    for _ in range(_MOST_INLINE_ANCESTORS if node.name == "input" else 1):
        if (node := node.parent).flags & BLOCK:
            break
    return node in with_text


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
