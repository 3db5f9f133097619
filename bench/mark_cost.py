"""Measures the server's CPU time for a mark as the log of a marking board grows.

Usage: python3 bench/mark_cost.py [BINARY]

The board is 1,000 x 1,000 with 10,000 ships. Each of 100,000 marks is an HTTP request of its own,
with an idempotency key, on SQLite. CPU time is read from /proc, so this runs on Linux.
"""

import http.client
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

SIZE, SHIPS, MARKS, WINDOW = 1_000, 10_000, 100_000, 20_000

CREATE = "mutation($input: CreateGameInput!) { createGame(input: $input) { game { id } } }"
MARK = "mutation($input: MakeMoveInput!) { makeMove(input: $input) { game { moveCount } } }"


class Player:
    def __init__(self, address: str) -> None:
        self.connection = http.client.HTTPConnection(address, timeout=30)
        self.headers = {"Content-Type": "application/json"}
        token = self.send("mutation { signInAsGuest { token } }", {})["signInAsGuest"]["token"]
        self.headers["Authorization"] = f"Bearer {token}"

    def send(self, query: str, given: dict[str, Any]) -> dict[str, Any]:
        body = json.dumps({"query": query, "variables": {"input": given}}).encode()
        self.connection.request("POST", "/graphql", body, self.headers)
        reply = json.load(self.connection.getresponse())
        if "errors" in reply:
            sys.exit(f"the server refused: {reply['errors']}")
        return dict(reply["data"])


def cell(number: int) -> dict[str, int]:
    """A different cell for each number, scattered over the board."""
    row, column = divmod(number * 7_919 % SIZE**2, SIZE)
    return {"row": row, "column": column}


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(player: Player, pid: int) -> None:
    # Every other mark lands on a ship, from the first to the last.
    ships = [{"cells": [cell(2 * (n + SHIPS * part)) for part in range(5)]} for n in range(SHIPS)]
    rules = {"marking": {"size": SIZE, "ships": ships}}
    game = player.send(CREATE, {"rules": rules})["createGame"]["game"]["id"]
    print("marks in the log     server CPU a mark    round trip")
    for start in range(0, MARKS, WINDOW):
        cpu, wall = cpu_seconds(pid), time.perf_counter()
        for number in range(start, start + WINDOW):
            move = {"gameId": game, "move": {"mark": cell(number)}, "idempotencyKey": str(number)}
            if player.send(MARK, move)["makeMove"]["game"] != {"moveCount": number + 1}:
                sys.exit(f"mark {number} did not count")
        cpu, wall = cpu_seconds(pid) - cpu, time.perf_counter() - wall
        print(
            f"{start:>6} to {start + WINDOW:>6}",
            f"{cpu / WINDOW * 1e6:>18.0f} µs",
            f"{wall / WINDOW * 1e6:>10.0f} µs",
            flush=True,
        )


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else "target/release/gridfold"
    with tempfile.TemporaryDirectory() as folder:
        serve = [binary, "serve", "--listen", "127.0.0.1:0", "--rate-limits", "off"]
        serve += ["--database-url", f"sqlite://{folder}/gridfold.db"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                ready = server.stdout.readline() if server.stdout else ""
                measure(Player(ready.strip().rpartition("//")[2]), server.pid)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
