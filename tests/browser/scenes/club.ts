import type { Page } from "@playwright/test";

import type { Server } from "../support/server.ts";
import { expect } from "../support/test.ts";

interface Payload {
  token: string;
  game: { id: string };
}

/** The ids of the games that `foundClub` leaves. */
export type Club = Record<"playing" | "finished" | "waiting" | "placing" | "firing", string>;

const PASSWORD = "correct horse battery";
const FLEET = [5, 4, 3, 3, 2].map((length, ship) => {
  const cells = Array.from({ length }, (_, at) => `{ row: ${2 * ship}, column: ${ship + at} }`);
  return `{ cells: [${cells.join()}] }`;
});

/** Fills a server with the same players and games every time, and signs `page` in as Ada. */
export async function foundClub(page: Page, server: Server): Promise<Club> {
  const mutate = async (token: string, field: string, input: string, selection = "game { id }"): Promise<Payload> => {
    const response = await fetch(`${server.url}/graphql`, {
      method: "POST",
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify({ query: `mutation { it: ${field}(input: { ${input} }) { ${selection} userErrors { message } } }` }),
    });
    const { data, errors } = await response.json();
    expect(errors ?? data.it.userErrors, field).toEqual([]);
    return data.it;
  };
  const credentials = (name: string) => `username: "${name}", password: "${PASSWORD}"`;
  const signUp = async (name: string) => (await mutate("", "signUp", credentials(name), "token")).token;
  const [ada, omar] = [await signUp("Ada"), await signUp("Omar")];

  const create = async (name: string, preset: string, more = "") =>
    (await mutate(ada, "createGame", `name: "${name}", rules: { preset: ${preset} } ${more}`)).game.id;
  const play = async (gameId: string, moves: string[]) => {
    await mutate(omar, "joinGame", `gameId: "${gameId}"`);
    for (const [at, move] of moves.entries()) {
      await mutate(at % 2 ? omar : ada, "makeMove", `gameId: "${gameId}", move: { ${move} }`);
    }
    return gameId;
  };
  const stacks = ["2 LEFT", "3 LEFT", "2 LEFT", "2 RIGHT", "3 LEFT", "4 RIGHT"].map((move) => move.split(" "));
  const shots = [[0, 0], [1, 1], [5, 1], [2, 2]].map(([row, column]) => `fire: { row: ${row}, column: ${column} }`);
  const fleet = `placeFleet: [${FLEET.join()}]`;

  const club = {
    finished: await play(await create("Autumn final", "CONNECT_FOUR", "rated: true"), [0, 0, 1, 1, 2, 2, 3].map((column) => `drop: ${column}`)),
    waiting: await create("Open table", "GOMOKU"),
    placing: await play(await create("Harbour", "BATTLESHIP"), []),
    firing: await play(await create("High seas", "BATTLESHIP"), [fleet, fleet, ...shots]),
    playing: await play(await create("Friday night", "SIDE_STACKER"), stacks.map(([row, side]) => `stack: { row: ${row}, side: ${side} }`)),
  };
  server.command("grant-moderator", "Ada");
  const query = `mutation { signIn(input: { ${credentials("Ada")} }) { token } }`;
  await page.request.post("/graphql", { data: { query }, headers: { origin: server.url } });
  return club;
}
