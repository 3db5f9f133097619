//! What the router answers for a small bundle, in which each file holds its own name.

use std::fs;

use anyhow::Result;
use axum::{
    body::{Body, to_bytes},
    http::{Request, Response},
};
use serde_json::json;
use tower::ServiceExt;

async fn get(address: &str, headers: &[(&str, &str)]) -> Result<Response<String>> {
    let folder = tempfile::tempdir()?;
    let mut files = json!({});
    for name in ["home-en", "home-fr", "game", "stacker", "lost", "app.js"] {
        let immutable = name == "app.js";
        files[format!("/{name}")] = json!({ "contentType": "text/plain", "fingerprint": name, "immutable": immutable, "compressed": true });
        for suffix in ["", ".br", ".gz"] {
            fs::write(folder.path().join(format!("{name}{suffix}")), format!("{name}{suffix}"))?;
        }
    }
    let pages = json!([
        { "paths": ["/"], "shells": { "en-US": "/home-en", "fr-FR": "/home-fr" } },
        { "paths": ["/play/*"], "query": "preset=stacker", "shells": { "en-US": "/stacker" } },
        { "paths": ["/play/*"], "policy": "font-src data:", "shells": { "en-US": "/game" } },
        { "paths": [], "shells": { "en-US": "/lost" } },
    ]);
    let manifest =
        json!({ "routes": { "languages": ["en-US", "fr-FR"], "pages": pages }, "files": files });
    fs::write(folder.path().join("manifest.json"), manifest.to_string())?;

    let request = headers
        .iter()
        .fold(Request::get(address), |request, (name, value)| request.header(*name, *value));
    let reply = gridfold_site::router(Some(folder.path().into()))?
        .oneshot(request.body(Body::empty())?)
        .await?;
    let (parts, body) = reply.into_parts();
    Ok(Response::from_parts(parts, String::from_utf8(to_bytes(body, 1024).await?.into())?))
}

#[tokio::test]
async fn a_page_comes_in_the_chosen_language_or_the_best_accepted() -> Result<()> {
    for (accepted, cookie, page) in [
        ("de, fr-CA;q=0.8, en;q=0.5", "", "home-fr"),
        ("fr;q=0.1, en-GB", "", "home-en"),
        ("fr;q=0, de", "", "home-en"),
        ("en", "a=b; gridfold-language=fr-FR", "home-fr"),
        ("fr", "gridfold-language=xx", "home-fr"),
    ] {
        let reply = get("/", &[("accept-language", accepted), ("cookie", cookie)]).await?;
        assert_eq!(reply.body(), page, "{accepted} with {cookie}");
    }
    Ok(())
}

#[tokio::test]
async fn an_asset_comes_in_the_smallest_accepted_encoding_and_is_cached_for_good() -> Result<()> {
    for (accepted, file) in
        [("gzip, br", "app.js.br"), ("gzip, br;q=0", "app.js.gz"), ("identity", "app.js")]
    {
        let reply = get("/app.js", &[("accept-encoding", accepted)]).await?;
        assert_eq!(reply.body(), file);
        assert_eq!(reply.headers()["cache-control"], "public, max-age=31536000, immutable");
    }
    Ok(())
}

#[tokio::test]
async fn a_page_is_revalidated_by_its_tag() -> Result<()> {
    let first = get("/", &[]).await?;
    let tag = first.headers()["etag"].to_str()?;

    assert_eq!(first.headers()["cache-control"], "no-cache");
    assert_eq!(get("/", &[("if-none-match", tag)]).await?.status(), 304);
    assert_eq!(get("/", &[("if-none-match", tag), ("accept-language", "fr")]).await?.status(), 200);
    Ok(())
}

#[tokio::test]
async fn pages_match_by_segment_and_query_and_the_rest_is_not_found() -> Result<()> {
    assert_eq!(get("/play/abc", &[]).await?.body(), "game");
    assert_eq!(get("/play/abc?a=b&preset=stacker", &[]).await?.body(), "stacker");
    for address in ["/play/", "/play/a/b", "/manifest.json", "/../manifest.json"] {
        let reply = get(address, &[]).await?;
        assert_eq!((reply.status().as_u16(), reply.body().as_str()), (404, "lost"), "{address}");
    }
    Ok(())
}

#[tokio::test]
async fn a_page_may_add_to_the_strict_policy() -> Result<()> {
    let reply = get("/play/abc", &[]).await?;

    let policy = reply.headers()["content-security-policy"].to_str()?;
    assert!(
        policy.starts_with("default-src 'self';") && policy.ends_with("; font-src data:"),
        "{policy}"
    );
    assert!(!policy.contains("unsafe-inline"));
    Ok(())
}

#[tokio::test]
async fn a_game_id_in_the_query_leads_to_that_game() -> Result<()> {
    assert_eq!(get("/game?board=1&gameId=a-1", &[]).await?.headers()["location"], "/game/a-1");
    assert_eq!(get("/game?gameId=a/b", &[]).await?.headers()["location"], "/game/a%2Fb");
    Ok(())
}

#[test]
fn a_folder_without_a_bundle_is_refused_at_the_start() {
    let folder = tempfile::tempdir().unwrap();

    let error = gridfold_site::router(Some(folder.path().into())).unwrap_err();

    assert!(error.to_string().contains("holds no web app"), "{error}");
}
