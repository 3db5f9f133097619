//! Open Graph tags in the pages of games and tournaments, and their pictures at
//! `/preview/KIND/ID.png`.

use std::io::Write;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{Extension, Path, Request, State};
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE, ETAG, HOST,
    IF_NONE_MATCH,
};
use axum::http::{HeaderValue, Method};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use domain::reasons;
use flate2::Compression;
use flate2::write::GzEncoder;
use html_escape::encode_quoted_attribute as escaped;

use super::Node;
use super::export::Failure;
use super::remote::Remote;
use crate::platform::error::Error;
use crate::platform::quotas::{Activity, Actor};
use crate::previews::{Preview, canvas, picture};

/// A page opens without its tags rather than wait longer for the database.
const PATIENCE: Duration = Duration::from_secs(1);
/// Where a page shows the board until its app has loaded.
const BOARD_SLOT: &str = "<!--board-->";

pub async fn picture(
    State(Node { app, .. }): State<Node>,
    Extension(remote): Extension<Remote>,
    Path((kind, file)): Path<(String, String)>,
) -> Result<Response, Failure> {
    app.platform.quotas.spend(Activity::GameExport, Actor::Address(remote.address))?;
    let preview = app.previews.of(&kind, file.strip_suffix(".png").unwrap_or_default()).await?;
    let board = preview.ok_or(Error::from(reasons::GAME_NOT_FOUND))?.board;
    let png = app.previews.painters.run(move || picture::draw(&board).png()).await?;
    Ok(([(CONTENT_TYPE, "image/png"), (CACHE_CONTROL, "public, max-age=60")], png).into_response())
}

/// Middleware around the web app's pages.
pub async fn add_tags(
    State(Node { app, .. }): State<Node>,
    Extension(remote): Extension<Remote>,
    mut request: Request,
    next: Next,
) -> Response {
    let path = request.uri().path().to_owned();
    let (kind, id) = path
        .trim_start_matches('/')
        .split_once('/')
        .filter(|_| request.method() == Method::GET)
        .unwrap_or_default();
    let Ok(Ok(Some(preview))) = tokio::time::timeout(PATIENCE, app.previews.of(kind, id)).await
    else {
        return next.run(request).await;
    };
    let headers = request.headers_mut();
    let site = match &app.platform.config.public_url {
        Some(url) => url.to_string().trim_end_matches('/').into(),
        None => {
            let host = headers.get(HOST).and_then(|it| it.to_str().ok()).unwrap_or_default();
            format!("{}://{host}", if remote.is_https { "https" } else { "http" })
        }
    };
    let tags = tags(
        &preview,
        &app.platform.settings.get().name,
        &format!("{site}/preview{path}.png?v={}", preview.version),
    );
    let takes_gzip = headers
        .remove(ACCEPT_ENCODING)
        .is_some_and(|it| it.to_str().is_ok_and(|it| it.contains("gzip")));
    headers.remove(IF_NONE_MATCH);

    let (mut head, body) = next.run(request).await.into_parts();
    let page = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let title = format!("{tags}<title>{} · ", escaped(&preview.title));
    let board = picture::draw(&preview.board).svg();
    let page = String::from_utf8_lossy(&page).replacen(BOARD_SLOT, &board, 1);
    let mut page = page.replacen("<title>", &title, 1).into_bytes();
    if takes_gzip {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        page = encoder
            .write_all(&page)
            .and_then(|()| encoder.finish())
            .expect("memory can be written");
        head.headers.insert(CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
    head.headers.remove(ETAG);
    head.headers.remove(CONTENT_LENGTH);
    Response::from_parts(head, Body::from(page))
}

fn tags(preview: &Preview, site_name: &str, picture: &str) -> String {
    let (width, height) = (canvas::WIDTH.to_string(), canvas::HEIGHT.to_string());
    let values = [
        ("type", "website"),
        ("site_name", site_name),
        ("title", &preview.title),
        ("description", &preview.description),
        ("image", picture),
        ("image:width", &width),
        ("image:height", &height),
    ];
    let tag =
        |(name, value)| format!("<meta property=\"og:{name}\" content=\"{}\">\n", escaped(value));
    values.map(tag).concat() + "<meta name=\"twitter:card\" content=\"summary_large_image\">\n"
}
