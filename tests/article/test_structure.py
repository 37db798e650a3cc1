"""What stays in the main content because of its place, in layouts of several sizes."""

import pytest

from streamtrunc import plain_text
from streamtrunc._article.main_content import MainContentFinder
from streamtrunc._base.limits import DEFAULT_LIMITS
from streamtrunc._engine.reader import Pass
from streamtrunc._input.document import Document
from tests.support import pieces

TITLE = "<title>Night ferry - Island News</title>"
HEADLINE = "<h1>Night ferry</h1>"


def prose(first, end):
    return "".join(
        f"<p>Crossing number {n} leaves the quay when the tide allows it, and reaches the island"
        " shortly before the shops there open for the day.</p>"
        for n in range(first, end)
    )


def links(count):
    items = "".join(f"<li><a href=/{n}>Elsewhere {n}</a></li>" for n in range(count))
    return f"<ul>{items}</ul>"


LAYOUTS = {
    "bare": f"<nav>{links(3)}</nav><main>{{}}</main><footer>{links(2)}</footer>",
    "boxed": f"<div class=top>{links(4)}</div><div class=page><article>{{}}</article></div>",
    "unnamed": f"<div class=top>{links(4)}</div><div class=a><div class=b>{{}}</div></div>",
    "large": f"<div class=top>{links(30)}</div><div class=page><main><div class=c>{{}}</div></main>"
    f"<div class=sidebar><h3>Elsewhere</h3>{links(12)}</div></div><div class=end>{links(20)}</div>",
}


@pytest.fixture(params=LAYOUTS)
def text_of(request):
    def text_of(content):
        html = TITLE + LAYOUTS[request.param].format(content)
        text = plain_text(html, main_content=True)
        assert plain_text(pieces(html.encode(), 7), main_content=True) == text
        assert "Elsewhere" not in text
        return text

    return text_of


PARTS = [
    "<section id=cookies><h2>Keep one</h2><p>Keep two.</p><pre>Keep three</pre></section>",
    "<div id=comments><h2>Comments</h2><p>Keep one, after a hash.</p></div>",
    "<section id=social-login><h2>Social login</h2><p>Keep one.</p><ul><li>Keep two</ul></section>",
    "<section id=pagination><h2><a href=#pagination>Keep one</a></h2><p>Keep two.</p></section>",
    "<section id=menu><h2>Menu</h2><div class=text><p>Keep one, please.</p></div></section>",
    "<div class=box><h3>Keep one</h3><p>Keep two, please.</p></div>",
    "<dl><dt id=http.cookies.Morsel>Keep one</dt><dd><p>Keep two.</p></dd></dl>",
    "<div class=highlight><pre id=share>Keep one</pre></div>",
    "<div id=login><pre>Keep one</pre></div>",
    "<pre><div class=line>Keep one</div><div class=line>Keep two</div></pre>",
    "<aside class='admonition warning'><p>Keep one</p><p>Keep two.</p></aside>",
    "<aside role=note>Keep one</aside>",
    "<aside class='x-aside x-aside--tip'><div class=x-aside__content>Keep one</div></aside>",
    "<div class=callout id=related><div>Keep one</div></div>",
    "<div><table id=tags><tr><th>Keep one<td>Keep two<tr><th>Length<td><p>Keep three</table></div>",
    "<dl class=specs><dt>Keep one<dd>Keep two<dt>Length<dd>Keep three</dl>",
    "<div role=tabpanel><pre>Keep one</pre></div><div role=tabpanel hidden><p>Keep two</p></div>",
    "<div class=tab-content><div id=nav-b class=pane style='display:none'>Keep one</div></div>",
    "<div class=accordion><h3><button>Keep one</button></h3><div hidden>Keep two.</div></div>",
    "<div hidden=until-found><p>Keep one.</p></div>",
    "<p>Keep one, which is short.</p>",
]


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize(
    "article",
    [
        f"{HEADLINE}{prose(0, 4)}{{}}{prose(4, 8)}",
        f"{HEADLINE}{prose(0, 5)}{{}}",
        f"{HEADLINE}<div class=body>{prose(0, 6)}</div>{{}}",
    ],
    ids=["between", "last", "beside"],
)
def test_a_part_of_the_text_stays(text_of, article, part):
    text = text_of(article.format(part))
    assert text.count("Keep") == part.count("Keep")
    assert text.count("Crossing") == article.count("Crossing")


def test_an_unnamed_aside_stays_if_it_says_that_it_is_a_note(text_of):
    note = "<aside><p><b>Note:</b> Bring a coat.</p></aside>"
    assert "Note: Bring a coat." in text_of(HEADLINE + prose(0, 3) + note + prose(3, 6))


@pytest.mark.parametrize(
    "standfirst",
    [
        f"{HEADLINE}<p class=standfirst>It starts on Monday.</p>",
        f"<header>{HEADLINE}<p>It starts on Monday.</p></header>",
        f"{HEADLINE}<div class=intro><p>It starts on Monday.</p></div>",
        f"{HEADLINE}<p class=lead>It starts on Monday, with two more crossings every night</p>",
    ],
)
def test_a_standfirst_stays(text_of, standfirst):
    assert "It starts on Monday" in text_of(f"{standfirst}<div class=body>{prose(0, 6)}</div>")


