import type { Page } from "@playwright/test";

import { button, createAsFirst, seat, signUp, startGame, status, takeTurns } from "./support/online.ts";
import { expect, open, test } from "./support/test.ts";

async function seek(page: Page): Promise<void> {
  const pairing = page.getByRole("region", { name: "Quick pairing" });
  await expect(pairing.getByLabel("Rated")).toBeChecked();
  await pairing.getByLabel("Game").selectOption("Tic-Tac-Toe");
  await button(pairing, "10 min + 5 s").click();
}

test("quick pairing leads to a rated game with clocks, which moves both ratings and the leaderboard", async ({ page: ada, newVisitor }) => {
  const bo = await newVisitor();
  await Promise.all([signUp(ada, "Ada"), signUp(bo, "Bo")]);
  await Promise.all([open(ada, "/"), open(bo, "/")]);
  const seeking = ada.getByText("Looking for an opponent");

  await seek(ada);
  await expect(seeking).toBeVisible();
  await button(ada, "Cancel").click();
  await expect(seeking).toBeHidden();
  await seek(bo);
  await expect(bo.getByText("Tic-Tac-Toe · 10 min + 5 s · Rated")).toBeVisible();
  await seek(ada);

  for (const page of [ada, bo]) await expect(seat(page, 1)).toContainText("1500?");
  await expect(seat(ada, 1).getByRole("timer")).toHaveText("10:00");
  await expect(status(ada)).toContainText("Called off without a first move");
  const winner = await seat(ada, 1).getByRole("link").innerText();
  await takeTurns(winner === "Ada" ? [ada, bo] : [bo, ada], "a1 a2 b1 b2 c1");

  for (const page of [ada, bo]) {
    await expect(seat(page, 1)).toContainText(/1[6-9]\d\d \+\d{3}/);
    await expect(seat(page, 2)).toContainText(/1[0-3]\d\d −\d{3}/);
  }
  await open(ada, "/leaderboard?preset=tic-tac-toe");
  await expect(ada.getByRole("rowheader")).toContainText([winner, winner === "Ada" ? "Bo" : "Ada"]);
});

test("a clock runs out, whatever the device takes the time to be", async ({ page: ada, newVisitor }) => {
  const bo = await newVisitor();
  await ada.addInitScript(() => (Date.now = () => 0));
  await Promise.all([signUp(ada, "Ada"), signUp(bo, "Bo")]);
  await open(ada, "/?new=tic-tac-toe");
  await ada.getByRole("dialog").getByLabel("Clock").selectOption("Another clock…");
  await ada.getByLabel("Minutes each").fill("0");
  await expect(ada.getByRole("alert")).toContainText("between one second and 14 days");
  await ada.getByLabel("Minutes each").fill("0.1");
  await createAsFirst(ada);
  await open(bo, await ada.getByLabel("Send this link").inputValue());
  await button(bo, "Join this game").click();
  const clock = seat(ada, 1).getByRole("timer");
  await expect(clock).toHaveText("0:06.0");
  const faces = await clock.evaluateHandle((face) => {
    const shown: string[] = [];
    new MutationObserver(() => shown.push(face.textContent)).observe(face, { subtree: true, characterData: true, childList: true });
    return shown;
  });

  await takeTurns([ada, bo], "a1 b2");

  await expect(status(ada)).toHaveText("You lost. Bo won on time");
  await expect(status(bo)).toHaveText("You won on time");
  await expect(clock).toHaveText("0:00.0");
  await expect(seat(ada, 2).getByRole("timer")).toHaveText("0:06.0");
  expect(await faces.jsonValue()).toContainEqual(expect.stringMatching(/^0:0[1-5]\.\d$/));
});

// The server's 30 seconds of grace are real here.
test("a player who stays away on their turn is counted down, and the other claims the win", async ({ page: ada, newVisitor }) => {
  const bo = await newVisitor();
  await startGame(ada, bo, { timeControl: { initialSeconds: 180 } });
  await takeTurns([ada, bo], "a1 b2 c1");
  await expect(status(bo)).toHaveText("Your turn");

  await bo.close();

  const notice = ada.locator(".notice", { hasText: "Bo is disconnected" });
  await expect(notice.getByRole("timer")).toHaveText(/0:[0-3]\d/);
  await expect(button(ada, "Claim the win")).toBeHidden();
  await button(ada, "Claim the win").click({ timeout: 60_000 });
  await expect(status(ada)).toHaveText("You won by abandonment");
});
