import { cell, expectCursor, press, startMarking, tabTo } from "./support/sea.ts";
import { expect, open, ready, test } from "./support/test.ts";

const LIST = "My fleet\nRaft: A1\nDestroyer, b2-b3";

test("the marking board is set up and played by keyboard alone", async ({ page }) => {
  await open(page, "/marking");
  await tabTo(page.getByLabel("Classic fleet"));
  await press(page, "ArrowDown Tab");
  await page.keyboard.insertText(LIST);
  await expect(page.getByText("Taken for a title, not a ship: “My fleet”")).toBeVisible();
  await tabTo(page.getByRole("button", { name: "Start marking" }));
  await press(page, "Enter");

  await tabTo(page.getByRole("grid"));
  await press(page, "Enter");
  await expectCursor(page, /^a1, .* white, miss, Raft$/);
  await press(page, "Space");
  await expect(page.locator(".game").getByText("Raft is sunk.")).toBeVisible();
  await press(page, "End Enter Enter");
  await expectCursor(page, /^j1, .* red, hit$/);
  await expect(page.getByText("Ships sunk: 1 of 2")).toBeVisible();
  await press(page, "Home ArrowRight ArrowDown Enter Enter ArrowDown Enter Enter");
  await expect(page.getByText("Every ship is sunk!")).toBeVisible();

  await press(page, "Enter");
  await expect(page.getByText("Every ship is sunk!")).toBeHidden();
  await press(page, "Tab");
  await expect(page.getByRole("button", { name: "Raft 1 cell at a1 Sunk" })).toBeFocused();
  await expect(page.getByRole("button", { name: /^Destroyer/ })).toContainText("Not sunk");

  await tabTo(page.getByRole("button", { name: "Reset" }));
  await press(page, "Enter");
  await tabTo(page.getByRole("button", { name: "Clear the marks" }));
  await press(page, "Enter");
  await expect(page.getByRole("gridcell", { name: /hit|miss/ })).toHaveCount(0);
  await page.reload();
  await expect(page.getByText("Ships sunk: 0 of 2")).toBeVisible();
});

test("a large board draws only what is in view, and any cell or ship can be reached", async ({ page }) => {
  await open(page, "/marking");
  await startMarking(page, Array.from({ length: 500 }, (_, at) => `Boat ${at + 1}: SF${at + 1}`).join("\n"), 1000);
  const grid = page.getByRole("grid");
  await expect(grid).toHaveAttribute("aria-rowcount", "1000");
  const drawn = await page.locator("#app *").count();
  expect(drawn).toBeLessThan(1500);

  await page.getByLabel("Go to a cell").fill("ALM1");
  await press(page, "Enter");
  await expect(page.locator(".board-remark")).toHaveText("Cell alm1 is off the board.");
  await page.getByLabel("Go to a cell").fill("ALL999");
  await press(page, "Enter");
  await expectCursor(page, /^all999,/);
  await press(page, "ArrowDown Enter");
  await expectCursor(page, /^all1000, .* miss$/);
  await expect(cell(page, "all1000")).toHaveAttribute("aria-colindex", "1000");
  await expect(cell(page, "all1000")).toBeInViewport();
  await expect(page.locator("#app *")).toHaveCount(drawn);
  await press(page, "Control+Home");
  await expectCursor(page, /^a1,/);
  await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
  await expect(cell(page, "a503")).toBeInViewport();

  await page.getByRole("button", { name: "Next ships" }).click();
  await expect(page.getByText("9–16 of 500")).toBeVisible();
  await page.getByLabel("Find a ship by name").fill("boat 321");
  await page.getByRole("button", { name: /^Boat 321/ }).click();
  await expectCursor(page, /^sf321, .* Boat 321$/);
});

test("a UTF-16 file is read, and a bad list gets its cause", async ({ page }) => {
  await open(page, "/marking");
  await page.getByLabel("My own list").check();
  const buffer = Buffer.from("\ufeffName\tCells\r\nNiña\tA1\tA2\r\n", "utf16le");
  await page.getByLabel("Open a file").setInputFiles({ name: "ships.txt", mimeType: "text/plain", buffer });
  await expect(page.locator("#setup-reading dl")).toHaveText("Niñaa1 a2");

  await page.getByLabel("List of ships").fill("ship,cell\nNin\u0303a,A1\nNi\u00f1a,A2\nTotal,2");
  await expect(page.getByText("Skipped as a total: “Total,2”")).toBeVisible();
  await expect(page.locator("#setup-reading dt")).toHaveText(["Ni\u00f1a"]);

  await page.getByLabel("List of ships").fill("Niña: A1 A2\n<b>Raft</b>: a2");
  await expect(page.locator("#setup-reading")).toHaveText("<b>Raft</b> overlaps Niña at a2.");
  await expect(page.getByRole("button", { name: "Start marking" })).toBeDisabled();
});

test("marks reach other tabs and survive a reload, and damage is noticed", async ({ page, context }) => {
  await open(page, "/marking");
  await page.getByRole("button", { name: "Start marking" }).click();
  const other = await context.newPage();
  await open(other, "/marking");
  await cell(page, "c3").dblclick();
  await expect(cell(other, "c3")).toHaveAccessibleName(/hit/);
  await page.reload();
  await expect(cell(page, "c3")).toHaveAccessibleName(/hit/);
  await other.close();

  await page.evaluate(() => localStorage.setItem("gridfold.v1.marking-row.2", "..?"));
  await page.reload();
  await page.getByRole("button", { name: "Clear the marks" }).click();
  await expect(page.getByText("Ships sunk: 0 of 5")).toBeVisible();

  await page.evaluate(() => localStorage.setItem("gridfold.v1.marking-board", '{"size":'));
  await page.reload();
  await expect(page.getByRole("heading", { name: "The saved board is damaged" })).toBeVisible();
  await page.getByRole("button", { name: "New board" }).click();
  await expect(page.getByLabel("Cells a side")).toHaveValue("10");
});

test("full storage does not stop play, and saving catches up once there is room", async ({ page }) => {
  await open(page, "/marking");
  await startMarking(page, LIST);
  await page.evaluate(() => {
    let filler = "";
    for (let more = 2 ** 23; more >= 1; more /= 2) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(more));
        filler += "x".repeat(more);
      } catch {
        // Half as much may still fit.
      }
    }
  });

  await cell(page, "a1").dblclick();
  await expect(page.getByText("storage is full or blocked")).toBeVisible();
  await expect(page.getByText("Ships sunk: 1 of 2")).toBeVisible();

  await page.evaluate(() => localStorage.removeItem("filler"));
  await cell(page, "e5").click();
  await expect(page.getByText("storage is full or blocked")).toBeHidden();
  await page.reload();
  await ready(page);
  await expect(page.getByText("Ships sunk: 1 of 2")).toBeVisible();
});

test("a board can be played with storage blocked, and replaced or kept", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new DOMException("Blocked", "SecurityError");
      },
    });
  });
  await open(page, "/marking");
  await startMarking(page, LIST);
  await cell(page, "a1").dblclick();
  await expect(page.getByText("storage is full or blocked")).toBeVisible();

  await page.getByRole("button", { name: "New board" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("Ships sunk: 1 of 2")).toBeVisible();
  await page.getByRole("button", { name: "New board" }).click();
  await page.getByRole("button", { name: "Start marking" }).click();
  await expect(page.getByText("Ships sunk: 0 of 5")).toBeVisible();
});
