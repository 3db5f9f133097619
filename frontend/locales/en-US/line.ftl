line-summary = { $rows } × { $columns } · { $length } in a row · { $placement }
placement-anywhere = Anywhere
placement-sides = From the sides
placement-drop = Dropped
rules-game = Game
rules-placement = How pieces enter
rules-rows = Rows
rules-columns = Columns
rules-length = Line length

# What screen readers say. $place is cell-labelled or cell-position, and $player is X or O.
board-name = { $game } board
cell-labelled = { $label }, row { $row }, column { $column }
cell-position = row { $row }, column { $column }
cell-empty = { $place }, empty
cell-playable = { $place }, empty, playable
cell-chosen = { $place }, empty, press again to confirm
cell-piece = { $place }, { $player }
cell-last = { $place }, { $player }, last move
cell-winning = { $place }, { $player }, winning line
played = { $player } played { $place }.
played-from-left = { $player } played from the left to { $place }.
played-from-right = { $player } played from the right to { $place }.
went-back-to = Went back. Last move: { $last }
went-back-to-start = The board is at its start.

turn-of = { $player }’s turn
type-a-move = Type a move
play-move = Play
confirm-move = Press again to confirm this move.
