"""Checks early stopping, memory, linear time and start-up: python -m benchmarks.scale [--full]"""

import compileall
import subprocess
import sys
from argparse import ArgumentParser
from collections import deque
from functools import partial
from itertools import chain, islice, pairwise, repeat
from pathlib import Path
from time import perf_counter, process_time

import streamtrunc
from benchmarks import generated, growth
from benchmarks.jobs import CHUNK, MarkLinks, chunks
from benchmarks.memory import peak_bytes, warm_up
from benchmarks.timing import Run, rounds
from streamtrunc import (
    Chain,
    PartParser,
    capture,
    excerpt,
    messages,
    paginate,
    passages,
    snippet,
    to_markdown,
)
from streamtrunc._excerpt.api.forms import convert
from streamtrunc.handlers import Capture

MOST_GROWTH = 20
_TAG_COUNTS = (500, 5_000, 50_000)
_MOST_ROUNDS = 4
_MOST_NOISE = 3  # Further over its bound than this, a ratio is not worth another round.
_MOST_MEGABYTES = 2


def _time_ratio(first, second, bound, clock=perf_counter):
    """The first run's time over the second's. Noise gets more rounds in which to pass."""
    for seconds in islice(rounds({"first": first, "second": second}, clock), _MOST_ROUNDS):
        ratio = seconds["first"] / seconds["second"]
        if not bound < ratio < bound * _MOST_NOISE:
            break
    return ratio


def early_stop():
    for label, opening in (("a paragraph", ""), ("a message block", "<div class=message>a</div>")):
        small = (opening + generated.post(0, 60))[:10_000]
        large = small + " " * 100_000_000
        for kind, cast in (("`str`", str), ("bytes", str.encode)):
            excerpt(cast(small))  # Imports and patterns are not counted.
            ratio = _time_ratio(*(Run(excerpt, [cast(h)] * 30) for h in (large, small)), 2)
            yield f"Time on 100 MB over 10 kB, {kind} opening with {label}", ratio, 2


