"""Dates as sites write them."""

from datetime import UTC
from email.utils import format_datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamtrunc import preview
from tests.support import meta


def published(written, language="en"):
    return preview(f"<html lang={language}>{meta(article__published_time=written)}").published


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("2024-01-02", "2024-01-02"),
        ("2024/01/02", "2024-01-02"),
        ("2024.1.2", "2024-01-02"),
        ("20240102", "2024-01-02"),
        ("2024-01", "2024-01"),
        ("2024-01-02T10:00:00Z", "2024-01-02T10:00:00Z"),
        ("2024-01-02T10:00:00.123456789-07:00", "2024-01-02T10:00:00.123456789-07:00"),
        ("2024-01-02 10:00:00+0100", "2024-01-02T10:00:00+01:00"),
        ("2024-01-02 4:00:00 -0330", "2024-01-02T04:00:00-03:30"),
        ("2024-01-02 10:00:00 +0100 +0100", "2024-01-02T10:00:00+01:00"),
        ("2024-01-02+02:00", "2024-01-02"),
        ("2024-01-02-05:00", "2024-01-02"),
        ("2024-01-02 12:04 a.m.", "2024-01-02T00:04:00"),
        ("20240102153000", "2024-01-02T15:30:00"),
        ("1712091234", "2024-04-02T20:53:54+00:00"),
        ("January 2, 2024", "2024-01-02"),
        ("January 2, 2024 3:04 PM", "2024-01-02T15:04:00"),
        ("Sept. 2nd, 2024 at 12:04pm EDT", "2024-09-02T12:04:00-04:00"),
        ("Tuesday, 02-Jan-24 10:05:06 GMT", "2024-01-02T10:05:06+00:00"),
        ("2 Jan 2024 10:05 IST", "2024-01-02T10:05:00"),
        ("Mon Aug 22 16:45:24 PDT 2022", "2022-08-22T16:45:24-07:00"),
        ("2024 Jan 2", "2024-01-02"),
        ("2. März 2024", "2024-03-02"),
        ("1er août 2024", "2024-08-01"),
        ("2 de enero de 2024", "2024-01-02"),
        ("2024年1月2日", "2024-01-02"),
        ("2024-03-05 3:30 p. m.", "2024-03-05T15:30:00"),
        ("March 5, 2024 at 3 PM EST", "2024-03-05T15:00:00-05:00"),
        ("5 March 2024, 3.30pm", "2024-03-05T15:30:00"),
        ("2024年3月5日 午後3:30", "2024-03-05T15:30:00"),
        ("5 mars 2024 à 15h30", "2024-03-05T15:30:00"),
        ("5. Mrz. 2024 um 15.30 Uhr", "2024-03-05T15:30:00"),
        ("2024-03-05 10:00:00 GMT +0100", "2024-03-05T10:00:00+01:00"),
        ("2024-03-05 10:00 UTC −3:30", "2024-03-05T10:00:00-03:30"),
        ("2024-03-05 10:00 CEST+02:00", "2024-03-05T10:00:00+02:00"),
        ("5 de marzo del 2024", "2024-03-05"),
        ("1.º de setiembre de 2024 a las 12:05 a. m.", "2024-09-01T00:05:00"),
        ("marzo 5 de 2024", "2024-03-05"),
        ("5 fevrier 2024", "2024-02-05"),
        ("5 mrt 2024", "2024-03-05"),
        ("1969-12-31T10:00:00+00:00", "1969-12-31T10:00:00+00:00"),
        ("13/02/2024", "2024-02-13"),
        ("02/13/2024", "2024-02-13"),
        ("02/02/2024", "2024-02-02"),
    ],
)
def test_published_is_iso_8601(written, expected):
    assert published(written) == expected


@pytest.mark.parametrize(
    "written",
    [
        *("01/02/2024", "01.02.2024", "2 jui 2024", "last Tuesday at noon", "2024-13-45"),
        *("2023-02-29T10:00:00Z", "2024-01-02T24:00:00", "2024-01-02T10:00:00+25:00"),
        *("0001-01-01T00:00:00", "1970-01-01T00:00:00Z", "Thu, 01 Jan 1970 00:00:00 GMT"),
        *("January 1, 1970", "1969-12-31T19:00:00-05:00", "Wed, 31 Dec 1969 16:00:00 -0800"),
    ],
)
def test_what_is_ambiguous_impossible_or_a_placeholder_is_no_date(written):
    assert published(written) is None


def test_dots_put_the_day_first_outside_english():
    assert published("01.02.2024", "de") == "2024-02-01"
    assert published("01/02/2024", "de") is None


@given(st.datetimes(timezones=st.just(UTC)).filter(lambda moment: 1970 < moment.year < 3000))
def test_what_python_writes_is_read_back(moment):
    assert published(str(moment)) == moment.isoformat()
    assert published(format_datetime(moment)) == moment.replace(microsecond=0).isoformat()
    assert published(moment.ctime()) == moment.replace(microsecond=0, tzinfo=None).isoformat()
