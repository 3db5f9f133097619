//! `gridfold solve`.

use std::io::{BufRead, Write};

use engine::connect_four::{Position, Solver};

/// Writes `POSITION SCORE` for each line. A bad line is reported and the rest go on, so the result
/// says whether all were good.
pub fn solve(
    input: impl BufRead,
    mut output: impl Write,
    mut errors: impl Write,
) -> std::io::Result<bool> {
    let (mut solver, mut all_good) = (Solver::new(), true);
    for (line, number) in input.split(b'\n').zip(1..) {
        let line = String::from_utf8_lossy(&line?).into_owned();
        let Some(moves) = line.trim_start_matches('\u{feff}').split_whitespace().next() else {
            continue;
        };
        match moves.parse::<Position>() {
            Ok(position) => writeln!(output, "{moves} {}", solver.score(&position))?,
            Err(error) => {
                writeln!(errors, "line {number}: {error}")?;
                all_good = false;
            }
        }
    }
    Ok(all_good)
}
