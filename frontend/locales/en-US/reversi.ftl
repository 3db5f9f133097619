reversi = Reversi
shelf-reversi = Outflank discs to turn them over. The most discs wins.
reversi-rules = Place a disc so that a line of your opponent’s lies between it and another of yours. That line turns over. If you cannot move, you pass. When neither side can, the most discs wins.
reversi-played = { $player } played { $place }, turning { $cells }.
reversi-count = Black { $black }, White { $white }.
reversi-pass = { $player } cannot move, and passes.
refusal-nothing-to-turn = A disc on { $cell } would turn none over.
