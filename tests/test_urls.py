"""URLs lead where a browser would go, in previews and with `base_url` alike."""

import pytest

from streamtrunc import excerpt, preview

PAGE = "https://s.test/d/p?q"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (r"\img\a.png", "https://s.test/img/a.png"),
        (r"..\a?b\c#d\e", r"https://s.test/a?b\c#d\e"),
        (r"\\cdn.test\a", "https://cdn.test/a"),
        (r"/\cdn.test/a", "https://cdn.test/a"),
        ("///cdn.test/a", "https://cdn.test/a"),
        ("https:////cdn.test//a", "https://cdn.test//a"),
        (r"https://cdn.test\@other.test/a", "https://cdn.test/@other.test/a"),
        ("https:a", "https://s.test/d/a"),
        ("HTTPS:/a", "https://s.test/a"),
        ("https:#a", "https://s.test/d/p?q#a"),
        ("http:cdn.test/a", "http://cdn.test/a"),
        ("http:/cdn.test/a", "http://cdn.test/a"),
        ("%2e%2E/a", "https://s.test/a"),
        ("a/%2e/b/.%2e", "https://s.test/d/a/"),
        ("%2e%2e%2fa/...", "https://s.test/d/%2e%2e%2fa/..."),
        ("https://cdn.test/a/../b?c/../d", "https://cdn.test/b?c/../d"),
        ("\x01 ht\ttps://cdn.test/\na \x1f", "https://cdn.test/a"),
    ],
)
def test_a_url_is_read_as_a_browser_reads_it(written, expected):
    assert preview(f'<meta property=og:image content="{written}">', url=PAGE).image == expected
    assert excerpt(f'<a href="{written}">a</a>', base_url=PAGE) == f'<a href="{expected}">a</a>'


@pytest.mark.parametrize(
    ("base", "written", "expected"),
    [
        (r"https:\\s.test\a\b\..", "c", "https://s.test/a/c"),
        ("/post/", r"a\b", "/post/a/b"),
        ("/post/", "https:a", "https:a"),
        ("file:///a/b", r"..\c", "file:///c"),
        ("app://h/a/", r"b\c", r"app://h/a/b\c"),
        (PAGE, r"data:,a\b/../c", r"data:,a\b/../c"),
    ],
)
def test_the_scheme_says_what_a_slash_is(base, written, expected):
    assert excerpt(f'<a href="{written}">a</a>', base_url=base) == f'<a href="{expected}">a</a>'
