import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";

import { tour } from "./scenes/scenes.ts";
import { expect, test } from "./support/test.ts";

/** A theme changes colours alone, so the other rules run once for each page. */
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];
/** The width at which WCAG asks for no sideways scrolling: 1280 px at 400 % zoom. */
const NARROWEST = { width: 320, height: 640 };
const WIDE = { width: 1200, height: 800 };

async function violations(page: Page, theme: string): Promise<string[]> {
  await page.evaluate((name) => window.applyTheme(name), theme);
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const results = await (theme === "light" ? axe : axe.withRules(COLOUR_RULES)).analyze();
  return results.violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${theme}: ${id} at ${target.join()}`));
}

for (const locale of ["en-US", "ar-SA"]) {
  test(`every page passes axe in each theme, and fits 320 px, in ${locale}`, async ({ newVisitor, server }) => {
    test.slow();
    const page = await newVisitor({ locale, reducedMotion: "reduce", viewport: WIDE });
    const found: string[] = [];

    await tour(page, server, "all", async (name) => {
      for (const theme of ["light", "dark", "contrast"]) {
        found.push(...(await violations(page, theme)).map((violation) => `${name}, ${violation}`));
      }
      await page.setViewportSize(NARROWEST);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      if (width > NARROWEST.width) found.push(`${name} is ${width} px wide`);
      await page.setViewportSize(WIDE);
    });

    expect(found).toEqual([]);
  });
}
