//! Tournaments. The pairing rules themselves are tested in `domain`.

use domain::{HOUR, MINUTE, SECOND};
use futures_util::future::join_all;

use crate::moderation::moderator;
use crate::support::*;

on_both_databases!(
    five_players_run_a_swiss_to_its_podium,
    bots_play_both_seats_of_a_round_robin_through_prompts,
    an_arena_pairs_who_is_present_and_pauses_who_does_not_show,
    nobody_can_dodge_a_loss_and_a_forfeit_moves_no_rating,
    a_ban_or_a_deletion_withdraws_and_a_block_changes_nothing,
    a_deleted_organisers_name_for_it_is_erased,
    lists_show_the_public_ones_and_the_viewers_own,
    two_nodes_that_start_the_same_round_create_one_set_of_games,
    time_in_which_the_site_was_down_is_given_back,
    verify_rebuild_and_a_backup_cover_tournaments,
);

const TABLE: &str =
    "standings { nodes { player { id } rank points tieBreaks hasWithdrawn isPaused } }";

fn input(format: &str, more: Value) -> Value {
    let mut input = json!({
        "name": "Club evening", "format": format, "preset": "TIC_TAC_TOE", "breakSeconds": 0,
        "timeControl": { "initialSeconds": 600 },
    });
    input.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    input
}

pub fn swiss(rounds: i32) -> Value {
    input("SWISS", json!({ "rounds": rounds }))
}

/// A tournament, with its organiser.
struct Event {
    id: String,
    organiser: Client,
}

impl Event {
    async fn open(organiser: &Client, input: Value, entrants: &[Client]) -> Self {
        let created = accepted(organiser.mutate("createTournament", input).await);
        let event = Self { id: text(&created["tournament"]["id"]), organiser: organiser.clone() };
        for entrant in entrants {
            accepted(event.send(entrant, "joinTournament").await);
        }
        event
    }

    async fn started(site: &Site, input: Value, entrants: &[Client]) -> Self {
        let event = Self::open(&site.member("Olga").await, input, entrants).await;
        accepted(event.send(&event.organiser, "startTournament").await);
        event
    }

    async fn send(&self, player: &Client, mutation: &str) -> Value {
        player.mutate(mutation, json!({ "tournamentId": self.id })).await
    }

    async fn read(&self, fields: &str) -> Value {
        self.organiser.tournament(&self.id, fields).await
    }

    async fn until(&self, field: &str, value: impl Into<Value>) {
        let value = value.into();
        eventually(field, async || self.read(field).await[field] == value).await;
    }

    /// One field of each line of the standings.
    async fn column(&self, field: &str) -> Vec<Value> {
        each(&self.read(TABLE).await["standings"]["nodes"], field)
    }

    async fn entry(&self, player: &Client, field: &str) -> Value {
        let fields = format!("viewerEntrant {{ {field} }}");
        player.tournament(&self.id, &fields).await["viewerEntrant"][field].take()
    }

    async fn game_of(&self, player: &Client) -> Option<String> {
        let game = player.tournament(&self.id, "viewerGame { id }").await;
        game["viewerGame"]["id"].as_str().map(String::from)
    }

    /// Ends each game in progress. Whoever comes later among `players` resigns.
    async fn finish_round(&self, players: &[Client]) {
        let mut games = join_all(players.iter().map(|player| self.game_of(player))).await;
        while let Some(game) = games.pop() {
            if let Some(id) = game.as_ref().filter(|_| games.contains(&game)) {
                accepted(players[games.len()].command("resign", id).await);
            }
        }
    }

    async fn download(&self, kind: &str) -> String {
        let path = text(&self.read(&format!("downloads {{ {kind} }}")).await["downloads"][kind]);
        let reply = self.organiser.get(&path).await.error_for_status().unwrap();
        String::from_utf8(reply.bytes().await.unwrap().into()).unwrap()
    }
}

async fn guests(site: &Site, count: usize) -> Vec<Client> {
    join_all((0..count).map(|_| site.guest())).await
}

async fn members(site: &Site, names: &[&str]) -> Vec<Client> {
    join_all(names.iter().map(|name| site.member(name))).await
}

