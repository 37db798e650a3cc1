"""Times several functions side by side."""

from time import perf_counter

_SLICES = 30


def mean_seconds(functions, documents, rounds=5):
    """For each function, its mean time on a document.

    The functions take turns on each slice of the documents, and each one's best round counts. So
    what slows the machine for a while slows them alike, or is left out.
    """
    slices = [documents[start::_SLICES] for start in range(min(_SLICES, len(documents)))]
    best = {name: [float("inf")] * len(slices) for name in functions}
    for index, part in enumerate(slices):
        for name, function in functions.items():
            for _ in range(rounds):
                start = perf_counter()
                for document in part:
                    function(document)
                seconds = perf_counter() - start
                best[name][index] = min(best[name][index], seconds)
    return {name: sum(times) / len(documents) for name, times in best.items()}
