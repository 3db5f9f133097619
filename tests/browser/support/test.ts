import { type BrowserContext, type BrowserContextOptions, type Page, test as base, expect } from "@playwright/test";

import { recordComponents } from "./components.ts";
import { Server } from "./server.ts";

interface Fixtures {
  /** More flags for `gridfold serve`: `test.use({ serverFlags: "--flag value" })`. */
  serverFlags: string;
  /** Started for each test. `page.goto("/")` goes to it. */
  server: Server;
  /** Uncaught errors, panics and policy violations. The test fails unless this ends empty. */
  faults: string[];
  /** Opens a page in another browser, with cookies and storage of its own. */
  newVisitor: (options?: BrowserContextOptions) => Promise<Page>;
}

export const test = base.extend<Fixtures>({
  serverFlags: ["", { option: true }],

  server: async ({ serverFlags }, use, info) => {
    const server = await Server.launch(serverFlags.split(" ").filter(Boolean));
    await use(server);
    if (info.status !== info.expectedStatus) await info.attach("server log", { body: server.log });
    await server.dispose();
  },

  baseURL: ({ server }, use) => use(server.url),

  faults: async ({}, use) => {
    const faults: string[] = [];
    await use(faults);
    expect(faults, "errors and policy violations in the browser").toEqual([]);
  },

  context: async ({ context, faults }, use) => {
    await watch(context, faults);
    await use(context);
  },

  newVisitor: async ({ browser, baseURL, faults }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (options) => {
      const context = await browser.newContext({ baseURL, ...options });
      contexts.push(context);
      await watch(context, faults);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

async function watch(context: BrowserContext, faults: string[]): Promise<void> {
  await recordComponents(context);
  context.on("weberror", (error) => faults.push(String(error.error())));
  await context.addInitScript(() => {
    addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI, sourceFile }) =>
      reportError(new Error(`${violatedDirective} blocked ${blockedURI} in ${sourceFile}`)),
    );
  });
}

/** Goes to `path`, and waits until the app has taken over from the prerendered page. */
export async function open(page: Page, path: string): Promise<void> {
  await page.goto(path);
  await ready(page);
}

export async function ready(page: Page): Promise<void> {
  await expect(page.locator("#app[data-ready], #app:not([data-wasm])")).toBeAttached();
}

export { expect };
