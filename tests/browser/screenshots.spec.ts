// After a change of looks: `npm test -- screenshots --update-snapshots`, then look at each picture.
import { tour } from "./scenes/scenes.ts";
import { expect, test } from "./support/test.ts";

const SCREENS = [
  { width: 375, height: 900, locale: "en-US", colorScheme: "light" },
  { width: 768, height: 1024, locale: "ar-SA", colorScheme: "dark" },
  { width: 1200, height: 800, locale: "en-US", colorScheme: "light" },
] as const;

for (const { width, height, ...options } of SCREENS) {
  test(`the main pages look as they did at ${width} px`, async ({ newVisitor, server }) => {
    test.slow();
    const page = await newVisitor({ viewport: { width, height }, reducedMotion: "reduce", ...options });

    await tour(page, server, "pictured", async (scene) => {
      await page.mouse.move(0, 0);
      await expect.soft(page).toHaveScreenshot(`${scene}-${width}.png`, {
        // Avatars are drawn from random ids, and the rest tell the time.
        mask: [page.locator(".avatar:visible, time, .profile-facts, .chart-dates")],
        maskColor: "#999",
        // Room for another Chromium's antialiasing.
        maxDiffPixelRatio: 0.004,
      });
    });
  });
}
