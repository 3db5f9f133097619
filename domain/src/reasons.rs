//! Every reason for a refusal, the server's own included, so that the app can translate them all.
//!
//! Names and arguments are public API. A reason whose message has `{cell}` also carries `row` and
//! `column`.

use crate::{Code, Reason};

macro_rules! reasons {
    ($($code:ident { $($constant:ident $name:literal $template:literal)* })*) => {
        $($(
            #[doc = $template]
            pub const $constant: &Reason =
                &Reason { code: Code::$code, name: $name, template: $template };
        )*)*

        pub const ALL: &[&Reason] = &[$($($constant,)*)*];
    };
}

reasons! {
    // Any text
    InvalidInput {
        TEXT_BLANK "text-blank" "The text is blank."
        TEXT_TOO_LONG "text-too-long" "The text has {length} characters. The most is {max}."
        TEXT_UNPRINTABLE "text-unprintable" "The text contains {character}, which is not a printable character."
    }

    // Taking part in a game
    NotFound { GAME_NOT_FOUND "game-not-found" "There is no such game." }
    GameFull { GAME_FULL "game-full" "Every seat is taken. You can still watch." }
    AlreadySeated { ALREADY_SEATED "already-seated" "You already have a seat in this game." }
    NotSeated { NOT_SEATED "not-seated" "You have no seat in this game." }
    NotStarted { NOT_STARTED "not-started" "The game is waiting for another player." }
    NotYourTurn { NOT_YOUR_TURN "not-your-turn" "It is your opponent's turn." }
    GameOver { GAME_OVER "game-over" "The game is over." }
    Stale { STALE "stale" "The board has changed since version {expected}. The game is at version {version}." }
    KeyReused { KEY_REUSED "key-reused" "This idempotency key was used for a different command. Send a new key." }
    InvalidInput {
        VERSION_UNKNOWN "version-unknown" "There is no version {value}. Versions run from {min} to {max}."
    }
    IllegalMove {
        WRONG_KIND_OF_MOVE "wrong-kind-of-move" "This game does not take that kind of move. Use {moves}."
        OFF_BOARD "off-board" "Cell {cell} (row {row}, column {column}) is off the board. Rows run from 0 to {lastRow} and columns from 0 to {lastColumn}."
    }

    // Line games
    InvalidInput {
        ROWS_OUT_OF_RANGE "rows-out-of-range" "A board has {min} to {max} rows, not {value}."
        COLUMNS_OUT_OF_RANGE "columns-out-of-range" "A board has {min} to {max} columns, not {value}."
        LINE_OUT_OF_RANGE "line-out-of-range" "On this board a line is {min} to {max} cells long, not {value}."
        MOVE_UNREADABLE "move-unreadable" "“{text}” is not a move. Type one like {example}."
    }
    IllegalMove {
        CELL_TAKEN "cell-taken" "Cell {cell} (row {row}, column {column}) is taken."
        NOTHING_TO_TURN "nothing-to-turn" "A disc on {cell} (row {row}, column {column}) would turn none over."
        CELL_UNSUPPORTED "cell-unsupported" "A piece cannot rest on {cell} (row {row}, column {column}) yet."
        NO_SUCH_ROW "no-such-row" "There is no row {value}. Rows run from {min} to {max}."
        NO_SUCH_COLUMN "no-such-column" "There is no column {column}. Columns run from 0 to {max}, labelled 1 to {lastLabel}."
        ROW_FULL "row-full" "Row {row} is full. Rows with room: {open}."
        COLUMN_FULL "column-full" "Column {column}, labelled {label}, is full. Labels of the columns with room: {open}."
    }

    // Positions from links
    InvalidInput {
        POSITION_SIZE "position-size" "The position has {count} cells, but the board has {expected}."
        POSITION_COUNTS "position-counts" "X has {first} pieces and O has {second}. X moves first, so X has as many as O or one more."
        POSITION_FLOATING "position-floating" "The piece on {cell} has nothing to rest on."
        POSITION_TWO_WINNERS "position-two-winners" "Both X and O have a line, but the first line ends the game."
        POSITION_PLAYED_ON "position-played-on" "Play went on after {player} had won."
        POSITION_UNREACHABLE "position-unreachable" "No order of turns leads to this position."
        POSITION_TURN "position-turn" "In this position it is {player}'s turn."
        POSITION_WINNER "position-winner" "In this position {player} has won."
        POSITION_NO_WINNER "position-no-winner" "In this position nobody has a line."
    }

    // Battleship
    InvalidInput {
        SIZE_OUT_OF_RANGE "size-out-of-range" "The board is {min} to {max} cells a side, not {value}."
        SHIP_COUNT "ship-count" "A fleet has {min} to {max} ships, not {value}."
        SHIP_LENGTH "ship-length" "On this board a ship is {min} to {max} cells long, not {value}."
        FLEET_TOO_BIG "fleet-too-big" "These ships do not fit in the rows of a {size} x {size} board."
        FLEET_CELLS "fleet-cells" "The ships cover more than {max} cells, which is the most."
        SHIP_NAME "ship-name" "The name of ship {number} must be one line of 1 to {max} characters."
        SHIP_EMPTY "ship-empty" "{ship} has no cells."
        SHIP_OFF_BOARD "ship-off-board" "{ship} has cell {cell} (row {row}, column {column}), which is off the {size} x {size} board."
        SHIP_REPEATS_CELL "ship-repeats-cell" "{ship} lists cell {cell} (row {row}, column {column}) twice."
        SHIPS_OVERLAP "ships-overlap" "{ship} overlaps {other} at cell {cell} (row {row}, column {column})."
        CELL_UNREADABLE "cell-unreadable" "“{text}” is not a cell. Type its column and then its row, like b2."
        LENGTH_UNREADABLE "length-unreadable" "“{text}” is not a length. Type whole numbers, like 5, 4, 3."
        AREA_OFF_BOARD "area-off-board" "An area's rows and columns run from 0 to {max}."
        AREA_INVERTED "area-inverted" "The top left corner of an area cannot be below or to the right of the other corner."
    }
    IllegalMove {
        SHIP_NOT_STRAIGHT "ship-not-straight" "{ship} is not one straight, unbroken row or column: see cell {cell} (row {row}, column {column})."
        FLEET_LENGTHS "fleet-lengths" "The ships must have the lengths {expected}, not {given}."
        FLEET_ALREADY_PLACED "fleet-already-placed" "Your fleet is already placed."
        ALREADY_FIRED "already-fired" "You have already fired at {cell} (row {row}, column {column})."
        NOT_A_MARKING_BOARD "not-a-marking-board" "Only a marking board can be reset."
    }
    NotStarted { FLEETS_NOT_PLACED "fleets-not-placed" "Firing starts when both fleets are placed." }

    // Ship lists
    InvalidInput {
        LIST_EMPTY "list-empty" "The list has no ships. Write one a line, like “Carrier: A1 A2 A3”."
        LIST_NO_NAME "list-no-name" "Line {line}: “{text}” could be a name or a cell. Start the line with a name and a colon."
        LIST_NO_CELLS "list-no-cells" "Line {line}: {ship} has no cells. Add them, or remove the line."
        LIST_SPLIT_SHIP "list-split-ship" "Line {line}: this could be more of the {ship} above or a second one. Put a ship's cells on one line, or give each ship its own name."
        LIST_OPEN_QUOTE "list-open-quote" "Line {line}: a quotation mark is not closed. Close it, or remove it."
        LIST_STRAY_FIELD "list-stray-field" "Line {line}: “{text}” does not fit the header's columns. Put quotation marks around a field that has commas."
        LIST_NOT_TEXT "list-not-text" "Line {line} is not readable text. Save the list as text or CSV in UTF-8."
        LIST_BAD_CELL "list-bad-cell" "Line {line}: “{text}” is not a cell. Write cells like B7, or B7-B9 for several."
        LIST_BAD_RANGE "list-bad-range" "Line {line}: {from} and {to} are not in one row or column."
        LIST_BAD_JSON "list-bad-json" "Line {line}, column {column}: this is not valid JSON."
        LIST_JSON_SHIP "list-json-ship" "Ship {number} needs “cells”: a list of labels like “B7”, of [row, column] pairs, or of objects with a row and a column."
        LIST_JSON_SIZE "list-json-size" "The “size” must be a whole number."
    }

    // Pasted games
    InvalidInput {
        RECORD_EMPTY "record-empty" "There are no moves here. Paste moves like “1. 4 4 2. 5”, or an exported game."
        RECORD_NOT_TEXT "record-not-text" "This is not readable text. Save the file in UTF-8."
        RECORD_UNCLOSED "record-unclosed" "“{text}” is not closed."
        RECORD_RULES "record-rules" "“{text}” names no rules. Write a preset like connect-four, or rules like “drop 6x7 4”."
        RECORD_NUMBER "record-number" "The move is numbered {value}, but {expected} comes next. A move is missing or repeated."
        RECORD_SIDE_LINE "record-side-line" "Other lines of play in parentheses cannot be read. Remove them."
        RECORD_RESULT "record-result" "The result is given as {text}, but the moves end in {actual}."
        RECORD_BAD_JSON "record-bad-json" "This is not valid JSON."
        RECORD_NOT_EVENT "record-not-event" "This is not an event of a game."
        RECORD_FORMAT "record-format" "This export has format {value}, which needs a newer release."
        RECORD_INVALID_EVENT "record-misfit" "Event {version} does not follow from the events before it."
        RECORD_CUT_SHORT "record-cut-short" "The game has {expected} events, but only {count} are here."
    }

    // Clocks, offers and invitations
    InvalidInput {
        INITIAL_TIME "initial-time" "A clock starts with {min} to {max} seconds, not {value}."
        INCREMENT "increment" "An increment is {min} to {max} seconds, not {value}."
        RATED_NEEDS_PRESET "rated-needs-preset" "A rated game needs one of the preset rules."
        TAKEBACKS_NEED_CASUAL_LINE "takebacks-need-casual-line" "Only a casual line game or Reversi game can allow takebacks."
        NEEDS_TWO_SEATS "needs-two-seats" "A marking board has one player, so it has no clock, offers or invitations."
        INVITE_SELF "invite-self" "You cannot invite yourself."
    }
    Stale { OFFER_CLOSED "offer-closed" "That offer is no longer open." }
    NotAllowed {
        SEAT_RESERVED "seat-reserved" "The free seat is kept for an invited player."
        TOO_MANY_GAMES "too-many-games" "A player has at most {max} open games. Finish or leave one first."
        NOT_INVITED "not-invited" "You have no open invitation to this game."
        RATED_NEEDS_ACCOUNT "rated-needs-account" "Rated games are for players who have signed up."
        OFFER_ALREADY_MADE "offer-already-made" "You have already made that offer."
        OFFER_OWN "offer-own" "Only your opponent can accept your offer."
        TAKEBACKS_OFF "takebacks-off" "Moves are final in this game."
        NOTHING_TO_TAKE_BACK "nothing-to-take-back" "You have not moved yet."
        REMATCH_TOO_EARLY "rematch-too-early" "A rematch needs a finished game with two players."
        REMATCH_EXISTS "rematch-exists" "The rematch has already begun."
        CLAIM_NEEDS_ABSENCE "claim-needs-absence" "You can claim the win only when your opponent has left a live game and it is their turn."
        CLAIM_TOO_EARLY "claim-too-early" "Your opponent has {seconds} more seconds to come back."
    }

    // The computer
    InvalidInput {
        COMPUTER_LEVEL "computer-level" "The computer has levels {min} to {max}, not {value}."
        COMPUTER_CASUAL "computer-casual" "A game against the computer is not rated and has no invitation."
        COMPUTER_SEAT "computer-seat" "Choose the computer's level as well as its seat."
        NEEDS_LINE_GAME "needs-line-game" "Only line games and Reversi can be analysed."
        BUDGET "budget" "Analysis takes {min} to {max} milliseconds, not {value}."
    }
    NotAllowed {
        RATED_GAME_RUNNING "rated-game-running" "Finish your rated game with these rules before you analyse or explore them."
    }

    // Accounts
    InvalidInput {
        USERNAME_LENGTH "username-length" "A name has {min} to {max} characters, not {value}."
        USERNAME_CHARACTER "username-character" "A name cannot contain {character}, which is invisible."
        USERNAME_SPACES "username-spaces" "A name has single spaces between its words, and none at either end."
        USERNAME_NEEDS_LETTER "username-needs-letter" "A name needs at least one letter or digit."
        PASSWORD_LENGTH "password-length" "A password has {min} to {max} characters, not {value}."
        AVATAR_UNREADABLE "avatar-unreadable" "The file is not a PNG, JPEG or WebP picture."
        AVATAR_TOO_LARGE "avatar-too-large" "A picture has at most {megabytes} MB and {pixels} pixels a side."
    }
    UsernameTaken {
        USERNAME_TAKEN "username-taken" "The name {name} is taken."
        USERNAME_LOOKS_TAKEN "username-looks-taken" "The name {name} looks too much like one that is taken."
    }
    WrongCredentials {
        WRONG_CREDENTIALS "wrong-credentials" "The name or the password is wrong."
        WRONG_PASSWORD "wrong-password" "The password is wrong."
    }
    NotFound { PLAYER_NOT_FOUND "player-not-found" "There is no such player." }
    NotAllowed {
        NEEDS_ACCOUNT "needs-account" "Sign up first: guests cannot do that."
        BANNED "banned" "This account is banned."
    }

    // API tokens and bots
    NotFound { TOKEN_NOT_FOUND "token-not-found" "You have no such API token." }
    NotAllowed {
        TOO_MANY_TOKENS "too-many-tokens" "You have {max} API tokens, which is the most. Revoke one first."
        BOT_HAS_RATINGS "bot-has-ratings" "An account with rated games cannot become a bot. Sign up again for the bot."
        BOT_NOT_INVITED "bot-not-invited" "A bot joins a person's rated game only when it is invited."
    }

    // The site, and ways back into an account
    NotAllowed {
        SITE_CLOSED "site-closed" "This site is for its members. Sign in first."
        SIGN_UPS_CLOSED "sign-ups-closed" "This site takes no new players."
        NEEDS_INVITATION "needs-invitation" "New players need a valid invitation link. Ask whoever runs this site."
        DEVICE_BANNED "device-banned" "A banned player has used this browser, so it cannot make a new account."
        CHAT_OFF "chat-off" "Chat is turned off on this site."
        ANALYSIS_OFF "analysis-off" "Analysis is turned off on this site."
        ANALYSIS_FOR_MEMBERS "analysis-for-members" "On this site, analysis is for players who have signed up."
        EMAIL_OFF "email-off" "This site sends no e-mail. Ask an administrator for a link."
        IS_ADMINISTRATOR "is-administrator" "That cannot be done to an administrator."
        NOT_A_MEMBER "not-a-member" "That player has not signed up."
        TOO_MANY_FOLLOWS "too-many-follows" "You follow {max} players, which is the most."
    }
    InvalidInput {
        EMAIL_INVALID "email-invalid" "That is not an e-mail address."
        PUSH_SERVICE "push-service" "This browser uses a push service that the site does not send to."
        PUSH_KEYS "push-keys" "The keys of the push subscription cannot be read."
    }
    NotFound {
        LINK_EXPIRED "link-expired" "This link has expired, or has been used. Ask for a new one."
    }

    // Tournaments
    NotFound {
        TOURNAMENT_NOT_FOUND "tournament-not-found" "There is no such tournament."
        ENTRANT_NOT_FOUND "entrant-not-found" "That player has not entered this tournament."
    }
    InvalidInput {
        ROUNDS_FOR_SWISS "rounds-for-swiss" "A Swiss needs a number of rounds, and no other format takes one."
        ROUNDS_OUT_OF_RANGE "rounds-out-of-range" "A Swiss has {min} to {max} rounds, not {value}."
        DURATION_FOR_ARENA "duration-for-arena" "An arena needs a duration, and no other format takes one."
        DURATION_OUT_OF_RANGE "duration-out-of-range" "An arena lasts {min} to {max} seconds, not {value}."
        BREAK_OUT_OF_RANGE "break-out-of-range" "A break lasts {min} to {max} seconds, not {value}."
        GAMES_PER_PAIRING "games-per-pairing" "A pairing has {min} or {max} games, not {value}."
        ARENA_ONE_GAME "arena-one-game" "An arena has one game for each pairing."
        START_OUT_OF_RANGE "start-out-of-range" "Choose a start between now and a year from now."
    }
    NotAllowed {
        TOURNAMENT_FULL "tournament-full" "The tournament has {max} entrants, which is the most for its format."
        TOURNAMENT_STARTED "tournament-started" "The tournament has already started."
        TOURNAMENT_OVER "tournament-over" "The tournament is over."
        TOURNAMENT_FOR_PEOPLE "tournament-for-people" "This tournament is for people, not bots."
        TOURNAMENT_FOR_BOTS "tournament-for-bots" "This tournament is for bots only."
        TOURNAMENT_NEEDS_ENTRANTS "tournament-needs-entrants" "A tournament needs two entrants to start."
        TOURNAMENT_NO_REMATCH "tournament-no-rematch" "A tournament game has no rematch."
        NOT_ORGANISER "not-organiser" "Only the organiser can do that."
        NOT_ENTERED "not-entered" "You have not entered this tournament."
        ENTRANT_REMOVED "entrant-removed" "You were removed from this tournament."
        TOO_MANY_TOURNAMENTS "too-many-tournaments" "You have {max} unfinished tournaments, which is the most. Cancel one first."
    }

    // Paging
    InvalidInput {
        PAGE_SIZE "page-size" "A page has {min} to {max} items, not {value}."
        CURSOR "cursor" "That is not a cursor of this list. Pass an endCursor unchanged."
    }

    // Forms and filters
    InvalidInput {
        WHOLE_NUMBER "whole-number" "Type a whole number in each field."
        NOT_A_PLAYER_ID "not-a-player-id" "No player has the id \"{text}\". For a name, look up its id with player(username:)."
        RESULT_NEEDS_PLAYER "result-needs-player" "A filter by result or by opponent needs a playerId."
        USERNAME_RESERVED "username-reserved" "Names like \"{name}\" are kept for guests and deleted accounts."
    }

    // Webhooks
    InvalidInput {
        WEBHOOK_URL "webhook-url" "A webhook needs an http or https address of at most {max} characters."
        WEBHOOK_PRIVATE "webhook-private" "That address is in a private network. The operator can allow those with --private-webhooks."
        TOO_MANY_WEBHOOKS "too-many-webhooks" "A site can have {max} webhooks."
    }

    // Puzzles
    NotFound { PUZZLE_NOT_FOUND "puzzle-not-found" "There is no such puzzle." }

    // Community
    InvalidInput {
        NOT_YOURSELF "not-yourself" "You cannot do that to yourself."
        MUTE_LENGTH "mute-length" "A mute lasts {min} to {max} minutes, not {value}."
    }
    NotFound {
        MESSAGE_NOT_FOUND "message-not-found" "There is no such message."
        REPORT_NOT_FOUND "report-not-found" "There is no such report."
    }
    NotAllowed {
        BLOCKED "blocked" "One of you has blocked the other."
        PLAYER_GONE "player-gone" "That player has been banned or has deleted their account."
        ROOM_CLOSED "room-closed" "Players and spectators chat apart until the game is over."
        MUTED "muted" "You are muted for {minutes} more minutes."
        IS_MODERATOR "is-moderator" "A moderator cannot be muted or banned."
    }
}
