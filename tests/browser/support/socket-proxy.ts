import type { BrowserContext, Page, WebSocketRoute } from "@playwright/test";

/** Stands between a page and the real server, to lose the messages on its socket. */
export class SocketProxy {
  /** The idempotency key of each move that the page has sent, lost ones included. */
  readonly keys: string[] = [];
  /** Which messages vanish. Losing what goes `down` lets the server act without the page knowing. */
  loses: "nothing" | "down" | "everything" = "nothing";
  #ends: WebSocketRoute[] = [];
  #isCut = false;

  /** Call it before the page loads. */
  static async install(page: Page | BrowserContext): Promise<SocketProxy> {
    const proxy = new SocketProxy();
    await page.routeWebSocket("**/graphql", (browser) => {
      if (proxy.#isCut) return browser.close();
      const server = browser.connectToServer();
      proxy.#ends.push(browser, server);
      browser.onMessage((message) => {
        const key = /"idempotencyKey":"(\w+)"/.exec(String(message))?.[1];
        if (key) proxy.keys.push(key);
        if (proxy.loses !== "everything") server.send(message);
      });
      server.onMessage((message) => {
        if (proxy.loses === "nothing") browser.send(message);
      });
    });
    return proxy;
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
