import { type Locator, type Page } from "@playwright/test";

import { cell, press } from "./sea.ts";
import { expect } from "./test.ts";

export function ownWaters(page: Page): Locator {
  return page.getByRole("grid", { name: "Your waters" });
}

export function theirWaters(page: Page): Locator {
  return page.getByRole("grid", { name: "’s waters" });
}

/** The labels of the cells whose spoken name matches, such as `"a1 b1"`. */
export async function cellsNamed(waters: Locator, name: RegExp): Promise<string> {
  const cells = waters.getByRole("gridcell", { name });
  return (await cells.evaluateAll((all) => all.map((one) => one.getAttribute("data-cell")))).join(" ");
}

export async function expectCells(waters: Locator, name: RegExp, labels: string): Promise<void> {
  await expect.poll(() => cellsNamed(waters, name)).toBe(labels);
}

/** Selects a ship of a shuffled fleet, turns it across the board, and returns its left end. */
export async function selectAcross(page: Page, ship: string, length: number): Promise<string> {
  const labels = async () => (await cellsNamed(ownWaters(page), new RegExp(ship))).split(" ");
  const rows = async () => new Set((await labels()).map((label) => label.slice(1))).size;
  await page.getByRole("radio", { name: ship }).check();
  await expect.poll(labels).toHaveLength(length);
  if ((await rows()) > 1) await page.getByRole("button", { name: "Rotate" }).click();
  await expect.poll(rows).toBe(1);
  return (await labels())[0];
}

/** The middles of the cells of a drag. It detours, so that it is a drag even if it ends where it began. */
async function path(page: Page, from: string, to: string): Promise<{ x: number; y: number }[]> {
  await ownWaters(page).scrollIntoViewIfNeeded();
  const middle = (label: string) =>
    cell(ownWaters(page), label).evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    });
  return Promise.all([from, "e1", "e5", to].map(middle));
}

export async function dragByMouse(page: Page, from: string, to: string): Promise<void> {
  const [start, ...rest] = await path(page, from, to);
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  for (const { x, y } of rest) await page.mouse.move(x, y);
  await page.mouse.up();
}

/** A flick, however slow the machine: the touches are stamped 8 ms apart. */
export async function dragByTouch(page: Page, from: string, to: string): Promise<void> {
  const screen = await page.context().newCDPSession(page);
  const points = await path(page, from, to);
  const start = Date.now();
  const stamp = (at: number) => (start + 8 * at) / 1000;
  for (const [at, point] of points.entries()) {
    await screen.send("Input.dispatchTouchEvent", { type: at ? "touchMove" : "touchStart", touchPoints: [point], timestamp: stamp(at) });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: stamp(points.length) });
}

/** Takes the keyboard to a cell of the board that has the focus. */
export async function stepTo(page: Page, label: string): Promise<void> {
  const [across, down] = [label.charCodeAt(0) - "a".charCodeAt(0), Number(label.slice(1)) - 1];
  await press(page, `Control+Home${" ArrowRight".repeat(across)}${" ArrowDown".repeat(down)}`);
}
