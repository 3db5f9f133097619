chat-title = Chat
chat-players = Players
chat-spectators = Spectators
chat-messages = Messages
chat-empty = No messages yet
chat-older = Show older messages
chat-message = Message
chat-write = Write a message
chat-write-as-guest = Write as a guest
chat-send = Send
chat-length = { $length } of { $max } characters
chat-too-fast = You are writing too fast. Wait a moment, then send it again.
chat-read-only = Only the players can write here.
chat-hidden = The players cannot read this until the game is over.
chat-options = Options for the message from { $name }
chat-from = Message from { $name }

refusal-room-closed = Players and spectators chat apart until the game is over.
refusal-muted = { $minutes ->
    [one] You are muted for one more minute.
    *[other] You are muted for { $minutes } more minutes.
}
refusal-message-not-found = That message no longer exists.
muted-hours = You are muted for { $count } more hours.
muted-days = You are muted for { $count } more days.
