import type { Page } from "@playwright/test";

import { Member } from "../support/members.ts";
import type { Server } from "../support/server.ts";

const SHIPS = [5, 4, 3, 3, 2].map((length, ship) => {
  const cells = Array.from({ length }, (_, at) => `{ row: ${2 * ship}, column: ${ship + at} }`);
  return `{ cells: [${cells.join()}] }`;
});
const FLEET = `placeFleet: [${SHIPS.join()}]`;
const SHOTS = [[0, 0], [1, 1], [5, 1], [2, 2]].map(([row, column]) => `fire: { row: ${row}, column: ${column} }`);
const DROPS = [0, 0, 1, 1, 2, 2, 3].map((column) => `drop: ${column}`);
const STACKS = [[2, "LEFT"], [3, "LEFT"], [2, "LEFT"], [2, "RIGHT"], [3, "LEFT"], [4, "RIGHT"]].map(
  ([row, side]) => `stack: { row: ${row}, side: ${side} }`,
);

/** The ids of the games that `seedServer` creates. */
export type SeededGames = Awaited<ReturnType<typeof seedServer>>;

/** Fills a server with the same players and games every time, and signs `page` in as Ada. */
export async function seedServer(page: Page, server: Server) {
  const ada = await Member.signUp(server, "Ada", page);
  const omar = await Member.signUp(server, "Omar");
  const terms = (name: string, preset: string) => `name: "${name}", rules: { preset: ${preset} }`;
  const open = async (host: Member, input: string) => (await host.mutate("createGame", input, "game { id }")).game.id;
  const play = async (input: string, moves: string[]) => {
    const id = await ada.meet(omar, input);
    for (const [at, move] of moves.entries()) await (at % 2 ? omar : ada).mutate("makeMove", `gameId: "${id}", move: { ${move} }`);
    return id;
  };

  await omar.say("Anyone for a game of Gomoku?");
  await open(omar, terms("Five stones", "GOMOKU"));
  await omar.mutate("reportPlayer", `playerId: "${ada.id}", note: "She wins too often."`);
  server.command("grant-moderator", "Ada");
  return {
    finished: await play(`${terms("Autumn final", "CONNECT_FOUR")}, rated: true`, DROPS),
    waiting: await open(ada, terms("Open table", "TIC_TAC_TOE")),
    placing: await play(terms("Harbour", "BATTLESHIP"), []),
    firing: await play(terms("High seas", "BATTLESHIP"), [FLEET, FLEET, ...SHOTS]),
    clocked: await play(`${terms("By post", "GOMOKU")}, timeControl: { initialSeconds: 86400 }`, []),
    playing: await play(terms("Friday night", "SIDE_STACKER"), STACKS),
  };
}
