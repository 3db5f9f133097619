//! Writes Connect Four's opening book.

use std::error::Error;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use domain::line::LineRules;
use gridfold_engine::Prover;
use gridfold_engine::connect_four::{book, score_of};

const TABLE_BYTES: usize = 2 << 30;

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().nth(1).ok_or("usage: connect_four_book FILE")?;
    let positions = book::last_positions();
    let (scores, next) = (vec![OnceLock::new(); positions.len()], AtomicUsize::new(0));
    let work = |mut prover: Prover| {
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let Some(board) = positions.get(number) else { break };
            scores[number].get_or_init(|| score_of(board, prover.solve(board, || false)) as u8);
            if number % 1_000 == 0 {
                eprintln!("{number} of {}", positions.len());
            }
        }
    };

    let mut prover = Prover::new(LineRules::CONNECT_FOUR, TABLE_BYTES);
    let threads = std::thread::available_parallelism()?.get();
    std::thread::scope(|scope| {
        for prover in (0..threads).map(|_| prover.share()) {
            scope.spawn(|| work(prover));
        }
    });
    let bytes: Vec<_> = scores.into_iter().filter_map(OnceLock::into_inner).collect();
    Ok(std::fs::write(file, bytes)?)
}
