//! Clocks, and the deadlines that keep a game from being held hostage.

use gridfold_domain::*;

use crate::support::*;

fn clocked(initial: i32, increment: i32) -> Settings {
    Settings { time_control: Some(TimeControl::new(initial, increment).unwrap()), ..tic_tac_toe() }
}

fn remaining(table: &TestGame) -> [Millis; 2] {
    Seat::BOTH.map(|seat| table.game.clock().unwrap().remaining(seat, table.now))
}

#[test]
fn clocks_run_once_both_have_moved_and_each_move_earns_the_increment() {
    let mut table = TestGame::seated(clocked(60, 2));
    table.wait(9 * SECOND).play("a1").wait(9 * SECOND).play("b1");
    assert_eq!(remaining(&table), [60_000, 60_000]);

    table.wait(10 * SECOND).play("a2").wait(5 * SECOND);

    assert_eq!(remaining(&table), [52_000, 55_000]);
    assert_eq!(table.game.deadline(), Some(table.now + 55_000));
}

#[test]
fn a_flag_falls_when_the_time_is_up_and_not_before() {
    let mut table = TestGame::seated(clocked(60, 0));
    assert_eq!(table.play("a1 b1").wait(MINUTE - 1).result(), None);

    assert_eq!(table.wait(1).result(), Some((Some(Seat::Second), OutcomeReason::Timeout)));
    assert_eq!(remaining(table.wait(HOUR)), [0, 60_000]);
    assert_eq!(table.game.deadline(), None);
}

#[test]
fn a_clock_never_passes_fourteen_days() {
    let fortnight = 14 * 24 * 3600;
    assert_eq!(remaining(TestGame::seated(clocked(fortnight, 60)).play("a1 b1 a2"))[0], 14 * DAY);
    assert_eq!(why(TimeControl::new(fortnight + 1, 0)), "initial-time");
    assert_eq!(why(TimeControl::new(60, -1)), "increment");
}

#[test]
fn an_outage_is_charged_to_nobody_and_credited_once() {
    let mut table = TestGame::seated(clocked(60, 0));

    table.outage(HOUR).play("a1 b1").wait(30 * SECOND).outage(HOUR).wait(SECOND);
    // Ten seconds more, to reconnect in.
    assert_eq!(remaining(&table), [39_000, 60_000]);

    // A short outage needs no more than its own length.
    assert_eq!(remaining(table.outage(2_300).wait(SECOND)), [40_300, 60_000]);
}

#[test]
fn a_takeback_puts_the_clocks_back_too() {
    let mut table = TestGame::seated(Settings { allow_takebacks: true, ..clocked(60, 30) });
    let take_back = |table: &mut TestGame| {
        let offer = table.act(ANN, Action::Offer(OfferKind::Takeback)).game.version();
        remaining(table.wait(SECOND).act(BEN, Action::AcceptOffer(offer)))
    };
    table.play("a1 b1").wait(5 * SECOND).play("a2").wait(7 * SECOND).play("b2");

    for _ in 0..3 {
        assert_eq!(take_back(table.wait(SECOND).play("c3").wait(SECOND)), [85_000, 83_000]);
    }
    assert_eq!(take_back(&mut table), [60_000, 60_000]);
}

#[test]
fn a_stored_takeback_that_left_the_clocks_alone_still_does() {
    let mut table = TestGame::seated(Settings { allow_takebacks: true, ..clocked(60, 30) });
    let event = serde_json::from_str(r#"{"MovesTakenBack":{"count":1}}"#).unwrap();

    table.play("a1 b1 a2").append(vec![event]);

    assert_eq!(remaining(&table), [90_000, 60_000]);
}

#[test]
fn a_game_that_stalls_before_both_have_moved_is_aborted() {
    let duel = Settings { rules: Preset::Battleship.rules(), ..clocked(600, 0) };
    for (settings, wait_limit) in [
        (clocked(600, 0), MINUTE),
        (duel, 3 * MINUTE),
        (clocked(86_400, 0), DAY),
        (tic_tac_toe(), DAY),
    ] {
        let mut table = TestGame::seated(settings);
        assert_eq!(table.game.deadline(), Some(table.game.waiting_since() + wait_limit));
        let reconnect = table.game.clock().map_or(0, |_| 10 * SECOND);
        assert_eq!(table.outage(9 * DAY).wait(reconnect + wait_limit - 1).result(), None);
        assert_eq!(table.wait(1).result(), Some((None, OutcomeReason::Aborted)));
    }
}

#[test]
fn without_a_clock_two_weeks_of_silence_lose_the_game() {
    let mut table = TestGame::seated(tic_tac_toe());
    assert_eq!(table.play("a1 b1").wait(14 * DAY - 1).result(), None);
    assert_eq!(table.wait(1).result(), Some((Some(Seat::Second), OutcomeReason::Abandonment)));
}

#[test]
fn an_open_game_lasts_while_its_player_is_there() {
    for (settings, wait_limit) in
        [(tic_tac_toe(), 30 * MINUTE), (Settings { invited: Some(BEN), ..tic_tac_toe() }, 7 * DAY)]
    {
        let mut table = TestGame::open(settings);
        assert_eq!(table.wait(30 * DAY).result(), None);

        table.gone_since[Seat::First] = Some(table.now);

        assert_eq!(table.wait(wait_limit - 1).result(), None);
        assert_eq!(table.wait(1).result(), Some((None, OutcomeReason::Aborted)));
    }
}

#[test]
fn a_longer_clock_earns_a_longer_wait_before_the_win_can_be_claimed() {
    for (initial, increment, wait) in
        [(60, 0, 30 * SECOND), (600, 5, 70 * SECOND), (7_200, 0, 5 * MINUTE)]
    {
        let mut table = TestGame::seated(clocked(initial, increment));
        assert_eq!(table.play("a1 b1 a2").refusal(ANN, Action::ClaimWin), "claim-needs-absence");

        table.gone_since[Seat::Second] = Some(table.now);
        assert_eq!(
            table.wait(wait - 1).outage(HOUR).refusal(ANN, Action::ClaimWin),
            "claim-too-early"
        );

        table.wait(1).act(ANN, Action::ClaimWin);
        assert_eq!(table.result(), Some((Some(Seat::First), OutcomeReason::Abandonment)));
    }
}

#[test]
fn only_time_away_on_ones_own_turn_counts() {
    let mut table = TestGame::seated(clocked(600, 0));
    table.play("a1 b1").gone_since[Seat::Second] = Some(table.now);

    assert_eq!(table.wait(5 * MINUTE).refusal(ANN, Action::ClaimWin), "claim-needs-absence");
    assert_eq!(table.play("a2").refusal(ANN, Action::ClaimWin), "claim-too-early");
}

#[test]
fn a_player_without_a_socket_is_present_while_they_keep_moving() {
    let mut table = TestGame::seated(clocked(600, 0));
    table.gone_since[Seat::Second] = Some(table.now);

    table.play("a1 b1 a2").wait(55 * SECOND).play("b2 c3");

    assert_eq!(table.wait(55 * SECOND).refusal(ANN, Action::ClaimWin), "claim-too-early");
}

#[test]
fn nobody_can_claim_a_game_that_is_played_over_days() {
    let mut table = TestGame::seated(clocked(86_400, 0));
    table.gone_since[Seat::Second] = Some(table.now);
    assert_eq!(
        table.play("a1 b1 a2").wait(HOUR).refusal(ANN, Action::ClaimWin),
        "claim-needs-absence"
    );
}
