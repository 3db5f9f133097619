import { Member } from "./support/members.ts";
import { button, confirm } from "./support/online.ts";
import { expect, open, test } from "./support/test.ts";

test("an administrator names and closes the site, and a pupil comes in by its link", async ({ page: admin, server, newVisitor }) => {
  const pupil = await newVisitor();
  await Member.signUp(server, "Root", admin);
  await open(admin, "/admin");
  await expect(admin.getByText("gridfold grant-admin NAME")).toBeVisible();
  expect(server.log).toContain("gridfold grant-admin NAME");
  server.command("grant-admin", "Root");

  await open(admin, "/admin");
  await admin.getByLabel("Site name").fill("<b>4B</b>");
  await admin.getByLabel("A notice for everyone").fill("No games during maths");
  for (const choice of ["By invitation", "Nobody"]) await admin.getByLabel(choice).check();
  await admin.getByLabel("Players can chat").uncheck();
  await button(admin, "Save").click();
  await button(admin, "New invitation link").click();
  const link = await admin.getByLabel(/Anyone with this link/).inputValue();

  await open(pupil, "/");
  await expect(pupil).toHaveTitle("This site is for its members · <b>4B</b>");
  await expect(pupil.getByText("No games during maths")).toBeVisible();
  await open(pupil, link);
  await button(pupil, "Play as a guest").click();
  await expect(pupil.getByRole("heading", { name: "Lobby", exact: true })).toBeVisible();
  await expect(pupil.getByText("No games during maths")).toBeInViewport();
  await expect(pupil.locator(".chat")).toHaveCount(0);
  await pupil.getByRole("link", { name: "Analysis" }).click();
  await expect(pupil.getByText("Analysis is turned off on this site.")).toBeVisible();
});

test("an administrator sees a report come, renames a player and their game, bans them, and reads the record", async ({ page, server }) => {
  const [root, rude, ada] = [await Member.signUp(server, "Root", page), await Member.signUp(server, "Turnip"), await Member.signUp(server, "Ada")];
  const game = await rude.meet(ada, 'rules: { preset: GOMOKU }, name: "Turnip game"');
  server.command("grant-admin", "Root");
  await open(page, "/admin");

  await ada.mutate("reportPlayer", `playerId: "${rude.id}", note: "That name"`);
  await expect(page.getByRole("link", { name: "Open reports: 1" })).toBeVisible();
  await page.getByLabel("The start of a name").fill("tur");
  await page.keyboard.press("Enter");
  await confirm(page, "Ban");
  await button(page.getByRole("region", { name: "Players", exact: true }), "Rename").click();
  await page.getByRole("dialog").getByLabel("New name").fill("Pat");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.getByLabel("Its link").fill(`${server.url}/game/${game}?move=0`);
  await page.keyboard.press("Enter");

  await expect(page.getByRole("region", { name: "What the staff have done" }).getByRole("listitem")).toContainText(["Renamed a game by Pat", "Renamed Pat", "Banned Pat"]);
  expect((await root.query<{ name: string }>(`game(id: "${game}") { name }`)).name).not.toContain("Turnip");
  await expect(page.getByRole("region", { name: "Games a day" })).toContainText("1 today");
});
