"""Makes the kind of page that the corpus lacks: a short story among teasers, in plain `div`s."""

import random
import re
import zlib

from benchmarks.alignment import read, shares_in_label
from streamtrunc._cues.marks import BIT, marks_of_name

_LANDMARKS = re.compile(r"(?i)(</?)(?:main|article|section|header|footer|aside|nav)(?=[\s>])")
_NAMES = re.compile(r"""(\s(?:class|id|role|itemprop)=["'])([^"'<>]*)""")
_OF_CONTENT = BIT["body"] | BIT["main"] | BIT["article"] | BIT["post"]


def shortened_pages(pages):
    stories = (page for page in pages if page.kind in ("news", "article"))
    return [short for page in stories if (short := shortened(page))]


def shortened(page):
    """Return None where the label is not found in whole paragraphs, which could be taken out."""
    outline, texts = read(page)
    if outline is None:
        return None
    choose, paragraphs = random.Random(page.id), outline.paragraphs
    shares = shares_in_label(paragraphs, page.text)
    story = [each for each, share in zip(paragraphs, shares, strict=True) if share > 0.5]
    if sum(each.length for each in story) < 0.9 * len("".join(page.text.split())):
        return None
    room, count = choose.randint(300, 1100), 0
    while count < len(story) and (room > 0 or story[count].block is story[count - 1].block):
        room, count = room - story[count].length, count + 1
    if count == len(story) or room < -400:
        return None
    # Whatever stands amid the rest of the story goes with it.
    rest = paragraphs[paragraphs.index(story[count]) : paragraphs.index(story[-1]) + 1]
    html = _without({each.block for each in rest}, story[count - 1].block.end, page.decoded())
    if html is None:
        return None
    html = _plain(html, _OF_CONTENT if choose.random() < 0.5 else ~0)
    text = "\n".join(texts[each] for each in story[:count])
    return page._replace(id=f"s{page.id}", kind="shortened", html=html.encode(), text=text)


def _without(blocks, position, html):
    kept = [html[:position]]
    for block in sorted(blocks, key=lambda block: block.start):
        if block.start < len(kept[0]) or block.closed_at > len(html):
            return None
        if block.start >= position:
            kept.append(html[position : block.start])
            position = block.closed_at
    return "".join(kept) + html[position:]


def _plain(html, marks):
    """A name that bears one of the marks becomes another that tells nothing."""

    def scrambled(match):
        names = (
            f"x{zlib.crc32(name.encode())}x" if marks_of_name(name) & marks else name
            for name in match[2].split()
        )
        return match[1] + " ".join(names)

    return _NAMES.sub(scrambled, _LANDMARKS.sub(r"\1div", html))
