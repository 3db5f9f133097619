//! Execution as the GraphQL specification defines it. Section numbers are those of October 2021.

use crate::support::*;

const GREET: &str = r#"sendMessage(input: { room: {}, text: "hello" }) { userErrors { code } }"#;

async fn ask(client: &Client, query: &str, variables: Value) -> Value {
    client.try_request(query, variables).await.unwrap()
}

async fn messages(client: &Client) -> Value {
    let chat = client.query("{ chat(room: {}) { nodes { text } } }").await;
    each(&chat["chat"]["nodes"], "text").into()
}

/// The message of a request error, which has no `data`.
#[track_caller]
fn refusal(reply: &Value) -> String {
    assert!(reply.get("data").is_none(), "{reply}");
    fault_message(reply)
}

/// The first result of a subscription, which a socket and an event stream must agree on.
async fn first_event(client: &Client, query: &str, variables: Value) -> Value {
    let request = client.post().header("accept", "text/event-stream");
    let request = request.json(&json!({ "query": query, "variables": variables }));
    let mut stream = request.send().await.unwrap();
    let mut received = String::new();
    while !received.contains("\n\n") {
        received += str::from_utf8(&stream.chunk().await.unwrap().unwrap()).unwrap();
    }
    let data = received.lines().find_map(|line| line.strip_prefix("data: ")).unwrap();

    let mut socket = Socket::open(client).await;
    socket.start("1", query, variables).await;
    let event = socket.next().await;
    let streamed: Value = serde_json::from_str(data).unwrap();
    assert_eq!(streamed, json!({ "data": { "gameEvents": event } }));
    event
}

/// 6.1.2
#[tokio::test]
async fn a_directive_sees_a_variables_default_so_a_dry_run_does_nothing() {
    let site = Site::on_sqlite().await;
    let (ann, _, game) = site.tic_tac_toe().await;
    let query = "mutation DryRun($id: ID!, $dryRun: Boolean = true) {
        resign(input: { gameId: $id }) @skip(if: $dryRun) { userErrors { code } } }";

    assert_eq!(ask(&ann, query, json!({ "id": game })).await, json!({ "data": {} }));
    let unclear = ask(&ann, query, json!({ "id": game, "dryRun": null })).await;
    assert_eq!(refusal(&unclear), "`$dryRun` must be true or false for `@skip`.");
    assert_eq!(ann.game(&game, "status").await["status"], "PLAYING");

    ask(&ann, query, json!({ "id": game, "dryRun": false })).await;
    assert_eq!(ann.game(&game, "status").await["status"], "FINISHED");
}

/// 6.3.2
#[tokio::test]
async fn a_mutation_that_is_selected_twice_runs_once() {
    let site = Site::on_sqlite().await;
    let ann = site.guest().await;
    let spread =
        format!("mutation {{ ...Greet ...Greet }} fragment Greet on Mutation {{ {GREET} }}");

    ann.query(&spread).await;
    assert_eq!(messages(&ann).await, json!(["hello"]));

    let mut socket = Socket::open(&ann).await;
    socket.start("1", &format!("mutation {{ {GREET} {GREET} }}"), json!({})).await;
    socket.next().await;
    assert_eq!(messages(&ann).await, json!(["hello", "hello"]));
}

/// 6.1.2
#[tokio::test]
async fn nothing_runs_when_a_required_variable_is_missing() {
    let site = Site::on_sqlite().await;
    let ann = site.guest().await;
    let query = format!(
        "mutation($other: ID!) {{ {GREET} joinGame(input: {{ gameId: $other }}) {{ game {{ id }} }} }}"
    );

    let reply = ann.request(&query).await;

    assert_eq!(refusal(&reply), "The variable `$other` of type `ID!` is required.");
    assert_eq!(messages(&ann).await, json!([]));
}

/// 6.4.1
#[tokio::test]
async fn an_argument_whose_variable_is_missing_takes_its_default() {
    let site = Site::on_sqlite().await;
    let (ann, _, game) = site.tic_tac_toe().await;
    let query = "subscription($id: ID!, $seen: Int) {
        gameEvents(gameId: $id, afterVersion: $seen) { version } }";

    assert_eq!(first_event(&ann, query, json!({ "id": game })).await["version"], 1);
    assert_eq!(first_event(&ann, query, json!({ "id": game, "seen": 2 })).await["version"], 3);
}

/// 6.2.3.1
#[tokio::test]
async fn a_subscriptions_root_field_can_be_in_a_fragment_and_be_repeated() {
    let site = Site::on_sqlite().await;
    let (ann, _, game) = site.tic_tac_toe().await;
    let fragment = "fragment Events on Subscription { gameEvents(gameId: $id) { version } }";

    for (more, expected) in [
        ("", json!({ "version": 1 })),
        ("gameEvents(gameId: $id) { gameId }", json!({ "version": 1, "gameId": game })),
    ] {
        let query = format!("subscription($id: ID!) {{ ...Events {more} }} {fragment}");
        assert_eq!(first_event(&ann, &query, json!({ "id": game })).await, expected);
    }
}

/// 6.3.2
#[tokio::test]
async fn a_fragment_on_a_union_applies_inside_one_of_its_members() {
    let site = Site::on_sqlite().await;
    let (ann, _, game) = site.tic_tac_toe().await;
    let fields =
        "rules { ... on LineRules { rows ... on Rules { ... on LineRules { columns } } } }";

    assert_eq!(ann.game(&game, fields).await["rules"], json!({ "rows": 3, "columns": 3 }));
}

