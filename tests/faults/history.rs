//! What the clients were told, and whether the log bears them out.

use std::collections::BTreeMap;

use domain::{Cell, Event, Recorded, Version};

/// Every game's events, as the database has them at the end.
pub type Log = BTreeMap<String, Vec<Recorded>>;

/// A command, or an event that only that command causes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    Create,
    Join,
    Play(Cell),
    Resign,
}

/// One game, as its clients lived it. Its players send one command at a time, and repeat each
/// under its key until it is answered, so the log must hold exactly these.
#[derive(Debug, Clone, Default)]
pub struct Story {
    pub game: String,
    /// Each with the version of the game in its reply.
    pub acknowledged: Vec<(Deed, Version)>,
    pub watchers: Vec<Vec<Recorded>>,
    /// Answers that no client who keeps to the rules should get.
    pub surprises: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Anomaly {
    /// The log does not have an acknowledged command, as of the version that was acknowledged.
    Lost(Deed, Version),
    /// The log has one command more than was sent, as when a retry is stored again.
    Extra(Version),
    /// The log has a game whose creation was never acknowledged.
    ExtraGame,
    GapInLog(Version),
    /// A watcher got another version when this one was due.
    OutOfOrder(Version),
    /// A watcher saw an event that the log does not have.
    Phantom(Version),
    /// A watcher never got this version, which was acknowledged.
    Undelivered(Version),
    Surprise(String),
}

/// The anomalies, each with its game.
pub fn check(stories: &[Story], log: &Log) -> Vec<(String, Anomaly)> {
    let told = stories.iter().flat_map(|story| {
        let events = log.get(&story.game).map_or(&[][..], Vec::as_slice);
        story.check(events).into_iter().map(|anomaly| (story.game.clone(), anomaly))
    });
    let untold = log.keys().filter(|game| stories.iter().all(|story| story.game != **game));
    told.chain(untold.map(|game| (game.clone(), Anomaly::ExtraGame))).collect()
}

impl Story {
    fn check(&self, log: &[Recorded]) -> Vec<Anomaly> {
        let mut found = Vec::from_iter(first_gap(log).map(Anomaly::GapInLog));
        found.extend(self.check_commands(log));
        found.extend(self.watchers.iter().filter_map(|seen| self.check_watcher(seen, log)));
        found.extend(self.surprises.iter().cloned().map(Anomaly::Surprise));
        found
    }

    /// Only the first difference, as all that follows is shifted by it.
    fn check_commands(&self, log: &[Recorded]) -> Option<Anomaly> {
        let mut stored = log.iter().filter_map(|it| Some((deed(it)?, it.version)));
        let mut previous = None;
        for &(sent, version) in &self.acknowledged {
            match stored.next() {
                Some((deed, at)) if deed == sent && at <= version => {}
                Some((deed, at)) if Some(deed) == previous => return Some(Anomaly::Extra(at)),
                _ => return Some(Anomaly::Lost(sent, version)),
            }
            if log.last().is_none_or(|last| last.version < version) {
                return Some(Anomaly::Lost(sent, version));
            }
            previous = Some(sent);
        }
        stored.next().map(|(_, version)| Anomaly::Extra(version))
    }

    fn check_watcher(&self, seen: &[Recorded], log: &[Recorded]) -> Option<Anomaly> {
        let phantom = seen.iter().find(|event| !log.contains(event));
        let next = Version(seen.len() as i32 + 1);
        let is_owed = self.acknowledged.last().is_some_and(|&(_, last)| next <= last);
        let unordered = first_gap(seen).map(Anomaly::OutOfOrder);
        unordered
            .or(phantom.map(|event| Anomaly::Phantom(event.version)))
            .or(is_owed.then_some(Anomaly::Undelivered(next)))
    }
}

fn first_gap(events: &[Recorded]) -> Option<Version> {
    let due = (1..).map(Version);
    due.zip(events).find(|(due, event)| event.version != *due).map(|(due, _)| due)
}

fn deed(recorded: &Recorded) -> Option<Deed> {
    match &recorded.event {
        Event::GameCreated { .. } => Some(Deed::Create),
        // The creator sits down as part of the creation.
        Event::PlayerJoined { .. } if recorded.version > Version(2) => Some(Deed::Join),
        Event::PiecePlayed(piece) => Some(Deed::Play(piece.cell)),
        Event::CellMarked { cell, .. } => Some(Deed::Play(*cell)),
        Event::GameFinished { .. } => Some(Deed::Resign),
        _ => None,
    }
}

mod tests {
    use domain::Timestamp;

