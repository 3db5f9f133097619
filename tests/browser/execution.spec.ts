// Gridfold and graphql-js, the reference implementation, answer the same generated requests. No browser is needed.
// GRIDFOLD_SEEDS=FIRST-LAST runs other requests.
import { readFileSync } from "node:fs";

import {
  type FormattedExecutionResult,
  type GraphQLFieldResolver,
  type IntrospectionQuery,
  OperationTypeNode,
  astFromValue,
  buildClientSchema,
  buildSchema,
  getIntrospectionQuery,
  getNamedType,
  graphql,
  isCompositeType,
  lexicographicSortSchema,
  print,
  printSchema,
} from "graphql";
import { type Client, createClient } from "graphql-ws";
import { WebSocket } from "ws";

import { type Request, RequestWriter, type Vocabulary } from "./support/documents.ts";
import { Member, PASSWORD } from "./support/members.ts";
import type { Server } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

const SCHEMA = buildSchema(readFileSync("schema.graphql", "utf8"));
const [FIRST_SEED = 0, LAST_SEED = 0] = (process.env.GRIDFOLD_SEEDS ?? "1-300").split("-").map(Number);

/** Fields whose values do not change while the test runs. */
const FIELDS = {
  Query: ["viewer", "player", "game", "games", "explorer", "apiTokens", "reports"],
  Mutation: ["sendMessage", "closeReport"],
  Subscription: ["gameEvents"],
  Player: ["id", "username", "isGuest", "computerLevel", "record", "rating", "ratingHistory"],
  Game: ["id", "rules", "status", "version", "firstPlayer", "turn", "board", "outcome", "events", "ratingChange", "rematch"],
  MessagePayload: ["message"],
  ChatMessage: ["text"],
};

/** A signed-in player's way to a server on which three kinds of game have been played. */
class Site {
  readonly vocabulary: Vocabulary;
  readonly socket: Client;
  #url: string;
  #authorization: string;

