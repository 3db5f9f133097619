//! What the endpoint takes, and when it accepts a cookie.

use reqwest::header::{CONTENT_TYPE, COOKIE, ORIGIN, SET_COOKIE};

use crate::support::*;

const GUEST: &str = "mutation { signInAsGuest { token } }";
const NEW_GAME: &str =
    "mutation { createGame(input: { rules: { preset: GOMOKU } }) { game { id } } }";

async fn with_cookie(
    site: &Site,
    cookie: &str,
    origin: Option<&str>,
    query: &str,
) -> reqwest::Response {
    let request = site.visitor().post().header(COOKIE, cookie).json(&json!({ "query": query }));
    origin
        .iter()
        .fold(request, |request, origin| request.header(ORIGIN, *origin))
        .send()
        .await
        .unwrap()
}

async fn set_cookie(site: &Site) -> String {
    with_cookie(site, "other=1", None, GUEST).await.headers()[SET_COOKIE].to_str().unwrap().into()
}

#[tokio::test]
async fn a_mutation_runs_neither_from_a_get_nor_from_a_form() {
    let site = Site::on_sqlite().await;
    let visitor = site.visitor();

    assert_eq!(visitor.get(&format!("/graphql?query={GUEST}")).await.status(), 405);
    assert_eq!(visitor.get("/graphql?operationName=B&query=query A{onlineCount} mutation B{signInAsGuest{token}}").await.status(), 405);
    for media_type in
        ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data; boundary=x"]
    {
        let form = visitor
            .post()
            .header(CONTENT_TYPE, media_type)
            .body(json!({ "query": GUEST }).to_string());
        assert_eq!(form.send().await.unwrap().status(), 415);
    }

    let players: Value = visitor
        .get("/graphql?query=query($n:Int){players(first:$n){nodes{id}}}&variables={\"n\":1}")
        .await
        .json()
        .await
        .unwrap();
    assert_eq!(players["data"]["players"]["nodes"], json!([]));
}

#[tokio::test]
async fn a_cookie_counts_only_from_the_apps_own_origin() {
    let site = Site::on_sqlite().await;
    let (header, own) = (set_cookie(&site).await, site.visitor().url);
    assert!(
        header.contains("HttpOnly")
            && header.contains("SameSite=Lax")
            && !header.contains("Secure"),
        "{header}"
    );
    let cookie = header.split(';').next().unwrap();

    for (origin, counts) in [
        (Some(own.as_str()), true),
        (Some("http://127.0.0.1:1"), false),
        (Some("null"), false),
        (None, false),
    ] {
        let reply: Value = with_cookie(&site, cookie, origin, NEW_GAME).await.json().await.unwrap();
        assert_eq!(fault(&reply), if counts { "none" } else { "UNAUTHENTICATED" }, "{origin:?}");

        let headers: Vec<_> = origin
            .map(|origin| ("origin", origin))
            .into_iter()
            .chain([("cookie", cookie)])
            .collect();
        let mut socket = Socket::connect(&own, &headers).await;
        socket.greet(None).await;
        socket.start("1", "{ viewer { id } }", json!({})).await;
        assert_eq!(socket.next().await.is_object(), counts, "{origin:?}");
    }
}

#[tokio::test]
async fn behind_tls_the_cookie_is_secure_and_the_public_url_is_the_origin() {
    let mut site = Site::on_sqlite().await;
    site.config.public_url = "https://games.example.org".parse().ok();
    let direct = site.restart().await.url;
    let header = set_cookie(&site).await;
    assert!(header.contains("Secure"), "{header}");

    for (origin, expected) in [
        ("https://games.example.org", "none"),
        ("http://games.example.org", "UNAUTHENTICATED"),
        (&direct, "FORBIDDEN"),
    ] {
        let reply =
            with_cookie(&site, header.split(';').next().unwrap(), Some(origin), NEW_GAME).await;
        assert_eq!(fault(&reply.json().await.unwrap()), expected, "{origin}");
    }
}

