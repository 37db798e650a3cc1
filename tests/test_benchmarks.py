"""The benchmarks do real jobs, and their checks can fail. What they measure is not judged here."""

import re
from collections import Counter
from functools import partial
from itertools import count
from xml.etree import ElementTree

import pytest

from benchmarks import answers, compare, corpus, generated, growth, guard, scale, timing
from benchmarks.builds import IS_COMPILED
from benchmarks.job import COMPILED, COUNTER, OURS, STOCK
from benchmarks.peers import JOBS
from streamtrunc import truncate
from tests.support import ROOT

POST = generated.post(0)


@pytest.fixture(params=["generated", "corpus"])
def sample(request, monkeypatch):
    """A function that gives a few of a job's documents."""
    if request.param == "corpus":
        request.getfixturevalue("corpus")
    else:
        monkeypatch.delenv("STREAMTRUNC_CORPUS", raising=False)

    def few(job):
        documents = job.documents()
        return documents[:: len(documents) // 9]

    return few


@pytest.mark.parametrize("key", JOBS)
def test_a_job_has_work_on_most_documents_and_its_baselines_mostly_agree(sample, key):
    job = JOBS[key]
    documents = sample(job)
    ours = list(map(*job.run(OURS, documents)))
    assert sum(map(job.found, ours)) > len(documents) / 2
    # A generated page has no main content on which two tools could agree.
    is_comparable = job.check and (corpus.folder() or job.check is not answers.ARTICLE)
    for name in guard.FLOORS[key].keys() - {STOCK} if is_comparable else ():
        theirs = map(*job.run(name, documents))
        assert sum(map(job.check.passes, ours, theirs)) > len(documents) / 2


def test_every_job_has_floors_against_its_own_contenders():
    assert guard.FLOORS.keys() == JOBS.keys()
    for key, floor in [*guard.FLOORS.items(), *guard.COMPILED_FLOORS.items()]:
        assert floor.keys() <= JOBS[key].contenders.keys()


def test_an_opening_may_be_cut_a_little_apart_but_nothing_else_may_differ():
    ours = truncate(POST, words=50)
    assert answers.OPENING.passes(ours, truncate(POST, words=46))
    for wrong in (
        POST,
        "",
        truncate(POST, words=25),
        ours.removesuffix("</p>"),
        ours.replace("code>", "b>"),
        ours.replace("…", "").replace("</p>", "!</p>"),
    ):
        assert not answers.OPENING.passes(ours, wrong)


@pytest.mark.parametrize(
    ("check", "right", "alike", "wrong"),
    [
        (answers.MARKUP, "<p id=a>b<br></p>", '<P id="a">b<br/>\n</P>', "<p>b<br></p>"),
        (answers.TEXT_OF_MARKUP, "a & b", "<p>a &amp; b</p>", "<p>a &amp;</p>"),
        (answers.VALUES, ["a", "b c"], ["a", "b\nc"], ["a"]),
        (answers.LINKS_AND_TEXT, "<a href=a rel=x>b", "<p><a rel=x href=a>b", "<a href=a>b"),
        (answers.LETTERS, "- a\n- b", "* a\n* b", "- b\n- a"),
        (answers.MESSAGES, ["a" * 3000] * 2, ["a" * 2000] * 3, ["a" * 6000]),
        (answers.ARTICLE, "a b " * 20, "a b " * 20 + "c", "a b " * 10),
    ],
    ids=range(7),
)
def test_each_check_tells_spelling_from_a_wrong_answer(check, right, alike, wrong):
    assert check.passes(right, alike)
    assert not check.passes(right, wrong)
    assert not check.passes(right, None)


class Machine:
    """A clock that only work moves, and that some rounds find slowed for streamtrunc alone."""

    def __init__(self, noisy_calls=0):
        self.now = 0
        self._calls = count()
        self._noisy_calls = noisy_calls

    def work(self, seconds):
        self.now += seconds

    def disturbed_work(self, seconds):
        self.work(seconds * (3 if next(self._calls) < self._noisy_calls else 1))


@pytest.mark.parametrize(
    ("true_ratio", "verdict"), [(1.1, "ok"), (0.9, "close"), (0.8, "TOO SLOW")]
)
def test_the_guard_sees_through_noise(monkeypatch, capsys, true_ratio, verdict):
    machine, job = Machine(noisy_calls=10), JOBS["excerpt"]
    monkeypatch.setattr(job, "documents", lambda: [POST])
    monkeypatch.setitem(job.contenders, OURS, lambda: lambda _: machine.disturbed_work(1))
    monkeypatch.setitem(job.contenders, COUNTER, lambda: lambda _: machine.work(true_ratio))
    monkeypatch.setattr(guard, "FAILING_SHARE", 0.85)
    monkeypatch.setattr(guard, "rounds", lambda runs: timing.rounds(runs, lambda: machine.now))
    assert guard.main({"excerpt": {COUNTER: 1}}) == (verdict == "TOO SLOW")
    assert capsys.readouterr().out.startswith(verdict)


def test_the_guard_times_a_shared_baseline_once_and_only_unsettled_jobs_again(monkeypatch, capsys):
    machine, calls = Machine(), []

    def contender(name, seconds):
        return lambda _: (calls.append(name), machine.work(seconds))

    stock = contender("stock", 4)
    for key, seconds in (("text", 1), ("split", 8)):
        monkeypatch.setattr(JOBS[key], "documents", lambda: [POST])
        monkeypatch.setitem(JOBS[key].contenders, OURS, partial(contender, key, seconds))
        monkeypatch.setitem(JOBS[key].contenders, STOCK, lambda: stock)
    monkeypatch.setattr(guard, "rounds", lambda runs: timing.rounds(runs, lambda: machine.now))
    guard.main({"text": {STOCK: 2}, "split": {STOCK: 2}})
    assert Counter(calls) == {"text": 3, "split": 20, "stock": 20}
    assert re.findall(r"\w+: \S+", capsys.readouterr().out) == ["text: 4.00", "split: 0.50"]


@pytest.mark.parametrize(("power", "is_linear"), [(1, True), (2, False)])
def test_the_check_of_growth_tells_quadratic_time(power, is_linear):
    machine = Machine()
    figure = scale.worst_growth(lambda n: machine.work(n**power), int, lambda: machine.now)
    assert (figure <= scale.MOST_GROWTH) == is_linear


def test_the_compiled_build_has_the_same_answer_only_if_it_is_identical():
    answers = {OURS: ["<p>a b</p>"] * 2, COMPILED: ["<p>a b</p>", "<p>a  b</p>"]}
    assert compare._same(JOBS["excerpt"], answers, COMPILED) == "50%"


def test_every_case_of_growth_gives_an_answer():
    assert [title for title, (use, make) in growth.CASES.items() if not use(make(50))] == []


def test_the_comparison_takes_a_folder_and_writes_tables_and_a_chart(tmp_path):
    jobs = ["--job=truncate", "--job=link-text", "--job=page-chunks-overlap"]
    compare.main([str(ROOT / "examples"), *jobs, "--rounds=1", f"--write={tmp_path}"])
    page = (tmp_path / "comparison.md").read_text("utf-8")
    assert all(f"| {name} |" in page for name in (OURS, "Django", "Pelican"))
    assert page.count(JOBS["link-text"].title) == page.count(f"| {STOCK} |") == 1
    assert len(ElementTree.parse(tmp_path / "comparison.svg").findall("{*}rect")) == 4 + IS_COMPILED
    assert (f"| {COMPILED} |" in page) == IS_COMPILED
