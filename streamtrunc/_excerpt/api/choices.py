"""Turns the `format` of a call, with the options that depend on it, into a plan."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any

from ..._text.units import ServiceUnit
from ..needs import ALL_SETTINGS, TERM_SETTINGS, Needs
from ..options import check_choice
from ..plan import Plan, plan_of_call
from ..write.formats import FORMATS, SERVICES, Format

ALL_FORMATS = FORMATS | SERVICES
PARTS = Needs(
    source=True,
    pieces=True,
    settings=ALL_SETTINGS | TERM_SETTINGS,
    media=True,
    idioms=True,
    landmarks=True,
    past_marker=True,
    in_parts=True,
)


def plan_in_format(
    arguments: Mapping[str, Any], choices: Mapping[str, Format], in_parts: bool
) -> tuple[Plan, Format]:
    """`arguments` are a public function's, with its `format` among the `choices`."""
    check_choice("format", name := arguments["format"], choices)
    form, changes = choices[name], dict[str, object]()
    for switch, default in (("links", form.links), ("images", form.images)):
        if arguments.get(switch) is None:
            changes[switch] = bool(default)
        elif default is None:
            raise ValueError(f"format={name!r} has no option {switch}")
    if name in SERVICES:
        changes |= _counting_as(name, arguments.get("size"), arguments.get("unit", "utf-8"))
    needs = _in_parts(form.needs) if in_parts else form.needs
    return plan_of_call(needs, arguments, measures_source=form.needs.source, **changes), form


def _counting_as(name: str, size: int | None, unit: object) -> dict[str, object]:
    if unit != "utf-8":
        raise ValueError(f"format={name!r} counts size as the service does, so it takes no unit")
    service = SERVICES[name].loaded.service
    size = service.limit if size is None else size
    return {
        "size": size,
        "unit": ServiceUnit(service.measure, size) if service.measure else "code-points",
    }


@cache
def _in_parts(needs: Needs) -> Needs:
    return needs | PARTS
