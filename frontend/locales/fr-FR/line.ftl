line-summary = { $rows } × { $columns } · { $length } à aligner · { $placement }
placement-anywhere = N’importe où
placement-sides = Par les côtés
placement-drop = Par le haut
rules-game = Jeu
rules-placement = Entrée des pions
rules-rows = Rangées
rules-columns = Colonnes
rules-length = À aligner

# What screen readers say. $place is cell-labelled or cell-position, and $player is X or O.
board-name = Plateau : { $game }
cell-labelled = { $label }, rangée { $row }, colonne { $column }
cell-position = rangée { $row }, colonne { $column }
cell-empty = { $place }, vide
cell-playable = { $place }, vide, jouable
cell-chosen = { $place }, vide, appuyez de nouveau pour confirmer
cell-piece = { $place }, { $player }
cell-last = { $place }, { $player }, dernier coup
cell-winning = { $place }, { $player }, ligne gagnante
played = { $player } a joué { $place }.
played-from-left = { $player } a joué par la gauche, { $place }.
played-from-right = { $player } a joué par la droite, { $place }.
went-back-to = Retour en arrière. Dernier coup : { $last }
went-back-to-start = Le plateau est à son point de départ.

turn-of = À { $player } de jouer
type-a-move = Saisir un coup
play-move = Jouer
confirm-move = Appuyez de nouveau pour confirmer ce coup.
