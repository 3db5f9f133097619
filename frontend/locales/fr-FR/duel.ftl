duel-lengths = Longueurs des navires
duel-your-waters = Vos eaux
duel-waters-of = Eaux de { $player }
duel-afloat = { $count } à flot
duel-fleet-entry = { $count } { $count ->
    [one] case
    *[other] cases
} : { $state }
duel-placing = Les flottes restent cachées jusqu’à la fin du duel.
duel-waiting = Votre flotte est prête. Les tirs commencent quand les deux le sont.
duel-begins = Les deux flottes sont placées.
duel-your-shot = À vous de tirer.
duel-own-waters = Ce sont vos propres eaux. Tirez dans celles de votre adversaire.
duel-fire = Tirer

# $result is one of the three messages that follow.
duel-you-fired = Vous avez tiré en { $cell } : { $result }.
duel-they-fired = { $player } a tiré en { $cell } : { $result }.
duel-result-miss = manqué
duel-result-hit = touché
duel-result-sunk = { $ship } coulé
duel-move-miss = { $cell } manqué
duel-move-hit = { $cell } touché
duel-move-sunk = { $cell } coulé

placing-title = Placez votre flotte
placing-help = Faites glisser un navire pour le déplacer. Touchez-le pour le choisir, puis de nouveau pour le tourner.
placing-keys = Sur la grille, Entrée prend et pose un navire, les flèches le déplacent et R le tourne.
placing-ship = Navire choisi
placing-rotate = Tourner
placing-shuffle = Mélanger
placing-ready = Prêt
placing-lies = { $ship } : de { $from } à { $to }.
placing-carrying = { $ship } en main, de { $from } à { $to }.
