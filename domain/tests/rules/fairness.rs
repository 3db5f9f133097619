//! Nobody loses a game, or a rating, in which they have had no part.

use gridfold_domain::*;

use crate::support::*;

const ABORTED: Option<(Option<Seat>, OutcomeReason)> = Some((None, OutcomeReason::Aborted));

fn rated() -> Settings {
    Settings { rated: true, ..tic_tac_toe() }
}

#[test]
fn a_rated_game_has_no_result_until_both_have_moved() {
    for moves in ["", "a1"] {
        let table = || {
            let mut table = TestGame::seated(rated());
            table.play(moves);
            table
        };
        let draw = || Action::Offer(OfferKind::Draw);

        assert!(!table().game.leaving_resigns());
        assert_eq!(table().act(ANN, Action::Leave).result(), ABORTED);
        assert_eq!(table().act(BEN, Action::Resign).result(), ABORTED);
        assert_eq!(table().act(ANN, draw()).act(BEN, draw()).result(), ABORTED);
    }

    let lost = Some((Some(Seat::Second), OutcomeReason::Resignation));
    assert_eq!(TestGame::seated(rated()).play("a1 b1").act(ANN, Action::Leave).result(), lost);
}

#[test]
fn calling_off_a_clocked_game_just_as_someone_joins_aborts_it() {
    let time_control = TimeControl::new(60, 0).ok();

    let mut table = TestGame::seated(Settings { time_control, ..tic_tac_toe() });

    assert_eq!(table.act(ANN, Action::Leave).result(), ABORTED);
}

#[test]
fn the_loss_of_a_seat_that_changed_hands_is_charged_to_whoever_left_their_pieces_there() {
    for (before, joiner, after, charged_to) in [
        ("a1 b1 a2 b2", CAT, "a3", Some(BEN)),
        ("a1 b1 a2 b2", BEN, "a3", None),
        ("a1 b1 a2 b2", CAT, "c3 b3", None),
        ("a1", CAT, "b1 a2 b2 a3", None),
    ] {
        let mut table = TestGame::seated(tic_tac_toe());

        table.play(before).act(BEN, Action::Leave).act(joiner, Action::Join).play(after);

        assert_eq!(table.game.outcome().unwrap().charged_to, charged_to, "{before}, {after}");
    }
}

#[test]
fn a_name_must_show_something() {
    for name in ["\u{200b}", "\u{3164} \u{200d}", "\u{2800}", "\u{fe0f}\u{ad}"] {
        let ships = || vec![ship(name, "a1")];
        let board = Rules::Marking(marking::MarkingRules::new(3, ships()).unwrap());
        let duel = Rules::Duel(duel::DuelRules::new(3, vec![1]).unwrap());

        assert_eq!(
            why(Game::create(Settings { name: name.into(), ..tic_tac_toe() })),
            "text-blank"
        );
        assert_eq!(why(Game::create(settings(board))), "ship-name");
        let placing = Action::Play(Move::PlaceFleet(ships()));
        assert_eq!(TestGame::seated(settings(duel)).refusal(ANN, placing), "ship-name");
    }
    assert!(Game::create(Settings { name: "👩\u{200d}🚀".into(), ..tic_tac_toe() }).is_ok());
}
