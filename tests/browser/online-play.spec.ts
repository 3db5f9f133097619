import type { Page } from "@playwright/test";

import { announcement, cell, position } from "./support/line-board.ts";
import { Member } from "./support/members.ts";
import { button, confirm, createAsFirst, createGame, mutate, seat, signUp, startGame, status, takeTurns, toast } from "./support/online.ts";
import { expect, open, test } from "./support/test.ts";
import { SocketProxy } from "./support/socket-proxy.ts";

async function expectBoard(pages: Page[], rows: string[]): Promise<void> {
  for (const page of pages) await expect.poll(() => position(page)).toEqual(rows);
}

test("two guests play Side-Stacker through a reload and a restart while a third watches", async ({
  page: host,
  newVisitor,
  server,
}) => {
  const [friend, watcher] = [await newVisitor(), await newVisitor()];
  const everyone = [host, friend, watcher];

  await open(host, "/");
  await host.getByRole("link", { name: "Play online" }).click();
  await createAsFirst(host);
  const link = await host.getByLabel("Send this link to your opponent").inputValue();
  await open(friend, link);
  await button(friend, "Join this game").click();
  await expect(host).toHaveTitle(/Your turn/);
  await open(watcher, link);
  await expect(host.getByText("1 watching")).toBeVisible();

  await takeTurns([host, friend], "a4 g4 b4");
  await expect(host).not.toHaveTitle(/Your turn/);
  await expect(friend).toHaveTitle(/Your turn/);
  await friend.reload();
  await takeTurns([friend], "g3");
  await expect(status(host)).toHaveText("Your turn");

  await server.stop();
  for (const page of everyone) await expect(page.getByText("Reconnecting")).toBeVisible();
  await takeTurns([host], "c4");
  await expect(cell(host, "c4")).toHaveAccessibleName(/X, last move/);
  await server.start();

  await takeTurns([friend], "g2");
  await cell(watcher, "a1").click();
  await expect(watcher.locator(".board-remark")).toHaveText("You have no seat in this game.");
  await takeTurns([host], "d4");

  await expectBoard(everyone, [".......", "......o", "......o", "xxxx..o", ".......", ".......", "......."]);
  for (const page of everyone) {
    await expect(seat(page, 1)).toContainText("Player 1 won");
    await expect(seat(page, 2)).toContainText("Player 2 lost");
    await expect(page.getByRole("gridcell", { name: "winning line" })).toHaveCount(4);
    await expect(page.getByText("Reconnecting")).toBeHidden();
  }
  await expect(status(host)).toHaveText("You won!");
  await expect(status(watcher)).toHaveText(`${await seat(watcher, 1).getByRole("link").innerText()} won`);
});

test("a move whose reply is lost goes again under its key, and a refused one rolls back", async ({
  page: ada,
  newVisitor,
}) => {
  const [bo, proxy] = [await newVisitor(), await SocketProxy.install(ada)];
  const gameId = await startGame(ada, bo);
  await takeTurns([ada, bo], "a1 c1");
  await expect(status(ada)).toHaveText("Your turn");

  proxy.loses = "down";
  await takeTurns([ada, bo], "b2 c3");
  await expectBoard([ada], ["x.o", ".x.", "..."]);
  await proxy.replace();
  await expectBoard([ada, bo], ["x.o", ".x.", "..o"]);
  await expect.poll(() => proxy.keys.length).toBeGreaterThan(2);
  expect(new Set(proxy.keys.slice(1)).size).toBe(1);
  await expect(ada.locator(".toast")).toHaveCount(0);

  proxy.loses = "everything";
  await takeTurns([ada], "a3");
  await expectBoard([ada], ["x.o", ".x.", "x.o"]);
  const asksBeforeLeaving = () => ada.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  expect(await asksBeforeLeaving()).toBe(true);
  await mutate(ada, "makeMove", "MakeMoveInput", { gameId, move: { place: { row: 1, column: 2 } } });
  // A silent socket is noticed, although nothing closes it.
  await expect(ada.getByText("Reconnecting")).toBeVisible();
  await proxy.replace();
  await expect(toast(ada, "The board changed before your move arrived")).toBeVisible();
  await expectBoard([ada, bo], ["x.o", ".xx", "..o"]);
  expect(await asksBeforeLeaving()).toBe(false);
});

test("a stranger takes over a seat that was left, and resigns", async ({ page: ada, newVisitor }) => {
  const [bo, stranger] = [await newVisitor(), await newVisitor()];
  await startGame(ada, bo, { name: "Relay" });
  await takeTurns([ada, bo], "a1 b2 c3");
  await expect(status(bo)).toHaveText("Your turn");

  await confirm(bo, "Leave");
  await expect(toast(ada, "Player 2 has left the game.")).toBeVisible();
  await expect(seat(ada, 2)).toContainText("Free seat");
  await expect(bo.getByText("A player left after 3 moves.")).toContainText("the loss is recorded against them");
  await expect(button(bo, "Take over this seat")).toBeVisible();
  await open(stranger, "/");
  await expect(stranger.locator(".game-row")).toContainText("3 moves played");
  await button(stranger, "Take over Relay").click();
  await takeTurns([stranger], "b1");
  await expectBoard([ada, bo, stranger], ["xo.", ".o.", "..x"]);

  await confirm(stranger, "Resign");
  await expect(announcement(ada)).toHaveText("You won by resignation");
  await expect(status(bo)).toHaveText("Ada won by resignation");
  await expect(stranger.getByText("The loss is recorded against the player who left.")).toBeVisible();
});

