//! A game as the server has confirmed it, and the viewer's commands that are not yet in its log.

use std::mem::discriminant;

use domain::{
    Action, Command, Context, Event, Game, InvalidEvent, Move, PlayerId, Recorded, Refusal, Seat,
    Timestamp, Version, reasons,
};
use rpds::Vector;

use super::outbox::Unsent;

/// How many marks may await their replies at once.
const MAX_IN_FLIGHT: usize = 16;

#[derive(Clone, Debug, PartialEq)]
struct Pending {
    command: Unsent,
    stage: Stage,
    /// Its event has arrived, which can happen before its reply does.
    has_event: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Queued,
    Sent,
    /// It is in the log, at this version or before.
    Stored(Version),
}

#[derive(Clone, Debug)]
pub struct OptimisticGame {
    viewer: Option<PlayerId>,
    log: Vector<Recorded>,
    /// The last event before `log`, if the game came from a snapshot.
    skipped: (Version, Timestamp),
    confirmed: Game,
    /// Oldest first.
    queue: Vec<Pending>,
    shown: Game,
}

impl OptimisticGame {
    pub fn begin(viewer: Option<PlayerId>, first: Recorded) -> Result<Self, InvalidEvent> {
        let game = Game::begin(&first)?;
        let log = Vector::new().push_back(first);
        let skipped = (Version::NONE, game.created_at());
        Ok(Self { viewer, log, skipped, confirmed: game.clone(), queue: Vec::new(), shown: game })
    }

    /// Skips to a snapshot. False if it does not fit.
    pub fn resume(&mut self, snapshot: &str) -> bool {
        let Some(game) = self.confirmed.resumed(snapshot) else { return false };
        (self.log, self.skipped) = (Vector::new(), (game.version(), game.updated_at()));
        self.confirmed = game;
        self.recompute();
        true
    }

    pub fn viewer(&self) -> Option<PlayerId> {
        self.viewer
    }

    /// The viewer's seat.
    pub fn seat(&self) -> Option<Seat> {
        self.confirmed.seat_of(self.viewer?)
    }

    /// The confirmed events, less those that a snapshot has skipped.
    pub fn log(&self) -> &Vector<Recorded> {
        &self.log
    }

    pub fn confirmed(&self) -> &Game {
        &self.confirmed
    }

    /// The confirmed game with the pending moves that can be predicted. Only the server ends a game.
    pub fn shown(&self) -> &Game {
        &self.shown
    }

    /// What the viewer has asked for that is not yet in the log, oldest first.
    pub fn pending(&self) -> impl Iterator<Item = &Action> {
        self.queue.iter().filter(|it| !it.has_event).map(|it| &it.command.action)
    }

    /// Those of [`Self::pending`] that the server is not known to have.
    pub fn unsent(&self) -> impl Iterator<Item = &Action> {
        let unsent = |it: &&Pending| !it.has_event && !matches!(it.stage, Stage::Stored(_));
        self.queue.iter().filter(unsent).map(|it| &it.command.action)
    }

    /// Whether the rules would let the viewer do this now.
    pub fn allows(&self, action: Action) -> bool {
        self.dry_run(action).is_some()
    }

    /// Whether this would end the game without a result.
    pub fn would_abort(&self, action: Action) -> bool {
        self.dry_run(action).into_iter().flatten().any(
            |event| matches!(event, Event::GameFinished { outcome, .. } if outcome.is_aborted()),
        )
    }

    fn dry_run(&self, action: Action) -> Option<Vec<Event>> {
        let context = Context::at(self.confirmed.created_at());
        self.confirmed.decide(&Command::new(self.viewer?, action), &context).ok()
    }

    /// Whether the log has another event at this one's version. Names and fleets are left out of
    /// the comparison, since they depend on who asks and when.
    pub fn contradicts(&self, recorded: &Recorded) -> bool {
        let (skipped, skipped_at) = self.skipped;
        if recorded.version <= skipped {
            return recorded.version == skipped && recorded.at != skipped_at;
        }
        let held = self.log.get((recorded.version.0 - skipped.0 - 1) as usize);
        held.is_some_and(|held| {
            held.at != recorded.at || discriminant(&held.event) != discriminant(&recorded.event)
        })
    }

    /// Folds in events from the server. One that is already known is skipped.
    pub fn receive(
        &mut self,
        events: impl IntoIterator<Item = Recorded>,
    ) -> Result<(), InvalidEvent> {
        let folded = events.into_iter().try_for_each(|recorded| self.fold(recorded));
        self.recompute();
        folded
    }