    use super::*;

    const A1: Cell = Cell { row: 0, column: 0 };
    const B1: Cell = Cell { row: 0, column: 1 };

    fn mark(version: i32, cell: Cell) -> Recorded {
        let event = Event::CellMarked { cell, mark: None };
        Recorded { version: Version(version), at: Timestamp(0), event }
    }

    /// The anomalies in a sound history of two marks, once `spoil` has changed it.
    fn after(spoil: impl FnOnce(&mut Story, &mut Vec<Recorded>)) -> Vec<Anomaly> {
        let mut log = vec![mark(1, A1), mark(2, B1)];
        let acknowledged = vec![(Deed::Play(A1), Version(1)), (Deed::Play(B1), Version(2))];
        let mut story = Story { acknowledged, watchers: vec![log.clone()], ..Story::default() };
        spoil(&mut story, &mut log);
        let found = check(&[story], &[(String::new(), log)].into());
        found.into_iter().map(|(_, anomaly)| anomaly).collect()
    }

    #[test]
    fn a_sound_history_passes() {
        assert_eq!(after(|_, _| {}), []);
    }

    #[test]
    fn a_lost_or_replaced_event_is_found_by_player_and_watcher_alike() {
        let lost = [Anomaly::Lost(Deed::Play(B1), Version(2)), Anomaly::Phantom(Version(2))];
        assert_eq!(after(|_, log| log.truncate(1)), lost);
        assert_eq!(after(|_, log| log[1] = mark(2, Cell { row: 5, column: 5 })), lost);
        assert_eq!(after(|_, log| log[1].at = Timestamp(1)), [Anomaly::Phantom(Version(2))]);
    }

    #[test]
    fn a_reply_must_name_a_version_that_holds_its_command() {
        for version in [Version(1), Version(3)] {
            let found = after(|story, _| story.acknowledged[1].1 = version);
            assert_eq!(found[0], Anomaly::Lost(Deed::Play(B1), version));
        }
    }

    #[test]
    fn a_command_that_was_stored_twice_is_found() {
        assert_eq!(after(|_, log| log.push(mark(3, B1))), [Anomaly::Extra(Version(3))]);
        let found = after(|_, log| *log = vec![mark(1, A1), mark(2, A1), mark(3, B1)]);
        assert_eq!(found[0], Anomaly::Extra(Version(2)));
    }

    #[test]
    fn a_game_too_few_or_too_many_is_found() {
        let found = after(|story, _| story.game = "another".into());
        assert_eq!(found[0], Anomaly::Lost(Deed::Play(A1), Version(1)));
        assert_eq!(found.last(), Some(&Anomaly::ExtraGame));
    }

    #[test]
    fn a_gap_in_the_log_is_found() {
        assert_eq!(after(|_, log| log[1].version = Version(3))[0], Anomaly::GapInLog(Version(2)));
    }

    #[test]
    fn a_watcher_who_skips_repeats_or_stops_short_is_found() {
        let seeing = |events| after(|story, _| story.watchers.push(events));
        assert_eq!(seeing(vec![mark(2, B1)]), [Anomaly::OutOfOrder(Version(1))]);
        assert_eq!(seeing(vec![mark(1, A1), mark(1, A1)]), [Anomaly::OutOfOrder(Version(2))]);
        assert_eq!(seeing(vec![mark(1, A1)]), [Anomaly::Undelivered(Version(2))]);
    }

    #[test]
    fn a_refusal_is_reported() {
        let found = after(|story, _| story.surprises.push("NOT_YOUR_TURN".into()));
        assert_eq!(found, [Anomaly::Surprise("NOT_YOUR_TURN".into())]);
    }
}
