use futures_util::future::join_all;

use crate::support::*;

on_both_databases!(
    seekers_on_two_nodes_each_get_exactly_one_game,
    a_seek_meets_only_the_same_wish_of_someone_else_until_it_is_cancelled,
    the_window_of_ratings_widens_with_the_wait,
    a_seek_lapses_when_its_player_has_gone,
);

fn blitz() -> Value {
    json!({ "preset": "TIC_TAC_TOE", "timeControl": { "initialSeconds": 180 } })
}

async fn is_paired_at_once(player: &Client, wish: Value) -> bool {
    !accepted(player.mutate("seekGame", wish).await)["seek"]["game"].is_null()
}

async fn seekers_on_two_nodes_each_get_exactly_one_game(mut site: Site) {
    let nodes = [site.visitor(), site.add_node().await];
    let players = join_all((0..10).map(|index| nodes[index % 2].as_guest())).await;
    let mut agendas =
        join_all(players.iter().map(|player| player.subscribe("agenda { seek { game { id } } }")))
            .await;

    join_all(players.iter().map(|player| player.mutate("seekGame", blitz()))).await;

    for (player, agenda) in players.iter().zip(&mut agendas) {
        let game =
            agenda.until(|agenda| !agenda["seek"]["game"].is_null()).await["seek"]["game"]["id"]
                .take();
        let games =
            player.query("{ agenda { games { id status timeControl { initialSeconds } } } }").await;
        assert_eq!(
            games["agenda"]["games"],
            json!([{ "id": game, "status": "PLAYING", "timeControl": { "initialSeconds": 180 } }])
        );
    }
    site.verify();
}

async fn a_seek_meets_only_the_same_wish_of_someone_else_until_it_is_cancelled(site: Site) {
    let (ann, ben, cat) = (site.guest().await, site.guest().await, site.guest().await);
    assert!(!is_paired_at_once(&ann, blitz()).await);
    assert!(!is_paired_at_once(&ann, blitz()).await);
    assert!(!is_paired_at_once(&ben, json!({ "preset": "TIC_TAC_TOE" })).await);
    cat.mutate("blockPlayer", json!({ "playerId": ann.id })).await;
    assert!(!is_paired_at_once(&cat, blitz()).await);

    for player in [&ann, &cat] {
        assert_eq!(
            player.query("mutation { cancelSeek { seek { rated } } }").await["cancelSeek"]["seek"],
            Value::Null
        );
    }

    assert!(!is_paired_at_once(&ben, blitz()).await);
    assert!(is_paired_at_once(&cat, blitz()).await);
    let too_late = ben.query("mutation { cancelSeek { seek { game { status } } } }").await;
    assert_eq!(too_late["cancelSeek"]["seek"]["game"]["status"], "PLAYING");
}

async fn the_window_of_ratings_widens_with_the_wait(site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    ben.command("resign", &ann.get_under_way(crate::ratings::rated(), &ben).await).await;
    let mut agendas =
        join_all([&ann, &ben].map(|player| player.subscribe("agenda { seek { game { id } } }")))
            .await;
    assert!(!is_paired_at_once(&ann, blitz()).await);
    assert!(!is_paired_at_once(&ben, blitz()).await);

    site.time.advance(16 * domain::SECOND);

    agendas[0].until(|agenda| !agenda["seek"]["game"].is_null()).await;
}

async fn a_seek_lapses_when_its_player_has_gone(site: Site) {
    let (ann, ben) = (site.guest().await, site.guest().await);
    ann.mutate("seekGame", blitz()).await;

    site.time.advance(16 * domain::SECOND);

    assert!(!is_paired_at_once(&ben, blitz()).await);
}
