"""A search query, and where its terms match in some text."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import accumulate
from typing import NamedTuple
from unicodedata import category, normalize

from .._text.display import EDGE
from .._text.words import HAN_AND_KANA

Found = tuple[int, int, int]  # A match has a start, an end and the number of its term.

# These scripts have no spaces: Han, kana, Thai, Lao, Tibetan, Burmese and Khmer.
_UNSPACED = re.compile(f"[{HAN_AND_KANA}\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff]")
_NOT_ASCII = re.compile("[^\0-\x7f]+")
_SPACES = re.compile("  +")
_TERMS = re.compile(r'["“„]([^"“”]*)["”“](\*?)|([^\s"“”„*]+)(\*?)')
# Signs at the end of a word tell `c`, `c++` and `C#` apart. Between words they mean nothing.
_SIGNS = re.compile(r"(?<=[^\W_])(?:\+\+(?=\d)|(?:\+\+?|#)(?![\w+#]))")
_FUNCTION_WORDS = frozenset(
    """a about am an and any are as at be been being but by can could did do does for from had has
    have he her his how i if in into is it its me my not of on or our s she should so some t than
    that the their them then there these they this those to was we were what when where which who
    whom whose why will with would you your""".split()
)
# The strokes of these letters do not decompose, as other accents do.
_STROKED = str.maketrans("øłđħıŧ", "oldhit")
_FOLDED_BYTES = bytes(
    code if code > 127 or chr(code).isalnum() or chr(code) == EDGE else ord(" ")
    for code in range(256)
).lower()
_RUNS = re.compile(f"{_UNSPACED.pattern}+|[^{_UNSPACED.pattern[1:]}+")
_ENDING = re.compile(r"(?:(?<=\w{3}(\w))\1(?:ing|ed)|ie[sd]|ing|e[sd]|ly|[esy])\Z")
_match_short_stem = re.compile(r"([a-z]{2}([a-z]))(?:(?<!s)s|(?<=[sxz])es|\2(?:ed|ing)|)").fullmatch
_SHORTEST_STEM, _LONGEST_STEM = 4, 6
_UNSEEN = "\xad\u0640\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_FEW_TERMS = 24


@lru_cache(maxsize=1 << 13)
def _folded_character(character: str) -> str:
    # Hebrew and Arabic are mostly written without their vowel points.
    is_point = "\u0591" <= character <= "\u06ed" and category(character) == "Mn"
    if is_point or "\u0300" <= character <= "\u036f" or character in _UNSEEN:
        return ""
    if category(character)[0] not in "LNM" or character in "\u02bb\u02bc":  # Two apostrophes.
        return " "
    if character < "\u0530" or "\u1e00" <= character <= "\u1fff":  # Latin, Greek and Cyrillic.
        letters = normalize("NFD", character.casefold().translate(_STROKED))
        return "".join(each for each in letters if not "\u0300" <= each <= "\u036f").casefold()
    return character.casefold()


class _Replaced:
    """A text with replacements, whose indexes can be mapped back to the original's."""

    def __init__(
        self, text: str, pattern: re.Pattern[str] | None, replace: Callable[[str], Iterable[str]]
    ) -> None:
        """`replace` gives what stands for each character of a match."""
        # From each of these indexes on, the original's index is greater by the matching shift.
        self._indexes, self._shifts = [0], [0]
        self._replace = replace
        self.text = pattern.sub(self._substitute, text) if pattern else text

    def _substitute(self, run: re.Match[str]) -> str:
        replaced = list(self._replace(run[0]))
        for index, letters in enumerate(replaced, run.start() + 1):
            if len(letters) != 1:
                self._shifts.append(self._shifts[-1] + 1 - len(letters))
                self._indexes.append(index - self._shifts[-1])
        return "".join(replaced)

    def original(self, index: int) -> int:
        return index + self._shifts[bisect_right(self._indexes, index) - 1]


