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
  await spectator.getByRole("button", { name: "43 e5 miss" }).click();
  await expect(spectator.getByText("Every ship is sunk!")).toBeVisible();
});
