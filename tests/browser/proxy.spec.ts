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

test("when the server cannot match the page's origin, the page names the Host header and makes no guest", async ({ page, server, context }) => {
  await open(page, "/");
  await signUpByForm(page);
  const cookies = await context.cookies();

  // Browsers send no Sec-Fetch-Site over plain HTTP, except to a loopback address such as this one.
  await behindNginx(server, 'proxy_set_header Sec-Fetch-Site "";', async (url) => {
    await open(page, url);
    await expect(page.locator(".connection")).toContainText("the Host header, or set --public-url");
    await say(page, "Hello");
    await expect(page.locator(".chat-composer").getByRole("alert")).toContainText("the Host header");
  });

  expect((await context.cookies()).map(({ value }) => value)).toEqual(cookies.map(({ value }) => value));
});
