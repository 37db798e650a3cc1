"""The small inputs with their right results, in every form of the input."""

import pytest

import streamtrunc
from tests.support import cases, every_form


def compared(result, expected):
    """The result, with only the fields that are expected."""
    if isinstance(expected, dict):
        fields = result if isinstance(result, dict) else vars(result)
        return {name: compared(fields[name], value) for name, value in expected.items()}
    if isinstance(expected, list):
        results = list(result)
        assert len(results) == len(expected), results
        return [compared(*pair) for pair in zip(results, expected, strict=True)]
    return result


@pytest.mark.parametrize(
    "case",
    [case for name in ("faults", "summaries", "parts", "pages") for case in cases(name)],
    ids=lambda case: case["kind"],
)
def test_case(case):
    options = dict(case["options"])
    second = [options.pop(name) for name in ("fields", "query") if name in options]
    for source in every_form(case["html"]):
        if case["call"] == "ExcerptParser":
            result = streamtrunc.ExcerptParser(**options).parse(source)
        else:
            result = getattr(streamtrunc, case["call"])(source, *second, **options)
        assert compared(result, case["expect"]) == case["expect"]
