"""Runs the examples in the README and the manual."""

import asyncio
import doctest
import os
import re
import shutil
import subprocess
import sys

import pytest

from streamtrunc.testing import find_pairs
from tests import tools
from tests.preview.server import reply, serving
from tests.support import INSTALLED_IN, ROOT, examples

PAGES = ["README.md", *(f"docs/{path.name}" for path in sorted((ROOT / "docs").glob("*.md")))]


@pytest.fixture(autouse=True)
def copy_of_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(INSTALLED_IN))


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page, "pycon")])
def test_python_examples(page):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(examples(page, "pycon")), {}, page, page, 0
    )
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
    assert attempted > failed == 0


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", [page for page in PAGES if examples(page, "console")])
def test_shell_examples(page):
    for example in re.split(r"(?m)^\$ ", "".join(examples(page, "console")))[1:]:
        command, _, expected = example.partition("\n")
        command = re.sub("(python3 -m )?streamtrunc", "python3 -m streamtrunc", command)
        command = command.replace("python3", sys.executable).removeprefix("PYTHONPATH=. ")
        assert subprocess.check_output(command, shell=True).decode() == expected


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?ms)^```.*?^```", "", (ROOT / page).read_text("utf-8"))
    for name, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", prose):
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^-\w]", "", each.replace(" ", "-")) for each in headings]


def test_the_worked_example_is_the_one_in_the_folder():
    assert (ROOT / "examples/scrapers.py").read_text() in examples("docs/handlers.md", "python")
    assert (ROOT / "examples/chain.toml").read_text() in examples("docs/handlers.md", "toml")
    pairs = find_pairs("examples/scrapers.py")
    assert [str(pair) for pair in pairs] == ["DropSiteName-suffix", "Scraper-post"]
    for pair in pairs:
        pair.check()


def test_previews_from_your_own_client():
    names = {}
    for code in examples("docs/previews.md", "python"):
        exec(code, names)
    routes = {
        "/": reply(),
        "/odd": reply(content_type="text/html; charset=utf8mb4"),
        "/latin": reply(b"<title>\xe9</title>", content_type="text/html; charset=latin1"),
        "/pdf": reply(b"%PDF-1.7", content_type="application/pdf"),
    }
    with serving(routes) as server:
        for get in (names["blocking_preview"], lambda u: asyncio.run(names["async_preview"](u))):
            titles = [get(server.url + path).title for path in ("/", "/odd", "/latin")]
            assert titles == ["Title", "Title", "é"]
            with pytest.raises(ValueError, match="not HTML"):
                get(server.url + "/pdf")


def test_the_recipe_reads_a_real_epub():
    book = "# One\n\nIt *sails*.\n\n# Two\n\nIt lands.\n"
    tools.output_of("pandoc", "--metadata=title:Ferry", "--output=book.epub", given=book)
    exec(examples("docs/recipes.md", "python")[0], names := {})
    assert "\n\n".join(names["chapters"]("book.epub")).endswith(book.strip())
