import { execFile } from "node:child_process";
import { promisify } from "node:util";

import { chromiumPath } from "../../tests/browser/support/chromium.ts";
import { expect, test } from "../../tests/browser/support/test.ts";
import { percentile, report } from "./figures.ts";

// Fetched by npx on the first run, so that the tests do not have to install it.
const LIGHTHOUSE = "lighthouse@12.8.2";
const PAGES = ["/", "/game", "/game?preset=side-stacker", "/marking"];
const RUNS = 3;

interface Result {
  categories: Record<string, { score: number }>;
  audits: Record<string, { numericValue: number }>;
}

async function audit(url: string): Promise<Result> {
  const flags = ["--quiet", "--output=json", "--no-enable-error-reporting", "--chrome-flags=--headless --no-sandbox"];
  const only = "--only-categories=performance,accessibility,best-practices";
  const options = { env: { ...process.env, CHROME_PATH: chromiumPath() }, maxBuffer: 1e8 };
  const { stdout } = await promisify(execFile)("npx", ["--yes", LIGHTHOUSE, url, only, ...flags], options);
  return JSON.parse(stdout);
}

test("Lighthouse, mobile profile", async ({ server }) => {
  const rows: Record<string, object> = {};
  for (const path of PAGES) {
    const results: Result[] = [];
    while (results.length < RUNS) results.push(await audit(server.url + path));
    const median = (read: (result: Result) => number) => percentile(results.map(read), 0.5);
    const score = (name: string) => Math.round(100 * median(({ categories }) => categories[name].score));
    const metric = (name: string) => median(({ audits }) => audits[name].numericValue);

    const row = {
      "LCP ms": Math.round(metric("largest-contentful-paint")),
      CLS: Number(metric("cumulative-layout-shift").toFixed(3)),
      "TBT ms": Math.round(metric("total-blocking-time")),
      performance: score("performance"),
      accessibility: score("accessibility"),
      "best practices": score("best-practices"),
    };
    rows[path] = row;
    expect.soft(row["LCP ms"], `LCP of ${path}`).toBeLessThan(2000);
    expect.soft(row.CLS, `CLS of ${path}`).toBeLessThan(0.1);
    const lowest = Math.min(row.performance, row.accessibility, row["best practices"]);
    expect.soft(lowest, `lowest score of ${path}`).toBeGreaterThanOrEqual(95);
  }
  report(`Median of ${RUNS} cold loads`, rows);
});
