"""Whether reading slows down between 10,000 finished games and a million.

The first 10,000 are played. SQL then copies them, with their events, between the same players, so
each profile has a hundred times the games behind it. Rated players and opening positions are made
up in proportion: one for every ten games, and two for every game. Half of those players are active.
"""

import http.client
import json
import statistics
import sys
import time
from pathlib import Path

from databases import Database
from processes import gridfold, load

FEW, TIMES = 10_000, 100
QUERIES = Path(__file__).parents[2] / "frontend/queries"
EXPLORER = """query Explorer {
    explorer(preset: TIC_TAC_TOE, moves: [{ place: { row: 0, column: 0 } }])
    { moves { cell { row column } games firstWins draws secondWins } } }"""

# Each page with the file, the operation and the variables of each query that the web app sends.
Query = tuple[str, str, dict[str, object]]


def pages(player: dict[str, str]) -> dict[str, list[Query]]:
    lists, profile, ranking = (
        (QUERIES / f"{name}.graphql").read_text() for name in ("lobby", "profile", "leaderboard")
    )
    return {
        "Lobby": [
            (lists, "LobbyGames", {"status": it, "order": "NEWEST"})
            for it in ("WAITING", "PLAYING", "FINISHED")
        ],
        "Profile": [
            (profile, "PlayerProfile", {"id": player["id"]}),
            (lists, "PlayerGames", {"player": player["id"]}),
        ],
        "Leaderboard": [(ranking, "Ranking", {"preset": "TIC_TAC_TOE", "bots": False})],
        "Explorer": [(EXPLORER, "Explorer", {})],
    }


def measure(database: Database) -> dict[str, dict[str, float]]:
    """The median milliseconds of each page and of start-up, by the number of games."""
    with gridfold(database) as server:
        while database.count("SELECT count(*) FROM games WHERE status = 'finished'") < FEW:
            list(
                load(
                    "tables",
                    "gridfold",
                    server.address,
                    "--tables=64",
                    "--seconds=1",
                    "--warm-up=0",
                )
            )
    database.execute(
        f"CREATE TABLE originals AS SELECT * FROM games ORDER BY created_at DESC LIMIT {FEW}"
    )
    figures = {}
    for start, end in ((0, 1), (1, TIMES)):
        grow(database, start, end)
        database.settle()
        figures[str(database.count("SELECT count(*) FROM games"))] = time_pages(database)
    return figures


def grow(database: Database, start: int, end: int) -> None:
    """From `start` times the first games to `end` times."""

    def numbers(low: int, high: int) -> str:
        return f"""WITH RECURSIVE numbers (n) AS
            (SELECT CAST({low} AS bigint)
             UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {high})"""

    copy = "(id + n * 7919000000000007) % 1152921504606846976"
    players = numbers(start * FEW // 10, end * FEW // 10)
    script = f"""
        {players} INSERT INTO players
            (id, name, name_key, is_guest, is_moderator, is_banned, created_at, last_active_at)
            SELECT 1000 + n, 'p' || n, 'p' || n, false, false, false, 0, 0 FROM numbers;
        {players} INSERT INTO standings
            (player_id, preset, games_played, value, deviation, volatility, at)
            SELECT 1000 + n, 'tic-tac-toe', 10, 1000 + n * 7919 % 100003 / 100.0, 80, 0.06,
                n % 2 * {int(time.time() * 1e3)}
            FROM numbers;
        {numbers(start * FEW * 2, end * FEW * 2)} INSERT INTO tallies
            SELECT 'tic-tac-toe', 1 + n * 1000000000039, 0, 0, 1, 0, 0 FROM numbers"""
    if start > 0:
        script += f""";
        {numbers(start, end)} INSERT INTO games
            SELECT {copy}, status, preset, is_listed, is_private, creator, invited, first_player,
                second_player, is_scored, winner,
                created_at - n * 86400000, changed_at - n * 86400000, check_at
            FROM numbers CROSS JOIN originals ORDER BY 12;
        CREATE TEMPORARY TABLE copies AS {numbers(start, end)}
            SELECT {copy} AS id, id AS original FROM numbers CROSS JOIN originals ORDER BY 1;
        CREATE TEMPORARY TABLE streams AS
            SELECT events.* FROM originals JOIN events ON game_id = id;
        CREATE INDEX streams_by_game ON streams (game_id, version);
        INSERT INTO events
            SELECT id, version, at, receipt, data
            FROM copies CROSS JOIN streams WHERE game_id = original"""
    database.execute(script)


def time_pages(database: Database) -> dict[str, float]:
    start_ups = []
    for _ in range(7):
        with gridfold(database) as server:
            start_ups.append(server.start_up_ms)
    with gridfold(database) as server:
        connection = http.client.HTTPConnection(server.address)

        def ask(query: str, name: str, variables: dict[str, object]) -> bytes:
            body = json.dumps({"query": query, "operationName": name, "variables": variables})
            connection.request(
                "POST", "/graphql", body.encode(), {"Content-Type": "application/json"}
            )
            reply = connection.getresponse().read()
            if b'"errors"' in reply:
                sys.exit(f"the server refused {name}: {reply!r}")
            return reply

        def median_ms(queries: list[Query]) -> float:
            times = []
            for _ in range(100):
                began = time.perf_counter()
                for query in queries:
                    ask(*query)
                times.append(time.perf_counter() - began)
            return statistics.median(times) * 1e3

        newest = ask(
            "query Newest { games(first: 1) { nodes { firstPlayer { id username } } } }",
            "Newest",
            {},
        )
        player = json.loads(newest)["data"]["games"]["nodes"][0]["firstPlayer"]
        figures = {page: median_ms(queries) for page, queries in pages(player).items()}
    return {**figures, "Start-up": statistics.median(start_ups)}
