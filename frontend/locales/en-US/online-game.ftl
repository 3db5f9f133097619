game-page = Online game
game-missing = No game here
game-missing-text = The link may have a typo, or the game may be private. If you were invited, sign in.
copy-game-link = Copy the link to this game
spectators = { $count } watching
title-your-turn = ● Your turn · { $game }

seat = Player { $number }
seat-won = { $seat } won
seat-lost = { $seat } lost
seat-drew = { $seat } drew
seat-free = Free seat
seat-you = You
rating = Rating
rating-provisional = Provisional rating
clock-left = Time left
decimal-mark = .

your-turn = Your turn
status-turn = { $name } to move
status-waiting = Waiting for an opponent
status-placing = Both players are placing their fleets
status-marking = Every mark is saved online
status-sending = Sending your move…
status-sending-fleet = Sending your fleet…
status-marks-saving = Saving your marks…
status-marks-unsent = { $count } { $count ->
    [one] mark is
    *[other] marks are
} not sent yet
status-unsent = { $kind ->
    [fleet] Your fleet is not sent yet
    [request] Your request is not sent yet
    *[move] Your move is not sent yet
}
unsent-notice = The server does not have what you just played. It will be sent when the connection is back.
first-move-within = Called off without a first move in
result-you-won = { $reason ->
    [resignation] You won by resignation
    [timeout] You won on time
    [abandonment] You won by abandonment
    [fleet] You won: the whole fleet is sunk
    *[other] You won!
}
result-won = { $reason ->
    [resignation] { $name } won by resignation
    [timeout] { $name } won on time
    [abandonment] { $name } won by abandonment
    [fleet] { $name } won: the whole fleet is sunk
    *[other] { $name } won
}
result-full = A draw: the board is full
result-agreed = A draw by agreement
result-aborted = The game was called off
result-charged = The loss is recorded against the player who left.

join-game = Join this game
take-over-seat = Take over this seat
take-over-text = A player left after { $count } { $count ->
    [one] move
    *[other] moves
}. You carry on from their position.
take-over-loss = If you lose, the loss is recorded against them, not you.
invitation-link = Send this link to your opponent
copy = Copy
waiting-invited = The free seat is kept for { $name }.
waiting-private = This game is private and nobody is invited, so nobody can join.
news-joined = { $seat } has joined.
news-left = { $seat } has left the game.
news-declined = { $name } declined your offer.
news-went-back = The server lost the latest moves, so the game was loaded again.

stay = Stay in the game
resign = Resign
resign-warning = You lose this game, and that cannot be undone.
leave = Leave
leave-warning = Your seat becomes free. The board stays, and someone else may carry on in your place.
leave-loss-warning = If they lose, the loss is recorded against you.
abort-warning = The game ends without a result, and no rating changes.
call-off = Call off
call-off-warning = You are the only player, so the game ends without a result.

accept = Accept
decline = Decline
offer-draw = Offer a draw
offer-takeback = Take back
offer-rematch = Rematch
offer-withdraw = Withdraw
rematch-open = See the rematch
offer-yours = { $kind ->
    [takeback] You asked to take back your move.
    [rematch] You offered a rematch.
    *[draw] You offered a draw.
}
offer-theirs = { $kind ->
    [takeback] { $name } asks to take back a move.
    [rematch] { $name } offers a rematch.
    *[draw] { $name } offers a draw.
}
absence-counting = { $name } is disconnected. Time left to come back:
absence-over = { $name } has not come back.
claim-win = Claim the win
result-you-lost = You lost. { $result }
result-declined = { $name } declined the invitation
fleets-within = Called off without both fleets in
status-place-fleet = Place your fleet, then press Ready
status-one-placing = { $name } is placing their fleet
status-marking-closed = This board is closed
marking-another = New board
leave-private-warning = The game waits for you. It stays in your list, and you can take your seat again.
news-you-left = You have left the game.
news-rematch = Your rematch has been accepted, and has begun.
embed-open = Open “{ $name }”