async fn five_players_run_a_swiss_to_its_podium(site: Site) {
    let players = guests(&site, 5).await;
    let event = Event::open(&site.member("Olga").await, swiss(3), &players).await;
    let live =
        format!("tournament(id: {:?}) {{ status currentRound viewerGame {{ id }} }}", event.id);
    let mut page = players[0].subscribe(&live).await;
    assert_eq!(
        page.next().await,
        json!({ "status": "OPEN", "currentRound": null, "viewerGame": null })
    );

    let started = accepted(event.send(&event.organiser, "startTournament").await);
    assert_eq!(started["tournament"]["currentRound"], 1);
    for round in 1..=3 {
        let game = page.until(|it| it["currentRound"] == round).await["viewerGame"]["id"].take();
        let fields = "tournament { name } tournamentRound tournamentRank(seat: FIRST)";
        let shown = site.visitor().game(&text(&game), fields).await;
        assert_eq!(
            (&shown["tournament"]["name"], &shown["tournamentRound"]),
            (&json!("Club evening"), &json!(round))
        );
        assert!(shown["tournamentRank"].is_number());
        assert_eq!(event.read("liveGames { id }").await["liveGames"][0]["id"], game);
        event.finish_round(&players).await;
    }
    page.until(|it| it["status"] == "FINISHED").await;

    let points: Vec<f64> = event.column("points").await.iter().filter_map(Value::as_f64).collect();
    assert_eq!((points[0], points.iter().sum::<f64>()), (3.0, 9.0));
    let fields = "pairings(round: 2) { nodes { round second { id } games { status } isFinished } }";
    let second_round = event.read(fields).await["pairings"]["nodes"].take();
    assert_eq!(each(&second_round, "round"), [2, 2, 2]);
    assert_eq!(second_round[0]["games"], json!([{ "status": "FINISHED" }]));
    assert_eq!(
        second_round[2],
        json!({ "round": 2, "second": null, "games": [], "isFinished": true })
    );
    let row = "viewerEntrant { results(last: 2) { round points games { points } } }";
    let won = |round| json!({ "round": round, "points": 1.0, "games": [{ "points": 1.0 }] });
    assert_eq!(
        players[0].tournament(&event.id, row).await["viewerEntrant"]["results"],
        json!([won(2), won(3)])
    );
    assert_eq!(
        players[0].viewer("placings { nodes { rank points tournament { id } } }").await["placings"]
            ["nodes"],
        json!([{ "rank": 1, "points": 3.0, "tournament": { "id": event.id } }])
    );
    for (list, node, count) in [("standings", "rank", 5), ("pairings", "round", 9)] {
        let (mut seen, mut after) = (0, Value::Null);
        loop {
            let fields = format!(
                "{list}(first: 2, after: {after}) {{ nodes {{ {node} }} pageInfo {{ hasNextPage endCursor }} }}"
            );
            let page = event.read(&fields).await[list].take();
            (seen, after) =
                (seen + each(&page["nodes"], node).len(), page["pageInfo"]["endCursor"].clone());
            if page["pageInfo"]["hasNextPage"] == false {
                break;
            }
        }
        assert_eq!(seen, count);
    }
    site.verify();
}

async fn bots_play_both_seats_of_a_round_robin_through_prompts(site: Site) {
    let bots = join_all(["Robo", "Tin", "Cog"].map(|name| crate::bots::bot(&site, name))).await;
    let league = input("ROUND_ROBIN", json!({ "admission": "BOTS", "gamesPerPairing": 2 }));
    let event = Event::open(&site.member("Olga").await, league, &bots).await;
    assert_eq!(
        reason(&event.send(&site.guest().await, "joinTournament").await),
        "tournament-for-bots"
    );
    accepted(event.send(&event.organiser, "startTournament").await);

    // The first seat wins when both take the first free cell.
    join_all(bots.iter().map(async |bot| {
        let mut prompts = bot.subscribe("prompts { kind game { id } cells { row column } }").await;
        let mut finished = 0;
        while finished < 4 {
            let prompt = prompts.next().await;
            if prompt["kind"] == "GAME_OVER" {
                finished += 1;
            } else {
                accepted(
                    bot.play(&text(&prompt["game"]["id"]), json!({ "place": prompt["cells"][0] }))
                        .await,
                );
            }
        }
    }))
    .await;

    event.until("status", "FINISHED").await;
    assert_eq!(event.column("rank").await, [1, 1, 1]);
    assert_eq!(event.column("points").await, [2.0, 2.0, 2.0]);
    assert_eq!(event.column("tieBreaks").await[0], json!([4.0, 2.0]));
    assert_eq!(event.download("games").await.matches("[First ").count(), 6);
}

