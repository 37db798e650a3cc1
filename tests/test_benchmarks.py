"""The benchmark commands work. What they measure is not judged here."""

from xml.etree import ElementTree

from benchmarks import compare, guard
from benchmarks.jobs import JOBS, OURS, STOCK
from tests.support import ROOT


def test_the_guard_fails_on_a_slowed_job(monkeypatch, capsys):
    contenders = JOBS["excerpt"].contenders
    baseline = contenders[STOCK]()
    monkeypatch.setitem(contenders, OURS, lambda: lambda html: [baseline(html) for _ in range(5)])
    assert guard.main({"excerpt": guard.FLOORS["excerpt"]}) == 1
    assert "TOO SLOW excerpt" in capsys.readouterr().out
    assert guard.main({"excerpt": {STOCK: 0}}) == 0


def test_every_job_has_a_floor():
    assert guard.FLOORS.keys() == JOBS.keys()


def test_the_comparison_takes_a_folder_and_writes_a_table_and_a_chart(tmp_path):
    compare.main([str(ROOT / "examples"), "--job=truncate", "--rounds=1", f"--write={tmp_path}"])
    table = (tmp_path / "comparison.md").read_text("utf-8")
    assert all(f"| {name} |" in table for name in (OURS, "Django", "Pelican"))
    assert len(ElementTree.parse(tmp_path / "comparison.svg").findall("{*}rect")) == 4
