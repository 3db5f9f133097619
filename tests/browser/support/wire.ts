import type { BrowserContext, Page, WebSocketRoute } from "@playwright/test";

/** Stands between a page and the real server, to lose the messages on its socket. */
export class Wire {
  /** The idempotency key of each move that the page has sent, lost ones included. */
  readonly keys: string[] = [];
  /** Which messages vanish. Losing what goes `down` lets the server act without the page knowing. */
  loses: "nothing" | "down" | "everything" = "nothing";
  #ends: WebSocketRoute[] = [];
  #isCut = false;

  /** Call it before the page loads. */
  static async tap(page: Page | BrowserContext): Promise<Wire> {
    const wire = new Wire();
    await page.routeWebSocket("**/graphql", (browser) => {
      if (wire.#isCut) return browser.close();
      const server = browser.connectToServer();
      wire.#ends.push(browser, server);
      browser.onMessage((message) => {
        const key = /"idempotencyKey":"(\w+)"/.exec(String(message))?.[1];
        if (key) wire.keys.push(key);
        if (wire.loses !== "everything") server.send(message);
      });
      server.onMessage((message) => {
        if (wire.loses === "nothing") browser.send(message);
      });
    });
    return wire;
  }

  /** Closes every socket, and each new one until `replace`. */
  async cut(): Promise<void> {
    this.#isCut = true;
    await Promise.all(this.#ends.splice(0).map((end) => end.close()));
  }

  /** Closes the socket, and lets the next one work. */
  async replace(): Promise<void> {
    await this.cut();
    this.#isCut = false;
    this.loses = "nothing";
  }
}

/** The server carries out this operation over HTTP, but the page gets no reply until the result is called. */
export async function loseReplies(page: Page, operation: string): Promise<() => Promise<void>> {
  await page.route("**/graphql", async (route) => {
    if (route.request().postDataJSON()?.operationName !== operation) return route.continue();
    await route.fetch();
    await route.abort();
  });
  return () => page.unroute("**/graphql");
}
