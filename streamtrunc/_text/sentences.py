"""Where sentences end, in decoded text."""

from __future__ import annotations

import re

from .display import EDGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_CLOSERS = "\"')\\]”’“»«」』）】》"
# French puts a space before its closing quote, and a citation follows the stop.
_TRAILING = rf"(?>[{_CLOSERS}]|[ \xa0\u202f]»(?!\w)|\[\d{{1,3}}\])*+"
# With those of Greek, Armenian, Arabic, Urdu, the Indic scripts, Tibetan, Burmese, Ethiopic,
# Canadian syllabics, Khmer and Mongolian.
_STOPS = ".!?…‼⁇⁈⁉\u037e։؟۔।॥།။።፧᙮។៕᠃"
_WIDE_STOPS = "。！？．｡"
_SENTENCE_END = re.compile(
    rf"[{_STOPS}](?<![{_STOPS}].)[{_STOPS}]*+{_TRAILING}(?=[\xa0\u2007\u202f]*+[^\S\xa0\u2007\u202f])"
    rf"|(?!(?<=\d)．\d)[{_WIDE_STOPS}]++[\"')\]”’」』）】》]*+|{EDGE}"
)
_WORD_BEFORE = re.compile(r"[\w.]*\Z")
_NEXT_WORD = re.compile(r"\s*+\W{0,3}(\w*)")
_LONGEST_ABBREVIATION = 12
# Something always follows these.
_TITLES = frozenset(
    """Mr Mrs Ms Mx Dr Drs Prof St Ste Mt Ft Gen Gov Sen Rep Rev Hon Pres Capt Col Lt Maj Sgt Cpl
    Adm Fr Msgr Messrs Mme Mmes Mlle MM Sra Srta Dra Hr Dipl Ing vs v cf Cf viz e.g E.g i.e I.e
    approx ca incl esp resp z.B d.h bzw vgl ggf sog u.a p.ej ул им проф т.е т.к""".split()
)
# These go on where a number follows.
_BEFORE_NUMBERS = frozenset(
    """jan feb mar apr jun jul aug sep sept oct nov dec okt dez no nos nr fig figs eq eqs vol vols
    pp p pg ch chap sec art para tab ref ver rev ed op est ext tel apt rm min max avg abb bd núm pág
    al рис стр с""".split()
)
# These may end a sentence, but do so only before a word that usually starts one.
_SHORTENED = frozenset("Jr Sr Inc Ltd Co Corp Bros Ave Blvd Rd Dept Univ etc al".split())
_STARTERS = frozenset(
    """A An And As At But For He Her His How However I If In It Its My Now On Our She So That The
    Their Then There These They This Those We What When You Yet""".split()
)
# In German and its neighbours, a number with a dot is an ordinal.
_BEFORE_ORDINALS = frozenset(
    "am im vom zum zur beim der die das den dem des sein seine seinen ihr ihre ihren".split()
)
_MONTHS = frozenset(
    "Januar Februar März April Mai Juni Juli August September Oktober November Dezember".split()
)


def sentence_ends(text: str, start: int = 0) -> Iterator[int]:
    """A block's edge is one too."""
    for stop in _SENTENCE_END.finditer(text, start):
        if stop[0] == EDGE:
            yield stop.start()
        elif stop[0][0] not in ".!?…" or _ends_sentence(text, stop):
            yield stop.end()


def last_sentence_end(text: str, limit: int) -> int:
    """Where the last sentence ends that lies wholly before `limit`; 0 if there is none."""
    first = len(text) - len(text.lstrip())
    # Nothing before the last edge can be the answer.
    start = max(text.rfind(EDGE, first, limit + 1), first)
    found = 0
    for end in sentence_ends(text, start):
        if end > limit:
            break
        found = end
    return found


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    following = _NEXT_WORD.match(text, stop.end())
    assert following is not None
    next_word = following[1]
    if next_word[:1].islower():
        return False
    if stop[0] != ".":
        return True
    before = text[max(stop.start() - 2 * _LONGEST_ABBREVIATION, 0) : stop.start()]
    found = _WORD_BEFORE.search(before[-_LONGEST_ABBREVIATION:])
    assert found is not None
    word = found[0]
    if word.isdecimal() and len(word) < 3:
        earlier = before[: -len(word)].rstrip(" \n").rpartition(EDGE)[2].split()
        # With nothing before it, it numbers an item.
        is_ordinal = (
            not earlier or earlier[-1].lower() in _BEFORE_ORDINALS or earlier[-1][-1] == ":"
        )
        return not (is_ordinal or next_word in _MONTHS)
    if word in _TITLES or (next_word[:1].isdigit() and word.lower() in _BEFORE_NUMBERS):
        return False
    starts_sentence = next_word in _STARTERS and following.end() < len(text)
    if len(word) == 1 and word.isalpha():  # An initial, or half of `z. B.`.
        return (starts_sentence and len(next_word) > 1) or (word.islower() and len(next_word) > 1)
    is_dotted = re.fullmatch(r"(?:[^\W\d]{1,2}\.)+[^\W\d]", word) is not None
    return starts_sentence or not (is_dotted or word in _SHORTENED)
