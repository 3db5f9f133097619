"""Sends input past each limit to a node with 512 MiB of memory, while two people play on it.

Usage: python3 bench/limits/under_cap.py [BINARY]

It starts the node itself, on loopback. The cap is RLIMIT_DATA, and the peak is read from /proc, so
this runs on Linux. It fails if a refusal takes a second or does not name its limit, if a move fails
or takes a second, or if the peak passes the cap.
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
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path

import excesses
from excesses import MIB, Excess
from floods import floods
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


def measure(port: int, pid: int) -> bool:
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=play, args=(port, theirs), daemon=True).start()
    theirs.close()
    ours.recv()

    verdicts = []
    with ThreadPoolExecutor() as pool:
        slow = pool.map(judge, excesses.of_time(port))
        for line, is_good in itertools.chain(map(judge, excesses.at_once(port)), slow):
            print(line, flush=True)
            verdicts.append(is_good)
    print(f"{len(verdicts)} limits, peak {peak(pid) // MIB} MiB\n")
    for name, flood in floods(port):
        print(f"{name:<40}{flood():<36}peak so far {peak(pid) // MIB} MiB", flush=True)

    ours.send("stop")
    times = ours.recv()
    median, worst = statistics.median(times) * 1000, max(times) * 1000
    print(f"\n{len(times)} moves meanwhile: median {median:.1f} ms, worst {worst:.0f} ms")
    return all(verdicts) and max(times) < PATIENCE and peak(pid) < CAP


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else "target/release/gridfold"
    _, files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))
    with tempfile.TemporaryDirectory() as folder:
        serve = ["prlimit", f"--data={CAP}", binary, "serve", "--listen", "127.0.0.1:0"]
        serve += ["--trusted-proxies", "127.0.0.1", "--database-url", f"sqlite://{folder}/games.db"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                ready = server.stdout.readline() if server.stdout else ""
                is_good = measure(int(ready.rpartition(":")[2]), server.pid)
            finally:
                server.terminate()
    sys.exit(0 if is_good else "FAILED")


if __name__ == "__main__":
    main()
