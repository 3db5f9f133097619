sea-summary = { $size } × { $size } · { $ships } { $ships ->
    [one] ship
    *[other] ships
}
sea-size = Cells a side
ship-carrier = Carrier
ship-battleship = Battleship
ship-cruiser = Cruiser
ship-submarine = Submarine
ship-destroyer = Destroyer
ship-unnamed = Ship
ship-numbered = Ship { $number }
ship-sunk = Sunk
ship-not-sunk = Not sunk

# What screen readers say about a cell. $place is what has been said of it so far.
sea-miss = { $place }, white, miss
sea-hit = { $place }, red, hit
sea-aimed = { $place }, aimed at
sea-ship = { $place }, { $ship }
sea-selected = { $place }, { $ship }, selected
sea-overlapping = { $place }, { $ship }, overlapping
sea-sunk = { $place }, { $ship }, sunk
