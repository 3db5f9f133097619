tournaments-title = Tournois
tournament = Tournoi
tournaments-text = Organisez une soirée de club, une classe ou une ligue de bots avec un seul lien. Les invités s’inscrivent sans compte.
tournaments-running = En cours
tournaments-running-empty = Aucun tournoi n’est en cours.
tournaments-open = À venir
tournaments-open-empty = Aucun n’est prévu pour l’instant.
tournaments-finished = Terminés
tournaments-finished-empty = Les résultats seront conservés ici.
tournament-entrants = { $count ->
    [one] { $count } inscrit
    *[other] { $count } inscrits
}
tournament-rounds = { $count ->
    [one] { $count } ronde
    *[other] { $count } rondes
}
tournament-placing = Place { $rank } sur { $count }

format-arena = Arène
format-swiss = Suisse
format-round-robin = Toutes rondes
format-arena-text = Dès que vous êtes libre, vous rejouez, jusqu’à la fin du temps.
format-swiss-text = À chaque ronde, les joueurs à égalité de points se rencontrent. Personne n’est éliminé.
format-round-robin-text = Chacun rencontre tous les autres. Jusqu’à 30 inscrits.

tournament-new = Nouveau tournoi
tournament-new-needs-account = Créez un compte pour en organiser un
tournament-name = Nom
tournament-format = Formule
tournament-rounds-field = Rondes
tournament-minutes-field = Durée en minutes
tournament-both-seats = Deux parties par rencontre
tournament-both-seats-hint = Conseillé : chacun commence une fois, ce qui est plus juste.
tournament-more = Plus d’options
tournament-start-field = Début
tournament-start-hint = Laissez vide pour le lancer vous-même.
tournament-admission = Ouvert à
admission-people = Humains
admission-bots = Bots
admission-everyone = Humains et bots
tournament-break-field = Pause en secondes
tournament-listed = Répertorié
tournament-listed-hint = Sinon, il faut le lien pour le trouver.
tournament-rated-hint = Les invités ne peuvent pas s’y inscrire.
tournament-create = Créer le tournoi

tournament-missing = Ce tournoi n’existe pas
tournament-missing-text = Vérifiez que le lien est complet.
tournament-waiting = En attente de l’organisateur
tournament-starts-in = Début dans
tournament-ends-in = Fin dans
tournament-round = Ronde { $round }
tournament-round-in = Ronde { $round } dans
tournament-round-of = Ronde { $round } sur { $count }
tournament-finished = Terminé
tournament-cancelled = Annulé
tournament-about = À propos
tournament-organiser = Organisé par
tournament-both-seats-text = Chaque rencontre compte deux parties, avec les places inversées.
tournament-points-text = Une victoire vaut 1 point et une nulle un demi. Qui ne joue pas son premier coup perd par forfait.
tournament-bye-text = Une exemption vaut une rencontre gagnée.
tournament-with-bots = Les bots peuvent aussi s’inscrire.
tournament-download = Télécharger
tournament-share = Partager
tournament-copy = Copier le lien
tournament-qr = Code QR
tournament-qr-title = Scannez pour participer
tournament-projector = Projecteur

tournament-joined = Votre inscription est faite.
tournament-you-are-in = Vous participez. Gardez cette page ouverte : votre partie s’ouvrira seule.
tournament-you-wait = Votre place : { $rank }. Votre prochaine partie s’ouvrira seule.
tournament-you-are-paused = Vous avez manqué une partie : vous êtes en pause.
tournament-you-withdrew = Vous avez quitté le tournoi.
tournament-your-rank = Votre place : { $rank }
tournament-rejoin = Reprendre
tournament-to-game = Aller à votre partie
tournament-paired = Votre partie de tournoi a commencé.
tournament-back = Retour au tournoi
tournament-returning = Retour au tournoi dans un instant…
tournament-withdraw = Se retirer
tournament-withdraw-text = Vous n’aurez plus de partie, sauf si vous revenez. Vos résultats restent acquis.
tournament-withdraw-final = On ne revient pas dans un tournoi toutes rondes. Vos résultats restent acquis.
tournament-start = Lancer maintenant
tournament-started = Le tournoi a commencé.
tournament-cancel = Annuler le tournoi
tournament-cancel-text = Il s’arrête pour tout le monde, sans vainqueur. C’est définitif.
tournament-remove = Exclure { $name }
tournament-removed = { $name } ne participe plus.
tournament-remove-text = Cette personne ne pourra plus s’inscrire ni écrire ici. Ses résultats restent acquis.

tournament-standings = Classement
tournament-crosstable = Grille
tournament-pairings = Rencontres
tournament-all-pairings = Télécharger toutes les rencontres
tournament-nobody = Personne n’est encore inscrit
tournament-nobody-text = Partagez le lien ou montrez son code QR.
tournament-points = Points
tournament-points-count = { $count ->
    [one] { $count } point
    *[other] { $count } points
}
tournament-page-up = Places précédentes
tournament-page-down = Places suivantes
tournament-withdrawn = Abandon
tournament-paused = En pause
tournament-bye = Exempt
tournament-forfeit = Forfait
tournament-beat = Victoire contre { $name }
tournament-lost-to = Défaite contre { $name }
tournament-drew-with = Nulle contre { $name }
tournament-unscored = Pas de résultat contre { $name }
tournament-podium = Podium
tournament-boards = { $count ->
    [one] { $count } partie en cours
    *[other] { $count } parties en cours
}

tie-breaks-title = Comment les égalités sont départagées
tie-breaks-text = À égalité de points, ces critères s’appliquent dans l’ordre. Ceux qui restent à égalité partagent leur place.
tie-buchholz = Buchholz
tie-buchholz-short = Bu
tie-buchholz-text = Bu : la somme des points de vos adversaires. Il est plus élevé s’ils étaient plus forts.
tie-berger = Sonneborn-Berger
tie-berger-short = SB
tie-berger-text = SB : la somme des points de chaque adversaire, multipliés par votre score contre lui. Il récompense les victoires contre les forts.
tie-wins = Victoires
tie-wins-text = Le nombre de parties gagnées.
