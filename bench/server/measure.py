"""Measures Gridfold beside its peers, and compares the figures with the targets.

bench/server/run starts it. docs/performance.md has the method.
"""

import argparse
import json
import resource
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import chart
import growth
import marking
import report
from databases import KINDS, Database, Postgres, Sqlite, postgres_pids
from processes import Server, cpu_seconds, gridfold, load, peer

Figures = dict[str, Any]

# Each server's protocol, and its database.
SERVERS: dict[str, tuple[str, type[Database] | None]] = {
    "Gridfold, SQLite": ("gridfold", Sqlite),
    "Gridfold, PostgreSQL": ("gridfold", Postgres),
    "boardgame.io, PostgreSQL": ("boardgame", Postgres),
    "boardgame.io, in memory": ("boardgame", None),
    "Colyseus": ("colyseus", None),
}


@contextmanager
def fresh(kind: type[Database]) -> Iterator[Database]:
    database = kind()
    database.settle()
    yield database
    database.drop()


@contextmanager
def serving(name: str) -> Iterator[Server]:
    protocol, kind = SERVERS[name]
    with ExitStack() as stack:
        database = stack.enter_context(fresh(kind)) if kind else None
        start = (
            gridfold(database) if database and protocol == "gridfold" else peer(protocol, database)
        )
        yield stack.enter_context(start)


def play(nodes: list[Server], count: int, seconds: int, *options: str) -> Figures:
    server, pids = nodes[0], [node.pid for node in nodes]
    options += tuple(f"--others={node.address}" for node in nodes[1:])
    lines = load(
        "tables", server.kind, server.address, f"--tables={count}", f"--seconds={seconds}", *options
    )
    samples = [
        (line, cpu_seconds(pids), cpu_seconds(postgres_pids()), server.memory_mib())
        for line in lines
    ]
    (_, server_before, database_before, _), (result, server_after, database_after, memory) = samples
    moves = result["moves"]
    if moves == 0:
        sys.exit(f"{server.kind} made no move at {count} tables. Try more --seconds.")
    return {
        "moves_per_second": moves / result["seconds"],
        **result["ms"],
        "cpu_us": (server_after - server_before) / moves * 1e6,
        "postgres_cpu_us": (database_after - database_before) / moves * 1e6,
        "memory_mib": memory,
    }


def tables(options: argparse.Namespace) -> Figures:
    figures: Figures = {}
    for count in options.tables:
        for name in filter(lambda name: options.only in name, SERVERS):
            # boardgame.io takes seconds to seat a thousand tables, and makes no move meanwhile.
            warm_up = 15 if count > 100 and SERVERS[name][0] == "boardgame" else 2
            with serving(name) as server:
                result = play([server], count, options.seconds, f"--warm-up={warm_up}")
            figures.setdefault(str(count), {})[name] = result
            print(count, name, result, file=sys.stderr)
    return figures


def commits(options: argparse.Namespace) -> Figures:
    figures: Figures = {}
    for kind in KINDS:
        with fresh(kind) as database:
            figures[kind.name] = database.commit_ms()
    postgres = Postgres()
    figures["pgbench_per_second"] = len(postgres.pgbench(64, options.seconds)) / options.seconds
    postgres.drop()
    return figures


def nodes(options: argparse.Namespace) -> Figures:
    figures = {}
    for count in (1, 2, 4):
        with fresh(Postgres) as database, ExitStack() as stack:
            servers = [stack.enter_context(gridfold(database)) for _ in range(count)]
            figures[str(count)] = play(servers, 64, options.seconds)
    return figures


def limits(options: argparse.Namespace) -> Figures:
    """A player may start a game every 2 s, so this load is one of many tables at that pace."""
    figures = {}
    for kind in KINDS:
        for setting in ("off", "on"):
            with fresh(kind) as database, gridfold(database, setting) as server:
                result = play([server], 1_024, options.seconds, "--game-ms=2000")
            figures[f"{kind.name}, limits {setting}"] = result
    return figures


