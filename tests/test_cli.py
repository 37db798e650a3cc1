"""The command, as a real process."""

import gzip
import inspect
import json
import os
import re
import signal
import stat
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

import streamtrunc
from tests.preview.server import reply, serving
from tests.support import INSTALLED_IN

COMMAND = [sys.executable, "-m", "streamtrunc"]
POST = "<div class=message>Hi</div><p>Ré <b>two three</b></p><p>Four</p>"
FILTERS = """
import os, time
from streamtrunc import Filter, on_element

class Shout(Filter):
    @on_element("p")
    def shout(self, element, context):
        if element.text == "die":
            os._exit(1)
        if element.text == "hang":
            open("hanging", "w").close()
            time.sleep(60)
        element.set_content(element.text[0].upper() + element.text[1:])
        context.add("p", element.text)

class Stamp(Filter):
    @on_element("p")
    def stamp(self, element, context):
        element.set_content(element.text + "!")
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(INSTALLED_IN))
    (tmp_path / "post.html").write_text(POST, "utf-8")
    (tmp_path / "filters.py").write_text(FILTERS)
    (tmp_path / "chain.toml").write_text('handlers = ["filters.Shout"]')
    (tmp_path / "stamp.toml").write_text('handlers = ["filters.Stamp"]')
    (tmp_path / "site/deep").mkdir(parents=True)
    for number in range(40):
        (tmp_path / f"site/deep/{number:02}.HTML").write_text(f"<p>n{number}")
    (tmp_path / "site/notes.txt").touch()
    return tmp_path


def run(*arguments, stdin=b""):
    done = subprocess.run([*COMMAND, *arguments], input=stdin, capture_output=True, timeout=60)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def stamp(*arguments, **options):
    return run("run", "--config=stamp.toml", *arguments, **options)


def make(*names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(f"<p>{name}")


def contents(root):
    return {str(path): path.read_text() for path in Path(root).rglob("*") if path.is_file()}


def start(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *arguments], **pipes | options)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("excerpt post.html", "<p>Ré <b>two three</b></p>\n"),
        ("excerpt --skip= -", "<div class=message>Hi</div>\n"),
        ("excerpt --blocks all --drop b", "<p>Ré </p><p>Four</p>\n"),
        ("truncate --words 3 --ellipsis !", "<div class=message>Hi</div><p>Ré <b>two!</b></p>\n"),
        (
            "capture --field p=p --field c=[class=message]::attr(class)",
            "p: Ré two three\np: Four\nc: message\n",
        ),
        ("truncate --size 20 --skip div", "<p>Ré…</p>\n"),
        ("truncate --size 20 --unit utf-16 --skip div", "<p>Ré <b>tw…</b></p>\n"),
        ("excerpt --min-words 4", "<p>Ré <b>two three</b></p><p>Four</p>\n"),
        ("excerpt --read-more <a>On</a>", "<p>Ré <b>two three</b> <a>On</a></p>\n"),
        (
            "split --words 2 --drop div",
            "<p>Ré <b>two…</b></p>\n<!-- rest -->\n<p><b>three</b></p><p>Four</p>\n",
        ),
        ("split --words 9", POST + "\n"),
        (
            "paginate --before p --drop div,b",
            "<!-- part 1 -->\n<p>Ré </p>\n<!-- part 2 -->\n<p>Four</p>\n",
        ),
        ("text", "Hi\n\nRé two three\n\nFour\n"),
        ("snippet --query re --words 2", "…<mark>Ré</mark> two…\n"),
        ("snippet --query re --words all --chars 6", "…<mark>Ré</mark> two…\n"),
        ("preview", "description: Ré two three\nlead: Ré two three\n"),
        ("run --config chain.toml", POST.replace("<b>two three</b>", "two three")),
        ("excerpt - --words 1 post.html", "==> - <==\n<p>Ré…</p>\n==> post.html <==\n<p>Ré…</p>\n"),
    ],
)
def test_output(arguments, expected):
    assert run(*arguments.split(), stdin=POST.encode()) == (0, expected, "")


def test_json():
    assert json.loads(run("excerpt", "--json", "post.html")[1]) == {
        "input": "post.html",
        "html": "<p>Ré <b>two three</b></p>",
        "text": "Ré two three",
        "start": 27,
        "end": 54,
        "truncated": True,
    }
    line = run("run", "--json", "--config=chain.toml", stdin="\ufeff<p>é".encode("utf-16-le"))[1]
    assert json.loads(line) == {"input": "-", "output": "<p>É", "metadata": {"p": ["é"]}}


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("excerpt missing.html", 1, "missing.html: No such file"),
        ("excerpt", 1, "offset 3 is not UTF-8"),
        ("excerpt --max-depth 1 post.html", 1, "max_depth=1"),
        ("excerpt --skip p:has(a)", 2, "bad selector"),
        ("excerpt --encoding klingon", 2, "unknown encoding 'klingon'"),
        ("excerpt --colour", 2, "unrecognized arguments: --colour"),
        ("truncate", 2, "needs a budget"),
        ("truncate --words -1", 2, "'-1' is not an integer"),
        ("split --min-words 5", 2, "split needs a budget: give --words, --chars, --size,"),
        ("split --size 9 --unit bytes", 2, "invalid choice: 'bytes'"),
        ("split --size 9 --encoding klingon", 2, "unknown encoding"),
        ("paginate", 2, "--marker or --before"),
        ("paginate --size 0", 2, "size must be 1 or more"),
        ("paginate --before p:has(a)", 2, "bad selector"),
        ("paginate --size 9 --encoding klingon", 2, "unknown encoding"),
        ("paginate --size 9 --prose", 2, "unrecognized arguments: --prose"),
        ("paginate --size 9 missing.html", 1, "missing.html: No such file"),
        ("paginate --size 3 post.html", 1, "size=3"),
        ("text --main-content --within p", 2, "give only one"),
        ("text --read-more x", 2, "unrecognized arguments: --read-more"),
        ("snippet", 2, "required: --query"),
        ("snippet --query a --words all", 2, "needs a budget"),
        ("capture --field p", 2, "KEY=SELECTOR"),
        ("preview --need colour", 2, "need has 'colour'"),
        ("preview ftp://site.test/", 1, "only http and https"),
        ("run --config missing.toml", 2, "missing.toml: No such file"),
        ("run --config chain.toml post.html --output no/out.html", 1, "out.html: No such file"),
        ("run --config chain.toml post.html post.html --output o", 2, "2 inputs would be written"),
        ("run --config chain.toml site --output=", 2, "--output needs a path"),
        ("", 2, "COMMAND"),
    ],
)
def test_a_failure_is_one_line_that_names_the_cause(arguments, status, cause):
    code, output, error = run(*arguments.split(), stdin=b"<p>\xe9</p>")
    assert (code, output, error.count("\n")) == (status, "", 1)
    assert cause in error


def test_an_open_pipe_is_answered_at_once():
    with start("excerpt") as process:
        process.stdin.write(b"<p>Now</p>")
        process.stdin.flush()
        assert process.wait(60) == 0
        assert process.stdout.read() == b"<p>Now</p>\n"


@pytest.mark.parametrize(
    ("arguments", "fields"),
    [
        ("split --blocks 1", {"head": "<h2 id=a>A</h2>", "rest": "<a href=/b>b&lt;</a>"}),
        ("text --links", {"text": "A\n\nb< (/b)"}),
        ("snippet --query b", {"html": "…<mark>b</mark>&lt;"}),
        (
            "paginate --words 5",
            {
                "html": "<h2 id=a>A</h2><a href=/b>b&lt;</a>",
                "text": "A b<",
                "start": 0,
                "end": 35,
                "headings": [{"level": 2, "text": "A", "id": "a"}],
                "content": "<h2 id=a>A</h2><a href=/b>b&lt;</a>",
                "anchor": "a",
            },
        ),
        ("markdown", {"markdown": "## A\n\n[b<](/b)"}),
        ("clean --no-links", {"html": "<h2>A</h2>b&lt;"}),
        ("blurb", {"blurb": "b<"}),
        ("messages --service slack", {"message": "*A*\n\nb&lt;"}),
    ],
)
def test_json_of_the_other_cuts(arguments, fields):
    line = run(*arguments.split(), "--json", stdin=b"<h2 id=a>A</h2><a href=/b>b&lt;</a>")[1]
    assert json.loads(line) == {"input": "-", **fields}


@pytest.mark.parametrize(
    ("command", "function"),
    [
        *((name, name) for name in ("excerpt", "truncate", "split", "paginate", "snippet")),
        *((name, name) for name in ("blurb", "messages")),
        ("text", "plain_text"),
        ("markdown", "to_markdown"),
        ("clean", "clean_html"),
    ],
)
def test_a_cut_has_a_flag_for_each_option_and_no_other(command, function):
    options = inspect.signature(getattr(streamtrunc, function)).parameters.keys()
    flags = {
        flag.replace("-", "_")
        for flag in re.findall(r"--(?:no-)?([a-z][-\w]+)", run(command, "-h")[1])
    }
    common = {"help", "json", "jobs", "max_tag", "max_depth", "max_held", "tokenizer", "output"}
    assert flags - common == options - {"source", "limits"}


@pytest.mark.parametrize(
    ("command", "function"), [("markdown", "to_markdown"), ("clean", "clean_html")]
)
def test_a_long_result_is_printed_in_steps_and_is_the_same(command, function):
    html = "<table><tr><th>a<th>b" + f'<tr><td>"é" {"ferry " * 40}<td><b>x</b>' * 2500
    expected = getattr(streamtrunc, function)(html)
    assert run(command, stdin=html.encode()) == (0, expected + "\n", "")
    assert [*json.loads(run(command, "--json", stdin=html.encode())[1]).values()] == ["-", expected]


def test_a_failure_after_a_long_result_has_begun_gets_a_line_of_its_own():
    html = b"<p>The ferry is in.</p>" * 40_000 + b"<p>\xe9</p>"
    status, output, _ = run("markdown", "--json", stdin=html)
    assert (status, output.count("\n")) == (1, 2)
    assert "error" in json.loads(output.splitlines()[1])


def test_main_content():
    story = "The ferry leaves at ten, and it reaches the island by dawn."
    page = f"<nav><a href=/>Home</a></nav><article><p>{story}</article><footer>Legal</footer>"
    assert run("text", "--main-content", stdin=page.encode()) == (0, story + "\n", "")


MANUAL = b"""<h1>Ferry</h1><p>It sails at dawn, and it is back by the time that the sun has set.
<h2 id=pets>Pets</h2><p>Dogs need a ticket.<h2>Food</h2><p>There is soup, and there is bread."""


def test_going_to_a_place():
    pets = "## Pets\n\nDogs need a ticket.\n"
    assert run("outline", stdin=MANUAL) == (0, "Ferry\n  Pets  #pets\n  Food\n", "")
    section = json.loads(run("outline", "--json", "--section=pets", stdin=MANUAL)[1])
    offsets = (f"--{name}={section[name]}" for name in ("start", "end"))
    assert run("markdown", *offsets, stdin=MANUAL) == (0, pets, "")
    assert run("markdown", "--section=#pets", stdin=MANUAL) == (0, pets, "")
    question = ["passages", "--query=Can my dog come?", "--size=60", "--format=markdown"]
    assert run(*question, stdin=MANUAL) == (0, f"<!-- passage 1 -->\n{pets}", "")
    assert json.loads(run(*question, "--json", stdin=MANUAL)[1])["anchor"] == "pets"
    assert run("text", "--start=9", "--end=3", stdin=MANUAL)[0] == 2


@pytest.mark.parametrize("command", ["excerpt", "markdown", "outline", "blurb"])
@pytest.mark.parametrize(("flag", "right"), [("--section", "pets"), ("--within", "p")])
def test_a_place_that_matches_nothing_is_told(command, flag, right):
    status, output, errors = run(command, flag, "absent", stdin=MANUAL)
    assert (status, output.strip()) == (0, "")
    assert errors.endswith(f"{flag} absent matches nothing\n")
    assert run(command, flag, right, stdin=MANUAL)[::2] == (0, "")


@pytest.mark.parametrize(
    ("command", "suffix", "expected"),
    [("markdown", "md", "n7\n"), ("text", "txt", "n7\n"), ("clean", "html", "<p>n7</p>\n")],
)
def test_a_folder_of_pages_becomes_a_folder_of_a_form(folder, command, suffix, expected):
    (folder / "site/bad.html").write_bytes(b"<p>" + b"word " * 100_000 + b"\xff")
    status, output, errors = run(command, "site", "--output=out", "--jobs=2")
    assert (status, output, "bad.html" in errors) == (1, "", True)
    written = sorted(each.name for each in (folder / "out").rglob("*") if each.is_file())
    assert written == [f"{number:02}.{suffix}" for number in range(40)]
    assert (folder / f"out/deep/07.{suffix}").read_text() == expected


def test_a_file_is_no_output_folder():
    status, _, errors = run("markdown", "site", "--output=post.html")
    assert (status, errors.count("\n"), "is a file" in errors) == (2, 1, True)


def test_two_pages_never_become_one_markdown_file(folder):
    (folder / "site/deep/07.htm").write_text("<p>Another")
    status, _, errors = run("markdown", "site", "--output=out")
    assert (status, "07.md" in errors, (folder / "out").exists()) == (2, True, False)


def test_a_tokenizer_counts_the_size_even_if_it_truncates_and_pads(folder):
    pytest.importorskip("tokenizers")
    side = {"direction": "Right", "pad_id": 0, "pad_type_id": 0, "pad_token": "?"}
    words = {
        "version": "1.0",
        "truncation": {"max_length": 8, "strategy": "LongestFirst", "stride": 0},
        "padding": {"strategy": {"Fixed": 8}, "pad_to_multiple_of": None, **side},
        "pre_tokenizer": {"type": "WhitespaceSplit"},
        "model": {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"},
    }
    (folder / "tokenizer.json").write_text(json.dumps(words))
    flags = ["paginate", "--json", "--format=text", "--size=20", "--jobs=2"]
    status, output, errors = run(*flags, "--tokenizer=tokenizer.json", stdin=b"word " * 50)
    assert (status, errors) == (0, "")
    counts = [len(json.loads(line)["content"].split()) for line in output.splitlines()]
    assert counts == [19, 19, 12]
    status, _, errors = run(*flags, "--tokenizer=absent.json")
    assert (status, "cannot load the tokenizer absent.json" in errors) == (2, True)


def test_a_tokenizer_needs_its_package():
    command = [sys.executable, "-S", *COMMAND[1:], "text", "--tokenizer=t.json", "post.html"]
    done = subprocess.run(command, capture_output=True)
    assert (done.returncode, b"pip install tokenizers" in done.stderr) == (2, True)


def test_parts_come_while_the_pipe_is_open_and_end_with_their_reader():
    with start("paginate", "--words=2", "--json", bufsize=0) as process:
        process.stdin.write(b"<p>a b</p><p>c d</p>")
        for text in ("a b", "c d", "e f"):
            process.stdin.write(b"<p>e f</p>")
            assert json.loads(process.stdout.readline())["text"] == text
        process.stdout.close()
        with suppress(OSError):
            while True:
                process.stdin.write(b"<p>on and on</p>" * 100)
        assert (process.wait(60), process.stderr.read()) == (0, b"")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_parts_keep_their_order_and_those_before_a_failure_are_printed(jobs):
    make("d/a.html", "d/b.html")
    Path("d/a.html").write_text("<p>one</p><p>two</p><p><img src=far-too-long-to-fit.png>")
    arguments = ("paginate", "d", "--size=16", "--jobs", jobs)
    status, output, error = run(*arguments, "--json")
    lines = [json.loads(line) for line in output.splitlines()]
    assert [line.get("text") for line in lines] == ["one", "two", None, "d/b.html"]
    assert (status, error.count("\n"), "size=16" in lines[2]["error"]) == (1, 1, True)
    assert re.findall("==>|part .", run(*arguments)[1]) == [
        *("==>", "part 1", "part 2"),
        *("==>", "part 1"),
    ]


def test_excerpt_imports_no_other_cut():
    program = "import sys; from streamtrunc._cli.main import main; main(); print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", program, "excerpt", "post.html"])
    loaded = {name.rpartition(".")[2] for name in output.decode().split()}
    assert "opening" in loaded
    assert not loaded & {"split", "paginator", "markdown", "snippet", "main_content", "logging"}


def test_preview_lists_numbers():
    page = b"<meta property=og:image content=/a.png><meta property=og:image:width content=640>"
    assert "image_width: 640\n" in run("preview", stdin=page)[1]


def test_preview_of_a_url_with_control_characters():
    title = "a\x1b[2J\x9b\x07\u202eb"
    with serving({"/": reply(f"<title>{title}</title>".encode())}) as server:
        assert "not a public address" in run("preview", server.url)[2]
        readable = run("preview", "--allow-private", server.url)[1]
        line = run("preview", "--allow-private", "--json", server.url)[1]
    assert readable == f"title: a\\u001b[2J\\u009b\\u0007\\u202eb\nurl: {server.url}/\n"
    assert line.isascii()
    assert json.loads(line)["title"] == title


@pytest.mark.parametrize("jobs", ["1", "3"])
def test_a_folder_keeps_its_order_and_goes_on_after_a_bad_document(folder, jobs):
    (folder / "site/deep/07.HTML").write_bytes(b"<p>\xff")
    (folder / "site/.venv").mkdir()
    (folder / "site/.venv/hidden.html").write_text("<p>hidden")
    status, output, error = run("excerpt", "site", "--json", "--jobs", jobs)
    lines = [json.loads(line) for line in output.splitlines()]
    assert [line.get("text") for line in lines] == [None if n == 7 else f"n{n}" for n in range(40)]
    assert "not UTF-8" in lines[7]["error"]
    assert (status, error.count("\n")) == (1, 1)
    assert "07.HTML" in error


def test_a_worker_that_dies_is_reported_and_the_rest_go_on(folder):
    (folder / "site/deep/00.HTML").write_text("<p>die")
    status, output, error = run("run", "site", "--config=chain.toml", "--json", "--jobs=2")
    lines = [json.loads(line) for line in output.splitlines()]
    assert (status, len(lines), lines[-1]["output"]) == (1, 40, "<p>N39")
    assert error.endswith("00.HTML: a worker process died\n")
    assert error.count("\n") == 1


def test_output_replaces_its_input_whole_or_not_at_all(folder):
    path = folder / "post.html"
    arguments = ("run", "--config=chain.toml", "post.html", "--output=post.html")
    before = set(os.listdir()) | {"__pycache__"}
    path.write_text("<p>a</p><p></p>")
    path.chmod(0o640)
    assert "Shout failed at offset 8" in run(*arguments)[2]
    assert path.read_text() == "<p>a</p><p></p>"
    status, _, logged = run(*arguments, "--on-error=log")
    assert (status, logged.count("\n")) == (0, 1)
    assert "post.html: Shout failed" in logged
    assert "filters.py:13" in logged
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("<p>A</p><p></p>", 0o640)
    assert set(os.listdir()) <= before


def test_output_to_a_folder(folder):
    assert run("run", "--config=chain.toml", "site", "--output=new", "--jobs=2") == (0, "", "")
    assert (folder / "new/deep/39.HTML").read_text() == "<p>N39"
    for _ in range(2):
        assert run("run", "--config=chain.toml", "site", "--output=site/.out")[0] == 0
    assert os.listdir("site/.out") == ["deep"]
    assert run("run", "--config=chain.toml", "post.html", "--output=one/")[0] == 0
    assert os.listdir("one") == ["post.html"]


@pytest.mark.parametrize(
    ("names", "arguments"),
    [
        ("d/in/z.html d/in/in/z.html", "d/in --output d"),
        ("d/index.html d/blog/index.html", "d --output d/blog"),
        ("d/index.html d/blog/index.html", "d --output d/new/../blog"),
        ("d/a/b/z.html d/b/z.html", "d/a d/b --output d"),
        pytest.param("d/index.html d/blog/index.html", "d --output link/blog", marks=posix),
    ],
)
def test_an_input_is_never_replaced_by_another(names, arguments):
    make(*names.split())
    if "link" in arguments:
        os.symlink("d", "link")
    before = contents("d")
    status, _, error = stamp(*arguments.split())
    assert (status, contents("d")) == (2, before)
    assert "would replace the input" in error


@posix
def test_two_destinations_that_are_one_file():
    make("d/a.html", "d/b.html", "out/a.html")
    os.symlink("a.html", "out/b.html")
    status, _, error = stamp("d", "--output=out")
    assert (status, Path("out/a.html").read_text()) == (2, "<p>out/a.html")
    assert "would both be written" in error


def test_names_that_differ_in_case_collide_only_where_the_file_system_says_so():
    make("a/Z.html", "b/z.html")
    status = stamp("a", "b", "--output=out")[0]
    assert (status, len(contents("out"))) == ((2, 0) if os.path.exists("A") else (0, 2))


@posix
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_in_place_each_file_is_filtered_once_whatever_stands_beside_it(jobs):
    make("d/page.html")
    os.symlink("page.html", "d/alias.html")
    os.link("d/page.html", "d/hard.html")
    os.symlink("loop.html", "d/loop.html")
    os.mkfifo("d/fifo.html")
    status, _, error = stamp("d", "--output=d", "--jobs", jobs)
    names = ("d/page.html", "d/alias.html", "d/hard.html")
    assert contents("d") == dict.fromkeys(names, "<p>d/page.html!")
    assert os.path.islink("d/alias.html") and os.path.islink("d/loop.html")
    fifo, loop = error.splitlines()
    assert (status, fifo) == (1, "streamtrunc: d/fifo.html: it is not a regular file")
    assert "symbolic links" in loop


@posix
def test_a_pipe_or_a_loop_in_the_output_folder_fails_one_document():
    make("d/fifo.html", "d/loop.html", "d/page.html", "out/page.html")
    os.mkfifo("out/fifo.html")
    os.symlink("loop.html", "out/loop.html")
    status, _, error = stamp("d", "--output=out")
    assert (status, error.count("\n")) == (1, 2)
    assert contents("out") == {"out/page.html": "<p>d/page.html!"}


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root gives files away")
def test_a_replaced_file_keeps_its_owner():
    os.chown("post.html", 1234, 5678)
    assert stamp("post.html", "--output=post.html")[0] == 0
    status = os.stat("post.html")
    assert (status.st_uid, status.st_gid) == (1234, 5678)


@posix
def test_files_are_written_with_standard_output_closed():
    command = '"$0" -m streamtrunc run --config=stamp.toml site --output=out >&-'
    subprocess.run(["sh", "-c", command, sys.executable], check=True)
    assert len(contents("out")) == 40


def test_empty_standard_input_replaces_nothing():
    status, _, error = stamp("--output=post.html")
    assert (status, Path("post.html").read_text("utf-8")) == (2, POST)
    assert "standard input is empty" in error
    assert stamp("--output=post.html", stdin=b"<p>a")[0] == 0
    assert Path("post.html").read_text() == "<p>a!"


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_files_are_finished_after_the_pipes_close(jobs):
    Path("site/deep/05.HTML").write_bytes(b"<p>\xff")
    arguments = ("run", "--config=stamp.toml", "site", "--output=out", "--json", "--jobs", jobs)
    with start(*arguments) as process:
        process.stdout.close()
        process.stderr.close()
        assert (process.wait(60), len(contents("out"))) == (1, 39)


def test_a_gz_file_is_read_and_stays_compressed():
    packed = Path("a.html.gz")
    packed.write_bytes(gzip.compress("<p>é".encode()))
    assert run("excerpt", "a.html.gz") == (0, "<p>é</p>\n", "")
    assert stamp("a.html.gz") == (0, "<p>é!", "")
    for output in ("a.html.gz", "out/", "plain.html"):
        assert stamp("a.html.gz", "--output", output) == (0, "", "")
    assert gzip.decompress(packed.read_bytes()).decode() == "<p>é!"
    assert gzip.decompress(Path("out/a.html.gz").read_bytes()).decode() == "<p>é!!"
    assert Path("plain.html").read_text("utf-8") == "<p>é!!"


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_folder_gives_its_gzipped_pages_and_they_stay_compressed(jobs):
    make("d/b.html")
    names = "d/a.html.gz", "d/c.HTM.GZ", "d/d.xhtml.gz"
    for name in (*names, "d/style.css.gz", "d/crawl.warc.gz"):
        Path(name).write_bytes(gzip.compress(f"<p>{name}".encode()))
    status, output, _ = run("text", "d", "--json", "--jobs", jobs)
    texts = [json.loads(line)["text"] for line in output.splitlines()]
    assert (status, texts) == (0, sorted([*names, "d/b.html"]))
    for folder in ("out", "d"):
        assert stamp("d", "--output", folder, "--jobs", jobs) == (0, "", "")
        for name in names:
            packed = Path(folder, Path(name).name).read_bytes()
            assert gzip.decompress(packed).decode() == f"<p>{name}!"
    assert len(os.listdir("out")) == 4


@posix
def test_a_link_to_a_gzipped_page_is_unpacked_as_it_is_packed():
    os.mkdir("d")
    Path("d/b.html.gz").write_bytes(gzip.compress(b"<p>b"))
    os.symlink("b.html.gz", "d/a.html")
    assert stamp("d", "--output=d") == (0, "", "")
    assert gzip.decompress(Path("d/b.html.gz").read_bytes()) == b"<p>b!"


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *((name, "WARC") for name in ("a.warc", "a.WARC.GZ", "a.warc.wet.gz", "a.warc.zst")),
        *((name, "JSON Lines") for name in ("a.jsonl", "a.jsonl.gz", "a.ndjson", "a.ndjson.gz")),
    ],
)
def test_a_file_of_many_pages_is_a_failed_document(name, kind):
    make(name)
    status, output, error = run("text", name, "post.html", "--json")
    failed, read = map(json.loads, output.splitlines())
    message = f"it is a {kind} file, not a page: see docs/crawl.md in the manual"
    assert (status, error) == (1, f"streamtrunc: {name}: {message}\n")
    assert (failed, read["text"][:2]) == ({"input": name, "error": message}, "Hi")


@pytest.mark.parametrize("output", ["a.warc", "out.html", "out/"])
def test_nothing_is_written_for_a_file_of_many_pages(output):
    make("a.warc")
    assert stamp("a.warc", "--output", output)[0] == 1
    assert (Path("a.warc").read_text(), list(Path().glob("out*"))) == ("<p>a.warc", [])


def test_only_the_end_of_a_files_name_tells_of_many_pages():
    make("a.warc.html", "b.jsonl/c.html")
    assert run("text", "a.warc.html", "b.jsonl")[0] == 0


@pytest.mark.parametrize(
    "data",
    [b"<p>a", gzip.compress(b"<p>a")[:-3], gzip.compress(b"<p>a")[:10] + b"\xff" * 20],
    ids=["plain", "short", "corrupt"],
)
def test_a_broken_gz_file_is_left_alone(data):
    Path("a.gz").write_bytes(data)
    status, _, error = stamp("a.gz", "--output=a.gz")
    assert (status, error.count("\n"), Path("a.gz").read_bytes()) == (1, 1, data)
    assert "cannot be unpacked" in error


@posix
@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize(
    ("name", "send"),
    [("SIGINT", "killpg"), ("SIGTERM", "kill"), ("SIGTERM", "killpg"), ("SIGHUP", "killpg")],
)
def test_a_signal_ends_cleanly(folder, jobs, name, send):
    (folder / "site/deep/00.HTML").write_text("<p>hang")
    arguments = ("run", "--config=chain.toml", "site", "--output=site", "--jobs", jobs)
    number = signal.Signals[name]

    def in_the_foreground():
        os.setsid()
        signal.signal(number, signal.SIG_DFL)

    with start(*arguments, preexec_fn=in_the_foreground) as process:
        while not (folder / "hanging").exists() and process.poll() is None:
            time.sleep(0.02)
        getattr(os, send)(process.pid, number)
        # The pipes close only when the workers have gone too.
        assert (process.communicate(timeout=30), process.returncode) == ((b"", b""), 128 + number)
    assert len(os.listdir("site/deep")) == 40


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_ends_cleanly(jobs):
    with start("excerpt", "site", "--jobs", jobs) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 0)


@posix
def test_a_terminal_gets_progress_and_no_control_characters(folder):
    (folder / "site/deep/00.HTML").write_text("<p>\x1b[2J")
    reader, terminal = os.openpty()
    shown = b""
    with start("excerpt", "site", stdout=terminal, stderr=terminal), suppress(OSError):
        os.close(terminal)
        while chunk := os.read(reader, 4096):
            shown += chunk
    os.close(reader)
    assert b"39/40 documents" in shown
    assert b"\x1b" not in shown


def test_the_test_command(folder):
    assert run("test", "filters.py")[0] == 1
    for name in ("good", "bad"):
        (folder / f"Shout-{name}.test").write_bytes(b"<p>a</p>\r\n<hr>\r\n")
    expected = '<meta name="p" content="a"><p>A</p>\n<hr>'
    (folder / "Shout-good.expected").write_text(expected, "utf-16")
    (folder / "Shout-bad.expected").write_text(expected.replace("hr", "br"))
    status, output, _ = run("test", "filters.py")
    assert status == 1
    assert output.startswith("FAIL Shout-bad\n")
    assert output.endswith("-<br>\n+<hr>\nPASS Shout-good\n1 passed, 1 failed\n")
    assert (folder / "Shout-bad.actual").read_text() == expected + "\n"
    (folder / "Shout-bad.test").unlink()
    assert run("test", "filters.py") == (0, "PASS Shout-good\n1 passed, 0 failed\n", "")
    (folder / "Shuot-typo.test").touch()
    assert "Shuot-typo.test was not run" in run("test", "filters.py")[2]


@pytest.mark.parametrize("flags", [["--within=.post"], ["--section=it"], ["--drop=p"]])
def test_no_input_is_replaced_by_a_result_that_shows_nothing(flags):
    make("site/a.html", "site/b.html")
    Path("site/a.html").write_text("<p>Keep me</p><hr>")
    Path("site/b.html").write_text("<div class=post id=it><img src=b.png onclick=a></div>")
    status, _, errors = run("clean", "site", *flags, "--output=site")
    assert (status, "a.html: the result" in errors, "b.html" in errors) == (1, True, False)
    assert Path("site/a.html").read_text() == "<p>Keep me</p><hr>"
    assert "onclick" not in Path("site/b.html").read_text()
    assert not list(Path("site").glob(".streamtrunc*"))


@pytest.mark.parametrize(("command", "link"), [("markdown", "a.md"), ("text", "a.txt")])
def test_no_form_replaces_its_input_through_a_link(command, link):
    make("site/a.html")
    before = Path("site/a.html").read_bytes()
    Path("site", link).symlink_to("a.html")
    for arguments in (["site", "--output=site"], ["site/a.html", f"--output=site/{link}"]):
        status, _, errors = run(command, *arguments)
        assert (status, "leads to this input" in errors) == (1, True)
    assert Path("site/a.html").read_bytes() == before


@pytest.mark.parametrize("name", ["a.epub", "A.DOCX", "a.pdf", "a.eml.gz", "a.b.rss"])
def test_a_file_that_is_no_page_is_refused_by_its_name(name):
    Path(name).write_bytes(b"PK\x03\x04\xff<p>a")
    status, output, errors = run("text", name)
    assert (status, output, "not a page" in errors, "encoding" in errors) == (1, "", True, False)


def test_a_tokenizer_that_fails_fails_the_document(folder):
    pytest.importorskip("tokenizers")
    model = {"type": "WordLevel", "vocab": {"a": 0}, "unk_token": "absent"}
    (folder / "tokenizer.json").write_text(json.dumps({"version": "1.0", "model": model}))
    status, _, errors = run("text", "--size=9", "--tokenizer=tokenizer.json", stdin=b"b c")
    assert (status, errors.count("\n"), "tokenizer.json failed" in errors) == (1, 1, True)
