"""Times several functions side by side."""

from collections.abc import Callable
from itertools import islice
from time import perf_counter
from typing import NamedTuple

_SLICES = 30
_TURN = 0.002  # Seconds. A shorter turn would measure the caches that the last function left.


class Run(NamedTuple):
    """A function, and what to call it with: one input for each document, made beforehand."""

    function: Callable
    inputs: list


def rounds(runs, clock=perf_counter):
    """After each of endless rounds, every run's mean seconds on a document.

    In a round the runs take turns on each slice of the documents, and each one's best time on the
    slice so far counts. So what slows the machine for a while slows them alike, or is left out.
    Between rounds, the caller may remove from `runs` those that it has measured well enough.
    """
    count = len(next(iter(runs.values())).inputs)
    starts = range(min(_SLICES, count))
    best = {name: [float("inf")] * len(starts) for name in runs}
    while True:
        for start in starts:
            for name, (function, inputs) in runs.items():
                seconds = _turn(function, inputs[start::_SLICES], clock)
                best[name][start] = min(best[name][start], seconds)
        yield {name: sum(times) / count for name, times in best.items()}


def mean_seconds(runs, round_count):
    return next(islice(rounds(runs), round_count - 1, None))


def _turn(function, inputs, clock):
    times, end = [], clock() + _TURN
    while (start := clock()) < end or not times:
        for source in inputs:
            function(source)
        times.append(clock() - start)
    return min(times)
