"""One input past each limit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from wire import Json, Socket, Visitor, connect_directly, largest_board, request, response

MIB = 1 << 20
COUNT = "{ onlineCount }"
SHIPS = "board { ... on MarkingBoard { ships { cells { row column } } } }"


@dataclass
class Excess:
    name: str
    # What the refusal must say.
    words: str
    send: Callable[[], str]
    # How long the limit itself allows.
    seconds: int = 0


def area(rows: int) -> str:
    """The argument for the top of the largest board, whose first 100 rows have 100 ships each."""
    corners = f"topLeft: {{ row: 0, column: 0 }}, bottomRight: {{ row: {rows - 1}, column: 999 }}"
    return f"(area: {{ {corners} }})"


def on_socket(socket: Socket, payload: bytes) -> str:
    socket.start(-1, payload)
    return socket.receive()


def with_long_id(socket: Socket) -> str:
    socket.start(10**300, request(COUNT))
    return socket.receive()


def of_requests(port: int, board: str) -> Iterator[Excess]:
    doubling = "".join(f"fragment F{n} on Query {{ ...F{n + 1} ...F{n + 1} }} " for n in range(28))
    lists = '{ __type(name: "Game") { fields { type { fields { type { fields { name } } } } } } }'
    types = "".join(f"a{n}: type {{ name kind ofType {{ name kind }} }} " for n in range(49))
    names = "".join(f"a{n}: name " for n in range(48))
    wide = SHIPS.replace("ships { cells { row column }", f"ships{area(rows=40)} {{ {names}")
    drops = f"explorer(preset: GOMOKU, moves: [{'{drop:1}' * 11_000}]) {{ depth }}"
    copies = f"query($n: String!) {{ {'player(username: $n) { id } ' * 900} }}"
    queries = [
        ("query text", "100000 bytes", COUNT + " " * 100_000),
        ("brackets", "48 brackets", "{ game(id: " + "[" * 50_000),
        ("depth", "20 levels", "{ featuredGame { " + "rematch { " * 20 + "id" + "}" * 22),
        ("expanded size", "2000 parts", f"{{ ...F0 }} {doubling} fragment F28 on Query {COUNT}"),
        ("aliases", "50 aliases", "{" + "".join(f"a{n}: onlineCount " for n in range(51)) + "}"),
        ("a name", "128 bytes", f"{{ {'a' * 90_000}: onlineCount }}"),
        ("arguments", "60000 values", f"{{ {'...F ' * 600} }} fragment F on Query {{ {drops} }}"),
        ("introspection", "2 introspection lists", lists),
        ("its values", "200000 values", f"{{ __schema {{ types {{ fields {{ {types} }} }} }} }}"),
        ("page", "0 to 100 items", "{ games(first: 101) { nodes { id } } }"),
        ("reply", "100000 items", f'{{ game(id: "{board}") {{ a: {SHIPS} b: {SHIPS} }} }}'),
        ("values of a reply", "500000 values", f'{{ game(id: "{board}") {{ {wide} }} }}'),
    ]
    payloads = [(name, words, request(query)) for name, words, query in queries] + [
        ("size", "4194304 bytes", request(COUNT, {"a": "a" * 4 * MIB})),
        ("copies of a variable", "100000 values", request(copies, {"n": "a" * 4_000_000})),
        ("JSON values", "400000 values", request(COUNT, {"a": [0] * 2_000_000})),
        ("JSON objects", "130000 objects", request(COUNT, {"a": [{}] * 1_000_000})),
    ]
    for name, words, payload in payloads:
        yield Excess(f"{name}, HTTP", words, partial(Visitor(port).post, payload))
        yield Excess(f"{name}, socket", words, partial(on_socket, Socket(Visitor(port)), payload))
    yield Excess("id of an operation", "256 bytes", partial(with_long_id, Socket(Visitor(port))))
    padded = Visitor(port).begin("GET", {"Padding": "a" * 65_536})
    yield Excess("headers", "65536 bytes", partial(response, padded))


def of_texts(port: int) -> Iterator[Excess]:
    player, other, long = Visitor(port).sign_in(), Visitor(port).sign_in(), "a" * MIB
    game = {"rules": {"preset": "GOMOKU"}}
    reported = other.data("{ viewer { id } }")["viewer"]["id"]
    texts: list[tuple[str, str, str, str, Json]] = [
        ("username", "32", "signUp", "Credentials", {"username": long, "password": "a" * 8}),
        ("password", "256", "signUp", "Credentials", {"username": "a", "password": long}),
        ("game name", "60", "createGame", "CreateGame", {**game, "name": long}),
        ("idempotency key", "200", "createGame", "CreateGame", {**game, "idempotencyKey": long}),
        ("chat message", "400", "sendMessage", "SendMessage", {"room": {}, "text": long}),
        ("report", "1000", "reportPlayer", "ReportPlayer", {"playerId": reported, "note": long}),
    ]
    for name, words, mutation, kind, given in texts:
        yield Excess(name, words, partial(player.mutate, mutation, f"{kind}Input", given))


def of_holdings(port: int) -> Iterator[Excess]:
    visitor = Visitor(port)
    game = Visitor(port).sign_in().create({"preset": "GOMOKU"})
    quiet = request(
        f'subscription {{ gameEvents(gameId: "{game}", afterVersion: 2) {{ version }} }}'
    )
    sockets = [Socket(visitor) for _ in range(1_200)]
    upgrade = visitor.begin("GET", dict(Socket.UPGRADE))
    yield Excess("sockets of an address", "1200 for one address", partial(response, upgrade))
    for socket in sockets[:75]:
        for name in range(100):
            socket.start(name, quiet)
        socket.send(b'{"type": "ping"}')
        socket.receive()
    yield Excess("subscriptions of a socket", "100 subs", partial(on_socket, sockets[0], quiet))
    yield Excess("subscriptions of an address", "7500 for", partial(on_socket, sockets[-1], quiet))
    for socket in sockets:
        socket.close()

    connections = [connect_directly(port) for _ in range(1_800)]
    for connection in connections:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: bench\r\n\r\n")
        connection.recv(1_000)
    yield Excess("connections of an address", "1800 for", lambda: response(connect_directly(port)))
    for connection in connections:
        connection.close()

    visitor = Visitor(port)
    waiting = {"Content-Length": 4 * MIB, "Expect": "100-continue"}
    bodies = [visitor.begin("POST", waiting) for _ in range(4)]
    for body in bodies:
        body.recv(100)
    yield Excess("large bodies at once", "16 MiB", partial(visitor.ask, COUNT, {"a": "a" * MIB}))
    for body in bodies:
        body.close()

    player = Visitor(port).sign_in()
    for _ in range(100):
        game = Visitor(port).sign_in().create({"preset": "GOMOKU"})
        player.mutate("joinGame", "GameInput", {"gameId": game})
    another = {"rules": {"preset": "GOMOKU"}}
    create = partial(player.mutate, "createGame", "CreateGameInput", another)
    yield Excess("open games", "100 open games", create)

    say = partial(player.mutate, "sendMessage", "SendMessageInput", {"room": {}, "text": "hi"})
    for _ in range(6):
        say()
    yield Excess("a quota", "6 at once", say)


def of_time(port: int) -> Iterator[Excess]:
    def idle() -> str:
        return Socket(Visitor(port), greet=False).receive()

    def slow_headers() -> str:
        return response(Visitor(port).begin("POST", {}, end=""))

    def slow_body() -> str:
        return response(Visitor(port).begin("POST", {"Content-Length": 100}))

    yield Excess("time for connection_init", "within 10 s", idle, seconds=10)
    yield Excess("time for headers", "more than 20s", slow_headers, seconds=20)
    yield Excess("time for a body", "more than 30s", slow_body, seconds=30)


def at_once(port: int) -> Iterator[Excess]:
    yield from of_requests(port, Visitor(port).sign_in().create(largest_board()))
    yield from of_texts(port)
    yield from of_holdings(port)