async fn an_arena_pairs_who_is_present_and_pauses_who_does_not_show(site: Site) {
    let players = guests(&site, 3).await;
    let [ann, ben, away] = &players[..] else { unreachable!() };
    let arena = input("ARENA", json!({ "durationSeconds": 3600 }));
    let event = Event::open(&site.member("Olga").await, arena, &players).await;
    let _sockets = (Socket::open(ann).await, Socket::open(ben).await);
    site.time.advance(MINUTE);
    accepted(event.send(&event.organiser, "startTournament").await);

    accepted(ann.play(&event.game_of(ann).await.unwrap(), place("a1")).await);
    site.time.advance(MINUTE);
    eventually("Ben is paused", async || event.entry(ben, "isPaused").await == true).await;
    assert_eq!(event.read("liveGameCount").await["liveGameCount"], 0);

    accepted(event.send(ben, "joinTournament").await);
    event.until("liveGameCount", 1).await;
    let last_game = event.game_of(ben).await.unwrap();
    accepted(ben.play(&last_game, place("a1")).await);
    site.time.advance(HOUR);
    event.until("status", "FINISHED").await;

    assert_eq!(event.column("points").await, [1.0, 0.0, 0.0]);
    assert_eq!(
        away.tournament(&event.id, "viewerEntrant { results { points } }").await["viewerEntrant"]["results"],
        json!([])
    );
    site.verify();
}

async fn nobody_can_dodge_a_loss_and_a_forfeit_moves_no_rating(site: Site) {
    let players = members(&site, &["A", "B", "C", "D", "E", "F", "G", "H", "I", "J"]).await;
    let event =
        Event::started(&site, input("SWISS", json!({ "rounds": 1, "rated": true })), &players)
            .await;
    assert_eq!(
        reason(&event.send(&site.guest().await, "joinTournament").await),
        "rated-needs-account"
    );
    let fields = "pairings { nodes { first { id } second { id } games { id } } }";
    let pairings = event.read(fields).await["pairings"]["nodes"].take();
    let board = |index: usize| {
        let seated = |seat| players.iter().find(|it| pairings[index][seat]["id"] == it.id).unwrap();
        (seated("first"), seated("second"), text(&pairings[index]["games"][0]["id"]))
    };

    let (first, second, game) = board(0);
    first.alternate(second, &game, "a1 b1").await;
    assert_eq!(reason(&first.offer(&game, "TAKEBACK").await), "takebacks-off");
    accepted(first.command("leaveGame", &game).await);
    assert_eq!(reason(&first.offer(&game, "REMATCH").await), "tournament-no-rematch");
    let (first, _, game) = board(1);
    accepted(first.command("leaveGame", &game).await);
    let (first, _, game) = board(2);
    accepted(first.play(&game, place("a1")).await);
    let _waiting = Socket::open(board(3).1).await;
    site.time.advance(MINUTE);
    event.until("status", "FINISHED").await;

    let fields = "pairings { nodes { firstPoints secondPoints hasForfeit games { ratingChange(seat: FIRST) } } }";
    let results = event.read(fields).await["pairings"]["nodes"].take();
    assert_eq!(each(&results, "firstPoints"), [0.0, 0.0, 1.0, 0.0, 0.0]);
    assert_eq!(each(&results, "secondPoints"), [1.0, 1.0, 0.0, 1.0, 0.0]);
    assert_eq!(each(&results, "hasForfeit"), [false, false, true, true, true]);
    let is_rated = |games: &Value| games[0]["ratingChange"].is_number();
    assert_eq!(
        each(&results, "games").iter().map(is_rated).collect::<Vec<_>>(),
        [true, false, false, false, false]
    );
    site.verify();
}

