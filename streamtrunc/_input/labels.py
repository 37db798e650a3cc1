"""Encoding labels, with the meanings that the WHATWG Encoding Standard gives them."""

import codecs


def _iso_8859(part: int, others: str = "") -> str:
    return f"iso-8859-{part} iso8859-{part} iso8859{part} iso_8859-{part} {others}"


def _windows(page: int, others: str = "") -> str:
    return f"windows-{page} cp{page} x-cp{page} {others}"


# Python's nearest codec, and its labels. Browsers read many labels as a superset of what they name.
_LABELS = {
    "utf-8": "utf-8 utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8",
    "utf-16-le": "utf-16 utf-16le ucs-2 unicode unicodefeff csunicode iso-10646-ucs-2",
    "utf-16-be": "utf-16be unicodefffe",
    "cp866": "ibm866 866 cp866 csibm866",
    "iso8859-2": _iso_8859(2, "latin2 l2 csisolatin2 iso-ir-101 iso_8859-2:1987"),
    "iso8859-3": _iso_8859(3, "latin3 l3 csisolatin3 iso-ir-109 iso_8859-3:1988"),
    "iso8859-4": _iso_8859(4, "latin4 l4 csisolatin4 iso-ir-110 iso_8859-4:1988"),
    "iso8859-5": _iso_8859(5, "cyrillic csisolatincyrillic iso-ir-144 iso_8859-5:1988"),
    "iso8859-6": _iso_8859(
        6,
        "arabic asmo-708 ecma-114 csisolatinarabic csiso88596e csiso88596i iso-8859-6-e "
        "iso-8859-6-i iso-ir-127 iso_8859-6:1987",
    ),
    "iso8859-7": _iso_8859(
        7, "greek greek8 ecma-118 elot_928 sun_eu_greek csisolatingreek iso-ir-126 iso_8859-7:1987"
    ),
    "iso8859-8": _iso_8859(
        8,
        "hebrew visual logical csisolatinhebrew csiso88598e csiso88598i iso-8859-8-e "
        "iso-8859-8-i iso-ir-138 iso_8859-8:1988",
    ),
    "iso8859-10": _iso_8859(10, "latin6 l6 csisolatin6 iso-ir-157"),
    "iso8859-13": _iso_8859(13),
    "iso8859-14": _iso_8859(14),
    "iso8859-15": _iso_8859(15, "l9 csisolatin9"),
    "iso8859-16": "iso-8859-16",
    "koi8-r": "koi8-r koi8_r koi8 koi cskoi8r",
    "koi8-u": "koi8-u koi8-ru",
    "mac-roman": "macintosh mac x-mac-roman csmacintosh",
    "mac-cyrillic": "x-mac-cyrillic x-mac-ukrainian",
    "cp874": _iso_8859(11, "windows-874 dos-874 tis-620"),
    "cp1252": _windows(1252, "ascii us-ascii ansi_x3.4-1968 cp819 ibm819 x-user-defined ")
    + _iso_8859(1, "latin1 l1 csisolatin1 iso-ir-100 iso_8859-1:1987"),
    "cp1254": _windows(1254, _iso_8859(9, "latin5 l5 csisolatin5 iso-ir-148 iso_8859-9:1989")),
    **{f"cp{page}": _windows(page) for page in (1250, 1251, 1253, 1255, 1256, 1257, 1258)},
    "gb18030": "gb18030 gbk x-gbk gb2312 gb_2312 gb_2312-80 chinese csgb2312 csiso58gb231280 "
    "iso-ir-58",
    "big5hkscs": "big5 big5-hkscs cn-big5 csbig5 x-x-big5",
    "euc_jp": "euc-jp x-euc-jp cseucpkdfmtjapanese",
    "iso2022_jp": "iso-2022-jp csiso2022jp",
    "cp932": "shift_jis shift-jis sjis x-sjis ms932 ms_kanji windows-31j csshiftjis",
    "cp949": "euc-kr windows-949 korean ks_c_5601-1987 ks_c_5601-1989 ksc5601 ksc_5601 cseuckr "
    "csksc56011987 iso-ir-149",
}
_CODECS = {label: codec for codec, labels in _LABELS.items() for label in labels.split()}


def codec_for_label(label: str) -> str | None:
    return _CODECS.get(label.strip("\t\n\f\r ").lower())


def codec_for_argument(encoding: str) -> str | None:
    """As for a label, but a programmer may also use Python's spelling, such as `latin-1`."""
    if codec := codec_for_label(encoding):
        return codec
    try:
        name = codecs.lookup(encoding).name.removesuffix("-sig")
    except (LookupError, ValueError):
        return None
    return name if name in _LABELS else codec_for_label(name.replace("_", "-"))
