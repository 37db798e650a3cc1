"""`examples/reader.py`, against a real server."""

import asyncio
import itertools
import subprocess
import sys
import time

import pytest

from streamtrunc import to_markdown
from tests.preview.server import reply, serving
from tests.support import INSTALLED_IN, ROOT

httpx = pytest.importorskip("httpx")

from examples.reader import Reader  # noqa: E402

FILLER = "".join(f"<p>Crossing {number} leaves the quay at dawn.</p>" for number in range(30))
BODY = f"""<h1>Ferry</h1>{FILLER}<h2 id="pets">Pets</h2><p>Dogs need a <a href="t">ticket</a>.</p>
<h2 id="café">Food</h2>{FILLER}"""
PAGE = f"<title>Night ferry</title><nav>Home</nav>{BODY}".encode()


def endless(pause):
    def chunks():
        yield b"<title>Live</title><h1 id=top>News</h1>"
        for number in itertools.count():
            time.sleep(pause)
            yield b"<p>Item %d of the news that never ends.</p>" % number

    return lambda exchange: exchange.reply(chunks())


@pytest.fixture(scope="module")
def server():
    routes = {
        "/page": reply(PAGE),
        "/latin": reply(b"<title>\xe9</title><p>\xe9", content_type="text/html; charset=latin1"),
        "/odd": reply(PAGE, content_type="text/html; charset=utf8mb4"),
        "/pdf": reply(b"%PDF-1.7", content_type="application/pdf"),
        "/old/page": lambda exchange: exchange.reply(b"", status=302, Location="/page"),
        "/slow": endless(0.01),
    }
    with serving(routes) as server:
        yield server


def call(method, *arguments, **settings):
    async def main():
        async with httpx.AsyncClient(trust_env=False) as client:
            return await getattr(Reader(client, **settings), method)(*arguments)

    return asyncio.run(main())


def test_a_page_read_in_steps_is_the_whole_page(server):
    url, start, steps = server.url + "/page", 0, []
    while start is not None:
        title, markdown, start = call("read", url, start, tokens=100)
        assert title == "Night ferry"
        assert len(markdown) <= 400
        steps.append(markdown)
    assert len(steps) > 4
    assert "\n\n".join(steps) == to_markdown(BODY, base_url=url)


def test_the_outline_links_to_sections(server):
    url = server.url + "/page"
    found = call("outline", url)
    assert [each[:3] for each in found] == [
        (1, "Ferry", url),
        (2, "Pets", f"{url}#pets"),
        (2, "Food", f"{url}#caf%C3%A9"),
    ]
    pets = f"## Pets\n\nDogs need a [ticket]({server.url}/t)."
    assert call("read", found[1][2]) == ("Night ferry", pets, None)
    assert call("read", found[2][2])[1] == call("read", url, found[2][3])[1] != ""


def test_a_question_gets_passages_with_deep_links(server):
    url = server.url + "/page"
    ((link, path, markdown),) = call("ask", url, "Can my dog come?", tokens=50)
    assert (link, path) == (f"{url}#pets", "Ferry > Pets")
    assert "Dogs need" in markdown


def test_the_header_names_the_encoding_and_the_kind(server):
    assert call("read", server.url + "/latin") == ("é", "é", None)
    assert call("read", server.url + "/odd")[0] == "Night ferry"
    with pytest.raises(ValueError, match="not HTML"):
        call("read", server.url + "/pdf")


def test_a_slow_page_that_never_ends(server):
    url = server.url + "/slow"
    # The test would hang, if reading did not stop at the budget.
    title, markdown, following = call("read", url, tokens=30, seconds=10**6)
    assert (title, markdown.count("Item")) == ("Live", 3)
    assert call("read", url, following, tokens=30)[1].startswith("Item 3 ")
    assert call("outline", url, seconds=0.5)[0][:3] == (1, "News", f"{url}#top")


def test_it_runs_as_a_command(server, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(INSTALLED_IN))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    command = [sys.executable, ROOT / "examples/reader.py", server.url + "/page#pets"]
    assert subprocess.check_output(command).startswith(b"Night ferry\n\n## Pets")


def test_links_are_resolved_against_the_address_after_redirects(server):
    old = server.url + "/old/page"
    assert f"({server.url}/t)" in call("read", old + "#pets")[1]
    assert call("outline", old)[1][2] == server.url + "/page#pets"
    assert call("ask", old, "dogs", tokens=30)[0][0].startswith(server.url + "/page")
