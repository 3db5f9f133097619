device-won = { $player } a gagné
device-drawn = Match nul
device-undo = Annuler le coup
device-restart = Recommencer
device-change = Changer de jeu
device-other-games = Autres jeux :
device-share = Partager
device-start = Commencer
device-again = Nouvelle partie
device-review = Voir le plateau
device-reset-score = Remettre le score à zéro
device-not-kept = Le stockage de ce navigateur est bloqué ou plein. Vous pouvez continuer : la partie est conservée dans l’adresse de cette page.
device-unfinished = Parties en cours
device-two-players = Deux joueurs
device-moves = { $count } { $count ->
    [one] coup
    *[other] coups
}
saved-discard = Supprimer
saved-discarded = Supprimée
saved-restore = Rétablir
saved-no-room = Il n’y a plus de place dans le stockage de ce navigateur.
score-wins = Parties gagnées par { $player }
score-draws = Nuls

bad-link-title = La position de ce lien n’est pas valide
# $name is a parameter of the link. Leave the quoted values as they are.
bad-link-value = « { $value } » ne convient pas pour { $name }. { $name ->
    [board] Chaque case vaut 0 (vide), 1 (X) ou 2 (O).
    [currentPlayer] Utilisez X ou O.
    [computer] Utilisez X ou O.
    [winner] Utilisez 0 (personne), 1 (X) ou 2 (O).
    [preset] Utilisez l’un de ceux-ci : { $presets }.
    [placement] Utilisez anywhere, sides ou drop.
    [moves] Écrivez les coups comme dans la liste des coups.
    *[other] Utilisez un nombre entier.
}
bad-link-missing = Il lui manque { $name }.
bad-link-leave = Jouer sans le lien
damaged-title = La partie enregistrée est endommagée
damaged-unreadable = Une partie des données de ce navigateur est illisible. La réinitialisation n’efface que ces données.
damaged-impossible = Elle contient une partie impossible. { $reason }
damaged-reset = Réinitialiser et commencer une partie
score-level = Niveau { $level }
