//! Plays Gomoku between two programs that speak the Gomocup protocol, and scores the first.
//!
//! Each opening is played twice, with the seats swapped. An illegal move ends the run.

use std::error::Error;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use domain::line::{LineBoard, LineRules};
use domain::{Cell, Move, Seat};
use fastrand::Rng;
use gridfold_engine::gomoku::{Engine, Weights, brain};

const USAGE: &str = "usage: gomoku_match PROGRAM GAMES MILLISECONDS [SEED]";

/// An opening is balanced if a search of this many steps scores it within `BALANCED` of even.
const OPENING_STEPS: u64 = 1_000_000;
const BALANCED: i32 = 60;

type Failure = Box<dyn Error>;

struct Player {
    process: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
    has_moved: bool,
}

fn main() -> Result<(), Failure> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (peer, games, millis, seed) = match &arguments[..] {
        [only] if only == "brain" => {
            return Ok(brain::run(std::io::stdin().lock(), std::io::stdout())?);
        }
        [peer, games, millis] => (peer, games.parse::<u32>()?, millis.parse()?, 1),
        [peer, games, millis, seed] => (peer, games.parse()?, millis.parse()?, seed.parse()?),
        _ => return Err(USAGE.into()),
    };
    let (mut rng, mut pairs) = (Rng::with_seed(seed), Vec::new());
    let (mut results, mut times) = ([0; 3], [Vec::new(), Vec::new()]);
    for _ in 0..games.div_ceil(2) {
        let (opening, mut points) = (opening(&mut rng), 0.0);
        for seat in Seat::BOTH {
            let ours = Player::start(Command::new(std::env::current_exe()?).arg("brain"), millis)?;
            let theirs = Player::start(&mut Command::new(peer), millis)?;
            let winner = play(opening.clone(), [ours, theirs], seat, &mut times)?;
            let halves = winner.map_or(1, |winner| 2 * usize::from(winner == seat));
            results[halves] += 1;
            points += halves as f64 / 4.0;
        }
        pairs.push(points);
        eprintln!("+{} ={} -{}", results[2], results[1], results[0]);
    }

    // The two games of an opening are not independent, so the interval is over pairs.
    let count = pairs.len() as f64;
    let mean = pairs.iter().sum::<f64>() / count;
    let variance = pairs.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (count - 1.0).max(1.0);
    let [losses, draws, wins] = results;
    let [ours, theirs] = times.map(|all| all.iter().sum::<Duration>() / all.len() as u32);
    println!(
        "+{wins} ={draws} -{losses}: {:.1} % ± {:.1} at 95 % confidence. A move took {ours:.0?}, and the peer's {theirs:.0?}.",
        100.0 * mean,
        196.0 * (variance / count).sqrt()
    );
    Ok(())
}

fn opening(rng: &mut Rng) -> LineBoard {
    loop {
        let mut board = LineBoard::new(LineRules::GOMOKU);
        let (row, column, stones) = (rng.i32(2..13), rng.i32(2..13), rng.usize(3..=6));
        while board.piece_count() < stones {
            _ = board
                .play(&Move::Place(Cell::new(row + rng.i32(-3..=3), column + rng.i32(-3..=3))));
        }
        let mut engine = Engine::for_board(&board, Weights::shipped());
        let mut is_balanced = |steps| {
            engine.best_move_within(steps);
            engine.score().abs() <= BALANCED
        };
        if is_balanced(OPENING_STEPS / 20) && is_balanced(OPENING_STEPS) {
            return board;
        }
    }
}

/// The winner of a game in which the first of `players` has `seat`.
fn play(
    mut board: LineBoard,
    mut players: [Player; 2],
    seat: Seat,
    times: &mut [Vec<Duration>; 2],
) -> Result<Option<Seat>, Failure> {
    while let Some(turn) = board.turn() {
        // Rapfi drops a command that comes the instant after its own move.
        std::thread::sleep(Duration::from_millis(10));
        let (side, began) = (usize::from(turn != seat), Instant::now());
        let cell = players[side].choose(&board)?;
        times[side].push(began.elapsed());
        board.play(&Move::Place(cell))?;
    }
    Ok(board.outcome().and_then(|outcome| outcome.winner))
}

impl Player {
    fn start(command: &mut Command, millis: u32) -> Result<Self, Failure> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).ok_or("no pipes")?;
        let mut player =
            Self { process, input, output: BufReader::new(output).lines(), has_moved: false };
        player.ask("START 15")?;
        writeln!(player.input, "INFO rule 0\nINFO timeout_match 0\nINFO timeout_turn {millis}")?;
        Ok(player)
    }

    fn choose(&mut self, board: &LineBoard) -> Result<Cell, Failure> {
        let place = |cell: Cell| format!("{},{}", cell.column, cell.row);
        let command = match board.history().last() {
            Some(last) if self.has_moved => format!("TURN {}", place(last.cell)),
            _ => {
                let owner = |seat| if seat == board.side_to_move() { 1 } else { 2 };
                let stones = board
                    .history()
                    .iter()
                    .map(|it| format!("{},{}\n", place(it.cell), owner(it.seat)));
                format!("BOARD\n{}DONE", stones.collect::<String>())
            }
        };
        self.has_moved = true;
        let reply = self.ask(&command)?;
        let (column, row) = reply.split_once(',').ok_or_else(|| format!("not a move: {reply}"))?;
        let number = |text: &str| text.trim().parse().map_err(|_| format!("not a move: {reply}"));
        Ok(Cell::new(number(row)?, number(column)?))
    }

    fn ask(&mut self, command: &str) -> Result<String, Failure> {
        writeln!(self.input, "{command}")?;
        let is_remark = |line: &String| line.starts_with("MESSAGE") || line.starts_with("DEBUG");
        Ok(self
            .output
            .find(|line| !line.as_ref().is_ok_and(is_remark))
            .ok_or("a player has quit")??)
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
