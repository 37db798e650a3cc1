import codecs
import gzip
import itertools

import pytest

from streamtrunc import EncodingError, ExcerptParser, Limits, excerpt, preview, truncate
from streamtrunc._engine.declaration import DeclarationFinder
from streamtrunc._input.codecs import codec_named
from streamtrunc._input.labels import _LABELS, codec_for_label
from tests.html5lib_data import encoding_tests
from tests.support import ROOT, events, outline, pieces


@pytest.mark.parametrize(
    ("data", "options", "expected"),
    [
        ("<p>é".encode(), {}, "é"),
        ("<p>é".encode("utf-8-sig"), {"encoding": "latin1"}, "é"),
        ("<p>é😀".encode("utf-16"), {}, "é😀"),
        (codecs.BOM_UTF16_BE + "<p>é".encode("utf-16-be"), {}, "é"),
        ("<p>é".encode("utf-16-le"), {"encoding": "utf-16"}, "é"),
        (b"<meta charset=utf-8><p>\xe9", {"encoding": "latin-1"}, "é"),
        (b"<meta charset=latin1><p>\x80\x81", {}, "€\x81"),
        (b"<META HTTP-EQUIV=content-type CONTENT='text/html; charset=koi8-r'><p>\xc1", {}, "а"),
        ("<meta charset=gb2312><p>镕".encode("gbk"), {}, "镕"),
        ("<meta charset=iso-2022-jp><p>七実 a".encode("iso-2022-jp"), {}, "七実 a"),
        (b"<head><noscript><img></noscript><meta charset=latin1></head><p>\xe9", {}, "é"),
        ("<meta charset=utf-16><p>é".encode(), {}, "é"),
        ("<meta charset=nonsense><p>é".encode(), {}, "é"),
        ("<!--<meta charset=latin1>--><p>é".encode(), {}, "é"),
        ("<p>é<meta charset=latin1>".encode(), {}, "é"),
        (b"<meta charset=utf-8><p>\xff", {}, "\ufffd"),
        ("\ufeff<p>é", {}, "é"),
        (b'<?xml version="1.0" encoding="ISO-8859-1"?>\n<p>\xe9', {}, "é"),
        (b"<?xml encoding\n= 'koi8-r'><meta charset=nonsense><p>\xc1", {}, "а"),
        (b"<?xml encoding='koi8-r'?><meta charset=latin1><p>\xe9", {}, "é"),
        (b"<?xml encoding='koi8-r'?><p>\xe9", {"encoding": "latin1"}, "é"),
        ("<?xml encoding='utf-16'?><p>é".encode(), {}, "é"),
        ("<?xml version='1.0'?><p>é".encode("utf-16-le"), {}, "é"),
        ("<?xml version='1.0'?><p>é".encode("utf-16-be"), {}, "é"),
        (" <?xml encoding='latin1'?><p>é".encode(), {}, "é"),
        ("<?XML encoding='latin1'?><p>é".encode(), {}, "é"),
        ("<?xml encoding=latin1 encoding='latin1'?><p>é".encode(), {}, "é"),
        ("<?xml encoding=' latin1'?><p>é".encode(), {}, "é"),
        ("<?xml?><p encoding='latin1'>é".encode(), {}, "é"),
    ],
)
def test_the_rule(data, options, expected):
    for source in (data, pieces(data)):
        assert ExcerptParser(skip="img", **options).parse(source).text == expected


def test_a_declaration_applies_to_the_title_before_it():
    assert "<title>é</title>" in outline(pieces(b"<title>\xe9</title><meta charset=latin1>"))


def test_bad_bytes_with_no_declaration_are_an_error_only_where_they_are_returned():
    data = b"<p class=message>\xe9</p><p>ok</p><p>caf\xe9</p>"
    assert excerpt(data) == "<p>ok</p>"
    for read in (lambda: excerpt(data, blocks=2), lambda: events(b" " * 18 + data[18:])):
        with pytest.raises(EncodingError, match=r"offset 37 .*encoding="):
            read()


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_bytes_that_would_be_misread_name_the_cause(encoding):
    with pytest.raises(EncodingError, match=encoding[:6].upper()):
        excerpt("<p>a</p>".encode(encoding))


