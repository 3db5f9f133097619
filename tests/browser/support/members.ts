// Creates players and games through the API, which is quicker than clicking through the app.
import type { Page } from "@playwright/test";

import type { Server } from "./server.ts";
import { expect } from "./test.ts";

export const PASSWORD = "correct horse battery";

interface Payload {
  token: string;
  player: { id: string };
  game: { id: string };
  tournament: { id: string };
  secret: string;
  apiToken: { id: string };
}

/** A signed-up player. */
export class Member {
  id = "";
  readonly name: string;
  #server: Server;
  #token = "";

  private constructor(server: Server, name: string) {
    this.#server = server;
    this.name = name;
  }

  /** With `page`, that browser is signed in as them too. */
  static async signUp(server: Server, name: string, page?: Page): Promise<Member> {
    const member = new Member(server, name);
    const { token, player } = await member.mutate("signUp", member.#credentials(), "token player { id }");
    member.#token = token;
    member.id = player.id;
    if (page) await member.signIn(page);
    return member;
  }

  get profile(): string {
    return `/player/${encodeURIComponent(this.name)}`;
  }

  async signIn(page: Page): Promise<void> {
    const query = `mutation { signIn(input: { ${this.#credentials()} }) { userErrors { message } } }`;
    const reply = await page.request.post("/graphql", { data: { query }, headers: { origin: this.#server.url } });
    expect(await reply.json()).toEqual({ data: { signIn: { userErrors: [] } } });
  }

  async mutate(field: string, input: string, selection = ""): Promise<Payload> {
    const call = `${field}${input && `(input: { ${input} })`} { ${selection} userErrors { message } }`;
    const payload = await this.query<Payload & { userErrors: unknown[] }>(call, "mutation");
    expect(payload.userErrors, field).toEqual([]);
    return payload;
  }

  /** The value of one root field. */
  async query<Value>(field: string, kind = "query"): Promise<Value> {
    const response = await fetch(`${this.#server.url}/graphql`, {
      method: "POST",
      headers: { "content-type": "application/json", ...(this.#token && { authorization: `Bearer ${this.#token}` }) },
      body: JSON.stringify({ query: `${kind} { it: ${field} }` }),
    });
    const { data, errors } = await response.json();
    expect(errors, field).toBeUndefined();
    return data.it;
  }

  /** In the lobby. */
  async say(text: string): Promise<void> {
    await this.mutate("sendMessage", `room: {}, text: ${JSON.stringify(text)}`);
  }

  /** Begins a game, and returns its id. */
  async meet(opponent: Member, terms = "rules: { preset: TIC_TAC_TOE }"): Promise<string> {
    const { game } = await this.mutate("createGame", terms, "game { id }");
    await opponent.mutate("joinGame", `gameId: "${game.id}"`);
    return game.id;
  }

  /** Wins a rated game of Connect Four by resignation, and returns its id. */
  async beat(opponent: Member): Promise<string> {
    const id = await this.meet(opponent, "rules: { preset: CONNECT_FOUR }, rated: true");
    for (const player of [this, opponent]) await player.mutate("makeMove", `gameId: "${id}", move: { drop: 3 }`);
    await opponent.mutate("resign", `gameId: "${id}"`);
    return id;
  }

  /** Creates a tournament of Connect Four with these entrants, and returns its id. */
  async organise(terms: string, entrants: Member[]): Promise<string> {
    const input = `${terms}, preset: CONNECT_FOUR, timeControl: { initialSeconds: 86400 }, breakSeconds: 0`;
    const { tournament } = await this.mutate("createTournament", input, "tournament { id }");
    for (const entrant of entrants) await entrant.mutate("joinTournament", `tournamentId: "${tournament.id}"`);
    return tournament.id;
  }

  #credentials(): string {
    return `username: ${JSON.stringify(this.name)}, password: "${PASSWORD}"`;
  }
}
