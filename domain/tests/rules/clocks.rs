//! Clocks, and the deadlines that keep a game from being held hostage.

use gridfold_domain::*;

use crate::table::*;

fn clocked(initial: i32, increment: i32) -> Settings {
    Settings { time_control: Some(TimeControl::new(initial, increment).unwrap()), ..tic_tac_toe() }
}

fn remaining(table: &Table) -> [Millis; 2] {
    Seat::BOTH.map(|seat| table.game.clock().unwrap().remaining(seat, table.now))
}

#[test]
fn clocks_run_once_both_have_moved_and_each_move_earns_the_increment() {
    let mut table = Table::seated(clocked(60, 2));
    table.wait(9 * SECOND).play("a1").wait(9 * SECOND).play("b1");
    assert_eq!(remaining(&table), [60_000, 60_000]);

    table.wait(10 * SECOND).play("a2").wait(5 * SECOND);

    assert_eq!(remaining(&table), [52_000, 55_000]);
    assert_eq!(table.game.deadline(), Some(table.now + 55_000));
}

#[test]
fn a_flag_falls_when_the_time_is_up_and_not_before() {
    let mut table = Table::seated(clocked(60, 0));
    assert_eq!(table.play("a1 b1").wait(MINUTE - 1).result(), None);

    assert_eq!(table.wait(1).result(), Some((Some(Seat::Second), OutcomeReason::Timeout)));
    assert_eq!(remaining(table.wait(HOUR)), [0, 60_000]);
    assert_eq!(table.game.deadline(), None);
}

#[test]
fn a_clock_never_passes_fourteen_days() {
    let fortnight = 14 * 24 * 3600;
    assert_eq!(remaining(Table::seated(clocked(fortnight, 60)).play("a1 b1 a2"))[0], 14 * DAY);
    assert_eq!(why(TimeControl::new(fortnight + 1, 0)), "initial-time");
    assert_eq!(why(TimeControl::new(60, -1)), "increment");
}

#[test]
fn an_outage_is_charged_to_nobody_and_credited_once() {
    let mut table = Table::seated(clocked(60, 0));

    table
        .outage(HOUR)
        .play("a1 b1")
        .wait(10 * SECOND)
        .outage(HOUR)
        .wait(SECOND)
        .outage(DAY)
        .wait(SECOND);

    assert_eq!(remaining(&table), [48_000, 60_000]);
}

#[test]
fn a_game_that_stalls_before_both_have_moved_is_aborted() {
    let duel = Settings { rules: Preset::Battleship.rules(), ..clocked(600, 0) };
    for (settings, patience) in [
        (clocked(600, 0), MINUTE),
        (duel, 3 * MINUTE),
        (clocked(86_400, 0), DAY),
        (tic_tac_toe(), DAY),
    ] {
        let mut table = Table::seated(settings);
        assert_eq!(table.game.deadline(), Some(table.game.waiting_since() + patience));
        assert_eq!(table.outage(9 * DAY).wait(patience - 1).result(), None);
        assert_eq!(table.wait(1).result(), Some((None, OutcomeReason::Aborted)));
    }
}

#[test]
fn without_a_clock_two_weeks_of_silence_lose_the_game() {
    let mut table = Table::seated(tic_tac_toe());
    assert_eq!(table.play("a1 b1").wait(14 * DAY - 1).result(), None);
    assert_eq!(table.wait(1).result(), Some((Some(Seat::Second), OutcomeReason::Abandonment)));
}

#[test]
fn an_open_game_lasts_while_its_player_is_there() {
    for (settings, patience) in
        [(tic_tac_toe(), 30 * MINUTE), (Settings { invited: Some(BEN), ..tic_tac_toe() }, 7 * DAY)]
    {
        let mut table = Table::open(settings);
        assert_eq!(table.wait(30 * DAY).result(), None);

        table.gone_since[Seat::First] = Some(table.now);

        assert_eq!(table.wait(patience - 1).result(), None);
        assert_eq!(table.wait(1).result(), Some((None, OutcomeReason::Aborted)));
    }
}

#[test]
fn the_win_can_be_claimed_thirty_seconds_after_the_opponent_dropped_out() {
    let mut table = Table::seated(clocked(600, 0));
    assert_eq!(table.play("a1 b1").refusal(ANN, Action::ClaimWin), "claim-needs-absence");

    table.gone_since[Seat::Second] = Some(table.now);
    assert_eq!(
        table.wait(29 * SECOND).outage(HOUR).refusal(ANN, Action::ClaimWin),
        "claim-too-early"
    );

    table.wait(SECOND).act(ANN, Action::ClaimWin);
    assert_eq!(table.result(), Some((Some(Seat::First), OutcomeReason::Abandonment)));
}

#[test]
fn a_player_without_a_socket_is_present_while_they_keep_moving() {
    let mut table = Table::seated(clocked(600, 0));
    table.gone_since[Seat::Second] = Some(table.now);

    table
        .play("a1 b1")
        .wait(25 * SECOND)
        .play("a2")
        .wait(4 * SECOND)
        .play("b2")
        .wait(20 * SECOND)
        .play("c3");

    assert_eq!(table.wait(5 * SECOND).refusal(ANN, Action::ClaimWin), "claim-too-early");
}

#[test]
fn nobody_can_claim_a_game_that_is_played_over_days() {
    let mut table = Table::seated(clocked(86_400, 0));
    table.gone_since[Seat::Second] = Some(table.now);
    assert_eq!(
        table.play("a1 b1").wait(HOUR).refusal(ANN, Action::ClaimWin),
        "claim-needs-absence"
    );
}
