"""The rules that apply only to a page that tells one story, as a news article does."""

from __future__ import annotations

from collections import defaultdict

from .._cues.marks import BIT, CLUTTER, FURNITURE, describe
from .._cues.notices import is_notice
from .._engine.events import Node
from .model import with_odds
from .outline import Outline, Region

_BESIDE_A_STORY = FURNITURE & ~BIT["comment"] | BIT["figure"] | BIT["summary"]


def article_around(headline: Node, node: Node) -> Node | None:
    """Return the nearest element around both that is marked as an article or as the main part."""
    while node.level > 2:
        if node.start < headline.start and describe(node)[0] & (BIT["article"] | BIT["main"]):
            return node
        node = node.parent
    return None


def find_story(outline: Outline, chances: list[float]) -> Region | None:
    """Return the element with the page's story, or None for a listing, a manual and the like.

    Its prose is most of the likely text, or it is named as an article and follows the headline.
    """
    if (story := _heaviest_prose(outline)) is None:
        return None
    paragraphs, headline = outline.paragraphs, outline.headline
    likely = [chance * each.length for chance, each in zip(chances, paragraphs, strict=True)]
    of_prose = [
        likely[index]
        for index in range(story.first, story.end)
        if paragraphs[index].is_prose and paragraphs[index].block.name == "p"
    ]
    prose = sum(of_prose, 0.0)
    is_named_story = (
        story.marks & (BIT["body"] | BIT["article"])
        and 0 <= headline < story.end
        and sum(likely[headline + 1 : story.first], 0.0) < 0.1 * prose
        and prose > 0.8 * sum(likely[story.first : story.end], 0.0)
    )
    return story if is_named_story or prose >= 0.7 * sum(likely, 0.0) else None


def weigh_story(outline: Outline, story: Region, chances: list[float]) -> None:
    """Raise the chances of a story's quotations and lists, and lower those of its strays."""
    has_begun = False
    for index in outline.outside_menus:
        paragraph = outline.paragraphs[index]
        block, length, is_prose = paragraph.block, paragraph.length, paragraph.is_prose
        is_inside = story.first <= index < story.end
        follows_headline = 0 <= outline.headline < index <= min(outline.headline + 6, story.first)
        is_standfirst = follows_headline and length > 80 and not paragraph.linked
        odds = 1 if is_inside else 2 if is_standfirst else 0.15
        marks = outline.homes[index].marks & ~story.marks
        if marks & _BESIDE_A_STORY and block.name != "pre":
            odds *= 0.2
        if is_inside and "blockquote" in (block.name, block.parent.name):
            odds = 6
        elif is_inside and has_begun and block.name == "li" and not paragraph.linked:
            odds *= 3
        elif is_inside and has_begun and block.name == "p" and length > 300 and not marks & CLUTTER:
            odds = 15  # It is too long for a caption.
        elif block.name in ("p", "div"):
            is_dateline = not has_begun and length < 60
            if is_inside and not is_prose and (is_dateline or paragraph.linked > 0.55 * length):
                odds *= 0.05
            # In the middle of the story, the words of a notice may be the story's own.
            is_running_text = is_prose and has_begun and index < story.end - 3
            may_be_notice = paragraph.linked or not is_running_text
            if may_be_notice and chances[index] > 0.2 and is_notice(paragraph.opening, length):
                odds *= 0.02
        has_begun = has_begun or (is_prose and chances[index] > 0.5)
        # No score is so sure that it outweighs a clear sign of a stray.
        chances[index] = with_odds(min(chances[index], 0.8) if odds < 0.1 else chances[index], odds)


def _heaviest_prose(outline: Outline) -> Region | None:
    """Return the element whose `p` children, or else whose column of `p`, weigh the most."""
    by_parent: dict[Region, float] = defaultdict(float)
    by_column: dict[int, float] = defaultdict(float)
    last_in_column = {}
    for index in outline.outside_menus:
        paragraph, home = outline.paragraphs[index], outline.homes[index]
        if paragraph.is_prose and paragraph.block.name == "p" and home.damping == 1:
            by_parent[home.parent] += outline.weights[index]
            by_column[home.path] += outline.weights[index]
            last_in_column[home.path] = home
    total = outline.weight_before[-1]
    for parent, weight in by_parent.items():
        if weight > 0.5 * total:
            return parent
    for path, weight in by_column.items():
        if weight > 0.65 * total:
            homes = (outline.homes[index] for index in outline.outside_menus)
            story = next(home for home in homes if home.path == path)
            while story.end < last_in_column[path].end:
                story = story.parent
            return story
    return None
