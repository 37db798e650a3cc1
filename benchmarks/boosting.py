"""Gradient boosting of log-odds, into the lines that streamtrunc/_article/model.py reads."""

import numpy as np

from streamtrunc._article.model import LARGEST_WEIGHT

LINES = 320  # The model reads them in pairs.
TESTS_PER_LINE = 4
BOUNDS_PER_SIGNAL = 16
RATE = 0.16
CAUTION = 40  # This shrinks a weight that rests on few paragraphs.
SHARE_TRIED = 0.3  # Each test is the best of a random share of the signals.
SAMPLE = 30_000  # Tests are chosen on so many paragraphs, drawn by their error.


def bounds_of(column):
    values = np.unique(column)
    if len(values) > BOUNDS_PER_SIGNAL:
        inner = column[(column > values[0]) & (column < values[-1])]
        values = [values[0], *np.quantile(inner, np.linspace(0, 1, BOUNDS_PER_SIGNAL)[1:])]
    return np.unique([float(f"{value:.2g}") for value in values])


def best_test(ranks, places, slopes, curvatures, bit):
    """Return the gain of the best bound on one signal, and that bound's rank."""
    width = BOUNDS_PER_SIGNAL + 1
    cells = places * width + ranks
    g, h = (
        np.bincount(cells, each, width << bit).reshape(-1, width).cumsum(1)
        for each in (slopes, curvatures)
    )
    gains = g**2 / (h + CAUTION) + (g[:, -1:] - g) ** 2 / (h[:, -1:] - h + CAUTION)
    gains = gains.sum(0)[: max(ranks.max(), 1)]
    return gains.max(), gains.argmax()


def boost(columns, answers, importance, seed=0):
    """Yield the lines. `columns` has, for each signal, its value on every paragraph."""
    random, names = np.random.default_rng(seed), list(columns)
    bounds = {name: bounds_of(column) for name, column in columns.items()}
    ranks = {name: np.searchsorted(bounds[name], columns[name]).astype(np.uint8) for name in names}
    importance = importance / importance.mean()
    odds = np.zeros(len(answers))
    for _ in range(LINES):
        chances = 1 / (1 + np.exp(-odds))
        slopes, curvatures = importance * (answers - chances), importance * chances * (1 - chances)
        errors = np.abs(slopes) + curvatures
        draw = np.minimum(1, errors * SAMPLE / errors.sum())
        rows = np.flatnonzero(random.random(len(draw)) < draw)
        sampled = slopes[rows] / draw[rows], curvatures[rows] / draw[rows]
        places, tests = np.zeros(len(answers), np.uint8), []
        for bit in range(TESTS_PER_LINE):
            so_far = places[rows].astype(int)
            _, rank, name = max(
                (*best_test(ranks[name][rows], so_far, *sampled, bit), name)
                for name in random.choice(names, int(len(names) * SHARE_TRIED), replace=False)
            )
            tests.append(f"{name}>{bounds[name][rank]:g}".replace(">0.", ">."))
            places |= (ranks[name] > rank).astype(np.uint8) << bit
        g, h = (np.bincount(places, each, 1 << TESTS_PER_LINE) for each in (slopes, curvatures))
        steps = np.round(100 * RATE * g / (h + CAUTION)).astype(int)
        steps = steps.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        odds += steps[places] / 100
        yield f"{' '.join(tests)}: {' '.join(map(str, steps))}\n"
