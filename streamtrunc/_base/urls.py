"""Resolves a URL found in a page to where a browser would go, keeping the rest of its spelling.

`urljoin` will not do: it merges the slashes of `/web/https://site/`, loses the `..` of a relative
base, and makes a relative path of one that climbs past the root.
"""

import re
from functools import lru_cache

from .patterns import lazy_pattern

_SCHEME = r"[a-zA-Z][-+.a-zA-Z0-9]*+:"
_match_scheme = re.compile(_SCHEME).match
# The scheme, the host with the path, the query and the fragment, each with its delimiter.
_PARTS = rf"(?s)({_SCHEME}|)([^?#]*)(\?[^#]*|)(.*)"
# Most URLs need no repair: no segment is empty or may be a dot, and none has a space or backslash.
_match_plain = lazy_pattern(
    r"(https?://|/|(?![^/]*:|[?#]))(?:[^\0- \\/.%][^\0- \\/]*+/?)++"
).fullmatch
# In these schemes a backslash is a slash, and any number of slashes leads to the host. A base
# with no scheme is taken to be on the web.
_WEB_SCHEMES = ("http:", "https:", "ws:", "wss:", "ftp:", "")
_CONTROLS = "".join(map(chr, range(33)))


def scheme_of(url: str) -> str:
    match = _match_scheme(url)
    return match[0][:-1].lower() if match else ""


def trimmed(url: str) -> str:
    """Remove what a browser ignores: controls at the ends, and tabs and line breaks anywhere."""
    url = url.strip(_CONTROLS)
    return url if url.isprintable() else re.sub("[\t\n\r]", "", url)


def resolve(base: str, url: str) -> str:
    """A URL stays as it is where the base, such as `""` or `about:blank`, cannot complete it."""
    plain = _match_plain(url)
    if plain and len(plain[1]) > 1:
        return url
    scheme, host, base_path, base_query = _base_parts(base)
    if plain and host:
        return scheme + host + ("" if plain[1] else _folder(base_path) or "/") + url
    own_scheme, own_host, path, query, fragment = _parts(url, scheme)
    if own_scheme.lower() not in _WEB_SCHEMES or (own_scheme and not (own_host or scheme)):
        return url
    if not own_scheme and (not base or (scheme and not (host or base_path.startswith("/")))):
        return url
    if own_host:
        return (own_scheme or scheme) + own_host + _without_dots(path) + query + fragment
    if not path:
        return scheme + host + base_path + (query or base_query) + fragment
    if not path.startswith("/"):
        path = (_folder(base_path) or ("/" if host else "")) + path
    path = _without_dots(path)
    # With its dots gone, a path must not come to look like a host or a scheme.
    if not host and (path.startswith("//") or scheme_of(path)):
        path = ("/." if path[0] == "/" else "./") + path
    return scheme + host + path + query + fragment


@lru_cache(16)
def _base_parts(base: str) -> tuple[str, str, str, str]:
    scheme, host, path, query, _ = _parts(base, "about:" if scheme_of(trimmed(base)) else "")
    return scheme, host, _without_dots(path) if host else path, query


def _parts(url: str, base_scheme: str) -> tuple[str, str, str, str, str]:
    match = re.match(_PARTS, trimmed(url))
    assert match is not None
    scheme, path, query, fragment = match.groups()
    kind = (scheme or base_scheme).lower()
    if kind in _WEB_SCHEMES or kind == "file:":
        path = path.replace("\\", "/")
    # `https:a` is a path on an https page, and a host on any other.
    is_elsewhere = base_scheme.lower() not in ("", kind)
    if kind in _WEB_SCHEMES and (is_elsewhere or path.startswith("//")):
        path = "//" + path.lstrip("/")
    if not path.startswith("//"):
        return scheme, "", path, query, fragment
    host, slash, path = path[2:].partition("/")
    return scheme, f"//{host}", slash + path, query, fragment


def _folder(path: str) -> str:
    return path[: path.rfind("/") + 1]


def _without_dots(path: str) -> str:
    if "/." not in f"/{path}".replace("%2", "."):
        return path
    root = "/" if path.startswith("/") else ""
    kept: list[str] = []
    for segment in path.removeprefix("/").split("/"):
        dots = segment.lower().replace("%2e", ".")
        if dots == ".." and kept and kept[-1] != "..":
            kept.pop()
        elif dots != "." and not (dots == ".." and root):
            kept.append(dots if dots == ".." else segment)
    if dots in (".", ".."):
        kept.append("")
    return (root or ("" if kept[0] else "./")) + "/".join(kept)
