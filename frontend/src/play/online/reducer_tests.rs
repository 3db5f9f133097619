use domain::{
    Cell, Preset, Rules, Settings, ShipDraft, Status, duel::DuelRules, marking::MarkingRules,
};

use super::*;

const ME: PlayerId = PlayerId::from_bits(1);
const OPPONENT: PlayerId = PlayerId::from_bits(2);
const NOW: Timestamp = Timestamp(0);

/// The real rules, with nothing hidden.
struct Server(Game);

impl Server {
    /// The events that the command causes, as `ME` sees them.
    fn carry_out(&mut self, command: &Command) -> Vec<Recorded> {
        let events = self.0.decide(command, &Context::at(NOW)).expect("a legal command");
        let recorded = Recorded::sequence(self.0.version(), NOW, events);
        recorded.iter().for_each(|next| self.0.evolve(next).expect("it fits"));
        recorded.iter().map(|next| (*next.view(Some(ME))).clone()).collect()
    }

    fn tell(&mut self, ledger: &mut Ledger, player: PlayerId, action: Action) {
        ledger.receive(self.carry_out(&Command::new(player, action))).expect("it fits");
    }
}

fn start(rules: Rules) -> (Server, Ledger) {
    let settings = Settings::casual("Test", ME, rules);
    let events = match settings.rules.has_two_seats() {
        true => Game::create_against(settings, OPPONENT),
        false => Game::create(settings),
    };
    let log = Recorded::sequence(Version::NONE, NOW, events.expect("valid settings"));
    let mut ledger = Ledger::begin(Some(ME), log[0].clone()).expect("a first event");
    ledger.receive(log.clone()).expect("it fits");
    (Server(Game::fold(&log).expect("it fits")), ledger)
}

fn marking() -> (Server, Ledger) {
    start(Rules::Marking(MarkingRules::classic(10, 1).expect("valid rules")))
}

fn place(row: i32, column: i32) -> Action {
    Action::Play(Move::Place(Cell::new(row, column)))
}

fn mark(column: i32) -> Action {
    Action::Play(Move::Mark(Cell::new(0, column)))
}

/// Asks for the action under the key "k", and returns the command that goes out.
fn send(ledger: &mut Ledger, action: Action) -> Command {
    ledger.ask("k".into(), action, NOW).expect("a legal move");
    command(&ledger.dispatch()[0])
}

fn command(sent: &Unsent) -> Command {
    Command { expected_version: sent.expected_version, ..Command::new(ME, sent.action.clone()) }
}

fn keys(sent: Vec<Unsent>) -> Vec<String> {
    sent.into_iter().map(|pending| pending.key).collect()
}

#[test]
fn a_move_shows_at_once_and_goes_when_it_is_refused() {
    let (_, mut ledger) = start(Preset::TicTacToe.rules());

    send(&mut ledger, place(1, 1));
    assert_eq!((ledger.shown().move_count(), ledger.confirmed().move_count()), (1, 0));

    ledger.roll_back("k");
    assert_eq!(ledger.shown(), ledger.confirmed());
}

#[test]
fn an_accepted_move_stays_on_the_board_until_its_event_arrives() {
    let (mut server, mut ledger) = start(Preset::TicTacToe.rules());
    let events = server.carry_out(&send(&mut ledger, place(1, 1)));

    ledger.accept("k", server.0.version());
    assert_eq!(ledger.shown().move_count(), 1);

    ledger.receive(events).expect("it fits");
    assert_eq!((ledger.shown(), ledger.pending().count()), (&server.0, 0));
}

#[test]
fn a_move_whose_reply_was_lost_is_not_played_twice() {
    let (mut server, mut ledger) = start(Preset::ConnectFour.rules());
    let events = server.carry_out(&send(&mut ledger, Action::Play(Move::Drop(3))));

    ledger.receive(events).expect("it fits");
    server.tell(&mut ledger, OPPONENT, Action::Play(Move::Drop(3)));

    assert_eq!(ledger.shown(), &server.0);
}

#[test]
fn a_move_that_the_game_has_overtaken_leaves_the_board() {
    let (mut server, mut ledger) = start(Preset::TicTacToe.rules());
    send(&mut ledger, place(1, 1));

    server.tell(&mut ledger, OPPONENT, Action::Resign);

    assert_eq!(ledger.shown(), &server.0);
}

#[test]
fn only_the_server_ends_a_game() {
    let (mut server, mut ledger) = start(Preset::TicTacToe.rules());
    for column in 0..2 {
        server.tell(&mut ledger, ME, place(0, column));
        server.tell(&mut ledger, OPPONENT, place(1, column));
    }

    send(&mut ledger, place(0, 2));

    assert_eq!((ledger.shown().move_count(), ledger.shown().status()), (5, Status::Playing));
}

#[test]
fn a_second_move_in_one_turn_is_refused_here() {
    let (_, mut ledger) = start(Preset::TicTacToe.rules());
    send(&mut ledger, place(1, 1));

    let refusal = ledger.ask("again".into(), place(0, 0), NOW).expect_err("a refusal");

    assert_eq!(refusal.reason, reasons::NOT_YOUR_TURN);
}

#[test]
fn a_double_click_asks_once() {
    let (_, mut ledger) = start(Preset::TicTacToe.rules());

    for key in ["first", "second"] {
        ledger.ask(key.into(), Action::Resign, NOW).expect("it is queued or ignored");
    }

    assert_eq!(ledger.pending().count(), 1);
}

