"""Follows a URL to a page, and previews it."""

from __future__ import annotations

import re
import ssl
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from http.client import HTTPException, HTTPResponse
from http.cookiejar import CookieJar
from urllib.request import Request

from .. import __version__
from .._base.errors import FetchError
from .._base.limits import check_count
from .._base.urls import resolve
from .._engine.decoder import check_encoding
from .._preview.parser import DEFAULT_MAX_BYTES, DEFAULT_NEED, PreviewParser, check_need
from .._preview.result import Preview
from .body import html_chunks
from .headers import content_type, url_text
from .refresh import meta_refresh_target, refresh_target
from .target import Target
from .transport import Deadline, request

_MOST_REDIRECTS = 10
_REDIRECTS = (301, 302, 303, 307, 308)
_OWN_HEADERS = {
    "User-Agent": f"streamtrunc/{__version__} (link preview)",
    "Accept": "text/html,application/xhtml+xml;q=0.9,*/*;q=0.1",
    "Accept-Encoding": "gzip",
    "Connection": "close",
}
# Any other header could be a credential, and stays with the origin that the caller named.
_FOR_ANY_ORIGIN = {*_OWN_HEADERS, "Accept-Language", "Cache-Control", "From"}


def fetch_preview(
    url: str,
    *,
    need: Iterable[str] = DEFAULT_NEED,
    max_bytes: int = DEFAULT_MAX_BYTES,
    timeout: float = 10,
    headers: Mapping[str, str] | None = None,
    allow_private: bool = False,
    encoding: str | None = None,
) -> Preview:
    """Fetch a page, and close the connection as soon as its preview is known.

    Args:
        url: An http or https URL.
        need: The fields worth reading past the head for.
        max_bytes: Where to stop reading, in decompressed bytes.
        timeout: Seconds for the whole fetch, redirects and parsing included.
        headers: Request headers. Those that could be credentials never go to another origin.
        allow_private: Also connect to addresses that are not public, such as localhost.
        encoding: The page's encoding. It overrides the header and a `<meta>`.
    """
    if not isinstance(url, str):
        raise TypeError(f"url must be a str, not {url!r}")
    if not isinstance(timeout, int | float):
        raise TypeError(f"timeout must be a number of seconds, not {timeout!r}")
    if not timeout > 0:
        raise ValueError(f"timeout must be above 0, not {timeout!r}")
    check_count("max_bytes", max_bytes, 1)
    check_encoding(encoding)
    need = check_need(need)
    given = _checked_headers(headers or {})
    deadline, jar = Deadline(timeout), CookieJar()
    first = target = Target(url)
    for _ in range(_MOST_REDIRECTS + 1):
        sent = _headers(target, given, target.origin == first.origin, jar)
        with (
            _as_fetch_errors(target, timeout),
            request(target, sent, deadline, allow_private) as response,
        ):
            jar.extract_cookies(response, Request(target.url))
            has_new_cookie = "Set-Cookie" in response.headers
            onward = _redirection(response, target, has_new_cookie)
            if onward is None:
                label = encoding or content_type(response.headers)[1]
                parser = PreviewParser(
                    url=target.url, need=need, max_bytes=max_bytes, encoding=label
                )
                preview = parser.parse(html_chunks(response, target.url, deadline))
                onward = meta_refresh_target(parser, target.url, has_new_cookie)
                if onward is None:
                    return preview
        target = onward
    raise FetchError(f"{first.url} is in a redirect loop: more than {_MOST_REDIRECTS} redirects")


def _checked_headers(headers: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(headers, Mapping):
        raise TypeError(f"headers must be a mapping, not {type(headers).__name__}")
    for name, value in headers.items():
        if not isinstance(name, str) or not isinstance(value, str):
            raise TypeError(f"the header {name!r} must have a str for its name and its value")
        if not re.fullmatch(r"[-\w.]+\n[\t -~\xa0-\xff]*", f"{name}\n{value}", re.ASCII):
            raise ValueError(f"the header {name!r} has a character that HTTP does not allow")
    return {name.title(): value for name, value in headers.items()}


def _headers(
    target: Target, given: dict[str, str], is_first_origin: bool, jar: CookieJar
) -> dict[str, str]:
    headers = _OWN_HEADERS | {
        k: v for k, v in given.items() if is_first_origin or k in _FOR_ANY_ORIGIN
    }
    carrier = Request(target.url)
    jar.add_cookie_header(carrier)
    cookies = [headers.get("Cookie"), carrier.get_header("Cookie")]
    if any(cookies):
        # A folded `Set-Cookie` leaves a line break, which no request may hold.
        headers["Cookie"] = re.sub("[\r\n]", " ", "; ".join(filter(None, cookies)))
    return headers


def _redirection(response: HTTPResponse, target: Target, has_new_cookie: bool) -> Target | None:
    location = url_text(response.headers, "Location")
    if response.status in _REDIRECTS and location:
        return Target(resolve(target.url, location))
    if response.status >= 300:
        message = f"{target.url} answered with status {response.status} {response.reason}"
        raise FetchError(message.rstrip(), response.status)
    with suppress(FetchError):  # A browser stays on the page if it cannot follow a refresh.
        refresh = url_text(response.headers, "Refresh")
        return refresh_target(refresh, target.url, target.url, has_new_cookie)
    return None


@contextmanager
def _as_fetch_errors(target: Target, timeout: float) -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise FetchError(f"{target.url} timed out: timeout is {timeout:g} seconds") from error
    except ssl.SSLError as error:
        raise FetchError(f"TLS failed for {target.url}: {error}") from error
    except OSError as error:
        raise FetchError(f"the connection failed for {target.url}: {error}") from error
    except HTTPException as error:
        raise FetchError(f"{target.url} gave a broken HTTP response: {error!r:.200}") from error
    except zlib.error as error:
        raise FetchError(f"{target.url} gave a broken compressed body: {error}") from error
