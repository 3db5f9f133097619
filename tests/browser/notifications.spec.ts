import { Member } from "./support/members.ts";
import { button } from "./support/online.ts";
import { expect, open, test } from "./support/test.ts";

test("the bell counts a turn as it comes, and opening the game reads it", async ({ page, server }) => {
  const [ada, omar] = [await Member.signUp(server, "Ada"), await Member.signUp(server, "Omar", page)];
  await open(page, "/leaderboard");
  await button(page, "Notifications").click();
  await expect(page.getByText("Nothing new")).toBeVisible();
  await page.keyboard.press("Escape");

  const game = await ada.meet(omar);
  await ada.mutate("makeMove", `gameId: "${game}", move: { place: { row: 1, column: 1 } }`);

  await button(page, "Notifications: 1 unread").press("Enter");
  await page.getByRole("link", { name: /Your turn against \W?Ada/ }).press("Enter");
  await expect(page).toHaveURL(`/game/${game}`);
  await expect(button(page, "Notifications")).toBeVisible();
});

test("a followed player is watched or challenged from the lobby, and their profile has the score", async ({ page, server, newVisitor }) => {
  const hers = await newVisitor();
  const [ada, omar, lena] = [await Member.signUp(server, "Ada", page), await Member.signUp(server, "Omar"), await Member.signUp(server, "Lena", hers)];
  await ada.beat(omar);
  const game = await omar.meet(await Member.signUp(server, "Sam"));
  await ada.mutate("followPlayer", `playerId: "${lena.id}"`);
  await open(hers, "/");

  await open(page, omar.profile);
  await expect(page.getByText("Your score against them: 1 won, 0 drawn, 0 lost")).toBeVisible();
  await button(page, "Follow").click();
  await expect(button(page, "Stop following")).toBeVisible();

  await open(page, "/");
  const followed = page.getByRole("region", { name: "Players you follow" });
  await expect(followed.getByRole("link", { name: "Challenge Lena" })).toHaveAttribute("href", /invite=Lena/);
  await followed.getByRole("link", { name: "Watch Omar" }).click();
  await expect(page).toHaveURL(`/game/${game}`);
});
