game-page = Partie en ligne
game-missing = Aucune partie ici
game-missing-text = Le lien est peut-être erroné, ou la partie privée. Si vous avez une invitation, connectez-vous.
copy-game-link = Copier le lien de cette partie
spectators = { $count } { $count ->
    [one] spectateur
    *[other] spectateurs
}
title-your-turn = ● À vous de jouer · { $game }

seat = Joueur { $number }
seat-won = Joueur { $number } a gagné
seat-lost = Joueur { $number } a perdu
seat-drew = Joueur { $number } : nulle
seat-free = Place libre
seat-you = Vous
rating = Classement
rating-provisional = Classement provisoire
clock-left = Temps restant
decimal-mark = ,

your-turn = À vous de jouer
status-turn = Au tour de { $name }
status-waiting = En attente d’un adversaire
status-placing = Les deux joueurs placent leur flotte
status-marking = Chaque marque est enregistrée en ligne
status-sending = Envoi de votre coup…
first-move-within = Annulée sans premier coup dans
result-you-won = { $reason ->
    [resignation] Vous gagnez par abandon
    [timeout] Vous gagnez au temps
    [abandonment] Vous gagnez par forfait
    [fleet] Vous gagnez : toute la flotte est coulée
    *[line] Vous avez gagné !
}
result-won = { $reason ->
    [resignation] { $name } gagne par abandon
    [timeout] { $name } gagne au temps
    [abandonment] { $name } gagne par forfait
    [fleet] { $name } gagne : toute la flotte est coulée
    *[line] { $name } a gagné
}
result-full = Partie nulle : la grille est pleine
result-agreed = Partie nulle d’un commun accord
result-aborted = La partie a été annulée

join-game = Rejoindre cette partie
invitation-link = Envoyez ce lien à votre adversaire
copy = Copier
waiting-invited = La place libre est réservée à { $name }.
waiting-private = Cette partie est privée et sans invité : personne ne peut la rejoindre.
news-joined = { $seat } a rejoint la partie.
news-left = { $seat } a quitté la partie.
news-declined = { $name } a refusé votre proposition.

stay = Rester dans la partie
resign = Abandonner
resign-warning = Vous perdez cette partie, sans retour possible.
leave = Quitter
leave-warning = Votre place se libère. La grille reste, et quelqu’un d’autre peut vous remplacer.
call-off = Annuler la partie
call-off-warning = Il n’y a pas d’autre joueur : la partie se termine sans résultat.

accept = Accepter
decline = Refuser
offer-draw = Proposer la nulle
offer-takeback = Reprendre
offer-rematch = Revanche
offer-withdraw = Retirer
rematch-open = Voir la revanche
offer-yours = { $kind ->
    [takeback] Vous avez demandé à reprendre votre coup.
    [rematch] Vous avez proposé une revanche.
    *[draw] Vous avez proposé la nulle.
}
offer-theirs = { $kind ->
    [takeback] { $name } demande à reprendre un coup.
    [rematch] { $name } propose une revanche.
    *[draw] { $name } propose la nulle.
}
absence-counting = { $name } n’est plus en ligne. Temps restant pour revenir :
absence-over = { $name } n’est toujours pas de retour.
claim-win = Réclamer la victoire
