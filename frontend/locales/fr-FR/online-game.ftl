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
seat-won = { $seat } a gagné
seat-lost = { $seat } a perdu
seat-drew = { $seat } : nulle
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
status-sending-fleet = Envoi de votre flotte…
status-marks-saving = Enregistrement de vos marques…
status-marks-unsent = { $count } { $count ->
    [one] marque pas encore envoyée
    *[other] marques pas encore envoyées
}
status-unsent = { $kind ->
    [fleet] Votre flotte n’est pas encore envoyée
    [request] Votre demande n’est pas encore envoyée
    *[move] Votre coup n’est pas encore envoyé
}
unsent-notice = Le serveur n’a pas reçu ce que vous venez de jouer. L’envoi se fera au retour de la connexion.
first-move-within = Annulée sans premier coup dans
result-you-won = { $reason ->
    [resignation] Vous gagnez par abandon
    [timeout] Vous gagnez au temps
    [abandonment] Vous gagnez par forfait
    [fleet] Vous gagnez : toute la flotte est coulée
    *[other] Vous avez gagné !
}
result-won = { $reason ->
    [resignation] { $name } gagne par abandon
    [timeout] { $name } gagne au temps
    [abandonment] { $name } gagne par forfait
    [fleet] { $name } gagne : toute la flotte est coulée
    *[other] { $name } a gagné
}
result-full = Partie nulle : la grille est pleine
result-agreed = Partie nulle d’un commun accord
result-aborted = La partie a été annulée
result-charged = La défaite est comptée au joueur qui est parti.

join-game = Rejoindre cette partie
take-over-seat = Prendre cette place
take-over-text = Un joueur est parti après { $count } { $count ->
    [one] coup
    *[other] coups
}. Vous reprenez sa position.
take-over-loss = Si vous perdez, la défaite lui est comptée, pas à vous.
invitation-link = Envoyez ce lien à votre adversaire
copy = Copier
waiting-invited = La place libre est réservée à { $name }.
waiting-private = Cette partie est privée et sans invité : personne ne peut la rejoindre.
news-joined = { $seat } a rejoint la partie.
news-left = { $seat } a quitté la partie.
news-declined = { $name } a refusé votre proposition.
news-went-back = Le serveur a perdu les derniers coups : la partie a été rechargée.

stay = Rester dans la partie
resign = Abandonner
resign-warning = Vous perdez cette partie, sans retour possible.
leave = Quitter
leave-warning = Votre place se libère. La grille reste, et quelqu’un d’autre peut vous remplacer.
leave-loss-warning = Si cette personne perd, la défaite vous est comptée.
abort-warning = La partie se termine sans résultat, et aucun classement ne change.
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
result-you-lost = Vous avez perdu. { $result }
result-declined = { $name } a décliné l’invitation
fleets-within = Annulée sans les deux flottes dans
status-place-fleet = Placez votre flotte, puis validez
status-one-placing = { $name } place sa flotte
status-marking-closed = Ce plateau est fermé
marking-another = Nouveau plateau
leave-private-warning = La partie vous attend. Elle reste dans votre liste, et vous pourrez reprendre votre place.
news-you-left = Vous avez quitté la partie.
news-rematch = Votre revanche est acceptée et a commencé.
embed-open = Ouvrir « { $name } »
