"""A bot for every line game. It reads GRIDFOLD_URL and GRIDFOLD_TOKEN: see docs/bots.md."""

import asyncio
import os
from functools import partial

import strategy
from gql import Client, GraphQLRequest
from gql.client import AsyncClientSession
from gql.transport.exceptions import TransportConnectionFailed, TransportError
from gql.transport.websockets import WebsocketsTransport

URL = os.environ.get("GRIDFOLD_URL", "http://127.0.0.1:8080").replace("http", "ws", 1) + "/graphql"
SEEK = os.environ.get("GRIDFOLD_SEEK")  # A preset, such as CONNECT_FOUR, to play other bots at.
PROTOCOL = "graphql-transport-ws"  # Unless it is named, gql speaks an older one.
PROMPTS = GraphQLRequest("""subscription { prompts {
  kind  cells { row column }  offer { kind version }
  game { id version viewerSeat board { ... on LineBoard { cells } } outcome { winner } }
} }""")


async def send(session: AsyncClientSession, name: str, input_type: str, **fields: object) -> None:
    text = f"mutation($i: {input_type}!) {{ {name}(input: $i) {{ userErrors {{ message }} }} }}"
    reply = await session.execute(GraphQLRequest(text, variable_values={"i": fields}))
    for error in reply[name]["userErrors"]:
        print(name, error["message"], flush=True)


async def play(session: AsyncClientSession) -> None:
    seek = partial(send, session, "seekGame", "SeekGameInput", preset=SEEK, rated=True)
    if SEEK:
        await seek()
    async for result in session.subscribe(PROMPTS):
        prompt, game = result["prompts"], result["prompts"]["game"]
        act = partial(send, session, gameId=game["id"])
        if prompt["kind"] == "INVITATION":
            await act("joinGame" if game["board"] else "declineInvitation", "GameInput")
        elif prompt["kind"] == "PLACE":
            cell = strategy.choose(game["board"]["cells"], prompt["cells"], game["viewerSeat"])
            move = {"place": cell}
            await act("makeMove", "MakeMoveInput", move=move, expectedVersion=game["version"])
        elif prompt["kind"] == "OFFER":
            reply = "acceptOffer" if prompt["offer"]["kind"] == "REMATCH" else "dismissOffer"
            await act(reply, "OfferReplyInput", offerVersion=prompt["offer"]["version"])
        elif prompt["kind"] == "GAME_OVER":
            print(game["id"], "is over. Winner:", game["outcome"]["winner"], flush=True)
            if SEEK:
                await seek()


async def main() -> None:
    greeting = {"Authorization": f"Bearer {os.environ['GRIDFOLD_TOKEN']}"}
    while True:  # Whatever is unanswered comes again, so there is nothing to remember.
        transport = WebsocketsTransport(URL, init_payload=greeting, subprotocols=[PROTOCOL])
        try:
            async with Client(transport=transport) as session:
                await play(session)
        except TransportError as error:
            cause = str(error.__cause__ if isinstance(error, TransportConnectionFailed) else error)
            if "UNAUTHENTICATED" in cause or "FORBIDDEN" in cause:
                raise SystemExit(f"GRIDFOLD_TOKEN was refused: {cause}") from None
            print("Trying again:", cause, flush=True)
        await asyncio.sleep(1)


if __name__ == "__main__":
    asyncio.run(main())
