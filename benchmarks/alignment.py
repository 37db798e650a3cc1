"""Finds a page's label among its paragraphs."""

from collections import Counter, defaultdict
from contextlib import suppress

from benchmarks.builds import pure
from benchmarks.scores import words


class _Finder(pure("_article.main_content").MainContentFinder):
    """It also keeps more of each paragraph's text than its opening."""

    def __init__(self, document):
        super().__init__(document)
        self.texts = {}

    def _add(self, paragraph):
        self.texts[paragraph] = " ".join(self._pending.split())
        super()._add(paragraph)


def read(page):
    """Return the page's outline or None, and the text of each paragraph."""
    document = pure("_input.document").Document(pure().Limits())
    finder = _Finder(document)
    reading = pure("_engine.reader").Pass(finder, document)
    with suppress(pure("_base.errors").Stop):
        reading.feed(page.decoded())
        reading.close()
    return finder.outline(), finder.texts


def matched_words(found, wanted):
    """The places in each list that lie in shared runs of three or more. Long runs choose first."""
    starts = defaultdict(list)
    for j in range(len(wanted) - 2):
        starts[tuple(wanted[j : j + 3])].append(j)
    runs = []
    for i in range(len(found) - 2):
        for j in starts.get(tuple(found[i : i + 3]), [])[:60]:
            if not (i and j and found[i - 1] == wanted[j - 1]):
                n = 3
                while i + n < len(found) and j + n < len(wanted) and found[i + n] == wanted[j + n]:
                    n += 1
                runs.append((-n, i, j))
    ours, its = set(), set()
    for n, i, j in sorted(runs):
        for step in range(-n):
            if i + step not in ours and j + step not in its:
                ours.add(i + step)
                its.add(j + step)
    return ours, its


def shares_in_label(paragraphs, label):
    """How much of each paragraph is main content, going by its opening."""
    texts, wanted = [words(p.opening) for p in paragraphs], words(label)
    ours, its = matched_words([word for text in texts for word in text], wanted)
    shares, start = [], 0
    for text in texts:
        shares.append(sum(i in ours for i in range(start, start + len(text))) / max(len(text), 1))
        start += len(text)
    # A paragraph too short for a run counts if it lies among the content, and the label has it.
    spare = Counter(word for j, word in enumerate(wanted) if j not in its)
    lines = {tuple(words(line)) for line in label.splitlines()}
    sure = [i for i, share in enumerate(shares) if share > 0.5 and len(texts[i]) > 5]
    for i in range(max(sure[0] - 3, 0), min(sure[-1] + 4, len(texts))) if sure else ():
        text, follows = texts[i], shares[i - 1] > 0.5
        is_short_miss = len(text) < 3 and shares[i] < 1
        if (
            is_short_miss
            and (follows or (text and tuple(text) in lines))
            and Counter(text) <= spare
        ):
            shares[i] = 1
            spare -= Counter(text)
    return shares
