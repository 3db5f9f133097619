profile-missing = Joueur introuvable
profile-missing-text = Personne ici ne s’appelle « { $name } ». Ce joueur a peut-être changé de nom ou supprimé son compte.
profile-seen = Dernière visite : { $when }
profile-since = Ici depuis le { $date }
profile-edit = Modifier le profil
profile-challenge = Défier
profile-games = Parties
profile-games-empty = Aucune partie pour l’instant
badge-guest = Invité
level-title = Niveau { $level }
level-points = { $count ->
    [one] { $count } point
    *[other] { $count } points
}
level-to-go = Encore { $count } pour atteindre le niveau { $level }
level-rule = Chaque partie terminée rapporte des points, sauf si elle était privée ou annulée. Le niveau 2 demande { $step } points, et chaque niveau suivant { $step } de plus que le précédent.
record-wins = Victoires
record-draws = Nulles
record-losses = Défaites
record-each = { $count ->
    [one] { $count } point chacune
    *[other] { $count } points chacune
}
ratings-title = Cotes
ratings-games = { $count ->
    [one] { $count } partie
    *[other] { $count } parties
}
ratings-empty = Aucune partie classée
ratings-empty-text = Chaque jeu a sa propre cote, qui apparaît après le premier résultat classé.
chart-summary = Cote de { $game }, partie par partie : de { $first } le { $from } à { $last } le { $to }.
chart-table = Afficher en tableau
chart-date = Fin de la partie
profile-games-none = Aucune partie ne correspond à ces filtres
filter-result = Résultat
filter-all = Tout
