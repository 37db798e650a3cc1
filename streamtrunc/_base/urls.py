"""Resolves a URL found in a page.

`urljoin` will not do: it merges the slashes of `/web/https://site/`, loses the `..` of a relative
base, and makes a relative path of one that climbs past the root.
"""

import re

_SCHEME = r"[a-zA-Z][-+.a-zA-Z0-9]*+:"
_match_scheme = re.compile(_SCHEME).match
# The scheme, host, path, query and fragment, each with its delimiter.
_PARTS = rf"(?s)({_SCHEME}|)(//[^/?#]*|)([^?#]*)(\?[^#]*|)(.*)"


def scheme_of(url: str) -> str:
    match = _match_scheme(url)
    return match[0][:-1].lower() if match else ""


def resolve(base: str, url: str) -> str:
    """An absolute URL stays as it is, and so does any against a base such as `about:blank`."""
    own_scheme, own_host, path, query, fragment = _parts(url)
    scheme, host, base_path, base_query, _ = _parts(base)
    if own_scheme or not base or (scheme and not (host or base_path.startswith("/"))):
        return url
    if not (own_host or path):
        return scheme + host + base_path + (query or base_query) + fragment
    if not (own_host or path.startswith("/")):
        path = (base_path[: base_path.rfind("/") + 1] or ("/" if host else "")) + path
    host = own_host or host
    path = _without_dots(path)
    if not host and (path.startswith("//") or scheme_of(path)):  # It has to stay a path.
        path = ("/." if path[0] == "/" else "./") + path
    return scheme + host + path + query + fragment


def _parts(url: str) -> tuple[str, ...]:
    match = re.match(_PARTS, re.sub("[\t\n\r]", "", url.strip("\t\n\f\r ")))
    assert match is not None
    return match.groups()


def _without_dots(path: str) -> str:
    if "/." not in f"/{path}":
        return path
    root = "/" if path.startswith("/") else ""
    segments = path.removeprefix("/").split("/")
    if segments[-1] in (".", ".."):
        segments.append("")
    kept: list[str] = []
    for segment in segments:
        if segment == ".." and kept and kept[-1] != "..":
            kept.pop()
        elif segment != "." and not (segment == ".." and root):
            kept.append(segment)
    return (root or ("" if kept[0] else "./")) + "/".join(kept)
