// Nothing unfinished on the device is written over.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import { cell, clickCells, position } from "./support/line-board.ts";
import { startMarking } from "./support/sea.ts";
import { expect, open, ready, test } from "./support/test.ts";

const button = (page: Page, name: string) => page.getByRole("button", { name });
const shows = (page: Page, ...rows: string[]) => expect.poll(() => position(page)).toEqual(rows);

async function goBackTo(page: Page, list: string, item: RegExp): Promise<void> {
  await button(page, list).click();
  await Promise.all([page.waitForEvent("load"), page.getByRole("dialog").getByRole("link", { name: item }).press("Enter")]);
  await ready(page);
}

test("a game outlasts other games, links and tabs, until it is discarded", async ({ page, context }) => {
  await open(page, "/game");
  await clickCells(page, "a1 b2");
  const tab = await context.newPage();

  await test.step("a link where the computer starts is only looked at", async () => {
    await open(tab, "/game?computer=X&level=1");
    await expect(tab.getByRole("gridcell", { name: /X, last move/ })).toBeVisible();
    await open(tab, "/game");
    await shows(tab, "x..", ".o.", "...");
  });

  await test.step("each tab stays with its own game", async () => {
    await open(tab, "/game?preset=connect-four");
    await clickCells(tab, "d1");
    await open(tab, "/game?moves=c3,c1");
    await clickCells(tab, "a3");
    await expect(button(page, "Unfinished games")).toContainText("2");
    await shows(page, "x..", ".o.", "...");
    await page.reload();
    await shows(page, "x..", ".o.", "...");
    await tab.close();
  });

  await goBackTo(page, "Unfinished games", /Connect Four.*1 move/);
  await expect(cell(page, "d6")).toHaveAccessibleName(/Red/);
  await goBackTo(page, "Unfinished games", /Tic-Tac-Toe.*3 moves/);
  await shows(page, "..o", "...", "x.x");

  await button(page, "Unfinished games").click();
  for (const name of ["Discard · Tic-Tac-Toe", "Discard · Connect Four", "Restore · Tic-Tac-Toe"]) await button(page, name).press("Enter");
  await page.reload();
  await button(page, "Unfinished games").click();
  await expect(page.getByRole("dialog").getByRole("link")).toHaveText([/Tic-Tac-Toe Two players 2 moves/]);
});

test("a restart is undone, even after a reload, and a change of game keeps the old one", async ({ page }) => {
  await open(page, "/game");
  await clickCells(page, "a1 b2");
  await button(page, "Restart").click();
  await shows(page, "...", "...", "...");
  await page.reload();
  await button(page, "Undo").click();
  await shows(page, "x..", ".o.", "...");

  await button(page, "Change game").click();
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await shows(page, "...", "...", "...");
  await goBackTo(page, "Unfinished games", /2 moves/);
  await shows(page, "x..", ".o.", "...");
  await expect(button(page, "Unfinished games")).toBeHidden();
});

test("a marking board outlasts a reset, and a new board in another tab", async ({ page, context }) => {
  await open(page, "/marking");
  await startMarking(page, "Raft: A1\nTug: C3");
  await cell(page, "a1").dblclick();
  await button(page, "Reset").click();
  await button(page, "Clear the marks").click();
  await expect(page.getByText("Ships sunk: 0 of 2")).toBeVisible();
  await page.reload();
  await button(page, "Restore marks").click();
  await expect(page.getByText("Ships sunk: 1 of 2")).toBeVisible();

  const tab = await context.newPage();
  await open(tab, "/marking");
  await button(tab, "New board").click();
  await button(tab, "Start marking").click();
  await expect(tab.getByText("Ships sunk: 0 of 5")).toBeVisible();
  await cell(tab, "e5").click();
  await expect(button(page, "Other boards")).toBeVisible();
  await page.reload();
  await expect(page.getByText("Ships sunk: 1 of 2")).toBeVisible();
  await expect(cell(page, "e5")).not.toHaveAccessibleName(/miss/);
  await tab.close();

  await goBackTo(page, "Other boards", /5 ships.*1 mark/);
  await expect(cell(page, "e5")).toHaveAccessibleName(/miss/);
  await button(page, "Other boards").click();
  await button(page, "Discard").click();
  await page.keyboard.press("Escape");
  await expect(button(page, "Other boards")).toBeHidden();
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("marking-row")))).toHaveLength(1);
});

test("the second format of browser storage opens whole", async ({ server, newVisitor }) => {
  const stored = JSON.parse(readFileSync(join(import.meta.dirname, "../fixtures/browser-2.json"), "utf8")) as { localStorage: Record<string, string> };
  const localStorage = Object.entries(stored.localStorage).map(([name, value]) => ({ name, value }));
  const page = await newVisitor({ storageState: { cookies: [], origins: [{ origin: server.url, localStorage }] } });

  await open(page, "/game");
  await expect(page.locator(".game-head dd")).toHaveText(["2", "1", "3"]);
  await button(page, "Undo").click();
  await shows(page, "o..", ".x.", "...");
  await goBackTo(page, "Unfinished games", /Connect Four.*2 moves/);
  await expect(page.locator(".game-head dd")).toHaveText(["5", "4", "6"]);

  await open(page, "/marking");
  await button(page, "Restore marks").click();
  await expect(cell(page, "c2")).toHaveAccessibleName(/white, miss/);
  await goBackTo(page, "Other boards", /5 × 5/);
  await expect(cell(page, "b2")).toHaveAccessibleName(/red, hit, Tug/);
});
