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
    fn execute(&mut self, command: &Command) -> Vec<Recorded> {
        let events = self.0.decide(command, &Context::at(NOW)).expect("a legal command");
        let recorded = Recorded::sequence(self.0.version(), NOW, events);
        recorded.iter().for_each(|next| self.0.evolve(next).expect("it fits"));
        recorded.iter().map(|next| (*next.view(Some(ME))).clone()).collect()
    }

    fn tell(&mut self, game: &mut OptimisticGame, player: PlayerId, action: Action) {
        game.receive(self.execute(&Command::new(player, action))).expect("it fits");
    }
}

fn start(rules: Rules) -> (Server, OptimisticGame) {
    let settings = Settings::casual("Test", ME, rules);
    let events = match settings.rules.has_two_seats() {
        true => Game::create_against(settings, OPPONENT),
        false => Game::create(settings),
    };
    let log = Recorded::sequence(Version::NONE, NOW, events.expect("valid settings"));
    let mut game = OptimisticGame::begin(Some(ME), log[0].clone()).expect("a first event");
    game.receive(log.clone()).expect("it fits");
    (Server(Game::fold(&log).expect("it fits")), game)
}

fn marking() -> (Server, OptimisticGame) {
    start(Rules::Marking(MarkingRules::classic(10, 1).expect("valid rules")))
}

fn place(row: i32, column: i32) -> Action {
    Action::Play(Move::Place(Cell::new(row, column)))
}

fn mark(column: i32) -> Action {
    Action::Play(Move::Mark(Cell::new(0, column)))
}

/// Asks for the action under the key "k", and returns the command that goes out.
fn send(game: &mut OptimisticGame, action: Action) -> Command {
    game.enqueue("k".into(), action, NOW).expect("a legal move");
    command(&game.dispatch()[0])
}

fn command(sent: &Unsent) -> Command {
    Command { expected_version: sent.expected_version, ..Command::new(ME, sent.action.clone()) }
}

fn keys(sent: Vec<Unsent>) -> Vec<String> {
    sent.into_iter().map(|pending| pending.key).collect()
}

#[test]
fn a_move_shows_at_once_and_goes_when_it_is_refused() {
    let (_, mut game) = start(Preset::TicTacToe.rules());

    send(&mut game, place(1, 1));
    assert_eq!((game.shown().move_count(), game.confirmed().move_count()), (1, 0));

    game.roll_back("k");
    assert_eq!(game.shown(), game.confirmed());
}

#[test]
fn an_accepted_move_stays_on_the_board_until_its_event_arrives() {
    let (mut server, mut game) = start(Preset::TicTacToe.rules());
    let events = server.execute(&send(&mut game, place(1, 1)));

    game.accept("k", server.0.version());
    assert_eq!(game.shown().move_count(), 1);

    game.receive(events).expect("it fits");
    assert_eq!((game.shown(), game.pending().count()), (&server.0, 0));
}

#[test]
fn a_move_whose_reply_was_lost_is_not_played_twice() {
    let (mut server, mut game) = start(Preset::ConnectFour.rules());
    let events = server.execute(&send(&mut game, Action::Play(Move::Drop(3))));

    game.receive(events).expect("it fits");
    server.tell(&mut game, OPPONENT, Action::Play(Move::Drop(3)));

    assert_eq!(game.shown(), &server.0);
}

#[test]
fn a_move_that_the_game_has_overtaken_leaves_the_board() {
    let (mut server, mut game) = start(Preset::TicTacToe.rules());
    send(&mut game, place(1, 1));

    server.tell(&mut game, OPPONENT, Action::Resign);

    assert_eq!(game.shown(), &server.0);
}

#[test]
fn only_the_server_ends_a_game() {
    let (mut server, mut game) = start(Preset::TicTacToe.rules());
    for column in 0..2 {
        server.tell(&mut game, ME, place(0, column));
        server.tell(&mut game, OPPONENT, place(1, column));
    }

    send(&mut game, place(0, 2));

    assert_eq!((game.shown().move_count(), game.shown().status()), (5, Status::Playing));
}

#[test]
fn a_second_move_in_one_turn_is_refused_here() {
    let (_, mut game) = start(Preset::TicTacToe.rules());
    send(&mut game, place(1, 1));

    let refusal = game.enqueue("again".into(), place(0, 0), NOW).expect_err("a refusal");

    assert_eq!(refusal.reason, reasons::NOT_YOUR_TURN);
}

#[test]
fn a_double_click_asks_once() {
    let (_, mut game) = start(Preset::TicTacToe.rules());

    for key in ["first", "second"] {
        game.enqueue(key.into(), Action::Resign, NOW).expect("it is queued or ignored");
    }

    assert_eq!(game.pending().count(), 1);
}

#[test]
fn a_shot_is_pending_but_never_guessed() {
    let (mut server, mut game) = start(Rules::Duel(DuelRules::new(2, vec![2]).expect("valid")));
    let ship = ShipDraft { name: None, cells: vec![Cell::new(0, 0), Cell::new(0, 1)] };
    for player in [ME, OPPONENT] {
        server.tell(&mut game, player, Action::Play(Move::PlaceFleet(vec![ship.clone()])));
    }
    let fire = |column| Action::Play(Move::Fire(Cell::new(0, column)));

    let command = send(&mut game, fire(0));
    assert_eq!(game.shown(), game.confirmed());
    assert_eq!(game.pending().collect::<Vec<_>>(), [&fire(0)]);
    assert!(game.enqueue("again".into(), fire(1), NOW).is_err());

    game.receive(server.execute(&command)).expect("it fits");
    assert_eq!(game.pending().count(), 0);
}

