import { cellsNamed, dragByMouse, dragByTouch, expectCells, ownWaters, selectAcross, stepTo, theirWaters } from "./support/duel.ts";
import { announcement } from "./support/line-board.ts";
import { cell, press } from "./support/sea.ts";
import { createAsFirst } from "./support/online.ts";
import { expect, open, test } from "./support/test.ts";

const ANY_SHIP = /Cruiser|Destroyer/;

test("a whole duel, by mouse, keyboard and touch, with a spectator", async ({ page: ann, newVisitor }) => {
  const bob = await newVisitor({ hasTouch: true, isMobile: true, viewport: { width: 375, height: 740 } });
  const eve = await newVisitor();
  const [annSeen, bobSeen] = [eve.getByRole("grid").first(), eve.getByRole("grid").last()];

  await test.step("Ann makes a duel with rules of her own", async () => {
    await open(ann, "/?new=battleship");
    await ann.getByLabel("Cells a side").fill("5");
    await ann.getByLabel("Lengths of the ships").fill("3, two");
    await expect(ann.getByText("“two” is not a length.")).toBeVisible();
    await ann.getByLabel("Lengths of the ships").fill("3 2");
    await createAsFirst(ann);
    await ann.waitForURL("/game/*");
  });

  await test.step("she arranges her fleet while she waits", async () => {
    await ann.getByRole("button", { name: "Shuffle" }).click();
    await dragByMouse(ann, await selectAcross(ann, "Cruiser", 3), "a1");
    const bow = await selectAcross(ann, "Destroyer", 2);
    await ownWaters(ann).focus();
    await stepTo(ann, bow);
    await press(ann, "Enter Control+Home");
    await expect(ann.locator(".board-remark")).toHaveText("Destroyer overlaps Cruiser at a1.");
    await press(ann, "ArrowDown ArrowDown r Enter");
    await expect(announcement(ann)).toHaveText("Destroyer lies from a3 to a4.");
    await expectCells(ownWaters(ann), ANY_SHIP, "a1 b1 c1 a3 a4");
  });

  await test.step("Bob joins and arranges his by touch", async () => {
    await open(bob, ann.url());
    await bob.getByRole("button", { name: /^Join/ }).click();
    // A tap counts even right after a flick.
    await dragByTouch(bob, await selectAcross(bob, "Cruiser", 3), "a1");
    await expectCells(ownWaters(bob), /Cruiser/, "a1 b1 c1");
    const [water] = (await cellsNamed(ownWaters(bob), /empty/)).split(" ");
    await cell(bob, water).tap();
    await expect(cell(bob, water)).toHaveAccessibleName(/Cruiser/);
    await dragByTouch(bob, await selectAcross(bob, "Cruiser", 3), "b2");
    await expectCells(ownWaters(bob), /Cruiser/, "b2 c2 d2");
    await dragByTouch(bob, await selectAcross(bob, "Destroyer", 2), "d4");
    await expectCells(ownWaters(bob), ANY_SHIP, "b2 c2 d2 d4 e4");
    await open(eve, ann.url());
    await Promise.all([ann, bob].map((player) => player.getByRole("button", { name: "Ready" }).click()));
    await expect(eve.locator(".board-remark")).toHaveText("Both fleets are placed.");
  });

  await bob.evaluate(() => localStorage.setItem("gridfold.v1.confirm-moves", "on"));
  const bobFires = async (label: string) => {
    await expect(bob.locator(".sea-open")).toBeVisible();
    await cell(theirWaters(bob), label).tap();
    await expect(bob.locator(".board-remark")).toHaveText("Press again to confirm this move.");
    await cell(theirWaters(bob), label).tap();
    await expect(announcement(ann)).toContainText(new RegExp(`fired at ${label}: .* Your shot.`));
  };
  const annTypes = async (label: string) => {
    await ann.getByLabel("Type a move").fill(label);
    await press(ann, "Enter");
  };

  await test.step("they fire in turn, and only sunk ships are seen", async () => {
    await expect(ann.locator(".sea-open")).toBeFocused();
    await stepTo(ann, "d4");
    await press(ann, "Enter");
    await expect(announcement(ann)).toContainText("You fired at d4: hit.");
    await cell(theirWaters(ann), "e4").click();
    await expect(ann.locator(".board-remark")).toHaveText("It is your opponent’s turn.");
    await bobFires("a1");
    await annTypes("D4");
    await expect(ann.locator(".board-remark")).toHaveText("You have already fired at d4.");
    await annTypes("e4");
    await expect(eve.locator(".board-remark")).toContainText("fired at e4: Destroyer sunk.");
    await bobFires("e5");

    await expectCells(annSeen, /hit|miss/, "a1 e5");
    for (const waters of [annSeen, theirWaters(bob)]) await expectCells(waters, ANY_SHIP, "");
    for (const waters of [bobSeen, theirWaters(ann)]) await expectCells(waters, ANY_SHIP, "d4 e4");
  });

  await test.step("the last sinking wins and reveals both fleets", async () => {
    await annTypes("b2");
    await bobFires("e3");
    await annTypes("c2");
    await bobFires("e1");
    await cell(theirWaters(ann), "d2").click();

    await expect(ann.locator(".game-status")).toContainText("You won");
    for (const waters of [annSeen, theirWaters(bob)]) await expectCells(waters, ANY_SHIP, "a1 b1 c1 a3 a4");
    await expectCells(bobSeen, /sunk/, "b2 c2 d2 d4 e4");
  });

  await test.step("the replay goes back to any shot", async () => {
    await eve.getByRole("button", { name: "2. e4 sunk" }).click();
    await expectCells(bobSeen, /hit/, "d4 e4");
    await expectCells(annSeen, /hit|miss/, "a1");
  });
});

test("each ship is sunk under the name that it was placed with", async ({ page: ann, newVisitor }) => {
  const bob = await newVisitor();
  await open(ann, "/?new=battleship");
  await createAsFirst(ann);
  await ann.waitForURL("/game/*");
  await open(bob, ann.url());
  await bob.getByRole("button", { name: /^Join/ }).click();
  await expect(bob.getByRole("radio", { name: "Submarine" })).toBeVisible();
  const submarine = await cellsNamed(ownWaters(bob), /Submarine/);
  await Promise.all([ann, bob].map((player) => player.getByRole("button", { name: "Ready" }).click()));

  for (const [turn, label] of submarine.split(" ").entries()) {
    for (const player of turn < 2 ? [ann, bob] : [ann]) {
      await expect(player.locator(".sea-open")).toBeVisible();
      await cell(theirWaters(player), label).click();
      await expect(announcement(player === ann ? bob : ann)).toContainText("Your shot.");
    }
  }

  await expect(ann.locator(".board-remark")).toContainText("Submarine sunk.");
  await expectCells(ownWaters(bob), /Submarine/, submarine);
});
