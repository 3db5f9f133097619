"""Many requests at once, each of them within the limits and as costly as it can be."""

import base64
import contextlib
import struct
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from excesses import COUNT, MIB, SHIPS, on_socket
from wire import Socket, Visitor, largest_board, request

CLIENTS, SECONDS = 32, 4
AREA = "(area: { topLeft: { row: 0, column: 0 }, bottomRight: { row: 49, column: 999 } })"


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


def unread(port: int) -> str:
    board = Visitor(port).sign_in().create(largest_board())
    query = request(f'{{ game(id: "{board}") {{ {SHIPS} }} }}'.replace("ships", f"ships{AREA}"))
    with contextlib.ExitStack() as held:
        for _ in range(CLIENTS):
            socket = held.enter_context(contextlib.closing(Socket(Visitor(port))))
            for name in range(100):
                socket.start(name, query)
        time.sleep(3 * SECONDS)
    return f"{100 * CLIENTS:,} asked for"


def avatars(port: int) -> str:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return (
            struct.pack("!I", len(data)) + kind + data + struct.pack("!I", zlib.crc32(kind + data))
        )

    png = b"\x89PNG\r\n\x1a\n" + chunk(
        b"IHDR", struct.pack("!IIBBBBB", 5_000, 5_000, 8, 6, 0, 0, 0)
    )
    png += chunk(b"IDAT", zlib.compress(bytes(5_000 * (1 + 4 * 5_000)))) + chunk(b"IEND", b"")
    image = {"image": base64.b64encode(png).decode()}

    def upload(number: int) -> str:
        member = Visitor(port).sign_in()
        member.mutate("signUp", "CredentialsInput", {"username": f"m{number}", "password": "a" * 8})
        return member.mutate("setAvatar", "SetAvatarInput", image)

    with ThreadPoolExecutor(8) as pool:
        return f"{sum('[]' in reply for reply in pool.map(upload, range(8)))} of 8 served"


def floods(port: int) -> Iterator[tuple[str, Callable[[], str]]]:
    heaviest = request(COUNT, {"a": [{"a": 0, "b": "c"}] * 129_000, "b": "a" * 2_000_000})
    create = "mutation($input: CreateGameInput!) { createGame(input: $input) { game { id } } }"
    board = request(create, {"input": {"rules": largest_board()}})

    def on_new_socket() -> str:
        with contextlib.closing(Socket(Visitor(port))) as socket:
            return on_socket(socket, heaviest)

    yield "unfinished 4 MiB bodies and messages", lambda: unfinished(port)
    yield "the heaviest JSON, HTTP", lambda: repeat(lambda: Visitor(port).post(heaviest))
    yield "the heaviest JSON, socket", lambda: repeat(on_new_socket)
    yield "the largest marking board", lambda: repeat(lambda: Visitor(port).sign_in().post(board))
    yield "large replies that nobody reads", lambda: unread(port)
    yield "the largest avatar", lambda: avatars(port)
