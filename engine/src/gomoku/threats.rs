//! Threat-space search: wins in which the attacker's every move must be answered.

use super::board::{Board, Square, is_near};
use super::patterns::Threat;
use crate::budget::{Budget, Interrupted};

/// The steps that one move takes.
pub const COST: u64 = 8;
/// The most fours in a row that are followed.
const LONGEST_RUN: i32 = 16;

/// The plies in which the side to move wins by making one four after another.
///
/// It tries only fours that leave something to go on with, in line with the one before.
pub fn win_by_fours(board: &mut Board, budget: &mut Budget) -> Result<Option<i32>, Interrupted> {
    fours_after(board, None, LONGEST_RUN, budget)
}

fn fours_after(
    board: &mut Board,
    previous: Option<Square>,
    run: i32,
    budget: &mut Budget,
) -> Result<Option<i32>, Interrupted> {
    let (attacker, defender) = (board.mover(), 1 - board.mover());
    let mut tries = [0; 12];
    if let Some(block) = board.find(defender, Threat::Five) {
        let goes_on = board.threat(block, attacker) >= Threat::Four;
        if !goes_on || board.counts(defender)[Threat::Five as usize] > 1 {
            return Ok(None);
        }
        tries[0] = block;
    } else if board.can_make(attacker, Threat::OpenFour) {
        return Ok(Some(3));
    } else if board.can_make(attacker, Threat::FourThree)
        || board.can_make(attacker, Threat::FourPlus)
    {
        let strongest = board.find(attacker, Threat::FourThree);
        let others = board.fours(attacker).filter(|&square| {
            Some(square) != strongest
                && board.threat(square, attacker) >= Threat::FourPlus
                && previous.is_none_or(|previous| is_near(previous, square))
        });
        tries.iter_mut().zip(strongest.into_iter().chain(others)).for_each(|(slot, it)| *slot = it);
    }
    for square in tries.into_iter().take_while(|&square| square != 0 && run > 0) {
        if board.threat(square, attacker) == Threat::OpenFour {
            return Ok(Some(3));
        }
        budget.spend(2 * COST)?;
        board.play(square);
        let rest = board.find(attacker, Threat::Five).map(|block| {
            board.play(block);
            let rest = fours_after(board, Some(square), run - 1, budget);
            board.undo();
            rest
        });
        board.undo();
        if let Some(plies) = rest.transpose()?.flatten() {
            return Ok(Some(plies + 2));
        }
    }
    Ok(None)
}

/// The first move of a win by at most `threats` open threes and fours, before a last run of fours.
/// Every defence is tried, so the win is certain.
pub fn win_by_threes(
    board: &mut Board,
    previous: Option<Square>,
    threats: u32,
    budget: &mut Budget,
) -> Result<Option<Square>, Interrupted> {
    let attacker = board.mover();
    let mut tries: Vec<_> = match board.find(1 - attacker, Threat::Five) {
        Some(block) => vec![block],
        None if threats == 0 => Vec::new(),
        None => (board.empty_squares())
            .filter(|&square| previous.is_none_or(|previous| is_near(previous, square)))
            .filter(|&it| {
                ![Threat::None, Threat::DoubleTwo, Threat::Four]
                    .contains(&board.threat(it, attacker))
            })
            .collect(),
    };
    tries.sort_by_key(|&square| -board.priorities()[square]);
    let threats = threats.saturating_sub(u32::from(!board.can_make(1 - attacker, Threat::Five)));
    for square in tries {
        budget.spend(2 * COST)?;
        board.play(square);
        let wins = every_defence_loses(board, square, threats, budget);
        board.undo();
        if wins? {
            return Ok(Some(square));
        }
    }
    Ok(None)
}

fn every_defence_loses(
    board: &mut Board,
    attack: Square,
    threats: u32,
    budget: &mut Budget,
) -> Result<bool, Interrupted> {
    let (defender, attacker) = (board.mover(), 1 - board.mover());
    let mut defences = Vec::new();
    if board.can_make(defender, Threat::Five) {
        return Ok(false);
    } else if let Some(block) = board.find(attacker, Threat::Five) {
        defences.push(block);
    } else if let Some(target) = board.find(attacker, Threat::OpenFour) {
        board.defences(target, |square| defences.push(square));
        defences.sort_by_key(|&square| -board.priorities()[square]);
    } else {
        return Ok(false);
    }
    for square in defences {
        budget.spend(COST)?;
        board.play(square);
        let mut wins = || {
            Ok(board.can_make(attacker, Threat::Five)
                || win_by_fours(board, budget)?.is_some()
                || win_by_threes(board, Some(attack), threats, budget)?.is_some())
        };
        let wins = wins();
        board.undo();
        if !wins? {
            return Ok(false);
        }
    }
    Ok(true)
}
