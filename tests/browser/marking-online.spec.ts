import { execFileSync } from "node:child_process";

import { cell, goOnline, startMarking } from "./support/sea.ts";
import { expect, open, test } from "./support/test.ts";

test("fast clicks online all count, in order, and a spectator follows them", async ({ page, newVisitor }) => {
  await open(page, "/marking");
  await startMarking(page, "Raft: A1 B1");
  const id = await goOnline(page);
  const spectator = await newVisitor();
  await open(spectator, page.url());
  await cell(spectator, "a1").click();
  await expect(spectator.locator(".board-remark .notice")).toHaveText("You have no seat in this game.");

  // In one task, so that every click is made before the first reply can arrive.
  const clicks = [...Array.from({ length: 14 }, () => ["a1", "c3", "b1"]).flat(), "e5"];
  await page.evaluate((labels) => {
    for (const label of labels) document.querySelector<HTMLElement>(`[data-cell=${label}]`)?.click();
  }, clicks);

  await expect(cell(spectator, "e5")).toHaveAccessibleName(/miss/);
  for (const viewer of [page, spectator]) {
    await expect(viewer.getByText("43 of 43 moves")).toBeVisible();
    await expect(viewer.getByText("Every ship is sunk!")).toBeVisible();
  }
  const query = `{ game(id: "${id}") { events { version ... on CellMarked { cell { row column } } } } }`;
  const { data } = await (await spectator.request.post("/graphql", { data: { query } })).json();
  const logged = (data.game.events as { cell?: { row: number; column: number } }[]).flatMap(({ cell }) =>
    cell ? "abcde"[cell.column] + (cell.row + 1) : [],
  );
  expect(logged).toEqual(clicks);

  await page.getByRole("button", { name: "Reset" }).click();
  await page.getByRole("button", { name: "Clear the marks" }).click();
  await expect(spectator.getByText("Ships sunk: 0 of 1")).toBeVisible();
  await spectator.getByRole("button", { name: "43. e5 miss" }).click();
  await expect(spectator.getByText("Every ship is sunk!")).toBeVisible();
});

test("a long board opens from its snapshot, and its replay loads when asked for", async ({ page, server }) => {
  await open(page, "/marking");
  await startMarking(page, "Raft: A1 B1");
  await goOnline(page);
  const marks = `WITH RECURSIVE versions (n) AS (SELECT 3 UNION ALL SELECT n + 1 FROM versions WHERE n < 4200)
    INSERT INTO events (game_id, version, at, data)
    SELECT game_id, n, at, '{"CellMarked":{"cell":[0,0],"mark":"Red"}}' FROM versions, events WHERE version = 2`;
  const execute = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  const address = page.url();
  await page.goto("/healthz");
  execFileSync("python3", ["-c", execute, server.databaseUrl.replace("sqlite://", ""), marks]);
  let pages = 0;
  page.on("request", (request) => (pages += Number(request.postData()?.includes('"operationName":"GameLog"') ?? false)));

  await open(page, address);
  await expect(cell(page, "a1")).toHaveAccessibleName(/red, hit/);
  await cell(page, "b1").dblclick();
  await expect(page.getByText("Every ship is sunk!")).toBeVisible();
  await expect(page.getByText(/not sent yet/)).toBeHidden();
  expect(pages).toBe(1);

  await page.getByRole("link", { name: "Load the replay" }).click();
  await expect(page.getByText(/4,?200 of 4,?200/)).toBeVisible();
});
