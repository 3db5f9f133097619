# A key is `refusal-` and the reason. Cells, rows and columns go by the labels drawn on the board.
refusal-text-blank = Le texte est vide.
refusal-text-too-long = Le texte compte { $length } caractères, pour { $max } au plus.
refusal-text-unprintable = Le texte contient { $character }, qui n’est pas un caractère imprimable.

refusal-too-many-games = Vous avez déjà { $max } parties ouvertes. Terminez-en une ou quittez-en une d’abord.
refusal-game-not-found = Cette partie n’existe pas.
refusal-game-full = Toutes les places sont prises. Vous pouvez regarder.
refusal-already-seated = Vous avez déjà une place dans cette partie.
refusal-not-seated = Vous n’avez pas de place dans cette partie.
refusal-not-started = La partie attend un autre joueur.
refusal-not-your-turn = C’est au tour de votre adversaire.
refusal-game-over = La partie est terminée.
refusal-stale = Le plateau a changé avant l’arrivée de votre coup. Regardez-le, puis rejouez.
refusal-key-reused = Cette demande a été confondue avec une précédente. Réessayez.
refusal-version-unknown = La version { $value } n’existe pas. Les versions vont de { $min } à { $max }.
refusal-wrong-kind-of-move = Ce jeu n’accepte pas ce type de coup.
refusal-off-board = La case { $cell } est hors du plateau.

refusal-rows-out-of-range = Un plateau a de { $min } à { $max } rangées, pas { $value }.
refusal-columns-out-of-range = Un plateau a de { $min } à { $max } colonnes, pas { $value }.
refusal-line-out-of-range = Sur ce plateau, une ligne compte de { $min } à { $max } cases, pas { $value }.
refusal-move-unreadable = « { $text } » n’est pas un coup. Saisissez par exemple { $example }.
refusal-cell-taken = La case { $cell } est déjà prise.
refusal-cell-unsupported = Un pion ne peut pas encore tenir en { $cell }.
refusal-no-such-row = La rangée { $value } n’existe pas. Les rangées vont de { $min } à { $max }.
refusal-no-such-column = Cette colonne n’existe pas. Les colonnes vont de 1 à { $lastLabel }.
refusal-row-full = La rangée { $row } est pleine. Rangées libres : { $open }.
refusal-column-full = La colonne { $label } est pleine. Colonnes libres : { $open }.

refusal-position-size = La position compte { $count } { $count ->
    [one] case
    *[other] cases
}, mais le plateau en a { $expected }.
refusal-position-counts = X a { $first } { $first ->
    [one] pion
    *[other] pions
} et O en a { $second }. X commence : il en a donc autant que O, ou un de plus.
refusal-position-floating = Le pion en { $cell } ne repose sur rien.
refusal-position-two-winners = X et O ont chacun une ligne, or la première ligne termine la partie.
refusal-position-played-on = La partie a continué après la victoire de { $player }.
refusal-position-unreachable = Aucune suite de coups ne mène à cette position.
refusal-position-turn = Dans cette position, c’est à { $player } de jouer.
refusal-position-winner = Dans cette position, { $player } a gagné.
refusal-position-no-winner = Dans cette position, personne n’a de ligne.
refusal-whole-number = Saisissez un nombre entier dans chaque champ.
refusal-not-a-player-id = Aucun joueur n’a l’identifiant « { $text } ».
refusal-result-needs-player = Un filtre par résultat ou par adversaire demande un joueur.
refusal-username-reserved = Les noms comme « { $name } » sont réservés aux invités et aux comptes supprimés.
