"""A bare client for a local node, which can also stop half-way through a request."""

import http.client
import itertools
import json
import socket
import struct
from typing import Any

Json = dict[str, Any]
PATIENCE = 60
_addresses = itertools.count(1)


class Visitor:
    """Someone at an address of their own, as the trusted proxy would report it."""

    def __init__(self, port: int) -> None:
        self.port = port
        high, low = divmod(next(_addresses), 256)
        self.headers = {"Content-Type": "application/json", "X-Forwarded-For": f"10.0.{high}.{low}"}

    def sign_in(self) -> "Visitor":
        token = self.data("mutation { signInAsGuest { token } }")["signInAsGuest"]["token"]
        self.headers["Authorization"] = f"Bearer {token}"
        return self

    def post(self, body: bytes) -> str:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request("POST", "/graphql", body, self.headers)
            return connection.getresponse().read().decode()
        finally:
            connection.close()

    def ask(self, query: str, variables: Json | None = None) -> str:
        return self.post(request(query, variables))

    def data(self, query: str) -> Json:
        reply = json.loads(self.ask(query))
        if "errors" in reply:
            raise RuntimeError(reply["errors"])
        return dict(reply["data"])

    def mutate(self, name: str, kind: str, given: Json, fields: str = "") -> str:
        selection = f"{name}(input: $input) {{ {fields} userErrors {{ message }} }}"
        return self.ask(f"mutation($input: {kind}!) {{ {selection} }}", {"input": given})

    def create(self, rules: Json) -> str:
        reply = self.mutate("createGame", "CreateGameInput", {"rules": rules}, "game { id }")
        return str(json.loads(reply)["data"]["createGame"]["game"]["id"])

    def begin(self, method: str, headers: Json, end: str = "\r\n") -> socket.socket:
        """A connection that has sent a request's headers."""
        lines = "".join(f"{name}: {value}\r\n" for name, value in (self.headers | headers).items())
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)
        connection.sendall(f"{method} /graphql HTTP/1.1\r\nHost: bench\r\n{lines}{end}".encode())
        return connection


class Socket:
    UPGRADE = (
        ("Connection", "Upgrade"),
        ("Upgrade", "websocket"),
        ("Sec-WebSocket-Version", "13"),
        ("Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA=="),
        ("Sec-WebSocket-Protocol", "graphql-transport-ws"),
    )

    def __init__(self, visitor: Visitor, greet: bool = True) -> None:
        self.connection = visitor.begin("GET", dict(self.UPGRADE))
        self.reader = self.connection.makefile("rb")
        while self.reader.readline().strip():
            pass
        if greet:
            self.send(b'{"type": "connection_init"}')
            self.receive()

    def send(self, message: bytes, withhold: int = 0) -> None:
        # A mask of zeros leaves the payload as it is.
        header = struct.pack("!BBQI", 0x81, 0xFF, len(message), 0)
        self.connection.sendall(header + message[: len(message) - withhold])

    def start(self, name: int, payload: bytes) -> None:
        self.send(b'{"type": "subscribe", "id": "%d", "payload": %b}' % (name, payload))

    def receive(self) -> str:
        """The next message, or the reason for closing."""
        while True:
            kind, length = self.reader.read(2)
            if length > 125:
                length = int.from_bytes(self.reader.read(2 if length == 126 else 8))
            payload = self.reader.read(length)
            if kind == 0x81:
                return payload.decode()
            if kind == 0x88:
                return payload[2:].decode()

    def close(self) -> None:
        self.reader.close()
        self.connection.close()


def connect_directly(port: int) -> socket.socket:
    """From a loopback address that the node does not take for its proxy."""
    return socket.create_connection(("127.0.0.1", port), PATIENCE, ("127.0.0.2", 0))


def request(query: str, variables: Json | None = None) -> bytes:
    return json.dumps({"query": query, "variables": variables}, separators=(",", ":")).encode()


def response(connection: socket.socket) -> str:
    with connection:
        reply = http.client.HTTPResponse(connection)
        reply.begin()
        return f"{reply.status} {reply.reason} {reply.read().decode()}"


def largest_board() -> Json:
    """10,000 ships of 10 cells."""
    cells = [{"row": number // 1_000, "column": number % 1_000} for number in range(100_000)]
    ships = [{"cells": cells[start : start + 10]} for start in range(0, len(cells), 10)]
    return {"marking": {"size": 1_000, "ships": ships}}
