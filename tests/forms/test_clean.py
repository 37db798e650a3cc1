"""`clean_html`, judged by lexbor."""

import pytest

from streamtrunc import clean_html, paginate
from tests.forms.checkers import check_clean
from tests.forms.generated import hostile, punctuated, touching
from tests.html5lib_data import tree_tests
from tests.support import every_form, seeds


def check(lexbor, documents, **options):
    for html in documents:
        cleaned = clean_html(html, **options)
        try:
            check_clean(lexbor, cleaned)
            assert clean_html(cleaned) == cleaned
        except AssertionError as error:
            raise AssertionError(html, cleaned) from error


def test_hostile_markup(lexbor):
    check(lexbor, map(hostile, seeds(1500)))
    check(lexbor, map(hostile, seeds(300, 1500)), base_url="https://site.test/", words=3)
    check(lexbor, map(punctuated, seeds(50)))
    check(lexbor, map(touching, seeds(300)))


def test_the_inputs_of_html5lib(lexbor, corpus):
    check(lexbor, (test["data"] for test in tree_tests(corpus)))


def test_real_pages(lexbor, corpus):
    check(lexbor, (page.decode() for page in list(corpus.pages().values())[::6]))


def test_each_part_is_clean(lexbor):
    for seed in seeds(300):
        options = {"size": 300, "words": 2, "overlap": 40, "repeat_headings": True}
        for part in paginate(hostile(seed), format="clean", **options):
            check_clean(lexbor, part.content)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<P onclick=a()><B>b<script>c</script>", "<p><strong>b</strong></p>"),
        ("<a href=' java\nscript:a()'>b</a><img src=data:,a alt='<c>'>", "b&lt;c&gt;"),
        ("<i></i>\ufeff a", "a"),
        ("<a href=/a target=_top rel=me>b</a>", '<a href="/a" rel="nofollow ugc">b</a>'),
        ("<base href=javascript:a//><a href=b>c</a>", '<a href="b" rel="nofollow ugc">c</a>'),
    ],
)
def test_what_goes_and_what_stays(html, expected):
    assert {clean_html(source) for source in every_form(html)} == {expected}


@pytest.mark.parametrize(
    "html",
    ["<p onclick=a>b</p>", "<p>a", "<img src='javascript:a'>", "<p><ul></ul></p>", "<i></i>"],
)
def test_the_checker_refuses_what_is_not_clean(lexbor, html):
    with pytest.raises(AssertionError):
        check_clean(lexbor, html)
