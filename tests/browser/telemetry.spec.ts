import type { Page, Request } from "@playwright/test";

import { clickCells } from "./support/line-board.ts";
import { button, startGame, status, takeTurns } from "./support/online.ts";
import type { Server } from "./support/server.ts";
import { expect, open, test } from "./support/test.ts";

test.use({ serverFlags: "--metrics-listen 127.0.0.1:0" });

const SWITCH = { name: /Share anonymous statistics/ };

async function metric(server: Server, series: string): Promise<number> {
  await expect.poll(() => server.log).toContain("/metrics");
  const [url] = /http:\S+\/metrics/.exec(server.log) ?? [""];
  const lines = (await (await fetch(url)).text()).split("\n");
  return Number(lines.find((line) => line.startsWith(`gridfold_web_${series} `))?.split(" ")[1]);
}

async function counts(server: Server, page: string): Promise<number[]> {
  const events = ["start", "move", "reset", "win", "draw"];
  return Promise.all(events.map((event) => metric(server, `events_total{page="${page}",event="${event}"}`)));
}

function reportsOf(page: Page): Request[] {
  const reports: Request[] = [];
  page.on("request", (request) => request.url().endsWith("/telemetry") && reports.push(request));
  return reports;
}

/**
 * Hides the tab for a moment, since a headless one is never really hidden. It is shown again because
 * web-vitals, which loads late, takes a tab that it finds hidden for one that was never painted.
 */
async function hide(page: Page): Promise<void> {
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    Object.defineProperty(document, "visibilityState", { value: "hidden", configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    Reflect.deleteProperty(document, "hidden");
    Reflect.deleteProperty(document, "visibilityState");

  });
}

test("a game on the device and the page's vitals reach the metrics, without a cookie or an address", async ({ page, server }) => {
  await page.context().addCookies([{ name: "gridfold-language", value: "en-US", url: server.url }]);
  const reports = reportsOf(page);
  await open(page, "/game?preset=tic-tac-toe");
  await clickCells(page, "b2");
  await page.getByRole("button", { name: "Restart" }).click();
  await clickCells(page, "a1 b1 a2 b2 a3");

  await expect(async () => {
    await hide(page);
    expect(await metric(server, 'vital_seconds_count{page="device",vital="FCP"}')).toBe(1);
  }).toPass();

  await expect.poll(() => counts(server, "device")).toEqual([2, 6, 1, 1, 0]);
  const headers = await reports[0].allHeaders();
  expect([headers.cookie, headers.referer]).toEqual([undefined, undefined]);
});

test("an online game counts once, and leaving the page sends it", async ({ page, newVisitor, server }) => {
  const other = await newVisitor();
  await startGame(page, other);
  await takeTurns([page, other], "a1 b1 a2 b2 a3");
  for (const player of [page, other]) await expect(button(player, "Rematch")).toBeVisible();
  await expect(status(page)).toContainText("won");

  await Promise.all([page, other].map((player) => player.goto("/healthz")));

  await expect.poll(() => counts(server, "online")).toEqual([1, 5, 0, 1, 0]);
});

test("a panic is reported by its place and not its message", async ({ page, server }) => {
  const reports = reportsOf(page);
  await open(page, "/game");

  await page.evaluate(`gridfold.crash("panicked at frontend/src/line/table.rs:10:5:\\nAda typed this")`);

  await expect.poll(() => metric(server, 'panics_total{page="device"}')).toBe(1);
  expect(reports[0].postDataJSON().panic).toBe("frontend/src/line/table.rs:10:5");
  expect(reports[0].postData()).not.toContain("Ada");
});

for (const how of ["the setting", "Global Privacy Control"]) {
  test(`${how} stops every report`, async ({ page }) => {
    if (how !== "the setting") await page.addInitScript("navigator.globalPrivacyControl = true");
    await open(page, "/settings");
    const choice = page.getByRole("checkbox", SWITCH);
    if (how === "the setting") {
      await expect(choice).toBeChecked();
      await choice.uncheck();
    } else {
      await expect(choice).toBeDisabled();
    }
    await expect(choice).not.toBeChecked();
    const reports = reportsOf(page);

    await open(page, "/game");
    await clickCells(page, "a1");
    await hide(page);
    await page.evaluate(`gridfold.crash("panicked at src/lib.rs:1:1:")`);

    // Any report would have started before this request.
    await Promise.all([page.waitForResponse("**/healthz"), page.evaluate(`void fetch("/healthz")`)]);
    expect(reports).toEqual([]);
  });
}
