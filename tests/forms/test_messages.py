"""`messages`, judged by the services' documented rules. No live service is called."""

import re
from html import escape
from urllib.parse import unquote

import pytest

from streamtrunc import clean_html, messages, plain_text
from tests.forms.checkers import DiscordMessage, SlackMessage, TelegramMessage, letters
from tests.forms.generated import hostile, live, punctuated
from tests.support import every_form, random_pieces, seeds

LIMITS = {"discord": 2000, "slack": 4000}


def sent(html, service, **options):
    (only,) = {tuple(messages(source, service, **options)) for source in every_form(html)}
    return list(only)


def test_telegram_takes_generated_documents():
    for seed in seeds(300):
        html = hostile(seed) if seed % 4 else punctuated(seed)
        found = list(messages(html, "telegram", size=40 + seed))
        assert list(messages(random_pieces(html, seed), "telegram", size=40 + seed)) == found
        assert all(TelegramMessage(message).size <= 40 + seed for message in found), html


def test_telegram_takes_real_documents_with_all_their_text(corpus):
    for post in corpus.posts()[::12]:
        text = "".join(TelegramMessage(message).text for message in messages(post, "telegram"))
        assert letters(text) == letters(plain_text(post))
    for page in list(corpus.pages().values())[::15]:
        found = messages(page.decode(), "telegram", base_url="https://site.test/")
        assert [TelegramMessage(message) for message in found]


@pytest.mark.parametrize(
    ("unit", "count"),
    [
        ("<b>a</b> ", 3),
        ("😀 ", 1),
        ("😀" * 9 + " ", 2),
        (f"<a href=http://s.test/{'a' * 170}>a</a> ", 6),
    ],
    ids=["entities", "none", "UTF-16 units", "addresses"],
)
def test_each_of_the_limits_of_telegram_ends_a_message(unit, count):
    assert len([TelegramMessage(each) for each in messages(unit * 250, "telegram")]) == count


@pytest.mark.parametrize("message", ["<p>a</p>", "<b>a", "a & b", "<code><b>a</b></code>", " "])
def test_the_checker_refuses_what_telegram_would(message):
    with pytest.raises(AssertionError):
        TelegramMessage(message)


@pytest.mark.parametrize("service", LIMITS)
def test_a_message_is_within_its_size_and_closes_its_fences(service):
    documents = [*map(hostile, seeds(150)), *map(punctuated, seeds(50))]
    for html, size in [*((each, 90) for each in documents), ("<pre>" + "a\n" * 5000, None)]:
        for message in messages(html, service, size=size):
            assert 0 < len(message.strip()) <= len(message) <= (size or LIMITS[service]), html
            assert len(re.findall(r"(?m)^(?:> )?```", message)) % 2 == 0, html


POST = "<h1>T</h1><p><b>a</b> <a href=http://s.test/>b</a> <a href=/c>c</a><ul><li>d</ul>"


@pytest.mark.parametrize(
    ("service", "expected"),
    [
        ("telegram", '<b>T</b>\n\n<b>a</b> <a href="http://s.test/">b</a> c\n\n• d'),
        ("discord", "# T\n\n**a** [b](http://s.test/) c\n\n- d"),
        ("slack", "*T*\n\n*a* <http://s.test/|b> c\n\n• d"),
    ],
)
def test_each_service_gets_its_own_markup(service, expected):
    assert sent(POST, service) == [expected]


@pytest.mark.parametrize("service", ["telegram", *LIMITS])
def test_text_never_becomes_a_mention(service):
    (message,) = sent("@everyone @<span>here</span> &lt;@123> &lt;!channel>", service)
    assert not re.search(
        "@everyone|@here|<@|<!channel" if service != "discord" else "@[eh]|<@", message
    )
    assert letters(message.replace("&lt;", "").replace("&gt;", "")) == "everyoneherechannel"


def test_marks_that_slack_drops_from_a_link_leave_no_mention():
    (message,) = sent('<a href="https://a.test/">@<b>here</b> <code>@channel</code></a>', "slack")
    assert message == "<https://a.test/|@\u200bhere @\u200bchannel>"


@pytest.mark.parametrize("service", ["telegram", *LIMITS])
def test_numbers_and_bare_addresses_keep_their_meaning(service):
    text = "10<sup>3</sup> m<sup>2</sup> (https://s.test/~a_b_/@ada#top)"
    assert sent(text, service) == ["10^3 m2 (https://s.test/~a_b_/@ada#top)"]


def test_a_backtick_cannot_end_code():
    assert sent("<code>a`*b*</code> <code>c</code>", "discord") == ["a\\`\\*b\\* `c`"]


def test_an_unknown_service_fails_at_the_call():
    with pytest.raises(ValueError, match=r"service must be .*telegram"):
        messages("", "irc")


CHECKERS = {"discord": DiscordMessage, "slack": SlackMessage}


@pytest.mark.parametrize("service", CHECKERS)
def test_a_service_shows_no_markup_and_finds_none_in_text(service):
    for seed in seeds(600):
        html = live(seed)
        tags = set(re.findall(r"<(\w+)", clean_html(html)))
        tags |= {"strong"} if tags & {"h2", "h3"} else set()
        for message in messages(html, service, size=None if seed % 2 else 120):
            read = CHECKERS[service](message)
            assert (read.kinds - tags, read.stray) == (set(), ""), (html, message)


@pytest.mark.parametrize("service", CHECKERS)
def test_a_service_shows_the_text_and_the_marks_of_real_posts(service, corpus):
    for post in corpus.posts()[::25]:
        read = [CHECKERS[service](message) for message in messages(post, service)]
        assert not "".join(each.stray for each in read)
        assert any("a" in each.kinds or each.urls for each in read) == ('href="http' in post)


@pytest.mark.parametrize("service", CHECKERS)
def test_signs_in_text_and_in_an_address_arrive_whole(service):
    text, url = "*a* _b_ ~c~ `d` <e> &amp; ||f||", "https://s.test/a b|c>d)*e*`"
    (message,) = sent(f'{escape(text)} <a href="{escape(url)}">g</a>', service)
    read = CHECKERS[service](message)
    assert re.sub("[\0\u200b]", "", read.text) == f"{text} g"
    assert (read.kinds, list(map(unquote, read.urls))) == ({"a"}, [url])


@pytest.mark.parametrize(
    ("service", "message"),
    [
        *(("discord", each) for each in ("> a\n>\n> b", "[\\#1](http://s.test)", "- # a", "# C#")),
        *(("slack", each) for each in ("a & b", "<!here>", "<http://s.test/a b|c>", "@ada")),
    ],
)
def test_the_checkers_refuse_what_a_service_would_misread(service, message):
    with pytest.raises(AssertionError):
        CHECKERS[service](message)


def test_telegram_finds_no_command_in_text():
    assert sent("/start and/or /usr/bin", "telegram") == ["/\u200bstart and/or /usr/bin"]
