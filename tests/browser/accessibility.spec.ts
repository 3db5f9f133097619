import { visitScenes } from "./scenes/scenes.ts";
import { violations } from "./support/axe.ts";
import { expect, test } from "./support/test.ts";

/** A theme changes colours alone, so the other rules run once for each page. */
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];
/** The width at which WCAG asks for no sideways scrolling: 1280 px at 400 % zoom. */
const NARROWEST = { width: 320, height: 640 };
const WIDE = { width: 1200, height: 800 };

for (const locale of ["en-US", "ar-SA"]) {
  test(`every page passes axe in each theme, and fits 320 px, in ${locale}`, async ({ newVisitor, server }) => {
    test.slow();
    const page = await newVisitor({ locale, reducedMotion: "reduce", viewport: WIDE });
    const found: string[] = [];

    await visitScenes(page, server, "all", async (name) => {
      for (const theme of ["light", "dark", "contrast"]) {
        await page.evaluate((name) => window.applyTheme(name), theme);
        const faults = await violations(page, theme === "light" ? undefined : COLOUR_RULES);
        found.push(...faults.map((fault) => `${name}, ${theme}: ${fault}`));
      }
      await page.setViewportSize(NARROWEST);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      if (width > NARROWEST.width) found.push(`${name} is ${width} px wide`);
      await page.setViewportSize(WIDE);
    });

    expect(found).toEqual([]);
  });
}
