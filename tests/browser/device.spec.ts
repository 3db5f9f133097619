import { cell, clickCells, position } from "./support/line-board.ts";
import { expect, open, ready, test } from "./support/test.ts";

const SAVED = "gridfold.v1.device-game";

test("two people keep a score across games, undo and a reload", async ({ page }) => {
  const score = page.locator(".game-head dd");
  await open(page, "/");
  await page.getByRole("link", { name: "Play on this device" }).click();
  await clickCells(page, "a1 a2 b1 b2 c1");
  await page.getByRole("dialog", { name: "X wins" }).getByRole("button", { name: "New game" }).click();
  await clickCells(page, "b2 a1 c3");
  await page.getByRole("button", { name: "Undo" }).click();

  await page.reload();
  await ready(page);

  expect(await position(page)).toEqual(["o..", ".x.", "..."]);
  await expect(score).toHaveText(["1", "0", "0"]);
  await expect(page).toHaveTitle("X’s turn · Tic-Tac-Toe · Gridfold");
  await page.getByRole("button", { name: "Restart" }).click();
  await expect(page.getByRole("gridcell", { name: "empty" })).toHaveCount(9);
  await expect(score).toHaveText(["1", "0", "0"]);
});

test("a loss to the computer stays a loss when the seats change", async ({ page }) => {
  const wins = (player: string) => page.locator(".game-head .player", { hasText: player }).locator("dd");
  // X has two ways to win, and only one can be blocked.
  await open(page, "/game?computer=X&level=8&moves=a1,b1,b2,c3,a2");
  await clickCells(page, "a3");
  await page.getByRole("dialog", { name: "The computer wins" }).getByRole("button", { name: "Close" }).click();

  await page.getByRole("button", { name: "Change game" }).click();
  await page.getByRole("dialog").getByRole("combobox").last().selectOption("You");
  await page.getByRole("button", { name: "Start", exact: true }).click();

  await expect(page.locator(".game-status")).toHaveText("Your turn");
  await expect(wins("Level 8")).toHaveText("1");
  await expect(wins("You")).toHaveText("0");
});

test("any size can be played and shared, and a second tab keeps up", async ({ page, context, newVisitor }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const tab = await context.newPage();
  await open(tab, "/game");
  await open(page, "/game");
  await page.getByRole("button", { name: "Change game" }).click();
  await page.getByRole("radio", { name: "Custom game" }).check();
  await page.getByRole("radio", { name: "Dropped" }).check();
  await page.getByLabel("Line length").fill("4");
  await expect(page.getByText("On this board a line is 3 to 3 cells long, not 4.")).toBeVisible();
  await page.getByLabel("Columns").fill("5");
  await page.getByRole("button", { name: "Start", exact: true }).click();
  // The old board has a b1 too, and its element becomes another cell.
  await expect(cell(page, "e1")).toBeVisible();
  await clickCells(page, "b1 b1");

  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByText("Link copied.")).toBeVisible();
  const friend = await newVisitor();
  await open(friend, await page.evaluate(() => navigator.clipboard.readText()));

  for (const screen of [friend, tab]) await expect.poll(() => position(screen)).toEqual([".....", ".o...", ".x..."]);
});

test("a link restores a position, and an impossible one says what is wrong", async ({ page }) => {
  await open(page, "/game?board=1,2,0,0,1,0,0,0,0&currentPlayer=O");
  await clickCells(page, "c3");

  for (const [query, message] of [
    ["board=1,1,0,0,0,0,0,0,0", "X has 2 pieces and O has 0."],
    ["board=1,0,0,0,0,0,0,0,0&currentPlayer=X", "In this position it is O’s turn."],
    ["board=<b>,0", "“<b>” cannot be used for board. Each cell is 0 (empty), 1 (X) or 2 (O)."],
  ]) {
    await open(page, `/game?${query}`);
    await expect(page.getByRole("alert")).toContainText(message);
  }

  await page.getByRole("button", { name: "Play without the link" }).click();
  await expect.poll(() => position(page)).toEqual(["xo.", ".x.", "..o"]);
});

test("damaged or impossible storage is noticed, and a reset mends it", async ({ page }) => {
  await open(page, "/game");
  for (const [stored, message] of [
    ['{"board":', "cannot be read"],
    ["preset=tic-tac-toe&moves=a1,a1&score=0,0,0&scored=false", "Cell a1 is already taken."],
  ]) {
    await page.evaluate(() => localStorage.clear());
    await page.evaluate(([key, value]) => localStorage.setItem(key, value), [SAVED, stored]);
    await open(page, "/game");
    await expect(page.getByRole("alert")).toContainText(message);

    await page.getByRole("button", { name: "Reset" }).click();
    await clickCells(page, "b2");
    await expect(cell(page, "b2")).toHaveAccessibleName(/X, last move/);
  }
});

const REFUSALS = {
  blocked: () => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("", "SecurityError"); } }),
  full: () => (Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }),
};
for (const [state, refuse] of Object.entries(REFUSALS)) {
  test(`play goes on, through a reload, when storage is ${state}`, async ({ page }) => {
    await page.addInitScript(`(${String(refuse)})()`);
    await open(page, "/game");
    await clickCells(page, "a1 b2");
    await expect(page.getByText("storage is blocked or full")).toBeVisible();

    await page.reload();

    await expect.poll(() => position(page)).toEqual(["x..", ".o.", "..."]);
  });
}

test("a panic shows a recovery screen and keeps the game", async ({ page, faults }) => {
  await open(page, "/game");
  await clickCells(page, "a1 b2");
  // Yew panics when the browser refuses it an element.
  await page.evaluate(() => {
    document.createElement = () => {
      throw new Error("no more elements");
    };
  });

  await page.getByRole("button", { name: "Change game" }).click();

  await expect(page.getByRole("heading", { name: "Something went wrong" })).toBeVisible();
  await expect(page.locator("#recovery pre")).toContainText("panicked");
  await page.getByRole("button", { name: "Reload" }).click();
  await expect.poll(() => position(page)).toEqual(["x..", ".o.", "..."]);
  expect(faults.splice(0).join()).toContain("unreachable");
});
