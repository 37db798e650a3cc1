"""Scores `passages` on the corpus's questions: python -m benchmarks.answering

Each line of a text is a `p`, and 2,000 code points of text are asked for. A question's score is
the share of its evidence's characters, white space aside, that the passages hold.
"""

from html import escape
from itertools import accumulate
from statistics import mean

from benchmarks import corpus
from streamtrunc import passages

SIZE = 2000


def _as_html(text):
    """Return the markup, and for each of its offsets the offset in the text."""
    markup, offsets = [], []
    lines = text.split("\n")
    for start, line in zip(accumulate((len(x) + 1 for x in lines), initial=0), lines, strict=False):
        written = ["<p>", *map(escape, line), "</p>"]
        places = [start, *range(start, start + len(line) + 1)]
        markup += written
        offsets += (at for at, each in zip(places, written, strict=True) for _ in each)
    return "".join(markup), [*offsets, len(text)]


def scores(step=1):
    for document in corpus.jsonl("questions"):
        text = document["text"]
        html, offsets = _as_html(text)
        for each in document["questions"][::step]:
            parts = passages(html, each["question"], size=SIZE, unit="code-points", format="text")
            assert sum(len(part.content) for part in parts) <= SIZE
            found = {at for part in parts for at in range(offsets[part.start], offsets[part.end])}
            wanted = {at for span in each["evidence"] for at in range(*span) if text[at].strip()}
            yield len(found & wanted) / len(wanted)


if __name__ == "__main__":
    print(f"{mean(scores()):.3f} of the evidence is found.")
