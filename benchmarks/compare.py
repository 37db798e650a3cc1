"""Measures streamtrunc beside its peers: python -m benchmarks.compare [FOLDER] [--write DIR]"""

import platform
import re
import sys
from argparse import ArgumentParser
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from benchmarks import corpus
from benchmarks.chart import chart, duration
from benchmarks.footprint import footprint
from benchmarks.jobs import OURS, STOCK
from benchmarks.peers import JOBS
from benchmarks.timing import mean_seconds
from streamtrunc import StreamtruncError
from streamtrunc._cli.inputs import find_inputs
from streamtrunc._engine.decoder import decode_whole

_PACKAGES = "beautifulsoup4 django frostwork justhtml lxml pelican selectolax turbohtml".split()
_COLUMNS = """\
*Ratio* is the time divided by streamtrunc's: below 1, in bold, the peer wins. *Same answer* is the
share of documents where it agrees with streamtrunc. *Memory* is the resident memory that one call
adds on a generated 2 MB document, and *growth* is its time there over that on a tenth of the size.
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


def _table(key, job, documents, rounds):
    functions, gists = job.installed(), {}
    for name, function in functions.items():
        try:
            answers = list(map(function, documents))
        except Exception:
            functions[name] = _tolerant(function)
            answers = list(map(functions[name], documents))
        gists[name] = [None if answer is None else job.gist(answer) for answer in answers]
    seconds = mean_seconds(functions, documents, rounds)
    lines = [
        f"\n## {job.title}\n",
        "| Tool | Time | Ratio | Same answer | Memory | Growth |",
        "|---|--:|--:|--:|--:|--:|",
    ]
    for name in sorted(seconds, key=seconds.get):
        ratio = seconds[name] / seconds[OURS]
        same = sum(a == b for a, b in zip(gists[name], gists[OURS], strict=True)) / len(documents)
        peak, growth = footprint(key, name)
        cells = [
            name,
            duration(seconds[name]),
            f"**{ratio:.2f}**" if ratio < 1 else f"{ratio:,.1f}",
            "no answer" if name == STOCK and job.reads == "pages" else f"{same:.0%}",
            "unknown" if peak is None else f"{peak / 1e6:.1f} MB",
            f"{growth:.1f}",
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return seconds, "\n".join(lines) + "\n"


def _setting(source):
    processor = platform.processor() or platform.machine()
    with suppress(OSError, TypeError):
        processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[1]
    versions = []
    for package in _PACKAGES:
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
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 100), metavar="N")
    flags = parser.parse_args(arguments)
    own = own_documents(flags.folder) if flags.folder else None
    real = corpus.folder() is not None
    source = f"{len(own)} files" if own else "the corpus" if real else "generated documents"
    parts, results = [_setting(source)], {}
    print(parts[0], end="")
    for key in flags.job or JOBS:
        job = JOBS[key]
        results[job.title], table = _table(key, job, own or job.documents(real), flags.rounds)
        parts.append(table)
        print(table, end="", flush=True)
    if flags.write:
        flags.write.mkdir(parents=True, exist_ok=True)
        parts.insert(1, "\n![The times below as bars](comparison.svg)\n")
        (flags.write / "comparison.md").write_text("".join(parts), "utf-8")
        (flags.write / "comparison.svg").write_text(chart(results), "utf-8")


if __name__ == "__main__":
    main()
