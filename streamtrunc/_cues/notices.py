"""Tells the bylines, dates, credits, notes and appeals that stand around prose from the prose."""

from __future__ import annotations

import re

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
    r"|filed under|categor(?:y|ies)|posted in|file photo|sponsored)\b[^.:]{0,30}:"
    r"|file - |(?:this|the following) (?:\w+ ){0,2}(?:post|article|story|piece|page|essay) "
    r"(?:(?:was|is|has been) (?:originally|first|also|last|updated|cross|re-?p|co-?pub|sponsored"
    r"|part of|available in)|(?:originally|first) appeared|(?:may )?contains? affiliate)"
    r"|(?:originally|first) (?:published|posted|appeared)|cross-?posted|reprinted|republished"
    r"|we (?:may )?(?:earn|use cookies)|when you (?:buy|purchase) through|this (?:web)?site uses"
    r"|sign up (?:for|to)|subscribe (?:to|for|now)|click here|listen to this|your browser"
    r"|welcome (?:back )?to (?:the|our|my) [^.]{0,60}\b(?:series|newsletter)\b"
    r"|(?:[^.?]{0,100}\? )?(?:check out|download|grab) (?:our|my)\b"
    r"|(?:please )?enable javascript|share (?:this|on)\b|follow us"
    r"|(?:having )?(?:trouble|problems?) (?:viewing|reading|seeing) this"
    r"|(?:can['’]?t|cannot|unable to) (?:see|view|read) this|(?:is this )?e-?mail not displaying"
    r"|view (?:\w+ ){0,2}(?:in (?:\w+ ){0,2}browser|online\W*$|as a web ?page)"
    r"|(?:on|am|le|el) .{0,60}\d.{0,120}(?:wrote|schrieb.{0,80}|a écrit|escribió) ?:$)"
)
# These give away only a short line, since a sentence may open with the same words.
_LABEL = (
    r"\W*+(?:(?:By|BY|by) [^a-z\s]\S*(?: [^a-z\s]\S*|$)"
    r"|(?i:(?:written|posted|published|updated|last (?:updated|modified|edited)|submitted|reviewed"
    r"|(?:photo|image|picture|illustration|words|story)s?)(?: by| on| at| in|:| \w+\.? \d| \d)"
    r"|(?:table of )?contents\W*$|advertisement\W*$|reading time|estimated read|©|copyright\b"
    r"|(?:\w+ )?\d+[- ]min(?:ute)?s? read))"
)
_CREDIT_WORDS = ("image", "photo", "picture", "credit", "reuters", "/a", "shutterstock", "unsplash")
_CREDIT = (
    r"(?:getty images|\bap photo|\breuters/|/reuters|/ap\b|/afp\b|shutterstock|unsplash"
    r"|\b(?:photo(?:graph)?|image|picture|credit)s?(?: credit)?(?::| by | courtesy))"
    r"[^.]{0,60}\.?\W*$"
)
_GREETING = r"(?i)\W*+(?:hello|hi|hey|dear|greetings|howdy|good (?:morning|day))\b"
is_note, _is_label = re.compile(_NOTE).match, re.compile(_LABEL).match
_has_credit = re.compile(_CREDIT).search
_has_year_or_time = re.compile(r"\d(?:\d{3}\b|:\d\d)").search
_is_greeting = re.compile(_GREETING + r"[^.!?:]{0,40}\W*$").match
is_one_greeting_sentence = re.compile(_GREETING + r"[^.!?:]*+\W*$").match
# These are appeals to the reader, pointers to other stories, and the credits of news agencies.
_has_appeal = re.compile(
    r"\b(?:subscribe|sign up|newsletter|follow (?:us|me|him|her|@)|share (?:this|it)|click here"
    r"|read (?:more|also|next)|see (?:more|also)|related\b.{0,12}:"
    r"|reporting by|contributed (?:to this|reporting)"
    r"|lesen sie (?:auch|mehr|hier)|auch interessant|mehr (?:zum )?them|weiterlesen|abonnier"
    r"|folgen? (?:sie )?uns|lire aussi|abonnez|lee(?:r)? (?:también|más)|suscríb|leggi anche)"
).search
_NOTE_TITLE = r"(?i)\W*(?:note|warning|caution|tip|hint|important|see also)"
opens_a_note = re.compile(rf"{_NOTE_TITLE}(?: ?[:!.]|$)").match
is_title_of_a_note = re.compile(rf"{_NOTE_TITLE}\W*").fullmatch
_count_words = re.compile(r"[^\W\d_]{2,}").findall


def is_lead_in(line: str) -> bool:
    """Return whether a line is a byline, a date, a credit, a greeting or a note about the post."""
    if is_note(line):
        return True
    if len(line) > LONGEST_CREDIT:
        return False
    if len(line) <= LONGEST_LABEL:
        is_date = _has_year_or_time(line) and len(_count_words(line)) <= 4
        if _is_label(line) or _is_greeting(line) or (is_date and not ends_as_prose(line)):
            return True
    if line.endswith(".") and ":" not in line and " by " not in line:
        return False
    tail = line[-90:].lower()
    return any(map(tail.__contains__, _CREDIT_WORDS)) and _has_credit(tail) is not None


def is_notice(line: str, length: int) -> bool:
    """Return whether a paragraph of this length, in or after a story, is no part of the story."""
    return length < _LONGEST_APPEAL and _has_appeal(line.lower()) is not None
