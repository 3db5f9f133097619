replay-title = Coups
replay-empty = Aucun coup pour l’instant.
replay-progress = { $shown ->
    [one] { $shown } coup sur { $total }
    *[other] { $shown } coups sur { $total }
}
replay-slider = Coup affiché
replay-first = Aller au début
replay-previous = Coup précédent
replay-next = Coup suivant
replay-last = Aller au dernier coup
replay-play = Lecture automatique
replay-pause = Pause
replay-link = Copier le lien vers ce coup
replay-locked = Cette position est passée. Allez au dernier coup pour jouer.