def _folded(text: str) -> _Replaced:
    """Lower the case, remove accents, and put a space for whatever is no part of a word."""
    folded = _Replaced(
        text, None if text.isascii() else _NOT_ASCII, partial(map, _folded_character)
    )
    # `str.translate` is many times slower for a text that has even one character beyond ASCII.
    data = folded.text.encode("utf-8", "surrogatepass").translate(_FOLDED_BYTES)
    folded.text = data.decode("utf-8", "surrogatepass")
    return folded


def _one_space(spaces: str) -> list[str]:
    return [" ", *[""] * (len(spaces) - 1)]


class _Term(NamedTuple):
    words: str  # They are folded, with one space between them.
    is_prefix: bool
    signs: tuple[tuple[int, str], ...]  # Each follows the word that ends at its index.
    is_option: bool = False  # It is one letter after a hyphen, as `-a` is.
    is_exact: bool = False  # It was in quotes. Only a loose query sets this.


class Query:
    """`function_words` has the numbers of the `terms` that only break ties."""

    def __init__(self, query: object, is_loose: bool = False) -> None:
        """A loose query ignores function words and endings, and takes Han and kana by pairs too."""
        if isinstance(query, bytes):
            query = query.decode(errors="replace")
        texts = query if isinstance(query, Iterable) and not isinstance(query, str) else [query]
        written = [
            each for text in texts if text is not None for each in _terms(str(text), is_loose)
        ]
        if is_loose:
            terms = [x for x, is_function_word in written if not is_function_word]
            terms = terms or [term for term, _ in written]
            written = [(each, False) for term in terms for each in _loosened(term)]
        self.terms = list(dict.fromkeys(term for term, _ in written))
        weighty = {term for term, is_function_word in written if not is_function_word}
        self.function_words = {
            number for number, term in enumerate(self.terms) if weighty and term not in weighty
        }
        self.longest = max(
            (len(term.words) + 2 * len(term.signs) for term in self.terms), default=0
        )
        self._has_phrase = any(" " in term.words for term in self.terms)

    def matches(self, text: str) -> list[Found]:
        """Return every match, in order."""
        folded = _folded(text)
        spaced = _Replaced(folded.text, _SPACES if self._has_phrase else None, _one_space)

        def original(index: int) -> int:
            return folded.original(spaced.original(index))

        found = []
        for number in self._candidates(spaced.text):
            words, is_prefix, signs, is_option, _ = self.terms[number]
            last_signs = len(dict(signs).get(len(words), ""))
            for start, end in _spans(spaced.text, words, is_prefix):
                if is_option and not _is_option(text, original(start)):
                    continue
                if not signs or all(_has_signs(text, original(start + i), s) for i, s in signs):
                    found.append((original(start), original(end) + last_signs, number))
        found.sort()
        return found

    def without_repeats(self, matches: list[Found], text: str) -> list[Found]:
        """Leave out a match between two more of its word, if the earlier is in its block.

        It cannot beat those two, and in dense text most matches are such. A match at index 0 does
        not count as the earlier, since a batch may begin inside a word.
        """
        return [
            each
            for before, each, after in zip(
                [None, *matches], matches, [*matches[1:], None], strict=False
            )
            if not (before and before[0] and after and before[2] == each[2] == after[2])
            or " " in self.terms[each[2]].words
            or text.find(EDGE, before[0], each[0]) >= 0
        ]

    def _candidates(self, text: str) -> Iterable[int]:
        """Return the terms that may match, which spares a long query a search for each of them."""
        if len(self.terms) <= _FEW_TERMS or _UNSPACED.search(text):
            return range(len(self.terms))
        present = sorted(set(text.split()))
        return [
            number
            for number, (words, *_) in enumerate(self.terms)
            if (index := bisect_left(present, last := words.rpartition(" ")[2])) < len(present)
            and present[index].startswith(last)
        ]


