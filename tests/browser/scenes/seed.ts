import type { Page } from "@playwright/test";

import { Member } from "../support/members.ts";
import type { Server } from "../support/server.ts";
import { expect } from "../support/test.ts";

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

interface Round {
  currentRound: number;
  liveGames: { id: string; firstPlayer: { id: string }; secondPlayer: { id: string } }[];
}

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
  server.command("grant-admin", "Ada");
  return {
    ...(await seedTournaments(server, ada)),
    finished: await play(`${terms("Autumn final", "CONNECT_FOUR")}, rated: true`, DROPS),
    waiting: await open(ada, terms("Open table", "TIC_TAC_TOE")),
    placing: await play(terms("Harbour", "BATTLESHIP"), []),
    firing: await play(terms("High seas", "BATTLESHIP"), [FLEET, FLEET, ...SHOTS]),
    clocked: await play(`${terms("By post", "GOMOKU")}, timeControl: { initialSeconds: 86400 }`, []),
    playing: await play(terms("Friday night", "SIDE_STACKER"), STACKS),
  };
}

/** They are unlisted and have entrants of their own, which keeps their games off the other pages. */
async function seedTournaments(server: Server, organiser: Member) {
  const entrants: Member[] = [];
  for (const name of ["Lena", "Samir", "Mei", "Kofi", "Inès"]) entrants.push(await Member.signUp(server, name));
  const started = async (terms: string) => {
    const id = await organiser.organise(`${terms}, isListed: false`, entrants);
    await organiser.mutate("startTournament", `tournamentId: "${id}"`);
    return id;
  };
  /** Waits for a round's two games. In each, whoever entered later resigns. */
  const finishRound = async (id: string, round: number) => {
    const read = (fields: string) => organiser.query<Round>(`tournament(id: "${id}") { ${fields} }`);
    await expect.poll(async () => (await read("currentRound")).currentRound).toBe(round);
    for (const { id: game, firstPlayer, secondPlayer } of (await read("liveGames { id firstPlayer { id } secondPlayer { id } }")).liveGames) {
      await entrants.filter((it) => [firstPlayer.id, secondPlayer.id].includes(it.id)).at(-1)?.mutate("resign", `gameId: "${game}"`);
    }
  };
  const podium = await started('name: "Spring cup", format: ROUND_ROBIN');
  for (const round of [1, 2, 3, 4, 5]) await finishRound(podium, round);
  const swiss = await started('name: "Club evening", format: SWISS, rounds: 4');
  for (const round of [1, 2]) await finishRound(swiss, round);
  await expect.poll(async () => (await organiser.query<Round>(`tournament(id: "${swiss}") { currentRound }`)).currentRound).toBe(3);
  return { podium, swiss, upcoming: await organiser.organise('name: "Class 4B", format: ARENA, durationSeconds: 1800, isListed: false', entrants) };
}