#[test]
fn marks_travel_together_and_a_reset_travels_alone() {
    let (_, mut game) = marking();
    for (key, action) in [("a", mark(0)), ("b", mark(0)), ("c", Action::ResetBoard), ("d", mark(1))]
    {
        game.enqueue(key.into(), action, NOW).expect("a legal move");
    }

    assert_eq!(keys(game.dispatch()), ["a", "b"]);
    game.accept("a", Version(3));
    assert!(game.dispatch().is_empty());
    game.accept("b", Version(4));
    assert_eq!(keys(game.dispatch()), ["c"]);
    game.accept("c", Version(5));
    assert_eq!(keys(game.dispatch()), ["d"]);
}

#[test]
fn every_fast_mark_counts_once_however_replies_and_events_interleave() {
    for seed in 0..50 {
        let mut random = fastrand::Rng::with_seed(seed);
        let ((mut server, mut game), (mut intended, _)) = (marking(), marking());
        let (mut events, mut replies) = (Vec::new(), Vec::new());
        let mut asked = 0;
        while asked < 60 || !game.queue.is_empty() {
            match random.u8(0..4) {
                0 | 1 if asked < 60 => {
                    let action = if random.u8(0..15) == 0 {
                        Action::ResetBoard
                    } else {
                        mark(random.i32(0..3))
                    };
                    intended.execute(&Command::new(ME, action.clone()));
                    game.enqueue(asked.to_string(), action, NOW).expect("a legal move");
                    asked += 1;
                }
                2 if !events.is_empty() => game.receive([events.remove(0)]).expect("it fits"),
                3 if !replies.is_empty() => {
                    let (key, version): (String, _) = replies.remove(0);
                    game.accept(&key, version);
                }
                _ => {}
            }
            for pending in game.dispatch() {
                events.extend(server.execute(&command(&pending)));
                replies.push((pending.key, server.0.version()));
            }
            assert_eq!(game.shown().board(), intended.0.board(), "seed {seed}");
        }
        assert_eq!(game.confirmed(), &intended.0, "seed {seed}");
    }
}

#[test]
fn a_repeated_event_is_passed_over_and_a_gap_is_reported() {
    let (mut server, mut game) = marking();
    let [first, _, third] = [0, 1, 2].map(|column| server.execute(&Command::new(ME, mark(column))));

    assert_eq!(game.receive([first.clone(), first].concat()), Ok(()));
    assert_eq!(game.log().len(), 3);
    assert_eq!(game.receive(third), Err(InvalidEvent(Version(5))));
}

#[test]
fn a_spectator_may_do_nothing() {
    let (_, mut game) = start(Preset::TicTacToe.rules());
    assert!(game.allows(Action::Resign));

    game.viewer = None;

    assert!(!game.allows(Action::Resign) && game.seat().is_none());
    assert!(game.enqueue("k".into(), place(0, 0), NOW).is_err());
}

#[test]
fn a_move_is_unsent_until_its_reply_or_its_event_arrives() {
    let (mut server, mut by_reply) = start(Preset::TicTacToe.rules());
    let events = server.execute(&send(&mut by_reply, place(1, 1)));
    let mut by_event = by_reply.clone();
    assert_eq!(by_reply.unsent().count(), 1);

    by_reply.accept("k", server.0.version());
    by_event.receive(events).expect("it fits");

    assert_eq!((by_reply.unsent().count(), by_event.unsent().count()), (0, 0));
}

#[test]
fn after_a_reload_a_mark_whose_reply_was_lost_is_not_shown_twice() {
    let ((mut server, mut before), (_, mut after)) = (marking(), marking());
    let stored = ["a", "b"]
        .map(|key| before.enqueue(key.into(), mark(0), NOW).unwrap().expect("it is queued"));
    after.receive(server.execute(&command(&stored[0]))).expect("it fits");

    after.restore(stored.to_vec());
    after.restore(stored.to_vec());

    assert_eq!((after.shown().board(), after.unsent().count()), (before.shown().board(), 1));
    assert_eq!(keys(after.dispatch()), ["a", "b"]);
}

#[test]
fn another_players_command_is_not_restored() {
    let (_, mut mine) = start(Preset::TicTacToe.rules());
    let mut theirs = OptimisticGame { viewer: Some(OPPONENT), ..mine.clone() };
    let stored = mine.enqueue("k".into(), Action::Resign, NOW).unwrap();

    theirs.restore(stored.into_iter().collect());

    assert!(theirs.dispatch().is_empty());
}

#[test]
fn an_event_that_was_replaced_contradicts_the_log() {
    let (mut server, mut game) = marking();
    let held = server.execute(&Command::new(ME, mark(0))).remove(0);
    assert!(!game.contradicts(&held));
    game.receive([held.clone()]).expect("it fits");

    assert!(!game.contradicts(&held));
    assert!(game.contradicts(&Recorded { at: NOW + 1, ..held }));
}