#[tokio::test]
async fn a_stale_cookie_is_refused_and_cleared() {
    let site = Site::on_sqlite().await;

    let stale = format!("{}=stale", set_cookie(&site).await.split('=').next().unwrap());
    let reply = with_cookie(&site, &stale, None, "{ viewer { id } }").await;

    assert!(reply.headers()[SET_COOKIE].to_str().unwrap().contains("Max-Age=0"));
    assert_eq!(fault(&reply.json().await.unwrap()), "UNAUTHENTICATED");
}

/// Queries past each limit, with a part of the message that names the limit.
pub fn excessive_queries() -> Vec<(String, &'static str)> {
    let doubling: String =
        (0..28).map(|n| format!("fragment F{n} on Query {{ ...F{0} ...F{0} }} ", n + 1)).collect();
    let chain: String =
        (0..900).map(|n| format!("fragment F{n} on Query {{ ...F{} }} ", n + 1)).collect();
    let aliases: String = (0..51).map(|n| format!("a{n}: onlineCount ")).collect();
    let explorer = |part: &str| {
        format!("explorer(preset: GOMOKU, moves: [{}]) {{ depth }}", part.repeat(1_000))
    };
    let names: String =
        (0..49).map(|n| format!("a{n}: type {{ name kind ofType {{ name kind }} }} ")).collect();
    vec![
        (format!("{{ ...F0 }} {doubling} fragment F28 on Query {{ onlineCount }}"), "2000 parts"),
        (format!("{{ onlineCount }} {doubling} fragment F28 on Query {{ onlineCount }}"), "2000 parts"),
        (format!("{{ ...F0 }} {chain}"), "48 levels"),
        (format!("{{ onlineCount {} }}", "@skip(if: false) ".repeat(2001)), "2000 parts"),
        (format!("{{ {aliases} }}"), "50 aliases"),
        (format!("{{ {}: onlineCount }}", "a".repeat(129)), "128 bytes in one name"),
        (format!("query {} {{ onlineCount }}", "a".repeat(129)), "128 bytes in one name"),
        (format!("{{ {} }} fragment F on Query {{ {} }}", "...F ".repeat(31), explorer("{drop:1}")), "60000 values"),
        (format!("query($m: [Int] = [{}]) {{ {} }}", "0 ".repeat(101), explorer("$m ")), "100000 values"),
        (format!("{{ __schema {{ types {{ fields {{ {names} }} }} }} }}"), "200000 values"),
        (format!("{{ {} name {} }}", "types { ".repeat(19), "}".repeat(19)), "200000 values"),
        (format!("{{ featuredGame {{ {} id {} }} }}", "rematch { ".repeat(20), "}".repeat(20)), "20 levels"),
        (format!("{{ game(id: \"\\\\\", x: {}) }}", "[".repeat(50_000)), "48 brackets"),
        (format!("{{ onlineCount }} #{}", " ".repeat(100_000)), "100000 bytes"),
        ("{ __type(name: \"Game\") { fields { type { fields { type { fields { name } } } } } } }".into(), "introspection lists"),
    ]
}

#[tokio::test]
async fn a_query_past_a_limit_is_refused_by_the_name_of_the_limit() {
    let site = Site::on_sqlite().await;
    for (query, limit) in excessive_queries() {
        let reply = site.visitor().request(&query).await;
        assert_eq!(fault(&reply), "TOO_COMPLEX", "{limit}: {reply}");
        assert!(text(&reply["errors"][0]["message"]).contains(limit), "{reply}");
    }

    let brackets = "[".repeat(99);
    let harmless = format!(
        "{{ a: player(username: \"\\\"{brackets}\") {{ id }} b: player(username: \"\"\"{brackets}\"\"\") {{ id }} }} # {brackets}"
    );
    assert_eq!(site.visitor().query(&harmless).await, json!({ "a": null, "b": null }));
    let cycle = site.visitor().request("{ ...A } fragment A on Query { ...A }").await;
    assert_eq!(cycle["errors"][0]["message"], "Fragment A spreads itself.");
}

