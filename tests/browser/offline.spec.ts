import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import type { Page } from "@playwright/test";

import { cell, clickCells, position } from "./support/line-board.ts";
import { takeTurns } from "./support/online.ts";
import { expect, open, test } from "./support/test.ts";

test.use({ serviceWorkers: "allow" });

const cachedByWorker = (page: Page) => expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
const releases = (page: Page) => page.evaluate(async () => (await caches.keys()).filter((name) => name.includes("release")));

test("after one visit the app is installable, and plays with no network", async ({ page, context, server }) => {
  await open(page, "/");
  await cachedByWorker(page);
  const devtools = await context.newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  // Every test's browser is a private one.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

  await server.stop();
  await context.setOffline(true);
  await expect(page.getByText("Offline. Games on this device still work.")).toBeVisible();

  await open(page, "/game?preset=connect-four");
  await clickCells(page, "a1 b1 a1 b1 a1 b1 a1");
  await expect(page.getByRole("dialog", { name: "Red wins" })).toBeVisible();
  await test.step("the computer plays, across a reload, and the game is reviewed", async () => {
    await open(page, "/game?preset=tic-tac-toe&level=8");
    await clickCells(page, "a1");
    await page.reload();
    await expect.poll(() => position(page)).toEqual(["x..", ".o.", "..."]);
    await takeTurns([page], "b1 a2");
    await page.getByRole("dialog", { name: "The computer wins" }).getByRole("link", { name: "Review the game" }).click();
    await expect(page.getByRole("button", { name: /^3\. a2\?\? .* turns a draw into a loss\. The better move was a3\.$/ })).toBeVisible();
  });
  await open(page, "/settings");
  await page.getByRole("radio", { name: "Français" }).click();
  await expect(page.getByRole("heading", { name: "Réglages" })).toBeVisible();
  await open(page, "/marking");
  await expect(page.getByRole("heading", { name: "Grille de marquage" })).toBeVisible();
  await page.locator("form .button-primary").click();
  await clickCells(page, "b2");
  await expect(cell(page, "b2")).toHaveAccessibleName(/blanc, manqué/);
});

test("a new release waits for the game to end", async ({ page, server }) => {
  let upgraded = false;
  // The real server, but for the id of its release.
  const proxy = createServer(async (request, response) => {
        try {
      const reply = await fetch(server.url + request.url);
      const body = Buffer.from(await reply.arrayBuffer());
      const renamed = upgraded && request.url === "/service-worker.js";
      response.writeHead(reply.status, { "content-type": reply.headers.get("content-type") ?? "" });
      response.end(renamed ? String(body).replace(/"id":"\w+"/, '"id":"next"') : body);
    } catch {
      // The worker may still be fetching when the test ends and its server stops.
      response.destroy();
    }

  }).listen(0, "127.0.0.1").unref();
  await once(proxy, "listening");
  const game = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/game`;
  await open(page, game);
  await cachedByWorker(page);
  await clickCells(page, "a1 a2");
  const [first] = await releases(page);

  upgraded = true;
  await page.evaluate(async () => {
    const asked = new Promise((resolve) => navigator.serviceWorker.addEventListener("message", resolve));
    await (await navigator.serviceWorker.ready).update();
    await asked;
  });
  await open(page, game);
  await clickCells(page, "b1 b2");
  expect(await releases(page)).toEqual([first, "gridfold-release-next"]);

  await clickCells(page, "c1");
  await expect.poll(() => releases(page)).toEqual(["gridfold-release-next"]);
  expect(await position(page)).toEqual(["xxx", "oo.", "..."]);
  proxy.close();
});
