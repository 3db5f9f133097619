use futures_util::future::join_all;

use crate::support::*;

on_both_databases!(
    a_rated_game_moves_both_ratings_the_leaderboard_and_the_points,
    games_that_end_together_on_two_nodes_each_count_once,
    guests_cannot_play_rated_and_an_abort_changes_nothing,
    the_strongest_game_in_progress_is_featured,
    a_settled_rating_ranks_above_every_provisional_one_until_its_player_stays_away,
    a_game_after_a_long_absence_moves_a_rating_further,
);

const RATING: &str = "rating(preset: TIC_TAC_TOE) { value deviation gamesPlayed isProvisional }";

pub fn rated() -> Value {
    json!({ "rules": { "preset": "TIC_TAC_TOE" }, "rated": true })
}

fn rounded(value: &Value) -> i64 {
    value.as_f64().unwrap().round() as i64
}

async fn a_rated_game_moves_both_ratings_the_leaderboard_and_the_points(site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    let start =
        json!({ "value": 1500.0, "deviation": 500.0, "gamesPlayed": 0, "isProvisional": true });
    assert_eq!(ann.viewer(RATING).await["rating"], start);
    let game = ann.get_under_way(rated(), &ben).await;

    accepted(ann.command("leaveGame", &game).await);

    // By hand: g = 0.5336, v = 14.05, new deviation 2.2832, change 2.2832² x 0.5336 x 0.5 = 1.391.
    let (winner, loser) =
        (ben.viewer(RATING).await["rating"].take(), ann.viewer(RATING).await["rating"].take());
    assert_eq!(
        [&winner["value"], &loser["value"], &winner["deviation"]].map(rounded),
        [1742, 1258, 397]
    );
    assert_eq!(rounded(&ann.game(&game, "ratingChange(seat: FIRST)").await["ratingChange"]), -242);
    let mut after = Value::Null;
    for name in ["Ben", "Ann"] {
        let query = format!(
            "{{ leaderboard(preset: TIC_TAC_TOE, first: 1, after: {after}) {{ nodes {{ player {{ username }} }} pageInfo {{ endCursor }} }} }}"
        );
        let mut page = ann.query(&query).await["leaderboard"].take();
        assert_eq!(page["nodes"], json!([{ "player": { "username": name } }]));
        after = page["pageInfo"]["endCursor"].take();
    }
    let earned = "record { wins draws losses } progress { points level }";
    assert_eq!(
        ben.viewer(earned).await,
        json!({ "record": { "wins": 1, "draws": 0, "losses": 0 }, "progress": { "points": 10, "level": 1 } })
    );
    assert_eq!(ann.viewer(earned).await["record"]["losses"], 1);
    assert_eq!(
        ann.viewer("rating(preset: GOMOKU) { gamesPlayed }").await["rating"]["gamesPlayed"],
        0
    );
}

async fn games_that_end_together_on_two_nodes_each_count_once(mut site: Site) {
    let nodes = [site.visitor(), site.add_node().await];
    let (ann, ben, cat) =
        (site.member("Ann").await, site.member("Ben").await, site.member("Cat").await);
    let losers: Vec<_> =
        (0..12).map(|index| [&ben, &cat][index % 2].beside(&nodes[index / 2 % 2])).collect();
    let games = join_all(losers.iter().map(|loser| ann.get_under_way(rated(), loser))).await;

    let results =
        join_all(losers.iter().zip(&games).map(|(loser, game)| loser.command("resign", game)))
            .await;

    results.into_iter().for_each(|result| _ = accepted(result));
    let ann = ann.viewer(&format!("{RATING} ratingHistory(preset: TIC_TAC_TOE) {{ value }}")).await;
    assert_eq!(
        (&ann["rating"]["gamesPlayed"], &ben.viewer(RATING).await["rating"]["gamesPlayed"]),
        (&json!(12), &json!(6))
    );
    let history: Vec<_> =
        each(&ann["ratingHistory"], "value").iter().map(|value| value.as_f64().unwrap()).collect();
    assert!(
        history.len() == 12 && history.is_sorted_by(|a, b| a < b),
        "each win builds on the last: {history:?}"
    );
    site.verify();
}