#[tokio::test]
async fn a_large_variable_can_be_used_once_and_a_small_one_often() {
    let site = Site::on_sqlite().await;
    let ask = async |query: String, bytes: usize| {
        let request = json!({ "query": query, "operationName": "A", "variables": { "n": "a".repeat(bytes) } });
        site.visitor().post().json(&request).send().await.unwrap().json::<Value>().await.unwrap()
    };
    let field = "player(username: $n) { id }";
    let operation = |name: &str, fields: &str| format!("query {name}($n: String!) {{ {fields} }}");
    let fragment = format!("fragment F on Query {{ {field} }}");

    for once in [operation("A", field) + &operation("B", field), operation("A", "...F") + &fragment]
    {
        assert_eq!(fault(&ask(once, 3_300_000).await), "none");
    }
    assert_eq!(fault(&ask(operation("A", &field.repeat(50)), 1_000).await), "none");
    for repeated in [
        operation("A", &field.repeat(2)),
        operation("A", "...F ...F") + &fragment,
        operation("A", field) + &fragment,
        operation("A", "game(id: [$n, { a: $n }]) { id }"),
        operation("A", "onlineCount @skip(if: $n) @include(if: $n)"),
        operation("A", "games { nodes { board(atVersion: $n) { __typename } } }"),
    ] {
        let reply = ask(repeated.clone(), 3_300_000).await;
        assert!(text(&reply["errors"][0]["message"]).contains("100000 values"), "{repeated}");
    }
}

#[tokio::test]
async fn a_body_that_is_too_large_or_malformed_is_refused() {
    let site = Site::on_sqlite().await;
    let post = async |body: String| {
        site.visitor()
            .post()
            .header(CONTENT_TYPE, "application/json")
            .body(body)
            .send()
            .await
            .unwrap()
    };

    let large = post(" ".repeat((4 << 20) + 1)).await;

    assert_eq!(large.status(), 413);
    assert_eq!(
        large.json::<Value>().await.unwrap()["errors"][0]["message"],
        "The body has more than 4194304 bytes."
    );
    for body in [
        "",
        "{",
        "{}",
        "[\"{ onlineCount }\", null, null, null]",
        "{\"query\": \"{ onlineCount }\", \"variables\": []}",
    ] {
        assert_eq!(post(body.into()).await.status(), 400, "{body}");
    }
}

#[tokio::test]
async fn an_object_with_no_field_selected_is_empty_and_not_null() {
    let site = Site::on_sqlite().await;
    let (ann, _, game) = site.tic_tac_toe().await;
    let seats = "... on PlayerJoined { seat }";

    assert_eq!(
        ann.game(&game, &format!("events(first: 2) {{ {seats} }}")).await["events"],
        json!([{}, { "seat": "FIRST" }])
    );
    assert_eq!(ann.watch(&game, 0, seats).await.next().await, json!({}));
    assert_eq!(ann.query("{ onlineCount @skip(if: true) }").await, json!({}));
}

#[tokio::test]
async fn the_fields_of_a_reply_come_in_the_order_asked() {
    let site = Site::on_sqlite().await;
    let ann = site.guest().await;
    let query = "{ z: viewer { isGuest ...F isOnline } onlineCount } fragment F on Player { ... on Player { isBanned } isGuest }";

    let reply =
        ann.post().json(&json!({ "query": query })).send().await.unwrap().text().await.unwrap();

    assert_eq!(
        reply,
        r#"{"data":{"z":{"isGuest":true,"isBanned":false,"isOnline":false},"onlineCount":0}}"#
    );
}

#[tokio::test]
async fn an_event_stream_ends_with_its_session() {
    let site = Site::on_sqlite().await;
    let (ann, _, game) = site.tic_tac_toe().await;
    let query =
        format!("subscription {{ gameEvents(gameId: {game:?}, afterVersion: 2) {{ version }} }}");
    let request = ann.post().header("accept", "text/event-stream").json(&json!({ "query": query }));
    let mut stream = request.send().await.unwrap();
    let first = stream.chunk().await.unwrap().unwrap();
    assert_eq!(first, "event: next\ndata: {\"data\":{\"gameEvents\":{\"version\":3}}}\n\n");

    ann.query("mutation { signOut { userErrors { code } } }").await;

    let rest = stream.text().await.unwrap();
    assert!(
        rest.contains("UNAUTHENTICATED") && rest.ends_with("event: complete\ndata: null\n\n"),
        "{rest}"
    );
}
