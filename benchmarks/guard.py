"""Fails if a job has become slower than its floor allows: python -m benchmarks.guard"""

import sys
import tomllib
from pathlib import Path

from benchmarks import corpus
from benchmarks.jobs import OURS
from benchmarks.peers import JOBS
from benchmarks.timing import mean_seconds

FLOORS = tomllib.loads(Path(__file__).with_name("floors.toml").read_text("utf-8"))
_ATTEMPTS = 3  # A real slowdown fails every one.


def ratios(job, baselines):
    functions = {name: job.contenders[name]() for name in (OURS, *baselines)}
    seconds = mean_seconds(functions, job.documents(real=corpus.folder() is not None), rounds=3)
    return {name: seconds[name] / seconds[OURS] for name in baselines}


def main(floors=FLOORS):
    status = 0
    for key, floor in floors.items():
        for _ in range(_ATTEMPTS):
            measured = ratios(JOBS[key], floor)
            if all(measured[name] >= floor[name] for name in floor):
                break
        else:
            status = 1
        for name, ratio in measured.items():
            verdict = "ok" if ratio >= floor[name] else "TOO SLOW"
            print(f"{verdict:9}{key}: {ratio:.1f} times as fast as {name}; floor {floor[name]}")
    return status


if __name__ == "__main__":
    sys.exit(main())
