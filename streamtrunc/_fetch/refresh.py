"""Whether a page's meta refresh is to be followed, and where to."""

from __future__ import annotations

import re

from .._base.urls import resolve, scheme_of
from .._preview.parser import PreviewParser

_IMMEDIATE = r"""(?is)\s*0[0.]*\s*(?:\Z|[;,]\s*(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.*)))"""


def refresh_target(parser: PreviewParser, url: str, has_new_cookie: bool) -> str | None:
    findings, preview = parser._collector.findings, parser.result
    # In `noscript` it often leads from a good page to one that asks for scripts.
    is_described = preview.sources.get("description", "lead") != "lead"
    content = findings.refresh or ("" if is_described else findings.noscript_refresh)
    match = re.match(_IMMEDIATE, content)
    if match is None:
        return None
    written = (match[1] or match[2] or match[3] or "").strip()
    target = resolve(resolve(url, findings.base or ""), written) if written else url
    reloads = target.partition("#")[0] == url and not has_new_cookie
    opens_an_app = scheme_of(target) not in ("http", "https") and preview.title
    return None if reloads or opens_an_app else target
