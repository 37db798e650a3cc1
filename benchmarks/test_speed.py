"""The pytest-benchmark suite, by layer and by job: pytest benchmarks"""

import pytest

from benchmarks import corpus
from benchmarks.jobs import JOBS, OURS, STOCK
from streamtrunc import ExcerptParser, Parser, capture, preview, truncate

LAYERS = {
    "scanner and stack": ("links", lambda html: Parser().parse(html)),
    "selectors": ("links", lambda html: capture(html, {"none": "body > p:nth-child(99)"})),
    "held text": ("links", lambda html: capture(html, {"links": "a"})),
    "lead finder": ("links", lambda html: preview(html, need=["lead"])),
    "chars budget": ("excerpt", lambda html: truncate(html, chars=300)),
    "excerpt without shortcut": ("excerpt", lambda html: ExcerptParser().parse(html)),
}


@pytest.fixture(params=["generated", "corpus"])
def measure(request, benchmark):
    real = request.param == "corpus"
    if real and corpus.folder() is None:
        pytest.skip(corpus.MISSING)

    def run(group, job, function):
        documents = job.documents(real)
        benchmark.group = f"{group}, {request.param}"
        return benchmark.pedantic(lambda: list(map(function, documents)), rounds=5, warmup_rounds=1)

    return run


@pytest.mark.parametrize(
    ("key", "name"),
    [(key, name) for key, job in JOBS.items() for name in (OURS, STOCK) if name in job.contenders],
)
def test_job(measure, key, name):
    answers = measure(key, JOBS[key], JOBS[key].contenders[name]())
    assert any(answers) == (name == OURS or key == "excerpt")


@pytest.mark.parametrize("layer", LAYERS)
def test_layer(measure, layer):
    key, function = LAYERS[layer]
    answers = measure("layers", JOBS[key], function)
    assert all(answers) == (layer != "scanner and stack")
