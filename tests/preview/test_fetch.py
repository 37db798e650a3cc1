"""`fetch_preview` against servers that these tests start on loopback."""

import gzip
import itertools
import socket
import ssl
import threading
import time

import pytest
import trustme

from streamtrunc import EncodingError, FetchError, fetch_preview
from streamtrunc._fetch import transport
from streamtrunc._fetch.addresses import is_public
from streamtrunc._fetch.target import Target
from tests.preview.server import PAGE, reply, serving


def fetch(routes, **options):
    with serving(routes if isinstance(routes, dict) else {"/": routes}) as server:
        return fetch_preview(server.url, allow_private=True, **options)


def refresh(content):
    return f'<meta http-equiv=Refresh content="{content}">'.encode()


def drip(data):
    for byte in data:
        time.sleep(0.05)
        yield bytes([byte])


def test_redirects_lead_to_a_url_that_is_encoded():
    location = "/blåbær saft?q=é#top".encode().decode("latin-1")
    path = "/bl%C3%A5b%C3%A6r%20saft?q=%C3%A9"
    routes = {"/": reply(b"", 301, location="b"), "/b": reply(b"", 307, location=location)}
    result = fetch(routes | {path: reply(PAGE[:-7] + b"<link rel=icon href=i.png>")})
    assert result.url.endswith(path)
    assert result.icon == result.url.replace(path, "/i.png")


def test_a_host_name_is_encoded():
    assert Target("HTTP://Bücher.test:80/é").url == "http://xn--bcher-kva.test/%C3%A9"
    assert Target("http://faß.test").host == "xn--fa-hia.test"


def test_a_cookie_wall_with_a_jar_for_each_fetch():
    def wall(exchange):
        if exchange.headers["Cookie"] == "mine=1; seen=1":
            exchange.reply()
        else:
            exchange.reply(b"", 302, location="/", set_cookie="seen=1")

    with serving({"/": wall}) as server:
        for _ in range(2):
            result = fetch_preview(server.url, allow_private=True, headers={"cookie": "mine=1"})
            assert result.title == "Title"
        assert len(server.requests) == 4


@pytest.mark.parametrize(
    ("page", "title"),
    [
        (refresh("0; URL='/next'"), "Next"),
        (b"<noscript>" + refresh("0;/next"), "Next"),
        (b"<base href=/next/page>" + refresh("0;../next"), "Next"),
        (refresh("0;url=myapp://open") + PAGE, "Title"),
        (refresh("30; url=/next") + PAGE, "Title"),
        (refresh("0; url=/") + PAGE, "Title"),
        (PAGE[:-7] + b"<noscript>" + refresh("0;url=/next"), "Title"),
    ],
)
def test_only_an_immediate_refresh_is_followed(page, title):
    assert fetch({"/": reply(page), "/next": reply(b"<title>Next</title>")}).title == title


def test_credentials_stay_with_their_origin():
    headers = {"Authorization": "a", "Cookie": "b=1", "X-Api-Key": "c", "Accept-Language": "nb"}
    with serving({"/": reply()}) as other:
        routes = {"/": reply(b"", 302, location="/b"), "/b": reply(b"", 302, location=other.url)}
        with serving(routes) as home:
            fetch_preview(home.url, allow_private=True, headers=headers)
    assert {name: home.requests[1][1][name] for name in headers} == headers
    assert [name for name in headers if name in other.requests[0][1]] == ["Accept-Language"]
    assert other.requests[0][1]["User-Agent"].startswith("streamtrunc/")


def test_gzip_in_a_chunked_body():
    data = gzip.compress(PAGE[:15]) + gzip.compress(PAGE[15:])
    body = b"".join(b"1\r\n%c\r\n" % byte for byte in data) + b"0\r\n\r\n"
    assert fetch(reply(body, content_encoding="gzip", transfer_encoding="chunked")).title == "Title"


def test_max_bytes_counts_what_a_small_body_inflates_to():
    bomb = gzip.compress(b"<title>Early</title>" + b" " * 30_000_000 + PAGE)
    result = fetch(reply(bomb, content_encoding="gzip"), max_bytes=100_000)
    assert (result.title, result.description) == ("Early", None)


@pytest.mark.parametrize(("charset", "declared"), [("latin1", "utf-8"), ("bogus", "latin1")])
def test_a_known_charset_in_the_header_overrides_the_pages(charset, declared):
    page = f"<meta charset={declared}><title>é€</title>".encode("cp1252")
    assert fetch(reply(page, content_type=f"TEXT/HTML; charset={charset}")).title == "é€"


def test_an_undeclared_encoding_can_be_named():
    with pytest.raises(EncodingError, match="encoding="):
        fetch(reply(b"<title>\xe9</title>"))
    assert fetch(reply(b"<title>\xe9</title>"), encoding="latin1").title == "é"


@pytest.mark.parametrize("options", [{"timeout": None}, {"headers": {"A": "b\r\nC: d"}}])
def test_wrong_arguments(options):
    with pytest.raises((TypeError, ValueError), match=r"timeout must|header 'A'"):
        fetch(reply(), **options)


@pytest.mark.parametrize("opening", [PAGE, b"<title>Title</title>"])
def test_an_endless_body_is_hung_up_on(opening):
    body = itertools.chain([opening], itertools.repeat(b"<p>more</p>" * 99))
    with serving({"/": reply(body)}) as server:
        assert fetch_preview(server.url, allow_private=True, max_bytes=50_000).title == "Title"
        assert server.finished.wait(30)


