import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import { Member, PASSWORD } from "./support/members.ts";
import { button, toast } from "./support/online.ts";
import { freePort } from "./support/server.ts";
import { test as base, expect, open } from "./support/test.ts";

const MAILPIT = "target/tools/mailpit";
const NEW_PASSWORD = "a brand new password";

/** The text of every e-mail that has gone to addresses with these letters, oldest first. */
type Inbox = (letters: string) => Promise<string[]>;

const test = base.extend<{ inbox: Inbox }>({
  inbox: async ({ server }, use) => {
    if (!existsSync(MAILPIT)) throw new Error(`${MAILPIT} is missing. Run scripts/setup mail.`);
    const [smtp, http] = [`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`];
    const flags = ["--smtp", smtp, "--listen", http, "--database", join(server.folder, "mail.db"), "--disable-version-check", "--smtp-disable-rdns"];
    const mailpit = spawn(MAILPIT, flags, { stdio: "ignore" });
    const read = async (path: string) => (await fetch(`http://${http}/api/v1/${path}`)).json();
    await expect(() => read("messages")).toPass();
    await server.addFlags("--smtp-url", `smtp://${smtp}`, "--public-url", server.url, "--mail-from", "games@example.org");
    await use(async (letters) => {
      const { messages } = (await read(`search?query=to:${letters}`)) as { messages: { ID: string }[] };
      return Promise.all(messages.reverse().map(async ({ ID }) => (await read(`message/${ID}`)).Text as string));
    });
    mailpit.kill("SIGKILL");
  },
});

async function linkIn(inbox: Inbox, letters: string, number: number): Promise<string> {
  await expect.poll(async () => (await inbox(letters)).length).toBe(number);
  return /http\S+/.exec((await inbox(letters)).at(-1) ?? "")?.[0] ?? "";
}

async function setPassword(page: Page, link: string): Promise<void> {
  await open(page, link);
  await page.getByLabel("New password").fill(NEW_PASSWORD);
  await page.keyboard.press("Enter");
}

test("a password is reset by e-mail, through a real SMTP server", async ({ page, server, inbox, newVisitor }) => {
  const ada = await Member.signUp(server, "Ada", page);
  await open(page, "/settings");
  await button(page, "Add an address").click();
  await page.getByLabel("E-mail address").fill("Ada@example.org");
  await page.getByRole("dialog").getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await open(page, await linkIn(inbox, "ada", 1));
  await button(page, "Confirm the address").click();
  await expect(page.getByRole("region", { name: "E-mail" })).toContainText("Ada@example.org");
  expect(JSON.parse(await ada.query("viewerData")).email).toBe("Ada@example.org");

  const lost = await newVisitor();
  await open(lost, "/");
  await lost.locator(".account").click();
  await lost.getByText("Forgot your password?").click();
  for (const address of ["nobody@example.org", "ADA@example.org"]) {
    await lost.getByLabel("E-mail address").fill(address);
    await Promise.all([lost.waitForResponse((reply) => reply.request().postData()?.includes(address) ?? false), button(lost, "Send the link").click()]);
    await expect(lost.getByText("If an account has that address")).toBeVisible();
  }
  const link = await linkIn(inbox, "ada", 2);
  expect([link.startsWith(`${server.url}/account/reset#`), await inbox("nobody")]).toEqual([true, []]);

  await setPassword(lost, link);
  await expect(lost.locator(".account")).toHaveAccessibleName(/Ada/);
  await expect(page.locator(".account")).toHaveText("Sign in");
  await setPassword(page, link);
  await expect(page.getByRole("alert")).toContainText("This link has expired");
});

test.describe("with rate limits", () => {
  test.use({ serverFlags: "--rate-limits on" });

  test("a stranger's inbox gets three e-mails however it is spelt, with nothing of the sender's in them", async ({ server, inbox }) => {
    const sender = await Member.signUp(server, "Buy my wares");
    const spellings = ["victim", "Victim", "vic.tim", "victim+1", "victim+2", "bystander"];

    for (const user of spellings) await sender.mutate("changeEmail", `address: "${user}@example.org", password: "${PASSWORD}", language: "ar"`);
    await sender.mutate("requestPasswordReset", 'address: "victim@example.org"');

    await expect.poll(async () => (await inbox("example.org")).length).toBe(4);
    await linkIn(inbox, "bystander", 1);
    for (const text of await inbox("example.org")) expect([text.includes("wares"), text.includes("الرابط")]).toEqual([false, true]);
  });
});

test("without e-mail, an administrator hands over a link, and the player ends a device", async ({ page: admin, server, newVisitor }) => {
  const [lost, tablet] = [await newVisitor(), await newVisitor()];
  await Member.signUp(server, "Root", admin);
  await Member.signUp(server, "Ada");
  server.command("grant-admin", "Root");
  await open(lost, "/");
  await lost.locator(".account").click();
  await lost.getByText("Forgot your password?").click();
  await expect(lost.getByText("Ask an administrator of this site.")).toBeVisible();

  await open(admin, "/admin");
  await admin.getByLabel("The start of a name").fill("ad");
  await admin.keyboard.press("Enter");
  await button(admin, "Reset link").click();
  await setPassword(lost, await admin.getByLabel(/Give this only to/).inputValue());
  await expect(toast(lost, "Your new password is set.")).toBeVisible();

  await open(tablet, "/");
  await tablet.locator(".account").click();
  await tablet.getByLabel("Name", { exact: true }).fill("Ada");
  await tablet.getByLabel("Password", { exact: true }).fill(NEW_PASSWORD);
  await tablet.keyboard.press("Enter");
  await expect(tablet.locator(".account")).toHaveAccessibleName(/Ada/);
  await open(lost, "/settings");
  await lost.getByRole("button", { name: /^Disconnect .*Chrome/ }).click();
  await expect(tablet.locator(".account")).toHaveText("Sign in");
});
