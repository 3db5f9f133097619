"""Many requests at once, each of them within the limits and as costly as it can be."""

import base64
import contextlib
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import pictures
from excesses import COUNT, MIB, SHIPS, area, on_socket
from wire import Socket, Visitor, connect_directly, largest_board, request

CLIENTS, SECONDS = 32, 4


def repeat(send: Callable[[], str]) -> str:
    """Sends from many addresses at once, and says how the requests fared."""
    end = time.monotonic() + SECONDS

    def client(_: int) -> list[bool]:
        refusals = []
        while time.monotonic() < end:
            refusals.append("the limit is" in send())
            time.sleep(0.25)
        return refusals

    with ThreadPoolExecutor(CLIENTS) as pool:
        refusals = [refused for each in pool.map(client, range(CLIENTS)) for refused in each]
    return f"{refusals.count(False)} served, {refusals.count(True)} told to retry"


def unfinished(port: int) -> str:
    almost = b" " * (4 * MIB)
    with contextlib.ExitStack() as held:
        for _ in range(250):
            body = held.enter_context(Visitor(port).begin("POST", {"Content-Length": 4 * MIB}))
            socket = held.enter_context(contextlib.closing(Socket(Visitor(port))))
            with contextlib.suppress(ConnectionError):
                body.sendall(almost[1:])
                socket.send(almost, withhold=1)
    return "2,000 MiB sent"


def unfinished_headers(port: int) -> str:
    with contextlib.ExitStack() as held:
        for _ in range(1_800):
            held.enter_context(connect_directly(port)).sendall(
                b"GET / HTTP/1.1\r\nA: " + b"a" * 130_000
            )
        time.sleep(1)
    return "1,800 held open"


def half_a_board(port: int, selection: str) -> bytes:
    """A request for 5,000 ships."""
    board = Visitor(port).sign_in().create(largest_board())
    selection = selection.replace("ships", f"ships{area(rows=50)}")
    return request(f'{{ game(id: "{board}") {{ {selection} }} }}')


def widest(port: int) -> str:
    aliases = "".join(f"{letter * 128}: row " for letter in "ab")
    query = half_a_board(port, SHIPS.replace("row column", f"row column {aliases}"))
    # Many at once would use up the quota of large replies between them, and none would be built.
    sizes = []
    for _ in range(3):
        time.sleep(2.5)
        sizes.append(len(Visitor(port).post(query)) // MIB)
    return f"replies of {sizes} MiB"


def unread(port: int) -> str:
    query = half_a_board(port, SHIPS)
    with contextlib.ExitStack() as held:
        for _ in range(CLIENTS):
            socket = held.enter_context(contextlib.closing(Socket(Visitor(port))))
            for name in range(100):
                socket.start(name, query)
        time.sleep(3 * SECONDS)
    return f"{100 * CLIENTS:,} asked for"


def unread_over_http(port: int) -> str:
    query = half_a_board(port, SHIPS)
    with contextlib.ExitStack() as held:
        for _ in range(60):
            connection = Visitor(port).begin("POST", {"Content-Length": len(query)})
            held.enter_context(connection).sendall(query)
            time.sleep(0.1)
    return "60 asked for"


def full_lobby(port: int) -> str:
    board = largest_board()
    boards = [Visitor(port).sign_in().create(board) for _ in range(50)]
    page = "{ games(first: 100) { nodes { id } } }"
    listed = repeat(lambda: Visitor(port).post(request(page)))
    with contextlib.ExitStack() as held:
        for game in boards[:25]:
            socket = held.enter_context(contextlib.closing(Socket(Visitor(port))))
            events = f'gameEvents(gameId: "{game}") {{ version record board {{ __typename }} }}'
            for name in range(100):
                socket.start(name, request(f"subscription {{ {events} }}"))
        time.sleep(2 * SECONDS)
    return f"pages: {listed}; then 2,500 watchers"


def write_long_log(port: int, database: str) -> None:
    """As game 1, behind the node's back, so that a crowd will find it in no cache."""
    ships = [{"cells": [{"row": 0, "column": 0}]}]
    Visitor(port).sign_in().create({"marking": {"size": 999, "ships": ships}})
    mark = '{"CellMarked":{"cell":[%d,%d],"mark":"White"}}'
    with contextlib.closing(sqlite3.connect(database)) as db, db:
        rows = db.execute("SELECT version, at, data FROM events").fetchall()
        rows += [(n, rows[0][1], mark % divmod(n, 999)) for n in range(3, 100_003)]
        db.executemany("INSERT INTO events (game_id, version, at, data) VALUES (1, ?, ?, ?)", rows)


def long_log(port: int) -> str:
    def open_at(version: int) -> str:
        board = f"board(atVersion: {version}) {{ __typename }}"
        reply = Visitor(port).ask(f'{{ game(id: "000000000001") {{ {board} }} }}')
        return reply if "MarkingBoard" in reply or "the limit is" in reply else sys.exit(reply)

    return f"now: {repeat(lambda: open_at(100_002))}; before: {repeat(lambda: open_at(100_001))}"


def avatars(port: int, name: str, file: bytes) -> str:
    image = {"image": base64.b64encode(file).decode()}

    def upload(number: int) -> str:
        member = Visitor(port).sign_in()
        credentials = {"username": f"{name}{number}", "password": "a" * 8}
        member.mutate("signUp", "CredentialsInput", credentials)
        return member.mutate("setAvatar", "SetAvatarInput", image)

    with ThreadPoolExecutor(8) as pool:
        served = sum('"userErrors":[]' in reply for reply in pool.map(upload, range(8)))
    return f"{served} of 8 served" if served else sys.exit(f"no {name} was decoded")


def floods(port: int) -> Iterator[tuple[str, Callable[[], str]]]:
    heaviest = request(COUNT, {"a": [{"a": 0, "b": "c"}] * 129_000, "b": "a" * 2_000_000})
    create = "mutation($input: CreateGameInput!) { createGame(input: $input) { game { id } } }"
    board = request(create, {"input": {"rules": largest_board()}})

    def on_new_socket() -> str:
        with contextlib.closing(Socket(Visitor(port))) as socket:
            return on_socket(socket, heaviest)

    yield "unfinished 4 MiB bodies and messages", lambda: unfinished(port)
    yield "unfinished headers", lambda: unfinished_headers(port)
    yield "the heaviest JSON, HTTP", lambda: repeat(lambda: Visitor(port).post(heaviest))
    yield "the heaviest JSON, socket", lambda: repeat(on_new_socket)
    yield "the largest marking board", lambda: repeat(lambda: Visitor(port).sign_in().post(board))
    yield "the widest reply", lambda: widest(port)
    yield "replies that nobody reads, HTTP", lambda: unread_over_http(port)
    yield "replies that nobody reads, socket", lambda: unread(port)
    yield "50 of the largest boards, listed", lambda: full_lobby(port)
    yield "a log of 100,000 marks", lambda: long_log(port)
    yield "the largest avatar, PNG", lambda: avatars(port, "png", pictures.png())
    yield "the largest avatar, JPEG", lambda: avatars(port, "jpeg", pictures.progressive_jpeg())
