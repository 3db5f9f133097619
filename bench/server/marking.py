"""How long a node that has just started takes to open a marking board with a long log."""

import json
import os
import statistics
import subprocess
import time
import urllib.request
from typing import Any

from databases import Database
from processes import gridfold

CREATE = """mutation { createGame(input: {rules: {marking: {size: 1000,
  ships: [{cells: [{row: 0, column: 0}]}]}}}) { game { id } } }"""
# The most events that can follow a snapshot.
TAIL = 2_047


def ask(address: str, query: str, token: str | None = None) -> dict[str, Any]:
    headers = {"Content-Type": "application/json"} | (
        {"Authorization": f"Bearer {token}"} if token else {}
    )
    body = json.dumps({"query": query}).encode()
    request = urllib.request.Request(f"http://{address}/graphql", body, headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        return dict(json.load(reply)["data"])


def mark(database: Database, first: int, end: int) -> None:
    """Stores marks `first` to `end - 1`, each on a cell of its own, all over the board."""
    cell = "(n * 7919 % 1000000)"
    database.execute(f"""WITH RECURSIVE numbers (n) AS
            (SELECT CAST({first} AS bigint) UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {end})
        INSERT INTO events (game_id, version, at, data)
        SELECT game_id, n + 3, at, '{{"CellMarked":{{"cell":[' || ({cell} / 1000) || ','
            || ({cell} % 1000) || '],"mark":"White"}}}}'
        FROM events CROSS JOIN numbers WHERE version = 2""")


def cold_ms(database: Database, game: str, count: int) -> float:
    times = []
    for _ in range(3):
        with gridfold(database) as server:
            began = time.perf_counter()
            found = ask(server.address, f'{{ game(id: "{game}") {{ moveCount snapshot }} }}')
            times.append(time.perf_counter() - began)
        assert found["game"]["moveCount"] == count
    return statistics.median(times) * 1e3


def measure(database: Database, count: int) -> dict[str, float]:
    with gridfold(database) as server:
        guest = ask(server.address, "mutation { signInAsGuest { token } }")["signInAsGuest"]
        game = ask(server.address, CREATE, guest["token"])["createGame"]["game"]["id"]
    mark(database, 0, count - TAIL)
    database.settle()
    without = cold_ms(database, game, count - TAIL)
    rebuild = [os.environ["GRIDFOLD_BIN"], "rebuild", "--database-url", database.url]
    subprocess.run(rebuild, check=True, capture_output=True)
    mark(database, count - TAIL, count)
    return {"ms": cold_ms(database, game, count), "without_snapshot_ms": without}
