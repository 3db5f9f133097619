lobby = Lobby
lobby-mine = My games
lobby-games = Games
lobby-open = Open
lobby-playing = In progress
lobby-finished = Finished
lobby-open-empty = Nobody is waiting for an opponent
lobby-open-empty-text = Start a game, and it appears here for everyone.
lobby-playing-empty = No game is in progress
lobby-finished-empty = No game has finished yet
lobby-more = Show more
lobby-players = Players
players-none-online = Nobody is online
players-none-offline = Nobody is away
invite-player = Invite { $name } to a game

game-sized = { $game } { $rows } × { $columns }
row-winner = (winner)
row-waiting = Waiting
row-reserved = Reserved
row-playing = Playing
row-half-played = { $count } { $count ->
    [one] move
    *[other] moves
} played
take-over = Take over
join = Join
join-needs-account = Sign up to join

pairing = Quick pairing
pairing-text = Pick a clock, and meet a player of about your strength.
seeking = Looking for an opponent…
invitation = Invitation
invitation-from = { $name } invites you to play
invitation-later = Decide later
news-begun = Your game “{ $game }” has begun.
turns-waiting = Your turn in { $count } { $count ->
    [one] game
    *[other] games
}

nav-watch = Watch
watch-title = Watch
watch-live = Live
watch-text = The best game in progress. The next one follows.
watch-stay = Stay with this game
watch-empty = No two-player game is on right now
watch-empty-text = The next game appears here as soon as it begins.
last-game = Your last game
last-game-again = Play again
row-against = against { $name }
row-won = Won
row-lost = Lost
row-drawn = Drawn
row-called-off = Called off
row-draw-offered = You are offered a draw
row-takeback-asked = You are asked for a takeback
seek-lapsed = The search for an opponent ended while you were offline.
