import { defineConfig } from "@playwright/test";

import tests from "../../playwright.config.ts";

// Benchmarks borrow the tests' real server and browser. They print figures, and CI does not run them.
export default defineConfig({
  testMatch: "*.bench.ts",
  outputDir: "../../target/browser-benchmarks",
  workers: 1,
  timeout: 600_000,
  expect: tests.expect,
  reporter: "list",
  use: tests.use,
});
