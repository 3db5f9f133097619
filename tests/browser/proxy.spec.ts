// A reverse proxy that leaves out headers.

import type { Page } from "@playwright/test";

import { say } from "./support/chat.ts";
import { behindNginx } from "./support/nginx.ts";
import { PASSWORD, button } from "./support/online.ts";
import { expect, open, test } from "./support/test.ts";

async function signUpByForm(page: Page): Promise<void> {
  const dialog = page.getByRole("dialog");
  await button(page.getByRole("banner"), "Sign in").click();
  await button(dialog, "Sign up").click();
  await dialog.getByLabel("Name").fill("Ada");
  await dialog.getByLabel("Password").fill(PASSWORD);
  await dialog.getByLabel("Password").press("Enter");
  await expect(page.getByRole("banner")).toContainText("Ada");
}

test("behind nginx with only proxy_pass, the page names the socket's headers and a member stays one", async ({ page, server }) => {
  await behindNginx(server, "", async (url) => {
    await open(page, url);
    await signUpByForm(page);

    await page.reload();

    await expect(page.locator(".connection")).toContainText("the Upgrade and Connection headers");
    await expect(page.getByRole("banner")).toContainText("Ada");
  });
});

test.describe("with a public address that is not the proxy's", () => {
  test.use({ serverFlags: "--public-url http://127.0.0.1" });

  test("the page names the Host header and the flag, and makes no guest of a member", async ({ page, server, context }) => {
    await behindNginx(server, "", async (url) => {
      await open(page, url);
      await signUpByForm(page);
      const cookies = await context.cookies();

      await page.reload();
      await expect(page.locator(".connection")).toContainText(/the Host header.*--public-url/);
      await say(page, "Hello");

      await expect(page.locator(".chat-composer").getByRole("alert")).toContainText("the Host header");
      expect(await context.cookies()).toEqual(cookies);
    });
  });
});
