"""PostgreSQL for tests: a server named by TEST_POSTGRES_URL, or a throwaway one of our own."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

import asyncpg

PASSWORD = "pa55-not-for-logs"


def free_port():
    """It is below the ports that the system hands out, so no other socket takes it by chance."""
    for port in range(secrets.choice(range(20_000, 30_000)), 32_000):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("No port is free")


def binaries():
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
    return Path(found[0]).parent if found[0] else None


class Cluster:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"postgresql://escalator:{PASSWORD}@127.0.0.1:{self.port}/postgres"

    def _run(self, program, *args):
        # PostgreSQL refuses to run as root.
        user = {"user": "postgres"} if os.geteuid() == 0 else {}
        command = [binaries() / program, "-D", self.folder / "data", *args]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=self.folder, **user)

    def create(self):
        (self.folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:
            shutil.chown(self.folder, "postgres")
        self._run("initdb", "-N", "-EUTF8", "-Uescalator", "-Ascram-sha-256", "--pwfile=password")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k ''"
        self._run("pg_ctl", "start", "-w", "-o", options, "-l", self.folder / "log")

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "-w", "-m", mode)


@contextmanager
def own_cluster():
    with tempfile.TemporaryDirectory() as folder:
        cluster = Cluster(Path(folder))
        cluster.create()
        cluster.start()
        try:
            yield cluster
        finally:
            if (cluster.folder / "data/postmaster.pid").exists():
                cluster.stop("immediate")


@asynccontextmanager
async def scratch_database(server_url):
    name = f"escalator_test_{secrets.token_hex(6)}"
    admin = await asyncpg.connect(server_url)
    try:
        await admin.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{server_url.rpartition('/')[0]}/{name}"
        finally:
            await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
    finally:
        await admin.close()


if __name__ == "__main__":
    # python -m tests.support.postgres COMMAND…: run it beside a throwaway server on loopback.
    with own_cluster() as started:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"TEST_POSTGRES_URL": started.url})
    sys.exit(status)
