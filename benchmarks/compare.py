"""Measures streamtrunc beside its peers: python -m benchmarks.compare [FOLDER] [--write DIR]"""

import platform
import re
import sys
from argparse import ArgumentParser
from contextlib import suppress
from importlib import metadata
from operator import eq
from pathlib import Path
from statistics import mean
from textwrap import fill

from benchmarks import corpus
from benchmarks.chart import chart, duration
from benchmarks.footprint import footprint
from benchmarks.job import COMPILED, OURS, STOCK
from benchmarks.peers import JOBS, PACKAGES
from benchmarks.timing import mean_seconds
from streamtrunc import StreamtruncError
from streamtrunc._cli.inputs import find_inputs
from streamtrunc._engine.decoder import decode_whole

_COLUMNS = """\
*Time ratio* is a tool's time divided by that of streamtrunc's pure build: below 1, in bold, it is
faster. *Same answer* is the share of documents where the whole answer agrees with that build's,
white space aside; for the compiled build it must be identical. *Memory* is the resident memory
that one call adds on a generated 2 MB document, and *growth* is its time there over that on a tenth
of the size. The depth counter is an `HTMLParser` that stops at the first element's end; the stock
one reads everything and does nothing.
"""
_BASELINE_TABLE = """
## Other sources, options and jobs

*Speed ratio* is how many times as fast as the baseline the pure build is. Only streamtrunc gets
chunks or a file, made beforehand, and has to decode them; the baseline gets one `str`. *Found* is
the share of documents where streamtrunc's answer has a match or a cut, or for an opening is not
empty.

| Job | Pure | Compiled | Baseline | Speed ratio | Same answer | Found |
|---|--:|--:|---|--:|--:|--:|
"""


def own_documents(folder):
    documents = []
    for found in find_inputs([folder]):
        try:
            documents.append(decode_whole(Path(found.name).read_bytes()))
        except (OSError, StreamtruncError) as error:
            print(f"{found.name}: {found.problem or error}", file=sys.stderr)
    return documents or sys.exit(f"{folder}: nothing to measure")


def _tolerant(function):
    """A peer that fails on a document has no answer for it."""

    def call(document):
        try:
            return function(document)
        except Exception:
            return None

    return call


def _measure(job, documents, rounds):
    """Each contender's mean seconds, and its answers."""
    runs, answers = job.installed_runs(documents), {}
    for name, run in runs.items():
        try:
            answers[name] = list(map(*run))
        except Exception:
            runs[name] = run._replace(function=_tolerant(run.function))
            answers[name] = list(map(*runs[name]))
    return mean_seconds(runs, rounds), answers


def _share(verdicts):
    return f"{mean(verdicts):.0%}"


def _same(job, answers, name):
    if name == STOCK:
        return "no answer"
    if name == COMPILED:  # The results of two packages are of two classes, and so never equal.
        return _share(map(eq, map(repr, answers[name]), map(repr, answers[OURS])))
    if job.check is None:
        return "cuts elsewhere"
    return _share(map(job.check.passes, answers[name], answers[OURS]))


def _ratio(seconds, name):
    ratio = seconds[name] / seconds[OURS]
    return f"**{ratio:.2f}**" if ratio < 1 else f"{ratio:,.1f}"


def _row(*cells):
    return f"| {' | '.join(cells)} |\n"


def _peer_table(key, seconds, answers):
    job = JOBS[key]
    table = f"\n## {job.title}\n\n"
    table += (
        "| Tool | Time | Time ratio | Same answer | Memory | Growth |\n|---|" + "--:|" * 5 + "\n"
    )
    for name in sorted(seconds, key=seconds.get):
        peak, growth = footprint(key, name)
        table += _row(
            name,
            duration(seconds[name]),
            _ratio(seconds, name),
            "" if name == OURS else _same(job, answers, name),
            "unknown" if peak is None else f"{peak / 1e6:.1f} MB",
            f"{growth:.1f}",
        )
    remarks = fill(f"{job.note} {job.check.rule}".strip(), 100, break_on_hyphens=False)
    return f"{table}\n{remarks}\n" if remarks else table


def _baseline_rows(job, seconds, answers):
    found = _share(answer is not None and job.found(answer) for answer in answers[OURS])
    times = [duration(seconds[name]) if name in seconds else "" for name in (OURS, COMPILED)]
    return "".join(
        _row(job.title, *times, name, _ratio(seconds, name), _same(job, answers, name), found)
        for name in seconds
        if name not in (OURS, COMPILED)
    )


def _setting(source):
    processor = platform.processor() or platform.machine()
    with suppress(OSError, TypeError):
        processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[1]
    versions = []
    for package in PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions.append(f"{package} {metadata.version(package)}")
    return (
        f"# Comparison\n\nWritten by `python -m benchmarks.compare`, from {source}.\n"
        f"Python {platform.python_version()} on {platform.system()}, one core of {processor}.\n"
        f"Peers: {', '.join(versions) or 'none installed'}.\n\n{_COLUMNS}"
    )


def main(arguments=None):
    parser = ArgumentParser(prog="python -m benchmarks.compare", description=__doc__)
    parser.add_argument("folder", nargs="?", help="your own HTML files, for every job")
    parser.add_argument("--write", type=Path, metavar="DIR", help="for comparison.md and .svg")
    parser.add_argument("--job", action="append", choices=JOBS, help="only this job")
    parser.add_argument("--rounds", type=int, default=2, choices=range(1, 100), metavar="N")
    flags = parser.parse_args(arguments)
    own = own_documents(flags.folder) if flags.folder else None
    real = corpus.folder() is not None
    source = f"{len(own)} files" if own else "the corpus" if real else "generated documents"
    parts, results, rows = [_setting(source)], {}, ""
    print(parts[0], end="")
    for key in flags.job or JOBS:
        job = JOBS[key]
        seconds, answers = _measure(job, own or job.documents(), flags.rounds)
        if len(job.contenders.keys() - {COMPILED}) > 2 and job.check:
            results[job.title] = seconds
            parts.append(_peer_table(key, seconds, answers))
            print(parts[-1], end="", flush=True)
        else:
            rows += _baseline_rows(job, seconds, answers)
    if rows:
        parts.append(_BASELINE_TABLE + rows)
        print(parts[-1], end="")
    if flags.write:
        flags.write.mkdir(parents=True, exist_ok=True)
        if results:
            parts.insert(1, "\n![The times below as bars](comparison.svg)\n")
            (flags.write / "comparison.svg").write_text(chart(results), "utf-8")
        (flags.write / "comparison.md").write_text("".join(parts), "utf-8")


if __name__ == "__main__":
    main()
