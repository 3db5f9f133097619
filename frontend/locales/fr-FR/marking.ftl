marking-help = Chaque appui change la case : blanc pour manqué, rouge pour touché, puis vide.
marking-progress = Navires coulés : { $sunk } sur { $total }
marking-all-sunk = Tous les navires sont coulés !
marking-sank = { $ship } : coulé.
marking-refloated = { $ship } : de nouveau à flot.
marking-cleared = Les marques sont effacées.
marking-show-ships = Montrer les navires sur la grille
marking-jump = Aller à une case
marking-go = Aller
marking-new = Nouvelle grille
marking-reset = Réinitialiser
marking-reset-title = Effacer les marques ?
marking-reset-text = Cela efface { $count } { $count ->
    [one] marque
    *[other] marques
}. Les navires restent en place.
marking-reset-confirm = Effacer les marques
marking-undo-reset = Rétablir les marques
marking-others = Autres grilles
marking-marks = { $count } { $count ->
    [one] marque
    *[other] marques
}
marking-not-kept = Le stockage de ce navigateur est plein ou bloqué. Vous pouvez continuer, mais un rechargement perdra vos derniers changements.
marking-damaged-title = La grille enregistrée est abîmée
marking-damaged-ships = Sa taille et ses navires sont illisibles.
marking-damaged-marks = Ses marques sont illisibles. Ses navires sont intacts et seront conservés.

ships-title = Navires
ship-extent = { $count } { $count ->
    [one] case en
    *[other] cases depuis
} { $cell }
ships-search = Chercher un navire par son nom
ships-none-found = Aucun navire ne porte ce nom.
ships-page = { $first }–{ $last } sur { $total }
ships-previous = Navires précédents
ships-next = Navires suivants

setup-classic = Flotte classique
setup-own = Ma propre liste
setup-classic-hint = Cinq navires de 5, 4, 3, 3 et 2 cases, placés au hasard.
setup-list = Liste des navires
setup-list-hint = Saisissez ou collez un navire par ligne : son nom, puis ses cases. CSV et JSON conviennent aussi.
setup-file = Ouvrir un fichier…
setup-file-large = { $name } dépasse { $max } Mo, ce qui est trop pour l’ouvrir ici.
setup-file-unreadable = Le navigateur n’a pas pu lire { $name }.
setup-size-stated = La liste indique la taille.
setup-read = Lu ainsi : { $summary }
setup-title-line = Pris pour un titre, pas un navire : « { $text } »
setup-total-line = Ignoré, car c’est un total : « { $text } »
setup-keeps = Votre grille est conservée dans « Autres grilles ».
setup-more = et { $count } de plus
setup-replaces = Cela remplace votre grille et ses marques.
setup-start = Commencer

marking-move-empty = { $cell } vide
marking-online = Jouer en ligne
marking-online-text = Cela lance une partie en ligne avec les mêmes navires et sans marques, que d’autres peuvent regarder. La grille de cet appareil ne change pas.
marking-online-listed = L’afficher dans la liste publique des parties
marking-online-start = Lancer en ligne
marking-load-replay = Charger le déroulé
