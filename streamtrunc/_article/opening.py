"""Where a page's story opens. A preview's lead and a blurb of the main content both ask this."""

from __future__ import annotations

from .._cues.marks import BIT
from .._cues.notices import is_note
from .._syntax.elements import HEADINGS
from .outline import Outline
from .paragraphs import Paragraph

SHORTEST_LEAD = 36


def opening_choices(outline: Outline, chances: list[float]) -> list[tuple[float, Paragraph]]:
    """Return the paragraphs, each with its chance of being the main content's first prose."""
    choices, none_yet, core, has_intro = [], 1.0, outline.core, False
    heaviest = max(outline.columns.values(), default=0) + 1
    weighted_homes = zip(outline.weights, outline.homes, strict=True)
    in_core = (weight for weight, home in weighted_homes if home.parent is core)
    is_article = sum(in_core, 0.0) > 0.7 * outline.weight_before[-1]
    for index, chance in enumerate(chances):
        paragraph, home = outline.paragraphs[index], outline.homes[index]
        if paragraph.block.name in HEADINGS:
            if has_intro and chance > 0.5:  # What stands before the first section introduces all.
                none_yet, has_intro = none_yet * 0.4, False
            continue
        if paragraph.length < SHORTEST_LEAD or not chance or index == outline.headline:
            # Failing all else, the longest text will do.
            choices.append((-1 / paragraph.length, paragraph))
            continue
        opens = chance**1.7 * min(paragraph.length / 60, 1)
        opens *= 1 - 0.7 * paragraph.linked / paragraph.length
        opens *= (1 if paragraph.is_prose else 0.5) * (0.15 if index < outline.headline else 1)
        opens *= ((column := outline.columns[home.path]) / heaviest) ** 0.1
        # Captions and standfirsts stand outside the named body, or alone outside the core.
        is_alone = is_article and home.core is not core and column == outline.weights[index]
        if home.marks & BIT["caption"] or core.marks & ~home.marks & BIT["body"] or is_alone:
            opens *= 0.3
        if is_note(paragraph.opening):
            opens *= 0.1
        choices.append((none_yet * opens, paragraph))
        has_intro = has_intro or (opens > 0.15 and paragraph.is_prose and index > outline.headline)
        # Where nothing looks much like an opening, the earliest likely text should win.
        none_yet *= (1 - opens) * (0.7 if chance > 0.8 and paragraph.is_prose else 1)
    return choices