def _terms(query: str, is_loose: bool) -> Iterator[tuple[_Term, bool]]:
    """Yield each term, and whether it is a function word. Quotes or a star make it count."""
    for phrase, phrase_star, bare, star in _TERMS.findall(query):
        words = _signed_words(phrase or bare)
        if phrase and words:
            term = _term(words, bool(phrase_star) or phrase.rstrip().endswith("*"))
            yield term._replace(is_exact=is_loose), False
            continue
        if re.fullmatch(r"[(`']?-[a-zA-Z]\W*", bare):
            yield _term(words, False)._replace(is_option=True), False
            continue
        is_acronym = len(bare) > 1 and bare.isupper() and not query.isupper()  # As in `IT jobs`.
        for number, word in enumerate(words, 1):
            term = _term([word], bool(star) and number == len(words))
            is_plain = not (term.is_prefix or term.signs or is_acronym)
            yield term, is_plain and term.words in _FUNCTION_WORDS


def _loosened(term: _Term) -> Iterator[_Term]:
    words = term.words
    if term.is_prefix or term.signs or term.is_exact or words in _FUNCTION_WORDS:
        yield term
    elif _UNSPACED.search(words):
        yield from (_Term(each, False, ()) for each in _RUNS.findall(words))
        pairs = (words[index : index + 2] for index in range(len(words) - 1))
        yield from (_Term(each, False, ()) for each in pairs if len(_UNSPACED.findall(each)) == 2)
    elif words.isalpha() and (short := _match_short_stem(words)):
        # So short a stem would be the start of too many other words.
        stem = short[1]
        forms = {words, stem, f"{stem}s", f"{stem}es"}
        for base in (stem.removesuffix("e"), stem + stem[-1]):
            forms |= {f"{base}ed", f"{base}ing"}
        yield from (_Term(each, False, ()) for each in sorted(forms))
    elif words.isalpha() and len(words) >= _SHORTEST_STEM:
        stem = _ENDING.sub("", words)
        yield _Term((stem if len(stem) >= _SHORTEST_STEM else words)[:_LONGEST_STEM], True, ())
    else:
        yield _Term(words, False, ())


def _signed_words(text: str) -> list[tuple[str, str]]:
    """Return the folded words, each with the signs that follow it."""
    if "+" not in text and "#" not in text:
        return [(word, "") for word in _folded(text).text.split()]
    words: list[tuple[str, str]] = []
    for run, signs in zip(_SIGNS.split(text), [*_SIGNS.findall(text), ""], strict=True):
        plain = _folded(run).text.split()
        words += [(word, signs * (n == len(plain))) for n, word in enumerate(plain, 1)]
    return words


def _term(words: list[tuple[str, str]], is_prefix: bool) -> _Term:
    ends = accumulate(len(word) + 1 for word, _ in words)
    signs = tuple((end - 1, signs) for end, (_, signs) in zip(ends, words, strict=True) if signs)
    return _Term(" ".join(word for word, _ in words), is_prefix and not words[-1][1], signs)


def _is_option(text: str, index: int) -> bool:
    return re.search(r"(?<![\w-])-\Z", text[max(index - 2, 0) : index]) is not None


def _has_signs(text: str, index: int, signs: str) -> bool:
    return text.startswith(signs, index) and not text.startswith(signs[0], index + len(signs))


def _is_word_edge(text: str, index: int) -> bool:
    pair = text[index - 1 : index + 1] if index else ""
    return len(pair) < 2 or " " in pair or EDGE in pair or _UNSPACED.search(pair) is not None


def _spans(text: str, words: str, is_prefix: bool) -> Iterator[tuple[int, int]]:
    start = text.find(words)
    while start >= 0:
        if _is_word_edge(text, start):
            end = start + len(words)
            while is_prefix and not _is_word_edge(text, end):
                end += 1
            if _is_word_edge(text, end):
                while end < len(text) and text[end] > "\u036f" and category(text[end])[0] == "M":
                    end += 1
                yield start, end
        start = text.find(words, start + 1)
