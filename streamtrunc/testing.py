"""Tests handlers with files.

Beside a handler's module stand `<Class>-<name>.test`, the input, and `<Class>-<name>.expected`, the
output with the metadata injected as by `InjectMeta`. With pytest:

    @pytest.mark.parametrize("pair", find_pairs("scrapers.py"), ids=str)
    def test_scrapers(pair):
        pair.check()
"""

from ._pairs import Pair, find_pairs

__all__ = ["Pair", "find_pairs"]
