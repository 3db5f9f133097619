//! What a proxy may say of a client, and the headers that keep browsers safe.

use reqwest::Method;
use reqwest::header::{SET_COOKIE, STRICT_TRANSPORT_SECURITY};

use crate::support::*;

const GUEST: &str = "mutation { signInAsGuest { token } }";
const PARTNER: &str = "https://partner.example";

async fn behind(proxies: &[&str]) -> Site {
    Site::with(|config| {
        config.rate_limits = true;
        config.trusted_proxies = proxies.iter().map(|network| network.parse().unwrap()).collect();
    })
    .await
}

/// Whether a client whose requests carry the `then` header shares a quota with one under `first`.
async fn count_as_one(site: &Site, name: &str, first: &str, then: &str) -> bool {
    // Too long to be anyone's, so that it is refused without the time that hashing takes.
    let guess = json!({ "username": name, "password": "x".repeat(5_000) });
    let is_limited = async |client: &Client| {
        fault(&client.attempt("signIn", guess.clone()).await) == "RATE_LIMITED"
    };
    let [first, then] =
        [first, then].map(|hops| site.visitor().sending(&[("x-forwarded-for", hops)]));
    eventually("the quota is used up", async || is_limited(&first).await).await;
    // One more attempt may have been earned in between.
    is_limited(&then).await || is_limited(&then).await
}

#[tokio::test]
async fn a_forwarded_address_counts_only_from_a_trusted_proxy() {
    let (trusting, wary) =
        (behind(&["127.0.0.1/32", "10.0.0.0/8"]).await, behind(&["10.0.0.0/8"]).await);

    assert!(count_as_one(&wary, "a", "192.0.2.1", "192.0.2.2").await);
    for (name, first, then, expected) in [
        ("two clients", "192.0.2.1", "192.0.2.2", false),
        ("a made-up hop", "192.0.2.1", "198.51.100.7, 192.0.2.1", true),
        ("two proxies", "192.0.2.1:4711, 10.0.0.1", "192.0.2.1, 10.0.0.2", true),
        ("behind two proxies", "192.0.2.1, 10.0.0.1", "192.0.2.2, 10.0.0.1", false),
        ("one subscriber", "2001:db8::1", "2001:db8::2", true),
        ("nonsense", "192.0.2.1, unknown", "192.0.2.2, unknown", true),
    ] {
        assert_eq!(count_as_one(&trusting, name, first, then).await, expected, "{name}");
    }
}

#[tokio::test]
async fn only_a_trusted_proxy_gives_the_scheme_and_the_request_id() {
    for (proxy, scheme, is_secure, keeps_id) in [
        ("127.0.0.1/32", "https", true, true),
        ("127.0.0.1/32", "http", false, true),
        ("10.0.0.0/8", "https", false, false),
    ] {
        let site = behind(&[proxy]).await;
        let client =
            site.visitor().sending(&[("x-forwarded-proto", scheme), ("x-request-id", "a-1")]);

        let reply = client.post().json(&json!({ "query": GUEST })).send().await.unwrap();

        let headers = reply.headers();
        assert_eq!(headers[SET_COOKIE].to_str().unwrap().contains("; Secure"), is_secure);
        assert_eq!(headers.contains_key(STRICT_TRANSPORT_SECURITY), is_secure);
        assert_eq!(headers["x-request-id"] == "a-1", keeps_id);
    }
}

#[tokio::test]
async fn every_response_has_the_security_headers_and_an_id_of_its_own() {
    let site = Site::on_sqlite().await;
    let avatar = format!("/avatars/{}.svg", site.guest().await.id);
    let paths = ["/", "/nowhere", "/healthz", "/graphql", "/telemetry", "/game?gameId=a", &avatar];

    let mut ids = std::collections::HashSet::new();
    for path in paths {
        let reply = site.visitor().get(path).await;

        let header = |name: &str| reply.headers().get(name).expect(path).to_str().unwrap();
        assert_eq!(header("x-content-type-options"), "nosniff");
        assert_eq!(header("x-frame-options"), "DENY");
        assert_eq!(header("referrer-policy"), "same-origin");
        assert!(header("content-security-policy").contains("frame-ancestors 'none'"));
        assert!(ids.insert(header("x-request-id").to_owned()));
    }
}

#[tokio::test]
async fn a_listed_origin_may_call_with_a_token_and_never_with_the_cookie() {
    let database = Database::sqlite();
    let serve =
        ["serve", "--allowed-origins", "https://Partner.example:443/,http://localhost:5173"];
    let node = Process::start(gridfold().args(serve).args(["--database-url", &database.url]));
    let guest = node.visitor().as_guest().await;
    let preflight = async |origin: &str| {
        let asks = [("origin", origin), ("access-control-request-method", "POST")];
        let client = node.visitor().sending(&asks);
        let request = client.http.request(Method::OPTIONS, format!("{}/graphql", node.url));
        request.send().await.unwrap().headers().clone()
    };

    let allowed = preflight(PARTNER).await;
    assert_eq!(allowed["access-control-allow-origin"], PARTNER);
    assert_eq!(allowed["access-control-allow-headers"], "authorization,content-type");
    assert!(!allowed.contains_key("access-control-allow-credentials"));
    assert!(!preflight("https://other.example").await.contains_key("access-control-allow-origin"));

    let with_token = guest.sending(&[("origin", PARTNER)]);
    assert_eq!(with_token.viewer("id").await["id"], guest.id);
    let reply = with_token.get("/graphql?query={onlineCount}").await;
    assert_eq!(reply.headers()["access-control-allow-origin"], PARTNER);
    let cookie = format!("gridfold_session={}", guest.token.unwrap());
    let with_cookie = node.visitor().sending(&[("origin", PARTNER), ("cookie", &cookie)]);
    assert_eq!(with_cookie.viewer("id").await, Value::Null);
}
