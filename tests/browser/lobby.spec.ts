import type { Page } from "@playwright/test";

import { position } from "./support/line-board.ts";
import { PASSWORD, button, confirm, createAsFirst, createGame, mutate, seat, signUp, status, takeTurns, toast } from "./support/online.ts";
import { expect, open, test } from "./support/test.ts";

async function submit(page: Page, form: string, name: string, password = PASSWORD): Promise<void> {
  const dialog = page.getByRole("dialog", { name: form });
  await dialog.getByLabel("Name").fill(name);
  await dialog.getByLabel("Password").fill(password);
  await button(dialog, form).click();
}

test("a guest signs up, keeps their game, signs out in every tab and signs in again", async ({
  page,
  context,
  newVisitor,
}) => {
  await signUp(await newVisitor(), "Taken");
  await open(page, "/");
  await button(page, "Play as a guest").click();
  const account = page.getByRole("button", { name: "Account:" });
  await expect(account).toBeVisible();
  await createGame(page, { name: "Kept" });

  await account.click();
  await button(page, "Sign up").click();
  await submit(page, "Sign up", "TAKEN");
  await expect(page.getByRole("alert")).toHaveText("The name TAKEN is taken.");
  await expect(page.getByLabel("Name", { exact: true })).toHaveAttribute("aria-invalid", "true");
  await submit(page, "Sign up", "<b>ليلى</b>");
  await expect(account).toHaveText("<b>ليلى</b>");
  expect(await page.evaluate(() => document.cookie + JSON.stringify(localStorage))).not.toContain("eyJ");

  const tab = await context.newPage();
  await open(tab, "/");
  const myGames = tab.getByRole("region", { name: "My games" });
  await expect(myGames).toContainText("Kept");
  await account.click();
  await button(page, "Sign out").click();
  await expect(toast(tab, "You are signed out.")).toBeVisible();
  await expect(myGames).toBeHidden();

  await button(page, "Sign in").click();
  await submit(page, "Sign in", "<b>ليلى</b>", "not the password");
  await expect(page.getByRole("alert")).toHaveText("The name or the password is wrong.");
  await submit(page, "Sign in", "<b>ليلى</b>");
  await expect(myGames).toContainText("Kept");
});

test("a cookie whose session has ended leaves a visitor who can still play", async ({ page, context, newVisitor }) => {
  const elsewhere = await newVisitor();
  await signUp(elsewhere, "Ada");
  await context.addCookies(await elsewhere.context().cookies());
  await open(elsewhere, "/settings");
  await elsewhere.getByRole("button", { name: "Account:" }).click();
  await button(elsewhere.getByRole("dialog"), "Sign out").click();
  await expect(toast(elsewhere, "You are signed out.")).toBeVisible();

  await open(page, "/?new");
  await button(page, "Create game").click();

  await expect(page.locator(".seats")).toContainText("Guest");
  await expect(page.getByText("Reconnecting")).toBeHidden();
});

test("the lobby follows a game from open to finished, and players as they come and go", async ({ page, newVisitor }) => {
  const [ada, bo] = [await newVisitor(), await newVisitor()];
  await Promise.all([signUp(ada, "Ada"), signUp(bo, "Bo")]);
  await open(page, "/");
  const games = page.getByRole("region", { name: "Games", exact: true });
  const players = page.getByRole("region", { name: "Players" });
  await expect(games).toContainText("Nobody is waiting for an opponent");

  await open(ada, "/?new=connect-four");
  await expect(players.getByRole("listitem").filter({ hasText: "Ada" }).getByRole("img", { name: "Online" })).toBeVisible();
  await ada.getByRole("radio", { name: "Custom game" }).check();
  await ada.getByLabel("Rows").fill("4");
  await ada.getByText("More options").click();
  await ada.getByLabel("Name of the game").fill("<i>Low ceiling</i>");
  await createAsFirst(ada);
  const row = games.getByRole("listitem").filter({ hasText: "<i>Low ceiling</i>" });
  await expect(row).toContainText("Custom game 4 × 7");

  await ada.getByRole("link", { name: "Play", exact: true }).click();
  await open(bo, "/");
  await button(bo, "Join <i>Low ceiling</i>").click();
  await expect(row).toBeHidden();
  await games.getByRole("button", { name: "In progress" }).click();
  await expect(row).toContainText("Bo");
  await expect(toast(ada, "has begun")).toBeVisible();
  await expect(ada.getByRole("region", { name: "My games" })).toContainText("Your turn");
  await ada.getByRole("link", { name: "Your turn in 1 game" }).click();

  await confirm(ada, "Resign");
  await expect(row).toBeHidden();
  await games.getByRole("button", { name: "Finished" }).click();
  await expect(row).toContainText("Bo(winner)");

  await ada.close();
  await expect(players).not.toContainText("Ada");
  await button(players, "Offline").click();
  await expect(players).toContainText("Ada");
});

test("a long list comes a page at a time", async ({ page, server }) => {
  const request = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ query: "mutation { signInAsGuest { player { id } } }" }),
  };
  for (let guests = 0; guests < 13; guests++) await fetch(`${server.url}/graphql`, request);
  await open(page, "/");
  const players = page.getByRole("region", { name: "Players" });
  await button(players, "Offline").click();
  await expect(players.getByRole("listitem")).toHaveCount(12);

  await button(players, "Show more").click();

  await expect(players.getByRole("listitem")).toHaveCount(13);
  await expect(button(players, "Show more")).toBeHidden();
});

test("an invitation to a private game arrives on any page, and nobody else sees the game", async ({
  page: ada,
  newVisitor,
}) => {
  const [bo, stranger] = [await newVisitor(), await newVisitor()];
  await Promise.all([signUp(ada, "Ada"), signUp(bo, "Bo")]);
  await open(bo, "/settings");
  const invitation = bo.getByRole("group", { name: "Invitation" });

  await open(ada, `/game/${await createGame(ada, { invite: "Bo" })}`);
  await button(invitation, "Decline").click();
  await expect(status(ada)).toHaveText("Bo declined the invitation");

  await open(ada, "/");
  await ada.getByRole("link", { name: "Invite Bo to a game" }).click();
  await ada.getByRole("radio", { name: "Private" }).check();
  const invitee = ada.getByLabel("Invite a player by name");
  await expect(invitee).toHaveValue("Bo");
  await invitee.fill("Nobody");
  await button(ada, "Create game").click();
  await expect(ada.getByRole("alert")).toHaveText("There is no such player.");
  await invitee.fill("bo");
  await createAsFirst(ada);
  await expect(ada.getByText("The free seat is kept for Bo.")).toBeVisible();

  await expect(invitation).toContainText("Ada invites you to play");
  await button(invitation, "Accept").click();
  await takeTurns([ada, bo], "a1 g1");
  await open(stranger, ada.url());
  await expect(stranger.getByRole("heading", { name: "No game here" })).toBeVisible();
});

test("the watch page puts on a game as soon as one begins", async ({ page, newVisitor }) => {
  const [ada, bo] = [await newVisitor(), await newVisitor()];
  await Promise.all([signUp(ada, "Ada"), signUp(bo, "Bo")]);
  await open(page, "/watch");
  await expect(page.getByText("No two-player game is on right now")).toBeVisible();

  const gameId = await createGame(ada);
  await mutate(bo, "joinGame", "GameInput", { gameId });
  await expect(seat(page, 2)).toContainText("Bo");
  await mutate(ada, "makeMove", "MakeMoveInput", { gameId, move: { place: { row: 1, column: 1 } } });

  await expect.poll(() => position(page)).toEqual(["...", ".x.", "..."]);
});
