push-invitation = { $name } invites you to a game.
push-your-turn = It is your turn against { $name }.
push-time-running-out = Your time against { $name } is running out.
push-game-over = Your game against { $name } has ended.
push-tournament-starting = The tournament is about to begin.

confirm-subject = Confirm your address for { $site }
confirm-body =
    Someone has added this address to their account on { $site }. If that was you, open this link within a day:

    { $link }

    If it was not, ignore this message, and the address will be forgotten.
reset-subject = Choose a new password for { $site }
reset-body =
    To choose a new password for { $name } on { $site }, open this link within an hour. It works once.

    { $link }

    If you did not ask for it, ignore this message. Your password stays as it is.
