"""Where sentences end, in decoded text."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._base.patterns import lazy_pattern
from .display import EDGE
from .words import NO_BREAK_SPACES

# These close in Chinese and Japanese, where no space follows to show that a quote does not open.
_WIDE_CLOSERS = "\"')\\]”’»›」』）】》〉〕〗〙〛〞〟＂＇］｝｣﹂﹄"
# Before a space any quote closes: German ends with the signs that open in English and French.
_CLOSERS = _WIDE_CLOSERS + "“‘«‹‟‛❜❞⟩}"
_FRENCH_CLOSER = rf"[ \xa0\u2009\u202f][»›”](?![^\s{_CLOSERS}\[])"
_CITATION = r"\[(?:\d{1,3}(?:[-–,] ?\d{1,3})?|[a-z]|(?:note|nb) \d{1,3})\]|[⁰¹²³⁴-⁹†‡*]"
# A raised number reads as plain digits. After a digit or a capital it is more likely a version.
_FOOTNOTE = r"(?<=[^\W\dA-Z_]{2}[.!?])\d{1,3}(?:[-–,]\d{1,3})?|(?<=[.!?)][”’\".])\d{1,3}"
_TRAILING = rf"(?>[{_CLOSERS}]|{_FRENCH_CLOSER}|{_CITATION}|{_FOOTNOTE})*+"
# Beside Latin's stops, these are of Greek, Armenian, Arabic, Urdu, the Indic scripts, Tibetan,
# Burmese, Ethiopic, Canadian syllabics, Khmer and Mongolian.
_STOPS = ".!?…‼⁇⁈⁉\u037e։؟۔།᙮៕᠃"
_WIDE_STOPS = "。！？．｡।॥။።፧។"  # No space need follow these.
# Keyboards give Greek its question mark as a semicolon, and Armenian its full stop as a colon.
_TYPED_STOP = "(?<=[\u0386-\u03ce];)|(?<=[\u0531-\u0587]:)"
_ALL_STOPS = frozenset(_STOPS + _WIDE_STOPS)
_STOPS_AND_COLONS = _ALL_STOPS | {":", "："}
_AFTER_STOP = _CLOSERS + NO_BREAK_SPACES + " "
_SENTENCE_END = lazy_pattern(
    rf"[{_STOPS}{_WIDE_STOPS};:](?:(?:{_TYPED_STOP})(?=\s)|"
    rf"(?<=[{_STOPS}])(?<![{_STOPS}].)[{_STOPS}]*+{_TRAILING}(?=[{NO_BREAK_SPACES}]*+\s)"
    rf"|(?<=[{_WIDE_STOPS}])(?!(?<=\d．)\d)[{_WIDE_STOPS}]*+[{_WIDE_CLOSERS}]*+)"
)
_LONGEST_ABBREVIATION = 12
_LONGEST_TITLE = 32
_LOOKAHEAD = 16
_USUAL_SENTENCE = 256
# These abbreviations never end a sentence, since a name or an example must follow.
_TITLES = frozenset(
    """Mr Mrs Ms Mx Dr Drs Prof St Ste Mt Ft Gen Gov Sen Rep Rev Hon Pres Capt Col Lt Maj Sgt Cpl
    Adm Fr Msgr Messrs Mme Mmes Mlle MM Sra Srta Dra Hr Dipl Ing vs v cf Cf viz e.g E.g i.e I.e
    approx ca incl esp resp z.B d.h bzw vgl ggf sog u.a p.ej ул им проф т.е т.к""".split()
)
# These abbreviations do not end a sentence where a number follows.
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
_LONGEST_LISTED = max(map(len, _TITLES | _BEFORE_NUMBERS | _SHORTENED))
_match_next_word = lazy_pattern(r"\s*+\W{0,3}(\w*)").match


def last_sentence_end(text: str, limit: int) -> int:
    """Where the last sentence ends that lies wholly before `limit`; 0 if there is none.

    A block's edge ends a sentence too.
    """
    first = len(text) - len(text.lstrip())
    edge = max(text.rfind(EDGE, first, limit + 1), 0)
    start, reach = limit + 1, _USUAL_SENTENCE
    while start > edge:  # A long block is searched only as far back as it must be.
        start, reach = max(limit - reach, edge), 8 * reach
        for stop in [*_SENTENCE_END.finditer(text, start, limit + _LOOKAHEAD)][::-1]:
            if stop.end() <= limit and _ends_sentence(text, stop):
                return stop.end()
    return edge


def sentence_ends(text: str) -> Iterator[int]:
    """Yield where each sentence ends that has a stop."""
    for stop in _SENTENCE_END.finditer(text):
        if _ends_sentence(text, stop):
            yield stop.end()


def ends_with_stop(block: str) -> bool:
    """Whether a block ends as a sentence does, with a stop and perhaps closing quotes."""
    return block.rstrip(_AFTER_STOP)[-1:] in _ALL_STOPS


def ends_as_prose(block: str) -> bool:
    """Whether a block ends with a stop, or with a colon that introduces the next."""
    return block.rstrip(_AFTER_STOP)[-1:] in _STOPS_AND_COLONS


def has_stop_after_word(text: str) -> bool:
    """Whether a sentence may end in it. The dots of a number or an initial are no such sign."""
    return re.search(rf"[^\W\d]{{2}}[{_STOPS}{_WIDE_STOPS}](?<!…)", text) is not None


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    if stop[0][0] not in ".!?…":
        before = text[max(stop.start() - _LONGEST_TITLE, 0) : stop.end()]
        return before.rfind("《") <= before.rfind("》")  # These enclose a work's title.
    after = stop.end()
    if text.startswith((" .", "\xa0."), after) and not text[after + 2 : after + 3].isalnum():
        # It is one of the dots in `. . .`.
        return False
    following = _match_next_word(text, stop.end())
    assert following is not None
    next_word = following[1]
    # Georgian letters count as lower case, but its sentences start with them.
    if next_word[:1].islower() and next_word[0].title() != next_word[0]:
        return False
    has_footnote = stop[0][0] == "." and stop[0][1:2].isdecimal()
    if has_footnote and not next_word[:1].isupper():
        return False
    if stop[0] != "." and not has_footnote:
        return True
    before = text[max(stop.start() - 2 * _LONGEST_ABBREVIATION, 0) : stop.start()]
    word = (before[-_LONGEST_ABBREVIATION:].split() or [""])[-1] if before[-1:].strip() else ""
    if not word.isalnum():
        word = re.sub(r".*[^\w.]", "", word)
    if len(word) > _LONGEST_LISTED and word.isalpha():
        return True
    earlier = before.removesuffix(word).rstrip(" \n").rpartition(EDGE)[2].split()
    if word.isdecimal() and len(word) < 3:
        # A number that starts a block or a sentence, or follows a colon, numbers an item.
        is_ordinal = (
            not earlier or earlier[-1].lower() in _BEFORE_ORDINALS or _opens_item(earlier[-1])
        )
        return not (is_ordinal or next_word in _MONTHS)
    is_before_number = has_footnote or next_word[:1].isdigit()
    if word in _TITLES or (is_before_number and word.lower() in _BEFORE_NUMBERS):
        return False
    starts_sentence = next_word in _STARTERS and following.end() < len(text)
    if len(word) == 1 and word.isalpha():  # An initial, or half of `z. B.`.
        # A Cyrillic letter abbreviates a word, and ends a sentence only after a year.
        may_end = word.isascii() or word == "я" or "".join(earlier[-1:]).isdigit()
        return len(next_word) > 1 and (starts_sentence or (word.islower() and may_end))
    is_dotted = "." in word and re.fullmatch(r"(?:[^\W\d]{1,2}\.)+[^\W\d]", word) is not None
    return starts_sentence or not (is_dotted or word in _SHORTENED)


def introduces(text: str) -> bool:
    """Return whether a paragraph ends in a colon or a dash, and so needs what follows it."""
    return text.rstrip().endswith((":", "：", " —", " –"))


def _opens_item(word_before: str) -> bool:
    is_abbreviation = word_before[:-1].lower() in _BEFORE_NUMBERS or word_before[:-1] in _TITLES
    return word_before[-1] == ":" or (word_before[-1] in ".!?;" and not is_abbreviation)
