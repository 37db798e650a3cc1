"""Tells the bylines, dates, credits, notes and appeals that stand around prose from the prose."""

from __future__ import annotations

import re

from .._base.patterns import lazy_pattern
from .._text.sentences import ends_as_prose

LONGEST_LABEL = 100  # Text this long is prose, even if it lacks a full stop.
LONGEST_CREDIT = 400
_LONGEST_APPEAL = 200
# These openings give a note away, however long it is.
_NOTE = (
    r"(?i)\W*+(?:"
    r"(?:editor(?:ial)?|author|translator|publisher)['’]?s?['’]? note|this is a (?:cross|re)-?post"
    r"|(?:please )?(?:note|n\.b\.|updated?|edit|edited|correction|disclosure|disclaimer|warning"
    r"|related|see also|read more|also read|watch|photos?|image|picture|video|credits?|source|tags"
    r"|filed under|categor(?:y|ies)|posted in|file photo|sponsored)\b"
    r"(?: ?\([^.:()]{0,30}\)|[^.:\d]{0,14}\d[^.:]{0,20}|\W*(?:\w+|(?:by|to|on|from) [^.:]{1,24})?):"
    r"|this (?:is (?:the|a) )?(?:blog )?(?:post|article) (?:is )?"
    r"(?:based on|adapted from|(?:a )?version of) "
    r"[^.]{0,40}\b(?:talk|presentation|keynote)[^.]*[.:]$"
    r"|file - |(?:this|the following) (?:\w+ ){0,2}(?:post|article|story|piece|page|essay) "
    r"(?:(?:was|is|has been) (?:originally|first|also|last|updated|cross|re-?p|co-?pub|sponsored"
    r"|part (?:of|\d)|available in|(?:created|generated) (?:using|with))"
    r"|(?:originally|first) appeared|(?:may )?contains? affiliate)"
    r"|(?:(?:originally|first) (?:published|posted|appeared)|cross-?posted|reprinted|republished)"
    r"(?![^,.]*+, [^.]*[a-z]{2} [a-z]+ [a-z]{2})"
    r"|we (?:may )?earn [^.]{0,40}commission|we use cookies|when you (?:buy|purchase) through"
    r"|this (?:web)?site uses cookies|(?:sign up|subscribe) (?:for|to) (?:our|my|the [^.]*newsl)"
    r"|subscribe now|click here|listen to this (?:article|story|post|episode)"
    r"|you(?:['’]re| are) using (?:internet explorer|an? (?:outdated|old|unsupported))"
    r"|(?:special |many |huge )?thanks? (?:you )?to .{0,400}\b(?:feedback|review|draft|proofread"
    r"|discussion|comments|suggestions|inspir)"
    r"|your browser (?:does|is (?:not|out|uns|no l)|can)"
    r"|welcome (?:back )?to (?:the|our|my) [^.]{0,60}\b(?:series|newsletter)\b"
    r"|(?:[^.?]{0,100}+\? )?(?:check out|download|grab) (?:our|my)\b"
    r"|(?:please )?enable javascript|share (?:this|on)\b[^.]{0,40}$|follow us on"
    r"|(?:having )?(?:trouble|problems?) (?:viewing|reading|seeing) this"
    r"|(?:can['’]?t|cannot|unable to) (?:see|view|read) this|(?:is this )?e-?mail not displaying"
    r"|view (?:\w+ ){0,2}(?:in (?:\w+ ){0,2}browser|online\W*$|as a web ?page)"
    r"|(?:on|am|le|el) .{0,60}\d.{0,120}(?:wrote|schrieb.{0,80}|a écrit|escribió) ?:$)"
)
# A note may also be known by its shape: it is all in brackets, or opens with a date or a label.
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_has_shape_of_note = lazy_pattern(
    r"\[(?:[^\[\]]++|\[[^\[\]]*+\])++\]\.?$|\((?:[^()]++|\([^()]*+\))++\)\.?$"
    rf"|\W*+(?:(?:\d\d? )?{_MONTH} (?:\d\d?\w*,? )?\d{{4}}|\d{{4}}[-./]\d\d[-./]\d\d)[\])]?: "
    r"|\W*+(?:Last u|U)pdated?:? (?:on )?(?:\d{4}-\d\d-\d\d|\d+/\d+/\d+)\."
    r"|(?:and|or) [^.]*:$"
    r"|\W*+(?i:p\.?s\.?|(?:\w+ )(?:note|notice|warning|status|update)):"
).match
# These give away only a short line, since a sentence may open with the same words.
_LABEL = (
    r"\W*+(?:(?:By|BY|by) [^a-z\s]\S*(?: [^a-z\s]\S*|$)"
    r"|(?i:(?:written|posted|published|updated|last (?:updated|modified|edited)|submitted|reviewed"
    r"|(?:photo|image|picture|illustration|words|story)s?)(?: by| on| at| in|:| \w+\.? \d| \d)"
    r"|(?:table of )?contents\W*$|advertisement\W*$|reading time|estimated read|©|copyright\b"
    r"|(?:\w+ )?\d+[- ]min(?:ute)?s? read))"
)
_CREDIT_WORDS = (
    "image",
    "photo",
    "picture",
    "credit",
    "foto",
    "bild",
    "©",
    "reuters",
    "/a",
    "shutterstock",
    "unsplash",
)
_CREDIT = (
    r"(?:getty images|\bap photo|\breuters/|/reuters|/ap\b|/afp\b|shutterstock|unsplash"
    r"|\b(?:photo(?:graph)?|image|picture|credit|foto|bild)s?(?: credit)?(?::| by | courtesy)|©)"
    r"[^.]{0,60}\.?\W*$"
)
_HELLO = r"\W*+(?i:hello|hi|hey|dear|greetings|howdy|good (?:morning|day)|happy \w+(?: day| year)?)"
_ADDRESSED = r"(?:,? (?:all|every\w+|there|again|dear|my|fellow|and|from|to|y'all))*+"
# A sentence that has more than one word besides these, and besides names, is no mere label.
_WORDS_OF_LABELS = frozenset(
    """a all am an and at by courtesy credit for from image images in last min minute minutes
    mins modified edited of on photo pm read reserved rights the time to under updated via with de
    van von""".split()
)
is_note, _is_label = lazy_pattern(_NOTE).match, lazy_pattern(_LABEL).match
_has_credit = lazy_pattern(_CREDIT).search
_has_year_or_time = lazy_pattern(r"\d(?:\d{3}\b|:\d\d)").search
_is_greeting = lazy_pattern(rf"{_HELLO}{_ADDRESSED}(?:(?:,? [A-Z]\S*){{1,2}}|,? \w+)?\W*$").match
# These are appeals to the reader, pointers to other stories, and the credits of news agencies.
_has_appeal = re.compile(
    r"\b(?:subscribe|sign up|newsletter|follow (?:us|me|him|her|@)|share (?:this|it)"
    r"|read (?:more|also|next)|related\b.{0,12}:"
    r"|reporting by|contributed (?:to this|reporting)"
    r"|lesen sie (?:auch|mehr|hier)|auch interessant|mehr (?:zum )?them|weiterlesen|abonnier"
    r"|folgen? (?:sie )?uns|lire aussi|abonnez|lee(?:r)? (?:también|más)|suscríb|leggi anche)"
).search
# It matches the heading of a box of other stories, or of readers' comments.
announces_extras = lazy_pattern(
    r"(?i)(?:related|similar|recommended)(?:\W*$| (?:for you|post|article|stor|product|item|news))"
    r"|you m(?:ay|ight) (?:also|like)|more (?:from|like|stories|articles)|customers (?:also|who)"
    r"|recently viewed|read (?:next|more)|leave a (?:reply|comment)|about the author|subscribe to"
    r"|(?:\d+ |customer |user )?(?:reviews|comments)\b|\d+ responses"
    r"|(?:ähnliche|weitere|verwandte|neueste|meistgelesene) (?:artikel|beiträge|meldungen|news)"
    r"|das könnte|auch interessant|mehr zum thema|lesen sie auch|(?:\d+ )?kommentar|[àa] lire aussi"
    r"|sur le même|(?:artículos|noticias) relacionad|te puede interesar|leggi anche"
).match
_NOTE_TITLE = r"(?i)\W*(?:note|warning|caution|tip|hint|important|see also)"
opens_a_note = lazy_pattern(rf"{_NOTE_TITLE}(?: ?[:!.]|$)").match
is_title_of_a_note = lazy_pattern(rf"{_NOTE_TITLE}\W*").fullmatch
_count_words = lazy_pattern(r"[^\W\d_]{2,}").findall