test("a rated game can be called off until both have moved, and only then resigned", async ({ page, server }) => {
  const [ada, omar] = [await Member.signUp(server, "Ada", page), await Member.signUp(server, "Omar")];
  const id = await ada.meet(omar, "rules: { preset: TIC_TAC_TOE }, rated: true");
  await open(page, `/game/${id}`);
  await takeTurns([page], "a1");
  await expect(status(page)).toContainText("Omar to move");
  await expect(button(page, "Resign")).toBeHidden();
  await button(page, "Call off").click();
  await expect(page.getByRole("dialog")).toContainText("The game ends without a result, and no rating changes.");

  await omar.mutate("makeMove", `gameId: "${id}", move: { place: { row: 1, column: 1 } }`);

  await expect(button(page, "Resign")).toBeVisible();
  await expect(button(page, "Call off")).toHaveCount(0);
});

test("when the database goes back, each page loads the game afresh and play goes on", async ({ page: ada, newVisitor, server }) => {
  const [bo, proxy] = [await newVisitor(), await SocketProxy.install(ada)];
  await startGame(ada, bo);
  await takeTurns([ada], "a1");
  await expectBoard([bo], ["x..", "...", "..."]);
  const goBack = await server.snapshot();
  await takeTurns([bo], "b2");
  await expectBoard([ada], ["x..", ".o.", "..."]);
  await proxy.cut();

  await goBack();
  await server.start();

  await test.step("a page that is one move ahead", async () => {
    await expect(toast(bo, "The server lost the latest moves")).toBeVisible();
    await takeTurns([bo], "c1");
    await expect(status(bo)).toContainText("Ada to move");
  });

  await test.step("a page that was away while its last move was replaced", async () => {
    await proxy.replace();
    await expectBoard([ada], ["x.o", "...", "..."]);
    await takeTurns([ada], "b2");
    await expectBoard([ada, bo], ["x.o", ".x.", "..."]);
  });

  await test.step("pages that are several moves ahead", async () => {
    await goBack();
    await server.start();
    await expectBoard([ada, bo], ["x..", "...", "..."]);
  });
});

test("offers: a takeback, a draw declined and agreed, and a rematch", async ({ page: ada, newVisitor }) => {
  const bo = await newVisitor();
  const first = await startGame(ada, bo, { allowTakebacks: true });
  await expect(button(ada, "Take back")).toBeDisabled();
  await takeTurns([ada, bo], "a1 b2 c3");

  await button(ada, "Take back").click();
  await expect(bo.locator(".offer")).toContainText("Ada asks to take back a move.");
  await button(bo, "Accept").click();
  await expectBoard([ada, bo], ["x..", ".o.", "..."]);

  await button(bo, "Offer a draw").click();
  await button(ada, "Decline").click();
  await expect(toast(bo, "Ada declined your offer.")).toBeVisible();
  await button(ada, "Offer a draw").click();
  await button(bo, "Accept").click();
  await expect(status(ada)).toHaveText("A draw by agreement");

  await button(ada, "Rematch").click();
  await button(bo, "Accept").click();
  for (const page of [ada, bo]) {
    await expect(seat(page, 1)).toContainText("Bo");
    await expect(page).not.toHaveURL(new RegExp(first));
  }
  await takeTurns([bo], "b2");
  await expectBoard([ada], ["...", ".x.", "..."]);

  await ada.goBack();
  await expect(ada.getByRole("link", { name: "See the rematch" })).toBeVisible();
});

test("a game that cannot be loaded says why, and loads when the server is back", async ({ page, newVisitor, server }) => {
  await startGame(page, await newVisitor(), { name: "Patience" });
  await open(page, "/game/000000000000");
  await expect(page.getByRole("heading", { name: "No game here" })).toBeVisible();
  await page.getByRole("link", { name: "Back to the home page" }).click();
  const game = page.getByRole("region", { name: "My games" }).getByRole("link", { name: "Patience" });
  await expect(game).toBeVisible();

  await server.stop();
  await game.click();
  await expect(page.getByRole("alert")).toContainText("The server did not answer.");
  await server.start();

  await expect(status(page)).toHaveText("Your turn");
});

test("a long log loads by pages", async ({ page, server }) => {
  await signUp(page, "Ada");
  const ships = [{ cells: [{ row: 0, column: 0 }] }];
  const gameId = await createGame(page, { rules: { marking: { size: 3, ships } } });
  const mark = `makeMove(input: { gameId: "${gameId}", move: { mark: { row: 0, column: 0 } } }) { __typename }`;
  const query = `mutation { ${Array.from({ length: 44 }, (_, at) => `mark${at}: ${mark}`).join(" ")} }`;
  for (let batch = 0; batch < 23; batch++) {
    await page.request.post("/graphql", { headers: { origin: server.url }, data: { query } });
  }
  // With no events from the socket, the board can only have come from the pages.
  (await SocketProxy.install(page)).loses = "everything";

  await open(page, `/game/${gameId}`);

  // 1,012 marks leave the cell white. The first page's 998 would leave it red.
  await expect(cell(page, "a1")).toHaveAccessibleName(/miss/);
});

test("the computer starts when asked to, and answers a move", async ({ page }) => {
  await open(page, "/?new=connect-four");
  await page.getByRole("radio", { name: "The computer" }).check();
  await page.getByLabel("Level").selectOption("2");
  await page.getByLabel("Who starts").selectOption("The computer");
  await button(page, "Create game").click();
  await expect(seat(page, 1)).toContainText("Computer 2");

  await takeTurns([page], "a6");

  await expect.poll(async () => (await position(page)).join("").replaceAll(".", "")).toHaveLength(3);
  await expect(status(page)).toHaveText("Your turn");
});
