// What a player does while the server is out of reach, and what a lost reply does.

import type { Page } from "@playwright/test";

import { composer, messages, say } from "./support/chat.ts";
import { cellsNamed, expectCells, ownWaters } from "./support/duel.ts";
import { cell, clickCells, position } from "./support/line-board.ts";
import { Member } from "./support/members.ts";
import { ask, button, createGame, seat, signOut, signUp, startGame, status, storedText, takeTurns } from "./support/online.ts";
import { expect, open, test } from "./support/test.ts";
import { SocketProxy, loseReplies } from "./support/socket-proxy.ts";

const ANY_SHIP = /Cruiser|Destroyer/;

async function moveCount(page: Page, id: string): Promise<number> {
  return (await ask<{ game: { moveCount: number } }>(page, `{ game(id: "${id}") { moveCount } }`)).game.moveCount;
}

test("an unsent move says so, leaves the mover's clock running, and outlasts a reload and its tab", async ({ page: ada, context, newVisitor }) => {
  const [bo, proxy] = [await newVisitor(), await SocketProxy.install(context)];
  await startGame(ada, bo, { timeControl: { initialSeconds: 600, incrementSeconds: 0 } });
  await takeTurns([ada, bo], "a1 c1");
  await expect(status(ada)).toHaveText("Your turn");
  await proxy.cut();

  await cell(ada, "b2").click();
  await expect(status(ada)).toHaveText("Your move is not sent yet");
  await expect(seat(ada, 1).getByRole("timer")).toHaveClass(/clock-running/);
  await expect(seat(ada, 2).getByRole("timer")).not.toHaveClass(/clock-running/);
  await ada.reload();
  await expect(status(ada)).toHaveText("Your move is not sent yet");
  expect(await position(ada)).toEqual(["x.o", ".x.", "..."]);

  await ada.close();
  await proxy.replace();
  const later = await context.newPage();
  await open(later, "/settings");

  await expect.poll(() => position(bo)).toEqual(["x.o", ".x.", "..."]);
  await expect.poll(() => storedText(later)).not.toContain("unsent");
});

test("marks are counted while unsent, and each is stored once although two tabs send it", async ({ page, context }) => {
  const [proxy, other] = [await SocketProxy.install(context), await context.newPage()];
  await signUp(page, "Ada");
  const id = await createGame(page, { rules: { marking: { size: 3, ships: [{ cells: [{ row: 2, column: 2 }] }] } } });
  const saved = (tab: Page) => tab.locator(".room-status");
  for (const tab of [page, other]) await open(tab, `/game/${id}`);
  await cell(page, "c1").click();
  await expect(cell(other, "c1")).toHaveAccessibleName(/miss/);
  await expect(saved(page)).toHaveText("Every mark is saved online");
  await expect.poll(() => storedText(page)).not.toContain("unsent");

  proxy.loses = "down";
  await cell(page, "a1").click();
  await expect.poll(() => moveCount(page, id)).toBe(2);
  await proxy.cut();
  await clickCells(page, "a1 b1");
  await expect(saved(page)).toHaveText("3 marks are not sent yet");
  await expect(saved(other)).toHaveText("3 marks are not sent yet");
  await page.reload();
  await expect(saved(page)).toHaveText("2 marks are not sent yet");
  await expect(cell(page, "a1")).toHaveAccessibleName(/hit/);
  await proxy.replace();

  for (const tab of [page, other]) {
    await expect(saved(tab)).toHaveText("Every mark is saved online");
    await expect(tab.getByText("4 of 4 moves")).toBeVisible();
  }
  expect(await moveCount(page, id)).toBe(4);
});

test("an unsent command is never made in the name of whoever signs in next", async ({ page, server }) => {
  const proxy = await SocketProxy.install(page);
  const [ada, omar] = [await Member.signUp(server, "Ada", page), await Member.signUp(server, "Omar")];
  const id = await ada.meet(omar);
  await open(page, `/game/${id}`);
  await expect(status(page)).toHaveText("Your turn");
  await proxy.cut();
  await button(page, "Offer a draw").click();
  await expect(status(page)).toHaveText("Your request is not sent yet");

  await omar.signIn(page);
  await proxy.replace();
  await expect(status(page)).toHaveText("Ada to move");
  expect(proxy.keys).toEqual([]);

  await ada.signIn(page);
  await page.reload();
  await expect(page.getByText("You offered a draw.")).toBeVisible();
});

test("a fleet outlasts a reload while it is arranged or unsent, and leaves the browser at sign-out", async ({ page, server }) => {
  const proxy = await SocketProxy.install(page);
  const [ada, omar] = [await Member.signUp(server, "Ada", page), await Member.signUp(server, "Omar")];
  const duel = () => ada.meet(omar, "rules: { duel: { size: 9, shipLengths: [3, 2] } }");
  const [first, second] = [await duel(), await duel()];
  await open(page, `/game/${first}`);
  await ownWaters(page).waitFor();
  const fleet = await cellsNamed(ownWaters(page), ANY_SHIP);
  await expect.poll(() => storedText(page)).toContain("fleet-draft");

  await page.reload();
  await expectCells(ownWaters(page), ANY_SHIP, fleet);
  await proxy.cut();
  await button(page, "Ready").click();
  await page.reload();
  await expect(status(page)).toContainText("Your fleet is not sent yet");
  await proxy.replace();
  await expect(status(page)).toContainText("Omar is placing their fleet");
  await expectCells(ownWaters(page), ANY_SHIP, fleet);
  await expect.poll(() => storedText(page)).not.toMatch(/fleet/i);

  await proxy.cut();
  await open(page, `/game/${second}`);
  await button(page, "Ready").click();
  expect(await storedText(page)).toContain("PlaceFleet");
  await signOut(page);
  expect(await storedText(page)).not.toMatch(/fleet/i);
});

test("pressing Create game again after a lost reply makes no second game", async ({ page, server }) => {
  const ada = await Member.signUp(server, "Ada", page);
  const games = async () => (await ask<{ games: { nodes: unknown[] } }>(page, `{ games(filter: { playerId: "${ada.id}" }) { nodes { id } } }`)).games.nodes;
  const mend = await loseReplies(page, "CreateGame");
  await open(page, "/?new");
  await button(page, "Create game").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("The server did not answer");
  await mend();

  await button(page, "Create game").click();
  await page.waitForURL("/game/*");
  expect(await games()).toHaveLength(1);

  await page.getByRole("banner").getByRole("link", { name: "Gridfold" }).click();
  await page.getByRole("link", { name: "New game" }).click();
  await button(page, "Create game").click();
  await page.waitForURL("/game/*");
  expect(await games()).toHaveLength(2);
});

test("pressing Send again after a lost reply makes no second message", async ({ page, server }) => {
  await Member.signUp(server, "Ada", page);
  const mend = await loseReplies(page, "SendMessage");
  await open(page, "/");
  await say(page, "Hello");
  await expect(page.locator(".chat").getByRole("alert")).toContainText("The server did not answer");
  await mend();

  await composer(page).press("Enter");
  await expect(composer(page)).toHaveValue("");
  await say(page, "Hello");
  await expect(composer(page)).toHaveValue("");
  await say(page, "Anyone?");

  await expect(messages(page)).toHaveText(["Hello", "Hello", "Anyone?"]);
});
