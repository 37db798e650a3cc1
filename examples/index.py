"""Indexes a folder of pages in SQLite as Markdown chunks of 256 tokens, and searches them.

python examples/index.py FOLDER QUERY [MODEL]

MODEL names a tokenizer on the Hugging Face hub, such as openai-community/gpt2, and needs
`pip install 'tokenizers>=1'`. Without it, a token is taken to be four characters.
"""

import sqlite3
import sys
from pathlib import Path

from streamtrunc import StreamtruncError, paginate, snippet


def token_counter(model=None):
    if model is None:
        return lambda text: (len(text) + 3) // 4
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_pretrained(model)
    # An embedding model's tokenizer would otherwise give every text the same length.
    tokenizer.truncation = tokenizer.padding = None
    encode = tokenizer.compile().encode
    return lambda text: len(encode(text).ids)


def rows(page, url, count_tokens):
    """Yield each chunk's heading path, its Markdown for a model, its address and its markup."""
    for part in paginate(
        page,
        main_content=True,
        before="h2",
        format="markdown",
        size=256,
        unit=count_tokens,
        overlap=32,
        repeat_headings=True,
        repeat_table_headers=True,
    ):
        path = " > ".join(heading.text for heading in part.headings)
        yield path, part.content, f"{url}#{part.anchor}" if part.anchor else url, part.html


def build_index(folder, count_tokens):
    index = sqlite3.connect(":memory:")
    index.execute(
        "CREATE VIRTUAL TABLE chunks USING fts5(path, markdown, url UNINDEXED, html UNINDEXED)"
    )
    for page in sorted(Path(folder).rglob("*.html")):
        found = rows(page, page.relative_to(folder).as_posix(), count_tokens)
        try:
            index.executemany("INSERT INTO chunks VALUES (?, ?, ?, ?)", found)
        except StreamtruncError as error:
            print(f"{page}: {error}", file=sys.stderr)
    return index


def search(index, query):
    """Return each hit's address, path and snippet. Only the snippet is HTML: escape the others."""
    # The terms are quoted, so that a visitor's punctuation is not read as FTS5 syntax.
    terms = " ".join(f'"{word}"' for word in query.replace('"', " ").split()) or '""'
    hits = index.execute("SELECT url, path, html FROM chunks(?) ORDER BY rank LIMIT 10", (terms,))
    return [(url, path, snippet(html, query)) for url, path, html in hits]


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    for hit in search(build_index(sys.argv[1], token_counter(*sys.argv[3:])), sys.argv[2]):
        print(*filter(None, hit), sep="\n  ")
