analysis-title = Analyse
analysis-new = Nouveau plateau
analysis-paused = L’analyse est suspendue
analysis-go-to-game = Aller à votre partie
analysis-other-rules = Analyser d’autres règles
analysis-start = Analyser
analysis-back = Revenir à la partie

engine-title = Moteur
engine-best = Meilleurs coups
engine-thinking = Réflexion…
engine-resting = Certains coups ne sont pas prouvés.
engine-proven = Tous les coups sont prouvés.
engine-stop = Arrêter
engine-more = Approfondir
engine-legend = G3 gagne en 3 coups, P3 perd en 3 et = fait nul : c’est prouvé. Les autres nombres sont des estimations, de −99 à +99.
value-win-brief = G{ $count }
value-loss-brief = P{ $count }
value-win = gagne en { $count }
value-loss = perd en { $count }
value-win-uncounted = gagne
value-loss-uncounted = perd
value-draw = fait nul
value-estimate = environ { $value }
position-win = { $player } gagne en { $count }
position-win-uncounted = { $player } a une position gagnante
position-draw = nul avec le meilleur jeu
cell-noted = { $cell }, { $note }

review-title = Bilan
review-game = Revoir la partie
review-line = Revoir ces coups
review-empty = Importez une partie, ou jouez quelques coups, pour en faire le bilan.
review-progress = Positions examinées
review-resume = Continuer
review-graph = Qui avait l’avantage après chaque coup. Les tournants sont listés ci-dessous.
review-mistakes = Erreurs
review-clean = Le bilan n’a trouvé aucune erreur.
review-legend = ?? change le résultat, c’est prouvé. ? l’a peut-être changé.
review-better = Il valait mieux jouer { $better }.
slip-win-to-draw = { $player } a joué { $played }, ce qui change une victoire en nulle.
slip-win-to-loss = { $player } a joué { $played }, ce qui change une victoire en défaite.
slip-draw-to-loss = { $player } a joué { $played }, ce qui change une nulle en défaite.
slip-missed-win = { $player } a joué { $played }, et laissé passer un gain forcé.
slip-allowed-loss = { $player } a joué { $played }, ce qui perd de force.
slip-doubtful = { $player } a joué { $played }, ce qui semble faible.

explorer-title = Joué ici
explorer-games = { $count ->
    [one] { $count } partie
    *[other] { $count } parties
}
explorer-results = Gains de { $firstSide } : { $first }, nuls : { $draws }, gains de { $secondSide } : { $second }
explorer-legend = Parties terminées sur ce serveur. Chaque barre montre les gains de { $firstSide }, les nuls et les gains de { $secondSide }.
explorer-empty = Aucune partie de ce serveur n’a continué à partir d’ici.
explorer-too-deep = Seuls les { $depth } premiers coups de chaque partie sont comptés.
explorer-presets = Seuls les quatre jeux classiques sont comptés, depuis un plateau vide.

import-title = Importer une partie
import-text = Coups ou événements
import-hint = Collez une liste de coups, ou une partie exportée en texte ou en JSON Lines.
import-read = Lu ainsi : { $game }
import-game = { $game }, { $first } contre { $second }, { $count ->
    [one] { $count } coup
    *[other] { $count } coups
}
import-at-line = Ligne { $line } : { $reason }
import-at-move = Ligne { $line }, coup { $number } : { $reason }
import-unfinished = Vous jouez encore cette partie. Elle pourra être analysée une fois terminée.
import-open = Ouvrir
review-best = le meilleur coup
review-played = le coup joué
