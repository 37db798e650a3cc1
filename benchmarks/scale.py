"""Checks early stopping, memory, linear time and start-up: python -m benchmarks.scale"""

import compileall
import itertools
import subprocess
import sys
import tracemalloc
from functools import partial
from pathlib import Path

import streamtrunc
from benchmarks import generated
from benchmarks.jobs import MarkLinks
from benchmarks.timing import mean_seconds
from streamtrunc import Chain, capture, excerpt, preview, truncate
from streamtrunc.handlers import Capture

_CHUNK = 1 << 16
_AWKWARD = {
    "`<a `": lambda n: "<a " * n,
    "`<!--`": lambda n: "<!--" * n,
    "stray end tags under deep nesting": lambda n: "<div>" * (n // 10) + "</b></li></p>" * (n // 3),
}


def _ratio(first, second, calls=1, rounds=5):
    functions = {"first": lambda _: first(), "second": lambda _: second()}
    seconds = mean_seconds(functions, [None] * calls, rounds)
    return seconds["first"] / seconds["second"]


def early_stop():
    for label, opening in (("a paragraph", ""), ("a message block", "<div class=message>a</div>")):
        small = (opening + generated.post(0, 60))[:10_000]
        large = small + " " * 100_000_000
        for kind, convert in (("`str`", str), ("bytes", str.encode)):
            calls = (partial(excerpt, convert(html)) for html in (large, small))
            yield f"Time on 100 MB over 10 kB, {kind} opening with {label}", _ratio(*calls, 600), 2


def _peak(consume, opening, unit, closing):
    chunk = (unit * (_CHUNK // len(unit))).encode()
    consume([opening.encode(), chunk, closing.encode()])  # Imports and patterns are not counted.
    body = itertools.repeat(chunk, (1 << 30) // len(chunk))
    tracemalloc.start()
    consume(itertools.chain([opening.encode()], body, [closing.encode()]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def memory():
    unit = f"<p>{'Café and ferry. ' * 250}<a href=/x>link</a></p>"
    for what, opening, closing in (
        ("message block", "<div class=message>", "</div>"),
        ("script", "<script>", "</script>"),
        ("comment", "<!--", "-->"),
    ):
        yield f"Peak MB skipping a 1 GB {what}", _peak(excerpt, opening, unit, closing + "<p>a"), 2
    chain = Chain([Capture({"heading": "h1"}), MarkLinks])
    peak = _peak(lambda source: chain.parser(len).parse(source), "", unit, "<h1>a</h1>")
    yield "Peak MB for 1 GB through `Capture` and a filter", peak, 2


def linear_time():
    def everything(html):
        for source in (html, [html[start : start + 256] for start in range(0, len(html), 256)]):
            truncate(source, words=5), preview(source), capture(source, {"a": "a", "b": "ul b"})

    for what, make in _AWKWARD.items():
        calls = (partial(everything, make(count)) for count in (50_000, 5_000))
        yield f"Time for ten times as much: {what}", _ratio(*calls, rounds=3), 20


def start_up():
    package = Path(streamtrunc.__file__).parent
    compileall.compile_dir(package, quiet=1)  # As after an install.
    ours, stock = (
        partial(subprocess.run, [sys.executable, "-S", "-c", code], cwd=package.parent, check=True)
        for code in ("import streamtrunc; streamtrunc.excerpt('<p>a</p>')", "import html.parser")
    )
    yield (
        "Start-up and one excerpt, over start-up and `import html.parser`",
        _ratio(ours, stock, 10),
        1.5,
    )


def main():
    status = 0
    print("| Check | Measured | Bound |\n|---|--:|--:|")
    for check in (early_stop, memory, linear_time, start_up):
        for _ in range(3):  # Noise does not fail three times running.
            rows = list(check())
            if all(figure <= bound for _, figure, bound in rows):
                break
        else:
            status = 1
        for title, figure, bound in rows:
            print(f"| {title} | {figure:.2f} | {bound}{' FAILED' * (figure > bound)} |", flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
