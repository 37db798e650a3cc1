"""Chooses a page's main content, in four steps.

1. The model's chances are adjusted, and turned into the gain of keeping each paragraph.
2. The boxes that are foreign to any text are set aside.
3. The run of paragraphs that gains the most is widened to the text's two ends. Whatever is not
   foreign stays between them, so that the text has no holes.
4. Some parts that stand beside the text are added.
"""

from __future__ import annotations

from .._engine.events import Node
from .._syntax.elements import BLOCK, HEADINGS, TABLE_PARTS
from .adjustments import doubt_extras, drop_copies
from .beside import Beside
from .ends import Widening, best_run
from .foreign import Foreign
from .model import with_odds
from .outline import Outline, Region
from .story import find_story, weigh_story

# Outside a story the odds are multiplied by this, since a lost section costs more than a kept menu.
_LENIENCE = 1.5
_TEXTS = HEADINGS | {"p", "pre"}
_ITEMS = TABLE_PARTS | {"li", "dt", "dd"}
# These would lose their meaning as the root, whose own tags go.
_NEVER_ROOTS = _TEXTS | set("ul ol dl table thead tbody tfoot tr blockquote figure".split())


def select(
    outline: Outline, chances: list[float], parts: set[int]
) -> tuple[Node, set[Node]] | None:
    """Return the root and the elements with text that are kept, or None if nothing stands out.

    `chances` are the model's, which this adjusts in place. `parts` are kept in any case.
    """
    copies = set() if outline.is_plain else _adjust(outline, chances)
    gains, is_own = _gains(outline, chances), [True] * len(chances)
    for box in Foreign(outline, gains, copies).boxes():
        is_own[box.first : box.end] = [False] * len(box.span)
    if not (run := best_run(outline, gains, is_own)):
        return None
    text = Widening(outline, run, chances, is_own).text
    own = (index for index in text if is_own[index])
    return _elements_of(outline, parts.union(own, Beside(outline, text).paragraphs()))


def _adjust(outline: Outline, chances: list[float]) -> set[int]:
    """Adjust the chances for what no score of one paragraph sees, and return the copies."""
    doubt_extras(outline, chances)
    if story := find_story(outline, chances):
        weigh_story(outline, story, chances)
    else:
        chances[:] = [with_odds(chance, _LENIENCE) for chance in chances]
    return set() if outline.is_small or outline.is_reference else drop_copies(outline, chances)


def _elements_of(outline: Outline, indexes: set[int]) -> tuple[Node, set[Node]]:
    """Return the root of these paragraphs, and the elements that hold any of them."""
    root, last = outline.homes[min(indexes)], max(indexes)
    while root.end <= last or not _may_be_root(root):
        root = root.parent
    kept = {root.node}
    for index in indexes:
        region = outline.homes[index]
        while region.node not in kept:
            kept.add(region.node)
            region = region.parent
    return root.node, kept


def _may_be_root(region: Region) -> bool:
    """The root's own tags go, so it must be a block that means nothing by itself."""
    node = region.node
    if node.name in _NEVER_ROOTS or (node.name in _ITEMS and len(region.span) <= 2):
        return False
    return (
        bool(node.flags & BLOCK) or node.name == "noscript"
    ) and region.parent.node.name not in _TEXTS


def _gains(outline: Outline, chances: list[float]) -> list[float]:
    """Return what keeping each paragraph adds to the expected F1 score of the text."""
    # A paragraph raises the score if its chance is over half the best score that can be expected.
    candidates = list(zip(chances, [each.length for each in outline.paragraphs], strict=True))
    right = bar = 0.0
    lengths = 1 + sum([chance * length for chance, length in candidates], 0.0)
    for chance, length in sorted(candidates, reverse=True):
        right, lengths = right + chance * length, lengths + length
        if right / lengths < bar:
            break
        bar = right / lengths
    return [(chance - bar) * length for chance, length in candidates]
