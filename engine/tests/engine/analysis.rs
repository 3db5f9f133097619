use domain::Cell;
use domain::line::{LineBoard, LineRules, Placement};
use fastrand::Rng;
use gridfold_engine::{
    Analyser, Analysis, Attempt, Evaluation, ProofNumberSearch, Prover, Verdict, analyse,
};

use crate::boards::{PLACEMENTS, after, after_polls, random_position, rules};
use crate::minimax::{Minimax, result};

fn claim(evaluation: Evaluation) -> (Verdict, Option<u16>) {
    (evaluation.verdict, evaluation.plies_to_end)
}

/// Checks the analysis of each move and every solver, and returns the verdict.
fn check_against_minimax(mut board: LineBoard, minimax: &mut Minimax) -> Verdict {
    let analysis = analyse(&board.clone().into(), || false);
    let best = minimax.position(&mut board);
    let (verdict, plies) = result(best);

    assert_eq!(claim(analysis.evaluation), (verdict, plies), "{board:?}");
    assert_eq!(minimax.playing(&mut board, analysis.best_cell.unwrap()), best, "{board:?}");
    assert_eq!(analysis.cells.len(), board.playable_cells().len());
    for each in analysis.cells {
        let expected = result(minimax.playing(&mut board, each.cell));
        assert_eq!(claim(each.evaluation), expected, "{} on {board:?}", each.cell);
    }
    // So small a table overflows all the time.
    let solved = Prover::new(board.rules(), 1_000).solve(&board, || false);
    assert_eq!(claim(solved), (verdict, plies), "{board:?}");
    if let Some(mut search) = ProofNumberSearch::new(&board, 1 << 20) {
        let expected = if verdict == Verdict::Win { Attempt::Win } else { Attempt::NoWin };
        assert_eq!(search.run(|| false), expected, "{board:?}");
    }
    verdict
}

#[test]
fn small_boards_of_every_placement_agree_with_minimax() {
    let mut rng = Rng::with_seed(1);
    for placement in PLACEMENTS {
        let mut verdicts = Vec::new();
        for (rows, columns, in_a_row) in
            [(3, 3, 3), (3, 4, 3), (4, 3, 4), (4, 4, 4), (4, 5, 4), (5, 5, 5)]
        {
            let rules = rules(placement, rows, columns, in_a_row);
            let mut minimax = Minimax::default();
            let most_empty = if placement == Placement::Anywhere { 7 } else { 9 };
            for empty in (1..=most_empty).cycle().take(27) {
                let board = random_position(rules, empty, &mut rng);
                verdicts.push(check_against_minimax(board, &mut minimax));
            }
        }
        for verdict in [Verdict::Win, Verdict::Draw, Verdict::Loss] {
            assert!(verdicts.contains(&verdict), "no {verdict:?} under {placement:?}");
        }
    }
}

#[test]
fn empty_boards_agree_with_minimax() {
    for placement in PLACEMENTS {
        let board = LineBoard::new(rules(placement, 3, 3, 3));
        check_against_minimax(board, &mut Minimax::default());
    }
}

#[test]
fn endgames_on_bitboards_of_every_width_agree_with_minimax() {
    let mut rng = Rng::with_seed(2);
    for placement in PLACEMENTS {
        for (rows, columns, in_a_row) in [
            (6, 7, 4),
            (8, 7, 4),
            (7, 8, 5),
            (3, 19, 4),
            (19, 3, 4),
            (9, 9, 6),
            (15, 15, 7),
            (19, 19, 8),
        ] {
            for _ in 0..4 {
                let board = random_position(rules(placement, rows, columns, in_a_row), 5, &mut rng);
                check_against_minimax(board, &mut Minimax::default());
            }
        }
    }
}

#[test]
fn an_analysis_that_is_cut_short_claims_nothing_false() {
    let mut rng = Rng::with_seed(3);
    let mut unknowns = 0;
    for polls in 1..=12 {
        let board = random_position(rules(Placement::Sides, 4, 5, 4), 16, &mut rng);
        let (partial, whole) = (
            analyse(&board.clone().into(), after_polls(polls)),
            analyse(&board.clone().into(), || false),
        );

        let truth = |cell| whole.cells.iter().find(|it| it.cell == cell).unwrap().evaluation;
        let moves = partial.cells.iter().map(|it| (it.evaluation, truth(it.cell)));
        for (claimed, truth) in moves.chain([(partial.evaluation, whole.evaluation)]) {
            if claimed.verdict == Verdict::Unknown {
                assert!(claimed.plies_to_end.is_none() && claimed.value.abs() < 1.0);
                unknowns += 1;
            } else {
                assert_eq!(claimed, truth);
            }
        }
    }
    assert!(unknowns > 0);
}

#[test]
fn an_analysis_in_many_short_stages_ends_as_a_whole_one_does() {
    let board = after(rules(Placement::Sides, 4, 5, 4), "1L 2R");
    let claims = |analysis: Analysis| {
        let cells = analysis.cells.iter().map(|it| (it.cell, claim(it.evaluation)));
        cells.collect::<std::collections::BTreeMap<_, _>>()
    };
    let mut analyser = Analyser::new(&board.clone().into());

    let stages = (1..1_000).find(|_| {
        analyser.think(after_polls(8));
        analyser.is_complete()
    });

    assert!(stages.is_some_and(|stages| stages > 1), "{stages:?}");
    assert_eq!(claims(analyser.think(|| true)), claims(analyse(&board.clone().into(), || false)));
}

#[test]
fn the_largest_boards_stop_at_once_and_still_name_a_move() {
    for placement in PLACEMENTS {
        let board = LineBoard::new(rules(placement, 19, 19, 5));
        let mut polls = 0;

        let analysis = analyse(&board.clone().into(), || {
            polls += 1;
            true
        });

        assert_eq!((polls, analysis.evaluation.verdict), (1, Verdict::Unknown));
        assert!(board.is_playable(analysis.best_cell.unwrap()));
    }
}

#[test]
fn two_open_threes_win_at_gomoku_in_five_plies() {
    let board = after(LineRules::GOMOKU, "f8 a1 g8 a15 h6 o1 h7 o15");

    let analysis = analyse(&board.clone().into(), after_polls(2_000));

    assert_eq!(claim(analysis.evaluation), (Verdict::Win, Some(5)));
    assert_eq!(analysis.best_cell, Cell::from_label("h8"));
}

#[test]
fn the_estimate_favours_the_side_that_holds_the_centre() {
    let value =
        |moves| analyse(&after(LineRules::GOMOKU, moves).into(), after_polls(50)).evaluation.value;

    assert!(value("h8 a1 h9 o15") > 0.0);
    assert!(value("a1 h8 o15 h9") < 0.0);
}

#[test]
fn a_finished_game_has_no_moves() {
    let won = analyse(&after(LineRules::TIC_TAC_TOE, "a1 a2 b1 b2 c1").into(), || false);
    let full =
        analyse(&after(LineRules::TIC_TAC_TOE, "a1 b2 c3 b1 b3 a3 c1 c2 a2").into(), || false);

    assert_eq!((claim(won.evaluation), won.best_cell), ((Verdict::Loss, Some(0)), None));
    assert_eq!((claim(full.evaluation), full.cells), ((Verdict::Draw, None), Vec::new()));
}

#[test]
fn an_analysis_survives_json() {
    let analysis = analyse(&after(LineRules::CONNECT_FOUR, "4 4 5").into(), after_polls(5));

    let json = serde_json::to_string(&analysis).unwrap();

    assert_eq!(serde_json::from_str::<Analysis>(&json).unwrap(), analysis);
}
