use domain::reversi::{ReversiBoard, ReversiRules};
use domain::{Move, Position, Seat};
use fastrand::Rng;
use gridfold_engine::{Level, Verdict, analyse, best_cell};

fn after_random_moves(count: usize, seed: u64) -> Position {
    let mut board = Position::from(ReversiBoard::new(ReversiRules {}));
    let mut rng = Rng::with_seed(seed);
    while board.history().len() < count
        && let Some(cell) = rng.choice(board.playable_cells())
    {
        board.play(&Move::Place(cell)).unwrap();
    }
    board
}

/// The final lead of `seat` under best play, by trying every sequence of moves.
fn lead(board: &Position, seat: Seat) -> i32 {
    let leads = board.playable_cells().into_iter().map(|cell| lead(&after(board, cell), seat));
    let best = if board.turn() == Some(seat) { leads.max() } else { leads.min() };
    let score = board.score().unwrap();
    best.unwrap_or(score[seat] as i32 - score[seat.other()] as i32)
}

fn after(board: &Position, cell: domain::Cell) -> Position {
    let mut after = board.clone();
    after.play(&Move::Place(cell)).unwrap();
    after
}

#[test]
fn endgames_are_solved_as_plain_minimax_solves_them() {
    let mut verdicts = Vec::new();
    for seed in 0..60 {
        let board = after_random_moves(53, seed);
        let Some(seat) = board.turn() else { continue };

        for it in analyse(&board, || false).cells {
            let sign = lead(&after(&board, it.cell), seat).signum();
            let expected = [Verdict::Loss, Verdict::Draw, Verdict::Win][(sign + 1) as usize];
            assert_eq!(it.evaluation.verdict, expected, "seed {seed}, {}", it.cell);
            verdicts.push(expected);
        }
        let chosen = best_cell(&board, Level::MAX, seed, || false).unwrap();
        assert_eq!(lead(&after(&board, chosen), seat), lead(&board, seat), "seed {seed}");
    }
    assert!([Verdict::Loss, Verdict::Draw, Verdict::Win].iter().all(|it| verdicts.contains(it)));
}

#[test]
fn a_search_that_is_stopped_at_once_claims_nothing_and_still_moves() {
    let board = after_random_moves(10, 1);

    let analysis = analyse(&board, || true);

    assert_eq!(analysis.evaluation.verdict, Verdict::Unknown);
    assert_eq!(analysis.cells.len(), board.playable_cells().len());
    assert!(board.playable_cells().contains(&best_cell(&board, Level::MAX, 0, || true).unwrap()));
}

#[test]
fn each_level_up_to_the_seventh_beats_the_one_below() {
    let levels: Vec<_> = Level::all().take(7).collect();
    for pair in levels.windows(2) {
        let wins = |&seed: &u64| {
            let (mut board, seat) = (after_random_moves(4, seed / 2), Seat::after(seed as usize));
            while let Some(turn) = board.turn() {
                let cell = best_cell(&board, pair[usize::from(turn == seat)], seed, || false);
                board.play(&Move::Place(cell.unwrap())).unwrap();
            }
            board.outcome().unwrap().winner == Some(seat)
        };
        let won = (0..20).filter(wins).count();
        assert!(won >= 13, "level {} won {won} of 20", pair[1]);
    }
}
