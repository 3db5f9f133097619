chat-title = Discussion
chat-players = Joueurs
chat-spectators = Spectateurs
chat-messages = Messages
chat-empty = Aucun message pour l’instant
chat-older = Afficher les messages précédents
chat-message = Message
chat-write = Écrire un message
chat-write-as-guest = Écrire en tant qu’invité
chat-send = Envoyer
chat-length = { $length } caractères sur { $max }
chat-too-fast = Vous écrivez trop vite. Patientez un instant, puis renvoyez le message.
chat-read-only = Seuls les joueurs peuvent écrire ici.
chat-hidden = Les joueurs ne pourront lire ceci qu’à la fin de la partie.
chat-options = Options du message de { $name }
chat-from = Message de { $name }

refusal-room-closed = Joueurs et spectateurs discutent séparément jusqu’à la fin de la partie.
refusal-muted = { $minutes ->
    [one] Vous êtes en sourdine pour encore une minute.
    *[other] Vous êtes en sourdine pour encore { $minutes } minutes.
}
refusal-message-not-found = Ce message n’existe plus.
muted-hours = Vous êtes en sourdine pour encore { $count } heures.
muted-days = Vous êtes en sourdine pour encore { $count } jours.
