"""A search query, and where its terms match in some text."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from unicodedata import category, normalize

from .display import EDGE
from .words import HAN_AND_KANA

# With Thai, Lao, Tibetan, Burmese and Khmer.
_UNSPACED = re.compile(f"[{HAN_AND_KANA}\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff]")
_NOT_ASCII = re.compile("[^\0-\x7f]+")
_TERMS = re.compile(r'["“„]([^"“”]*)["”“](\*?)|([^\s"“”„*]+)(\*?)')
# Their accents are part of the letter, so they do not decompose.
_STROKED = str.maketrans("øłđħıŧ", "oldhit")
_ASCII = {code: chr(code).lower() if chr(code).isalnum() else " " for code in range(128)}
_ASCII[ord(EDGE)] = EDGE
_FEW_TERMS = 24


@lru_cache(maxsize=1 << 13)
def _folded_character(character: str) -> str:
    if "\u0300" <= character <= "\u036f" or character in "\xad\u2060":
        return ""
    if category(character)[0] not in "LNM":
        return " "
    if character < "\u0530" or "\u1e00" <= character <= "\u1fff":  # Latin, Greek and Cyrillic.
        letters = normalize("NFD", character.casefold().translate(_STROKED))
        return "".join(each for each in letters if not "\u0300" <= each <= "\u036f").casefold()
    return character.casefold()


class _Folded:
    """Text in lower case, with no accents, and with a space for whatever is no part of a word."""

    def __init__(self, text: str) -> None:
        # Wherever the two stop being in step: the index here, and how far the original is ahead.
        self._indexes, self._shifts = [0], [0]
        self.text = (text if text.isascii() else _NOT_ASCII.sub(self._fold, text)).translate(_ASCII)

    def _fold(self, run: re.Match[str]) -> str:
        folded = list(map(_folded_character, run[0]))
        for index, letters in enumerate(folded, run.start() + 1):
            if len(letters) != 1:
                self._shifts.append(self._shifts[-1] + 1 - len(letters))
                self._indexes.append(index - self._shifts[-1])
        return "".join(folded)

    def original(self, index: int) -> int:
        return index + self._shifts[bisect_right(self._indexes, index) - 1]


class Query:
    """Each term is some words in a row, and whether the last is a prefix."""

    def __init__(self, query: object) -> None:
        if isinstance(query, bytes):
            query = query.decode(errors="replace")
        texts = query if isinstance(query, Iterable) and not isinstance(query, str) else [query]
        terms = (term for text in texts if text is not None for term in _terms(str(text)))
        self.terms = list(dict.fromkeys(terms))
        self.longest = max((len(" ".join(words)) for words, _ in self.terms), default=0)

    def matches(self, text: str) -> list[tuple[int, int, int]]:
        """The start, the end and the term's number of each match, in order."""
        folded = _Folded(text)
        found = [
            (folded.original(start), folded.original(end), number)
            for number in self._candidates(folded.text)
            for start, end in _spans(folded.text, *self.terms[number])
        ]
        return sorted(found)

    def telling(self, matches: list[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
        """Less those between two more of the same word, which are closest to no other.

        One at the very start counts for nothing here, since the text may begin inside a word.
        """
        return [
            each
            for before, each, after in zip(
                [None, *matches], matches, [*matches[1:], None], strict=False
            )
            if not (before and before[0] and after and before[2] == each[2] == after[2])
            or len(self.terms[each[2]][0]) > 1
        ]

    def _candidates(self, text: str) -> Iterable[int]:
        """Spares a long query a search for each term."""
        if len(self.terms) <= _FEW_TERMS or _UNSPACED.search(text):
            return range(len(self.terms))
        present = sorted(set(text.split()))
        return [
            number
            for number, (words, _) in enumerate(self.terms)
            if "".join(present[(index := bisect_left(present, words[0])) : index + 1]).startswith(
                words[0]
            )
        ]


def _terms(query: str) -> Iterator[tuple[tuple[str, ...], bool]]:
    for phrase, phrase_star, bare, star in _TERMS.findall(query):
        words = _Folded(phrase or bare).text.split()
        if phrase and words:
            yield tuple(words), bool(phrase_star) or phrase.rstrip().endswith("*")
        elif words:
            yield from (((word,), False) for word in words[:-1])
            yield (words[-1],), bool(star)


def _is_edge(text: str, index: int) -> bool:
    pair = text[index - 1 : index + 1] if index else ""
    return len(pair) < 2 or " " in pair or EDGE in pair or _UNSPACED.search(pair) is not None


def _spans(text: str, words: tuple[str, ...], is_prefix: bool) -> Iterator[tuple[int, int]]:
    phrase = re.compile(" +".join(map(re.escape, words))).match if len(words) > 1 else None
    start = text.find(words[0])
    while start >= 0:
        if _is_edge(text, start) and (not phrase or (match := phrase(text, start))):
            end = match.end() if phrase and match else start + len(words[0])
            while is_prefix and not _is_edge(text, end):
                end += 1
            if _is_edge(text, end):
                while end < len(text) and text[end] > "\u036f" and category(text[end])[0] == "M":
                    end += 1
                yield start, end
        start = text.find(words[0], start + 1)
