// What the app offers to programs and their authors: tokens, bot accounts and downloads.
import { readFileSync } from "node:fs";

import type { Page } from "@playwright/test";

import { violations } from "./support/axe.ts";
import { Member, PASSWORD } from "./support/members.ts";
import { expect, open, test } from "./support/test.ts";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

test.use({ contextOptions: { reducedMotion: "reduce" }, permissions: ["clipboard-read", "clipboard-write"] });

test("a token is shown once, works within its scopes, and is revoked", async ({ page, server }) => {
  await Member.signUp(server, "Ada", page);
  await open(page, "/settings");
  const [dialog, row] = [page.getByRole("dialog"), page.locator(".token")];
  const make = async (name: string) => {
    await button(page, "New token").click();
    await dialog.getByLabel("What it is for").fill(name);
    await dialog.getByRole("checkbox", { name: "Play" }).uncheck();
    await dialog.getByRole("checkbox", { name: "Chat" }).check();
    await button(page, "Create token").click();
    await expect(dialog).toContainText("will not be shown again");
  };

  await make("<b>Greeter</b>");
  await button(page, "Copy").click();

  // A toast over a dialog is in front of the backdrop, where it can be read and dismissed.
  await expect(dialog.getByText("Token copied.")).toBeVisible();
  expect(await violations(page)).toEqual([]);
  await button(page, "Dismiss").click();
  await expect(page.getByText("Token copied.")).toBeHidden();
  const secret = await page.evaluate(() => navigator.clipboard.readText());
  await button(page, "Done").click();
  await expect(row).toContainText(/<b>Greeter<\/b>ReadChat.*Never used/);
  expect(await page.content()).not.toContain(secret);
  const seek = async () => {
    const body = JSON.stringify({ query: "mutation { cancelSeek { __typename } }" });
    const headers = { authorization: `Bearer ${secret}`, "content-type": "application/json" };
    return (await (await fetch(`${server.url}/graphql`, { method: "POST", headers, body })).json()).errors[0].extensions;
  };
  expect(await seek()).toMatchObject({ code: "FORBIDDEN", missingScope: "PLAY" });
  await open(page, "/settings");
  await expect(row).toContainText("Last used");
  expect(await violations(page)).toEqual([]);

  await row.getByRole("button", { name: "Revoke" }).click();
  await dialog.getByRole("button", { name: "Revoke" }).click();

  await expect(page.getByText("You have no tokens.")).toBeVisible();
  await expect(page.getByText("The token is revoked.")).toBeVisible();
  expect(await seek()).toMatchObject({ code: "UNAUTHENTICATED" });

  await make("Another");
  await button(page, "Done").click();
  await page.getByLabel("Current password").fill(PASSWORD);
  await page.getByLabel("New password").fill("another long password");
  await button(page, "Change password").click();
  await expect(page.getByText("You have no tokens.")).toBeVisible();
});

test("a bot is labelled wherever it is listed, and ranked apart", async ({ page, server }) => {
  const [robo, ada] = [await Member.signUp(server, "Robo", page), await Member.signUp(server, "Ada")];
  await open(page, "/settings");
  await button(page, "Make this a bot account").click();
  await button(page, "Make it a bot").click();
  await expect(page.getByText("This is a bot account.")).toBeVisible();
  const game = await robo.beat(ada);
  await robo.say("Beep");

  const places = { "/": [".lobby-players", ".chat"], [`/game/${game}`]: [".seats"], [robo.profile]: [".profile-header"], [ada.profile]: [".game-row"] };
  for (const [path, selectors] of Object.entries(places)) {
    await open(page, path);
    for (const selector of selectors) await expect(page.locator(`${selector} .badge-bot`), selector).toHaveText(["Bot"]);
  }
  await open(page, "/leaderboard?preset=connect-four");
  await expect(page.getByRole("rowheader")).toHaveText(["Ada"]);
  await page.getByRole("link", { name: "Bots" }).click();
  await expect(page.getByRole("rowheader")).toHaveText(["RoboBot"]);
  expect(await violations(page)).toEqual([]);
  await page.getByRole("link", { name: "Gomoku" }).click();
  await expect(page.getByText("No bot has finished a rated game of Gomoku yet.")).toBeVisible();
});

test("a finished game and a player's games download", async ({ page, server }) => {
  const [ada, bo] = [await Member.signUp(server, "Ada L./2", page), await Member.signUp(server, "Bo")];
  const hidden = await ada.meet(bo, 'rules: { preset: GOMOKU }, visibility: PRIVATE, invite: "Bo"');
  const game = await ada.beat(bo);
  const download = async (path: string, name: string) => {
    await open(page, path);
    const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  };

  const moves = await download(`/game/${game}`, "Moves (text)");
  const events = await download(ada.profile, "Events (JSONL)");

  expect(moves).toEqual({ name: `gridfold-${game}.txt`, text: expect.stringContaining("1. 4 4 1-0") });
  expect(events.text.trim().split("\n").flatMap((line) => JSON.parse(line).game ?? []).sort()).toEqual([game, hidden].sort());
});

test("the computer's profile leads to a game at that level", async ({ page }) => {
  await open(page, "/player/Computer 3");
  await page.getByRole("link", { name: "Computer 2" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Computer 2");
  await expect(page.getByRole("link", { name: "Challenge" })).toHaveCount(0);

  await page.getByRole("link", { name: "Play this level" }).click();
  await page.getByRole("dialog").locator("[type=submit]").click();

  await expect(page.locator(".seats")).toContainText("Computer 2");
});
