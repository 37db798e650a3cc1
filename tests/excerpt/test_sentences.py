"""Where sentences and characters end."""

import pytest

from streamtrunc import truncate
from tests.support import every_form


def cut(html, **options):
    (only,) = {truncate(form, ellipsis="", **options) for form in every_form(html)}
    return only


@pytest.mark.parametrize(
    "sentence",
    [
        "Er sagte ›Geh.‹",
        "Er sagte „Sag ‚Geh!‘“",
        "Il dit ‹\u202fVa.\u202f›",
        "Il dit « ‹ Va ! › »",
        "Il dit «\u2009Va.\u2009»",
        "Han sa ’Gå.’",
        "It sank twice.<sup>1</sup>",
        "It sank twice.<sup>12,13</sup>",
        "It “sank.”<sup>1</sup>",
        "It sank twice.²",
        "It sank twice.[note 1][a]",
    ],
)
def test_what_follows_the_stop_belongs_to_the_sentence(sentence):
    html = f"<p>{sentence} Then came the long night</p>"
    assert cut(html, words=len(sentence.split()) + 2, boundary="sentence") == f"<p>{sentence}</p>"


@pytest.mark.parametrize("closer", "〉〕〟＂｣﹂»")
def test_closing_quotes_where_no_space_follows(closer):
    assert cut(f"行け。{closer}それから夜", chars=6, boundary="sentence") == f"行け。{closer}"


@pytest.mark.parametrize("middle", ["Fig.1 Shows", "No.10 Downing", "3.11 Beta", "ls.1 page"])
def test_a_number_after_a_dot_is_not_always_a_footnote(middle):
    assert cut(f"Go. See {middle} and more", words=4, boundary="sentence") == "Go."


def test_a_quote_after_a_space_may_open_the_next_sentence():
    assert cut("Er ging. ›Komm doch her‹", words=3, boundary="sentence") == "Er ging."


@pytest.mark.parametrize(
    "characters",
    [
        ["क\u094d\u093cष", "x"],  # A nukta follows the linker.
        ["क\u093c\u094d\u200d\u0951ष\u094dमि", "क"],
        ["क\u094d\u200c", "ष"],  # A non-joiner asks for no conjunct.
        ["क\u094d", "अ"],  # A vowel is no part of a conjunct.
        ["क\u200d", "ष"],
        ["क\u094dा", "ष"],
        ["ক\u09cd\u09bcষ", "ក\u17d2ក"],
        ["क\u094d", "🇳🇴", "🇳🇴"],
    ],
)
def test_a_conjunct_is_one_character(characters):
    text = "".join(characters)
    for count in range(1, len(characters) + 1):
        kept = "".join(characters[:count])
        assert cut(text, chars=count) == kept
        assert cut(text, size=len(kept.encode())) == kept
        assert cut(text, size=len(kept.encode()) - 1) == "".join(characters[: count - 1])
