// Follows a game in the terminal, from its first event to its last. It needs no account.
//
//   GRIDFOLD_URL=http://127.0.0.1:8080 npx tsx examples/spectator.ts GAME_ID
import { createClient } from "graphql-ws";
import { WebSocket } from "ws";

type Seat = "FIRST" | "SECOND";

interface GameEvent {
  __typename: string;
  version: number;
  board?: { cells: (Seat | null)[][] };
  outcome?: { winner: Seat | null; reason: string };
}

const EVENTS = `subscription($gameId: ID!, $afterVersion: Int!) {
  gameEvents(gameId: $gameId, afterVersion: $afterVersion) {
    __typename
    version
    ... on PiecePlayed { board { ... on LineBoard { cells } } }
    ... on GameFinished { outcome { winner reason } }
  }
}`;
const MARKS = { FIRST: "X", SECOND: "O" };

function show({ __typename, version, board, outcome }: GameEvent): void {
  console.log(`${version}. ${__typename}`);
  for (const row of board?.cells ?? []) console.log("  ", row.map((seat) => (seat ? MARKS[seat] : "·")).join(" "));
  if (outcome) console.log(outcome.winner ? `${MARKS[outcome.winner]} wins:` : "No winner:", outcome.reason);
}

const gameId = process.argv[2];
if (!gameId) {
  console.error("Name the game to follow. Its id ends the address of its page.");
  process.exit(2);
}

const client = createClient({
  url: `${process.env.GRIDFOLD_URL ?? "http://127.0.0.1:8080"}/graphql`.replace(/^http/, "ws"),
  webSocketImpl: WebSocket,
  shouldRetry: () => true,
  retryAttempts: 6,
});

// After a dropped connection the client sends this same object again, so it resumes where it was.
const variables = { gameId, afterVersion: 0 };
try {
  for await (const { data } of client.iterate<{ gameEvents: GameEvent }>({ query: EVENTS, variables })) {
    if (!data) continue;
    show(data.gameEvents);
    variables.afterVersion = data.gameEvents.version;
    if (data.gameEvents.outcome) break;
  }
} catch (error) {
  // The server's refusals come as a list of GraphQL errors, and anything else as a socket's event.
  console.error(Array.isArray(error) ? error[0].message : "The server cannot be reached.");
  process.exitCode = 1;
}
await client.dispose();
