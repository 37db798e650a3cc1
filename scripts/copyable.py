"""A mypy plugin for the compiled build, which lets `copy.deepcopy` copy a parser that has been fed.

Unless a class is marked as serializable, mypyc cannot make an instance without calling `__init__`.
The mark is a decorator from `mypy_extensions`, which the package must not need, so this adds it.
"""

from mypy.build import PRI_MED
from mypy.nodes import ARG_POS, CallExpr, NameExpr, StrExpr
from mypy.plugin import Plugin


def _mark(context):
    definition, analyzer = context.cls, context.api
    is_plain = not (
        definition.info.has_base("enum.Enum") or definition.info.tuple_type or definition.decorators
    )
    if is_plain:
        analyzer.globals["mypyc_attr"] = analyzer.lookup_fully_qualified(
            "mypy_extensions.mypyc_attr"
        )
        mark = CallExpr(NameExpr("mypyc_attr"), [StrExpr("serializable")], [ARG_POS], [None])
        definition.decorators.append(mark)


class Serializable(Plugin):
    def get_additional_deps(self, file):
        return [(PRI_MED, "mypy_extensions", -1)] if file.fullname.startswith("streamtrunc") else []

    def get_customize_class_mro_hook(self, fullname):
        return _mark if fullname.startswith("streamtrunc.") else None


def plugin(version):
    return Serializable
