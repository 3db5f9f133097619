import { expect, open, ready, test } from "./support/test.ts";

test("the language is detected, can be switched and is remembered", async ({ newVisitor }) => {
  const page = await newVisitor({ locale: "fr-CA" });
  await open(page, "/settings");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Réglages");

  await page.getByRole("radio", { name: "العربية" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("الإعدادات");

  await open(page, "/game");
  await expect(page.locator("html")).toHaveAttribute("lang", "ar-SA");
  await expect(page.locator("html")).toHaveAttribute("dir", "rtl");
});

test("the theme follows the system until one is chosen", async ({ page }) => {
  const root = page.locator("html");
  await open(page, "/settings");
  await expect(root).toHaveAttribute("data-theme", "light");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(root).toHaveAttribute("data-theme", "dark");
  await page.emulateMedia({ contrast: "more" });
  await expect(root).toHaveAttribute("data-theme", "contrast");

  await page.getByRole("radio", { name: "Light" }).check();
  await page.reload();
  await ready(page);

  await expect(root).toHaveAttribute("data-theme", "light");
  await expect(page.getByRole("radio", { name: "Light" })).toBeChecked();
});

test("an unknown address is a page that says so, with status 404", async ({ page }) => {
  const response = await page.goto("/no/such/page");

  expect(response?.status()).toBe(404);
  await expect(page.getByRole("heading", { name: "Page not found" })).toBeVisible();
});
