"""`CleanTitle`: a title without the site's name."""

from __future__ import annotations

import re
from collections.abc import Iterable

from .. import Config, Context, Element, Filter, on_element


class CleanTitle(Filter):
    """Removes patterns from the page's `<title>`. Config: `clean_title.patterns`.

    A pattern is plain text, unless it is compiled, anchored, or has a backslash, `.*` or `.+`.
    """

    def __init__(self, patterns: str | Iterable[str | re.Pattern[str]] | None = None) -> None:
        self._patterns = None if patterns is None else _compiled(patterns)

    def setup(self, config: Config) -> None:
        if self._patterns is None:
            self._patterns = _compiled(config["clean_title.patterns"])

    @on_element("title:not(svg *)")
    def _clean(self, element: Element, context: Context) -> None:
        title = element.text
        for pattern in self._patterns or ():
            title = pattern.sub("", title)
        if title != element.text:
            element.set_content(title.strip())
        context.stop()


def _compiled(patterns: str | Iterable[str | re.Pattern[str]]) -> list[re.Pattern[str]]:
    return [_pattern(each) for each in ([patterns] if isinstance(patterns, str) else patterns)]


def _pattern(pattern: str | re.Pattern[str]) -> re.Pattern[str]:
    if isinstance(pattern, str):
        pattern = _as_expression(pattern)
    try:
        return re.compile(pattern)
    except re.error as error:
        raise ValueError(f"clean_title.patterns has a bad one, {pattern!r}: {error}") from None


def _as_expression(pattern: str) -> str:
    """Read as it stands, " | Site" or " | Site$" would remove every space."""
    if not re.search(r"\A\^|\$\Z|\\|\.[*+]", pattern):
        return re.escape(pattern)
    return re.sub(r"\A \||(?<= )\| \Z", lambda bar: re.escape(bar[0]), pattern)
