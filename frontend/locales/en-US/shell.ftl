# The writing direction: ltr or rtl.
direction = ltr
site-description = Play Side-Stacker, Connect Four, Gomoku, Reversi, Tic-Tac-Toe and Battleship, online or on one device.
skip-to-content = Skip to content
nav-label = Main
nav-play = Play
nav-device = Local
footer-line = Gridfold is free software, with no ads and no trackers.
footer-playground = API playground
offline-notice = Offline. Games on this device still work.
needs-script = Gridfold needs JavaScript and WebAssembly to play.

loading = Loading…
close = Close
cancel = Cancel
dismiss = Dismiss
try-again = Try again
go-home = Back to the home page
failed-title = That did not work
link-copied = Link copied.
link-copy-by-hand = Copy this link:

not-found-title = Page not found
not-found-text = This address is off the board. Check it for a typo, or start from the home page.
recovery-title = Something went wrong
recovery-text = The app had to stop. Your game is kept: reload to carry on where you were.
recovery-reload = Reload
recovery-details = Technical details

# A preset’s name is under its slug.
tic-tac-toe = Tic-Tac-Toe
gomoku = Gomoku
side-stacker = Side-Stacker
connect-four = Connect Four
game-custom = Custom game
battleship = Battleship
marking = Marking board
nav-menu = Menu
