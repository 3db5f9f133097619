// What must be in view, or be told, on a phone.
import type { Locator, Page } from "@playwright/test";

import { cell } from "./support/line-board.ts";
import { Member } from "./support/members.ts";
import { button, status } from "./support/online.ts";
import { expect, open, test } from "./support/test.ts";

test.use({ viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true });

/** Whether all of it is on screen with nothing over it, tried at 25 points. */
async function expectUncovered(target: Locator): Promise<void> {
  await expect(target).toBeInViewport({ ratio: 1 });
  const covers = await target.evaluate((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const shares = [0.1, 0.3, 0.5, 0.7, 0.9];
    const hits = shares.flatMap((x) => shares.map((y) => document.elementFromPoint(left + x * width, top + y * height)));
    return hits.filter((hit) => !element.contains(hit)).map((hit) => hit?.className);
  });
  expect(covers).toEqual([]);
}

async function expectGameInView(page: Page): Promise<void> {
  await expect(page.locator(".clock")).toHaveCount(2);
  for (const part of await page.locator(".seat, .clock, .board, .game-status").all()) await expectUncovered(part);
}

test("clocks and board stay uncovered while the opponent is gone and an offer is open", async ({ server, page, newVisitor }) => {
  const other = await newVisitor();
  const [ada, bo] = [await Member.signUp(server, "Ada", page), await Member.signUp(server, "Bo", other)];
  const id = await ada.meet(bo, "rules: { preset: SIDE_STACKER }, timeControl: { initialSeconds: 600 }");
  await Promise.all([page, other].map((it) => open(it, `/game/${id}`)));
  for (const player of [ada, bo, ada]) await player.mutate("makeMove", `gameId: "${id}", move: { stack: { row: 3, side: LEFT } }`);

  await bo.mutate("offer", `gameId: "${id}", kind: DRAW`);
  await other.close();

  await expect(page.locator(".calls")).toContainText("Bo is disconnected");
  await expectGameInView(page);
  for (const notice of await page.locator(".calls .notice").all()) await expectUncovered(notice);
  await button(page, "Accept").tap();
  await expectUncovered(button(page, "Rematch"));
  await expectGameInView(page);
});

test("a tap on a cell of Gomoku is confirmed, and a double tap elsewhere is one move", async ({ page }) => {
  await open(page, "/game?preset=gomoku");
  await cell(page, "h8").tap();
  await expect(cell(page, "h8")).toHaveAccessibleName(/press again/);
  await cell(page, "h8").tap();
  await expect(cell(page, "h8")).toHaveAccessibleName(/Black/);

  await open(page, "/game?preset=side-stacker");
  await cell(page, "a4").dblclick();
  await expect(page.locator(".move-list li")).toHaveCount(1);
});

test("the menu leads everywhere by keyboard, and closes behind itself", async ({ page }) => {
  await open(page, "/");
  await button(page, "Menu").press("Enter");
  const menu = page.getByRole("navigation").first();
  for (const name of ["Puzzles", "Tournaments", "Leaderboard", "Settings"]) await expectUncovered(menu.getByRole("link", { name }));

  await menu.getByRole("link", { name: "Tournaments" }).press("Enter");

  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Tournaments");
  await expect(page.locator("#site-nav")).toBeHidden();
});

test("a returning player opens on their turn and their last game", async ({ server, page }) => {
  const [ada, bo] = [await Member.signUp(server, "Ada", page), await Member.signUp(server, "Bo")];
  await bo.beat(ada);
  await ada.meet(bo, "rules: { preset: GOMOKU }, timeControl: { initialSeconds: 172800 }");
  await open(page, "/");
  await expect(page.getByRole("heading", { name: "My games" })).toBeAttached();

  await open(page, "/");

  await expectUncovered(page.getByRole("link", { name: "Play again" }));
  await expect(page.getByRole("region", { name: "My games" }).getByText("Time left")).toBeInViewport();
  await expect(page.getByRole("region", { name: "Your last game" })).toContainText(/Lost against .?Bo.? −\d+/);
});

test("a rematch that is accepted finds the player on another page", async ({ server, page }) => {
  const [ada, bo] = [await Member.signUp(server, "Ada", page), await Member.signUp(server, "Bo")];
  const id = await bo.beat(ada);
  await open(page, `/game/${id}`);
  await expect(status(page)).toContainText("You lost");
  await button(page, "Rematch").tap();
  await expect(button(page, "Withdraw")).toBeVisible();
  await page.getByRole("link", { name: "Gridfold" }).tap();

  const offers = async () => (await bo.query<{ openOffers: { version: number }[] }>(`game(id: "${id}") { openOffers { version } }`)).openOffers;
  await expect.poll(offers).toHaveLength(1);
  await bo.mutate("acceptOffer", `gameId: "${id}", offerVersion: ${(await offers())[0]!.version}`);

  await expect(status(page)).toHaveText("Your turn");
});

test("a profile's games are filtered by result and by opponent", async ({ server, page }) => {
  const [ada, bo, cy] = [await Member.signUp(server, "Ada"), await Member.signUp(server, "Bo"), await Member.signUp(server, "Cy")];
  await ada.beat(bo);
  await ada.beat(cy);
  await cy.beat(ada);
  await open(page, ada.profile);
  const rows = page.locator(".game-row");
  await expect(rows).toHaveCount(3);

  await page.getByLabel("Result").selectOption("Won");
  await expect(rows).toHaveCount(2);
  await page.getByLabel("Opponent").fill("cy");
  await page.keyboard.press("Enter");

  await expect(rows).toHaveText([/Won against .?Cy.? \+\d+/]);
});

test("a tap on a mistake brings the board into view", async ({ page }) => {
  await open(page, "/analysis?preset=connect-four&moves=1,7,1,7,1,6,1");
  await expect(page.locator(".study-mistake")).toHaveCount(4);
  await page.evaluate(() => scrollTo(0, 500));

  await page.locator(".study-mistake").last().tap();

  await expectUncovered(page.locator(".board"));
});
