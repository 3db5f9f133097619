import type { Page } from "@playwright/test";

import { violations } from "./support/axe.ts";
import { announcement, cell, clickCells } from "./support/line-board.ts";
import { button, startGame, status, takeTurns } from "./support/online.ts";
import { expect, open, ready, test } from "./support/test.ts";

const count = (page: Page) => page.getByRole("img", { name: /^Black \d+, White \d+/ });

test("on the device, discs turn over by keyboard, and a pass is announced", async ({ page }) => {
  await open(page, "/game?preset=reversi");
  await expect(page.getByRole("gridcell", { name: /playable$/ })).toHaveCount(4);
  await clickCells(page, "a1");
  await expect(page.locator(".board-remark")).toContainText("would turn none over");

  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(announcement(page)).toContainText("turning d4. Black 4, White 1. White’s turn");
  await expect(cell(page, "d4").locator(".disc")).toHaveCSS("animation-name", "turn-black");

  await clickCells(page, "c3 b3 b2 f5 a3 a1 c1");
  await expect(announcement(page)).toContainText("Black cannot move, and passes. White’s turn");
  await expect(page.locator(".board-remark")).toHaveText("Black cannot move, and passes.");
  expect(await violations(page)).toEqual([]);

  await page.reload();
  await ready(page);
  await button(page, "Undo").click();
  await expect(cell(page, "c1")).toHaveAccessibleName(/empty, playable/);
  await expect(status(page)).toHaveText("White’s turn");
});

test("the computer moves twice when the person has to pass", async ({ page }) => {
  await open(page, "/game?preset=reversi&moves=d3,c3,b3,b2,f5,a3,a1,c1&level=2&computer=O");

  await expect(status(page)).toHaveText("Your turn");
  expect(await page.getByRole("gridcell", { name: /Black|White/ }).count()).toBeGreaterThan(12);
});

test("online, a game ends by its count and is reviewed", async ({ page: ada, newVisitor }) => {
  const bo = await newVisitor();
  await startGame(ada, bo, { rules: { preset: "REVERSI" }, timeControl: { initialSeconds: 600 } });

  await takeTurns([ada, bo], "e6 f4 e3 f6 g5 d6 e7 f5 c5");

  await expect(status(ada)).toContainText("You won");
  await expect(count(bo)).toHaveAccessibleName("Black 13, White 0.");
  await ada.getByRole("link", { name: "Review the game" }).click();
  await expect(ada.getByRole("list", { name: "Mistakes" })).toContainText("f5?");
});

test("a game in the usual notation is imported and analysed", async ({ page }) => {
  await open(page, "/analysis");
  await button(page, "Import a game").click();
  await page.getByLabel("Moves or events").fill("F5d6C3");
  await button(page, "Open").click();

  await expect(page).toHaveURL(/preset=reversi&moves=f5,d6,c3/);
  await expect(count(page)).toHaveAccessibleName("Black 5, White 2.");
  await expect(cell(page, "d3")).toHaveAccessibleName(/playable, .+/);
});
