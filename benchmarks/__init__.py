"""Benchmarks: the pytest-benchmark suite, the speed guard and the comparison with peers."""

import os
import sys

# This folder has the compiled wheel installed in it, which the benchmarks and tests then import.
if folder := os.environ.get("STREAMTRUNC_COMPILED"):
    os.environ["STREAMTRUNC_COMPILED"] = folder = os.path.abspath(folder)
    if not os.path.isdir(os.path.join(folder, "streamtrunc")):
        sys.exit(f"STREAMTRUNC_COMPILED names {folder}, where streamtrunc is not installed")
    sys.path.insert(0, folder)
