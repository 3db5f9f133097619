//! Times the Connect Four solver, for `bench/engine/connect_four.py`.
//!
//! It reads one position a line, and answers each with `SCORE NODES NANOSECONDS`. Every position
//! starts from an empty table. The time is the processor time of this thread, and it leaves out
//! reading the position and resetting the table.

use std::error::Error;
use std::io::stdin;

use cpu_time::ThreadTime;
use gridfold_engine::connect_four::Solver;

fn main() -> Result<(), Box<dyn Error>> {
    let mut solver = Solver::new();
    for line in stdin().lines() {
        let position = line?.split(' ').next().unwrap_or_default().parse()?;
        solver.reset();
        let start = ThreadTime::now();
        let score = solver.score(&position);
        let time = start.elapsed();
        println!("{score} {} {}", solver.nodes(), time.as_nanos());
    }
    Ok(())
}
