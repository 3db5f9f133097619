import type { Page } from "@playwright/test";

import { cell, clickCells, position } from "./support/line-board.ts";
import { Member } from "./support/members.ts";
import { button, startGame, status, takeTurns } from "./support/online.ts";
import { expect, open, ready, test } from "./support/test.ts";

const mistakes = (page: Page) => page.getByRole("list", { name: "Mistakes" }).getByRole("button");

test("a game online is reviewed once it is over, and then counts in the explorer", async ({ page: ada, newVisitor }) => {
  const bo = await newVisitor();
  const id = await startGame(ada, bo);
  await takeTurns([ada, bo], "a1 a2 b2 b1");

  await test.step("while it is played, there is no way to its analysis", async () => {
    await expect(ada.getByRole("link", { name: "Review the game" })).toHaveCount(0);
    await ada.getByRole("link", { name: "Analysis" }).click();
    await button(ada, "Import a game").click();
    await ada.getByLabel("Moves or events").fill(`[Game "${id}"] a1 a2 b2 b1`);
    await expect(ada.getByText("You are still playing this game.")).toBeVisible();
    await ada.goBack();
  });

  await test.step("the review marks the moves that changed the result", async () => {
    await takeTurns([ada], "c3");
    await ada.getByRole("link", { name: "Review the game" }).click();
    await expect(ada.getByText("?? is proven to change the result.")).toBeVisible();
    await expect(mistakes(ada)).toHaveText(["1… a2?? Bo played a2, which turns a draw into a loss. The better move was b2."]);
    await mistakes(ada).click();
    await expect(cell(ada, "b2")).toHaveAccessibleName(/empty, the better move$/);
    await button(ada, "Engine").click();
    await expect(cell(ada, "b2")).toHaveAccessibleName(/empty, draws$/);
    await expect(cell(ada, "a2")).toHaveAccessibleName(/empty, loses in 3$/);
  });

  await test.step("another line is tried, outlives a reload, and is left", async () => {
    await clickCells(ada, "c3");
    await expect(ada).toHaveURL(/line=a1,c3&first=Ada/);
    await ada.reload();
    await ready(ada);
    await expect(status(ada)).toHaveText(/Ada.* wins in 3/);
    await button(ada, "Back to the game").click();
    await expect.poll(() => position(ada)).toEqual(["x..", "...", "..."]);
  });

  await test.step("the explorer knows what was played next", async () => {
    await button(ada, "Played here").click();
    await expect(cell(ada, "a2")).toHaveAccessibleName(/1 game\. X won 1, drawn 0, O won 0$/);
    await clickCells(ada, "c1");
    await expect(ada.getByText("No game on this server has gone on from here.")).toBeVisible();
  });
});

test("the engine can be stopped, and a pasted game is read or its fault named", async ({ page }) => {
  await open(page, "/analysis");
  await expect(cell(page, "a4")).toHaveAccessibleName(/playable, about/);
  await button(page, "Think longer").click();
  await button(page, "Stop").click();
  await expect(page.getByText("Not every move is proven.")).toBeVisible();

  await button(page, "Import a game").click();
  await page.getByLabel("Moves or events").fill("1. 4 4\n2. 5 five");
  await expect(page.getByText("Line 2, move 4: “five” is not a move.")).toBeVisible();
  const games = '\ufeff2r, 3l *\r\n\r\n[First "<b>Ann</b>"]\r\n1. 4 4 2. 5 5 1-0\r\n';
  await page.getByLabel("Open a file").setInputFiles({ name: "games.txt", mimeType: "text/plain", buffer: Buffer.from(games) });
  await page.getByRole("combobox").selectOption({ index: 1 });
  await expect(page.getByText("Read as: Connect Four, <b>Ann</b> against Yellow, 4 moves")).toBeVisible();
  await button(page, "Open").click();
  await expect(status(page)).toHaveText("Red’s turn · Red wins in 2");

  await button(page, "New board").click();
  await page.getByRole("radio", { name: "Tic-Tac-Toe" }).check();
  await button(page, "Analyse").click();
  await expect(page.getByText("Every move is proven.")).toBeVisible();
  await expect(status(page)).toHaveText("X’s turn · a draw with best play");
});

test("the computer is fetched when it is first needed, and a failure can be retried", async ({ page, context }) => {
  let fetches = 0;
  await context.route(/\/worker\.\w+\.wasm$/, (route) => (fetches++ === 0 ? route.abort() : route.continue()));
  await open(page, "/game");
  await button(page, "Play the computer").click();
  await page.getByLabel("Level").selectOption({ index: 7 });
  await button(page, "Start").click();
  await expect(status(page)).toHaveText("Your turn");
  expect(fetches).toBe(0);

  await clickCells(page, "a1");
  await expect(page.getByRole("alert")).toContainText("The engine could not be started.");
  await button(page, "Try again").click();
  await expect.poll(() => position(page)).toEqual(["x..", ".o.", "..."]);

  await button(page, "Undo").click();
  await expect.poll(() => position(page)).toEqual(["...", "...", "..."]);
  await expect(status(page)).toHaveText("Your turn");
});

test("a rated game stops the analysis of its rules in an open tab, until it ends", async ({ page, server }) => {
  const [ada, omar] = [await Member.signUp(server, "Ada", page), await Member.signUp(server, "Omar")];
  await open(page, "/analysis?preset=tic-tac-toe");
  await clickCells(page, "b2");

  const id = await ada.meet(omar, "rules: { preset: TIC_TAC_TOE }, rated: true");
  await expect(page.getByRole("link", { name: "Go to your game" })).toHaveAttribute("href", `/game/${id}`);
  await expect(page.getByRole("grid")).toHaveCount(0);

  await page.reload();
  await button(page, "Analyse other rules").click();
  await page.getByRole("radio", { name: "Connect Four" }).check();
  await button(page, "Analyse").click();
  await expect(page.getByRole("grid")).toBeVisible();
  await open(page, "/analysis?preset=tic-tac-toe&moves=b2");
  await expect(page.getByRole("heading", { name: "Analysis is paused" })).toBeVisible();

  await omar.mutate("resign", `gameId: "${id}"`);
  await expect.poll(() => position(page)).toEqual(["...", ".x.", "..."]);
});
