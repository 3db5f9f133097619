create-game = Créer la partie
kind-line = Jeux d’alignement
more-options = Plus d’options
clock = Pendule
clock-none = Sans pendule
clock-custom = Autre cadence…
clock-minutes = Minutes par joueur
clock-increment = Secondes par coup
duration-seconds = { $count } s
duration-minutes = { $count } min
duration-hours = { $count } h
duration-days = { $count } { $count ->
    [one] jour
    *[other] jours
}
rated = Classée
rated-accounts-only = Après inscription
rated-presets-only = Règles standard uniquement
option-takebacks = Autoriser les reprises
takebacks-casual-only = Alignements et Reversi amicaux uniquement
option-invite = Inviter un joueur par son nom
option-invite-anyone = Ouvert à tous
option-name = Nom de la partie
option-name-random = Au hasard
option-visibility = Qui peut la voir
visibility-public = Publique
visibility-unlisted = Sur lien
visibility-private = Privée
visibility-public-hint = Affichée dans le salon, visible de tous.
visibility-unlisted-hint = Seulement ceux qui ont le lien.
visibility-private-hint = Seulement vous et le joueur invité.
new-game = Nouvelle partie
# Follows each of a game's terms but the last. In Arabic a dot would read as the digit zero.
term-separator =  ·

opponent = Adversaire
opponent-person = Un humain
opponent-computer = L’ordinateur
level = Niveau
level-easiest = { $level } (facile)
level-hardest = { $level } (redoutable)
who-starts = Qui commence
seat-choice = Vous jouez
seat-choice-random = Au hasard
seat-choice-first = En premier
seat-choice-second = En second
seat-choice-rated = Dans une partie classée ouverte à tous, le hasard décide.
