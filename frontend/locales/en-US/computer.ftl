refusal-computer-level = The computer has levels { $min } to { $max }, not { $value }.
refusal-computer-casual = A game against the computer is not rated and has no invitation.
refusal-computer-seat = Choose the computer’s level as well as its seat.
refusal-needs-line-game = Only line games can be analysed.
refusal-budget = Analysis takes { $min } to { $max } milliseconds, not { $value }.
