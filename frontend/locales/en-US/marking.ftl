marking-help = Each press on a cell changes it: white for a miss, red for a hit, then empty.
marking-progress = Ships sunk: { $sunk } of { $total }
marking-all-sunk = Every ship is sunk!
marking-sank = { $ship } is sunk.
marking-refloated = { $ship } is afloat again.
marking-cleared = The marks are cleared.
marking-show-ships = Show the ships on the board
marking-jump = Go to a cell
marking-go = Go
marking-new = New board
marking-reset = Reset
marking-reset-title = Clear the marks?
marking-reset-text = This clears { $count } { $count ->
    [one] mark
    *[other] marks
}. The ships stay where they are.
marking-reset-confirm = Clear the marks
marking-undo-reset = Restore marks
marking-others = Other boards
marking-marks = { $count } { $count ->
    [one] mark
    *[other] marks
}
marking-not-kept = This browser’s storage is full or blocked. You can play on, but a reload will lose your latest changes.
marking-damaged-title = The saved board is damaged
marking-damaged-ships = Its size and its ships cannot be read.
marking-damaged-marks = Its marks cannot be read. Its ships are intact and will be kept.

ships-title = Ships
ship-extent = { $count } { $count ->
    [one] cell at
    *[other] cells from
} { $cell }
ships-search = Find a ship by name
ships-none-found = No ship has that name.
ships-page = { $first }–{ $last } of { $total }
ships-previous = Previous ships
ships-next = Next ships

setup-classic = Classic fleet
setup-own = My own list
setup-classic-hint = Five ships of 5, 4, 3, 3 and 2 cells, placed at random.
setup-list = List of ships
setup-list-hint = Type or paste one ship a line: its name, then its cells. CSV and JSON work too.
setup-file = Open a file…
setup-file-large = { $name } is over { $max } MB, which is too large to open here.
setup-file-unreadable = The browser could not read { $name }.
setup-size-stated = The list states the size.
setup-read = Read as: { $summary }
setup-title-line = Taken for a title, not a ship: “{ $text }”
setup-total-line = Skipped as a total: “{ $text }”
setup-keeps = Your board is kept under “Other boards”.
setup-more = and { $count } more
setup-replaces = This replaces your board and its marks.
setup-start = Start marking

marking-move-empty = { $cell } empty
marking-online = Play it online
marking-online-text = This starts an online game with the same ships and no marks, which others can watch. The board on this device stays as it is.
marking-online-listed = Show it in the public list of games
marking-online-start = Start online
marking-load-replay = Load the replay
