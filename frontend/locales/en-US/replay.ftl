replay-title = Moves
replay-empty = No moves yet.
replay-progress = { $total ->
    [one] { $shown } of { $total } move
    *[other] { $shown } of { $total } moves
}
replay-slider = Move shown
replay-first = Go to the start
replay-previous = Previous move
replay-next = Next move
replay-last = Go to the latest move
replay-play = Autoplay
replay-pause = Pause
replay-link = Copy a link to this move
replay-locked = This is an earlier position. Go to the latest move to play.
