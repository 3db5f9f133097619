//! The domain's enums, with their descriptions.

use async_graphql::Enum;

/// The standard games.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "domain::Preset")]
pub enum Preset {
    /// 3 x 3, three in a row.
    TicTacToe,
    /// 15 x 15, five or more in a row.
    Gomoku,
    /// 7 x 7, four in a row, pieces stack from either side.
    SideStacker,
    /// 6 rows x 7 columns, four in a row, pieces drop.
    ConnectFour,
    /// A duel on 10 x 10 with ships of 5, 4, 3, 3 and 2 cells. Ships may touch.
    Battleship,
    /// 8 x 8. FIRST starts on row 3, column 4 and row 4, column 3. A player who cannot move is
    /// passed over.
    Reversi,
}

/// Where a game is in its life.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "domain::Status")]
pub enum GameStatus {
    /// A seat is free, and nobody moves until it is taken.
    Waiting,
    /// Every seat is taken.
    Playing,
    /// It has an outcome.
    Finished,
}

/// A side of a game.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "domain::Seat")]
pub enum Seat {
    /// Moves first and plays X.
    First,
    /// Plays O.
    Second,
}

/// The end of a row that a piece enters by.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "domain::line::Side")]
pub enum Side {
    /// From column 0.
    Left,
    /// From the last column.
    Right,
}

/// How pieces enter a line game's board.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "domain::line::Placement")]
pub enum Placement {
    /// On any empty cell.
    Anywhere,
    /// On the first empty cell of a row, from the left or the right.
    Sides,
    /// On the lowest empty cell of a column.
    Drop,
}

/// What ended a game.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "domain::OutcomeReason")]
pub enum OutcomeReason {
    /// The winner completed a line.
    Line,
    /// No cell was left, and nobody had a line.
    BoardFull,
    /// The loser resigned or left.
    Resignation,
    /// It ended without being played out. Nobody wins and no rating changes.
    Aborted,
    /// The winner sank the last ship.
    FleetSunk,
    /// The players agreed to a draw.
    Agreement,
    /// The loser's clock ran out.
    Timeout,
    /// The loser stayed away.
    Abandonment,
    /// Neither player can move. Whoever has more pieces wins, and equal numbers draw.
    PieceCount,
}

/// What a shot did.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "domain::duel::ShotResult")]
pub enum ShotResult {
    /// No ship lies there.
    Miss,
    /// It hit a ship that is still afloat.
    Hit,
    /// It hit the last cell of a ship.
    Sunk,
}

/// A mark on a marking board.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "domain::marking::Mark")]
pub enum Mark {
    /// A miss.
    White,
    /// A hit. Off a ship it is only a marker.
    Red,
}

/// Who can find and see a game.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "domain::Visibility")]
pub enum Visibility {
    /// In the lobby, for anyone to join or watch.
    Public,
    /// In no public list. Anyone who has the link may join or watch.
    Unlisted,
    /// Only its players and the invited player can see it.
    Private,
}

/// What one player can propose to the other.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "domain::OfferKind")]
pub enum OfferKind {
    /// Ends the game without a winner.
    Draw,
    /// Goes back to just before the last move of the player who asks.
    Takeback,
    /// After the end: a new game with the same settings and the seats swapped.
    Rematch,
}
