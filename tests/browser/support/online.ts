import type { Locator, Page } from "@playwright/test";

import { cell } from "./line-board.ts";
import { expect, open } from "./test.ts";

export const PASSWORD = "a long enough password";

interface Reply {
  data: Record<string, { game?: { id: string }; userErrors: unknown[] }>;
  errors?: unknown[];
}

/** Runs a mutation with the cookie of this page's browser, and returns the id of its game. */
export async function mutate(page: Page, field: string, type: string, input: object): Promise<string> {
  const game = type === "CredentialsInput" ? "" : "game { id }";
  const query = `mutation($input: ${type}!) { ${field}(input: $input) { ${game} userErrors { message } } }`;
  const { origin } = new URL((await page.request.get("/healthz")).url());
  const response = await page.request.post("/graphql", { headers: { origin }, data: { query, variables: { input } } });
  const reply = (await response.json()) as Reply;
  expect(reply.errors ?? reply.data[field].userErrors).toEqual([]);
  return reply.data[field].game?.id ?? "";
}

/** The data of a query, asked with the cookie of this page's browser. */
export async function ask<Data>(page: Page, query: string): Promise<Data> {
  const { origin } = new URL((await page.request.get("/healthz")).url());
  const { data, errors } = await (await page.request.post("/graphql", { headers: { origin }, data: { query } })).json();
  expect(errors).toBeUndefined();
  return data;
}

/** Everything in the page's local and session storage. */
export function storedText(page: Page): Promise<string> {
  return page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
}

export async function signOut(page: Page): Promise<void> {
  await page.locator("button.account").click();
  await button(page, "Sign out").click();
  await expect(button(page.getByRole("banner"), "Sign in")).toBeVisible();
}

/** Signs the page's browser up through the API. A page that is already open does not notice. */
export async function signUp(page: Page, username: string): Promise<void> {
  await mutate(page, "signUp", "CredentialsInput", { username, password: PASSWORD });
}

/** Creates a game through the API: Tic-Tac-Toe, unless `input` has other `rules`. */
export function createGame(page: Page, input: object = {}): Promise<string> {
  return mutate(page, "createGame", "CreateGameInput", { rules: { preset: "TIC_TAC_TOE" }, ...input });
}

/** Seats Ada and Bo, both new, in a new game, and opens it for both. */
export async function startGame(ada: Page, bo: Page, input: object = {}): Promise<string> {
  await Promise.all([signUp(ada, "Ada"), signUp(bo, "Bo")]);
  const gameId = await createGame(ada, input);
  await mutate(bo, "joinGame", "GameInput", { gameId });
  await Promise.all([ada, bo].map((page) => open(page, `/game/${gameId}`)));
  return gameId;
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

/** Submits the new-game dialog, with its creator in the first seat. */
export async function createAsFirst(page: Page): Promise<void> {
  await page.getByRole("radio", { name: "First", exact: true }).check();
  await button(page, "Create game").click();
}

/** Presses a button that asks first, and confirms. */
export async function confirm(page: Page, name: string): Promise<void> {
  await button(page, name).click();
  await button(page.getByRole("dialog"), name).click();
}

export function status(page: Page): Locator {
  return page.locator(".game-status");
}

export function seat(page: Page, number: 1 | 2): Locator {
  return page.locator(".seats").getByRole("group", { name: number === 1 ? /^(Player 1|Red|Black)$/ : /^(Player 2|Yellow|White)$/ });
}

export function toast(page: Page, text: string): Locator {
  return page.locator(".toast", { hasText: text });
}

/** The players click these cells by turns, each once it is their turn. */
export async function takeTurns(players: Page[], labels: string): Promise<void> {
  for (const [index, label] of labels.split(" ").entries()) {
    const page = players[index % players.length];
    await expect(status(page)).toContainText("Your turn");
    await cell(page, label).click();
  }
}
