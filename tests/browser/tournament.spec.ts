import type { Page } from "@playwright/test";

import { violations } from "./support/axe.ts";
import { messages, say } from "./support/chat.ts";
import { Member } from "./support/members.ts";
import { button, confirm, status, takeTurns } from "./support/online.ts";
import { expect, open, test } from "./support/test.ts";

const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true };
const state = (page: Page) => page.locator(".tournament-state");
const table = (page: Page) => page.getByRole("table", { name: "Standings" }).locator("tbody tr");
const isPlaying = (page: Page) => page.url().includes("/game/");

/** Plays the round's two games. Whoever comes earlier among the players wins. */
async function playRound(players: Page[], round: number): Promise<void> {
  await expect.poll(() => players.filter(isPlaying).length).toBe(4);
  const games = new Set(players.filter(isPlaying).map((page) => page.url()));
  for (const [winner, loser] of [...games].map((game) => players.filter((page) => page.url() === game))) {
    if (!winner || !loser) throw new Error("a game lacks a player");
    await expect(winner.locator(".tournament-banner")).toContainText(new RegExp(`Club evening.*Round ${round}.*Your rank: \\d`));
    const begins = (await status(winner).textContent())?.includes("Your turn");
    await (begins ? takeTurns([winner, loser], "a1 a2 b1 b2 c1") : takeTurns([loser, winner], "a2 a1 b2 b1 a3 c1"));
  }
  await expect.poll(() => players.filter(isPlaying).length, "they are taken back").toBe(0);
}

test("an organiser and five players on phones, two of them guests, run a Swiss to its podium", async ({ page: olga, newVisitor, server }) => {
  test.slow();
  await Member.signUp(server, "Olga", olga);
  await open(olga, "/tournaments");
  await button(olga, "New tournament").click();
  await olga.getByRole("textbox", { name: "Name" }).fill("Club evening");
  await olga.getByRole("combobox", { name: "Game" }).selectOption("tic-tac-toe");
  await olga.getByLabel("Rounds").fill("2");
  await olga.getByLabel("Two games for each pairing").uncheck();
  await olga.getByText("More options").click();
  await olga.getByLabel("Break in seconds").fill("8");
  await olga.keyboard.press("Enter");
  await button(olga, "QR code").click();
  const link = (await olga.locator(".tournament-address").textContent()) ?? "";
  await olga.keyboard.press("Escape");

  const players: Page[] = [];
  for (const name of ["Ada", "Bo", "Cy", undefined, undefined]) {
    const phone = await newVisitor(PHONE);
    if (name) await Member.signUp(server, name, phone);
    await open(phone, link);
    await button(phone, "Join").tap();
    await expect(phone.getByText("You are in.")).toBeVisible();
    players.push(phone);
  }
  await expect(table(olga)).toHaveCount(5);
  await say(olga, "Good luck");
  for (const phone of players) await expect(messages(phone)).toContainText(["Good luck"]);

  await button(olga, "Start now").click();
  await expect(state(olga)).toHaveText("Round 1 of 2");
  await expect(olga.locator(".miniature")).toHaveCount(2);
  await playRound(players, 1);
  await playRound(players, 2);

  for (const page of [olga, ...players]) await expect(page.getByRole("list", { name: "Podium" }).getByRole("listitem")).toHaveCount(3);
  await expect(table(olga).filter({ hasText: "Ada" }).locator(".rating-figure")).toHaveText("2");
  await button(olga, "Crosstable").click();
  await expect(olga.getByRole("row", { name: /^\d Ada/ }).getByRole("link", { name: /^1 Beat/ })).toHaveCount(2);
  await button(olga, "Pairings").click();
  await expect(olga.locator(".pairings > li")).toHaveCount(3);
  expect(await violations(olga)).toEqual([]);
  await open(olga, "/player/Ada");
  await expect(olga.getByRole("region", { name: "Tournaments" })).toContainText("Rank 1 of 5");
});

test("an entrant withdraws and returns, and the organiser removes one and calls it off", async ({ page: olga, newVisitor, server }) => {
  const ada = await newVisitor();
  const [organiser, bo] = [await Member.signUp(server, "Olga", olga), await Member.signUp(server, "Bo")];
  const soon = new Date(Date.now() + 3_600_000).toISOString();
  const id = await organiser.organise(`name: "<b>Cup</b>", format: ARENA, durationSeconds: 600, startsAt: "${soon}"`, [bo]);

  await open(ada, "/");
  await ada.getByRole("link", { name: "<b>Cup</b>" }).click();
  await expect(state(ada)).toContainText("Starts in 59:");
  await button(ada, "Join").click();
  await confirm(ada, "Withdraw");
  await expect(table(ada)).toHaveCount(1);
  await button(ada, "Join").click();

  await open(olga, `/tournament/${id}`);
  await expect(table(olga)).toHaveCount(2);
  await confirm(olga, "Remove Bo");
  await expect(table(ada)).toHaveCount(1);
  await confirm(olga, "Call off the tournament");
  await expect(state(ada)).toHaveText("Cancelled");
  await open(ada, "/tournament/000000000000");
  await expect(ada.getByRole("heading", { name: "There is no such tournament" })).toBeVisible();
});
