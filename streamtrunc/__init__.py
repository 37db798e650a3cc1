"""Streaming HTML excerpts, link previews and filters, on the standard library alone."""

from ._base.errors import (
    ConfigError,
    EncodingError,
    FetchError,
    HandlerError,
    LimitError,
    SelectorError,
    StreamtruncError,
)
from ._base.limits import Limits
from ._excerpt.api.excerpt import excerpt, truncate

__version__ = "1.3.0"

__all__ = [
    "Chain",
    "ChainParser",
    "ChainResult",
    "Config",
    "ConfigError",
    "Context",
    "Conversion",
    "ConversionParser",
    "Element",
    "EncodingError",
    "Excerpt",
    "ExcerptParser",
    "FetchError",
    "Filter",
    "Handler",
    "HandlerError",
    "Heading",
    "LimitError",
    "Limits",
    "Parser",
    "Part",
    "PartParser",
    "Preview",
    "PreviewParser",
    "Section",
    "SelectorError",
    "StreamtruncError",
    "blurb",
    "capture",
    "clean_html",
    "excerpt",
    "fetch_preview",
    "messages",
    "on_comment",
    "on_element",
    "on_end",
    "on_start",
    "on_text",
    "outline",
    "paginate",
    "passages",
    "plain_text",
    "preview",
    "snippet",
    "split",
    "summary",
    "to_markdown",
    "truncate",
]

# The rest is imported on first use, so that a program pays only for the part that it runs.
_LAZY = {
    "._engine.parser": "Parser",
    "._excerpt.api.parser": "Excerpt ExcerptParser",
    "._excerpt.api.results": "Conversion Heading Part Section",
    "._excerpt.api.conversion_parser": "ConversionParser",
    "._excerpt.api.outline": "outline",
    "._excerpt.api.passages": "passages",
    "._excerpt.api.paginate": "PartParser messages paginate",
    "._excerpt.api.split": "split",
    "._excerpt.api.forms": "clean_html plain_text to_markdown",
    "._excerpt.api.snippet": "snippet",
    "._excerpt.api.blurb": "blurb",
    "._excerpt.api.summary": "summary",
    "._chain.chain": "Chain ChainParser ChainResult",
    "._chain.config": "Config",
    "._chain.context": "Context",
    "._chain.element": "Element",
    "._chain.handler": "Filter Handler on_comment on_element on_end on_start on_text",
    "._chain.capture": "capture",
    "._preview.parser": "PreviewParser preview",
    "._preview.result": "Preview",
    "._fetch.fetch": "fetch_preview",
}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._chain.capture import capture
    from ._chain.chain import Chain, ChainParser, ChainResult
    from ._chain.config import Config
    from ._chain.context import Context
    from ._chain.element import Element
    from ._chain.handler import Filter, Handler, on_comment, on_element, on_end, on_start, on_text
    from ._engine.parser import Parser
    from ._excerpt.api.blurb import blurb
    from ._excerpt.api.conversion_parser import ConversionParser
    from ._excerpt.api.forms import clean_html, plain_text, to_markdown
    from ._excerpt.api.outline import outline
    from ._excerpt.api.paginate import PartParser, messages, paginate
    from ._excerpt.api.parser import Excerpt, ExcerptParser
    from ._excerpt.api.passages import passages
    from ._excerpt.api.results import Conversion, Heading, Part, Section
    from ._excerpt.api.snippet import snippet
    from ._excerpt.api.split import split
    from ._excerpt.api.summary import summary
    from ._fetch.fetch import fetch_preview
    from ._preview.parser import PreviewParser, preview
    from ._preview.result import Preview
else:

    def __getattr__(name):
        from importlib import import_module

        for module, names in _LAZY.items():
            if name in names.split():
                value = globals()[name] = getattr(import_module(module, __name__), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})


del TYPE_CHECKING
