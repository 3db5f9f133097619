sea-summary = { $size } × { $size } · { $ships } { $ships ->
    [one] navire
    *[other] navires
}
sea-size = Cases par côté
ship-carrier = Porte-avions
ship-battleship = Cuirassé
ship-cruiser = Croiseur
ship-submarine = Sous-marin
ship-destroyer = Torpilleur
ship-unnamed = Navire
ship-numbered = Navire { $number }
ship-sunk = Coulé
ship-not-sunk = À flot

# What screen readers say about a cell. $place is what has been said of it so far.
sea-miss = { $place }, blanc, manqué
sea-hit = { $place }, rouge, touché
sea-aimed = { $place }, visée
sea-ship = { $place }, { $ship }
sea-selected = { $place }, { $ship }, sélectionné
sea-overlapping = { $place }, { $ship }, chevauchement
sea-sunk = { $place }, { $ship }, coulé