async fn a_ban_or_a_deletion_withdraws_and_a_block_changes_nothing(site: Site) {
    let (players, moderator) = (guests(&site, 4).await, moderator(&site).await);
    let [ann, banned, cat, deleted] = &players[..] else { unreachable!() };
    accepted(ann.mutate("blockPlayer", json!({ "playerId": cat.id })).await);
    let event = Event::started(&site, swiss(2), &players).await;

    accepted(moderator.mutate("banPlayer", json!({ "playerId": banned.id })).await);
    accepted(deleted.mutate("deleteAccount", json!({})).await);

    event.until("currentRound", 2).await;
    assert_eq!(event.column("hasWithdrawn").await, [false, false, true, true]);
    assert_eq!(event.column("points").await, [1.0, 1.0, 0.0, 0.0]);
    assert_eq!(event.game_of(ann).await.unwrap(), event.game_of(cat).await.unwrap());
    site.verify();
}

async fn a_deleted_organisers_name_for_it_is_erased(mut site: Site) {
    let players = guests(&site, 2).await;
    let event =
        Event::started(&site, input("ROUND_ROBIN", json!({ "name": "Olga's 40th" })), &players)
            .await;
    let elsewhere = site.add_node().await;
    assert_eq!(elsewhere.tournament(&event.id, "name").await["name"], "Olga's 40th");
    for (player, role) in [(&event.organiser, "isOrganiser"), (&players[0], "isEntrant")] {
        let export: Value =
            serde_json::from_str(&text(&player.query("{ viewerData }").await["viewerData"]))
                .unwrap();
        assert_eq!(each(&export["tournaments"], "name"), ["Olga's 40th"]);
        assert_eq!(each(&export["tournaments"], role), [true]);
    }

    accepted(event.organiser.mutate("deleteAccount", json!({ "password": PASSWORD })).await);

    eventually("the name is gone", async || !site.database.dump().await.contains("Olga")).await;
    assert_eq!(
        elsewhere.tournament(&event.id, "name status").await,
        json!({ "name": "Tournament", "status": "RUNNING" })
    );
    site.verify();
}

async fn lists_show_the_public_ones_and_the_viewers_own(site: Site) {
    let (olga, ann) = (site.member("Olga").await, site.guest().await);
    let in_hours = |hours: i64| {
        chrono::DateTime::from_timestamp_millis(site.time.now().0 + hours * HOUR)
            .unwrap()
            .to_rfc3339()
    };
    let settings = [
        json!({ "name": "Unscheduled" }),
        json!({ "name": "Later", "startsAt": in_hours(2) }),
        json!({ "name": "Secret", "startsAt": in_hours(3), "isListed": false }),
        json!({ "name": "Soon", "startsAt": in_hours(1) }),
    ];
    let mut events = Vec::new();
    for settings in settings {
        site.time.advance(SECOND);
        events.push(Event::open(&olga, input("ROUND_ROBIN", settings), &[]).await);
    }
    let names = async |viewer: &Client, status: &str| {
        let query = format!("{{ tournaments(status: {status}) {{ nodes {{ name }} }} }}");
        each(&viewer.query(&query).await["tournaments"]["nodes"], "name")
    };

    assert_eq!(names(&ann, "OPEN").await, ["Soon", "Later", "Unscheduled"]);
    assert_eq!(names(&olga, "null").await, ["Soon", "Secret", "Later", "Unscheduled"]);
    accepted(events[2].send(&ann, "joinTournament").await);
    accepted(events[1].send(&olga, "cancelTournament").await);
    assert_eq!(names(&ann, "OPEN").await, ["Soon", "Secret", "Unscheduled"]);
    assert_eq!(names(&site.visitor(), "CANCELLED").await, ["Later"]);
    let entered = async || {
        each(&ann.query("{ viewerTournaments { name } }").await["viewerTournaments"], "name")
    };
    assert_eq!(entered().await, ["Secret"]);
    accepted(events[2].send(&ann, "withdrawFromTournament").await);
    assert!(entered().await.is_empty());
    site.verify();
}

