"""A bot for every line game. It reads GRIDFOLD_URL and GRIDFOLD_TOKEN: see docs/bots.md."""

import asyncio
import os
import random
from itertools import count, takewhile
from typing import Any

from gql import Client, GraphQLRequest
from gql.client import AsyncClientSession
from gql.transport.exceptions import TransportConnectionFailed, TransportError
from gql.transport.websockets import WebsocketsTransport

URL = os.environ.get("GRIDFOLD_URL", "http://127.0.0.1:8080").replace("http", "ws", 1) + "/graphql"
PROTOCOL = "graphql-transport-ws"  # Unless it is named, gql speaks an older one.
PROMPTS = GraphQLRequest("""subscription { prompts {
  kind  cells { row column }  offer { kind version }
  game { id version viewerSeat board { ... on LineBoard { cells } } outcome { winner } }
} }""")


def choose(board: list[list[str | None]], legal: list[dict[str, int]], me: str) -> dict[str, int]:
    """Makes its own longest line, or blocks a longer one. Put your own ideas here."""
    owner = {(r, c): seat for r, row in enumerate(board) for c, seat in enumerate(row)}

    def run(cell: dict[str, int], seat: str, down: int, right: int) -> int:
        beyond = ((cell["row"] + n * down, cell["column"] + n * right) for n in count(1))
        return len(list(takewhile(lambda at: owner.get(at) == seat, beyond)))

    def worth(cell: dict[str, int]) -> tuple[int, bool, float]:
        return max(
            (run(cell, seat, down, right) + run(cell, seat, -down, -right), seat == me, luck)
            for seat, luck in [("FIRST", random.random()), ("SECOND", random.random())]
            for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
        )

    return max(legal, key=worth)


async def answer(session: AsyncClientSession, prompt: dict[str, Any]) -> None:
    game = prompt["game"]

    async def send(name: str, input_type: str, **fields: object) -> None:
        text = f"mutation($i: {input_type}!) {{ {name}(input: $i) {{ userErrors {{ message }} }} }}"
        request = GraphQLRequest(text, variable_values={"i": {"gameId": game["id"], **fields}})
        for error in (await session.execute(request))[name]["userErrors"]:
            print(game["id"], error["message"], flush=True)

    match prompt["kind"]:
        case "INVITATION":
            await send("joinGame" if game["board"] else "declineInvitation", "GameInput")
        case "PLACE":
            move = {"place": choose(game["board"]["cells"], prompt["cells"], game["viewerSeat"])}
            await send("makeMove", "MakeMoveInput", move=move, expectedVersion=game["version"])
        case "OFFER":
            reply = "acceptOffer" if prompt["offer"]["kind"] == "REMATCH" else "dismissOffer"
            await send(reply, "OfferReplyInput", offerVersion=prompt["offer"]["version"])
        case "GAME_OVER":
            print(game["id"], "is over. Winner:", game["outcome"]["winner"], flush=True)


async def main() -> None:
    greeting = {"Authorization": f"Bearer {os.environ['GRIDFOLD_TOKEN']}"}
    while True:  # Whatever is unanswered comes again, so there is nothing to remember.
        transport = WebsocketsTransport(URL, init_payload=greeting, subprotocols=[PROTOCOL])
        try:
            async with Client(transport=transport) as session:
                async for result in session.subscribe(PROMPTS):
                    await answer(session, result["prompts"])
        except TransportError as error:
            cause = str(error.__cause__ if isinstance(error, TransportConnectionFailed) else error)
            if "UNAUTHENTICATED" in cause or "FORBIDDEN" in cause:
                raise SystemExit(f"GRIDFOLD_TOKEN was refused: {cause}") from None
            print("Trying again:", cause, flush=True)
        await asyncio.sleep(1)


if __name__ == "__main__":
    asyncio.run(main())
