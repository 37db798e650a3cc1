import compileall
import gc

import pytest
from hypothesis import HealthCheck, Phase, settings

from benchmarks import corpus as real
from benchmarks.builds import PACKAGE_FOLDER, build_name
from tests.support import EXAMPLES

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=EXAMPLES,
    phases=set(Phase) - {Phase.explain},  # Explaining a failure takes many seconds.
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    # Many tests start a process, and each would compile the package if Python writes no bytecode.
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(PACKAGE_FOLDER, quiet=2)


def pytest_report_header():
    return f"streamtrunc: the {build_name()} build, in {PACKAGE_FOLDER}"


def pytest_collection_finish():
    gc.freeze()  # Otherwise each full collection walks every imported library.
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def corpus():
    if real.folder() is None:
        pytest.skip(real.MISSING)
    return real


@pytest.fixture(scope="session")
def lexbor():
    return pytest.importorskip("selectolax.lexbor").LexborHTMLParser
