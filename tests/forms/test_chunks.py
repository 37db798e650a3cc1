"""`paginate` in the written forms, by a caller's unit, and with repeats."""

import itertools
import zlib

import pytest

from streamtrunc import LimitError, clean_html, paginate, plain_text, to_markdown, truncate
from tests.excerpt.oracle import embeds_safely
from tests.forms.checkers import check_clean, letters
from tests.forms.generated import hostile, punctuated
from tests.support import every_form, random_pieces, seeds

FORMS = {"markdown": to_markdown, "clean": clean_html, "text": plain_text}
REPEATS = {"repeat_headings": True, "repeat_table_headers": True}
UNITS = {
    "a cost for each call": lambda text: 7 + len(text) // 3,
    "a square": lambda text: len(text) ** 2 // 200,
    "one that may shrink": lambda text: len(text) // 3 + zlib.crc32(text.encode()) % 20,
    "distinct characters": lambda text: 2 * len(set(text)),
}


@pytest.fixture(scope="module")
def tokens():
    pytest.importorskip("tokenizers")
    try:
        return pytest.importorskip("benchmarks.chunking").gpt2()
    except Exception as error:  # The library raises a plain `Exception` where it has no network.
        pytest.skip(f"the GPT-2 tokenizer could not be downloaded: {error}")


def contents(html, **options):
    (only,) = {tuple(p.content for p in paginate(form, **options)) for form in every_form(html)}
    return list(only)


def squeezed(texts):
    return "".join("".join(texts).split())


