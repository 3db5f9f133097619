// What a club's own site uses: a caching client, webhooks, link previews and frames.
import { once } from "node:events";
import { type IncomingMessage, type RequestListener, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

import { ApolloClient, InMemoryCache, gql } from "@apollo/client";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { createClient } from "graphql-ws";
import { Webhook } from "standardwebhooks";
import { WebSocket } from "ws";

import { Member } from "./support/members.ts";
import { button } from "./support/online.ts";
import { test as base, expect, open } from "./support/test.ts";

const test = base.extend<{ listen: (handler: RequestListener) => Promise<number> }>({
  listen: async ({}, use) => {
    const site = createServer();
    await use(async (handler) => {
      await once(site.on("request", handler).listen(0, "127.0.0.1"), "listening");
      return (site.address() as AddressInfo).port;
    });
    site.closeAllConnections();
    site.close();
  },
});

test("Apollo's cached game finishes, with no cache code", async ({ server }) => {
  const [ada, bo] = [await Member.signUp(server, "Ada"), await Member.signUp(server, "Bo")];
  const variables = { id: await ada.meet(bo) };
  const socket = createClient({ url: `${server.url.replace("http", "ws")}/graphql`, webSocketImpl: WebSocket });
  const apollo = new ApolloClient({ link: new GraphQLWsLink(socket), cache: new InMemoryCache() });
  const query = gql("query ($id: ID!) { game(id: $id) { id status } }");
  await apollo.query({ query, variables });
  expect(apollo.readQuery({ query, variables })).toMatchObject({ game: { status: "PLAYING" } });

  const live = apollo.subscribe({ query: gql("subscription ($id: ID!) { game(id: $id) { id status } }"), variables }).subscribe(() => {});
  await bo.mutate("resign", `gameId: "${variables.id}"`);

  await expect.poll(() => apollo.readQuery({ query, variables })).toMatchObject({ game: { status: "FINISHED" } });
  live.unsubscribe();
  await socket.dispose();
});

test("a webhook is signed, and arrives after two failures and a crash", async ({ server, page, listen }) => {
  await server.addFlags("--private-webhooks");
  const [ada, bo] = [await Member.signUp(server, "Ada", page), await Member.signUp(server, "Bo")];
  server.command("grant-admin", "Ada");
  const received: { path?: string; headers: IncomingMessage["headers"]; body: string }[] = [];
  const port = await listen((request, response) => {
    void text(request).then((body) => {
      const status = [500, 307][received.push({ path: request.url, headers: request.headers, body }) - 1] ?? 204;
      response.writeHead(status, { location: "/elsewhere" }).end();
    });
  });
  await open(page, "/admin");
  await page.getByLabel("Address to post to").fill(`http://127.0.0.1:${port}/hook`);
  await button(page, "Add a webhook").click();
  const verifier = new Webhook(await page.locator(".token-secret").innerText());
  // A node that has just started knows of every webhook.
  await server.restart();

  const id = await ada.beat(bo);
  await expect.poll(() => received.length).toBe(2);
  await server.restart();
  await expect.poll(() => received.length, { timeout: 60_000 }).toBe(3);

  for (const { path, headers, body } of received) {
    expect([path, headers["webhook-id"]]).toEqual(["/hook", received[0]!.headers["webhook-id"]]);
    expect(verifier.verify(body, headers as Record<string, string>)).toMatchObject({
      type: "game.finished",
      data: { id, preset: "CONNECT_FOUR", firstPlayer: { username: "Ada" }, outcome: { winner: "FIRST", reason: "RESIGNATION" } },
    });
  }
  await expect(async () => {
    await open(page, "/admin");
    await expect(page.locator(".webhook li")).toContainText("Delivered", { timeout: 2000 });
  }).toPass();
});

test("a webhook may not point into a private network unless the operator allows it", async ({ server, page, listen }) => {
  await Member.signUp(server, "Ada", page);
  server.command("grant-admin", "Ada");
  await open(page, "/admin");

  await page.getByLabel("Address to post to").fill(`http://127.0.0.1:${await listen((_, response) => response.end())}/`);
  await button(page, "Add a webhook").click();

  await expect(page.getByRole("alert").filter({ hasText: "private network" })).toBeVisible();
});

test("a pasted link has the game's title and a picture, unless the game is private", async ({ server, page }) => {
  const [ada, bo] = [await Member.signUp(server, "Ada"), await Member.signUp(server, "Bo")];
  const name = '"><b>Final';
  const terms = `rules: { preset: GOMOKU }, name: ${JSON.stringify(name)}`;
  const [shown, hidden] = [await ada.meet(bo, terms), await ada.meet(bo, `${terms}, visibility: PRIVATE, invite: "Bo"`)];
  const tournament = await ada.organise('name: "Club night", format: SWISS, rounds: 3', [ada, bo]);
  const tag = (property: string) => page.locator(`meta[property="og:${property}"]`).getAttribute("content");

  for (const [path, title] of [[`/game/${shown}`, name], [`/tournament/${tournament}`, "Club night"]] as const) {
    await page.goto(path);
    expect(`${await tag("title")} ${await tag("description")}`).toContain(title);
    expect((await fetch((await tag("image"))!)).headers.get("content-type")).toBe("image/png");
  }
  expect(await (await fetch(`${server.url}/game/${hidden}`)).text()).not.toContain("Final");
  expect((await fetch(`${server.url}/preview/game/${hidden}.png`)).status).toBe(404);
});

test("another site frames a live game and standings as nobody, and no other page", async ({ server, page, listen }) => {
  const [ada, bo] = [await Member.signUp(server, "Ada", page), await Member.signUp(server, "Bo")];
  const game = await ada.meet(bo, "rules: { preset: CONNECT_FOUR }");
  const secret = await ada.meet(bo, 'rules: { preset: GOMOKU }, visibility: PRIVATE, invite: "Bo"');
  const tournament = await ada.organise('name: "Framed", format: SWISS, rounds: 3', [ada, bo]);
  const paths = [`embed/game/${game}`, `embed/tournament/${tournament}`, `embed/game/${secret}`, `game/${game}`];
  const frames = paths.map((path) => `<iframe width="360" height="520" src="${server.url}/${path}"></iframe>`);
  // Another port is another origin but the same site, so the browser would send Ada's cookie.
  const port = await listen((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(frames.join("")));
  const frame = (index: number) => page.locator("iframe").nth(index).contentFrame();

  await page.goto(`http://127.0.0.1:${port}`);
  await expect(frame(0).getByText("Ada to move")).toBeVisible();
  await ada.mutate("makeMove", `gameId: "${game}", move: { drop: 3 }`);

  await expect(frame(0).locator(".miniature .disc-red")).toHaveCount(1);
  await expect(frame(0).getByRole("button")).toHaveCount(0);
  await expect(frame(1).getByRole("table")).toContainText("Bo");
  await expect(frame(2).getByText("No game here")).toBeVisible();
  await expect(frame(3).locator("#app")).toHaveCount(0);
});
