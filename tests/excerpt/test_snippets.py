"""Which passage a snippet shows, and where it ends."""

import itertools
import random

import pytest

from streamtrunc import snippet
from tests.support import every_form, pieces

FILLER = f"<p>{'Lorem ipsum dolor sit amet. ' * 8}</p>"
TEN = "one two three four five six seven eight nine ten"


def found(html, query, **options):
    (only,) = {snippet(form, query, **options) for form in every_form(html)}
    return only.replace("<mark>", "[").replace("</mark>", "]")


@pytest.mark.parametrize(
    ("first", "second", "query", "expected"),
    [
        (
            "How to get the fare.",
            "A winch lifts it.",
            "how to use the winch",
            "…A [winch] lifts it.",
        ),
        ("One winch lifts it.", "Oil the old winch.", "the winch", "…Oil [the] old [winch]."),
        ("The red old winch.", "Oil the red winch.", "the winch", "…Oil [the] red [winch]."),
        ("Nothing is of use.", "How to pay up.", "how to", "…[How] [to] pay up."),
        ("Some jobs are here.", "Our IT jobs pay.", "IT jobs", "…Our [IT] [jobs] pay."),
        ("Only a winch here.", "Who is it for?", '"who" absent', "…[Who] is it for?"),
        ("Nothing of use here.", "How to pay up.", "how to winch", "Nothing of use here."),
    ],
)
def test_function_words_only_break_ties(first, second, query, expected):
    assert found(f"<p>{first}</p>{FILLER}<p>{second}</p>", query, words=4) == expected


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("c++", "C, [C++]17, C# and C+ in Node.js"),
        ("(C#)", "C, C++17, [C#] and C+ in Node.js"),
        ("c+", "C, C++17, C# and [C+] in Node.js"),
        ('"c# and"', "C, C++17, [C# and] C+ in Node.js"),
        ('"c++ and"', "C, C++17, C# and C+ in Node.js"),
        ("c++/c#", "C, [C++]17, [C#] and C+ in Node.js"),
        ("node+js ++ #", "C, C++17, C# and C+ in [Node].[js]"),
    ],
)
def test_signs_at_the_end_of_a_word_must_match(query, expected):
    assert found("C, C<b>+</b>+17, C# and C+ in Node.js", query) == expected


@pytest.mark.parametrize(
    "earlier",
    [
        "<pre>oil(winch)</pre>",
        "<pre><code># Oil the winch.\n<b>winch</b>.oil()</code></pre>",
        "<h2>Oil winch</h2>",
        "<ul><li>Winch oil<li>Rope</ul>",
        "<p>Bring oil.<p>Winch it.",
    ],
)
def test_prose_in_one_block_wins_a_tie(earlier):
    html = f"{earlier}{FILLER}<p>Oil each old winch.</p>"
    assert found(html, "oil winch", words=4) == "…[Oil] each old [winch]."


def test_code_wins_with_more_terms_and_loses_at_any_distance():
    code = "<pre>oil(winch)</pre>"
    assert found(f"<p>A winch.</p>{FILLER}{code}{FILLER}", "oil winch") == "…[oil]([winch])…"
    assert snippet(code + FILLER * 200 + "<p>A winch.", "winch") == "…A <mark>winch</mark>."


def test_a_match_in_a_label_ends_an_endless_search():
    html = itertools.chain(["<h1>Winch</h1>"], itertools.repeat(FILLER))
    assert snippet(html, "winch", words=2) == "<mark>Winch</mark>… Lorem…"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<h2>The winch</h2><p>It lifts.", "The [winch]… It lifts."),
        ("<p>A winch lifts.<h2>Fares</h2><p>Pay.", "A [winch] lifts."),
        ("<h2>The winch</h2><p>Oil it.", "The [winch]… [Oil] it."),
        ("<h2>Which winch?</h2><p>Oil it.", "Which [winch]? [Oil] it."),
        ("<h1>Ferry</h1><p>It sails.<h2>Fares</h2>", "Ferry… It sails."),
        ("<p>A winch lifts.<pre>lift()</pre>", "A [winch] lifts."),
        ("<p>Start the winch:<pre>lift()</pre><p>Wait.", "Start the [winch]: lift()…"),
        (f"<ul><li>winch {TEN}<li>rope</ul>", f"[winch] {TEN}…"),
        (f"<p>Winch {TEN}.<p>Go on.", f"[Winch] {TEN}. Go on."),
        (f"<p>Winch {TEN}.<p>Go {TEN}.", f"[Winch] {TEN}."),
        ("<h2 hidden>Fares</h2><p>A winch.<p>Go on.", "A [winch]. Go on."),
        ("<p>A winch.<pre></pre><h2> </h2><p>Go on.", "A [winch]. Go on."),
    ],
)
def test_it_ends_at_a_block_where_the_next_would_read_badly(html, expected):
    assert found(html, "oil winch", words=20) == expected


def test_text_without_spaces_is_bounded():
    thai = "ภาษา" * 5000
    result = snippet(f"<p>{thai}ไทย{thai}", "ไทย", words=2)
    assert result == f"…{thai[-24:]}<mark>ไทย</mark>{thai[:73]}…"
    assert snippet("x" * 20_000, "absent") == "x" * 1500 + "…"
    assert snippet("a " + "x" * 20_000, "a") == "<mark>a</mark>…"
    assert len(snippet("x" + "\u0301" * 20_000, "absent")) == 1501
    assert snippet("x" * 20_000, "absent", chars=2000) == "x" * 2000 + "…"


@pytest.mark.parametrize("seed", range(12))
def test_a_long_document_gives_one_snippet_in_any_chunking(seed):
    choose = random.Random(seed)
    parts = ["<p>", "<h2>", "</h2>", "<pre>", "</pre>", "<br>", "the ", "End. ", "\n", "ภาษา" * 40]
    parts += ["lorem ipsum "] * 20
    words = choose.choices([*parts, "oil ", "winch ", "c++ "], [20] * len(parts) + [1] * 3, k=2500)
    html, query = "".join(words), choose.choice(["oil", "the winch", "oil winch c++"])
    options = choose.choice([{}, {"words": 2}, {"chars": 40}])
    whole = snippet(html, query, **options)
    assert "<mark>" in whole
    assert {snippet(pieces(html, size), query, **options) for size in (61, 1500)} == {whole}
