// The programs in examples/ and the guide to them, run as their readers would. No browser is needed.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";

import { buildSchema, parse, validate } from "graphql";

import { Member } from "./support/members.ts";
import { test as base, expect } from "./support/test.ts";

/** Both are made by `scripts/setup examples`. */
const PYTHON = resolve("target/python/bin/python");
const WHEELS = resolve("target/wheels");

interface Program {
  /** Everything that it has printed. */
  output: () => string;
  exitCode: Promise<number>;
}

function endGroup(leader: number): void {
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // All of it has ended by itself.
  }
}

const test = base.extend<{ run: (words: string[], variables?: Record<string, string>) => Program }>({
  run: async ({ server }, use) => {
    if (!existsSync(WHEELS)) throw new Error(`${WHEELS} is missing. Run scripts/setup examples.`);
    for (const folder of ["examples", "node_modules"]) symlinkSync(resolve(folder), join(server.folder, folder));
    const children: ChildProcess[] = [];
    await use(([command, ...words], variables) => {
      const env = { ...process.env, GRIDFOLD_URL: server.url, no_proxy: "127.0.0.1", ...variables };
      const child = spawn(command!, words, { cwd: server.folder, env, detached: true });
      children.push(child);
      let output = "";
      for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += String(text)));
      // A program that it left in the background would hold its output open.
      child.once("exit", () => endGroup(child.pid!));
      return { output: () => output, exitCode: once(child, "close").then(([code]) => code) };
    });
    for (const child of children) if (child.exitCode === null && child.signalCode === null) endGroup(child.pid!);
  },
});

function snippets(language: string): string[] {
  const fence = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms");
  return [...readFileSync("docs/bots.md", "utf8").matchAll(fence)].map(([, text]) => text!);
}

test("the guide leads from nothing to a bot that plays a whole game", async ({ run }) => {
  const offline = { PIP_NO_INDEX: "1", PIP_FIND_LINKS: WHEELS };

  const guide = run(["bash", "-eo", "pipefail", "-c", snippets("sh").join("\n")], offline);

  expect(await guide.exitCode, guide.output()).toBe(0);
  expect(guide.output()).toContain('{"username":"Robo","isBot":true}');
  expect(guide.output()).toMatch(/[XO] wins: LINE|No winner: BOARD_FULL/);
  expect(guide.output()).toContain('[First "Robo"]');
  const schema = buildSchema(readFileSync("schema.graphql", "utf8"));
  expect(snippets("graphql").map((text) => validate(schema, parse(text)))).toEqual([[]]);
});

test("the bot and the spectator carry on through a crash of the server", async ({ run, server }) => {
  const [ada, robo] = [await Member.signUp(server, "Ada"), await Member.signUp(server, "Robo")];
  const { secret, apiToken } = await robo.mutate("createApiToken", 'name: "Bot", scopes: [PLAY]', "secret apiToken { id }");
  const invite = async (preset: string) => (await ada.mutate("createGame", `rules: { preset: ${preset} }, invite: "Robo"`, "game { id }")).game.id;
  const [duel, game] = [await invite("BATTLESHIP"), await invite("CONNECT_FOUR")];
  const bot = run([PYTHON, "examples/bot.py"], { GRIDFOLD_TOKEN: secret });
  const spectator = run(["npx", "tsx", "examples/spectator.ts", game]);
  const exchange = async (version: number) => {
    await expect.poll(spectator.output).toContain(`\n${version}. `);
    await ada.mutate("makeMove", `gameId: "${game}", move: { drop: 3 }`);
    await expect.poll(spectator.output).toContain(`\n${version + 2}. PiecePlayed`);
  };

  await exchange(3);
  await server.restart();
  await exchange(5);
  await ada.mutate("resign", `gameId: "${game}"`);

  expect(await spectator.exitCode).toBe(0);
  expect(spectator.output().match(/^\d+(?=\. )/gm)).toEqual(["1", "2", "3", "4", "5", "6", "7", "8"]);
  expect(spectator.output()).toContain("O wins: RESIGNATION");
  await expect.poll(bot.output).toContain(`${game} is over. Winner: SECOND`);
  expect(await (await fetch(`${server.url}/export/games/${duel}.jsonl`)).text()).toContain('"reason":"Aborted"');

  await robo.mutate("revokeApiToken", `tokenId: "${apiToken.id}"`);
  expect(await bot.exitCode).toBe(1);
  expect(bot.output()).toContain("GRIDFOLD_TOKEN was refused");
});

test("each example is under 80 lines", () => {
  for (const file of ["bot.py", "spectator.ts"]) {
    expect(readFileSync(join("examples", file), "utf8").trimEnd().split("\n").length, file).toBeLessThan(80);
  }
});

test("one command runs a league between the example bots", async ({ run }) => {
  const league = run(["examples/league", "--preset", "TIC_TAC_TOE"], { PIP_NO_INDEX: "1", PIP_FIND_LINKS: WHEELS });

  expect(await league.exitCode, league.output()).toBe(0);
  const points = [...league.output().matchAll(/^ \d\. \S+ +([\d.]+)$/gm)].map(([, score]) => Number(score));
  expect([points.length, points.reduce((sum, score) => sum + score, 0)]).toEqual([4, 12]);
});

test("two example bots that seek a game meet and finish it", async ({ run, server }) => {
  const start = async (name: string) => {
    const member = await Member.signUp(server, name);
    await member.mutate("becomeBot", "");
    const { secret } = await member.mutate("createApiToken", 'name: "Bot", scopes: [PLAY]', "secret");
    return run([PYTHON, "examples/bot.py"], { GRIDFOLD_TOKEN: secret, GRIDFOLD_SEEK: "CONNECT_FOUR" });
  };

  for (const bot of [await start("Robo"), await start("Auto")]) await expect.poll(bot.output).toContain("is over. Winner:");
});
