"""A disk whose flushes can be slowed, counted, and replayed as a power cut. Linux only."""

import shutil
import subprocess
import sys
from pathlib import Path

AVAILABLE = sys.platform == "linux" and shutil.which("cc") is not None


class WatchedDisk:
    """Give `environment` to the process. The flush is simulated, so it takes `flush_ms` exactly."""

    def __init__(self, folder, *, flush_ms=0, keep_copies=False):
        library = folder / "watched_disk.so"
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
        self._log, self.copies = folder / "flushes", folder / "flushed"
        self._log.touch()
        self.environment = {
            "LD_PRELOAD": str(library),
            "FLUSH_LOG": str(self._log),
            "FLUSH_MS": str(flush_ms),
        }
        if keep_copies:
            self.copies.mkdir()
            self.environment["FLUSHED_COPIES"] = str(self.copies)

    def flushes(self, name):
        return self._log.read_text().splitlines().count(name)
