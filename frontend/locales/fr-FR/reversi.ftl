reversi = Reversi
shelf-reversi = Encadrez des pions pour les retourner. Finissez avec le plus de pions.
reversi-rules = Posez un pion de façon à encadrer une ligne de pions adverses avec un autre des vôtres. Cette ligne est retournée. Si vous ne pouvez pas jouer, vous passez. Quand personne ne le peut, le camp qui a le plus de pions gagne.
reversi-played = { $player } a joué { $place }, et retourne { $cells }.
reversi-count = Noir { $black }, Blanc { $white }.
reversi-pass = { $player } ne peut pas jouer, et passe.
refusal-nothing-to-turn = Un pion en { $cell } n’en retournerait aucun.
