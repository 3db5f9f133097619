import type { Page } from "@playwright/test";

import { choose, composer, messages, say } from "./support/chat.ts";
import { Member, PASSWORD } from "./support/members.ts";
import { button } from "./support/online.ts";
import { expect, open, test } from "./support/test.ts";

const inDialog = (page: Page, name: string) => button(page.getByRole("dialog"), name);

test("a report leads to a deleted message, a mute and a ban, which can be lifted", async ({ page, server, newVisitor }) => {
  const [reporter, offender] = [await newVisitor(), await newVisitor()];
  await Member.signUp(server, "Mona", page);
  await Member.signUp(server, "Ada", reporter);
  const rude = await Member.signUp(server, "Rude", offender);
  server.command("grant-moderator", "Mona");
  await rude.say("Buy my things");
  await rude.say("Last chance");
  await open(offender, "/");

  await open(reporter, "/moderation");
  await expect(reporter.getByText("For moderators only")).toBeVisible();
  await open(reporter, "/");
  await choose(reporter, "Buy my things");
  await inDialog(reporter, "Report").click();
  await reporter.getByLabel("What happened?").fill("<b>Spam</b>");
  await inDialog(reporter, "Send report").click();
  await expect(reporter.getByRole("dialog")).toBeHidden();

  await open(page, "/");
  await choose(page, "Last chance");
  await inDialog(page, "Delete message").click();
  await expect(messages(reporter)).toHaveText(["Buy my things"]);

  await open(page, "/settings");
  await page.getByRole("link", { name: "Moderation" }).click();
  const report = page.getByRole("article", { name: "Report about Rude" });
  await expect(report).toContainText(/Buy my things.*Ada.*<b>Spam<\/b>/);
  await button(page, "Delete message").click();
  await expect(report).toContainText("This message has been deleted.");
  await expect(messages(reporter)).toHaveCount(0);

  await button(page, "Mute").click();
  await inDialog(page, "10 min").click();
  await expect(button(page, "Unmute")).toBeVisible();
  await say(offender, "Unfair");
  await expect(offender.locator(".chat").getByRole("alert")).toHaveText(/You are muted for \d+ more minutes/);
  await expect(composer(offender)).toHaveValue("Unfair");

  await button(page, "Ban").click();
  await inDialog(page, "Ban").click();
  await expect(report).toContainText("Banned");
  await expect(offender.getByRole("dialog", { name: "This account is banned" })).toContainText("A moderator has banned");
  await inDialog(offender, "Close").click();
  await expect(offender.getByRole("banner")).not.toContainText("Rude");
  await offender.getByRole("banner").getByRole("button", { name: "Sign in" }).click();
  await offender.getByRole("dialog").getByLabel("Name").fill("Rude");
  await offender.getByLabel("Password").fill(PASSWORD);
  await inDialog(offender, "Sign in").click();
  await expect(offender.getByRole("dialog").getByRole("alert")).toHaveText("This account is banned.");

  await button(page, "Close report").click();
  await expect(page.getByText("No open reports")).toBeVisible();

  await page.getByLabel("Name").fill("Nobody");
  await button(page, "Find").click();
  await expect(page.getByText("There is no such player.")).toBeVisible();
  await page.getByLabel("Name").fill("rude");
  await button(page, "Find").click();
  await button(page, "Unmute").click();
  await expect(button(page, "Mute")).toBeVisible();
  await button(page, "Lift ban").click();
  await expect(button(page, "Ban")).toBeVisible();
  await inDialog(offender, "Sign in").click();
  await expect(offender.getByRole("dialog")).toBeHidden();
  await composer(offender).press("Enter");
  await expect(messages(reporter)).toHaveText(["Unfair"]);
});

test("links drawn before a rename lead to the same player, not to whoever took the name", async ({ page, server }) => {
  await Member.signUp(server, "Mona", page);
  server.command("grant-moderator", "Mona");
  const [rude, kind] = [await Member.signUp(server, "Rude"), await Member.signUp(server, "Kind")];
  await rude.say("Buy my things");
  await open(page, "/");
  const link = page.getByRole("log").getByRole("link", { name: "Rude" });
  await expect(link).toBeVisible();
  await rude.mutate("changeUsername", 'username: "Sly"');
  await kind.mutate("changeUsername", 'username: "Rude"');

  await link.click();
  await expect(page.locator(".profile h1")).toHaveText("Sly");

  await rude.mutate("changeUsername", 'username: "Slyer"');
  await kind.mutate("changeUsername", 'username: "Sly"');
  await page.getByRole("link", { name: "Challenge" }).click();
  await button(page, "Create game").click();
  await expect(page.getByText("The free seat is kept for Slyer.")).toBeVisible();
});