#[test]
fn a_shot_is_pending_but_never_guessed() {
    let (mut server, mut ledger) = start(Rules::Duel(DuelRules::new(2, vec![2]).expect("valid")));
    let ship = ShipDraft { name: None, cells: vec![Cell::new(0, 0), Cell::new(0, 1)] };
    for player in [ME, OPPONENT] {
        server.tell(&mut ledger, player, Action::Play(Move::PlaceFleet(vec![ship.clone()])));
    }
    let fire = |column| Action::Play(Move::Fire(Cell::new(0, column)));

    let command = send(&mut ledger, fire(0));
    assert_eq!(ledger.shown(), ledger.confirmed());
    assert_eq!(ledger.pending().collect::<Vec<_>>(), [&fire(0)]);
    assert!(ledger.ask("again".into(), fire(1), NOW).is_err());

    ledger.receive(server.carry_out(&command)).expect("it fits");
    assert_eq!(ledger.pending().count(), 0);
}

#[test]
fn marks_travel_together_and_a_reset_travels_alone() {
    let (_, mut ledger) = marking();
    for (key, action) in [("a", mark(0)), ("b", mark(0)), ("c", Action::ResetBoard), ("d", mark(1))]
    {
        ledger.ask(key.into(), action, NOW).expect("a legal move");
    }

    assert_eq!(keys(ledger.dispatch()), ["a", "b"]);
    ledger.accept("a", Version(3));
    assert!(ledger.dispatch().is_empty());
    ledger.accept("b", Version(4));
    assert_eq!(keys(ledger.dispatch()), ["c"]);
    ledger.accept("c", Version(5));
    assert_eq!(keys(ledger.dispatch()), ["d"]);
}

#[test]
fn every_fast_mark_counts_once_however_replies_and_events_interleave() {
    for seed in 0..50 {
        let mut random = fastrand::Rng::with_seed(seed);
        let ((mut server, mut ledger), (mut intended, _)) = (marking(), marking());
        let (mut events, mut replies) = (Vec::new(), Vec::new());
        let mut asked = 0;
        while asked < 60 || !ledger.queue.is_empty() {
            match random.u8(0..4) {
                0 | 1 if asked < 60 => {
                    let action = if random.u8(0..15) == 0 {
                        Action::ResetBoard
                    } else {
                        mark(random.i32(0..3))
                    };
                    intended.carry_out(&Command::new(ME, action.clone()));
                    ledger.ask(asked.to_string(), action, NOW).expect("a legal move");
                    asked += 1;
                }
                2 if !events.is_empty() => ledger.receive([events.remove(0)]).expect("it fits"),
                3 if !replies.is_empty() => {
                    let (key, version): (String, _) = replies.remove(0);
                    ledger.accept(&key, version);
                }
                _ => {}
            }
            for pending in ledger.dispatch() {
                events.extend(server.carry_out(&command(&pending)));
                replies.push((pending.key, server.0.version()));
            }
            assert_eq!(ledger.shown().board(), intended.0.board(), "seed {seed}");
        }
        assert_eq!(ledger.confirmed(), &intended.0, "seed {seed}");
    }
}

#[test]
fn a_repeated_event_is_passed_over_and_a_gap_is_reported() {
    let (mut server, mut ledger) = marking();
    let [first, _, third] =
        [0, 1, 2].map(|column| server.carry_out(&Command::new(ME, mark(column))));

    assert_eq!(ledger.receive([first.clone(), first].concat()), Ok(()));
    assert_eq!(ledger.log().len(), 3);
    assert_eq!(ledger.receive(third), Err(InvalidEvent(Version(5))));
}

#[test]
fn a_spectator_may_do_nothing() {
    let (_, mut ledger) = start(Preset::TicTacToe.rules());
    assert!(ledger.allows(Action::Resign));

    ledger.viewer = None;

    assert!(!ledger.allows(Action::Resign) && ledger.seat().is_none());
    assert!(ledger.ask("k".into(), place(0, 0), NOW).is_err());
}

#[test]
fn a_move_is_unsent_until_its_reply_or_its_event_arrives() {
    let (mut server, mut by_reply) = start(Preset::TicTacToe.rules());
    let events = server.carry_out(&send(&mut by_reply, place(1, 1)));
    let mut by_event = by_reply.clone();
    assert_eq!(by_reply.unsent().count(), 1);

    by_reply.accept("k", server.0.version());
    by_event.receive(events).expect("it fits");

    assert_eq!((by_reply.unsent().count(), by_event.unsent().count()), (0, 0));
}

#[test]
fn after_a_reload_a_mark_whose_reply_was_lost_is_not_shown_twice() {
    let ((mut server, mut before), (_, mut after)) = (marking(), marking());
    let stored =
        ["a", "b"].map(|key| before.ask(key.into(), mark(0), NOW).unwrap().expect("it is queued"));
    after.receive(server.carry_out(&command(&stored[0]))).expect("it fits");

    after.restore(stored.to_vec());
    after.restore(stored.to_vec());

    assert_eq!((after.shown().board(), after.unsent().count()), (before.shown().board(), 1));
    assert_eq!(keys(after.dispatch()), ["a", "b"]);
}

#[test]
fn another_players_command_is_not_restored() {
    let (_, mut mine) = start(Preset::TicTacToe.rules());
    let mut theirs = Ledger { viewer: Some(OPPONENT), ..mine.clone() };
    let stored = mine.ask("k".into(), Action::Resign, NOW).unwrap();

    theirs.restore(stored.into_iter().collect());

    assert!(theirs.dispatch().is_empty());
}

#[test]
fn an_event_that_was_replaced_contradicts_the_log() {
    let (mut server, mut ledger) = marking();
    let held = server.carry_out(&Command::new(ME, mark(0))).remove(0);
    assert!(!ledger.contradicts(&held));
    ledger.receive([held.clone()]).expect("it fits");

    assert!(!ledger.contradicts(&held));
    assert!(ledger.contradicts(&Recorded { at: NOW + 1, ..held }));
}
