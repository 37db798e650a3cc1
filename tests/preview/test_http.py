"""`fetch_preview` reads responses and host names as browsers do. The servers are on loopback."""

import gc
import gzip
import sys
import unicodedata
import zlib

import pytest

from streamtrunc import FetchError, fetch_preview
from streamtrunc._fetch.target import Target
from tests.preview.server import PAGE, reply, serving


def fetch(route, **options):
    with serving({"/": route, "/ok": reply(b"<title>Next</title>")}) as server:
        return fetch_preview(server.url, allow_private=True, **options)


def chunked(data):
    return b"".join(b"1\r\n%c\r\n" % byte for byte in data) + b"0\r\n\r\n"


@pytest.mark.parametrize(
    "location",
    ["/a/../ok", "http://{}/a/../ok", "http:///{}/a/%2e%2E/ok", r"\\{}\ok", "http:ok", "ok "],
)
def test_a_location(location):
    def redirect(exchange):
        exchange.reply(b"", 302, location=location.format(exchange.headers["Host"]))

    assert fetch(redirect).title == "Next"


def test_the_url_that_is_given_is_read_the_same_way():
    assert Target(r"http://a.test\@b.test/c/../d?#e").url == "http://a.test/@b.test/d?"


@pytest.mark.parametrize(
    ("content", "title"),
    [
        *[(each, "Next") for each in ("0 url=/ok", "0 /ok", "0.9,URL = 'ok'x", ".5;ok", "00 ; ok")],
        *[(each, "Title") for each in ("1; url=/ok", "05;ok", "0url=/ok", "-0;ok", ";ok", "0")],
        *[(each, "Title") for each in ("0; url=app://open", "0; url=http://[", "0; url=./#a")],
    ],
)
def test_a_refresh_in_a_header_or_a_meta(content, title):
    assert fetch(reply(refresh=content)).title == title
    meta = f'<meta http-equiv=refresh content="{content}">'.encode()
    assert fetch(reply(meta + PAGE)).title == title


def test_a_refresh_header_needs_no_page():
    assert fetch(reply(b"", refresh="0; url=/ok", content_type=None)).title == "Next"


@pytest.mark.parametrize(
    ("body", "content", "transfer"),
    [
        (zlib.compress(PAGE), "deflate", None),
        (zlib.compress(PAGE, wbits=-15), "Deflate", None),
        (chunked(zlib.compress(PAGE, 0, wbits=-15)), "deflate", "chunked"),
        (gzip.compress(PAGE, mtime=0), "gzip, identity", None),
        (gzip.compress(zlib.compress(PAGE, wbits=-15), mtime=0), ["deflate", ", gzip "], None),
        (chunked(PAGE), None, "chunked "),
        (chunked(PAGE), None, ["identity", "Chunked\t"]),
        (chunked(gzip.compress(PAGE, mtime=0)), None, "gzip, chunked"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else str(value),
)
def test_codings(body, content, transfer):
    length = "3" if transfer else str(len(body))
    route = reply(body, content_encoding=content, transfer_encoding=transfer, content_length=length)
    assert fetch(route).title == "Title"


@pytest.mark.parametrize("codings", ["gzip, br", "gzip, " * 2000], ids=["br", "endless"])
def test_codings_that_are_not_supported(codings):
    with pytest.raises(FetchError, match="not supported"):
        fetch(reply(content_encoding=codings))


@pytest.mark.parametrize(
    "kind",
    [
        ["text/html", "text/html; charset=koi8-r"],
        ["text/html; charset=koi8-r", "text/html"],
        "text/html; charset=koi8-r, text/html; charset=koi8-r",
        ["text/plain; charset=latin1", 'text/html; CHARSET="koi8-r"', "*/*", "nonsense"],
        'text/html; a="b, image/png; charset=latin1"; charset=koi8-r; charset=latin1',
    ],
)
def test_the_charset_of_the_last_valid_type(kind):
    assert fetch(reply(b"<title>\xc1</title>", content_type=kind)).title == "а"


def test_the_deadline_covers_parsing():
    body = gzip.compress(b"<p><b>x" * 3_000_000)
    with pytest.raises(FetchError, match="timed out"):
        fetch(reply(body, content_encoding="gzip"), timeout=0.2, max_bytes=1 << 30)


@pytest.mark.parametrize("route", [reply(PAGE, 404), lambda each: each.wfile.write(b"hello\r\n")])
def test_a_kept_error_is_collected_quietly(route, monkeypatch):
    complaints = []
    monkeypatch.setattr(sys, "unraisablehook", complaints.append)
    try:
        fetch(route)
    except FetchError as error:
        error.cycle = error
    gc.collect()
    assert complaints == []


@pytest.mark.parametrize(
    ("name", "host"),
    [
        ("Faß.test", "xn--fa-hia.test"),
        ("ｆａ\xadß。test", "xn--fa-hia.test"),
        ("gru\u0308ß.test", "xn--gr-hia9i.test"),
        ("test.ΟΔΟΣ", "test.xn--pxavbq"),
        ("οδος.test", "xn--pxavbm.test"),
        ("[::1]", "::1"),
    ],
)
def test_a_host_name_is_a_browsers(name, host):
    assert Target(f"http://{name}:81/").host == host


@pytest.mark.parametrize("name", ["a\u200db", "a\u200cb", "faß\u200d", "FAẞ", "a⒈b", "é" * 99])
def test_a_doubtful_host_name_is_refused(name):
    with pytest.raises(FetchError, match="not a valid URL"):
        Target(f"http://{name}.test/")


def test_no_character_gives_another_host_than_uts_46():
    idna = pytest.importorskip("idna")
    for letter in map(chr, range(0x80, 0x20000)):
        if unicodedata.category(letter) not in ("Cn", "Co", "Cs", "Lo") or letter < "\u3400":
            try:
                host, mapped = Target(f"http://a{letter}b").host, idna.uts46_remap(f"a{letter}b")
            except (FetchError, idna.IDNAError):
                continue
            assert host == (
                mapped if mapped.isascii() else f"xn--{mapped.encode('punycode').decode()}"
            )
