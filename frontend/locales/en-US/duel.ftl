duel-lengths = Lengths of the ships
duel-your-waters = Your waters
duel-waters-of = { $player }’s waters
duel-afloat = { $count } afloat
duel-fleet-entry = { $count } { $count ->
    [one] cell
    *[other] cells
}: { $state }
duel-placing = The fleets stay hidden until the duel is over.
duel-waiting = Your fleet is ready. Firing starts when both are.
duel-begins = Both fleets are placed.
duel-your-shot = Your shot.
duel-own-waters = Those are your own waters. Fire at your opponent’s.
duel-fire = Fire

# $result is one of the three messages that follow.
duel-you-fired = You fired at { $cell }: { $result }.
duel-they-fired = { $player } fired at { $cell }: { $result }.
duel-result-miss = miss
duel-result-hit = hit
duel-result-sunk = { $ship } sunk
duel-move-miss = { $cell } miss
duel-move-hit = { $cell } hit
duel-move-sunk = { $cell } sunk

placing-title = Place your fleet
placing-help = Drag a ship to move it. Tap it to select it, and again to turn it.
placing-keys = On the board, Enter picks up a ship and puts it down, the arrow keys carry it, and R turns it.
placing-ship = Selected ship
placing-rotate = Rotate
placing-shuffle = Shuffle
placing-ready = Ready
placing-lies = { $ship } lies from { $from } to { $to }.
placing-carrying = Carrying { $ship }, from { $from } to { $to }.