def pairing(_: argparse.Namespace) -> Figures:
    figures: Figures = {}
    for kind in KINDS:
        for seekers in (100, 1_000):
            with fresh(kind) as database, gridfold(database, "on") as server:
                lines = load("pairing", server.address, f"--seekers={seekers}")
                before, after = ({**line, "cpu_ms": server.exact_cpu_ms()} for line in lines)
            figures.setdefault(kind.name, {})[str(seekers)] = after | {
                "cpu_ms": after["cpu_ms"] - before["cpu_ms"]
            }
    return figures


def lobby(_: argparse.Namespace) -> Figures:
    figures = {}
    for pages in (1_000, 10_000):
        with fresh(Sqlite) as database, gridfold(database, "on") as server:
            lines = load("lobby", server.address, f"--pages={pages}")
            figures[str(pages)] = [{**it, "peak_mib": server.peak_memory_mib()} for it in lines]
    return figures


def marks(_: argparse.Namespace) -> Figures:
    figures: Figures = {}
    for kind in KINDS:
        for count in (100_000, 1_000_000):
            with fresh(kind) as database:
                figures.setdefault(kind.name, {})[str(count)] = marking.measure(database, count)
    return figures


def crowd(_options: argparse.Namespace) -> Figures:
    figures = {}
    # One process holds them all, and has only so many files and ports.
    most = min(resource.getrlimit(resource.RLIMIT_NOFILE)[1] - 500, 28_000)
    for count in (0, 5_000, 10_000, most):
        with serving("Gridfold, SQLite") as server:
            lines = load("crowd", server.address, f"--spectators={count}")
            (_, before), (_, idle), (result, _) = ((line, server.memory_mib()) for line in lines)
        figures[str(count)] = {**result, "kib_each": (idle - before) * 1024 / max(count, 1)}
    return figures


def soak(options: argparse.Namespace) -> Figures:
    figures: Figures = {}
    for kind in KINDS:
        for seconds in (options.seconds, 10 * options.seconds):
            with fresh(kind) as database, gridfold(database) as server:
                figures.setdefault(kind.name, {})[str(seconds)] = play([server], 64, seconds)
    return figures


def history(_: argparse.Namespace) -> Figures:
    figures = {}
    for kind in KINDS:
        with fresh(kind) as database:
            figures[kind.name] = growth.measure(database)
    return figures


def tournaments(options: argparse.Namespace) -> Figures:
    figures: Figures = {}
    for kind in KINDS:
        rounds = {}
        for entrants in (options.entrants // 10, options.entrants):
            with fresh(kind) as database, gridfold(database) as server:
                (rounds[str(entrants)],) = load("swiss", server.address, f"--entrants={entrants}")
        arenas = {}
        for think_ms in options.think_ms:
            with fresh(kind) as database, gridfold(database) as server:
                size = [f"--bots={options.bots}", f"--seconds={5 * options.seconds}"]
                (arenas[str(think_ms)],) = load(
                    "arena", server.address, *size, f"--think-ms={think_ms}"
                )
        figures[kind.name] = {"swiss": rounds, "arena": arenas}
    return figures


PARTS: dict[str, Callable[[argparse.Namespace], Figures]] = {
    part.__name__: part
    for part in (
        tables,
        commits,
        nodes,
        limits,
        crowd,
        pairing,
        lobby,
        marks,
        soak,
        history,
        tournaments,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/server/run", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--seconds", type=int, default=6, help="the measured time of each load")
    parser.add_argument("--tables", nargs="+", type=int, default=[1, 64, 1_024])
    parser.add_argument("--entrants", type=int, default=2_000, help="in the larger Swiss")
    parser.add_argument("--bots", type=int, default=1_000, help="in the arena")
    parser.add_argument(
        "--think-ms", nargs="+", type=int, default=[500, 0], help="for a bot's move"
    )
    parser.add_argument("--only", default="", help="only servers with this in their name")
    parser.add_argument("--out", type=Path, default=Path("target/bench"))
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)

    figures = {}
    for part in options.parts:
        print(f"Measuring: {part}", file=sys.stderr)
        figures[part] = PARTS[part](options)
        (options.out / "figures.json").write_text(json.dumps(figures, indent=1))
    if {"64", "1024"} <= figures.get("tables", {}).keys():
        (options.out / "performance.svg").write_text(chart.draw(figures["tables"]))
    print(report.markdown(figures))


if __name__ == "__main__":
    main()
