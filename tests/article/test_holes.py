"""Between the two ends of a text everything stays, unless a box gives itself away."""

import pytest

from benchmarks import quality
from streamtrunc import plain_text
from tests.article.test_structure import HEADLINE, LAYOUTS, TITLE, prose

holes = pytest.importorskip("benchmarks.holes")


def kept(part, layout):
    html = TITLE + LAYOUTS[layout].format(HEADLINE + prose(0, 5) + part + prose(5, 9))
    return "Part" in plain_text(html, main_content=True)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "part",
    [
        "<div>Part</div>",
        "<div><div>Part</div><div>12</div></div>",
        "<figure><img src=a.png><figcaption>Part. (Image source: Moss 2020)</figcaption></figure>",
        "<p><a href=https://other.example/a>Part of a paper on tides</a></p>",
        "<ul><li><a href=https://a.example/>Part</a><li><a href=https://b.example/>Two</a></ul>",
        "<div class=signature>Part(int seats)</div>",
        "<div class=sidebar><p>Part of the fleet is laid up in winter, when few come.</p></div>",
    ],
)
def test_a_low_score_alone_deletes_nothing(layout, part):
    assert kept(part, layout)


@pytest.mark.parametrize("layout", ["boxed", "unnamed", "large"])
@pytest.mark.parametrize(
    "part",
    [
        "<div class=promo>Part</div>",
        "<div><a href=/a>Part of another story</a> <a href=/b>And one more</a></div>",
    ],
)
def test_a_box_that_gives_itself_away_goes(layout, part):
    assert not kept(part, layout)


def test_real_posts_in_real_frames_come_out_whole(corpus):
    pages = holes.framed_pages(corpus.labelled_pages()[::3])
    texts = [quality.ours(page) for page in pages]
    whole = sum(holes.count(*each)[0]["whole"] for each in zip(pages, texts, strict=True))
    assert whole >= 0.95 * len(pages) > 80
    assert holes.count(pages[0], texts[0].replace("the time of each step", ""))[1]
