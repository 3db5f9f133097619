//! A tournament's game always ends in a result.

use gridfold_domain::duel::DuelRules;
use gridfold_domain::tournament::GameResult::{self, *};
use gridfold_domain::*;

use crate::support::*;

fn paired(preset: Preset) -> TestGame {
    TestGame::seated(Settings {
        preset: Some(preset),
        time_control: Some(TimeControl::new(600, 0).unwrap()),
        rated: true,
        tournament: Some(TournamentId::from_bits(1)),
        ..settings(preset.rules())
    })
}

/// The result, and whether it moves ratings.
fn ending(table: &TestGame) -> (GameResult, bool) {
    (GameResult::of(&table.game).unwrap(), table.game.moves_ratings())
}

#[test]
fn whoever_makes_no_first_move_in_time_forfeits() {
    assert_eq!(ending(paired(Preset::Gomoku).wait(MINUTE)), (WonByForfeit(Seat::Second), false));
    assert_eq!(
        ending(paired(Preset::Gomoku).play("a1").wait(MINUTE)),
        (WonByForfeit(Seat::First), false)
    );

    let fleet = Action::Play(Move::PlaceFleet(DuelRules::classic().random_fleet(0)));
    let mut duel = paired(Preset::Battleship);
    assert_eq!(ending(duel.act(BEN, fleet).wait(3 * MINUTE)), (WonByForfeit(Seat::Second), false));
}

#[test]
fn if_neither_shows_neither_scores() {
    let mut table = paired(Preset::Gomoku);
    table.gone_since[Seat::Second] = Some(table.now - 1);
    assert_eq!(ending(table.wait(MINUTE)), (NeitherShowed, false));

    assert_eq!(ending(paired(Preset::Battleship).wait(3 * MINUTE)), (NeitherShowed, false));
}

#[test]
fn leaving_resigns_in_every_preset_from_the_first_instant() {
    for preset in Preset::ALL {
        assert_eq!(ending(paired(preset).act(ANN, Action::Leave)), (Won(Seat::Second), false));
    }
    let mut under_way = paired(Preset::Gomoku);
    assert_eq!(ending(under_way.play("a1 b1").act(BEN, Action::Leave)), (Won(Seat::First), true));
}

#[test]
fn there_are_draws_but_no_rematches() {
    let mut table = paired(Preset::Gomoku);
    table.act(ANN, Action::Offer(OfferKind::Draw)).act(BEN, Action::Offer(OfferKind::Draw));

    assert_eq!(ending(&table), (Drawn, false));
    assert_eq!(table.refusal(ANN, Action::Offer(OfferKind::Rematch)), "tournament-no-rematch");
}
