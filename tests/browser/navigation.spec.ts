import { expect, open, ready, test } from "./support/test.ts";

test.use({ viewport: { width: 375, height: 500 } });

test("back and forward restore the scroll position, within the app and across page loads", async ({ page }) => {
  const scrolled = () => page.evaluate(() => Math.round(scrollY));
  const scrollTo = (top: number) =>
    page.evaluate((top) => new Promise((done) => (addEventListener("scrollend", done), window.scrollTo(0, top))), top);
  // Without the scrolling that a real click would need to reach the link.
  const follow = (path: string) => page.locator(`.site-header a[href="${path}"]`).first().dispatchEvent("click");
  await open(page, "/");
  await scrollTo(900);

  await follow("/settings");
  await expect(page.getByRole("heading", { name: "Settings" })).toBeInViewport();
  await expect(page.getByRole("main")).toBeFocused();
  await scrollTo(150);
  await page.goBack();
  await expect.poll(scrolled).toBe(900);
  await page.goForward();
  await expect.poll(scrolled).toBe(150);

  await follow("/game");
  await page.waitForURL("/game");
  await ready(page);
  await page.goBack();
  await ready(page);
  await expect.poll(scrolled).toBe(150);
});
