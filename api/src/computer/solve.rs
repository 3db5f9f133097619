//! `gridfold solve`.

use std::io::{BufRead, Write};
use std::time::{Duration, Instant};

use engine::connect_four::{Position, Solver};
use indicatif::{ProgressBar, ProgressStyle};

/// A solve that takes less than this shows no progress.
const QUIET: Duration = Duration::from_millis(500);

/// Writes `POSITION SCORE` for each line. A bad line is reported and the rest go on, so the result
/// says whether all were good.
pub fn solve(
    input: impl BufRead,
    mut output: impl Write,
    mut errors: impl Write,
    threads: usize,
) -> std::io::Result<bool> {
    let (mut solver, mut all_good) = (Solver::new(), true);
    for (line, number) in input.split(b'\n').zip(1..) {
        let line = String::from_utf8_lossy(&line?).into_owned();
        let Some(moves) = line.trim_start_matches('\u{feff}').split_whitespace().next() else {
            continue;
        };
        // An empty line is skipped, so the empty board needs a name.
        match if moves == "-" { "" } else { moves }.parse::<Position>() {
            Ok(position) => {
                writeln!(output, "{moves} {}", score(&mut solver, &position, moves, threads))?
            }
            Err(error) => {
                writeln!(errors, "line {number}: {error}")?;
                all_good = false;
            }
        }
    }
    Ok(all_good)
}

/// On a terminal, a long solve shows that it is still at work.
fn score(solver: &mut Solver, position: &Position, moves: &str, threads: usize) -> i32 {
    let (began, mut spinner) = (Instant::now(), None);
    let start = || {
        let style = ProgressStyle::with_template("{spinner} Solving {msg}, for {elapsed} so far");
        let spinner = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
        spinner
            .with_message(moves.to_owned())
            .with_elapsed(QUIET)
            .with_finish(indicatif::ProgressFinish::AndClear)
    };
    solver.score_on_threads(position, threads, || {
        if began.elapsed() > QUIET {
            spinner.get_or_insert_with(start).tick();
        }
    })
}
