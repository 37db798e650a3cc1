"""Sets real posts, with figures and captions, in the place of real pages' stories."""

import random
import re
from collections import Counter

from benchmarks import corpus
from benchmarks.alignment import read, shares_in_label

_FIGURES = [
    '<figure><img src="/{0}.png" alt=""><figcaption>{1}</figcaption></figure>',
    '<figure class="wp-block-image"><img src="/{0}.png">'
    '<figcaption class="wp-element-caption">{1}</figcaption></figure>',
    '<div class="wp-caption"><img src="/{0}.png"><p class="wp-caption-text">{1}</p></div>',
    '<div class="figure"><img src="/{0}.png"><p class="caption">{1}</p></div>',
    '<p><img src="/{0}.png"></p><p><em>{1}</em></p>',
    '<center><img src="/{0}.png"><br><i>{1}</i></center>',
]
_CAPTIONS = ["Figure {}: the time of each step", "How version {} compares with the one before it."]


def framed_pages(pages):
    """Each story's page gets one post. Its `text` is the post's markup."""
    posts = [each["html"] for name in ("blogs", "posts") for each in corpus.jsonl(name)]
    stories = [page for page in pages if page.kind in ("news", "article")]
    return [found for page in stories if (found := _framed(page, posts))]


def _framed(page, posts):
    """Return None unless one run of sibling elements holds nearly all of the story."""
    outline, _ = read(page)
    if outline is None:
        return None
    shares = shares_in_label(outline.paragraphs, page.text)
    story = [each for each, share in zip(outline.paragraphs, shares, strict=True) if share > 0.5]
    lengths = Counter()
    for each in story:
        lengths[each.block.parent] += each.length
    parent = max(lengths, key=lengths.get, default=None)
    children = [each.block for each in story if each.block.parent is parent]
    if not children or parent.name not in ("div", "article", "section", "main"):
        return None
    start, end, html = children[0].start, children[-1].closed_at, page.decoded()
    inside = sum(each.length for each in story if start <= each.block.start < end)
    if end > len(html) or inside < 0.85 * len("".join(page.text.split())):
        return None
    choose = random.Random(page.id)
    post = _with_figures(choose.choice(posts), choose)
    html = f"{html[:start]}{post}{html[end:]}"
    page = page._replace(html=html.encode(), text=post, span=(start, start + len(post)))
    return page._replace(id=f"f{page.id}", kind="framed")


def _with_figures(post, choose):
    places = [0, *(each.end() for each in re.finditer(r"</p>(?=\n<(?:p|h[23])[ >])", post))]
    for number, place in enumerate(sorted(choose.choices(places, k=2), reverse=True), 1):
        figure = choose.choice(_FIGURES).format(number, _CAPTIONS[number - 1].format(number))
        post = post[:place] + figure + post[place:]
    return post
