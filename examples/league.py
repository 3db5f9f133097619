"""Runs a round robin between bots on the server at GRIDFOLD_URL, and prints the standings.

Each bot gets a new account, and its token in GRIDFOLD_TOKEN.
"""

import argparse
import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

URL = os.environ.get("GRIDFOLD_URL", "http://127.0.0.1:8080")
EXAMPLES = [Path(__file__).with_name(name) for name in 2 * ["bot.py", "random_bot.py"]]


def ask(query: str, token: str = "", **variables: object) -> dict[str, Any]:
    """The one field of the reply. An error or a refusal ends the program."""
    body = json.dumps({"query": query, "variables": variables}).encode()
    headers = {"Content-Type": "application/json"}
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    try:
        reply = json.load(urlopen(Request(f"{URL}/graphql", body, headers)))
    except OSError as error:
        sys.exit(f"{URL}: {error}. Start `gridfold serve`, or set GRIDFOLD_URL.")
    (field,) = (reply.get("data") or {"": {}}).values()
    for problem in reply.get("errors") or field.get("userErrors", []):
        sys.exit(problem["message"])
    return dict(field)


def mutate(
    token: str, name: str, kind: str, wanted: str = "", /, **fields: object
) -> dict[str, Any]:
    payload = f"{{ {wanted} userErrors {{ message }} }}"
    return ask(f"mutation($i: {kind}!) {{ {name}(input: $i) {payload} }}", token, i=fields)


def sign_up(name: str) -> str:
    account = {"username": f"{name[:24]}-{secrets.token_hex(2)}", "password": secrets.token_hex(16)}
    return str(mutate("", "signUp", "CredentialsInput", "token", **account)["token"])


def run(programs: list[Path], preset: str, running: ExitStack) -> None:
    organiser = sign_up("League")
    settings = {"name": "Bot league", "format": "ROUND_ROBIN", "preset": preset, "isListed": False}
    games = {"gamesPerPairing": 2, "breakSeconds": 0, "timeControl": {"initialSeconds": 60}}
    create = ("createTournament", "CreateTournamentInput", "tournament { id }")
    league = mutate(organiser, *create, admission="BOTS", **settings, **games)["tournament"]["id"]
    print(f"Watch it at {URL}/tournament/{league}", flush=True)

    for program in programs:
        token = sign_up(program.stem)
        ask("mutation { becomeBot { userErrors { message } } }", token)
        mutate(token, "joinTournament", "TournamentInput", tournamentId=league)
        environment = {**os.environ, "GRIDFOLD_TOKEN": token}
        command = [sys.executable] * (program.suffix == ".py") + [str(program.resolve())]
        bot = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
        running.callback(bot.terminate)
    mutate(organiser, "startTournament", "TournamentInput", tournamentId=league)

    lines = "standings(first: 30) { nodes { rank points player { username } } }"
    query = f"query($id: ID!) {{ tournament(id: $id) {{ status {lines} }} }}"
    while (tournament := ask(query, id=league))["status"] == "RUNNING":
        time.sleep(0.5)
    for line in tournament["standings"]["nodes"]:
        print(f"{line['rank']:2}. {line['player']['username']:30} {line['points']:4.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="examples/league", description=__doc__)
    parser.add_argument("bots", nargs="*", type=Path, default=EXAMPLES, help="programs to enter")
    parser.add_argument("--preset", default="CONNECT_FOUR", help="what they play")
    options = parser.parse_args()
    for missing in (program for program in options.bots if not program.is_file()):
        parser.error(f"there is no program at {missing}")
    with ExitStack() as stack:
        run(options.bots, options.preset, stack)
