"""`passages`."""

from itertools import permutations
from statistics import mean

import pytest

from streamtrunc import LimitError, Limits, passages, to_markdown
from tests.forms.generated import hostile, punctuated
from tests.support import PARAGRAPH, random_pieces, seeds

PAGE = f"""<h1>Ferry</h1>{PARAGRAPH * 5}<h2 id="bikes">Bikes</h2>
<p>Bicycles travel free. Racks are on the lower deck.</p>{PARAGRAPH * 5}
<h2 id="pets">Pets</h2><p>Dogs need a ticket.</p>{PARAGRAPH * 5}"""


def test_a_question_finds_its_passages_with_their_places():
    first, second = passages(
        PAGE, "Does a bicycle or my dog need tickets?", size=150, format="text"
    )
    assert ("Bicycles travel free." in first.content, first.anchor) == (True, "bikes")
    assert ("Dogs need a ticket." in second.content, second.anchor) == (True, "pets")
    assert [each.text for each in second.headings] == ["Ferry", "Pets"]
    assert "Dogs" in PAGE[second.start : second.end]


def test_what_fits_comes_whole_and_otherwise_no_match_gives_nothing():
    (whole,) = passages(PAGE, "absent", size=10_000, format="markdown")
    assert whole.content == to_markdown(PAGE)
    assert passages(PAGE, "absent", size=200) == passages("", "ferry", size=200) == []


@pytest.mark.parametrize(
    "words", ["log logs logging", "run running", "bus buses", "ship shipping", "stop stopped"]
)
def test_word_endings_are_ignored(words):
    for asked, written in permutations(words.split(), 2):
        (found,) = passages(f"{PARAGRAPH * 9}<h2>{written}</h2>", asked, size=20, format="text")
        assert found.content == written


def test_han_matches_by_pairs():
    html = "<p>今日は晴れです。</p>" * 40 + "<p>自転車は無料で運べます。</p>"
    assert "無料" in passages(html, "自転車の料金は?", size=60, format="text")[-1].content


@pytest.mark.parametrize("form", ["html", "markdown", "clean", "text"])
def test_passages_are_in_order_within_the_size_and_the_same_in_any_chunking(form):
    count = 0
    for seed in seeds(150):
        html, size = hostile(seed) + punctuated(seed), 20 + seed * 7 % 150
        options = {"size": size, "format": form, "unit": len if seed % 3 else "code-points"}
        parts = passages(html, "one two three", **options)
        assert sum(len(part.content) for part in parts) <= size
        offsets = [offset for part in parts for offset in (part.start, part.end)]
        assert offsets == sorted(offsets), html
        assert passages(random_pieces(html, seed), "one two three", **options) == parts, html
        count += len(parts)
    assert count > len(seeds(60))


def test_a_huge_query_or_document_is_refused():
    with pytest.raises(ValueError, match="terms"):
        passages(PAGE, [f"w{number}" for number in range(2000)], size=100)
    with pytest.raises(LimitError, match="max_held"):
        passages(PAGE, "dogs", size=100, limits=Limits(max_held=1000))


def test_most_of_the_evidence_is_found(corpus):
    from benchmarks.answering import scores

    assert mean(scores(step=6)) > 0.76
