import { defineConfig } from "@playwright/test";

import { chromiumPath } from "./tests/browser/support/chromium.ts";

export default defineConfig({
  testDir: "tests/browser",
  outputDir: "target/browser-tests",
  snapshotPathTemplate: "{testDir}/screenshots/{arg}{ext}",
  forbidOnly: Boolean(process.env.CI),
  // Each test has a server of its own, and much of its time goes on waiting.
  workers: 2,
  // Generous, because a timeout here detects a hang and is no measure of speed.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  projects: [
    { name: "browser", testMatch: "*.spec.ts" },
    { name: "afterwards", testMatch: "*.check.ts", dependencies: ["browser"] },
  ],
  use: {
    launchOptions: {
      executablePath: chromiumPath(),
      args: [
        // Text is drawn the same way whatever the machine's font settings.
        "--font-render-hinting=none",
        "--disable-lcd-text",
        // Without a graphics card, emulating one is slower than drawing on the CPU.
        "--disable-gpu",
        // Each browser context opens a window, for which Chromium would start two more processes
        // that no test uses: one for the address bar's popups, and a spare one.
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
      ],
    },
    locale: "en-US",
    timezoneId: "UTC",
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    // Only the offline tests pay for caching a whole release.
    serviceWorkers: "block",
  },
});