@pytest.mark.parametrize("encoding", [None, "utf-8", "latin1", "utf-16"])
@pytest.mark.parametrize("read", [excerpt, preview])
def test_no_encoding_makes_gzip_or_utf_32_readable(read, encoding):
    for cause, data in (("gzip", gzip.compress(b"<p>a")), ("UTF-32", "<p>a".encode("utf-32"))):
        for source in (data, pieces(data)):
            with pytest.raises(EncodingError, match=cause):
                read(source, encoding=encoding)


@pytest.mark.parametrize(
    ("encoding", "bad", "expected"),
    [
        ("big5", b"\xa3\xe1", "\ufffd"),
        ("big5", b"\x81A", "\ufffdA"),
        ("euc-jp", b"\xad\xa1", "\ufffd"),
        ("euc-jp", b"\x8f\xa1\xa1\x8e\xe0", "\ufffd\ufffd"),
        ("euc-jp", b"\x8f\xa1A", "\ufffdA"),
        ("euc-kr", b"\xc9\xa1", "\ufffd"),
        ("shift_jis", b"\x85\x90", "\ufffd"),
        ("gb18030", b"\x84\x31\xa5\x30", "\ufffd"),
        ("gb18030", b"\x81\xff", "\ufffd"),
        ("gb18030", b"\x810A", "\ufffd0A"),
        ("iso-2022-jp", b"\x1b$B\x2d\x21\x1b(B", "\ufffd"),
    ],
)
def test_a_character_that_python_lacks_costs_one_character(encoding, bad, expected):
    good = "山川".encode(encoding)
    data = b"<p>" + bad + good + bad + b"</p>"
    for size in (1, 2, 3, len(data)):
        assert excerpt(pieces(data, size), encoding=encoding) == f"<p>{expected}山川{expected}</p>"
        cut = truncate(pieces(data, size), chars=len(expected) + 1, encoding=encoding)
        assert cut == f"<p>{expected}山…</p>"


@pytest.mark.parametrize("name", ["big5hkscs", "cp949", "cp932", "euc_jp", "gb18030"])
def test_bad_bytes_decode_alike_wherever_a_chunk_ends(name):
    codec = codec_named(name)
    for letters in itertools.product("0A\x80\x85\x8f\xad\xff", repeat=5):
        raw = "".join(letters)
        for end in {codec.complete(raw[:length]) for length in range(1, 5)}:
            assert codec.decode(raw[:end]) + codec.decode(raw[end:]) == codec.decode(raw)


@pytest.mark.parametrize("label", ["nonsense", "rot13", "utf-7", ""])
def test_an_unknown_encoding_argument(label):
    with pytest.raises(EncodingError, match="unknown encoding"):
        excerpt(b"<p>a</p>", encoding=label)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "shift_jis", "iso-2022-jp"])
def test_offsets_are_bytes(encoding):
    data = "<p class=message>表</p><p>山川</p><p>x</p>".encode(encoding)
    result = ExcerptParser(encoding=encoding).parse(data)
    assert data[result.start : result.end].decode(encoding) == result.html == "<p>山川</p>"


def test_input_waits_for_a_declaration_only_so_long():
    data = "<script>é".encode() + b"x" * 3_000_000 + "</script><p>é</p>".encode()
    assert excerpt(pieces(data, 50_000), limits=Limits(max_held=100)) == "<p>é</p>"


def test_python_has_every_codec():
    assert all(codecs.lookup(name) for name in _LABELS)


def test_html5lib_declarations(corpus):
    tests = list(encoding_tests(corpus))
    missed = []
    for data, label in tests:
        finder = DeclarationFinder(Limits())
        finder.settles(data.decode("latin-1"), True)
        found = "utf-8" if data.startswith(codecs.BOM_UTF8) else finder.codec_name
        # The tests take windows-1252 for "nothing declared".
        if (found or "cp1252") != codec_for_label(label):
            assert found is None, data
            missed.append(data)
    documented = (ROOT / "docs/limits.md").read_text("utf-8")
    assert f"{len(tests) - len(missed)} of {len(tests)}" in documented, [m[:150] for m in missed]
