from itertools import chain, repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import quality, scores
from streamtrunc import ExcerptParser, excerpt, plain_text, to_markdown
from streamtrunc.handlers import Outline
from tests.support import SOUP_PARTS, pieces, random_pieces

ONE = "<p>The night ferry leaves the quay at ten, and reaches the island shortly before dawn.</p>"
TWO = "<p>Cabins sell out weeks ahead in summer, so most people sleep in the lounge instead.</p>"
THREE = "<p>Bring a warm coat, because the open deck is the only place with a view of the port.</p>"
TEXT = ONE + TWO + THREE
NOTICE = "<p>We and our partners store information on your device, to show you better offers.</p>"
LINKS = "".join(f"<li><a href=/{word}>{word}</a></li>" for word in "Home News Sport Help".split())


def page(content, beside=""):
    return (
        "<!doctype html><html><head><title>Night ferry - Island News</title></head><body>"
        f'<div class="top"><img src=logo.png><ul>{LINKS}</ul></div>'
        f'<div class="page"><div class="left"><h1>Night ferry</h1><div class="by">Ann Lee</div>'
        f'<div class="text">{content}</div></div>{beside}</div>'
        '<div class="end"><a href=/terms>Terms</a><p>All rights reserved.</p></div></body></html>'
    )


def main_content(source):
    return excerpt(source, main_content=True, blocks=None)


def test_a_small_page_gives_its_paragraphs_with_no_wrapper():
    text = ONE.replace("dawn.", "dawn. Bring a warm coat.")
    html = (
        '<body><div class="top"><a href=/>Home</a> <a href=/n>News</a></div><div class="c">'
        f'{text}<div class="share"><a href=/s>Share</a></div>{text}</div>'
        '<div class="end">All rights reserved.</div>'
    )
    assert main_content(html) == text * 2


@pytest.mark.parametrize(
    "beside",
    [
        "",
        f"<aside>{NOTICE * 2}</aside>",
        f"<div class=cookieBanner>{NOTICE * 4}</div>",
        f"<div id=comments>{f'<div>{NOTICE}</div>' * 6}</div>",
        f"<div><h3>Most read</h3><ul>{LINKS}</ul></div>",
        f"<div hidden>{NOTICE * 9}</div>",
    ],
)
def test_what_surrounds_an_article_goes(beside):
    assert main_content(page(TEXT, beside)) == TEXT


@pytest.mark.parametrize(
    "furniture",
    [
        "<div class=share-bar><a href=/s><img src=s.png></a></div>",
        "<div class=ad-slot>Advertisement</div>",
        f"<div class=related><h3>Related</h3><ul>{LINKS}</ul></div>",
        f"<nav><ul>{LINKS}</ul></nav>",
        "<form><input name=email><button>Sign up</button></form>",
        "<div><svg><path d=M0/></svg></div>",
        "<img src=pixel.gif width=1 height=1>",
        "<div class=spacer></div>",
        "<script>count()</script>",
        "<p>Like what you read? <a href=/n>Sign up</a> for our letter, every Friday.</p>",
        "<p>Read more: <a href=/r>The harbour is to get a new pier</a></p>",
        f'<div role="dialog">{NOTICE}</div>',
        "<DIV class=ad-slot>Advertisement</DIV>",
    ],
)
def test_furniture_inside_an_article_goes(furniture):
    assert main_content(page(ONE + furniture + TWO + THREE)) == TEXT


@pytest.mark.parametrize(
    "content",
    [
        "<h2>Cabins</h2>",
        "<h2 id=related-routes>Related routes</h2>",
        "<ul><li>A coat</li><li><a href=/t>A ticket</a></li><li>Some food</li></ul>",
        "<pre><code>book --cabin\n<span class=comment># or not</span></code></pre>",
        "<table><tr><th></th><th>Out</th></tr><tr><td>Monday</td><td>22:00</td></tr></table>",
        "<blockquote><p>It is the best way to arrive.</p></blockquote>",
        "<figure><picture><img src=deck.jpg alt=Deck></picture></figure>",
        "<p><a href=big.jpg><img src=deck.jpg width=640></a></p>",
        "<div><iframe src=/film></iframe></div>",
        "<p>Press <button>Book</button> and wait <img src=e.png width=16>,<br>then pay.</p>",
        "<p>The <x-term>purser</x-term> sells <ruby>切符<rt>きっぷ</rt></ruby> on board.</p>",
        "<hr>",
        "<blockquote><p>Aboard <a href=/t>#nightferry</a></p>Bo <a href=/b>3 May</a></blockquote>",
    ],
)
def test_the_parts_of_an_article_stay(content):
    text = ONE + content + TWO + THREE
    assert main_content(page(text)) == text


