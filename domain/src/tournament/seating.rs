//! Who gets the first seat.

use crate::Seat;

/// The seats that an entrant has had.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct SeatHistory {
    /// First seats less second seats.
    balance: i32,
    /// How many times running they have had their latest seat. Negative for the second.
    streak: i32,
}

impl SeatHistory {
    pub fn record(&mut self, seat: Seat) {
        let step = if seat == Seat::First { 1 } else { -1 };
        self.balance += step;
        self.streak = if self.streak.signum() == step { self.streak + step } else { step };
    }

    /// The only seat that keeps them within two of even, and from one seat three times running.
    pub fn required(self) -> Option<Seat> {
        let excess = [self.balance, self.streak].into_iter().find(|count| count.abs() >= 2)?;
        Some(if excess > 0 { Seat::Second } else { Seat::First })
    }

    /// How much they are due the first seat: 2 requires it, 1 prefers it, and -1 and -2 are the
    /// same for the second.
    pub fn claim(self) -> i32 {
        match self.required() {
            Some(Seat::First) => 2,
            Some(Seat::Second) => -2,
            None if self.balance == 0 => -self.streak,
            None => -self.balance,
        }
    }
}

/// Puts the player with the better claim first. Equal claims alternate from board to board.
pub(super) fn seat<T>(board: usize, [a, b]: [T; 2], history: impl Fn(&T) -> SeatHistory) -> [T; 2] {
    let priority = |it: SeatHistory| (it.claim(), -it.balance, -it.streak);
    let order = priority(history(&a)).cmp(&priority(history(&b)));
    if order.is_gt() || (order.is_eq() && board.is_multiple_of(2)) { [a, b] } else { [b, a] }
}
