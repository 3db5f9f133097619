leaderboard-title = Classement
leaderboard-of = Classement : { $game }
leaderboard-presets = Jeux
leaderboard-empty = La première place est libre
leaderboard-empty-text = Personne n’a encore terminé de partie classée de { $game }.
standing-rank = Rang
standing-player = Joueur
standing-rating = Cote
standing-games = Parties
standing-provisional = Provisoire
standing-provisional-mark = ?
standing-provisional-text = Un point d’interrogation signale une cote provisoire : elle repose sur trop peu de parties récentes.
page-more = Afficher la suite

refusal-page-size = Une page compte de { $min } à { $max } éléments, et non { $value }.
refusal-cursor = La liste a perdu sa position. Rechargez la page.
