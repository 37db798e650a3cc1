"""The Dask recipe, on a real cluster of two worker processes on loopback."""

import gzip
import json
import runpy
import subprocess
import sys
from io import BytesIO

from dask.distributed import LocalCluster
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from tests.support import ROOT

RECIPE, CONFIG = ROOT / "examples/crawl.py", ROOT / "examples/chain.toml"
PAGE = (ROOT / "examples/page.html").read_text("utf-8")


def write_warc(path, number):
    page = PAGE.replace("The night", f"Café {number}")
    responses = [
        (
            "200 OK",
            {"Content-Type": 'text/html; charset=latin1, text/html; a="x,y", */*'},
            page.encode("latin-1"),
        ),
        ("200 OK", {"Content-Type": "text/html"}, page.encode("latin-1")),
        (
            "200 OK",
            {"Content-Type": "text/html; charset=bogus", "Content-Encoding": "gzip"},
            gzip.compress(page.encode()),
        ),
        ("200 OK", {}, page.encode()),
        ("200 OK", {"Content-Encoding": "gzip, identity"}, gzip.compress(page.encode())),
        ("200 OK", {}, b"%PDF-1.7"),
        ("200 OK", {"Content-Type": "text/html", "Content-Encoding": "zstd"}, b"(\xb5/\xfd"),
        ("200 OK", {"Content-Type": "image/png"}, b"\x89PNG"),
        ("404 Not Found", {"Content-Type": "text/html"}, b"<title>Gone</title>"),
    ]
    with path.open("wb") as file:
        writer = WARCWriter(file)
        for index, (status, headers, body) in enumerate(responses):
            http = StatusAndHeaders(status, list(headers.items()), protocol="HTTP/1.1")
            url = f"https://site.test/{number}/{index}"
            writer.write_record(
                writer.create_warc_record(url, "response", BytesIO(body), http_headers=http)
            )


def test_a_cluster_gives_the_same_results_as_one_process(tmp_path):
    warcs = [tmp_path / f"{number}.warc.gz" for number in range(6)]
    for number, warc in enumerate(warcs):
        write_warc(warc, number)
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **loopback) as cluster:
        command = [sys.executable, RECIPE, cluster.scheduler_address, CONFIG, tmp_path / "out"]
        assert subprocess.check_output([*command, *warcs], timeout=120).strip() == b"42 pages"
    process = runpy.run_path(str(RECIPE))["process"]
    for warc, output in zip(warcs, sorted((tmp_path / "out").iterdir()), strict=True):
        process(warc, tmp_path / "alone.jsonl", CONFIG)
        assert output.read_text() == (tmp_path / "alone.jsonl").read_text()
    declared, undeclared, *readable, pdf, zstd = map(json.loads, output.read_text().splitlines())
    assert [page["title"] for page in (declared, *readable)] == ["Café 5 ferry | Island News"] * 4
    assert "no Content-Type" in pdf["error"]
    assert "zstd is not supported" in zstd["error"]
    assert declared["metadata"]["custom.tags"] == ["travel", "boats"]
    assert "not UTF-8" in undeclared["error"]
