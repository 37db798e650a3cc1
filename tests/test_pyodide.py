"""Under WebAssembly, freeing a long chain of objects by recursion would end the interpreter."""

import json

from tests import tools
from tests.support import INSTALLED_IN

_PYTHON = """
import sys
sys.path.insert(0, "/project")
import streamtrunc as st
for tags in ["<div>" * 5000, "<ul><li>" * 2500, "<dl><dt>a<dd>" * 2500]:
    html = tags + "The end."
    assert "The end." in st.truncate(html, words=9999)
    assert "The end." in st.to_markdown(html, main_content=True)
    assert "The end." in list(st.paginate(html, words=9999))[-1].text
print("Alive")
"""


def test_deep_nesting_is_freed_without_recursion():
    folder = json.dumps(str(INSTALLED_IN))
    script = f"""
    import {{ loadPyodide }} from "pyodide";
    const python = await loadPyodide();
    python.FS.mkdir("/project");
    python.FS.mount(python.FS.filesystems.NODEFS, {{ root: {folder} }}, "/project");
    python.runPython({json.dumps(_PYTHON)});
    """
    assert tools.node(script) == "Alive\n"
