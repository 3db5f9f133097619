//! The Gomocup protocol, by which a manager runs a Gomoku engine over its input and output.

use std::io::{self, BufRead, Write};
use std::time::{Duration, Instant};

use domain::Cell;

use super::{Engine, LARGEST, Weights};

const TABLE_BYTES: usize = 24 << 20;
/// Left for the reply to reach the manager.
const MARGIN: Duration = Duration::from_millis(30);
/// It plans as if it had this many moves still to make.
const MOVES_AHEAD: u32 = 15;

struct Brain {
    game: Option<Game>,
    per_move: Duration,
    left: Option<Duration>,
    is_match_timed: bool,
    rule: u32,
}

struct Game {
    engine: Engine,
    rows: i32,
    columns: i32,
    /// Its own stones, and the opponent's.
    stones: [Vec<Cell>; 2],
}

/// Answers commands until `END`, or the end of the input.
pub fn run(input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut brain = Brain {
        game: None,
        per_move: Duration::from_secs(5),
        left: None,
        is_match_timed: true,
        rule: 0,
    };
    let mut lines = input.lines().map_while(Result::ok).map(|line| line.trim().to_uppercase());
    while let Some(line) = lines.next().filter(|line| line != "END") {
        let (command, argument) = line.split_once(' ').unwrap_or((&line, ""));
        match brain.answer(command, argument.trim(), &mut lines) {
            Ok(None) => continue,
            Ok(Some(reply)) => writeln!(output, "{reply}")?,
            Err(cause) => writeln!(output, "ERROR {cause}")?,
        }
        output.flush()?;
    }
    Ok(())
}

impl Brain {
    fn answer(
        &mut self,
        command: &str,
        argument: &str,
        lines: &mut impl Iterator<Item = String>,
    ) -> Result<Option<String>, String> {
        let reply = match command {
            "" => return Ok(None),
            "INFO" => {
                self.note(argument);
                return Ok(None);
            }
            "ABOUT" => format!(r#"name="Gridfold", version="{}""#, env!("CARGO_PKG_VERSION")),
            "START" => self.start(numbers(argument).map(|[size]| [size; 2])?)?,
            "RECTSTART" => self.start(numbers(argument)?)?,
            "RESTART" => {
                self.game()?.stones = Default::default();
                "OK".into()
            }
            "TAKEBACK" => {
                let [column, row] = numbers(argument)?;
                for stones in &mut self.game()?.stones {
                    stones.retain(|&cell| cell != Cell::new(row, column));
                }
                "OK".into()
            }
            "BEGIN" => self.play()?,
            "TURN" => {
                let [column, row] = numbers(argument)?;
                self.game()?.add(1, Cell::new(row, column))?;
                self.play()?
            }
            "BOARD" => {
                let stones: Vec<_> = lines.take_while(|line| line != "DONE").collect();
                self.game()?.stones = Default::default();
                for stone in stones.iter().filter(|line| !line.is_empty()) {
                    let [column, row, owner] = numbers(stone)?;
                    self.game()?.add(usize::from(owner != 1), Cell::new(row, column))?;
                }
                self.play()?
            }
            _ => format!("UNKNOWN {command}"),
        };
        Ok(Some(reply))
    }

    /// The protocol has no reply to `INFO`, so what is not understood is ignored.
    fn note(&mut self, setting: &str) {
        let Some((key, Ok(value))) =
            setting.split_once(' ').map(|it| (it.0, it.1.trim().parse::<u32>()))
        else {
            return;
        };
        match key {
            "TIMEOUT_TURN" => self.per_move = Duration::from_millis(value.into()),
            "TIMEOUT_MATCH" => self.is_match_timed = value > 0,
            "TIME_LEFT" => self.left = Some(Duration::from_millis(value.into())),
            "RULE" => self.rule = value,
            _ => {}
        }
    }

    fn start(&mut self, [columns, rows]: [i32; 2]) -> Result<String, String> {
        if ![rows, columns].iter().all(|size| (5..=LARGEST).contains(size)) {
            return Err(format!("a board has from 5 to {LARGEST} rows and columns"));
        }
        let engine = Engine::new(rows, columns, Weights::shipped(), TABLE_BYTES);
        self.game = Some(Game { engine, rows, columns, stones: Default::default() });
        Ok("OK".into())
    }

    fn game(&mut self) -> Result<&mut Game, String> {
        self.game.as_mut().ok_or_else(|| "send START first".into())
    }

    fn play(&mut self) -> Result<String, String> {
        if self.rule != 0 {
            return Err("only rule 0, freestyle, is supported".into());
        }
        let share = self.left.filter(|_| self.is_match_timed).map(|left| left / MOVES_AHEAD);
        let allowed = self.per_move.min(share.unwrap_or(Duration::MAX));
        let deadline = Instant::now() + allowed.saturating_sub(MARGIN);
        let Game { engine, rows, columns, stones: [mine, theirs] } = self.game()?;
        if mine.len() + theirs.len() == (*rows * *columns) as usize {
            return Err("the board is full".into());
        }
        engine.set_position(mine, theirs);
        let cell = engine.best_move(|| Instant::now() >= deadline);
        mine.push(cell);
        Ok(format!("{},{}", cell.column, cell.row))
    }
}

impl Game {
    fn add(&mut self, side: usize, cell: Cell) -> Result<(), String> {
        let name = format!("{},{}", cell.column, cell.row);
        if !cell.is_within(self.rows, self.columns) {
            return Err(format!("{name} is off the board"));
        }
        if self.stones.iter().any(|stones| stones.contains(&cell)) {
            return Err(format!("{name} is taken"));
        }
        self.stones[side].push(cell);
        Ok(())
    }
}

fn numbers<const COUNT: usize>(text: &str) -> Result<[i32; COUNT], String> {
    let numbers: Option<Vec<_>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    let numbers = numbers.and_then(|it| it.try_into().ok());
    numbers.ok_or_else(|| format!("expected {COUNT} numbers between commas, not {text:?}"))
}
