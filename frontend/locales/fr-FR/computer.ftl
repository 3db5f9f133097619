refusal-computer-level = L’ordinateur a des niveaux de { $min } à { $max }, pas { $value }.
refusal-computer-casual = Une partie contre l’ordinateur n’est pas classée et se joue sans invitation.
refusal-computer-seat = Choisissez le niveau de l’ordinateur en plus de sa place.
refusal-needs-line-game = Seuls les jeux d’alignement et le Reversi peuvent être analysés.
refusal-budget = Une analyse dure de { $min } à { $max } millisecondes, pas { $value }.
refusal-rated-game-running = Terminez votre partie classée avec ces règles avant de les analyser ou de les explorer.

device-computer = Jouer contre l’ordinateur
device-thinking = L’ordinateur réfléchit…
device-wait = Attendez le coup de l’ordinateur.
device-you-won = Vous avez gagné
device-computer-won = L’ordinateur a gagné
engine-failed = Le moteur n’a pas pu démarrer. Il a besoin du réseau la première fois.
