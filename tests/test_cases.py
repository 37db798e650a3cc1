"""The small inputs with their right results, in every form of the input."""

import pytest

import streamtrunc
from tests.support import cases, every_form

FILES = """faults summaries parts pages standards forms chunks messages blurbs content
safety agreement meaning sections openings losses holes reading publishing""".split()


def check(result, expected):
    """Only the fields that are expected are compared."""
    if isinstance(expected, list):
        results = list(result)
        assert len(results) == len(expected), results
        for pair in zip(results, expected, strict=True):
            check(*pair)
    elif not isinstance(expected, dict):
        assert result == expected
    elif expected and expected.keys() <= {"has", "lacks"}:
        text = "\n".join([result] if isinstance(result, str) else result)
        assert [each for each in expected.get("has", ()) if each not in text] == [], text
        assert [each for each in expected.get("lacks", ()) if each in text] == [], text
    elif expected.keys() & {"renders_as", "cells"}:
        check_rendered(result, expected)
    else:
        fields = result if isinstance(result, dict) else vars(result)
        for name, value in expected.items():
            check(fields[name], value)


def check_rendered(markdown, expected):
    shape = pytest.importorskip("benchmarks.shape")
    html = shape.render(markdown)
    if "cells" in expected:
        rows = shape.LexborHTMLParser(html).css("tr")
        assert [[cell.text() for cell in row.iter()] for row in rows] == expected["cells"]
    else:
        assert shape.shape_of(html) == shape.shape_of(expected["renders_as"])


@pytest.mark.parametrize(
    "case", [case for name in FILES for case in cases(name)], ids=lambda case: case["kind"]
)
def test_case(case):
    options = dict(case["options"])
    second = [options.pop(name) for name in ("fields", "query", "service") if name in options]
    for source in every_form(case["html"]):
        if case["call"] == "ExcerptParser":
            result = streamtrunc.ExcerptParser(**options).parse(source)
        else:
            result = getattr(streamtrunc, case["call"])(source, *second, **options)
        check(result, case["expect"])
