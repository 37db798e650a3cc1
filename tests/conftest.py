import os

import pytest
from hypothesis import HealthCheck, settings

from benchmarks import corpus as real

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("STREAMTRUNC_EXAMPLES", "200")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    if real.folder() is None:
        pytest.skip(real.MISSING)
    return real


@pytest.fixture(scope="session")
def lexbor():
    return pytest.importorskip("selectolax.lexbor").LexborHTMLParser
