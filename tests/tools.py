"""Real programs that some tests need. Each test is skipped where its program is missing."""

import os
import shutil
import subprocess

import pytest


def output_of(program, *arguments, given="", folder=None):
    if shutil.which(program) is None:
        pytest.skip(f"{program} is not installed")
    done = subprocess.run(
        [program, *arguments], input=given.encode(), capture_output=True, cwd=folder
    )
    assert done.returncode == 0, done.stderr.decode()[-2000:]
    return done.stdout.decode()


def node(script, given=""):
    """Run a module beside npm's katex, temml and pyodide."""
    folder = os.environ.get("STREAMTRUNC_NPM")
    if not folder:
        pytest.skip("STREAMTRUNC_NPM does not name a folder with npm's packages")
    return output_of("node", "--input-type=module", "-e", script, given=given, folder=folder)
