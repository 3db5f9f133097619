device-won = { $player } wins
device-drawn = It’s a draw
device-undo = Undo
device-restart = Restart
device-change = Change game
device-other-games = Other games:
device-share = Share
device-start = Start
device-again = New game
device-review = See the board
device-reset-score = Reset the score
device-not-kept = This browser’s storage is blocked or full. You can play on: the game is kept in this page’s address.
device-unfinished = Unfinished games
device-two-players = Two players
device-moves = { $count } { $count ->
    [one] move
    *[other] moves
}
saved-discard = Discard
saved-discarded = Discarded
saved-restore = Restore
saved-no-room = This browser’s storage has no room for it.
score-wins = Games won by { $player }
score-draws = Draws

bad-link-title = This link’s position is not valid
# $name is a parameter of the link. Leave the quoted values as they are.
bad-link-value = “{ $value }” cannot be used for { $name }. { $name ->
    [board] Each cell is 0 (empty), 1 (X) or 2 (O).
    [currentPlayer] Use X or O.
    [computer] Use X or O.
    [winner] Use 0 (nobody), 1 (X) or 2 (O).
    [preset] Use one of these: { $presets }.
    [placement] Use anywhere, sides or drop.
    [moves] Write moves as the move list shows them.
    *[other] Use a whole number.
}
bad-link-missing = It lacks { $name }.
bad-link-leave = Play without the link
damaged-title = The saved game is damaged
damaged-unreadable = Part of what this browser stored cannot be read. A reset clears that part, and nothing else.
damaged-impossible = It holds a game that cannot happen. { $reason }
damaged-reset = Reset and start a new game
score-level = Level { $level }
