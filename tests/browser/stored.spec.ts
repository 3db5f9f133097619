// What browsers have stored under earlier releases, which must always open.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { expectCells, ownWaters } from "./support/duel.ts";
import { position } from "./support/line-board.ts";
import { Member } from "./support/members.ts";
import { cell } from "./support/sea.ts";
import { expect, open, test } from "./support/test.ts";

const FIXTURES = join(import.meta.dirname, "../fixtures");
const SOURCES = join(import.meta.dirname, "../../frontend/src");

interface Stored {
  cookies?: Record<string, string>;
  localStorage: Record<string, string>;
}

function fixture(name: string): Stored {
  return JSON.parse(readFileSync(join(FIXTURES, name), "utf8")) as Stored;
}

test("the first format of browser storage opens whole", async ({ server, newVisitor }) => {
  const { cookies = {}, localStorage } = fixture("browser-1.json");
  const pairs = (entries: Record<string, string>) => Object.entries(entries).map(([name, value]) => ({ name, value }));
  const page = await newVisitor({ storageState: { cookies: [], origins: [{ origin: server.url, localStorage: pairs(localStorage) }] } });

  await open(page, "/game");
  expect(await position(page)).toEqual(["o..", ".x.", "..x"]);
  await expect(page.locator(".game-head dd")).toHaveText(["1", "0", "0"]);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");

  await open(page, "/marking");
  await expect(page.getByText("Ships sunk: 1 of 2")).toBeVisible();
  await expect(cell(page, "a1")).toHaveAccessibleName(/Raft/);
  await expect(cell(page, "d5")).toHaveAccessibleName(/white, miss/);

  await open(page, "/settings");
  await expect(page.getByLabel("Sounds")).toBeChecked();
  await expect(page.getByLabel("Confirm moves")).toBeChecked();
  await expect(page.getByLabel("Share anonymous statistics")).not.toBeChecked();

  await open(page, "/");
  await expect(page.getByRole("region", { name: "Quick pairing" }).getByLabel("Game")).toHaveValue("gomoku");

  await page.context().addCookies(pairs(cookies).map((cookie) => ({ ...cookie, url: server.url })));
  await open(page, "/settings");
  await expect(page.locator("html")).toHaveAttribute("lang", "fr-FR");
});

test("an unsent move and a half-arranged fleet in their first format open whole", async ({ page, server }) => {
  const [ada, omar] = [await Member.signUp(server, "Ada", page), await Member.signUp(server, "Omar")];
  const [game, duel] = [await ada.meet(omar), await ada.meet(omar, "rules: { duel: { size: 5, shipLengths: [3, 2] } }")];
  const entries = JSON.stringify(fixture("browser-online-1.json").localStorage);
  await page.goto("/healthz");
  await page.evaluate(
    (json) => void Object.assign(localStorage, JSON.parse(json)),
    entries.replaceAll("PLAYER", ada.id).replace("GAME", game).replace("DUEL", duel),
  );

  await open(page, `/game/${game}`);
  await expect(page.getByText("Omar to move")).toBeVisible();
  expect(await position(page)).toEqual(["...", ".x.", "..."]);

  await open(page, `/game/${duel}`);
  await expectCells(ownWaters(page), /Cruiser|Destroyer/, "a1 b1 c1 e3 e4");
});

test("a game of Reversi in its first format opens whole", async ({ page }) => {
  await page.goto("/healthz");
  await page.evaluate((entries) => void Object.assign(localStorage, entries), fixture("browser-3.json").localStorage);

  await open(page, "/game?preset=reversi");

  await expect(page.locator("[data-cell=d6]")).toHaveAccessibleName(/White, last move/);
  await expect(page.locator(".game-head dd")).toHaveText(["2", "1", "3"]);
});

test("a visitor's puzzle rating and later switches open whole", async ({ page }) => {
  await page.goto("/healthz");
  await page.evaluate((entries) => void Object.assign(localStorage, entries), fixture("browser-4.json").localStorage);

  await open(page, "/puzzles");
  await expect(page.locator(".puzzle-record dd").first()).toHaveText(/^1,?437$/);

  await open(page, "/settings");
  await expect(page.getByRole("checkbox", { name: /small/ })).not.toBeChecked();
});

test("every key that the app stores is in a fixture", () => {
  const sources = readdirSync(SOURCES, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".rs"));
  const used = sources.flatMap((name) => readFileSync(join(SOURCES, name), "utf8").match(/(?<=")v\d+\.[a-z.-]+(?=")/g) ?? []);
  const files = readdirSync(FIXTURES).filter((name) => name.startsWith("browser-"));
  const kept = files.flatMap((name) => Object.keys(fixture(name).localStorage));

  expect(used).toContain("v1.theme");
  expect(used.filter((name) => !kept.some((key) => key.startsWith(`gridfold.${name}`)))).toEqual([]);
});
