"""Going to a place: `section`, `start`, `end`, `outline` and anchors."""

import itertools
import pickle
import random
from collections import Counter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import streamtrunc
from streamtrunc import (
    ExcerptParser,
    Limits,
    Part,
    excerpt,
    outline,
    paginate,
    plain_text,
    to_markdown,
)
from streamtrunc.handlers import Outline
from tests.excerpt.oracle import embeds_safely
from tests.support import every_form, pieces, random_pieces, seeds, soup, well_formed

MANUAL = """<h1>Ferry</h1><p>It sails.</p>
<section id="fares"><h2>Fares</h2><ol><li>One<li id="two">Two</ol>
<div class="admonition note"><h3>Note</h3><p>Cash only.</p></div><p>No refunds.</p>
<h3 id="kids">Children</h3><p>Free.</p></section>
<h2 id="api">API</h2><dl><dt id="sail">sail()</dt><dd><p>Leaves.</p><p>Returns.</p></dd></dl>"""


def stretch(source, **options):
    return ExcerptParser(blocks=None, skip=None, **options).parse(source)


def squeezed(*results):
    return "".join("".join(each.text for each in results).split())


@given(well_formed | soup, st.booleans(), st.integers())
@example(html="<a><a><a><!--", as_bytes=False, seed=0)
def test_the_stretches_on_each_side_of_an_offset_add_up(lexbor, html, as_bytes, seed):
    data = html.replace("\0", "").encode() if as_bytes else html  # NUL would suggest UTF-16.
    offset = random.Random(seed).randint(0, len(data))
    before, after = stretch(data, end=offset), stretch(data, start=offset)
    assert squeezed(before, after) == squeezed(stretch(data))
    assert embeds_safely(lexbor, before.html)
    assert embeds_safely(lexbor, after.html)
    for options, expected in (({"end": offset}, before), ({"start": offset}, after)):
        assert stretch(pieces(data), **options) == expected
        assert to_markdown(random_pieces(data, seed), **options) == to_markdown(data, **options)


_PARTS = ["<p>Text.</p>", "<ul><li>a<li>b</ul>", "<section{}>", "</section>", "<div{}>", "</div>"]
_PARTS += [f"<h{level}{{}}>Title é</h{level}>" for level in (1, 2, 2, 3)]
_PARTS += ["<h2><a{}></a>Title</h2>", "<aside>", "</aside>", "<a{}></a>", "<dl><dt{}>a<dd>b</dl>"]


def manual(seed):
    choose = random.Random(seed)
    parts = enumerate(choose.choices(_PARTS, k=choose.randint(1, 14)))
    return "".join(part.format(choose.choice(["", f' id="i{n}"'])) for n, part in parts)


@pytest.mark.parametrize("cast", [str, str.encode])
def test_a_section_by_its_id_is_the_same_by_its_offsets(cast):
    count = 0
    for seed in seeds(400):
        data = cast(manual(seed))
        sections = outline(data)
        assert outline(pieces(data)) == sections
        for each in filter(lambda section: section.id, sections):
            by_id = to_markdown(data, section=each.id)
            assert by_id == to_markdown(data, start=each.start, end=each.end), data
            assert by_id == to_markdown(random_pieces(data, seed), section=each.id), data
            count += 1
    assert count > len(seeds(400))


