//! Points and levels. They follow from a player's record, so nothing stores them.

use super::Record;

pub const FOR_WIN: i64 = 10;
pub const FOR_DRAW: i64 = 5;
pub const FOR_LOSS: i64 = 2;
/// Level 2 takes this many points, and each level after it this many more than the one before.
pub const LEVEL_STEP: i64 = 20;

pub const fn points(record: Record) -> i64 {
    FOR_WIN * record.wins + FOR_DRAW * record.draws + FOR_LOSS * record.losses
}

/// The points at which a level begins: 0, 20, 60, 120 and so on.
pub const fn threshold(level: i64) -> i64 {
    LEVEL_STEP * level * (level - 1) / 2
}

pub fn level(points: i64) -> i64 {
    (1..).take_while(|&level| threshold(level) <= points).count() as i64
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_level_takes_twenty_points_more_than_the_last() {
        assert_eq!([0, 19, 20, 59, 60, 119, 120].map(super::level), [1, 1, 2, 2, 3, 3, 4]);
    }
}
