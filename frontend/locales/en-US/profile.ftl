profile-missing = No such player
profile-missing-text = Nobody here is called “{ $name }”. They may have changed their name or deleted their account.
profile-seen = Last seen { $when }
profile-since = Joined { $date }
profile-edit = Edit profile
profile-challenge = Challenge
profile-games = Games
profile-games-empty = No games yet
badge-guest = Guest
level-title = Level { $level }
level-points = { $count ->
    [one] { $count } point
    *[other] { $count } points
}
level-to-go = { $count } more to reach level { $level }
level-rule = Every finished game earns points, unless it was private or aborted. Level 2 takes { $step } points, and each later level takes { $step } more than the one before.
record-wins = Wins
record-draws = Draws
record-losses = Losses
record-each = { $count ->
    [one] { $count } point each
    *[other] { $count } points each
}
ratings-title = Ratings
ratings-games = { $count ->
    [one] { $count } game
    *[other] { $count } games
}
ratings-empty = No rated games yet
ratings-empty-text = Each game has a rating of its own, which appears after the first rated result.
chart-summary = { $game } rating, game by game: from { $first } on { $from } to { $last } on { $to }.
chart-table = Show as a table
chart-date = Game ended
profile-games-none = No game matches these filters
filter-result = Result
filter-all = All
