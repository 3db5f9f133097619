//! Measures the levels: how each fares against the one below, and how long level 8 thinks.

use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;

use domain::line::{LineRules, Placement};
use domain::{Move, Position, Preset, Rules, Seat};
use gridfold_engine::{Level, best_cell};

const USAGE: &str = "usage: levels time | levels ladder PRESET GAMES [TOP]";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["time"] => time(),
        ["ladder", game, games] => ladder(game, games.parse()?, Level::MAX),
        ["ladder", game, games, top] => ladder(game, games.parse()?, Level::new(top.parse()?)?),
        _ => Err(USAGE.into()),
    }
}

/// Plays a game, and returns its winner and the processor time of each move by `levels[0]`.
fn play(
    rules: &Rules,
    levels: [Level; 2],
    seed: u64,
    most_plies: usize,
) -> Result<(Option<Seat>, Vec<Duration>), Box<dyn Error>> {
    let (mut board, mut times) = (Position::new(rules).ok_or(USAGE)?, Vec::new());
    while let Some(seat) = board.turn().filter(|_| board.history().len() < most_plies) {
        let start = ThreadTime::now();
        let cell = best_cell(&board, levels[seat as usize], seed, || false).ok_or("no move")?;
        times.extend((seat == Seat::First).then(|| start.elapsed()));
        board.play(&Move::Place(cell))?;
    }
    Ok((board.outcome().and_then(|outcome| outcome.winner), times))
}

fn ladder(game: &str, games: u64, top: Level) -> Result<(), Box<dyn Error>> {
    let rules = Preset::from_slug(game).ok_or(USAGE)?.rules();
    for (lower, upper) in Level::all().zip(Level::all().skip(1)).filter(|pair| pair.1 <= top) {
        let (mut wins, mut losses, mut first_wins) = (0, 0, 0);
        for seed in 0..games {
            let seat = Seat::after(seed as usize);
            let levels = if seat == Seat::First { [upper, lower] } else { [lower, upper] };
            let (winner, _) = play(&rules, levels, seed, usize::MAX)?;
            wins += u64::from(winner == Some(seat));
            losses += u64::from(winner == Some(seat.other()));
            first_wins += u64::from(winner == Some(Seat::First));
        }
        let draws = games - wins - losses;
        println!(
            "{upper} against {lower}: +{wins} ={draws} -{losses} (first seat won {first_wins})"
        );
    }
    Ok(())
}

/// No stop check is used, so these are the times of level 8's whole allowance of work.
fn time() -> Result<(), Box<dyn Error>> {
    let custom = [
        LineRules::new(Placement::Anywhere, 7, 7, 5)?,
        LineRules::new(Placement::Sides, 19, 19, 6)?,
        LineRules::new(Placement::Anywhere, 19, 19, 10)?,
    ];
    let all = Preset::ALL.map(Preset::rules).into_iter().chain(custom.map(Rules::Line));
    for rules in all.filter(|rules| rules.capabilities().analysis) {
        let name = rules.preset().map_or(rules.to_string(), |preset| preset.name().into());
        let (_, times) = play(&rules, [Level::MAX, Level::new(6)?], 0, 20)?;
        let mean = times.iter().sum::<Duration>() / times.len() as u32;
        let longest = times.iter().max().ok_or("no move")?;
        println!("{name}: {} moves, mean {mean:.0?}, longest {longest:.0?}", times.len());
    }
    Ok(())
}
