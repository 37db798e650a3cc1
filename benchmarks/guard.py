"""Fails if a job has become slower than its floor allows: python -m benchmarks.guard [JOB ...]"""

import sys
import tomllib
from pathlib import Path
from time import monotonic

from benchmarks import corpus
from benchmarks.job import OURS
from benchmarks.peers import JOBS
from benchmarks.timing import rounds

FLOORS = tomllib.loads(Path(__file__).with_name("floors.toml").read_text("utf-8"))
# Ratios differ by about a tenth from one processor to another, and up to threefold on generated
# documents, so that much is only reported.
FAILING_SHARE = 0.85 if corpus.folder() else 0.3
_FEWEST_ROUNDS = 3  # Before that, a baseline that met noise could flatter streamtrunc.
_MOST_ROUNDS = 20
_RETRY_SECONDS = 50  # For the further rounds of all jobs, should many be too slow at once.


def _speed_ratios(job, baselines):
    documents = job.documents()
    for seconds in rounds({name: job.run(name, documents) for name in (OURS, *baselines)}):
        yield {name: seconds[name] / seconds[OURS] for name in baselines}


def main(floors=FLOORS):
    """More rounds bring the best times nearer the true ones, so a job under its floor gets more.

    The jobs take turns too, which spreads each one's rounds beyond any one burst of noise.
    """
    unsettled = {key: _speed_ratios(JOBS[key], floor) for key, floor in floors.items()}
    ratios = {}
    for count in range(1, _MOST_ROUNDS + 1):
        for key in list(unsettled):
            ratios[key] = next(unsettled[key])
            holds = all(ratios[key][name] >= floor for name, floor in floors[key].items())
            if holds and count >= _FEWEST_ROUNDS:
                del unsettled[key]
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
    if unknown := set(sys.argv[1:]) - FLOORS.keys():
        sys.exit(f"no such job: {', '.join(sorted(unknown))}; choose from {', '.join(FLOORS)}")
    sys.exit(main({key: FLOORS[key] for key in sys.argv[1:] or FLOORS}))