async fn two_nodes_that_start_the_same_round_create_one_set_of_games(mut site: Site) {
    let (players, other) = (guests(&site, 8).await, site.add_node().await);
    let event = Event::open(&site.member("Olga").await, swiss(3), &[]).await;
    let at_both = |player: &Client| [player.clone(), player.beside(&other)];
    let entries: Vec<_> = players.iter().flat_map(at_both).collect();
    for reply in join_all(entries.iter().map(|player| event.send(player, "joinTournament"))).await {
        accepted(reply);
    }

    let organisers = at_both(&event.organiser);
    let starts = join_all(organisers.iter().map(|it| event.send(it, "startTournament"))).await;
    assert_eq!(starts.iter().filter(|reply| code(reply) == "OK").count(), 1);
    let spread: Vec<_> =
        players.iter().enumerate().map(|(index, it)| at_both(it)[index % 2].clone()).collect();
    for round in 1..=3 {
        event.until("currentRound", round).await;
        event.finish_round(&spread).await;
    }

    event.until("status", "FINISHED").await;
    assert_eq!(site.database.strings("SELECT CAST(count(*) AS TEXT) FROM games").await, ["12"]);
    assert_eq!(event.column("points").await.iter().filter_map(Value::as_f64).sum::<f64>(), 12.0);
    site.verify();
}

async fn time_in_which_the_site_was_down_is_given_back(mut site: Site) {
    let players = guests(&site, 2).await;
    let mut event =
        Event::started(&site, input("ARENA", json!({ "durationSeconds": 600 })), &players).await;

    site.kill();
    site.time.advance(HOUR);
    site.config.outage_at_start = SECOND;
    event.organiser = event.organiser.beside(&site.add_node().await);

    eventually("the arena has its time back", async || {
        let ends_at = text(&event.read("endsAt").await["endsAt"]);
        chrono::DateTime::parse_from_rfc3339(&ends_at).unwrap().timestamp_millis()
            > site.time.now().0
    })
    .await;
    assert_eq!(
        event.read("status liveGameCount").await,
        json!({ "status": "RUNNING", "liveGameCount": 1 })
    );
}

async fn verify_rebuild_and_a_backup_cover_tournaments(site: Site) {
    let players = guests(&site, 2).await;
    let event = Event::started(&site, swiss(1), &players).await;
    event.finish_round(&players).await;
    event.until("status", "FINISHED").await;

    for damage in
        ["DELETE FROM tournaments", "UPDATE tournaments SET created_at = 7", "DELETE FROM entrants"]
    {
        site.database.execute(damage).await.unwrap();
        let report = site.run(&["verify"]);
        assert!(
            !report.status.success() && String::from_utf8_lossy(&report.stdout).contains(&event.id)
        );
        assert!(site.run(&["rebuild"]).status.success());
        site.verify();
    }
    assert!(site.database.execute("DELETE FROM tournament_events").await.is_err());

    let (folder, copy) = (tempfile::tempdir().unwrap(), Database::sqlite());
    let file = folder.path().join("backup.gz").display().to_string();
    assert!(site.run(&["backup", &file]).status.success());
    assert!(
        gridfold()
            .args(["restore", &file, "--database-url", &copy.url])
            .output()
            .unwrap()
            .status
            .success()
    );
    let restored = Site::on(copy).await;
    assert_eq!(restored.visitor().tournament(&event.id, TABLE).await, event.read(TABLE).await);
    restored.verify();
}

