//! One person's way to the API over HTTP.

use domain::Cell;

use super::{PATIENCE, Socket, Value, json, text};

pub const PASSWORD: &str = "correct horse";

#[derive(Clone)]
pub struct Client {
    pub http: reqwest::Client,
    pub url: String,
    pub token: Option<String>,
    pub id: String,
}

pub fn cell(label: &str) -> Value {
    let Cell { row, column } = Cell::from_label(label).unwrap();
    json!({ "row": row, "column": column })
}

pub fn place(label: &str) -> Value {
    json!({ "place": cell(label) })
}

pub fn preset(name: &str) -> Value {
    json!({ "rules": { "preset": name } })
}

/// The code of a payload's refusal, or `OK`.
pub fn code(payload: &Value) -> &str {
    payload["userErrors"]
        .as_array()
        .unwrap()
        .first()
        .map_or("OK", |error| error["code"].as_str().unwrap())
}

pub fn reason(payload: &Value) -> &str {
    payload["userErrors"][0]["reason"].as_str().unwrap_or("none")
}

/// The code of a reply's first top-level error.
pub fn fault(reply: &Value) -> &str {
    reply["errors"][0]["extensions"]["code"].as_str().unwrap_or("none")
}

#[track_caller]
pub fn accepted(payload: Value) -> Value {
    assert_eq!(code(&payload), "OK", "{payload}");
    payload
}

/// The input type of a mutation, and the fields of its payload that tests look at.
fn signature(mutation: &str) -> (String, &'static str) {
    let game = "game { id version status moveCount outcome { winner reason } rematch { id } }";
    let tournament = "tournament { id status currentRound }";
    let own_input = format!("{}{}Input", mutation[..1].to_uppercase(), &mutation[1..]);
    match mutation {
        "signUp" | "signIn" => ("CredentialsInput".into(), "token player { id username isGuest }"),
        "joinGame" | "leaveGame" | "resign" | "resetBoard" | "claimWin" | "declineInvitation" => {
            ("GameInput".into(), game)
        }
        "acceptOffer" | "dismissOffer" => ("OfferReplyInput".into(), game),
        "createGame" | "makeMove" | "offer" => (own_input, game),
        "createResetLink" => ("PlayerInput".into(), "path"),
        "changeSiteSettings" => ("SiteSettingsInput".into(), ""),
        "resetPassword" => (own_input, "token player { id }"),
        "blockPlayer" | "unblockPlayer" | "banPlayer" | "unbanPlayer" | "followPlayer"
        | "unfollowPlayer" | "removeAvatar" => ("PlayerInput".into(), ""),
        "createTournament" | "removeEntrant" => (own_input, tournament),
        "joinTournament" | "withdrawFromTournament" | "startTournament" | "cancelTournament" => {
            ("TournamentInput".into(), tournament)
        }
        "tryPuzzle" => (own_input, "progress reply { row column }"),
        "seekGame" => (own_input, "seek { game { id } }"),
        "createApiToken" => (own_input, "secret apiToken { id scopes }"),
        "sendMessage" => (own_input, "message { id }"),
        "setAvatar" => (own_input, "player { avatarUrl }"),
        _ => (own_input, ""),
    }
}

/// The text of a mutation that takes `$input`.
pub fn mutation(name: &str) -> String {
    let (input, fields) = signature(name);
    let errors = "userErrors { code reason message field arguments { name value } }";
    format!("mutation($input: {input}!) {{ {name}(input: $input) {{ {fields} {errors} }} }}")
}

impl Client {
    pub fn new(url: &str) -> Self {
        let http = reqwest::Client::builder().no_proxy().timeout(PATIENCE).build().unwrap();
        Self { http, url: url.into(), token: None, id: String::new() }
    }

