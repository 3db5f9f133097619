analysis-title = Analysis
analysis-new = New board
analysis-paused = Analysis is paused
analysis-go-to-game = Go to your game
analysis-other-rules = Analyse other rules
analysis-start = Analyse
analysis-back = Back to the game

engine-title = Engine
engine-best = Best moves
engine-thinking = Thinking…
engine-resting = Not every move is proven.
engine-proven = Every move is proven.
engine-stop = Stop
engine-more = Think longer
engine-legend = W3 wins in 3 moves, L3 loses in 3, and = draws: these are proven. Other numbers are estimates, from −99 to +99.
# $count is a number of the winner’s moves. The brief forms must fit on a cell.
value-win-brief = W{ $count }
value-loss-brief = L{ $count }
value-win = wins in { $count }
value-loss = loses in { $count }
value-win-uncounted = wins
value-loss-uncounted = loses
value-draw = draws
value-estimate = about { $value }
position-win = { $player } wins in { $count }
position-win-uncounted = { $player } wins with best play
position-draw = a draw with best play
cell-noted = { $cell }, { $note }

review-title = Review
review-game = Review the game
review-line = Review these moves
review-empty = Import a game, or play some moves, to have them reviewed.
review-progress = Positions reviewed
review-resume = Carry on
review-graph = Who stood better after each move. The list below has the turning points.
review-mistakes = Mistakes
review-clean = The review found no mistake.
review-legend = ?? is proven to change the result. ? is not.
review-better = The better move was { $better }.
slip-win-to-draw = { $player } played { $played }, which turns a win into a draw.
slip-win-to-loss = { $player } played { $played }, which turns a win into a loss.
slip-draw-to-loss = { $player } played { $played }, which turns a draw into a loss.
slip-missed-win = { $player } played { $played }, and passed up a forced win.
slip-allowed-loss = { $player } played { $played }, which loses by force.
slip-doubtful = { $player } played { $played }, which looks weak.

explorer-title = Played here
explorer-games = { $count ->
    [one] { $count } game
    *[other] { $count } games
}
explorer-results = { $firstSide } won { $first }, drawn { $draws }, { $secondSide } won { $second }
explorer-legend = Finished games on this server. Each bar shows { $firstSide }’s wins, draws and { $secondSide }’s wins.
explorer-empty = No game on this server has gone on from here.
explorer-too-deep = Only the first { $depth } moves of each game are counted.
explorer-presets = Only the four standard games are counted, from an empty board.

import-title = Import a game
import-text = Moves or events
import-hint = Paste a list of moves, or a game exported as text or JSON Lines.
import-read = Read as: { $game }
import-game = { $game }, { $first } against { $second }, { $count ->
    [one] { $count } move
    *[other] { $count } moves
}
import-at-line = Line { $line }: { $reason }
import-at-move = Line { $line }, move { $number }: { $reason }
import-unfinished = You are still playing this game. It can be analysed when it is over.
import-open = Open
review-best = the better move
review-played = the move that was played
