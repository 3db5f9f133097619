//! A game with its log and a clock, to play by hand.

use gridfold_domain::line::{LineBoard, LineRules};
use gridfold_domain::*;

pub const ANN: PlayerId = PlayerId::from_bits(1);
pub const BEN: PlayerId = PlayerId::from_bits(2);
pub const CAT: PlayerId = PlayerId::from_bits(3);

pub struct TestGame {
    pub game: Game,
    pub log: Vec<Recorded>,
    pub now: Timestamp,
    pub outages: Vec<Outage>,
    pub gone_since: BySeat<Option<Timestamp>>,
}

pub fn settings(rules: Rules) -> Settings {
    Settings::casual("Test", ANN, rules)
}

pub fn tic_tac_toe() -> Settings {
    Settings { preset: Some(Preset::TicTacToe), ..settings(Preset::TicTacToe.rules()) }
}

pub fn cell(label: &str) -> Cell {
    Cell::from_label(label).unwrap()
}

pub fn place(label: &str) -> Action {
    Action::Play(Move::Place(cell(label)))
}

pub fn ship(name: &str, labels: &str) -> ShipDraft {
    let name = (!name.is_empty()).then(|| name.into());
    ShipDraft { name, cells: labels.split_whitespace().map(cell).collect() }
}

/// A board after these moves, in the notation of its rules.
pub fn board_after(rules: LineRules, moves: &str) -> LineBoard {
    let mut board = LineBoard::new(rules);
    for typed in moves.split_whitespace() {
        board.play(&rules.read_move(typed).unwrap()).unwrap();
    }
    board
}

/// Rows of `x`, `o` and `_`, with anything else between them.
pub fn cells(picture: &str) -> Vec<Option<Seat>> {
    let content = |c| {
        [('x', Some(Seat::First)), ('o', Some(Seat::Second)), ('_', None)]
            .into_iter()
            .find(|it| it.0 == c)
    };
    picture.chars().filter_map(content).map(|it| it.1).collect()
}

/// The name of the reason. Also checks that the message has a value for each of its arguments.
pub fn why<T>(result: Result<T, Refusal>) -> &'static str {
    let Err(refusal) = result else { panic!("it was accepted") };
    for name in refusal.reason.template.split(['{', '}']).skip(1).step_by(2) {
        assert!(refusal.argument(name).is_some(), "{} lacks {name}", refusal.reason.name);
    }
    refusal.reason.name
}

impl TestGame {
    /// Ann's game, with a free seat.
    pub fn open(settings: Settings) -> Self {
        let now = Timestamp(1_000_000);
        let log = Recorded::sequence(Version::NONE, now, Game::create(settings).unwrap());
        Self {
            game: Game::fold(&log).unwrap(),
            log,
            now,
            outages: Vec::new(),
            gone_since: BySeat::default(),
        }
    }

    /// Ann against Ben.
    pub fn seated(settings: Settings) -> Self {
        let mut table = Self::open(settings);
        table.act(BEN, Action::Join);
        table
    }

    pub fn context(&self) -> Context<'_> {
        Context {
            now: self.now,
            outages: &self.outages,
            gone_since: self.gone_since,
            rematch_id: GameId::from_bits(7),
        }
    }

    pub fn send(&mut self, command: &Command) -> Result<(), Refusal> {
        let events = self.game.decide(command, &self.context())?;
        self.append(events);
        Ok(())
    }

    pub fn act(&mut self, player: PlayerId, action: Action) -> &mut Self {
        self.send(&Command::new(player, action)).unwrap();
        self
    }

    pub fn refusal(&mut self, player: PlayerId, action: Action) -> &'static str {
        why(self.send(&Command::new(player, action)))
    }

    /// Places pieces for whoever is to move.
    pub fn play(&mut self, labels: &str) -> &mut Self {
        for label in labels.split_whitespace() {
            self.act(self.game.player(self.game.turn().unwrap()).unwrap(), place(label));
        }
        self
    }

    pub fn wait(&mut self, duration: Millis) -> &mut Self {
        self.now = self.now + duration;
        while let Some(event) = self.game.due_event(&self.context()) {
            self.append(vec![event]);
        }
        self
    }

    pub fn outage(&mut self, duration: Millis) -> &mut Self {
        self.outages.push(Outage { from: self.now, until: self.now + duration });
        self.wait(duration)
    }

    pub fn result(&self) -> Option<(Option<Seat>, OutcomeReason)> {
        self.game.outcome().map(|outcome| (outcome.winner, outcome.reason))
    }

    pub fn append(&mut self, events: Vec<Event>) {
        for recorded in Recorded::sequence(self.game.version(), self.now, events) {
            self.game.evolve(&recorded).unwrap();
            self.log.push(recorded);
        }
    }
}