def is_lead_in(line: str) -> bool:
    """Return whether a line is a byline, a date, a credit, a greeting or a note about the post."""
    may_have_shape = line[:1] in "[(" or ":" in line or "pdate" in line[:16]
    if is_note(line) or (may_have_shape and _has_shape_of_note(line)):
        return True
    if len(line) > LONGEST_CREDIT:
        return False
    if len(line) <= LONGEST_LABEL:
        is_date = _has_year_or_time(line) and len(_count_words(line)) <= 4
        if _is_greeting(line) or (is_date and not ends_as_prose(line)):
            return True
        if _is_label(line):
            return not _says_more(line)
    return is_credit(line)


def is_credit(line: str) -> bool:
    """Return whether a line ends by naming a picture's source."""
    if line.endswith(".") and ":" not in line and " by " not in line:
        return False
    tail = line[-90:].lower()
    has_credit = any(map(tail.__contains__, _CREDIT_WORDS)) and _has_credit(tail) is not None
    return has_credit and not _says_more(re.split(r"[.(:|] ?(?=\w)", line)[-1])


def _says_more(line: str) -> bool:
    """Return whether it is a sentence, such as "Written in Rust, it is fast.", and no label."""
    words = re.findall(r"(?<![\w./@-])[a-z]+(?![\w/@-]|\.\w)", line)
    return ends_as_prose(line) and sum(word not in _WORDS_OF_LABELS for word in words) > 1


def is_notice(line: str, length: int) -> bool:
    """Return whether a paragraph of this length, in or after a story, is no part of the story."""
    return length < _LONGEST_APPEAL and _has_appeal(line.lower()) is not None
