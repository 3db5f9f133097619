use gridfold_domain::Action::{AcceptOffer, DismissOffer, Offer};
use gridfold_domain::OfferKind::{Draw, Rematch, Takeback};
use gridfold_domain::{Action, Game, OutcomeReason, Recorded, Seat, Settings, Version};

use crate::support::*;

#[test]
fn two_draw_offers_that_cross_are_an_agreement() {
    let mut table = TestGame::seated(tic_tac_toe());
    table.act(ANN, Offer(Draw));
    assert_eq!(table.refusal(ANN, Offer(Draw)), "offer-already-made");
    assert_eq!(table.refusal(ANN, AcceptOffer(Version(4))), "offer-own");

    table.act(BEN, Offer(Draw));

    assert_eq!(table.result(), Some((None, OutcomeReason::Agreement)));
}

#[test]
fn an_offer_lapses_with_a_move_or_when_it_is_dismissed() {
    let mut table = TestGame::seated(tic_tac_toe());

    table.act(BEN, Offer(Draw)).play("a1");
    assert_eq!(table.refusal(ANN, AcceptOffer(Version(4))), "offer-closed");

    table.act(BEN, Offer(Draw)).act(ANN, DismissOffer(Version(6)));
    assert_eq!(table.game.open_offers(), []);
}

#[test]
fn a_takeback_goes_to_just_before_the_askers_last_move() {
    for (asker, other, moves_left) in [(ANN, BEN, 2), (BEN, ANN, 1)] {
        let mut table = TestGame::seated(Settings { allow_takebacks: true, ..tic_tac_toe() });
        assert_eq!(table.refusal(asker, Offer(Takeback)), "nothing-to-take-back");

        table.play("a1 b1 a2").act(asker, Offer(Takeback)).act(other, AcceptOffer(Version(7)));

        assert_eq!(table.game.move_count(), moves_left);
        assert_eq!(table.game.turn(), table.game.seat_of(asker));
    }
}

#[test]
fn moves_are_final_by_default() {
    assert_eq!(
        TestGame::seated(tic_tac_toe()).play("a1").refusal(ANN, Offer(Takeback)),
        "takebacks-off"
    );
}

#[test]
fn a_rematch_swaps_the_seats_and_happens_once() {
    let mut table = TestGame::open(Settings { invited: Some(BEN), ..tic_tac_toe() });
    assert_eq!(why(table.game.create_rematch()), "rematch-too-early");
    assert_eq!(table.act(BEN, Action::Join).refusal(ANN, Offer(Rematch)), "rematch-too-early");

    table.act(ANN, Action::Resign).act(ANN, Offer(Rematch)).act(BEN, Offer(Rematch));

    assert_eq!(table.game.rematch(), Some(table.context().rematch_id));
    assert_eq!(table.refusal(ANN, Offer(Rematch)), "rematch-exists");
    let events = Recorded::sequence(Version::NONE, table.now, table.game.create_rematch().unwrap());
    let rematch = Game::fold(&events).unwrap();
    assert_eq!(Seat::BOTH.map(|seat| rematch.player(seat)), [Some(BEN), Some(ANN)]);
}
