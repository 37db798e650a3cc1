"""Finds a page's headline, and the author and date that go with it.

Text is read in lines, whose pieces carry the marks of their elements. Marks and wording give a
name or date a strength. The strongest wins, less a cost for its distance from the headline: far
off, it is likely to belong to a comment or to another page.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable
from functools import lru_cache

from .._base.errors import EncodingError
from .._base.patterns import lazy_pattern
from .._cues.marks import ABOUT_OTHERS
from .._engine.events import Interest, Node
from .._input.document import Document
from .._syntax.elements import HEADINGS, HTML_FLAGS, PARTS_WORDS
from .._syntax.grammar import DATA
from .._syntax.hiding import HIDING_ATTRIBUTES
from .._text.display import MAY_HIDE, Display, is_visible, squeeze
from .dates import find_date, iso_date, with_century

_ALL = Interest(None, HIDING_ATTRIBUTES, text=True)
_H1_START = Interest(["h1", *(n for n in HTML_FLAGS if HTML_FLAGS[n] & MAY_HIDE)], _ALL.watched)

# A mark is a bit that says what an element holds. Text has the marks of all its ancestors.
_AUTHOR, _NAME, _PROFILE, _DATE, _UPDATED, _ITEM_AUTHOR, _ITEM_DATE = 1, 2, 4, 8, 16, 32, 64
_ASIDE, _LINK, _HEADING, _H1 = 128, 256, 512, 1024
_MICRODATA = _ITEM_AUTHOR | _ITEM_DATE
_TAG_MARKS = {
    **dict.fromkeys("aside blockquote figcaption nav pre select".split(), _ASIDE),
    **dict.fromkeys(HEADINGS, _HEADING),
    "h1": _HEADING | _H1,
    "a": _LINK,
    "time": _DATE,
}
_ITEMPROP_MARKS = {
    **dict.fromkeys(("datepublished", "datecreated"), _DATE | _ITEM_DATE),
    "author": _AUTHOR | _ITEM_AUTHOR,
    "name": _NAME,
    "datemodified": _UPDATED,
    "comment": _ASIDE,
    "review": _ASIDE,
}
_CLASS_MARKS = {
    _AUTHOR: lazy_pattern(r"author(?!i[tz])|byline|username|writer|posted by"),
    _NAME: lazy_pattern(r"name\b|\bfn\b"),
    _DATE: lazy_pattern(
        r"\bdate|datum|fecha|\bpub(?:lish|date)|posted|timestamp|\b(?:meta|time)\b"
    ),
    _UPDATED: lazy_pattern(r"^(?!.*publish).*(?:modif|updated)"),
    _ASIDE: ABOUT_OTHERS,
}
_PROFILE_URL = lazy_pattern(r"/(?:authors?|members|users?|u)(?:/[^/]|-\d)|[?&]author=")
_BY = lazy_pattern(
    r"(?i)(?:((?:article|authored|posted|started|story|words|written) by|thread starter)"
    r"|(?:^|[-–—|•·/,\d] )(?:by|aut(?:h?o|eu)rs?(?= ?:|$)))\b ?:? ?"
)
_OTHER_ROLE = lazy_pattern(r"(?i)(?:review|check|edit|photo|reply|last post)\w* by\W*$")
_NAME_END = lazy_pattern(
    r" (?:[-–—\d]|(?i:on|in|at|for|last|updated|published|posted)\b)|[|•·»(]"
    r"|\b(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b"
)
_NO_NAME = lazy_pattern(
    r"(?i)\b(?:about|admin|all|authors?|bio|by|comments?|contact|follow|from|home|join|log|more|"
    r"our|posts?|profile|read|register|share|sign|this|updated|view|visit|your?)\b|[:?!@$*{]|^\W*\d"
)
_LOWER_CASE_IN_NAMES = frozenset(
    "& / and the of editors staff team al da de del der di la van von".split()
)
# Each key is the strength of a date that follows these words.
_ON = r"(?: (?:on|at|am|vom|le|el|em|il|op))?(?: [^\W\d]{2,10}[.,])?\W*$"  # A weekday may follow.
_DATE_LABELS = {
    1: lazy_pattern(
        r"(?i)(?:updated?|modified|edited|reviewed|revised|aktualisiert|geändert|\bstand"
        rf"|à jour|a[ct]+ualizado|aggiornato){_ON}"
    ),
    0: lazy_pattern(
        r"(?i)\b(?:joined|since|registered|due|effective|expires|until|seit|bis)\b\D*$"
    ),
    4: lazy_pattern(
        r"(?i)(?:published|posted|created|asked|written|veröffentlicht|erschienen|erstellt"
        r"|geschrieben|mitteilung|meldung|publiée?|en ligne|publicad[oa]|pubblicato|gepubliceerd"
        rf"|opublikowano|опубликовано){_ON}"
    ),
}
_has_foreign_word = lazy_pattern("[A-Za-z][ßäöüåøąćęłśżčěřšž]|[а-я]{2}").search
_is_short_date = lazy_pattern(r"\d\d\.\d\d\.\d\d(?:[-,| ]+\d\d:\d\d.{0,4})?").fullmatch
_is_place_or_label = lazy_pattern(r"[(\[]?|.{1,36}(?:[,(|/–—-]|,? den| vom) ?").fullmatch
_goes_on_as_range = lazy_pattern(r" ?(?:[-–—]|to|bis) ?\d{1,4}[-./]\d\d?[-./]\d").match
_ends_dateline = lazy_pattern(r"\)| ?[:|/–—-]|\. ").match
# As in "Ann Lee on 5 March".
_is_signed_on = lazy_pattern(r"\w (?:on|am|le|el|em|il|op) \Z").search
_is_set_off = lazy_pattern(r"\s*+(?:[|•·/–—-]|\Z)").match
_LONGEST_LINE, _LONGEST_BYLINE, _LONGEST_LABEL, _LONGEST_TEASER = 1000, 200, 40, 500
_STRONGEST = 5
_SURE_DATE = 2  # A date with this score is beside the headline, and set off as a date.
# A heading ranks 1 for being an `h1`, and 2 for resembling the title. None can outrank both.
_SURE_HEADLINE = 3

_Line = list[tuple[str, int]]
_Candidate = tuple[str, float, int]  # A value, its strength and its position.


class BylineFinder:
    """Looks for the `wanted` among "author", "published" and "title", which is the first `h1`."""

    def __init__(
        self,
        wanted: set[str],
        document: Document,
        title: Callable[[], str],
        language: str,
        shown: Callable[[Node, int], str],
    ) -> None:
        """`shown` gives the text of an element that ends at a position, if idioms may change it."""
        self._shown = shown
        self.wanted = wanted  # A field leaves it once nothing later could be better.
        self.found: dict[str, str] = {}
        self.fault: EncodingError | None = None  # It is raised if a result shows a bad byte.
        self._document, self._title, self._language = document, title, language
        self._note_language(title())
        self._display = Display(document)
        self._marked = [(0, 0)]  # The level of each open element, and its marks.
        self._piece = self._label = self._h1 = ""
        self._line: _Line = []
        self._length = self._position = self._teaser_end = self._headline_rank = 0
        self._headline_span = 0, 0
        self._best: dict[str, _Candidate] = {}
        # These candidates are scored again if the headline turns out to follow them.
        self._recent: deque[tuple[str, _Candidate]] = deque(maxlen=12)

    @property
    def interest(self) -> Interest:
        return _H1_START if self.wanted == {"title"} and not self._marked[-1][1] & _H1 else _ALL

    def open(self, node: Node) -> None:
        is_displayed = self._display.open(node)
        self._end_piece(node)
        attributes = self._document.attributes(node.attributes)
        own, marks = _marks(node.name, attributes), self._marked[-1][1]
        if own & _H1 and self._headline_rank < _SURE_HEADLINE and is_displayed:
            # An element around the headline is no aside, whatever its class says.
            self._marked, marks = [(0, 0)], marks & _LINK
        marks |= own
        self._marked.append((node.level, marks))
        value = attributes.get("datetime") or attributes.get("content")
        value = value or (attributes.get("title") if own & _DATE else "")
        if not value or marks & _ASIDE or not (is_displayed or marks & _MICRODATA):
            return
        if own & _DATE and self._length < _LONGEST_BYLINE:
            label = "".join(text for text, _ in self._line) or self._label
            if len(date := iso_date(value, self._language)) >= 10:
                self._offer("published", date, _date_strength(label, marks, if_marked=3.75))
        elif marks & _AUTHOR and own & (_AUTHOR | _NAME):
            self._offer("author", _name([(value[:_LONGEST_BYLINE], marks)]), _STRONGEST)

    def close(self, node: Node, end: int) -> None:
        self._end_piece(node)
        self._display.close(node)
        if node.level == self._marked[-1][0]:
            self._marked.pop()
        if node.name == "h1" and self._h1 and "title" in self.wanted:
            self.found["title"] = self._shown(node, end) or self._h1
            self.wanted.remove("title")

    def text(self, raw: str, start: int, kind: int) -> None:
        # Microdata is a statement for machines, and holds whether or not it is displayed.
        marks = self._marked[-1][1]
        if kind == DATA and (not self._display.hiders or (marks & _MICRODATA and not marks & _H1)):
            text, fault = self._document.tentative_text(raw, kind, start)
            self.fault = self.fault or fault
            self._piece = squeeze(self._piece + text.replace("\xa0", " "))[:_LONGEST_LINE]

    def _end_piece(self, node: Node) -> None:
        piece, self._piece = self._piece, ""
        if piece and (self._line or is_visible(piece)):
            if self._length < _LONGEST_LINE:
                self._line.append((piece, self._marked[-1][1]))
            self._length += len(piece)
        if node.flags & PARTS_WORDS and self._line:
            self._read_line()
            self._position += self._length
            self._line, self._length = [], 0
            if self._headline_rank == _SURE_HEADLINE:  # Scores only fall from here on.
                limit = self._score(("", _STRONGEST, self._position))
                self.wanted -= {f for f, best in self._best.items() if self._score(best) >= limit}

    def _read_line(self) -> None:
        line = [(text.strip(), marks) for text, marks in self._line if text.strip()]
        text, marks = " ".join(text for text, _ in line), line[0][1]
        self._note_language(text)
        if marks & _H1 and len(self._h1) < _LONGEST_LINE:
            self._h1 += " " + "".join(piece for piece, _ in self._line)
        is_title = marks & _HEADING and self._read_heading(_without_dates(line) or text, marks)
        line = [piece for piece in line if not piece[1] & _ASIDE]
        if line and (is_title or self._length >= _LONGEST_BYLINE):  # Only a marked piece counts.
            dated = [each for each in line if each[1] & _DATE and len(each[0]) < _LONGEST_LABEL]
            self._read_date(dated, " ".join(text for text, _ in dated))
            if not (dated or is_title):
                self._read_dateline(text[: 2 * _LONGEST_LABEL])
        elif line:
            text = " ".join(text for text, _ in line)
            self._read_date(line, text)
            self._read_author(line, text)
        self._label = text if self._length < _LONGEST_LABEL else ""

    def _note_language(self, text: str) -> None:
        """To read `01.02.2024`, it is enough to know that the language is not English."""
        if not (self._language or text.isascii()) and _has_foreign_word(text):
            self._language = "und"

    def _read_heading(self, text: str, marks: int) -> bool:
        """Note a headline or a teaser's heading. Return whether it may be the headline."""
        ours, its = _words(text), _words(self._title())
        is_like_title = len(ours & its) > 0.6 * len(ours) and len(ours) * 3 > len(its)
        rank = 2 * is_like_title + bool(marks & _H1)
        # A section's heading may repeat the title, so a byline confirms the heading before it.
        is_confirmed = self._headline_rank and any(
            self._score(best) > 2 for best in self._best.values()
        )
        if rank > self._headline_rank and (rank == _SURE_HEADLINE or not is_confirmed):
            self._headline_rank, self._teaser_end = rank, 0
            self._headline_span = self._position, self._position + self._length
            for field, candidate in self._recent:
                self._compare(field, candidate)
        elif not rank and marks & _LINK and not marks & _AUTHOR and len(ours) > 2:
            self._position += _LONGEST_TEASER
            self._teaser_end = self._position + _LONGEST_TEASER
        return rank > 0

    def _read_date(self, line: _Line, text: str) -> None:
        if any(marks & _DATE or _is_short_date(piece) for piece, marks in line):
            text = with_century(text)
        date, start, end = find_date(text, self._language)
        if date and not _goes_on_as_range(text, end):
            marks, rest = (_line_from(line, start) or line)[0][1], text[:start] + text[end:]
            strength = _date_strength(text[:start] or self._label, marks)
            most_words = 1 if strength == 2 and text.endswith(".") and not _BY.search(rest) else 4
            is_in_sentence = len(re.findall(r"\b[a-z]+\b", rest)) > most_words and not marks & _DATE
            is_set_off = _is_set_off(text, end) and _is_set_off(text[:start][::-1])
            if strength in (2, 3) and line[0][1] & _AUTHOR and _is_signed_on(text[:start]):
                strength = 4.0
            elif is_in_sentence or (marks & _HEADING and rest):
                strength -= 2
            elif strength == 2 and not (is_set_off or _BY.search(rest)):
                strength = 1.0  # It stands among words that do not say what it dates.
            self._offer("published", date, strength)

    def _read_dateline(self, text: str) -> None:
        """A press release opens as in "Berlin, 3 March 2024: The ferry…"."""
        date, start, end = find_date(text, self._language)
        if date and _is_place_or_label(text, 0, start) and _ends_dateline(text, end):
            self._offer("published", date, min(_date_strength(text[:start], 0), 3))

    def _read_author(self, line: _Line, text: str) -> None:
        label = f"{self._label} " if _BY.fullmatch(self._label) else ""
        if (by := _BY.search(label + text)) and (rest := _line_from(line, by.end() - len(label))):
            name, marks = _name(rest), rest[0][1]
            # A heading such as "By Air" names no author.
            is_title = marks & (_HEADING | _AUTHOR | _LINK) == _HEADING and " " not in name
            if not is_title:
                self._offer("author", name, 4.5 if by[1] or marks & _AUTHOR else 3.5)
        before = self._label
        for index, (piece, marks) in enumerate(line):
            if _OTHER_ROLE.search(before):
                break
            before = piece
            if marks & (_AUTHOR | _PROFILE) and (name := _name(line[index:])):
                is_profile = marks & _AUTHOR and marks & _PROFILE
                strength = 2.5 + 1.25 * bool(marks & _NAME) + 0.75 * bool(is_profile)
                self._offer("author", name, _STRONGEST if marks & _ITEM_AUTHOR else strength)
                break

    def _offer(self, field: str, value: str, strength: float) -> None:
        if value and field in self.wanted and self._position >= self._teaser_end:
            self._recent.append((field, (value, strength, self._position)))
            self._compare(*self._recent[-1])

    def _compare(self, field: str, candidate: _Candidate) -> None:
        best = self._best[field] = max(self._best.get(field, candidate), candidate, key=self._score)
        self.found[field] = best[0] if self._score(best) > 0 else ""
        if field == "published":
            self.found["shown day"] = best[0][:10] if self._score(best) >= _SURE_DATE else ""

    def _score(self, candidate: _Candidate) -> float:
        """Return a candidate's strength, less a cost for its distance from the headline.

        The cost is capped, so that a strong byline counts far below and microdata far above.
        """
        _, strength, position = candidate
        start, end = self._headline_span
        is_after = position >= start
        cost = (
            min(max(position - end, 0) / 350, 3.5)
            if is_after
            else min(0.5 + (start - position) / 70, 4.5)
        )
        return strength - cost - (not self._headline_rank)