#[tokio::test]
async fn creation_needs_an_account_is_safe_to_retry_and_has_limits() {
    let site = Site::on_sqlite().await;
    let olga = site.member("Olga").await;
    let create = async |input| olga.mutate("createTournament", input).await;
    let keyed = |rounds| input("SWISS", json!({ "rounds": rounds, "idempotencyKey": "k" }));

    assert_eq!(
        reason(&site.guest().await.mutate("createTournament", swiss(3)).await),
        "needs-account"
    );
    for (input, cause, field) in [
        (input("SWISS", json!({})), "rounds-for-swiss", "rounds"),
        (input("ARENA", json!({})), "duration-for-arena", "durationSeconds"),
        (input("ROUND_ROBIN", json!({ "rounds": 3 })), "rounds-for-swiss", "rounds"),
        (swiss(31), "rounds-out-of-range", "rounds"),
    ] {
        let refusal = create(input).await;
        assert_eq!(
            (reason(&refusal), &refusal["userErrors"][0]["field"]),
            (cause, &json!(["input", field]))
        );
    }
    let first = accepted(create(keyed(3)).await);
    assert_eq!(code(&create(keyed(4)).await), "KEY_REUSED");
    for _ in 1..20 {
        accepted(create(swiss(3)).await);
    }
    assert_eq!(reason(&create(swiss(3)).await), "too-many-tournaments");
    assert_eq!(create(keyed(3)).await, first);
    assert_eq!(olga.tournament("nonsense", "id").await, Value::Null);
}

#[tokio::test]
async fn a_removed_entrant_cannot_return_or_chat_and_a_moderator_can_cancel() {
    let site = Site::on_sqlite().await;
    let players = guests(&site, 3).await;
    let event = Event::open(&site.member("Olga").await, swiss(3), &players).await;
    let room = json!({ "tournamentId": event.id });
    let removal = json!({ "tournamentId": event.id, "playerId": players[0].id });
    let messages = format!("chatMessages(room: {{ tournamentId: {:?} }}) {{ text }}", event.id);
    let mut reader = site.visitor().subscribe(&messages).await;

    assert_eq!(reason(&players[1].mutate("removeEntrant", removal.clone()).await), "not-organiser");
    accepted(event.organiser.mutate("removeEntrant", removal).await);

    assert_eq!(reason(&event.send(&players[0], "joinTournament").await), "entrant-removed");
    assert_eq!(reason(&players[0].say(&room, "Unfair").await), "room-closed");
    assert_eq!(
        players[0].tournament(&event.id, "viewerCanJoin entrantCount").await,
        json!({ "viewerCanJoin": false, "entrantCount": 2 })
    );
    accepted(players[1].say(&room, "Good luck").await);
    assert_eq!(reader.next().await["text"], "Good luck");
    let cancelled = event.send(&moderator(&site).await, "cancelTournament").await;
    assert_eq!(cancelled["tournament"]["status"], "CANCELLED");
}

#[tokio::test]
async fn downloads_keep_names_as_text_in_a_spreadsheet() {
    let site = Site::on_sqlite().await;
    let players = members(&site, &["=SUM(A1)", "007", "Zoë, \"Z\"", "Mar 1", "ليلى"]).await;
    let event = Event::started(&site, swiss(1), &players).await;
    event.finish_round(&players).await;
    event.until("status", "FINISHED").await;

    let standings = "\u{feff}Rank,Player,Points,Buchholz,Sonneborn-Berger,Withdrawn\r\n\
        1,'=SUM(A1),1,0,0,\r\n1,\"Zoë, \"\"Z\"\"\",1,0,0,\r\n1,ليلى,1,0,0,\r\n4,'007,0,1,0,\r\n4,'Mar 1,0,1,0,\r\n";
    assert_eq!(event.download("standings").await, standings);
    let game = |board: usize| {
        async move |event: &Event| {
            text(
                &event.read("pairings { nodes { games { id } } }").await["pairings"]["nodes"]
                    [board]["games"][0]["id"],
            )
        }
    };
    let pairings = format!(
        "\u{feff}Round,First,Second,First's points,Second's points,Note,Games\r\n\
         1,'=SUM(A1),'007,1,0,,/game/{}\r\n1,'Mar 1,\"Zoë, \"\"Z\"\"\",0,1,,/game/{}\r\n1,ليلى,,1,,Bye,\r\n",
        game(0)(&event).await,
        game(1)(&event).await
    );
    assert_eq!(event.download("pairings").await, pairings);
    assert_eq!(
        site.visitor().get("/export/tournaments/000000000000/standings.csv").await.status(),
        404
    );
}
