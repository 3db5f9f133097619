import { announcement, cell, clickCells, position } from "./support/line-board.ts";
import { expect, open, test } from "./support/test.ts";

test("a game is won by keyboard alone", async ({ page }) => {
  const press = async (keys: string) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await open(page, "/game");
  await press("Tab");
  await expect(page.getByRole("link", { name: "Skip to content" })).toBeFocused();
  await press("Enter Tab");
  await expect(page.getByRole("gridcell", { name: "a1, row 1, column 1, empty" })).toBeFocused();

  await press("Enter");
  await expect(announcement(page)).toHaveText("X played a1, row 1, column 1. O’s turn");
  await press("Space");
  await expect(announcement(page)).toHaveText("Cell a1 is already taken.");
  await expect(page.getByRole("main").getByText("Cell a1 is already taken.")).toBeVisible();
  await press("End Space ArrowDown ArrowLeft Enter Home Enter Control+End Enter");

  await expect(announcement(page)).toHaveText("X wins");
  await expect(page.getByRole("gridcell", { name: "winning line" })).toHaveCount(3);
  const dialog = page.getByRole("dialog", { name: "X wins" });
  await expect(dialog.getByRole("button", { name: "New game" })).toBeFocused();
  await press("Shift+Tab");
  await expect(dialog.getByRole("button", { name: "Close" })).toBeFocused();
  await press("Tab");
  await expect(dialog.getByRole("button", { name: "New game" })).toBeFocused();
  await press("Escape");
  await expect(cell(page, "c3")).toBeFocused();
  await press("Tab");
  await expect(page.getByRole("button", { name: "Undo" })).toBeFocused();
});

test("a ghost shows where a piece will rest, and moves can be typed", async ({ page }) => {
  await open(page, "/game?preset=side-stacker");
  await expect(page.getByRole("gridcell", { name: "playable" })).toHaveCount(14);
  await cell(page, "e3").hover();
  await expect(cell(page, "g3")).toHaveClass(/tile-ghost/);
  await cell(page, "e3").click();

  const field = page.getByLabel("Type a move");
  for (const typed of ["2R", "(2, l)", "9r"]) {
    await field.fill(typed);
    await field.press("Enter");
  }

  await expect(announcement(page)).toHaveText("There is no row 9. Rows run from 0 to 6.");
  await expect(field).toHaveValue("9r");
  expect((await position(page))[2]).toBe("x....ox");
});

test("with sounds and confirmation on, the second tap plays and sounds", async ({ page }) => {
  await open(page, "/settings");
  await page.getByRole("checkbox", { name: "Sounds" }).check();
  await page.getByRole("checkbox", { name: "Confirm moves" }).check();
  await open(page, "/game?preset=connect-four");
  const tones = await page.evaluateHandle(() => {
    const { start } = OscillatorNode.prototype;
    const heard = { count: 0 };
    OscillatorNode.prototype.start = function (when) {
      heard.count += 1;
      start.call(this, when);
    };
    return heard;
  });

  await clickCells(page, "a1 d1");
  await expect(cell(page, "d6")).toHaveAccessibleName(/press again to confirm/);
  expect((await position(page))[5]).toBe(".......");
  await clickCells(page, "d3");

  await expect(cell(page, "d6")).toHaveAccessibleName("row 6, column 4, Red, last move");
  expect(await tones.jsonValue()).toEqual({ count: 1 });
});

test("Arabic mirrors Tic-Tac-Toe, but left stays left in Side-Stacker", async ({ newVisitor }) => {
  const page = await newVisitor({ locale: "ar" });
  const left = async (label: string) => (await cell(page, label).boundingBox())?.x ?? NaN;

  await open(page, "/game");
  expect(await left("a1")).toBeGreaterThan(await left("c1"));
  await cell(page, "a1").press("ArrowLeft");
  await expect(cell(page, "b1")).toBeFocused();
  await clickCells(page, "a1 a2 a2");
  await expect(announcement(page)).toHaveText(/الخانة .a2. مشغولة/);
  await expect(page.getByText("٢ من نقلتين")).toBeVisible();

  await open(page, "/game?preset=side-stacker&moves=0L");
  await expect(cell(page, "a1")).toHaveAccessibleName(/X/);
  expect(await left("a1")).toBeLessThan(await left("g1"));
});

test("a replay steps by buttons, keys, slider, list and autoplay, and links to a move", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const shows = (...rows: string[]) => expect.poll(() => position(page)).toEqual(rows);
  await open(page, "/game?moves=a1,b2,c3,a3");

  await page.getByRole("button", { name: "Previous move" }).click();
  await shows("x..", ".o.", "..x");
  await page.keyboard.press("ArrowLeft");
  await shows("x..", ".o.", "...");
  await page.getByRole("slider").fill("0");
  await shows("...", "...", "...");
  await page.getByRole("button", { name: "1. a1" }).click();
  await clickCells(page, "c1");
  await expect(announcement(page)).toHaveText(/earlier position/);

  await page.getByRole("button", { name: "Copy a link to this move" }).click();
  await expect(page.getByText("Link copied.")).toBeVisible();
  await open(page, await page.evaluate(() => navigator.clipboard.readText()));
  await shows("x..", "...", "...");
  await page.getByRole("button", { name: "Autoplay" }).click();
  await shows("x..", ".o.", "o.x");

  await open(page, "/game?moves=a1&move=1");
  await clickCells(page, "c1");
  await shows("x.o", "...", "...");
});