def test_a_dateline_does_not_come_before_the_first_paragraph():
    assert main_content(page("<p>Published 3 May, 2 minutes to read</p>" + TEXT)) == TEXT


def test_an_excerpt_opens_on_the_first_paragraph():
    caption = "<div class=wp-caption><img src=deck.jpg><p>The deck at night. (Agency)</p></div>"
    assert excerpt(page(caption + TEXT), main_content=True, prose=True) == ONE


def test_a_paragraph_keeps_the_direction_of_its_article():
    html = f"<nav><ul>{LINKS}</ul></nav><article dir=rtl>{TEXT}</article>"
    assert excerpt(html, main_content=True, prose=True) == ONE.replace("<p>", '<p dir="rtl">')


@pytest.mark.parametrize("title", ["Cookies", "Related objects", "Comments"])
def test_a_manual_keeps_a_section_whose_id_sounds_like_furniture(title):
    section = f'<section id="{title.lower().replace(" ", "-")}"><h2>{title}</h2>{ONE}</section>'
    ending = f'<section id="the-end"><h2>The end</h2>{TWO}</section>'
    assert section in main_content(f"<main><h1>Guide</h1>{TEXT}{section}{ending}</main>")
    assert section in main_content(f"<main><h1>Guide</h1>{TEXT}{section}</main>")
    assert section not in main_content(f"<article><h1>Guide</h1>{TEXT}</article>{section}")


def test_a_captioned_picture_stays():
    figure = "<figure><img src=deck.jpg><figcaption>Photo: Agency</figcaption></figure>"
    assert "<figure><img src=deck.jpg>" in main_content(page(figure + TEXT))


def test_every_post_of_a_thread_stays():
    posts = [ONE, TWO, "<p>Thanks, that helps.</p>", THREE]
    thread = "".join(f"<div class=post><div class=message>{post}</div></div>" for post in posts)
    found = main_content(page(thread))
    assert all(post in found for post in posts)
    assert "Home" not in found


@pytest.mark.parametrize("item", ['article class="message"', 'div class="card"', "li", "x-post"])
def test_what_holds_most_of_the_text_is_entered_for_prose(item):
    items = "".join(f"<{item}>{text}{TWO}</{item.split()[0]}>" for text in (ONE, THREE, TWO))
    html = f"<h1>Thread</h1><{'ul' if item == 'li' else 'div'}>{items}"
    assert excerpt(html, main_content=True, prose=True) == ONE


def test_every_card_of_a_listing_stays():
    cards = "".join(
        f"<div class=card><h3><a href=/{n}>Crossing number {n} to the island</a></h3>"
        f"<p>It takes {n} hours, and runs on most days of the year.</p></div>"
        for n in range(12)
    )
    assert main_content(page(cards)) == cards


@pytest.mark.parametrize(
    "html",
    [
        "",
        "Bare text",
        "<p>Hi</p>",
        "<img src=only.png>",
        f"<h1>Title</h1>{ONE}<p><a href=/x>A link</a></p><ul>{LINKS}</ul><p>Bye</p>",
        f"<ul>{LINKS}</ul>",
        f"<nav><ul>{LINKS}</ul></nav>",
        "<table><tr><td>1</td><td>2</td></tr></table>",
        "<pre><code>one<br>two</code></pre>",
    ],
)
def test_a_fragment_with_nothing_better_is_kept_whole(html):
    assert main_content(html) == html


def test_furniture_is_content_where_there_is_nothing_else():
    assert main_content(f"<div class=sidebar>{TEXT}</div>") == TEXT


def test_a_page_written_by_hand_loses_only_its_furniture():
    article = f"<h1>Ferry</h1>{ONE}<p>Bye</p>"
    html = f"<header><a href=/>Home</a></header><main>{article}</main><footer>Ann Lee</footer>"
    assert main_content(html) == article


