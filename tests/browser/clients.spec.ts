// The API through the GraphQL ecosystem's own clients and audits. No browser is needed.
import { auditServer } from "graphql-http";
import { createClient as createEventStreamClient } from "graphql-sse";
import { createClient as createSocketClient } from "graphql-ws";
import { WebSocket } from "ws";

import { Member } from "./support/members.ts";
import { expect, test } from "./support/test.ts";

test("every audit of graphql-http passes", async ({ server }) => {
  const results = await auditServer({ url: `${server.url}/graphql` });

  expect(results.flatMap((result) => (result.status === "ok" ? [] : `${result.name}: ${result.reason}`))).toEqual([]);
  expect(results).toHaveLength(61);
});

const CLIENTS = {
  "graphql-ws": (url: string) => createSocketClient({ url: url.replace("http", "ws"), webSocketImpl: WebSocket }),
  "graphql-sse": (url: string) => createEventStreamClient({ url }),
};

for (const [name, connect] of Object.entries(CLIENTS)) {
  test(`${name} follows a whole game`, async ({ server }) => {
    const players = [await Member.signUp(server, "Ada"), await Member.signUp(server, "Bo")];
    const [ada, bo] = players as [Member, Member];
    const id = await ada.meet(bo, "rules: { preset: CONNECT_FOUR }");
    const client = connect(`${server.url}/graphql`);
    const query = `subscription { gameEvents(gameId: "${id}") { __typename version } }`;

    const seen: string[] = [];
    for await (const { data } of client.iterate<{ gameEvents: { __typename: string; version: number } }>({ query })) {
      const { __typename, version } = data!.gameEvents;
      expect(version).toBe(seen.push(__typename));
      if (__typename === "GameFinished") break;
      // Each move is made only once the one before has arrived, so these events are live.
      const column = (version - 3) % 2;
      if (version >= 3 && version < 10) await players[column]!.mutate("makeMove", `gameId: "${id}", move: { drop: ${column} }`);
    }

    expect(seen.slice(3)).toEqual([...Array<string>(7).fill("PiecePlayed"), "GameFinished"]);
    await client.dispose();
  });
}