async fn guests_cannot_play_rated_and_an_abort_changes_nothing(site: Site) {
    let (ann, guest) = (site.member("Ann").await, site.guest().await);
    assert_eq!(reason(&guest.mutate("createGame", rated()).await), "rated-needs-account");
    let game = ann.create(rated()).await;
    assert_eq!(reason(&guest.command("joinGame", &game).await), "rated-needs-account");

    accepted(ann.command("leaveGame", &game).await);

    let ann = ann.viewer(&format!("{RATING} progress {{ points }}")).await;
    assert_eq!((&ann["rating"]["gamesPlayed"], &ann["progress"]["points"]), (&json!(0), &json!(0)));
}

async fn the_strongest_game_in_progress_is_featured(site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    ben.command("resign", &ann.get_under_way(rated(), &ben).await).await;
    let guest = site.guest().await;
    let best = ann.start(preset("TIC_TAC_TOE"), &guest).await;
    let (_, _, other) = site.tic_tac_toe().await;

    let mut featured = site.visitor().subscribe("featuredGame { id }").await;
    assert_eq!(featured.next().await["id"], best);

    guest.command("resign", &best).await;
    site.time.advance(5 * domain::SECOND);
    assert_eq!(featured.next().await["id"], other);
}

async fn a_settled_rating_ranks_above_every_provisional_one_until_its_player_stays_away(
    site: Site,
) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    ben.command("resign", &ann.get_under_way(rated(), &ben).await).await;
    for (name, value) in [("Cat", 1_600), ("Dan", 900)] {
        site.member(name).await;
        let now = site.time.now().0;
        let settled = format!(
            "INSERT INTO standings SELECT id, 'tic-tac-toe', 90, {value}, 60, 0.06, {now} FROM players WHERE name = '{name}'"
        );
        site.database.execute(&settled).await.unwrap();
    }
    let ranking = async |size: usize| {
        let (mut lines, mut after) = (Vec::new(), Value::Null);
        loop {
            let fields = "nodes { player { username } rating { deviation } } pageInfo { endCursor hasNextPage }";
            let query = format!(
                "{{ leaderboard(preset: TIC_TAC_TOE, first: {size}, after: {after}) {{ {fields} }} }}"
            );
            let mut page = site.visitor().query(&query).await["leaderboard"].take();
            let line = |it: &Value| {
                format!(
                    "{} {}",
                    text(&it["player"]["username"]),
                    rounded(&it["rating"]["deviation"])
                )
            };
            lines.extend(page["nodes"].as_array().unwrap().iter().map(line));
            if page["pageInfo"]["hasNextPage"] == false {
                return lines;
            }
            after = page["pageInfo"]["endCursor"].take();
        }
    };

    for size in 1..=5 {
        assert_eq!(ranking(size).await, ["Cat 60", "Dan 60", "Ann 397", "Ben 397"]);
    }

    // 80 periods: the root of 60² + 80 x (0.06 x 173.7178)² is 110.9.
    site.time.advance(400 * domain::DAY);
    assert_eq!(ranking(3).await, ["Ann 408", "Cat 111", "Ben 408", "Dan 111"]);
}

async fn a_game_after_a_long_absence_moves_a_rating_further(site: Site) {
    let mut pairs = Vec::new();
    for names in [["Ann", "Ben"], ["Cat", "Dan"]] {
        pairs.push((site.member(names[0]).await, site.member(names[1]).await));
    }
    let win = async |(winner, loser): &(Client, Client)| {
        let game = winner.get_under_way(rated(), loser).await;
        loser.command("resign", &game).await;
        winner.game(&game, "ratingChange(seat: FIRST)").await["ratingChange"].as_f64().unwrap()
    };
    assert_eq!(win(&pairs[0]).await, win(&pairs[1]).await);
    let at_once = win(&pairs[0]).await;

    site.time.advance(300 * domain::DAY);

    assert!(win(&pairs[1]).await > at_once + 1.0);
    site.verify();
}
