//! Proves what it can about Side-Stacker, four in a row, on all cores and within a limit
//! of time. If GRIDFOLD_PROGRESS names a file, what is proven is saved there every few minutes and at
//! the end, and a later run carries on from it.

use std::error::Error;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use domain::line::{LineBoard, LineRules, Placement};
use gridfold_engine::{Attempt, Evaluation, ProofNumberSearch, Prover, Verdict};

const USAGE: &str = "usage: side_stacker solve|deepen|prove ROWS COLUMNS SECONDS [MOVE...]
  solve   the exact result
  deepen  one ply after another, whether either side can force a win by then
  prove   whether the side to move wins at all, by proof-number search";

const TABLE_BYTES: usize = 3 << 30;
const SAVE_EVERY: Duration = Duration::from_secs(300);

/// A prover, and the file that holds its progress.
struct SavedProver {
    prover: Prover,
    file: Option<PathBuf>,
    /// The first word of the file, since a table is only true under its own rules.
    header: u64,
}

impl SavedProver {
    fn open(rules: LineRules) -> Result<Self, Box<dyn Error>> {
        let (mut prover, file) = (
            Prover::new(rules, TABLE_BYTES),
            std::env::var_os("GRIDFOLD_PROGRESS").map(PathBuf::from),
        );
        let header = u64::from_le_bytes([
            b'S',
            b'T',
            b'A',
            b'C',
            b'K',
            1,
            rules.rows() as u8,
            rules.columns() as u8,
        ]);
        if let Some(file) = file.as_ref().filter(|file| file.exists()) {
            let words: Vec<_> = std::fs::read(file)?
                .as_chunks()
                .0
                .iter()
                .map(|&it| u64::from_le_bytes(it))
                .collect();
            prover.restore(
                words
                    .strip_prefix(&[header])
                    .ok_or("that file is not the progress of this board")?,
            );
        }
        Ok(Self { prover, file, header })
    }

    fn prove<T: Send + Sync>(
        &mut self,
        stop: impl Fn() -> bool,
        prove: impl Fn(&mut Prover, &mut dyn FnMut() -> bool) -> Option<T> + Sync,
    ) -> std::io::Result<Option<T>> {
        loop {
            let (began, threads) = (Instant::now(), std::thread::available_parallelism()?.get());
            let answer =
                self.prover.on_threads(threads, || stop() || began.elapsed() > SAVE_EVERY, &prove);
            if let Some(file) = self.file.as_ref().filter(|_| began.elapsed().as_secs() > 0) {
                let words = [self.header].into_iter().chain(self.prover.save());
                let draft = file.with_added_extension("new");
                std::fs::write(&draft, words.flat_map(u64::to_le_bytes).collect::<Vec<_>>())?;
                std::fs::rename(draft, file)?;
            }
            if answer.is_some() || stop() {
                return Ok(answer);
            }
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [method, rows, columns, seconds, moves @ ..] = &arguments[..] else { exit_with_usage() };
    let rules = LineRules::new(Placement::Sides, rows.parse()?, columns.parse()?, 4)?;
    let mut board = LineBoard::new(rules);
    for typed in moves {
        board.play(&rules.read_move(typed)?)?;
    }
    let mover = board.turn().ok_or("the game is over")?;

    let (start, limit) = (Instant::now(), Duration::from_secs(seconds.parse()?));
    let stop = || start.elapsed() > limit;
    let report = |finding: &str, nodes: u64| {
        let seconds = start.elapsed().as_secs_f64();
        println!("{rows} x {columns}: {finding} ({nodes} nodes, {seconds:.2} s)");
    };
    let mut saved = SavedProver::open(rules)?;
    match method.as_str() {
        "solve" => {
            let finding = match saved.prove(stop, |it, stop| it.solve(&board, stop).proven())? {
                Some(Evaluation { verdict, plies_to_end: Some(plies), .. }) => {
                    let winner = if verdict == Verdict::Win { mover } else { mover.other() };
                    format!("{winner:?} wins in {plies} plies")
                }
                Some(_) => "a draw".into(),
                None => "out of time".into(),
            };
            report(&finding, saved.prover.nodes());
        }
        "deepen" => {
            let plies_left = (board.cells().len() - board.piece_count()) as u16;
            for (plies, seat) in (1..=plies_left).zip([mover, mover.other()].into_iter().cycle()) {
                let wins =
                    saved.prove(stop, |it, stop| it.wins_within(&board, seat, plies, stop))?;
                let finding = match wins {
                    Some(true) => format!("{seat:?} wins in {plies} plies"),
                    Some(false) => format!("{seat:?} cannot force a win within {plies} plies"),
                    None => "out of time".into(),
                };
                report(&finding, saved.prover.nodes());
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
