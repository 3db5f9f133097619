"""A new, empty database of each kind, and how long it takes to commit by itself."""

import itertools
import os
import sqlite3
import statistics
import subprocess
import time
from contextlib import closing
from pathlib import Path

SCRATCH = Path(os.environ["GRIDFOLD_SCRATCH"])
CLUSTER = os.environ["GRIDFOLD_DATABASE_URL"]
NAMES = (f"run{number}" for number in itertools.count())

PROBE = "CREATE TABLE probe (data text)"
INSERT = f"INSERT INTO probe VALUES ('{'x' * 100}')"


class Sqlite:
    name = "SQLite"

    def __init__(self) -> None:
        self.path = SCRATCH / f"{next(NAMES)}.db"
        self.url = f"sqlite://{self.path}"

    def execute(self, script: str) -> None:
        with closing(sqlite3.connect(self.path)) as connection:
            connection.executescript(f"PRAGMA cache_size = -1000000; BEGIN; {script}; COMMIT")

    def count(self, query: str) -> int:
        with closing(sqlite3.connect(self.path)) as connection:
            return int(connection.execute(query).fetchone()[0])

    def settle(self) -> None:
        """Closing the last connection has already checkpointed."""

    def commit_ms(self) -> float:
        with closing(sqlite3.connect(self.path, isolation_level=None)) as connection:
            connection.executescript(
                f"PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; {PROBE}"
            )
            times = []
            for _ in range(2_000):
                began = time.perf_counter()
                connection.execute(INSERT)
                times.append(time.perf_counter() - began)
        return statistics.median(times) * 1e3

    def drop(self) -> None:
        for path in SCRATCH.glob(f"{self.path.name}*"):
            path.unlink()


class Postgres:
    name = "PostgreSQL"

    def __init__(self) -> None:
        self.database = next(NAMES)
        self.url = CLUSTER.replace("/postgres?", f"/{self.database}?")
        psql(CLUSTER, f"CREATE DATABASE {self.database}")

    def execute(self, script: str) -> None:
        psql(self.url, f"SET work_mem = '1GB'; {script}")

    def count(self, query: str) -> int:
        return int(psql(self.url, query))

    def settle(self) -> None:
        """Does now what autovacuum and the checkpointer would do in the middle of a measurement."""
        psql(self.url, "VACUUM ANALYZE")
        psql(self.url, "CHECKPOINT")

    def commit_ms(self) -> float:
        return statistics.median(self.pgbench(clients=1, seconds=2))

    def pgbench(self, clients: int, seconds: int) -> list[float]:
        """The milliseconds of each transaction of one INSERT."""
        self.execute(PROBE)
        log = SCRATCH / f"{self.database}-log"
        options = f"-n -M prepared -c {clients} -T {seconds} -f - -l --log-prefix {log}".split()
        command = ["pgbench", *options, self.url]
        subprocess.run(command, input=INSERT, text=True, check=True, capture_output=True)
        logs = [path.read_text() for path in SCRATCH.glob(f"{log.name}.*")]
        return [int(line.split()[2]) / 1e3 for text in logs for line in text.splitlines()]

    def drop(self) -> None:
        psql(CLUSTER, f"DROP DATABASE {self.database} WITH (FORCE)")


Database = Sqlite | Postgres
KINDS: tuple[type[Database], ...] = (Sqlite, Postgres)


def psql(url: str, script: str) -> str:
    command = ["psql", "-XAqt", "-v", "ON_ERROR_STOP=1", "-c", script, url]
    return subprocess.run(command, text=True, check=True, stdout=subprocess.PIPE).stdout


def postgres_pids() -> list[int]:
    postmaster = int((SCRATCH / "postgres/postmaster.pid").read_text().split()[0])
    found = subprocess.run(["pgrep", "-P", str(postmaster)], text=True, capture_output=True)
    return [postmaster, *map(int, found.stdout.split())]
