# The writing direction: ltr or rtl.
direction = ltr
site-description = Jouez à Side-Stacker, au Puissance 4, au gomoku, au Reversi, au morpion et à la bataille navale, en ligne ou sur un seul appareil.
skip-to-content = Aller au contenu
nav-label = Principale
nav-play = Jouer
nav-device = Local
footer-line = Gridfold est un logiciel libre, sans publicité ni traceur.
footer-playground = Bac à sable de l’API
offline-notice = Hors ligne. Le jeu sur cet appareil reste possible.
needs-script = Gridfold a besoin de JavaScript et de WebAssembly.

loading = Chargement…
close = Fermer
cancel = Annuler
dismiss = Ignorer
try-again = Réessayer
go-home = Retour à l’accueil
failed-title = Cela n’a pas fonctionné
link-copied = Lien copié.
link-copy-by-hand = Copiez ce lien :

not-found-title = Page introuvable
not-found-text = Cette adresse est hors du plateau. Vérifiez-la, ou repartez de l’accueil.
recovery-title = Une erreur est survenue
recovery-text = L’application a dû s’arrêter. Votre partie est conservée : rechargez pour la reprendre.
recovery-reload = Recharger
recovery-details = Détails techniques

tic-tac-toe = Morpion
gomoku = Gomoku
side-stacker = Side-Stacker
connect-four = Puissance 4
game-custom = Partie personnalisée
battleship = Bataille navale
marking = Grille de marquage
nav-menu = Menu
