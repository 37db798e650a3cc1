"""`snippet`: the passage of a document that best matches a query."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from .._base.limits import DEFAULT_LIMITS, Limits
from .._syntax.references import escape_text
from .._text.budget import Budget
from .._text.display import EDGE, squeeze
from .._text.query import Query
from .._text.sentences import last_sentence_end
from .._text.words import word_pattern
from .options import WORDS, checked_options
from .passes import STEP, FunctionReader

if TYPE_CHECKING:
    from .._input.source import Source

_PLENTY = 1 << 62


def snippet(
    source: Source,
    query: str | Iterable[str],
    *,
    words: int | None = 30,
    chars: int | None = None,
    ellipsis: str = "…",
    within: str | None = None,
    main_content: bool = False,
    drop: str | None = None,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> str:
    """Return the stretch of displayed text that best matches a query, with each match in `<mark>`.

    A query has words, "quoted phrases" and prefixes*, in a string or a list. The result is escaped
    text with no other markup. The options are those of `excerpt`.
    """
    checked = checked_options(WORDS, None, None, None, False, words, chars, None, None, ellipsis)
    if words is chars is None:
        raise ValueError("snippet needs a budget: give words or chars")
    options = checked_options(
        WORDS, None, None, within, False, None, None, None, None, "", drop, False, None, None, None,
        None, "utf-8", main_content,
    )  # fmt: skip
    reader, search = FunctionReader(options, encoding, limits), _Search(Query(query), words, chars)
    taken = 0
    for cutter, _ in reader.read_in_steps(source):
        draft = cutter.draft
        while taken < draft.text.end and not search.is_settled:
            start, taken = taken, min(taken + STEP, draft.text.end)
            search.add(draft.text.read(start, taken))
        draft.text.forget(taken)
        if search.is_settled:
            break
        if search.held > limits.max_held:
            raise draft.document.exceeded("max_held", draft.latest_end)
    return cutter.checked(search.finish().render(words, chars, checked.ellipsis))


class _Match(NamedTuple):
    """Its span in the text, and the numbers of its first and last word and character."""

    start: int
    end: int
    term: int
    first_word: int
    last_word: int
    first_character: int
    last_character: int


def _count(text: str) -> tuple[int, int]:
    """Words and characters."""
    budget = Budget(_PLENTY, _PLENTY)
    budget.spend(text)
    return _PLENTY - (budget.words or 0), _PLENTY - (budget.chars or 0)


class _Search:
    """Slides a window over the matches, in batches of text with enough kept on either side."""

    def __init__(self, query: Query, words: int | None, chars: int | None) -> None:
        self._query = query
        self._words = words
        self._chars = chars
        self._text = ""
        self._added: list[str] = []
        self.held = 0
        self._base = 0  # Where `_text` starts in the whole.
        self._searched = 0  # Matches that start before this have been seen.
        self._counter, self._counted = Budget(_PLENTY, None if chars is None else _PLENTY), 0
        self._window: deque[_Match] = deque()
        self._terms: Counter[int] = Counter()
        self._furthest = _Match(0, 0, 0, 0, 0, 0, 0)
        self._score = (0, 0)
        self._best: _Passage | None = None
        self.is_settled = False

    def add(self, text: str) -> None:
        self._added.append(text)
        self.held += len(text)
        if self.held > 2 * len(self._text) + STEP:
            self._search(False)

    def finish(self) -> _Passage:
        if not self.is_settled:
            self._search(True)
        return self._best or _Passage("", 0, 0, [], True, True)

    def _search(self, is_last: bool) -> None:
        text = self._text = self._text[:-1] + _squeezed(self._text[-1:] + "".join(self._added))
        self._added, base = [], self._base
        frontier = len(text) if is_last else self._back(len(text) - 2 * self._query.longest)
        best = None if self._best else (0, 0)
        matches = self._query.matches(text) if frontier else []
        for start, end, term in matches:
            if self._searched <= base + start < base + frontier:
                self._slide(self._locate(start, end, term))
                first, last = self._window[0], self._furthest
                score = (len(self._terms), first.first_word - last.last_word)
                if score > self._score:
                    self._score, best = score, (first.start - base, last.end - base)
        if best is not None and (frontier or is_last):
            start, end = self._back(best[0]), self._forward(best[1])
            spans = [(i - start, j - start) for i, j, _ in matches if start < j and i < end]
            is_start, is_end = not (base or start), is_last and end == len(text)
            self._best = _Passage(
                text[start:end], best[0] - start, best[1] - start, spans, is_start, is_end
            )
            self.is_settled = self._score == (len(self._query.terms), 0)
        if not is_last and base + frontier > self._searched:
            self._searched = base + frontier
            self._advance_counter(frontier)
            kept = self._back(self._back(frontier))
            self._text, self._base = text[kept:], base + kept
        self.held = len(self._text)

    def _advance_counter(self, index: int) -> None:
        if self._base + index > self._counted:
            self._counter.spend(self._text[self._counted - self._base : index])
            self._counted = self._base + index

    def _locate(self, start: int, end: int, term: int) -> _Match:
        self._advance_counter(start + 1)
        word, character = (_PLENTY - (n or 0) for n in (self._counter.words, self._counter.chars))
        text = self._text[start:end]
        words, characters = (1, len(text)) if text.isascii() and text.isalnum() else _count(text)
        span = self._base + start, self._base + end
        return _Match(
            *span, term, word, word + max(words, 1) - 1, character, character + characters - 1
        )

    def _slide(self, match: _Match) -> None:
        """Add a match, and drop from the front those that are too far, or that repeat a term."""
        window, terms = self._window, self._terms
        window.append(match)
        terms[match.term] += 1
        last = self._furthest = max(self._furthest, match, key=lambda each: each.end)
        while len(window) > 1:
            first = window[0]
            if not (
                terms[first.term] > 1
                or (self._words is not None and last.last_word - first.first_word >= self._words)
                or (
                    self._chars is not None
                    and last.last_character - first.first_character >= self._chars
                )
            ):
                break
            terms[first.term] -= 1
            if not terms[first.term]:
                del terms[first.term]
            window.popleft()

    def _reach(self, text: str) -> int:
        """How much of the text is more than the budgets could take."""
        words, chars = self._words, self._chars
        budget = Budget(
            None if words is None else words + 8, None if chars is None else 3 * chars + 64
        )
        for start in range(0, len(text), 512):
            if (excess := budget.spend(text[start : start + 512])) is not None:
                return start + excess
        return len(text)

    def _back(self, index: int) -> int:
        return max(index, 0) - self._reach(self._text[: max(index, 0)][::-1])

    def _forward(self, index: int) -> int:
        return index + self._reach(self._text[index:])


def _squeezed(text: str) -> str:
    """Each run of white space as one character, which is `EDGE` if the run had one."""
    text = (
        EDGE.join(map(squeeze, text.split(EDGE)))
        .replace(f" {EDGE}", EDGE)
        .replace(f"{EDGE} ", EDGE)
    )
    while EDGE * 2 in text:
        text = text.replace(EDGE * 2, EDGE)
    return text


class _Passage(NamedTuple):
    """Text around the best matches, which lie from `start` to `end`. `spans` are of every match."""

    text: str
    start: int
    end: int
    spans: list[tuple[int, int]]
    is_start: bool
    is_end: bool

    def render(self, words: int | None, chars: int | None, ellipsis: str) -> str:
        start, end = self._stretch(words, chars)
        text, output, position = self.text.replace(EDGE, " "), [], start
        if start >= end:
            return ""
        if not self.is_start or text[:start].strip():
            output.append(escape_text(ellipsis))
        marks: list[list[int]] = []
        for low, high in self.spans:
            if marks and low < marks[-1][1]:
                marks[-1][1] = max(marks[-1][1], min(high, end))
            elif low < end and high > start:
                marks.append([max(low, start), min(high, end)])
        for low, high in marks:
            output += escape_text(text[position:low]), f"<mark>{escape_text(text[low:high])}</mark>"
            position = high
        output.append(escape_text(text[position:end]))
        is_doubled = ellipsis in ("…", "...") and text.endswith(("…", "..."), 0, end)
        if (not self.is_end or text[end:].strip()) and not is_doubled:
            output.append(escape_text(ellipsis))
        return "".join(output)

    def _stretch(self, words: int | None, chars: int | None) -> tuple[int, int]:
        text = self.text
        ends = [word.end() for word in word_pattern(text).finditer(text)]
        if not ends:
            return 0, 0
        # Each with the quotes and the like before it, and the number of its first character.
        starts = [
            end + len(gap := text[end : end + 64]) - len(gap.lstrip()) for end in [0, *ends[:-1]]
        ]
        firsts, lasts, budget = [], [], Budget(None, _PLENTY)
        for previous, start, end in zip([0, *ends], starts, ends, strict=False) if chars else ():
            budget.spend(text[previous : start + 1])
            firsts.append(_PLENTY - (budget.chars or 0))
            budget.spend(text[start + 1 : end])
            lasts.append(_PLENTY - (budget.chars or 0))

        def fits(first: int, last: int) -> bool:
            if first < 0 or last >= len(ends) or (words is not None and last - first >= words):
                return False
            return chars is None or (chars > 0 and lasts[last] - firsts[first] < chars)

        first = min(bisect_right(ends, self.start), len(ends) - 1)
        last = min(max(bisect_right(ends, self.end - 1), first), len(ends) - 1)
        if not fits(first, last):  # The words of the matches are themselves too long.
            start = self.start if self.end else starts[0]
            excess = Budget(words, chars).spend(text[start : ends[last]])
            return start, start + len(text[start : ends[last]][:excess].rstrip())
        sentence = last_sentence_end(text, starts[first])
        opening = min(bisect_right(ends, sentence), first)
        is_at_sentence = (sentence or self.is_start) and fits(opening, last)
        first = opening if is_at_sentence else first
        while True:
            grows_on = fits(first, last + 1)
            last += grows_on
            grows_back = not is_at_sentence and fits(first - 1, last)
            first -= grows_back
            if not (grows_on or grows_back):
                return starts[first], ends[last]
