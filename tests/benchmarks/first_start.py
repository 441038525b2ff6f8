"""Times a clone of the committed code, from `bin/start` to a running game, with empty caches."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.services.programs import free_port

ROOT = Path(__file__).parents[2]


def seconds_to_start(source):
    with tempfile.TemporaryDirectory() as scratch:
        own = {name: f"{scratch}/{name}" for name in ("ARENA_DATA_DIR", "PIP_CACHE_DIR", "UV_CACHE_DIR")}
        began = time.monotonic()
        subprocess.run(["git", "clone", "--quiet", source, f"{scratch}/clone"], check=True)
        command = [f"{scratch}/clone/bin/start", "--port", str(free_port())]
        with subprocess.Popen(command, env=os.environ | own, stdout=subprocess.PIPE, text=True) as server:
            assert any("The Arena is open" in line for line in server.stdout)
            seconds = time.monotonic() - began
            server.terminate()
            server.communicate()
        return seconds


if __name__ == "__main__":
    times = [seconds_to_start(sys.argv[1] if sys.argv[1:] else ROOT) for _ in range(3)]
    print(f"Median {statistics.median(times):.0f} s, of", ", ".join(f"{each:.1f}" for each in times))
