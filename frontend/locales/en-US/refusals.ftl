# A key is `refusal-` and the reason. Cells, rows and columns go by the labels drawn on the board.
refusal-text-blank = The text is blank.
refusal-text-too-long = The text has { $length } characters. The most is { $max }.
refusal-text-unprintable = The text contains { $character }, which is not a printable character.

refusal-too-many-games = You already have { $max } open games. Finish or leave one first.
refusal-game-not-found = There is no such game.
refusal-game-full = Every seat is taken. You can still watch.
refusal-already-seated = You already have a seat in this game.
refusal-not-seated = You have no seat in this game.
refusal-not-started = The game is waiting for another player.
refusal-not-your-turn = It is your opponent’s turn.
refusal-game-over = The game is over.
refusal-stale = The board changed before your move arrived. Look again, then play.
refusal-key-reused = That request was mistaken for an earlier one. Try again.
refusal-version-unknown = There is no version { $value }. Versions run from { $min } to { $max }.
refusal-wrong-kind-of-move = This game does not take that kind of move.
refusal-off-board = Cell { $cell } is off the board.

refusal-rows-out-of-range = A board has { $min } to { $max } rows, not { $value }.
refusal-columns-out-of-range = A board has { $min } to { $max } columns, not { $value }.
refusal-line-out-of-range = On this board a line is { $min } to { $max } cells long, not { $value }.
refusal-move-unreadable = “{ $text }” is not a move. Type one like { $example }.
refusal-cell-taken = Cell { $cell } is already taken.
refusal-cell-unsupported = A piece cannot rest on { $cell } yet.
refusal-no-such-row = There is no row { $value }. Rows run from { $min } to { $max }.
refusal-no-such-column = There is no such column. Columns run from 1 to { $lastLabel }.
refusal-row-full = Row { $row } is full. Rows with room: { $open }.
refusal-column-full = Column { $label } is full. Columns with room: { $open }.

refusal-position-size = The position has { $count } { $count ->
    [one] cell
    *[other] cells
}, but the board has { $expected }.
refusal-position-counts = X has { $first } { $first ->
    [one] piece
    *[other] pieces
} and O has { $second }. X moves first, so X has as many as O or one more.
refusal-position-floating = The piece on { $cell } has nothing to rest on.
refusal-position-two-winners = Both X and O have a line, but the first line ends the game.
refusal-position-played-on = Play went on after { $player } had won.
refusal-position-unreachable = No order of turns leads to this position.
refusal-position-turn = In this position it is { $player }’s turn.
refusal-position-winner = In this position { $player } has won.
refusal-position-no-winner = In this position nobody has a line.
refusal-whole-number = Type a whole number in each field.
refusal-not-a-player-id = No player has the id “{ $text }”.
refusal-result-needs-player = A filter by result or by opponent needs a player.
refusal-username-reserved = Names like “{ $name }” are kept for guests and deleted accounts.
