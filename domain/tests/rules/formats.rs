//! Stored events must stay readable for good. Add fixtures; never change one.

use std::collections::BTreeSet;

use gridfold_domain::*;

use crate::support::*;

/// One game a line: a list of recorded events.
const FORMAT_1: &str = include_str!("../fixtures/format-1.jsonl");

#[test]
fn games_stored_in_format_1_fold_to_their_results_and_are_written_alike() {
    let mut kinds = BTreeSet::new();
    let mut results = Vec::new();
    for line in FORMAT_1.lines() {
        let stream: Vec<Recorded> = serde_json::from_str(line).unwrap();
        assert_eq!(serde_json::to_string(&stream).unwrap(), line);
        kinds.extend(stream.iter().map(|it| {
            serde_json::to_string(&it.event).unwrap().split('"').nth(1).unwrap().to_owned()
        }));
        let game = Game::fold(&stream).unwrap();
        results.push((game.move_count(), game.outcome().map(|it| (it.winner, it.reason))));
    }

    let first_wins_by = |reason| Some((Some(Seat::First), reason));
    assert_eq!(
        results,
        [
            (7, first_wins_by(OutcomeReason::Line)),
            (8, first_wins_by(OutcomeReason::FleetSunk)),
            (4, None)
        ]
    );
    assert_eq!(kinds.len(), 14, "{kinds:?}");
}

#[test]
fn no_instant_or_credit_overflows_the_fold() {
    let clocked: Vec<Recorded> = serde_json::from_str(FORMAT_1.lines().next().unwrap()).unwrap();
    for (index, extreme) in (0..clocked.len()).flat_map(|at| [(at, i64::MIN), (at, i64::MAX)]) {
        let mut stream = clocked.clone();
        stream[index].at = Timestamp(extreme);
        if let Event::TimeCredited { millis } = &mut stream[index].event {
            *millis = extreme;
        }

        let game = Game::fold(&stream[..=index]).unwrap();
        let now = Context::at(Timestamp(2_000_000));
        let is_due = game.deadline().is_some_and(|deadline| deadline <= now.now);
        assert!(is_due || game.due_event(&now).is_none(), "{index} {extreme}");
        assert_eq!(Game::fold(&stream).unwrap().move_count(), 7);
    }
}

#[test]
fn a_piece_whose_side_does_not_lead_to_its_cell_is_a_misfit() {
    let damaged = FORMAT_1.lines().next().unwrap().replacen("Right", "Left", 1);
    let stream: Vec<Recorded> = serde_json::from_str(&damaged).unwrap();

    assert_eq!(Game::fold(&stream).err(), Some(InvalidEvent(Version(4))));
}

#[test]
fn a_commands_json_never_changes_because_receipts_hash_it() {
    let actions = [
        Action::Join,
        place("b1"),
        Action::Offer(OfferKind::Draw),
        Action::AcceptOffer(Version(4)),
    ];
    assert_eq!(
        serde_json::to_string(&actions).unwrap(),
        r#"["Join",{"Play":{"Place":[0,1]}},{"Offer":"Draw"},{"AcceptOffer":4}]"#
    );
}

#[test]
fn damaged_rules_are_not_read() {
    for damaged in [
        r#"{"Line":{"placement":"Drop","rows":0,"columns":7,"inARow":4}}"#,
        r#"{"Duel":{"size":3,"shipLengths":[9]}}"#,
        r#"{"Marking":{"size":3,"ships":[{"name":"Tug","cells":[[3,3]]}]}}"#,
    ] {
        assert!(serde_json::from_str::<Rules>(damaged).is_err(), "{damaged}");
    }
}
