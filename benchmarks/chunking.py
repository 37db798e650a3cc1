"""Cuts posts into Markdown chunks of 256 tokens, beside two peers: python -m benchmarks.chunking

The peers cut Markdown, so each comes after html2text. All count with the same GPT-2 tokenizer.
"""

import re
import sys
from functools import cache
from math import ceil

from benchmarks import corpus
from benchmarks.job import OURS
from benchmarks.peers import JOBS
from benchmarks.timing import Run, mean_seconds
from streamtrunc import messages, paginate, plain_text, to_markdown

SIZE = 256
_MOST_PASSES = 4
_MOST_MESSAGES = 1.3  # Times the fewest that the text could fit in.


@cache
def gpt2():
    """A function from a text to its number of tokens. The first use downloads the tokenizer."""
    from tokenizers import Tokenizer

    encode = Tokenizer.from_pretrained("openai-community/gpt2").compile().encode
    return lambda text: len(encode(text).ids)


def has_open_fence(markdown):
    return len(re.findall(r"(?m)^[-> \d.]*`{3,}[^`\n]*$", markdown)) % 2 == 1


def _chunkers(count):
    """For each tool, a function from HTML to chunks, and one from HTML to its whole Markdown."""
    from semantic_text_splitter import MarkdownSplitter
    from semchunk import chunkerify

    convert = JOBS["markdown"].contenders["html2text"]()
    splitter = MarkdownSplitter.from_callback(count, SIZE)

    def ours(html):
        return [part.content for part in paginate(html, format="markdown", size=SIZE, unit=count)]

    def semchunk(html):
        # A new function each time, or its cache would hold the answers of the round before.
        return chunkerify(lambda text: count(text), SIZE)(convert(html))

    return {
        OURS: (ours, to_markdown),
        "semchunk": (semchunk, convert),
        "semantic-text-splitter": (lambda html: splitter.chunks(convert(html)), convert),
    }


def _telegram_ratio(posts):
    fewest = sum(ceil(len(plain_text(post).encode("utf-16-le")) / 2 / 4096) for post in posts)
    return sum(len(list(messages(post, "telegram"))) for post in posts) / fewest


def main():
    posts, tokens, counted = corpus.posts(), gpt2(), []

    def count(text):
        counted.append(len(text))
        return tokens(text)

    timed = {name: Run(chunk, posts) for name, (chunk, _) in _chunkers(tokens).items()}
    seconds, figures = mean_seconds(timed, 2), {}
    print("| Tool | Parts | Over the size | With an open fence | Passes | Time |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, (chunk, convert) in _chunkers(count).items():
        counted.clear()
        parts = [part for post in posts for part in chunk(post)]
        passes = sum(counted) / sum(len(convert(post)) for post in posts)
        over = sum(tokens(part) > SIZE for part in parts)
        figures[name] = len(parts), passes
        cells = f"{len(parts):,}", over, sum(map(has_open_fence, parts)), f"{passes:.1f}"
        print(f"| {name} |", *(f"{cell} |" for cell in cells), f"{1000 * seconds[name]:.1f} ms |")
    ratio = _telegram_ratio(posts)
    print(f"\nTelegram takes {ratio:.2f} times the fewest messages that the text could fit in.")
    parts, passes = figures[OURS]
    return not (
        parts <= figures["semantic-text-splitter"][0]
        and passes <= _MOST_PASSES
        and seconds[OURS] == min(seconds.values())
        and ratio <= _MOST_MESSAGES
    )


if __name__ == "__main__":
    sys.exit(main())
