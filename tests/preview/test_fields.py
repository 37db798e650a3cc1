"""Where each field comes from, and when the parser stops."""

import itertools
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamtrunc import EncodingError, Limits, Preview, PreviewParser, preview
from tests.properties import general_path
from tests.support import (
    HEAD_PARTS,
    PARAGRAPH,
    SOUP_PARTS,
    cases,
    every_form,
    json_ld,
    meta,
    pieces,
    random_pieces,
)


@pytest.mark.parametrize("case", cases("preview"), ids=lambda case: case["kind"])
def test_case(case):
    for form in every_form(case["html"]):
        result = preview(form, **case["options"])
        assert {field: getattr(result, field) for field in case["expect"]} == case["expect"]


def test_every_field_with_its_source():
    html = (
        "<html lang=nb_NO><title>Plain</title><link rel='shortcut ICON' href=/i.ico>"
        + meta(og__title=" ", twitter__title="Tweet", article__author="https://social.test/a")
        + json_ld(
            {
                "@graph": [
                    {"@type": "Organization", "@id": "#o", "name": "Maps &amp; more"},
                    {
                        "@type": ["https://schema.org/NewsArticle"],
                        "author": [{"name": "Ann"}, "Bo", 7],
                        "publisher": {"@id": "#o"},
                        "image": [{"url": "a.png"}],
                        "datePublished": "Tue, 02 Jan 2024 10:00:00 GMT",
                        "description": {"@value": "Said"},
                    },
                ]
            }
        )
    )
    result = preview(html, url="https://site.test/a/")
    assert {field: (getattr(result, field), at) for field, at in result.sources.items()} == {
        "title": ("Tweet", "twitter:title"),
        "description": ("Said", "json-ld"),
        "image": ("https://site.test/a/a.png", "json-ld"),
        "site_name": ("Maps & more", "json-ld"),
        "author": ("Ann, Bo", "json-ld"),
        "published": ("2024-01-02T10:00:00+00:00", "json-ld"),
        "language": ("nb-NO", "html:lang"),
        "icon": ("https://site.test/i.ico", "link:icon"),
        "url": ("https://site.test/a/", "url"),
    }
    assert (result.meta["title"], result.meta["twitter:title"]) == ("Plain", "Tweet")
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_pickle_from_before_the_newer_fields_loads():
    old = Preview.__new__(Preview)
    vars(old).update(title="T", sources={"title": "title"}, meta={"title": "T"})
    loaded = pickle.loads(pickle.dumps(old))
    assert loaded.image_width is loaded.feed is None
    assert repr(loaded) == repr(preview("<title>T</title>"))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Written by: Ann Lee", "Ann Lee"),
        ("Byron Lee", "Byron Lee"),
        ("Made by Hand", "Made by Hand"),
        ("Example.com", "Example.com"),
        ("ann@site.test (Ann Lee)", "Ann Lee"),
        ("Ann Lee &lt;ann@site.test>", "Ann Lee"),
        ("Ann Lee, https://site.test/bo", "Ann Lee"),
        ("ann@site.test", None),
        ("social.test/ann", None),
        ("/people/ann", None),
        ("By", None),
    ],
)
def test_an_author_is_a_name(written, expected):
    assert preview(meta(author=written)).author == expected


def test_a_paper_has_all_its_authors():
    html = meta(citation_author="Lee, Ann") + meta(citation_author="Bo Ek")
    assert preview(html).author == "Ann Lee, Bo Ek"


@pytest.mark.parametrize(("label", "expected"), [("Written by", "Ann"), ("Price", None)])
def test_a_cards_data_is_the_author_only_by_its_label(label, expected):
    assert preview(meta(twitter__label1=label, twitter__data1="Ann")).author == expected


IMAGE_DATA = json_ld(
    {"@type": "Article", "image": {"url": "/a", "width": 8, "height": "6px", "caption": "Quay"}}
)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (meta(og__image="/a", og__image__width="8", og__image__height="auto"), (8, None, None)),
        (meta(og__image__width="8", og__image="/a") * 2 + meta(og__image__alt="Q"), (8, None, "Q")),
        (meta(og__image="data:,", og__image__width="8", twitter__image="/a"), (None, None, None)),
        (meta(og__image="/a", twitter__image="/b", twitter__image__alt="B"), (None, None, None)),
        (meta(og__image="/a", twitter__image="/a", twitter__image__alt="A"), (None, None, "A")),
        (meta(og__image__width="8"), (None, None, None)),
        (
            meta(og__image="data:,", og__image__width="1")
            + meta(og__image="/a", og__image__alt="Q"),
            (None, None, "Q"),
        ),
        (
            meta(twitter__image="about:blank") + meta(twitter__image="/a", twitter__image__alt="Q"),
            (None, None, "Q"),
        ),
        (IMAGE_DATA, (8, 6, "Quay")),
        (IMAGE_DATA + meta(og__image="/b"), (None, None, None)),
    ],
)
def test_size_and_alt_text_belong_to_the_chosen_image(html, expected):
    result = preview(html)
    assert (result.image_width, result.image_height, result.image_alt) == expected


