"""Dates as pages write them, in ISO 8601.

The standard library's parsers would not do: what they accept differs between versions of Python.
"""

from __future__ import annotations

import re
from datetime import UTC, date, datetime, timedelta, timezone
from unicodedata import normalize

from .._text.display import single_spaced

# The names are English, German, French, Spanish, Portuguese, Italian, Dutch, Scandinavian, Polish
# and Russian, without accents. A page may cut a name short, so only abbreviations that skip
# letters are listed.
_MONTHS = (
    "january januari janner jaenner janvier enero janeiro gennaio stycznia января",
    "february februari feber fevrier febrero fevereiro febbraio lutego февраля",
    "march marz maerz mrz mars marzo marco maart mrt marts marca марта",
    "april avril abril aprile kwietnia апреля",
    "mayo maio maggio mei maja мая",
    "june juni juin junio junho giugno czerwca июня",
    "july juli juillet julio julho luglio lipca июля",
    "augustus aout agosto augusti sierpnia августа",
    "september septembre septiembre setiembre setembro settembre wrzesnia сентября",
    "october oktober octobre octubre outubro ottobre pazdziernika октября",
    "november novembre noviembre novembro listopada ноября",
    "december dezember decembre diciembre dezembro dicembre desember grudnia декабря",
)
# These are the zones of email. Other abbreviations stand for several zones each.
_ZONE_HOURS = {"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "AST": -4, "ADT": -3, "EST": -5, "EDT": -4}
_ZONE_HOURS |= {"CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
# A system that has no date for a page often writes the zero of Unix time.
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

_YEAR = r"(?P<year>[12]\d{3})"
_NAME = r"(?<![^\W\d])(?P<month>[^\W\d]{3,12})\.?"
_ORDINAL = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|ste|e|ro|\.?[º°]|\.)?"
_OF = r"(?:(?:of|de|del) )?"
_SHORT_YEAR = r"\d\d(?= \d\d?:)"  # Two digits are taken for a year only where a time follows.
_DAYS = (
    rf"{_YEAR}(?:[-/]|[.年년] ?)(?P<month>\d\d?)(?:[-/]|[.月월] ?)(?P<day>\d\d?)[日일]?",
    rf"{_NAME}[- ]{_ORDINAL}(?:, ?| , |[- ]){_OF}{_YEAR}",
    rf"{_ORDINAL}[- /]?{_OF}{_NAME},?[- /]?{_OF}(?P<year>[12]\d{{3}}|{_SHORT_YEAR})",
    rf"(?P<day>\d\d?)(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark){_YEAR}",
    rf"{_YEAR}[- ]{_NAME}[- ](?P<day>\d\d?)",
)
_AT = r"T|,? (?:(?:[-–|]|at|um|à|a las?|às|alle(?: ore)?|om) |@ ?)?|,|(?<=[日일])"
_MORNING, _AFTERNOON = "午前|上午|오전", "午後|下午|오후"
_HALF = r"[ap](?:\. ?)?m\b\.?"
# An hour without minutes is a time only before "am" or "pm". So is one with a dot, or with "Uhr".
_CLOCK = (
    rf"(?P<hour>\d\d?)(?:(?:[:h]|\.(?=\d\d ?(?:{_HALF}|uhr|uur)))(?P<minute>\d\d)"
    rf"(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?|(?= ?{_HALF}))"
)
# An offset is exact, so it wins over a zone's name before it.
_OFFSET = (
    r"(?:(?:GMT|UTC?|Z|[a-z]{1,3}T) ?)?"
    r"(?P<sign>[-+−])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?![\d:])"
)
_TIME = (
    rf"(?i)(?:{_AT})(?:(?P<half_before>{_MORNING}|{_AFTERNOON}) ?)?{_CLOCK}"
    rf"(?: ?(?P<half>{_HALF}))? ?(?:{_OFFSET}|(?P<zone>[a-z]{{1,3}})\b)?"
)
_HOUR_AND_MINUTE = "(?:[01][0-9]|2[0-3]):[0-5][0-9]"
_EXTENDED_FORM = (
    rf"[12][0-9]{{3}}-[01][0-9]-[0-3][0-9]T{_HOUR_AND_MINUTE}(?::[0-5][0-9](?:\.[0-9]+)?)?"
    rf"(?:Z|[-+]{_HOUR_AND_MINUTE})?"
)
_BASIC_FORM = r"\A(\d{4})-?(\d\d)-?(\d\d)(?:[T ]?(\d\d):?(\d\d)?:?(\d\d)?)?(?=\Z|[-+Z., ])"
_YEAR_LAST = r"(\w{3} \d\d?) (\d\d?:[\d:]+(?: \S+)?) (\d{4})\Z"  # As C's `ctime` writes.
_DAY_IN_PATH = (
    r"(?<=[-/_])((?:19|20)\d\d)(?:[-/](\d\d?|[a-z]{3})[-/](\d\d?)|(\d\d)(\d\d))(?=[-/_.]|\Z)"
)
_LONGEST = 100


def iso_date(value: str, language: str = "") -> str:
    """Return a value in ISO 8601, or "" if it is no date or could be either of two."""
    value = single_spaced(value)
    if len(value) > _LONGEST:
        return ""
    if re.fullmatch(_EXTENDED_FORM, value) and not value.startswith(("1969-12-31", "1970-01-01")):
        try:
            return date.fromisoformat(value[:10]).isoformat() + value[10:]
        except ValueError:
            return ""
    if re.fullmatch("[12][0-9]{3}(?:-0[1-9]|-1[0-2])?", value):
        return value
    if re.fullmatch("1[0-9]{9}(?:[0-9]{3})?", value):  # Unix time, in seconds or milliseconds.
        return datetime.fromtimestamp(int(value[:10]), UTC).isoformat()
    value = re.sub(_YEAR_LAST, r"\1 \3 \2", re.sub(_BASIC_FORM, _with_separators, value))
    return find_date(value, language)[0]


def date_in_address(url: str) -> str:
    """Return the day that a URL's path names, as in `/2019/01/29/ferry`, or ""."""
    path = re.match(r"(?:[^/?#]*//[^/?#]*)?([^?#]*)", url[:2048])
    found = path and re.search(_DAY_IN_PATH, path[1])
    return iso_date("-".join(filter(None, found.groups()))) if found else ""


def with_century(text: str) -> str:
    """Complete a year such as that of `28.09.19`. Only a text that is known to be a date may."""
    return re.sub(r"(?<![\d.])(\d\d\.\d\d\.)([0-3]\d)(?![\d.])", r"\g<1>20\2", text)


def _with_separators(match: re.Match[str]) -> str:
    year, month, day, *clock = match.groups("00")
    return f"{year}-{month}-{day}" + (f"T{':'.join(clock)}" if match[4] else "")


def find_date(text: str, language: str = "") -> tuple[str, int, int]:
    """The first date in a line of text, or "", with its start and end."""
    found = "", len(text), len(text)
    for pattern in _DAYS if re.search(r"[12]\d{3}|\d:\d", text) else ():
        for match in re.finditer(rf"(?i)(?<!\d){pattern}(?!\d)", text):
            if match.start() > found[1]:
                break
            try:
                day, time = _day(match, language), re.compile(_TIME).match(text, match.end())
                moment = _moment(day, time) if time else day
            except ValueError:
                continue
            if day == _EPOCH.date() or moment == _EPOCH:
                continue
            found = moment.isoformat(), match.start(), (time or match).end()
        if not found[1]:
            break
    return found


def _day(match: re.Match[str], language: str) -> date:
    year, day, name = int(match["year"]), int(match["day"]), match["month"].lower()
    if year < 100:
        year += 1900 if year > 68 else 2000
    if not name.isdecimal():
        name = re.sub("[\u0300-\u036f]", "", normalize("NFD", name))
        # This raises `ValueError` unless the name fits just one month.
        (month,) = (n for n, names in enumerate(_MONTHS, 1) if f" {name}" in f" {names}")
        return date(year, month, day)
    month = int(name)
    if mark := match.groupdict().get("mark"):
        # Only in English are dates with dots ever written month first.
        is_day_first = mark == "." and language[:2].lower() not in ("", "en")
        if month > 12:
            month, day = day, month
        elif day <= 12 and day != month and not is_day_first:
            raise ValueError("either of two dates")
    return date(year, month, day)


def _moment(day: date, time: re.Match[str]) -> datetime:
    part = time.groupdict("")
    hour, zone = int(part["hour"]), None
    if part["sign"]:
        offset = timedelta(hours=int(part["hours"]), minutes=int(part["minutes"] or 0))
        zone = timezone(offset if part["sign"] == "+" else -offset)
    elif part["zone"].upper() in _ZONE_HOURS:
        zone = timezone(timedelta(hours=_ZONE_HOURS[part["zone"].upper()]))
    if (half := part["half"] or part["half_before"]) and hour <= 12:
        hour = hour % 12 + 12 * (half[0] in "pP" or half in _AFTERNOON)
    minute, second = int(part["minute"] or 0), int(part["second"] or 0)
    microsecond = int(part["fraction"][:6].ljust(6, "0"))
    return datetime(day.year, day.month, day.day, hour, minute, second, microsecond, zone)
