"""The pytest-benchmark suite, by layer and by job: pytest benchmarks"""

import pytest

from benchmarks.job import OURS
from benchmarks.jobs import JOBS
from streamtrunc import Parser, capture, preview

LAYERS = {
    "scanner and stack": lambda html: Parser().parse(html),
    "selectors": lambda html: capture(html, {"classes": "body > div:nth-child(2)::attr(class)"}),
    "lead finder": lambda html: preview(html, need=["lead"]),
}


def _answers(benchmark, function, inputs):
    return benchmark.pedantic(lambda: list(map(function, inputs)), rounds=3, warmup_rounds=1)


@pytest.mark.parametrize("key", JOBS)
def test_job(benchmark, key):
    job = JOBS[key]
    benchmark.group = job.reads
    answers = _answers(benchmark, *job.run(OURS, job.documents()))
    assert sum(map(job.found, answers)) > len(answers) / 2


@pytest.mark.parametrize("layer", LAYERS)
def test_layer(benchmark, layer):
    benchmark.group = "layers"
    answers = _answers(benchmark, LAYERS[layer], JOBS["links"].documents())
    assert all(answers) == (layer != "scanner and stack")
