import pytest

from streamtrunc import SelectorError, capture, excerpt

PAGE = """<!doctype html><html id=0><body id=1>
<div id=2 class="a\tB" lang=en-GB data-x="One two"><p id=3></p><h2 id=4></h2><p id=5 class=a:b>
<b id=6 title="x&amp;y"></b></p><p id=7 class="é" title=""></p></div>
<table id=8><tr id=9><td id=10><input id=11 type=TEXT></table>"""

FORMS = r"""* p #\33  .a .B .b .a\:b .\e9 .é div.a.B [title] [title=""] [title="x&y"] [lang|=en]
[data-x~=two] [data-x^=One] [data-x$='wo'] [data-x*="e\20t"] [data-x^=""] [data-x*=ONE]
[type=text] div>p body>p h2+p h2~p p+p p,b :root :root>* p:first-child p:first-of-type
:first-of-type:not(head) *>:nth-child(2) p:nth-child(odd) p:nth-child(even) p:nth-child(-n+3)
p:nth-child(2n-1) p:nth-child(n+3) p:nth-of-type(2) p:not(.é,:first-child) :is(h2,b)
p:not(h2+p) :is(div>p)>b table>tbody>tr table>tr DIV>P""".split()


@pytest.mark.parametrize("selector", [*FORMS, "div b", "[data-x*=ONE i]", " p , div  >  h2 "])
def test_each_form_agrees_with_lexbor(lexbor, selector):
    expected = [node.id for node in lexbor(PAGE).css(selector) if node.id]
    assert capture(PAGE, {"id": f"{selector}::attr(id)"})["id"] == expected


@pytest.mark.parametrize(
    "value", ["og:title", "/a/b.png?c=1,2#d", "https://h/(a)", "1.5", "it's", "a>b", "i"]
)
@pytest.mark.parametrize("form", ["[x={}]", "[ x ^= {} i ]", "p:not(:not([x={}]))"])
def test_an_unquoted_value_runs_to_a_space_or_the_bracket(value, form):
    html = f'<p x=zero>no<p x="{value}">yes'
    assert capture(html, {"p": form.format(value)}) == {"p": ["yes"]}


@pytest.mark.parametrize("selector", ["li:last-child", "a:has(b)", "p:empty", ":only-child"])
def test_what_needs_later_input_says_so(selector):
    with pytest.raises(SelectorError, match="later input"):
        excerpt("", skip=selector)


@pytest.mark.parametrize(
    "selector",
    [*"p> >p p,,a . # [a [a=] [a='b] p:hover p::before :not( :nth-child(x) a|b p) \\".split(), " "],
)
def test_a_malformed_selector(selector):
    with pytest.raises(SelectorError, match="bad selector"):
        excerpt("", skip=selector)


def test_deep_nesting_is_refused():
    with pytest.raises(SelectorError, match="nests"):
        excerpt("", skip=":not(" * 2000 + "a" + ")" * 2000)


REAL = """a[href] | div p | ul > li | h2 + p | h2 ~ p | li:first-child | li:nth-child(2n+1) a
p:first-of-type | div:nth-of-type(2) > * | :root > body > div | a:not([rel], nav a) | #content
:is(h1, h2, h3) | .content | [class~=title] | [href^="https:"] | img[src$=".JPG" i] | svg path
[class*=nav] a | [lang|=en] | meta[name=description] | head > script
table > tbody > tr | .\\61 d"""


def test_real_pages_agree_with_lexbor(corpus, lexbor):
    selectors = REAL.replace("\n", " | ").split(" | ")
    same = 0
    for page in corpus.pages().values():
        tree = lexbor(page.decode())
        found = capture(page.decode(), {each: f"{each}::html" for each in selectors})
        for selector in selectors:
            nodes = {node.mem_id: node.tag.lower() for node in tree.css(selector)}
            same += len(nodes) == len(found[selector]) and all(
                tag == "tbody" or html.lower().startswith(f"<{tag}") or html[:4] in ("</p>", "")
                for tag, html in zip(nodes.values(), found[selector], strict=True)
            )
    pairs = len(selectors) * len(corpus.pages())
    assert same / pairs >= 0.98


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("div ::attr(id)", ["1", "2", "3"]),
        ("div > ::attr(id)", ["2"]),
        ("b::attr(id), p ::attr(id)", ["2", "3"]),
        ("div, b::attr(id)", ["1", "3"]),
        ("p::text, b", ["x", "x"]),
        ('[title="a::text, b"]::attr(id), :is(i, b)::attr(id)', ["2", "3"]),
        ("[lang=a,b::text]::attr(id)", ["3"]),
    ],
)
def test_endings(field, expected):
    html = '<div id=1><p id=2 title="a::text, b"><b id=3 lang=a,b::text>x</div><u id=4>'
    assert capture(html, {"key": field})["key"] == expected


@pytest.mark.parametrize("field", ["a::text, b::html", "a::attr(x), b::attr(y)", "a::html, b"])
def test_differing_endings_are_refused(field):
    with pytest.raises(SelectorError, match="endings differ"):
        capture("", {"key": field})
