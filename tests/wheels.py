"""python -m tests.wheels: every system that the manual names can install with no compiler.

Apart from the test suite because it asks the package index.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parents[1]
# Each with the first Python that is built for it. Debian 12 and Raspberry Pi OS have glibc 2.36.
SYSTEMS = {
    "x86_64-manylinux_2_36": 11,
    "aarch64-manylinux_2_36": 11,
    "x86_64-apple-darwin": 11,
    "aarch64-apple-darwin": 11,
    "x86_64-pc-windows-msvc": 11,
    "aarch64-pc-windows-msvc": 11,
}
NEWEST = {"postgres": 15, "demo": 14}  # the extras that launch.py installs


def fault(system, minor, extra):
    command = [sys.executable, "-m", "uv", "pip", "compile", "-q", "pyproject.toml"]
    command += ["-c", "constraints.txt", "--extra", extra, "--only-binary", ":all:"]
    command += ["--python-platform", system, "--python-version", f"3.{minor}"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "11.0"}
    done = subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False
    )
    return done.returncode and f"{system}, Python 3.{minor}, {extra}:\n{done.stderr}"


if __name__ == "__main__":
    cases = [
        (system, minor, extra)
        for system, oldest in SYSTEMS.items()
        for extra, newest in NEWEST.items()
        for minor in range(oldest, newest + 1)
    ]
    with ThreadPoolExecutor(4) as threads:
        faults = [found for found in threads.map(lambda case: fault(*case), cases) if found]
    sys.exit("\n".join(faults) or print(f"All {len(cases)} installs resolve to wheels alone"))
