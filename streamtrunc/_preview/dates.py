"""Dates as pages write them, in ISO 8601."""

from __future__ import annotations

import re
from datetime import UTC, date, datetime

_ZONE = r"Z|[-+]\d\d:\d\d"
_EXTENDED_FORM = rf"[-\d]{{10}}T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:{_ZONE})?"
_TWELVE_HOUR_TIME = r"(?i)\b(\d\d?)(:\d\d(?::\d\d)?)\s?([ap])\.?m\b\.?"


def iso_date(value: str) -> str:
    """Returns "" for what is no date, or could be either of two."""
    try:
        return _converted(value)
    except (ValueError, OverflowError):
        return ""


def _converted(value: str) -> str:
    if re.fullmatch("[12][0-9]{3}(?:-0[1-9]|-1[0-2])?", value):
        return value
    if re.fullmatch("1[0-9]{9}(?:[0-9]{3})?", value):  # Unix time, in seconds or milliseconds.
        return datetime.fromtimestamp(int(value[:10]), UTC).isoformat()
    if day := re.fullmatch(rf"([0-9]{{8}}|[0-9]{{4}}[-/]..[-/]..)(?:{_ZONE})?", value):
        return date.fromisoformat(day[1].replace("/", "-")).isoformat()
    if re.match("[0-9]{9}", value):  # `fromisoformat` would take the ninth digit for the `T`.
        value = f"{value[:8]}T{value[8:]}"
    value = re.sub(_TWELVE_HOUR_TIME, _in_24_hours, value)
    try:
        moment = datetime.fromisoformat(re.sub(r" ?(?:UTC|GMT)\Z", "Z", value))
    except ValueError:
        from email.utils import parsedate_to_datetime

        if ":" not in value and re.search(r"\b[0-9]{4}\Z", value):
            return parsedate_to_datetime(f"{value} 00:00").date().isoformat()
        moment = parsedate_to_datetime(value)
    return value if re.fullmatch(_EXTENDED_FORM, value) else moment.isoformat()


def _in_24_hours(time: re.Match[str]) -> str:
    return f"{int(time[1]) % 12 + 12 * (time[3] in 'pP'):02}{time[2]}"
