"""Benchmarks: the pytest-benchmark suite, the speed guard and the comparison with peers."""