def _peak_megabytes(consume, opening, closing, megabytes, tags="<p>"):
    unit = f"{tags}{'Café and ferry. ' * 250}<a href=/x>link</a>".encode()
    chunk = unit * (CHUNK // len(unit))
    warm_up(consume, [opening, chunk, closing])
    source = chain([opening], repeat(chunk, megabytes * 10**6 // len(chunk)), [closing])
    return peak_bytes(consume, source) / 1e6


def memory(megabytes):
    handlers = Chain([Capture({"heading": "h1"}), MarkLinks])
    heading = b"<h1>Island</h1>"
    for what, consume, opening, closing in (
        ("skipping a message block", excerpt, b"<div class=message>", b"</div><p>a"),
        ("skipping a script", excerpt, b"<script>", b"</script><p>a"),
        ("skipping a comment", excerpt, b"<!--", b"--><p>a"),
        ("`Capture` and a filter", lambda s: handlers.parser(len).parse(s), b"", heading),
        ("`paginate`", lambda s: deque(paginate(s, size=4096), maxlen=0), b"", heading),
        ("`snippet`", lambda s: snippet(s, "link island"), b"", heading),
    ):
        peak = _peak_megabytes(consume, opening, closing, megabytes)
        yield f"Peak MB on {megabytes:,} MB: {what}", peak, _MOST_MEGABYTES


def _as_the_command_does(form):
    return lambda source: deque(convert(form, True, {"source": source}), maxlen=0)


def _in_parts(source):
    options = {"format": "markdown", "repeat_table_headers": True}
    deque(paginate(source, size=16_000, unit=len, **options), maxlen=0)


def _fed_in_parts(source):
    parser = PartParser(size=16_000, format="markdown")
    for chunk in source:
        parser.feed(chunk)
        deque(parser.read_parts(), maxlen=0)
    parser.close()
    deque(parser.read_parts(), maxlen=0)


def memory_of_forms(megabytes):
    for what, consume in (
        ("the command `markdown`", _as_the_command_does("markdown")),
        ("the command `clean`", _as_the_command_does("clean")),
        ("`paginate` as Markdown, by a function", _in_parts),
        ("`PartParser`", _fed_in_parts),
        ("`messages`", lambda source: deque(messages(source, "telegram"), maxlen=0)),
    ):
        peak = max(
            _peak_megabytes(consume, opening, b"", megabytes, tags)
            for opening, tags in ((b"<table><tr><th>a<th>b", "<tr><td>a<td>"), (b"<ol>", "<li>"))
        )
        yield f"Peak MB on one table or list of {megabytes:,} MB: {what}", peak, 5


def _manual(megabytes):
    """Return a page, and the id of the section in its middle."""
    posts = [generated.post(number) for number in range(10)]
    count = int(megabytes * 10**6 * len(posts) / len("".join(posts)))
    sections = (
        f"<section id=s{n}><h1>Part {n}</h1>{posts[n % 10]}</section>" for n in range(count)
    )
    return "".join(sections).encode(), f"s{count // 2}"


def going_to_a_place():
    page, middle = _manual(1)
    section, source = partial(to_markdown, section=middle), chunks(page.decode())
    assert section(source).startswith(f"# Part {middle[1:]}\n")
    ratio = _time_ratio(Run(section, [source]), Run(to_markdown, [source]), 0.5)
    yield "Time for the Markdown of the middle section of 1 MB, over that of all", ratio, 0.5
    yield "Peak MB for that section", peak_bytes(section, source) / 1e6, _MOST_MEGABYTES


def beside_paginate():
    source = chunks(_manual(1)[0].decode())
    ask = partial(passages, query="When does the ferry leave the island?", format="markdown")
    for what, use, size, bound in (
        ("`PartParser`", _fed_in_parts, 16_000, 1.11),
        ("`passages`", partial(ask, size=2000), 2000, 1.5),
    ):
        use(source[:1])

        def in_parts(source, size=size):
            deque(paginate(source, size=size, format="markdown"), maxlen=0)

        ratio = _time_ratio(Run(use, [source]), Run(in_parts, [source]), bound)
        yield f"Time of {what} on 1 MB, over that of `paginate`", ratio, bound


def worst_growth(use, make, clock=process_time):
    """The most by which ten times the input multiplies the time."""
    runs = [Run(use, [make(count)]) for count in _TAG_COUNTS]
    use(*runs[0].inputs)  # Imports and patterns would hide the first step's growth.
    worst = 0
    for small, large in pairwise(runs):
        worst = max(worst, _time_ratio(large, small, MOST_GROWTH, clock))
        if worst > MOST_GROWTH:
            break  # The next size might take hours.
    return worst


def linear_time():
    for what, case in growth.CASES.items():
        yield f"Time for ten times as much: {what}", worst_growth(*case), MOST_GROWTH


def late_link():
    """Skimming must not cost more for each element once there are enough to nest too deeply."""
    use = partial(capture, fields={"links": "a::attr(href)"})
    for unit in ("<div>x</div>", "<div>", "<p>x", "<li><span>x</span>"):
        count = 9_990 if unit == "<div>" else 10_000  # These nest, and must stay within the limit.
        worst = 0
        for cast in (str, partial(chunks, size=1024)):
            large, small = (cast(unit * n + "<a href=/x>") for n in (count, count // 10))
            assert use(large) == use(small) == {"links": ["/x"]}
            worst = max(worst, _time_ratio(Run(use, [large]), Run(use, [small]), 15, process_time))
        yield f"Time to capture a link after ten times as many `{unit}`, {count:,}", worst, 15


def start_up():
    package = Path(streamtrunc.__file__).parent
    compileall.compile_dir(package, quiet=1)  # As after an install.

    def run(code):
        subprocess.run([sys.executable, "-S", "-c", code], cwd=package.parent, check=True)

    ours = Run(run, ["import streamtrunc; streamtrunc.excerpt('<p>a</p>')"] * 20)
    ratio = _time_ratio(ours, Run(run, ["import html.parser"] * 20), 1.5)
    yield "Time to start and take an excerpt, over starting and `import html.parser`", ratio, 1.5


def main():
    parser = ArgumentParser(prog="python -m benchmarks.scale", description=__doc__)
    parser.add_argument("--full", action="store_true", help="stream 100 MB to 1 GB, and not 8 MB")
    is_full = parser.parse_args().full
    status = 0
    print("| Check | Measured | Bound |\n|---|--:|--:|")
    memories = (
        partial(memory, 1000 if is_full else 8),
        partial(memory_of_forms, 100 if is_full else 6),
    )
    places = going_to_a_place, beside_paginate
    for check in (early_stop, *memories, *places, linear_time, late_link, start_up):
        for title, figure, bound in check():
            status |= figure > bound
            print(f"| {title} | {figure:.2f} | {bound}{' FAILED' * (figure > bound)} |", flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