def test_early_hints_and_a_missing_type():
    def hinting(exchange):
        exchange.wfile.write(b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n")
        exchange.reply(content_type=None)

    assert fetch(hinting).title == "Title"


@pytest.mark.parametrize(
    "route",
    [
        lambda exchange: exchange.reply(drip(b"<title>" + b"x" * 999)),
        lambda exchange: exchange.wfile.writelines(drip(b"HTTP/1.0 200 OK\r\nA: " + b"x" * 999)),
        lambda exchange: exchange.reply(b"", 302, location=time.sleep(0.1) or "/"),
    ],
    ids=["body", "headers", "redirects"],
)
def test_the_timeout_bounds_the_whole_fetch(route):
    with pytest.raises(FetchError, match="timed out"):
        fetch(route, timeout=0.3)


def test_the_timeout_bounds_the_resolver(monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: released.wait(60) and [])
    with pytest.raises(FetchError, match="timed out"):
        fetch_preview("http://slow.test/", timeout=0.1)
    released.set()


@pytest.mark.parametrize(
    ("route", "cause", "status"),
    [
        (reply(PAGE, 403), "status 403 Forbidden", 403),
        (reply(PAGE, 302), "status 302", 302),
        (reply(b"\x89PNG", content_type="image/png"), "not HTML: its type is image/png", None),
        (reply(b"\x89PNG", content_type=None), "not HTML", None),
        (reply(b"", 302, location="/"), "redirect loop", None),
        (reply(refresh("0;url=/"), set_cookie="a=1"), "redirect loop", None),
        (reply(refresh("0"), set_cookie="a=1"), "redirect loop", None),
        (reply(b"", 302, location="http://[bad"), "http://", None),
        (reply(b"", 302, location="file:///nothing"), "only http and https", None),
        (reply(PAGE, content_encoding="gzip"), "broken compressed", None),
        (reply(gzip.compress(b"<title>Half")[:-9], content_encoding="gzip"), "cut off", None),
        (reply(b"<title>Half a ti", content_length="5000"), "cut off", None),
        (reply(PAGE, content_encoding="br"), "encoding br", None),
        (lambda exchange: exchange.wfile.write(b"hello\r\n"), "broken HTTP", None),
    ],
)
def test_a_failure_says_which(route, cause, status):
    with pytest.raises(FetchError, match=cause) as caught:
        fetch(route)
    assert caught.value.status == status


@pytest.mark.parametrize(
    "url",
    [
        "",
        "site.test",
        "ftp://a.test",
        "http://",
        "http://[",
        "http://a..test",
        "http://a.test:x",
        "http://a@b",
    ],
)
def test_a_bad_url_opens_no_socket(url, monkeypatch):
    monkeypatch.delattr(socket, "getaddrinfo")
    with pytest.raises(FetchError):
        fetch_preview(url)


def test_https(tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with serving({"/": reply()}, context) as server:
        with pytest.raises(FetchError, match=r"TLS failed.*certificate"):
            fetch_preview(server.url, allow_private=True)
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        assert fetch_preview(server.url, allow_private=True).title == "Title"
        with pytest.raises(FetchError, match=r"TLS failed.*mismatch"):
            fetch_preview(server.url.replace("127.0.0.1", "localhost"), allow_private=True)


def test_the_address_rule():
    refused = """0.0.0.0 10.0.0.1 100.64.0.1 127.0.0.1 169.254.1.1 172.16.0.1 192.0.0.99 192.168.0.1
    198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:10.0.0.1 64:ff9b::a00:1 2001::1
    2002:a00:1:: 2001:db8::1 fc00::1 fe80::1%eth0 fec0::1 ff0e::1"""
    assert [address for address in refused.split() if is_public(address)] == []
    assert all(map(is_public, ["93.184.216.34", "2606:2800::1", "64:ff9b::5db8:d822"]))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
def test_the_guard_holds_whatever_the_proxy_settings(host, monkeypatch):
    with serving({"/": reply()}) as server:
        monkeypatch.setenv("http_proxy", server.url)
        with pytest.raises(FetchError, match="not a public address"):
            fetch_preview(server.url.replace("127.0.0.1", host))
        assert server.requests == []


def test_each_hop_is_resolved_once_and_checked(monkeypatch):
    resolve, names, verdicts = socket.getaddrinfo, [], iter([True, False])

    def to_loopback(host, *arguments, **options):
        names.append(host)
        return resolve("127.0.0.1", *arguments, **options)

    with serving({}) as server:
        server.routes["/"] = reply(b"", 302, location=f"//inner.test:{server.server_port}/")
        monkeypatch.setattr(socket, "getaddrinfo", to_loopback)
        monkeypatch.setattr(transport, "is_public", lambda address: next(verdicts))
        with pytest.raises(FetchError, match=r"inner\.test.* not a public address"):
            fetch_preview(f"http://outer.test:{server.server_port}/")
    assert (names, len(server.requests)) == (["outer.test", "inner.test"], 1)


@pytest.mark.parametrize(
    "header", [{"content_type": "text/html, text/html"}, {"content_encoding": "UTF-8"}]
)
def test_slips_in_headers_that_browsers_forgive(header):
    assert fetch({"/": reply(PAGE, **header)}).title == "Title"
