// These budgets hold for the optimised bundle, which is what `cargo build` embeds.
import type { Page, Request } from "@playwright/test";

import { clickCells } from "./support/line-board.ts";
import { Member } from "./support/members.ts";
import { button, takeTurns } from "./support/online.ts";
import { expect, open, test } from "./support/test.ts";

const KB = 1000;

function downloads(page: Page): Request[] {
  const finished: Request[] = [];
  page.on("requestfinished", (request) => finished.push(request));
  return finished;
}

/** Bytes on the wire, headers included. */
async function weigh(requests: Request[]): Promise<number> {
  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  return sizes.reduce((sum, size) => sum + size.responseHeadersSize + size.responseBodySize, 0);
}

for (const locale of ["en-US", "fr-FR", "ar-SA"]) {
  test(`a cold /game in ${locale} transfers at most 200 KB, all cached for good`, async ({ newVisitor }) => {
    const page = await newVisitor({ locale });
    const requests = downloads(page);
    await open(page, "/game");
    await clickCells(page, "b2");
    await page.evaluate(() => document.fonts.ready);
    // It comes last, once the page has settled.
    await expect.poll(() => requests.some((request) => request.url().includes("web-vitals"))).toBe(true);

    const bytes = await weigh(requests);
    console.log(`/game in ${locale}: ${bytes} bytes in ${requests.length} requests`);
    expect(bytes).toBeLessThanOrEqual(200 * KB);
    for (const asset of requests.filter((request) => !request.isNavigationRequest())) {
      expect(asset.url()).toMatch(/\/assets\/.+\.[0-9a-f]{12}\.\w+$/);
      expect(await (await asset.response())?.headerValue("cache-control")).toContain("immutable");
    }
  });
}

test("the board shows within the first 50 KB", async ({ page }) => {
  // Text is drawn in a system font until ours arrives, and the app is fetched after the first paint.
  const later = ({ pathname }: URL) => /\.(woff2|wasm|json)$|\/device\./.test(pathname);
  await page.route(later, () => {});
  const requests = downloads(page);

  await page.goto("/game", { waitUntil: "domcontentloaded" });

  await expect(page.getByRole("gridcell")).toHaveCount(9);
  await expect(page.getByRole("grid")).toBeInViewport({ ratio: 1 });
  const bytes = await weigh(requests);
  console.log(`/game shows its board after ${bytes} bytes`);
  expect(bytes).toBeLessThanOrEqual(50 * KB);
});

test("an invitation shows its board within the first 50 KB, and loads no other page's code", async ({ page, server, newVisitor }) => {
  const ada = await Member.signUp(server, "Ada");
  const { game } = await ada.mutate("createGame", "rules: { preset: CONNECT_FOUR }, seat: SECOND", "game { id }");
  const slow = await newVisitor();
  await slow.route(/\.(woff2|wasm|json)$|\/invitation\./, () => {});
  const [early, all] = [downloads(slow), downloads(page)];

  await slow.goto(`/game/${game.id}`, { waitUntil: "domcontentloaded" });
  await expect(slow.locator("#preview circle")).toHaveCount(42);
  await expect(slow.locator("#preview svg")).toBeInViewport({ ratio: 1 });
  await open(page, `/game/${game.id}`);
  await button(page, "Join this game").click();
  await takeTurns([page], "d1");

  const [first, bytes] = [await weigh(early), await weigh(all)];
  console.log(`An invitation shows its board after ${first} bytes, and plays after ${bytes} bytes in ${all.length} requests`);
  expect(first).toBeLessThanOrEqual(50 * KB);
  expect(bytes).toBeLessThanOrEqual(500 * KB);
  await expect(page.locator("#preview")).toHaveCount(0);
  await page.getByRole("link", { name: "Leaderboard" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Leaderboard");
});
