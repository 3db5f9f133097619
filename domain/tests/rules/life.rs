//! Joining, leaving, resigning, and who may see a game.

use gridfold_domain::*;

use crate::support::*;

#[test]
fn nobody_moves_until_the_seats_are_taken_and_then_only_in_turn() {
    let mut table = TestGame::open(tic_tac_toe());
    assert_eq!(table.refusal(ANN, place("a1")), "not-started");
    assert_eq!(table.refusal(ANN, Action::Resign), "not-started");
    assert_eq!(table.refusal(ANN, Action::Join), "already-seated");

    table.act(BEN, Action::Join);

    assert_eq!(table.refusal(CAT, Action::Join), "game-full");
    assert_eq!(table.refusal(CAT, place("a1")), "not-seated");
    assert_eq!(table.refusal(BEN, place("a1")), "not-your-turn");
    assert_eq!(table.refusal(ANN, Action::ResetBoard), "not-a-marking-board");
    assert!(table.game.awaits(Seat::First) && !table.game.awaits(Seat::Second));
}

#[test]
fn anyone_may_take_over_a_casual_game_that_a_player_left() {
    let mut table = TestGame::seated(tic_tac_toe());
    table.play("a1 b1 a2 b2").act(ANN, Action::Leave);
    assert_eq!((table.game.status(), table.game.turn()), (Status::Waiting, None));

    table.act(CAT, Action::Join).act(CAT, place("a3"));

    assert_eq!(table.result(), Some((Some(Seat::First), OutcomeReason::Line)));
    assert_eq!(table.game.finished_at(), Some(table.now));
    for action in
        [Action::Leave, Action::Resign, Action::Join, Action::DeclineInvitation, place("c3")]
    {
        assert_eq!(table.refusal(BEN, action), "game-over");
    }
}

#[test]
fn leaving_a_rated_or_clocked_game_resigns_it() {
    let time_control = TimeControl::new(60, 0).ok();
    for settings in
        [Settings { rated: true, ..tic_tac_toe() }, Settings { time_control, ..tic_tac_toe() }]
    {
        let mut table = TestGame::seated(settings);
        table.play("a1 b1").act(BEN, Action::Leave);
        assert_eq!(table.result(), Some((Some(Seat::First), OutcomeReason::Resignation)));
    }
}

#[test]
fn the_last_player_to_leave_aborts_the_game() {
    let mut table = TestGame::seated(tic_tac_toe());
    table.act(ANN, Action::Leave).act(BEN, Action::Leave);
    assert!(table.game.outcome().unwrap().is_aborted());
}

#[test]
fn only_a_change_of_position_makes_a_move_stale() {
    let mut table = TestGame::seated(tic_tac_toe());
    let seen = |version, player, label| Command {
        expected_version: Some(Version(version)),
        ..Command::new(player, place(label))
    };

    table.act(BEN, Action::Offer(OfferKind::Draw));
    table.send(&seen(2, ANN, "a1")).unwrap();

    assert_eq!(why(table.send(&seen(4, BEN, "b1"))), "stale");
    assert_eq!(why(table.send(&seen(6, BEN, "b1"))), "version-unknown");
    assert_eq!(table.send(&seen(5, BEN, "b1")), Ok(()));
}

#[test]
fn the_computer_sits_down_at_once_changes_sides_for_a_rematch_and_never_plays_alone() {
    let computer = Computer::new(Seat::First, 3).unwrap();
    let mut table = TestGame::open(Settings { computer: Some(computer), ..tic_tac_toe() });
    assert_eq!(table.game.player(Seat::First).and_then(Computer::level_of), Some(3));
    assert!(table.game.awaits_computer() && !table.play("b2").game.awaits_computer());

    let rematch =
        Recorded::sequence(Version::NONE, table.now, table.game.create_rematch().unwrap());
    assert_eq!(
        Game::fold(&rematch).unwrap().players().collect::<Vec<_>>(),
        [ANN, computer.player()]
    );

    assert_eq!(table.act(ANN, Action::Leave).result(), Some((None, OutcomeReason::Aborted)));
    assert_eq!(why(Computer::new(Seat::Second, 9)), "computer-level");
    assert_eq!(
        why(Game::create(Settings { computer: Some(computer), rated: true, ..tic_tac_toe() })),
        "computer-casual"
    );
}

#[test]
fn an_invitation_keeps_the_seat_and_can_be_declined() {
    let mut table = TestGame::open(Settings { invited: Some(BEN), ..tic_tac_toe() });
    assert_eq!(table.refusal(CAT, Action::Join), "seat-reserved");
    assert_eq!(table.refusal(CAT, Action::DeclineInvitation), "not-invited");

    table.act(BEN, Action::DeclineInvitation);

    assert_eq!(table.result(), Some((None, OutcomeReason::Aborted)));
}

#[test]
fn a_private_game_does_not_exist_for_others() {
    let mut table = TestGame::open(Settings {
        invited: Some(BEN),
        visibility: Visibility::Private,
        ..tic_tac_toe()
    });

    assert_eq!(
        [Some(ANN), Some(BEN), Some(CAT), None].map(|it| table.game.is_visible_to(it)),
        [true, true, false, false]
    );
    assert_eq!(table.refusal(CAT, Action::Join), "game-not-found");
}

#[test]
fn settings_that_contradict_each_other_are_refused() {
    let marking = || settings(Rules::Marking(marking::MarkingRules::classic(10, 1).unwrap()));
    let cases = [
        (Settings { rated: true, preset: None, ..tic_tac_toe() }, "rated-needs-preset"),
        (
            Settings { rated: true, allow_takebacks: true, ..tic_tac_toe() },
            "takebacks-need-casual-line",
        ),
        (Settings { invited: Some(ANN), ..tic_tac_toe() }, "invite-self"),
        (Settings { invited: Some(BEN), ..marking() }, "needs-two-seats"),
        (Settings { time_control: TimeControl::new(9, 0).ok(), ..marking() }, "needs-two-seats"),
    ];
    for (settings, reason) in cases {
        assert_eq!(why(Game::create(settings)), reason);
    }
}
