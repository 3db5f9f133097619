"""Sends input past each limit to a node with 512 MiB of memory, while two people play on it.

Usage: python3 bench/limits/under_cap.py [BINARY]

It starts the nodes itself, on loopback, and runs on Linux. It fails if a refusal takes a second or
does not name its limit, if a move fails or takes a second, or if the resident size passes the cap.

The first node gets the input past each limit, under RLIMIT_DATA. The second gets floods of input
within the limits, and is judged by its peak resident size alone, as a container would be:
RLIMIT_DATA also counts address space that the allocator has reserved and is not using.
"""

import itertools
import multiprocessing
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path

import excesses
from excesses import MIB, Excess
from floods import floods, write_long_log
from wire import Visitor

CAP = 512 * MIB
PATIENCE = 1.0


def play(port: int, line: Connection) -> None:
    """Plays 20 moves a second until it is told to stop, then sends back each one's time."""
    players, times = [Visitor(port).sign_in(), Visitor(port).sign_in()], []
    line.send("ready")
    for count in itertools.count():
        # No five in a row can form in the first 40 cells.
        if (move := count % 40) == 0:
            game = {"gameId": players[0].create({"preset": "GOMOKU"})}
            players[1].mutate("joinGame", "GameInput", game)
        given = {**game, "move": {"place": {"row": move // 15, "column": move % 15}}}
        began = time.perf_counter()
        reply = players[move % 2].mutate("makeMove", "MakeMoveInput", given, "game { moveCount }")
        times.append(time.perf_counter() - began)
        if f'"moveCount":{move + 1}}}' not in reply:
            sys.exit(f"a move failed: {reply}")
        if line.poll(0.05):
            return line.send(times)


def judge(excess: Excess) -> tuple[str, bool]:
    began = time.perf_counter()
    reply = excess.send()
    took = time.perf_counter() - began - excess.seconds
    is_named = excess.words in reply
    said = excess.words if is_named else f"NOT NAMED: {reply[:300]}"
    return f"{excess.name:<40}{took * 1000:>6.0f} ms   {said}", is_named and took < PATIENCE


def peak(pid: int) -> int:
    found = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[0]) * 1024 if found else sys.exit("the server has died")


def exceed(port: int) -> bool:
    verdicts = []
    with ThreadPoolExecutor() as pool:
        slow = pool.map(judge, excesses.of_time(port))
        for line, is_good in itertools.chain(map(judge, excesses.at_once(port)), slow):
            print(line, flush=True)
            verdicts.append(is_good)
    print(f"{sum(verdicts)} of {len(verdicts)} refused in time and by name")
    return all(verdicts)


def flood(port: int) -> bool:
    for name, send in floods(port):
        print(f"{name:<40}{send()}", flush=True)
    return True


def during_a_game(port: int, pid: int, trial: Callable[[int], bool]) -> bool:
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=play, args=(port, theirs), daemon=True).start()
    theirs.close()
    ours.recv()
    is_good = trial(port)
    ours.send("stop")
    times = ours.recv()
    median, worst = statistics.median(times) * 1000, max(times) * 1000
    print(f"{len(times)} moves meanwhile: median {median:.1f} ms, worst {worst:.0f} ms")
    print(f"peak resident size {peak(pid) // MIB} MiB\n")
    return is_good and max(times) < PATIENCE and peak(pid) < CAP


def on_a_node(command: list[str], trial: Callable[[int], bool]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        serve = [*command, "serve", "--listen", "127.0.0.1:0", "--trusted-proxies", "127.0.0.1"]
        serve += ["--database-url", f"sqlite://{folder}/games.db"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                ready = server.stdout.readline() if server.stdout else ""
                port = int(ready.rpartition(":")[2])
                write_long_log(port, f"{folder}/games.db")
                return during_a_game(port, server.pid, trial)
            finally:
                server.terminate()


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else "target/release/gridfold"
    _, files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))
    verdicts = [on_a_node(["prlimit", f"--data={CAP}", binary], exceed), on_a_node([binary], flood)]
    sys.exit(0 if all(verdicts) else "FAILED")


if __name__ == "__main__":
    main()
