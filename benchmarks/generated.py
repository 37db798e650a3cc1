"""Seeded documents with the proportions of real posts and news pages."""

import random
from functools import cache

_COMMON = "the ferry leaves at dawn and crosses to an island where nobody has lived since 1962"
_WORDS = f"{_COMMON} {_COMMON} in weather they it ".split() * 3 + ["stable", "release"]


def _sentence(rng):
    return " ".join(rng.choices(_WORDS, k=rng.randint(8, 20))).capitalize() + "."


def _link(rng):
    site = "https://ferry.test" * (rng.random() < 0.95)
    return f'<a href="{site}/{rng.choice(_WORDS)}/{rng.randrange(999)}">{rng.choice(_WORDS)}</a>'


def _paragraph(rng):
    return f"<p>{_sentence(rng)} {_link(rng)} &amp; <code>x</code> {_sentence(rng)}</p>\n"


def post(seed, paragraphs=30):
    rng = random.Random(seed)
    return "".join(_paragraph(rng) for _ in range(paragraphs))


def page(seed, sections=40):
    rng = random.Random(seed)
    title = _sentence(rng)
    script = f"<script>{'for (i = 0; i < n; i++) { send(queue[i]); }' * 30}</script>\n"
    head = (
        f'<meta charset="utf-8"><title>{title}</title>\n'
        f'<meta name="description" content="{_sentence(rng)}">\n'
        + "".join(f'<meta property="x:{n}" content="{_sentence(rng)}">\n' for n in range(25))
        + '<link rel="stylesheet" href="/site.css">\n' * 15
        + script * 10
    )
    card = '<div class="card"><span class="icon"></span><img src="/i.png" alt=""><b>{}</b></div>\n'
    body = "".join(
        f'<div class="row"><h2>{rng.choice(_WORDS)}</h2>'
        f'<ul><li class="item">{_link(rng)}</li><li>{_link(rng)}</li></ul>\n'
        f"{card.format(_sentence(rng)) * 3}{_paragraph(rng)}{script}</div>\n"
        for _ in range(sections)
    )
    return f"<!doctype html>\n<html><head>{head}</head><body><h1>{title}</h1>{body}</body></html>"


@cache
def posts():
    return [post(seed) for seed in range(200)]


@cache
def pages():
    return [page(seed) for seed in range(20)]