@pytest.mark.parametrize(
    "image",
    [
        {"url": "/photo/1", "contentUrl": "/1.jpg", "width": 8},
        {"url": ["/1.jpg"], "contentUrl": "data:,", "width": {"value": 8}},
        ["data:,", {"width": 1}, {"url": "/1.jpg", "width": 8}],
        {"@id": "#image"},
        "#image",
    ],
)
def test_a_json_ld_image_is_the_first_usable_file(image):
    defined = {"@id": "#image", "contentUrl": "/1.jpg", "width": 8}
    result = preview(json_ld({"@type": "Article", "image": image}) + json_ld(defined))
    assert (result.image, result.image_width) == ("/1.jpg", 8)


@pytest.mark.parametrize(
    "author",
    [
        {"name": ["", "Ada Moss", "A. Moss"]},
        {"name": {"@value": "Ada Moss"}},
        {"givenName": "Ada", "familyName": ["Moss"]},
        {"@list": [{"name": "Ada Moss"}]},
        {"@type": "Role", "author": {"name": "Ada Moss"}},
    ],
)
def test_the_forms_of_a_json_ld_author(author):
    assert preview(json_ld({"@type": "Article", "author": author})).author == "Ada Moss"


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_an_author_may_be_defined_in_any_script_and_at_any_depth(order):
    scripts = [
        {"@type": "Article", "author": {"@type": "Person", "@id": "#a", "url": "/ada"}},
        {"@type": "Organization", "founder": {"@id": "#a", "name": "Ada Moss"}},
        {"@type": "Person", "@id": "#b", "name": "Bo Ek"},
    ]
    assert preview("".join(json_ld(scripts[n]) for n in order)).author == "Ada Moss"


def test_past_many_scripts_only_what_is_referred_to_is_remembered():
    filler = json_ld({"@id": "#filler", "name": "x" * 300_000})
    article = json_ld({"@type": "Article", "author": {"@id": "#a"}})
    person = json_ld({"@id": "#a", "name": "Ada Moss"})
    assert preview(filler + article + person).author == "Ada Moss"
    assert preview(filler + person + article).author is None


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("en-x-foo", "en-x-foo"),
        ("de-DE-u-co-phonebk-x-a", "de-DE-u-co-phonebk-x-a"),
        ("en-x", None),
        ("x-default", None),
    ],
)
def test_a_language_may_have_extensions(written, expected):
    assert preview(f"<html lang={written}>").language == expected


def test_the_feed_is_the_first_alternate_of_its_type():
    html = (
        "<link rel=alternate hreflang=de href=/de>"
        "<link rel=preload type=application/rss+xml href=/p>"
        '<link rel="alternate" type="application/RSS+xml; charset=utf-8" href="/feed">'
        '<link rel="alternate" type="application/rss+xml" href="/comments">'
    )
    result = preview(html)
    assert (result.feed, result.sources) == ("/feed", {"feed": "link:feed"})


@pytest.mark.parametrize(
    ("base", "written", "url", "expected"),
    [
        ("", "a.png", None, "a.png"),
        ("", "//cdn.test/a", "https://site.test/", "https://cdn.test/a"),
        ("https://cdn.test/x/", "a", None, "https://cdn.test/x/a"),
        ("javascript:x", "a", "https://site.test/", "https://site.test/a"),
        ("", " java&#10;script:alert(1)", None, None),
        ("", "data:image/png,", None, None),
        ("", "//[broken", "https://site.test/", None),
        ("", "a", "file:///home/", None),
    ],
)
def test_urls_are_for_the_web_or_none(base, written, url, expected):
    assert preview(f"<base href='{base}'>{meta(og__image=written)}", url=url).image == expected


