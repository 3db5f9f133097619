//! Who may do what, and the limits.

use gridfold_domain::tournament::*;
use gridfold_domain::{DAY, Refusal, Timestamp, reasons};

use crate::simulation::*;

const SWISS: Format = Format::Swiss { rounds: 3 };
const ARENA: Format = Format::Arena { seconds: 600 };

fn reason(outcome: Result<(), Refusal>) -> &'static str {
    outcome.unwrap_err().reason.name
}

#[test]
fn bad_settings_are_refused_with_their_field() {
    let now = Timestamp(DAY);
    let cases = [
        (Settings { name: " ".into(), ..settings(SWISS) }, "name", reasons::TEXT_BLANK),
        (settings(Format::Swiss { rounds: 31 }), "rounds", reasons::ROUNDS_OUT_OF_RANGE),
        (settings(Format::Arena { seconds: 0 }), "durationSeconds", reasons::DURATION_OUT_OF_RANGE),
        (
            Settings { break_seconds: -1, ..settings(SWISS) },
            "breakSeconds",
            reasons::BREAK_OUT_OF_RANGE,
        ),
        (
            Settings { games_per_pairing: 3, ..settings(SWISS) },
            "gamesPerPairing",
            reasons::GAMES_PER_PAIRING,
        ),
        (
            Settings { games_per_pairing: 2, ..settings(ARENA) },
            "gamesPerPairing",
            reasons::ARENA_ONE_GAME,
        ),
        (
            Settings { starts_at: Some(Timestamp(0)), ..settings(SWISS) },
            "startsAt",
            reasons::START_OUT_OF_RANGE,
        ),
    ];
    for (settings, field, reason) in cases {
        let refusal = Tournament::create(settings, now).unwrap_err();
        assert_eq!((refusal.field, refusal.reason), (vec![field], reason));
    }
}

#[test]
fn a_full_tournament_names_its_limit_and_has_room_again_after_a_withdrawal() {
    for (format, limit) in [(ARENA, 2_000), (SWISS, 2_000), (Format::RoundRobin, 30)] {
        let mut simulation = Simulation::open(settings(format), limit);

        let refusal = simulation.join(player(limit)).unwrap_err();
        assert_eq!(refusal, reasons::TOURNAMENT_FULL.with("max", limit));

        simulation.withdraw(player(0));
        simulation.join(player(limit)).unwrap();
    }
}

#[test]
fn entry_depends_on_who_the_tournament_is_for() {
    let guest = Applicant { is_guest: true, ..person(player(0)) };
    let bot = Applicant { is_bot: true, ..person(player(0)) };
    let refusals = |admission, rated| {
        let open = Simulation::open(Settings { admission, rated, ..settings(SWISS) }, 0);
        let refusal = |it| open.tournament.decide(Command::Join(it)).err().map(|it| it.reason.name);
        [person(player(0)), guest, bot].map(refusal)
    };

    let only_bots = Some("tournament-for-bots");
    assert_eq!(refusals(Admission::Everyone, false), [None, None, None]);
    assert_eq!(refusals(Admission::Everyone, true), [None, Some("rated-needs-account"), None]);
    assert_eq!(refusals(Admission::People, false), [None, None, Some("tournament-for-people")]);
    assert_eq!(refusals(Admission::Bots, false), [only_bots, only_bots, None]);
}

#[test]
fn only_the_organiser_starts_and_a_moderator_may_also_remove_and_cancel() {
    let mut simulation = Simulation::open(settings(SWISS), 2);
    let stranger = Official { player: player(0), is_moderator: false };
    let moderator = Official { is_moderator: true, ..stranger };

    for command in
        [Command::Start(player(0)), Command::Cancel(stranger), Command::Remove(stranger, player(1))]
    {
        assert_eq!(reason(simulation.command(command)), "not-organiser");
    }
    simulation.command(Command::Remove(moderator, player(1))).unwrap();
    assert_eq!(reason(simulation.join(player(1))), "entrant-removed");
    let start = Command::Start(ORGANISER.player);
    assert_eq!(reason(simulation.command(start)), "tournament-needs-entrants");
    simulation.command(Command::Cancel(moderator)).unwrap();
    assert_eq!(reason(simulation.join(player(2))), "tournament-over");
}

#[test]
fn a_round_robin_closes_at_its_start() {
    let mut simulation = Simulation::started(settings(Format::RoundRobin), 3);
    simulation.withdraw(player(0));

    assert_eq!(reason(simulation.join(player(0))), "tournament-started");
    assert_eq!(reason(simulation.join(player(3))), "tournament-started");
}

#[test]
fn a_scheduled_tournament_starts_by_itself_or_waits_ten_minutes_for_two_entrants() {
    let scheduled = Settings { starts_at: Some(Timestamp(1_060_000)), ..settings(SWISS) };
    let status_after = |entrants, seconds| {
        let mut simulation = Simulation::open(scheduled.clone(), entrants);
        simulation.wait(seconds);
        simulation.tournament.status()
    };

    assert_eq!([status_after(2, 59), status_after(2, 60)], [Status::Open, Status::Running]);
    assert_eq!([status_after(1, 659), status_after(1, 660)], [Status::Open, Status::Cancelled]);
}
