//! Prints puzzles from games that the computer plays against itself, one a line.

use std::collections::HashSet;
use std::error::Error;

use domain::line::LineBoard;
use domain::puzzle::MOVES_TO_WIN;
use domain::{Move, Preset, Rules};
use fastrand::Rng;
use gridfold_engine::{Level, Prover, best_cell};

const USAGE: &str = "usage: puzzles PRESET COUNT";

/// The most that one position may take to prove.
const STEPS: u64 = 24_000_000;
/// How far back from its end a game is searched.
const LAST_PLIES: usize = 17;
/// Lengths that turn up less often than this many games may stay short of their share.
const PATIENCE: u32 = 40;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [preset, count] = &arguments[..] else { return Err(USAGE.into()) };
    let Some(Rules::Line(rules)) = Preset::from_slug(preset).map(Preset::rules) else {
        return Err(USAGE.into());
    };
    let count: usize = count.parse()?;
    let (mut rng, mut ids, mut by_length) = (Rng::with_seed(1), HashSet::new(), [0; 8]);
    let (mut share, mut idle) = (count.div_ceil(MOVES_TO_WIN.len()), 0);
    let mut prover = Prover::new(rules, 32 << 20);
    while ids.len() < count {
        let game = play(LineBoard::new(rules), &mut rng)?;
        // One game gives one puzzle, since a shorter one would be the end of a longer.
        let plies = (0..game.piece_count()).rev().take(LAST_PLIES);
        let (mut misses, mut longest) = (0, None);
        for ply in plies {
            match prover.puzzle(&game.after_moves(ply), STEPS) {
                Some(puzzle) => {
                    misses = 0;
                    let is_wanted = by_length[usize::from(puzzle.moves_to_win())] < share;
                    longest = longest
                        .into_iter()
                        .chain(is_wanted.then_some(puzzle))
                        .max_by_key(|it| it.moves_to_win());
                }
                None if misses == 5 => break,
                None => misses += 1,
            }
        }
        idle += 1;
        if let Some(puzzle) = longest.filter(|it| ids.insert(it.id())) {
            by_length[usize::from(puzzle.moves_to_win())] += 1;
            idle = 0;
            println!("{puzzle}");
        } else if idle == PATIENCE {
            (share, idle) = (share + count / 20 + 1, 0);
        }
    }
    Ok(())
}

/// Middling levels play sensible moves, and still walk into lost positions.
fn play(mut board: LineBoard, rng: &mut Rng) -> Result<LineBoard, Box<dyn Error>> {
    let (levels, seed) = ([Level::new(rng.i32(3..=5))?, Level::new(rng.i32(3..=5))?], rng.u64(..));
    while let Some(cell) =
        best_cell(&board.clone().into(), levels[board.piece_count() % 2], seed, || false)
    {
        board.play(&Move::Place(cell))?;
    }
    Ok(board)
}