def test_the_handler_and_the_parts_know_the_same_headings():
    for html in map(manual, seeds(200)):
        expected = [(each.level, each.text, each.id) for each in outline(html)]
        found = streamtrunc.Chain([Outline]).run(html).metadata
        columns = (found.get(f"outline.{name}", []) for name in ("level", "text", "id"))
        assert [(int(level), *rest) for level, *rest in zip(*columns, strict=True)] == expected
        parts = paginate(html, before="h1, h2, h3")
        last = [tuple(vars(x.headings[-1]).values()) for x in parts if "<h" in x.html]
        assert last == expected, html


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"section": "#kids"}, "### Children\n\nFree."),
        ({"section": "two"}, "2. Two"),
        ({"section": "sail"}, "sail()\n\nLeaves.\n\nReturns."),
        ({"section": "fares", "words": 2, "ellipsis": ""}, "## Fares\n\n1. One"),
        ({"section": "fares", "start": MANUAL.index("<h3 id")}, "### Children\n\nFree."),
        ({"section": "absent"}, ""),
        ({"start": 10_000}, ""),
        ({"start": 5, "end": 5}, ""),
    ],
)
def test_what_a_place_gives(options, expected):
    assert {to_markdown(source, **options) for source in every_form(MANUAL)} == {expected}


@pytest.mark.parametrize("options", [{"start": -1}, {"end": -1}, {"start": 5, "end": 4}])
@pytest.mark.parametrize("call", [excerpt, outline, plain_text, streamtrunc.blurb])
def test_a_bad_offset_is_refused(call, options):
    with pytest.raises(ValueError, match=r"start|end"):
        call(MANUAL, **options)


def test_reading_stops_at_the_end_and_holds_nothing_before_the_start():
    filler = ["<h2>Other</h2><p>It is of no interest.</p>" * 100] * 50
    source = itertools.chain(filler, [MANUAL], itertools.repeat("<p>More.</p>"))
    text = plain_text(source, section="kids", limits=Limits(max_held=20_000))
    assert text == "Children\n\nFree."


def test_a_part_knows_its_anchor_and_a_note_governs_only_itself():
    parts = {part.text: part for part in paginate(MANUAL, before="p")}
    assert [each.text for each in parts["No refunds. Children"].headings] == ["Ferry", "Fares"]
    assert [part.anchor for part in parts.values()][-3:] == ["kids", "sail", "sail"]
    assert pickle.loads(pickle.dumps(parts["Returns."])).anchor == "sail"


def test_a_repeated_heading_keeps_its_formula():
    html = "<h2>On <math><msup><mi>x</mi><mn>2</mn></msup></math></h2><p>One.<p>Two."
    *_, last = paginate(html, format="markdown", before="p + p", repeat_headings=True)
    assert last.content == "## On $x^{2}$\n\nTwo."


def test_a_part_from_before_anchors_has_none():
    part = object.__new__(Part)
    part.__setstate__({"html": "a", "text": "a", "start": 0, "end": 1, "headings": ()})
    assert part.anchor == ""


def test_the_chunks_of_real_manuals_know_where_they_are(corpus):
    manuals, counts = pytest.importorskip("benchmarks.manuals"), Counter()
    for html in corpus.manual_pages()[::3]:
        manuals.check_page(html, counts)
    assert counts["with an anchor"] >= 0.95 * counts["chunks"] > 100
    assert counts["that end on a term or title"] < 0.01 * counts["chunks"]
    assert counts["that start inside a line"] == 0 < counts["overlaps in code"]
    assert manuals.ends_on_title("<p>a</p><dl><dt>b</dt></dl>")


@pytest.mark.parametrize("options", [{"section": "absent"}, {"start": 10_000}, {"end": 0}])
def test_an_empty_stretch_has_no_outline(options):
    assert outline(MANUAL, **options) == outline(pieces(MANUAL), **options) == []


def test_a_marker_at_the_start_of_a_stretch_is_read_in_any_encoding():
    html = "<p>one</p><!--mäh--><p>two</p>"
    assert plain_text(html.encode(), marker="mäh", start=10) == ""


def test_anchors_around_a_heading_and_around_an_icon():
    html = "<a name=x><h2>X</h2></a><p>One<h2>Y</h2><a id=y href=#y><svg></svg></a><p>Two<h2>Z</h2>"
    assert [each.id for each in outline(html)] == ["x", "y", ""]
    assert [plain_text(html, section=name) for name in "xy"] == ["X\n\nOne", "Y\n\nTwo"]