@pytest.mark.parametrize("size", [128, 256, 512])
@pytest.mark.parametrize("form", [*FORMS, "html"])
def test_posts_in_real_tokens(corpus, tokens, lexbor, form, size):
    from benchmarks.shape import render

    for post in corpus.posts()[size // 128 :: 40]:
        post = post.replace("href=", "x=") if (form, size) == ("html", 128) else post
        parts = list(paginate(post, format=form, size=size, unit=tokens))
        assert max(tokens(part.content) for part in parts) <= size
        (whole,) = paginate(post, size=10**8)
        assert squeezed(part.text for part in parts) == squeezed(whole.text)
        for part in parts:
            if form == "markdown":  # An open fence would take in what follows.
                assert render(part.content + "\n\nend").endswith("<p>end</p>\n")
            elif form == "clean":
                check_clean(lexbor, part.content)
            elif form == "html":
                assert embeds_safely(lexbor, part.content)


@pytest.mark.parametrize("form", FORMS)
def test_no_real_page_raises(corpus, form):
    for page in list(corpus.pages().values())[len(form) :: 20]:
        options = {"format": form, "size": 500, "overlap": 80, "encoding": "utf-8", **REPEATS}
        assert max(len(part.content.encode()) for part in paginate(page, **options)) <= 500


@pytest.mark.parametrize("unit", UNITS)
@pytest.mark.parametrize("form", FORMS)
def test_a_unit_that_does_not_add_up(form, unit):
    measure = UNITS[unit]
    for seed in range(5):
        html, options = punctuated(seed), {"format": form, "size": 60, "unit": measure}
        parts = list(paginate(html, **options))
        assert all(measure(part.content) <= 60 for part in parts)
        assert list(paginate(random_pieces(html, seed, 200), **options)) == parts
        assert measure(FORMS[form](html, size=60, unit=measure)) <= 60
        assert measure(truncate(html, size=60, unit=measure)) <= 60


@pytest.mark.parametrize("form", FORMS)
def test_the_contents_add_up_to_the_whole(lexbor, form):
    render = pytest.importorskip("benchmarks.shape").render

    def shown(content):
        html = render(content) if form == "markdown" else content
        return letters(html if form == "text" else lexbor(html).body.text())

    for seed in seeds(60):
        html, options = punctuated(seed), {"format": form, "size": 200 + seed}
        parts = [shown(part.content) for part in paginate(html, **options)]
        assert "".join(parts) == shown(FORMS[form](html)), html


@pytest.mark.parametrize("form", [*FORMS, "html"])
def test_repeats_stay_within_the_size_in_any_chunking(lexbor, form):
    for seed in seeds(80):
        html = hostile(seed) if seed % 3 else punctuated(seed)
        options = {"format": form, "size": 400, "words": 2 + seed % 30, "overlap": 60, **REPEATS}
        parts = list(paginate(html, **options))
        assert list(paginate(random_pieces(html, seed), **options)) == parts, html
        assert all(len(part.content.encode()) <= 400 for part in parts), html
        assert all(one.end <= other.start for one, other in itertools.pairwise(parts)), html
        assert form != "html" or all(embeds_safely(lexbor, part.content) for part in parts), html


STORY = "<h1>A</h1><h2>B</h2><p>One is here. Two is here. Three is here. Four is here.</p>"
TABLE = "<table><tr><th>a<th>b<tr><td>1<td>2<tr><td>3<td>4</table>"
HEADER = "| a | b |\n| --- | --- |\n"


@pytest.mark.parametrize(
    ("html", "options", "expected"),
    [
        (
            STORY,
            {"size": 46, "overlap": 15},
            [
                "# A\n\n## B\n\nOne is here. Two is here.",
                "Two is here. Three is here. Four is here.",
            ],
        ),
        (
            STORY,
            {"size": 46, "repeat_headings": True},
            [
                "# A\n\n## B\n\nOne is here. Two is here.",
                "# A\n\n## B\n\nThree is here. Four is here.",
            ],
        ),
        (
            TABLE,
            {"words": 4, "repeat_table_headers": True},
            [HEADER + "| 1 | 2 |", HEADER + "| 3 | 4 |"],
        ),
        ("<pre>a b\nc d</pre>", {"words": 3}, ["```\na b\n```", "```\nc d\n```"]),
        ("<blockquote><ol><li>a<li>b</ol>", {"words": 1}, ["> 1. a", "> 2. b"]),
        (f"<a href=/a title={'t' * 99}>b</a>", {"size": 40}, ["[b](/a)"]),
        (f"<a href=/{'a' * 99}>b</a> <img src={'a' * 99} alt=c>", {"size": 40}, ["b c"]),
    ],
)
def test_each_part_of_markdown_stands_alone(html, options, expected):
    assert contents(html, format="markdown", **options) == expected


def test_white_space_between_blocks_does_not_shorten_an_overlap():
    html = "<ul>" + f"<li>tea</li>{' ' * 90}<li>rum{' ' * 90}</li>" * 4
    assert contents(html, format="text", size=40, overlap=12)[1] == "- tea\n- rum\n- tea\n- rum"


def test_only_the_content_knows_of_repeats():
    last = list(paginate(STORY, size=75, repeat_headings=True))[-1]
    assert (last.html, last.text) == ("<p>Four is here.</p>", "Four is here.")
    assert last.content == "<h1>A</h1><h2>B</h2>" + last.html


def test_a_part_comes_before_the_input_ends():
    endless = itertools.repeat("<p>The ferry leaves at dawn.</p>")
    first = next(paginate(endless, format="markdown", size=12, unit=lambda t: len(t.split())))
    assert first.content == "The ferry leaves at dawn.\n\nThe ferry leaves at dawn."


@pytest.mark.parametrize("form", [*FORMS, "html"])
def test_a_formula_whose_cdata_never_ends(form):
    parts = paginate("<math><![CDATA[" + "x" * 99, size=40, format=form)
    assert "".join(part.text for part in parts) == "x" * 99


def test_an_error_of_the_unit_passes_through():
    with pytest.raises(ZeroDivisionError):
        list(paginate("<p>a", size=5, unit=lambda text: 1 // 0))


def test_a_unit_that_nothing_fits_is_an_error():
    with pytest.raises(LimitError, match="size=5"):
        list(paginate("<p>a", format="text", size=5, unit=lambda text: 6))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 9, "format": "pdf"}, "format must be"),
        ({"size": 9, "links": True}, "no option links"),
        ({"size": 9, "format": "text", "images": False}, "no option images"),
        ({"words": 9, "overlap": 2}, "needs size"),
        ({"size": 9, "overlap": -1}, "overlap must be"),
    ],
)
def test_wrong_options_fail_at_the_call(options, message):
    with pytest.raises(ValueError, match=message):
        paginate("", **options)


def test_an_overlap_never_crosses_a_heading():
    html = "<p>Before it.</p><h2>Fares</h2><p>One. " + "It costs nine pounds. " * 9
    for size in range(70, 150, 7):
        parts = list(paginate(html, format="markdown", size=size, overlap=size // 2))
        assert any(part.content != part.text for part in parts[1:])
        assert sum("Before" in part.content for part in parts) == 1
        assert sum("Fares" in part.content for part in parts) == 1


def test_only_the_innermost_of_deeply_nested_terms_are_repeated():
    parts = paginate("<dl><dt>a<dd>" * 1500, format="text", words=500, repeat_headings=True)
    assert [part.content.count("a") for part in parts] == [500, 515, 515]