@pytest.mark.parametrize(
    "odd", [[], 5, {"@type": 5}, {"@type": "Article", "author": [[{}]], "name": {"@id": []}}]
)
def test_odd_json_ld_loses_nothing(odd):
    deep = f'<script type="application/ld+json">{"[" * 100_000}</script>'
    html = json_ld(odd) + deep + json_ld({"@type": "WebPage", "name": "Page \ud800"})
    assert preview(html).title == "Page \ufffd"


def test_a_review_before_the_article_is_not_taken_for_it():
    nodes = [{"@type": "Review", "name": "No", "author": "No"}, {"@type": "Article", "name": "Yes"}]
    result = preview(json_ld(nodes))
    assert (result.title, result.author) == ("Yes", None)


def test_titles_in_svg_and_templates_are_not_the_pages():
    html = (
        "<svg><title>a</title><foreignObject><title>b</title></foreignObject></svg>"
        "<template><title>c</title></template>"
    )
    assert preview(html).title is None
    assert preview(f"<h1>x</h1>{PARAGRAPH * 5}{html}<title>d</title>").title == "d"


def test_it_stops_at_the_end_of_the_head_if_that_is_enough():
    parser = PreviewParser()
    parser.feed(f"<head><title>T</title>{meta(description='D')}")
    assert not parser.done
    parser.feed("</head>")
    assert (parser.result.description, parser.result.lead) == ("D", None)


def test_a_tracking_image_does_not_end_the_head():
    html = f"<head><title>T</title>{meta(description='D')}<noscript><img src=t></noscript>"
    parser = PreviewParser()
    parser.feed(html + meta(og__title="Better"))
    parser.feed("</head>")
    assert parser.result.title == "Better"


def test_the_lead_is_settled_early_but_a_description_is_awaited():
    opening = f"<title>T</title><h1>T</h1>{PARAGRAPH * 5}"
    parser = PreviewParser(need=["title", "lead"])
    parser.feed(opening)
    assert parser.done
    late = preview(opening + "<div>" * 9 + meta(description="Late"))
    assert (late.description, late.lead) == ("Late", parser.result.lead)


def test_nesting_does_not_pile_up_after_the_lead():
    html = f"<h1>T</h1>{PARAGRAPH * 5}{'<svg><div></div>' * 20}{meta(description='Late')}"
    assert preview(html, limits=Limits(max_depth=5)).description == "Late"


def test_max_bytes_ends_an_endless_page_and_splits_no_character():
    endless = itertools.chain([b"<p>"], itertools.repeat("é".encode()))
    assert preview(endless, max_bytes=10).description == "ééé"


def test_undeclared_bad_bytes_matter_only_in_what_is_returned():
    assert preview(b"<nav>\xe9</nav><p>Longer text").lead == "Longer text"
    script = b'<script type="application/ld+json">{"@type": "Article", "name": "\xe9"}</script>'
    assert preview(b"<title>T</title>" + script).title == "T"
    for html in (
        script,
        b"<p>caf\xe9",
        b"<title>caf\xe9</title>",
        b'<meta name="a" content="\xe9">',
    ):
        with pytest.raises(EncodingError):
            preview(b"<head>" + html)


@pytest.mark.parametrize("options", [{"need": ["colour"]}, {"max_bytes": 0}, {"url": b""}])
def test_wrong_arguments(options):
    with pytest.raises((TypeError, ValueError)):
        preview("", **options)


pages = st.lists(st.sampled_from(HEAD_PARTS) | st.sampled_from(SOUP_PARTS), max_size=16).map(
    "".join
)


@given(pages, st.sampled_from([["title"], ["lead"], ["author", "icon"]]), st.integers(1, 4000))
def test_neither_chunks_nor_skipping_change_a_preview(html, need, max_bytes):
    options = {"need": need, "max_bytes": max_bytes}
    for data in (html, html.encode().replace(b"\0", b"")):
        with general_path():
            expected = preview(data, **options)
        assert preview(data, **options) == expected
        assert preview(random_pieces(data, max_bytes, 40), **options) == expected


def test_every_real_page_has_a_title_and_a_description(corpus):
    for page in corpus.pages().values():
        result = preview(page, encoding="utf-8")
        assert result.title
        assert result.description
        with general_path():
            assert preview(pieces(page, 999), encoding="utf-8") == result


@pytest.mark.parametrize("broken", ["http://[bad", "//[bad/a.png", "https://a b/c"])
def test_a_malformed_url_gives_way_to_the_next_source(broken):
    html = meta(og__image=broken, twitter__image="http://[2001:db8::1]:81/a")
    assert preview(html, url="https://site.test/").image == "http://[2001:db8::1]:81/a"