def test_noscript_counts_only_on_a_page_that_is_otherwise_empty():
    fallback = f"<noscript><div>{TEXT * 3}</div></noscript>"
    assert "ferry" in plain_text(f"<body>{fallback}", main_content=True)
    assert main_content(f"<body><div id=app></div>{fallback}") == TEXT * 3
    assert main_content(f"<body>{fallback}<div>{NOTICE * 2}</div>") == NOTICE * 2


def test_deep_and_long_pages_are_read():
    assert main_content("<div>" * 9000 + TEXT + "</div>" * 9000) == TEXT
    assert main_content(page(TEXT * 5000)) == TEXT * 5000


def test_a_link_that_ends_in_furniture_stays_ended():
    content = f"{ONE}<a id=top><div class=share><a href=/s>Share</a></div>{TWO}{THREE}"
    assert main_content(page(content)) == f"{ONE}<a id=top></a>{TWO}{THREE}"


def test_nothing_after_the_article_of_the_headline_is_kept():
    title, story = "The night ferry to the island", TEXT * 5
    teasers = f"<div>{f'<article><h1>Other news</h1>{NOTICE * 3}</article>' * 9}</div>"
    html = f"<title>{title}</title><article><h1>{title}</h1>{story}</article>{teasers}"
    assert main_content(html) == f"<h1>{title}</h1>{story}"
    assert plain_text(chain([html], repeat(teasers)), main_content=True).endswith("the port.")
    parser = ExcerptParser(main_content=True, handlers=[Outline])
    assert parser.parse(html).html == f"<h1>{title}</h1>"
    assert len(parser.result.metadata["outline.text"]) == 10


@pytest.mark.parametrize(
    ("part", "count"), [("<p>x</p>", 41_000), ("<b>" * 9 + "<br>" + "</b>" * 9, 4_100)]
)
def test_a_page_of_too_many_elements_loses_only_its_frame(part, count):
    note = "<aside>Mind the ramp.</aside><section id=cookies>Baked on board.</section>"
    text = f"{TEXT}{part * (count // 2)}{note}{part * (count // 2)}"
    body = (
        f"<nav>Home</nav><ol class=toc><li>One</ol>{text}<div id=footer>A</div><footer>B</footer>"
    )
    html = f"<title>Ferry</title><body>{body}"
    for source in (html, random_pieces(html, 1, 999)):
        is_the_text = main_content(source) == text
        assert is_the_text


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ('<div><script type="math/tex; mode=display">a^2</script></div>', "$$a^2$$"),
        ('<div><img class="math" alt="\\frac{a}{b}" src=x width=20></div>', r"$\frac{a}{b}$"),
        ("<div><img alt=a><noscript><img src=/n.png></noscript></div>", "![](/n.png)"),
        ('<div class="cm-content"><div>a</div><div> b</div></div>', "```\na\n b\n```"),
        ("<figure><video src=/v.mp4></video></figure>", "[Video](/v.mp4)"),
    ],
)
def test_formulas_code_and_players_stay_with_the_text(part, expected):
    menu = "<div><a href=/x>Link</a></div>" * 50
    html = f"<div>{menu}</div><div><h1>Ferry</h1>{TEXT}{part}{TEXT.replace('.', '!')}</div>"
    assert expected in to_markdown(html, main_content=True)


PARTS = [ONE, NOTICE, LINKS, "<div class=share>", "<nav>", "<main>", "<a href=x>é &amp; b</a> "]
PARTS += ["<aside>", "<ul class=menu>", "<math></math>", '<span class="katex-html">x</span>']


@given(st.lists(st.sampled_from(PARTS) | st.sampled_from(SOUP_PARTS), max_size=30).map("".join))
def test_chunks_change_nothing(html):
    for document in (html, page(html)):
        expected = main_content(document)
        assert main_content(pieces(document)) == expected
        assert main_content(random_pieces(document, 1, 40)) == expected


def test_it_beats_trafilatura_on_real_pages(corpus):
    """On these pages trafilatura 2.4 scores 0.842 and 0.955. The weights are fitted on them."""
    pages = corpus.labelled_pages(held_out=False)
    texts, groups = {page.id: quality.ours(page) for page in pages}, quality.by_kind(pages)
    assert scores.content_score(groups["all of WCXB"], texts) > 0.89
    assert scores.content_score(groups["news"], texts) > 0.965
