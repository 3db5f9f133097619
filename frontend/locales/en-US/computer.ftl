refusal-computer-level = The computer has levels { $min } to { $max }, not { $value }.
refusal-computer-casual = A game against the computer is not rated and has no invitation.
refusal-computer-seat = Choose the computer’s level as well as its seat.
refusal-needs-line-game = Only line games and Reversi can be analysed.
refusal-budget = Analysis takes { $min } to { $max } milliseconds, not { $value }.
refusal-rated-game-running = Finish your rated game with these rules before you analyse or explore them.

device-computer = Play the computer
device-thinking = The computer is thinking…
device-wait = Wait for the computer’s move.
device-you-won = You win
device-computer-won = The computer wins
engine-failed = The engine could not be started. It needs the network the first time.
