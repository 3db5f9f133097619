import { Member } from "./support/members.ts";
import { expect, open, test } from "./support/test.ts";

test("the leaderboard leads to a profile with the record, the level, a chart and the games", async ({ page, server }) => {
  const [ada, omar] = [await Member.signUp(server, "Ada"), await Member.signUp(server, "عمر", page)];
  await omar.beat(ada);
  for (let game = 0; game < 10; game++) await ada.beat(omar);

  await open(page, "/leaderboard");
  await expect(page.getByText("The top spot is free")).toBeVisible();
  await page.getByRole("main").getByRole("link", { name: "Connect Four" }).click();
  await expect(page.getByRole("rowheader")).toHaveText(["Ada", "عمر"]);
  await expect(page.locator("tr[aria-current]")).toContainText("عمر");
  await expect(page.getByRole("img", { name: "Provisional" })).toHaveCount(2);
  const rating = (await page.locator(".rating-figure").first().textContent())?.replace("?", "");
  expect(Number(rating)).toBeGreaterThan(1500);

  await page.getByRole("link", { name: "Ada" }).click();
  const level = page.getByRole("region", { name: "Level 3" });
  await expect(level).toContainText("102 points");
  await expect(level).toContainText("18 more to reach level 4");
  await expect(level).toContainText("Level 2 takes 20 points");
  await expect(level.getByRole("definition")).toHaveText(["10", "10 points each", "0", "5 points each", "1", "2 points each"]);

  const chart = page.getByRole("img", { name: new RegExp(`^Connect Four rating.* to ${rating} on`) });
  await expect(chart.locator("circle")).toHaveCount(11);
  await page.getByText("Show as a table").click();
  await expect(page.locator(".chart tbody tr").first()).toContainText(String(rating));

  const games = page.getByRole("region", { name: "Games" });
  await expect(games.getByRole("listitem")).toHaveCount(10);
  await games.getByRole("button", { name: "Show more" }).click();
  await expect(games.getByRole("listitem")).toHaveCount(11);
  await expect(games.getByRole("button", { name: "Show more" })).toBeHidden();
});

test("a profile offers to block, report and challenge", async ({ page, server }) => {
  const [ada] = [await Member.signUp(server, "Ada"), await Member.signUp(server, "Omar", page)];
  await open(page, "/player/Nobody");
  await expect(page.getByRole("heading", { name: "No such player" })).toBeVisible();
  await open(page, ada.profile);
  await expect(page.getByText("No rated games yet")).toBeVisible();

  await page.getByRole("button", { name: "Report" }).click();
  await page.getByLabel("What happened?").fill("x".repeat(1001));
  await page.getByRole("button", { name: "Send report" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("1001");
  await expect(page.getByLabel("What happened?")).toHaveValue("x".repeat(1001));
  await page.getByRole("button", { name: "Cancel" }).click();

  await page.getByRole("button", { name: "Block" }).click();
  await expect(page.getByRole("link", { name: "Challenge" })).toBeHidden();
  await page.getByRole("button", { name: "Unblock" }).click();
  await page.getByRole("link", { name: "Challenge" }).click();
  await expect(page.getByLabel("Invite a player by name")).toHaveValue("Ada");
});
