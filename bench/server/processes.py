"""Starts the servers and the load generator, and reads their cost from /proc."""

import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from databases import Database

PEERS = Path(__file__).parent / "peers"


@dataclass
class Server:
    """`kind` is the load generator's name for its protocol."""

    kind: str
    address: str
    pid: int
    start_up_ms: float

    def memory_mib(self) -> float:
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    def peak_memory_mib(self) -> float:
        return (
            int(Path(f"/proc/{self.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
        )

    def exact_cpu_ms(self) -> float:
        """Of the threads that are alive, and finer than the clock's ticks."""
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(it.read_text().split()[0]) for it in threads) / 1e6


def cpu_seconds(pids: list[int]) -> float:
    """User and system time, with that of children that have ended."""
    ticks = 0
    for pid in pids:
        with suppress(FileNotFoundError, ProcessLookupError):
            fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
            ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


@contextmanager
def gridfold(database: Database, rate_limits: str = "off") -> Iterator[Server]:
    options = ["--listen", "127.0.0.1:0", "--rate-limits", rate_limits, "--log", "warn"]
    command = [os.environ["GRIDFOLD_BIN"], "serve", "--database-url", database.url, *options]
    began = time.perf_counter()
    with running(command) as process:
        assert process.stdout
        address = process.stdout.readline().split("http://")[1].strip()
        yield Server("gridfold", address, process.pid, (time.perf_counter() - began) * 1e3)


@contextmanager
def peer(kind: str, database: Database | None = None) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["node", str(PEERS / f"{kind}.js"), str(port), *([database.url] if database else [])]
    began = time.perf_counter()
    with running(["env", "NODE_ENV=production", *command]) as process:
        while not is_listening(port):
            if process.poll() is not None:
                sys.exit(f"{kind} did not start")
            time.sleep(0.1)
        yield Server(kind, f"127.0.0.1:{port}", process.pid, (time.perf_counter() - began) * 1e3)


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def load(*arguments: object) -> Iterator[dict[str, Any]]:
    """Each line of the load generator, as it comes. Its failure ends the run."""
    with running([os.environ["GRIDFOLD_LOAD"], *map(str, arguments)]) as process:
        assert process.stdout
        yield from map(json.loads, process.stdout)
        if process.wait() != 0:
            sys.exit(f"the load failed: {arguments}")


@contextmanager
def running(command: list[str]) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()
