"""The result of `preview`."""

from __future__ import annotations

from .._base.record import PACKAGE, Record

FIELDS = tuple(
    "title description lead image image_width image_height image_alt site_name author published "
    "language canonical icon feed oembed url".split()
)


class Preview(Record):
    """What a page says about itself. A field that it does not give is None.

    `sources` names the origin of each field that has a value. `meta` has the first content of each
    `<meta>` name or property, in lower case, and the `<title>` under "title".
    """

    __module__ = PACKAGE

    title: str | None
    description: str | None
    lead: str | None
    image: str | None
    image_width: int | None
    image_height: int | None
    image_alt: str | None
    site_name: str | None
    author: str | None
    published: str | None
    language: str | None
    canonical: str | None
    icon: str | None
    feed: str | None
    oembed: str | None
    url: str | None
    sources: dict[str, str]
    meta: dict[str, str]

    def __init__(
        self, values: dict[str, str | int], sources: dict[str, str], meta: dict[str, str]
    ) -> None:
        vars(self).update({name: values.get(name) for name in FIELDS}, sources=sources, meta=meta)

    def __setstate__(self, state: dict[str, object]) -> None:
        """Load a pickle, and fill in the fields that an earlier release did not have."""
        vars(self).update(dict.fromkeys(FIELDS), **state)
