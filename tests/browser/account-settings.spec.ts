import { readFileSync } from "node:fs";

import type { Page } from "@playwright/test";

import { Member, PASSWORD } from "./support/members.ts";
import { button } from "./support/online.ts";
import { expect, open, test } from "./support/test.ts";

const alert = (page: Page) => page.locator("main .notice[role=alert]");

/** A JPEG past both of the server's limits. It is stored red above blue, and marked as upside down. */
async function hugePhoto(page: Page): Promise<Buffer> {
  const url = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 5200, height: 400 });
    const context = canvas.getContext("2d")!;
    for (const [colour, top] of [["red", 0], ["blue", 200]] as const) {
      context.fillStyle = colour;
      context.fillRect(0, top, 5200, 200);
    }
    return canvas.toDataURL("image/jpeg");
  });
  const jpeg = Buffer.from(url.split(",")[1], "base64");
  const exifUpsideDown = Buffer.from("ffe100224578696600004d4d002a00000008000101120003000000010003000000000000", "hex");
  return Buffer.concat([jpeg.subarray(0, 2), exifUpsideDown, jpeg.subarray(2), Buffer.alloc(4_000_000)]);
}

test("a huge photo becomes an upright avatar, which can be removed", async ({ page, server }) => {
  await Member.signUp(server, "Ada", page);
  await open(page, "/settings");
  const avatar = page.getByRole("img", { name: "Your picture" });
  const upload = async (buffer: Buffer) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose a picture").click()]);
    await chooser.setFiles({ name: "photo.jpg", mimeType: "image/jpeg", buffer });
  };

  await upload(Buffer.from("no picture"));
  await expect(alert(page)).toHaveText("The file is not a PNG, JPEG or WebP picture.");

  await upload(await hugePhoto(page));
  await expect(avatar).toHaveAttribute("src", /\.png/);
  await expect(page.getByRole("banner").locator(".avatar")).toHaveAttribute("src", /\.png/);
  const [red, , blue] = await avatar.evaluate(async (image: HTMLImageElement) => {
    await image.decode();
    const context = document.createElement("canvas").getContext("2d")!;
    context.drawImage(image, 0, 0);
    return [...context.getImageData(20, 20, 1, 1).data];
  });
  expect(blue - red, "the top is blue").toBeGreaterThan(200);

  await button(page, "Remove").click();
  await expect(avatar).toHaveAttribute("src", /\.svg/);
  await expect(button(page, "Remove")).toBeHidden();
});

test("a player changes their name and password, takes their data and leaves", async ({ page, server, newVisitor }) => {
  const [ada, omar] = [await Member.signUp(server, "Ada", page), await Member.signUp(server, "Omar")];
  const game = await ada.beat(omar);
  await ada.say("Remember me");
  const otherDevice = await newVisitor();
  await ada.signIn(otherDevice);
  await open(otherDevice, "/settings");
  await expect(otherDevice.getByLabel("Name", { exact: true })).toHaveValue("Ada");
  await open(page, "/settings");

  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("Ada");
  await page.getByLabel("Name", { exact: true }).fill("OMAR");
  await button(page, "Change name").click();
  await expect(alert(page)).toHaveText("The name OMAR is taken.");
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("OMAR");
  await page.getByLabel("Name", { exact: true }).fill("Ada L");
  await button(page, "Change name").click();
  await expect(page.getByRole("banner")).toContainText("Ada L");

  await page.getByLabel("Current password").fill("a wrong guess");
  await page.getByLabel("New password").fill("a brand new one");
  await button(page, "Change password").click();
  await expect(alert(page)).toHaveText("The password is wrong.");
  await expect(page.getByLabel("Current password")).toHaveAttribute("aria-invalid", "true");
  await page.getByLabel("Current password").fill(PASSWORD);
  await button(page, "Change password").click();
  await expect(page.getByLabel("New password")).toHaveValue("");
  await expect(otherDevice.getByRole("heading", { name: "What signing up adds" })).toBeVisible();

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download my data").click()]);
  expect(download.suggestedFilename()).toBe("gridfold-data.json");
  expect(JSON.stringify(JSON.parse(readFileSync(await download.path(), "utf8")))).toContain("Remember me");

  await button(page, "Delete my account").click();
  await page.getByRole("dialog").getByLabel("Password").fill(PASSWORD);
  await button(page, "Delete for good").click();
  await expect(alert(page)).toHaveText("The password is wrong.");
  await page.getByRole("dialog").getByLabel("Password").fill("a brand new one");
  await button(page, "Delete for good").click();
  await expect(page.getByText("Your account is deleted.")).toBeVisible();
  await expect(page.getByRole("heading", { name: "What signing up adds" })).toBeVisible();

  const french = await newVisitor({ locale: "fr-FR" });
  await open(french, `/game/${game}`);
  await expect(french.locator(".players")).toContainText("Joueur supprimé");
});

test("a guest is told what signing up adds, and can erase themselves", async ({ page, server }) => {
  await page.request.post("/graphql", { data: { query: "mutation { signInAsGuest { token } }" }, headers: { origin: server.url } });
  await open(page, "/settings");
  await expect(page.getByRole("region", { name: "What signing up adds" })).toContainText("Rated games");
  await expect(button(page, "Change name")).toHaveCount(0);

  await button(page, "Delete my account").click();
  await button(page, "Delete for good").click();

  await expect(page.getByRole("banner").getByRole("button", { name: "Sign in" })).toBeVisible();
});
