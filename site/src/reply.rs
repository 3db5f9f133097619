//! Builds the reply for an address, with its caching and security headers.

use anyhow::{Context, Result};
use axum::{
    body::Body,
    http::{HeaderMap, StatusCode, Uri, header, response::Builder},
    response::Response,
};

use crate::{
    manifest::{File, Page},
    negotiation,
    store::Store,
};

/// No inline script or style, and no other host.
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; \
    object-src 'none'; base-uri 'none'; form-action 'self'";
const FOR_GOOD: &str = "public, max-age=31536000, immutable";
const REVALIDATE: &str = "no-cache";

pub async fn to(store: &Store, uri: &Uri, headers: &HeaderMap) -> Result<Response> {
    let manifest = store.manifest().await?;
    if let Some((address, file)) = manifest.files.get_key_value(uri.path()) {
        let reply = secured(None)
            .header(header::CACHE_CONTROL, if file.immutable { FOR_GOOD } else { REVALIDATE })
            .header(header::VARY, "Accept-Encoding");
        return send(store, address, file, headers, reply, StatusCode::OK).await;
    }

    let routes = &manifest.routes;
    let (page, status) = match routes.page_at(uri) {
        Some(page) => (page, StatusCode::OK),
        None => {
            (routes.not_found().context("no page for unknown addresses")?, StatusCode::NOT_FOUND)
        }
    };
    let language = negotiation::language(headers, &routes.languages).context("no language")?;
    let address = page.shells.get(language).context("no shell in this language")?;
    let reply = secured(Some(page))
        .header(header::CACHE_CONTROL, REVALIDATE)
        .header(header::CONTENT_LANGUAGE, language)
        .header(header::VARY, "Accept-Encoding, Accept-Language, Cookie");
    send(
        store,
        address,
        manifest.files.get(address).context("no such shell")?,
        headers,
        reply,
        status,
    )
    .await
}

fn secured(page: Option<&Page>) -> Builder {
    let mut reply = Response::builder();
    let mut policy = vec![POLICY];
    if !page.is_some_and(|page| page.embedded) {
        reply = reply.header(header::X_FRAME_OPTIONS, "DENY");
        policy.push("frame-ancestors 'none'");
    }
    policy.extend(page.and_then(|page| page.policy.as_deref()));
    reply
        .header(header::CONTENT_SECURITY_POLICY, policy.join("; "))
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::REFERRER_POLICY, "same-origin")
        .header("permissions-policy", "camera=(), geolocation=(), microphone=()")
}

async fn send(
    store: &Store,
    address: &str,
    file: &File,
    headers: &HeaderMap,
    reply: Builder,
    status: StatusCode,
) -> Result<Response> {
    let encoding = negotiation::encoding(headers).filter(|_| file.compressed);
    let suffix = encoding.as_ref().map_or("", |encoding| encoding.suffix);
    let tag = format!("\"{}{suffix}\"", file.fingerprint);
    let mut held = negotiation::items(headers, header::IF_NONE_MATCH, ',');
    let unchanged =
        status == StatusCode::OK && held.any(|held| held.trim_start_matches("W/") == tag);

    let mut reply = reply.header(header::ETAG, tag);
    if unchanged {
        return Ok(reply.status(StatusCode::NOT_MODIFIED).body(Body::empty())?);
    }
    if let Some(encoding) = encoding {
        reply = reply.header(header::CONTENT_ENCODING, encoding.name);
    }
    let content = store.read(&format!("{}{suffix}", address.trim_start_matches('/'))).await?;
    Ok(reply
        .status(status)
        .header(header::CONTENT_TYPE, &file.content_type)
        .body(content.into())?)
}
