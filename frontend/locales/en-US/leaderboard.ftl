leaderboard-title = Leaderboard
leaderboard-of = { $game } leaderboard
leaderboard-presets = Games
leaderboard-empty = The top spot is free
leaderboard-empty-text = Nobody has finished a rated game of { $game } yet.
standing-rank = Rank
standing-player = Player
standing-rating = Rating
standing-games = Games
standing-provisional = Provisional
standing-provisional-mark = ?
standing-provisional-text = A question mark means that the rating is provisional: it rests on too few recent games to be sure.
page-more = Show more

refusal-page-size = A page has { $min } to { $max } items, not { $value }.
refusal-cursor = The list has lost its place. Reload the page.