  private constructor(server: Server, token: string, games: string[]) {
    this.#url = `${server.url}/graphql`;
    this.#authorization = `Bearer ${token}`;
    const connectionParams = { authorization: this.#authorization };
    this.socket = createClient({ url: this.#url.replace("http", "ws"), webSocketImpl: WebSocket, connectionParams, lazy: false });
    const values = {
      id: [...games, ...games, 7],
      gameId: games,
      username: ["Ada", "Nobody"],
      preset: ["CONNECT_FOUR"],
      afterVersion: [1, 2],
      atVersion: [1, 2, 2, 99],
      first: [1, 4, 4, 4, 5_000],
      last: [1],
      filter: [{}, { status: "FINISHED" }],
      moves: [[], { drop: 3 }, [{ drop: 3 }], [{ drop: 3 }, { drop: 3 }], [{ drop: 3, place: { row: 0, column: 0 } }]],
      room: [{}, { spectators: false }],
      text: ["one", "two", "three 😀"],
    };
    this.vocabulary = { fields: FIELDS, values };
  }

  static async prepare(server: Server): Promise<Site> {
    const [ada, bo] = [await Member.signUp(server, "Ada"), await Member.signUp(server, "Bo")];
    const ships = "[{ cells: [{ row: 0, column: 0 }] }]";
    const { game } = await ada.mutate("createGame", `rules: { marking: { size: 3, ships: ${ships} } }`, "game { id }");
    await ada.mutate("makeMove", `gameId: "${game.id}", move: { mark: { row: 0, column: 0 } }`);
    const games = [game.id, await ada.beat(bo), await ada.meet(bo, "rules: { preset: BATTLESHIP }")];
    const { token } = await ada.mutate("signIn", `username: "Ada", password: "${PASSWORD}"`, "token");
    return new Site(server, token, games);
  }

  async post(request: Partial<Request>): Promise<FormattedExecutionResult> {
    const headers = { "content-type": "application/json", authorization: this.#authorization };
    return (await fetch(this.#url, { method: "POST", headers, body: JSON.stringify(request) })).json();
  }

  /** The first result over the socket. */
  async send(request: Request): Promise<FormattedExecutionResult> {
    try {
      for await (const result of this.socket.iterate(request)) return result as FormattedExecutionResult;
      return {};
    } catch (errors) {
      return { errors } as FormattedExecutionResult;
    }
  }

  /** The texts of the lobby's latest messages, oldest first. */
  async messages(count: number): Promise<string[]> {
    const { data } = await this.post({ query: `{ chat(room: {}, first: ${count}) { nodes { text } } }` });
    return (data as { chat: { nodes: { text: string }[] } }).chat.nodes.map(({ text }) => text).reverse();
  }
}

/** An object on the server: the fields that lead to it, and the keys and indexes that find it in their reply. */
interface Place {
  __typename: string;
  fields: string[];
  path: (string | number)[];
}

/** graphql-js, with resolvers that read each field from the server by a query for that field alone. */
class Reference {
  /** The texts that its mutations would have sent. */
  readonly sent: string[] = [];
  #site: Site;
  #replies = new Map<string, Promise<FormattedExecutionResult>>();

  constructor(site: Site) {
    this.#site = site;
  }

  answer({ query, variables }: Request): Promise<FormattedExecutionResult> {
    const rootValue: Place = { __typename: "Query", fields: [], path: [] };
    return graphql({ schema: SCHEMA, source: query, variableValues: variables, rootValue, fieldResolver: this.#resolve });
  }

  #resolve: GraphQLFieldResolver<Place & Record<string, unknown>, unknown> = async (source, values, _, { parentType, fieldName }) => {
    if (!source.fields) return source[fieldName];
    if (fieldName === "closeReport") throw new Error("Only a moderator may.");
    if (fieldName === "sendMessage") {
      this.sent.push(values.input.text);
      return { message: { text: values.input.text } };
    }
    if (fieldName === "gameEvents") {
      const game = await this.#read(source, "game", { id: values.gameId });
      return ((await this.#read(game as Place, "events", { afterVersion: values.afterVersion })) as Place[])[0];
    }
    return this.#read({ ...source, __typename: parentType.name }, fieldName, values);
  };

  async #read(parent: Place, name: string, values: Record<string, unknown>): Promise<unknown> {
    const parentType = SCHEMA.getType(parent.__typename);
    const field = parentType && "getInterfaces" in parentType ? parentType.getFields()[name]! : undefined!;
    const literals = field.args.filter((it) => it.name in values).map((it) => `${it.name}: ${print(astFromValue(values[it.name], it.type)!)}`);
    const fields = [...parent.fields, `... on ${parent.__typename}`, literals.length > 0 ? `${name}(${literals.join(", ")})` : name];
    const isObject = isCompositeType(getNamedType(field.type));
    const query = `{ ${[...fields, ...(isObject ? ["__typename"] : [])].reduceRight((inner, outer) => `${outer} { ${inner} }`)} }`;
    if (!this.#replies.has(query)) this.#replies.set(query, this.#site.post({ query }));
    const { data, errors } = await this.#replies.get(query)!;
    if (errors) throw new Error(errors[0]!.message);

    const locate = (value: unknown, path: Place["path"]): unknown => {
      if (Array.isArray(value)) return value.map((item, index) => locate(item, [...path, index]));
      return isObject && value ? { ...value, fields, path } : value;
    };
    const path = [...parent.path, name];
    return locate(path.reduce<unknown>((value, step) => (value as Record<string, unknown>)[step], data), path);
  }
}

/** As text, so that the order of fields counts. Which of several errors is reported is up to a server. */
function outcome({ data, errors }: FormattedExecutionResult, isSubscription: boolean): string {
  if (errors && (isSubscription || data === undefined)) return "refused";
  return `${errors ? "failed" : "answered"} ${JSON.stringify(data)}`;
}

for (const kind of Object.values(OperationTypeNode)) {
  test(`each generated ${kind} has the outcome that graphql-js gives it`, async ({ server }) => {
    const site = await Site.prepare(server);
    const reference = new Reference(site);
    const isSubscription = kind === OperationTypeNode.SUBSCRIPTION;
    const outcomes: string[] = [];

    for (let seed = FIRST_SEED; seed <= LAST_SEED; seed++) {
      const request = new RequestWriter(SCHEMA, site.vocabulary, seed).write(kind);
      const expected = await reference.answer(request);
      const actual = await (isSubscription || seed % 2 ? site.send(request) : site.post(request));
      const context = [`seed ${seed}`, request.query, JSON.stringify([request.variables, expected.errors, actual.errors])].join("\n");
      expect(outcome(actual, isSubscription), context).toBe(outcome(expected, isSubscription));
      if (kind === OperationTypeNode.MUTATION) expect(await site.messages(20), context).toEqual(reference.sent.slice(-20));
      outcomes.push(outcome(actual, isSubscription));
    }

    for (const word of ["answered", "refused"]) {
      expect(outcomes.filter((it) => it.startsWith(word)).length, word).toBeGreaterThan(outcomes.length / 10);
    }
    await site.socket.dispose();
  });
}

test("the fullest introspection query of graphql-js gives the schema", async ({ request }) => {
  const options = { specifiedByUrl: true, directiveIsRepeatable: true, inputValueDeprecation: true, oneOf: true };
  const reply = await request.post("/graphql", { data: { query: getIntrospectionQuery(options) } });
  const { data, errors } = (await reply.json()) as { data: IntrospectionQuery; errors: unknown };

  expect(errors).toBeUndefined();
  const [served, checkedIn] = [buildClientSchema(data), SCHEMA].map((it) => printSchema(lexicographicSortSchema(it)));
  expect(served).toBe(checkedIn);
});