@pytest.mark.parametrize(
    "furniture",
    [
        f"<div id=comments><h2>Comments</h2><ol><li><div>Lose.</div>{prose(9, 10)}</ol></div>",
        "<div class=newsletter><h2>Lose</h2><p>Lose this sentence too.</p></div>",
        "<aside><p>Lose this quotation.</p></aside>",
        "<div hidden><p>Lose this sentence.</p></div>",
        "<div style='visibility:hidden'><p>Lose this sentence.</p></div>",
        "<div class=modal><div role=tabpanel hidden><p>Lose this sentence.</p></div></div>",
        "<div class=accordion><div popover hidden><p>Lose this sentence.</p></div></div>",
        "<div class=accordion><template><p>Lose this sentence.</p></template></div>",
    ],
)
def test_furniture_and_what_stays_hidden_go(text_of, furniture):
    assert "Lose" not in text_of(HEADLINE + prose(0, 6) + furniture)


@pytest.mark.parametrize(
    "card",
    [
        "<div><a href=/{0}><h2>Brass pump {0}</h2></a>$1{0}</div>",
        "<div class=item><img src={0}.jpg><h3><a href=/{0}>Brass pump {0}</a></h3><p>$1{0}</div>",
        "<div class=tile><a href=/{0}>Brass pump {0}</a><div>$1{0}</div></div>",
        "<li><a href=/{0}>Brass pump {0}</a> <span>$1{0}</span></li>",
    ],
)
@pytest.mark.parametrize(
    "page", ["{cards}<div>{text}</div>", "<div>{text}</div><div>{cards}</div>"]
)
def test_the_cards_beside_a_text_stay(text_of, page, card):
    text = text_of(
        HEADLINE + page.format(cards="".join(map(card.format, range(16))), text=prose(0, 4))
    )
    assert (text.count("Brass pump"), text.count("$1")) == (16, 16)


@pytest.mark.parametrize(
    "title",
    [
        "<header><h2><a href=/{0}>Title {0}</a></h2><p><time>3 May</time></p></header>",
        "<a href=/{0}><h3>Title {0}</h3></a>",
        "<div class=head><h2><a href=/{0}>Title {0}</a></h2></div>",
    ],
)
def test_an_index_keeps_its_linked_titles(text_of, title):
    posts = "".join(f"<article>{title.format(n)}{prose(n, n + 1)}</article>" for n in range(5))
    text = text_of(posts)
    assert (text.count("Title"), text.count("Crossing")) == (5, 5)


def test_a_copy_for_another_screen_goes():
    html = LAYOUTS["large"].format(
        f"<div class=a>{prose(0, 4)}</div><div class=b>{prose(0, 4)}</div>"
    )
    assert plain_text(html, main_content=True).count("Crossing") == 4


@pytest.mark.parametrize(
    "waiting",
    [
        f"<div hidden id=S:0>{prose(0, 4)}</div>",
        f"<div hidden id=S:a>{prose(0, 2)}</div><div hidden id=S:b>{prose(2, 4)}</div>",
        f"<div style='VISIBILITY: hidden'><div>{prose(0, 4)}</div></div>",
        "".join(f"<section style=visibility:hidden>{prose(n, n + 1)}</section>" for n in range(4)),
        f"<div id=app style=display:none>{prose(0, 4)}<p hidden>Secret</p></div>",
        f"<main hidden>{prose(0, 4)}</main>",
    ],
)
def test_what_waits_for_a_script_is_read_on_an_empty_page(text_of, waiting):
    assert text_of(f"<p>Loading…</p>{waiting}") == plain_text(prose(0, 4))


def test_other_hidden_text_is_not_read_on_an_empty_page():
    html = f"<p>Closed today.</p><div hidden>{prose(0, 9)}</div>"
    assert plain_text(html, main_content=True) == "Closed today."


def test_what_waits_is_not_read_beside_a_text():
    html = f"<div style=visibility:hidden>{prose(3, 20)}</div><div>{prose(0, 3)}</div>"
    assert plain_text(html, main_content=True) == plain_text(prose(0, 3))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"<header>{HEADLINE}</header><div>{prose(0, 4)}</div>", ("h1", "Night ferry")),
        (f"<h2>Night <i>ferry</i></h2>{prose(0, 4)}", ("h2", "Night ferry")),
        ("<h1>Night<br>ferry</h1>", ("h1", "Night ferry")),
        ("<h1><div>Night</div><div>ferry</div></h1>", ("h1", "Night ferry")),
        ("<h1>Night ferry<a href=#top>¶</a></h1>", ("h1", "Night ferry")),
        ("<h1><a href='#top'>#</a> Night ferry</h1>", ("h1", "Night ferry")),
        ("<h1><a href=#c>Ferries in C#</a></h1>", ("h1", "Ferries in C#")),
        (f"<div class=sidebar>{HEADLINE}</div>", ("h1", "Night ferry")),
        (f"<div>Night ferry - Island News</div>{prose(0, 4)}", (None, "")),
        (prose(0, 4), (None, "")),
    ],
)
def test_the_headline_is_named(body, expected):
    for chunks in ([TITLE + body], pieces(TITLE + body)):
        document = Document(DEFAULT_LIMITS)
        reading = Pass(finder := MainContentFinder(document), document)
        for chunk in chunks:
            reading.feed(chunk)
        reading.close()
        content = finder.result(False)
        assert (content.headline and content.headline.name, content.headline_text) == expected


def test_a_page_of_too_many_elements_still_names_its_headline():
    document = Document(DEFAULT_LIMITS)
    reading = Pass(finder := MainContentFinder(document), document)
    reading.feed(TITLE + HEADLINE + "<br>" * 41_000)
    reading.close()
    assert finder.result(False).headline_text == "Night ferry"
