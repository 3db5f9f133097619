create-game = Create game
kind-line = Line games
more-options = More options
clock = Clock
clock-none = No clock
clock-custom = Another clock…
clock-minutes = Minutes each
clock-increment = Seconds per move
duration-seconds = { $count } s
duration-minutes = { $count } min
duration-hours = { $count } h
duration-days = { $count } { $count ->
    [one] day
    *[other] days
}
rated = Rated
rated-accounts-only = Sign up first
rated-presets-only = Standard rules only
option-takebacks = Allow takebacks
takebacks-casual-only = Casual line games and Reversi only
option-invite = Invite a player by name
option-invite-anyone = Anyone may join
option-name = Name of the game
option-name-random = A random one
option-visibility = Who can see it
visibility-public = Public
visibility-unlisted = Unlisted
visibility-private = Private
visibility-public-hint = Listed in the lobby, for anyone to watch.
visibility-unlisted-hint = Only people who have the link.
visibility-private-hint = Only you and the player you invite.
new-game = New game
# Follows each of a game's terms but the last. In Arabic a dot would read as the digit zero.
term-separator =  ·

opponent = Opponent
opponent-person = A person
opponent-computer = The computer
level = Level
level-easiest = { $level } (easiest)
level-hardest = { $level } (hardest)
who-starts = Who starts
seat-choice = You play
seat-choice-random = Random
seat-choice-first = First
seat-choice-second = Second
seat-choice-rated = In a rated game that anyone may join, a coin decides.
