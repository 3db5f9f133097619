tournaments-title = Tournaments
tournament = Tournament
tournaments-text = Run a club evening, a class or a bot league from one link. Guests can enter without an account.
tournaments-running = Under way
tournaments-running-empty = No tournament is being played.
tournaments-open = Coming up
tournaments-open-empty = None is planned yet.
tournaments-finished = Finished
tournaments-finished-empty = Results will be kept here.
tournament-entrants = { $count ->
    [one] { $count } entrant
    *[other] { $count } entrants
}
tournament-rounds = { $count ->
    [one] { $count } round
    *[other] { $count } rounds
}
tournament-placing = Rank { $rank } of { $count }

format-arena = Arena
format-swiss = Swiss
format-round-robin = Round robin
format-arena-text = Whoever is free plays again at once, until the time is up.
format-swiss-text = In each round, players with equal scores meet. Nobody is knocked out.
format-round-robin-text = Everyone meets everyone. It takes up to 30 entrants.

tournament-new = New tournament
tournament-new-needs-account = Sign up to organise one
tournament-name = Name
tournament-format = Format
tournament-rounds-field = Rounds
tournament-minutes-field = Length in minutes
tournament-both-seats = Two games for each pairing
tournament-both-seats-hint = Suggested: each player moves first once, which is fairer.
tournament-more = More options
tournament-start-field = Start
tournament-start-hint = Leave it empty to start it yourself.
tournament-admission = Open to
admission-people = People
admission-bots = Bots
admission-everyone = People and bots
tournament-break-field = Break in seconds
tournament-listed = Listed
tournament-listed-hint = Otherwise only those with the link find it.
tournament-rated-hint = Guests cannot enter a rated one.
tournament-create = Create tournament

tournament-missing = There is no such tournament
tournament-missing-text = Check that the link is complete.
tournament-waiting = Waiting for the organiser
tournament-starts-in = Starts in
tournament-ends-in = Ends in
tournament-round = Round { $round }
tournament-round-in = Round { $round } in
tournament-round-of = Round { $round } of { $count }
tournament-finished = Finished
tournament-cancelled = Cancelled
tournament-about = About
tournament-organiser = Organised by
tournament-both-seats-text = Each pairing plays two games, with the seats swapped.
tournament-points-text = A win is 1 point and a draw half. Whoever misses their first move forfeits the game.
tournament-bye-text = A bye is worth a won pairing.
tournament-with-bots = Bots can enter too.
tournament-download = Download
tournament-share = Share
tournament-copy = Copy link
tournament-qr = QR code
tournament-qr-title = Scan to join
tournament-projector = Projector

tournament-joined = You have entered.
tournament-you-are-in = You are in. Keep this page open, and your game will open by itself.
tournament-you-wait = Your rank: { $rank }. Your next game will open by itself.
tournament-you-are-paused = You missed a game, so you are paused.
tournament-you-withdrew = You have withdrawn.
tournament-your-rank = Your rank: { $rank }
tournament-rejoin = Play again
tournament-to-game = Go to your game
tournament-paired = Your tournament game has begun.
tournament-back = Back to the tournament
tournament-returning = Back to the tournament in a moment…
tournament-withdraw = Withdraw
tournament-withdraw-text = You will not be paired again unless you come back. Your results stand.
tournament-withdraw-final = You cannot come back to a round robin. Your results stand.
tournament-start = Start now
tournament-started = The tournament has started.
tournament-cancel = Call off the tournament
tournament-cancel-text = It ends for everyone, with no winner. This cannot be undone.
tournament-remove = Remove { $name }
tournament-removed = { $name } was removed.
tournament-remove-text = They can then neither enter again nor chat here. Their results stand.

tournament-standings = Standings
tournament-crosstable = Crosstable
tournament-pairings = Pairings
tournament-all-pairings = Download all the pairings
tournament-nobody = Nobody has entered yet
tournament-nobody-text = Share the link or show its QR code.
tournament-points = Points
tournament-points-count = { $count ->
    [one] { $count } point
    *[other] { $count } points
}
tournament-page-up = Higher places
tournament-page-down = Lower places
tournament-withdrawn = Withdrawn
tournament-paused = Paused
tournament-bye = Bye
tournament-forfeit = Forfeit
tournament-beat = Beat { $name }
tournament-lost-to = Lost to { $name }
tournament-drew-with = Drew with { $name }
tournament-unscored = No result against { $name }
tournament-podium = Podium
tournament-boards = { $count ->
    [one] { $count } game in play
    *[other] { $count } games in play
}

tie-breaks-title = How ties are broken
tie-breaks-text = Equal points are parted by these, in order. Players who are still level share a rank.
tie-buchholz = Buchholz
tie-buchholz-short = Bh
tie-buchholz-text = Bh: the points of all your opponents, added up. It is higher when your opponents were stronger.
tie-berger = Sonneborn-Berger
tie-berger-short = SB
tie-berger-text = SB: each opponent’s points times what you scored against them, added up. It rewards beating strong players.
tie-wins = Wins
tie-wins-text = The number of games that you won.
