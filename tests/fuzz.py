"""Coverage-guided fuzzing with atheris: python -m tests.fuzz TARGET -max_total_time=300

Each target looks for exceptions, for differences between chunkings, and for differences between a
shortcut and the general path.
"""

import sys

import atheris
from selectolax.lexbor import LexborHTMLParser

with atheris.instrument_imports(include=["streamtrunc"]):
    from streamtrunc import (
        EncodingError,
        ExcerptParser,
        SelectorError,
        capture,
        clean_html,
        excerpt,
        paginate,
        preview,
        to_markdown,
    )
    from tests.forms.checkers import check_clean
    from tests.forms.generated import HOSTILE_PARTS, LIVE_PARTS
    from tests.forms.test_safety import check
    from tests.properties import EDITS, EVENTS, SELECTORS, check_chain, general_path
    from tests.support import HEAD_PARTS, SOUP_PARTS, events, random_pieces

_ENCODINGS = [None, "utf-8", "latin1", "shift_jis", "gbk", "big5", "euc-kr", "euc-jp", "utf-16"]
_OPTIONS = [
    *({"words": 2}, {"chars": 5}, {"blocks": None, "skip": None}, {"blocks": 2}, {"prose": True}),
    *({"marker": "more"}, {"drop": "b, li"}, {"boundary": "sentence"}, {"within": "div"}, {}, {}),
]


def _markup(fuzz, parts=SOUP_PARTS):
    """Mostly whole tokens, which random bytes would seldom spell."""
    pieces = []
    while fuzz.remaining_bytes():
        is_raw = fuzz.ConsumeIntInRange(0, 5) == 0
        pieces.append(chr(fuzz.ConsumeUInt(1)) if is_raw else fuzz.PickValueInList(parts))
    return "".join(pieces)


def _outcome(function, *arguments, **options):
    try:
        return function(*arguments, **options)
    except EncodingError as error:
        return error.offset


def scanner(fuzz):
    encoding, seed = fuzz.PickValueInList(_ENCODINGS), fuzz.ConsumeUInt(1)
    data = _markup(fuzz).encode("latin-1", "ignore")
    whole = _outcome(events, data, encoding=encoding)
    assert _outcome(events, random_pieces(data, seed, 4), encoding=encoding) == whole, data


def excerpts(fuzz):
    options = fuzz.PickValueInList(_OPTIONS) | fuzz.PickValueInList(_OPTIONS)
    seed, html = fuzz.ConsumeUInt(1), _markup(fuzz)
    whole = ExcerptParser(**options).parse(html)
    assert ExcerptParser(**options).parse(random_pieces(html, seed, 4)) == whole, (html, options)
    assert excerpt(html, **options) == whole.html, (html, options)


def selectors(fuzz):
    parts = [*SELECTORS, *" >+~,.#[]=*^\\'\"()", ":not(", ":is(", ":nth-child(", "2n+1", " i"]
    fields = {"found": _markup(fuzz, parts) + "::attr(id)"}
    html = "<div class='m tags' id=1><p id=y><a href=x id=3><svg id=4><a id=5></svg><li id=6><li>"
    try:
        found = capture(html, fields)
    except SelectorError:
        return
    with general_path():
        assert capture(html, fields | {"text": "q"})["found"] == found["found"], fields


def filters(fuzz):
    count, seed = fuzz.ConsumeIntInRange(1, 3), fuzz.ConsumeIntInRange(0, 9)
    rules = [tuple(map(fuzz.PickValueInList, (EVENTS, SELECTORS, EDITS))) for _ in range(count)]
    html = _markup(fuzz)
    try:
        check_chain(html, rules, seed)
    except AssertionError as error:
        raise AssertionError(html, rules, seed) from error


def previews(fuzz):
    options = {"need": fuzz.PickValueInList(["title", "lead", "icon"]), "url": "http://a.test/"}
    seed, html = fuzz.ConsumeUInt(1), _markup(fuzz, SOUP_PARTS + HEAD_PARTS * 8)
    with general_path():
        expected = preview(html, **options)
    assert preview(html, **options) == expected, (html, options)
    assert preview(random_pieces(html, seed, 60), **options) == expected, (html, options)


def clean(fuzz):
    seed, html = fuzz.ConsumeUInt(1), _markup(fuzz, HOSTILE_PARTS)
    cleaned = clean_html(html)
    try:
        check_clean(LexborHTMLParser, cleaned)
        assert clean_html(cleaned) == cleaned == clean_html(random_pieces(html, seed, 4))
    except AssertionError as error:
        raise AssertionError(html, cleaned) from error


def markdown(fuzz):
    size, html = fuzz.ConsumeIntInRange(30, 90), _markup(fuzz, LIVE_PARTS)
    parts = paginate(html, format="markdown", size=size)
    check(html, [to_markdown(html), *(part.content for part in parts)])


if __name__ == "__main__":
    functions = scanner, excerpts, selectors, filters, previews, clean, markdown
    targets = {each.__name__: each for each in functions}
    target = targets.get("".join(sys.argv[1:2])) or sys.exit(f"name one of: {', '.join(targets)}")
    arguments = [sys.argv[0], "-max_len=160", "-len_control=0", *sys.argv[2:]]
    atheris.Setup(arguments, lambda data: target(atheris.FuzzedDataProvider(data)))
    atheris.Fuzz()
