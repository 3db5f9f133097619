// Notes which messages and CSS classes the app really drew, for `components.check.ts`.
import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";

import type { BrowserContext } from "@playwright/test";

/** Inside Playwright's output folder, which each run starts by emptying. */
export const SIGHTINGS = "target/browser-tests/sightings.txt";

const noted = new Set<string>();

export async function recordSightings(context: BrowserContext): Promise<void> {
  mkdirSync(dirname(SIGHTINGS), { recursive: true });
  await context.exposeFunction("noteSightings", (names: string[]) => {
    for (const name of names.filter((name) => !noted.has(name))) {
      noted.add(name);
      appendFileSync(SIGHTINGS, `${name}\n`);
    }
  });
  await context.addInitScript(watchApp);
}

function watchApp(): void {
  type Translate = (key: string, pairs: unknown[]) => string | undefined;
  const page = window as unknown as { gridfold?: { translate: Translate }; noteSightings(names: string[]): void };
  const seen = new Set<string>();
  const fresh: string[] = [];
  const note = (name: string) => {
    if (seen.has(name)) return;
    seen.add(name);
    if (fresh.push(name) === 1) queueMicrotask(() => page.noteSightings(fresh.splice(0)));
  };

  // From here on, whatever enters the page was drawn by the wasm and not prerendered.
  addEventListener("DOMContentLoaded", () => {
    if (!page.gridfold || !document.querySelector("#app[data-wasm]")) return;
    const { translate } = page.gridfold;
    page.gridfold.translate = (key, pairs) => (note(key), translate(key, pairs));
    new MutationObserver((changes) => {
      const added = changes.flatMap(({ addedNodes }) => [...addedNodes]).filter((node) => node instanceof Element);
      for (const element of added.flatMap((root) => [root, ...root.querySelectorAll("[class]")])) {
        for (const name of element.classList) note(`.${name}`);
      }
    }).observe(document.body, { subtree: true, childList: true });
  });
}
