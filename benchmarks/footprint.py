"""Peak memory and growth with size, measured in a process of its own so that C's memory counts."""

import json
import re
import subprocess
import sys
from pathlib import Path

from benchmarks import generated
from benchmarks.peers import JOBS
from benchmarks.timing import Run, mean_seconds


def footprint(key, name):
    """On 2 MB: the bytes that a call adds, or None; and its time over that on 200 kB."""
    command = [sys.executable, "-m", "benchmarks.footprint", key, name]
    return json.loads(subprocess.check_output(command, cwd=Path(__file__).parent.parent))


def _resident(kind):
    return int(re.search(rf"{kind}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024


def _measure(job, name):
    make, count = (generated.post, 970) if job.reads == "posts" else (generated.page, 88)
    function, (usual, small, large) = job.run(name, [make(0), make(0, count), make(0, 10 * count)])
    function(usual)
    try:
        Path("/proc/self/clear_refs").write_text("5")  # Linux forgets the peak so far.
        before = _resident("VmRSS")
        function(large)
        peak = _resident("VmHWM") - before
    except OSError:
        peak = None
    seconds = mean_seconds({"small": Run(function, [small]), "large": Run(function, [large])}, 2)
    return peak, seconds["large"] / seconds["small"]


if __name__ == "__main__":
    print(json.dumps(_measure(JOBS[sys.argv[1]], sys.argv[2])))