    /// The same person, sending these headers with every request.
    pub fn sending(&self, headers: &[(&'static str, &str)]) -> Self {
        let headers =
            headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        let http = reqwest::Client::builder().no_proxy().timeout(PATIENCE);
        Self { http: http.default_headers(headers.collect()).build().unwrap(), ..self.clone() }
    }

    /// The same person at the node that `other` is at.
    pub fn beside(&self, other: &Self) -> Self {
        Self { url: other.url.clone(), ..self.clone() }
    }

    pub async fn as_guest(&self) -> Self {
        self.with_session(&self.query("mutation { signInAsGuest { token player { id } } }").await["signInAsGuest"])
    }

    pub async fn as_member(&self, name: &str) -> Self {
        self.with_session(&accepted(
            self.mutate("signUp", json!({ "username": name, "password": PASSWORD })).await,
        ))
    }

    pub async fn sign_in(&self, name: &str, password: &str) -> Value {
        self.mutate("signIn", json!({ "username": name, "password": password })).await
    }

    pub fn with_session(&self, payload: &Value) -> Self {
        Self {
            token: Some(text(&payload["token"])),
            id: text(&payload["player"]["id"]),
            ..self.clone()
        }
    }

    pub fn post(&self) -> reqwest::RequestBuilder {
        let request = self.http.post(format!("{}/graphql", self.url));
        self.token.iter().fold(request, |request, token| request.bearer_auth(token))
    }

    pub async fn get(&self, path: &str) -> reqwest::Response {
        let request = self.http.get(format!("{}{path}", self.url));
        self.token.iter().fold(request, |it, token| it.bearer_auth(token)).send().await.unwrap()
    }

    pub async fn try_request(&self, query: &str, variables: Value) -> reqwest::Result<Value> {
        self.post()
            .json(&json!({ "query": query, "variables": variables }))
            .send()
            .await?
            .json()
            .await
    }

    /// The whole reply, errors and all.
    pub async fn request(&self, query: &str) -> Value {
        self.try_request(query, json!({})).await.unwrap()
    }

    /// The data of a reply that must have no errors.
    pub async fn query(&self, query: &str) -> Value {
        data(self.request(query).await)
    }

    /// The whole reply to a mutation.
    pub async fn attempt(&self, name: &str, input: Value) -> Value {
        self.try_request(&mutation(name), json!({ "input": input })).await.unwrap()
    }

    /// The payload of a mutation, which may be a refusal.
    pub async fn mutate(&self, name: &str, input: Value) -> Value {
        data(self.attempt(name, input).await)[name].take()
    }

    pub async fn command(&self, name: &str, game: &str) -> Value {
        self.mutate(name, json!({ "gameId": game })).await
    }

    pub async fn create(&self, input: Value) -> String {
        text(&accepted(self.mutate("createGame", input).await)["game"]["id"])
    }

    /// Creates a game, which `opponent` joins.
    pub async fn start(&self, input: Value, opponent: &Self) -> String {
        let game = self.create(input).await;
        accepted(opponent.command("joinGame", &game).await);
        game
    }

    /// As [`Self::start`], and each makes a move, so that a rated game can have a result.
    pub async fn get_under_way(&self, input: Value, opponent: &Self) -> String {
        let game = self.start(input, opponent).await;
        self.alternate(opponent, &game, "a1 b1").await;
        game
    }

    pub async fn play(&self, game: &str, play: Value) -> Value {
        self.mutate("makeMove", json!({ "gameId": game, "move": play })).await
    }

    /// Places pieces in turn with `opponent`.
    pub async fn alternate(&self, opponent: &Self, game: &str, labels: &str) {
        for (label, player) in labels.split_whitespace().zip([self, opponent].into_iter().cycle()) {
            accepted(player.play(game, place(label)).await);
        }
    }

    pub async fn offer(&self, game: &str, kind: &str) -> Value {
        self.mutate("offer", json!({ "gameId": game, "kind": kind })).await
    }

    pub async fn say(&self, room: &Value, text: &str) -> Value {
        self.mutate("sendMessage", json!({ "room": room, "text": text })).await
    }

    pub async fn game(&self, game: &str, fields: &str) -> Value {
        self.query(&format!("{{ game(id: {game:?}) {{ {fields} }} }}")).await["game"].take()
    }

    pub async fn tournament(&self, id: &str, fields: &str) -> Value {
        self.query(&format!("{{ tournament(id: {id:?}) {{ {fields} }} }}")).await["tournament"]
            .take()
    }

    /// The type of each event of a game.
    pub async fn history(&self, game: &str) -> Vec<Value> {
        super::each(&self.game(game, "events { __typename }").await["events"], "__typename")
    }

    pub async fn viewer(&self, fields: &str) -> Value {
        self.query(&format!("{{ viewer {{ {fields} }} }}")).await["viewer"].take()
    }

    /// A socket with one subscription.
    pub async fn subscribe(&self, selection: &str) -> Socket {
        let mut socket = Socket::open(self).await;
        socket.start("1", &format!("subscription {{ {selection} }}"), json!({})).await;
        socket
    }

    pub async fn watch(&self, game: &str, after: i64, fields: &str) -> Socket {
        self.subscribe(&format!(
            "gameEvents(gameId: {game:?}, afterVersion: {after}) {{ {fields} }}"
        ))
        .await
    }
}

fn data(mut reply: Value) -> Value {
    assert!(reply.get("errors").is_none(), "{reply}");
    reply["data"].take()
}
