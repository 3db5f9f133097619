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
  makeMove(input: {
    gameId: $gameId
    move: { stack: ${move} }
  }) {
    game { status turn moveCount }
    ${ERRORS}
  }
}
`,
});

export const examples = [
  {
    query: `# Run these tabs from left to right
# (Ctrl-Enter) to play Side-Stacker.
#
# There is nothing to copy. This page
# keeps each token under its alias, and
# the id of the last game created. It
# fills in {{alice}}, {{bob}} and
# {{gameId}} in Headers and Variables.
#
# A program sends its token in a header:
#   Authorization: Bearer TOKEN
#
# Nothing that you type here is saved.
mutation SignIn {
  alice: signInAsGuest { token }
  bob: signInAsGuest { token }
}
`,
  },
  {
    headers: as("alice"),
    query: `# Alice opens a game and takes a seat.
# Her token is in Headers, below.
mutation Create {
  createGame(input: {
    rules: { preset: SIDE_STACKER }
  }) {
    game { id name status }
    ${ERRORS}
  }
}
`,
  },
  {
    headers: as("bob"),
    variables,
    query: `# Bob joins, which starts the game.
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
    "# Run this tab and the next in turn.\n# Alice's fourth piece wins. Run it twice\n# in a row to see a refusal.",
  ),
  moveTab("BobMoves", "bob", "{ row: 4, side: RIGHT }", "# Bob answers. To stop Alice, change\n# his move to row 2, LEFT."),
  {
    variables,
    query: `# Every stored event, then each new one.
# To see moves arrive, run this in a
# second window. It needs no token.
subscription Watch($gameId: ID!) {
  gameEvents(gameId: $gameId) {
    __typename
    version
    ... on PiecePlayed {
      seat
      cell { row column }
    }
    ... on GameFinished {
      outcome { winner reason }
    }
  }
}
`,
  },
  {
    variables,
    query: `# The game as it stands.
# The app shows it at /game/ID.
query Result($gameId: ID!) {
  game(id: $gameId) {
    id
    status
    outcome {
      winner
      reason
      winningCells { row column }
    }
    board { ... on LineBoard { cells } }
  }
}
`,
  },
];
