refusal-computer-level = L’ordinateur a des niveaux de { $min } à { $max }, pas { $value }.
refusal-computer-casual = Une partie contre l’ordinateur n’est pas classée et se joue sans invitation.
refusal-computer-seat = Choisissez le niveau de l’ordinateur en plus de sa place.
refusal-needs-line-game = Seuls les jeux d’alignement peuvent être analysés.
refusal-budget = Une analyse dure de { $min } à { $max } millisecondes, pas { $value }.
