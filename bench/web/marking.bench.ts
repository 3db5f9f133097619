// Click to paint and the size of the DOM on the largest marking board. See docs/battleship.md.
import { type Page } from "@playwright/test";

import { cell, goOnline, startMarking } from "../../tests/browser/support/sea.ts";
import { expect, open, test } from "../../tests/browser/support/test.ts";
import { percentile, report } from "./figures.ts";
import { label, markedCells, shipList, storedRows } from "./marking-board.ts";

const BUDGET_MS = 50;
const ONLINE_MARKS = Number(process.env.ONLINE_MARKS ?? 100_000);
const MARKS_A_REQUEST = 20;

test.use({ viewport: { width: 1200, height: 900 } });

test("on this device", async ({ newVisitor }) => {
  const elements = [];
  for (const size of [100, 300, 1000]) {
    const page = await newVisitor();
    await open(page, "/marking");
    await startMarking(page, shipList(size), size);
    await page.evaluate((rows) => void Object.assign(localStorage, rows), storedRows(size));
    elements.push(await measure(page, size, size ** 2 / 10));
    await page.close();
  }
  expect(new Set(elements).size, "different sizes of the DOM").toBe(1);
});

test("online", async ({ page }) => {
  test.slow();
  await open(page, "/marking");
  await startMarking(page, shipList(1000), 1000);
  const gameId = await goOnline(page);
  const address = page.url();
  await open(page, "/marking");

  const cells = markedCells(1000).slice(0, ONLINE_MARKS);
  const marks = cells.length;
  const send = async () => {
    while (cells.length > 0) {
      const fields = cells.splice(-MARKS_A_REQUEST).map(({ row, column }, at) => {
        const input = `{gameId: "${gameId}", move: {mark: {row: ${row}, column: ${column}}}}`;
        return `m${at}: makeMove(input: ${input}) { userErrors { message } }`;
      });
      const headers = { Origin: new URL(address).origin };
      const reply = await page.request.post("/graphql", { headers, data: { query: `mutation { ${fields.join(" ")} }` } });
      expect(await reply.text()).not.toContain("message");
    }
  };
  await Promise.all(Array.from({ length: 4 }, send));

  await page.goto(address, { waitUntil: "commit" });
  await measure(page, 1000, marks);
});

/** Reloads, clicks near the far corner, prints the figures and returns the number of elements. */
async function measure(page: Page, size: number, marks: number): Promise<number> {
  await page.reload();
  await page.getByRole("grid").waitFor({ timeout: 300_000 });
  const opening = await page.evaluate(() => performance.now());
  await page.getByRole("button", { name: "Reset" }).click();
  await expect(page.getByRole("dialog")).toContainText(`clears ${marks.toLocaleString("en-US")} marks`);
  await page.getByRole("button", { name: "Cancel" }).click();

  const [row, column] = [size - 15, size - 20];
  await page.getByLabel("Go to a cell").fill(label(row, column + 5));
  await page.keyboard.press("Enter");
  await expect(cell(page, label(row, column))).toBeVisible();
  const elements = await page.locator("*").count();

  // Every state of each cell of three ships, and of the water below each.
  const times: number[] = [];
  for (const down of [-5, -4, 0, 1, 5, 6]) {
    for (let click = 0; click < 30; click++) times.push(await clickToPaint(page, label(row + down, column + (click % 10))));
  }
  const [median, p95, worst] = [0.5, 0.95, 1].map((share) => Math.round(percentile(times, share)));
  report(`Click to paint in ms, of ${times.length} clicks`, {
    [`${size} x ${size}`]: { ships: size ** 2 / 100, marks, elements, "ms to open": Math.round(opening), median, p95, worst },
  });
  expect.soft(p95, "95th percentile of click to paint").toBeLessThan(BUDGET_MS);
  return elements;
}

/** From the time stamp of a real click to the end of the first frame that has the cell changed. */
async function clickToPaint(page: Page, name: string): Promise<number> {
  const watch = await cell(page, name).evaluateHandle((element) => ({
    painted: new Promise<number>((resolve) => {
      let clickedAt = NaN;
      addEventListener("click", (event) => (clickedAt = event.timeStamp), { capture: true, once: true });
      const changes = new MutationObserver(() => {
        changes.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - clickedAt)));
      });
      changes.observe(element, { attributeFilter: ["aria-label"] });
    }),
  }));
  await cell(page, name).click();
  return watch.evaluate(({ painted }) => painted);
}
