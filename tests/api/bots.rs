//! Bot accounts, and the subscription that a bot lives on.

use crate::ratings::rated;
use crate::support::*;

on_both_databases!(
    bots_have_a_leaderboard_and_a_queue_of_their_own,
    only_a_member_without_rated_games_becomes_a_bot,
    prompts_lead_through_a_game_from_invitation_to_rematch,
    what_is_unanswered_comes_again_on_another_node,
    a_duel_prompts_for_a_fleet_and_then_for_shots,
);

const PROMPTS: &str = "prompts { kind game { id } cells { row column } offer { kind version } }";

async fn become_bot(player: &Client) -> Value {
    let fields = "player { isBot } userErrors { code reason }";
    player.query(&format!("mutation {{ becomeBot {{ {fields} }} }}")).await["becomeBot"].take()
}

pub async fn bot(site: &Site, name: &str) -> Client {
    let owner = site.member(name).await;
    assert_eq!(become_bot(&owner).await["player"]["isBot"], true);
    crate::tokens::program(&owner, &["PLAY"]).await.0
}

fn inviting(name: &str, mut input: Value) -> Value {
    input["invite"] = name.into();
    input
}

/// The next prompt, which must be of this kind.
async fn expect(prompts: &mut Socket, kind: &str) -> Value {
    let prompt = prompts.next().await;
    assert_eq!(prompt["kind"], kind, "{prompt}");
    prompt
}

async fn bots_have_a_leaderboard_and_a_queue_of_their_own(site: Site) {
    let (ann, robo, tin) =
        (site.member("Ann").await, bot(&site, "Robo").await, bot(&site, "Tin").await);
    assert_eq!(
        reason(&robo.command("joinGame", &ann.create(rated()).await).await),
        "bot-not-invited"
    );
    tin.start(rated(), &robo).await;
    let game = ann.start(inviting("Robo", rated()), &robo).await;
    ann.alternate(&robo, &game, "a1 b1 a2 b2 a3").await;

    let leaders = async |bots: bool| {
        let fields = "nodes { player { username } }";
        let query = format!("{{ leaderboard(preset: TIC_TAC_TOE, bots: {bots}) {{ {fields} }} }}");
        each(&ann.query(&query).await["leaderboard"]["nodes"], "player")
    };
    assert_eq!(leaders(false).await, [json!({ "username": "Ann" })]);
    assert_eq!(leaders(true).await, [json!({ "username": "Robo" })]);

    let seek = async |player: &Client| {
        player.mutate("seekGame", json!({ "preset": "GOMOKU" })).await["seek"]["game"].take()
    };
    assert_eq!([seek(&ann).await, seek(&robo).await], [Value::Null, Value::Null]);
    let paired = text(&seek(&tin).await["id"]);
    assert!(robo.game(&paired, "viewerSeat").await["viewerSeat"].is_string());
}

async fn only_a_member_without_rated_games_becomes_a_bot(site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    assert_eq!(reason(&become_bot(&site.guest().await).await), "needs-account");

    let game = ann.start(rated(), &ben).await;
    assert_eq!(reason(&become_bot(&ann).await), "bot-has-ratings");
    ann.alternate(&ben, &game, "a1 b1 a2 b2 a3").await;

    assert_eq!(reason(&become_bot(&ann).await), "bot-has-ratings");
    assert_eq!(ann.viewer("isBot").await["isBot"], false);
}

async fn prompts_lead_through_a_game_from_invitation_to_rematch(site: Site) {
    let (ann, robo) = (site.guest().await, bot(&site, "Robo").await);
    let mut prompts = robo.subscribe(PROMPTS).await;
    let input = json!({ "rules": { "preset": "TIC_TAC_TOE" }, "allowTakebacks": true });
    let game = ann.create(inviting("Robo", input)).await;
    let answer = async |mutation, prompt: Value| {
        let input = json!({ "gameId": game, "offerVersion": prompt["offer"]["version"] });
        accepted(robo.mutate(mutation, input).await)
    };

    assert_eq!(expect(&mut prompts, "INVITATION").await["game"]["id"], game);
    accepted(robo.command("joinGame", &game).await);
    accepted(ann.play(&game, place("a1")).await);
    let legal = ["b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"].map(cell);
    assert_eq!(expect(&mut prompts, "PLACE").await["cells"], json!(legal));

    // An offer does not repeat the turn, and a turn after a takeback is a new one.
    accepted(ann.offer(&game, "DRAW").await);
    answer("dismissOffer", expect(&mut prompts, "OFFER").await).await;
    accepted(ann.offer(&game, "TAKEBACK").await);
    answer("acceptOffer", expect(&mut prompts, "OFFER").await).await;
    accepted(ann.play(&game, place("b1")).await);
    assert_eq!(expect(&mut prompts, "PLACE").await["cells"][0], cell("a1"));

    accepted(ann.command("resign", &game).await);
    expect(&mut prompts, "GAME_OVER").await;
    accepted(ann.offer(&game, "REMATCH").await);
    let agreed = answer("acceptOffer", expect(&mut prompts, "OFFER").await).await;
    assert_eq!(expect(&mut prompts, "PLACE").await["game"], agreed["game"]["rematch"]);
}

async fn what_is_unanswered_comes_again_on_another_node(mut site: Site) {
    let (ann, robo) = (site.guest().await, bot(&site, "Robo").await);
    let answered = robo.start(preset("TIC_TAC_TOE"), &ann).await;
    accepted(robo.play(&answered, place("a1")).await);
    let finished = robo.start(preset("TIC_TAC_TOE"), &ann).await;
    accepted(ann.command("resign", &finished).await);
    accepted(ann.offer(&finished, "REMATCH").await);
    site.time.advance(domain::SECOND);
    let waiting = robo.start(preset("GOMOKU"), &ann).await;
    site.time.advance(domain::SECOND);
    let invited = ann.create(inviting("Robo", preset("GOMOKU"))).await;

    let elsewhere = robo.beside(&site.add_node().await);
    let mut prompts = elsewhere.subscribe("prompts { kind game { id } }").await;

    let prompt = |kind, game| json!({ "kind": kind, "game": { "id": game } });
    assert_eq!(
        prompts.take(3).await,
        json!([
            prompt("OFFER", &finished),
            prompt("PLACE", &waiting),
            prompt("INVITATION", &invited)
        ])
    );
    accepted(ann.play(&answered, place("b2")).await);
    assert_eq!(prompts.next().await, prompt("PLACE", &answered));
}

async fn a_duel_prompts_for_a_fleet_and_then_for_shots(site: Site) {
    let (ann, robo) = (site.guest().await, bot(&site, "Robo").await);
    let game =
        robo.start(json!({ "rules": { "duel": { "size": 2, "shipLengths": [1] } } }), &ann).await;
    let mut prompts = robo.subscribe(PROMPTS).await;
    let fleet = json!({ "placeFleet": [{ "cells": [cell("b2")] }] });

    expect(&mut prompts, "PLACE_FLEET").await;
    accepted(ann.play(&game, fleet.clone()).await);
    accepted(robo.play(&game, fleet).await);
    expect(&mut prompts, "FIRE").await;
    for player in [&robo, &ann] {
        accepted(player.play(&game, json!({ "fire": cell("a1") })).await);
    }

    assert_eq!(expect(&mut prompts, "FIRE").await["cells"], json!(["b1", "a2", "b2"].map(cell)));
}