/// 5.3.2
#[tokio::test]
async fn one_key_cannot_hold_two_fields() {
    let site = Site::on_sqlite().await;
    let explorer = |moves| format!("x: explorer(preset: CONNECT_FOUR, moves: {moves}) {{ depth }}");

    for fields in [
        "featuredGame { x: version ... on Game { x: moveCount } }".into(),
        explorer("[{ drop: 1 }]") + &explorer("[{ drop: 1 }, { drop: 2 }]"),
    ] {
        let reply = site.visitor().request(&format!("{{ {fields} }}")).await;
        assert!(refusal(&reply).contains("`x`"), "{reply}");
    }
}

#[tokio::test]
async fn a_string_can_hold_a_surrogate_pair() {
    let site = Site::on_sqlite().await;
    let ann = site.guest().await;

    ann.query(&format!("mutation {{ {} }}", GREET.replace("hello", r"\ud83d\ude00"))).await;

    assert_eq!(messages(&ann).await, json!(["😀"]));
}

/// 6.4.4
#[tokio::test]
async fn a_failed_field_makes_null_of_its_nearest_nullable_parent_alone() {
    let site = Site::on_sqlite().await;
    let (ann, _, game) = site.tic_tac_toe().await;
    let query = "query($id: ID!) {
        game(id: $id) { id board(atVersion: 99) { __typename } } viewer { isGuest } }";

    let reply = ask(&ann, query, json!({ "id": game })).await;

    assert_eq!(reply["data"], json!({ "game": null, "viewer": { "isGuest": true } }));
    assert_eq!(reply["errors"][0]["path"], json!(["game", "board"]));
}

/// 6.4.4
#[tokio::test]
async fn no_mutation_runs_after_one_that_made_the_reply_null() {
    let site = Site::on_sqlite().await;
    let ann = site.guest().await;
    let forbidden = r#"closeReport(input: { reportId: "1" }) { userErrors { code } }"#;

    let reply = ann.request(&format!("mutation {{ {forbidden} {GREET} }}")).await;

    assert_eq!((fault(&reply), &reply["data"]), ("FORBIDDEN", &Value::Null));
    assert_eq!(messages(&ann).await, json!([]));
}

#[tokio::test]
async fn an_error_names_the_place_of_a_bad_value_and_never_the_value() {
    let site = Site::on_sqlite().await;
    let visitor = site.visitor();
    let sign_in = |input: &str| format!("signIn(input: {input}) {{ token }}");
    let with_variable = format!("mutation($it: CredentialsInput!) {{ {} }}", sign_in("$it"));

    for (input, expected) in [
        (json!("hunter2"), "`$it`: expected `CredentialsInput!`"),
        (json!({ "username": "a", "password": ["hunter2"] }), "`$it.password`: expected `String!`"),
        (json!({ "password": "hunter2" }), "`$it`: `CredentialsInput` needs the field `username`"),
        (json!({ "pasword": "hunter2" }), "`$it`: `CredentialsInput` has no field `pasword`"),
    ] {
        let reply = ask(&visitor, &with_variable, json!({ "it": input })).await;
        assert_eq!(refusal(&reply), format!("Invalid value for {expected}."));
    }
    for fields in [
        sign_in(r#""hunter2""#),
        sign_in(r#"{ username: "a", password: ["hunter2"] }"#),
        sign_in(r#"{ username: "a" "hunter2" }"#),
        sign_in(r#"{ username: "a", password "hunter2" }"#),
        sign_in(r#"{ username: "a", password: "hunter2\q" }"#),
        sign_in(r#"{ username: "a", password: "hunter2 }"#),
        sign_in(r#"{ username: "a", password: "hunter2" }"#)
            + &sign_in(r#"{ username: "b", password: "hunter2" }"#),
    ] {
        let reply = visitor.request(&format!("mutation {{ {fields} }}")).await;
        assert!(!refusal(&reply).contains("hunter2"), "{reply}");
    }
}

#[tokio::test]
async fn a_query_that_is_costly_to_validate_or_to_collect_is_refused() {
    let site = Site::on_sqlite().await;
    let wide_object: String = (0..1_000).map(|n| format!("f{n}: 0 ")).collect();
    let marks: String =
        (0..45).map(|n| format!("m{n}: marks {{ mark cell {{ row column }} }} ")).collect();
    let types = "GameCreated PlayerJoined PlayerLeft PiecePlayed FleetPlaced";
    let each_type: String =
        types.split(' ').map(|it| format!("... on {it} {{ board {{ __typename }} }} ")).collect();
    let events = format!("events {{ board {{ ... on MarkingBoard {{ {marks} }} }} {each_type} }}");

    for (fields, limit) in [
        (format!("game(id: [{}]) {}", "0 ".repeat(9_000), "game ".repeat(99)), "200000 values"),
        (format!("game(id: {{ {wide_object} }}) ").repeat(2), "200000 values"),
        (format!("featuredGame {{ {events} }}"), "2000 parts"),
    ] {
        let reply = site.visitor().request(&format!("{{ {fields} }}")).await;
        assert_eq!(fault(&reply), "TOO_COMPLEX", "{reply}");
        assert!(refusal(&reply).contains(limit), "{reply}");
    }
}
