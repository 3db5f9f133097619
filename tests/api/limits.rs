//! Quotas on what people do, and what they are told past them.

use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::join_all;

use crate::support::*;

#[tokio::test(flavor = "multi_thread")]
async fn a_classroom_of_forty_behind_one_address_can_all_sign_up_and_play() {
    let site = Site::limited().await;
    let pupil =
        async |number: usize| site.guest().await.as_member(&format!("Pupil {number}")).await;
    let table = async |(ann, ben): (&Client, &Client)| {
        let game = ann.start(preset("TIC_TAC_TOE"), ben).await;
        let mut tabs =
            join_all([ann, ben].repeat(3).iter().map(|it| it.watch(&game, 0, "version"))).await;
        ann.alternate(ben, &game, "a1 b1 a2 b2 a3").await;
        for tab in &mut tabs {
            tab.until(|event| event["version"] == 9).await;
        }
        tabs
    };

    let class = join_all((0..40).map(pupil)).await;
    let tabs = join_all(class[..20].iter().zip(&class[20..]).map(table)).await;

    assert_eq!(tabs.iter().flatten().count(), 120);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_school_of_three_hundred_behind_one_address_gets_in_with_default_settings() {
    let site = Site::limited().await;
    let pupil = async |_| {
        let guest = site.guest().await;
        (Socket::open(&guest).await, guest)
    };

    let school: Vec<_> =
        futures_util::stream::iter(0..300).map(pupil).buffer_unordered(20).collect().await;

    assert_eq!(site.visitor().query("{ onlineCount }").await["onlineCount"], school.len());
}

#[tokio::test]
async fn a_guest_who_signs_up_counts_once_and_each_of_a_crowd_is_told_a_turn_of_their_own() {
    let site =
        Site::with(|config| (config.rate_limits, config.people_per_address) = (true, 1)).await;
    for name in ["Ann", "Ben", "Cat"] {
        site.guest().await.as_member(name).await;
    }

    let mut minutes = Vec::new();
    for _ in 0..3 {
        let reply = site.visitor().request("mutation { signInAsGuest { token } }").await;
        minutes.push(
            reply["errors"][0]["extensions"]["retryAfterSeconds"].as_u64().unwrap().div_ceil(300)
                * 5,
        );
    }

    assert_eq!(minutes, [5, 10, 15]);
}

#[tokio::test]
async fn a_flood_is_told_its_limit_and_when_to_retry_and_then_it_may() {
    let site = Site::limited().await;
    let (loud, quiet) = (site.guest().await, site.guest().await);
    let say = async || loud.attempt("sendMessage", json!({ "room": {}, "text": "hi" })).await;

    let replies = join_all((0..40).map(|_| say())).await;

    let refusal = replies.iter().find(|reply| fault(reply) == "RATE_LIMITED").unwrap();
    assert!(fault_message(refusal).contains("messages: the limit is 6 at once, then one every 2s"));
    accepted(quiet.say(&json!({}), "hello").await);
    let waits = replies.iter().map(|it| &it["errors"][0]["extensions"]["retryAfterSeconds"]);
    tokio::time::sleep(Duration::from_secs(waits.filter_map(Value::as_u64).max().unwrap())).await;
    assert_eq!(fault(&say().await), "none");
}

#[tokio::test]
async fn a_player_has_at_most_a_hundred_open_games() {
    let mut site = Site::on_sqlite().await;
    let (ann, ben) = (site.guest().await, site.guest().await);
    let keyed = json!({ "rules": { "preset": "GOMOKU" }, "idempotencyKey": "the last" });
    let (bens, last) = (ben.create(preset("GOMOKU")).await, ann.create(keyed.clone()).await);
    join_all((0..99).map(|_| ann.create(preset("GOMOKU")))).await;
    let beyond = ann.create(preset("GOMOKU")).await;
    accepted(ann.command("leaveGame", &beyond).await);
    site.config.rate_limits = true;
    let ann = ann.beside(&site.restart().await);

    for refusal in [
        ann.mutate("createGame", preset("GOMOKU")).await,
        ann.command("joinGame", &bens).await,
        ann.mutate("seekGame", json!({ "preset": "GOMOKU" })).await,
    ] {
        assert_eq!(reason(&refusal), "too-many-games");
        assert!(text(&refusal["userErrors"][0]["message"]).contains("at most 100 open games"));
    }
    assert_eq!(ann.create(keyed).await, last);
    accepted(ann.command("leaveGame", &last).await);
    accepted(ann.command("joinGame", &bens).await);
}

#[tokio::test(flavor = "multi_thread")]
async fn large_replies_share_a_quota_that_leaves_small_ones_alone() {
    let site = Site::limited().await;
    let visitor = site.visitor();
    let explorer = |number| format!("e{number}: explorer(preset: GOMOKU, moves: []) {{ depth }}");
    let large = format!("{{ {} }}", (0..45).map(explorer).collect::<String>());
    assert_eq!(visitor.query(&large).await["e44"]["depth"], 8);

    let mut refusal = None;
    eventually("a large reply is refused", async || {
        let replies = join_all([(); 4].map(|()| visitor.request(&large))).await;
        refusal = replies.into_iter().find(|reply| reply.get("errors").is_some());
        refusal.is_some()
    })
    .await;

    let refusal = refusal.unwrap();
    assert_eq!(fault(&refusal), "RATE_LIMITED");
    assert!(fault_message(&refusal).contains("items in large replies"), "{refusal}");
    assert_eq!(visitor.query(&format!("{{ {} }}", explorer(0))).await["e0"]["depth"], 8);
}
