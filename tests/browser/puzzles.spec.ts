import { readFileSync } from "node:fs";

import type { Page } from "@playwright/test";

import { cell } from "./support/line-board.ts";
import { Member } from "./support/members.ts";
import { button, status } from "./support/online.ts";
import { expect, open, ready, test } from "./support/test.ts";

const SHIPPED = readFileSync("engine/data/shipped.puzzles", "utf8").trim().split("\n");

/** The solver's moves in the puzzle that is on the board. */
async function solution(page: Page): Promise<string[]> {
  await expect(status(page)).toContainText("Find the only move");
  const taken = await page.locator(".tile:has(.piece):not(.tile-ghost)").evaluateAll((tiles) => tiles.map((tile) => tile.dataset.cell).sort().join());
  const last = await page.locator(".tile-last").getAttribute("data-cell");
  const [, moves] = SHIPPED.map((line) => line.split(" / ")).find(([setup]) => setup.endsWith(` ${last}`) && setup.split(" ").slice(1).sort().join() === taken) ?? [];
  return (moves ?? "").split(" ").filter((_, ply) => ply % 2 === 0);
}

async function solve(page: Page, moves: string[]): Promise<void> {
  for (const label of moves) {
    await expect(page.locator(".board-open")).toBeVisible();
    await cell(page, label).press("Enter");
    await expect(cell(page, label)).not.toHaveAccessibleName(/empty/);
  }
  await expect(status(page)).toHaveText("Solved!");
}

const figures = (page: Page) => page.locator(".puzzle-record dd");

test("a player solves the daily puzzle by keyboard, and then needs a hint and the solution", async ({ page, server }) => {
  const ada = await Member.signUp(server, "Ada", page);
  await open(page, "/puzzles?daily");
  await solve(page, await solution(page));
  await expect(figures(page).last()).toHaveText("1");
  const { rating } = await ada.query<{ rating: number }>("puzzleRecord { rating }");
  expect(rating).toBeGreaterThan(1200);
  const first = page.url();

  await page.getByRole("link", { name: "Next puzzle" }).click();
  const [right] = await solution(page);
  expect(page.url()).not.toBe(first);
  await page.reload();
  await button(page, "Hint").click();
  await expect(cell(page, right)).toHaveAccessibleName(/Hint/);
  await button(page, "Solution").click();

  await expect(page.locator(".tile-winning").first()).toBeVisible();
  await expect.poll(async () => Number(await figures(page).first().textContent())).toBeLessThan(rating);
  await page.getByRole("link", { name: "Analyse", exact: true }).click();
  await expect(status(page)).toContainText(/wins in \d/);
});

test("a visitor solves puzzles offline after one visit", async ({ newVisitor, server }) => {
  const page = await newVisitor({ serviceWorkers: "allow" });
  await open(page, "/puzzles");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await server.stop();
  await page.context().setOffline(true);

  await page.goto("/puzzles?preset=side-stacker");
  await ready(page);
  await solve(page, await solution(page));

  await expect.poll(async () => Number(await figures(page).first().textContent())).toBeGreaterThan(1200);
});

test("after a lost game, a player finds the better move", async ({ page, server }) => {
  const [ada, bo] = [await Member.signUp(server, "Ada"), await Member.signUp(server, "Bo", page)];
  const game = await ada.meet(bo, "rules: { preset: CONNECT_FOUR }");
  for (const [ply, column] of [0, 6, 0, 6, 0, 5, 0].entries()) await [ada, bo][ply % 2].mutate("makeMove", `gameId: "${game}", move: { drop: ${column} }`);
  await open(page, `/game/${game}`);

  await page.getByRole("link", { name: "Find the better move" }).click();
  await expect(status(page)).toContainText("You played");
  const column = async () => cell(page, `${" abcdefg"[Number(/\d/.exec(await status(page).innerText()))]}1`);
  await (await column()).click();
  await expect(status(page)).toContainText("Try another");
  await button(page, "Solution").click();
  await expect(status(page)).toHaveText(/^Play \d/);
  await (await column()).click();

  await expect(status(page)).toHaveText("Yes, that is better.");
});

test("the opening book loads only for Connect Four, and makes its empty board exact", async ({ page }) => {
  const books: string[] = [];
  page.on("request", (request) => request.url().endsWith(".book") && books.push(request.url()));
  await open(page, "/analysis?preset=tic-tac-toe");
  await expect(page.getByText("Every move is proven.")).toBeVisible();
  expect(books).toEqual([]);

  await open(page, "/analysis?preset=connect-four");

  await expect(page.locator(".note")).toHaveText(["L20", "L21", "=", "W21", "=", "L21", "L20"]);
  expect(books).toHaveLength(1);
});