def _without_dates(line: _Line) -> str:
    return " ".join(text for text, marks in line if not marks & _DATE)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text[:500].lower().replace("\xad", "")))


def _marks(tag: str, attributes: dict[str, str]) -> int:
    marks, get = _TAG_MARKS.get(tag, 0), attributes.get
    if tag not in ("body", "article", "main"):  # Their classes describe the whole page.
        marks |= _class_marks(f"{get('class', '')} {get('id', '')}"[:300])
    for name in get("itemprop", "").lower().split():
        marks |= _ITEMPROP_MARKS.get(name, 0)
    if "datetime" in attributes and tag not in ("ins", "del"):
        marks |= _DATE
    if "author" in get("rel", "").lower().split():
        marks |= _AUTHOR | _NAME | _PROFILE
    elif "target" not in attributes and _PROFILE_URL.search(get("href", "")):
        marks |= _PROFILE
    return marks


@lru_cache(maxsize=512)
def _class_marks(names: str) -> int:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[-_\s]+", " ", names).lower()
    return sum(mark for mark, pattern in _CLASS_MARKS.items() if pattern.search(words))


def _date_strength(label: str, marks: int, if_marked: float = 3) -> float:
    if marks & _ITEM_DATE:
        return _STRONGEST
    plain = 1 if marks & _UPDATED else if_marked if marks & (_DATE | _AUTHOR) else 2
    return next((n for n, words in _DATE_LABELS.items() if words.search(label[-40:])), plain)


def _line_from(line: _Line, start: int) -> _Line:
    """Return the rest of a line, from an index into its text."""
    for index, (text, marks) in enumerate(line):
        if start < len(text):
            return [(text[max(start, 0) :], marks), *line[index + 1 :]]
        start -= len(text) + 1
    return []


def _name(line: _Line) -> str:
    """The name or list of names with which a line starts, or ""."""
    text, marks = line[0]
    for (joint, _), (other, other_marks) in zip(line[1::2], line[2::2], strict=False):
        if joint not in (",", "and", "&", ", and") or other_marks != marks:
            break
        text += f" {joint} {other}".replace(" ,", ",")
    name = _NAME_END.split(text[: find_date(text)[1]])[0].strip(" ,.")
    words = name.split()
    if len(name) < 2 or _NO_NAME.search(name) or re.fullmatch(r"\w+ \d\d?", text):
        return ""
    if len(words) > 4 + 3 * len(re.findall(",| and | & | / ", name)):
        return ""
    is_handle = len(words) == 1 and marks & (_AUTHOR | _LINK)
    return (
        name
        if is_handle or not any(w[0].islower() for w in set(words) - _LOWER_CASE_IN_NAMES)
        else ""
    )
