//! Tunes Gomoku's weights by self-play. Each round plays games with the weights so far, and fits
//! them to the moves that the search chose, and to its scores and the games' results.

use std::error::Error;
use std::sync::Arc;

use domain::line::{LineBoard, LineRules};
use domain::{Cell, Move, Seat};
use fastrand::Rng;
use gridfold_engine::gomoku::training::{FEATURES, SCORE_UNIT, untuned};
use gridfold_engine::gomoku::{Engine, Weights};

const USAGE: &str = "usage: tune_gomoku FILE GAMES... (a number of games for each round)";

const STEPS: u64 = 40_000;
/// A game this long is counted as a draw.
const MOST_STONES: usize = 110;
/// How much of a position's target is the game's result. The rest is the search's score.
const RESULT_SHARE: f32 = 0.3;

struct Example {
    /// Each feature of the position, and how often it occurs.
    position: Vec<(u16, u16)>,
    chance_to_win: f32,
    /// The best move first.
    moves: Vec<[u16; 14]>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (file, rounds) = arguments.split_first().ok_or(USAGE)?;
    let (mut weights, mut rng, mut examples) = (untuned(), Rng::with_seed(1), Vec::new());
    for games in rounds {
        // The older half comes from weaker play.
        examples.drain(..examples.len() / 2);
        let tables = Weights::new(weights.clone());
        for _ in 0..games.parse()? {
            examples.extend(play(&tables, &mut rng)?);
        }
        let [scores, moves] = fit(&mut weights, &examples, &mut rng);
        println!("{} positions: loss {scores:.4} in scores, {moves:.3} in moves", examples.len());
        std::fs::write(file, weights.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>())?;
    }
    Ok(())
}

fn play(weights: &Arc<Weights>, rng: &mut Rng) -> Result<Vec<Example>, Box<dyn Error>> {
    let mut engine = Engine::new(15, 15, weights.clone(), 1 << 19);
    let mut board = opening(&mut engine, rng);
    let mut examples = Vec::new();
    while let Some(seat) = board.turn().filter(|_| board.piece_count() < MOST_STONES) {
        let best = think(&mut engine, &board, STEPS);
        let score = engine.score() as f32 / SCORE_UNIT;
        // In a lost position one move is as good as another.
        if engine.is_quiet() {
            let features = (0..).zip(engine.position_features()).filter(|it| it.1 > 0);
            let moves = if score > -10.0 { engine.move_features(best) } else { Vec::new() };
            let example =
                Example { position: features.collect(), chance_to_win: logistic(score), moves };
            examples.push((seat, example));
        }
        board.play(&Move::Place(best))?;
    }
    let winner = board.outcome().and_then(|it| it.winner);
    let with_result = |(seat, mut example): (Seat, Example)| {
        let result = winner.map_or(0.5, |winner| f32::from(winner == seat));
        example.chance_to_win += RESULT_SHARE * (result - example.chance_to_win);
        example
    };
    Ok(examples.into_iter().map(with_result).collect())
}

/// A few stones at random, which give neither side a clear lead.
fn opening(engine: &mut Engine, rng: &mut Rng) -> LineBoard {
    loop {
        let mut board = LineBoard::new(LineRules::GOMOKU);
        let (row, column) = (rng.i32(1..14), rng.i32(1..14));
        for _ in 0..rng.usize(3..=7) {
            // A cell that is taken or off the board only makes the opening shorter.
            _ = board
                .play(&Move::Place(Cell::new(row + rng.i32(-3..=3), column + rng.i32(-3..=3))));
        }
        think(engine, &board, STEPS / 4);
        if board.piece_count() > 1 && engine.score().abs() < rng.i32(100..400) {
            return board;
        }
    }
}

fn think(engine: &mut Engine, board: &LineBoard, steps: u64) -> Cell {
    let stones = |seat| board.history().iter().filter(move |it| it.seat == seat).map(|it| it.cell);
    let mover = board.side_to_move();
    engine.set_position(&Vec::from_iter(stones(mover)), &Vec::from_iter(stones(mover.other())));
    engine.best_move_within(steps)
}

/// Logistic regression on the scores and softmax regression on the moves, by Adagrad. Returns the
/// mean loss of each.
fn fit(weights: &mut [f32], examples: &[Example], rng: &mut Rng) -> [f32; 2] {
    let (mut squares, mut losses) = (vec![1.0_f32; FEATURES], [0.0; 2]);
    let mut order: Vec<_> = examples.iter().collect();
    let mut gradient = vec![0.0; FEATURES];
    for pass in 0..12 {
        rng.shuffle(&mut order);
        losses = [0.0; 2];
        for batch in order.chunks(32) {
            for example in batch {
                losses[0] += score_gradient(weights, example, &mut gradient);
                losses[1] += move_gradient(weights, &example.moves, &mut gradient);
            }
            for ((weight, slope), squares) in
                weights.iter_mut().zip(&mut gradient).zip(&mut squares)
            {
                *squares += *slope * *slope;
                *weight -= 0.1 / (1 + pass / 3) as f32 * std::mem::take(slope) / squares.sqrt();
            }
        }
    }
    losses.map(|loss| loss / examples.len() as f32)
}

fn score_gradient(weights: &[f32], example: &Example, gradient: &mut [f32]) -> f32 {
    let features = example.position.iter().map(|&(it, count)| (usize::from(it), f32::from(count)));
    let sum = features.clone().map(|(feature, count)| weights[feature] * count).sum();
    let error = logistic(sum) - example.chance_to_win;
    features.for_each(|(feature, count)| gradient[feature] += error * count);
    error * error
}

fn move_gradient(weights: &[f32], moves: &[[u16; 14]], gradient: &mut [f32]) -> f32 {
    let sum =
        |features: &[u16; 14]| features.iter().map(|&it| weights[usize::from(it)]).sum::<f32>();
    let Some(best) = moves.first().map(sum) else { return 0.0 };
    let odds: Vec<_> = moves.iter().map(|it| (sum(it) - best).min(30.0).exp()).collect();
    let total: f32 = odds.iter().sum();
    for (nth, (features, odds)) in moves.iter().zip(odds).enumerate() {
        let error = odds / total - f32::from(nth == 0);
        if error.abs() > 1e-4 {
            features.iter().for_each(|&it| gradient[usize::from(it)] += error);
        }
    }
    total.ln()
}

fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}
