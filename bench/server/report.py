"""The figures as Markdown tables, and each target with whether it was met."""

from collections.abc import Iterable, Iterator
from typing import Any

Figures = dict[str, Any]
Target = tuple[str, float, str, float]
DATABASES = ("SQLite", "PostgreSQL")
LOAD = "Moves a second;p50 ms;p99 ms;CPU µs a move;PostgreSQL's µs"


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 20 else f"{value:.1f}" if value >= 2 else f"{value:.2f}"


def table(head: str, rows: Iterable[Iterable[str | float]]) -> str:
    names = head.split(";")
    cells = [[it if isinstance(it, str) else number(it) for it in row] for row in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in [names, ["---"] * len(names), *cells])


def speed(result: Figures) -> list[float]:
    return [result["moves_per_second"], result["p50"], result["p99"]]


def cpu(result: Figures) -> list[float]:
    return [result["cpu_us"], result["postgres_cpu_us"]]


def markdown(figures: Figures) -> str:
    parts = []
    if "tables" in figures:
        head = "Tables;Server;Moves a second;p50 ms;p99 ms;CPU µs a move;PostgreSQL's µs;Memory MiB"
        rows = [
            [
                f"{int(count):,}",
                name,
                *speed(it),
                it["cpu_us"],
                it["postgres_cpu_us"] if "Postgre" in name else "",
                it["memory_mib"],
            ]
            for count, results in figures["tables"].items()
            for name, it in results.items()
        ]
        parts.append(table(head, rows))
    if "commits" in figures:
        parts.append(table("The database alone;Figure", figures["commits"].items()))
    if "nodes" in figures:
        rows = [[count, *speed(it), *cpu(it)] for count, it in figures["nodes"].items()]
        parts.append(table(f"Nodes;{LOAD}", rows))
    if "limits" in figures:
        rows = [[name, *speed(it), *cpu(it)] for name, it in figures["limits"].items()]
        parts.append(table(f"1,024 paced tables;{LOAD}", rows))
    parts += crowd_tables(figures)
    if "crowd" in figures:
        head = "Spectators;To the opponent;An instant reply;To the last spectator;At worst;KiB each"
        rows = [
            [f"{int(count):,}", it["move_ms"]["p50"], it["instant_reply_ms"]["p50"]]
            + (
                [it["last_spectator_ms"]["p50"], it["last_spectator_ms"]["max"], it["kib_each"]]
                if int(count)
                else [""] * 3
            )
            for count, it in figures["crowd"].items()
        ]
        parts.append(table(head, rows))
    if "soak" in figures:
        rows = [
            [name, seconds, *speed(it), it["memory_mib"]]
            for name, results in figures["soak"].items()
            for seconds, it in results.items()
        ]
        parts.append(table("Database;Seconds;Moves a second;p50 ms;p99 ms;Memory MiB", rows))
    if "history" in figures:
        rows = [
            [name, f"{int(games):,}", *pages.values()]
            for name, sizes in figures["history"].items()
            for games, pages in sizes.items()
        ]
        parts.append(table("Database;Games;Lobby ms;Profile;Leaderboard;Explorer;Start-up", rows))
    if "tournaments" in figures:
        parts += tournament_tables(figures["tournaments"])
    verdicts = [
        [
            what,
            value,
            f"{sign} {bound:g}",
            "met" if (value >= bound if sign == "≥" else value <= bound) else "missed",
        ]
        for what, value, sign, bound in targets(figures)
    ]
    return "\n\n".join([*parts, table("Target;Measured;Bound;", verdicts)])


def crowd_tables(figures: Figures) -> Iterator[str]:
    if "pairing" in figures:
        rows = [
            [name, f"{int(seekers):,}", it["cpu_ms"], it["p50"], it["max"]]
            for name, results in figures["pairing"].items()
            for seekers, it in results.items()
        ]
        yield table("Database;Seekers;CPU ms;Wait p50 ms;At worst", rows)
    if "lobby" in figures:
        rows = [
            [f"{int(pages):,}", it["stage"], it["seconds"], it["move_ms"]["p99"], it["peak_mib"]]
            for pages, stages in figures["lobby"].items()
            for it in stages
        ]
        yield table("Home pages;Stage;Seconds;Another game's move, p99 ms;Peak MiB", rows)
    if "marks" in figures:
        rows = [
            [name, f"{int(count):,}", *it.values()]
            for name, results in figures["marks"].items()
            for count, it in results.items()
        ]
        yield table("Database;Marks;Cold ms;Without its snapshot", rows)


