// After a change of looks: `npm test -- screenshots --update-snapshots=all`, then look at each picture.
import { visitScenes } from "./scenes/scenes.ts";
import { expect, test } from "./support/test.ts";

const SCREENS = [
  { width: 375, height: 900, locale: "en-US", colorScheme: "light" },
  { width: 768, height: 1024, locale: "ar-SA", colorScheme: "dark" },
  { width: 1200, height: 800, locale: "en-US", colorScheme: "light" },
] as const;

/** Words that tell the time vary in length, and must move nothing. */
const TIMELESS = `
  time, .profile-facts, .chart-dates { visibility: hidden }
  .profile-facts { height: 1lh; contain: strict }
  .game-row .countdown { display: none }
`;

for (const { width, height, ...options } of SCREENS) {
  test(`the main pages look as they did at ${width} px`, async ({ newVisitor, server }) => {
    test.slow();
    const page = await newVisitor({ viewport: { width, height }, reducedMotion: "reduce", ...options });

    // The content security policy refuses the style element that Playwright would add.
    await page.addInitScript((rules) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(rules);
      document.adoptedStyleSheets = [sheet];
    }, TIMELESS);

    await visitScenes(page, server, "screenshot", async (scene) => {
      await page.mouse.move(0, 0);
      await expect.soft(page).toHaveScreenshot(`${scene}-${width}.png`, {
        // Avatars are drawn from random ids.
        mask: [page.locator(".avatar:visible")],
        maskColor: "#999",
        // Room for another Chromium's antialiasing, and not for another word.
        maxDiffPixels: 100,
      });
    });
  });
}
