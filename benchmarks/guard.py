"""Fails if a job has become slower than its floor allows: python -m benchmarks.guard [JOB ...]"""

import sys
import tomllib
from pathlib import Path
from time import monotonic

from benchmarks import corpus
from benchmarks.builds import IS_COMPILED
from benchmarks.job import COMPILED, OURS
from benchmarks.peers import JOBS
from benchmarks.timing import rounds

FLOORS, COMPILED_FLOORS = (
    tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))
    for name in ("floors.toml", "floors-compiled.toml")
)
# Ratios differ by about a tenth from one processor to another, and up to threefold on generated
# documents, so that much is only reported.
FAILING_SHARE = 0.85 if corpus.folder() else 0.3
_FEWEST_ROUNDS = 3  # Before that, a baseline that met noise could flatter streamtrunc.
_MOST_ROUNDS = 20
_RETRY_SECONDS = 50  # For the further rounds of all jobs, should many be too slow at once.


class _Race:
    """The jobs that read the same documents. A baseline that several have is timed once for all."""

    def __init__(self, documents, build):
        self._documents = documents
        self._build = build
        self._runs = {}  # Ours by the job's key, and a baseline's by its function.
        self._baselines = {}  # For each job, the function of each baseline by its name.
        self._rounds = rounds(self._runs)

    def enter(self, key, names):
        self._runs[key] = JOBS[key].run(self._build, self._documents)
        runs = {name: JOBS[key].run(name, self._documents) for name in names}
        self._runs |= {run.function: run for run in runs.values()}
        self._baselines[key] = {name: run.function for name, run in runs.items()}

    def withdraw(self, key):
        del self._baselines[key]
        needed = set(self._baselines).union(*(each.values() for each in self._baselines.values()))
        for unneeded in self._runs.keys() - needed:
            del self._runs[unneeded]

    def next_ratios(self):
        """Run a round, and return how many times as fast each job is as each of its baselines."""
        seconds = next(self._rounds) if self._runs else {}
        return {
            key: {name: seconds[function] / seconds[key] for name, function in baselines.items()}
            for key, baselines in self._baselines.items()
        }


def _races(floors, build):
    races = {}
    for key, names in floors.items():
        documents = JOBS[key].documents()
        races.setdefault(tuple(documents), _Race(documents, build)).enter(key, names)
    return races.values()


def main(floors, build=OURS):
    """More rounds bring the best times nearer the true ones, so a job under its floor gets more.

    The jobs take turns too, which spreads each one's rounds beyond any one burst of noise.
    """
    races = _races(floors, build)
    ratios = dict.fromkeys(floors)
    for count in range(1, _MOST_ROUNDS + 1):
        for race in races:
            for key, measured in race.next_ratios().items():
                ratios[key] = measured
                holds = all(measured[name] >= floor for name, floor in floors[key].items())
                if holds and count >= _FEWEST_ROUNDS:
                    race.withdraw(key)
        if count <= _FEWEST_ROUNDS:
            deadline = monotonic() + _RETRY_SECONDS
        elif monotonic() > deadline:
            break
    verdicts = []
    for key, measured in ratios.items():
        for name, ratio in measured.items():
            floor = floors[key][name]
            is_close = ratio >= FAILING_SHARE * floor
            verdicts.append("ok" if ratio >= floor else "close" if is_close else "TOO SLOW")
            print(f"{verdicts[-1]:9}{key}: {ratio:.2f} times as fast as {name}; floor {floor}")
    return int("TOO SLOW" in verdicts)


if __name__ == "__main__":
    floors, build = (COMPILED_FLOORS, COMPILED) if IS_COMPILED else (FLOORS, OURS)
    if unknown := set(sys.argv[1:]) - floors.keys():
        sys.exit(f"no such job: {', '.join(sorted(unknown))}; choose from {', '.join(floors)}")
    sys.exit(main({key: floors[key] for key in sys.argv[1:] or floors}, build))
