//! Proves what it can about Side-Stacker, four in a row, within a limit of processor time.

use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;
use domain::line::{LineBoard, LineRules, Placement};
use gridfold_engine::{Attempt, ProofNumberSearch, Prover, Verdict};

const USAGE: &str = "usage: side_stacker solve|deepen|prove ROWS COLUMNS SECONDS [MOVE...]
  solve   the exact result
  deepen  one ply after another, whether either side can force a win by then
  prove   whether the side to move wins at all, by proof-number search";

const TABLE_BYTES: usize = 3 << 30;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [method, rows, columns, seconds, moves @ ..] = &arguments[..] else { exit_with_usage() };
    let rules = LineRules::new(Placement::Sides, rows.parse()?, columns.parse()?, 4)?;
    let mut board = LineBoard::new(rules);
    for typed in moves {
        board.play(&rules.read_move(typed)?)?;
    }
    let mover = board.turn().ok_or("the game is over")?;

    let (start, limit) = (ThreadTime::now(), Duration::from_secs(seconds.parse()?));
    let stop = || start.elapsed() > limit;
    let report = |finding: &str, nodes: u64| {
        let seconds = start.elapsed().as_secs_f64();
        println!("{rows} x {columns}: {finding} ({nodes} nodes, {seconds:.2} s)");
    };
    let mut prover = Prover::new(rules, TABLE_BYTES);
    match method.as_str() {
        "solve" => {
            let result = prover.solve(&board, stop);
            let winner = if result.verdict == Verdict::Win { mover } else { mover.other() };
            let finding = match result.plies_to_end {
                Some(plies) => format!("{winner:?} wins in {plies} plies"),
                None if result.verdict == Verdict::Draw => "a draw".into(),
                None => "out of time".into(),
            };
            report(&finding, prover.nodes());
        }
        "deepen" => {
            let plies_left = (board.cells().len() - board.piece_count()) as u16;
            for (plies, seat) in (1..=plies_left).zip([mover, mover.other()].into_iter().cycle()) {
                let wins = prover.wins_within(&board, seat, plies, stop);
                let finding = match wins {
                    Some(true) => format!("{seat:?} wins in {plies} plies"),
                    Some(false) => format!("{seat:?} cannot force a win within {plies} plies"),
                    None => "out of time".into(),
                };
                report(&finding, prover.nodes());
                if wins != Some(false) {
                    break;
                }
            }
        }
        "prove" => {
            let mut search = ProofNumberSearch::new(&board, TABLE_BYTES)
                .ok_or("proof-number search takes at most 8 rows and 7 columns")?;
            let finding = match search.run(stop) {
                Attempt::Win => format!("{mover:?} wins"),
                Attempt::NoWin => format!("{mover:?} cannot force a win"),
                Attempt::Stopped => "out of time".into(),
            };
            report(&finding, search.nodes());
        }
        _ => exit_with_usage(),
    }
    Ok(())
}

fn exit_with_usage() -> ! {
    eprintln!("{USAGE}");
    std::process::exit(2)
}
