"""A search query, and where its terms match in some text."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from unicodedata import category, normalize

from .display import EDGE
from .words import HAN_AND_KANA

# With Thai, Lao, Tibetan, Burmese and Khmer.
_UNSPACED = re.compile(f"[{HAN_AND_KANA}\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff]")
_NOT_ASCII = re.compile("[^\0-\x7f]+")
_SPACES = re.compile("  +")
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


class _Replaced:
    """Some text with replacements, and the way back to its indexes."""

    def __init__(
        self, text: str, pattern: re.Pattern[str] | None, replace: Callable[[str], Iterable[str]]
    ) -> None:
        """`replace` gives what stands for each character of a match."""
        # Wherever the two stop being in step: the index here, and how far the original is ahead.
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
    """In lower case, with no accents, and with a space for whatever is no part of a word."""
    folded = _Replaced(
        text, None if text.isascii() else _NOT_ASCII, partial(map, _folded_character)
    )
    folded.text = folded.text.translate(_ASCII)
    return folded


def _one_space(spaces: str) -> list[str]:
    return [" ", *[""] * (len(spaces) - 1)]


class Query:
    """Each term is some words with a space between them, and whether the last is a prefix."""

    def __init__(self, query: object) -> None:
        if isinstance(query, bytes):
            query = query.decode(errors="replace")
        texts = query if isinstance(query, Iterable) and not isinstance(query, str) else [query]
        terms = (term for text in texts if text is not None for term in _terms(str(text)))
        self.terms = list(dict.fromkeys(terms))
        self.longest = max((len(words) for words, _ in self.terms), default=0)
        self._has_phrase = any(" " in words for words, _ in self.terms)

    def matches(self, text: str) -> list[tuple[int, int, int]]:
        """The start, the end and the term's number of each match, in order."""
        folded = _folded(text)
        spaced = _Replaced(folded.text, _SPACES if self._has_phrase else None, _one_space)
        found = [
            (folded.original(spaced.original(start)), folded.original(spaced.original(end)), number)
            for number in self._candidates(spaced.text)
            for start, end in _spans(spaced.text, *self.terms[number])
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
            or " " in self.terms[each[2]][0]
        ]

    def _candidates(self, text: str) -> Iterable[int]:
        """Spares a long query a search for each term."""
        if len(self.terms) <= _FEW_TERMS or _UNSPACED.search(text):
            return range(len(self.terms))
        present = sorted(set(text.split()))
        return [
            number
            for number, (words, _) in enumerate(self.terms)
            if (index := bisect_left(present, last := words.rpartition(" ")[2])) < len(present)
            and present[index].startswith(last)
        ]


def _terms(query: str) -> Iterator[tuple[str, bool]]:
    for phrase, phrase_star, bare, star in _TERMS.findall(query):
        words = _folded(phrase or bare).text.split()
        if phrase and words:
            yield " ".join(words), bool(phrase_star) or phrase.rstrip().endswith("*")
        elif words:
            yield from ((word, False) for word in words[:-1])
            yield words[-1], bool(star)


def _is_edge(text: str, index: int) -> bool:
    pair = text[index - 1 : index + 1] if index else ""
    return len(pair) < 2 or " " in pair or EDGE in pair or _UNSPACED.search(pair) is not None


def _spans(text: str, words: str, is_prefix: bool) -> Iterator[tuple[int, int]]:
    start = text.find(words)
    while start >= 0:
        if _is_edge(text, start):
            end = start + len(words)
            while is_prefix and not _is_edge(text, end):
                end += 1
            if _is_edge(text, end):
                while end < len(text) and text[end] > "\u036f" and category(text[end])[0] == "M":
                    end += 1
                yield start, end
        start = text.find(words, start + 1)