    /// Queues a command and returns it, unless it is a move that the rules already refuse or a
    /// second click.
    pub fn enqueue(
        &mut self,
        key: String,
        action: Action,
        now: Timestamp,
    ) -> Result<Option<Unsent>, Refusal> {
        let player = self.viewer.ok_or(reasons::NOT_SEATED)?;
        let expected_version = match &action {
            Action::Play(Move::Mark(_) | Move::PlaceFleet(_)) | Action::ResetBoard => None,
            _ if self.pending().any(|pending| *pending == action) => return Ok(None),
            Action::Play(_) => Some(self.confirmed.version()),
            _ => None,
        };
        if let Action::Play(_) = action {
            reasons::NOT_YOUR_TURN.when(self.pending().any(is_shot))?;
            self.shown.decide(&Command::new(player, action.clone()), &Context::at(now))?;
        }
        let after = self.shown.version();
        let command = Unsent { key, player, action, expected_version, made_at: now, after };
        let pending = Pending { command: command.clone(), stage: Stage::Queued, has_event: false };
        pending.predict(&mut self.shown);
        self.queue.push(pending);
        Ok(Some(command))
    }

    /// Queues the viewer's commands from an earlier visit or another tab. One whose event is in the
    /// log already goes again too, since only the server knows that for sure.
    pub fn restore(&mut self, commands: Vec<Unsent>) {
        for command in commands {
            let is_known = self.queue.iter().any(|it| it.command.key == command.key);
            if Some(command.player) == self.viewer && !is_known {
                let mut since =
                    (command.after.0 - self.skipped.0.0).max(0) as usize..self.log.len();
                let mut pending = Pending { command, stage: Stage::Queued, has_event: false };
                pending.has_event = since.any(|at| pending.causes(&self.log[at].event));
                self.queue.push(pending);
            }
        }
        self.recompute();
    }

    /// The commands to send now. Marks are sent together, since they give the same board in any
    /// order. Anything else waits for the reply before it, so that a retry cannot overtake or be overtaken.
    pub fn dispatch(&mut self) -> Vec<Unsent> {
        let mut unanswered =
            self.queue.iter_mut().filter(|it| !matches!(it.stage, Stage::Stored(_))).peekable();
        let together = unanswered.peek().is_some_and(|first| first.is_mark());
        unanswered
            .take(if together { MAX_IN_FLIGHT } else { 1 })
            .take_while(|pending| pending.is_mark() == together)
            .filter(|pending| pending.stage == Stage::Queued)
            .map(|pending| {
                pending.stage = Stage::Sent;
                pending.command.clone()
            })
            .collect()
    }

    /// The server has stored the command, and the game was then at `version`.
    pub fn accept(&mut self, key: &str, version: Version) {
        for pending in self.queue.iter_mut().filter(|pending| pending.command.key == key) {
            pending.stage = Stage::Stored(version);
        }
        self.recompute();
    }

    pub fn roll_back(&mut self, key: &str) {
        self.queue.retain(|pending| pending.command.key != key);
        self.recompute();
    }

    fn fold(&mut self, recorded: Recorded) -> Result<(), InvalidEvent> {
        if recorded.version <= self.confirmed.version() {
            return Ok(());
        }
        self.confirmed.evolve(&recorded)?;
        let mut awaited =
            self.queue.iter_mut().filter(|it| it.stage != Stage::Queued && !it.has_event);
        if let Some(cause) = awaited.find(|pending| pending.causes(&recorded.event)) {
            cause.has_event = true;
        }
        self.log.push_back_mut(recorded);
        Ok(())
    }

    /// Drops the commands that are in the log, and applies the others to the confirmed game again.
    fn recompute(&mut self) {
        let version = self.confirmed.version();
        self.queue.retain(|it| !matches!(it.stage, Stage::Stored(stored) if stored <= version));
        self.shown = self.confirmed.clone();
        for pending in self.queue.iter().filter(|pending| !pending.has_event) {
            pending.predict(&mut self.shown);
        }
    }
}

impl Pending {
    fn is_mark(&self) -> bool {
        matches!(self.command.action, Action::Play(Move::Mark(_)))
    }

    /// Plays the move on `game`, unless its result is hidden or it no longer fits.
    fn predict(&self, game: &mut Game) {
        let &Unsent { player, ref action, expected_version, made_at, .. } = &self.command;
        if !matches!(action, Action::Play(_) | Action::ResetBoard) || is_shot(action) {
            return;
        }
        let command = Command { player, action: action.clone(), expected_version };
        let events = game.decide(&command, &Context::at(made_at)).unwrap_or_default();
        if let Some(event) = events.into_iter().next() {
            let recorded = Recorded { version: game.version().next(), at: made_at, event };
            game.evolve(&recorded).expect("a decided event fits");
        }
    }

    fn causes(&self, event: &Event) -> bool {
        match (&self.command.action, event) {
            (Action::Play(Move::Mark(asked)), Event::CellMarked { cell, .. }) => asked == cell,
            // Nobody else can move while it is the viewer's turn.
            (Action::Play(_), Event::PiecePlayed(_) | Event::ShotFired { .. })
            | (Action::ResetBoard, Event::BoardReset {}) => true,
            _ => false,
        }
    }
}

fn is_shot(action: &Action) -> bool {
    matches!(action, Action::Play(Move::Fire(_)))
}

#[cfg(test)]
#[path = "state_tests.rs"]
mod tests;
