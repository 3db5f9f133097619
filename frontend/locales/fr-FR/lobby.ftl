lobby = Salon
lobby-mine = Mes parties
lobby-games = Parties
lobby-open = Ouvertes
lobby-playing = En cours
lobby-finished = Terminées
lobby-open-empty = Personne n’attend d’adversaire
lobby-open-empty-text = Créez une partie : elle apparaîtra ici pour tout le monde.
lobby-playing-empty = Aucune partie en cours
lobby-finished-empty = Aucune partie terminée pour l’instant
lobby-more = Afficher plus
lobby-players = Joueurs
players-none-online = Personne n’est en ligne
players-none-offline = Personne n’est absent
invite-player = Inviter { $name } à jouer

game-sized = { $game } { $rows } × { $columns }
row-winner = (vainqueur)
row-waiting = En attente
row-reserved = Réservée
row-playing = En cours
row-half-played = { $count } { $count ->
    [one] coup joué
    *[other] coups joués
}
take-over = Remplacer
join = Rejoindre
join-needs-account = S’inscrire pour jouer

pairing = Appariement rapide
pairing-text = Choisissez une cadence et affrontez un joueur de votre niveau.
seeking = Recherche d’un adversaire…
invitation = Invitation
invitation-from = { $name } vous invite à jouer
invitation-later = Décider plus tard
news-begun = Votre partie « { $game } » a commencé.
turns-waiting = À vous de jouer dans { $count } { $count ->
    [one] partie
    *[other] parties
}

nav-watch = Regarder
watch-title = Regarder
watch-live = En direct
watch-text = La meilleure partie en cours. La suivante s’enchaîne.
watch-stay = Rester sur cette partie
watch-empty = Aucune partie à deux en ce moment
watch-empty-text = La prochaine partie apparaîtra ici dès son début.
last-game = Votre dernière partie
last-game-again = Rejouer
row-against = contre { $name }
row-won = Gagnée
row-lost = Perdue
row-drawn = Nulle
row-called-off = Annulée
row-draw-offered = On vous propose la nulle
row-takeback-asked = On vous demande de reprendre un coup
seek-lapsed = La recherche d’un adversaire a pris fin pendant votre déconnexion.