def crowd_targets(figures: Figures) -> Iterator[Target]:
    if "nodes" in figures:
        one, two, four = figures["nodes"].values()
        for what, figure, sign, bounds in (
            ("moves", "moves_per_second", "≥", (0.75, 0.8)),
            ("PostgreSQL's CPU a move", "postgres_cpu_us", "≤", (1.5, 1.2)),
        ):
            yield f"Two nodes against one: {what}", two[figure] / one[figure], sign, bounds[0]
            yield f"Four nodes against two: {what}", four[figure] / two[figure], sign, bounds[1]
    for name, results in figures.get("pairing", {}).items():
        few, many = results.values()
        yield f"{name}: CPU for ten times the seekers", many["cpu_ms"] / few["cpu_ms"], "≤", 15
        yield f"{name}: ms to pair 1,000", many["max"], "≤", 3_000
    for it in figures.get("lobby", {}).get("10000", []):
        yield f"10,000 home pages, {it['stage']}: MiB", it["peak_mib"], "≤", 512
        yield f"10,000 home pages, {it['stage']}: p99 ms of a move", it["move_ms"]["p99"], "≤", 50
    for name, results in figures.get("marks", {}).items():
        yield f"{name}: ms to open a long board", max(it["ms"] for it in results.values()), "≤", 260


def tournament_tables(figures: Figures) -> list[str]:
    rounds = [
        [name, f"{int(entrants):,}", it["p50"], it["max"]]
        for name, results in figures.items()
        for entrants, it in results["swiss"].items()
    ]
    arenas = [
        [
            name,
            think_ms,
            it["moves_per_second"],
            it["wait_ms"]["p50"],
            it["wait_ms"]["max"],
            it["unrelated_move_ms"]["p99"],
        ]
        for name, results in figures.items()
        for think_ms, it in results["arena"].items()
    ]
    head = "Database;Bots think ms;Moves a second;Wait p50 ms;At worst;An unrelated move, p99 ms"
    return [table("Database;Entrants;A Swiss round, p50 ms;At worst", rounds), table(head, arenas)]


def tournament_targets(database: str, figures: Figures) -> Iterator[Target]:
    few, many = figures["swiss"].values()
    yield f"{database}: ms to begin a large Swiss round, at worst", many["max"], "≤", 2_000
    growth = many["p50"] / few["p50"]
    yield f"{database}: a Swiss round, as a multiple of one a tenth its size", growth, "≤", 20
    for think_ms, it in figures["arena"].items():
        arena = f"{database}, an arena of bots that think {think_ms} ms"
        yield f"{arena}: ms to be paired, at worst", it["wait_ms"]["max"], "≤", 3_000
        yield f"{arena}: p99 ms of an unrelated move", it["unrelated_move_ms"]["p99"], "≤", 50


def targets(figures: Figures) -> Iterator[Target]:
    """Those whose figures were all measured in this run."""
    tables = figures.get("tables", {})
    for database in DATABASES:
        ours = f"Gridfold, {database}"
        for count, figure, what, other, sign, bound in (
            ("64", "moves_per_second", "moves", "boardgame.io, PostgreSQL", "≥", 65),
            ("64", "moves_per_second", "moves", "boardgame.io, in memory", "≥", 5),
            ("1024", "cpu_us", "CPU", "Colyseus", "≤", 1.5),
        ):
            results = tables.get(count, {})
            if {ours, other} <= results.keys():
                ratio = results[ours][figure] / results[other][figure]
                yield f"{database}: {what}, as a multiple of {other}", ratio, sign, bound
        if ours in tables.get("1", {}) and "commits" in figures:
            beyond = tables["1"][ours]["p50"] - figures["commits"][database]
            yield f"{database}: ms from send to seen, beyond a commit", beyond, "≤", 1
        if "soak" in figures:
            short, long = (it["memory_mib"] for it in figures["soak"][database].values())
            yield (
                f"{database}: memory, as a multiple, after ten times as long",
                long / short,
                "≤",
                1.1,
            )
        if "history" in figures:
            few, many = figures["history"][database].values()
            worst = max(many[page] / few[page] for page in few)
            yield f"{database}: the worst slowdown at a million games", worst, "≤", 2
        if "tournaments" in figures:
            yield from tournament_targets(database, figures["tournaments"][database])
    yield from crowd_targets(figures)
    if crowd := figures.get("crowd"):
        yield (
            "ms to the last of 5,000 spectators, at worst",
            crowd["5000"]["last_spectator_ms"]["max"],
            "≤",
            100,
        )
        delay = max(
            crowd["5000"][it]["p50"] - crowd["0"][it]["p50"]
            for it in ("move_ms", "instant_reply_ms")
        )
        yield "ms that they add to a player's move", delay, "≤", 1
        yield "KiB for each of 10,000 idle spectators", crowd["10000"]["kib_each"], "≤", 12
