//! Stored events must stay readable for good. Add fixtures; never change one.

use std::collections::BTreeSet;

use gridfold_domain::tournament::*;
use gridfold_domain::{InvalidEvent, Recorded};

use crate::simulation::*;

/// One tournament a line: a list of recorded events.
const FORMAT_1: &str = include_str!("../fixtures/tournaments-1.jsonl");

fn streams() -> impl Iterator<Item = Vec<Recorded<Event>>> {
    FORMAT_1.lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn tournaments_stored_in_format_1_fold_to_their_standings_and_are_written_alike() {
    let mut kinds = BTreeSet::new();
    let mut tables = Vec::new();
    for (stream, line) in streams().zip(FORMAT_1.lines()) {
        assert_eq!(serde_json::to_string(&stream).unwrap(), line);
        let name = |it: &Recorded<Event>| {
            Some(serde_json::to_string(&it.event).ok()?.split('"').nth(1)?.to_owned())
        };
        kinds.extend(stream.iter().map(name));
        let tournament = fold(&stream);
        let line = |it: &Standing| (it.player.bits(), it.rank, f64::from(it.points));
        tables
            .push((tournament.status(), tournament.standings().lines().iter().map(line).collect()));
    }

    assert_eq!(
        tables,
        [
            (Status::Finished, vec![(3, 1, 3.0), (1, 2, 2.5), (2, 3, 2.5)]),
            (Status::Finished, vec![(1, 1, 0.0), (2, 1, 0.0)]),
            (Status::Cancelled, vec![]),
        ]
    );
    assert_eq!(kinds.len(), 12, "{kinds:?}");
}

#[test]
fn an_event_out_of_place_is_invalid_or_folds_and_never_panics() {
    let events: Vec<_> = streams().flatten().collect();
    let mut invalid = 0;
    for stream in streams() {
        for before in (1..=stream.len()).map(|length| fold(&stream[..length])) {
            for recorded in &events {
                let (mut after, version) = (before.clone(), before.version().next());
                match after.evolve(&Recorded { version, ..recorded.clone() }) {
                    Ok(()) => assert_eq!(after.standings().lines().len(), after.entrants().len()),
                    Err(error) => {
                        assert_eq!((error, &after), (InvalidEvent(version), &before));
                        invalid += 1;
                    }
                }
            }
        }
    }
    assert!(invalid > 0);
}
