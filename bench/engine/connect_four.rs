//! Times the Connect Four solver, for `bench/engine/connect_four.py`.
//!
//! It reads one position a line, and answers each with `SCORE NODES NANOSECONDS`. Every position
//! starts from an empty table. The time is the processor time of this thread, and it leaves out
//! reading the position and resetting the table. With the argument `book`, scores come from the
//! opening book instead.

use std::error::Error;
use std::io::stdin;

use cpu_time::ThreadTime;
use gridfold_engine::connect_four::{Position, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let (mut solver, is_book) = (Solver::new(), std::env::args().any(|it| it == "book"));
    for line in stdin().lines() {
        let position: Position = line?.split(' ').next().unwrap_or_default().parse()?;
        solver.reset();
        let start = ThreadTime::now();
        let score = if is_book {
            position.book_score().ok_or("it is not in the book")?
        } else {
            solver.score(&position)
        };
        let time = start.elapsed();
        println!("{score} {} {}", solver.nodes(), time.as_nanos());
    }
    Ok(())
}
