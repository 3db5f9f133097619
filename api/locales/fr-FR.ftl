push-invitation = { $name } vous invite à une partie.
push-your-turn = À vous de jouer contre { $name }.
push-time-running-out = Il vous reste peu de temps contre { $name }.
push-game-over = Votre partie contre { $name } est terminée.
push-tournament-starting = Le tournoi va commencer.

confirm-subject = Confirmez votre adresse pour { $site }
confirm-body =
    Cette adresse a été ajoutée à un compte sur { $site }. Si c’est vous, ouvrez ce lien dans les 24 heures :

    { $link }

    Sinon, ignorez ce message, et l’adresse sera oubliée.
reset-subject = Choisissez un nouveau mot de passe pour { $site }
reset-body =
    Pour choisir un nouveau mot de passe pour { $name } sur { $site }, ouvrez ce lien dans l’heure. Il ne sert qu’une fois.

    { $link }

    Si vous n’avez rien demandé, ignorez ce message. Votre mot de passe ne change pas.
