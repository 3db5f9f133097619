// The tabs that the playground opens with. Run in order, they play a whole game.

const ERRORS = "userErrors { code message }";

/** @param {string} player */
const as = (player) => JSON.stringify({ Authorization: `Bearer {{${player}}}` }, null, 2);
const variables = JSON.stringify({ gameId: "{{gameId}}" }, null, 2);

/**
 * @param {string} name
 * @param {string} player
 * @param {string} move
 * @param {string} comment
 */
const moveTab = (name, player, move, comment) => ({
  headers: as(player),
  variables,
  query: `${comment}
mutation ${name}($gameId: ID!) {
  makeMove(input: { gameId: $gameId, move: { stack: ${move} } }) {
    game { status turn moveCount outcome { winner reason } }
    ${ERRORS}
  }
}
`,
});

export const examples = [
  {
    query: `# Run these tabs from left to right (Ctrl-Enter) to play Side-Stacker.
#
# There is nothing to copy. This page remembers each token under its
# alias, and the id of the last game created. In Headers and Variables,
# it fills in {{alice}}, {{bob}} and {{gameId}} when it sends a request.
mutation SignIn {
  alice: signInAsGuest { token player { username } ${ERRORS} }
  bob: signInAsGuest { token player { username } ${ERRORS} }
}
`,
  },
  {
    headers: as("alice"),
    query: `# Alice opens a game and takes the first seat. See Headers, below.
mutation Create {
  createGame(input: { rules: { preset: SIDE_STACKER } }) {
    game { id name status }
    ${ERRORS}
  }
}
`,
  },
  {
    headers: as("bob"),
    variables,
    query: `# Bob takes the free seat, which starts the game.
mutation Join($gameId: ID!) {
  joinGame(input: { gameId: $gameId }) {
    game { status turn }
    ${ERRORS}
  }
}
`,
  },
  moveTab(
    "AliceMoves",
    "alice",
    "{ row: 2, side: LEFT }",
    "# Run this tab and the next in turn. Alice's fourth piece wins.\n# Run it twice in a row to see a refusal.",
  ),
  moveTab("BobMoves", "bob", "{ row: 4, side: RIGHT }", "# Bob answers. To stop Alice, change his move to row 2, LEFT."),
  {
    variables,
    query: `# Every stored event, then each new one. Watching needs no token.
# To see moves arrive, run this in a second window of the playground.
subscription Watch($gameId: ID!) {
  gameEvents(gameId: $gameId, afterVersion: 0) {
    __typename
    version
    ... on PiecePlayed { seat cell { row column } }
    ... on GameFinished { outcome { winner reason } }
  }
}
`,
  },
  {
    variables,
    query: `# The game as it stands. The app shows it at /game/ID.
query Result($gameId: ID!) {
  game(id: $gameId) {
    id
    status
    outcome { winner reason winningCells { row column } }
    board { ... on LineBoard { cells } }
  }
}
`,
  },
];
