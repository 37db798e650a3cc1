"""`Config`, and a chain from its TOML file."""

import pytest

from streamtrunc import Chain, Config, ConfigError

CAPTURE = 'handlers = ["streamtrunc.handlers.Capture"]\n'


def test_config_is_a_read_only_mapping_with_dotted_keys():
    config = Config({"a": {"b": 1, "c": {"d": 2}}, "ab": 3}, home="x")
    assert config == {"a.b": 1, "a.c.d": 2, "ab": 3}
    assert config.with_prefix("a") == config.with_prefix("a.") == {"b": 1, "c.d": 2}
    assert config.with_prefix("a").home.name == "x"
    with pytest.raises(KeyError, match=r"a\.c\.e"):
        config.with_prefix("a").with_prefix("c")["e"]
    with pytest.raises(TypeError):
        config["a"] = 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_handlers_and_files_are_found_beside_the_config(tmp_path, encoding):
    (tmp_path / "beside.py").write_text("from streamtrunc.handlers import FlaggedPhrases as Flag")
    (tmp_path / "words.txt").write_text("ale")
    text = (
        'handlers = "streamtrunc.handlers.Capture, beside.Flag,"\r\n'
        'flagged_phrases.file = "words.txt"\r\n[capture]\r\n"é" = "p"\r\n'
    )
    (tmp_path / "chain.toml").write_bytes(text.encode(encoding))
    result = Chain.from_config(tmp_path / "chain.toml").run("<p>Ale")
    assert result.metadata == {"é": ["Ale"], "flagged_phrases": ["ale"]}


def test_two_folders_may_have_a_module_of_the_same_name(tmp_path):
    for name in "aba":
        (tmp_path / name).mkdir(exist_ok=True)
        (tmp_path / name / "chain.toml").write_text('handlers = ["mine.make"]')
        (tmp_path / name / "mine.py").write_text(
            f"from streamtrunc.handlers import Capture\nmake = lambda: Capture({{'{name}': 'p'}})"
        )
        assert Chain.from_config(tmp_path / name / "chain.toml").run("").metadata == {name: []}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (CAPTURE.encode("utf-16"), "not UTF-8"),
        ("handlers = [", "not valid TOML"),
        ("handlers = 5", "entry 'handlers'"),
        ('handlers = ["Capture"]', "'Capture': it needs its module"),
        ('handlers = ["no_such.Thing"]', "'no_such.Thing': ModuleNotFoundError"),
        ('handlers = ["streamtrunc.handlers.Nope"]', "there is no Nope in"),
        ('handlers = ["streamtrunc.Limits"]', "not a Handler"),
        (CAPTURE + 'capture.tags = "a:last-child"', "capture.tags: bad selector"),
        (CAPTURE + "capture.tags = 5", "capture.tags: "),
        ('handlers = ["streamtrunc.handlers.CleanTitle"]', "'clean_title.patterns'"),
    ],
)
def test_an_error_names_the_file_and_the_entry(tmp_path, content, cause):
    path = tmp_path / "chain.toml"
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(ConfigError, match=f"chain.toml: .*{cause}"):
        Chain.from_config(path)
