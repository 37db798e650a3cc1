"""Reads the html5lib conformance tests."""

import json
import re


def tokenizer_tests(corpus):
    """The input and tokens of each test that starts in the data state."""

    def unescaped(value):
        if isinstance(value, str):
            return re.sub(r"\\u([0-9A-Fa-f]{4})", lambda match: chr(int(match[1], 16)), value)
        if isinstance(value, dict):
            return {unescaped(key): unescaped(item) for key, item in value.items()}
        return [unescaped(item) for item in value] if isinstance(value, list) else value

    for path in sorted((corpus.folder() / "html5lib/tokenizer").glob("*.test")):
        for test in json.loads(path.read_text("utf-8"))["tests"]:
            if "Data state" in test.get("initialStates", ["Data state"]):
                pair = [test["input"], test["output"]]
                yield unescaped(pair) if test.get("doubleEscaped") else pair


def _sections(folder):
    for path in sorted(folder.glob("*.dat")):
        for test in re.split(rb"(?m)^#data\n", path.read_bytes())[1:]:
            parts = re.split(rb"(?:\A|\n)#([a-z-]+)(?=\n|\Z)", test)
            yield {"data": parts[0]} | {
                name.decode(): body[1:] for name, body in zip(parts[1::2], parts[2::2], strict=True)
            }


def tree_tests(corpus):
    for test in _sections(corpus.folder() / "html5lib/tree-construction"):
        yield {name: body.decode() for name, body in test.items()}


def encoding_tests(corpus):
    for test in _sections(corpus.folder() / "html5lib/encoding"):
        yield test["data"], test["encoding"].split()[0].decode().lower()
