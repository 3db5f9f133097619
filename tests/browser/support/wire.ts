import type { Page, WebSocketRoute } from "@playwright/test";

/** Stands between a page and the real server, to lose the messages on its socket. */
export class Wire {
  /** The idempotency key of each move that the page has sent, lost ones included. */
  readonly keys: string[] = [];
  /** Which messages vanish. Losing what goes `down` lets the server act without the page knowing. */
  loses: "nothing" | "down" | "everything" = "nothing";
  #ends: WebSocketRoute[] = [];

  /** Call it before the page loads. */
  static async tap(page: Page): Promise<Wire> {
    const wire = new Wire();
    await page.routeWebSocket("**/graphql", (browser) => {
      const server = browser.connectToServer();
      wire.#ends = [browser, server];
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

  /** Closes the socket, and lets the next one work. */
  async replace(): Promise<void> {
    await Promise.all(this.#ends.map((end) => end.close()));
    this.loses = "nothing";
  }
}
