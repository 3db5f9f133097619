import { type Locator, type Page } from "@playwright/test";

import { expect } from "./test.ts";

export function cell(within: Page | Locator, label: string): Locator {
  return within.locator(`[data-cell=${label}]`);
}

/** Checks what a screen reader would say of the cell that the keyboard is on. */
export async function expectCursor(page: Page, words: RegExp): Promise<void> {
  const spoken = () =>
    page.evaluate(() => {
      const id = document.activeElement?.getAttribute("aria-activedescendant");
      return document.getElementById(id ?? "")?.ariaLabel ?? "";
    });
  await expect.poll(spoken).toMatch(words);
}

export async function press(page: Page, keys: string): Promise<void> {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** Presses Tab until `target` has the focus. */
export async function tabTo(target: Locator): Promise<void> {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await target.page().keyboard.press("Tab");
  }
  throw new Error(`Tab does not reach ${String(target)}`);
}

/** Fills in the form of `/marking`, and starts. */
export async function startMarking(page: Page, list: string, size = 10): Promise<void> {
  await page.getByLabel("Cells a side").fill(String(size));
  await page.getByLabel("My own list").check();
  await page.getByLabel("Open a file").setInputFiles({ name: "ships.txt", mimeType: "text/plain", buffer: Buffer.from(list) });
  await expect(page.getByText("Read as:")).toBeVisible();
  await page.getByRole("button", { name: "Start marking" }).click();
  await expect(page.getByRole("grid")).toBeVisible();
}

/** Starts the board of `/marking` as an online game, and returns that game's id. */
export async function goOnline(page: Page): Promise<string> {
  await page.getByRole("button", { name: "Play it online" }).click();
  await page.getByRole("button", { name: "Start online" }).click();
  await page.waitForURL("/game/*");
  await expect(page.getByRole("grid")).toBeVisible();
  return page.url().split("/").at(-1) ?? "";
}
